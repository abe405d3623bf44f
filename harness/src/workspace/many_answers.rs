//! Whether a problem takes several outputs for one input, so that a different one need not be wrong.

use harness_compare::Mode;

use super::Problem;
use crate::model::ByteSize;
use crate::text::document::Document;
use crate::text::names::composed;

pub const STATEMENT_FILE: &str = "statement.md";

const VERBS: [&str; 8] = [
    "print", "output", "return", "report", "write", "display", "printed", "returned",
];
const NEGATIONS: [&str; 4] = ["not", "don't", "never", "without"];
/// With "any" or "also", one of these says what the judge takes.
const APPROVALS: [&str; 5] = [
    "accepted",
    "acceptable",
    "will do",
    "is fine",
    "considered correct",
];
const OTHER_ANSWERS: [&str; 7] = [
    "one possible answer",
    "any one answer",
    "are also valid",
    "both acceptable",
    "another valid answer",
    "also a valid answer",
    "another accepted",
];
/// With a word for returning in the same sentence.
const CHANCES: [&str; 5] = [
    "a random",
    "randomly",
    "equal probability",
    "same probability",
    "equally likely",
];
/// With a word for printing or returning in the same sentence. Blanks are left out, since writers differ in them.
const KOREAN_FREEDOMS: [&str; 11] = [
    "아무거나",
    "아무것이나",
    "아무것이든",
    "아무답",
    "아무방법",
    "아무하나",
    "그중하나",
    "중하나만",
    "중한가지",
    "어느것을",
    "어떤것을출력",
];
const KOREAN_VERBS: [&str; 5] = ["출력", "반환", "return", "쓴다", "구한다"];
const FREE_ORDERS: [&str; 6] = [
    "inanyorder",
    "아무순서",
    "임의의순서로출력",
    "순서는상관없",
    "순서는상관이없",
    "순서는관계없",
];

/// What a statement leaves to the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Freedom {
    Order,
    Answer,
}

pub fn freedom_in(statement: &str) -> Option<Freedom> {
    let text = composed(statement).to_lowercase();
    text.split(['.', '\n'])
        .filter_map(freedom_in_sentence)
        .max()
}

fn freedom_in_sentence(sentence: &str) -> Option<Freedom> {
    let words = sentence.split(|it: char| !it.is_alphanumeric() && it != '\'');
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let (spaced, joined) = (format!(" {} ", words.join(" ")), words.concat());
    let says = |phrases: &[&str]| phrases.iter().any(|it| spaced.contains(&format!(" {it} ")));
    let has = |parts: &[&str]| parts.iter().any(|part| joined.contains(part));

    let is_verb = |word: &str| VERBS.contains(&word);
    let asks_for_any = (0..words.len()).any(|at| {
        let is_negated = words[at.saturating_sub(3)..at]
            .iter()
            .any(|it| NEGATIONS.contains(it));
        match words[at..] {
            ["find", "any", ..] => at == 0,
            [verb, "any", ..] | [verb, "out" | "just", "any", ..] => is_verb(verb) && !is_negated,
            ["any", "of", "them" | "these", "can" | "may", "be", verb, ..] => is_verb(verb),
            _ => false,
        }
    });
    let is_about_output = says(&VERBS) || has(&KOREAN_VERBS);
    let is_random = says(&["return", "returns", "returned", "returning"]) && says(&CHANCES);
    let breaks_a_tie = says(&["multiple", "several", "more than one"])
        && says(&VERBS)
        && says(&["any of", "any one"]);
    let lets_choose = says(&["return"]) && says(&["any one of them"]);
    if asks_for_any
        || lets_choose
        || breaks_a_tie
        || is_random
        || says(&OTHER_ANSWERS)
        || is_about_output && has(&KOREAN_FREEDOMS)
    {
        Some(Freedom::Answer)
    } else if has(&FREE_ORDERS) {
        is_about_output.then_some(Freedom::Order)
    } else {
        let is_about_answers =
            is_about_output || says(&["answer", "answers", "solution", "solutions", "any of them"]);
        let also_takes = says(&["also accepted", "also be accepted"]);
        let takes_any = is_about_answers && says(&["any"]) && says(&APPROVALS);
        let is_tolerance = says(&["within", "error", "precision"]);
        ((also_takes || takes_any) && !is_tolerance).then_some(Freedom::Answer)
    }
}

impl Problem {
    /// Whether an output can be right and still fail the problem's comparison.
    pub fn has_many_answers(&self) -> bool {
        let rules = self.settings.rules();
        match self.settings.special_judge {
            Some(false) => return false,
            // With a tolerance, that may be all that the special judge is for.
            Some(true) if rules.tolerance.is_none() => return true,
            _ => {}
        }
        let ignores_order = matches!(rules.mode, Mode::Unordered | Mode::UnorderedNested);
        match freedom_in(&self.statement_text()) {
            Some(Freedom::Order) => !ignores_order,
            freedom => freedom.is_some(),
        }
    }

    /// Whether the tests were chosen to have a single answer each. No draft can keep that promise.
    pub fn promises_one_answer(&self) -> bool {
        const PROMISES: [&str; 3] = [
            "exactly one solution",
            "only one valid answer",
            "exactly one answer",
        ];
        let text = self.statement_text().to_lowercase().replace(['*', '_'], "");
        self.settings.special_judge != Some(false)
            && PROMISES.iter().any(|promise| text.contains(promise))
    }

    /// Empty if it has none that can be read.
    pub(super) fn statement_text(&self) -> String {
        let statement = Document::read(&self.file(STATEMENT_FILE), String::new(), ByteSize::mb(1));
        statement.map(|it| it.text).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::Freedom::*;
    use super::*;

    #[test]
    fn only_a_sentence_about_the_output_gives_freedom() {
        for (statement, freedom) in [
            ("If several routes tie, print any.", Some(Answer)),
            ("You may output **any** of them", Some(Answer)),
            (
                "With multiple peaks, return the index of any of them.",
                Some(Answer),
            ),
            ("Any of them may be printed.", Some(Answer)),
            ("Find any grid with these sums.", Some(Answer)),
            ("One possible answer is [2,1].", Some(Answer)),
            ("Return the root of any one of them.", Some(Answer)),
            ("Any of them is considered correct.", Some(Answer)),
            ("Stop if you find any wall.", None),
            ("Any valid answer will be accepted.", Some(Answer)),
            ("Note that [2,1] is also accepted.", Some(Answer)),
            ("답이 여럿이면 아무 거나 출력한다.", Some(Answer)),
            ("여러 가지라면 그 중 하나를 출력한다.", Some(Answer)),
            ("Print the pairs in any order.", Some(Order)),
            ("Print how many of them are red.", None),
            ("If any of them is red, print NO.", None),
            ("Do not print any blank line.", None),
            ("Do not print anything else.", None),
            ("You may visit the towns in any order.", None),
            ("그 중 하나를 골라 먹는다. 합을 출력한다.", None),
        ] {
            assert_eq!(freedom_in(statement), freedom, "{statement}");
        }
    }
}
