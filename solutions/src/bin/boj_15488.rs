//! Baekjoon 15488: the chance that a knight is still on the board after k random jumps, with cells
//! counted from 1.

use solutions::knight::stay_probability;

fn main() {
    let mut input = solutions::io::stdin();
    let size = input.read();
    let (x, y): (usize, usize) = (input.read(), input.read());
    let jumps = input.read();
    println!("{:.12}", stay_probability(size, (x - 1, y - 1), jumps));
}
