//! Drafts an `input.spec` from a statement and its examples. It starts no process.
//!
//! The examples give the shape and the text gives the rest:
//!
//! 1. `statement` reads the text into mentions of fields and claims about them.
//! 2. `shape` lists the simplest layouts that read every example.
//! 3. `align` pairs each layout's fields with the mentions, and the layout that agrees best wins.
//! 4. `fit` tries each claim on its field, and keeps it if every example is still valid.
//!
//! A function's examples leave no doubt about the shape, so there `function` takes the place of steps 2 and 3.
//!
//! The result is a `sketch`. Every stage has a limit in steps, so the same text always gives the same draft.

mod align;
mod comments;
mod errors;
mod expr;
mod fit;
mod function;
mod shape;
mod sketch;
mod statement;
#[cfg(test)]
mod tests;
pub mod tex;

use harness_spec::syntax::{Alternative, Expr, ExprKind, ItemKind, StatementKind, Tree};

use self::align::Aligner;
use self::fit::Candidate;
use self::shape::{Example, FieldId, Hints};
use self::sketch::{Field, Form, Gaps, Sketch, Source};
use self::statement::Statement;
pub use comments::Note;
pub use errors::DraftError;
pub use expr::{Variable, evaluate};
pub use function::{OPERATION, SHAPE, from_constraints};
pub use statement::Side;

/// The search for shapes reads only the smallest examples, up to this much.
const SEARCHED_BYTES: usize = 16 << 10;
const SEARCHED_EXAMPLES: usize = 8;
/// Claims are tried on this much.
const FITTED_BYTES: usize = 256 << 10;
/// Examples beyond this much only check the finished draft.
const MEASURED_BYTES: usize = 4 << 20;
const SHAPES_TRIED: usize = 6;

/// A description that accepts every example. Some of its bounds may be unknown.
#[derive(Clone, Debug)]
pub struct Draft {
    sketch: Sketch,
    statement: String,
    examples: Vec<Vec<u8>>,
    structures: Vec<function::Structure>,
}

/// A bound that the statement did not give.
#[derive(Clone, Debug, PartialEq)]
pub struct Unknown {
    field: FieldId,
    pub name: String,
    pub side: Side,
    pub measure: Measure,
    /// The least and the greatest in the examples.
    pub least_seen: String,
    pub greatest_seen: String,
}

/// What a bound limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Value,
    Length,
    /// How often something comes, where the input does not say.
    Repetitions,
}

pub fn from_statement(statement: Option<&str>, examples: &[Vec<u8>]) -> Result<Draft, DraftError> {
    let text = statement::plain_text(statement.unwrap_or_default());
    let statement = Statement::read(&text, None);
    let texts: Result<Vec<&str>, _> = examples
        .iter()
        .map(|example| str::from_utf8(example))
        .collect();
    let mut texts = texts.map_err(|_| DraftError::NotText)?;
    texts.retain(|text| !text.trim().is_empty());
    if texts.is_empty() {
        return Err(DraftError::NoExamples);
    }
    texts.sort_by_key(|text| (text.len(), *text));
    texts.dedup();
    let measured = texts[..how_many_fit(&texts, MEASURED_BYTES)].iter();
    let measured: Vec<Example> = measured.map(|text| Example::new(text)).collect();
    let fitted = &measured[..how_many_fit(&texts, FITTED_BYTES)];
    if fitted.is_empty() {
        return Err(DraftError::TooLarge);
    }
    let searched = &fitted[..how_many_fit(&texts, SEARCHED_BYTES).clamp(1, SEARCHED_EXAMPLES)];
    let hints = hints(&statement);
    let aligner = Aligner::new(&statement);
    let mut ranked = Vec::new();
    for shape in shape::search(searched, &hints) {
        let places = shape::places(&shape.blocks);
        if let Some(columns) = shape::columns(&shape.blocks, places.len(), searched) {
            let alignment = aligner.align(&places, &columns);
            ranked.push((
                shape.cost - alignment.score,
                shape.blocks,
                places,
                alignment.mentions,
            ));
        }
    }
    ranked.sort_by_key(|(cost, ..)| *cost);
    let candidates = ranked
        .into_iter()
        .filter_map(|(_, blocks, places, mentions)| {
            let columns = shape::columns(&blocks, places.len(), &measured)?;
            Some(Candidate {
                blocks,
                places,
                columns,
                mentions,
            })
        });
    let mut sketches = candidates
        .take(SHAPES_TRIED)
        .filter_map(|candidate| fit::fit(candidate, &statement, fitted));
    let sketch = sketches.find(|sketch| fit::accepts(sketch, examples.iter().map(Vec::as_slice)));
    Ok(Draft {
        sketch: sketch.ok_or(DraftError::NoShape)?,
        statement: statement.text.to_owned(),
        examples: examples.to_vec(),
        structures: Vec::new(),
    })
}

fn how_many_fit(texts: &[&str], bytes: usize) -> usize {
    let mut total = 0;
    let fitting = texts.iter().take_while(|text| {
        total += text.len();
        total <= bytes
    });
    fitting.count()
}

