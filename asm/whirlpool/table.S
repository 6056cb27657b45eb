// Whirlpool by eight 64-bit tables (Matsui). The key and the state take turns to build their next rows in %r8 to %r15.
//
// Kernel: x64-table-1. It leaks through the cache.

.include "include/function.inc"

.set Hash,    %rdi
.set Message, %rsi
.set Tables,  %rbp
.set Round,   %rcx
.set KeyAt,    0
.set StateAt,  64
.set BlocksAt, 128

// Tables has a table for each column, and then the round constants.
.set TableBytes,       8*256
.set RoundConstantsAt, 8*TableBytes

// Runs `body offset, row, arguments` for each of the rows %r8 to %r15, with its offset in a matrix.
// Clobbers what `body` does.
.macro each_row body, arguments:vararg
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15
        \body   8*(\n-8), %r\n, \arguments
    .endr
.endm

// Loads `row` from `offset` into the matrix at `at`(`base`) if `op` is mov, or XORs that in if xor. Clobbers nothing.
.macro read offset, row, op, at, base
    \op     \at+\offset(\base), \row
.endm

// Stores `row` at `offset` into the matrix at `at`(`base`). Clobbers nothing.
.macro write offset, row, at, base
    mov     \row, \at+\offset(\base)
.endm

// Puts the shares of the two low bytes of %rax, which are columns `column` and `column` + 1, into `first` and `second`
// by `op`. Then %rax moves down to the next two, if there are more. Reads Tables. Clobbers %ebx and %edx.
.macro two_columns op, column, first, second
    movzbl  %al, %ebx
    movzbl  %ah, %edx
    .if \column < 6
        shr     $16, %rax
    .endif
    \op     TableBytes*\column(Tables,%rbx,8), \first
    \op     TableBytes*(\column+1)(Tables,%rdx,8), \second
.endm

// Puts the shares of the row at `at` in the frame into r0 to r7 by `op`: column c moves down c rows. Reads Tables.
// Clobbers %rax, %rbx and %rdx.
.macro scatter op, at, r0, r1, r2, r3, r4, r5, r6, r7
    mov     \at(%rsp), %rax
    two_columns \op, 0, \r0, \r1
    two_columns \op, 2, \r2, \r3
    two_columns \op, 4, \r4, \r5
    two_columns \op, 6, \r6, \r7
.endm

// A round, less its key, of the matrix at `at` in the frame, into %r8 to %r15. An `op` of mov replaces them, and xor
// adds to them. Reads Tables. Clobbers %rax, %rbx and %rdx.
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

// Compresses at least one block.
//   void whirlpool_x64_table_1(u64 hash[8] %rdi, const u8 *const messages[1] %rsi, size_t blocks %rdx)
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
    xor     RoundConstantsAt(Tables,Round,8), %r8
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
