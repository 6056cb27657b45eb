// Serpent with one word of a block in each 32-bit lane (Kivilinna; Götzfried and Müller). A set of four registers
// holds 4, 8 or 16 blocks, and sets take turns to hide each other's latency.
//
// Slicing to single bits is a tenth quicker with AVX2, but only on multiples of 4 KiB, and its round keys take 17 KiB.
//
// The including file brings in the S-box circuits. `gates` is the start of their names: binary or ternary.

.include "include/vector.inc"

.set Schedule, %rdi
.set Output,   %rsi
.set Input,    %rdx
.set Blocks,   %rcx
.set Keys,     %r8
.set LastKeys, %r9

// The 32 rounds run as four groups of eight, one round for each S-box.
.set RoundKeyBytes, 16
.set GroupBytes,    8*RoundKeyBytes
.set LastGroupAt,   3*GroupBytes

// Runs `body a, b, c, d, arguments` for each of the Sets, whose words are a to d. A body with no arguments takes an
// `unused` one, for the comma. Clobbers what `body` does.
.macro each_set body, arguments:vararg
    \body   V0, V1, V2, V3, \arguments
    .if Sets >= 2
        \body V4, V5, V6, V7, \arguments
    .endif
    .if Sets == 4
        \body V16, V17, V18, V19, \arguments
        \body V20, V21, V22, V23, \arguments
    .endif
.endm

// Runs `body a, b, c, d, offset` for each of the Sets, where `offset` is that of its blocks in a batch.
// Clobbers what `body` does.
.macro each_set_in_memory body
    \body   V0, V1, V2, V3, 0
    .if Sets >= 2
        \body V4, V5, V6, V7, 4*VectorBytes
    .endif
    .if Sets == 4
        \body V16, V17, V18, V19, 8*VectorBytes
        \body V20, V21, V22, V23, 12*VectorBytes
    .endif
.endm

// Loads the set a to d from the blocks at `offset` from Input. Clobbers T0 and T1.
.macro load a, b, c, d, offset
    vload   \offset(Input), \a
    vload   \offset+VectorBytes(Input), \b
    vload   \offset+2*VectorBytes(Input), \c
    vload   \offset+3*VectorBytes(Input), \d
    transpose_4x4 \a, \b, \c, \d, T0, T1
.endm

// Stores the set a to d as blocks at `offset` from Output. Clobbers a to d, T0 and T1.
.macro store a, b, c, d, offset
    transpose_4x4 \a, \b, \c, \d, T0, T1
    vstore  \a, \offset(Output)
    vstore  \b, \offset+VectorBytes(Output)
    vstore  \c, \offset+2*VectorBytes(Output)
    vstore  \d, \offset+3*VectorBytes(Output)
.endm

// Fills Key0 to Key3 with the words of round key `round`, counted from Keys. Clobbers nothing.
.macro load_key round
    .irp word, 0, 1, 2, 3
        vbroadcast32 RoundKeyBytes*(\round)+4*\word(Keys), Key\word
    .endr
.endm

// XORs Key0 to Key3 into a to d. Clobbers nothing.
.macro add_key a, b, c, d, unused
    vxor    Key0, \a, \a
    vxor    Key1, \b, \b
    vxor    Key2, \c, \c
    vxor    Key3, \d, \d
.endm

// The linear transformation on a to d, in place. Clobbers T0 to T2.
.macro linear a, b, c, d, unused
    vrol32  13, \a, T0
    vrol32  3, \c, T1
    vop     pslld, $3, \a, T2
    vxor3   \a, \c, \b
    vxor3   \c, T2, \d
    vrol32  1, \b, T0
    vrol32  7, \d, T1
    vop     pslld, $7, \b, T2
    vxor3   \b, \d, \a
    vxor3   T2, \d, \c
    vrol32  5, \a, T0
    vrol32  22, \c, T1
.endm

