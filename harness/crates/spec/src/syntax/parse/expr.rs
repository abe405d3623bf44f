//! Parses expressions.

use super::{Parsed, Parser};
use crate::errors::{Fault, Form, Sort, Wanted};
use crate::syntax::lex::Token;
use crate::syntax::{Expr, ExprKind, Function, Name, Operator, nearest};

const MAX_TOKENS: usize = 200;
const MAX_DEPTH: usize = 32;

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.expression_start = self.at;
        self.expression_depth = 0;
        self.binary(0)
    }

    /// Operands, and the operators between them that bind at least as tightly as `weakest`.
    fn binary(&mut self, weakest: u8) -> Parsed<Expr> {
        self.expression_depth += 1;
        if self.expression_depth > MAX_DEPTH || self.at - self.expression_start > MAX_TOKENS {
            return Err(self.fail(Fault::ExpressionTooLong));
        }
        let start = self.start();
        let mut left = self.operand()?;
        let mut is_operand = true;
        while let Some(operator) = Operator::ALL
            .into_iter()
            .find(|operator| operator.strength() >= weakest && self.eat(operator.symbol()))
        {
            // The tree could not tell `(a < b) == c` from the chain `a < b == c`.
            if is_operand && operator.compares() && left.is_condition() {
                let quote = self.text[left.span.0.clone()].to_owned();
                let sort = Sort::Condition;
                return Err(Fault::NotANumber { quote, sort }.at(&left.span.0));
            }
            let right = self.binary(operator.strength() + u8::from(operator != Operator::Pow))?;
            left = left.with(operator, right);
            left.span = self.since(start);
            is_operand = false;
        }
        if self.sees(0, "=") {
            return Err(self.fail(Fault::LoneEquals));
        }
        self.expression_depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Expr> {
        let start = self.start();
        let kind = match self.name() {
            Some(name) if self.eat("(") => self.call(name)?,
            Some(name) => self.field(name)?,
            None => self.unnamed()?,
        };
        let operand = Expr {
            kind,
            span: self.since(start),
        };
        if !self.eat("!") {
            return Ok(operand);
        }
        Ok(Expr {
            kind: ExprKind::Factorial(Box::new(operand)),
            span: self.since(start),
        })
    }

    fn unnamed(&mut self) -> Parsed<ExprKind> {
        let token = self.peek().clone();
        self.at += 1;
        let power = Operator::Pow.strength();
        Ok(match token {
            Token::Number(number) => ExprKind::Number(number),
            Token::Text { text, .. } => ExprKind::Text(text),
            Token::Word("?") => ExprKind::Unknown,
            Token::Word("-") => ExprKind::Negate(Box::new(self.binary(power)?)),
            Token::Word("!") => ExprKind::Not(Box::new(self.binary(power)?)),
            Token::Word("(") => {
                let inner = self.binary(0)?;
                self.expect(")", Form::Bracket)?;
                inner.kind
            }
            _ => {
                self.at -= 1;
                return Err(self.unexpected(Wanted::Value, Form::Value));
            }
        })
    }

    fn field(&mut self, name: Name) -> Parsed<ExprKind> {
        let mut indexes = Vec::new();
        while self.eat("[") {
            indexes.push(self.binary(0)?);
            self.expect("]", Form::Index)?;
        }
        Ok(ExprKind::Field { name, indexes })
    }

    fn call(&mut self, Name { text: name, span }: Name) -> Parsed<ExprKind> {
        let Some(function) = Function::ALL.into_iter().find(|it| it.name() == name) else {
            let known = Function::ALL.map(Function::name).into_iter();
            let nearest = nearest(&name, known.chain(["string", "permutation"]));
            let nearest = nearest.filter(|&other| other != name);
            return Err(Fault::UnknownFunction { name, nearest }.at(&span.0));
        };
        let arguments = self.list(",", |parser| parser.binary(0))?;
        self.expect(")", Form::Bracket)?;
        Ok(ExprKind::Call(function, arguments))
    }
}
