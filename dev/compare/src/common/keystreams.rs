//! CTR, Salsa and ChaCha.

use super::toy::Threes;
use super::*;
use ctr::{CtrCore, CtrFlavor, flavors};
use salsa20::{SalsaCore, XSalsaCore};

pub fn show_all() {
    show_ctr::<aes::Aes128Enc, flavors::Ctr32BE>();
    show_ctr::<aes::Aes128Enc, flavors::Ctr32LE>();
    show_ctr::<aes::Aes128Enc, flavors::Ctr64BE>();
    show_ctr::<aes::Aes128Enc, flavors::Ctr64LE>();
    show_ctr::<aes::Aes128Enc, flavors::Ctr128LE>();
    show_ctr::<camellia::Camellia128, flavors::Ctr128BE>();
    show_ctr::<camellia::Camellia128, Threes>();
    show_ctr::<cast5::Cast5, flavors::Ctr64BE>();
    show_ctr::<cast5::Cast5, flavors::Ctr32BE>();
    show_ctr::<cast5::Cast5, flavors::Ctr32LE>();
    show_ctr::<Toy<U12, U1>, flavors::Ctr32BE>();
    show_ctr::<Toy<U32, U20>, flavors::Ctr128BE>();
    show_ctr::<Toy<U32, U20>, flavors::Ctr64LE>();

    let (key, nonce, long_nonce): (salsa20::Key, salsa20::Nonce, salsa20::XNonce) =
        (array(&bytes(32)), array(&bytes(8)), array(&bytes(24)));
    show_core("Salsa20", &|| SalsaCore::<U10>::new(&key, &nonce));
    show_core("Salsa6", &|| SalsaCore::<U3>::new(&key, &nonce));
    show_core("XSalsa12", &|| XSalsaCore::<U6>::new(&key, &long_nonce));
    show_core("raw Salsa8", &|| SalsaCore::<U4>::from_raw_state(std::array::from_fn(|index| !(index as u32) << 7)));
    println!("{VERSION} hsalsa {:?}", salsa20::hsalsa::<U10>(&key, &array(&bytes(16))));

    type Aes = aes::Aes128;
    show_alias::<ctr::Ctr32BE<Aes>>();
    show_alias::<ctr::Ctr32LE<Aes>>();
    show_alias::<ctr::Ctr64BE<Aes>>();
    show_alias::<ctr::Ctr64LE<Aes>>();
    show_alias::<ctr::Ctr128BE<Aes>>();
    show_alias::<ctr::Ctr128LE<Aes>>();
    show_alias::<salsa20::Salsa8>();
    show_alias::<salsa20::Salsa12>();
    show_alias::<salsa20::Salsa20>();
    show_alias::<salsa20::XSalsa8>();
    show_alias::<salsa20::XSalsa12>();
    show_alias::<salsa20::XSalsa20>();
    show_chacha();
}

by_version!(
    {
        type Twelve = U6;
        type ChaCha12Core = chacha20::ChaChaCore<Twelve>;
    },
    {
        type Twelve = chacha20::R12;
        type ChaCha12Core = chacha20::ChaChaCore<Twelve, chacha20::variants::Ietf>;
    }
);

fn show_chacha() {
    let (key, nonce, legacy_nonce): (chacha20::Key, chacha20::Nonce, chacha20::LegacyNonce) =
        (array(&bytes(32)), array(&bytes(12)), array(&bytes(8)));
    show_core("ChaCha12", &|| ChaCha12Core::new(&key, &nonce));
    show_core("ChaCha20Legacy", &|| chacha20::ChaCha20LegacyCore::new(&key, &legacy_nonce));
    println!("{VERSION} hchacha {:?}", chacha20::hchacha::<Twelve>(&key, &array(&bytes(16))));

    // A core's own methods let the counter wrap, which must leave the nonce alone.
    for count in [0, 1, 2, 3, 40] {
        let (mut core, mut data) = (ChaCha12Core::new(&key, &nonce), blocks(count + 2));
        core.set_block_pos(u32::MAX - 1);
        core.apply_keystream_blocks(&mut data[2..]);
        data[..2].iter_mut().for_each(|block| core.write_keystream_block(block));
        println!("{VERSION} ChaCha12 wraps in {count}: {} {}", core.get_block_pos(), digest(data));
    }

    show_alias::<chacha20::ChaCha8>();
    show_alias::<chacha20::ChaCha12>();
    show_alias::<chacha20::ChaCha20>();
    show_alias::<chacha20::ChaCha20Legacy>();
    show_alias::<chacha20::XChaCha8>();
    show_alias::<chacha20::XChaCha12>();
    show_alias::<chacha20::XChaCha20>();
}

