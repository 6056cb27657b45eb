// S-box circuits of two-input gates, on bit planes from the lowest. The including file names T0 to T3.
// Written by `examples/serpent_circuits`. Each computes S(x) ^ S(0), or the inverse of that.

// S0(x) ^ S0(0), on a to d in place. Clobbers T0, T1 and T2.
.macro binary_sbox_0 a, b, c, d
    vxor    \a, \d, T2
    vandn   T2, \b, T1
    vxor    T1, \d, T0
    vor     \a, \d, \d
    vxor    \d, \b, T2
    vxor    \c, T2, \d
    vxor    \a, \c, \c
    vxor    T1, \c, \c
    vandn   \c, \d, \b
    vxor    T0, \b, \b
    vxor    \c, \b, \a
    vandn   T0, \c, \c
    vxor    \c, T2, \c
.endm

// The inverse of S0(x) ^ S0(0), on a to d in place. Clobbers T2.
.macro binary_inverse_sbox_0 a, b, c, d
    vand    \a, \b, T2
    vxor    T2, \c, T2
    vxor    T2, \d, \c
    vxor    \a, \b, \b
    vor     \b, \d, \d
    vxor    \a, \d, \d
    vandn   T2, \d, \a
    vxor    \b, \c, \b
    vxor    \a, \b, \a
    vxor    \d, T2, \d
    vor     \d, \b, \b
    vxor    \b, T2, \b
    vxor    \a, \d, \d
.endm

// S1(x) ^ S1(0), on a to d in place. Clobbers T2 and T3.
.macro binary_sbox_1 a, b, c, d
    vandn   \b, \a, T3
    vxor    \c, T3, T3
    vxor    \d, T3, \c
    vxor    \a, \b, \b
    vand    \b, \d, \d
    vxor    \a, \d, \d
    vxor    \d, T3, T2
    vxor    \c, \b, \b
    vand    T2, \b, \a
    vxor    \a, T3, \a
    vand    \d, T3, T3
    vxor    \b, T3, \b
    vxor    T2, \b, \d
.endm

// The inverse of S1(x) ^ S1(0), on a to d in place. Clobbers T0, T2 and T3.
.macro binary_inverse_sbox_1 a, b, c, d
    vxor    \c, \b, T3
    vxor    \d, \b, T2
    vandn   \a, T2, T2
    vxor    T2, T3, T2
    vxor    T3, \d, T3
    vandn   \b, \d, \d
    vxor    \d, \a, T0
    vxor    \c, T0, \d
    vor     T2, \d, \b
    vxor    T3, \b, \b
    vxor    \b, T2, \a
    vandn   T2, T3, T3
    vxor    T3, T0, \c
.endm

// S2(x) ^ S2(0), on a to d in place. Clobbers T0 and T2.
.macro binary_sbox_2 a, b, c, d
    vxor    \c, \b, T0
    vand    \c, \a, T2
    vxor    \d, T2, T2
    vand    \b, T2, \b
    vxor    \b, \a, \b
    vxor    \b, T0, \d
    vandn   T2, \b, \b
    vxor    \c, \b, \c
    vor     \c, \d, \b
    vxor    T2, \b, \b
    vxor    \b, \c, \c
    vxor    T0, T2, \a
.endm

// The inverse of S2(x) ^ S2(0), on a to d in place. Clobbers T0 and T1.
.macro binary_inverse_sbox_2 a, b, c, d
    vxor    \d, \a, T1
    vxor    \c, \b, \c
    vor     \d, \c, \d
    vxor    \d, \b, \d
    vandn   \d, T1, \b
    vxor    \c, \b, \c
    vxor    \c, \a, \b
    vxor    \c, \d, \c
    vandn   \d, \b, \a
    vxor    T1, \a, \a
    vand    \a, \c, T0
    vxor    T0, \d, \d
.endm

// S3(x) ^ S3(0), on a to d in place. Clobbers T1 and T2.
.macro binary_sbox_3 a, b, c, d
    vxor    \b, \d, T1
    vand    \b, T1, T2
    vxor    T2, \c, T2
    vand    \a, \b, \b
    vandn   T2, \b, \b
    vxor    \b, T1, \b
    vxor    \b, \a, \c
    vandn   \a, T1, T1
    vxor    T1, \d, \d
    vor     T2, \d, \a
    vxor    \a, \b, \b
    vandn   \b, \c, \a
    vxor    \a, \d, \a
    vand    \c, \d, \d
    vxor    T2, \d, \d
.endm

// The inverse of S3(x) ^ S3(0), on a to d in place. Clobbers T1, T2 and T3.
.macro binary_inverse_sbox_3 a, b, c, d
    vandn   \b, \c, T3
    vxor    T3, \a, T3
    vor     \d, T3, T2
    vxor    \b, T2, T1
    vxor    T1, \c, \a
    vand    T2, \a, T2
    vxor    \d, T2, \d
    vxor    \d, T3, \c
    vxor    \c, \b, \c
    vandn   T1, T3, T2
    vxor    T2, \d, \d
    vor     \d, \a, \b
    vxor    \b, T3, \b
    vxor    \d, \b, \d
