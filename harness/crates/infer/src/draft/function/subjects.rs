//! Puts each claim in the names of the quantities, and drops those that are about something else.

use harness_spec::syntax::{Expr, ExprKind, Operator, Rule};

use super::argument::Leaf;
use super::quantity::{Quantities, QuantityId};
use super::unnamed;
use crate::draft::expr::{as_name, constant, has_names, names, substitute};
use crate::draft::statement::{
    Aspect, Claim, Extent, Fact, Limit, Path, Reference, Section, Statement, Subject, whole_formula,
};

/// In the story, a rule counts only this many bytes from the argument that it describes.
const NEAR: usize = 60;

pub struct Resolver<'a> {
    pub statement: &'a Statement<'a>,
    pub quantities: &'a Quantities,
    /// Each has the names of quantities, or of numbers such as `n` that are no argument.
    pub resolved: Vec<Claim>,
}

pub fn resolve(statement: &Statement, quantities: &Quantities) -> Vec<Claim> {
    let mut resolver = Resolver {
        statement,
        quantities,
        resolved: Vec::new(),
    };
    let mut without_name = Vec::new();
    for claim in &statement.claims {
        match &claim.fact {
            Fact::Sides(sides) => resolver.sides(claim, sides.as_ref()),
            Fact::Letters(_) | Fact::Alphabet | Fact::OnlyLetters(_) => resolver.letters(claim),
            Fact::Rule(rule) => resolver.rule(claim, *rule),
            // The story's comparisons say what to look for, and not what is given.
            Fact::Holds(_) | Fact::Occurs if claim.section == Section::Story => {}
            Fact::Holds(holds) => resolver.comparison(claim, holds),
            Fact::Occurs => resolver.add(claim, &[], Fact::Occurs),
            Fact::Equal(_)
                if claim.subject.aspect == Aspect::Length && !resolver.paths(claim).is_empty() =>
            {
                resolver.measure(claim)
            }
            _ if claim.section == Section::Story => {}
            _ if resolver.paths(claim).is_empty() => without_name.push(claim),
            _ => resolver.measure(claim),
        }
    }
    unnamed::place(&mut resolver, &without_name);
    resolver.resolved
}

