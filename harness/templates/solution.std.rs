use std::io::{self, BufWriter, Read, Write};

fn main() {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    let mut tokens = text.split_ascii_whitespace();
    let mut out = BufWriter::new(io::stdout().lock());

    // This counts the tokens. Read yours with `let n: usize = tokens.next().unwrap().parse().unwrap();`.
    let count = tokens.by_ref().count();
    writeln!(out, "{count}").unwrap();
}
