// S-box circuits of `vpternlog`, on bit planes from the lowest. The including file names T0 to T3.
// Written by `examples/serpent_circuits`. Each computes S(x) ^ S(0), or the inverse of that.

// S0(x) ^ S0(0), on a to d in place. Clobbers T0 and T2.
.macro ternary_sbox_0 a, b, c, d
    vpternlogd $0xe1, \d, \a, \b
    vmove   \a, T0
    vpternlogd $0xd8, \b, \d, T0
    vpternlogd $0x96, \d, \c, \a
    vmove   \b, T2
    vpternlogd $0x87, T0, \a, T2
    vpternlogd $0x99, \b, \c, \d
    vmove   \a, \b
    vpternlogd $0xb8, T0, \d, \b
    vpternlogd $0xe2, T0, \d, \a
    vmove   T2, \c
.endm

// The inverse of S0(x) ^ S0(0), on a to d in place. Clobbers T0 and T1.
.macro ternary_inverse_sbox_0 a, b, c, d
    vpternlogd $0x78, \b, \a, \c
    vmove   \d, T0
    vpternlogd $0x69, \a, \b, T0
    vpternlogd $0x8d, \d, \a, \b
    vmove   \b, \a
    vpternlogd $0x59, T0, \c, \a
    vmove   T0, T1
    vpternlogd $0xd2, \b, \c, T1
    vpternlogd $0x17, \c, T0, \b
    vpternlogd $0x3c, T0, \d, \c
    vmove   T1, \d
.endm

// S1(x) ^ S1(0), on a to d in place. Clobbers T0 and T3.
.macro ternary_sbox_1 a, b, c, d
    vmove   \d, T0
    vpternlogd $0x69, \b, \a, T0
    vpternlogd $0xb4, \a, \b, \c
    vpternlogd $0x1b, \d, \a, \b
    vmove   \b, \a
    vpternlogd $0x2b, \c, T0, \a
    vmove   T0, T3
    vpternlogd $0x1e, \c, \b, T3
    vpternlogd $0x93, \c, T0, \b
    vpternlogd $0x3c, T0, \d, \c
    vmove   T3, \d
.endm

// The inverse of S1(x) ^ S1(0), on a to d in place. Clobbers T1 and T2.
.macro ternary_inverse_sbox_1 a, b, c, d
    vmove   \b, T2
    vpternlogd $0x69, \c, \d, T2
    vmove   \d, T1
    vpternlogd $0x39, \b, \a, T1
    vpternlogd $0xc3, \a, T1, \c
    vpternlogd $0x4e, \a, \d, \b
    vmove   \b, \a
    vpternlogd $0x1b, \c, T2, \a
    vpternlogd $0x87, T2, \b, T1
    vpternlogd $0xd8, \c, T2, \b
    vmove   \c, \d
    vmove   T1, \c
.endm

// S2(x) ^ S2(0), on a to d in place. Clobbers T0 and T3.
.macro ternary_sbox_2 a, b, c, d
    vmove   \c, T0
    vpternlogd $0xb4, \a, \d, T0
    vmove   \b, T3
    vpternlogd $0x69, \a, \c, T3
    vpternlogd $0x78, \c, \a, \d
    vmove   \d, \c
    vpternlogd $0xe1, T3, T0, \c
    vpternlogd $0x69, \d, T3, \a
    vpternlogd $0x71, T3, \d, T0
    vpternlogd $0x93, \b, T3, \d
    vmove   T0, \b
.endm

// The inverse of S2(x) ^ S2(0), on a to d in place. Clobbers T0.
.macro ternary_inverse_sbox_2 a, b, c, d
    vmove   \d, T0
    vpternlogd $0x3a, \c, \b, T0
    vpternlogd $0xc9, \d, \c, \b
    vpternlogd $0x3c, \c, \a, \d
    vpternlogd $0xb4, \b, T0, \d
    vmove   T0, \c
    vpternlogd $0x93, \a, \b, \c
    vpternlogd $0xe1, T0, \a, \b
    vpternlogd $0x78, \c, \d, T0
    vmove   \d, \a
    vmove   T0, \d
.endm

// S3(x) ^ S3(0), on a to d in place. Clobbers T2 and T3.
.macro ternary_sbox_3 a, b, c, d
    vmove   \c, T3
    vpternlogd $0x94, \a, \b, T3
    vpternlogd $0x1d, \d, \a, \b
    vmove   T3, T2
    vpternlogd $0x96, \b, \a, T2
    vpternlogd $0xb6, \c, \a, \d
    vmove   T3, \a
    vpternlogd $0x53, \d, T2, \a
    vpternlogd $0x9c, \b, \d, T2
    vpternlogd $0x6a, T3, \d, \b
    vpternlogd $0x96, \c, T3, \d
    vmove   T2, \c
.endm

// The inverse of S3(x) ^ S3(0), on a to d in place. Clobbers T0, T2 and T3.
.macro ternary_inverse_sbox_3 a, b, c, d
    vpternlogd $0x2d, \b, \c, \a
    vmove   \b, T3
    vpternlogd $0x69, \d, \c, T3
    vmove   \a, T2
    vpternlogd $0xd6, \d, T3, T2
    vpternlogd $0x69, T2, \d, \b
    vpternlogd $0xc6, \a, \d, \c
    vmove   \a, T0
    vpternlogd $0x71, T3, \c, T0
    vpternlogd $0x56, T3, \d, \a
    vmove   \c, \d
    vpternlogd $0x59, T2, \a, \d
    vmove   \b, \c
    vmove   T0, \b
