//! Which inputs to ask the generator for: the edges of a description, and the free mixes of a search.

mod edges;
mod mix;

pub use edges::{edges, utmost};
pub use mix::{mixed, neighbour};
