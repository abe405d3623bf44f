//! Prints a tree as text that parses back to it.

use std::collections::BTreeSet;
use std::fmt::{Display, Formatter, Result};

use super::{
    Alternative, Condition, Count, Expr, ExprKind, Item, ItemKind, Name, Number, Operator,
    Statement, StatementKind, Tree,
};

const INDENT: &str = "    ";

/// The letters of a string as a description spells them, such as `0-9a-z`.
pub fn letter_set(letters: impl IntoIterator<Item = char>) -> String {
    let mut letters: BTreeSet<char> = letters.into_iter().collect();
    let is_dash_in_a_range = letters.contains(&',') && letters.contains(&'.');
    let has_dash = !is_dash_in_a_range && letters.remove(&'-');
    let letters: Vec<char> = letters.into_iter().collect();
    let mut set = String::new();
    for run in letters.chunk_by(|&a, &b| a as u32 + 1 == b as u32) {
        match run {
            [first, _, .., last] => set.extend([*first, '-', *last]),
            _ => set.extend(run),
        }
    }
    if has_dash {
        set.push('-');
    }
    set
}

fn joined<T: Display>(parts: &[T], separator: &str) -> String {
    let parts: Vec<String> = parts.iter().map(T::to_string).collect();
    parts.join(separator)
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn line(items: &[Item]) -> String {
    let Some((first, rest)) = items.split_first() else {
        return quoted("");
    };
    let mut text = first.to_string();
    for item in rest {
        text += if item.glued { " ~ " } else { ", " };
        text += &item.to_string();
    }
    text
}

fn where_clause(conditions: &[Condition]) -> String {
    match conditions {
        [] => String::new(),
        _ => format!(" where {}", joined(conditions, ", ")),
    }
}

/// The items of a block that is a single line of input.
fn only_line(block: &[Statement]) -> Option<&[Item]> {
    match block {
        [
            Statement {
                kind: StatementKind::Line(items),
                ..
            },
        ] => Some(items),
        _ => None,
    }
}

struct Printer<'a, 'b> {
    out: &'a mut Formatter<'b>,
    depth: usize,
}

impl Printer<'_, '_> {
    fn line(&mut self, text: &str, comment: Option<&str>) -> Result {
        write!(self.out, "{}{text}", INDENT.repeat(self.depth))?;
        if let Some(comment) = comment {
            let gap = if text.is_empty() { "" } else { "  " };
            let comment = format!("{gap}# {}", comment.replace(char::is_control, " "));
            self.out.write_str(comment.trim_end())?;
        }
        writeln!(self.out)
    }

    fn block(&mut self, head: &str, comment: Option<&str>, body: &[Statement]) -> Result {
        self.line(&format!("{head} {{"), comment)?;
        self.depth += 1;
        self.statements(body)?;
        self.depth -= 1;
        self.line("}", None)
    }

    fn statements(&mut self, statements: &[Statement]) -> Result {
        let mut after_choice = false;
        for statement in statements {
            match statement.kind {
                // Two choices in a row would be read as one.
                StatementKind::Choice(_) if after_choice => {
                    self.block("repeat 1", None, std::slice::from_ref(statement))?;
                    after_choice = false;
                    continue;
                }
                StatementKind::Choice(_) => after_choice = true,
                StatementKind::Remark => {}
                _ => after_choice = false,
            }
            self.statement(statement)?;
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Result {
        let comment = statement.comment.as_deref();
        match &statement.kind {
            StatementKind::Remark => self.line("", comment),
            StatementKind::Line(items) => self.line(&line(items), comment),
            StatementKind::Require(all) => {
                self.line(&format!("require {}", joined(all, ", ")), comment)
            }
            StatementKind::Let { name, value } => {
                self.line(&format!("let {name} = {value}"), comment)
            }
            StatementKind::Repeat {
                count,
                conditions,
                body,
            } => {
                let head = format!("repeat {count}{}", where_clause(conditions));
                match only_line(body) {
                    Some(items) if body[0].comment.is_none() => {
                        self.line(&format!("{head} {{ {} }}", line(items)), comment)
                    }
                    _ => self.block(&head, comment, body),
                }
            }
            StatementKind::Choice(branches) => {
                if comment.is_some() {
                    self.line("", comment)?;
                }
                for branch in branches {
                    match only_line(branch) {
                        Some(items) => {
                            self.line(&format!("| {}", line(items)), branch[0].comment.as_deref())?
                        }
                        None => self.block("|", None, branch)?,
                    }
                }
                Ok(())
            }
        }
    }
}

impl Display for Tree {
    fn fmt(&self, out: &mut Formatter) -> Result {
        Printer { out, depth: 0 }.statements(&self.statements)
    }
}

impl Display for Name {
    fn fmt(&self, out: &mut Formatter) -> Result {
        out.write_str(&self.text)
    }
}

impl Display for Item {
    fn fmt(&self, out: &mut Formatter) -> Result {
        if let Some(name) = &self.name {
            write!(out, "{name}: ")?;
        }
        match &self.kind {
            ItemKind::Single {
                alternatives,
                except,
            } => {
                out.write_str(&joined(alternatives, " | "))?;
                if !except.is_empty() {
                    write!(out, " except {}", joined(except, " | "))?;
                }
                Ok(())
            }
            ItemKind::Array {
                items,
                count,
                conditions,
            } => {
                write!(
                    out,
                    "[{}; {count}]{}",
                    line(items),
                    where_clause(conditions)
                )
            }
            ItemKind::String {
                letters,
                count,
                conditions,
            } => {
                write!(
                    out,
                    "string({}, {count}){}",
                    quoted(letters),
                    where_clause(conditions)
                )
            }
            ItemKind::Permutation {
                first,
                last,
                conditions,
            } => {
                let first = first
                    .as_ref()
                    .map_or(String::new(), |first| format!("{first}..="));
                write!(
                    out,
                    "permutation({first}{last}){}",
                    where_clause(conditions)
                )
            }
        }
    }
}

impl Display for Alternative {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self {
            Self::Value(value) => write!(out, "{value}"),
            Self::Range(lo, hi) => write!(out, "{lo}..={hi}"),
        }
    }
}

impl Display for Count {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self {
            Self::Exactly(count) => write!(out, "{count}"),
            Self::Between(fewest, most) => write!(out, "{fewest}..={most}"),
            Self::Each {
                counter,
                first,
                last,
            } => write!(out, "{counter} in {first}..={last}"),
        }
    }
}

impl Display for Condition {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self {
            Self::Rule { rule, fields, .. } if fields.is_empty() => out.write_str(rule.name()),
            Self::Rule { rule, fields, .. } => {
                write!(out, "{}({})", rule.name(), joined(fields, ", "))
            }
            Self::Holds(condition) => write!(out, "{condition}"),
        }
    }
}

