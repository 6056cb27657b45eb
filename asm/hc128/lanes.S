// HC-128 four steps to a vector (after Joseph and others). A step reads the word three before it, so the fourth lane
// depends on the first: the vector is computed twice, and only that lane changes. The lookups of h stay scalar.

.include "include/vector.inc"

.set Tables, %rdi // P, then Q.
.set Output, %rsi
.set Input,  %rdx
.set Blocks, %rcx
.set Step,   %r8d
.set Here,   %r9  // This block's sixteen words, and those before and after them, wrapping around the table.
.set Before, %r10
.set After,  %r11
.set Other,  %rbx // The table that h reads.

// d = the four words that start `words` into `low` and go on in `high`.
.macro window words, low, high, d
    .if Isa >= Avx
        vpalignr $4*\words, \low, \high, \d
    .else
        movdqa  \high, \d
        palignr $4*\words, \low, \d
    .endif
.endm

// P's rotations go right, and Q's left. Clobbers V15.
.macro rotate bits, x
    .if \bits == 8
        vop     pshufb, RotateByte+16*InQ(%rip), \x, \x
    .elseif InQ
        vrol32  \bits, \x, V15
    .else
        vrol32  32-\bits, \x, V15
    .endif
.endm

// d = the other table's entries for one byte of each of the four words at `offset`(`base`). Clobbers %eax.
.macro lookup offset, base, byte, d
    movzbl  \offset+\byte(\base), %eax
    vsame   movd, 512*\byte(Other,%rax,4), \d
    .irp lane, 1, 2, 3
        movzbl  \offset+4*\lane+\byte(\base), %eax
        .if Isa >= Avx
            vpinsrd $\lane, 512*\byte(Other,%rax,4), \d, \d
        .else
            pinsrd  $\lane, 512*\byte(Other,%rax,4), \d
        .endif
    .endr
.endm

// d = the new words, given those three before them in d. V4 to V6 hold the other terms.
.macro update d
    .if Isa == Avx512
        rotate  10, \d
        vxor    V5, \d, \d
    .else
        vop     pslld, $22-12*InQ, \d, V15
        vop     psrld, $10+12*InQ, \d, \d
        vxor    V5, V15, V15
        vxor    V15, \d, \d
    .endif
    vop     paddd, V4, \d, \d
    .if SettingUp
        vxor    V6, \d, \d
    .endif
.endm

// Vector `index` of a block, into `new`, from the three vectors before it.
.macro four_steps index, third, second, previous, new
    .if \index < 3
        lookup  16*\index+16, Before, 0, V6
        lookup  16*\index+16, Before, 2, V7
        vload   16*\index+4(Here), V5
    .else
        lookup  0, Here, 0, V6
        lookup  0, Here, 2, V7
        vmove   48(Here), V4
        vmove   (After), V8
        window  1, V4, V8, V5
    .endif
    vop     paddd, V7, V6, V6
    rotate  23, V5
    window  2, \third, \second, V4
    rotate  8, V4
    vop     paddd, 16*\index(Here), V4, V4
    vsame   pshufd, $0x39, \previous, V7
    update  V7
    window  1, \previous, V7, \new
    update  \new
    vmove   \new, 16*\index(Here)
    .if !SettingUp
        vload   16*\index(Input), V7
        vxor3   \new, V6, V7
        vstore  V7, 16*\index(Output)
    .endif
.endm

// register = the block `distance` steps on, within the table.
.macro locate distance, register
    lea     \distance(%r8), %eax
    and     $496, %eax
    lea     2048*InQ(Tables,%rax,4), \register
.endm

// Runs blocks on one table until its end, or leaves for `done` when there are no more.
.macro pass in_q, done
    .set InQ, \in_q
    lea     2048-2048*InQ(Tables), Other
    locate  -16, Before
    locate  0, Here
    .irp n, 1, 2, 3
        vmove   16*\n(Before), V\n
    .endr
