//! A short, fixed piece of work, whose time tells how fast this machine is just now.
//!
//! A profile's `workload` is this very work's time on the judge, so a change here needs a new figure there.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The quickest counts, since the system may have paused any one of them.
const TRIES: usize = 5;

pub fn time_of_the_workload() -> Duration {
    let sorted: Vec<u32> = (0..1 << 22).collect();
    quickest(fill_a_table) + quickest(|| search_far_apart(&sorted))
}

fn quickest(work: impl Fn() -> u32) -> Duration {
    let time = |_| {
        let began = Instant::now();
        black_box(work());
        began.elapsed()
    };
    (0..TRIES).map(time).min().unwrap_or_default()
}

/// For the processor: a longest common subsequence.
fn fill_a_table() -> u32 {
    const LENGTH: u32 = 1500;
    let text: Vec<u32> = black_box((0..LENGTH).map(|at| scattered(at) >> 30).collect());
    let mut row = vec![0_u32; text.len()];
    for &letter in text.iter().rev() {
        let (mut diagonal, mut left) = (0_u32, 0);
        for (cell, &other) in row.iter_mut().zip(&text) {
            let matched = diagonal.wrapping_add(u32::from(letter == other));
            left = matched.max(left).max(*cell);
            diagonal = std::mem::replace(cell, left);
        }
    }
    row[row.len() - 1]
}

/// For the memory: binary searches in 16 MB, each of which waits for the one before.
fn search_far_apart(sorted: &[u32]) -> u32 {
    const SEARCHES: u32 = 12_000;
    let mut found = 0;
    for step in 0..SEARCHES {
        let wanted = scattered(found ^ step) >> 10;
        found = sorted.partition_point(|&it| it < wanted) as u32;
    }
    found
}

fn scattered(number: u32) -> u32 {
    (number ^ number >> 7).wrapping_mul(0x9E37_79B1)
}