impl Display for Number {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let decimals = self.decimals as usize;
        let length = self.width.max(1) + decimals;
        let digits = format!("{:0length$}", self.digits);
        let (whole, fraction) = digits.split_at(digits.len() - decimals);
        let grouped = whole.len() > 4 && self.width == 0;
        for (place, digit) in whole.char_indices() {
            if grouped && place > 0 && (whole.len() - place) % 3 == 0 {
                out.write_str("_")?;
            }
            write!(out, "{digit}")?;
        }
        if decimals > 0 {
            write!(out, ".{fraction}")?;
        }
        Ok(())
    }
}

impl Expr {
    /// Its text, in brackets unless it binds at least as tightly as `weakest`.
    fn bracketed_below(&self, weakest: u8) -> String {
        let power = Operator::Pow.strength();
        let strength = match &self.kind {
            ExprKind::Binary(operator, ..) => operator.strength(),
            ExprKind::Negate(_) | ExprKind::Not(_) => power,
            ExprKind::Factorial(_) => power + 1,
            _ => u8::MAX,
        };
        if strength < weakest {
            format!("({self})")
        } else {
            self.to_string()
        }
    }
}

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let power = Operator::Pow.strength();
        match &self.kind {
            ExprKind::Unknown => out.write_str("?"),
            ExprKind::Number(number) => write!(out, "{number}"),
            ExprKind::Text(text) => out.write_str(&quoted(text)),
            ExprKind::Field { name, indexes } => {
                write!(out, "{name}")?;
                indexes
                    .iter()
                    .try_for_each(|index| write!(out, "[{index}]"))
            }
            ExprKind::Call(function, arguments) => {
                write!(out, "{}({})", function.name(), joined(arguments, ", "))
            }
            ExprKind::Negate(inner) => write!(out, "-{}", inner.bracketed_below(power)),
            ExprKind::Not(inner) => write!(out, "!{}", inner.bracketed_below(power)),
            ExprKind::Factorial(inner) => write!(out, "{}!", inner.bracketed_below(u8::MAX)),
            ExprKind::Binary(operator, left, right) => {
                let from_the_right = *operator == Operator::Pow;
                let left = left.bracketed_below(operator.strength() + u8::from(from_the_right));
                let right = right.bracketed_below(operator.strength() + u8::from(!from_the_right));
                let gap = if self.is_condition() { " " } else { "" };
                write!(out, "{left}{gap}{}{gap}{right}", operator.symbol())
            }
        }
    }
}
