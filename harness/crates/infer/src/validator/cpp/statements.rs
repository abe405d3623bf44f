//! Parses declarations and statements. A step gives `None` for what it does not understand.

use std::rc::Rc;

use super::tokens::{Token, tokens};
use super::{Call, Expression, Function, Loop, Parameter, Statement};

const DEEPEST: usize = 100;
const QUALIFIERS: [&str; 7] = [
    "const",
    "constexpr",
    "static",
    "inline",
    "typename",
    "volatile",
    "extern",
];
pub(super) const NUMBER_TYPES: [&str; 18] = [
    "int",
    "long",
    "short",
    "unsigned",
    "signed",
    "char",
    "bool",
    "double",
    "float",
    "size_t",
    "__int128",
    "__int128_t",
    "int64_t",
    "uint64_t",
    "int32_t",
    "uint32_t",
    "ll",
    "ull",
];

pub(super) struct Parser {
    tokens: Vec<Token>,
    pub at: usize,
    pub depth: usize,
}

/// The functions and the global variables of these files, headers first.
pub fn parse(files: &[Vec<u8>]) -> Vec<Statement> {
    let mut parser = Parser {
        tokens: tokens(files),
        at: 0,
        depth: 0,
    };
    let mut all = Vec::new();
    while !parser.peek(0).is_empty() {
        all.extend(parser.statements());
        parser.at += 1;
    }
    all
}

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphabetic() || first == '_') && !text.ends_with('"')
}

impl Parser {
    /// Empty at the end.
    pub fn peek(&self, ahead: usize) -> &str {
        self.tokens
            .get(self.at + ahead)
            .map_or("", |token| &token.text)
    }

    /// The line of the token that was taken last.
    pub fn line(&self) -> usize {
        self.tokens
            .get(self.at.saturating_sub(1))
            .map_or(0, |token| token.line)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek(0) == text;
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    pub fn name(&mut self) -> Option<String> {
        let name = Some(self.peek(0).to_owned()).filter(|name| is_name(name))?;
        self.at += 1;
        Some(name)
    }

    /// Runs a step, and goes back if it fails.
    pub fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (start, depth) = (self.at, self.depth);
        let result = self.descend().and_then(|()| step(self));
        self.depth = depth;
        if result.is_none() {
            self.at = start;
        }
        result
    }

