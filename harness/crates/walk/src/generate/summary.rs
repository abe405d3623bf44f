//! What a generated input looks like, as facts that can be put into words.

use super::Generator;
pub use super::collide::Table;
use super::fields::Fields;
pub use super::pattern::{Pattern, Spot};
pub use super::shape::Shape;
pub use super::style::Order;
use super::style::{Anchor, Spread};
pub use super::terrain::Terrain;
use crate::model::{Model, VarId};
use crate::reach::{self, Measure};
use crate::sizer;

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// Empty if nothing sets the input apart from a random one.
    pub features: Vec<Feature>,
    pub sizes: Vec<NamedSize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NamedSize {
    pub name: String,
    pub value: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Feature {
    Graph {
        shape: Shape,
        vertices: u64,
        weights: Option<Look>,
    },
    Column {
        name: Option<String>,
        look: Look,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Smallest,
    Largest,
    Equal,
    OneLetter,
    Primes,
    PowersOfTwo,
    Pattern(Pattern),
}

impl Summary {
    pub(super) fn new(model: &Model, features: Vec<Feature>, measure: &Measure) -> Self {
        let sizes = sizer::sizes(model).zip(&measure.sizes);
        let sizes = sizes.map(|(var, &value)| NamedSize {
            name: reach::name(model, var),
            value,
        });
        Summary {
            features,
            sizes: sizes.collect(),
        }
    }
}

impl Generator<'_> {
    pub(super) fn features(&self) -> Vec<Feature> {
        let (model, fields) = (self.model, Fields::of(self.model));
        let (mut features, mut columns) = (Vec::new(), fields.columns.clone());
        for list in &fields.edge_lists {
            let lane = &self.lanes[list.graph.ends[0]];
            if let Some(Pattern::Graph(wiring)) = lane.shown
                && (!lane.blurred || self.is_planned(list.graph.ends[0]))
            {
                let weight = list.weights.first();
                features.push(Feature::Graph {
                    shape: wiring.shape,
                    vertices: lane.vertices,
                    weights: weight.and_then(|&var| self.look(var)),
                });
                columns.retain(|var| !list.graph.ends.contains(var) && Some(var) != weight);
            } else if self.is_planned(list.graph.ends[0]) && list.is_marked {
                columns.retain(|var| !list.graph.ends.contains(var));
            }
        }
        for var in columns {
            if let Some(look) = self.look(var) {
                let name = Some(model.vars[var].name.clone()).filter(|name| !name.is_empty());
                features.push(Feature::Column { name, look });
            }
        }
        features
    }

    fn look(&self, var: VarId) -> Option<Look> {
        let lane = Some(&self.lanes[var]).filter(|lane| !lane.blurred)?;
        // A plan, such as for a permutation, overrules the spread.
        let spread =
            Some(self.spread(var)).filter(|_| lane.shown.is_some() || !self.is_planned(var));
        let is_free = !self
            .model
            .repeats_of(var, 0)
            .any(|repeat| !repeat.trends.is_empty() || !repeat.conditions.is_empty());
        Some(match (spread?, lane.shown) {
            (Spread::Primes | Spread::Near(Anchor::Prime, 0), _) => Look::Primes,
            (_, Some(Pattern::Period(1))) => Look::Equal,
            (_, Some(pattern)) => Look::Pattern(pattern),
            (Spread::Near(_, 0), _) if self.model.is_letter(var) && is_free => Look::OneLetter,
            _ if self.model.is_letter(var) => return None,
            (Spread::LOW, _) => Look::Smallest,
            (Spread::HIGH, _) => Look::Largest,
            (Spread::Near(_, 0), _) if is_free => Look::Equal,
            (Spread::PowersOfTwo, _) => Look::PowersOfTwo,
            _ => return None,
        })
    }
}