fn show_alias<S: KeyIvInit + StreamCipher + StreamCipherSeek + Plain>() {
    let mut stream = S::new(&array(&bytes(32)), &array(&bytes(24)));
    for length in [0, 1, 15, 16, 63, 100, 1500, 9000] {
        let (mut data, mut output) = (bytes(length), bytes(length));
        stream.apply_keystream(&mut data);
        let position: u64 = stream.current_pos();
        stream.seek(3 * position);
        let result =
            format!("{:?}", stream.try_apply_keystream_inout(inout::InOutBuf::new(&data, &mut output).unwrap()));
        println!("{VERSION} stream of {length}: {position} {result} {}", digest((data, output)));
    }
    // A 32-bit counter ends here.
    let sought = stream.try_seek((1_u64 << 36) - 100);
    let results = [50, 50, 34, 1].map(|length| stream.try_apply_keystream(&mut bytes(length)));
    println!("{VERSION} end of a stream: {sought:?} {results:?} {:?}", stream.try_current_pos::<u64>());
}

fn show_ctr<C, F>()
where
    C: Encrypt + KeyInit + AlgorithmName + CtrCipher,
    F: CtrFlavor<C::BlockSize>,
{
    let label = name::<CtrCore<C, F>>();
    let size = C::block_size();
    // In the last two, the counter carries within the first batch in either byte order, or only past 32 bits.
    let near_end = |ones: usize| {
        let mut iv = bytes(size);
        iv[..ones].fill(0xff);
        iv[size - ones..].fill(0xff);
        (iv[0], iv[size - 1]) = (0xe5, 0xe5);
        iv
    };
    for iv in [bytes(size), near_end(size), near_end(4)] {
        let make = || CtrCore::<C, F>::new(&array(&bytes(64)), &array(&iv));
        show_core(&label, &make);
        let mut core = make();
        core.write_keystream_blocks(&mut blocks(40));
        println!("{label} {core:?} {:?}", core.iv_state());
    }
}

by_version!(
    {
        use BlockCipher as CtrCipher;
    },
    {
        use Sized as CtrCipher;
    }
);

fn show_core<S: StreamCipherSeekCore>(label: &str, make: &dyn Fn() -> S) {
    let counter = |position: u128| S::Counter::try_from(position).ok();
    let position = |core: &S| TryInto::<u128>::try_into(core.get_block_pos()).ok();
    let mut core = make();
    for count in COUNTS {
        let (mut data, mut written, mut output) = (blocks(count), blocks(count), blocks(count + 2));
        core.apply_keystream_blocks(&mut data);
        core.write_keystream_blocks(&mut written);
        core.apply_keystream_blocks_inout(inout::InOutBuf::new(&data, &mut output[2..]).unwrap());
        core.write_keystream_block(&mut output[0]);
        core.apply_keystream_block_inout((&mut output[1]).into());
        let mut partial = bytes(count * S::block_size() + count % 5);
        let result = make().try_apply_keystream_partial(partial.as_mut_slice().into());
        let state = (position(&core), core.remaining_blocks());
        println!("{VERSION} {label} {count}: {state:?} {result:?} {}", digest((data, written, output, partial)));
    }
    // Keystream that came with a partial batch must not outlive a seek.
    core.apply_keystream_blocks(&mut blocks(31));
    core.set_block_pos(counter(7).expect("it fits"));
    let mut sought = blocks(1);
    core.write_keystream_block(&mut sought[0]);
    println!("{VERSION} {label} after a seek: {}", digest(sought));
    for last in [u32::MAX.into(), u64::MAX.into(), u128::MAX] {
        for (left, extra) in [(0, 0), (0, 1), (1, 0), (20, 0), (20, 1), (21, 0), (40, 0)] {
            let (Some(start), mut core) = (counter(last - 20), make()) else { continue };
            core.set_block_pos(start);
            let (remaining, mut data) = (core.remaining_blocks(), bytes(left * S::block_size() + extra));
            let result = outcome(|| core.try_apply_keystream_partial(data.as_mut_slice().into()));
            println!("{VERSION} {label} {left}, {extra} before {last}: {remaining:?} {result:?} {}", digest(data));
        }
    }
}