.endm

// S4(x) ^ S4(0), on a to d in place. Clobbers T2 and T3.
.macro binary_sbox_4 a, b, c, d
    vxor    \d, \a, T3
    vandn   \b, T3, T2
    vand    \d, \a, \a
    vxor    \a, \c, \c
    vxor    T2, \c, T2
    vxor    T2, \d, \a
    vor     \a, \c, \c
    vxor    \c, \b, \c
    vor     \a, \b, \b
    vxor    T3, \b, \d
    vor     \c, \d, \b
    vxor    T2, \b, \b
    vxor    \c, T3, \c
.endm

// The inverse of S4(x) ^ S4(0), on a to d in place. Clobbers T0, T1, T2 and T3.
.macro binary_inverse_sbox_4 a, b, c, d
    vandn   \a, \b, T2
    vxor    T2, \c, T2
    vxor    T2, \d, \c
    vor     \d, \a, T3
    vandn   T3, \c, T0
    vxor    T0, \b, \b
    vand    \d, \b, \d
    vxor    \d, \a, \a
    vxor    \c, \a, \d
    vandn   \b, \a, \a
    vxor    \a, T2, \a
    vand    \d, \a, T1
    vxor    \c, T1, \c
.endm

// S5(x) ^ S5(0), on a to d in place. Clobbers T0, T1 and T2.
.macro binary_sbox_5 a, b, c, d
    vor     \b, \a, T0
    vxor    T0, \c, T0
    vxor    \b, \a, \b
    vandn   \d, \b, T1
    vxor    T1, T0, T1
    vxor    T1, \a, \a
    vandn   T0, \a, T2
    vxor    \d, T2, T2
    vxor    \b, T2, \c
    vor     \a, \d, \d
    vxor    \b, \d, \b
    vandn   T2, \b, \d
    vxor    \d, T1, \d
.endm

// The inverse of S5(x) ^ S5(0), on a to d in place. Clobbers T0, T1 and T3.
.macro binary_inverse_sbox_5 a, b, c, d
    vandn   \a, \d, T0
    vxor    T0, \c, T0
    vxor    T0, \b, \c
    vor     \a, \b, T1
    vand    \c, T1, T1
    vxor    \d, T1, \d
    vand    \b, \d, \b
    vxor    \a, \b, \a
    vandn   \d, \a, \b
    vxor    \b, T0, \b
    vxor    \c, \a, \a
    vor     \a, \b, T3
    vxor    \c, T3, \c
.endm

// S6(x) ^ S6(0), on a to d in place. Clobbers T1 and T2.
.macro binary_sbox_6 a, b, c, d
    vxor    \a, \d, T1
    vxor    T1, \b, T2
    vand    \a, \d, \d
    vxor    \d, \c, \d
    vxor    \d, \a, \a
    vxor    \b, \d, \b
    vor     T1, \b, T1
    vxor    \a, T1, T1
    vandn   \d, T1, \a
    vxor    T2, \a, \a
    vxor    T1, \a, \c
    vand    T2, T1, T1
    vxor    \d, T1, \d
.endm

// The inverse of S6(x) ^ S6(0), on a to d in place. Clobbers T2 and T3.
.macro binary_inverse_sbox_6 a, b, c, d
    vxor    \a, \c, T2
    vandn   \a, \c, \c
    vxor    \d, \c, \c
    vand    \c, T2, \d
    vxor    \a, \d, \d
    vxor    \d, \b, T3
    vandn   \d, \b, \a
    vxor    \b, \c, \b
    vxor    T2, \b, T2
    vxor    T2, \a, \a
    vxor    \a, T3, \d
    vandn   T2, T3, T3
    vxor    T3, \c, \c
.endm

// S7(x) ^ S7(0), on a to d in place. Clobbers T0 and T2.
.macro binary_sbox_7 a, b, c, d
    vand    \b, \d, T0
    vxor    \c, T0, \c
    vxor    T0, \a, T0
    vand    \c, T0, T2
    vxor    T2, \d, T2
    vxor    \b, T0, \b
    vandn   \b, T2, \d
    vxor    \d, \c, \d
    vxor    \d, T2, \c
    vor     \a, \d, \a
    vandn   \a, T2, T2
    vxor    T2, \b, \a
    vor     \a, \c, \b
    vxor    T0, \b, \b
.endm

// The inverse of S7(x) ^ S7(0), on a to d in place. Clobbers T0, T1 and T3.
.macro binary_inverse_sbox_7 a, b, c, d
    vor     \c, \d, T0
    vxor    T0, \b, \b
    vandn   \d, \a, T1
    vxor    T0, T1, T0
    vor     \b, T0, T3
    vxor    \a, \d, \a
    vxor    \c, \a, \a
    vxor    \a, T3, \a
    vor     \a, T1, T1
    vxor    T1, \b, \b
    vandn   \a, T0, \c
    vxor    \c, \d, \c
    vandn   \c, \b, \d
    vxor    T0, \d, \d
    vxor    \c, \b, \c
.endm