.endm

// S4(x) ^ S4(0), on a to d in place. Clobbers T2 and T3.
.macro ternary_sbox_4 a, b, c, d
    vmove   \d, T2
    vpternlogd $0x69, \b, \a, T2
    vpternlogd $0x87, \a, \d, \c
    vpternlogd $0xc6, T2, \c, \d
    vpternlogd $0x9a, \d, T2, \a
    vmove   \b, T3
    vpternlogd $0x59, T2, \a, T3
    vpternlogd $0x78, \c, \d, \b
    vpternlogd $0x9c, \a, T2, \c
    vmove   T3, \d
.endm

// The inverse of S4(x) ^ S4(0), on a to d in place. Clobbers T1.
.macro ternary_inverse_sbox_4 a, b, c, d
    vmove   \a, T1
    vpternlogd $0x63, \b, \c, T1
    vpternlogd $0x3d, \a, \d, \c
    vpternlogd $0xc9, \a, \c, \b
    vpternlogd $0x87, \d, \b, \a
    vpternlogd $0x96, \a, T1, \d
    vpternlogd $0x87, \a, \b, T1
    vmove   T1, \c
    vpternlogd $0x59, \a, \d, \c
    vmove   T1, \a
.endm

// S5(x) ^ S5(0), on a to d in place. Clobbers T1, T2 and T3.
.macro ternary_sbox_5 a, b, c, d
    vmove   \d, T2
    vpternlogd $0x96, \b, \a, T2
    vmove   \a, T1
    vpternlogd $0xd6, T2, \c, T1
    vmove   \d, T3
    vpternlogd $0xc6, \a, T1, T3
    vpternlogd $0x78, \d, T2, \c
    vpternlogd $0xa6, \c, \b, \a
    vpternlogd $0xac, T2, T1, \c
    vmove   T2, \b
    vpternlogd $0xb4, \d, \a, \b
    vmove   T3, \d
.endm

// The inverse of S5(x) ^ S5(0), on a to d in place. Clobbers T2.
.macro ternary_inverse_sbox_5 a, b, c, d
    vmove   \c, T2
    vpternlogd $0x4b, \d, \a, T2
    vpternlogd $0xdc, \a, \b, \c
    vpternlogd $0x69, T2, \c, \d
    vpternlogd $0x87, \d, \b, \a
    vpternlogd $0x96, T2, \a, \b
    vpternlogd $0x87, \a, \d, T2
    vmove   \a, \c
    vpternlogd $0x2d, T2, \b, \c
    vmove   \b, \a
    vmove   T2, \b
.endm

// S6(x) ^ S6(0), on a to d in place. Clobbers T0 and T1.
.macro ternary_sbox_6 a, b, c, d
    vmove   \d, T0
    vpternlogd $0xe9, \a, \b, T0
    vmove   \a, T1
    vpternlogd $0x93, \d, \c, T1
    vpternlogd $0xc3, \c, T1, \b
    vpternlogd $0xb2, \b, \a, \d
    vmove   T0, \a
    vpternlogd $0x87, \c, \d, \a
    vpternlogd $0xa9, T0, \d, \c
    vpternlogd $0x74, T1, T0, \d
.endm

// The inverse of S6(x) ^ S6(0), on a to d in place. Clobbers T0 and T3.
.macro ternary_inverse_sbox_6 a, b, c, d
    vmove   \d, T0
    vpternlogd $0xb4, \c, \a, T0
    vmove   \c, T3
    vpternlogd $0x17, \a, \d, T3
    vpternlogd $0xc5, \c, \a, \d
    vmove   \d, \a
    vpternlogd $0x87, \b, T3, \a
    vpternlogd $0x1e, \b, T3, \d
    vmove   \a, \c
    vpternlogd $0x6a, T0, \d, \c
    vpternlogd $0x3c, T3, T0, \b
.endm

// S7(x) ^ S7(0), on a to d in place. Clobbers T2 and T3.
.macro ternary_sbox_7 a, b, c, d
    vmove   \b, T2
    vpternlogd $0x96, \a, \c, T2
    vpternlogd $0xd2, \c, \b, \d
    vmove   \a, T3
    vpternlogd $0xea, \d, T2, T3
    vpternlogd $0x96, T2, T3, \c
    vpternlogd $0x78, \a, \d, T2
    vpternlogd $0xe4, \d, \b, \a
    vpternlogd $0x78, \a, T2, T3
    vpternlogd $0xd8, T2, \d, \a
    vmove   \c, \b
    vmove   T3, \c
    vmove   T2, \d
.endm

// The inverse of S7(x) ^ S7(0), on a to d in place. Clobbers T0 and T2.
.macro ternary_inverse_sbox_7 a, b, c, d
    vmove   \b, T2
    vpternlogd $0x1e, \c, \a, T2
    vmove   \c, T0
    vpternlogd $0x97, T2, \d, T0
    vpternlogd $0x2b, \a, \c, \b
    vpternlogd $0x95, \d, T0, \b
    vpternlogd $0xa5, \a, \c, T0
    vpternlogd $0x9e, \d, T2, \a
    vpternlogd $0x6c, \d, \a, \c
    vmove   T0, \a
    vpternlogd $0x6c, \b, T2, \a
    vmove   \b, \d
    vmove   T0, \b
.endm
