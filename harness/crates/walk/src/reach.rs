//! The sizes of a description, and how near some inputs came to their bounds.

use super::generate::fit::fewest_bytes_at_full_size;
use super::model::{Kind, Layout, Model, Usage, VarId};
use super::sizer;
use crate::order::sort_few;

/// Something that the running time may hang on.
#[derive(Clone, Debug, PartialEq)]
pub struct Size {
    /// Such as `n`, or `len(s)` for a length that the input does not print.
    pub name: String,
    pub smallest: i64,
    /// The most that the bounds and the conditions leave it. For an integer beyond 64 bits, its digits.
    pub largest: i64,
    /// Whether the input's length grows with it, unlike a graph's `n` or a lone number.
    pub is_count: bool,
    /// It is how many lines come before a sentinel or the end of the input.
    pub is_open_ended: bool,
    /// What counts as reaching it: a thousandth less where conditions make `largest` an estimate.
    enough: i64,
    pub var: VarId,
}

/// How large one valid input is.
#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    /// For each of the description's sizes in turn, its largest value in the input, or 0 if it has none.
    pub sizes: Vec<i64>,
    pub bytes: usize,
}

/// How far a set of inputs has reached.
#[derive(Clone, Debug)]
pub struct Reach {
    sizes: Vec<Size>,
    largest: Measure,
    /// No input with all its sizes large at once is shorter than this.
    full_bytes: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shortfall {
    Size {
        name: String,
        reached: i64,
        largest: i64,
    },
    /// Each size met its bound, but only while others were small.
    NeverTogether,
}

pub fn sizes(model: &Model) -> Vec<Size> {
    let size = |id: VarId| {
        let var = &model.vars[id];
        let is_big = matches!(var.kind, Kind::Big(_));
        // The range of a long integer has room for its sign.
        let largest = sizer::attainable(model, id) - i64::from(is_big);
        Size {
            name: name(model, id),
            smallest: model.ranges[id].lo as i64,
            largest,
            enough: if var.guards.is_empty() {
                largest
            } else {
                largest - largest / 1000
            },
            is_count: is_big || var.usage == Usage::Size,
            is_open_ended: model
                .repeats
                .iter()
                .any(|it| it.open == Some(id) && it.layout == Layout::Lines),
            var: id,
        }
    };
    sizer::sizes(model).map(size).collect()
}

pub fn name(model: &Model, id: VarId) -> String {
    let var = &model.vars[id];
    let counted = match model.repeats.iter().find(|repeat| repeat.open == Some(id)) {
        Some(repeat) => repeat
            .vars
            .clone()
            .find(|&inner| model.is_direct(inner, repeat) && !model.vars[inner].name.is_empty()),
        None => Some(id).filter(|_| !var.name.is_empty()),
    };
    match (counted, &var.kind) {
        (Some(inner), Kind::Count | Kind::Big(_)) => format!("len({})", model.vars[inner].name),
        (Some(_), _) => var.name.clone(),
        (None, _) => model.quote(&var.span).to_owned(),
    }
}

impl Measure {
    /// `peaks` holds each variable's largest value.
    pub fn new(model: &Model, peaks: &[i64], input: &[u8]) -> Self {
        Self {
            sizes: sizer::sizes(model).map(|var| peaks[var]).collect(),
            bytes: input.len(),
        }
    }
}

impl Reach {
    pub fn new(model: &Model) -> Self {
        let sizes = sizes(model);
        Self {
            largest: Measure {
                sizes: vec![0; sizes.len()],
                bytes: 0,
            },
            sizes,
            full_bytes: fewest_bytes_at_full_size(model),
        }
    }

    pub fn add(&mut self, input: &Measure) {
        for (largest, &size) in self.largest.sizes.iter_mut().zip(&input.sizes) {
            *largest = size.max(*largest);
        }
        self.largest.bytes = input.bytes.max(self.largest.bytes);
    }

    /// Empty once the bounds have been reached. Counts come first.
    pub fn shortfalls(&self) -> Vec<Shortfall> {
        let mut short: Vec<(&Size, i64)> = self
            .sizes
            .iter()
            .zip(self.largest.sizes.iter().copied())
            .collect();
        short.retain(|&(size, reached)| reached < size.enough);
        sort_few(&mut short, |(size, _)| !size.is_count);
        if short.is_empty() && self.largest.bytes < self.full_bytes / 2 {
            return vec![Shortfall::NeverTogether];
        }
        let shortfall = |(size, reached): (&Size, i64)| Shortfall::Size {
            name: size.name.clone(),
            reached,
            largest: size.largest,
        };
        short.into_iter().map(shortfall).collect()
    }
}
