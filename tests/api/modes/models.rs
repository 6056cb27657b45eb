//! Each mode's encryption as a textbook has it, over a function that encrypts one block.

pub type Encrypt<'a> = &'a dyn Fn(&[u8]) -> Vec<u8>;

fn xor(a: &[u8], b: &[u8]) -> Vec<u8> {
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}

fn double(x: u128) -> u128 {
    x << 1 ^ ((x >> 127) * 0x87)
}

pub fn cbc(encrypt: Encrypt<'_>, iv: &[u8], plain: &[u8]) -> Vec<u8> {
    let mut chain = iv.to_vec();
    let mut step = |block: &[u8]| {
        chain = encrypt(&xor(block, &chain));
        chain.clone()
    };
    plain.chunks(iv.len()).flat_map(&mut step).collect()
}

pub fn cfb(encrypt: Encrypt<'_>, iv: &[u8], plain: &[u8]) -> Vec<u8> {
    let mut chain = iv.to_vec();
    let mut step = |block: &[u8]| {
        chain = xor(block, &encrypt(&chain));
        chain.clone()
    };
    plain.chunks(iv.len()).flat_map(&mut step).collect()
}

/// The whole block counts, big-endian.
pub fn ctr(encrypt: Encrypt<'_>, iv: &[u8], plain: &[u8]) -> Vec<u8> {
    let start = iv.iter().fold(0, |number: u128, &byte| number << 8 | u128::from(byte));
    let keystream = |index: u128| encrypt(&start.wrapping_add(index).to_be_bytes()[16 - iv.len()..]);
    plain.chunks(iv.len()).zip(0..).flat_map(|(block, index)| xor(block, &keystream(index))).collect()
}

/// The whole block counts, little-endian, and its low 16 bits do not wrap.
pub fn ctr_little_endian(encrypt: Encrypt<'_>, iv: &[u8], plain: &[u8]) -> Vec<u8> {
    let start = u16::from_le_bytes([iv[0], iv[1]]);
    let keystream = |counter: u16| encrypt(&[&counter.to_le_bytes(), &iv[2..]].concat());
    plain.chunks(iv.len()).zip(start..).flat_map(|(block, counter)| xor(block, &keystream(counter))).collect()
}

pub fn xts(encrypt: Encrypt<'_>, encrypt_tweak: Encrypt<'_>, sector: u128, plain: &[u8]) -> Vec<u8> {
    let mut mask = u128::from_le_bytes(encrypt_tweak(&sector.to_le_bytes()).try_into().unwrap());
    let mut output: Vec<u8> = Vec::new();
    for block in plain.chunks(16) {
        let masked = |block: &[u8]| xor(&encrypt(&xor(block, &mask.to_le_bytes())), &mask.to_le_bytes());
        if block.len() == 16 {
            output.extend(masked(block));
        } else {
            let stolen = output.split_off(output.len() - 16);
            output.extend(masked(&[block, &stolen[block.len()..]].concat()));
            output.extend(&stolen[..block.len()]);
        }
        mask = double(mask);
    }
    output
}

pub fn lrw(encrypt: Encrypt<'_>, tweak_key: &[u8], first: u128, plain: &[u8]) -> Vec<u8> {
    let key = u128::from_be_bytes(tweak_key.try_into().unwrap());
    let mask = |index: u128| (0..128).rev().fold(0, |sum, bit| double(sum) ^ ((index >> bit & 1) * key)).to_be_bytes();
    let masked = |block: &[u8], mask: [u8; 16]| xor(&encrypt(&xor(block, &mask)), &mask);
    plain.chunks(16).zip(0..).flat_map(|(block, index)| masked(block, mask(first.wrapping_add(index)))).collect()
}
