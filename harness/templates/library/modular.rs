//! Arithmetic modulo a constant.

use std::fmt;
use std::ops::{Add, AddAssign, Mul, MulAssign, Sub, SubAssign};

/// A number modulo `M`, for any `M` from 1. Adding, subtracting and multiplying take O(1) and
/// cannot overflow.
///
/// ```
/// type Count = solutions::modular::Mod<1_000_000_007>;
/// assert_eq!((Count::new(-1) + Count::new(3)).value(), 2);
/// assert_eq!(Count::new(2).pow(30).to_string(), "73741817");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mod<const M: u32>(u32);

impl<const M: u32> Mod<M> {
    /// The remainder of `value`, which may be negative.
    pub fn new(value: i64) -> Self {
        Self(value.rem_euclid(i64::from(M)) as u32)
    }

    /// The remainder, in `0..M`.
    pub fn value(self) -> u32 {
        self.0
    }

    /// This number to a power, in O(log exponent).
    pub fn pow(mut self, mut exponent: u64) -> Self {
        let mut result = Self::new(1);
        while exponent > 0 {
            if exponent % 2 == 1 {
                result *= self;
            }
            self *= self;
            exponent /= 2;
        }
        result
    }

    /// The number whose product with this one is 1, if there is one, in O(log M). `M` need not be prime.
    pub fn inverse(self) -> Option<Self> {
        let (mut a, mut b, mut x, mut y) = (i64::from(self.0), i64::from(M), 1, 0);
        while b != 0 {
            (a, b, x, y) = (b, a % b, y, x - a / b * y);
        }
        (a == 1).then(|| Self::new(x))
    }
}

impl<const M: u32> Add for Mod<M> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(i64::from(self.0) + i64::from(other.0))
    }
}

impl<const M: u32> Sub for Mod<M> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(i64::from(self.0) - i64::from(other.0))
    }
}

impl<const M: u32> Mul for Mod<M> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self((u64::from(self.0) * u64::from(other.0) % u64::from(M)) as u32)
    }
}

impl<const M: u32> AddAssign for Mod<M> {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const M: u32> SubAssign for Mod<M> {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<const M: u32> MulAssign for Mod<M> {
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl<const M: u32> fmt::Display for Mod<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agrees_with_wide_integers<const M: u32>() {
        let m = i64::from(M);
        let values = [i64::MIN, -m, -1, 0, 1, 2, m / 2, m - 1, m, i64::MAX];
        let naive = |wide: i128| wide.rem_euclid(m.into()) as u32;
        for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
            let mut results = [Mod::<M>::new(a); 3];
            results[0] += Mod::new(b);
            results[1] -= Mod::new(b);
            results[2] *= Mod::new(b);
            let (a, b) = (i128::from(a), i128::from(b));
            assert_eq!(results.map(Mod::value), [a + b, a - b, a * b].map(naive));
        }
    }

    #[test]
    fn operators_match_wide_integers() {
        agrees_with_wide_integers::<1>();
        agrees_with_wide_integers::<1_000_000_009>();
        agrees_with_wide_integers::<{ u32::MAX }>();
    }

    #[test]
    fn a_power_matches_repeated_multiplication() {
        let base = Mod::<20_170_805>::new(123_456);
        let mut naive = Mod::new(1);
        for exponent in 0..200 {
            assert_eq!(base.pow(exponent), naive);
            naive *= base;
        }
    }

    #[test]
    fn an_inverse_matches_a_search() {
        let all = || (0..60).map(Mod::<60>::new);
        for a in all() {
            assert_eq!(a.inverse(), all().find(|&b| (a * b).value() == 1));
        }
    }
}
