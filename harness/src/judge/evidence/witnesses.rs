//! Who the witnesses of a problem are, and which of them gives the answers.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::made_by::MadeBy;
use super::reference::Reference;
use super::rules::Trust;
use super::witness::{Candidate, Standing, Witness, text_of};
use crate::build::{BuildPlan, Built, Failure, built};
use crate::judge::pool::lock;
use crate::judge::{Checker, Judge};
use crate::model::{Diagnostic, Result};
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Role};

/// A witness is tested on this many of the smallest examples.
const MOST_EXAMPLES: usize = 16;

pub struct Witnesses {
    /// The one to ask first comes first.
    pub(super) all: Vec<Witness>,
    examples: Vec<Case>,
    /// References in a language that the harness does not know.
    pub(super) unreadable: Vec<String>,
}

/// The witness that gives the answers, and its program.
pub type Lead<'a> = (&'a Witness, Arc<Reference>);

impl Problem {
    /// The cases that witnesses and validators are tested on: the smallest that a person or the site answered.
    pub fn given_cases(&self, judge: &Judge) -> Result<Vec<Case>> {
        let made_by = MadeBy::read(&self.folder, &judge.workspace.root)?;
        let mut cases = self.cases(judge.workspace)?.cases;
        cases.retain(|case| made_by.is_given(case));
        cases.sort_by_cached_key(|case| case.input.metadata().map_or(0, |it| it.len()));
        cases.truncate(MOST_EXAMPLES);
        Ok(cases)
    }
}

impl Witnesses {
    /// The problem's references and these others, to speak about a solution. Nothing is built yet.
    pub fn of(
        judge: &Judge,
        problem: &Problem,
        others: Vec<Candidate>,
        solution: Option<&BuildPlan>,
    ) -> Result<Self> {
        let workspace = judge.workspace;
        let mut candidates = others;
        for source in problem.programs(Role::Reference, workspace)? {
            let trust = match problem.borrows(&source) {
                true => Trust::Curated,
                false => Trust::Own,
            };
            candidates.push(Candidate {
                source,
                trust,
                repository: None,
            });
        }
        candidates.extend(problem.accepted(workspace).into_iter().map(|it| Candidate {
            source: it.source,
            trust: Trust::Accepted,
            repository: Some(it.repository),
        }));
        candidates.sort_by_key(|it| std::cmp::Reverse(it.trust));
        // An interactor knows the answers itself.
        if !problem.programs(Role::Interactor, workspace)?.is_empty() {
            candidates.clear();
        }

        let own_text = solution.and_then(text_of);
        let (mut all, mut signatures): (Vec<Witness>, Vec<Signature>) = (Vec::new(), Vec::new());
        for candidate in candidates {
            let name = workspace.root.name(&candidate.source);
            if all.iter().any(|known| known.name == name) {
                continue;
            }
            let plan = judge.witness_plan(problem, &candidate)?;
            let signature = Signature {
                text: text_of(&plan),
                repository: candidate.repository,
            };
            let twin = signatures.iter().position(|it| it.is_like(&signature));
            all.push(Witness {
                name,
                trust: candidate.trust,
                repeats_the_solution: own_text.is_some() && signature.text == own_text,
                author: twin.map_or(all.len(), |twin| all[twin].author),
                plan,
                is_outvoted: false.into(),
                standing: None.into(),
            });
            signatures.push(signature);
        }
        all.retain(|it| !(it.repeats_the_solution && it.trust == Trust::Unproven));
        all.sort_by_key(Witness::is_last_resort);
        let unreadable = problem.programs_in_unknown_languages(Role::Reference, workspace);
        Ok(Self {
            examples: if all.is_empty() {
                Vec::new()
            } else {
                problem.given_cases(judge)?
            },
            unreadable: unreadable
                .iter()
                .map(|it| workspace.root.name(it))
                .collect(),
            all,
        })
    }

    /// What to build ahead, since it will most likely give the answers.
    pub fn first_plan(&self) -> Option<BuildPlan> {
        Some(self.all.first()?.plan.clone())
    }

    /// The same for a hunt, where one accepted solution proves nothing until a second author backs it.
    pub fn first_plans(&self) -> Vec<BuildPlan> {
        let needed = match self.all.first() {
            Some(first) if first.trust == Trust::Accepted => 2,
            _ => 1,
        };
        self.all
            .iter()
            .take(needed)
            .map(|it| it.plan.clone())
            .collect()
    }

    pub fn sources(&self) -> impl Iterator<Item = &Path> {
        self.all.iter().map(|witness| witness.plan.source.as_path())
    }

    pub(super) fn named(&self, name: &str) -> Option<&Witness> {
        self.all.iter().find(|witness| witness.name == name)
    }

    pub(super) fn standing(
        &self,
        witness: &Witness,
        judge: &Judge,
        checker: &Checker,
    ) -> Result<Standing> {
        witness.standing(judge, checker, &self.examples)
    }

    /// `None` if it is dismissed.
    pub(super) fn believed(
        &self,
        witness: &Witness,
        judge: &Judge,
        checker: &Checker,
    ) -> Result<Built<Option<Arc<Reference>>>> {
        Ok(match self.standing(witness, judge, checker)? {
            Standing::Believed { reference, .. } => Ok(Some(reference)),
            Standing::Dismissed(_) => Ok(None),
            Standing::Blamed(why) => Err(Failure::Unavailable(why)),
        })
    }

    /// It fails if one of the user's own has to be mended first.
    pub fn lead(&self, judge: &Judge, checker: &Checker) -> Result<Built<Option<Lead<'_>>>> {
        let mut order = Vec::from_iter(self.all.iter().filter(|it| it.trust != Trust::Maker));
        order.sort_by_key(|it| (it.is_last_resort(), it.is_outvoted.load(Ordering::Relaxed)));
        for witness in order {
            if witness.trust == Trust::Unproven && self.own_dismissal().is_some() {
                break;
            }
            if let Some(reference) = built!(self.believed(witness, judge, checker)?) {
                return Ok(Ok(Some((witness, reference))));
            }
        }
        Ok(self
            .own_dismissal()
            .map_or(Ok(None), |why| Err(Failure::Unavailable(why))))
    }

    /// Whether any has been tested and is believed.
    pub fn has_a_lead(&self) -> bool {
        let is_believed =
            |it: &Witness| matches!(*lock(&it.standing), Some(Standing::Believed { .. }));
        self.all.iter().any(is_believed)
    }

    fn own_dismissal(&self) -> Option<Diagnostic> {
        let mut own = self.all.iter().filter(|it| it.trust.is_the_users());
        own.find_map(|witness| match &*lock(&witness.standing) {
            Some(Standing::Dismissed(why)) => Some(why.clone()),
            _ => None,
        })
    }

    /// Of those that the judge or an archive vouches for.
    pub fn first_two(&self, judge: &Judge, checker: &Checker) -> Result<Vec<Lead<'_>>> {
        let mut two = Vec::new();
        for witness in self.all.iter().filter(|it| it.plan.is_borrowed) {
            if two.len() < 2
                && let Ok(Some(reference)) = self.believed(witness, judge, checker)?
            {
                two.push((witness, reference));
            }
        }
        Ok(two)
    }
}

/// What tells the author of a witness.
struct Signature {
    text: Option<Vec<u8>>,
    repository: Option<PathBuf>,
}

impl Signature {
    fn is_like(&self, other: &Self) -> bool {
        self.text.is_some() && self.text == other.text
            || self.repository.is_some() && self.repository == other.repository
    }
}
