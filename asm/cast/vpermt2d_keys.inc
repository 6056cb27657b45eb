// CAST's key set-up in constant time, with AVX-512. Every word stays in a vector from the first step to the last, since
// each step waits for the one before.

.include "include/word_permutes.inc"

.set Key,     %rdi
.set Results, %rsi
.set Step,    %ecx

// CAST-128's frame has the entries of S5 to S8 for each byte of x and z. Those of z's last two words lie after those of
// x's first two, with which they share a lookup.
.set SboxBytes, 32*4
.set OfX, 0
.set OfZ, 5

// Sets EntryAt to the offset in the frame of S-box `sbox` at byte `byte` of x or z. Emits no code.
.macro find_entry of, sbox, byte
    .set EntryAt, SboxBytes*(\sbox-5) + 16*((\of+2*(\byte/4)) % 8) + 4*(\byte%4)
.endm

// Looks up the bytes of V<x>, which is word `word` of x or z, in all four S-boxes; and those of any V<next>, whose
// entries follow. Reads Tables, the shifts in V16, and V13 to V15. Clobbers V8 to V12, and %k1 to %k3.
.macro store_entries of, word, x, next
    .ifb \next
        vpsrlvd V16, V\x, V9
    .else
        vpblendd $0xf0, %ymm\next, %ymm\x, %ymm9
        vpsrlvd V16, V9, V9
    .endif
    test_index_bits V9
    .irp table, 0, 1, 2, 3
        permute_table \table, V9, V8
        find_entry \of, (5+\table), (4*\word)
        .ifb \next
            vmovdqa %xmm8, EntryAt(%rsp)
        .else
            vmovdqa %ymm8, EntryAt(%rsp)
        .endif
    .endr
.endm

// d = `start` ^ S5 to S8 at the bytes a to e of `from` ^ S-box `sbox` at byte `byte` of `other`. Clobbers nothing.
.macro next_word d, start, from, a, b, c, e, sbox, other, byte
    find_entry \other, \sbox, \byte
    vpxord  EntryAt(%rsp){1to16}, \start, \d
    find_entry \from, 5, \a
    vpxord  EntryAt(%rsp){1to16}, \d, \d
    find_entry \from, 6, \b
    vpxord  EntryAt(%rsp){1to16}, \d, \d
    find_entry \from, 7, \c
    vpxord  EntryAt(%rsp){1to16}, \d, \d
    find_entry \from, 8, \e
    vpxord  EntryAt(%rsp){1to16}, \d, \d
.endm

// Result `number` = S5 to S8 at the bytes a to d of `from` ^ the S-box for that number at its byte e. Clobbers %eax.
.macro result number, from, a, b, c, d, e
    find_entry \from, 5, \a
    mov     EntryAt(%rsp), %eax
    find_entry \from, 6, \b
    xor     EntryAt(%rsp), %eax
    find_entry \from, 7, \c
    xor     EntryAt(%rsp), %eax
    find_entry \from, 8, \d
    xor     EntryAt(%rsp), %eax
    find_entry \from, (5+\number%4), \e
    xor     EntryAt(%rsp), %eax
    mov     %eax, 4*\number(Results)
.endm

instruction_set Avx512

// K1 to K32 of RFC 2144. V0 to V3 are x, and V4 to V7 are z.
//   void cast128_avx512_vpermt2d_1_expand(const u32 key[4] %rdi, u32 results[32] %rsi)
function cast128_avx512_vpermt2d_1_expand, frame=4*SboxBytes
    load_address {key_tables}, Tables
    load_index_bits
    vbroadcast128 ByteShifts(%rip), V16
    .irp n, 0, 1, 2, 3
        vpbroadcastd 4*\n(Key), V\n
    .endr
    store_entries OfX, 2, 2
    store_entries OfX, 3, 3
    mov     $4, Step
