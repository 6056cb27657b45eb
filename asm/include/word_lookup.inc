// The step that Twofish, Blowfish and CAST share: each byte of a word indexes one of four tables of words. The
// including file names the register Tables, which points at them.
//
// A word's lookup is ((t3[byte 3] op1 t2[byte 2]) op2 t1[byte 1]) op3 t0[byte 0], where each op is add, sub or xor, and
// t3 to t0 are the tables' numbers.

.include "include/blocks.inc"
.include "include/vector.inc"

.set TableBytes, 4*256

// %edx = the lookup of %eax in Tables. Reads Width. Clobbers %eax, %ebx and %esi.
.macro lookup_word op1, op2, op3, t3=0, t2=1, t1=2, t0=3
    .if Width == 1
        // Two more instructions, but the first lookups start sooner.
        mov     %eax, %edx
        mov     %eax, %esi
        shr     $24, %edx
        shr     $16, %esi
        movzbl  %sil, %ebx
        mov     TableBytes*\t3(Tables,%rdx,4), %edx
        \op1    TableBytes*\t2(Tables,%rbx,4), %edx
        movzbl  %ah, %ebx
        movzbl  %al, %esi
    .else
        movzbl  %al, %esi
        movzbl  %ah, %ebx
        shr     $16, %eax
        movzbl  %ah, %edx
        movzbl  %al, %eax
        mov     TableBytes*\t3(Tables,%rdx,4), %edx
        \op1    TableBytes*\t2(Tables,%rax,4), %edx
    .endif
    \op2    TableBytes*\t1(Tables,%rbx,4), %edx
    \op3    TableBytes*\t0(Tables,%rsi,4), %edx
.endm

// `d` (%edx or %r8d) = the lookup of the low word of %rax in Tables. Shifts %rax down by 16 bits.
// Clobbers %ebx, %ecx, %edx and %esi.
.macro lookup_low_word d, op1, op2, op3, t3, t2, t1, t0
    movzbl  %al, %esi
    movzbl  %ah, %ebx
    shr     $16, %rax
    movzbl  %ah, %edx
    movzbl  %al, %ecx
    mov     TableBytes*\t3(Tables,%rdx,4), \d
    \op1    TableBytes*\t2(Tables,%rcx,4), \d
    \op2    TableBytes*\t1(Tables,%rbx,4), \d
    \op3    TableBytes*\t0(Tables,%rsi,4), \d
.endm

// %r8d and %edx = the lookups of the low and the high word of %rax in Tables. `arguments` are op1 to op3 and t3 to t0.
// Clobbers %rax, %ebx, %ecx and %esi.
.macro lookup_pair arguments:vararg
    lookup_low_word %r8d, \arguments
    shr     $16, %rax
    lookup_low_word %edx, \arguments
.endm

// d = the entries of table `table` at Tables for byte `byte` of each word of x, with AVX2. Clobbers V13 and V14.
.macro gather_byte x, byte, table, d
    .if \byte == 3
        vpsrld  $24, \x, V13
    .else
        vpshufb ByteOfWord\byte(%rip), \x, V13
    .endif
    vpcmpeqd V14, V14, V14
    vpxor   \d, \d, \d // A gather would wait for the old value.
    vpgatherdd V14, TableBytes*\table(Tables,V13,4), \d
.endm

// d = the lookup of each word of x in Tables. The two registers must differ. AVX goes through general registers, and
// clobbers %rax to %rdx, %rsi and %r8. AVX2 gathers, and clobbers V13 to V15.
.macro lookup_vector x, d, op1, op2, op3, t3=0, t2=1, t1=2, t0=3
    .if Isa == Avx
        vmovq   \x, %rax
        lookup_pair \op1, \op2, \op3, \t3, \t2, \t1, \t0
        vpextrq $1, \x, %rax
        vmovd   %r8d, \d
        vpinsrd $1, %edx, \d, \d
        lookup_pair \op1, \op2, \op3, \t3, \t2, \t1, \t0
        vpinsrd $2, %r8d, \d, \d
        vpinsrd $3, %edx, \d, \d
    .else
        gather_byte \x, 3, \t3, \d
        gather_byte \x, 2, \t2, V15
        word_op \op1, V15, \d, \d
        gather_byte \x, 1, \t1, V15
        word_op \op2, V15, \d, \d
        gather_byte \x, 0, \t0, V15
        word_op \op3, V15, \d, \d
    .endif
.endm

constants
// Shuffles that move one byte of each word to its bottom, and clear the rest.
.irp byte, 0, 1, 2
ByteOfWord\byte:
    .irp word, 0, 1, 2, 3, 0, 1, 2, 3
        .byte 4*\word+\byte, 0x80, 0x80, 0x80
    .endr
.endr
