// AES by four 32-bit tables, on one block or on two in turn (Matsui; Kivilinna). It leaks through the cache.
//
// Kernels: x64-table-1 and x64-table-2.

.include "include/blocks.inc"

.set Tables, %rbp
.set Keys,   %rdi // Walks the schedule, whose start waits in the frame.
.set Index,  %rsi
.set FirstKeyAt, Locals
.set LastKeyAt,  Locals+8
.set CounterAt,  Locals+16 // The counter block, with its last word as a number.
.set CountAt,    Locals+28 // That word.
.set Round1At,   Locals+32 // Column 0 after round 1, less the share of the counter's low byte.
.set Round2At,   Locals+36 // The state after round 2, less the share of that column.
.set LocalBytes, 56

// Offsets from Tables. A round has a table for each row.
.set TableBytes,     4*256
.set EncryptRoundAt, 0
.set EncryptLastAt,  4*TableBytes
.set DecryptRoundAt, 8*TableBytes
.set DecryptLastAt,  12*TableBytes

// Runs `body index, c0, c1, c2, c3, arguments` for each of the Width blocks, whose columns are c0 to c3. A body with no
// arguments takes an `unused` one, for the comma. Clobbers what `body` does.
.macro each_block body, arguments:vararg
    \body   0, %r8d, %r9d, %r10d, %r11d, \arguments
    .if Width == 2
        \body 1, %r12d, %r13d, %r14d, %r15d, \arguments
    .endif
.endm

// Loads c0 to c3 from block `index` at `offset`(`base`) if `op` is mov, or XORs it into them if xor. Clobbers nothing.
.macro load_block index, c0, c1, c2, c3, op, base=%rdx, offset=0
    \op     \offset+16*\index(\base), \c0
    \op     \offset+16*\index+4(\base), \c1
    \op     \offset+16*\index+8(\base), \c2
    \op     \offset+16*\index+12(\base), \c3
.endm

// Stores c0 to c3 as block `index` at `offset`(`base`). Clobbers nothing.
.macro store_block index, c0, c1, c2, c3, base=%rdx, offset=0
    mov     \c0, \offset+16*\index(\base)
    mov     \c1, \offset+16*\index+4(\base)
    mov     \c2, \offset+16*\index+8(\base)
    mov     \c3, \offset+16*\index+12(\base)
.endm

// `load_block` for each of the Width blocks at (%rdx). Clobbers nothing.
.macro load_blocks op
    each_block load_block, \op
.endm

// Stores the Width blocks at (%rdx). Clobbers nothing.
.macro store_blocks
    each_block store_block, %rdx
.endm

// Adds the shares of the column in %e<r>x, where r is a to d, to the new columns: `same`, and those one, two and three
// to its right. Reads the four tables at `table` from Tables, and Decrypt. Clobbers %e<r>x and Index.
.macro scatter r, table, same, next, opposite, previous
    movzbl  %\r\()l, %esi
    xor     \table(Tables,Index,4), \same
    movzbl  %\r\()h, %esi
    shr     $16, %e\r\()x
    .if Decrypt
        xor     \table+TableBytes(Tables,Index,4), \next
    .else
        xor     \table+TableBytes(Tables,Index,4), \previous
    .endif
    movzbl  %\r\()l, %esi
    shr     $8, %e\r\()x
    xor     \table+2*TableBytes(Tables,Index,4), \opposite
    .if Decrypt
        xor     \table+3*TableBytes(Tables,%r\r\()x,4), \previous
    .else
        xor     \table+3*TableBytes(Tables,%r\r\()x,4), \next
    .endif
.endm

// One round on c0 to c3, with the tables at `table` from Tables and the round key at `key` from Keys. A `first_column`
// of 1 leaves out the shares of column 0. Reads Decrypt. Clobbers %rax to %rdx and Index.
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

// XORs the round key at Keys into c0 to c3. Clobbers nothing.
.macro add_key index, c0, c1, c2, c3, unused
    load_block 0, \c0, \c1, \c2, \c3, xor, Keys
