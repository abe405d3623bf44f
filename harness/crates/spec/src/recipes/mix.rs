//! Recipes for a search: free combinations of styles, and small changes to them.

use harness_walk::generate::collide::Table;
use harness_walk::generate::fields::Fields;
use harness_walk::generate::fit::balanced;
use harness_walk::generate::graph::{Direction, Wiring};
use harness_walk::generate::pattern::{Pattern, Spot};
use harness_walk::generate::recipe::{Branching, Effort, Recipe, Style};
use harness_walk::generate::shape::Shape;
use harness_walk::generate::style::{Anchor, Order, Spread};
use harness_walk::generate::terrain::Terrain;
use harness_walk::model::{Kind, Model, VarId};
use harness_walk::rng::{Rng, odds};

struct Mixer<'a> {
    model: &'a Model,
    fields: Fields<'a>,
    rng: Rng,
}

pub fn mixed(model: &Model, seed: u64) -> Recipe {
    let mut mixer = Mixer::new(model, seed);
    let mut recipe = Recipe {
        name: format!("mixed-{seed}"),
        effort: Effort::Usual,
        ..Recipe::largest(seed)
    };
    if !mixer.rng.one_in(4) {
        recipe = balanced(model, recipe);
    }
    for var in mixer.vars() {
        // The worst input is most often among the largest.
        if !mixer.fields.sizes.contains(&var) || mixer.rng.one_in(4) {
            recipe = mixer.restyled(recipe, var);
        }
    }
    if mixer.rng.one_in(2) {
        recipe.branching = mixer.branching();
    }
    recipe
}

pub fn neighbour(model: &Model, recipe: &Recipe, seed: u64) -> Recipe {
    let mut mixer = Mixer::new(model, seed);
    let vars = mixer.vars();
    let mut next = recipe.clone();
    let changes = if mixer.rng.one_in(3) { 2 } else { 1 };
    for tries in 1..=20 {
        let choices = vars.len() + usize::from(mixer.fields.branches > 1);
        match vars.get(mixer.rng.index(choices)) {
            Some(&var) => next = mixer.restyled(next, var),
            None => next.branching = mixer.branching(),
        }
        if tries >= changes && next != *recipe {
            break;
        }
    }
    Recipe {
        name: format!("varied-{seed}"),
        ..next
    }
}

impl<'a> Mixer<'a> {
    fn new(model: &'a Model, seed: u64) -> Self {
        Mixer {
            model,
            fields: Fields::of(model),
            rng: Rng::new(seed, u64::MAX),
        }
    }

    /// The fields with a style of their own. The second end of an edge mostly follows the first.
    fn vars(&self) -> Vec<VarId> {
        let fields = &self.fields;
        let is_second_end = |var: &&VarId| {
            fields
                .edge_lists
                .iter()
                .any(|list| list.graph.ends[1] == **var)
        };
        fields
            .sizes
            .iter()
            .chain(&fields.values)
            .filter(|var| !is_second_end(var))
            .copied()
            .collect()
    }

    fn branching(&mut self) -> Option<Branching> {
        let branch = self.rng.index(self.fields.branches);
        self.rng.pick(&[
            None,
            Some(Branching::Only(branch)),
            Some(Branching::Phases(branch)),
        ])
    }

    fn restyled(&mut self, recipe: Recipe, var: VarId) -> Recipe {
        let list = self
            .fields
            .edge_lists
            .iter()
            .find(|list| list.graph.ends[0] == var);
        if let Some(list) = list {
            let (second, is_main) = (
                list.graph.ends[1],
                self.fields
                    .main_graph()
                    .is_some_and(|main| main.graph.ends[0] == var),
            );
            let is_tree = self
                .fields
                .innermost(var)
                .is_some_and(|repeat| repeat.is_tree());
            if self.rng.up_to(9) < if is_main { 8 } else { 2 } {
                let wiring = self.wiring(recipe.style(var), is_tree);
                return recipe.styled(var, Spread::Any, Some(Pattern::Graph(wiring)));
            }
            let (spread, pattern) = self.column(second);
            let recipe = recipe.styled(second, spread, pattern);
            let (spread, pattern) = self.column(var);
            return recipe.styled(var, spread, pattern);
        }
        let (spread, pattern) = if self.fields.sizes.contains(&var) {
            (self.size(var), None)
        } else if self.fields.lone.contains(&var) {
            (self.lone(), None)
        } else {
            self.column(var)
        };
        recipe.styled(var, spread, pattern)
    }

    /// A wiring that is there already has one part changed.
    fn wiring(&mut self, style: Option<&Style>, is_tree: bool) -> Wiring {
        let rng = &mut self.rng;
        let fresh = Wiring {
            shape: rng.pick(if is_tree { &Shape::TREES } else { &Shape::ALL }),
            // Edges that follow the shape make recursion go deepest.
            direction: rng.weighted(&[
                odds(2, Direction::Forward),
                odds(1, Direction::Backward),
                odds(1, Direction::Mixed),
            ]),
            order: rng.weighted(&[
                odds(2, Order::Sorted),
                odds(1, Order::Reversed),
                odds(1, Order::Shuffled),
            ]),
            relabelled: rng.one_in(4),
        };
        let Some(Pattern::Graph(old)) = style.and_then(|style| style.pattern) else {
            return fresh;
        };
        match rng.up_to(5) {
            0 => Wiring {
                direction: fresh.direction,
                ..old
            },
            1 => Wiring {
                order: fresh.order,
                ..old
            },
            2 => Wiring {
                relabelled: !old.relabelled,
                ..old
            },
            _ => Wiring {
                shape: fresh.shape,
                ..old
            },
        }
    }

