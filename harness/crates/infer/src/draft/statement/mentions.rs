//! The fields that the input section mentions, in order, and what it says of the lines they are on.

use std::ops::Range;

use harness_spec::syntax::Expr;

use super::Sentence;
use super::formula::{formula_at, formulas};
use super::phrase::{Phrase, ends_with_any, is_among, joins, nouns};
use super::prose::{ends_clause, subject_at};
use super::tokens::{Token, TokenKind, tokens};
use crate::draft::expr::has_names;

const MOST_MENTIONS: usize = 40;
const GIVES: &str = "주어|입력된|입력되|입력받|입력으로|입력한|입력합|들어온|들어오|나온|이루어|구성| contain| consist| given| follow| has | there | starts | begins | is ";
const LETTER_CLASSES: &str = "공백|숫자|소문자|대문자|알파벳|그리고|띄어쓰기";
const ORDINALS: [&str; 9] = [
    "둘째|두번째",
    "셋째|세번째",
    "넷째|네번째",
    "다섯",
    "여섯",
    "일곱",
    "여덟",
    "아홉",
    "열",
];
const TESTS: &str = "각테스트|각각의테스트|각케이스|각데이터|테스트케이스마다|each test|each case|each data|every test";

/// A phrase such as `나무의 수 N` or "the heights".
#[derive(Debug)]
pub struct Mention {
    pub name: Option<String>,
    /// Whether the name has an index, or the phrase speaks of several values.
    pub is_plural: bool,
    pub nouns: Vec<String>,
    pub content: Content,
    /// Its place in [`InputFormat::lines`].
    pub line: usize,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Unsaid,
    /// How many of something there are.
    Size,
    Number,
    Text,
}

/// What is said of one line of input, or of a run of like lines.
#[derive(Debug, Default)]
pub struct FormatLine {
    pub start: usize,
    pub is_repeated: bool,
    /// Whether it is said to be part of each test.
    pub is_in_tests: bool,
    /// The N of `N개의 줄`.
    pub rows: Option<Expr>,
    /// The M of `M개의 정수`.
    pub counts: Vec<Expr>,
    /// Whether its digits have no blanks between them.
    pub is_packed: bool,
}

#[derive(Debug, Default)]
pub struct InputFormat {
    pub mentions: Vec<Mention>,
    pub lines: Vec<FormatLine>,
}

impl InputFormat {
    pub(super) fn read(&mut self, sentence: &Sentence) {
        let tokens = sentence.tokens;
        let mut start = 0;
        for end in 1..=tokens.len() {
            let ends = end == tokens.len()
                || ends_clause(tokens, end - 1)
                    && !sentence.in_bound[end - 1]
                    && !tokens[end - 1].text.ends_with("같고")
                || starts_line(tokens, end);
            if ends && self.mentions.len().max(self.lines.len()) < MOST_MENTIONS {
                self.clause(sentence, start..end);
                self.mentions.truncate(MOST_MENTIONS);
                start = end;
            }
        }
    }

    fn knows(&self, name: &str) -> bool {
        self.mentions
            .iter()
            .any(|mention| mention.name.as_deref() == Some(name))
    }

    /// Takes in `⋮` and `A_M B_M` after a line `A_1 B_1`, which together stand for M lines.
    fn continues_rows(&mut self, tokens: &[Token]) -> bool {
        let Some(number) = self.lines.len().checked_sub(1) else {
            return false;
        };
        let base = |name: &str| {
            name.split(|letter: char| letter == '_' || letter.is_ascii_digit())
                .next()
                .map(str::to_owned)
        };
        let names: Vec<&Token> = tokens.iter().filter(|token| token.is_name()).collect();
        let mut before: Vec<&mut Mention> = self
            .mentions
            .iter_mut()
            .filter(|mention| mention.line == number)
            .collect();
        let bases = before.iter().map(|mention| base(mention.name.as_ref()?));
        if !names.is_empty() && !bases.eq(names.iter().map(|name| base(&name.text))) {
            return false;
        }
        for mention in &mut before {
            mention.name = mention.name.as_deref().and_then(base);
            mention.is_plural = true;
        }
        self.lines[number].is_repeated = true;
        if let Some((_, last)) = names.first().and_then(|name| name.text.split_once('_')) {
            self.lines[number].rows = Some(Expr::name(last));
        }
        true
    }

