// LibTomCrypt's modes, over a block cipher from any library. Each encrypts `data` in place.
#pragma once

#include "primitives.h"

#include <deque>
#include <tomcrypt.h>

inline void check(int status) {
  if (status != CRYPT_OK) throw std::runtime_error(error_to_string(status));
}

// Puts a cipher in LibTomCrypt's table and returns its index. That spoils the keys of the one before.
inline int install(const BlockCipher &cipher) {
  static BlockCipher current;
  static std::deque<Encrypt> keyed;
  current = cipher;
  keyed.clear();

  ltc_cipher_descriptor &descriptor = cipher_descriptor[0];
  descriptor.name = "installed";
  descriptor.block_length = cipher.block_size;
  descriptor.setup = [](const uint8_t *key, int length, int, symmetric_key *schedule) -> int {
    schedule->data = &keyed.emplace_back(current.with_key(Bytes(key, key + length)));
    return CRYPT_OK;
  };
  descriptor.ecb_encrypt = [](const uint8_t *input, uint8_t *output, symmetric_key *schedule) -> int {
    memmove(output, input, current.block_size);
    (*static_cast<Encrypt *>(schedule->data))(output);
    return CRYPT_OK;
  };
  // XTS decrypts its last tweak to hand it back, and nothing here reads that.
  descriptor.ecb_decrypt = [](const uint8_t *, uint8_t *, symmetric_key *) -> int { return CRYPT_OK; };
  return 0;
}

inline void ecb(const BlockCipher &cipher, const Bytes &key, Bytes &data) {
  symmetric_ECB state;
  check(ecb_start(install(cipher), key.data(), key.size(), 0, &state));
  check(ecb_encrypt(data.data(), data.data(), data.size(), &state));
}

inline void cbc(const BlockCipher &cipher, const Bytes &key, const Bytes &iv, uint8_t *data, size_t length) {
  symmetric_CBC state;
  check(cbc_start(install(cipher), iv.data(), key.data(), key.size(), 0, &state));
  check(cbc_encrypt(data, data, length, &state));
}

inline void cfb(const BlockCipher &cipher, const Bytes &key, const Bytes &iv, Bytes &data) {
  symmetric_CFB state;
  check(cfb_start(install(cipher), iv.data(), key.data(), key.size(), 0, &state));
  check(cfb_encrypt(data.data(), data.data(), data.size(), &state));
}

inline void ctr(const BlockCipher &cipher, int bits, bool is_big_endian, const Bytes &key, const Bytes &iv,
                Bytes &data) {
  int flavour = (is_big_endian ? CTR_COUNTER_BIG_ENDIAN : CTR_COUNTER_LITTLE_ENDIAN) | bits / 8;
  symmetric_CTR state;
  check(ctr_start(install(cipher), iv.data(), key.data(), key.size(), 0, flavour, &state));
  check(ctr_encrypt(data.data(), data.data(), data.size(), &state));
}

// Adds one to a number whose lowest byte comes first.
template <class Iterator> void increment(Iterator byte, Iterator end) {
  while (byte != end && ++*byte == 0) ++byte;
}

inline void xts(const BlockCipher &cipher, const Bytes &keys, Bytes sector, size_t sector_size, Bytes &data) {
  symmetric_xts state;
  size_t half = keys.size() / 2;
  check(xts_start(install(cipher), keys.data(), keys.data() + half, half, 0, &state));
  for (size_t at = 0; at < data.size(); at += sector_size, increment(sector.begin(), sector.end())) {
    Bytes tweak = sector, plain(&data[at], &data[at] + sector_size);
    check(xts_encrypt(plain.data(), sector_size, &data[at], tweak.data(), &state));
  }
}

// No library has ESSIV, so it is put together here from SHA-256, ECB and CBC.
inline void essiv(const BlockCipher &cipher, const Bytes &key, Bytes sector, size_t sector_size, Bytes &data) {
  Bytes salt = digest("sha256", key);
  for (size_t at = 0; at < data.size(); at += sector_size, increment(sector.begin(), sector.end())) {
    Bytes iv = sector;
    ecb(cipher, salt, iv);
    cbc(cipher, key, iv, &data[at], sector_size);
  }
}

// Reverses the 128 bits of a block.
inline void reflect(uint8_t *block) {
  std::reverse(block, block + 16);
  std::transform(block, block + 16, block, [](uint8_t byte) { return CryptoPP::BitReverse(byte); });
}

// LibTomCrypt numbers the bits of a field element as GCM does, and IEEE P1619 and Linux the other way round.
// So every block that enters or leaves its LRW is reflected, and it is told each index rather than counting.
inline void lrw(const BlockCipher &cipher, const Bytes &keys, Bytes index, Bytes &data) {
  auto reflected_with_key = [&cipher](const Bytes &key) -> Encrypt {
    return [encrypt = cipher.with_key(key)](uint8_t *block) {
      reflect(block);
      encrypt(block);
      reflect(block);
    };
  };
  Bytes tweak_key(keys.end() - 16, keys.end());
  reflect(tweak_key.data());
  symmetric_LRW state;
  check(lrw_start(install({16, reflected_with_key}), index.data(), keys.data(), keys.size() - 16, tweak_key.data(), 0,
                  &state));
  for (size_t at = 0; at < data.size(); at += 16, increment(index.rbegin(), index.rend())) {
    Bytes reflected_index = index;
    reflect(reflected_index.data());
    check(lrw_setiv(reflected_index.data(), 16, &state));
    reflect(&data[at]);
    check(lrw_encrypt(&data[at], &data[at], 16, &state));
    reflect(&data[at]);
  }
}
