//! The lines of a function's description: first the single numbers, texts and lengths, and then the lists.

use harness_compare::value::Value;
use harness_spec::syntax::Expr;

use super::argument::{Leaf, token};
use super::quantity::{Member, Quantities, QuantityId, Tie, field_name};
use crate::draft::expr::{as_name, names};
use crate::draft::shape::{self, Block, Column, Count, FieldId, Item};
use crate::draft::sketch::{Field, Form, Sketch};
use crate::draft::statement::{Claim, Fact, Side};

/// The judges compare reals to five decimals, and an example's `2.5` says nothing of how many there may be.
const LEAST_DECIMALS: usize = 5;

pub struct Layout<'a> {
    quantities: &'a Quantities,
    /// The quantity of each field.
    fields: Vec<QuantityId>,
    /// How many of the first fields are a line each.
    singles: usize,
    /// The arguments that come after those.
    lists: Vec<usize>,
    blocks: Vec<Block>,
    records: Vec<(usize, String)>,
}

impl<'a> Layout<'a> {
    pub fn new(quantities: &'a Quantities, claims: &[Claim]) -> Self {
        let fields = singles_in_order(quantities, claims);
        let is_placed = |argument: &usize| {
            quantities
                .values(*argument)
                .iter()
                .any(|id| fields.contains(id))
        };
        let mut layout = Self {
            quantities,
            singles: fields.len(),
            lists: (0..quantities.arguments.len())
                .filter(|argument| !is_placed(argument))
                .collect(),
            blocks: (0..fields.len())
                .map(|field| Block::Line(vec![Item::Value(field)]))
                .collect(),
            fields,
            records: Vec::new(),
        };
        for argument in layout.lists.clone() {
            layout.add_list(argument);
        }
        layout
    }

    fn add_list(&mut self, index: usize) {
        let argument = &self.quantities.arguments[index];
        let first = self.fields.len();
        self.fields.extend(self.quantities.values(index));
        let values = Block::Line((first..self.fields.len()).map(Item::Value).collect());
        let [outer, inner] = [0, 1].map(|level| {
            self.quantities
                .length(index, level)
                .map(|id| self.count(id))
        });
        if argument.columns > 0 {
            let number = self
                .blocks
                .iter()
                .filter(|block| matches!(block, Block::Repeat { .. }))
                .count();
            self.records.push((number, field_name(&argument.name)));
        }
        let rows = |count, row| Block::Repeat {
            count,
            body: vec![row],
            sentinel: None,
        };
        let array = |count| Block::Line(vec![Item::Array(first, count)]);
        self.blocks.push(match (outer, inner) {
            (None, _) if argument.columns > 0 => rows(Count::Fixed(1), values),
            (None, _) => values,
            (Some(outer), Some(inner)) => rows(outer, array(inner)),
            // A text may have blanks in it, so each has a line.
            (Some(outer), None) if argument.columns > 0 || argument.leaf == Leaf::Text => {
                rows(outer, values)
            }
            (Some(outer), None) => array(outer),
        });
    }

    /// A length that differs from row to row gets a field here.
    fn count(&mut self, id: QuantityId) -> Count {
        let (other, times, plus) = match self.quantities.final_tie(id) {
            Tie::Fixed(length) => return Count::Fixed(length),
            Tie::To { other, times, plus } => (other, times, plus),
        };
        if let Some(field) = self.fields.iter().position(|&it| it == other) {
            return Count::Field { field, times, plus };
        }
        let grows = |lengths: &Vec<f64>| {
            lengths
                .iter()
                .zip(1..)
                .all(|(&length, row)| length == f64::from(row))
        };
        if self.quantities.all[id].numbers().iter().all(grows) {
            return Count::Round;
        }
        self.fields.push(id);
        Count::Open(self.fields.len() - 1)
    }