    fn clause(&mut self, sentence: &Sentence, range: Range<usize>) {
        let tokens = &sentence.tokens[range.clone()];
        let phrase = Phrase::new(tokens);
        let marker = marker_end(tokens);
        let is_sentinel = phrase.has("마지막|끝|종료| end | ends | terminat| last line")
            && phrase.has(" 0 | - 1 | zero| # |EOF| eof ")
            && !phrase.has("부터");
        let is_format = tokens
            .iter()
            .all(|token| token.is_name() || token.is_any("…|:|⋮"));
        if is_format && self.continues_rows(tokens) {
            return;
        }
        let body = range.start + marker.filter(|_| !tokens[0].is_english()).unwrap_or(0)..range.end;
        let has_new_name = body
            .clone()
            .any(|at| is_declared(sentence, at) && !self.knows(&sentence.tokens[at].text));
        let has_topic = subject_at(sentence, range.end)
            .references
            .iter()
            .any(|reference| !reference.is_vague());
        let is_given = phrase.has(GIVES);
        let opens_line = marker.is_some()
            || is_format
            || phrase.has(TESTS)
            || phrase.starts("followed by|then |이어서|그다음|다음으로|둘째|셋째");
        let introduces = opens_line
            || has_new_name
                && (is_given || phrase.has("로나타내|형식|형태") || self.mentions.is_empty())
            || !has_topic
                && phrase.has("주어진다|주어집니다|주어지고|주어지며|입력된다")
                && !phrase.has("경우|입력만");
        if let Some(line) = self.lines.last_mut().filter(|_| !opens_line) {
            line.is_packed |= is_packed(&phrase);
        }
        if is_sentinel || !introduces {
            return;
        }
        let goes_on = phrase.without(",").starts(
            "각줄|각각의줄|매줄|한줄에|each line|each of these|each of them|each containing",
        ) && self.lines.last().is_some_and(|line| line.is_repeated);
        if self.lines.is_empty() || opens_line && !goes_on {
            self.lines.push(FormatLine {
                start: tokens[0].span.start,
                ..FormatLine::default()
            });
        }
        let number = self.lines.len() - 1;
        describe_line(&mut self.lines[number], sentence, range);
        let mut start = body.start;
        let mut depth = 0;
        for at in body.clone() {
            let token = &sentence.tokens[at];
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            // `대문자와 공백으로 이루어진 문장` is one phrase.
            let lists_letters = phrase.has("이루어진|구성된")
                && Phrase::after(sentence.tokens, at + 1).starts(LETTER_CLASSES);
            if joins(token) && !lists_letters && depth <= 0 && !sentence.in_bound[at]
                || at + 1 == body.end
            {
                self.phrase(sentence, start..at + 1, number);
                start = at + 1;
            }
        }
    }

    fn phrase(&mut self, sentence: &Sentence, range: Range<usize>, line: usize) {
        let tokens = &sentence.tokens[range.clone()];
        let span = tokens[0].span.start..tokens[tokens.len() - 1].span.end;
        let mut names: Vec<&Token> = Vec::new();
        for at in range.filter(|&at| is_declared(sentence, at)) {
            let token = &sentence.tokens[at];
            if !self.knows(&token.text) && !names.iter().any(|name| name.text == token.text) {
                names.push(token);
            }
        }
        // The words of a bound, and what follows the noun, do not describe it.
        let end = tokens.iter().position(|token| {
            token.is_any("공백으로|공백을|빈|빈칸을|한|separated") && token.span.start > span.start
        });
        let mut nouns = nouns(
            &tokens[..end
                .filter(|&end| end > 1 && !tokens[end].is("한"))
                .unwrap_or(tokens.len())],
        );
        nouns.retain(|noun| !is_among(noun, "보다|작거나|크거나|이하|이상|넘지|않"));
        let phrase = Phrase::new(tokens);
        let content = content(&nouns, &phrase);
        let is_counted = tokens
            .iter()
            .any(|token| matches!(token.kind, TokenKind::Spelled(2..)))
            || phrase.has("개의|개가|들이");
        if names.is_empty() && !nouns.is_empty() {
            self.mentions.push(Mention {
                name: None,
                is_plural: is_counted,
                nouns,
                content,
                line,
                span,
            });
            return;
        }
        // In `세 정수 A, B, C` the words before A describe all three.
        let before = self
            .mentions
            .last()
            .filter(|before| before.line == line && before.name.is_some() && nouns.is_empty());
        let (nouns, content) = before.map_or((nouns, content), |before| {
            (before.nouns.clone(), before.content)
        });
        for name in names {
            self.mentions.push(Mention {
                name: Some(name.text.clone()),
                is_plural: name.kind != TokenKind::Name,
                nouns: nouns.clone(),
                content,
                line,
                span: span.clone(),
            });
        }
    }
}

