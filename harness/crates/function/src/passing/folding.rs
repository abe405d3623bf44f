//! A description has only lists and columns. These fold them into a binary tree, or into the calls of a class.

use harness_compare::value::Value;

use crate::nodes::{Nodes, Shape};
use crate::signature::{Call, are_alike};

/// A tree's values from left to right, and level by level the children of each node: 1 for left, and 2 for right.
pub fn unfold_tree(tree: &Value) -> Option<(Vec<Value>, Vec<Value>)> {
    let nodes = Nodes::read(Shape::Tree, tree.items()?)?;
    let values = in_order(&nodes)
        .into_iter()
        .map(|it| nodes.values[it].clone());
    let children = |links: &Vec<Option<usize>>| {
        Value::Integer(i64::from(links[0].is_some()) + 2 * i64::from(links[1].is_some()))
    };
    Some((values.collect(), nodes.links.iter().map(children).collect()))
}

/// Any shape gives a tree: children beyond the last node are left out, and a tree that would end early goes on.
pub fn fold_tree(values: &[Value], shape: &[Value]) -> Value {
    let (mut nodes, mut made) = (Nodes::default(), 1);
    for node in 0..values.len() {
        let mut children = shape.get(node).and_then(Value::as_f64).unwrap_or_default() as u8 & 3;
        if children == 0 && made == node + 1 {
            children = 1 + node as u8 % 2;
        }
        let mut links = Vec::new();
        for side in [1, 2] {
            let child = Some(made).filter(|_| children & side != 0 && made < values.len());
            made += usize::from(child.is_some());
            links.push(child);
        }
        nodes.links.push(links);
    }
    nodes.values = values.to_vec();
    for (node, value) in in_order(&nodes).into_iter().zip(values) {
        nodes.values[node] = value.clone();
    }
    nodes.written(Shape::Tree)
}

fn in_order(nodes: &Nodes) -> Vec<usize> {
    let (mut order, mut above) = (Vec::new(), Vec::new());
    let mut next = (!nodes.values.is_empty()).then_some(0);
    loop {
        above.extend(std::iter::successors(next, |&node| nodes.link(node, 0)));
        let Some(node) = above.pop() else {
            return order;
        };
        order.push(node);
        next = nodes.link(node, 1);
    }
}

/// A class as columns: the constructor's arguments, the method of each call, and one for each name of a parameter.
/// Every row has every column, and a call takes those that it needs.
#[derive(Clone)]
pub struct Operations {
    class: String,
    pub constructors_arguments: Vec<String>,
    pub parameters: Vec<String>,
    /// Those that the examples call, with the places of theirs among the parameters.
    methods: Vec<(String, Vec<usize>)>,
    /// A value of each parameter, for the rows that have no use for it.
    fillers: Vec<Value>,
}

impl Operations {
    /// `None` if the examples do not fit, or a method has a parameter by the name of one of the constructor's.
    pub fn new(call: &Call, examples: &[Vec<Value>]) -> Option<Self> {
        let Call::Operations {
            constructor,
            methods,
        } = call
        else {
            return None;
        };
        let first = calls_in(examples.first()?)?.into_iter().next()?;
        let mut all = Self {
            class: first.0.to_owned(),
            constructors_arguments: constructor.names().get(..first.1.len())?.to_vec(),
            parameters: Vec::new(),
            methods: Vec::new(),
            fillers: Vec::new(),
        };
        for example in examples {
            for (name, arguments) in calls_in(example)?.into_iter().skip(1) {
                let method = methods.iter().find(|it| are_alike(&it.name, name))?;
                all.add(name, method.names().get(..arguments.len())?, arguments);
            }
        }
        let is_shared = |it: &String| all.constructors_arguments.contains(it);
        (!all.parameters.iter().any(is_shared)).then_some(all)
    }

