//! Integers of any length, with just the arithmetic that bounds and shrinking need.

use std::cmp::Ordering;

use super::model::{Expr, Op};

pub const MAX_DIGITS: usize = 1_000_001;
/// Digit products allowed in one multiplication. Zeros are free, so powers of ten stay cheap.
const MAX_WORK: usize = 20_000_000;

/// Decimal digits, lowest first, with no leading zero. Zero has none and is not negative.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Big {
    negative: bool,
    digits: Vec<u8>,
}

impl Big {
    pub fn new(negative: bool, mut digits: Vec<u8>) -> Big {
        while digits.last() == Some(&0) {
            digits.pop();
        }
        Big {
            negative: negative && !digits.is_empty(),
            digits,
        }
    }

    /// `digits` are ASCII digits, highest first.
    pub fn parse(negative: bool, digits: &[u8]) -> Big {
        Big::new(
            negative,
            digits.iter().rev().map(|digit| digit & 15).collect(),
        )
    }

    pub fn of(value: i128) -> Big {
        Big::parse(value < 0, value.unsigned_abs().to_string().as_bytes())
    }

    /// The value of a constant made with `+ - * ^`, unless it is too long.
    pub fn evaluate(expr: &Expr) -> Option<Big> {
        let value = match expr {
            Expr::Num(value) => Big::of(*value),
            Expr::Binary(op, left, right) => match (op, Big::evaluate(left)?, &**right) {
                (Op::Add, left, _) => left.plus(&Big::evaluate(right)?),
                (Op::Sub, left, _) => left.plus(&Big::evaluate(right)?.negated()),
                (Op::Mul, left, _) => left.times(&Big::evaluate(right)?)?,
                (Op::Pow, left, &Expr::Num(power)) => left.power(power.try_into().ok()?)?,
                _ => return None,
            },
            _ => return None,
        };
        (value.length() <= MAX_DIGITS).then_some(value)
    }

    pub fn length(&self) -> usize {
        self.digits.len()
    }

    pub fn is_negative(&self) -> bool {
        self.negative
    }

    pub fn negated(&self) -> Big {
        Big::new(!self.negative, self.digits.clone())
    }

    pub fn cmp_magnitude(&self, other: &Big) -> Ordering {
        let by_digits = || self.digits.iter().rev().cmp(other.digits.iter().rev());
        self.length().cmp(&other.length()).then_with(by_digits)
    }

    /// The nearest value within the bounds; `hi` if there is none.
    pub fn within(self, lo: &Big, hi: &Big) -> Big {
        (&self).max(lo).min(hi).clone()
    }

    pub fn plus(&self, other: &Big) -> Big {
        let (long, short) = if self.cmp_magnitude(other).is_ge() {
            (self, other)
        } else {
            (other, self)
        };
        let sign = if long.negative == short.negative {
            1
        } else {
            -1
        };
        let mut carry = 0;
        let digit =
            |number: &Big, place: usize| i32::from(number.digits.get(place).copied().unwrap_or(0));
        let digits = (0..=long.length()).map(|place| {
            let sum = digit(long, place) + sign * digit(short, place) + carry;
            carry = sum.div_euclid(10);
            sum.rem_euclid(10) as u8
        });
        Big::new(long.negative, digits.collect())
    }

    pub fn half(&self) -> Big {
        let mut digits = self.digits.clone();
        let mut carry = 0;
        for digit in digits.iter_mut().rev() {
            (*digit, carry) = ((carry * 10 + *digit) / 2, *digit % 2);
        }
        Big::new(self.negative, digits)
    }

    /// Its lowest `length` digits.
    pub fn tail(&self, length: usize) -> Big {
        Big::new(
            self.negative,
            self.digits.iter().take(length).copied().collect(),
        )
    }

    /// Its highest `length` digits.
    pub fn head(&self, length: usize) -> Big {
        Big::new(
            self.negative,
            self.digits[self.length().saturating_sub(length)..].to_vec(),
        )
    }

    fn times(&self, other: &Big) -> Option<Big> {
        let used = || {
            self.digits
                .iter()
                .enumerate()
                .filter(|(_, digit)| **digit != 0)
        };
        let length = self.length() + other.length();
        if used().count().saturating_mul(other.length()) > MAX_WORK || length > MAX_DIGITS + 1 {
            return None;
        }
        let mut sums = vec![0u32; length];
        for (place, &a) in used() {
            sums[place..]
                .iter_mut()
                .zip(&other.digits)
                .for_each(|(sum, &b)| *sum += u32::from(a * b));
        }
        let mut carry = 0;
        let digits = sums.iter().map(|sum| {
            let total = sum + carry;
            carry = total / 10;
            (total % 10) as u8
        });
        Some(Big::new(self.negative != other.negative, digits.collect()))
    }

    fn power(&self, exponent: u32) -> Option<Big> {
        (0..u32::BITS).rev().try_fold(Big::of(1), |result, bit| {
            let square = result.times(&result)?;
            if exponent >> bit & 1 == 1 {
                self.times(&square)
            } else {
                Some(square)
            }
        })
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        if self.negative {
            out.push(b'-');
        }
        if self.digits.is_empty() {
            out.push(b'0');
        }
        out.extend(self.digits.iter().rev().map(|digit| b'0' + digit));
    }
}

impl Ord for Big {
    fn cmp(&self, other: &Big) -> Ordering {
        let magnitude = self.cmp_magnitude(other);
        other.negative.cmp(&self.negative).then(if self.negative {
            magnitude.reverse()
        } else {
            magnitude
        })
    }
}

impl PartialOrd for Big {
    fn partial_cmp(&self, other: &Big) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
