//! The input description, `input.spec`: one text gives a validator, a generator and a shrinker.
//!
//! `syntax` turns the text into a tree, `lower` turns the tree into a model, and `analyse` works out what each value
//! must respect so that the values after it stay possible. `recipes` and `mutate` choose inputs, and `harness_walk`
//! reads and writes them.

mod analyse;
mod features;
mod lower;
mod mutate;
mod recipes;
pub mod syntax;
#[cfg(test)]
mod tests;

pub use harness_walk::errors::{self, Fault, SpecError, Violation};
pub use harness_walk::generate::fit::LARGEST_INPUT;
pub use harness_walk::generate::recipe::Recipe;
pub use harness_walk::generate::{Generated, summary};
pub use harness_walk::reach::{Measure, Reach, Shortfall, Size};
pub use harness_walk::shrink::{Retest, blind};
use harness_walk::{generate, model, reach, read, shrink};

pub use features::{Feature, FieldFact};
pub use mutate::{IntegerField, Nudge};

/// A parsed description.
#[derive(Debug)]
pub struct Spec(model::Model);

impl Spec {
    pub fn parse(text: &str) -> Result<Spec, SpecError> {
        let mut model = lower::lower(&syntax::Tree::parse(text)?, text)?;
        analyse::analyse(&mut model)?;
        Ok(Spec(model))
    }

    /// The places of errors are in `tree.to_string()`.
    pub fn from_tree(tree: &syntax::Tree) -> Result<Spec, SpecError> {
        Spec::parse(&tree.to_string())
    }

    pub fn validate(&self, input: &[u8]) -> Result<(), Violation> {
        read::check(&self.0, input).map_err(|misfit| misfit.explain(&self.0, input))
    }

    /// The edge inputs: small ones first, then the large ones, the most telling first. Two recipes
    /// can give the same bytes.
    pub fn edges(&self) -> Vec<Recipe> {
        recipes::edges(&self.0)
    }

    pub fn largest(&self, seed: u64) -> Recipe {
        recipes::utmost(&self.0, seed)
    }

    /// A valid input of at most `budget_bytes`, the same on every platform.
    pub fn generate(&self, recipe: &Recipe, budget_bytes: usize) -> Result<Vec<u8>, SpecError> {
        self.make(recipe, budget_bytes)
            .map(|generated| generated.input)
    }

    /// The same, with how large the input came out and what it looks like.
    pub fn make(&self, recipe: &Recipe, budget_bytes: usize) -> Result<Generated, SpecError> {
        generate::generate(&self.0, recipe, budget_bytes)
    }

    /// A large input whose fields each have a style drawn on its own.
    pub fn mixed(&self, seed: u64) -> Recipe {
        recipes::mixed(&self.0, seed)
    }

    /// The recipe with one or two of its choices changed, at the same scale.
    pub fn neighbour(&self, recipe: &Recipe, seed: u64) -> Recipe {
        recipes::neighbour(&self.0, recipe, seed)
    }

    /// A valid input that is one small edit away from `input`: a value is changed, or a few rows are
    /// deleted, inserted, duplicated or taken from `other`, which may be empty or invalid. The same
    /// arguments give the same result. `None` if `input` is not valid, or no edit that was tried is.
    pub fn mutate(&self, input: &[u8], other: &[u8], seed: u64) -> Option<Vec<u8>> {
        mutate::mutate(&self.0, input, other, seed)
    }

    /// A valid input that `nudge` has changed, if a few tries give one.
    pub fn nudge(&self, input: &[u8], nudge: &Nudge, seed: u64) -> Option<Vec<u8>> {
        mutate::nudge(&self.0, input, nudge, seed)
    }

    pub fn integer_fields(&self) -> Vec<IntegerField> {
        mutate::integer_fields(&self.0)
    }

    /// None if the input is not valid.
    pub fn features(&self, input: &[u8]) -> Vec<Feature> {
        features::features(&self.0, input)
    }

    pub fn allows_an_empty_string(&self) -> bool {
        let strings = self
            .0
            .repeats
            .iter()
            .filter(|it| it.layout == model::Layout::Letters);
        strings
            .filter_map(|it| it.open)
            .any(|length| self.0.ranges[length].lo == 0)
    }

    /// In the order of the input.
    pub fn sizes(&self) -> Vec<Size> {
        reach::sizes(&self.0)
    }

    /// `None` if the input is not valid.
    pub fn measure(&self, input: &[u8]) -> Option<Measure> {
        let peaks = read::peaks(&self.0, input).ok()?;
        Some(Measure::new(&self.0, &peaks, input))
    }

    /// A record of how far inputs have reached, with none in it yet.
    pub fn reach(&self) -> Reach {
        Reach::new(&self.0)
    }

    /// Like `shrink`, but it only cuts rows off the ends, in about four tests for each size.
    pub fn shrink_sizes(&self, input: &[u8], test: &mut dyn FnMut(&[u8]) -> Retest) -> Vec<u8> {
        shrink::shrink_sizes(&self.0, input, test)
    }

    /// The smallest failing input that edits of `input` reach. `test` sees only valid inputs, each
    /// once, and never `input` itself. An input that is not valid comes back as it is.
    pub fn shrink(&self, input: &[u8], test: &mut dyn FnMut(&[u8]) -> Retest) -> Vec<u8> {
        shrink::shrink(&self.0, input, test)
    }
}
