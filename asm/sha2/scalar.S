// SHA-256 and SHA-512 of one message, all in general registers. The last sixteen schedule words live in the frame.
//
// Kernel, of SHA-256 and of SHA-512: x64-scalar-1.

.include "sha2/single.inc"

// P = the big sigma `name` of x, without `rorx`. Reads its amounts from `use_words`. Clobbers nothing.
.macro big_sigma name, x
    mov     \x, P
    ror     $\name\()_c-\name\()_b, P
    xor     \x, P
    ror     $\name\()_b-\name\()_a, P
    xor     \x, P
    ror     $\name\()_a, P
.endm

// P = the small sigma `name` of schedule word t, modulo 16, at WordsAt. Reads what `use_words` sets. Clobbers Q.
.macro small_sigma name, t
    mov     WordsAt+((\t)%16)*WordBytes(%rsp), Q
    mov     Q, P
    ror     $\name\()_b-\name\()_a, P
    xor     Q, P
    shr     $\name\()_c, Q
    ror     $\name\()_a, P
    xor     Q, P
.endm

// h += schedule word t at WordsAt and constant t at Constants. If it `extends`, it first replaces that word by the one
// sixteen later. Reads what `use_words` sets. Clobbers P, Q and `spare`.
.macro add_word t, extends, h, spare
    mov     WordsAt+(\t)*WordBytes(%rsp), \spare
    .if \extends
        add     WordsAt+((\t+9)%16)*WordBytes(%rsp), \spare
        small_sigma Small0, \t+1
        add     P, \spare
        small_sigma Small1, \t+14
        add     P, \spare
        mov     \spare, WordsAt+(\t)*WordBytes(%rsp)
    .endif
    add     (\t)*WordBytes(Constants), \h
    add     \spare, \h
.endm

// Round t of sixteen on a to h: d and h change. `bc` holds b ^ c, and `ab` gets a ^ b for the next round. Reads what
// `add_word` does. Clobbers `bc`, P and Q.
.macro round t, extends, a, b, c, d, e, f, g, h, ab, bc
    add_word \t, \extends, \h, \ab
    mov     \f, \ab
    xor     \g, \ab
    and     \e, \ab
    big_sigma Big1, \e
    xor     \g, \ab
    add     \ab, \h
    mov     \a, \ab
    add     P, \h
    xor     \b, \ab
    big_sigma Big0, \a
    and     \ab, \bc
    add     \h, \d
    xor     \b, \bc
    add     \bc, \h
    add     P, \h
.endm

// Selects the hash with words of `word_bytes`, and defines this, which compresses at least one block:
//   void name(Word state[8] %rdi, const u8 *const messages[1] %rsi, size_t blocks %rdx)
.macro kernel name, word_bytes
    instruction_set Scalar
    use_words \word_bytes
    begin   \name, BlockBytes
.Lblock\@:
    mov     MessageAt(%rsp), %rdi
    .irp t, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        mov     \t*WordBytes(%rdi), P
        bswap   P
        mov     P, WordsAt+\t*WordBytes(%rsp)
    .endr
    load_constants Constants
    sixteen_rounds 0
    add     $16*WordBytes, Constants
.Lrounds\@:
    sixteen_rounds 1
    add     $16*WordBytes, Constants
    cmp     EndAt(%rsp), Constants
    jne     .Lrounds\@
    chain   add
    addq    $BlockBytes, MessageAt(%rsp)
    decq    BlocksAt(%rsp)
    jnz     .Lblock\@
    return
    end_function \name
.endm

kernel sha256_x64_scalar_1, 4
kernel sha512_x64_scalar_1, 8
