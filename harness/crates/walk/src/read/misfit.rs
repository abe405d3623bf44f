//! What the validator found wrong.
//!
//! A misfit is plain data until it is explained, because every choice of lines discards many.

use std::ops::Range;

use super::conditions::Broken;
use super::token::token_end;
use crate::errors::{Breach, Encountered, Reading, Unit, Violation};
use crate::model::{Expr, Fold, Function, Kind, Layout, Model, Op, RepeatId, VarId};
use crate::state::State;

pub struct Misfit {
    /// A byte of the input.
    at: usize,
    /// A byte of the description.
    pub source: usize,
    why: Why,
}

pub enum Why {
    Token(VarId),
    Letter(VarId),
    Range(VarId, i64, i64),
    Count {
        repeat: RepeatId,
        rows: usize,
        fewest: i64,
        most: i64,
    },
    Broken(Box<Broken>),
    ExtraToken,
    ExtraLine,
    NoBranch,
    EmptyRows,
    Undefined,
}

impl Misfit {
    pub(super) fn new(at: usize, source: usize, why: Why) -> Misfit {
        Misfit { at, source, why }
    }

    pub(super) fn unmet(state: &State, at: usize, condition: &Expr, span: &Range<usize>) -> Misfit {
        let mut readings = Vec::new();
        condition.visit(&mut |expr| {
            if let Some(reading) = state.reading(expr).filter(|it| !readings.contains(it)) {
                readings.push(reading);
            }
        });
        let quote = state.model.quote(span).to_owned();
        let broken = Broken {
            value: state.culprit(condition),
            breach: Breach::Unmet { quote, readings },
        };
        Misfit::new(at, span.start, Why::Broken(Box::new(broken)))
    }

    pub(super) fn is_beyond(&self, other: &Misfit) -> bool {
        self.at > other.at || matches!(self.why, Why::Broken(_))
    }

