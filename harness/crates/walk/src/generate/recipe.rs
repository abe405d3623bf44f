//! How to make one input: how large each size is, and what each field looks like.

use super::pattern::Pattern;
use super::shape::Shape;
use super::style::{Anchor, Order, Spread};
use crate::model::VarId;
use crate::reach::Size;
use crate::rng::Rng;

/// What is `None` is left to the seed.
#[derive(Debug, Clone, PartialEq)]
pub struct Recipe {
    pub name: String,
    pub large: bool,
    pub seed: u64,
    /// How far above its smallest value a size may go.
    pub reach: u64,
    /// The length to stay within, unless the smallest input is longer.
    pub bytes: usize,
    pub effort: Effort,
    /// The size that gets its largest value, whatever that leaves for the others.
    pub favoured: Option<VarId>,
    /// What every size is multiplied by, once the recipe's full sizes are known.
    pub scale: f64,
    pub fixed_sizes: Vec<FixedSize>,
    pub sizes: Option<Spread>,
    pub values: Option<Spread>,
    /// For the letters of strings, in place of `values`.
    pub letters: Option<Spread>,
    pub order: Option<Order>,
    pub shape: Option<Shape>,
    pub branching: Option<Branching>,
    /// Fields that go their own way.
    pub styles: Vec<Style>,
}

/// Which branch a choice takes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Branching {
    Only(usize),
    /// Each in turn for a stretch of the rows, from this one on: all updates first, say, and then all questions.
    Phases(usize),
}

/// What to do where the bounds allow a very long input.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effort {
    /// Lower the sizes, to stay quick.
    Usual,
    /// Use the budget and short values if that reaches the bounds, and else stay quick.
    Reach,
    /// Use the budget in any case.
    Fill,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FixedSize {
    var: VarId,
    value: i64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Style {
    pub var: VarId,
    pub spread: Spread,
    pub pattern: Option<Pattern>,
}

/// How large the sizes of a random input are.
struct Tier {
    /// This many inputs in a hundred are in this tier or an earlier one.
    below: u64,
    least: u64,
    most: u64,
    kilobytes: usize,
}

#[rustfmt::skip]
const TIERS: [Tier; 4] = [
    // Values meet often, and any reference is quick.
    Tier { below: 45, least: 2, most: 6, kilobytes: 1 },
    // There is room for a structure, such as a cycle with a tail.
    Tier { below: 70, least: 7, most: 30, kilobytes: 4 },
    // Counts outgrow a byte, and sets a machine word.
    Tier { below: 87, least: 30, most: 200, kilobytes: 8 },
    // Sums overflow, and small arrays run out.
    Tier { below: 98, least: 200, most: 2000, kilobytes: 24 },
];

impl Recipe {
    /// Input number `step` of a hunt. They start tiny, and most stay small, since small inputs are
    /// quick and show most bugs; one in 250 is large.
    pub fn random(seed: u64, step: u64) -> Recipe {
        let mut rng = Rng::new(seed, step);
        let large = step % 250 == 249;
        let percentile = rng.up_to(99);
        let (reach, bytes) = match TIERS.iter().find(|tier| percentile < tier.below) {
            _ if large => (u64::MAX, 2 << 20),
            Some(tier) => (
                tier.least + rng.up_to(tier.most - tier.least),
                tier.kilobytes << 10,
            ),
            None => (2000 + rng.magnitude(50_000), 128 << 10),
        };
        let shared = rng.one_in(2).then(|| Spread::random(&mut rng));
        Recipe {
            name: format!("random-{seed}-{step}"),
            large,
            seed: rng.bits(),
            reach: reach.min(1 << (step / 6).min(62)),
            bytes,
            sizes: (large && rng.one_in(2)).then_some(Spread::HIGH),
            values: if step < 12 {
                Some(Spread::Near(Anchor::Zero, 1 + step))
            } else {
                shared
            },
            // Strings repeat and overlap each other only where they share two or three letters.
            letters: rng.one_in(3).then(|| {
                Spread::Near(
                    rng.pick(&[Anchor::Low, Anchor::High, Anchor::High]),
                    rng.pick(&[1, 1, 2]),
                )
            }),
            order: None,
            shape: None,
            effort: Effort::Usual,
            ..Recipe::largest(0)
        }
    }

    /// Every size at its largest, as far as the budget goes, with random values.
    pub fn largest(seed: u64) -> Recipe {
        Recipe {
            name: "largest".to_owned(),
            large: true,
            seed,
            reach: u64::MAX,
            bytes: usize::MAX,
            effort: Effort::Fill,
            favoured: None,
            scale: 1.0,
            fixed_sizes: Vec::new(),
            sizes: Some(Spread::HIGH),
            values: Some(Spread::Any),
            letters: None,
            order: Some(Order::Shuffled),
            shape: Some(Shape::Random),
            branching: None,
            styles: Vec::new(),
        }
    }

    /// Short, and safe in a file's name.
    pub fn name(&self) -> String {
        self.name.clone()
    }

    /// Whether it aims for the bounds' upper end, where a slow reference may not finish.
    pub fn is_large(&self) -> bool {
        self.large
    }

    /// The same with every size at this fraction of what it has at full scale, rounded up, or as
    /// near to that as is valid. It replaces any earlier scale, and any size that was set.
    pub fn scaled(&self, fraction: f64) -> Recipe {
        Recipe {
            scale: fraction.clamp(0.0, 1.0),
            fixed_sizes: Vec::new(),
            ..self.clone()
        }
    }

    /// The same with one size at this value. The others change only as far as they must.
    pub fn with_size(&self, size: &Size, value: i64) -> Recipe {
        let mut recipe = self.clone();
        recipe.fixed_sizes.retain(|fixed| fixed.var != size.var);
        recipe.fixed_sizes.push(FixedSize {
            var: size.var,
            value,
        });
        recipe
    }

    pub fn fixed_size(&self, var: VarId) -> Option<i64> {
        Some(
            self.fixed_sizes
                .iter()
                .find(|fixed| fixed.var == var)?
                .value,
        )
    }

    pub fn style(&self, var: VarId) -> Option<&Style> {
        self.styles.iter().find(|style| style.var == var)
    }

    /// The spread of a field that is no size.
    pub fn spread(&self, var: VarId) -> Option<Spread> {
        self.style(var).map(|style| style.spread).or(self.values)
    }

    pub fn styled(mut self, var: VarId, spread: Spread, pattern: Option<Pattern>) -> Recipe {
        self.styles.retain(|style| style.var != var);
        self.styles.push(Style {
            var,
            spread,
            pattern,
        });
        self
    }

    pub fn anchored(self, var: VarId, anchor: Anchor) -> Recipe {
        self.styled(var, Spread::Near(anchor, 0), None)
    }

    pub fn named(&self, suffix: &str) -> Recipe {
        Recipe {
            name: format!("{}-{suffix}", self.name),
            ..self.clone()
        }
    }

    pub fn with_values(&self, suffix: &str, values: Spread) -> Recipe {
        Recipe {
            values: Some(values),
            ..self.named(suffix)
        }
    }

    pub fn with_each(self, vars: &[VarId], spread: Spread, pattern: Option<Pattern>) -> Recipe {
        vars.iter()
            .fold(self, |recipe, &var| recipe.styled(var, spread, pattern))
    }
}
