// Vector operations that read the same for SSE, AVX and AVX-512. Operands are in AT&T order, destination last.
// Under SSE a memory operand must be aligned to 16, except in `vload`, `vstore` and the broadcasts.
//
// Each macro here reads Isa, and leaves the flags alone.

.include "include/function.inc"

// d = b `op` a, for an SSE mnemonic such as pshufb or psrld. Under SSE, `a` must not be `d` unless `b` is too.
// Clobbers nothing.
.macro vop op, a, b, d
    .if Isa >= Avx
        v\op    \a, \b, \d
    .else
        .ifnc \b, \d
            .ifc \a, \d
                .error "the first operand would be overwritten"
            .endif
            movdqa  \b, \d
        .endif
        \op     \a, \d
    .endif
.endm

// `vop` for an operation whose operands may swap, so either may be `d`. Clobbers nothing.
.macro vop_commutative op, a, b, d
    .ifc \a, \d
        vop     \op, \b, \a, \d
    .else
        vop     \op, \a, \b, \d
    .endif
.endm

// `vop` for an instruction such as pclmulqdq, with its immediate `order`. Under SSE, `a` must not be `d`. Clobbers nothing.
.macro vshuffle op, order, a, b, d
    .if Isa >= Avx
        v\op    $\order, \a, \b, \d
    .else
        .ifnc \b, \d
            movdqa  \b, \d
        .endif
        \op     $\order, \a, \d
    .endif
.endm

// An instruction whose SSE and AVX forms take the same operands, such as pshufd or movd. Clobbers nothing.
.macro vsame op, operands:vararg
    .if Isa >= Avx
        v\op    \operands
    .else
        \op     \operands
    .endif
.endm

// d = b `op` a, for pxor, pand or por, whose AVX-512 mnemonics name an element size. Clobbers nothing.
.macro vbitwise op, a, b, d
    .if Isa == Avx512
        v\op\()d \a, \b, \d
    .elseif Isa >= Avx
        v\op    \a, \b, \d
    .else
        vop_commutative \op, \a, \b, \d
    .endif
.endm

// d = a ^ b. Clobbers nothing.
.macro vxor a, b, d
    vbitwise pxor, \a, \b, \d
.endm

// d = a & b. Clobbers nothing.
.macro vand a, b, d
    vbitwise pand, \a, \b, \d
.endm

// d = a | b. Clobbers nothing.
.macro vor a, b, d
    vbitwise por, \a, \b, \d
.endm

// d = a & ~b. Under SSE, `a` must not be `d`. Clobbers nothing.
.macro vandn a, b, d
    .if Isa == Avx512
        vpandnd \a, \b, \d
    .else
        vop     pandn, \a, \b, \d
    .endif
.endm

// d ^= a ^ b. Only `a` may be memory, and `b` must not be `d`. Clobbers nothing.
.macro vxor3 a, b, d
    .if Isa == Avx512
        vpternlogd $0x96, \a, \b, \d
    .else
        vxor    \a, \d, \d
        vxor    \b, \d, \d
    .endif
.endm

// Copies between registers, or to or from aligned memory. Clobbers nothing.
.macro vmove from, to
    .if Isa == Avx512
        vmovdqa64 \from, \to
    .else
        vsame   movdqa, \from, \to
    .endif
.endm

// Loads d from memory of any alignment. Clobbers nothing.
.macro vload memory, d
    .if Isa == Avx512
        vmovdqu64 \memory, \d
    .else
        vsame   movdqu, \memory, \d
    .endif
.endm

// Stores a register to memory of any alignment. Clobbers nothing.
.macro vstore register, memory
    vload   \register, \memory
.endm

// Fills every 128-bit lane of d from memory. Reads VectorBytes. Clobbers nothing.
.macro vbroadcast128 memory, d
    .if VectorBytes == 16
        vload   \memory, \d
    .elseif Isa == Avx512
        vbroadcasti32x4 \memory, \d
    .else
        vbroadcasti128 \memory, \d
    .endif
.endm

// V<n> = the XOR of its 128-bit lanes, with zeros in those above the first. Reads VectorBytes. Clobbers V<spare>.
.macro add_lanes n, spare
    .if VectorBytes == 64
        vextracti64x4 $1, %zmm\n, %ymm\spare
        vxor    %ymm\spare, %ymm\n, %ymm\n
    .endif
    .if VectorBytes >= 32
        vextracti128 $1, %ymm\n, %xmm\spare
        vxor    %xmm\spare, %xmm\n, %xmm\n
    .endif
.endm

// Fills every 32-bit word of d from memory. Clobbers nothing.
.macro vbroadcast32 memory, d
    .if Isa >= Avx2
        vpbroadcastd \memory, \d
    .elseif Isa == Avx
        vbroadcastss \memory, \d
    .else
        movd    \memory, \d
        pshufd  $0, \d, \d
    .endif
.endm

// d = b `op` a, in each 32-bit word of a vector, where `op` is add, sub or xor. Under SSE, `a` must not be `d`.
// Clobbers nothing.
.macro word_op op, a, b, d
    .ifc \op, xor
        vxor    \a, \b, \d
    .else
        vop     p\op\()d, \a, \b, \d
    .endif
.endm

// Rotates each 32-bit word of x left by `bits`. Clobbers t, except under AVX-512.
.macro vrol32 bits, x, t
    .if Isa == Avx512
        vprold  $(\bits), \x, \x
    .else
        vop     psrld, $(32-(\bits)), \x, \t
        .if \bits == 1
            vop     paddd, \x, \x, \x // More ports add than shift.
        .else
            vop     pslld, $(\bits), \x, \x
        .endif
        vor     \t, \x, \x
    .endif
.endm

// Transposes the 4x4 matrix of 32-bit words in each 128-bit lane of a, b, c and d, in place. Clobbers t and u.
.macro transpose_4x4 a, b, c, d, t, u
    vop     punpckhdq, \b, \a, \t
    vop     punpckldq, \b, \a, \a
    vop     punpckldq, \d, \c, \u
    vop     punpckhdq, \d, \c, \c
    vop     punpckhqdq, \u, \a, \b
    vop     punpcklqdq, \u, \a, \a
    vop     punpckhqdq, \c, \t, \d
    .if Isa >= Avx
        vpunpcklqdq \c, \t, \c
    .else
        punpcklqdq \c, \t
        movdqa  \t, \c
    .endif
.endm
