//! Fits the statement's claims to one shape. Each step is kept only if the examples still pass.

mod bounds;
mod conditions;
mod fields;
mod habits;
mod rules;
mod targets;
mod texts;
mod unstated;

use harness_spec::Spec;
use harness_spec::syntax::{Expr, Function, Operator};

use super::expr::substitute;
use super::shape::{Block, Column, Example, FieldId, Place};
use super::sketch::{Field, Gaps, Sketch};
use super::statement::{Mention, Statement};

/// How many bytes of examples may be read in all while trying claims.
const MOST_BYTES: usize = 12 << 20;
/// What one try costs besides.
const BYTES_FOR_A_TRY: usize = 20 << 10;

/// A shape, with what the examples and the statement say of its fields.
pub struct Candidate<'a> {
    pub blocks: Vec<Block>,
    pub places: Vec<Place>,
    pub columns: Vec<Column<'a>>,
    pub mentions: Vec<Option<usize>>,
}

struct Fitter<'a> {
    statement: &'a Statement<'a>,
    examples: &'a [Example<'a>],
    columns: Vec<Column<'a>>,
    mentions: Vec<Option<&'a Mention>>,
    /// What the statement calls each field, or its length.
    aliases: Vec<Vec<String>>,
    sketch: Sketch,
    bytes_read: usize,
}

/// Nothing if the language cannot say this shape.
pub fn fit<'a>(
    candidate: Candidate<'a>,
    statement: &'a Statement<'a>,
    examples: &'a [Example<'a>],
) -> Option<Sketch> {
    let mut fitter = Fitter::new(candidate, statement, examples);
    if !fitter.attempt(|_| {}) {
        return None;
    }
    fitter.bounds();
    fitter.texts();
    fitter.all().for_each(|field| fitter.vertices(field));
    fitter.unstated_bounds();
    fitter.conditions();
    fitter.habits();
    Some(fitter.sketch)
}

/// The same for a function's arguments. Their fields have names already, and so has the subject of every claim.
pub fn fit_arguments<'a>(
    sketch: Sketch,
    columns: Vec<Column<'a>>,
    statement: &'a Statement<'a>,
    examples: &'a [Example<'a>],
) -> Option<Sketch> {
    let mut fitter = Fitter {
        statement,
        examples,
        mentions: vec![None; columns.len()],
        aliases: sketch
            .fields
            .iter()
            .map(|field| vec![field.name.clone()])
            .collect(),
        columns,
        sketch,
        bytes_read: 0,
    };
    if !fitter.attempt(|_| {}) {
        return None;
    }
    fitter.bounds();
    fitter.argument_texts();
    fitter.numbered_columns();
    fitter.unstated_bounds();
    fitter.conditions();
    fitter.habits();
    Some(fitter.sketch)
}

/// Whether the sketch is a description, and every example is valid by it.
pub fn accepts<'a>(sketch: &Sketch, mut examples: impl Iterator<Item = &'a [u8]>) -> bool {
    let spec = Spec::from_tree(&sketch.tree(Gaps::Filled, &|_| None));
    spec.is_ok_and(|spec| examples.all(|example| spec.validate(example).is_ok()))
}

impl Fitter<'_> {
    /// Makes the edit if the examples allow it.
    fn attempt(&mut self, edit: impl FnOnce(&mut Sketch)) -> bool {
        if self.bytes_read > MOST_BYTES {
            return false;
        }
        let examples = self.examples.iter().map(|example| example.text.as_bytes());
        self.bytes_read += BYTES_FOR_A_TRY + examples.clone().map(<[u8]>::len).sum::<usize>();
        let mut edited = self.sketch.clone();
        edit(&mut edited);
        let is_kept = accepts(&edited, examples);
        if is_kept {
            self.sketch = edited;
        }
        is_kept
    }

    fn field(&self, field: FieldId) -> &Field {
        &self.sketch.fields[field]
    }

    fn all(&self) -> std::ops::Range<FieldId> {
        0..self.sketch.fields.len()
    }

    /// The earlier fields whose values this one can use.
    fn visible(&self, field: FieldId) -> Vec<FieldId> {
        let place = &self.field(field).place;
        (0..field)
            .filter(|&earlier| self.field(earlier).place.is_visible_from(place))
            .collect()
    }

    /// The fields that the statement calls so.
    fn called(&self, name: &str) -> Vec<FieldId> {
        let with = |test: &dyn Fn(&str) -> bool| -> Vec<FieldId> {
            self.all()
                .filter(|&field| self.aliases[field].iter().any(|alias| test(alias)))
                .collect()
        };
        // `a_i` also speaks of `a1` and `a2`, and a pasted `Ai` was `A_i`.
        let looser: [&dyn Fn(&str) -> bool; 4] = [
            &|alias| alias == name,
            &|alias| {
                alias
                    .strip_prefix(name)
                    .is_some_and(|index| index.parse::<u8>().is_ok() || index == "i")
            },
            &|alias| {
                name.strip_prefix(alias)
                    .is_some_and(|index| ["i", "j", "ij"].contains(&index))
            },
            &|alias| alias.eq_ignore_ascii_case(name),
        ];
        looser
            .into_iter()
            .map(with)
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }

    /// A field's value in an expression: of a text, its length.
    fn value_of(&self, field: FieldId) -> Expr {
        let name = Expr::name(&self.field(field).name);
        if self.field(field).is_text() {
            Expr::call(Function::Len, vec![name])
        } else {
            name
        }
    }

    /// The statement's expression in the draft's names, if it uses only these fields.
    fn translate(&self, expr: &Expr, fields: &[FieldId]) -> Option<Expr> {
        let one = |name: &str| {
            let field = self
                .called(name)
                .into_iter()
                .rfind(|field| fields.contains(field))?;
            Some(self.value_of(field))
        };
        substitute(expr, &mut |name| {
            // `NM` is a product.
            let halves = name.split_at_checked(1).filter(|_| name.len() == 2);
            one(name).or_else(|| Some(one(halves?.0)?.with(Operator::Mul, one(halves?.1)?)))
        })
    }
}
