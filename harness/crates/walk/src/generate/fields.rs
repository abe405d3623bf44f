//! Sorts a description's fields by what can be done with them.

use crate::interval::Outlook;
use crate::model::{Graph, Kind, Layout, Model, Node, Repeat, Usage, VarId};
use crate::order::sort_few;

/// Only fields that have a choice of values are here.
pub struct Fields<'a> {
    /// Counts and limits.
    pub sizes: Vec<VarId>,
    pub values: Vec<VarId>,
    /// The values outside every repeat.
    pub lone: Vec<VarId>,
    /// The values inside one.
    pub columns: Vec<VarId>,
    /// Pairs of columns that may be edges, the likeliest first.
    pub edge_lists: Vec<EdgeList<'a>>,
    /// The most branches that a choice has.
    pub branches: usize,
    model: &'a Model,
}

pub struct EdgeList<'a> {
    pub graph: &'a Graph,
    /// Whether a condition says that these are edges.
    pub is_marked: bool,
    /// Whether a size numbers the vertices, as in `1..=n`.
    pub is_numbered: bool,
    /// The other numbers of each row.
    pub weights: Vec<VarId>,
    /// The fields before the ends, which tell one kind of query from another.
    pub kinds: Vec<VarId>,
}

impl<'a> Fields<'a> {
    pub fn of(model: &'a Model) -> Self {
        let is_drawn = |&var: &VarId| {
            model.ranges[var].single().is_none()
                && !matches!(model.vars[var].kind, Kind::Derived { .. })
        };
        let (values, sizes): (Vec<VarId>, Vec<VarId>) = (0..model.vars.len())
            .filter(is_drawn)
            .partition(|&var| model.vars[var].usage == Usage::Value);
        let (lone, columns): (Vec<VarId>, Vec<VarId>) = values
            .iter()
            .partition(|&&var| model.vars[var].scope.repeats.is_empty());
        let mut edge_lists = Vec::new();
        for repeat in &model.repeats {
            for graph in &repeat.pairs {
                let is_weight = |&var: &VarId| {
                    var > graph.ends[0].max(graph.ends[1])
                        && model.vars[var].scope == model.vars[graph.ends[0]].scope
                        && matches!(model.vars[var].kind, Kind::Number { .. })
                        && !repeat.pairs.iter().any(|pair| pair.ends.contains(&var))
                };
                let is_kind = |&var: &VarId| {
                    var < graph.ends[0]
                        && model.vars[var].scope == model.vars[graph.ends[0]].scope
                        && model.ranges[var].hi - model.ranges[var].lo < 5
                };
                edge_lists.push(EdgeList {
                    kinds: columns.iter().copied().filter(is_kind).collect(),
                    graph,
                    is_marked: graph.connected || graph.acyclic || !graph.parallel,
                    is_numbered: !graph.last.vars().is_empty(),
                    weights: columns.iter().copied().filter(is_weight).collect(),
                });
            }
        }
        sort_few(&mut edge_lists, |list| (!list.is_numbered, !list.is_marked));
        let nodes = model
            .repeats
            .iter()
            .flat_map(|repeat| &repeat.body)
            .chain(&model.body);
        let branches = nodes.map(|node| match node {
            Node::Choice(choice) => choice.branches.len(),
            _ => 0,
        });
        Fields {
            sizes,
            values,
            lone,
            columns,
            edge_lists,
            branches: branches.max().unwrap_or(0),
            model,
        }
    }

    /// The list that is surely, or very likely, a graph.
    pub fn main_graph(&self) -> Option<&EdgeList<'a>> {
        self.edge_lists
            .first()
            .filter(|list| list.is_numbered || list.graph.connected || list.graph.acyclic)
    }

    pub fn is_edge_part(&self, var: VarId) -> bool {
        self.main_graph().is_some_and(|list| {
            list.graph.ends.contains(&var)
                || list.weights.contains(&var)
                || list.kinds.contains(&var)
        })
    }

    pub fn innermost(&self, var: VarId) -> Option<&'a Repeat> {
        self.model.repeats_of(var, 0).last()
    }

    /// Whether the field fills the lines of a rectangle.
    pub fn is_grid(&self, var: VarId) -> bool {
        let repeats: Vec<&Repeat> = self.model.repeats_of(var, 0).collect();
        let [.., rows, cells] = repeats[..] else {
            return false;
        };
        rows.layout == Layout::Lines
            && cells.layout != Layout::Lines
            && rows.knows(&cells.count)
            && !matches!(self.model.vars[var].kind, Kind::Big(_))
    }

    /// Whether it is an integer with enough values to crowd a hash table.
    pub fn is_wide(&self, var: VarId) -> bool {
        matches!(self.model.vars[var].kind, Kind::Number { decimals: 0, .. })
            && self.model.ranges[var].hi >= 50_000
    }

    /// Whether it has so many values that quadratic time shows.
    pub fn is_long(&self, var: VarId) -> bool {
        Outlook::over(self.model, &self.model.ranges)
            .cells(var, 0)
            .hi
            >= 2000
    }

    /// Whether a size bounds it, as with a vertex or a window's width.
    pub fn is_label(&self, var: VarId) -> bool {
        !self.model.vars[var].hi.vars().is_empty()
    }
}
