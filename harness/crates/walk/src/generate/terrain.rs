//! Lays out grids as maps and as heights.

use super::Generator;
use super::aim::Goal;
use crate::model::{Kind, Op, Repeat, VarId};
use crate::order::sort_few;
use crate::state::narrow;

/// A field with more values than this is a quantity, not a kind of cell.
const MAX_KINDS: i64 = 6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Terrain {
    /// All floor, but for one corner.
    Open,
    /// One winding way through every other row.
    Corridor,
    Chequer,
    /// A wall in about every fifth cell.
    Scattered,
    /// Heights that change from one corner to the opposite one.
    Slope,
    /// Heights that change along one winding way through every cell.
    Snake,
}

impl Terrain {
    pub const ALL: [Terrain; 6] = [
        Self::Open,
        Self::Corridor,
        Self::Chequer,
        Self::Scattered,
        Self::Slope,
        Self::Snake,
    ];
}

impl Generator<'_> {
    /// The cells, row by row. An odd `palette` swaps floor and wall, or turns heights upside down.
    pub(super) fn terrain(
        &mut self,
        repeat: &Repeat,
        var: VarId,
        terrain: Terrain,
        palette: usize,
        height: usize,
        (lo, hi): (i64, i64),
    ) -> Option<Vec<i64>> {
        let cells =
            usize::try_from(self.outlook(repeat).cells(var, repeat.level()).single()?).ok()?;
        self.afford(cells).ok()?;
        let width = cells / height;
        let mut kinds = self.kinds_of_cell(var, lo, hi);
        let others = kinds.len().checked_sub(1)?;
        kinds[1..].rotate_left(palette / 2 % others.max(1));
        kinds.swap(0, palette % 2 % (others + 1));
        let (floor, wall) = (kinds[0], kinds[others.min(1)]);
        // A third kind of cell is often where something starts.
        let corner = kinds.get(2).copied();
        let level = |step: usize, steps: usize| {
            let step = if palette.is_multiple_of(2) {
                step
            } else {
                steps - step
            };
            narrow(
                i128::from(lo) + i128::from(hi.abs_diff(lo)) * step as i128 / steps.max(1) as i128,
            )
        };
        let mut values = Vec::with_capacity(cells);
        for y in 0..height {
            let gap = if y % 4 == 1 {
                width.saturating_sub(1)
            } else {
                0
            };
            values.extend((0..width).map(|x| match terrain {
                Terrain::Slope => level(y + x, height + width - 2),
                Terrain::Snake => level(
                    y * width + if y % 2 == 0 { x } else { width - 1 - x },
                    cells - 1,
                ),
                Terrain::Open if y + x == 0 => corner.unwrap_or(wall),
                Terrain::Corridor | Terrain::Scattered if y + x == 0 => corner.unwrap_or(floor),
                Terrain::Corridor if y % 2 == 1 && x != gap && (y + 1 < height || height < 3) => {
                    wall
                }
                Terrain::Chequer if (y + x) % 2 == 1 => wall,
                Terrain::Scattered if self.rng.one_in(5) => wall,
                _ => floor,
            }));
        }
        Some(values)
    }

    /// The values that may fill a map, the likeliest floor first and the likeliest wall second.
    fn kinds_of_cell(&self, id: VarId, lo: i64, hi: i64) -> Vec<i64> {
        let var = &self.model.vars[id];
        let mut kinds: Vec<i64> = if hi.saturating_sub(lo) < MAX_KINDS {
            (lo..=hi).collect()
        } else {
            vec![lo, hi]
        };
        let actual = |kind: i64| var.members.get(kind as usize).copied().unwrap_or(kind);
        let (mut floor, wall) = match &var.kind {
            Kind::Words(words) => (words.find(b".").or(words.find(b"0")), words.find(b"#")),
            _ => (Some(0), None),
        };
        for aim in &self.lanes[id].aims {
            match &aim.goal {
                Goal::Counts { reserved, .. } => {
                    kinds.retain(|&kind| !reserved.contains(&actual(kind)))
                }
                Goal::Element {
                    op: Op::Eq, value, ..
                } => floor = Some(narrow(*value)),
                _ => {}
            }
        }
        sort_few(&mut kinds, |&kind| {
            (Some(actual(kind)) != floor, Some(actual(kind)) != wall)
        });
        kinds
    }
}
