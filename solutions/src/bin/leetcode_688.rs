//! LeetCode 688: the chance that a knight is still on the board after k random jumps.

use solutions::knight::stay_probability;

fn main() {
    let mut input = solutions::io::stdin();
    let (size, jumps) = (input.read(), input.read());
    let start = (input.read(), input.read());
    println!("{:.12}", stay_probability(size, start, jumps));
}
