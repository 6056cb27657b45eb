// Whirlpool by eight 64-bit tables (Matsui). The key and the state take turns to build their next rows in %r8 to %r15.

.include "include/function.inc"

.set Hash,    %rdi
.set Message, %rsi
.set Tables,  %rbp
.set Round,   %rcx
.set KeyAt,    0
.set StateAt,  64
.set BlocksAt, 128

// Runs `body offset, register, arguments` for each row.
.macro each_row body, arguments:vararg
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15
        \body   8*(\n-8), %r\n, \arguments
    .endr
.endm

.macro read offset, row, op, at, base
    \op     \at+\offset(\base), \row
.endm

.macro write offset, row, at, base
    mov     \row, \at+\offset(\base)
.endm

.macro two_columns op, column, first, second
    movzbl  %al, %ebx
    movzbl  %ah, %edx
    .if \column < 6
        shr     $16, %rax
    .endif
    \op     2048*\column(Tables,%rbx,8), \first
    \op     2048*(\column+1)(Tables,%rdx,8), \second
.endm

// Column c of a row moves down c rows. Clobbers %rax, %rbx and %rdx.
.macro scatter op, at, r0, r1, r2, r3, r4, r5, r6, r7
    mov     \at(%rsp), %rax
    two_columns \op, 0, \r0, \r1
    two_columns \op, 2, \r2, \r3
    two_columns \op, 4, \r4, \r5
    two_columns \op, 6, \r6, \r7
.endm

// The first row's shares meet the registers by `op`: mov starts a sum, and xor adds to one.
.macro round op, at
    scatter \op, \at, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15
    scatter xor, \at+8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r8
    scatter xor, \at+16, %r10, %r11, %r12, %r13, %r14, %r15, %r8, %r9
    scatter xor, \at+24, %r11, %r12, %r13, %r14, %r15, %r8, %r9, %r10
    scatter xor, \at+32, %r12, %r13, %r14, %r15, %r8, %r9, %r10, %r11
    scatter xor, \at+40, %r13, %r14, %r15, %r8, %r9, %r10, %r11, %r12
    scatter xor, \at+48, %r14, %r15, %r8, %r9, %r10, %r11, %r12, %r13
    scatter xor, \at+56, %r15, %r8, %r9, %r10, %r11, %r12, %r13, %r14
.endm

function whirlpool_x64_table_1, saves="rbx, rbp, r12, r13, r14, r15", frame=BlocksAt+8
    mov     (%rsi), Message
    mov     %rdx, BlocksAt(%rsp)
    load_address {tables}, Tables
    each_row read, mov, 0, Hash
.Lblock:
    each_row write, KeyAt, %rsp
    each_row read, xor, 0, Message
    each_row write, 0, Hash
    xor     %ecx, %ecx
.Lround:
    each_row write, StateAt, %rsp
    round   mov, KeyAt
    xor     8*2048(Tables,Round,8), %r8
    each_row write, KeyAt, %rsp
    round   xor, StateAt
    inc     Round
    cmp     $10, Round
    jne     .Lround
    each_row read, xor, 0, Hash
    add     $64, Message
    decq    BlocksAt(%rsp)
    jnz     .Lblock
    each_row write, 0, Hash
    return
end_function whirlpool_x64_table_1
