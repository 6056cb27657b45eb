// AES with AES-NI or VAES, and the modes that its speed makes worth fusing. Every function here takes any count of
// blocks but zero. counter.inc adds CTR, and gcm.S, ocb.S and ccm.S the authenticated modes.
//
// A mode is three macros: `<mode>_start` puts a vector of blocks, with the first round key added, in a register;
// `<mode>_mask` gives the last round key XORed with whatever the mode adds to the result, which makes that XOR free;
// and `<mode>_advance` runs once all input is read and before any output is written, so it works in place.
// `run` drives them over eight vectors at a time, then four, two, one, and single blocks.

.include "include/vector.inc"
.include "include/powers_of_x.inc"
.include "aes/counter.inc"

.set Schedule, %rdi
.set Output,   %rsi
.set Input,    %rdx
.set Blocks,   %rcx
.set State,    %r8
.set Sectors,  %r9
.set Rounds,   %r10
.set LastKey,  %rax
.set Tweaks,   %r11 // The next of the eight vectors of tweaks in the frame.
.set SectorBlocks, %rbx
// XTS with one lane: the next tweak to store, and the offset of the half of the frame that it goes to.
.set TweakLow,  %r12
.set TweakHigh, %r13
.set Reduction, %r14
.set SpareHalf, %r15

// Selects the instruction set and the vector length, and names the vectors. Sets Lanes, the blocks in a vector.
// Emits no code.
.macro use_vectors isa, bytes
    instruction_set \isa, \bytes
    .set Lanes,    VectorBytes/16
    .set Key,      V8
    .set T,        V9
    .set U,        V10
    .set FirstKey, V11
    .set W,        V15
    // CBC and CFB: the previous ciphertext block, alone and as the low lane of a vector.
    .set ChainBlock, %xmm12
    .set Chain,      V12
    // XTS.
    .set Modulus, V14
    // OCB: the last round key, with an offset added.
    .set FinalKey, V12
.endm

// Sets Rounds, the address LastKey and the vector FirstKey from Schedule, for decryption if Decrypt is set.
// Clobbers Schedule.
.macro load_keys
    mov     {rounds}(Schedule), Rounds
    .if Decrypt
        add     ${decrypt}, Schedule
    .endif
    imul    $16, Rounds, LastKey
    add     Schedule, LastKey
    vbroadcast128 (Schedule), FirstKey
.endm

// Runs `body n, arguments` for each n below `vectors`. A body with no arguments takes an `unused` one, for the comma.
// Clobbers what `body` does.
.macro each_vector vectors, body, arguments:vararg
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        .if \n < \vectors
            \body   \n, \arguments
        .endif
    .endr
.endm

// One round on V<n> with the round key `key`: the last round if `last` is "last", and an inverse one if Decrypt is set.
// Clobbers nothing.
.macro aes n, key, last
    .if Decrypt
        vop     aesdec\last, \key, V\n, V\n
    .else
        vop     aesenc\last, \key, V\n, V\n
    .endif
.endm

// Runs the instruction `op` with Key on the first `vectors` registers. Most of the kernels' text comes from here, so it
// nests no macro. Clobbers nothing.
.macro with_key op, vectors
    .if Isa >= Avx
        .irpc n, 01234567
            .if \n < \vectors
                v\op    Key, V\n, V\n
            .endif
        .endr
    .else
        .irpc n, 01234567
            .if \n < \vectors
                \op     Key, V\n
            .endif
        .endr
    .endif
.endm

// A round on the first `vectors` registers for each of `distances`, with the key that many before LastKey.
// Reads Decrypt. Clobbers Key.
.macro rounds_before_last vectors, distances:vararg
    .irp distance, \distances
        vbroadcast128 -16*(\distance)(LastKey), Key
        .if Decrypt
            with_key aesdec, \vectors
        .else
            with_key aesenc, \vectors
        .endif
    .endr
.endm

// The rounds after the first `done` that a key of 192 or 256 bits adds, on the first `vectors` registers. Reads Rounds,
// LastKey and Decrypt. Clobbers Key.
.macro rounds_of_longer_keys vectors, done
    cmp     $12, Rounds
    jb      .Lten\@
    je      .Ltwelve\@
    rounds_before_last \vectors, 13-\done, 12-\done
.Ltwelve\@:
    rounds_before_last \vectors, 11-\done, 10-\done
.Lten\@:
.endm

// Every round but the last and the first `done`, which is 0 or 2, on the first `vectors` registers. Reads Rounds,
// LastKey and Decrypt. Clobbers Key.
.macro middle_rounds vectors, done=0
    rounds_of_longer_keys \vectors, \done
    .if \done == 0
        rounds_before_last \vectors, 9, 8
    .endif
    rounds_before_last \vectors, 7, 6, 5, 4, 3, 2, 1