// The inverse of `linear`, on a to d in place. Clobbers T0 to T2.
.macro inverse_linear a, b, c, d, unused
    vop     pslld, $7, \b, T2
    vrol32  32-5, \a, T0
    vrol32  32-22, \c, T1
    vxor3   \b, \d, \a
    vxor3   T2, \d, \c
    vrol32  32-1, \b, T0
    vrol32  32-7, \d, T1
    vop     pslld, $3, \a, T2
    vxor3   \a, \c, \b
    vxor3   \c, T2, \d
    vrol32  32-13, \a, T0
    vrol32  32-3, \c, T1
.endm

// Round `round` of a group on a to d, with the key in Key0 to Key3. A whole round for each set in turn mixes one's
// shifts with the other's logic, which suits the ports better than keeping the two in step. The linear layer between
// groups is left to the loop. Clobbers T0 to T3.
.macro encrypt_round a, b, c, d, round, gates
    add_key \a, \b, \c, \d
    \gates\()_sbox_\round \a, \b, \c, \d
    .if \round < 7
        linear  \a, \b, \c, \d
    .endif
.endm

// Undoes the S-box and the key, in Key0 to Key3, of round `round` of a group on a to d, and then the linear layer of
// the round before, if that is in the group. Clobbers T0 to T3.
.macro decrypt_round a, b, c, d, round, gates
    \gates\()_inverse_sbox_\round \a, \b, \c, \d
    add_key \a, \b, \c, \d
    .if \round > 0
        inverse_linear \a, \b, \c, \d
    .endif
.endm

// Encrypts each of the Sets under Schedule. Clobbers Keys, LastKeys, Key0 to Key3 and T0 to T3.
.macro encrypt_rounds gates
    mov     Schedule, Keys
    lea     LastGroupAt(Schedule), LastKeys
    jmp     .Lgroup\@
.Lnext\@:
    each_set linear
    add     $GroupBytes, Keys
.Lgroup\@:
    .irp round, 0, 1, 2, 3, 4, 5, 6, 7
        load_key \round
        each_set encrypt_round, \round, \gates
    .endr
    cmp     LastKeys, Keys
    jne     .Lnext\@
    load_key 8
    each_set add_key
.endm

// Decrypts each of the Sets under Schedule. Clobbers Keys, Key0 to Key3 and T0 to T3.
.macro decrypt_rounds gates
    lea     LastGroupAt(Schedule), Keys
    load_key 8
    each_set add_key
    jmp     .Lgroup\@
.Lnext\@:
    each_set inverse_linear
    sub     $GroupBytes, Keys
.Lgroup\@:
    .irp round, 7, 6, 5, 4, 3, 2, 1, 0
        load_key \round
        each_set decrypt_round, \round, \gates
    .endr
    cmp     Schedule, Keys
    jne     .Lnext\@
.endm

// Moves Input, Output and Blocks past a batch, and jumps to `label` if any blocks are left. Clobbers nothing.
.macro next_batch label
    add     $4*Sets*VectorBytes, Input
    add     $4*Sets*VectorBytes, Output
    sub     $Sets*VectorBytes/4, Blocks
    jnz     \label
.endm

// Defines this around the macro `rounds`, for a count of blocks that is a multiple of `sets` sets and not zero:
//   void name(const u32 round_keys[33][4] %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx)
// Sets Sets.
.macro direction name, sets, rounds, gates
    .set Sets, \sets
    function \name
.Lbatch\@:
    each_set_in_memory load
    \rounds \gates
    each_set_in_memory store
    next_batch .Lbatch\@
    return
    end_function \name
.endm

// Selects `isa` with vectors of `bytes` bytes, names the vectors, and defines `<stem>_encrypt` and
// `<stem>_decrypt` by `direction`.
.macro kernel stem, isa, bytes, sets, gates
    instruction_set \isa, \bytes
    .set T0, V8
    .set T1, V9
    .set T2, V10
    .set T3, V11
    .set Key0, V12
    .set Key1, V13
    .set Key2, V14
    .set Key3, V15
    direction \stem\()_encrypt, \sets, encrypt_rounds, \gates
    direction \stem\()_decrypt, \sets, decrypt_rounds, \gates
.endm
