//! Parses expressions. Casts are dropped.

use super::statements::{NUMBER_TYPES, Parser, is_name};
use super::{Call, Expression};

/// From the loosest to the tightest.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
/// After any other name, `<` compares.
const TEMPLATES: [&str; 14] = [
    "static_cast",
    "numeric_limits",
    "vector",
    "pair",
    "tuple",
    "array",
    "set",
    "map",
    "unordered_set",
    "min",
    "max",
    "get",
    "greater",
    "make_pair",
];

fn operator(text: &str) -> Option<(usize, &'static str)> {
    LEVELS.iter().enumerate().find_map(|(level, operators)| {
        Some((
            level,
            *operators.iter().find(|operator| **operator == text)?,
        ))
    })
}

fn update(target: Expression, operator: &'static str, by: Expression) -> Expression {
    let value = Expression::Binary(operator, target.clone().into(), by.into());
    Expression::Assign(target.into(), value.into())
}

impl Parser {
    /// Expressions with commas between them.
    pub fn sequence(&mut self) -> Option<Expression> {
        let mut all = vec![self.expression()?];
        while self.eat(",") {
            all.push(self.expression()?);
        }
        if all.len() == 1 {
            all.pop()
        } else {
            Some(Expression::List(all))
        }
    }

    pub fn expression(&mut self) -> Option<Expression> {
        self.attempt(|parser| {
            let left = parser.binary(0)?;
            if parser.eat("?") {
                let then = parser.expression()?;
                parser.expect(":")?;
                return Some(Expression::Conditional(
                    [left, then, parser.expression()?].into(),
                ));
            }
            if parser.eat("=") {
                return Some(Expression::Assign(left.into(), parser.expression()?.into()));
            }
            let Some((_, operator)) = parser.peek(0).strip_suffix('=').and_then(operator) else {
                return Some(left);
            };
            parser.at += 1;
            Some(update(left, operator, parser.expression()?))
        })
    }

    fn binary(&mut self, loosest: usize) -> Option<Expression> {
        let mut left = self.attempt(Self::unary)?;
        while let Some((level, operator)) =
            operator(self.peek(0)).filter(|found| found.0 >= loosest)
        {
            self.at += 1;
            self.descend()?;
            let right = self.attempt(|parser| parser.binary(level + 1))?;
            left = Expression::Binary(operator, left.into(), right.into());
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Expression> {
        for operator in ["!", "-", "+", "~", "*", "&", "++", "--"] {
            if self.eat(operator) {
                let inner = self.attempt(Self::unary)?;
                return Some(match operator {
                    "++" | "--" => update(inner, &operator[1..], Expression::Integer(1)),
                    _ => Expression::Unary(operator, inner.into()),
                });
            }
        }
        if self.attempt(Self::cast).is_some() {
            return self.attempt(Self::unary);
        }
        let mut value = self.primary()?;
        loop {
            self.descend()?;
            if self.eat("[") {
                value = Expression::Index(value.into(), self.expression()?.into());
                self.expect("]")?;
            } else if self.eat(".") || self.eat("->") {
                let name = self.name()?;
                value = if self.peek(0) == "(" {
                    self.call(Some(value.into()), name)?
                } else {
                    Expression::Member(value.into(), name)
                };
            } else if let Some(operator) = ["++", "--"].into_iter().find(|it| self.eat(it)) {
                let updated = update(value, &operator[1..], Expression::Integer(1));
                let undo = if operator == "++" { "-" } else { "+" };
                value = Expression::Binary(undo, updated.into(), Expression::Integer(1).into());
            } else {
                return Some(value);
            }
        }
    }

    fn cast(&mut self) -> Option<()> {
        self.expect("(")?;
        let name = self.type_name()?;
        self.expect(")")?;
        let value_follows = self
            .peek(0)
            .starts_with(|first: char| first.is_alphanumeric() || first == '(');
        (value_follows || NUMBER_TYPES.contains(&name.as_str())).then_some(())
    }

    /// In round brackets or in braces.
    pub fn arguments(&mut self) -> Option<Vec<Expression>> {
        let close = if self.peek(0) == "(" { ")" } else { "}" };
        self.at += 1;
        let mut all = Vec::new();
        while !self.eat(close) {
            all.push(self.expression()?);
            self.eat(",");
        }
        Some(all)
    }

    fn call(&mut self, object: Option<Box<Expression>>, name: String) -> Option<Expression> {
        let (first_line, arguments) = (self.line(), self.arguments()?);
        Some(Expression::Call(Call {
            object,
            name,
            arguments,
            lines: first_line..=self.line(),
        }))
    }

    fn primary(&mut self) -> Option<Expression> {
        let token = self.peek(0).to_owned();
        if self.eat("(") {
            let inside = self.sequence()?;
            return self.expect(")").map(|()| inside);
        } else if token == "{" {
            return self.arguments().map(Expression::List);
        } else if token == "[" {
            self.skip();
            return self.function();
        } else if is_name(&token) || self.eat("::") {
            return self.named();
        } else if token.ends_with('"') {
            let mut text = String::new();
            while self.peek(0).ends_with('"') {
                text += &literal(self.peek(0))?;
                self.at += 1;
            }
            return Some(Expression::Text(text));
        }
        self.at += 1;
        if token.starts_with('\'') {
            return Some(Expression::Integer(
                u32::from(literal(&token)?.chars().next()?).into(),
            ));
        }
        number(&token)
    }

    fn named(&mut self) -> Option<Expression> {
        let (mut name, mut inside) = (self.name()?, None);
        loop {
            if TEMPLATES.contains(&name.as_str()) {
                inside = self.template_arguments().or(inside);
            }
            if !self.eat("::") {
                break;
            }
            let member = self.name()?;
            if name == "numeric_limits" {
                self.arguments()?;
                return Some(Expression::Name(format!("{}::{member}", inside?)));
            }
            name = member;
        }
        if matches!(self.peek(0), "(" | "{") {
            return self.call(None, name);
        }
        Some(Expression::Name(name))
    }
}

fn number(token: &str) -> Option<Expression> {
    let digits = token.replace('\'', "").to_ascii_lowercase();
    let digits = digits.trim_end_matches(['l', 'u']);
    if let Some(hexadecimal) = digits.strip_prefix("0x") {
        return i128::from_str_radix(hexadecimal, 16)
            .ok()
            .map(Expression::Integer);
    }
    if let Ok(integer) = digits.parse() {
        return Some(Expression::Integer(integer));
    }
    digits
        .trim_end_matches('f')
        .parse()
        .ok()
        .map(Expression::Real)
}

/// What a string or a character literal stands for.
fn literal(token: &str) -> Option<String> {
    if token.starts_with('R') {
        return Some(token.split_once('(')?.1.rsplit_once(')')?.0.to_owned());
    }
    let (mut letters, mut text) = (token.get(1..token.len() - 1)?.chars(), String::new());
    while let Some(letter) = letters.next() {
        if letter != '\\' {
            text.push(letter);
            continue;
        }
        text.push(match letters.next()? {
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            '0' => '\0',
            other => other,
        });
    }
    Some(text)
}