    pub fn explain(self, model: &Model, input: &[u8]) -> Violation {
        let at = match &self.why {
            Why::Broken(broken) => broken
                .value
                .and_then(|value| super::locate(model, input, value))
                .unwrap_or(self.at),
            _ => self.at,
        };
        let lines = |text: &[u8]| text.iter().filter(|&&byte| byte == b'\n').count() + 1;
        let line = input[..at]
            .rsplit(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default();
        Violation {
            line: lines(&input[..at]),
            column: line.iter().filter(|byte| byte.leading_ones() != 1).count() + 1,
            spec_line: lines(&model.text.as_bytes()[..self.source]),
            breach: self.why.breach(model, &input[at..]),
        }
    }
}

impl Why {
    fn breach(self, model: &Model, rest: &[u8]) -> Breach {
        let token = String::from_utf8_lossy(&rest[..token_end(rest, 0).min(200)]);
        let shown = |length: usize| -> String {
            let visible = |c: char| {
                if c.is_control() {
                    c.escape_default().to_string()
                } else {
                    c.to_string()
                }
            };
            token.chars().take(length).map(visible).collect()
        };
        let found = match rest.first() {
            None => Encountered::InputEnd,
            Some(b'\n' | b'\r') => Encountered::LineEnd,
            Some(b' ' | b'\t') => Encountered::Blank,
            Some(_) if matches!(self, Why::Letter(_)) => Encountered::Text(shown(1)),
            Some(_) if token.chars().count() > 40 => Encountered::Text(shown(40) + "…"),
            Some(_) => Encountered::Text(shown(40)),
        };
        let field = |var: VarId| model.quote(&model.vars[var].span).to_owned();
        match self {
            Why::Token(var) => {
                let decimals = match model.vars[var].kind {
                    Kind::Number { decimals, .. } => decimals,
                    _ => 0,
                };
                Breach::Token {
                    quote: field(var),
                    decimals,
                    found,
                }
            }
            Why::Letter(var) => Breach::Letter {
                quote: field(var),
                found,
            },
            Why::Range(var, least, most) => {
                let var = &model.vars[var];
                let name = Some(var.name.clone()).filter(|name| !name.is_empty());
                let (lo, hi) = (var.show(least.into()), var.show(most.into()));
                if least <= most {
                    Breach::OutOfRange {
                        name,
                        lo,
                        hi,
                        found,
                    }
                } else {
                    Breach::EmptyRange { name, lo, hi }
                }
            }
            Why::Count {
                repeat,
                rows,
                fewest,
                most,
            } => {
                let repeat = &model.repeats[repeat];
                let unit = match repeat.layout {
                    Layout::Lines => Unit::Row,
                    Layout::Tokens => Unit::Item,
                    Layout::Letters => Unit::Letter,
                };
                let found = Some(rows).filter(|&rows| rows as i64 <= most || unit == Unit::Letter);
                let quote = model.quote(&repeat.span).to_owned();
                Breach::Count {
                    quote,
                    unit,
                    fewest,
                    most,
                    found,
                }
            }
            Why::Broken(broken) => broken.breach,
            Why::ExtraToken => Breach::ExtraToken(found),
            Why::ExtraLine => Breach::ExtraLine(found),
            Why::NoBranch => Breach::NoBranch(found),
            Why::EmptyRows => Breach::EmptyRows,
            Why::Undefined => Breach::Undefined,
        }
    }
}

impl State<'_> {
    /// The last value of the input that a broken condition speaks of, in the form that `locate` takes.
    fn culprit(&self, mut condition: &Expr) -> Option<(VarId, usize)> {
        while let Expr::Binary(Op::And, left, right) = condition {
            condition = if self.eval(left) == Some(1) {
                right
            } else {
                left
            };
        }
        let mut last = None;
        condition.visit(&mut |expr| {
            let value = match expr {
                Expr::Var(var) => Some((*var, self.total(*var).saturating_sub(1))),
                Expr::Column(column) if !column.is_previous() => {
                    let numbers = self
                        .reach(column, &|index| self.eval(index))
                        .unwrap_or(0..0);
                    let extreme = matches!(column.fold, Fold::Min | Fold::Max)
                        .then(|| self.eval(expr))
                        .flatten();
                    let mut values = self
                        .since(column.var, numbers.start)
                        .iter()
                        .zip(numbers.clone());
                    let found = extreme
                        .and_then(|extreme| values.find(|&(value, _)| extreme == value.into()));
                    found
                        .map(|(_, number)| number)
                        .or(numbers.last())
                        .map(|number| (column.var, number))
                }
                _ => None,
            };
            last = last
                .max(value.filter(|&(var, _)| {
                    !matches!(self.model.vars[var].kind, Kind::Derived { .. })
                }));
        });
        last
    }

    /// The value of a name or a fold.
    fn reading(&self, expr: &Expr) -> Option<Reading> {
        let (var, fold, indexes) = match expr {
            Expr::Var(var) => (*var, Fold::Item, &[][..]),
            Expr::Column(column) => (column.var, column.fold, &column.indexes[..]),
            _ => return None,
        };
        let var = &self.model.vars[var];
        let mut name = var.name.clone();
        for index in indexes {
            name += &format!("[{}]", self.eval(index)?);
        }
        let value = self.eval(expr).map(|value| {
            let is_own = !matches!(fold, Fold::Len | Fold::Count) && i64::try_from(value).is_ok();
            if is_own {
                var.show(value)
            } else {
                value.to_string()
            }
        });
        let function = match fold {
            Fold::Item => None,
            Fold::Sum => Some(Function::Sum),
            Fold::Min => Some(Function::Min),
            Fold::Max => Some(Function::Max),
            Fold::Len => Some(Function::Len),
            Fold::Count => Some(Function::Count),
        };
        Some(Reading {
            function,
            name,
            value,
        })
    }
}
