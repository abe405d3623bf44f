use super::*;
use Verdict::{Accepted, Presentation, WrongAnswer};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Accepted,
    Presentation,
    WrongAnswer,
}

fn verdict_of(mismatch: Mismatch) -> Verdict {
    if mismatch.is_only_layout() {
        Presentation
    } else {
        WrongAnswer
    }
}

const LINES: Rules = Rules {
    mode: Mode::Lines,
    tolerance: None,
    exact_integers: true,
    ignore_case: false,
    any_case_yes: false,
};
const BAEKJOON: Rules = Rules {
    mode: Mode::Baekjoon,
    ..LINES
};
const SPACES: Rules = Rules {
    mode: Mode::Spaces,
    ignore_case: true,
    ..CLOSE
};
const EXACT: Rules = Rules {
    mode: Mode::Exact,
    ..LINES
};
const CLOSE: Rules = Rules {
    mode: Mode::Tokens,
    tolerance: Some(Tolerance {
        absolute: Some(1e-6),
        relative: Some(1e-6),
    }),
    ..LINES
};

fn mismatch(answer: &str, output: &str, rules: Rules) -> Option<Mismatch> {
    compare(&mut answer.as_bytes(), &mut output.as_bytes(), rules)
        .unwrap()
        .mismatch
}

#[test]
fn each_mode_forgives_what_it_says() {
    let long = "7".repeat(500);
    let absolute = Rules {
        tolerance: Tolerance::new(Some(0.01), None).ok(),
        ..CLOSE
    };
    for (answer, output, rules, verdict) in [
        ("1 2\n3\n", "1 2 \r\n3\n\n\n", LINES, Accepted),
        ("", "\n", LINES, Accepted),
        ("2\n3\n3\n", "2 3 3\n", BAEKJOON, Accepted),
        ("85 8\n", "85 \n8\n", BAEKJOON, Accepted),
        ("1 2\n", "1  2\n", BAEKJOON, Presentation),
        ("1\n2\n", "1\t2\n", BAEKJOON, Presentation),
        ("1\n\n2\n", "1 \n2\n", BAEKJOON, Presentation),
        (" *\n", "*\n", BAEKJOON, Presentation),
        ("a 0.5\n", "A 0.50\n", SPACES, Accepted),
        ("a 0.5\n", "a 0.5 \n", SPACES, Presentation),
        (" *\n", "*\n", LINES, Presentation),
        ("1 2\n", "1\t2\n", LINES, Presentation),
        ("1\n2\n3\n", "1 2\n4\n", LINES, WrongAnswer),
        ("0.5\n", "0.50\n", LINES, WrongAnswer),
        ("1\n", "1", EXACT, Presentation),
        ("1\n", "1\r\n", EXACT, Presentation),
        (
            "Yes",
            "YES",
            Rules {
                ignore_case: true,
                ..LINES
            },
            Accepted,
        ),
        ("1 0.5 0", "1.0000000000\n.5 -1e-9", CLOSE, Accepted),
        ("1000000007", "1000000008", CLOSE, WrongAnswer),
        (
            "1000000007",
            "1000000008",
            Rules {
                exact_integers: false,
                ..CLOSE
            },
            Accepted,
        ),
        ("0.29", "0.30", absolute, Accepted),
        ("1000.0", "1000.02", absolute, WrongAnswer),
        ("1.5", "nan", CLOSE, WrongAnswer),
        ("1e999", "2e999", CLOSE, WrongAnswer),
        ("16", "0x10", CLOSE, WrongAnswer),
        (&long, &format!("+00{long}"), CLOSE, Accepted),
        (&format!("{long}1"), &format!("{long}2"), CLOSE, WrongAnswer),
        ("0.7777777", &format!("0.{long}"), CLOSE, Accepted),
    ] {
        let found = mismatch(answer, output, rules).map_or(Accepted, verdict_of);
        assert_eq!(found, verdict, "{answer:?} against {output:?}");
    }
}

#[test]
fn only_several_trailing_blanks_are_noted() {
    for (output, noted) in [
        ("1 \n2 ", false),
        ("1 \r\n2\r\n", false),
        ("1  \n2\n", true),
        ("1\n2  ", true),
    ] {
        let comparison = compare(&mut &b"1\n2\n"[..], &mut output.as_bytes(), LINES).unwrap();
        assert_eq!(comparison.extra_blanks, noted, "{output:?}");
    }
}

