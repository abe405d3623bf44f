//! Parses the statements of a description: lines, repeats, choices, `let` and `require`.

mod expr;
mod item;

use super::lex::{self, Lexeme, Token};
use super::{Name, Span, Statement, StatementKind, Tree, nearest};
use crate::errors::{Encountered, Fault, Form, SpecError, Wanted};

const MAX_BYTES: usize = 64 * 1024;
const MAX_NESTING: usize = 8;

type Parsed<T> = Result<T, SpecError>;

struct Parser<'a> {
    text: &'a str,
    lexemes: Vec<Lexeme<'a>>,
    at: usize,
    /// How many repeats, arrays and choices lie around this place.
    nesting: usize,
    /// The token at which the expression being read began.
    expression_start: usize,
    expression_depth: usize,
}

pub fn parse(text: &str) -> Parsed<Tree> {
    if text.len() > MAX_BYTES {
        return Err(Fault::TooLong.at(&(0..0)));
    }
    let mut parser = Parser {
        text,
        lexemes: lex::lex(text)?,
        at: 0,
        nesting: 0,
        expression_start: 0,
        expression_depth: 0,
    };
    let statements = parser.statements()?;
    match parser.peek() {
        Token::End => Ok(Tree { statements }),
        _ => Err(parser.fail(Fault::ClosesNothing)),
    }
}