.endm

// d = x ^ memory of any alignment. Under SSE, x must not be d. Clobbers nothing.
.macro xor_memory memory, x, d
    .if Isa >= Avx
        vxor    \memory, \x, \d
    .else
        movdqu  \memory, \d
        pxor    \x, \d
    .endif
.endm

// d = x ^ the blocks that come one before those of vector n at Input. The block before Input is in Chain. x must not
// be d. Reads Lanes, and with four of them clobbers W.
.macro xor_previous n, x, d
    .if \n > 0
        xor_memory \n*VectorBytes-16(Input), \x, \d
    .elseif Lanes == 1
        vxor    Chain, \x, \d
    .elseif Lanes == 2
        vinserti128 $1, (Input), Chain, \d
        vxor    \x, \d, \d
    .else
        vshufi32x4 $0, Chain, Chain, W
        vload   (Input), \d
        valignq $6, W, \d, \d
        vxor    \x, \d, \d
    .endif
.endm

// V<n> = vector n at Input ^ FirstKey. Clobbers nothing.
.macro ecb_start n, unused
    xor_memory \n*VectorBytes(Input), FirstKey, V\n
.endm

// ECB carries nothing from one step to the next. Emits no code.
.macro ecb_advance vectors
.endm

// V<n> = vector n at Input ^ FirstKey. Clobbers nothing.
.macro cbc_start n, unused
    ecb_start \n
.endm

// T = Key ^ the ciphertext before vector n, from Input and Chain. With four Lanes, it clobbers W.
.macro cbc_mask n
    xor_previous \n, Key, T
.endm

// ChainBlock = the last block of the `vectors` vectors at Input. Clobbers nothing.
.macro cbc_advance vectors
    vsame   movdqu, \vectors*VectorBytes-16(Input), ChainBlock
.endm

// V<n> = FirstKey ^ the ciphertext before vector n, from Input and Chain. With four Lanes, it clobbers W.
.macro cfb_start n, unused
    xor_previous \n, FirstKey, V\n
.endm

// T = vector n at Input ^ Key. Clobbers nothing.
.macro cfb_mask n
    xor_memory \n*VectorBytes(Input), Key, T
.endm

// ChainBlock = the last block of the `vectors` vectors at Input. Clobbers nothing.
.macro cfb_advance vectors
    cbc_advance \vectors
.endm

// V<n> = vector n at Input ^ vector n at Tweaks ^ FirstKey. Clobbers nothing.
.macro xts_start n, unused
    vload   \n*VectorBytes(Input), V\n
    vxor3   \n*VectorBytes(Tweaks), FirstKey, V\n
.endm

// T = vector n at Tweaks ^ Key. Clobbers nothing.
.macro xts_mask n
    vxor    \n*VectorBytes(Tweaks), Key, T
.endm

// Moves Tweaks past a step of fewer than eight vectors. After a whole batch of wide vectors it replaces the tweaks with
// the next batch's instead, unless Blocks is zero. Reads Modulus and Lanes. Clobbers T and U.
.macro xts_advance vectors
    .if \vectors < 8
        add     $\vectors*VectorBytes, Tweaks
    .elseif Lanes > 1
        test    Blocks, Blocks
        jz      .Lsector_done\@
        each_vector 8, next_tweaks
    .Lsector_done\@:
    .endif
.endm

// The half of each lane that `vpclmulqdq` multiplies by the low half of Modulus.
.set LowHalf,  0x00
.set HighHalf, 0x01

// Multiplies vector n at Tweaks by x^(8 * Lanes), which is a shift by whole bytes. Reads Modulus. Clobbers T and U.
.macro next_tweaks n, unused
    vmove   \n*VectorBytes(Tweaks), T
    vpsrldq $16-Lanes, T, U
    vpslldq $Lanes, T, T
    vpclmulqdq $LowHalf, Modulus, U, U
    vxor    U, T, T
    vmove   T, \n*VectorBytes(Tweaks)
.endm

// Stores vector n of a sector's tweaks at Tweaks: the first tweak, in every lane of W, times x^(n * Lanes + lane).
// Reads Modulus. Clobbers V0, T and U.
.macro first_tweaks n, unused
    vpsrlvq RightShifts+\n*VectorBytes(%rip), W, U
    vpsllvq LeftShifts+\n*VectorBytes(%rip), W, T
    vpslldq $8, U, V0
    vpclmulqdq $HighHalf, Modulus, U, U
    vxor3   V0, U, T
    vmove   T, \n*VectorBytes(Tweaks)
