//! Takes the modulus only at the end, long after the counts have wrapped around.

use solutions::grid::{neighbours, KNIGHT};

fn main() {
    let mut input = solutions::io::stdin();
    let (rows, columns): (usize, usize) = (input.read(), input.read());
    let mut best = vec![vec![(u32::MAX, 0_i64); columns]; rows];
    best[0][0] = (0, 1);
    let mut queue = std::collections::VecDeque::from([(0, 0)]);
    while let Some(cell) = queue.pop_front() {
        let (jumps, routes) = best[cell.0][cell.1];
        for (r, c) in neighbours(cell, (rows, columns), &KNIGHT) {
            if best[r][c].0 == u32::MAX {
                queue.push_back((r, c));
            }
            if best[r][c].0 > jumps {
                best[r][c] = (jumps + 1, best[r][c].1 + routes);
            }
        }
    }
    match best[rows - 1][columns - 1] {
        (u32::MAX, _) => println!("None"),
        (jumps, routes) => println!("{jumps} {}", routes % 1_000_000_009),
    }
}
