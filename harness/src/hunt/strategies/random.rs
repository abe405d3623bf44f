//! Random inputs.

use harness_spec::Recipe;

use crate::hunt::Budget;
use crate::hunt::batch;
use crate::hunt::probe::Probe;
use crate::hunt::schedule::Allowance;
use crate::hunt::search::Search;
use crate::inputs::{Change, Described, InputSource, Request};
use crate::judge::pool::lock;
use crate::model::Result;

/// Stepping round a circle by this fraction fills it evenly, however many steps are taken.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

/// From all the sources in turn. It goes on where it stopped.
pub struct Random<'a, 'hunt> {
    search: &'a Search<'hunt>,
    sources: Vec<&'a dyn InputSource>,
    taken: usize,
}

impl<'a, 'hunt> Random<'a, 'hunt> {
    pub fn new(search: &'a Search<'hunt>) -> Self {
        let mut sources = search.hunt.inputs.sources();
        sources.retain(|source| source.random(search.hunt.seed, 0).is_some());
        Self {
            search,
            sources,
            taken: 0,
        }
    }

    pub fn run(&mut self, time: Allowance) -> Result<()> {
        let (search, hunt) = (self.search, self.search.hunt);
        // The build with checks starts slowly, so it gets one in this many of each source's inputs.
        let checked_share = match hunt.budget {
            _ if !hunt.witnesses.has_a_lead() && hunt.checker.interactor.is_none() => 1,
            Budget::Shares(_) => 8,
            Budget::Time(_) | Budget::Runs { .. } => 64,
        };
        let probe = |number: usize| {
            let number = self.taken + number;
            let source = self.sources[number.checked_rem(self.sources.len())?];
            let step = (number / self.sources.len()) as u64;
            Some(Probe {
                is_thorough: step.is_multiple_of(checked_share),
                ..Probe::plain(source.random(hunt.seed, step)?)
            })
        };
        self.taken += batch::try_each(search, time, &probe, &|_, _| {})?;
        Ok(())
    }
}

/// Sizes from a handful up to `most` of the full size, spread evenly by their order of magnitude.
pub fn middle_sizes(
    search: &Search,
    described: &Described,
    plain: &Recipe,
    most: f64,
    time: Allowance,
) -> Result<()> {
    let least = (8.0 / described.largest_size_of(plain).max(1) as f64).min(most / 2.0);
    let probe = |number: usize| {
        let scale = least * (most / least).powf((number as f64 * GOLDEN_RATIO).fract());
        let recipe = if number.is_multiple_of(2) {
            plain.clone()
        } else {
            described.spec().mixed(search.seed(number))
        };
        Some(Probe {
            is_thorough: number.is_multiple_of(5),
            ..Probe::plain(described.request(recipe.scaled(scale)))
        })
    };
    batch::try_each(search, time, &probe, &|_, _| {}).map(drop)
}

/// Small changes to the inputs of the corpus.
pub fn edits(search: &Search, described: &Described, time: Allowance) -> Result<()> {
    let probe = |number: usize| {
        let corpus = lock(&search.corpus);
        let request = Request::Edited {
            by: described,
            input: corpus.pick(number)?,
            change: Change::Random(corpus.pick(number / 3)?),
            seed: search.seed(number),
        };
        Some(Probe {
            is_thorough: number.is_multiple_of(8),
            ..Probe::plain(request)
        })
    };
    batch::try_each(search, time, &probe, &|_, _| {}).map(drop)
}
