//! The ways of picking values within their bounds, and of ordering them.

use crate::big::Big;
use crate::primes::is_prime;
use crate::rng::{Rng, odds, scale};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Anchor {
    Low,
    High,
    /// As near to zero as the bounds allow.
    Zero,
    /// This many 2^64ths of the way up.
    At(u64),
    /// The square root of the range's length up, so that two sizes can share a product.
    Root,
    /// The largest prime.
    Prime,
    /// The largest number that is this much above a power of two.
    PowerOfTwo(i64),
    /// A large number with very many divisors.
    Composite,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Spread {
    Any,
    /// Within this distance of the anchor.
    Near(Anchor, u64),
    /// The anchor, but anything one time in this many.
    Mostly(Anchor, u64),
    /// Short numbers as often as long ones.
    Magnitudes,
    /// At or next to the bounds and zero.
    Extremes,
    /// At or next to a square, or a power of two or ten.
    Landmarks,
    /// At or next to a power of two.
    PowersOfTwo,
    Primes,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Shuffled,
    Sorted,
    Reversed,
    /// Smallest, largest, second smallest, and so on.
    Zigzag,
    /// Rising, then falling.
    Peak,
    Valley,
    /// Sorted, with the smallest moved to the end. As a permutation, one long cycle.
    Rotated,
}

impl Anchor {
    pub const HALF: Anchor = Anchor::At(u64::MAX / 2);

    #[inline]
    pub fn place(self, lo: i64, hi: i64) -> i64 {
        match self {
            Anchor::Low => lo,
            Anchor::High => hi,
            Anchor::Zero => 0.max(lo).min(hi),
            Anchor::At(fraction) => lo.wrapping_add_unsigned(scale(fraction, hi.abs_diff(lo))),
            Anchor::Root => lo.wrapping_add_unsigned(hi.abs_diff(lo).isqrt()),
            Anchor::Prime => (lo.max(2)..=hi)
                .rev()
                .find(|&number| is_prime(number as u64))
                .unwrap_or(hi),
            Anchor::PowerOfTwo(offset) => {
                let power = hi
                    .saturating_sub(offset)
                    .checked_ilog2()
                    .map(|bits| (1 << bits) + offset);
                power.filter(|&power| power >= lo).unwrap_or(hi)
            }
            Anchor::Composite => Some(composite(hi))
                .filter(|it| (lo..=hi).contains(it))
                .unwrap_or(hi),
        }
    }
}

impl Spread {
    pub const LOW: Spread = Spread::Near(Anchor::Low, 0);
    pub const HIGH: Spread = Spread::Near(Anchor::High, 0);

    pub fn random(rng: &mut Rng) -> Spread {
        let width = 1 + rng.magnitude(127);
        let drawn = rng.weighted(&[
            odds(7, Spread::Any),
            // Values in a narrow window meet, and ties break many solutions.
            odds(4, Spread::Near(Anchor::Zero, width)),
            odds(1, Spread::Near(Anchor::Low, width - 1)),
            odds(2, Spread::Near(Anchor::High, width - 1)),
            odds(1, Spread::Near(Anchor::HALF, width - 1)),
            // An even draw almost never gives a short or a round number.
            odds(2, Spread::Magnitudes),
            odds(1, Spread::Extremes),
            odds(2, Spread::Landmarks),
            odds(2, Spread::Mostly(Anchor::Zero, 2 + width / 4)),
        ]);
        // These two stand for a whole family each.
        match drawn {
            Spread::Near(Anchor::At(_), width) => Spread::Near(Anchor::At(rng.bits()), width),
            Spread::Mostly(_, chances) => Spread::Mostly(
                rng.weighted(&[odds(2, Anchor::Zero), odds(1, Anchor::High)]),
                chances,
            ),
            other => other,
        }
    }

    /// The part of the range that it keeps to, widened to hold `count` different values if it can.
    #[inline]
    pub fn window(self, lo: i64, hi: i64, count: u64) -> (i64, i64) {
        let Spread::Near(anchor, width) = self else {
            return (lo, hi);
        };
        let (middle, gaps) = (anchor.place(lo, hi), count.saturating_sub(1));
        let first = middle
            .saturating_sub_unsigned(width.max(gaps / 2))
            .min(hi.saturating_sub_unsigned(gaps))
            .max(lo);
        (
            first,
            middle
                .saturating_add_unsigned(width)
                .max(first.saturating_add_unsigned(gaps))
                .min(hi),
        )
    }

    /// `lo` must not be above `hi`.
    #[inline(always)]
    pub fn draw(self, rng: &mut Rng, lo: i64, hi: i64) -> i64 {
        match self {
            Spread::Any => lo.wrapping_add_unsigned(rng.up_to(hi.abs_diff(lo))),
            _ => self.draw_unevenly(rng, lo, hi),
        }
    }

    pub fn fill(self, rng: &mut Rng, lo: i64, hi: i64, values: &mut [i64]) {
        match self {
            Spread::Any if hi.abs_diff(lo) < 256 => {
                // Scaling uses up the top byte at most, so the rest of the bits serve three more.
                for four in values.chunks_mut(4) {
                    let mut bits = rng.bits();
                    for value in four {
                        let scaled = u128::from(bits) * u128::from(hi.abs_diff(lo) + 1);
                        (*value, bits) = (lo + (scaled >> 64) as i64, scaled as u64);
                    }
                }
            }
            _ => values.fill_with(|| self.draw(rng, lo, hi)),
        }
    }

    fn draw_unevenly(self, rng: &mut Rng, lo: i64, hi: i64) -> i64 {
        let (lo, hi) = match self {
            Spread::Mostly(anchor, chances) if !rng.one_in(chances) => return anchor.place(lo, hi),
            Spread::Any | Spread::Mostly(..) => (lo, hi),
            Spread::Near(..) => self.window(lo, hi, 1),
            Spread::Extremes => {
                let anchor = [Anchor::Low, Anchor::High, Anchor::Zero][rng.index(3)];
                Spread::Near(anchor, rng.up_to(1)).window(lo, hi, 1)
            }
            Spread::Primes => return Anchor::Prime.place(lo, Spread::Any.draw(rng, lo, hi)),
            Spread::PowersOfTwo => {
                let below = Spread::Magnitudes.draw(rng, lo, hi);
                return Anchor::PowerOfTwo(rng.pick(&[0, 0, -1, 1])).place(lo, below);
            }
            Spread::Landmarks => {
                let near = Spread::Magnitudes.draw(rng, lo, hi);
                let size = near.unsigned_abs().max(1);
                let landmark = [
                    1 << size.ilog2(),
                    10u64.pow(size.ilog10()),
                    size.isqrt().pow(2),
                ][rng.index(3)];
                let value =
                    i128::from(near.signum()) * i128::from(landmark) + [0, 0, -1, 1][rng.index(4)];
                return i64::try_from(value)
                    .ok()
                    .filter(|value| (lo..=hi).contains(value))
                    .unwrap_or(near);
            }
            Spread::Magnitudes => {
                let zero = Anchor::Zero.place(lo, hi);
                return match zero == hi || zero != lo && rng.one_in(2) {
                    true => zero.wrapping_sub_unsigned(rng.magnitude(zero.abs_diff(lo))),
                    false => zero.wrapping_add_unsigned(rng.magnitude(zero.abs_diff(hi))),
                };
            }
        };
        lo.wrapping_add_unsigned(rng.up_to(hi.abs_diff(lo)))
    }

    /// The same beyond 64 bits, with at most `digits` digits where the bounds allow.
    pub fn draw_big(self, rng: &mut Rng, lo: &Big, hi: &Big, digits: usize) -> Big {
        let nines = Big::new(false, vec![9; digits.min(lo.length().max(hi.length()))]);
        let (lo, hi) = (&nines.negated().within(lo, hi), &nines.within(lo, hi));
        let range = hi.plus(&lo.negated());
        let mut random = |negative, length| {
            Big::new(negative, (0..length).map(|_| rng.up_to(9) as u8).collect())
        };
        let value = match self {
            Spread::Any | Spread::Near(Anchor::At(_) | Anchor::Root, _) => {
                let offset = random(false, range.length());
                lo.plus(&if offset > range {
                    offset.tail(range.length() - 1)
                } else {
                    offset
                })
            }
            Spread::Near(Anchor::Low, width) => lo.plus(&Big::of(rng.up_to(width).into())),
            Spread::Near(
                Anchor::High | Anchor::Prime | Anchor::PowerOfTwo(_) | Anchor::Composite,
                width,
            ) => hi.plus(&Big::of(-i128::from(rng.up_to(width)))),
            Spread::Near(Anchor::Zero, _)
            | Spread::Extremes
            | Spread::Landmarks
            | Spread::PowersOfTwo
            | Spread::Primes => Big::of(self.draw(rng, i64::MIN, i64::MAX).into()),
            Spread::Mostly(..) | Spread::Magnitudes => {
                let value = random(false, lo.length().max(hi.length()));
                let value = value.tail(1 + rng.magnitude(value.length() as u64) as usize);
                if lo.is_negative() && rng.one_in(2) {
                    value.negated()
                } else {
                    value
                }
            }
        };
        value.within(lo, hi)
    }
}

impl Order {
    pub fn random(rng: &mut Rng) -> Order {
        // The edges try each order already, and a shuffle of a few values often is one.
        rng.weighted(&[
            odds(1, Order::Sorted),
            odds(1, Order::Reversed),
            odds(1, Order::Zigzag),
            odds(13, Order::Shuffled),
        ])
    }

    /// Which of `count` ascending values stands at this position.
    #[inline]
    pub fn rank(self, position: usize, count: usize) -> usize {
        match self {
            Order::Reversed => count.saturating_sub(position + 1),
            Order::Zigzag if position % 2 == 1 => count.saturating_sub(position / 2 + 1),
            Order::Zigzag => position / 2,
            Order::Peak if 2 * position < count => 2 * position,
            Order::Peak => 2 * count.saturating_sub(position + 1) + 1,
            Order::Valley => count.saturating_sub(Order::Peak.rank(position, count) + 1),
            Order::Rotated => (position + 1) % count.max(1),
            Order::Sorted | Order::Shuffled => position,
        }
    }

    /// Puts ascending values into this order.
    pub fn arrange<T: Copy>(self, rng: &mut Rng, values: &mut Vec<T>) {
        match self {
            Order::Shuffled => rng.shuffle(values),
            Order::Sorted => {}
            Order::Reversed => values.reverse(),
            _ => {
                *values = (0..values.len())
                    .map(|position| values[self.rank(position, values.len())])
                    .collect()
            }
        }
    }
}

/// The number up to `most` that has the most divisors, near enough.
fn composite(most: i64) -> i64 {
    // In this order each factor brings the most divisors for its size.
    const FACTORS: [i64; 24] = [
        2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 2, 3, 5, 17, 19, 2, 23, 7, 29, 3, 31, 2, 37, 41,
    ];
    let factors = FACTORS.into_iter().chain([3, 2]);
    factors.fold(1, |product: i64, factor| {
        product
            .checked_mul(factor)
            .filter(|&it| it <= most)
            .unwrap_or(product)
    })
}
