// Each algorithm from an independent library, found by its `id` in the list of algorithms.
#pragma once

#include <cryptopp/aes.h>
#include <cryptopp/algparam.h>
#include <cryptopp/argnames.h>
#include <cryptopp/aria.h>
#include <cryptopp/blake2.h>
#include <cryptopp/camellia.h>
#include <cryptopp/cast.h>
#include <cryptopp/des.h>
#include <cryptopp/hc128.h>
#include <cryptopp/rabbit.h>
#include <cryptopp/ripemd.h>
#include <cryptopp/salsa.h>
#include <cryptopp/sha.h>
#include <cryptopp/sm4.h>
#include <cryptopp/sosemanuk.h>
#include <cryptopp/twofish.h>
#include <cryptopp/whrlpool.h>
#include <nettle/blowfish.h>
#include <nettle/serpent.h>
#include <nettle/nettle-meta.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <tomcrypt.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <regex>
#include <stdexcept>
#include <string>
#include <vector>

using Bytes = std::vector<uint8_t>;
// Encrypts one block in place.
using Encrypt = std::function<void(uint8_t *)>;

struct BlockCipher {
  size_t block_size;
  std::function<Encrypt(const Bytes &key)> with_key;
};

template <class Cipher> BlockCipher from_cryptopp() {
  return {Cipher::BLOCKSIZE, [](const Bytes &key) -> Encrypt {
            typename Cipher::Encryption cipher(key.data(), key.size());
            return [cipher](uint8_t *block) { cipher.ProcessBlock(block); };
          }};
}

// Nettle takes the odd and the long keys of Serpent and Blowfish, which Crypto++ refuses.
inline Encrypt serpent_with_key(const Bytes &key) {
  serpent_ctx schedule;
  serpent_set_key(&schedule, key.size(), key.data());
  return [schedule](uint8_t *block) { serpent_encrypt(&schedule, SERPENT_BLOCK_SIZE, block, block); };
}

inline Encrypt blowfish_with_key(const Bytes &key) {
  blowfish_ctx schedule;
  blowfish_set_key(&schedule, key.size(), key.data());
  return [schedule](uint8_t *block) { blowfish_encrypt(&schedule, BLOWFISH_BLOCK_SIZE, block, block); };
}

// None of these libraries has this variant, so the bytes of each word are swapped around Nettle's Blowfish.
inline Encrypt blowfish_le_with_key(const Bytes &key) {
  return [encrypt = blowfish_with_key(key)](uint8_t *block) {
    auto swap_words = [block] {
      std::reverse(block, block + 4);
      std::reverse(block + 4, block + 8);
    };
    swap_words();
    encrypt(block);
    swap_words();
  };
}

// None of these libraries has the EEE forms of Triple DES either, so this is Crypto++'s DES three times.
inline Encrypt tdes_eee_with_key(const Bytes &key) {
  std::vector<Encrypt> steps;
  for (size_t step = 0; step < 3; step++) {
    auto start = key.begin() + 8 * step % key.size();
    steps.push_back(from_cryptopp<CryptoPP::DES>().with_key(Bytes(start, start + 8)));
  }
  return [steps](uint8_t *block) {
    for (auto &encrypt : steps) encrypt(block);
  };
}

// From the GOST provider for OpenSSL.
inline Encrypt kuznyechik_with_key(const Bytes &key) {
  // OpenSSL would otherwise clean up at exit before a static cipher has freed its context.
  OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
  static auto *provider = OSSL_PROVIDER_load(nullptr, "gostprov");
  static auto *cipher = EVP_CIPHER_fetch(nullptr, "kuznyechik-ecb", nullptr);
  std::shared_ptr<EVP_CIPHER_CTX> context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  if (!provider || !EVP_EncryptInit_ex2(context.get(), cipher, key.data(), nullptr, nullptr))
    throw std::runtime_error("OpenSSL has no Kuznyechik");
  return [context](uint8_t *block) {
    int length;
    if (!EVP_EncryptUpdate(context.get(), block, &length, block, 16)) throw std::runtime_error("Kuznyechik failed");
  };
}

inline BlockCipher block_cipher(const std::string &id) {
  auto family = std::regex_replace(id, std::regex("(128|192|256)$"), "");
  if (family == "aes") return from_cryptopp<CryptoPP::AES>();
  if (family == "camellia") return from_cryptopp<CryptoPP::Camellia>();
  if (family == "serpent") return {SERPENT_BLOCK_SIZE, serpent_with_key};
  if (family == "twofish") return from_cryptopp<CryptoPP::Twofish>();
  if (family == "blowfish") return {BLOWFISH_BLOCK_SIZE, blowfish_with_key};
  if (family == "blowfish_le") return {BLOWFISH_BLOCK_SIZE, blowfish_le_with_key};
  if (family == "cast5") return from_cryptopp<CryptoPP::CAST128>();
  if (family == "cast6") return from_cryptopp<CryptoPP::CAST256>();
  if (family == "aria") return from_cryptopp<CryptoPP::ARIA>();
  if (family == "sm4") return from_cryptopp<CryptoPP::SM4>();
  if (family == "kuznyechik") return {16, kuznyechik_with_key};
  if (family == "des") return from_cryptopp<CryptoPP::DES>();
  if (family == "tdes_ede2") return from_cryptopp<CryptoPP::DES_EDE2>();
  if (family == "tdes_ede3") return from_cryptopp<CryptoPP::DES_EDE3>();
  if (family == "tdes_eee2" || family == "tdes_eee3") return {8, tdes_eee_with_key};
  throw std::runtime_error("no library is named for the block cipher " + id);
}

