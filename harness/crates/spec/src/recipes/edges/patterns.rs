//! For each kind of field, the patterns that most often break a solution, the most telling first.

use harness_walk::generate::collide::Table;
use harness_walk::generate::graph::{Direction, Wiring};
use harness_walk::generate::pattern::{Pattern, Spot};
use harness_walk::generate::recipe::{Branching, Recipe};
use harness_walk::generate::shape::Shape;
use harness_walk::generate::style::{Anchor, Order, Spread};
use harness_walk::generate::terrain::Terrain;
use harness_walk::model::{Kind, VarId};

use super::{Edges, every, interleaved};

impl Edges<'_> {
    /// Ranges such as `l: 1..=n, r: l..=n`, each as wide as it can be.
    pub(super) fn widest(&self, base: &Recipe) -> Option<Recipe> {
        let vars = &self.model.vars;
        let mut recipe = None;
        for &id in &self.fields.columns {
            if let Some(start) = vars[id]
                .lo
                .vars()
                .into_iter()
                .find(|&other| vars[other].scope == vars[id].scope)
            {
                let wider = recipe.unwrap_or_else(|| base.named("widest"));
                recipe = Some(
                    wider
                        .anchored(start, Anchor::Low)
                        .anchored(id, Anchor::High),
                );
            }
        }
        for list in self
            .fields
            .edge_lists
            .iter()
            .filter(|list| !list.is_marked && list.graph.order.is_le())
        {
            let ([first, last], wider) = (
                list.graph.ends,
                recipe.unwrap_or_else(|| base.named("widest")),
            );
            recipe = Some(
                wider
                    .anchored(first, Anchor::Low)
                    .anchored(last, Anchor::High),
            );
        }
        recipe
    }

    pub(super) fn orders(&self, base: &Recipe) -> Vec<Recipe> {
        if self.fields.columns.is_empty() {
            return Vec::new();
        }
        let ordered = |name, order| Recipe {
            order: Some(order),
            ..base.named(name)
        };
        vec![
            ordered("sorted", Order::Sorted),
            ordered("reversed", Order::Reversed),
            base.with_values("equal", Spread::Near(Anchor::At(0x9e37_79b9_7f4a_7c15), 0)),
            ordered("zigzag", Order::Zigzag),
            ordered("peak", Order::Peak),
        ]
    }

    /// Pairs of which no one beats another in both values. As ranges, each lies inside the one before.
    pub(super) fn opposed(&self, base: &Recipe) -> Option<Recipe> {
        let (fields, vars) = (&self.fields, &self.model.vars);
        let is_marked_end = |var| {
            let mut lists = fields.edge_lists.iter();
            lists.any(|list| list.is_marked && list.graph.ends.contains(&var))
        };
        let pair = fields.columns.windows(2).find(|pair| {
            vars[pair[0]].scope == vars[pair[1]].scope
                && pair
                    .iter()
                    .all(|&var| self.model.ranges[var].hi >= 100 && !is_marked_end(var))
        })?;
        let ordered = |order| Some(Pattern::Ordered(order));
        let recipe = base
            .named("opposed")
            .styled(pair[0], Spread::Any, ordered(Order::Sorted));
        Some(recipe.styled(pair[1], Spread::Any, ordered(Order::Reversed)))
    }

    pub(super) fn graphs(&self, base: &Recipe) -> Vec<Recipe> {
        let Some(list) = self.fields.main_graph() else {
            return Vec::new();
        };
        let graph = list.graph;
        // Among queries of several kinds, one kind builds the whole shape before the next begins.
        let mut base = base.clone().with_each(
            &list.kinds,
            Spread::Any,
            Some(Pattern::Ordered(Order::Sorted)),
        );
        base.branching = Some(Branching::Phases(0)).filter(|_| self.fields.branches > 1);
        // A start and a goal lie as far apart as they can.
        let is_vertex = |&&var: &&VarId| list.is_numbered && self.model.vars[var].hi == graph.last;
        for (number, &var) in self.fields.lone.iter().filter(is_vertex).enumerate() {
            base = base.anchored(
                var,
                if number == 0 {
                    Anchor::Low
                } else {
                    Anchor::High
                },
            );
        }
        let wired = |name, shape, direction, order| {
            let wiring = Wiring {
                shape,
                direction,
                order,
                relabelled: order == Order::Shuffled,
            };
            base.named(name)
                .styled(graph.ends[0], Spread::Any, Some(Pattern::Graph(wiring)))
        };
        let plain = |name, shape| wired(name, shape, Direction::Forward, Order::Sorted);
        let weighted =
            |recipe: Recipe, spread, pattern| recipe.with_each(&list.weights, spread, pattern);
        let mut recipes = vec![
            weighted(plain("path", Shape::Path), Spread::HIGH, None),
            plain("star", Shape::Star),
        ];
        let may_have_cycles = self
            .fields
            .innermost(graph.ends[0])
            .is_some_and(|repeat| !repeat.is_tree());
        if may_have_cycles && !list.weights.is_empty() {
            recipes.push(weighted(
                plain("funnel", Shape::Funnel),
                Spread::Any,
                Some(Pattern::ByDistance { squared: false }),
            ));
        }
        recipes.push(wired(
            "path-backward",
            Shape::Path,
            Direction::Forward,
            Order::Reversed,
        ));
        if may_have_cycles {
            recipes.push(weighted(
                plain("band", Shape::Band),
                Spread::Any,
                Some(Pattern::ByDistance { squared: true }),
            ));
        }
        recipes.push(wired(
            "star-inward",
            Shape::Star,
            Direction::Backward,
            Order::Sorted,
        ));
        if may_have_cycles && graph.parallel {
            recipes.push(weighted(
                plain("parallel", Shape::Parallel),
                Spread::Any,
                Some(Pattern::Ordered(Order::Reversed)),
            ));
        }
        recipes.push(wired(
            "path-inward",
            Shape::Path,
            Direction::Backward,
            Order::Sorted,
        ));
        recipes.push(wired(
            "caterpillar",
            Shape::Caterpillar,
            Direction::Mixed,
            Order::Shuffled,
        ));
        if may_have_cycles {
            recipes.extend([
                plain("dense", Shape::Dense),
                plain("lattice", Shape::Grid),
                plain("cycle", Shape::Cycle),
            ]);
        } else {
            recipes.extend([plain("broom", Shape::Broom), plain("binary", Shape::Binary)]);
        }
        recipes
    }

    pub(super) fn strings(&self, base: &Recipe) -> Vec<Recipe> {
        let (model, fields) = (self.model, &self.fields);
        let is_string = |&var: &VarId| model.is_letter(var) && !fields.is_grid(var);
        let strings: Vec<VarId> = fields.columns.iter().copied().filter(is_string).collect();
        if strings.is_empty() {
            return Vec::new();
        }
        let mut recipes = Vec::new();
        if let Some(&sought) = strings.iter().find(|&&var| model.vars[var].twin.is_some()) {
            let length = fields
                .innermost(sought)
                .and_then(|string| string.count.vars().pop());
            let mut half = base.clone().with_each(&strings, Spread::LOW, None);
            if let Some(length) = length.filter(|length| fields.sizes.contains(length)) {
                half = half.anchored(length, Anchor::HALF);
            }
            recipes.push(half.named("near-match").styled(
                sought,
                Spread::LOW,
                Some(Pattern::OddOne(Spot::Last)),
            ));
            recipes.push(half.named("all-match"));
        }
        let all =
            |name, spread, pattern| base.named(name).with_each(&strings, spread, Some(pattern));
        recipes.extend([
            all("periodic", Spread::Any, Pattern::Period(2)),
            all("odd-middle", Spread::LOW, Pattern::OddOne(Spot::Middle)),
            all("runs", Spread::Any, Pattern::Runs(2)),
            all("palindrome", Spread::Any, Pattern::Palindrome),
        ]);
        recipes
    }

    pub(super) fn grids(&self, base: &Recipe) -> Vec<Recipe> {
        let fields = &self.fields;
        let grids: Vec<VarId> = fields
            .columns
            .iter()
            .copied()
            .filter(|&var| fields.is_grid(var))
            .collect();
        let Some(&first) = grids.first() else {
            return Vec::new();
        };
        let laid = |name, terrain, palette| {
            base.named(name).with_each(
                &grids,
                Spread::Any,
                Some(Pattern::Grid { terrain, palette }),
            )
        };
        let maps = vec![
            laid("corridor", Terrain::Corridor, 0),
            laid("open", Terrain::Open, 0),
            laid("corridor-inverse", Terrain::Corridor, 1),
            laid("chequer", Terrain::Chequer, 0),
            laid("scattered", Terrain::Scattered, 0),
        ];
        if self.model.ranges[first].hi - self.model.ranges[first].lo < 9 {
            return maps;
        }
        let heights = vec![
            laid("downhill", Terrain::Slope, 1),
            laid("snake", Terrain::Snake, 0),
            laid("uphill", Terrain::Slope, 0),
        ];
        interleaved([every(1, heights), every(2, maps)])
    }

    pub(super) fn numbers(&self, base: &Recipe) -> Vec<Recipe> {
        let fields = &self.fields;
        let wide: Vec<VarId> = fields
            .columns
            .iter()
            .copied()
            .filter(|var| fields.is_wide(*var) && !fields.is_edge_part(*var))
            .collect();
        let mut recipes = Vec::new();
        if let Some(&first) = wide.first() {
            let all = |name, spread, pattern| base.named(name).with_each(&wide, spread, pattern);
            let colliding = |name, table| all(name, Spread::Any, Some(Pattern::Colliding(table)));
            if fields.is_label(first) {
                recipes.push(base.named("chain").styled(
                    first,
                    Spread::Any,
                    Some(Pattern::Counting { shift: 1 }),
                ));
            }
            let crowds = wide.iter().any(|&var| fields.is_long(var));
            if crowds {
                recipes.push(colliding("collide-cpp", Table::Libstdcxx));
            }
            recipes.push(all("primes", Spread::Primes, Some(Pattern::Period(1000))));
            if crowds {
                recipes.extend([
                    colliding("collide-dict", Table::PythonDict),
                    colliding("collide-set", Table::PythonSet),
                ]);
            }
            recipes.push(all("powers", Spread::PowersOfTwo, None));
        }
        interleaved([every(1, recipes), every(2, self.special_numbers(base))])
    }

    /// Lone numbers with no divisor, with many, and with a single bit.
    pub(super) fn special_numbers(&self, base: &Recipe) -> Vec<Recipe> {
        let fields = &self.fields;
        let is_number = |&var: &VarId| {
            matches!(self.model.vars[var].kind, Kind::Number { decimals: 0, .. })
                && self.model.ranges[var].hi >= 100
                && !fields.is_label(var)
        };
        let numbers: Vec<VarId> = fields.lone.iter().copied().filter(is_number).collect();
        let anchors = [
            ("prime", Anchor::Prime),
            ("power-of-two", Anchor::PowerOfTwo(0)),
            ("composite", Anchor::Composite),
            ("all-bits", Anchor::PowerOfTwo(-1)),
        ];
        let recipe = |(name, anchor)| {
            base.named(name)
                .with_each(&numbers, Spread::Near(anchor, 0), None)
        };
        anchors
            .into_iter()
            .filter(|_| !numbers.is_empty())
            .map(recipe)
            .collect()
    }
}
