//! What a draft of plain arguments lacks for a tree, or for a class with operations.

use harness_spec::syntax::{ItemKind, Statement, StatementKind, Tree};

use crate::draft::Draft;
use crate::draft::statement::whole_formula;

/// The column that names the method of each call.
pub const OPERATION: &str = "operation";
/// After a tree's name, the array that says which children each node has.
pub const SHAPE: &str = "_shape";
/// Where the statement does not say.
const USUAL_CALLS: &str = "100";
/// A statement that says one of these allows only some orders of calls.
const PROMISES: [&str; 12] = [
    "guarantee",
    "always",
    "valid",
    "non-empty",
    "not empty",
    "increasing",
    "non-decreasing",
    "unique",
    "distinct",
    "at least one",
    "will exist",
    "only be called",
];

#[derive(Clone, Debug)]
pub enum Structure {
    Tree {
        name: String,
        /// Those of a search tree's values, as they follow `where`.
        conditions: Option<&'static str>,
    },
    Operations {
        constructors_arguments: Vec<String>,
        methods: Vec<String>,
        most_calls: String,
    },
}

impl Draft {
    /// Lets an argument be a binary tree of any shape. `examples` has its values from left to right.
    pub fn with_tree(mut self, name: &str, examples: &[Vec<i64>]) -> Self {
        let text = self.statement.to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|it| text.contains(it));
        // The plain list is a complete tree already.
        if says(&["complete binary", "perfect binary", "full binary"]) {
            return self;
        }
        let all = |test: fn(&i64, &i64) -> bool| examples.iter().all(|it| it.is_sorted_by(test));
        let conditions = match says(&["search tree", "bst"]) {
            true if all(i64::lt) => Some("sorted, distinct"),
            true if all(i64::le) => Some("sorted"),
            _ => None,
        };
        let name = name.to_owned();
        self.structures.push(Structure::Tree { name, conditions });
        self
    }

    /// Makes rows of all but the constructor's arguments, each with the method to call.
    pub fn with_operations(
        mut self,
        constructors_arguments: &[String],
        methods: &[String],
    ) -> Self {
        let most_calls = self.statement.to_lowercase().lines().find_map(|line| {
            let (before, _) = line.split_once("at most ")?.1.split_once(" call")?;
            let number = before.trim_end_matches(|it: char| !it.is_ascii_digit());
            whole_formula(number).map(|it| it.to_string())
        });
        self.structures.push(Structure::Operations {
            constructors_arguments: constructors_arguments.to_vec(),
            methods: methods.to_vec(),
            most_calls: most_calls.unwrap_or(USUAL_CALLS.into()),
        });
        self
    }

    /// Whether calls in any order would break a promise, such as that nothing is taken from an empty stack.
    pub(in crate::draft) fn restricts_its_calls(&self) -> bool {
        let text = self.statement.to_lowercase();
        let has_calls = |it: &Structure| matches!(it, Structure::Operations { .. });
        self.structures.iter().any(has_calls) && PROMISES.iter().any(|it| text.contains(it))
    }

    pub(in crate::draft) fn structured(&self, mut tree: Tree) -> Tree {
        for structure in &self.structures {
            match structure {
                Structure::Tree { name, conditions } => add_shape(&mut tree, name, *conditions),
                Structure::Operations {
                    constructors_arguments,
                    methods,
                    most_calls,
                } => add_calls(&mut tree, constructors_arguments, methods, most_calls),
            };
        }
        tree
    }
}

fn array_in(statement: &mut Statement) -> Option<&mut ItemKind> {
    match &mut statement.kind {
        StatementKind::Line(items) => Some(&mut items.first_mut()?.kind),
        _ => None,
    }
}

fn add_shape(tree: &mut Tree, name: &str, order: Option<&str>) -> Option<()> {
    let at = tree
        .statements
        .iter()
        .position(|it| defined_by(it) == [name])?;
    let rules = order.map_or(String::new(), |it| format!(" where {it}"));
    let text = format!("{name}{SHAPE}: [0..=3; 1]{rules}");
    let mut shape = Tree::parse(&text).ok()?.statements.pop()?;
    let (
        ItemKind::Array {
            count, conditions, ..
        },
        ItemKind::Array {
            count: same,
            conditions: wanted,
            ..
        },
    ) = (array_in(&mut tree.statements[at])?, array_in(&mut shape)?)
    else {
        return None;
    };
    same.clone_from(count);
    wanted.retain(|it| !conditions.contains(it));
    conditions.append(wanted);
    tree.statements.insert(at + 1, shape);
    Some(())
}

fn add_calls(tree: &mut Tree, own: &[String], methods: &[String], most_calls: &str) -> Option<()> {
    let names = Vec::from_iter(methods.iter().map(|it| format!("\"{it}\""))).join(" | ");
    let text = format!("calls: 1..={most_calls}\nrepeat calls {{ {OPERATION}: {names} }}");
    let mut calls = Tree::parse(&text).ok()?.statements;
    let StatementKind::Repeat { body, .. } = &mut calls.last_mut()?.kind else {
        return None;
    };
    // The constructor's arguments stay outside, with the lengths and bounds that they use.
    let mut outer = own.to_vec();
    for statement in tree.statements.iter().rev() {
        if defined_by(statement).iter().any(|it| outer.contains(it)) {
            outer.extend(words_of(statement));
        }
    }
    let all = Vec::from_iter(tree.statements.iter().flat_map(defined_by));
    let is_outer = |statement: &Statement| {
        let mut used = words_of(statement)
            .into_iter()
            .filter(|it| all.contains(it));
        used.all(|it| outer.contains(&it))
    };
    let (outside, inside): (Vec<_>, Vec<_>) = tree.statements.drain(..).partition(is_outer);
    body.extend(inside);
    tree.statements = [outside, calls].concat();
    Some(())
}

fn defined_by(statement: &Statement) -> Vec<String> {
    match &statement.kind {
        StatementKind::Line(items) => {
            let names = items.iter().filter_map(|item| item.name.as_ref());
            names.map(|name| name.text.clone()).collect()
        }
        StatementKind::Repeat { body, .. } => body.iter().flat_map(defined_by).collect(),
        StatementKind::Let { name, .. } => vec![name.text.clone()],
        _ => Vec::new(),
    }
}

/// Without those of its comments, which quote the statement.
fn words_of(statement: &Statement) -> Vec<String> {
    let text = Tree::new(vec![statement.clone()]).to_string();
    let code = text.lines().filter_map(|line| line.split(" #").next());
    let words = code.flat_map(|it| it.split(|it: char| !it.is_alphanumeric() && it != '_'));
    words.map(str::to_owned).collect()
}