// Only Salsa reads `rounds`.
template <class Cipher> Bytes apply_keystream(const Bytes &key, Bytes iv, const Bytes &data, int rounds = 20) {
  // Sosemanuk pads a short IV with zeros, and Crypto++ leaves that to its caller.
  iv.resize(Cipher::IV_LENGTH);
  typename Cipher::Encryption cipher;
  CryptoPP::ConstByteArrayParameter iv_parameter(iv);
  cipher.SetKey(key.data(), key.size(),
                CryptoPP::MakeParameters(CryptoPP::Name::IV(), iv_parameter, false)(CryptoPP::Name::Rounds(), rounds));
  Bytes output(data.size());
  cipher.ProcessData(output.data(), data.data(), data.size());
  return output;
}

// For XChaCha, HChaCha is taken as rows 0 and 3 of a block, less those of its matrix.
inline Bytes chacha(int rounds, Bytes key, Bytes iv, const Bytes &data) {
  chacha_state state;
  chacha_setup(&state, key.data(), key.size(), rounds);
  if (iv.size() == 24) {
    uint32_t counter, matrix[16];
    uint8_t block[64];
    LOAD32L(counter, iv.data());
    chacha_ivctr32(&state, iv.data() + 4, 12, counter);
    std::copy_n(state.input, 16, matrix);
    chacha_keystream(&state, block, 64);
    for (int index = 0; index < 8; index++) {
      uint32_t word, place = index < 4 ? index : index + 8;
      LOAD32L(word, block + 4 * place);
      STORE32L(word - matrix[place], key.data() + 4 * index);
    }
    return chacha(rounds, key, Bytes(iv.begin() + 16, iv.end()), data);
  }
  iv.size() == 12 ? chacha_ivctr32(&state, iv.data(), 12, 0) : chacha_ivctr64(&state, iv.data(), 8, 0);
  Bytes output(data.size());
  chacha_crypt(&state, data.data(), data.size(), output.data());
  return output;
}

inline Bytes stream_cipher(const std::string &id, const Bytes &key, const Bytes &iv, const Bytes &data) {
  if (id == "salsa8") return apply_keystream<CryptoPP::Salsa20>(key, iv, data, 8);
  if (id == "salsa12") return apply_keystream<CryptoPP::Salsa20>(key, iv, data, 12);
  if (id == "salsa20") return apply_keystream<CryptoPP::Salsa20>(key, iv, data);
  if (id == "xsalsa20") return apply_keystream<CryptoPP::XSalsa20>(key, iv, data);
  if (id == "chacha8" || id == "xchacha8") return chacha(8, key, iv, data);
  if (id == "chacha12" || id == "xchacha12") return chacha(12, key, iv, data);
  if (id == "chacha20" || id == "chacha20_legacy" || id == "xchacha20") return chacha(20, key, iv, data);
  if (id == "rabbit") return apply_keystream<CryptoPP::RabbitWithIV>(key, iv, data);
  if (id == "hc128") return apply_keystream<CryptoPP::HC128>(key, iv, data);
  if (id == "sosemanuk") return apply_keystream<CryptoPP::Sosemanuk>(key, iv, data);
  throw std::runtime_error("no library is named for the stream cipher " + id);
}

template <class Hash> Bytes digest_by(const Bytes &data, Hash hash = Hash()) {
  Bytes digest(hash.DigestSize());
  hash.CalculateDigest(digest.data(), data.data(), data.size());
  return digest;
}

inline Bytes digest_by_nettle(const nettle_hash &hash, const Bytes &data) {
  Bytes context(hash.context_size), digest(hash.digest_size);
  hash.init(context.data());
  hash.update(context.data(), data.size(), data.data());
  hash.digest(context.data(), digest.size(), digest.data());
  return digest;
}

inline Bytes digest(const std::string &id, const Bytes &data) {
  if (id == "sha224") return digest_by<CryptoPP::SHA224>(data);
  if (id == "sha256") return digest_by<CryptoPP::SHA256>(data);
  if (id == "sha384") return digest_by<CryptoPP::SHA384>(data);
  if (id == "sha512") return digest_by<CryptoPP::SHA512>(data);
  if (id == "whirlpool") return digest_by<CryptoPP::Whirlpool>(data);
  if (id == "sha1") return digest_by<CryptoPP::SHA1>(data);
  if (id == "ripemd160") return digest_by<CryptoPP::RIPEMD160>(data);
  if (id == "blake2s256") return digest_by<CryptoPP::BLAKE2s>(data);
  if (id.starts_with("blake2b")) return digest_by(data, CryptoPP::BLAKE2b(false, std::stoi(id.substr(7)) / 8));
  if (id == "streebog256") return digest_by_nettle(nettle_streebog256, data);
  if (id == "streebog512") return digest_by_nettle(nettle_streebog512, data);
  throw std::runtime_error("no library is named for the hash " + id);
}