.Lstep:
    next_word V4, V0, OfX, 13, 15, 12, 14, 7, OfX, 8
    store_entries OfZ, 0, 4
    next_word V5, V2, OfZ,  0,  2,  1,  3, 8, OfX, 10
    store_entries OfZ, 1, 5
    next_word V6, V3, OfZ,  7,  6,  5,  4, 5, OfX, 9
    next_word V0, V6, OfZ,  5,  7,  4,  6, 7, OfZ, 0
    store_entries OfX, 0, 0, 6
    next_word V7, V1, OfZ, 10,  9, 11,  8, 6, OfX, 11
    next_word V1, V4, OfX,  0,  2,  1,  3, 8, OfZ, 2
    store_entries OfX, 1, 1, 7
    next_word V2, V5, OfX,  7,  6,  5,  4, 5, OfZ, 1
    store_entries OfX, 2, 2
    next_word V3, V7, OfX, 10,  9, 11,  8, 6, OfZ, 3
    store_entries OfX, 3, 3
    test    $1, Step
    jnz     .Lodd
    result  0, OfZ,  8,  9,  7,  6,  2
    result  1, OfZ, 10, 11,  5,  4,  6
    result  2, OfZ, 12, 13,  3,  2,  9
    result  3, OfZ, 14, 15,  1,  0, 12
    result  4, OfX,  3,  2, 12, 13,  8
    result  5, OfX,  1,  0, 14, 15, 13
    result  6, OfX,  7,  6,  8,  9,  3
    result  7, OfX,  5,  4, 10, 11,  7
    jmp     .Lnext
.Lodd:
    result  0, OfZ,  3,  2, 12, 13,  9
    result  1, OfZ,  1,  0, 14, 15, 12
    result  2, OfZ,  7,  6,  8,  9,  2
    result  3, OfZ,  5,  4, 10, 11,  6
    result  4, OfX,  8,  9,  7,  6,  3
    result  5, OfX, 10, 11,  5,  4,  7
    result  6, OfX, 12, 13,  3,  2,  8
    result  7, OfX, 14, 15,  1,  0, 13
.Lnext:
    add     $8*4, Results
    dec     Step
    jnz     .Lstep
    return
end_function cast128_avx512_vpermt2d_1_expand

// target ^= f(source), under the mask in V24 and the rotation in V25, which then advance. Clobbers V0 and what
// `permuted_lookups` does.
.macro key_round source, target, op0, op1, op2, op3
    word_op \op0, \source, V24, V0
    vprolvd V25, V0, V0
    vpaddd  MaskStep(%rip){1to16}, V24, V24
    vpaddd  RotationStep(%rip){1to16}, V25, V25
    permuted_lookups V0, \op1, \op2, \op3
    vxor    V8, \target, \target
.endm

// The eight words of RFC 2612, which are in V16 to V23, after every second octave.
//   void cast256_avx512_vpermt2d_1_expand(const u32 key[8] %rdi, u32 results[12][8] %rsi)
function cast256_avx512_vpermt2d_1_expand
    load_address {tables}, Tables
    load_index_bits
    vpbroadcastd FirstMask(%rip), V24
    vpbroadcastd FirstRotation(%rip), V25
    .irp n, 16, 17, 18, 19, 20, 21, 22, 23
        vpbroadcastd 4*(\n-16)(Key), V\n
    .endr
    mov     $24, Step
.Loctave:
    key_round V23, V22, add, xor, sub, add
    key_round V22, V21, xor, sub, add, xor
    key_round V21, V20, sub, add, xor, sub
    key_round V20, V19, add, xor, sub, add
    key_round V19, V18, xor, sub, add, xor
    key_round V18, V17, sub, add, xor, sub
    key_round V17, V16, add, xor, sub, add
    key_round V16, V23, xor, sub, add, xor
    test    $1, Step
    jz      .Lnext_octave
    .irp n, 16, 17, 18, 19, 20, 21, 22, 23
        vmovd   %xmm\n, 4*(\n-16)(Results)
    .endr
    add     $8*4, Results
.Lnext_octave:
    dec     Step
    jnz     .Loctave
    return
end_function cast256_avx512_vpermt2d_1_expand

constants
ByteShifts:    .long 24, 16, 8, 0
FirstMask:     .long 0x5a827999
MaskStep:      .long 0x6ed9eba1
FirstRotation: .long 19
RotationStep:  .long 17
