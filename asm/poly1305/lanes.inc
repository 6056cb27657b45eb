// Poly1305 with a block in each 64-bit lane, as `Limbs` vectors of `Bits` bits. Each kernel is this function:
//   void name(const u64 r[2] %rdi, u64 sum[3] %rsi, bool sets_mxcsr %dl, size_t blocks %rcx, const u8 *text %r8)
// There is at least one block for each lane.
//
// A group has a block for each lane. With R = r^Lanes, each lane runs Horner's rule in R over its blocks, and is at last
// multiplied by the power of r that its place calls for. A key serves only one message, so each call makes its own
// powers. Where the text repays the powers of R, a run of groups shares one chain of carries.
// The blocks that make no whole group go first, in the general registers, while the powers are being made.
//
// The including file sets `Limbs` and `Bits`. It supplies these macros, which may clobber T, U and V15:
//   clear                zeroes the accumulators: A, and any of the file's own
//   multiply_add i, t    adds the product of M<i> and T to column t of the accumulators, and keeps T
//   gather               leaves all of each column t in A<t>, where the total of its lanes fits 64 bits
//   carry                M = A, with limbs of little more than `Bits` bits

.include "include/mxcsr.inc"
.include "poly1305/words.inc"

.set Key,    %rdi
.set Sum,    %rsi
.set Blocks, %rcx
.set Groups, %rcx // Once only whole ones remain.
.set Text,   %r8
.set Run,    %r9  // The most groups between carries.
.set Power,  %rax // A lane of a table, or a whole table.
.set Masks,  %r10
.set End,    %r10 // Just past the lane that has R, once the tables are made.

.set RunsToRepay, 6 // Doubling the length of a run pays if the text has more runs than this.

// Names the accumulators A0 to A4, the multiplicand M0 to M4 and the other vectors, and lays out the frame. Emits no code.
.macro name_registers
    .irp n, 0, 1, 2, 3, 4
        .set A\n, V\n
    .endr
    .set M0, V6
    .set M1, V7
    .set M2, V8
    .set M3, V9
    .set M4, V10
    .set T, V11
    .set U, V12
    .set LimbMask, V13
    .set Top, V14 // What a block has above its 128 bits, at its place in the last limb.
    .set Lanes, VectorBytes/8
    .set LaneBits, 1+(Lanes>>2)
    .set TopShift, 128-Bits*(Limbs-1)
    // A table has a multiplier in each lane. Row Limbs-1+d has what takes limb i of a multiplicand to column i+d.
    .set TableBytes, (2*Limbs-1)*VectorBytes
    .set LimbsAt, (Limbs-1)*VectorBytes
    .set SavedMxcsrAt, 2*TableBytes
    .set SetsMxcsrAt, SavedMxcsrAt+4
.endm

// Fills every lane of d from the first 8 bytes of memory, or of an xmm register. Clobbers nothing.
.macro vbroadcast64 from, d
    .if Isa >= Avx2
        vpbroadcastq \from, \d
    .else
        movq    \from, \d
        punpcklqdq \d, \d
    .endif
.endm

// M = the limbs of the numbers with low halves in T, high halves in U, and then `top`, if there is one.
// Reads LimbMask. Clobbers V15.
.macro split top
    .irp i, 0, 1, 2, 3, 4
        .set At, Bits*\i
        .if \i == 0
            vand    LimbMask, T, M0
        .elseif \i == Limbs-1
            vop     psrlq, $At-64, U, M\i
            .ifnb \top
                vor     \top, M\i, M\i
            .endif
        .elseif \i < Limbs
            .if At < 64
                vop     psrlq, $At, T, M\i
            .else
                vop     psrlq, $At-64, U, M\i
            .endif
            .if At < 64 && At+Bits > 64
                vop     psllq, $64-At, U, V15
                .if Isa == Avx512
                    vpternlogq $0xa8, LimbMask, V15, M\i
                .else
                    vor     V15, M\i, M\i
                    vand    LimbMask, M\i, M\i
                .endif
            .else
                vand    LimbMask, M\i, M\i
            .endif
        .endif
    .endr
.endm

