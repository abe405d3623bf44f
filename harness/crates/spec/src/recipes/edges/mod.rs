//! The inputs that are worth trying on every solution: the edges of a description.

mod patterns;

use harness_walk::generate::fields::Fields;
use harness_walk::generate::fit::{LARGEST_INPUT, balanced, fit};
use harness_walk::generate::recipe::{Branching, Effort, Recipe};
use harness_walk::generate::style::{Anchor, Spread};
use harness_walk::model::{Kind, Model, VarId};
use harness_walk::sizer;

struct Edges<'a> {
    model: &'a Model,
    fields: Fields<'a>,
}

/// Also the single values at their largest, since the running time may hang on one.
pub fn utmost(model: &Model, seed: u64) -> Recipe {
    let lone = Fields::of(model).lone.into_iter();
    lone.fold(Recipe::largest(seed), |recipe, var| {
        recipe.anchored(var, Anchor::High)
    })
}

pub fn edges(model: &Model) -> Vec<Recipe> {
    let edges = Edges {
        model,
        fields: Fields::of(model),
    };
    if model.repeats.is_empty() && edges.fields.sizes.is_empty() {
        return edges.of_lone_values();
    }
    let smallest = small("smallest", 0);
    let mut recipes = edges.basics(&smallest);
    recipes.push(smallest.named("random"));
    recipes.extend(edges.corners(&smallest).into_iter().take(4));
    recipes.extend(edges.basics(&small("tiny", 1)));
    let base = small("small", 4);
    recipes.extend(edges.graphs(&base).into_iter().take(2));
    recipes.extend(edges.widest(&base));
    recipes.extend(edges.orders(&base).into_iter().take(4));
    recipes.extend(edges.large());
    recipes
}

fn small(name: &str, reach: u64) -> Recipe {
    Recipe {
        name: name.to_owned(),
        large: false,
        reach,
        ..largest()
    }
}

fn largest() -> Recipe {
    Recipe {
        effort: Effort::Usual,
        ..Recipe::largest(0)
    }
}

/// Recipes of one kind, the most telling first.
struct Family {
    recipes: Vec<Recipe>,
    /// One of them is due every so many turns.
    pace: usize,
}

fn every(pace: usize, recipes: Vec<Recipe>) -> Family {
    Family { recipes, pace }
}

fn interleaved<const N: usize>(families: [Family; N]) -> Vec<Recipe> {
    let mut turns: Vec<(usize, Recipe)> = Vec::new();
    for Family { recipes, pace } in families {
        turns.extend((pace / 2..).step_by(pace).zip(recipes));
    }
    turns.sort_by_key(|&(turn, _)| turn);
    turns.into_iter().map(|(_, recipe)| recipe).collect()
}

