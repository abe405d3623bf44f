//! Between a description's own lines and a function's arguments.
//!
//! A description generates, validates and shrinks plain lines of tokens. Each argument is the field, array or
//! column of its name, and other fields are not passed. So on the way back, those are worked out from the lengths.

mod folding;
mod from_arguments;
mod to_arguments;

use harness_compare::value::Value;
use harness_infer::draft::{OPERATION, SHAPE, Variable, evaluate};
use harness_spec::syntax::{Count, Item, ItemKind, Statement, StatementKind, Tree};

pub use self::folding::{Operations, unfold_tree};
use super::errors::PassingError;
use super::signature::{Type, are_alike};

pub struct Passing {
    tree: Tree,
    arguments: Vec<Argument>,
    /// The arguments that are trees with a shape. Those shapes are the last of `arguments`, in this order.
    trees: Vec<usize>,
    operations: Option<Operations>,
}

struct Argument {
    field: String,
    /// As the examples have it. It turns `1` into `true`, and a string into a list of letters.
    kind: Type,
}

impl Passing {
    pub fn new(
        tree: Tree,
        names: &[String],
        examples: &[Vec<Value>],
    ) -> Result<Self, PassingError> {
        let fields = fields_of(&tree.statements);
        let mut arguments = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let exact = fields.iter().find(|field| *field == name);
            let field = exact.or_else(|| fields.iter().find(|field| are_alike(field, name)));
            let seen = Vec::from_iter(examples.iter().filter_map(|it| it.get(index)));
            arguments.push(Argument {
                field: (*field.ok_or_else(|| PassingError::NoField(name.clone()))?).to_owned(),
                kind: super::starter::type_of(&seen),
            });
        }
        let mut trees = Vec::new();
        for index in 0..arguments.len() {
            let field = format!("{}{SHAPE}", arguments[index].field);
            if fields.contains(&field.as_str()) && !names.contains(&field) {
                let kind = Type::Any;
                arguments.push(Argument { field, kind });
                trees.push(index);
            }
        }
        Ok(Self {
            tree,
            arguments,
            trees,
            operations: None,
        })
    }

    pub fn of_operations(
        tree: Tree,
        operations: Operations,
        examples: &[Vec<Value>],
    ) -> Result<Self, PassingError> {
        let (own, parameters) = (&operations.constructors_arguments, &operations.parameters);
        let names = [own, &[OPERATION.to_owned()][..], parameters].concat();
        let examples = Vec::from_iter(examples.iter().filter_map(|it| operations.unfold(it)));
        Ok(Self {
            operations: Some(operations),
            ..Self::new(tree, &names, &examples)?
        })
    }

    /// From the values of a case to one for each of `arguments`.
    fn unfolded(&self, mut values: Vec<Value>) -> Option<Vec<Value>> {
        if let Some(operations) = &self.operations {
            values = operations.unfold(&values)?;
        }
        for &at in &self.trees {
            let (in_order, shape) = unfold_tree(values.get(at)?)?;
            values[at] = Value::List(in_order);
            values.push(Value::List(shape));
        }
        (values.len() == self.arguments.len()).then_some(values)
    }

    fn folded(&self, mut values: Vec<Value>) -> Option<Vec<Value>> {
        for &at in self.trees.iter().rev() {
            let shape = values.pop()?;
            values[at] = folding::fold_tree(values[at].items()?, shape.items()?);
        }
        match &self.operations {
            Some(operations) => operations.fold(&values),
            None => Some(values),
        }
    }

    fn position(&self, item: &Item) -> Option<usize> {
        let name = &item.name.as_ref()?.text;
        self.arguments.iter().position(|it| it.field == *name)
    }

    /// The positions of the arguments among some fields.
    fn positions(&self, fields: &[&str]) -> Vec<usize> {
        let is_among = |at: &usize| fields.contains(&self.arguments[*at].field.as_str());
        (0..self.arguments.len()).filter(is_among).collect()
    }
}

fn fields_of(statements: &[Statement]) -> Vec<&str> {
    let mut fields = Vec::new();
    for statement in statements {
        match &statement.kind {
            StatementKind::Line(items) => fields.extend(fields_in(items)),
            StatementKind::Repeat { body, .. } => fields.extend(fields_of(body)),
            _ => {}
        }
    }
    fields
}

fn fields_in(items: &[Item]) -> Vec<&str> {
    let mut fields = Vec::new();
    for item in items {
        if let Some(name) = &item.name {
            fields.push(name.text.as_str());
        }
        if let ItemKind::Array { items, .. } = &item.kind {
            fields.extend(fields_in(items));
        }
    }
    fields
}

fn count_of<'a>(count: &'a Count, known: &dyn Fn(Variable<'a>) -> Option<i128>) -> Option<i128> {
    match count {
        Count::Exactly(count) => evaluate(count, known),
        Count::Each { first, last, .. } => evaluate(last, known)?
            .checked_sub(evaluate(first, known)?)?
            .checked_add(1),
        Count::Between(..) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use harness_compare::value::Spelling;
    use harness_spec::{Recipe, Spec};

    /// A description, the names of the arguments, and an example.
    const PROBLEMS: [(&str, &str, &str); 7] = [
        ("start: [y: 0..=9, x: 10..=19; 1]", "start", "[3,14]\n"),
        (
            "m: 1..=5, n: 1..=5\nrepeat m { city_map: [0..=2; n] }",
            "m n cityMap",
            "1\n2\n[[0,2]]\n",
        ),
        ("n: 0..=9\na: [-5..=5; n]\nk: 0..=n", "k a", "1\n[3,-4]\n"),
        (
            "n: 2..=9\nedges: [u: 1..=n, v: 1..=n; n - 1] where tree(u, v)",
            "edges",
            "[[1,2],[3,1]]\n",
        ),
        (
            "h: 1..=4, w: 1..=4\nrepeat h { board: string(\".#\", w) }",
            "board",
            "[[\".\",\"#\"]]\n",
        ),
        (
            "s: string(\"ab\", 0..=5)\nt: string(\"01\", 1..=5)\non: [0..=1; 1..=4]",
            "s t on",
            "\"\"\n\"01\"\n[true]\n",
        ),
        (
            "q: 1..=5\nrepeat q { x: 0.0..=9.9, w: \"up\" | \"down\" }",
            "w x",
            "[\"up\"]\n[2.5]\n",
        ),
    ];

    #[test]
    fn lines_and_arguments_turn_into_each_other() {
        for (text, names, example) in PROBLEMS {
            let names = Vec::from_iter(names.split(' ').map(str::to_owned));
            let values = example
                .lines()
                .map(|it| Value::parse(it, Spelling::Json).unwrap());
            let passing =
                Passing::new(Tree::parse(text).unwrap(), &names, &[values.collect()]).unwrap();
            let spec = Spec::parse(text).unwrap();
            let there_and_back = |case: &[u8]| {
                let lines = passing.lines(case).unwrap().text;
                assert!(spec.validate(&lines).is_ok(), "{text}");
                assert_eq!(passing.arguments(&lines).unwrap(), case, "{text}");
            };
            there_and_back(example.as_bytes());
            for step in 0..40 {
                let lines = spec.generate(&Recipe::random(1, step), 4096).unwrap();
                there_and_back(&passing.arguments(&lines).unwrap());
            }
        }
    }
}
