// The S-box, or its inverse if Decrypt is set.
//
// Under AVX-512 it is a lookup in four registers. Otherwise it follows the decomposition into 4-bit boxes, with each
// product as a sum of logarithms: src/util/gost_sbox/nibbles.rs has the formulas and names the tables.
// The input is then in the basis whose nibbles are that decomposition's.
//
// The including file names the register Tables, and the vectors Nibbles, U, W, Z and T, which must be V1.

.include "include/nibble_logarithms.inc"

// Loads V8 to V13 with the tables of the basis at BasisAt. Under AVX-512 they are %zmm8 to %zmm11. Clobbers nothing.
.macro load_sbox
    .if Isa == Avx512
        .irp n, 8, 9, 10, 11
            vmovdqa64 BasisAt+{whole_sbox}+64*(\n-8)(Tables), %zmm\n
        .endr
    .else
        .irp n, 8, 9, 10, 11, 12, 13
            vbroadcast128 BasisAt+{nibble_sbox}+16*(\n-8)(Tables), V\n
        .endr
        .set HighLog,    V8
        .set FirstLog,   V9
        .set SecondLog,  V10
        .set FirstTerm,  V11
        .set SecondTerm, V12
        .set ZeroTerm,   V13
    .endif
.endm

// Applies the S-box to V<n>. Reads what `load_sbox` loaded, and Nibbles. Clobbers T, U, W, Z and %k1.
.macro substitute n
    .if Isa == Avx512
        vpmovb2m V\n, %k1
        vmove   V\n, T
        vpermi2b %zmm11, %zmm10, %zmm1
        vpermi2b %zmm9, %zmm8, %zmm\n
        vpblendmb T, V\n, V\n{%k1}
        .exitm
    .endif
    .if Decrypt
        vxor    SigmaOfZero(%rip), V\n, V\n
    .endif
    split_nibbles V\n, W, T
    vop     paddusb, PastLowNibble(%rip), V\n, V\n
    vop     pshufb, V\n, ZeroTerm, U
    vop     pshufb, T, HighLog, V\n
    vop     pshufb, W, FirstLog, T
    add_logarithm V\n, T, Z
    .if Decrypt
        vop     pshufb, W, SecondLog, Z
    .else
        vop     pshufb, T, SecondLog, Z
    .endif
    add_logarithm V\n, Z, W
    vop     pshufb, T, FirstTerm, W
    vop     pshufb, Z, SecondTerm, V\n
    vxor    W, U, U
    vxor    U, V\n, V\n
.endm

constants
SigmaOfZero: .fill 32, 1, {sigma_of_zero}