impl Edges<'_> {
    /// Here the values are the sizes, so the largest ones count as large.
    fn of_lone_values(&self) -> Vec<Recipe> {
        let largest = largest();
        let mut recipes = self.basics(&small("smallest", 0));
        recipes.remove(1);
        let highest = largest.with_values("max", Spread::HIGH);
        recipes.push(highest.clone());
        recipes.extend(self.each_size(&highest));
        recipes.push(largest.named("random"));
        recipes.push(largest.with_values("near-max", Spread::Near(Anchor::High, 9)));
        recipes.extend(self.special_numbers(&largest));
        if self.fields.lone.len() > 1 {
            recipes.extend(self.corners(&largest));
        }
        recipes
    }

    fn large(&self) -> Vec<Recipe> {
        let (fields, plain) = (&self.fields, largest());
        let lone_sizes: Vec<VarId> = sizer::sizes(self.model)
            .filter(|var| fields.lone.contains(var))
            .collect();
        let base = plain.clone().with_each(&lone_sizes, Spread::HIGH, None);
        let full = Recipe {
            effort: Effort::Reach,
            ..base.named(if lone_sizes.is_empty() {
                "random"
            } else {
                "full"
            })
        };
        let mut recipes = vec![full.clone(), plain.with_values("max", Spread::HIGH)];
        recipes.extend(self.each_size(&full));
        let proportions = self.proportions(&base);
        let unbalanced = base.clone();
        let base = balanced(self.model, base);
        if base != unbalanced {
            recipes.push(base.with_values("heavy", Spread::HIGH));
        }

        let mut extremes = self.basics(&plain);
        extremes.remove(1);

        extremes.splice(0..0, self.widest(&base));
        // With the least values and the largest lone ones, loops that step by a value run longest.
        if !lone_sizes.is_empty() && !fields.columns.is_empty() {
            extremes.insert(0, base.with_values("light", Spread::LOW));
        }
        // Ranges such as `l: 1..=n, r: l..=n` are seldom edges, and order matters most in plain arrays.
        let has_edges = fields.main_graph().is_some_and(|list| {
            list.is_marked || list.graph.order.is_eq() || !list.weights.is_empty()
        });
        let is_in_array = |&var: &VarId| {
            !self.model.is_letter(var) && !fields.is_grid(var) && !fields.is_edge_part(var)
        };
        let has_array = fields.columns.iter().any(is_in_array);
        recipes.extend(interleaved([
            // Shapes break most solutions that take a graph, and few that only seem to.
            every(if has_edges { 2 } else { 10 }, self.graphs(&base)),
            every(2, self.strings(&base)),
            every(2, self.grids(&base)),
            every(4, extremes),
            every(8, Vec::from_iter(self.opposed(&base))),
            // Order tells little where every column is a string, a grid or an edge's part.
            every(if has_array { 4 } else { 16 }, self.orders(&base)),
            // These two each aim at one kind of solution, so they come last.
            every(5, self.numbers(&base)),
            every(6, proportions),
        ]));
        if !lone_sizes.is_empty() {
            recipes.push(plain.named("random"));
        }
        recipes.push(base.with_values("mostly-zero", Spread::Mostly(Anchor::Zero, 10)));
        recipes.extend(self.corners(&plain).into_iter().take(4));
        recipes.push(plain.with_values("extremes", Spread::Extremes));
        recipes
    }

    /// A name for a field that is safe in a file's name.
    fn label(&self, var: VarId) -> String {
        let name = &self.model.vars[var].name;
        let is_safe =
            (1..=12).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        // `n` and `N` would be one file on Windows and macOS.
        let namesakes = self
            .model
            .vars
            .iter()
            .filter(|other| other.name.eq_ignore_ascii_case(name));
        if is_safe && namesakes.count() == 1 {
            name.clone()
        } else {
            format!("field_{}", var + 1)
        }
    }

    fn but(&self, base: &Recipe, var: VarId, suffix: &str, anchor: Anchor) -> Recipe {
        base.named(&format!("{}-{suffix}", self.label(var)))
            .anchored(var, anchor)
    }

    fn basics(&self, base: &Recipe) -> Vec<Recipe> {
        let mut recipes = vec![
            base.with_values("min", Spread::LOW),
            base.with_values("max", Spread::HIGH),
        ];
        let is_signed = |&var: &VarId| {
            let range = self.model.ranges[var];
            range.lo < 0 && range.hi > 0 || matches!(self.model.vars[var].kind, Kind::Big(_))
        };
        if self.fields.values.iter().any(is_signed) {
            recipes.push(base.with_values("zero", Spread::Near(Anchor::Zero, 0)));
        }
        recipes
    }

    /// Each lone value at one end while all the others are at the other.
    fn corners(&self, base: &Recipe) -> Vec<Recipe> {
        let (low, high) = (
            base.with_values("min", Spread::LOW),
            base.with_values("max", Spread::HIGH),
        );
        let both = |&var: &VarId| {
            [
                self.but(&low, var, "max", Anchor::High),
                self.but(&high, var, "min", Anchor::Low),
            ]
        };
        self.fields.lone.iter().take(4).flat_map(both).collect()
    }

    /// An input for each size that `full` leaves short of its bound, if any input has room for it.
    fn each_size(&self, full: &Recipe) -> Vec<Recipe> {
        let model = self.model;
        let mut reached = fit(model, full, LARGEST_INPUT).chosen;
        let mut recipes = Vec::new();
        for var in sizer::sizes(model) {
            let bound = Some(sizer::attainable(model, var));
            if reached[var] >= bound {
                continue;
            }
            let recipe = Recipe {
                name: format!("largest-{}-first", self.label(var)),
                effort: Effort::Reach,
                favoured: Some(var),
                ..full.clone()
            };
            let recipe = recipe.anchored(var, Anchor::High);
            let chosen = fit(model, &recipe, LARGEST_INPUT).chosen;
            if chosen[var] >= bound {
                reached = reached
                    .into_iter()
                    .zip(chosen)
                    .map(|(a, b)| a.max(b))
                    .collect();
                recipes.push(recipe);
            }
        }
        recipes
    }

    /// Sizes that are far apart, widths of half the whole, and one kind of query alone.
    fn proportions(&self, base: &Recipe) -> Vec<Recipe> {
        let fields = &self.fields;
        let mut recipes = Vec::new();
        let widths: Vec<VarId> = fields
            .lone
            .iter()
            .copied()
            .filter(|&var| fields.is_label(var))
            .collect();
        if !widths.is_empty() {
            recipes.push(base.named("half").with_each(
                &widths,
                Spread::Near(Anchor::HALF, 0),
                None,
            ));
        }
        if fields.branches > 1 {
            recipes.push(Recipe {
                branching: Some(Branching::Phases(0)),
                ..base.named("phases")
            });
        }
        let mut lopsided = Vec::new();
        if let [first, _, ..] = fields.sizes[..] {
            lopsided.push(self.but(base, first, "root", Anchor::Root));
            lopsided.extend(
                fields
                    .sizes
                    .iter()
                    .take(3)
                    .map(|&var| self.but(base, var, "min", Anchor::Low)),
            );
        }
        let only = |branch| Recipe {
            branching: Some(Branching::Only(branch)),
            ..base.named(&format!("choice-{}", branch + 1))
        };
        recipes.extend(interleaved([
            every(1, (0..fields.branches.min(3)).map(only).collect()),
            every(1, lopsided),
        ]));
        recipes
    }
}