.endm

// Points Tables at the tables, and Keys at the first round key, for decryption if Decrypt is set. Stores Schedule at
// FirstKeyAt and the last round key's address at LastKeyAt. Clobbers %rax, and Schedule, whose register Keys takes.
.macro find_keys
    .if Decrypt
        .set RoundKeysAt, {decrypt}
    .else
        .set RoundKeysAt, 0
    .endif
    load_address {tables}, Tables
    mov     Schedule, FirstKeyAt(%rsp)
    imul    $16, {rounds}(Schedule), %rax
    add     $RoundKeysAt, Keys
    add     Keys, %rax
    mov     %rax, LastKeyAt(%rsp)
.endm

// Rounds `first` to the last, on each of the Width blocks. Reads Keys, the rest that `find_keys` sets, and Decrypt,
// and then restores Schedule. Clobbers %rax to %rdx and Index.
.macro rounds_from first
    .if Decrypt
        .set RoundAt,     DecryptRoundAt
        .set LastRoundAt, DecryptLastAt
    .else
        .set RoundAt,     EncryptRoundAt
        .set LastRoundAt, EncryptLastAt
    .endif
    add     $16*\first, Keys
.Lround\@:
    each_block round, RoundAt
    add     $16, Keys
    cmp     LastKeyAt(%rsp), Keys
    jne     .Lround\@
    each_block round, LastRoundAt
    mov     FirstKeyAt(%rsp), Schedule
.endm

// Encrypts the Width blocks under Schedule, or decrypts them if Decrypt is set.
// Clobbers %rax to %rdx, Index, Tables, and the frame at FirstKeyAt and LastKeyAt.
.macro rounds
    find_keys
    each_block add_key
    rounds_from 1
.endm

// Counter-mode caching. Within 256 blocks only the counter's low byte changes, and it reaches one lookup of round 1
// and four of round 2. The other 27 are done once.

// XORs into `column` what the low byte at CountAt adds to column 0 in round 1. Reads Tables, and the first round key at
// Keys. Clobbers %eax.
.macro counter_byte_share column
    movzbl  CountAt(%rsp), %eax
    xor     15(Keys), %al
    xor     EncryptRoundAt+3*TableBytes(Tables,%rax,4), \column
.endm

// Fills Round1At and Round2At for the block at CounterAt. Reads Tables and the first three round keys at Keys.
// Clobbers c0 to c3, %rax to %rdx and Index.
.macro fill_cache index, c0, c1, c2, c3
    load_block 0, \c0, \c1, \c2, \c3, mov, %rsp, CounterAt
    bswap   \c3
    add_key \index, \c0, \c1, \c2, \c3
    round   \index, \c0, \c1, \c2, \c3, EncryptRoundAt, 16
    counter_byte_share \c0
    mov     \c0, Round1At(%rsp)
    round   \index, \c0, \c1, \c2, \c3, EncryptRoundAt, 32, first_column=1
    store_block 0, \c0, \c1, \c2, \c3, %rsp, Round2At
.endm

// c0 to c3 = the block at CounterAt after two rounds, and the counter moves on. It refills the cache first if the low
// byte is zero. Reads Tables and Keys. Clobbers %rax to %rdx and Index.
.macro two_cached_rounds index, c0, c1, c2, c3, unused
    cmpb    $0, CountAt(%rsp)
    jne     .Lcached\@
    fill_cache \index, \c0, \c1, \c2, \c3
.Lcached\@:
    mov     Round1At(%rsp), %ebx
    counter_byte_share %ebx
    load_block 0, \c0, \c1, \c2, \c3, mov, %rsp, Round2At
    scatter b, EncryptRoundAt, \c0, \c1, \c2, \c3
    incl    CountAt(%rsp)
.endm

// Defines this, for a count that is a multiple of `width` and not zero, and sets Width and Decrypt:
//   void name(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx,
//             const u8 counter[16] %r8)
// The last four bytes of `counter` count up, big-endian, and must not wrap.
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