fn hints<'a>(statement: &'a Statement) -> Hints<'a> {
    let stated = statement
        .format
        .lines
        .iter()
        .flat_map(|line| line.rows.iter().chain(&line.counts));
    let multiples = stated
        .clone()
        .filter_map(expr::linear)
        .filter(|&(times, plus)| times >= 2 && (times, plus) != (2, 0));
    let multiples = multiples.take(2).collect();
    let mut counts: Vec<usize> = stated
        .filter_map(expr::constant)
        .map(|count| count as usize)
        .filter(|&count| count >= 2)
        .collect();
    counts.sort_unstable();
    counts.dedup();
    counts.truncate(6);
    let input = &statement.input;
    Hints {
        counts, multiples, text: statement.text,
has_queries: statement.text.is_empty() || input.has("명령|쿼리|연산|질의|질문|종류| quer| operation| command| instruction| type"), has_sentinel: input.has("마지막|의끝|끝을|끝에는|끝난|끝납|종료| terminat| end of | ends with | last line | ended | until "),
        runs_to_the_end: input.has("여러개의|여러줄|각줄|파일의끝|EOF| eof | end of file | several | multiple | each line | one or more | series "),
        commands: &statement.commands,
    }
}

impl Draft {
    /// In the order of the input.
    pub fn unknowns(&self) -> Vec<Unknown> {
        let mut unknowns = Vec::new();
        for (id, field) in self.sketch.fields.iter().enumerate() {
            for side in Side::BOTH.into_iter().filter(|&side| field.lacks(side)) {
                unknowns.push(Unknown {
                    field: id,
                    name: field.name.clone(),
                    side,
                    measure: field.measure(),
                    least_seen: field.lower.seen.to_string(),
                    greatest_seen: field.upper.seen.to_string(),
                });
            }
        }
        unknowns
    }

    /// Takes a bound as a user types it: `200,000`, `2*10^5`, `10억` or `n - 1`.
    pub fn set_bound(&mut self, unknown: &Unknown, text: &str) -> Result<(), DraftError> {
        let text = text.trim();
        let mut sketch = self.sketch.clone();
        let field = &mut sketch.fields[unknown.field];
        let bound = typed_bound(text).ok_or_else(|| DraftError::NotABound(text.to_owned()))?;
        field.bound_mut(unknown.side).known = Some(match field.form {
            Form::Real { decimals } => expr::real(&bound, decimals, 0).unwrap_or(bound),
            _ => bound,
        });
        field
            .sources
            .push(Source::Note(Note::Typed(unknown.name.clone())));
        if !fit::accepts(&sketch, self.examples.iter().map(Vec::as_slice)) {
            let known = |name: &str| {
                sketch.fields[..unknown.field]
                    .iter()
                    .any(|field| field.name == name)
            };
            let bound = &sketch.fields[unknown.field].bound(unknown.side).known;
            let is_strange = |part: &ExprKind| matches!(part, ExprKind::Field { name, .. } if !known(&name.text));
            return Err(match bound {
                Some(bound) if bound.any(&is_strange) => DraftError::NotABound(text.to_owned()),
                _ => DraftError::RejectsExample {
                    bound: text.to_owned(),
                    unknown: unknown.clone(),
                },
            });
        }
        self.sketch = sketch;
        Ok(())
    }

    /// The description with `?` for unknown bounds. `word` puts the comments' notes into words.
    pub fn written(&self, word: &dyn Fn(&Note) -> String) -> String {
        let comment = |sources: &[Source]| comments::comment(sources, &self.statement, word);
        let mut sketch = self.sketch.clone();
        for field in &mut sketch.fields {
            if Side::BOTH.iter().any(|&side| field.lacks(side)) {
                field.sources.push(Source::Note(Note::Seen {
                    name: field.name.clone(),
                    measure: field.measure(),
                    least: field.lower.seen.to_string(),
                    greatest: field.upper.seen.to_string(),
                }));
            }
        }
        self.structured(sketch.tree(Gaps::Marked, &comment))
            .to_string()
    }

    /// A description to hunt with: an unknown bound goes only as far as the examples do. Nothing if
    /// most of its inputs would be nonsense: if the statement gave no bound at all, if a text has a grammar,
    /// or if calls must come in some order.
    pub fn guess(&self) -> Option<String> {
        let fields = &self.sketch.fields;
        let mut sources = fields.iter().flat_map(|field| &field.sources);
        let is_grounded =
            sources.any(|source| matches!(source, Source::Quote(_) | Source::Note(Note::Typed(_))));
        let is_useful =
            is_grounded && !fields.iter().any(Field::has_grammar) && !self.restricts_its_calls();
        is_useful.then(|| {
            self.structured(self.sketch.tree(Gaps::Filled, &|_| None))
                .to_string()
        })
    }

    /// Whether the largest input of [`Self::guess`] is as large as the statement allows.
    pub fn knows_sizes(&self) -> bool {
        let fields = &self.sketch.fields;
        // A single number outside every repeat may be what the running time hangs on.
        let mut sizes = fields
            .iter()
            .filter(|field| field.is_size() || !field.place.is_many());
        sizes.all(|field| !field.lacks(Side::Upper))
    }
}

/// In the description's own syntax, or else as a statement would write it.
fn typed_bound(text: &str) -> Option<Expr> {
    if let Ok(tree) = Tree::parse(&format!("0..={text}"))
        && let [line] = &tree.statements[..]
        && let StatementKind::Line(items) = &line.kind
        && let [item] = &items[..]
        && let ItemKind::Single {
            alternatives,
            except,
        } = &item.kind
        && let ([Alternative::Range(_, bound)], []) = (&alternatives[..], &except[..])
    {
        return Some(bound.clone()).filter(|bound| !bound.any(&|part| *part == ExprKind::Unknown));
    }
    statement::whole_formula(text)
}