impl Resolver<'_> {
    pub fn add(&mut self, claim: &Claim, about: &[QuantityId], fact: Fact) {
        let named = |&id: &QuantityId| Reference {
            name: Some(self.quantities.all[id].name.clone()),
            nouns: Vec::new(),
        };
        let aspect = match claim.subject.aspect {
            Aspect::Length | Aspect::Count => Aspect::Value,
            aspect => aspect,
        };
        let subject = Subject {
            references: about.iter().map(named).collect(),
            aspect,
            is_sweeping: false,
        };
        self.resolved.push(Claim {
            subject,
            fact,
            ..claim.clone()
        });
    }

    fn paths(&self, claim: &Claim) -> Vec<Path> {
        claim.subject.names().filter_map(Path::of_name).collect()
    }

    /// The expression in the names of the quantities. `aspect` is what a bare list in it stands for.
    fn translated(&self, expr: &Expr, aspect: Aspect) -> Option<Expr> {
        substitute(expr, &mut |name| match Path::of_name(name) {
            Some(path) => Some(Expr::name(
                &self.quantities.all[*self.quantities.at(&path, aspect).first()?].name,
            )),
            None => Some(Expr::name(&self.spelled_alike(name))),
        })
    }

    /// A statement may write `N` for the argument `n`, and `row` is taken by the sketch.
    pub fn spelled_alike(&self, name: &str) -> String {
        let mut singles = self.quantities.arguments.iter().filter(|it| it.depth == 0);
        let found = singles.find(|it| it.name.eq_ignore_ascii_case(name));
        found
            .map_or(if name == "row" { "rows" } else { name }, |it| &it.name)
            .to_owned()
    }

    pub fn translated_fact(&self, claim: &Claim) -> Option<Fact> {
        Some(match &claim.fact {
            Fact::Bound { side, limits } => {
                let translated = |limit: &Limit| {
                    Some(Limit {
                        expr: self.translated(&limit.expr, Aspect::Value)?,
                        gap: limit.gap,
                    })
                };
                Fact::Bound {
                    side: *side,
                    limits: limits.iter().filter_map(translated).collect(),
                }
            }
            Fact::Equal(value) => Fact::Equal(self.translated(value, claim.subject.aspect)?),
            fact => fact.clone(),
        })
    }

    /// A bound, an equality or a list of values.
    fn measure(&mut self, claim: &Claim) {
        let Some(fact) = self.translated_fact(claim) else {
            return;
        };
        for path in self.paths(claim) {
            if let (Fact::Equal(value), Some(cell)) = (&fact, self.cell(&path)) {
                self.add(
                    claim,
                    &[],
                    Fact::Holds(cell.with(Operator::Eq, value.clone())),
                );
                continue;
            }
            for id in self.quantities.at(&path, claim.subject.aspect) {
                let quantity = &self.quantities.all[id];
                let depth = self.quantities.arguments[quantity.argument].depth;
                let says_length =
                    path.extent != Extent::Value || claim.subject.aspect != Aspect::Value;
                // `1 ≤ s ≤ 20` can only mean a length. `s[i] is 0 or 1` and `s는 자연수` do not.
                let means_length = says_length
                    || path.indexes.len() <= depth && matches!(fact, Fact::Bound { .. });
                if quantity.leaf != Leaf::Text || means_length {
                    self.add(claim, &[id], fact.clone());
                } else if let Fact::OneOf(values) = &fact {
                    self.add(
                        claim,
                        &[id],
                        Fact::Letters(values.iter().map(Expr::to_string).collect()),
                    );
                }
            }
        }
    }

    /// `grid[0][n - 1]`, if the path picks one number of a list or a grid.
    fn cell(&self, path: &Path) -> Option<Expr> {
        let argument = &self.quantities.arguments
            [*self.quantities.arguments_called(&path.argument).first()?];
        let is_number = path.extent == Extent::Value
            && argument.columns == 0
            && argument.depth > 0
            && path.indexes.len() == argument.depth;
        let index = |text: &String| whole_formula(text).filter(|index| as_name(index).is_none());
        let indexes = path.indexes.iter().map(index).collect::<Option<_>>()?;
        is_number.then(|| Expr::element(&argument.name, indexes))
    }

    fn comparison(&mut self, claim: &Claim, holds: &Expr) {
        let is_a_length =
            |name: &String| Path::of_name(name).is_some_and(|path| path.extent != Extent::Value);
        let is_about_lengths = names(holds).iter().any(is_a_length);
        let Some(holds) = self.translated(holds, Aspect::Value) else {
            return;
        };
        if let ExprKind::Binary(Operator::Ne, left, right) = &holds.kind
            && let Some(id) = as_name(left).and_then(|name| self.quantities.named(name))
        {
            if left == right {
                return self.add(claim, &[id], Fact::Rule(Rule::Distinct));
            }
            // The two names now stand for the texts, and no longer for their lengths.
            if self.quantities.all[id].leaf == Leaf::Text && is_about_lengths {
                return;
            }
        }
        self.add(claim, &[], Fact::Holds(holds));
    }

    /// The arguments that a claim's sentence names, the nearest first.
    pub fn in_sentence(&self, claim: &Claim, reach: usize) -> Vec<usize> {
        let uses = self.statement.uses.iter();
        let mut uses = Vec::from_iter(
            uses.filter(|it| claim.sentence.contains(&it.at) && it.at.abs_diff(claim.at) <= reach),
        );
        uses.sort_by_key(|it| it.at.abs_diff(claim.at));
        uses.iter()
            .flat_map(|it| self.quantities.arguments_called(&it.argument))
            .collect()
    }

    fn sides(&mut self, claim: &Claim, sides: Option<&[Expr; 2]>) {
        let mut arguments = self.in_sentence(claim, usize::MAX);
        arguments.extend(
            (0..self.quantities.arguments.len())
                .filter(|&index| self.quantities.arguments[index].depth == 2),
        );
        let Some([height, width]) = arguments
            .into_iter()
            .find_map(|index| self.quantities.sides(index))
        else {
            return;
        };
        let square = Expr::name(&self.quantities.all[height].name);
        let equalities = match sides {
            Some([first, second]) => vec![(height, first), (width, second)],
            None if claim.section == Section::Story => Vec::new(),
            None => vec![(width, &square)],
        };
        for (id, side) in equalities {
            // A story's `3 x 3` is an illustration.
            if let Some(side) = self
                .translated(side, Aspect::Value)
                .filter(|side| claim.section != Section::Story || has_names(side))
            {
                let bound = match constant(&side) {
                    Some(_) => unnamed::extreme_before(self.statement, claim),
                    None => None,
                };
                let limits = vec![Limit {
                    expr: side.clone(),
                    gap: 0,
                }];
                self.add(
                    claim,
                    &[id],
                    bound.map_or(Fact::Equal(side), |side| Fact::Bound { side, limits }),
                );
            }
        }
    }

    fn letters(&mut self, claim: &Claim) {
        let is_text = |id: &QuantityId| self.quantities.all[*id].leaf == Leaf::Text;
        let paths = self.paths(claim);
        let mut texts = Vec::from_iter(
            paths
                .iter()
                .flat_map(|path| self.quantities.at(path, Aspect::Value))
                .filter(is_text),
        );
        if paths.is_empty() {
            let near = self.in_sentence(claim, usize::MAX).into_iter();
            texts.extend(
                near.flat_map(|index| self.quantities.values(index))
                    .filter(is_text),
            );
        }
        let is_class = !matches!(&claim.fact, Fact::Letters(letters) if letters.len() == 1);
        if texts.is_empty() && paths.is_empty() && claim.section != Section::Story {
            texts.extend(self.quantities.ids().filter(is_text));
        }
        if !texts.is_empty() && (is_class || claim.section != Section::Story) {
            self.add(claim, &texts, claim.fact.clone());
        }
    }

    fn rule(&mut self, claim: &Claim, rule: Rule) {
        let sentence = self.statement.text[claim.sentence.clone()].to_lowercase();
        let before = &self.statement.text[claim.sentence.start..claim.at];
        let is_given = (sentence.contains("given") || sentence.contains("매개변수"))
            && !before.contains("eturn")
            && !before.contains("주어");
        let paths = self.paths(claim);
        let mut about: Vec<QuantityId> = match (claim.section, rule) {
            (_, Rule::Tree) => Vec::new(),
            // "Coins of different kinds" may be worth the same.
            (Section::Story, _)
                if !is_given || self.statement.text[claim.at..].starts_with("different") =>
            {
                return;
            }
            (Section::Story, _) => self
                .in_sentence(claim, NEAR)
                .first()
                .map_or(Vec::new(), |&index| self.quantities.values(index)),
            _ if paths.is_empty() => unnamed::likeliest_lists(self, claim),
            _ => paths
                .iter()
                .flat_map(|path| self.quantities.at(path, Aspect::Value))
                .collect(),
        };
        // A lone pair such as `start = [y, x]` has nothing to differ from.
        about.retain(|&id| {
            let argument = &self.quantities.arguments[self.quantities.all[id].argument];
            argument.depth != 1 || argument.columns == 0
        });
        let is_of_graph = matches!(rule, Rule::Tree | Rule::Connected | Rule::Acyclic);
        // What is said of two lists holds for each, and what is said of two numbers holds between them.
        let groups = about.chunk_by(|&a, &b| {
            self.quantities.all[a].argument == self.quantities.all[b].argument
                || self.quantities.is_single(a) && self.quantities.is_single(b)
        });
        let claim = Claim {
            section: Section::Limits,
            ..claim.clone()
        };
        for group in groups.chain(is_of_graph.then_some(&[][..])) {
            self.add(&claim, group, Fact::Rule(rule));
            if let Some(added) = self.resolved.last_mut() {
                added.subject.is_sweeping = paths.len() < 2;
            }
        }
    }
}