    /// With no bounds yet, but for those of booleans and of tied texts.
    pub fn sketch(&self) -> (Sketch, Vec<Column<'a>>) {
        let (mut fields, mut columns) = (Vec::new(), Vec::new());
        for (&id, place) in self.fields.iter().zip(shape::places(&self.blocks)) {
            let quantity = &self.quantities.all[id];
            let column = Column::of(quantity.tokens.iter().flatten().map(String::as_str));
            let form = match quantity.leaf {
                Leaf::Integer => Form::Integer,
                Leaf::Boolean => Form::OneOf(vec![Expr::integer(0), Expr::integer(1)]),
                Leaf::Real => Form::Real {
                    decimals: column.decimals().max(LEAST_DECIMALS) as u32,
                },
                Leaf::Text => Form::text(&column),
            };
            let mut field = Field::new(place, form, &column);
            field.name = quantity.name.clone();
            field.place.is_count |= self.is_length_of_text(id);
            if quantity.tie.is_some() {
                let length = Some(self.quantities.expression(id));
                (field.lower.known, field.upper.known) = (length.clone(), length);
            }
            fields.push(field);
            columns.push(column);
        }
        let sketch = Sketch {
            blocks: self.blocks.clone(),
            fields,
            requirements: Vec::new(),
            records: self.records.clone(),
        };
        (sketch, columns)
    }

    fn is_length_of_text(&self, id: QuantityId) -> bool {
        self.quantities.ids().any(|text| {
            text != id
                && matches!(self.quantities.final_tie(text), Tie::To { other, .. } if other == id)
        })
    }

    /// Each example as the lines that the sketch describes.
    pub fn example_lines(&self) -> Vec<String> {
        let arguments = &self.quantities.arguments;
        let mut texts = vec![String::new(); arguments[0].values.len()];
        for field in 0..self.singles {
            for (example, text) in texts.iter_mut().enumerate() {
                *text += self.single_value(field, example);
                text.push('\n');
            }
        }
        for argument in self.lists.iter().map(|&index| &arguments[index]) {
            let has_rows = argument.columns == 0
                && (argument.depth == 2 || argument.depth == 1 && argument.leaf == Leaf::Text);
            for (text, rows) in texts
                .iter_mut()
                .zip(argument.at_level(usize::from(has_rows)))
            {
                for row in rows {
                    *text += &tokens(row).join(" ");
                    text.push('\n');
                }
            }
        }
        texts
    }

    /// A grid with no rows has no width, so any other example's will do.
    fn single_value(&self, field: FieldId, example: usize) -> &str {
        let tokens = &self.quantities.all[self.fields[field]].tokens;
        let value = tokens[example].first().or(tokens.iter().flatten().next());
        value.map_or("1", String::as_str)
    }
}

fn tokens(value: &Value) -> Vec<String> {
    match value.items() {
        Some(items) => items.iter().flat_map(tokens).collect(),
        None => vec![token(value)],
    }
}

/// Each comes after those that its upper bound uses, and those in a sum that is its lower bound.
fn singles_in_order(quantities: &Quantities, claims: &[Claim]) -> Vec<QuantityId> {
    let mut waiting = Vec::from_iter(
        quantities
            .ids()
            .filter(|&id| quantities.is_single(id) && quantities.all[id].tie.is_none()),
    );
    waiting.sort_by_key(|&id| {
        (
            quantities.all[id].argument,
            matches!(quantities.all[id].member, Member::Values { .. }),
        )
    });
    let needs = |id: QuantityId| {
        let mut needed = Vec::new();
        for claim in claims
            .iter()
            .filter(|claim| claim.subject.names().eq([quantities.all[id].name.as_str()]))
        {
            if let Fact::Bound { side, limits } = &claim.fact {
                let binding = limits
                    .iter()
                    .filter(|limit| *side == Side::Upper || as_name(&limit.expr).is_none());
                needed.extend(
                    binding
                        .flat_map(|limit| names(&limit.expr))
                        .filter_map(|name| quantities.named(&name)),
                );
            }
        }
        needed
    };
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let is_ready = |&id: &QuantityId| {
            needs(id)
                .iter()
                .all(|other| *other == id || !waiting.contains(other))
        };
        let next = waiting.iter().position(is_ready).unwrap_or(0);
        ordered.push(waiting.remove(next));
    }
    ordered
}
