//! An outline with its description, and the inputs by which it is judged.

use harness_spec::syntax::Operator;
use harness_spec::{Recipe, Size, Spec};

use super::describe::describe;
use super::layout::{self, Block};
use super::outline::{Check, Field, Kind, Outline};
use super::pattern::UNLIMITED;
use super::term::{FieldId, LoopId, Term};

/// For what the validator does not limit.
const ROWS_IF_UNLIMITED: i128 = 100;
const LETTERS_IF_UNLIMITED: i128 = 1000;
/// How many largest inputs with random values are tried.
const LARGE_SAMPLES: u64 = 4;

pub struct Draft {
    pub outline: Outline,
    pub text: String,
    pub spec: Spec,
}

/// Puts all that the checks say plainly into the outline, and groups it into lines.
pub fn settle(outline: &mut Outline, checks: &[Check]) -> Vec<Block> {
    for check in checks {
        // What cannot hold is in a place that is never reached, or was misunderstood.
        let mut narrowed = outline.clone();
        if narrowed.require(&check.holds).is_ok() {
            *outline = narrowed;
        }
    }
    // Later bounds may have decided an earlier requirement.
    for requirement in std::mem::take(&mut outline.requirements) {
        let _ = outline.require(&requirement);
    }
    for id in 0..outline.fields.len() {
        if outline.range_of_field(id).high >= UNLIMITED / 2 {
            outline.limit(id);
        }
    }
    layout::lay_out(outline)
}

impl Outline {
    /// Gives an end to a length or a count that has none of its own.
    fn limit(&mut self, id: FieldId) {
        let is_counted = |over: &LoopId| self.loops[*over].count.fields().contains(&id);
        let Some(over) = self.fields.iter().flat_map(Field::path).find(is_counted) else {
            return;
        };
        let high = match self.fields[id].kind {
            Kind::Text(_) => {
                let is_length =
                    |it: &FieldId| self.fields[*it].kind == Kind::Derived(Term::Length(id));
                let total = self.limit_on_sum(|summand, _| summand.fields().iter().any(is_length));
                if total.is_none() {
                    self.unlimited.push(id);
                }
                total.unwrap_or(LETTERS_IF_UNLIMITED)
            }
            Kind::Rows => {
                // With a limit on the total size of the tests, that total is the size.
                if self.limit_on_sum(|_, summed| summed == over).is_none() {
                    self.unlimited.push(id);
                }
                ROWS_IF_UNLIMITED
            }
            _ => return,
        };
        self.fields[id].high = Term::Integer(high.max(self.range_of_field(id).low));
    }

    /// The 1000 of `sum(n) <= 1000`.
    fn limit_on_sum(&self, is_wanted: impl Fn(&Term, LoopId) -> bool) -> Option<i128> {
        self.requirements
            .iter()
            .find_map(|requirement| match requirement {
                Term::Binary(Operator::Le | Operator::Lt, total, limit) => match &**total {
                    Term::Sum(summand, over) if is_wanted(summand, *over) => limit.integer(),
                    _ => None,
                },
                _ => None,
            })
    }
}

impl Draft {
    pub fn new(outline: Outline, blocks: &[Block]) -> Option<Self> {
        let text = describe(&outline, blocks)?.to_string();
        let spec = Spec::parse(&text).ok()?;
        Some(Self {
            outline,
            text,
            spec,
        })
    }

    pub fn lowers_a_size_of(&self, old: &Draft) -> bool {
        let sizes = self.spec.sizes();
        let has_fallen = |old: &Size| {
            sizes
                .iter()
                .any(|new| new.name == old.name && new.largest < old.largest)
        };
        // A size that has come to have just one value is not among the sizes any more.
        let has_lower_bound = |id: FieldId| {
            old.outline.is_size(id)
                && old.outline.fields[id].is_integer()
                && self.outline.range_of_field(id).high < old.outline.range_of_field(id).high
        };
        old.spec.sizes().iter().any(has_fallen)
            || (0..old.outline.fields.len()).any(has_lower_bound)
    }

    /// Every size at its largest, with random values. The single values are random in the first.
    pub fn large_recipes(&self) -> Vec<Recipe> {
        let random = self
            .spec
            .edges()
            .into_iter()
            .filter(Recipe::is_large)
            .find(|recipe| recipe.name().ends_with("random"));
        random
            .into_iter()
            .chain((1..LARGE_SAMPLES).map(|seed| self.spec.largest(seed)))
            .collect()
    }

    /// The edges, and random inputs that are small enough for values to meet.
    pub fn small_recipes(&self) -> Vec<Recipe> {
        let mut recipes = self.spec.edges();
        recipes.extend((6..24).map(|step| Recipe::random(1, step)));
        recipes
    }
}
