//! LeetCode's linked structures, between their notation in a case and plain nodes with links.
//!
//! A driver knows only nodes, so each notation is written once, here.

use std::collections::VecDeque;

use harness_compare::value::Value;

/// Shared subtrees are written out each time, which must end somewhere.
const MOST_WRITTEN: usize = 4 << 20;
/// Stands where the links lead round in a circle.
const ENDLESS: &str = "...";
const END_OF_LEVEL: &str = "#";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    List,
    Tree,
    NaryTree,
    Graph,
    RandomList,
    /// A tree whose nodes also point to the next one of their level.
    LevelledTree,
}

impl Shape {
    pub fn class(self) -> &'static str {
        match self {
            Self::List => "ListNode",
            Self::Tree => "TreeNode",
            _ => "Node",
        }
    }

    /// The fields beside `val`, in the order of a node's links.
    pub fn fields(self) -> &'static [&'static str] {
        match self {
            Self::List => &["next"],
            Self::Tree => &["left", "right"],
            Self::NaryTree => &["children"],
            Self::Graph => &["neighbors"],
            Self::RandomList => &["next", "random"],
            Self::LevelledTree => &["left", "right", "next"],
        }
    }

    /// Whether its one field is a list of all its links.
    pub fn has_a_list(self) -> bool {
        matches!(self, Self::NaryTree | Self::Graph)
    }
}

/// The first is the one that stands for them all.
#[derive(Clone, Debug, Default)]
pub struct Nodes {
    pub values: Vec<Value>,
    pub links: Vec<Vec<Option<usize>>>,
}

impl Nodes {
    /// `None` if the items are not in the shape's notation.
    pub fn read(shape: Shape, items: &[Value]) -> Option<Self> {
        let mut nodes = Self::default();
        let index = |value: &Value, first: i64| match value {
            Value::Integer(number) => usize::try_from(number.checked_sub(first)?).ok(),
            _ => None,
        };
        for (at, item) in items.iter().enumerate() {
            let next = Some(at + 1).filter(|&next| next < items.len());
            match (shape, item.items()) {
                (Shape::List, _) => nodes.add(item, vec![next]),
                (Shape::RandomList, Some([value, Value::Null])) => {
                    nodes.add(value, vec![next, None])
                }
                (Shape::RandomList, Some([value, random])) => {
                    nodes.add(value, vec![next, Some(index(random, 0)?)])
                }
                (Shape::Graph, Some(neighbors)) => {
                    let links = neighbors.iter().map(|it| index(it, 1).map(Some));
                    let links = links.collect::<Option<_>>()?;
                    nodes.add(&Value::Integer(at as i64 + 1), links);
                }
                (Shape::RandomList | Shape::Graph, _) => return None,
                _ if *item == Value::Null => {}
                (Shape::NaryTree, _) => nodes.add(item, Vec::new()),
                _ => nodes.add(item, vec![None; shape.fields().len()]),
            }
        }
        match shape {
            Shape::Tree | Shape::LevelledTree => nodes.link_pairs(items)?,
            Shape::NaryTree => nodes.link_groups(items)?,
            _ => {}
        }
        let is_small = |it: &Value| matches!(it, Value::Integer(it) if i32::try_from(*it).is_ok());
        (nodes.values.iter().all(is_small) && nodes.are_closed()).then_some(nodes)
    }

    fn add(&mut self, value: &Value, links: Vec<Option<usize>>) {
        self.values.push(value.clone());
        self.links.push(links);
    }

    /// Whether every link leads to one of them.
    pub fn are_closed(&self) -> bool {
        let mut links = self.links.iter().flatten().flatten();
        self.links.len() == self.values.len() && links.all(|&it| it < self.values.len())
    }

    /// After the root, each two items are the children of the next node.
    fn link_pairs(&mut self, items: &[Value]) -> Option<()> {
        let places = (0..items.len().saturating_sub(1)).filter(|at| items[at + 1] != Value::Null);
        for (child, place) in (1..).zip(places) {
            let parent = Some(place / 2).filter(|&parent| parent < child)?;
            self.links.get_mut(parent)?[place % 2] = Some(child);
        }
        Some(())
    }

    /// After the root, each `null` starts the children of the next node.
    fn link_groups(&mut self, items: &[Value]) -> Option<()> {
        let (mut groups, mut child) = (0usize, 0);
        for item in items.iter().skip(1) {
            if *item == Value::Null {
                groups += 1;
                continue;
            }
            child += 1;
            let parent = groups.checked_sub(1).filter(|&parent| parent < child)?;
            self.links.get_mut(parent)?.push(Some(child));
        }
        Some(())
    }

    pub fn link(&self, node: usize, field: usize) -> Option<usize> {
        *self.links.get(node)?.get(field)?
    }

    fn root(&self) -> Option<usize> {
        (!self.values.is_empty()).then_some(0)
    }

    pub fn written(&self, shape: Shape) -> Value {
        Value::List(match shape {
            Shape::List => self.along(self.root(), 0),
            Shape::Tree | Shape::NaryTree if self.have_a_cycle() => vec![text(ENDLESS)],
            Shape::Tree | Shape::NaryTree => self.by_levels(shape),
            Shape::Graph => self.adjacency(),
            Shape::RandomList => self.with_random_links(),
            Shape::LevelledTree => self.along_levels(),
        })
    }