    fn add(&mut self, method: &str, names: &[String], arguments: &[Value]) {
        if self.methods.iter().any(|it| it.0 == method) {
            return;
        }
        for (name, value) in names.iter().zip(arguments) {
            if !self.parameters.contains(name) {
                self.parameters.push(name.clone());
                self.fillers.push(value.clone());
            }
        }
        let place = |name| self.parameters.iter().position(|it| it == name);
        let places = names.iter().filter_map(place).collect();
        self.methods.push((method.to_owned(), places));
    }

    pub fn method_names(&self) -> Vec<String> {
        self.methods.iter().map(|it| it.0.clone()).collect()
    }

    fn places_of(&self, method: &str) -> Option<&[usize]> {
        Some(&self.methods.iter().find(|it| it.0 == method)?.1)
    }

    /// For each call, the constructor's arguments and then all the parameters.
    pub fn rows(&self, case: &[Value]) -> Option<Vec<Vec<Value>>> {
        let calls = calls_in(case)?;
        let ((_, own), calls) = calls.split_first()?;
        let pass = |row: &mut Vec<Value>, (name, arguments): &(&str, &[Value])| {
            let places = self
                .places_of(name)
                .filter(|it| it.len() == arguments.len())?;
            for (&place, value) in places.iter().zip(*arguments) {
                row[place] = value.clone();
            }
            Some([own, &row[..]].concat())
        };
        // The case's own values are the likeliest to suit its constructor.
        let mut row = self.fillers.clone();
        for call in calls.iter().rev() {
            pass(&mut row, call)?;
        }
        calls.iter().map(|call| pass(&mut row, call)).collect()
    }

    pub(super) fn unfold(&self, case: &[Value]) -> Option<Vec<Value>> {
        let (rows, count) = (self.rows(case)?, self.constructors_arguments.len());
        let mut columns = calls_in(case)?
            .first()
            .filter(|it| it.1.len() == count)?
            .1
            .to_vec();
        columns.push(Value::List(case[0].items()?[1..].to_vec()));
        for place in count..count + self.parameters.len() {
            columns.push(Value::List(
                rows.iter().map(|row| row[place].clone()).collect(),
            ));
        }
        Some(columns)
    }

    pub(super) fn fold(&self, columns: &[Value]) -> Option<Vec<Value>> {
        let (own, rest) = columns.split_at_checked(self.constructors_arguments.len())?;
        let (called, parameters) = rest.split_first()?;
        let mut names = vec![Value::Text(self.class.clone())];
        let mut lists = vec![Value::List(own.to_vec())];
        for (row, name) in called.items()?.iter().enumerate() {
            let Value::Text(method) = name else {
                return None;
            };
            let argument = |&place: &usize| parameters[place].items()?.get(row).cloned();
            let arguments = self.places_of(method)?.iter().map(argument);
            lists.push(Value::List(arguments.collect::<Option<_>>()?));
            names.push(name.clone());
        }
        Some(vec![Value::List(names), Value::List(lists)])
    }
}

fn calls_in(case: &[Value]) -> Option<Vec<(&str, &[Value])>> {
    let [Value::List(names), Value::List(lists)] = case else {
        return None;
    };
    let mut calls = Vec::new();
    for pair in names.iter().zip(lists) {
        let (Value::Text(name), Value::List(arguments)) = pair else {
            return None;
        };
        calls.push((name.as_str(), &arguments[..]));
    }
    Some(calls)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_folds_into_a_tree_that_unfolds_to_the_same_values() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut trees_of_four = std::collections::HashSet::new();
        for count in (0..9).cycle().take(9000) {
            let values = Vec::from_iter((0..count).map(Value::Integer));
            let shape = Vec::from_iter((0..count).map(|_| Value::Integer(random.i64(0..4))));
            let tree = fold_tree(&values, &shape);
            let (unfolded, exact) = unfold_tree(&tree).unwrap();
            assert_eq!(
                (fold_tree(&unfolded, &exact), unfolded),
                (tree.clone(), values)
            );
            trees_of_four.extend((count == 4).then(|| tree.to_string()));
        }
        assert_eq!(trees_of_four.len(), 14);
    }
}
