//! Whatever the text and the examples are, drafting ends, and a draft accepts its examples.

use fastrand::Rng;
use harness_spec::Spec;
use harness_spec::syntax::Tree;

use super::function_draft;
use crate::draft::{Draft, from_statement};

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
    let Some(guess) = sound_guess(&draft, statement) else {
        return false;
    };
    assert!(
        examples
            .iter()
            .all(|example| guess.validate(example).is_ok()),
        "{statement:?}"
    );
    true
}

fn sound_guess(draft: &Draft, statement: &str) -> Option<Spec> {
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
    Some(Spec::parse(&draft.guess()?).unwrap())
}

#[test]
fn any_constraints_give_a_sound_draft_or_none() {
    const WORDS: &str = "a¦b¦n¦`¦.length¦[i]¦[0]¦[1]¦[n - 1]¦ == ¦ <= ¦의 길이¦의 원소¦ x ¦ = [u_i, v_i]¦u_i¦[시각, 무게]¦무게¦Node.val¦ grid ¦number of nodes is ¦입니다¦와 ¦ 같습니다¦정사각¦\n1 <= a.length <= 9\n¦\nn == b.length\n¦\na.length == b.length - 1\n¦\nb[i].length == a.length\n";
    const VALUES: [&str; 14] = [
        "3",
        "-1.5",
        "true",
        "null",
        "\"\"",
        "\"a 가\"",
        "[]",
        "[1,2]",
        "[1,null]",
        "[[1,2],[3,4]]",
        "[[],[5]]",
        "[\"a\",\"b\"]",
        "[[\"ab\",\"c\"]]",
        "[[[1]]]",
    ];
    let words: Vec<&str> = WORDS.split('¦').collect();
    let mut guesses = 0;
    for seed in 0..2 * ROUNDS {
        let mut rng = Rng::with_seed(seed);
        let mut text = "Constraints:\n".to_owned();
        for _ in 0..rng.usize(..60) {
            text += words[rng.usize(..words.len())];
            let pieces = rng.usize(..2);
            text += &statement(&mut rng, pieces);
        }
        let count = rng.usize(1..3);
        let mut value = || VALUES[rng.usize(..VALUES.len())];
        let b = value();
        let examples = Vec::from_iter((0..count).map(|_| format!("a = {}\nb = {b}", value())));
        if let Ok(draft) =
            function_draft(&text, &Vec::from_iter(examples.iter().map(String::as_str)))
        {
            guesses += u64::from(sound_guess(&draft, &text).is_some());
        }
    }
    assert!(
        guesses > ROUNDS / 20,
        "only {guesses} texts got as far as a guess"
    );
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