// M = the next group. The even lanes get its first half. Advances Text. Clobbers T, U and V15.
.macro load_group
    vload   (Text), U
    vload   VectorBytes(Text), V15
    vop     punpcklqdq, V15, U, T
    vop     punpckhqdq, V15, U, U
    split   Top
    add     $2*VectorBytes, Text
.endm

// A += M, limb by limb. Clobbers nothing.
.macro add_multiplicand
    .irp i, 0, 1, 2, 3, 4
        .if \i < Limbs
            vop     paddq, M\i, A\i, A\i
        .endif
    .endr
.endm

// T = what x stands for when it overflows the last limb: a multiple of 5, since 2^130 is 5. Clobbers U.
.macro wrap x
    .set Excess, Bits*Limbs-130
    vop     psllq, $Excess+2, \x, U
    .if Excess
        vop     psllq, $Excess, \x, T
        vop     paddq, U, T, T
    .else
        vop     paddq, U, \x, T
    .endif
.endm

// T = row Limbs-1+d of the table at Power. Clobbers nothing.
.macro each_lane d
    vmove   LimbsAt+(\d)*VectorBytes(Power), T
.endm

// The same for only the lane at Power, in every lane. Clobbers nothing.
.macro one_lane d
    vbroadcast64 LimbsAt+(\d)*VectorBytes(Power), T
.endm

// The same for the first lane of M, which comes sooner from its registers than through a table. Clobbers U.
.macro first_lane d
    .irp n, 6, 7, 8, 9, 10
        .if \n-6 == (Limbs+(\d))%Limbs
            vbroadcast64 %xmm\n, T
        .endif
    .endr
    .if \d < 0
        wrap    T
    .endif
.endm

// A += M times what `fetch` gives, which is one of the three macros above. Clobbers T and U.
.macro multiply fetch
    .irp d, 0, 1, 2, 3, 4, -1, -2, -3, -4
        .if \d < Limbs && -(\d) < Limbs
            \fetch  \d
            .irp i, 0, 1, 2, 3, 4
                .irp t, 0, 1, 2, 3, 4
                    .if \t-\i == \d && \i < Limbs && \t < Limbs
                        multiply_add \i, \t
                    .endif
                .endr
            .endr
        .endif
    .endr
.endm

// Writes M to the table at Power. Clobbers T and U.
.macro store_table
    .irp i, 0, 1, 2, 3, 4
        .if \i < Limbs
            vmove   M\i, LimbsAt+\i*VectorBytes(Power)
            .if \i
                wrap    M\i
                vmove   T, (\i-1)*VectorBytes(Power)
            .endif
        .endif
    .endr
.endm

// M is the table at Power. Multiplies those lanes that the vector at Masks selects by the first lane, in both places.
// Advances Masks. Clobbers A, T and U.
.macro double_the_powers
    clear
    multiply first_lane
    gather
    carry
    vmove   (Masks), U
    .irp i, 0, 1, 2, 3, 4
        .if \i < Limbs
            .if Isa == Avx512
                vpternlogq $0xe2, LimbsAt+\i*VectorBytes(Power), U, M\i
            .else
                vxor    LimbsAt+\i*VectorBytes(Power), M\i, M\i
                vand    U, M\i, M\i
                vxor    LimbsAt+\i*VectorBytes(Power), M\i, M\i
            .endif
        .endif
    .endr
    store_table
    add     $VectorBytes, Masks
.endm

// Writes the total of A's lanes to Sum. Clobbers A, V15, H0 to H2, %rax and %rdx.
.macro store_sum
    xor     H1, H1
    xor     H2, H2
    .irp i, 0, 1, 2, 3, 4
        .if \i < Limbs
            .if VectorBytes == 64
                vextracti64x4 $1, %zmm\i, %ymm15
                vpaddq  %ymm15, %ymm\i, %ymm\i
            .endif
            .if VectorBytes >= 32
                vextracti128 $1, %ymm\i, %xmm15
                vpaddq  %xmm15, %xmm\i, %xmm\i
            .endif
            vsame   pshufd, $0x4e, %xmm\i, %xmm15
            vop     paddq, %xmm15, %xmm\i, %xmm\i
            .if \i == 0
                vsame   movq, %xmm0, H0
            .else
                vsame   movq, %xmm\i, %rax
                mov     %rax, %rdx
                shl     $Bits*\i%64, %rax
                shr     $64-Bits*\i%64, %rdx
                .if Bits*\i < 64
                    add     %rax, H0
                    adc     %rdx, H1
                .else
                    add     %rax, H1
                    adc     %rdx, H2
                .endif
            .endif
        .endif
    .endr
    reduce_words
    mov     H0, (Sum)
    mov     H1, 8(Sum)
    mov     H2, 16(Sum)
