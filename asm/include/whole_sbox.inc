// An S-box of 256 bytes in four 512-bit registers, with VBMI and GFNI.
//
// The including file names the vectors Quarter0 to Quarter3 and Signs, and the general register Tables.

.include "include/vector.inc"

// Loads the quarters with the S-box at the start of Tables, and Signs with the matrix that fills a byte with its top
// bit. Clobbers nothing.
.macro load_sbox
    .irp n, 0, 1, 2, 3
        vmove   64*\n(Tables), Quarter\n
    .endr
    vpbroadcastq TopBits(%rip), Signs
.endm

// Applies the S-box to x. The top bits choose between two lookups: on Intel, a blend of bytes by a mask register would
// take longer. Reads what `load_sbox` loaded. Clobbers t and u.
.macro substitute x, t, u
    vgf2p8affineqb $0, Signs, \x, \u
    vmove   Quarter0, \t
    vpermt2b Quarter1, \x, \t
    vpermi2b Quarter3, Quarter2, \x
    vpternlogd $0xe2, \t, \u, \x
.endm

constants
TopBits: .fill 8, 1, 0x80
