//! The S-box's decomposition as six `pshufb` tables, with its products as sums of logarithms modulo 15.
//!
//! ```text
//! s      = high_log[high] + first_log[low]
//! t      = high_log[high] + second_log[s, or for the inverse low]
//! result = first_term[s] ^ second_term[t] ^ (zero_term[low] if high = 0)
//! ```
//!
//! The logarithm of zero has its top bit set, and so has any sum with it. `pshufb` then gives zero.

use super::{ALPHA, LOGARITHMS, NU_0, NU_1, OMEGA, PHI, POWERS, SIGMA, inverse};
use crate::util::gf256::Affine;
use crate::util::table;

#[repr(C)]
pub(crate) struct NibbleSbox {
    pub high_log: [u8; 16],
    pub first_log: [u8; 16],
    pub second_log: [u8; 16],
    pub first_term: [u8; 16],
    pub second_term: [u8; 16],
    pub zero_term: [u8; 16],
}

/// The inverse adds this to its input first, so that there too the high nibble is zero where `r` is.
pub(crate) const SIGMA_OF_ZERO: u8 = SIGMA[0] << 4;

/// The logarithm of `a / b`.
const fn log_of_quotient(a: u8, b: u8) -> u8 {
    if a == 0 || b == 0 { 0xff } else { (15 + LOGARITHMS[a as usize] - LOGARITHMS[b as usize]) % 15 }
}

impl NibbleSbox {
    /// From α(x) to π(x) in this `basis`. The tables that `s` indexes hold differences from what `l` = 0 gives.
    pub const fn forward(basis: Affine) -> Self {
        let output = OMEGA.then(basis);
        let (l_of_zero, new_l) = (NU_1[0], table!(|s| NU_1[POWERS[s] as usize]; 0, 16));
        let phi_of_zero = PHI[l_of_zero as usize];
        let new_r = table!(|t| SIGMA[POWERS[log_of_quotient(phi_of_zero, POWERS[t % 15]) as usize] as usize]; 0, 16);
        Self {
            high_log: table!(|r| log_of_quotient(1, r as u8); 0, 16),
            first_log: table!(|l| log_of_quotient(l as u8, 1); 0, 16),
            second_log: table!(|s| log_of_quotient(phi_of_zero, PHI[new_l[s] as usize]); 0, 16),
            first_term: table!(|s| output.apply(new_l[s] ^ l_of_zero); 0, 16),
            second_term: table!(|t| output.apply(new_r[t] << 4 | l_of_zero); 0, 16),
            zero_term: table!(|l| output.apply(SIGMA_OF_ZERO | NU_0[l]); 0, 16),
        }
    }

    /// From ω⁻¹(π(x)) to x in this `basis`. `s` is the logarithm of `r`, and `t` that of `l`.
    pub const fn inverse(basis: Affine) -> Self {
        let output = ALPHA.inverse().then(basis);
        let (nu_0, nu_1, sigma) = (inverse(NU_0), inverse(NU_1), inverse(SIGMA));
        Self {
            high_log: table!(|high| log_of_quotient(sigma[high ^ SIGMA[0] as usize], 1); 0, 16),
            first_log: table!(|low| log_of_quotient(1, PHI[low]); 0, 16),
            second_log: table!(|low| log_of_quotient(nu_1[low], PHI[low]); 0, 16),
            first_term: table!(|s| output.apply(POWERS[s] << 4); 0, 16),
            second_term: table!(|t| output.apply(POWERS[t]); 0, 16),
            zero_term: table!(|low| output.apply(nu_0[low]); 0, 16),
        }
    }
}