    fn size(&mut self, var: VarId) -> Spread {
        if !self.model.vars[var].scope.repeats.is_empty() && self.rng.one_in(5) {
            return Spread::Any;
        }
        let anchors = [
            // Time mostly grows with a size, or with both it and what it leaves of another.
            odds(2, Anchor::High),
            odds(2, Anchor::HALF),
            // A small one leaves room for the others.
            odds(1, Anchor::Root),
            odds(1, Anchor::Low),
            odds(1, Anchor::At(u64::MAX / 16)),
            // A tree over this many leaves has just doubled.
            odds(1, Anchor::PowerOfTwo(1)),
        ];
        Spread::Near(self.rng.weighted(&anchors), 0)
    }

    fn lone(&mut self) -> Spread {
        let power = Anchor::PowerOfTwo(self.rng.pick(&[-1, 0, 1]));
        let anywhere = Anchor::At(self.rng.bits());
        let anchors = [
            // Loops run up to a value, or step by it.
            odds(3, Anchor::High),
            odds(2, Anchor::Low),
            odds(1, Anchor::HALF),
            odds(1, Anchor::Root),
            // Its divisors or its bits may decide the work.
            odds(1, Anchor::Prime),
            odds(1, Anchor::Composite),
            odds(1, power),
            odds(1, anywhere),
        ];
        Spread::Near(self.rng.weighted(&anchors), 0)
    }

    /// Each kind of column draws from the styles of all columns, and from some of its own.
    fn column(&mut self, var: VarId) -> (Spread, Option<Pattern>) {
        let (fields, rng) = (&self.fields, &mut self.rng);
        let field = &self.model.vars[var];
        let few = Spread::Near(
            rng.pick(&[Anchor::Low, Anchor::Zero, Anchor::High]),
            rng.pick(&[1, 2, 9, 99]),
        );
        let mostly = Spread::Mostly(
            rng.pick(&[Anchor::Low, Anchor::Zero, Anchor::High]),
            rng.pick(&[4, 10, 1000]),
        );
        let mut spreads = vec![Spread::Any, Spread::LOW, Spread::HIGH, few, mostly];
        let order = rng.pick(&[Order::Zigzag, Order::Peak, Order::Valley, Order::Rotated]);
        let mut patterns = vec![
            Pattern::Ordered(Order::Sorted),
            Pattern::Ordered(Order::Reversed),
            Pattern::Ordered(order),
            Pattern::Runs(rng.pick(&[2, 3, 30, 300])),
            Pattern::Period(rng.pick(&[2, 2, 3, 7, 300])),
            Pattern::OddOne(rng.pick(&[Spot::First, Spot::Middle, Spot::Last])),
            Pattern::Counting {
                shift: rng.pick(&[-1, 0, 1]),
            },
        ];
        if matches!(field.kind, Kind::Number { .. }) {
            spreads.extend([Spread::Extremes, Spread::Magnitudes, Spread::PowersOfTwo]);
        }
        if self.model.is_letter(var) {
            patterns.extend([Pattern::Palindrome, Pattern::ThueMorse]);
        }
        let mut own = Vec::new();
        if field.twin.is_some() {
            own.extend(
                [None, Some(Spot::Last), Some(Spot::First)].map(|odd| Pattern::Echo { odd }),
            );
        }
        if fields.is_grid(var) {
            own.extend(Terrain::ALL.map(|terrain| Pattern::Grid {
                terrain,
                palette: rng.index(6),
            }));
        }
        if fields
            .edge_lists
            .iter()
            .any(|list| list.weights.contains(&var))
        {
            own.extend([false, true].map(|squared| Pattern::ByDistance { squared }));
            own.extend([Order::Sorted, Order::Reversed].map(Pattern::Ordered));
        } else if own.is_empty() && fields.is_wide(var) {
            patterns.extend(Table::ALL.map(Pattern::Colliding));
            if rng.one_in(8) {
                let spread = rng.pick(&[
                    Spread::Primes,
                    Spread::Near(Anchor::Prime, 0),
                    Spread::Near(Anchor::Composite, 0),
                ]);
                // Primes are slow to find, so a few of them repeat.
                let period = if spread == Spread::Primes { 1000 } else { 1 };
                return (spread, Some(Pattern::Period(period)));
            }
        }
        if !own.is_empty() && rng.one_in(2) {
            return (Spread::Any, Some(rng.pick(&own)));
        }
        if rng.one_in(2) {
            return (rng.pick(&spreads), None);
        }
        match rng.pick(&patterns) {
            pattern @ Pattern::OddOne(_) => (rng.pick(&[Spread::LOW, Spread::HIGH]), Some(pattern)),
            pattern @ (Pattern::Colliding(_) | Pattern::Counting { .. }) => {
                (Spread::Any, Some(pattern))
            }
            pattern => (rng.pick(&[Spread::Any, Spread::Any, few]), Some(pattern)),
        }
    }
}
