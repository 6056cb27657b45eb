// GHASH or POLYVAL over any count of bytes, with zeros to fill the last block.
//
// A run is up to a batch of blocks that share one reduction. It takes the last of the powers, so its vectors of those
// may start at any block. They cannot use the pairs that Karatsuba's method needs, so each takes four multiplications.
// The block of lengths that ends a message has the first power, and joins the last run.
//
// Beside what products.inc asks for, the including file names Text, and Power for the powers of a run.

.include "ghash/products.inc"
.include "include/partial_vectors.inc"

// Adds A times B to Low, Middle and High, or with `starts` makes them that product. Clobbers A and T.
.macro add_product starts
    .if \starts
        multiply_halves BothLow, B, A, Low
        multiply_halves HighLow, B, A, Middle
        multiply_halves LowHigh, B, A, T
        multiply_halves BothHigh, B, A, High
        vxor    T, Middle, Middle
    .else
        // In the order in which the reduction needs them.
        multiply_halves BothLow, B, A, T
        vxor    T, Low, Low
        multiply_halves HighLow, B, A, T
        vxor    T, Middle, Middle
        multiply_halves LowHigh, B, A, T
        vxor    T, Middle, Middle
        multiply_halves BothHigh, B, A, A
        vxor    A, High, High
    .endif
.endm

// Points Power at the powers for `bytes` bytes and `later` more blocks. Reads Powers.
.macro find_powers bytes, later
    mov     \bytes, Power
    neg     Power
    and     $-16, Power
    lea     8*VectorBytes-16*\later(Powers,Power), Power
.endm

// Sets A to the block of lengths, from the registers `header` and `text` that hold those in bytes. Reads Reflects.
// Clobbers B.
.macro load_lengths header, text
    .if Reflects
        vsame   movq, \text, %xmm12
        vsame   movq, \header, %xmm13
    .else
        vsame   movq, \header, %xmm12
        vsame   movq, \text, %xmm13
    .endif
    vop     punpcklqdq, %xmm13, %xmm12, %xmm12
    vop     psllq, $3, %xmm12, %xmm12
.endm

// Starts a run of `bytes` bytes, from one to a batch. Moves the hash so far to U, clears the sums, and sets Power.
.macro start_run bytes
    find_powers \bytes, 0
    vmove   High, U
    .irp sum, Low, Middle, High
        vxor    \sum, \sum, \sum
    .endr
.endm

// `start_run` for a message's last run, which leaves room for the lengths and may be empty. Clobbers A, B and T.
.macro start_last_run bytes, header, text
    find_powers \bytes, 1
    vmove   High, U
    load_lengths \header, \text
    test    \bytes, \bytes
    jnz     .Lhas_text\@
    vxor    U, A, A
.Lhas_text\@:
    vload   8*VectorBytes-16(Powers), %xmm13
    add_product 1
.endm

// Adds the text in A to a run, with the powers `at` bytes from Power. Unless it `is_later` than the run's first vector
// for certain, it takes in U and clears that. Clobbers A, B and T.
.macro add_to_run at, is_later=0
    reflect A
    .if !\is_later
        vxor    U, A, A
        vxor    U, U, U
    .endif
    vload   \at(Power), B
    add_product 0
.endm

// Adds the `bytes` bytes at Text to a run that was started for them, and ends it. Clobbers Text, `bytes`, Power, %rax,
// k1, V2, V3 and the vectors of GHASH.
.macro finish_run bytes
    cmp     $VectorBytes, \bytes
    jb      .Lrest\@
.Lnext\@:
    vload   (Text), A
    add_to_run 0
    add     $VectorBytes, Text
    add     $VectorBytes, Power
    sub     $VectorBytes, \bytes
    cmp     $VectorBytes, \bytes
    jae     .Lnext\@
.Lrest\@:
    test    \bytes, \bytes
    jz      .Lend\@
    load_partial Text, \bytes, 12
    add_to_run 0
.Lend\@:
    end_sums
.endm

// Adds a `pair` of vectors to the sums, from the batch that is `at` bytes from Text. The first pair starts them, from the
// hash so far. Clobbers A, B and what `add_pair` does.
.macro hash_pair pair, at
    vload   \at+2*\pair*VectorBytes(Text), A
    vload   \at+(2*\pair+1)*VectorBytes(Text), B
    reflect A
    reflect B
    .if \pair == 0
        vxor    High, A, A
    .endif
    add_pair \pair, A, B, (\pair==0)
.endm

// Adds to Hash the whole batches of the `bytes` bytes at Text, and moves both past them. Then it adds the rest and
// clears `bytes`, unless that has at most `spared` bytes. Clobbers V16, V17 and what `finish_run` does.
.macro hash_bytes bytes, spared=0
    cmp     $8*VectorBytes, \bytes
    jb      .Lrest\@
.Lbatch\@:
    .irp pair, 0, 1, 2, 3
        hash_pair \pair, 0
    .endr
    end_batch
    add     $8*VectorBytes, Text
    sub     $8*VectorBytes, \bytes
    cmp     $8*VectorBytes, \bytes
    jae     .Lbatch\@
.Lrest\@:
    cmp     $\spared, \bytes
    jbe     .Ldone\@
    start_run \bytes
    finish_run \bytes
    .if \spared
        xor     \bytes, \bytes
    .endif
.Ldone\@:
.endm
