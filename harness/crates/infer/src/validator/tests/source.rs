//! What the source alone gives, with no compiler.

use super::{fixtures, snapshot};
use crate::validator::candidate::Candidate;
use crate::validator::{Learned, cpp, settle, walk};

fn first_candidate(source: &str) -> Option<Candidate> {
    let (mut schema, checks) = walk::walk(&cpp::parse(&[source.into()]));
    let blocks = settle::settle(&mut schema, &checks);
    Candidate::new(schema, blocks.into())
}

#[test]
fn each_idiom_gives_its_description() {
    for fixture in fixtures("source") {
        let candidate = first_candidate(&fixture.source).expect(&fixture.source);
        let learned = Learned {
            has_true_bounds: candidate.schema.has_true_bounds(),
            text: candidate.text,
            wider: None,
        };
        snapshot(&fixture, Ok(learned));
    }
}

#[test]
fn no_source_makes_the_walk_panic_or_stall() {
    let pieces = [
        "(",
        ")",
        "{",
        "}",
        "[",
        "]",
        ";",
        "-",
        "*",
        "!",
        "0",
        "n",
        "i",
        "\"",
        "'",
        "<",
        "break;",
        "return;",
        "inf.readEoln();",
        "170141183460469231731687303715884105727",
        "1e999",
        "\"[^\"",
        "for (;;)",
        "if (n)",
        "main();",
        "가",
    ];
    let fixtures = fixtures("source");
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let source = &fixtures[rng.usize(..fixtures.len())].source;
        let mut words: Vec<&str> = source.split_inclusive([' ', '(', ',', ';']).collect();
        for _ in 0..rng.usize(1..4) {
            let (at, other) = (rng.usize(..words.len()), words[rng.usize(..words.len())]);
            words[at] = if rng.bool() {
                other
            } else {
                pieces[rng.usize(..pieces.len())]
            };
        }
        first_candidate(&words.concat());
    }
    for piece in [
        "(",
        "{",
        "-",
        "if (n) ",
        "n + ",
        "n = n * n;",
        "if (n > 1) return 0;",
        "for (;;) ",
        "a[0]",
        "[&]{",
        "f(f(n));",
    ] {
        first_candidate(&format!(
            "#define a a a a a a a a a
            int f(int n) {{ return f(n) + f(n); }}
            int main() {{ int n = inf.readInt(1, 9); {} inf.readInt(1, n); }}",
            piece.repeat(2000)
        ));
    }
}
