// SHA-256 and SHA-512 with one message in each lane. The schedule words take the place of the block.
//
// Kernels of SHA-256: ssse3-lanes-4, avx2-lanes-8 and avx512-lanes-16.
// Kernels of SHA-512: ssse3-lanes-2, avx2-lanes-4, avx512-lanes-4 and avx512-lanes-8.
// Each also has the rounds of PBKDF2.

.include "include/hash_lanes.inc"
.include "sha2/parameters.inc"
.include "sha2/rounds.inc"

.set Constants, %r8
.set End,       %r9

.set IsBigEndian, 1
.set DigestWords, 8
.set StateWords,  8

// Truth tables for `vpternlog`.
.set Choose,   0xca
.set Majority, 0xe8

// Replaces schedule word t at Block by the one sixteen later, and leaves it in Word. Reads what `use_words` sets.
// Clobbers X, Sum, T and U.
.macro schedule t
    vmove   ((\t+1)%16)*VectorBytes(Block), X
    sigma   Small0, 0, X, Word
    words   padd, (\t)*VectorBytes(Block), Word, Word
    words   padd, ((\t+9)%16)*VectorBytes(Block), Word, Word
    vmove   ((\t+14)%16)*VectorBytes(Block), X
    sigma   Small1, 0, X, Sum
    words   padd, Sum, Word, Word
    vmove   Word, (\t)*VectorBytes(Block)
.endm

// Round t of the sixteen at Constants, on a to h: d and h change. If it `extends`, it also makes its schedule word.
// Below AVX-512, `bc` holds b ^ c, and `ab` gets a ^ b for the next round. Reads what `use_words` sets.
// Clobbers `bc`, Word, X, Sum, T and U.
.macro round t, extends, a, b, c, d, e, f, g, h, ab, bc
    broadcast_word WordBytes*(\t)(Constants), X
    words   padd, X, \h, \h
    .if Isa == Avx512
        vmove   \e, X
        vpternlogd $Choose, \g, \f, X
    .else
        vxor    \g, \f, X
        vand    \e, X, X
        vxor    \g, X, X
    .endif
    words   padd, X, \h, \h
    // Among the steps of the round, rather than before them, the schedule keeps the shift ports busier.
    .if \extends
        schedule \t
        words   padd, Word, \h, \h
    .else
        words   padd, (\t)*VectorBytes(Block), \h, \h
    .endif
    sigma   Big1, 1, \e, Sum
    words   padd, Sum, \h, \h
    words   padd, \h, \d, \d
    .if Isa == Avx512
        vmove   \a, \bc
        vpternlogd $Majority, \c, \b, \bc
    .else
        vxor    \b, \a, \ab
        vand    \ab, \bc, \bc
        vxor    \b, \bc, \bc
    .endif
    sigma   Big0, 1, \a, Sum
    words   padd, Sum, \bc, \bc
    words   padd, \bc, \h, \h
.endm

// Sixteen rounds on V0 to V7, which make their schedule words if `extends`. Moves Constants past them. Below AVX-512,
// V15 holds b ^ c before and after. Clobbers V14, and what `round` does.
.macro sixteen_rounds extends
    sixteen_rounds_on \extends, V0, V1, V2, V3, V4, V5, V6, V7, V14, V15
    add     $16*WordBytes, Constants
.endm

// As include/hash_lanes.inc asks. Clobbers the block, Constants, End, and V8 to V15.
.macro compress
    load_constants Constants
    lea     RoundCount*WordBytes(Constants), End
    vxor    V2, V1, V15
    sixteen_rounds 0
.Lrounds\@:
    sixteen_rounds 1
    cmp     End, Constants
    jne     .Lrounds\@
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        vload   \n*VectorBytes(State), T
        words   padd, T, V\n, V\n
    .endr
.endm

// Selects `isa` and the hash with words of `word_bytes`, and defines the functions of `lanes_kernel`.
.macro kernel name, word_bytes, isa, vector_bytes=0
    instruction_set \isa, \vector_bytes
    use_words \word_bytes
    .set T,    V8
    .set U,    V9
    .set X,    V10
    .set Sum,  V11
    .set Word, V12
    lanes_kernel \name
.endm

kernel sha256_ssse3_lanes_4,   4, Ssse3
kernel sha256_avx2_lanes_8,    4, Avx2
kernel sha256_avx512_lanes_16, 4, Avx512
kernel sha512_ssse3_lanes_2,   8, Ssse3
kernel sha512_avx2_lanes_4,    8, Avx2
kernel sha512_avx512_lanes_4,  8, Avx512, 32
kernel sha512_avx512_lanes_8,  8, Avx512
