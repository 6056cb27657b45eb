// Blowfish on sets of words, apart from the lookups. A schedule starts with the four S-boxes.
//
// The including file supplies `rounds`, and `add_f source, target`, which XORs F of word `source` of every set into
// word `target`. For four sets of zmm registers, which are byte planes, `plane_round index, source, target` takes its
// place, and does a whole round.

.include "include/word_counter.inc"

// The first round only adds to the right half, which in big-endian CTR is the counter. Emits no code.
.macro pass_counter x
.endm

// Sets SubkeyAt to the offset in a schedule of subkey `index`, counted from the last if Decrypt is set.
// Emits no code.
.macro find_subkey index
    .if Decrypt
        .set SubkeyAt, {subkeys}+4*(17-(\index))
    .else
        .set SubkeyAt, {subkeys}+4*(\index)
    .endif
.endm

// XORs subkey `index` of Schedule into word `word` of the batch whose byte planes are the sets a to d.
// Reads Decrypt. Clobbers X0.
.macro batch_subkey a, b, c, d, index, word
    find_subkey \index
    .irp set, \a, \b, \c, \d
        vpbroadcastb SubkeyAt+\set-\a(Schedule), X0
        xor_word \set, \word, X0
    .endr
.endm

// XORs subkey `index` of Schedule into word `word` of every set. Reads Decrypt. Clobbers %eax or X0.
.macro subkey index, word
    .if Isa == Avx512 && Sets == 4
        each_batch batch_subkey, \index, \word
    .else
        find_subkey \index
        add_subkey SubkeyAt(Schedule), \word
    .endif
.endm

// target ^= subkey `index` ^ F(source), in every set. The subkey goes in before F's result arrives, which keeps it off
// the chain of dependent instructions. Reads Schedule and Decrypt. Clobbers %eax or X0, and what `add_f` does.
.macro round index, source, target
    .if Isa == Avx512 && Sets == 4
        plane_round \index, \source, \target
    .else
        subkey  \index, \target
        add_f   \source, \target
    .endif
.endm

// Where the sets live in the frame, fetches the word that feeds the first round. Each later round finds its source where
// the one before left it. Clobbers V0 to V3.
.macro first_source word
    .if SetsInRegisters == 0
        fetch_word \word
    .endif
.endm

// The sixteen rounds and both outer subkeys, as a loop for vectors. Schedule walks the subkeys and then comes back, so
// Tables must be another register. Reads Decrypt and Part. Clobbers %r11, X0 and what `add_f` does.
.macro looped_rounds
    .if Part == FirstRound
        subkey  0, 0
        first_source 0
        round   1, 0, 1
        .exitm
    .endif
    .if Decrypt
        .set PairStep, -2*4
    .else
        .set PairStep, 2*4
    .endif
    mov     $8, %r11d
    .if Part == LaterRounds
        first_source 1
        jmp     .Lsecond\@
    .else
        subkey  0, 0
        first_source 0
    .endif
.Lpair\@:
    round   1, 0, 1
.Lsecond\@:
    round   2, 1, 0
    add     $PairStep, Schedule
    dec     %r11d
    jnz     .Lpair\@
    sub     $8*PairStep, Schedule
    subkey  17, 1
.endm

// target ^= F(source), in one set of AVX or AVX2 vectors. Needs word_lookup.inc, and reads Tables.
// Clobbers X1 and what `lookup_vector` does.
.macro vector_f set, source, target
    lookup_vector Word\source\()_\set, X1, add, xor, add
    xor_word \set, \target, X1
.endm

// Encrypts every set of AVX or AVX2 vectors under Schedule, or decrypts it if Decrypt is set. Names Tables.
// Clobbers Tables (%r10), %r11, X0 and what `add_f` does.
.macro vector_rounds
    .set Tables, %r10
    lea     (Schedule), Tables
    looped_rounds
    swap_halves
.endm
