// Camellia by eight 64-bit tables, on one block or on two interleaved (Matsui; Kivilinna).
//
// A half gets its next subkey before the F-function's result arrives, and loses it after its own lookups have
// started. That keeps the subkeys off the chain of dependent instructions.

.include "include/blocks.inc"

.set Tables, %rbp
.set Keys,   %rsi
.set Sum,    %r8
.set Left0,  %r9
.set Right0, %r10
.set Left1,  %r11
.set Right1, %r12
.set LastKeysAt, Locals

// Runs `body left, right, index, arguments` for each block.
.macro each_block body, arguments:vararg
    \body   Left0, Right0, 0, \arguments
    .if Width == 2
        \body Left1, Right1, 1, \arguments
    .endif
.endm

.macro load_block left, right, index, op
    mov     16*\index(%rdx), %rax
    mov     16*\index+8(%rdx), %rbx
    bswap   %rax
    bswap   %rbx
    \op     %rax, \left
    \op     %rbx, \right
.endm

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

.macro load_blocks op
    each_block load_block, \op
.endm

.macro store_blocks
    each_block store_block
.endm

// target ^= F(source). Clobbers %rax to %rdx and Sum.
.macro add_f source, target
    mov     \source, %rax
    mov     \source, %rbx
    shr     $32, %rbx
    movzbl  %al, %ecx
    movzbl  %ah, %edx
    shr     $16, %eax
    xor     7*2048(Tables,%rcx,8), \target
    mov     6*2048(Tables,%rdx,8), Sum
    movzbl  %bl, %ecx
    movzbl  %bh, %edx
    shr     $16, %ebx
    xor     3*2048(Tables,%rcx,8), \target
    xor     2*2048(Tables,%rdx,8), Sum
    movzbl  %al, %ecx
    movzbl  %ah, %eax
    xor     5*2048(Tables,%rcx,8), \target
    xor     4*2048(Tables,%rax,8), Sum
    movzbl  %bl, %ecx
    movzbl  %bh, %ebx
    xor     1*2048(Tables,%rcx,8), \target
    xor     0*2048(Tables,%rbx,8), Sum
    xor     Sum, \target
.endm

.macro keyed_round source, target, round
    .if \round == 0
        xor     (Keys), \source
    .endif
    .if \round < 5
        xor     Step*(\round+1)(Keys), \target
    .endif
    add_f   \source, \target
    xor     Step*\round(Keys), \source
.endm

.macro round left, right, index, number
    .if \number % 2
        keyed_round \right, \left, \number
    .else
        keyed_round \left, \right, \number
    .endif
.endm

// The two steps of FL. They clobber %rax.
.macro fl_low x, key
    mov     \key, %rax
    and     \x, %rax
    shr     $32, %rax
    rol     $1, %eax
    xor     %rax, \x
.endm

.macro fl_high x, key
    mov     \key, %rax
    or      \x, %rax
    shl     $32, %rax
    xor     %rax, \x
.endm

.macro fl_layer left, right, index, unused
    fl_low  \left, 6*Step(Keys)
    fl_high \right, 7*Step(Keys)
    fl_high \left, 6*Step(Keys)
    fl_low  \right, 7*Step(Keys)
.endm

.macro whiten left, right, index, offset
    xor     \offset(Keys), \left
    xor     \offset+8(Keys), \right
.endm

.macro swap_halves left, right, index, unused
    mov     \left, %rax
    mov     \right, \left
    mov     %rax, \right
.endm

.macro rounds
    load_address {tables}, Tables
    mov     {last}(Schedule), %rax
    .if Decrypt
        .set Step, -8
        lea     (Schedule,%rax,8), Keys
        lea     56(Schedule), %rax
        each_block whiten, 0
        sub     $8, Keys
    .else
        .set Step, 8
        mov     Schedule, Keys
        lea     -48(Schedule,%rax,8), %rax
        each_block whiten, 0
        add     $16, Keys
    .endif
    mov     %rax, LastKeysAt(%rsp)
    jmp     .Lrounds\@
.Lfl\@:
    each_block fl_layer
    add     $8*Step, Keys
.Lrounds\@:
    .irp number, 0, 1, 2, 3, 4, 5
        each_block round, \number
    .endr
    cmp     LastKeysAt(%rsp), Keys
    jne     .Lfl\@
    each_block swap_halves
    each_block whiten, 48-104*Decrypt
.endm

block_functions camellia_x64_table_1, 1, 16, saves="rbx, rbp", locals=8
block_functions camellia_x64_table_2, 2, 16, saves="rbx, rbp, r12", locals=8
cbc_encrypt_function camellia_x64_table_1, 16, saves="rbx, rbp", locals=8
