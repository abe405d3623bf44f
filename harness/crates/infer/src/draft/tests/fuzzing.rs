//! Whatever the text and the examples are, drafting ends, and a draft accepts its examples.

use fastrand::Rng;
use harness_spec::Spec;
use harness_spec::syntax::Tree;

use crate::draft::from_statement;

const ROUNDS: u64 = 200;
const PIECES: &str = r#"첫째 줄에 ¦둘째 줄부터 N개의 줄에 ¦각 테스트 케이스는 ¦주어진다. ¦N¦M¦A_i¦A_{i,j}¦A_1, A_2, ..., A_N¦1, 2, …, ¦S의 길이¦은 ¦는 ¦과 ¦, ¦개의 ¦ ≤ ¦ < ¦≥¦≠¦(1 ≤ N ≤ 50)¦(0 ≤ A_i ≤ N)¦(¦)¦{¦}¦[¦]¦|¦$¦\¦\le ¦\frac¦\texttt{¦^¦_¦-¦*¦/¦~¦∈¦∑¦.¦:¦'¦"¦`¦“¦0¦1¦2¦7¦100,000¦10^9¦10^{999999}¦9^9^9¦0.5¦1e18¦99999999999999999999999조조조¦10억¦백만¦두 ¦²¦보다 작거나 같은 ¦이상 ¦이하¦을 넘지 않는다¦부터 ¦까지¦자리 수¦자연수¦문자열¦알파벳 소문자¦공백으로 이루어¦로만 ¦중 하나¦서로 다르다¦오름차순¦트리¦합은 ¦절댓값이 ¦의 배수¦소수¦적어도 하나¦마지막 줄에는 0¦The first line contains ¦ integers ¦ and ¦ is ¦at most ¦between ¦distinct ¦min(¦max¦row¦repeat¦İ¦ℓ¦ß¦😀¦ "#;
const BREAKS: [&str; 6] = [
    "\n",
    "\r\n",
    "\n## 입력\n",
    "\n## 제한\n",
    "\n- ",
    "\u{1b}\0",
];
const TOKENS: [&str; 20] = [
    "0",
    "1",
    "1",
    "2",
    "2",
    "3",
    "3",
    "5",
    "-1",
    "-0",
    "007",
    "1.50",
    "ab",
    "#.#",
    "\"\\",
    "가",
    "1:2",
    "9223372036854775807",
    "-9223372036854775808",
    "1000000000000000000000000000000000000000000",
];
const EXAMPLES: [&str; 6] = [
    "3\n1 2 3\n",
    "4 3\n1 2\n2 3\n2 4\n",
    "2 3\n.#.\n##S\n",
    "7\n",
    "ab cd\n",
    "2\n2\n5 6\n1\n7\n",
];

fn statement(rng: &mut Rng, pieces: usize) -> String {
    let all: Vec<&str> = PIECES.split('¦').collect();
    let piece = |_| {
        if rng.u8(..25) == 0 {
            BREAKS[rng.usize(..BREAKS.len())]
        } else {
            all[rng.usize(..all.len())]
        }
    };
    (0..pieces).map(piece).collect()
}

fn example(rng: &mut Rng) -> Vec<u8> {
    if rng.bool() {
        return EXAMPLES[rng.usize(..EXAMPLES.len())].into();
    }
    let kinds = rng.usize(4..=TOKENS.len());
    let mut text = String::new();
    for _ in 0..rng.usize(1..5) {
        let tokens: Vec<&str> = (0..rng.usize(..4))
            .map(|_| TOKENS[rng.usize(..kinds)])
            .collect();
        text += &tokens.join(" ");
        text += ["\n", "\n", " \r\n"][rng.usize(..3)];
    }
    text.into_bytes()
}

/// Whether there was a guess.
fn drafts_soundly(statement: &str, examples: &[Vec<u8>]) -> bool {
    let Ok(draft) = from_statement(Some(statement), examples) else {
        return false;
    };
    let text = draft.written(&|note| format!("{note:?}"));
    assert!(Tree::parse(&text).is_ok(), "{statement:?}\n{text}");
    assert!(
        !text.contains(|letter: char| letter.is_control() && letter != '\n'),
        "{text:?}"
    );
    assert_eq!(
        Spec::parse(&text).is_ok(),
        draft.unknowns().is_empty(),
        "{statement:?}\n{text}"
    );
    let Some(guess) = draft.guess() else {
        return false;
    };
    let spec = Spec::parse(&guess).unwrap();
    assert!(
        examples
            .iter()
            .all(|example| spec.validate(example).is_ok()),
        "{statement:?}\n{guess}"
    );
    true
}

#[test]
fn any_text_gives_a_sound_draft_or_none() {
    let mut guesses = 0;
    for seed in 0..ROUNDS {
        let mut rng = Rng::with_seed(seed);
        let pieces = rng.usize(..80);
        let statement = statement(&mut rng, pieces);
        let examples: Vec<Vec<u8>> = (0..rng.usize(1..3)).map(|_| example(&mut rng)).collect();
        guesses += u64::from(drafts_soundly(&statement, &examples));
    }
    assert!(
        guesses > ROUNDS / 20,
        "only {guesses} texts got as far as a guess"
    );
}

#[test]
fn long_and_repetitive_input_ends() {
    for piece in [
        "(",
        "-",
        "|",
        "2^",
        "N, ",
        "1 ≤ N ≤ ",
        "N은 ",
        "같은 ",
        "A_1, …, ",
        "줄에 ",
    ] {
        drafts_soundly(&piece.repeat(500), &[b"2\n1 2\n".to_vec()]);
    }
    for example in [
        "1\n".repeat(3000),
        "2 ".repeat(3000),
        "0\n\n".repeat(500),
        "1 1\n1\n".repeat(500),
    ] {
        drafts_soundly(
            &statement(&mut Rng::with_seed(1), 300),
            &[example.into_bytes()],
        );
    }
}