/// The rules as they are defined, on whole texts.
fn naive(answer: &[u8], output: &[u8], rules: Rules) -> Verdict {
    let rules = if rules.mode == Mode::Exact {
        EXACT
    } else {
        rules
    };
    let tokens = |text: &[u8]| -> Vec<Vec<u8>> {
        text.split(|&byte| is_blank(byte))
            .filter(|token| !token.is_empty())
            .map(Vec::from)
            .collect()
    };
    let layout = |text: &[u8]| -> Vec<Vec<u8>> {
        let mut shape: Vec<u8> = text
            .iter()
            .map(|&byte| if is_blank(byte) { byte } else { b'x' })
            .collect();
        shape.dedup_by(|a, b| (*a, *b) == (b'x', b'x'));
        shape
            .trim_ascii_end()
            .split(|&byte| byte == b'\n')
            .map(|line| line.trim_ascii_end().to_vec())
            .collect()
    };
    let gaps = |text: &[u8]| -> Vec<Vec<u8>> {
        layout(text)
            .join(&b'\n')
            .split(|&byte| byte == b'x')
            .map(Vec::from)
            .collect()
    };
    let are_alike = |a: &[u8], b: &[u8]| {
        a == b || a.len() == b.len() && a.iter().chain(b).all(|byte| b" \n".contains(byte))
    };
    let whitespace = |text: &[u8]| -> Vec<u8> {
        let mut shape: Vec<u8> = text
            .iter()
            .map(|&byte| if is_blank(byte) { byte } else { b'x' })
            .collect();
        shape.dedup_by(|a, b| (*a, *b) == (b'x', b'x'));
        shape
    };
    let (expected, found) = (tokens(answer), tokens(output));
    if expected.len() != found.len()
        || !expected
            .iter()
            .zip(&found)
            .all(|(a, b)| a == b || tokens_agree(a, b, &rules))
    {
        return WrongAnswer;
    }
    match rules.mode {
        Mode::Lines if layout(answer) != layout(output) => Presentation,
        Mode::Baekjoon
            if !gaps(answer)
                .iter()
                .zip(gaps(output))
                .all(|(a, b)| are_alike(a, &b)) =>
        {
            Presentation
        }
        Mode::Spaces if whitespace(answer) != whitespace(output) => Presentation,
        Mode::Exact if answer != output => Presentation,
        _ => Accepted,
    }
}

/// Hands out a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = buffer.len().min(self.1);
        self.0.read(&mut buffer[..count])
    }
}

#[test]
fn streaming_agrees_with_the_definition_on_random_texts() {
    let (zeros, blanks, digits) = ([b'0'; 70], [b' '; 200], [b'3'; 190]);
    let pieces: [&[u8]; 19] = [
        b" ", b" ", b"\n", b"\n", b"\r\n", b"\t", b"1", b"0", b"25", b".", b"-", b"e", b"E", b"a",
        b"\xb0", b"\0", &zeros, &blanks, &digits,
    ];
    let mut random = fastrand::Rng::with_seed(3);
    let mut seen = Vec::new();
    for _ in 0..60_000 {
        let mut parts: Vec<&[u8]> = (0..random.usize(..14))
            .map(|_| random.choice(pieces).unwrap())
            .collect();
        let answer = parts.concat();
        for _ in 0..random.usize(..3) {
            let at = random.usize(..=parts.len());
            let (removed, added) = (
                random.usize(..2),
                random.choice(pieces).filter(|_| random.bool()),
            );
            parts.splice(at..parts.len().min(at + removed), added);
        }
        let output = parts.concat();
        let rules = Rules {
            mode: random.choice(&Mode::NAMED[..5]).unwrap().1,
            tolerance: CLOSE.tolerance.filter(|_| random.bool()),
            exact_integers: random.bool(),
            ignore_case: random.bool(),
            any_case_yes: false,
        };
        let mut streams = [&answer, &output].map(|text| Trickle(text, 1 << random.usize(..9)));
        let [a, b] = &mut streams;
        let verdict = compare(a, b, rules)
            .unwrap()
            .mismatch
            .map_or(Accepted, verdict_of);
        let shown = (answer.escape_ascii(), output.escape_ascii());
        assert_eq!(
            verdict,
            naive(&answer, &output, rules),
            "\"{}\" \"{}\" {rules:?}",
            shown.0,
            shown.1
        );
        seen.push(verdict);
    }
    assert!(
        [Accepted, Presentation, WrongAnswer]
            .iter()
            .all(|verdict| seen.contains(verdict))
    );
}