fn is_packed(phrase: &Phrase) -> bool {
    phrase.has("공백없이|붙어서|띄어쓰기없이|빈칸없이|without spaces")
}

fn content(nouns: &[String], phrase: &Phrase) -> Content {
    let main = nouns
        .iter()
        .rev()
        .find(|noun| !is_among(noun, "정수|자연수|양|인"));
    let main = main.map_or("", String::as_str);
    let is_size = ends_with_any(main, "개수|갯수|횟수|크기|길이")
        || main == "수" && phrase.has("의수")
        || phrase.has(" number of | length of | size of ");
    if is_size {
        Content::Size
    } else if ends_with_any(main, "문자열|단어|이름|문장|문자|진수|아이디|알파벳|글자")
        && !phrase.has(" 10 진수|십진수")
        || phrase.has(" string| word| name| characters | letters ")
    {
        Content::Text
    } else if phrase.has("정수|자연수|실수| integer") {
        Content::Number
    } else {
        Content::Unsaid
    }
}

fn is_marker(token: &Token) -> bool {
    let text = token.text.as_str();
    let is_korean =
        text.starts_with('줄') && !text.starts_with("줄어") && !text.starts_with("줄이는")
            || ["째줄", "첫줄", "각줄", "다음줄", "마지막줄"]
                .iter()
                .any(|word| text.contains(word))
            || is_among(text, "행에|행에는|라인에|라인에는");
    token.kind == TokenKind::Word && (is_korean || token.is_any("line|lines"))
}

/// The token after the words that say which line is meant: `둘째 줄부터 N개의 줄에`.
fn marker_end(tokens: &[Token]) -> Option<usize> {
    let mut last = tokens.iter().position(is_marker)?;
    while let Some(gap) = tokens[last + 1..].iter().take(7).position(is_marker) {
        if !tokens[last].text.ends_with(['터', '과', '서']) && gap > 2 {
            break;
        }
        last += 1 + gap;
    }
    // In `정수가 한 줄에 하나씩 주어진다` the field comes first.
    let comes_late = tokens[..last].iter().any(|token| {
        token.kind == TokenKind::Word && ends_with_any(&token.text, "가|이") && !token.is("이")
    });
    let ends_clause =
        nouns(&tokens[last + 1..]).is_empty() && !tokens[last + 1..].iter().any(Token::is_name);
    Some(if comes_late || ends_clause {
        0
    } else {
        last + 1
    })
}

/// Whether the words on another line of input start here, in the middle of a sentence.
fn starts_line(tokens: &[Token], at: usize) -> bool {
    let next = Phrase::after(tokens, at);
    let after_comma = tokens[at - 1].is_any(",|and|;");
    next.starts("followed by")
        || after_comma && next.starts("둘째줄|셋째줄|넷째줄|두번째줄|세번째줄|다음줄|그다음줄|the second line|the third line|the next")
}