    pub fn descend(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth < DEEPEST).then_some(())
    }

    /// Passes over one token, or over a whole bracket.
    pub fn skip(&mut self) {
        let mut depth = 0;
        loop {
            match self.peek(0) {
                "" => return,
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            self.at += 1;
            if depth <= 0 {
                return;
            }
        }
    }

    /// Passes over `<…>`, and gives the words inside.
    pub fn template_arguments(&mut self) -> Option<String> {
        self.attempt(|parser| {
            parser.expect("<")?;
            let (mut depth, mut words) = (1, String::new());
            while depth > 0 {
                match parser.peek(0) {
                    "<" => depth += 1,
                    ">" => depth -= 1,
                    ">>" => depth -= 2,
                    "" | ";" | "{" | ")" | "&&" | "||" | "?" => return None,
                    "std" | "::" => {}
                    word => words += word,
                }
                parser.skip();
            }
            Some(words)
        })
    }

    /// Passes over a type, and gives its main word.
    pub fn type_name(&mut self) -> Option<String> {
        while QUALIFIERS.contains(&self.peek(0)) {
            self.at += 1;
        }
        let mut name = self.name()?;
        while NUMBER_TYPES.contains(&name.as_str()) && NUMBER_TYPES[..12].contains(&self.peek(0)) {
            self.at += 1;
        }
        self.template_arguments();
        while self.eat("::") {
            name = self.name()?;
            self.template_arguments();
        }
        while self.eat("const") || self.eat("*") || self.eat("&") || self.eat("&&") {}
        Some(name)
    }

    /// Up to a closing brace.
    fn statements(&mut self) -> Vec<Statement> {
        let mut all = Vec::new();
        while !matches!(self.peek(0), "" | "}" | "case" | "default") {
            all.extend(self.statement());
        }
        all
    }

    pub fn block(&mut self) -> Option<Vec<Statement>> {
        self.expect("{")?;
        let body = self.statements();
        self.expect("}").map(|()| body)
    }

    fn statement(&mut self) -> Vec<Statement> {
        if let Some(statements) = self.attempt(Self::known_statement) {
            return statements;
        }
        while !matches!(self.peek(0), "" | "}") {
            let is_last = matches!(self.peek(0), ";" | "{");
            self.skip();
            if is_last {
                break;
            }
        }
        Vec::new()
    }

    fn body(&mut self) -> Vec<Statement> {
        let mut body = self.statement();
        if let [Statement::Block(inner)] = &mut body[..] {
            return std::mem::take(inner);
        }
        body
    }

    fn bracketed(&mut self) -> Option<Expression> {
        self.expect("(")?;
        let inside = self.sequence()?;
        self.expect(")").map(|()| inside)
    }

    fn known_statement(&mut self) -> Option<Vec<Statement>> {
        let statement = if self.peek(0) == "{" {
            Statement::Block(self.block()?)
        } else if self.eat("if") {
            let (condition, then) = (self.bracketed()?, self.body());
            let otherwise = if self.eat("else") {
                self.body()
            } else {
                Vec::new()
            };
            Statement::If(condition, then, otherwise)
        } else if self.eat("while") {
            let (condition, body) = (self.bracketed()?, self.body());
            Statement::Loop(Loop {
                condition,
                step: None,
                body,
            })
        } else if self.eat("do") {
            let mut body = self.body();
            self.expect("while")?;
            let stops = Expression::Unary("!", self.bracketed()?.into());
            body.push(Statement::If(stops, vec![Statement::Break], Vec::new()));
            Statement::Loop(Loop {
                condition: Expression::Integer(1),
                step: None,
                body,
            })
        } else if self.eat("for") {
            self.expect("(")?;
            self.attempt(Self::for_each)
                .or_else(|| self.counting_for())?
        } else if self.eat("switch") {
            self.switch()?
        } else if self.eat("return") {
            let value = self.sequence();
            self.expect(";")?;
            Statement::Return(value)
        } else if self.eat("break") {
            Statement::Break
        } else if self.eat("continue") {
            Statement::Continue
        } else if self.eat("namespace") {
            self.name();
            return self.block();
        } else if self.eat("try") {
            Statement::Block(self.block()?)
        } else if self.eat("template") {
            return self.template_arguments().map(|_| Vec::new());
        } else if matches!(
            self.peek(0),
            "struct" | "class" | "enum" | "using" | "typedef"
        ) {
            return None;
        } else {
            return self.simple_statement();
        };
        if matches!(statement, Statement::Break | Statement::Continue) {
            self.expect(";")?;
        }
        Some(vec![statement])
    }

    fn simple_statement(&mut self) -> Option<Vec<Statement>> {
        if self.eat(";") {
            return Some(Vec::new());
        }
        if let Some(declared) = self.attempt(Self::declarations) {
            return Some(declared);
        }
        let value = self.sequence()?;
        self.expect(";").map(|()| vec![Statement::Evaluate(value)])
    }

    fn for_each(&mut self) -> Option<Statement> {
        self.type_name()?;
        let names = match self.name() {
            Some(name) => vec![name],
            None => self.bound_names()?,
        };
        self.expect(":")?;
        let items = self.expression()?;
        self.expect(")")?;
        Some(Statement::ForEach(names, items, self.body()))
    }

    /// The `[a, b]` after `auto`.
    fn bound_names(&mut self) -> Option<Vec<String>> {
        self.expect("[")?;
        let mut names = vec![self.name()?];
        while self.eat(",") {
            names.push(self.name()?);
        }
        self.expect("]").map(|()| names)
    }

    fn counting_for(&mut self) -> Option<Statement> {
        let mut all = self.simple_statement()?;
        let condition = self.sequence().unwrap_or(Expression::Integer(1));
        self.expect(";")?;
        let step = self.sequence();
        self.expect(")")?;
        all.push(Statement::Loop(Loop {
            condition,
            step,
            body: self.body(),
        }));
        Some(Statement::Block(all))
    }

    /// As a chain of `if`s. A case that falls into the next one is taken to end there.
    fn switch(&mut self) -> Option<Statement> {
        let value = self.bracketed()?;
        self.expect("{")?;
        let mut cases = Vec::new();
        while !self.eat("}") {
            self.descend()?;
            let mut condition = Expression::Integer(0);
            while matches!(self.peek(0), "case" | "default") {
                let label = if self.eat("default") {
                    Expression::Integer(1)
                } else {
                    self.at += 1;
                    Expression::Binary("==", value.clone().into(), self.expression()?.into())
                };
                self.expect(":").and(self.descend())?;
                condition = Expression::Binary("||", condition.into(), label.into());
            }
            let mut body = self.statements();
            if let [Statement::Block(inner), ..] = &mut body[..] {
                body = std::mem::take(inner);
            }
            body.retain(|statement| !matches!(statement, Statement::Break));
            cases.push((condition, body));
        }
        let chain = |rest, (condition, body)| vec![Statement::If(condition, body, rest)];
        Some(Statement::Block(
            cases.into_iter().rev().fold(Vec::new(), chain),
        ))
    }

    fn declarations(&mut self) -> Option<Vec<Statement>> {
        let kind = self.type_name()?;
        let mut all = Vec::new();
        if kind == "auto"
            && let Some(names) = self.attempt(Self::bound_names)
        {
            self.expect("=")?;
            let value = self.expression()?;
            all.extend(
                names
                    .iter()
                    .map(|name| Statement::Declare(name.clone(), None)),
            );
            let targets = Expression::List(names.into_iter().map(Expression::Name).collect());
            all.push(Statement::Evaluate(Expression::Assign(
                targets.into(),
                value.into(),
            )));
            return self.expect(";").map(|()| all);
        }
        loop {
            while self.eat("*") || self.eat("&") {}
            let name = self.name()?;
            if let Some(function) = self.attempt(Self::function) {
                return Some(vec![Statement::Declare(name, Some(function))]);
            }
            while self.peek(0) == "[" {
                self.skip();
            }
            let value = if self.eat("=") {
                Some(self.expression()?)
            } else if matches!(self.peek(0), "(" | "{") {
                let (line, arguments) = (self.line(), self.arguments()?);
                let name = kind.clone();
                Some(Expression::Call(Call {
                    object: None,
                    name,
                    arguments,
                    lines: line..=line,
                }))
            } else {
                None
            };
            all.push(Statement::Declare(name, value));
            if !self.eat(",") {
                return self.expect(";").map(|()| all);
            }
        }
    }

    /// From the parameters to the end of the body.
    pub fn function(&mut self) -> Option<Expression> {
        self.expect("(")?;
        let mut parameters = Vec::new();
        while !self.eat(")") {
            self.type_name()?;
            let is_reference = self.tokens[self.at - 1].text == "&";
            let name = self.name().unwrap_or_default();
            while self.peek(0) == "[" {
                self.skip();
            }
            let default = if self.eat("=") {
                self.expression()
            } else {
                None
            };
            parameters.push(Parameter {
                name,
                is_reference,
                default,
            });
            self.eat(",");
        }
        while self.eat("mutable") || self.eat("noexcept") {}
        if self.eat("->") {
            self.type_name()?;
        }
        Some(Expression::Lambda(Rc::new(Function {
            parameters,
            body: self.block()?,
        })))
    }
}
