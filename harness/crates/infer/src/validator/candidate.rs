//! A schema with its description, and the inputs by which it is judged.

use std::rc::Rc;

use harness_spec::{Recipe, Size, Spec};

use super::describe::describe;
use super::layout::Block;
use super::schema::Schema;
use super::term::FieldId;

/// How many largest inputs with random values are tried.
const LARGE_SAMPLES: u64 = 4;

#[derive(Clone)]
pub struct Candidate {
    pub schema: Schema,
    blocks: Rc<[Block]>,
    pub text: String,
    pub spec: Rc<Spec>,
}

impl Candidate {
    /// `None` if the description cannot say it, or has no input.
    pub fn new(schema: Schema, blocks: Rc<[Block]>) -> Option<Self> {
        let text = describe(&schema, &blocks)?.to_string();
        let spec = Spec::parse(&text).ok()?.into();
        Some(Self {
            schema,
            blocks,
            text,
            spec,
        })
    }

    /// The same lines, with other bounds or conditions.
    pub fn with(&self, schema: Schema) -> Option<Self> {
        Self::new(schema, Rc::clone(&self.blocks))
    }

    pub fn accepts(&self, input: &[u8]) -> bool {
        self.spec.validate(input).is_ok()
    }

    pub fn lowers_a_size_of(&self, old: &Candidate) -> bool {
        let sizes = self.spec.sizes();
        let has_fallen = |old: &Size| {
            sizes
                .iter()
                .any(|new| new.name == old.name && new.largest < old.largest)
        };
        // A size that has come to have just one value is not among the sizes any more.
        let has_lower_bound = |id: FieldId| {
            old.schema.is_size(id)
                && old.schema.fields[id].is_integer()
                && self.schema.range_of_field(id).high < old.schema.range_of_field(id).high
        };
        old.spec.sizes().iter().any(has_fallen) || (0..old.schema.fields.len()).any(has_lower_bound)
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

    pub fn all_recipes(&self) -> Vec<Recipe> {
        [self.large_recipes(), self.small_recipes()].concat()
    }
}
