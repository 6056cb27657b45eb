// Camellia by eight 64-bit tables, on one block or on two interleaved (Matsui; Kivilinna).
//
// A half gets its next subkey before the F-function's result arrives, and loses it after its own lookups have
// started. That keeps the subkeys off the chain of dependent instructions.
//
// Kernels: x64-table-1 and x64-table-2. They leak through the cache.

.include "include/blocks.inc"

.set Tables, %rbp
.set Keys,   %rsi
.set Sum,    %r8
.set Left0,  %r9
.set Right0, %r10
.set Left1,  %r11
.set Right1, %r12
.set LastKeysAt, Locals

.set TableBytes,  8*256
.set SubkeyBytes, 8

// Runs `body left, right, index, arguments` for each of the Width blocks. A body with no arguments takes an `unused`
// one, for the comma. Clobbers what `body` does.
.macro each_block body, arguments:vararg
    \body   Left0, Right0, 0, \arguments
    .if Width == 2
        \body Left1, Right1, 1, \arguments
    .endif
.endm

// Loads `left` and `right` from block `index` at (%rdx) if `op` is mov, or XORs it into them if xor.
// Clobbers %rax and %rbx.
.macro load_block left, right, index, op
    mov     16*\index(%rdx), %rax
    mov     16*\index+8(%rdx), %rbx
    bswap   %rax
    bswap   %rbx
    \op     %rax, \left
    \op     %rbx, \right
.endm

// Stores `left` and `right` as block `index` at (%rdx). Clobbers %rax and %rbx, and %xmm0 and %xmm1 if Width is 1.
.macro store_block left, right, index, unused
    mov     \left, %rax
    mov     \right, %rbx
    bswap   %rax
    bswap   %rbx
    .if Width == 1
        store_as_vector
    .else
        mov     %rax, 16*\index(%rdx)
        mov     %rbx, 16*\index+8(%rdx)
    .endif
.endm

// `load_block` for each of the Width blocks at (%rdx). Clobbers %rax and %rbx.
.macro load_blocks op
    each_block load_block, \op
.endm

// Stores the Width blocks at (%rdx). Clobbers what `store_block` does.
.macro store_blocks
    each_block store_block
.endm

// target ^= F(source), where `source` has its subkey already. Reads Tables. Clobbers %rax to %rdx and Sum.
.macro add_f source, target
    mov     \source, %rax
    mov     \source, %rbx
    shr     $32, %rbx
    movzbl  %al, %ecx
    movzbl  %ah, %edx
    shr     $16, %eax
    xor     7*TableBytes(Tables,%rcx,8), \target
    mov     6*TableBytes(Tables,%rdx,8), Sum
    movzbl  %bl, %ecx
    movzbl  %bh, %edx
    shr     $16, %ebx
    xor     3*TableBytes(Tables,%rcx,8), \target
    xor     2*TableBytes(Tables,%rdx,8), Sum
    movzbl  %al, %ecx
    movzbl  %ah, %eax
    xor     5*TableBytes(Tables,%rcx,8), \target
    xor     4*TableBytes(Tables,%rax,8), Sum
    movzbl  %bl, %ecx
    movzbl  %bh, %ebx
    xor     1*TableBytes(Tables,%rcx,8), \target
    xor     0*TableBytes(Tables,%rbx,8), Sum
    xor     Sum, \target
.endm

// Round `round` of the six whose subkeys start at Keys, `step` bytes apart. But for the first, `source` comes with this
// round's subkey added, and but for the last, `target` leaves with the next one's. Reads Tables.
// Clobbers %rax to %rdx and Sum.
.macro keyed_round source, target, round, step
    .if \round == 0
        xor     (Keys), \source
    .endif
    .if \round < 5
        xor     \step*(\round+1)(Keys), \target
    .endif
    add_f   \source, \target
    xor     \step*\round(Keys), \source
.endm

// `keyed_round` number `number` on one block, whose halves take turns. Reads and clobbers what that does.
.macro round left, right, index, number, step
    .if \number % 2
        keyed_round \right, \left, \number, \step
    .else
        keyed_round \left, \right, \number, \step
    .endif
.endm

// The low word of x ^= (the high word of x & that of the subkey at the address `key`) <<< 1. Clobbers %rax.
.macro fl_low x, key
    mov     \key, %rax
    and     \x, %rax
    shr     $32, %rax
    rol     $1, %eax
    xor     %rax, \x
.endm

// The high word of x ^= the low word of x | that of the subkey at the address `key`. Clobbers %rax.
.macro fl_high x, key
    mov     \key, %rax
    or      \x, %rax
    shl     $32, %rax
    xor     %rax, \x
.endm

// FL on `left` and its inverse on `right`, with the two subkeys that follow the six at Keys, `step` bytes apart.
// Clobbers %rax.
.macro fl_layer left, right, index, step
    fl_low  \left, 6*\step(Keys)
    fl_high \right, 7*\step(Keys)
    fl_high \left, 6*\step(Keys)
    fl_low  \right, 7*\step(Keys)
.endm

// XORs the pair of subkeys at `offset` from Keys into `left` and `right`. Clobbers nothing.
.macro whiten left, right, index, offset
    xor     \offset(Keys), \left
    xor     \offset+SubkeyBytes(Keys), \right
.endm

// Exchanges `left` and `right`. Clobbers %rax.
.macro swap_halves left, right, index, unused
    mov     \left, %rax
    mov     \right, \left
    mov     %rax, \right
.endm

// Encrypts the Width blocks under Schedule, or decrypts them if Decrypt is set. Keys starts at one pair of whitening
// keys, and then stands at the first subkey of each group of six rounds. From the last group, the other pair is at
// LastWhiteningAt. Clobbers %rax to %rdx, Sum, Keys, Tables and the frame at LastKeysAt.
.macro rounds
    load_address {tables}, Tables
    mov     {last}(Schedule), %rax
    .if Decrypt
        .set KeyStep, -SubkeyBytes
        .set LastWhiteningAt, -7*SubkeyBytes // Back over the six subkeys, to the lower of the pair.
        lea     (Schedule,%rax,SubkeyBytes), Keys
        lea     -LastWhiteningAt(Schedule), %rax
        each_block whiten, 0
        sub     $SubkeyBytes, Keys
    .else
        .set KeyStep, SubkeyBytes
        .set LastWhiteningAt, 6*SubkeyBytes
        mov     Schedule, Keys
        lea     -LastWhiteningAt(Schedule,%rax,SubkeyBytes), %rax
        each_block whiten, 0
        add     $2*SubkeyBytes, Keys
    .endif
    mov     %rax, LastKeysAt(%rsp)
    jmp     .Lrounds\@
.Lfl\@:
    each_block fl_layer, KeyStep
    add     $8*KeyStep, Keys
.Lrounds\@:
    .irp number, 0, 1, 2, 3, 4, 5
        each_block round, \number, KeyStep
    .endr
    cmp     LastKeysAt(%rsp), Keys
    jne     .Lfl\@
    each_block swap_halves
    each_block whiten, LastWhiteningAt
.endm

block_functions camellia_x64_table_1, 1, 16, saves="rbx, rbp", locals=8
block_functions camellia_x64_table_2, 2, 16, saves="rbx, rbp, r12", locals=8
cbc_encrypt_function camellia_x64_table_1, 16, saves="rbx, rbp", locals=8
