// What Kuznyechik and Streebog share of their S-box's decomposition, which src/util/gost_sbox/nibbles.rs describes.

.include "include/nibble_filters.inc"

// sum = (sum + addend) mod 15, or a byte with its top bit set if either is 0xff. Reads Nibbles. Clobbers t.
.macro add_logarithm addend, sum, t
    vop     paddusb, \addend, \sum, \sum
    vop     psubb, Nibbles, \sum, \t
    vop     pminub, \t, \sum, \sum
.endm

constants
PastLowNibble: .fill 32, 1, 0x70 // Sets the top bit of any byte whose high nibble is not zero.
