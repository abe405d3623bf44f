//! Reads a statement: which fields it mentions, and what it claims about them.
//!
//! Nothing here looks at the examples, and nothing here needs to be right: every claim is tried on the
//! examples before a draft takes it.

mod chains;
mod claim;
mod equalities;
mod formula;
mod mentions;
mod numerals;
mod phrase;
mod prose;
mod qualities;
mod tokens;
mod vocabulary;

use std::ops::Range;

use harness_spec::syntax::Expr;

pub use claim::{Aspect, Claim, Fact, Limit, Reference, Side, Subject};
pub use mentions::{Content, InputFormat, Mention};
pub use phrase::{Phrase, is_among, is_generic};
use tokens::{Token, TokenKind};
pub use vocabulary::{Extent, NODES, Parameter, Path, Vocabulary};

const LONGEST_STATEMENT: usize = 64 << 10;
const LONGEST_SENTENCE: usize = 160;
const MOST_CLAIMS: usize = 400;
const MOST_COMMANDS: usize = 30;

/// The parts of a statement, the most trusted first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Input,
    Limits,
    Story,
    Subtask,
    /// The output, hints and examples.
    Other,
}

const HEADINGS: [(Section, &str); 4] = [
    (
        Section::Input,
        "입력|입력형식|입력설명|input|inputformat|inputspecification|theinput",
    ),
    (
        Section::Limits,
        "제한|제한사항|제한조건|제약|제약조건|제약사항|매개변수설명|constraints|limits",
    ),
    (
        Section::Story,
        "문제|문제설명|problem|problemstatement|description|statement",
    ),
    (
        Section::Other,
        "출력|출력형식|출력설명|힌트|노트|출처|예제|예제입력|예제출력|예제입력복사|output|outputformat|outputspecification|\
        sampleinput|sampleoutput|example|examples|note|notes|hint|scoring|입출력예|입출력예제|입출력예설명|followup",
    ),
];

/// A kind of query that the statement lists, as in `push X: …` or `2 l r: …`.
#[derive(Debug)]
pub struct Command {
    pub key: String,
    pub arguments: Vec<String>,
}

pub struct Statement<'a> {
    pub text: &'a str,
    pub format: InputFormat,
    pub claims: Vec<Claim>,
    pub commands: Vec<Command>,
    /// The input section, for a look at the whole of it.
    pub input: Phrase,
    pub story: Phrase,
    /// Small numbers that the input section gives a meaning, as in `0은 빈 칸`.
    pub codes: Vec<Code>,
    /// Whether an input holds several tests.
    pub has_tests: bool,
    /// Each place where a function's argument is named.
    pub uses: Vec<ArgumentUse>,
}

pub struct ArgumentUse {
    pub argument: String,
    pub at: usize,
    /// The words that describe it there.
    pub nouns: Vec<String>,
}

#[derive(Debug)]
pub struct Code {
    pub value: i128,
    pub span: Range<usize>,
}

/// One sentence while it is read.
struct Sentence<'a> {
    tokens: &'a [Token],
    section: Section,
    is_of_function: bool,
    /// For each token, whether it is part of a bound.
    in_bound: Vec<bool>,
    claims: Vec<Claim>,
}

impl Sentence<'_> {
    fn mark_bound(&mut self, tokens: Range<usize>) {
        self.in_bound[tokens].fill(true);
    }

    fn claim(&mut self, subject: Subject, fact: Fact, quoted: Range<usize>) {
        self.claim_at(subject, fact, quoted.clone(), quoted.start);
    }

    /// `at` is the token that tells which phrase the claim belongs to.
    fn claim_at(&mut self, subject: Subject, fact: Fact, quoted: Range<usize>, at: usize) {
        let last = quoted.end.min(self.tokens.len()) - 1;
        self.claims.push(Claim {
            subject,
            fact,
            span: self.tokens[quoted.start].span.start..self.tokens[last].span.end,
            at: self.tokens[at].span.start,
            sentence: self.tokens[0].span.start..self.tokens[self.tokens.len() - 1].span.end,
            section: self.section,
        });
    }
}

