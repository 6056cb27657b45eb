// CCM for the kernels of instructions.inc. Its MAC is serial, so every kernel works on one block at a time.
//
// The MAC's rounds wait for each other, and those of the next block's keystream fill the gaps. Being a block ahead,
// the keystream is also in time for decryption, whose MAC reads the plaintext.

.include "aes/instructions.inc"

// The first counter block, and then the keystream that follows the blocks.
.set Keystream, %r9

// V<n> = Counters as a block ^ FirstKey, and Counters moves on. Reads Reverse. Clobbers nothing.
.macro take_counter n
    vop     pshufb, Reverse, Counters, V\n
    vxor    FirstKey, V\n, V\n
    vop     paddq, Steps+16(%rip), Counters, Counters
.endm

// Takes a block from Input to Output with the keystream in V1, which lacks its last round, and starts the next there.
// U = the plaintext ^ FirstKey. Reads Opens. Clobbers T.
.macro take_text
    vload   (Input), U
    vxor    (LastKey), U, T
    aes     1, T, last
    vstore  V1, (Output)
    .if Opens
        vxor    FirstKey, V1, U
    .else
        vxor    FirstKey, U, U
    .endif
    add     $16, Input
    add     $16, Output
    take_counter 1
.endm

// Defines this, to encrypt or to `decrypt`, and sets Opens:
//   void name(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx,
//             u8 mac[16] %r8, u8 counter[16] %r9)
// The counter's last eight bytes count. It is replaced by the keystream for the block after these.
.macro ccm_function name, decrypt
    .set Opens, \decrypt
    function \name
    load_keys
    vload   ReverseBytes(%rip), Reverse
    vload   (Keystream), Counters
    vop     pshufb, Reverse, Counters, Counters
    take_counter 0
    middle_rounds 1
    vmove   V0, V1
    chain   take_text, 0, 2
    aes     1, (LastKey), last
    vstore  V1, (Keystream)
    return
    end_function \name
.endm

// Selects `isa` with vectors of 16 bytes, clears Decrypt, and defines <stem>_ccm_encrypt and <stem>_ccm_decrypt.
.macro ccm_functions stem, isa
    use_vectors \isa, 16
    name_counter_vectors
    .set Decrypt, 0
    ccm_function \stem\()_ccm_encrypt, 0
    ccm_function \stem\()_ccm_decrypt, 1
.endm

ccm_functions aes_ssse3_aesni_8,  Ssse3
ccm_functions aes_avx_aesni_8,    Avx
ccm_functions aes_avx2_vaes_16,   Avx2
ccm_functions aes_avx512_vaes_32, Avx512
