// Blowfish in constant time, with lookups by `pshufb`.
//
// Kernels, in both byte orders: ssse3-pshufb-16 and avx2-pshufb-32.

.include "blowfish/word_sliced.inc"
.include "include/pshufb_lookups.inc"

.set Tables, %r10

// Calls this instruction set's function from `lookup_function`. Clobbers what that does.
.macro call_lookup
    .if Isa == Avx2
        call_function blowfish_be_avx2_pshufb_32_lookup
    .else
        call_function blowfish_be_ssse3_pshufb_16_lookup
    .endif
.endm

// target ^= F(source), in the batch whose sets are a to d. Reads Tables. Clobbers what `add_lookups` does.
.macro batch_f a, b, c, d, source, target
    fetch_source \source, \a
    add_lookups \a, \target, add, xor, add
.endm

// `batch_f` in every batch. Clobbers what that does.
.macro add_f source, target
    each_batch batch_f, \source, \target
.endm

// Encrypts every set under Schedule, or decrypts it if Decrypt is set. Reads Part.
// Clobbers Tables, %r11 and what `add_f` does.
.macro rounds
    lea     {planes}(Schedule), Tables
    looped_rounds
    .if Part != FirstRound
        swap_halves
    .endif
.endm

lookup_function blowfish_be_ssse3_pshufb_16_lookup, Ssse3
lookup_function blowfish_be_avx2_pshufb_32_lookup, Avx2

pshufb_kernel blowfish_be_ssse3_pshufb_16, Ssse3, 2, BigEndian
pshufb_kernel blowfish_le_ssse3_pshufb_16, Ssse3, 2, LittleEndian
pshufb_kernel blowfish_be_avx2_pshufb_32,  Avx2,  2, BigEndian
ctr_function blowfish_be_avx2_pshufb_32, locals=LocalBytes, pairs=1
pshufb_kernel blowfish_le_avx2_pshufb_32,  Avx2,  2, LittleEndian