impl<'a> Statement<'a> {
    /// Takes what [`plain_text`] gives. A function's statement comes with a vocabulary.
    pub fn read(text: &'a str, vocabulary: Option<&Vocabulary>) -> Self {
        let mut statement = Self {
            text,
            format: InputFormat::default(),
            claims: Vec::new(),
            commands: Vec::new(),
            input: Phrase::new(&[]),
            story: Phrase::new(&[]),
            codes: Vec::new(),
            has_tests: false,
            uses: Vec::new(),
        };
        let (mut input, mut story) = (Vec::new(), Vec::new());
        for (section, part) in sections(text, vocabulary.is_some()) {
            let tokens = tokens::tokens(text, part, vocabulary);
            for line in tokens.split(|token| token.is("\n")) {
                statement.command(line);
                for sentence in sentences(line) {
                    statement.sentence(sentence, section, vocabulary.is_some());
                }
            }
            match section {
                Section::Story => story.extend(tokens),
                _ => input.extend(tokens),
            }
        }
        statement.input = Phrase::new(&input);
        statement.story = Phrase::new(&story);
        statement.has_tests = vocabulary.is_none() && statement.input.has("테스트| test");
        statement
    }

    fn sentence(&mut self, tokens: &[Token], section: Section, is_of_function: bool) {
        let mut sentence = Sentence {
            tokens,
            section,
            is_of_function,
            in_bound: vec![false; tokens.len()],
            claims: Vec::new(),
        };
        chains::read(&mut sentence);
        prose::read(&mut sentence);
        qualities::read(&mut sentence);
        if is_of_function {
            equalities::read(&mut sentence);
            self.argument_uses(tokens);
        } else if section == Section::Input {
            self.format.read(&sentence);
        }
        for formula in formula::formulas(tokens) {
            let after = Phrase::after(tokens, formula.end);
            let is_explained = after.starts("은|는|이면|면|이라|라면|인경우|일경우|로|으로|이|가|과|와|을|를|means|denotes|represents|for |if ")
                && !after.starts("이상|이하|이내");
            let is_plain = !sentence.in_bound[formula.start]
                && !matches!(tokens[formula.start].kind, TokenKind::Spelled(_));
            if let Some(value @ -1.0..=9.0) = super::expr::constant(&formula.expr)
                .filter(|_| is_explained && is_plain && section != Section::Story)
            {
                let span = tokens[formula.start].span.start..tokens[formula.end].span.end;
                self.codes.push(Code {
                    value: value as i128,
                    span,
                });
            }
        }
        sentence.claims.truncate(MOST_CLAIMS - self.claims.len());
        self.claims.append(&mut sentence.claims);
    }

    /// The words before a name describe it, and so do the rest if it is alone in its sentence.
    fn argument_uses(&mut self, tokens: &[Token]) {
        let is_argument = |token: &Token| token.kind == TokenKind::Argument;
        let is_alone = tokens.iter().filter(|token| is_argument(token)).count() == 1;
        for words in tokens.split_inclusive(is_argument) {
            if let Some(name) = words.last().filter(|last| is_argument(last))
                && let Some(path) = Path::of_name(&name.text)
            {
                self.uses.push(ArgumentUse {
                    argument: path.argument,
                    at: name.span.start,
                    nouns: phrase::nouns(if is_alone { tokens } else { words }),
                });
            }
        }
    }

