//! The inputs that are worth trying on every solution.

use std::time::Duration;

use harness_spec::Recipe;

use crate::hunt::batch;
use crate::hunt::probe::Probe;
use crate::hunt::record::Record;
use crate::hunt::schedule::Allowance;
use crate::hunt::search::Search;
use crate::inputs::{Described, Request};
use crate::judge::pool::lock;
use crate::model::Result;

/// For a list that is meant to be tried whole, in case the solution is slow on all of it.
const AMPLE_TIME: Allowance = Allowance::all_of(Duration::from_secs(60));
/// This many of the first large edges, and as many other seeds, are tried whatever they cost while a bound is unmet.
const TRIES_FOR_THE_BOUNDS: usize = 4;

fn edge(request: Request) -> Probe {
    Probe {
        is_edge: true,
        is_thorough: true,
        is_timed: request.is_large(),
        times_reference: request.is_large(),
        is_awaited: true,
        ..Probe::plain(request)
    }
}

/// Gives how many of them were taken.
pub fn try_all(search: &Search, probes: &[Probe], time: Allowance) -> Result<usize> {
    batch::try_each(
        search,
        time,
        &|number| probes.get(number).cloned(),
        &|_, _| {},
    )
}

pub fn all(search: &Search) -> Result<()> {
    let probes: Vec<Probe> = search.hunt.inputs.edges().into_iter().map(edge).collect();
    let taken = try_all(search, &probes, Allowance::ENDLESS)?;
    search.ledger().findings.tally.edges_left = probes.len() - taken;
    Ok(())
}

/// The inputs that showed most in earlier checks.
pub fn kept(search: &Search) -> Result<()> {
    let inputs = lock(&search.record).0.clone();
    let probe = |input| Probe {
        is_thorough: Record::has_failed(input),
        ..Probe::plain(Request::Kept(input))
    };
    try_all(
        search,
        &Vec::from_iter(inputs.iter().map(probe)),
        AMPLE_TIME,
    )
    .map(drop)
}

/// A description's small edges. Its large ones have strategies of their own.
pub fn small(search: &Search) -> Result<()> {
    try_those(search, |request| !request.is_large())
}

/// The inputs that a problem's own programs print.
pub fn fixed(search: &Search) -> Result<()> {
    try_those(search, |request| matches!(request, Request::Printed { .. }))
}

fn try_those(search: &Search, is_wanted: fn(&Request) -> bool) -> Result<()> {
    let requests = search.hunt.inputs.edges().into_iter().filter(is_wanted);
    let probes: Vec<Probe> = requests.map(edge).collect();
    try_all(search, &probes, AMPLE_TIME).map(drop)
}

/// Recipes at their full size.
pub struct FullSize<'a, 'hunt> {
    pub search: &'a Search<'hunt>,
    pub described: &'a Described,
    /// Where the reference cannot do the full size, outputs are compared at this scale instead.
    pub reference_scale: Option<f64>,
    /// Where the full size lies beyond the real tests, this scale stands in for it.
    pub ceiling: Option<f64>,
}

impl<'a> FullSize<'a, '_> {
    pub fn at(&self, recipe: &Recipe, scale: f64) -> Probe<'a> {
        edge(
            self.described
                .request(recipe.scaled(scale.min(self.ceiling.unwrap_or(1.0)))),
        )
    }

    /// Only for limits and crashes, which is quick.
    pub fn timed(&self, recipes: &[Recipe]) -> Vec<Probe<'a>> {
        let probe = |recipe| Probe {
            compares: false,
            is_thorough: false,
            ..self.at(recipe, 1.0)
        };
        recipes.iter().map(probe).collect()
    }

    pub fn compared(&self, recipes: &[Recipe]) -> Vec<Probe<'a>> {
        let mut probes = Vec::new();
        for recipe in recipes {
            probes.push(Probe {
                compares: self.reference_scale.is_none(),
                ..self.at(recipe, 1.0)
            });
            if let Some(scale) = self.reference_scale {
                probes.push(Probe {
                    is_thorough: false,
                    ..self.at(recipe, scale)
                });
            }
        }
        probes
    }

    /// Tries the winners, as many of the edges as there is time for, and what it takes to reach the bounds.
    pub fn finish(&self, winners: Vec<Probe<'a>>, edges: &[Recipe], time: Allowance) -> Result<()> {
        // The ladder has ended on the first edge, so that comes last here.
        let mut edges = edges.to_vec();
        edges.rotate_left(1);
        let (search, others) = (self.search, self.compared(&edges));
        let taken = try_all(search, &[&winners[..], &others].concat(), time)?;
        let tried = taken.saturating_sub(winners.len()) * edges.len() / others.len();
        search.ledger().findings.tally.edges_left = (edges.len() - tried).saturating_sub(1);

        edges.truncate(TRIES_FOR_THE_BOUNDS);
        // A validator may have turned the first seed down.
        edges.extend(
            (1..=TRIES_FOR_THE_BOUNDS as u64).map(|seed| self.described.spec().largest(seed)),
        );
        for probe in self.timed(&edges[tried.min(TRIES_FOR_THE_BOUNDS).min(edges.len())..]) {
            let is_short = search
                .ledger()
                .reach
                .as_ref()
                .is_some_and(|it| !it.shortfalls().is_empty());
            if is_short && search.ledger().findings.tally.beyond_the_tests == 0 {
                try_all(search, &[probe], AMPLE_TIME)?;
            }
        }
        Ok(())
    }
}