/// Whether the name at this token stands for a value that is given here.
fn is_declared(sentence: &Sentence, at: usize) -> bool {
    let tokens = sentence.tokens;
    if !tokens[at].is_name() {
        return false;
    }
    if sentence.in_bound[at] {
        // "An integer 1 ≤ n ≤ 9" declares n, and a remark in brackets does not.
        let start = (0..at).rev().find(|&before| !sentence.in_bound[before]);
        let is_compared = tokens[at.saturating_sub(1)..tokens.len().min(at + 2)]
            .iter()
            .any(|near| near.is_relation() || near.is(","));
        return is_compared && start.is_some_and(|start| tokens[start].kind == TokenKind::Word);
    }
    let after = Phrase::after(tokens, after_remark(tokens, at + 1));
    let is_argument =
        at > 1 && tokens[at - 1].is("(") && tokens[at - 1].glued && tokens[at - 2].is_name();
    let is_computed =
        is_argument || at > 0 && tokens[at - 1].is_any("+|-|*|^") || after.starts("+|-|*|^|=|~");
    let qualifies =
        after.starts("의|개|번|에|명|줄|일간|행|열|진|축|th ") && !after.starts("의값이|의값을");
    !is_computed && !qualifies && !counts_things(tokens, at + 1)
}

/// Skips a remark in brackets that starts at this token.
fn after_remark(tokens: &[Token], at: usize) -> usize {
    let opens = tokens.get(at).is_some_and(|token| token.is("("));
    let length = tokens.iter().skip(at).position(|token| token.is(")"));
    length
        .filter(|_| opens)
        .map_or(at, |length| at + length + 1)
}

/// Whether a plural such as "space-separated integers" starts at this token.
fn counts_things(tokens: &[Token], at: usize) -> bool {
    let words = tokens
        .iter()
        .skip(at)
        .take(6)
        .take_while(|token| token.is_english() || token.is("-"));
    let mut words = words.take_while(|token| {
        !token.is_any("the|of|and|is|denoting|representing|indicating|which|where|with|in")
    });
    words.any(|token| token.is_any("integers|numbers|lines|words|strings|characters|values|rows|tests|cases|letters|digits|pairs"))
}

fn describe_line(line: &mut FormatLine, sentence: &Sentence, range: Range<usize>) {
    let clause = &sentence.tokens[range.clone()];
    let phrase = Phrase::new(clause);
    line.is_repeated |= phrase.has(
        "줄부터|각줄|줄마다|한줄에하나씩|한줄에한|각각의줄|여러줄| each line| per line| lines ",
    );
    line.is_packed |= is_packed(&phrase);
    line.is_in_tests |= phrase.has(TESTS);
    let last = phrase.without("첫째|첫번째|첫").without("줄부터");
    if let Some(index) = ORDINALS
        .iter()
        .position(|ordinal| last.starts(ordinal))
        .filter(|_| phrase.starts("첫") && phrase.has("줄까지"))
    {
        line.rows = Some(Expr::integer(index as i128 + 2));
    }
    for formula in formulas(clause) {
        let end = after_remark(clause, formula.end);
        let after = Phrase::after(clause, end);
        let is_one = formula.expr == Expr::integer(1);
        if sentence.in_bound[range.start + formula.start] || is_one {
            continue;
        }
        if after
            .without("개의|개")
            .without("각")
            .starts("줄|행|lines|rows|input lines")
        {
            line.is_repeated = true;
            line.rows = Some(formula.expr);
        } else if after.starts("번째줄까지|번째줄에걸쳐|줄까지") && has_names(&formula.expr)
        {
            let name = clause[formula.start..formula.end]
                .iter()
                .find(|token| token.is_name());
            line.is_repeated = true;
            line.rows = name.map(|name| Expr::name(&name.text));
        } else if after.starts("개|명")
            || counts_things(clause, end)
            || Phrase::before(clause, formula.start).ends("길이|길이가|length")
            || matches!(clause[formula.start].kind, TokenKind::Spelled(_)) && !after.starts("번")
        {
            line.counts.push(formula.expr);
        }
    }
    for token in clause {
        if let TokenKind::Series { last } = &token.kind {
            let last = tokens(last, 0..last.len(), None);
            if let Some(formula) = formula_at(&last, 0) {
                line.counts.push(formula.expr);
            }
        }
    }
}