.endm

// The last round on V<n>, with Key and the mask of `mode`. Reads Decrypt and what `<mode>_mask` does.
// Clobbers T and what that macro does.
.macro last_round n, mode
    .ifc \mode, ecb
        aes     \n, Key, last
    .else
        \mode\()_mask \n
        aes     \n, T, last
    .endif
.endm

// Stores V<n> as vector n at Output. Clobbers nothing.
.macro store n, unused
    vstore  V\n, \n*VectorBytes(Output)
.endm

// The last round on `vectors` vectors, and their way to Output in `mode`. Moves Input, Output, Blocks and the mode's
// state past them. Reads what `load_keys` sets, Decrypt and Lanes. Clobbers the first `vectors` registers, Key, T and
// W, and in XTS also U.
.macro conclude mode, vectors
    vbroadcast128 (LastKey), Key
    each_vector \vectors, last_round, \mode
    sub     $\vectors*Lanes, Blocks
    \mode\()_advance \vectors
    each_vector \vectors, store
    add     $\vectors*VectorBytes, Input
    add     $\vectors*VectorBytes, Output
.endm

// The rounds after the first `done`, and `conclude`. Reads and clobbers what that does.
.macro finish mode, vectors, done=0
    middle_rounds \vectors, \done
    conclude \mode, \vectors
.endm

// Runs `mode` on `vectors` vectors from Input to Output. Reads and clobbers what `<mode>_start` and `finish` do.
.macro step mode, vectors
    each_vector \vectors, \mode\()_start
    finish  \mode, \vectors
.endm

// A `step`, if Blocks has the bit for that many vectors. Reads and clobbers what `step` does.
.macro tail_step mode, vectors
    test    $\vectors*Lanes, Blocks
    jz      .Lskip\@
    step    \mode, \vectors
.Lskip\@:
.endm

// Runs `mode` on all the Blocks, and moves Input and Output past them. Reads and clobbers what `step` does.
.macro run mode
    cmp     $8*Lanes, Blocks
    jb      .Ltail\@
    .p2align 4
.Lbatch\@:
    step    \mode, 8
    cmp     $8*Lanes, Blocks
    jae     .Lbatch\@
    test    Blocks, Blocks
    jz      .Ldone\@
.Ltail\@:
    tail_step \mode, 4
    tail_step \mode, 2
    tail_step \mode, 1
    .if Lanes > 1
        .set FullBytes, VectorBytes
        test    Blocks, Blocks
        jz      .Ldone\@
        use_vectors Isa, 16
    .Lsingle\@:
        step    \mode, 1
        test    Blocks, Blocks
        jnz     .Lsingle\@
        use_vectors Isa, FullBytes
    .endif
.Ldone\@:
.endm

// Defines this, to encrypt or to `decrypt`, and sets Decrypt:
//   void name(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx)
.macro ecb_function name, decrypt
    .set Decrypt, \decrypt
    function \name
    load_keys
    run     ecb
    return
    end_function \name
.endm

// Defines this, to decrypt in the `mode` cbc or cfb. It sets Decrypt to `decrypt`, the direction of AES itself.
//   void name(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx, u8 iv[16] %r8)
// It leaves the last ciphertext block in `iv`.
.macro feedback_function name, mode, decrypt
    .set Decrypt, \decrypt
    function \name
    load_keys
    vsame   movdqu, (State), ChainBlock
    run     \mode
    vsame   movdqu, ChainBlock, (State)
    return
    end_function \name
.endm

// Stores the tweak as number n of the spare half of the frame, and multiplies it by x. Clobbers Reduction.
.macro store_and_double n, unused
    mov     TweakLow, 16*\n(%rsp,SpareHalf)
    mov     TweakHigh, 16*\n+8(%rsp,SpareHalf)
    mov     TweakHigh, Reduction
    sar     $63, Reduction
    and     $0x87, Reduction
    add     TweakLow, TweakLow
    adc     TweakHigh, TweakHigh
    xor     Reduction, TweakLow
.endm

// Takes the next sector's first tweak from State. Clobbers nothing.
.macro take_tweak
    mov     (State), TweakLow
    mov     8(State), TweakHigh
    add     $16, State
.endm

// Every sector, with one lane. The vector units are full, so general registers make the tweaks. They do so a batch
// ahead, even across sectors, since a vector load must wait until two narrower stores have reached the cache.
// Clobbers State, Sectors, Blocks, the registers of the tweaks, and what `step` does.
.macro narrow_sectors
    xor     SpareHalf, SpareHalf
    take_tweak
    each_vector 8, store_and_double
