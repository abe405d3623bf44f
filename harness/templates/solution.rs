use std::io::Write;

use solutions::io;

fn main() {
    let mut input = io::stdin();
    let mut out = io::stdout();

    // This counts the tokens. Read yours with `let n: usize = input.read();` or `input.vec::<i64>(n)`.
    let mut count = 0;
    while !input.bytes().is_empty() {
        count += 1;
    }
    writeln!(out, "{count}").unwrap();
}