.endm

// Emits a vector with ones in each lane whose number lacks bit `bit`.
.macro lanes_without bit
    .irp lane, 0, 1, 2, 3, 4, 5, 6, 7
        .if \lane < Lanes
            .quad ((\lane>>(\bit))&1)-1
        .endif
    .endr
.endm

// Selects `isa`, and defines the function in the header.
.macro kernel name, isa
    instruction_set \isa
    name_registers
    function \name, saves="rbx, r12, r13, r14, r15", frame=SetsMxcsrAt+1
    mov     %dl, SetsMxcsrAt(%rsp)
    set_mxcsr SetsMxcsrAt(%rsp), SavedMxcsrAt(%rsp)
    vbroadcast64 .Llimb_mask\@(%rip), LimbMask
    vbroadcast64 (Key), T
    vbroadcast64 8(Key), U
    split
    lea     .Lmasks\@(%rip), Masks
    mov     %rsp, Power
    store_table

    // The first table gets r^Lanes down to r, in the order of a group's blocks. The second gets R^Run down to R.
    mov     $1, Run
    lea     .Lmasks_of_runs\@(%rip), %rdx
.Lpowers\@:
    double_the_powers
    cmp     %rdx, Masks
    jb      .Lpowers\@
    je      .Lrun_known\@
    add     Run, Run
.Lrun_known\@:
    imul    $Lanes*RunsToRepay, Run, %r11
    add     $Lanes, %r11
    cmp     %r11, Blocks
    jb      .Lpowers_done\@
    cmp     $Lanes, Run
    je      .Lpowers_done\@
    cmp     $1, Run
    jne     .Lpowers\@
    .irp i, 0, 1, 2, 3, 4
        .if \i < Limbs
            vbroadcast64 LimbsAt+\i*VectorBytes(Power), M\i
        .endif
    .endr
    add     $TableBytes, Power
    store_table
    jmp     .Lpowers\@
.Lpowers_done\@:
    lea     (Power,Run,8), End

    mov     (Sum), H0
    mov     8(Sum), H1
    mov     16(Sum), H2
    absorb_until_multiple Lanes
    shr     $LaneBits, Groups

    // The sum so far joins the first block.
    vsame   movq, H0, %xmm11
    vsame   movq, H1, %xmm12
    vsame   movq, H2, %xmm14
    vop     psllq, $TopShift, Top, Top
    split   Top
    vbroadcast64 .Ltop\@(%rip), Top
    clear
    add_multiplicand
    load_group
    dec     Groups
    jmp     .Lend_of_run\@

.Lrun\@:
    cmp     Run, Groups
    cmovb   Groups, Run
    sub     Run, Groups
    imul    $-8, Run, Power
    add     End, Power
    .p2align 5
.Lgroup\@:
    multiply one_lane
    load_group
    add     $8, Power
    cmp     End, Power
    jne     .Lgroup\@
.Lend_of_run\@:
    add_multiplicand
    gather
    carry
    clear
    test    Groups, Groups
    jnz     .Lrun\@

    mov     %rsp, Power
    multiply each_lane
    gather
    store_sum
    restore_mxcsr SetsMxcsrAt(%rsp), SavedMxcsrAt(%rsp)
    return
    end_function \name

    constants
.Lmasks\@:
    .irp bit, 1, 2, 3
        .if \bit <= LaneBits
            lanes_without \bit%LaneBits
        .endif
    .endr
.Lmasks_of_runs\@:
    .irp bit, 0, 1, 2
        .if \bit < LaneBits
            lanes_without \bit
        .endif
    .endr
.Llimb_mask\@: .quad (1<<Bits)-1
.Ltop\@:       .quad 1<<TopShift
.endm
