//! Baekjoon 11084: the fewest jumps that take a knight from corner to corner of an r by c board, and
//! how many routes are that short.

use std::collections::VecDeque;

use solutions::grid::{neighbours, KNIGHT};
use solutions::modular::Mod;

type Count = Mod<1_000_000_009>;

fn main() {
    let mut input = solutions::io::stdin();
    let (rows, columns): (usize, usize) = (input.read(), input.read());

    let mut distance = vec![vec![None; columns]; rows];
    let mut routes = vec![vec![Count::new(0); columns]; rows];
    distance[0][0] = Some(0);
    routes[0][0] = Count::new(1);
    let mut queue = VecDeque::from([(0, 0, 0_u32)]);
    while let Some((row, column, jumps)) = queue.pop_front() {
        let arriving = routes[row][column];
        for (r, c) in neighbours((row, column), (rows, columns), &KNIGHT) {
            if distance[r][c].is_none() {
                distance[r][c] = Some(jumps + 1);
                queue.push_back((r, c, jumps + 1));
            }
            if distance[r][c] == Some(jumps + 1) {
                routes[r][c] += arriving;
            }
        }
    }

    match distance[rows - 1][columns - 1] {
        Some(jumps) => println!("{jumps} {}", routes[rows - 1][columns - 1]),
        None => println!("None"),
    }
}
