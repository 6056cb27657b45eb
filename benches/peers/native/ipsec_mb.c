// Intel's multi-buffer library is driven by macros and large structures, so ipsec_mb.rs calls it through this.

#include <intel-ipsec-mb.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

const char *version(void) { return imb_get_version_str(); }

// With the library's SSE code, or with the code that it picks. Null if this CPU cannot run that.
IMB_MGR *new_manager(bool is_sse) {
    IMB_MGR *manager = alloc_mb_mgr(0);
    if (!manager) return NULL;
    if (is_sse) init_mb_mgr_sse(manager);
    else init_mb_mgr_auto(manager, NULL);
    return imb_get_errno(manager) ? NULL : manager;
}

// One message, by SHA-256 or SHA-512.
void digest(IMB_MGR *manager, size_t digest_bytes, const uint8_t *message, size_t length, uint8_t *output) {
    if (digest_bytes == 32) IMB_SHA256(manager, message, length, output);
    else IMB_SHA512(manager, message, length, output);
}

// Hashes `count` adjacent messages by SHA-256 or SHA-512, into digests that are 64 bytes apart. All are submitted
// before the first flush, so that the lanes fill.
void digest_many(IMB_MGR *manager, size_t digest_bytes, const uint8_t *messages, size_t length, size_t count,
                 uint8_t (*digests)[64]) {
    for (size_t index = 0; index < count; index++) {
        IMB_JOB *job = IMB_GET_NEXT_JOB(manager);
        job->cipher_mode = IMB_CIPHER_NULL;
        job->cipher_direction = IMB_DIR_ENCRYPT;
        job->chain_order = IMB_ORDER_HASH_CIPHER;
        job->hash_alg = digest_bytes == 32 ? IMB_AUTH_SHA_256 : IMB_AUTH_SHA_512;
        job->src = messages + index * length;
        job->hash_start_src_offset_in_bytes = 0;
        job->msg_len_to_hash_in_bytes = length;
        job->auth_tag_output = digests[index];
        job->auth_tag_output_len_in_bytes = digest_bytes;
        IMB_SUBMIT_JOB_NOCHECK(manager);
    }
    while (IMB_FLUSH_JOB(manager)) {}
}

// AES-128 or AES-256, keyed for every mode.
struct aes {
    _Alignas(64) struct gcm_key_data gcm;
    _Alignas(16) uint8_t encryption[15 * 16], decryption[15 * 16];
    size_t key_bytes;
};

struct aes *new_aes(IMB_MGR *manager, const uint8_t *key, size_t key_bytes) {
    struct aes *aes = aligned_alloc(_Alignof(struct aes), sizeof *aes);
    if (!aes) abort();
    aes->key_bytes = key_bytes;
    if (key_bytes == 16) {
        IMB_AES128_GCM_PRE(manager, key, &aes->gcm);
        IMB_AES_KEYEXP_128(manager, key, aes->encryption, aes->decryption);
    } else {
        IMB_AES256_GCM_PRE(manager, key, &aes->gcm);
        IMB_AES_KEYEXP_256(manager, key, aes->encryption, aes->decryption);
    }
    return aes;
}

// Encrypts by GCM in place, with a nonce of 12 bytes, and writes the tag over the start of the data.
void seal(IMB_MGR *manager, const struct aes *aes, const uint8_t *nonce, const uint8_t *header, size_t header_bytes,
          uint8_t *data, size_t length) {
    struct gcm_context_data context;
    if (aes->key_bytes == 16)
        IMB_AES128_GCM_ENC(manager, &aes->gcm, &context, data, data, length, nonce, header, header_bytes, data, 16);
    else IMB_AES256_GCM_ENC(manager, &aes->gcm, &context, data, data, length, nonce, header, header_bytes, data, 16);
}

// The same by ChaCha20-Poly1305.
void seal_chacha(IMB_MGR *manager, const uint8_t *key, const uint8_t *nonce, const uint8_t *header, size_t header_bytes,
                 uint8_t *data, size_t length) {
    IMB_JOB *job = IMB_GET_NEXT_JOB(manager);
    job->cipher_mode = IMB_CIPHER_CHACHA20_POLY1305;
    job->hash_alg = IMB_AUTH_CHACHA20_POLY1305;
    job->cipher_direction = IMB_DIR_ENCRYPT;
    job->chain_order = IMB_ORDER_HASH_CIPHER;
    job->enc_keys = job->dec_keys = key;
    job->key_len_in_bytes = 32;
    job->iv = nonce;
    job->iv_len_in_bytes = 12;
    job->u.CHACHA20_POLY1305.aad = header;
    job->u.CHACHA20_POLY1305.aad_len_in_bytes = header_bytes;
    job->src = job->dst = job->auth_tag_output = data;
    job->cipher_start_src_offset_in_bytes = job->hash_start_src_offset_in_bytes = 0;
    job->msg_len_to_cipher_in_bytes = job->msg_len_to_hash_in_bytes = length;
    job->auth_tag_output_len_in_bytes = 16;
    if (!IMB_SUBMIT_JOB_NOCHECK(manager)) IMB_FLUSH_JOB(manager);
}

// CBC or CTR in place, as a burst of one job, which is the library's shortest way to them.
void process(IMB_MGR *manager, const struct aes *aes, bool is_cbc, bool decrypts, const uint8_t *iv, uint8_t *data,
             size_t length) {
    static IMB_JOB job; // Static, so that no call pays to clear it.
    job.enc_keys = aes->encryption;
    job.dec_keys = aes->decryption;
    job.iv = iv;
    job.iv_len_in_bytes = 16;
    job.src = job.dst = data;
    job.msg_len_to_cipher_in_bytes = length;
    IMB_SUBMIT_CIPHER_BURST_NOCHECK(manager, &job, 1, is_cbc ? IMB_CIPHER_CBC : IMB_CIPHER_CNTR,
                                    decrypts ? IMB_DIR_DECRYPT : IMB_DIR_ENCRYPT, aes->key_bytes);
}
