//! Telling the user which witnesses were used, and why the others were not.

use super::Witnesses;
use super::witness::{Standing, Witness, WitnessFault};
use crate::judge::pool::lock;
use crate::model::Diagnostic;
use crate::store::{self, Shelf};
use crate::workspace::{Problem, Workspace};

/// What became of a witness that was looked at.
#[derive(Clone, Debug)]
pub struct WitnessReport {
    pub name: String,
    /// Why it is not used.
    pub dismissal: Option<Diagnostic>,
}

impl Witnesses {
    /// Those that were looked at so far.
    pub fn reports(&self) -> Vec<WitnessReport> {
        let mut reports = Vec::new();
        for witness in &self.all {
            let dismissal = match &*lock(&witness.standing) {
                Some(Standing::Dismissed(why) | Standing::Blamed(why)) => Some(why.clone()),
                _ if witness.repeats_the_solution => Some(WitnessFault::RepeatsTheSolution.into()),
                Some(Standing::Believed { .. }) => None,
                None => continue,
            };
            let name = witness.name.clone();
            reports.push(WitnessReport { name, dismissal });
        }
        reports.extend(self.unreadable.iter().map(|name| WitnessReport {
            name: name.clone(),
            dismissal: Some(WitnessFault::UnknownLanguage(name.clone()).into()),
        }));
        reports
    }

    /// Notes for `list` which are dismissed. Without the note, it only shows less.
    pub fn remember_dismissals(&self, problem: &Problem, workspace: &Workspace) {
        let is_dismissed =
            |it: &&Witness| matches!(*lock(&it.standing), Some(Standing::Dismissed(_)));
        let names = Vec::from_iter(self.all.iter().filter(is_dismissed).map(|it| &it.name));
        let _ = store::write_json(
            &workspace.store.named_entry(Shelf::Witnesses, &problem.id),
            &names,
        );
    }

    /// The names that were last noted.
    pub fn dismissed_before(problem: &Problem, workspace: &Workspace) -> Vec<String> {
        store::read_json(&workspace.store.shelf(Shelf::Witnesses).join(&problem.id))
            .unwrap_or_default()
    }

    /// About the dismissed ones: the user's own, and any other if that leaves nobody.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let reports = self.reports();
        let is_anyone_left = reports.iter().any(|it| it.dismissal.is_none());
        let matters = |report: &WitnessReport| match self.named(&report.name) {
            Some(it) if it.is_last_resort() => false,
            Some(it) if it.trust.is_the_users() => true,
            _ => !is_anyone_left,
        };
        let dismissals = reports
            .into_iter()
            .filter(matters)
            .filter_map(|it| it.dismissal);
        dismissals
            .map(|why| WitnessFault::Dismissed(why).into())
            .collect()
    }
}