    fn command(&mut self, line: &[Token]) {
        let quoted;
        let head = match line {
            [first, ..] if first.kind == TokenKind::Quoted => {
                quoted = tokens::tokens(&first.text, 0..first.text.len(), None);
                &quoted[..]
            }
            _ => match line.iter().position(|token| token.is(":")) {
                Some(colon) => &line[..colon],
                None => return,
            },
        };
        let Some((key, arguments)) = head.split_first() else {
            return;
        };
        let is_name = |token: &Token| {
            token.is_name() || token.text.len() == 1 && token.kind == TokenKind::Word
        };
        let key = match line[0].kind {
            TokenKind::Quoted => line[0].text.split(' ').next().unwrap_or_default(),
            _ => &self.text[key.span.clone()],
        };
        if key.is_ascii()
            && !key.is_empty()
            && arguments.iter().all(is_name)
            && self.commands.len() < MOST_COMMANDS
        {
            let arguments = arguments.iter().map(|name| name.text.clone()).collect();
            self.commands.push(Command {
                key: key.to_owned(),
                arguments,
            });
        }
    }
}

/// As much of a statement as is read, with no TeX in it.
pub fn plain_text(text: &str) -> String {
    let end = (0..=LONGEST_STATEMENT.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    super::tex::with_formulas_as_text(&text[..end.unwrap_or(0)])
}

/// The text as one formula, if it is nothing else.
pub fn whole_formula(text: &str) -> Option<Expr> {
    let tokens = tokens::tokens(text, 0..text.len(), None);
    let formula = formula::formula_at(&tokens, 0)?;
    (formula.end == tokens.len() && !formula.is_partial()).then_some(formula.expr)
}

/// The parts that matter, the most trusted first. With no input section, the story stands in for it.
/// A function has no input section, so there it stands in for the limits.
fn sections(text: &str, is_of_function: bool) -> Vec<(Section, Range<usize>)> {
    let mut parts = vec![(Section::Story, 0..0)];
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        at += line.len();
        let title: String = line
            .chars()
            .filter(|letter| letter.is_alphabetic())
            .take(30)
            .collect();
        let known = HEADINGS
            .iter()
            .find(|(_, titles)| line.len() < 40 && is_among(&title.to_lowercase(), titles));
        let is_heading = line.starts_with("## ");
        let is_subtask = ["서브태스크", "subtask", "small", "large"]
            .iter()
            .any(|word| title.to_lowercase().starts_with(word));
        match (known, parts.last_mut()) {
            (Some(&(section, _)), _) => parts.push((section, at..at)),
            _ if is_subtask && (is_heading || line.len() < 30) => {
                parts.push((Section::Subtask, at..at))
            }
            // The headings of a function's statement are its title and the parts of its story.
            _ if is_heading && is_of_function && !title.starts_with("입출력") => {
                parts.push((Section::Story, at..at))
            }
            _ if is_heading => parts.push((Section::Other, at..at)),
            (None, Some((_, part))) => part.end = at,
            (None, None) => {}
        }
    }
    parts.retain(|(section, part)| {
        *section != Section::Other && !text[part.clone()].trim().is_empty()
    });
    let has_bounds =
        |section| section == Section::Input || is_of_function && section == Section::Limits;
    if !parts.iter().any(|(section, _)| has_bounds(*section)) {
        for (section, _) in parts
            .iter_mut()
            .filter(|(section, _)| *section == Section::Story)
        {
            *section = Section::Input;
        }
    }
    // The last subtask has the full bounds, and the first bound that is read stays.
    parts.sort_by_key(|(section, part)| {
        (
            *section,
            if *section == Section::Subtask {
                text.len() - part.start
            } else {
                0
            },
        )
    });
    for (section, _) in parts
        .iter_mut()
        .filter(|(section, _)| *section == Section::Subtask)
    {
        *section = Section::Story;
    }
    parts
}

fn sentences(line: &[Token]) -> Vec<&[Token]> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, token) in line.iter().enumerate() {
        let ends_word = at > 0 && token.glued && line[at - 1].kind != TokenKind::Symbol
            || at > 0 && line[at - 1].is_any(")|]");
        let is_stop = token.is(".") && ends_word;
        if is_stop || at + 1 == line.len() || at - start >= LONGEST_SENTENCE {
            sentences.push(&line[start..at + usize::from(!is_stop)]);
            start = at + 1;
        }
    }
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}
