// AES by four 32-bit tables, on one block or on two in turn (Matsui; Kivilinna). It leaks through the cache.

.include "include/blocks.inc"

.set Tables, %rbp
.set Keys,   %rdi // Walks the schedule, whose start waits in the frame.
.set Index,  %rsi
.set FirstKeyAt, Locals
.set LastKeyAt,  Locals+8
.set CounterAt,  Locals+16 // The counter block, with its last word as a number.
.set Round1At,   Locals+32 // Column 0 after round 1, less the share of the counter's low byte.
.set Round2At,   Locals+36 // The state after round 2, less the share of that column.
.set LocalBytes, 56

// Runs `body index, column0, column1, column2, column3, arguments` for each block.
.macro each_block body, arguments:vararg
    \body   0, %r8d, %r9d, %r10d, %r11d, \arguments
    .if Width == 2
        \body 1, %r12d, %r13d, %r14d, %r15d, \arguments
    .endif
.endm

.macro load_block index, c0, c1, c2, c3, op, base=%rdx, offset=0
    \op     \offset+16*\index(\base), \c0
    \op     \offset+16*\index+4(\base), \c1
    \op     \offset+16*\index+8(\base), \c2
    \op     \offset+16*\index+12(\base), \c3
.endm

.macro store_block index, c0, c1, c2, c3, base=%rdx, offset=0
    mov     \c0, \offset+16*\index(\base)
    mov     \c1, \offset+16*\index+4(\base)
    mov     \c2, \offset+16*\index+8(\base)
    mov     \c3, \offset+16*\index+12(\base)
.endm

.macro load_blocks op
    each_block load_block, \op
.endm

.macro store_blocks
    each_block store_block, %rdx
.endm

// Adds the shares of the column in register `r` (a to d) to itself and to the columns one, two and three to its right.
.macro scatter r, table, same, next, opposite, previous
    movzbl  %\r\()l, %esi
    xor     \table(Tables,Index,4), \same
    movzbl  %\r\()h, %esi
    shr     $16, %e\r\()x
    .if Decrypt
        xor     \table+1024(Tables,Index,4), \next
    .else
        xor     \table+1024(Tables,Index,4), \previous
    .endif
    movzbl  %\r\()l, %esi
    shr     $8, %e\r\()x
    xor     \table+2048(Tables,Index,4), \opposite
    .if Decrypt
        xor     \table+3072(Tables,%r\r\()x,4), \previous
    .else
        xor     \table+3072(Tables,%r\r\()x,4), \next
    .endif
.endm

// Clobbers %rax to %rdx and Index.
.macro round index, c0, c1, c2, c3, table, key=0, first_column=0
    mov     \c0, %eax
    mov     \c1, %ebx
    mov     \c2, %ecx
    mov     \c3, %edx
    load_block 0, \c0, \c1, \c2, \c3, mov, Keys, \key
    .if \first_column == 0
        scatter a, \table, \c0, \c1, \c2, \c3
    .endif
    scatter b, \table, \c1, \c2, \c3, \c0
    scatter c, \table, \c2, \c3, \c0, \c1
    scatter d, \table, \c3, \c0, \c1, \c2
.endm

.macro add_key index, c0, c1, c2, c3, unused
    load_block 0, \c0, \c1, \c2, \c3, xor, Keys
.endm

.macro find_keys
    load_address {tables}, Tables
    mov     Schedule, FirstKeyAt(%rsp)
    imul    $16, {rounds}(Schedule), %rax
    add     ${decrypt}*Decrypt, Keys
    add     Keys, %rax
    mov     %rax, LastKeyAt(%rsp)
.endm

.macro rounds_from first
    add     $16*\first, Keys
.Lround\@:
    each_block round, 8192*Decrypt
    add     $16, Keys
    cmp     LastKeyAt(%rsp), Keys
    jne     .Lround\@
    each_block round, 8192*Decrypt+4096
    mov     FirstKeyAt(%rsp), Schedule
.endm

.macro rounds
    find_keys
    each_block add_key
    rounds_from 1
.endm

// Counter-mode caching. Within 256 blocks only the counter's low byte changes, and it reaches one lookup of round 1
// and four of round 2. The other 27 are done once.
.macro counter_byte_share column
    movzbl  CounterAt+12(%rsp), %eax
    xor     15(Keys), %al
    xor     3072(Tables,%rax,4), \column
.endm

.macro fill_cache index, c0, c1, c2, c3
    load_block 0, \c0, \c1, \c2, \c3, mov, %rsp, CounterAt
    bswap   \c3
    add_key \index, \c0, \c1, \c2, \c3
    round   \index, \c0, \c1, \c2, \c3, 0, 16
    counter_byte_share \c0
    mov     \c0, Round1At(%rsp)
    round   \index, \c0, \c1, \c2, \c3, 0, 32, first_column=1
    store_block 0, \c0, \c1, \c2, \c3, %rsp, Round2At
.endm

.macro two_cached_rounds index, c0, c1, c2, c3, unused
    cmpb    $0, CounterAt+12(%rsp)
    jne     .Lcached\@
    fill_cache \index, \c0, \c1, \c2, \c3
.Lcached\@:
    mov     Round1At(%rsp), %ebx
    counter_byte_share %ebx
    load_block 0, \c0, \c1, \c2, \c3, mov, %rsp, Round2At
    scatter b, 0, \c0, \c1, \c2, \c3
    incl    CounterAt+12(%rsp)
.endm

.macro ctr_function name, width, saves
    .set Width, \width
    .set Decrypt, 0
    function \name, saves="\saves", frame=Locals+LocalBytes
    park_arguments
    load_block 0, %eax, %ebx, %ecx, %edx, mov, %r8
    bswap   %edx
    store_block 0, %eax, %ebx, %ecx, %edx, %rsp, CounterAt
    find_keys
    fill_cache 0, %r8d, %r9d, %r10d, %r11d
.Lbatch\@:
    each_block two_cached_rounds
    rounds_from 3
    mov     InputAt(%rsp), %rdx
    load_blocks xor
    mov     OutputAt(%rsp), %rdx
    store_blocks
    next_batch \width, 16, .Lbatch\@
    return
    end_function \name
.endm

block_functions aes_x64_table_1, 1, 16, saves="rbx, rbp", locals=LocalBytes
block_functions aes_x64_table_2, 2, 16, saves="rbx, rbp, r12, r13, r14, r15", locals=LocalBytes
cbc_encrypt_function aes_x64_table_1, 16, saves="rbx, rbp", locals=LocalBytes
ctr_function aes_x64_table_1_ctr, 1, saves="rbx, rbp"
ctr_function aes_x64_table_2_ctr, 2, saves="rbx, rbp, r12, r13, r14, r15"
