//! Equalities in words: `길이는 3입니다`, `a와 b의 길이는 같습니다`, "the number of nodes is n", "an m x n grid".

use harness_spec::syntax::{Expr, ExprKind, Operator};

use super::Sentence;
use super::claim::{Aspect, Fact, Subject};
use super::formula::{Formula, formula_at, formulas};
use super::phrase::Phrase;
use super::prose::{ends_topic, subject_at};
use super::tokens::TokenKind;
use super::vocabulary::{Extent, Path};
use crate::draft::expr::constant;

const GRIDS: &str = "배열|격자|크기|행렬| grid | matri| board | array | image | maze ";

pub fn read(sentence: &mut Sentence) {
    let tokens = sentence.tokens;
    let whole = Phrase::new(tokens);
    for formula in formulas(tokens) {
        if sentence.in_bound[formula.start] {
            continue;
        }
        let quoted = formula.start.saturating_sub(2)..formula.end + 1;
        if let ExprKind::Binary(Operator::Mul, height, width) = &formula.expr.kind
            && whole.has(GRIDS)
        {
            let sides = Fact::Sides(Some([(**height).clone(), (**width).clone()]));
            sentence.claim(Subject::default(), sides, quoted);
        } else if let Some((subject, value)) = equality(sentence, &formula) {
            sentence.claim(subject, Fact::Equal(value), quoted);
        } else if Phrase::after(tokens, formula.end)
            .without("이|가")
            .starts("아닙니다|아니다")
        {
            for name in subject_at(sentence, formula.start).names() {
                let differs = Expr::name(name).with(Operator::Ne, formula.expr.clone());
                sentence.claim(Subject::default(), Fact::Holds(differs), quoted.clone());
            }
        }
    }
    if whole.has("정사각| square matrix | square grid ") {
        sentence.claim(Subject::default(), Fact::Sides(None), 0..tokens.len());
    }
    let is_same_length = |at: usize| {
        let is_length =
            Path::of_name(&tokens[at].text).is_some_and(|path| path.extent != Extent::Value);
        is_length
            && Phrase::after(tokens, at + 1)
                .without("는|가")
                .without("서로|모두|항상")
                .starts("같|동일")
    };
    if whole.has("길이가같| same length | same size | equal length")
        || (0..tokens.len()).any(is_same_length)
    {
        let names = Vec::from_iter(
            tokens
                .iter()
                .filter(|token| token.kind == TokenKind::Argument),
        );
        for pair in names.windows(2) {
            let subject = Subject::named(&pair[1].text, Aspect::Length);
            sentence.claim(
                subject,
                Fact::Equal(Expr::name(&pair[0].text)),
                0..tokens.len(),
            );
        }
    }
}

/// What is said to equal this formula, or to differ from it by a constant.
fn equality(sentence: &Sentence, formula: &Formula) -> Option<(Subject, Expr)> {
    let tokens = sentence.tokens;
    let before = Phrase::before(tokens, formula.start);
    let after = Phrase::after(tokens, formula.end);
    let (subject, value) = (subject_at(sentence, formula.start), formula.expr.clone());
    if before.ends("길이가|길이|크기가") && after.starts("인|짜리") {
        return Some((
            Subject {
                aspect: Aspect::Length,
                ..subject
            },
            value,
        ));
    }
    let topic = formula
        .start
        .checked_sub(1 + usize::from(before.ends("항상|모두|always|exactly")))?;
    if !ends_topic(tokens, topic) {
        return None;
    }
    if formula.end == tokens.len()
        || after
            .without("개")
            .starts("입니다|이다|이며|이고|와같|과같|와동일|과동일")
    {
        return Some((subject, value));
    }
    let step = formula_at(tokens, formula.end + 1)
        .filter(|step| after.starts("보다") && constant(&step.expr).is_some())?;
    let is_less = Phrase::after(tokens, step.end).starts("작|짧|적");
    let operator = if is_less {
        Operator::Sub
    } else {
        Operator::Add
    };
    Some((subject, value.with(operator, step.expr)))
}
