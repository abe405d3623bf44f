//! How time and memory grow with the size of the input, from a few measured points.

use std::time::Duration;

use crate::model::ByteSize;

/// Less than this above the cost of starting is noise.
const LEAST_SECONDS: f64 = 0.002;
const LEAST_MEGABYTES: f64 = 1.0;
/// The last point must be this many times the least, or there is no telling.
const LEAST_RISE: f64 = 8.0;
/// The exponents between neighbouring points may differ by this much, or by this share of themselves.
const MOST_SCATTER: f64 = 0.6;
/// Between close sizes a little noise tilts the slope far, so a point may always be off by this factor.
const NOISE: f64 = 1.4;
const MOST_POINTS: usize = 4;
/// Between sizes that are closer than this factor, noise tilts the slope too much.
const LEAST_SPAN: f64 = 3.0;

#[derive(Clone, Debug)]
pub struct Growth {
    /// The sizes that the time hangs on. They grew together, and the points are of the first.
    pub variables: Vec<String>,
    /// Time grows like the variable to this power.
    pub exponent: f64,
    pub memory_exponent: Option<f64>,
    pub reference_exponent: Option<f64>,
    pub points: Vec<Point>,
    /// The largest value that the description gives the first variable.
    pub bound: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub size: i64,
    pub time: Duration,
    pub memory: ByteSize,
    pub reference_time: Option<Duration>,
}

impl Growth {
    /// `None` when the times are too small or too noisy to tell.
    pub fn of(points: Vec<Point>, variables: Vec<String>, bound: i64) -> Option<Self> {
        let series = |value: &dyn Fn(&Point) -> Option<f64>| -> Vec<(f64, f64)> {
            points
                .iter()
                .filter_map(|point| Some((point.size as f64, value(point)?)))
                .collect()
        };
        Some(Self {
            exponent: exponent(&series(&|it| Some(it.time.as_secs_f64())), LEAST_SECONDS)?,
            memory_exponent: exponent(&series(&|it| Some(it.memory.in_mb())), LEAST_MEGABYTES),
            reference_exponent: exponent(
                &series(&|it| Some(it.reference_time?.as_secs_f64())),
                LEAST_SECONDS,
            ),
            points,
            variables,
            bound,
        })
    }

    /// The time at the bound in seconds, unless a point is that large already.
    pub fn seconds_at_bound(&self) -> Option<f64> {
        let last = self.points.last().filter(|last| last.size < self.bound)?;
        Some(last.time.as_secs_f64() * (self.bound as f64 / last.size as f64).powf(self.exponent))
    }
}

/// The values above what the smallest input costs, as far as they stand out from the noise.
pub fn above_the_floor(series: &[(f64, f64)], least: f64) -> Vec<(f64, f64)> {
    let floor = series
        .iter()
        .map(|&(_, value)| value)
        .fold(f64::INFINITY, f64::min);
    let net = series.iter().map(|&(size, value)| (size, value - floor));
    let mut risen: Vec<(f64, f64)> = net
        .rev()
        .take_while(|&(size, value)| size > 0.0 && value >= least.max(floor * 0.7))
        .collect();
    risen.reverse();
    risen.dedup_by(|later, earlier| later.0 <= earlier.0);
    risen
}

/// The power of the size that a series of sizes and values follows.
fn exponent(series: &[(f64, f64)], least: f64) -> Option<f64> {
    let risen = above_the_floor(series, least);
    if risen.last()?.1 < least * LEAST_RISE {
        return None;
    }
    // The first points are the noisiest, and may still be ruled by reading the input.
    for first in risen.len().saturating_sub(MOST_POINTS)..risen.len().saturating_sub(2) {
        let points = &risen[first..];
        let whole = slope(points[0], points[points.len() - 1]);
        let scatter = MOST_SCATTER * (whole / 2.0).max(1.0);
        let agrees = |pair: &[(f64, f64)]| {
            let by_noise = NOISE.log(pair[1].0 / pair[0].0);
            (slope(pair[0], pair[1]) - whole).abs() <= scatter.max(by_noise)
        };
        if whole > 0.2 && points.windows(2).all(agrees) {
            // The lower terms weigh least among the largest points, so those tell the power best.
            let last = points[points.len() - 1];
            let far_enough = points.iter().rfind(|point| point.0 * LEAST_SPAN <= last.0);
            return Some(far_enough.map_or(whole, |&point| slope(point, last)));
        }
    }
    None
}

pub fn slope(from: (f64, f64), to: (f64, f64)) -> f64 {
    (to.1 / from.1).ln() / (to.0 / from.0).ln()
}

pub fn risen_times(series: &[(f64, f64)]) -> Vec<(f64, f64)> {
    above_the_floor(series, LEAST_SECONDS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn growth(milliseconds: impl Fn(f64) -> f64) -> Option<Growth> {
        let point = |size: i64| Point {
            size,
            time: Duration::from_secs_f64(milliseconds(size as f64) / 1000.0),
            memory: ByteSize::mb(2),
            reference_time: None,
        };
        Growth::of(
            [10, 100, 400, 1600, 3200, 6400].map(point).into(),
            vec!["n".into()],
            64_000,
        )
    }

    #[test]
    fn the_exponent_is_found_above_the_cost_of_starting() {
        for power in [1, 2, 3] {
            let found = growth(|n| 20.0 + 1000.0 * (n / 6400.0).powi(power)).unwrap();
            assert!(
                (found.exponent - f64::from(power)).abs() < 0.05,
                "{found:?}"
            );
            assert!(
                (found.seconds_at_bound().unwrap() / 10_f64.powi(power) - 1.0).abs() < 0.1,
                "{found:?}"
            );
            assert_eq!(found.memory_exponent, None);
        }
    }

    #[test]
    fn a_linear_term_does_not_hide_a_square() {
        let found = growth(|n| 20.0 + n / 50.0 + n * n / 10_000.0).unwrap();
        assert!(found.exponent > 1.9, "{found:?}");
    }

    #[test]
    fn noise_between_two_close_sizes_hides_no_growth() {
        let series = [
            (10.0, 0.0004),
            (400.0, 0.0065),
            (500.0, 0.0092),
            (1000.0, 0.069),
        ];
        assert!(exponent(&series, LEAST_SECONDS).is_some_and(|it| (2.5..3.1).contains(&it)));
    }

    #[test]
    fn small_flat_or_erratic_times_tell_nothing() {
        assert!(growth(|n| 1.0 + n / 1000.0).is_none());
        assert!(growth(|_| 500.0).is_none());
        assert!(growth(|n| if n == 3200.0 { 900.0 } else { 1.0 + n / 50.0 }).is_none());
    }
}
