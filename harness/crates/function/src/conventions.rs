//! What a statement says about the call, beyond its signature.

use super::nodes::Shape;
use super::signature::words;
use super::starter::Example;

#[derive(Clone, Debug, Default)]
pub struct Conventions {
    /// What the class `Node` is in this problem.
    pub node: Option<Shape>,
    /// No node of the result may be one of the argument's.
    pub wants_a_copy: bool,
    pub works_in_place: bool,
    /// The function returns a length, and the answer is so much of its first argument.
    pub speaks_of_a_prefix: bool,
    pub answers_are_lists: bool,
}

impl Conventions {
    pub fn of(statement: &str, examples: &[Example]) -> Self {
        let text = statement.to_lowercase().replace(['`', '*', '\\'], "");
        let says = |phrases: &[&str]| phrases.iter().any(|it| text.contains(it));
        let shapes: [(Shape, &[&str]); 4] = [
            (Shape::RandomList, &["random pointer", "随机指针"]),
            (Shape::LevelledTree, &["next right", "下一个右侧"]),
            (Shape::NaryTree, &["n-ary", "n 叉树", "n叉树"]),
            (Shape::Graph, &["adjacency list", "邻接列表"]),
        ];
        let named = shapes.into_iter().find(|(_, phrases)| says(phrases));
        let is_a_list = |it: &Example| it.answer.trim_start().starts_with('[');
        Self {
            node: named.map(|(shape, _)| shape),
            wants_a_copy: says(&["deep copy", "深拷贝"]),
            works_in_place: says(&["in-place", "in place", "not return anything", "原地"]),
            speaks_of_a_prefix: says(&["_]", "first k elements"]),
            answers_are_lists: examples.first().is_some_and(is_a_list),
        }
    }

    /// The site's template describes `Node` in a comment, and a solution uses its fields.
    pub fn node_in(&self, source: &str) -> Option<Shape> {
        let has = |field: &str| words(source).any(|word| word == field);
        let shapes = [
            Shape::Graph,
            Shape::NaryTree,
            Shape::RandomList,
            Shape::LevelledTree,
        ];
        let fits = |shape: &Shape| shape.fields().iter().all(|it| has(it));
        // These belong to kinds of `Node` that have notations of their own.
        let is_another = ["prev", "child", "parent"].into_iter().any(has);
        self.node
            .or(shapes.into_iter().find(fits).filter(|_| !is_another))
    }
}
