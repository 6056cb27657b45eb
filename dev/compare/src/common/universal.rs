//! The universal hashes.

use super::*;
use crate::output::time;
use ghash::GHash;
use poly1305::Poly1305;
use polyval::Polyval;
use polyval::universal_hash::{Reset, UhfBackend, UhfClosure, UniversalHash};
use std::hint::black_box;

pub fn show_all() {
    show::<Polyval>("Polyval");
    show::<GHash>("GHash");
    println!("{VERSION} hashes aligned as malloc aligns: {}", align_of::<(Polyval, GHash)>() <= 16);
    show::<Poly1305>("Poly1305");
    let tags = [0, 1, 15, 16, 17, 1000].map(|length| keyed::<Poly1305>().compute_unpadded(&bytes(length)));
    println!("{VERSION} Poly1305 unpadded {tags:?}, sizes {} {}", poly1305::BLOCK_SIZE, poly1305::KEY_SIZE);
    let _: (poly1305::Key, poly1305::Block, poly1305::Tag) = Default::default();
    let _: (polyval::Key, polyval::Block, polyval::Tag, ghash::Key, ghash::Block, ghash::Tag) = Default::default();
    let (key, mut hash) = (array(&bytes(16)), keyed::<Polyval>());
    hash.update_padded(b"text");
    let tags = [hash.finalize_reset(), hash.clone().finalize()];
    println!("{VERSION} Polyval reset {tags:?}, sizes {} {}", polyval::BLOCK_SIZE, polyval::KEY_SIZE);
    Reset::reset(&mut hash);
    by_version!(
        {
            let mut hashes = (Polyval::new_with_init_block(&key, 258), GHash::new_with_init_block(&key, 258));
            hashes.0.update_padded(b"text");
            hashes.1.update_padded(b"text");
            println!("{VERSION} from a block {:?} {:?}", hashes.0.finalize(), hashes.1.finalize());
            println!("{VERSION} mulx {:?}", [key, [0xff; 16].into()].map(|block| polyval::mulx(&block)));
        },
        {
            hash.proc_block(&key);
            hash.proc_par_blocks(&polyval::ParBlocks::from_iter(blocks(4)));
            println!("{VERSION} own backend {:?}", hash.finalize());
            use polyval::hazmat::FieldElement;
            let (mut a, b) = (FieldElement::from(&key), FieldElement::from(u128::MAX - 5));
            a *= b.mulx() + FieldElement::from([7; 16]).reverse() * a + FieldElement::default();
            let forms = (u128::from(a), <[u8; 16]>::from(a), polyval::Block::from(a), polyval::Block::from(&a));
            println!("{VERSION} {a:?} {forms:?} {}", align_of::<FieldElement>());
        }
    );
}

/// Whole batches of whatever size the backend has, and then single blocks.
struct InBatches<'a>(&'a [Array<u8, U16>]);

impl BlockSizeUser for InBatches<'_> {
    type BlockSize = U16;
}

impl UhfClosure for InBatches<'_> {
    fn call<B: UhfBackend<BlockSize = U16>>(self, backend: &mut B) {
        let mut batches = self.0.chunks_exact(B::ParBlocksSize::USIZE);
        batches.by_ref().for_each(|batch| backend.proc_par_blocks(&batch.iter().cloned().collect()));
        batches.remainder().iter().for_each(|block| backend.proc_block(block));
    }
}

/// Any universal hash. Its state runs through every way to add to it.
pub fn show<H>(label: &str)
where
    H: UniversalHash<BlockSize = U16> + KeyInit + Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe,
{
    let mut hash = keyed::<H>();
    for count in COUNTS {
        hash.update(&blocks(count));
        hash.update_padded(&bytes(16 * count + count % 16));
        hash.update_with_backend(InBatches(&blocks(count)));
        let tag = hash.clone().finalize();
        let verdicts = [tag, Default::default()].map(|tag| hash.clone().verify(&tag));
        println!("{VERSION} {label}, {count} blocks: {tag:?} {verdicts:?}");
    }
    println!("{VERSION} {hash:?} {hash:#?} {:?}", H::new_from_slice(&[0; 17]).err());
}

pub fn time_all() {
    time_hash::<Polyval>("Polyval");
    time_hash::<GHash>("GHash");
    time_hash::<Poly1305>("Poly1305");
}

pub fn time_hash<H: UniversalHash + KeyInit + Clone>(name: &str) {
    let (key, mut hash) = (array(&bytes(64)), keyed::<H>());
    time(&format!("{VERSION} {name} key"), || _ = black_box(&H::new(black_box(&key))));
    time(&format!("{VERSION} {name} clone and finalize"), || _ = black_box(&black_box(&hash).clone().finalize()));
    for length in [16, 64, 300, 4096] {
        let data = bytes(length);
        time(&format!("{VERSION} {name} piece {length}"), || black_box(&mut hash).update_padded(black_box(&data)));
        time(&format!("{VERSION} {name} message {length}"), || {
            let mut hash = H::new(black_box(&key));
            hash.update_padded(black_box(&data));
            black_box(&hash.finalize());
        });
    }
}