    /// The nodes that one field leads through. With a cycle, there is one more than there are nodes.
    fn chain(&self, first: Option<usize>, field: usize) -> Vec<usize> {
        let chain = std::iter::successors(first, |&node| self.link(node, field));
        chain.take(self.values.len() + 1).collect()
    }

    fn along(&self, first: Option<usize>, field: usize) -> Vec<Value> {
        let chain = self.chain(first, field);
        let mut values = Vec::from_iter(chain.iter().map(|&node| self.values[node].clone()));
        if let Some(extra) = values.get_mut(self.values.len()) {
            *extra = text(ENDLESS);
        }
        values
    }

    /// Takes away nodes that nothing points to, until none is left or all that are lie on or behind a cycle.
    fn have_a_cycle(&self) -> bool {
        let mut incoming = vec![0; self.values.len()];
        for &node in self.links.iter().flatten().flatten() {
            incoming[node] += 1;
        }
        let mut free = Vec::from_iter(self.root().filter(|&root| incoming[root] == 0));
        while let Some(node) = free.pop() {
            for &child in self.links[node].iter().flatten() {
                incoming[child] -= 1;
                free.extend((incoming[child] == 0).then_some(child));
            }
        }
        incoming.iter().any(|&count| count > 0)
    }

    fn by_levels(&self, shape: Shape) -> Vec<Value> {
        let mut queue = VecDeque::from_iter(self.root());
        let mut items = Vec::from_iter(self.values.first().cloned());
        while let Some(node) = queue.pop_front().filter(|_| items.len() < MOST_WRITTEN) {
            if shape == Shape::NaryTree {
                items.push(Value::Null);
            }
            for &child in &self.links[node] {
                items.push(child.map_or(Value::Null, |child| self.values[child].clone()));
                queue.extend(child);
            }
        }
        while items.last() == Some(&Value::Null) {
            items.pop();
        }
        items
    }

    /// The order of a node's neighbours means nothing, so they are sorted.
    fn adjacency(&self) -> Vec<Value> {
        let number = |node: usize| self.values[node].as_f64().unwrap_or_default() as i64;
        let mut rows = Vec::new();
        for (node, links) in self.links.iter().enumerate() {
            let mut neighbors = Vec::from_iter(links.iter().map(|it| it.map_or(0, number)));
            neighbors.sort_unstable();
            rows.push((number(node), neighbors));
        }
        rows.sort();
        let row = |(_, row): (i64, Vec<i64>)| row.into_iter().map(Value::Integer).collect();
        rows.into_iter().map(row).map(Value::List).collect()
    }

    fn with_random_links(&self) -> Vec<Value> {
        let chain = self.chain(self.root(), 0);
        let mut places = vec![text(ENDLESS); self.values.len()];
        for (place, &node) in (0..).zip(&chain) {
            places[node] = Value::Integer(place);
        }
        let pair = |&node: &usize| {
            let random = self.link(node, 1).map(|it| places[it].clone());
            Value::List(vec![
                self.values[node].clone(),
                random.unwrap_or(Value::Null),
            ])
        };
        chain.iter().map(pair).collect()
    }

    /// Each level as `next` leads through it from its first node.
    fn along_levels(&self) -> Vec<Value> {
        let (mut items, mut level) = (Vec::new(), Vec::from_iter(self.root()));
        while !level.is_empty() && items.len() + level.len() < MOST_WRITTEN {
            items.extend(self.along(level.first().copied(), 2));
            items.push(text(END_OF_LEVEL));
            let children = |&node: &usize| [self.link(node, 0), self.link(node, 1)];
            level = level.iter().flat_map(children).flatten().collect();
        }
        items
    }
}

fn text(text: &str) -> Value {
    Value::Text(text.to_owned())
}

#[cfg(test)]
mod tests {
    use harness_compare::value::Spelling;

    use super::*;

    fn read(shape: Shape, text: &str) -> Option<Nodes> {
        Nodes::read(shape, Value::parse(text, Spelling::Json).ok()?.items()?)
    }

    #[test]
    fn each_notation_is_written_as_it_was_read() {
        for (shape, text) in [
            (Shape::List, "[1,2,2]"),
            (Shape::Tree, "[1,null,2,3,4,null,5]"),
            (Shape::NaryTree, "[1,null,3,2,4,null,null,5,6]"),
            (Shape::Graph, "[[2,3],[1],[1]]"),
            (Shape::Graph, "[[]]"),
            (Shape::RandomList, "[[7,null],[13,0],[7,2]]"),
        ] {
            for text in [text, "[]"] {
                assert_eq!(read(shape, text).unwrap().written(shape).to_string(), text);
            }
        }
    }

    #[test]
    fn a_link_to_nowhere_is_no_notation() {
        for (shape, text) in [
            (Shape::List, "[1,null]"),
            (Shape::Tree, "[1,null,null,2]"),
            (Shape::Tree, "[null,1]"),
            (Shape::NaryTree, "[1,2]"),
            (Shape::Graph, "[[2]]"),
            (Shape::RandomList, "[[1,1]]"),
        ] {
            assert!(read(shape, text).is_none(), "{text}");
        }
    }

    #[test]
    fn a_cycle_is_shown_and_not_followed() {
        for (shape, written) in [(Shape::List, r#"[1,2,"..."]"#), (Shape::Tree, r#"["..."]"#)] {
            let mut nodes = read(shape, "[1,2]").unwrap();
            nodes.links[1][0] = Some(0);
            assert_eq!(nodes.written(shape).to_string(), written);
        }
    }
}
