//! Reads arithmetic such as `2 * 10^5` or `N(N-1)/2` from tokens.

use std::ops::Range;

use harness_spec::syntax::{Expr, ExprKind, Function, Operator};

use super::numerals::unreadable;
use super::tokens::{Token, TokenKind};

/// More than any bound has. It also limits the depth of the expression.
const MOST_TOKENS: usize = 30;

pub struct Formula {
    pub expr: Expr,
    pub start: usize,
    /// The first token after it.
    pub end: usize,
}

impl Formula {
    /// Whether some of it was not understood.
    pub fn is_partial(&self) -> bool {
        self.expr.kind != ExprKind::Unknown && self.expr.any(&|part| *part == ExprKind::Unknown)
    }
}

/// The longest formula that starts at this token.
pub fn formula_at(tokens: &[Token], start: usize) -> Option<Formula> {
    let mut parser = Parser {
        tokens: &tokens[..tokens.len().min(start + MOST_TOKENS)],
        at: start,
        steps: 0,
    };
    let mut expr = parser.sum()?;
    if is_cut_off(tokens, start..parser.at) {
        expr = unreadable();
    }
    Some(Formula {
        expr,
        start,
        end: parser.at,
    })
}

/// Whether these tokens are only a piece of a formula, as the 5 is in `5 * sqrt(n)`, `5!` and `√5`.
fn is_cut_off(tokens: &[Token], read: Range<usize>) -> bool {
    let goes_on = match &tokens[read.end..] {
        [next, ..] if next.is_any("*|^|√|log") => true,
        [next, ..] if next.glued && next.is("!") => true,
        // `numbers의 합` is not `numbers`.
        [next, ..] if next.is("의") => tokens[read.end - 1].kind == TokenKind::Argument,
        [next, operand, ..] => {
            next.is_any("+|/") && (operand.is_english() || operand.is_any("√|("))
        }
        _ => false,
    };
    goes_on
        || tokens[..read.start]
            .last()
            .is_some_and(|before| before.is_any("*|^|√|log"))
}

/// Every formula of a sentence, from left to right.
pub fn formulas(tokens: &[Token]) -> Vec<Formula> {
    let mut found = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        match formula_at(tokens, at) {
            Some(formula) => {
                at = formula.end;
                found.push(formula);
            }
            None => at += 1,
        }
    }
    found
}

struct Parser<'a> {
    tokens: &'a [Token],
    at: usize,
    steps: usize,
}

impl Parser<'_> {
    fn eat(&mut self, text: &str) -> bool {
        let found = self.tokens.get(self.at).is_some_and(|token| token.is(text));
        self.at += usize::from(found);
        found
    }

    /// Takes nothing unless the whole part is there.
    fn attempt(&mut self, part: impl FnOnce(&mut Self) -> Option<Expr>) -> Option<Expr> {
        let start = self.at;
        let found = part(self);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    fn after(&mut self, symbol: &str, part: fn(&mut Self) -> Option<Expr>) -> Option<Expr> {
        self.attempt(|parser| {
            if parser.eat(symbol) {
                part(parser)
            } else {
                None
            }
        })
    }

    fn is_compared(&self, tokens: Range<usize>) -> bool {
        self.tokens[..tokens.start]
            .last()
            .is_some_and(Token::is_relation)
            || self.tokens.get(tokens.end).is_some_and(Token::is_relation)
    }

    fn sum(&mut self) -> Option<Expr> {
        let mut left = self.product()?;
        loop {
            if let Some(right) = self.after("+", Self::product) {
                left = left.with(Operator::Add, right);
            } else if let Some(right) = self.after("-", Self::product) {
                left = left.with(Operator::Sub, right);
            } else {
                return Some(left);
            }
        }
    }

    fn product(&mut self) -> Option<Expr> {
        let mut left = self.power()?;
        loop {
            if let Some(right) = self.after("*", Self::power) {
                left = left.with(Operator::Mul, right);
            } else if let Some(right) = self.after("/", Self::power) {
                left = left.with(Operator::Div, right);
            } else if let Some(right) = self.after("%", Self::power) {
                left = left.with(Operator::Rem, right);
            } else if let Some(right) = self.attempt(Self::unsigned_factor) {
                left = left.with(Operator::Mul, right);
            } else {
                return Some(left);
            }
        }
    }

    /// The `N` of `2N`, or the bracket of `N(N-1)`.
    fn unsigned_factor(&mut self) -> Option<Expr> {
        let next = self.tokens.get(self.at).filter(|next| next.glued)?;
        if next.is_name() {
            return self.power();
        }
        let inside = self.enclosed("(", ")")?;
        let has_name = inside.any(&|part| matches!(part, ExprKind::Field { .. }));
        Some(inside).filter(|inside| has_name && matches!(inside.kind, ExprKind::Binary(..)))
    }

    fn power(&mut self) -> Option<Expr> {
        self.steps += 1;
        if self.steps > 10 * MOST_TOKENS {
            return None;
        }
        if let Some(inner) = self.after("-", Self::power) {
            return Some(ExprKind::Negate(Box::new(inner)).into());
        }
        let base = self.attempt(Self::atom)?;
        Some(match self.after("^", Self::power) {
            Some(exponent) => base.with(Operator::Pow, exponent),
            None => base,
        })
    }

    fn enclosed(&mut self, open: &str, close: &str) -> Option<Expr> {
        self.attempt(|parser| parser.after(open, Self::sum).filter(|_| parser.eat(close)))
    }

    fn atom(&mut self) -> Option<Expr> {
        let token = self.tokens.get(self.at)?;
        match (&token.kind, token.text.as_str()) {
            (TokenKind::Symbol, "(") => return self.enclosed("(", ")"),
            (TokenKind::Symbol, "{") => return self.enclosed("{", "}"),
            (TokenKind::Symbol, "|") => {
                return Some(Expr::call(Function::Abs, vec![self.enclosed("|", "|")?]));
            }
            _ => self.at += 1,
        }
        match (&token.kind, token.text.as_str()) {
            (TokenKind::Number(number), _) => Some(number.clone()),
            (TokenKind::Spelled(value), _) => Some(Expr::integer(*value)),
            (TokenKind::Word, "abs") => {
                Some(Expr::call(Function::Abs, vec![self.enclosed("(", ")")?]))
            }
            (TokenKind::Word, name @ ("min" | "max")) => {
                let function = if name == "min" {
                    Function::Min
                } else {
                    Function::Max
                };
                let (open, close) = if self.tokens.get(self.at)?.is("{") {
                    ("{", "}")
                } else {
                    ("(", ")")
                };
                let mut arguments = vec![self.after(open, Self::sum)?];
                while let Some(argument) = self.after(",", Self::sum) {
                    arguments.push(argument);
                }
                (self.eat(close) && arguments.len() > 1).then(|| Expr::call(function, arguments))
            }
            _ if token.is_name() => {
                let name = Expr::name(&token.text);
                match &self.tokens[self.at..] {
                    [of, length, ..]
                        if of.is("의")
                            && length.is("길이")
                            && self.is_compared(self.at - 1..self.at + 2) =>
                    {
                        self.at += 2;
                        Some(Expr::call(Function::Abs, vec![name]))
                    }
                    _ => Some(name),
                }
            }
            _ => None,
        }
    }
}
