// A C interface to Crypto++, for cryptopp.rs.

#include <cryptopp/aes.h>
#include <cryptopp/aria.h>
#include <cryptopp/blowfish.h>
#include <cryptopp/blake2.h>
#include <cryptopp/camellia.h>
#include <cryptopp/cast.h>
#include <cryptopp/des.h>
#include <cryptopp/hc128.h>
#include <cryptopp/modes.h>
#include <cryptopp/rabbit.h>
#include <cryptopp/ripemd.h>
#include <cryptopp/salsa.h>
#include <cryptopp/serpent.h>
#include <cryptopp/sha.h>
#include <cryptopp/sm4.h>
#include <cryptopp/sosemanuk.h>
#include <cryptopp/twofish.h>
#include <cryptopp/whrlpool.h>
#include <cryptopp/xts.h>
#include <string>
#include <vector>

using namespace CryptoPP;

namespace {

struct Cipher {
    SymmetricCipher *inner;
    int rounds;
    // Its HC-128 and Rabbit give wrong bytes in place, so they read a copy.
    bool needs_copy;
    std::vector<byte> key, input;
};

template <class Block> SymmetricCipher *in_mode(int mode) {
    switch (mode) {
    case 0: return new typename CTR_Mode<Block>::Encryption;
    case 1: return new typename CBC_Mode<Block>::Encryption;
    case 2: return new typename CBC_Mode<Block>::Decryption;
    case 3: return Block::BLOCKSIZE == 16 ? new typename XTS_Mode<Block>::Encryption : nullptr;
    default: return nullptr;
    }
}

SymmetricCipher *by_name(const std::string &name, int mode) {
    if (name == "aes") return in_mode<AES>(mode);
    if (name == "camellia") return in_mode<Camellia>(mode);
    if (name == "serpent") return in_mode<Serpent>(mode);
    if (name == "twofish") return in_mode<Twofish>(mode);
    if (name == "blowfish") return in_mode<Blowfish>(mode);
    if (name == "cast5") return in_mode<CAST128>(mode);
    if (name == "cast6") return in_mode<CAST256>(mode);
    if (name == "aria") return in_mode<ARIA>(mode);
    if (name == "sm4") return in_mode<SM4>(mode);
    if (name == "tdes_ede3") return in_mode<DES_EDE3>(mode);
    if (name == "salsa12" || name == "salsa20") return new Salsa20::Encryption;
    if (name == "rabbit") return new RabbitWithIV::Encryption;
    if (name == "hc128") return new HC128::Encryption;
    if (name == "sosemanuk") return new Sosemanuk::Encryption;
    return nullptr;
}

} // namespace

extern "C" {

int version() { return LibraryVersion(); }

Cipher *new_cipher(const char *name, int mode) {
    SymmetricCipher *inner = by_name(name, mode);
    const std::string text = name;
    return inner ? new Cipher{inner, text == "salsa12" ? 12 : 0, text == "hc128" || text == "rabbit", {}, {}} : nullptr;
}

// The key waits for `set_iv`, since Crypto++ takes both at once.
void set_key(Cipher *cipher, const byte *key, size_t length) { cipher->key.assign(key, key + length); }

void set_iv(Cipher *cipher, const byte *iv, size_t length) {
    if (cipher->key.empty()) return cipher->inner->Resynchronize(iv, length);
    AlgorithmParameters parameters = MakeParameters(Name::IV(), ConstByteArrayParameter(iv, length), false);
    if (cipher->rounds) parameters(Name::Rounds(), cipher->rounds);
    cipher->inner->SetKey(cipher->key.data(), cipher->key.size(), parameters);
    cipher->key.clear();
}

void process(Cipher *cipher, byte *data, size_t length) {
    if (!cipher->needs_copy) return cipher->inner->ProcessData(data, data, length);
    cipher->input.assign(data, data + length);
    cipher->inner->ProcessData(data, cipher->input.data(), length);
}

HashTransformation *new_hash(const char *name) {
    if (std::string(name) == "sha256") return new SHA256;
    if (std::string(name) == "sha512") return new SHA512;
    if (std::string(name) == "whirlpool") return new Whirlpool;
    if (std::string(name) == "sha1") return new SHA1;
    if (std::string(name) == "ripemd160") return new RIPEMD160;
    if (std::string(name) == "blake2s256") return new BLAKE2s;
    if (std::string(name) == "blake2b512") return new BLAKE2b;
    return nullptr;
}

void digest(HashTransformation *hash, const byte *message, size_t length, byte *output) {
    hash->CalculateDigest(output, message, length);
}
}
