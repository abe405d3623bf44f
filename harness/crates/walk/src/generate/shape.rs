//! The shapes of graphs that break solutions. Each is a tree with further edges of its own.

use crate::model::Graph;
use crate::rng::Rng;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    Random,
    Path,
    Star,
    Binary,
    /// Long, with short side branches.
    Deep,
    /// A path with a leaf on every vertex.
    Caterpillar,
    /// A path with a star at its end.
    Broom,
    Cycle,
    Grid,
    /// A path whose vertices are also joined to the next few, so that there are very many routes.
    Band,
    /// A few vertices with every edge among them.
    Dense,
    /// Many copies of the edge into the centre of a star, and of one out of it.
    Parallel,
    /// A path whose vertices all lead into the centre of a star, which is thus reached again and again.
    Funnel,
}

impl Shape {
    pub const TREES: [Shape; 7] = [
        Self::Random,
        Self::Path,
        Self::Star,
        Self::Binary,
        Self::Deep,
        Self::Caterpillar,
        Self::Broom,
    ];
    pub const ALL: [Shape; 13] = [
        Self::Random,
        Self::Path,
        Self::Star,
        Self::Binary,
        Self::Deep,
        Self::Caterpillar,
        Self::Broom,
        Self::Cycle,
        Self::Grid,
        Self::Band,
        Self::Dense,
        Self::Parallel,
        Self::Funnel,
    ];

    pub fn random(rng: &mut Rng) -> Shape {
        [Shape::Path, Shape::Star, Shape::Binary, Shape::Deep]
            .get(rng.index(9))
            .copied()
            .unwrap_or(Shape::Random)
    }

    /// The vertex, below `child`, that it hangs from.
    #[inline]
    pub fn parent(self, rng: &mut Rng, child: u64, vertices: u64) -> u64 {
        match self {
            Shape::Random => rng.up_to(child - 1),
            Shape::Path | Shape::Cycle | Shape::Band | Shape::Dense => child - 1,
            Shape::Star => 0,
            Shape::Binary => (child - 1) / 2,
            Shape::Deep => child - 1 - rng.up_to(2.min(child - 1)),
            Shape::Caterpillar => child + child % 2 - 2,
            Shape::Broom | Shape::Funnel => (child - 1).min(vertices / 2),
            Shape::Parallel => (child - 1).min(1),
            Shape::Grid if child.is_multiple_of(vertices.isqrt()) => child - vertices.isqrt(),
            Shape::Grid => child - 1,
        }
    }

    /// `count` edges on the vertices from 0. Edges beyond the shape's own leave its distances as
    /// they are: they are copies, or else crowd among the first vertices.
    pub fn edges(
        self,
        rng: &mut Rng,
        graph: &Graph,
        vertices: u64,
        count: usize,
    ) -> Option<Vec<[u32; 2]>> {
        let room = count as u64;
        let used = vertices.min(match self {
            _ if graph.connected => vertices,
            Shape::Dense => 1,
            Shape::Cycle => room,
            Shape::Grid | Shape::Band | Shape::Parallel => room / 2 + 2,
            Shape::Funnel => room * 2 / 3 + 1,
            _ => room + 1,
        });
        let last = used.checked_sub(1).filter(|&last| last <= room)?;
        let parents: Vec<u64> = (1..used)
            .map(|child| self.parent(rng, child, used))
            .collect();
        let tree = parents
            .iter()
            .copied()
            .zip(1..)
            .map(|(parent, child)| [parent, child]);
        let width = used.isqrt();
        // Whether the shape joins two vertices outside its tree, and all the pairs for which it may.
        let is_extra = |[u, v]: [u64; 2]| {
            v < used
                && parents[v as usize - 1] != u
                && match self {
                    Shape::Cycle => u == 0 && v == last,
                    Shape::Grid => v - u == width,
                    Shape::Band => true,
                    Shape::Funnel => v == used / 2,
                    _ => false,
                }
        };
        let candidates: Box<dyn Iterator<Item = [u64; 2]>> = match self {
            Shape::Cycle if last > 1 => Box::new([[0, last]].into_iter()),
            Shape::Grid => Box::new((width..used).map(|v| [v - width, v])),
            Shape::Band => {
                Box::new((2..used).flat_map(|gap| (gap..used).map(move |v| [v - gap, v])))
            }
            Shape::Funnel => Box::new((0..used / 2).map(|u| [u, used / 2])),
            _ => Box::new(std::iter::empty()),
        };
        let closes_cycle = self == Shape::Cycle && graph.directed;
        let extras = candidates
            .filter(|&edge| is_extra(edge))
            .map(|[u, v]| if closes_cycle { [v, u] } else { [u, v] });
        let mut edges: Vec<[u64; 2]> = tree.chain(extras).take(count).collect();

        if !graph.parallel || self == Shape::Dense {
            let pairs = || (0..vertices * (vertices - 1) / 2).map(pair);
            let is_new = |&[u, v]: &[u64; 2]| {
                v >= used || parents[v as usize - 1] != u && (closes_cycle || !is_extra([u, v]))
            };
            let downward = pairs()
                .filter(|&edge| graph.directed && !(closes_cycle && is_extra(edge)))
                .map(|[u, v]| [v, u]);
            let loops = (0..vertices)
                .filter(|_| graph.loops)
                .map(|vertex| [vertex; 2]);
            edges.extend(
                pairs()
                    .filter(is_new)
                    .chain(downward)
                    .chain(loops)
                    .take(count - edges.len()),
            );
        }
        let period = if self == Shape::Parallel {
            edges.len().min(2)
        } else {
            edges.len()
        };
        while edges.len() < count && graph.parallel {
            edges.push(*edges.get(edges.len().checked_rem(period)?)?);
        }
        (edges.len() == count).then(|| {
            edges
                .into_iter()
                .map(|edge| edge.map(|end| end as u32))
                .collect()
        })
    }
}

/// The pair of that number in the order 01, 02, 12, 03, 13, 23 and so on.
pub fn pair(number: u64) -> [u64; 2] {
    // The root is within about a half of the answer, so how it is rounded does not matter.
    let root = ((2 * number) as f64).sqrt() as u64;
    let high = root + u64::from(root * (root + 1) / 2 <= number);
    [number - high * (high - 1) / 2, high]
}