.Lsector\@:
    mov     SectorBlocks, Blocks
    .p2align 4
.Lbatch\@:
    lea     (%rsp,SpareHalf), Tweaks
    xor     $8*16, SpareHalf
    cmp     $8, Blocks
    ja      .Lahead\@
    dec     Sectors
    jz      .Lready\@
    take_tweak
.Lahead\@:
    each_vector 8, store_and_double
.Lready\@:
    cmp     $8, Blocks
    jb      .Ltail\@
    step    xts, 8
    test    Blocks, Blocks
    jnz     .Lbatch\@
    jmp     .Lsector_done\@
.Ltail\@:
    tail_step xts, 4
    tail_step xts, 2
    tail_step xts, 1
.Lsector_done\@:
    test    Sectors, Sectors
    jnz     .Lsector\@
.endm

// Every sector, with more lanes. Clobbers State, Sectors, Blocks, Tweaks, Modulus and what `step` does.
.macro wide_sectors
    vbroadcast128 Polynomial(%rip), Modulus
.Lsector\@:
    mov     %rsp, Tweaks
    vbroadcast128 (State), W
    each_vector 8, first_tweaks
    mov     SectorBlocks, Blocks
    run     xts
    add     $16, State
    dec     Sectors
    jnz     .Lsector\@
.endm

// Defines this, to encrypt or to `decrypt`, and sets Decrypt:
//   void name(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t sector_blocks %rcx,
//             const u8 tweaks[][16] %r8, size_t sectors %r9)
// There is at least one sector, and `tweaks` holds the first tweak of each, already encrypted.
.macro xts_function name, decrypt
    .set Decrypt, \decrypt
    .if Lanes == 1
        function \name, saves="rbx, r12, r13, r14, r15", frame=2*8*VectorBytes
    .else
        function \name, saves="rbx", frame=8*VectorBytes
    .endif
    load_keys
    mov     Blocks, SectorBlocks
    .if Lanes == 1
        narrow_sectors
    .else
        wide_sectors
    .endif
    return
    end_function \name
.endm

// U = the next block at Input ^ FirstKey, and Input moves past it. Clobbers nothing.
.macro take_block
    xor_memory (Input), FirstKey, U
    add     $16, Input
.endm

// Chains the Blocks as CBC does, from the block at State, which becomes the last result. The macro `take` puts each
// block, XOR FirstKey, in U, and may clobber T. That rides on the last round key of the block before, so only AES
// instructions are in the chain. If `stores`, every result goes to Output. With two `vectors`, V1 goes through the
// middle rounds beside the chain. Reads what `load_keys` sets. Clobbers Output, Blocks, V0, Key, T and U.
.macro chain take, stores=0, vectors=1
    \take
    xor_memory (State), U, V0
    jmp     .Lrounds\@
.Lnext\@:
    \take
    vxor    (LastKey), U, T
    aes     0, T, last
    .if \stores
        vxor    V0, U, U
        vstore  U, (Output)
        add     $16, Output
    .endif
.Lrounds\@:
    middle_rounds \vectors
    dec     Blocks
    jnz     .Lnext\@
    aes     0, (LastKey), last
    .if \stores
        vstore  V0, (Output)
    .endif
    vstore  V0, (State)
.endm

// Defines CBC encryption if it `stores`, and else CBC-MAC, which ignores `output`. It clears Decrypt, and leaves 16-byte
// vectors selected.
//   void name(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx, u8 iv[16] %r8)
// It leaves the last ciphertext block in `iv`.
.macro chain_function name, stores
    use_vectors Isa, 16
    .set Decrypt, 0
    function \name
    load_keys
    chain   take_block, \stores
    return
    end_function \name
.endm

// Selects `isa` with vectors of `bytes` bytes, and defines the functions of a kernel by the macros above and those of
// counter.inc.
.macro kernel stem, isa, bytes
    use_vectors \isa, \bytes
    ecb_function \stem\()_encrypt, 0
    ecb_function \stem\()_decrypt, 1
    ctr_any_function \stem\()_ctr_any
    ctr_any_function \stem\()_ctr_little_endian, 1
    ctr_long_function \stem\()_ctr_long
    feedback_function \stem\()_cbc_decrypt, cbc, 1
    feedback_function \stem\()_cfb_decrypt, cfb, 0
    xts_function \stem\()_xts_encrypt, 0
    xts_function \stem\()_xts_decrypt, 1
    chain_function \stem\()_cbc_encrypt, 1
    chain_function \stem\()_cbc_mac, 0
.endm
