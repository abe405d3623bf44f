//! The items of one line: numbers, words, strings and arrays.

use harness_spec::syntax::{
    self, Alternative, Condition, Count, Expr, ExprKind, Function, Item, ItemKind, Number, Operator,
};

use super::{BranchCopy, Writer, expressions};
use crate::validator::layout::Piece;
use crate::validator::pattern::{Form, Run};
use crate::validator::schema::{Field, Kind};
use crate::validator::term::{FALSE, FieldId, Term};

impl Writer {
    pub fn items(&mut self, pieces: &[Piece]) -> Option<Vec<Item>> {
        let mut items = Vec::new();
        for piece in pieces {
            match piece {
                Piece::Field(id) => items.extend(self.field(*id)?),
                Piece::Array(id, inside) => {
                    self.open.push(*id);
                    let inside = self.items(inside);
                    let on_each = self.take_requirements(|it| {
                        it.any(|part| {
                            matches!(part, Term::Call(Function::Prime | Function::Previous, _))
                        })
                    });
                    self.open.pop();
                    let mut conditions = self.rules(*id);
                    conditions.extend(on_each.into_iter().map(Condition::Holds));
                    let (mut inside, mut name) = (inside?, None);
                    if let [
                        Item {
                            kind: ItemKind::Single { .. },
                            name: only,
                            ..
                        },
                    ] = &mut inside[..]
                    {
                        name = only.take();
                    }
                    items.push(Item {
                        name,
                        ..Item::array(inside, self.count(*id)?, conditions)
                    });
                }
                Piece::Optional(condition, inside) => {
                    let (count, names) = (
                        Count::Exactly(self.indicator(condition)?),
                        self.names.clone(),
                    );
                    items.push(Item::array(self.items(inside)?, count, Vec::new()));
                    self.names = names;
                }
            }
        }
        Some(items)
    }

    fn field(&mut self, id: FieldId) -> Option<Vec<Item>> {
        let field = self.schema.fields[id].clone();
        // The line that ends a loop has no names.
        let is_fixed = field.name.is_empty() && self.only_value(id).is_some();
        let name = if is_fixed {
            String::new()
        } else {
            self.fresh_name(&field.name)
        };
        let value = Alternative::Value;
        let alternatives = match &field.kind {
            Kind::Members(members) => members
                .iter()
                .map(|&member| value(expressions::integer(member)))
                .collect(),
            Kind::Words(words) => words.iter().map(|word| value(Expr::text(word))).collect(),
            Kind::Real { decimals } => {
                vec![Alternative::Range(
                    self.real(&field.low, *decimals, f64::ceil)?,
                    self.real(&field.high, *decimals, f64::floor)?,
                )]
            }
            Kind::Text(forms) => {
                self.names.insert(id, name.clone());
                return self.text(&field, &forms[0], &name);
            }
            _ if field.low == field.high => vec![value(self.bound(&field.low, id, true)?)],
            _ => vec![Alternative::Range(
                self.bound(&field.low, id, true)?,
                self.bound(&field.high, id, false)?,
            )],
        };
        let except = field
            .except
            .iter()
            .filter_map(|other| self.number(other))
            .collect();
        let item = Item::from(ItemKind::Single {
            alternatives,
            except,
        });
        if is_fixed {
            return Some(vec![item]);
        }
        self.copies.push(BranchCopy {
            field: id,
            name: name.clone(),
            value: self.only_value(id),
        });
        self.names.insert(id, name.clone());
        Some(vec![item.named(&name)])
    }

    /// A bound that cannot be said gives way to a constant that is no narrower.
    fn bound(&mut self, bound: &Term, id: FieldId, is_low: bool) -> Option<Expr> {
        let range = self.schema.range_of_field(id);
        let constant = if is_low { range.low } else { range.high };
        self.number(bound).or_else(|| {
            i64::try_from(constant)
                .ok()
                .map(|_| expressions::integer(constant))
        })
    }

    /// The longest run has the name, and takes up what the others leave of the length.
    fn text(&mut self, field: &Field, form: &Form, name: &str) -> Option<Vec<Item>> {
        let longest =
            (0..form.len()).max_by_key(|&at| self.schema.range(&form[at].longest).high)?;
        let is_blank = |run: &Run| run.letters == b" ";
        let mut items = Vec::new();
        for (at, run) in form.iter().enumerate() {
            if is_blank(run) {
                continue;
            }
            let (mut low, mut high) = (run.shortest.clone(), run.longest.clone());
            if at == longest {
                let others = form
                    .iter()
                    .enumerate()
                    .filter(|other| other.0 != at)
                    .map(|other| other.1);
                let taken = |end: fn(&Run) -> &Term| {
                    others
                        .clone()
                        .fold(FALSE, |sum, run| sum.with(Operator::Add, end(run).clone()))
                };
                let least = field
                    .low
                    .clone()
                    .with(Operator::Sub, taken(|run| &run.shortest));
                let most = field
                    .high
                    .clone()
                    .with(Operator::Sub, taken(|run| &run.longest));
                if form.len() == 1 || !self.schema.is_at_most(&least, &low) {
                    low = least;
                }
                high = if self.schema.range(&most).high < self.schema.range(&low).low {
                    low.clone()
                } else {
                    most
                };
            } else if high.integer().is_some_and(|high| high > 1_000_000) {
                high = low.clone().plus(8);
            }
            let letters = syntax::letter_set(run.letters.iter().copied().map(char::from));
            let conditions = field
                .letters
                .filter(|_| at == longest)
                .map(|over| self.rules(over))
                .unwrap_or_default();
            let mut item = match run.letters[..] {
                _ if run.values.is_some() => padded(run)?,
                [only] if low == high && high == Term::Integer(1) && at != longest => {
                    Item::exactly(Expr::text(&char::from(only).to_string()))
                }
                _ => Item::string(&letters, self.between(&low, &high)?, conditions),
            };
            item.glued = !items.is_empty() && !is_blank(&form[at - 1]);
            items.push(if at == longest {
                item.named(name)
            } else {
                item
            });
        }
        Some(items)
    }
}

/// Such as `00..=59`.
fn padded(run: &Run) -> Option<Item> {
    let (values, width) = (run.values.as_ref()?, run.longest.integer()? as usize);
    let end = |digits| {
        Expr::from(ExprKind::Number(Number {
            digits,
            decimals: 0,
            width,
        }))
    };
    Some(Item::range(end(*values.start()), end(*values.end())))
}
