//! Shallow S-box circuits, for the kernels in Rust.
//!
//! Written by `examples/serpent_circuits`. Each computes S(x) ^ S(0), or the inverse of that.

use super::Word;

#[cfg_attr(optimised, inline(always))]
pub(crate) fn sbox_0<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x3 | x0; let t1 = t0 ^ x1; let t2 = x2 ^ t1; let t3 = x3 ^ x0; let t4 = t3 & x1;
    let t5 = t4 ^ x0; let t6 = x2 ^ t3; let t7 = t5 & t6; let t8 = t7 ^ t1; let t9 = x2 & !t3;
    let t10 = t9 ^ x0; let t11 = t10 & !t2; let t12 = t11 ^ t5; let t13 = t11 ^ t6;
    [t13, t12, t8, t2]
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn inverse_sbox_0<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x0 ^ x1; let t1 = x3 | t0; let t2 = t1 ^ x0; let t3 = x1 & x0; let t4 = x2 ^ t3;
    let t5 = t2 & !t4; let t6 = x3 ^ t4; let t7 = t6 ^ t0; let t8 = t5 ^ t7; let t9 = t2 ^ t4;
    let t10 = t8 ^ t9; let t11 = t9 | t7; let t12 = t11 ^ t4;
    [t10, t12, t6, t8]
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn sbox_1<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x1 & !x0; let t1 = x2 ^ t0; let t2 = t1 ^ x3; let t3 = x0 ^ x1; let t4 = t3 ^ t2;
    let t5 = t3 & !x3; let t6 = t5 ^ x1; let t7 = t1 & t6; let t8 = t4 ^ t7; let t9 = t1 ^ t6;
    let t10 = t9 & t4; let t11 = t1 ^ t10; let t12 = t8 ^ t9;
    [t11, t8, t2, t12]
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn inverse_sbox_1<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x1 & !x3; let t1 = t0 ^ x0; let t2 = x2 ^ x3; let t3 = x1 ^ t2; let t4 = x3 ^ x1;
    let t5 = t4 | x0; let t6 = t5 ^ x1; let t7 = t6 & !t3; let t8 = t7 ^ t1; let t9 = x2 ^ t1;
    let t10 = t5 ^ t2; let t11 = t10 | t9; let t12 = t3 ^ t11; let t13 = t11 ^ t6;
    [t13, t12, t8, t9]
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn sbox_2<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x2 & x0; let t1 = x3 ^ t0; let t2 = x0 ^ x2; let t3 = x1 ^ t2; let t4 = t3 ^ t1;
    let t5 = x0 ^ t4; let t6 = x0 | x3; let t7 = t6 ^ t2; let t8 = t3 | t7; let t9 = t1 & !x1;
    let t10 = t9 ^ t8; let t11 = t7 ^ t1; let t12 = t11 ^ t8; let t13 = t4 ^ t9;
    [t5, t10, t12, t13]
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn inverse_sbox_2<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x1 ^ x3; let t1 = t0 ^ x2; let t2 = t1 & !x3; let t3 = t0 ^ t2; let t4 = x0 ^ x2;
    let t5 = t2 ^ t4; let t6 = x1 & !t1; let t7 = t6 ^ t4; let t8 = t7 & !t5; let t9 = t8 ^ t3;
    let t10 = t7 | t3; let t11 = t10 ^ t5; let t12 = t1 ^ t10;
    [t7, t12, t11, t9]
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn sbox_3<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x3 ^ x1; let t1 = x0 | x3; let t2 = t1 & !x2; let t3 = t2 ^ t0; let t4 = x0 & x1;
    let t5 = t1 ^ t4; let t6 = t3 ^ t5; let t7 = x2 ^ x0; let t8 = t4 | t7; let t9 = t1 & t0;
    let t10 = t9 ^ t8; let t11 = t3 & t10; let t12 = t11 ^ t6; let t13 = t8 ^ t6; let t14 = t4 & x3;
    let t15 = t3 ^ t14;
    [t12, t15, t10, t13]
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn inverse_sbox_3<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x1 ^ x2; let t1 = x3 & !t0; let t2 = x3 ^ t0; let t3 = x2 & !x0; let t4 = t3 ^ x3;
    let t5 = t4 & t2; let t6 = x1 & !x2; let t7 = t6 ^ x0; let t8 = t7 | t5; let t9 = t8 ^ t1;
    let t10 = t2 ^ t7; let t11 = t7 | x3; let t12 = t11 & !t10; let t13 = t12 ^ x1; let t14 = t4 | t10;
    let t15 = t7 ^ t14; let t16 = t0 ^ t11;
    [t16, t15, t13, t9]
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn sbox_4<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x3 & !x0; let t1 = x2 ^ t0; let t2 = x1 | t1; let t3 = x3 ^ x0; let t4 = t3 ^ t2;
    let t5 = t1 ^ x0; let t6 = x2 | x3; let t7 = t3 ^ x1; let t8 = t6 & !t7; let t9 = t5 ^ t8;
    let t10 = x1 & !t3; let t11 = t10 ^ t1; let t12 = x1 ^ x2; let t13 = x0 & !t12; let t14 = t8 | t13;
    [t11, t9, t14, t4]
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn inverse_sbox_4<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x1 ^ x0; let t1 = x2 & !t0; let t2 = x1 & !x3; let t3 = x0 | t2; let t4 = t3 | t1;
    let t5 = x3 ^ x2; let t6 = t5 ^ t2; let t7 = t4 ^ t6; let t8 = x2 | t3; let t9 = x2 | x3;
    let t10 = t0 ^ t9; let t11 = t3 & !t10; let t12 = t11 ^ t8; let t13 = t3 & !x3; let t14 = t10 ^ t13;
    let t15 = t10 & !x0; let t16 = t5 ^ t15;
    [t12, t16, t7, t14]
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn sbox_5<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x3 ^ x1; let t1 = t0 ^ x0; let t2 = t0 & x0; let t3 = x1 | x3; let t4 = t3 ^ x2;
    let t5 = t4 ^ t2; let t6 = t5 & !x3; let t7 = t6 ^ t1; let t8 = x1 | x0; let t9 = x2 ^ t8;
    let t10 = t9 & !t5; let t11 = t1 ^ t10; let t12 = t9 & !t2; let t13 = x3 ^ t12;
    [t5, t7, t11, t13]
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn inverse_sbox_5<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x1 | x0; let t1 = x0 ^ x2; let t2 = t0 & t1; let t3 = x0 ^ x1; let t4 = x0 | x3;
    let t5 = t4 ^ t3; let t6 = t5 ^ t2; let t7 = t6 & !x1; let t8 = x3 ^ x2; let t9 = t8 ^ t2;
    let t10 = t9 ^ t7; let t11 = t5 & !t8; let t12 = x3 ^ t11; let t13 = t3 & !t6; let t14 = t13 ^ t12;
    let t15 = t9 ^ t13;
    [t10, t15, t14, t6]
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn sbox_6<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x0 ^ x3; let t1 = x2 ^ x1; let t2 = t0 & !t1; let t3 = t2 ^ x3; let t4 = x3 & x0;
    let t5 = t4 ^ x2; let t6 = x0 ^ x1; let t7 = t2 ^ t6; let t8 = t7 | t5; let t9 = t8 ^ t3;
    let t10 = x1 ^ t5; let t11 = t0 ^ x1; let t12 = t11 & !t3; let t13 = t12 ^ t5; let t14 = t11 ^ t8;
    [t9, t10, t14, t13]
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn inverse_sbox_6<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x2 & !x0; let t1 = x1 ^ t0; let t2 = x3 ^ t1; let t3 = x0 ^ x2; let t4 = t3 ^ t2;
    let t5 = x3 & !t3; let t6 = x2 ^ t5; let t7 = t6 ^ t2; let t8 = t7 & x1; let t9 = t8 ^ t6;
    let t10 = t2 ^ t8; let t11 = t4 & !t6; let t12 = t11 ^ t1;
    [t9, t4, t12, t10]
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn sbox_7<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x2 ^ x1; let t1 = t0 & x0; let t2 = x2 | x3; let t3 = x0 ^ t0; let t4 = x2 & !x1;
    let t5 = x3 ^ t4; let t6 = t5 ^ t3; let t7 = t2 & !t6; let t8 = t7 ^ t1; let t9 = x0 & !t5;
    let t10 = t6 & !t9; let t11 = t10 ^ x2; let t12 = t0 ^ t9; let t13 = t2 ^ t1; let t14 = t13 & t6;
    let t15 = t14 ^ t3;
    [t8, t11, t15, t12]
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn inverse_sbox_7<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {
    let t0 = x2 ^ x3; let t1 = x1 | x2; let t2 = t1 & !t0; let t3 = x1 ^ x0; let t4 = t2 & !t3;
    let t5 = x3 & !x0; let t6 = t1 ^ t5; let t7 = t6 & !t4; let t8 = x0 & x2; let t9 = t0 & !t8;
    let t10 = t8 ^ t5; let t11 = t10 ^ t9; let t12 = t2 ^ t3; let t13 = t12 ^ t11; let t14 = t6 & x1;
    let t15 = t9 ^ t14; let t16 = t12 ^ t14;
    [t16, t13, t15, t7]
}