.Lblock\@:
    locate  16, After
    four_steps 0, V1, V2, V3, V0
    four_steps 1, V2, V3, V0, V1
    four_steps 2, V3, V0, V1, V2
    four_steps 3, V0, V1, V2, V3
    mov     Here, Before
    mov     After, Here
    add     $64, Input
    add     $64, Output
    add     $16, Step
    dec     Blocks
    jz      \done
    test    $496, Step
    jnz     .Lblock\@
.endm

.macro run_blocks setting_up
    .set SettingUp, \setting_up
    mov     {step}(Tables), Step
    test    $512, Step
    jnz     .Lq\@
.Lp\@:
    pass    0, .Ldone\@
.Lq\@:
    pass    1, .Ldone\@
    jmp     .Lp\@
.Ldone\@:
    mov     Step, {step}(Tables)
.endm

// d = (x >>> a) ^ (x >>> b) ^ (x >> c). Clobbers V14 and V15.
.macro mix a, b, c, x, d
    vop     psrld, $\c, \x, \d
    .if Isa == Avx512
        vprord  $\a, \x, V14
        vprord  $\b, \x, V15
        vxor3   V14, V15, \d
    .else
        vop     psrld, $\a, \x, V14
        vop     pslld, $32-\a, \x, V15
        vxor    V14, \d, \d
        vop     psrld, $\b, \x, V14
        vxor    V15, V14, V14
        vop     pslld, $32-\b, \x, V15
        vxor    V15, \d, \d
        vxor    V14, \d, \d
    .endif
.endm

// The next four words of W replace the oldest, w0. V8 holds their indices. The upper two depend on the lower two,
// so each pair is computed in the low words of two 64-bit lanes, where a doubled word rotates by one shift.
.macro expand index, w0, w1, w2, w3
    window  1, \w0, \w1, V4
    mix     7, 18, 3, V4, V5
    window  1, \w2, \w3, V4
    vop     paddd, V8, \w0, \w0
    vop     paddd, V4, V5, V5
    vop     paddd, V5, \w0, \w0
    vop     paddd, Four(%rip), V8, V8
    vsame   pshufd, $0x50, \w0, V6
    vsame   pshufd, $0xfa, \w0, V7
    next_pair V6, \w0
    next_pair V7, V4
    .if Isa >= Avx
        vshufps $0x88, V4, \w0, \w0
    .else
        shufps  $0x88, V4, \w0
    .endif
    vmove   \w0, 16*\index(Here)
.endm

// d = partial + f2 of the latest pair, in V9, which then becomes d.
.macro next_pair partial, d
    vop     psrlq, $17, V9, V14
    vop     psrlq, $19, V9, V15
    vop     psrld, $10, V9, \d
    vxor3   V14, V15, \d
    vop     paddd, \partial, \d, \d
    vsame   pshufd, $0xa0, \d, V9
.endm

.macro kernel name, isa
    instruction_set \isa, 16
    function \name, saves="rbx"
    run_blocks 0
    return
    end_function \name

    function \name\()_set_up, saves="rbx"
    .irp n, 0, 1, 2, 3
        vmove   4096-64+16*\n(Tables), V\n
    .endr
    vmove   FirstIndices(%rip), V8
    vsame   pshufd, $0xfa, V3, V9
    // The words before W[256] land in Q, and are overwritten later.
    mov     $(16-256)*4, %ecx
.Lexpand\@:
    mov     %ecx, %eax
    and     $4096-64, %eax
    lea     (Tables,%rax), Here
    expand  0, V0, V1, V2, V3
    expand  1, V1, V2, V3, V0
    expand  2, V2, V3, V0, V1
    expand  3, V3, V0, V1, V2
    add     $64, %ecx
    cmp     $4096, %ecx
    jne     .Lexpand\@
    mov     $64, Blocks
    run_blocks 1
    return
    end_function \name\()_set_up
.endm

kernel hc128_sse41_lanes_1,  Ssse3
kernel hc128_avx_lanes_1,    Avx
kernel hc128_avx512_lanes_1, Avx512

constants
FirstIndices: .long 16, 17, 18, 19
Four:         .long 4, 4, 4, 4
RotateByte:   .byte 1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8, 13, 14, 15, 12
              .byte 3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14
