//! All that can have a bound in a function's arguments: lengths, values and columns.

use harness_spec::syntax::is_free_name;

use super::argument::{Argument, Leaf, token};
use crate::draft::statement::{Aspect, Extent, NODES, Path, Vocabulary, is_among};

pub type QuantityId = usize;

pub struct Quantity {
    /// Its field's name in the draft.
    pub name: String,
    pub argument: usize,
    pub member: Member,
    /// A text's quantity is its length.
    pub leaf: Leaf,
    /// For each example, all its values there.
    pub tokens: Vec<Vec<String>>,
    /// What it is, if it is a length that has no bounds of its own.
    pub tie: Option<Tie>,
}

/// What a quantity is to its argument.
#[derive(Clone, Copy, PartialEq)]
pub enum Member {
    /// Of the list itself at level 0, and of its rows at level 1.
    Length {
        level: usize,
    },
    Values {
        column: usize,
    },
    /// A number that is not passed, such as the `n` of `n == nums.length`.
    Extra,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tie {
    Fixed(usize),
    To {
        other: QuantityId,
        times: i64,
        plus: i64,
    },
}

pub struct Quantities {
    pub arguments: Vec<Argument>,
    /// In the order of the arguments, each with its lengths first.
    pub all: Vec<Quantity>,
}

impl Quantity {
    pub fn is_length(&self) -> bool {
        self.leaf == Leaf::Text || matches!(self.member, Member::Length { .. })
    }

    /// For each example, all its values there as numbers.
    pub fn numbers(&self) -> Vec<Vec<f64>> {
        let number = |token: &String| match self.leaf {
            Leaf::Text => token.chars().count() as f64,
            _ => token.parse().unwrap_or(f64::NAN),
        };
        self.tokens
            .iter()
            .map(|tokens| tokens.iter().map(number).collect())
            .collect()
    }

    /// Whether no example has two different values of it.
    pub fn is_uniform(&self) -> bool {
        self.numbers()
            .iter()
            .all(|numbers| numbers.windows(2).all(|pair| pair[0] == pair[1]))
    }
}

impl Quantities {
    pub fn new(arguments: Vec<Argument>, vocabulary: &Vocabulary) -> Self {
        let mut this = Self {
            arguments,
            all: Vec::new(),
        };
        for index in 0..this.arguments.len() {
            let argument = &this.arguments[index];
            let (name, depth, columns) = (argument.name.clone(), argument.depth, argument.columns);
            for level in 0..depth - usize::from(columns > 0) {
                let name = this.free_name(&format!("{name}_{}", ["length", "width"][level]));
                this.add(name, index, Member::Length { level });
            }
            if columns == 0 {
                this.add(field_name(&name), index, Member::Values { column: 0 });
            }
            for column in 0..columns {
                let stated = vocabulary
                    .column_name(&name, column)
                    .filter(|name| is_free_name(name));
                let name =
                    this.free_name(&stated.map_or(format!("{name}_{column}"), str::to_owned));
                this.add(name, index, Member::Values { column });
            }
        }
        this
    }

    fn add(&mut self, name: String, index: usize, member: Member) {
        let argument = &self.arguments[index];
        let (level, leaf, first, step) = match member {
            Member::Values { column } => (
                argument.depth,
                argument.leaf,
                column,
                argument.columns.max(1),
            ),
            Member::Length { level } => (level, Leaf::Integer, 0, 1),
            Member::Extra => return,
        };
        let examples = argument.at_level(level).into_iter();
        let tokens = examples.map(|values| {
            values
                .into_iter()
                .skip(first)
                .step_by(step)
                .map(token)
                .collect()
        });
        self.all.push(Quantity {
            name,
            argument: index,
            member,
            leaf,
            tokens: tokens.collect(),
            tie: None,
        });
    }

    /// The name, or one like it that nothing else has.
    pub fn free_name(&self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while name == "row"
            || self.named(&name).is_some()
            || self.arguments.iter().any(|it| field_name(&it.name) == name)
        {
            name.push('_');
        }
        name
    }

    pub fn named(&self, name: &str) -> Option<QuantityId> {
        self.all.iter().position(|quantity| quantity.name == name)
    }

    pub fn ids(&self) -> std::ops::Range<QuantityId> {
        0..self.all.len()
    }

    pub fn of_argument(
        &self,
        argument: usize,
        is_meant: impl Fn(Member) -> bool,
    ) -> Vec<QuantityId> {
        self.ids()
            .filter(|&id| self.all[id].argument == argument && is_meant(self.all[id].member))
            .collect()
    }

    pub fn values(&self, argument: usize) -> Vec<QuantityId> {
        self.of_argument(argument, |member| matches!(member, Member::Values { .. }))
    }

    pub fn length(&self, argument: usize, level: usize) -> Option<QuantityId> {
        self.of_argument(argument, |member| member == Member::Length { level })
            .pop()
    }

    /// The height and the width of an argument that may be a grid.
    pub fn sides(&self, argument: usize) -> Option<[QuantityId; 2]> {
        let Argument {
            depth,
            leaf,
            columns,
            ..
        } = self.arguments[argument];
        let width = match (depth, leaf, columns) {
            (1, Leaf::Text, 0) => self.values(argument).pop(),
            _ => self.length(argument, 1),
        };
        Some([self.length(argument, 0)?, width?])
    }

    /// Whether an input has one value of it, and not a list.
    pub fn is_single(&self, id: QuantityId) -> bool {
        match self.all[id].member {
            Member::Values { .. } => self.arguments[self.all[id].argument].depth == 0,
            Member::Length { .. } | Member::Extra => self.all[id].is_uniform(),
        }
    }

    /// The arguments that this name stands for.
    pub fn arguments_called(&self, name: &str) -> Vec<usize> {
        let with = |test: &dyn Fn(&Argument) -> bool| {
            Vec::from_iter((0..self.arguments.len()).filter(|&index| test(&self.arguments[index])))
        };
        if name != NODES {
            return with(&|it| it.name == name);
        }
        let is_linked = |name: &str| {
            is_among(
                name.trim_end_matches(|it: char| !it.is_ascii_lowercase()),
                "root|head|list|l|tree|sub|subRoot",
            )
        };
        match with(&|it| it.depth == 1 && is_linked(&it.name)) {
            found if found.is_empty() => with(&|it| it.depth == 1),
            found => found,
        }
    }

    /// The quantities that a sentence means, if it speaks of this aspect of a path.
    pub fn at(&self, path: &Path, aspect: Aspect) -> Vec<QuantityId> {
        let mut found = Vec::new();
        for index in self.arguments_called(&path.argument) {
            let (argument, level) = (&self.arguments[index], path.indexes.len());
            let is_length =
                path.extent != Extent::Value || matches!(aspect, Aspect::Length | Aspect::Count);
            let is_grid = argument.depth == 2 || argument.is_spelled_out;
            let column = path
                .indexes
                .get(argument.depth.saturating_sub(1))
                .and_then(|index| index.parse().ok());
            match (self.sides(index), column) {
                (Some(sides), _) if path.extent == Extent::Size && level == 0 && is_grid => {
                    found.extend(sides)
                }
                _ if is_length && level < argument.depth => found.extend(self.length(index, level)),
                (_, Some(column)) if argument.columns > 0 => found
                    .extend(self.of_argument(index, |member| member == Member::Values { column })),
                _ => found.extend(self.values(index)),
            }
        }
        found
    }
}

/// An argument's name, unless a description has a use for that word.
pub fn field_name(argument: &str) -> String {
    if is_free_name(argument) {
        argument.to_owned()
    } else {
        format!("{argument}_")
    }
}
