//! Builds a repeat's edges: a tree of some shape first, then whatever further edges are wanted.

use std::cmp::Ordering;

use super::aim::Goal;
use super::pattern::Pattern;
use super::shape::{Shape, pair};
use super::style::Order;
use super::{Generator, Stuck};
use crate::model::{Graph, Repeat, Rule};

/// A sparse graph on more vertices than this uses only the first ones.
const MAX_VERTICES: u64 = 1 << 31;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Wiring {
    pub shape: Shape,
    pub direction: Direction,
    /// Of the edges. `Sorted` is the order in which the shape grows.
    pub order: Order,
    /// Whether the vertices are numbered at random.
    pub relabelled: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Direction {
    /// Away from the first vertex.
    Forward,
    Backward,
    Mixed,
}

impl Generator<'_> {
    /// Plans the edges that conditions ask for, and prefers a shape where only the recipe does.
    pub(super) fn plan_graph(
        &mut self,
        repeat: &Repeat,
        graph: &Graph,
        count: usize,
    ) -> Result<(), Stuck> {
        let is_required = repeat
            .graph
            .as_ref()
            .is_some_and(|it| it.ends == graph.ends);
        let wanted = match self.pattern(graph.ends[0]) {
            Some(Pattern::Graph(wiring)) => Some(wiring),
            _ if is_required => None,
            _ => return Ok(()),
        };
        let span = repeat
            .conditions
            .first()
            .map_or(&repeat.span, |condition| &condition.span);
        let stuck = || Stuck::At(span.clone());
        let first = self
            .state
            .eval(&graph.first)
            .and_then(|first| i64::try_from(first).ok())
            .ok_or_else(stuck)?;
        let last = self.state.eval(&graph.last).ok_or_else(stuck)?;
        let vertices = last
            .saturating_sub(first.into())
            .saturating_add(1)
            .clamp(0, MAX_VERTICES.into()) as u64;
        let wiring = wanted.unwrap_or_else(|| self.usual_wiring(graph));
        let edges = match wanted {
            Some(wiring) if wiring.shape != Shape::Random => {
                wiring.shape.edges(&mut self.rng, graph, vertices, count)
            }
            _ => self.random_edges(graph, vertices, count, wiring.shape),
        };
        let mut edges = match edges {
            Some(edges) => edges,
            None if is_required => return Err(stuck()),
            None => return Ok(()),
        };
        self.steps += count as u64;
        let lane = &mut self.lanes[graph.ends[0]];
        lane.shown = wanted.map(Pattern::Graph);
        lane.vertices = edges
            .as_flattened()
            .iter()
            .max()
            .map_or(0, |&last| u64::from(last) + 1);
        self.wire(repeat, graph, wiring, vertices, &mut edges);
        for (side, &end) in graph.ends.iter().enumerate() {
            let labels = edges
                .iter()
                .map(|edge| first.wrapping_add_unsigned(edge[side].into()))
                .collect();
            let goal = if is_required || !graph.parallel {
                Goal::Plan(labels)
            } else {
                Goal::Pattern(labels)
            };
            self.aim(repeat, end, span, goal);
        }
        Ok(())
    }

    fn usual_wiring(&mut self, graph: &Graph) -> Wiring {
        let shape = self.recipe.shape.filter(|_| self.retry.failures == 0);
        let order = self.order(graph.ends[0]);
        let relabelled = order == Order::Shuffled;
        Wiring {
            shape: shape.unwrap_or_else(|| Shape::random(&mut self.rng)),
            direction: if relabelled && !graph.directed {
                Direction::Mixed
            } else {
                Direction::Forward
            },
            order,
            relabelled,
        }
    }

    /// Numbers, turns and orders the edges, as far as the conditions allow.
    fn wire(
        &mut self,
        repeat: &Repeat,
        graph: &Graph,
        wiring: Wiring,
        vertices: u64,
        edges: &mut Vec<[u32; 2]>,
    ) {
        // Each edge takes along how far apart its ends were in the shape.
        let mut rows: Vec<([u32; 2], u32)> = edges
            .iter()
            .map(|&[u, v]| ([u, v], u.abs_diff(v)))
            .collect();
        if wiring.relabelled && vertices <= 4 * rows.len() as u64 + 1000 {
            let mut labels: Vec<u32> = (0..vertices as u32).collect();
            // Bounds such as `child: 2..=n` fix the root.
            let [u, v] = graph.ends.map(|end| &self.model.vars[end].lo);
            self.rng.shuffle(&mut labels[usize::from(u != v)..]);
            for (edge, _) in &mut rows {
                *edge = edge.map(|end| labels[end as usize]);
            }
        }
        let may_mix = !graph.acyclic && (graph.parallel || !graph.directed);
        for (edge, _) in &mut rows {
            let flip = match (graph.order, wiring.direction) {
                (Ordering::Less | Ordering::Greater, _) => edge[0].cmp(&edge[1]) != graph.order,
                _ if graph.rooted => false,
                (_, Direction::Mixed) => may_mix && self.rng.one_in(2),
                (_, direction) => direction == Direction::Backward,
            };
            if flip {
                edge.reverse();
            }
        }
        wiring.order.arrange(&mut self.rng, &mut rows);
        for (side, &end) in graph.ends.iter().enumerate() {
            if repeat.has(Rule::Sorted, &[end]) {
                rows.sort_unstable_by_key(|(edge, _)| (edge[side], edge[1 - side]));
            }
        }
        (*edges, self.distances) = rows.into_iter().unzip();
    }

    /// A tree of that shape and random further edges, on the vertices from 0. Unless the graph is directed, the smaller end is first, which
    /// also leaves it without a directed cycle.
    fn random_edges(
        &mut self,
        graph: &Graph,
        vertices: u64,
        count: usize,
        shape: Shape,
    ) -> Option<Vec<[u32; 2]>> {
        let spanning = vertices.checked_sub(1)?;
        let branches = if graph.connected || shape != Shape::Random {
            spanning.min(count as u64)
        } else {
            0
        };
        if graph.connected && branches < spanning {
            return None;
        }
        let mut edges: Vec<[u32; 2]> = (1..=branches)
            .map(|child| {
                [
                    shape.parent(&mut self.rng, child, vertices) as u32,
                    child as u32,
                ]
            })
            .collect();
        if edges.len() == count {
            return Some(edges);
        }
        // All possible edges are numbered: upward ones, then downward ones, then loops.
        let pairs = vertices * spanning / 2;
        let links = if graph.directed { 2 * pairs } else { pairs };
        let most = (links + if graph.loops { vertices } else { 0 }).checked_sub(1)?;
        let numbers = if graph.parallel {
            (edges.len()..count).map(|_| self.rng.up_to(most)).collect()
        } else {
            // Of `count` different edges, enough are not in the tree.
            self.rng.sample(count, most)?
        };
        let tree = edges.len();
        for number in numbers {
            let edge = match number {
                _ if number < pairs => pair(number),
                _ if number < links => {
                    let [low, high] = pair(number - pairs);
                    [high, low]
                }
                _ => [number - links; 2],
            };
            let edge = [edge[0] as u32, edge[1] as u32];
            if graph.parallel
                || edges[..tree].get((edge[1] as usize).wrapping_sub(1)) != Some(&edge)
            {
                edges.push(edge);
            }
        }
        while edges.len() > count {
            edges.swap_remove(tree + self.rng.index(edges.len() - tree));
        }
        Some(edges)
    }
}