impl<'a> Parser<'a> {
    fn lexeme(&self, ahead: usize) -> &Lexeme<'a> {
        &self.lexemes[(self.at + ahead).min(self.lexemes.len() - 1)]
    }

    fn peek(&self) -> &Token<'a> {
        &self.lexeme(0).token
    }

    fn start(&self) -> usize {
        self.lexeme(0).span.start
    }

    /// From the byte `start` to the end of the last token taken.
    fn since(&self, start: usize) -> Span {
        let last = self.lexemes.get(self.at.saturating_sub(1));
        Span(start..last.map_or(start, |last| last.span.end.max(start)))
    }

    fn sees(&self, ahead: usize, word: &str) -> bool {
        self.lexeme(ahead).token == Token::Word(word)
    }

    fn eat(&mut self, word: &str) -> bool {
        let found = self.sees(0, word);
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, symbol: &'static str, form: Form) -> Parsed<()> {
        if self.eat(symbol) {
            Ok(())
        } else {
            Err(self.unexpected(Wanted::Symbol(symbol), form))
        }
    }

    fn fail(&self, fault: Fault) -> SpecError {
        fault.at(&self.lexeme(0).span)
    }

    fn unexpected(&self, wanted: Wanted, form: Form) -> SpecError {
        let found = match self.peek() {
            Token::Newline => Encountered::LineEnd,
            Token::End => Encountered::FileEnd,
            _ => Encountered::Text(self.text[self.lexeme(0).span.clone()].to_owned()),
        };
        self.fail(Fault::Expected {
            wanted,
            found,
            form,
        })
    }

    fn name(&mut self) -> Option<Name> {
        match *self.peek() {
            Token::Word(word) if lex::starts_name(word) => {
                let span = Span(self.lexeme(0).span.clone());
                self.at += 1;
                Some(Name {
                    text: word.to_owned(),
                    span,
                })
            }
            _ => None,
        }
    }

    /// Takes a name and `word` if they come next.
    fn name_before(&mut self, word: &str) -> Option<Name> {
        if !self.sees(1, word) {
            return None;
        }
        let name = self.name()?;
        self.at += 1;
        Some(name)
    }

    /// One or more of something, with `separator` between them.
    fn list<T>(&mut self, separator: &str, one: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut all = vec![one(self)?];
        while self.eat(separator) {
            all.push(one(self)?);
        }
        Ok(all)
    }

    fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            return Err(self.fail(Fault::NestedTooDeep { most: MAX_NESTING }));
        }
        self.nesting += 1;
        let parsed = inside(self);
        self.nesting -= 1;
        parsed
    }

    /// The comment here, which only the end of a line can have.
    fn take_comment(&mut self) -> Option<String> {
        let lexeme = self.lexemes.get_mut(self.at)?;
        lexeme.comment.take().map(str::to_owned)
    }

    /// Skips line ends, and keeps the comments that no statement has taken.
    fn remarks(&mut self, statements: &mut Vec<Statement>) {
        loop {
            if let Some(comment) = self.take_comment() {
                statements.push(Statement::remark(&comment));
            }
            if *self.peek() != Token::Newline {
                return;
            }
            self.at += 1;
        }
    }

    fn expect_line_end(&self) -> Parsed<()> {
        match self.peek() {
            Token::Newline | Token::End | Token::Word("}") => Ok(()),
            _ => Err(self.unexpected(Wanted::LineEnd, Form::Line)),
        }
    }

    fn statements(&mut self) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        loop {
            self.remarks(&mut statements);
            let statement = match self.peek() {
                Token::End | Token::Word("}") => return Ok(statements),
                Token::Word("|") => self.choice()?,
                Token::Word("repeat") => self.nested(Self::repeat)?,
                Token::Word("require") => self.requirements()?,
                Token::Word("let") => self.binding()?,
                _ => self.line()?,
            };
            statements.push(statement);
        }
    }

    fn finish(&mut self, kind: StatementKind, span: Span) -> Parsed<Statement> {
        self.expect_line_end()?;
        let comment = self.take_comment();
        Ok(Statement {
            kind,
            comment,
            span,
        })
    }

    /// The statements after the `{` just taken, and its `}`.
    fn block(&mut self) -> Parsed<Vec<Statement>> {
        let open = self.lexemes[self.at - 1].span.clone();
        let statements = self.statements()?;
        if !self.eat("}") {
            return Err(Fault::UnclosedBlock.at(&open));
        }
        self.expect_line_end()?;
        Ok(statements)
    }

    fn line(&mut self) -> Parsed<Statement> {
        let (first, start) = (self.at, self.start());
        let line = self
            .items()
            .and_then(|items| self.finish(StatementKind::Line(items), self.since(start)));
        line.map_err(|error| {
            self.at = first;
            self.misspelt_keyword().unwrap_or(error)
        })
    }

    fn misspelt_keyword(&self) -> Option<SpecError> {
        let Token::Word(word) = *self.peek() else {
            return None;
        };
        if word.len() <= 2 || self.sees(1, ":") {
            return None;
        }
        let nearest = nearest(word, ["repeat", "require"]).filter(|&keyword| keyword != word)?;
        let word = word.to_owned();
        Some(self.fail(Fault::UnknownKeyword { word, nearest }))
    }

    fn requirements(&mut self) -> Parsed<Statement> {
        let start = self.start();
        self.at += 1;
        let conditions = self.list(",", Self::expression)?;
        self.finish(StatementKind::Require(conditions), self.since(start))
    }

    fn binding(&mut self) -> Parsed<Statement> {
        self.at += 1;
        let start = self.start();
        let Some(name) = self.name() else {
            return Err(self.unexpected(Wanted::Name, Form::Let));
        };
        self.expect("=", Form::Let)?;
        let value = self.expression()?;
        self.finish(StatementKind::Let { name, value }, self.since(start))
    }

    fn choice(&mut self) -> Parsed<Statement> {
        let span = Span(self.lexeme(0).span.clone());
        let mut branches = Vec::new();
        while self.eat("|") {
            let mut branch = self.nested(|parser| {
                if parser.eat("{") {
                    parser.block()
                } else {
                    Ok(vec![parser.line()?])
                }
            })?;
            let line_ends = (0..).take_while(|&ahead| self.lexeme(ahead).token == Token::Newline);
            if self.sees(line_ends.count(), "|") {
                self.remarks(&mut branch);
            }
            branches.push(branch);
        }
        Ok(Statement {
            span,
            ..StatementKind::Choice(branches).into()
        })
    }

    fn repeat(&mut self) -> Parsed<Statement> {
        let start = self.start();
        self.at += 1;
        let count = self.count()?;
        let span = self.since(start);
        let mut conditions = Vec::new();
        if self.eat("where") {
            conditions = self.list(",", Self::condition)?;
            self.expect("{", Form::Conditions)?;
        } else {
            self.expect("{", Form::Block)?;
        }
        let comment = self.take_comment();
        let body = self.block()?;
        Ok(Statement {
            kind: StatementKind::Repeat {
                count,
                conditions,
                body,
            },
            comment: comment.or_else(|| self.take_comment()),
            span,
        })
    }
}
