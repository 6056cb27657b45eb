// GHASH or POLYVAL one block at a time, which needs no power of the key.
//
// The low half of a block is multiplied by the key over x^64, and the high half by the key. Their sum has 192 bits, so
// only half a reduction waits for the hash.
//
// The including file names Text.

.include "ghash/runs.inc"

// Sets V6 to the key in V7 over x^64. Clobbers T.
.macro start_singly
    multiply_halves BothLow, Reducer(%rip), V7, T
    vsame   pshufd, $SwapHalves, V7, V6
    vxor    T, V6, V6
.endm

// In each lane, adds A to High and multiplies that by the key. Reads V6 and V7. Clobbers A, Low and T.
.macro hash_block
    vxor    High, A, A
    multiply_halves BothLow, V6, A, Low
    multiply_halves HighLow, V7, A, T
    vxor    T, Low, Low
    multiply_halves LowHigh, V6, A, High
    multiply_halves BothHigh, V7, A, A
    vxor    A, High, High
    reduce_into Low, High
.endm

// Adds the whole blocks of the `bytes` bytes at Text to Hash, moves Text past them, and leaves `bytes` 16 less than the
// rest. Vectors have 16 bytes. Reads and clobbers what `hash_block` does.
.macro hash_blocks_singly bytes
    sub     $16, \bytes
    jb      .Ldone\@
.Lnext\@:
    vload   (Text), A
    reflect A
    hash_block
    add     $16, Text
    sub     $16, \bytes
    jae     .Lnext\@
.Ldone\@:
.endm

// The same for all the bytes, with zeros to fill the last block. Clears `bytes`. Also clobbers %rax, k1, V2 and V3.
.macro hash_bytes_singly bytes
    hash_blocks_singly \bytes
    add     $16, \bytes
    jz      .Ldone\@
    load_partial Text, \bytes, 12
    reflect A
    hash_block
    xor     \bytes, \bytes
.Ldone\@:
.endm
