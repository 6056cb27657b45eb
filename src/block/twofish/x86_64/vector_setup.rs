//! Twofish's key set-up with `pshufb`: constant-time, and several times as quick as with lookups.

#![allow(unsafe_code)]

use super::Schedule;
use super::nibbles::{FIXED, Layer, Table, keyed_layer, spread};
use crate::block::twofish::portable::{KeyLists, MDS_COLUMNS, Q_ORDER, Stages, subkey_pair};
use crate::util::table;
use core::arch::x86_64::*;
use core::array::from_fn;
use core::mem::transmute;

/// Inputs for 32 lanes, in the order for which `to_words` gives consecutive words under AVX2.
const AVX2_ORDER: [u8; 32] = table!(|lane| (lane % 4 + lane / 4 % 4 * 8 + lane / 16 * 4) as u8; 0, 32);

macro_rules! define_setup {
    (
        module: $module:ident, target_features: $features:literal, proof: $Proof:ident,
        vector: $Vector:ty, lanes: $lanes:literal, order: $order:expr,
        broadcast: $broadcast:path, shuffle: $shuffle:ident, xor: $xor:ident,
        unpack_bytes: [$low_bytes:ident, $high_bytes:ident], unpack_pairs: [$low_pairs:ident, $high_pairs:ident],
    ) => {
        pub(super) mod $module {
            use super::*;

            #[inline(always)]
            fn vector(bytes: [u8; $lanes]) -> $Vector {
                // SAFETY: both are plain bytes.
                unsafe { transmute(bytes) }
            }

            #[inline]
            #[target_feature(enable = $features)]
            fn lookup(table: Table, index: $Vector) -> $Vector {
                // SAFETY: both are plain bytes.
                $shuffle($broadcast(unsafe { transmute::<Table, __m128i>(table) }), index)
            }

            #[inline]
            #[target_feature(enable = $features)]
            fn substitute(layer: &Layer, twice: $Vector, once: $Vector) -> [$Vector; 2] {
                let low = lookup(layer[2], once);
                [$xor(lookup(layer[0], twice), low), $xor(lookup(layer[1], twice), low)]
            }

            /// An S-box's result times each MDS factor, for inputs whose nibbles are already mixed.
            #[inline]
            #[target_feature(enable = $features)]
            fn products<const SBOX: usize>(layers: &[Layer; 4], first_stage: usize, [mut a, mut b]: [$Vector; 2]) -> [$Vector; 3] {
                for stage in 0..4 {
                    if stage >= first_stage.min(2) {
                        [a, b] = substitute(&FIXED.first_layers[Q_ORDER[SBOX][stage]], a, b);
                        [a, b] = substitute(&layers[stage], b, a);
                    }
                }
                [a, b] = substitute(&FIXED.first_layers[Q_ORDER[SBOX][4]], a, b);
                let tables = &FIXED.products[Q_ORDER[SBOX][4]];
                let product = |at: usize| $xor(lookup(tables[at], a), lookup(tables[at + 1], b));
                [product(4), product(0), product(2)]
            }

            #[inline]
            #[target_feature(enable = $features)]
            fn to_words([a, b, c, d]: [$Vector; 4]) -> [u32; $lanes] {
                let (low, high) = ([$low_bytes(a, b), $low_bytes(c, d)], [$high_bytes(a, b), $high_bytes(c, d)]);
                let words = [
                    $low_pairs(low[0], low[1]),
                    $high_pairs(low[0], low[1]),
                    $low_pairs(high[0], high[1]),
                    $high_pairs(high[0], high[1]),
                ];
                // SAFETY: both are plain bytes.
                unsafe { transmute(words) }
            }

            /// The mixed nibbles of `start`, `start + step`, …, one vector after another.
            const fn inputs<const VECTORS: usize>(start: usize, step: usize) -> [[[u8; $lanes]; 2]; VECTORS] {
                table!(|vector| {
                    let x = table!(|lane| (start + step * (vector * $lanes + $order[lane] as usize)) as u8; 0, $lanes);
                    [table!(|i| x[i] >> 4 ^ x[i] & 15; 0, $lanes), table!(|i| spread(x[i] >> 4) ^ x[i] & 15; 0, $lanes)]
                }; [[0; $lanes]; 2], VECTORS)
            }

            #[inline(always)]
            fn keyed_layers(layers: &mut [Layer; 4], sbox: usize, first_stage: usize, stages: &Stages) {
                for stage in 0..4 {
                    if stage >= first_stage.min(2) {
                        layers[stage] = keyed_layer(sbox, stage, stages);
                    }
                }
            }

            /// Fills one S-box's tables, and adds its share to h of the even and of the odd numbers below 64.
            #[inline]
            #[target_feature(enable = $features)]
            fn fill_sbox<const SBOX: usize>(schedule: &mut Schedule, lists: &KeyLists, h: &mut [[[$Vector; 4]; 32 / $lanes]; 2]) {
                static ALL: [[[u8; $lanes]; 2]; 256 / $lanes] = inputs(0, 1);
                static BY_PARITY: [[[[u8; $lanes]; 2]; 32 / $lanes]; 2] = [inputs(0, 2), inputs(1, 2)];
                let (layers, first_stage) = (&mut [[[0; 16]; 3]; 4], lists.first_stage);
                let column = |layers: &[Layer; 4], [a, b]: [[u8; $lanes]; 2]| -> [$Vector; 4] {
                    let products = products::<SBOX>(layers, first_stage, [vector(a), vector(b)]);
                    from_fn(|row| products[MDS_COLUMNS[SBOX][row]])
                };
                for (parity, stages) in [&lists.even, &lists.odd].into_iter().enumerate() {
                    keyed_layers(layers, SBOX, first_stage, stages);
                    for (sum, input) in h[parity].iter_mut().zip(&BY_PARITY[parity]) {
                        let share = column(layers, *input);
                        *sum = from_fn(|row| $xor(sum[row], share[row]));
                    }
                }
                keyed_layers(layers, SBOX, first_stage, &lists.sboxes);
                for (side_by_side, layer) in schedule.layers.0.iter_mut().zip(&*layers) {
                    [side_by_side[0][SBOX], side_by_side[1][SBOX], side_by_side[2][SBOX]] = *layer;
                }
                for (words, input) in schedule.expanded.tables[SBOX].as_chunks_mut().0.iter_mut().zip(&ALL) {
                    *words = to_words(column(layers, *input));
                }
            }

            pub(in super::super) fn fill(_: crate::cpu::proof::$Proof, schedule: &mut Schedule, lists: &KeyLists) {
                // SAFETY: the token proves these features.
                unsafe { fill_all(schedule, lists) }
            }

            #[target_feature(enable = $features)]
            fn fill_all(schedule: &mut Schedule, lists: &KeyLists) {
                let mut h = [[[vector([0; $lanes]); 4]; 32 / $lanes]; 2];
                fill_sbox::<0>(schedule, lists, &mut h);
                fill_sbox::<1>(schedule, lists, &mut h);
                fill_sbox::<2>(schedule, lists, &mut h);
                fill_sbox::<3>(schedule, lists, &mut h);
                let [even, odd]: [[_; 32 / $lanes]; 2] = from_fn(|parity| from_fn(|index| to_words(h[parity][index])));
                for (pair, subkeys) in schedule.expanded.subkeys.iter_mut().enumerate() {
                    *subkeys = subkey_pair(even.as_flattened()[pair], odd.as_flattened()[pair]);
                }
                for (spread, subkey) in schedule.spread.iter_mut().zip(schedule.expanded.subkeys[4..].as_flattened()) {
                    let order = _mm_set_epi32(0x0303_0303, 0x0202_0202, 0x0101_0101, 0);
                    *spread = _mm_shuffle_epi8(_mm_cvtsi32_si128(subkey.cast_signed()), order);
                }
            }
        }
    };
}

define_setup! {
    module: ssse3, target_features: "ssse3", proof: Ssse3,
    vector: __m128i, lanes: 16, order: table!(|lane| lane as u8; 0, 16),
    broadcast: core::convert::identity, shuffle: _mm_shuffle_epi8, xor: _mm_xor_si128,
    unpack_bytes: [_mm_unpacklo_epi8, _mm_unpackhi_epi8], unpack_pairs: [_mm_unpacklo_epi16, _mm_unpackhi_epi16],
}

define_setup! {
    module: avx2, target_features: "avx2", proof: Avx2,
    vector: __m256i, lanes: 32, order: AVX2_ORDER,
    broadcast: _mm256_broadcastsi128_si256, shuffle: _mm256_shuffle_epi8, xor: _mm256_xor_si256,
    unpack_bytes: [_mm256_unpacklo_epi8, _mm256_unpackhi_epi8],
    unpack_pairs: [_mm256_unpacklo_epi16, _mm256_unpackhi_epi16],
}
