// Sosemanuk with its S-box stage and output in vectors. The LFSR and the state machine are serial, so they run in
// general registers and write their words to the frame, for up to `Chunk` blocks. A second pass then reads those as
// vectors, late enough that the loads don't wait for the stores.

.include "include/vector.inc"

.set Machine, %rdi // The ten words of the LFSR, then R1 and R2.
.set Output,  %rsi
.set Input,   %rdx
.set Blocks,  %rcx
.set Alpha,   %r8  // A table for multiplying by α, then one for dividing by it.
.set Words,   %r9  // This block's first LFSR word in the frame. Its f words are `ResultsAt` further on.
.set End,     %r10
.set Newest,  %r11d
.set Second,  %r12d // The word before the newest.
.set R1,      %r13d
.set R2,      %r14d

// Offsets in the machine.
.set SecondAt, 8*4
.set NewestAt, 9*4
.set R1At,     10*4
.set R2At,     11*4

.set DivideAt, 4*256 // From Alpha.

.set Chunk,     16
.set ResultsAt, 64*Chunk+64 // After a chunk's words, and the ten that the LFSR then holds.

// Step t of the block at Words. It stores the f word at ResultsAt and the LFSR's new word, which also replaces
// `second`. r1 and r2 change roles, as do `newest` and `second`. Reads Alpha. Clobbers %eax, %ebx and %r15d.
.macro step t, r1, r2, newest, second
    mov     4*(\t+1)(Words), %eax
    xor     %eax, \second
    test    $1, \r1
    cmovz   %eax, \second
    imul    $0x54655307, \r1, \r1
    add     \second, \r2
    rol     $7, \r1
    lea     (\newest,\r2), %eax
    xor     \r1, %eax
    // Four steps' results go to four vectors, which saves a transposition.
    mov     %eax, ResultsAt+16*((\t)%4)+4*((\t)/4)(Words)
    mov     4*(\t)(Words), \second
    mov     4*(\t+3)(Words), %eax
    movzbl  4*(\t)+3(Words), %r15d
    movzbl  %al, %ebx
    shl     $8, \second
    shr     $8, %eax
    xor     (Alpha,%r15,4), \second
    xor     DivideAt(Alpha,%rbx,4), %eax
    xor     %eax, \second
    xor     \newest, \second
    mov     \second, 4*(\t+10)(Words)
.endm

// Copies the ten words of the LFSR between the addresses in two registers. Clobbers %rax, V0 and V1.
.macro copy_lfsr from, to
    vload   (\from), V0
    vload   16(\from), V1
    mov     32(\from), %rax
    vstore  V0, (\to)
    vstore  V1, 16(\to)
    mov     %rax, 32(\to)
.endm

// Selects `isa`, and defines this around `sbox`, the macro for Serpent's S2:
//   void name(Machine *machine %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx)
// It XORs keystream into at least one block of 64 bytes, and advances the machine.
.macro kernel name, isa, sbox
    instruction_set \isa, 16
    .set T0, V4
    .set T1, V5
    .set T2, V6
    .set T3, V7
    function \name, saves="rbx, r12, r13, r14, r15", frame=ResultsAt+64*Chunk
    load_address {alpha}, Alpha
    mov     SecondAt(Machine), Second
    mov     NewestAt(Machine), Newest
    mov     R1At(Machine), R1
    mov     R2At(Machine), R2
.Lchunk\@:
    copy_lfsr Machine, %rsp
    mov     $Chunk, End
    cmp     End, Blocks
    cmovb   Blocks, End
    sub     End, Blocks
    shl     $6, End
    add     %rsp, End
    mov     %rsp, Words
.Lsteps\@:
    .irp t, 0, 2, 4, 6, 8, 10, 12, 14
        step    \t, R1, R2, Newest, Second
        step    \t+1, R2, R1, Second, Newest
    .endr
    add     $64, Words
    cmp     End, Words
    jne     .Lsteps\@

    mov     %rsp, Words
.Loutput\@:
    .irp n, 0, 1, 2, 3
        vmove   ResultsAt+16*\n(Words), V\n
    .endr
    \sbox   V0, V1, V2, V3
    vxor    Ones(%rip), V3, V3 // The circuit leaves out S2(0), which is 8.
    transpose_4x4 V0, V1, V2, V3, T0, T1
    .irp n, 0, 1, 2, 3
        vload   16*\n(Input), T0
        vxor3   16*\n(Words), T0, V\n
        vstore  V\n, 16*\n(Output)
    .endr
    add     $64, Input
    add     $64, Output
    add     $64, Words
    cmp     End, Words
    jne     .Loutput\@
    copy_lfsr Words, Machine
    test    Blocks, Blocks
    jnz     .Lchunk\@
    mov     R1, R1At(Machine)
    mov     R2, R2At(Machine)
    return
    end_function \name
.endm

constants
Ones: .fill 16, 1, 0xff
