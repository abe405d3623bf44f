//! All the witnesses of a problem. One answers, and the others are asked before anyone is blamed.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::made_by::{MadeBy, Maker};
use super::reference::{Answer, Reference};
use super::rules::{Testimony, Trust};
use super::witness::{Candidate, Standing, Witness, WitnessFault, text_of};
use crate::build::{BuildPlan, Built, Failure, built};
use crate::judge::pool::lock;
use crate::judge::{CaseRunner, Cause, Checker, Disagreement, Judge, reference_limits};
use crate::model::{Diagnostic, Limits, Result, Usage, Verdict};
use crate::store::{self, Shelf};
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Role, Workspace};

/// A witness is tested on this many of the smallest examples.
const MOST_EXAMPLES: usize = 16;
/// With this many voices no more borrowed witnesses are built: three can outvote a fourth, and two can tie.
const ENOUGH_VOICES: usize = 4;
/// If this many crash on one input, it is the input that is at fault.
const MOST_CRASHES: usize = 3;

pub struct Witnesses {
    /// The one to ask first comes first.
    all: Vec<Witness>,
    examples: Vec<Case>,
    /// References in a language that the harness does not know.
    unreadable: Vec<String>,
}

/// A clean input for the witnesses.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub checker: &'a Checker,
    pub input: &'a Path,
    pub limits: Limits,
    /// Nothing but a draft says that it is valid, so a witness's crash speaks against it.
    pub is_guessed: bool,
}

/// The witness that gives the answers, and its program.
pub type Lead<'a> = (&'a Witness, Arc<Reference>);

pub struct Reply<'a> {
    pub by: &'a Witness,
    /// A file lasts until the runner is asked again.
    pub answer: Answer,
    pub usage: Usage,
}

/// How the accepted solutions fare on an input that the solution is too slow for.
#[derive(PartialEq)]
pub enum Pace {
    InTime,
    /// So the judge cannot have had such an input. This is one of them.
    TooSlow(String),
    Unknown,
}

pub struct Settled {
    /// It lasts until the runner is asked again.
    pub answer: PathBuf,
    pub maker: Maker,
}

/// What became of a witness that was looked at.
#[derive(Clone, Debug)]
pub struct WitnessReport {
    pub name: String,
    /// Why it is not used.
    pub dismissal: Option<Diagnostic>,
}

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
    fn believed(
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

    /// The lead's reply, or if it crashes on an input that is surely valid, that of the next who does not.
    pub fn ask(
        &self,
        runner: &mut CaseRunner,
        question: Question,
    ) -> Result<Built<Option<Reply<'_>>>> {
        let Some((lead, reference)) = built!(self.lead(runner.judge, question.checker)?) else {
            return Ok(Ok(None));
        };
        let reply = Reply::of(lead, &reference, runner, question, "expected")?;
        if matches!(reply.answer, Answer::Failed(_)) && !question.is_guessed {
            for other in self.beside(lead).take(MOST_CRASHES - 1) {
                if let Some(reference) =
                    built!(self.believed(other, runner.judge, question.checker)?)
                    && let second @ Reply {
                        answer: Answer::File(_),
                        ..
                    } = Reply::of(other, &reference, runner, question, "expected")?
                {
                    return Ok(Ok(Some(second)));
                }
            }
        }
        Ok(Ok(Some(reply)))
    }

    fn beside<'a>(&'a self, first: &'a Witness) -> impl Iterator<Item = &'a Witness> {
        self.all
            .iter()
            .filter(|it| it.name != first.name && !it.is_last_resort())
    }

    /// Asks the others about the answer that `first` gave.
    pub fn consult(
        &self,
        runner: &mut CaseRunner,
        question: Question,
        first: &Witness,
        answer: &Path,
    ) -> Result<Built<Testimony>> {
        let (checker, input) = (question.checker, question.input);
        let mut testimony = Testimony::default();
        testimony.backers.push(first.voice());
        for other in self.beside(first) {
            let voices = || testimony.backers.iter().chain(&testimony.dissenters);
            let adds_nothing = voices().count() >= ENOUGH_VOICES
                // On a guessed input, one author's two languages may still tell of a broken promise.
                || !question.is_guessed && voices().any(|it| it.author == other.author);
            if adds_nothing && !other.trust.is_the_users() {
                continue;
            }
            let Some(reference) = built!(self.believed(other, runner.judge, checker)?) else {
                continue;
            };
            let agrees = |runner: &mut CaseRunner, theirs: &Path| -> Result<bool> {
                Ok(runner.rule(checker, input, answer, theirs)?.verdict != Verdict::WrongAnswer)
            };
            let warm = runner.answer_warm(
                &reference.program,
                &checker.settings,
                input,
                "second-answer",
            )?;
            let backs = match warm {
                Some(theirs) if agrees(runner, &theirs)? => true,
                _ => {
                    match Reply::of(other, &reference, runner, question, "second-answer")?.answer {
                        Answer::File(theirs) => agrees(runner, &theirs)?,
                        Answer::Failed(_) if question.is_guessed => false,
                        Answer::Failed(_) | Answer::TooSlow => continue,
                    }
                }
            };
            match backs {
                true => testimony.backers.push(other.voice()),
                false => testimony.dissenters.push(other.voice()),
            }
        }
        if testimony.is_outvoted() && !question.is_guessed {
            first.is_outvoted.store(true, Ordering::Relaxed);
        }
        Ok(Ok(testimony))
    }

    /// Whether the first two witnesses crash on an input or differ, which they would not on one of the judge's.
    pub fn dispute(&self, runner: &mut CaseRunner, question: Question) -> Result<bool> {
        let (checker, mut answers) = (question.checker, Vec::new());
        for ((witness, reference), file) in self
            .first_two(runner.judge, checker)?
            .into_iter()
            .zip(["expected", "second-answer"])
        {
            answers.push(
                match runner.answer_warm(
                    &reference.program,
                    &checker.settings,
                    question.input,
                    file,
                )? {
                    Some(answer) => answer,
                    None => match Reply::of(witness, &reference, runner, question, file)?.answer {
                        Answer::File(answer) => answer,
                        Answer::TooSlow | Answer::Failed(_) => return Ok(true),
                    },
                },
            );
        }
        Ok(match &answers[..] {
            [first, second] if !checker.has_many_answers => {
                runner.rule(checker, question.input, first, second)?.verdict == Verdict::WrongAnswer
            }
            _ => false,
        })
    }

    /// Times them, each under its own language's limit. The user's own may be slow on purpose, and have no say.
    pub fn pace(&self, runner: &mut CaseRunner, question: Question) -> Result<Pace> {
        let mut pace = Pace::Unknown;
        for (witness, reference) in self.first_two(runner.judge, question.checker)? {
            let time = question
                .checker
                .settings
                .limits_for(&witness.plan.language)
                .time;
            let limits = Limits {
                time,
                ..question.limits
            };
            match Reply::of(
                witness,
                &reference,
                runner,
                Question { limits, ..question },
                "second-answer",
            )?
            .answer
            {
                Answer::File(_) => return Ok(Pace::InTime),
                Answer::TooSlow => pace = Pace::TooSlow(witness.name.clone()),
                Answer::Failed(_) => {}
            }
        }
        Ok(pace)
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

    /// An answer that may be saved: the witnesses agree on it, and are enough. It fails if they crash or differ.
    pub fn settle(
        &self,
        runner: &mut CaseRunner,
        checker: &Checker,
        input: &Path,
    ) -> Result<Built<Option<Settled>>> {
        let question = Question {
            checker,
            input,
            limits: reference_limits(&checker.settings),
            is_guessed: false,
        };
        let (by, answer) = match built!(self.ask(runner, question)?) {
            Some(Reply {
                by,
                answer: Answer::File(answer),
                ..
            }) => (by, answer),
            Some(Reply {
                answer: Answer::Failed(why),
                ..
            }) => return Ok(Err(Failure::Unavailable(why))),
            _ => return Ok(Ok(None)),
        };
        let testimony = built!(self.consult(runner, question, by, &answer)?);
        if let (Some(dissenter), false) = (testimony.dissenters.first(), checker.has_many_answers) {
            let (first, second) = (by.name.clone(), dissenter.name.clone());
            let why = Cause::ReferencesDiffer(Disagreement { first, second });
            return Ok(Err(Failure::Unavailable(why.into())));
        }
        let maker = by.as_maker();
        Ok(Ok(testimony
            .settles_the_answer()
            .then_some(Settled { answer, maker })))
    }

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

impl<'a> Reply<'a> {
    fn of(
        by: &'a Witness,
        reference: &Reference,
        runner: &mut CaseRunner,
        question: Question,
        file: &str,
    ) -> Result<Self> {
        let Question {
            checker,
            input,
            limits,
            ..
        } = question;
        let (answer, usage) =
            runner.run_reference(&reference.program, &checker.settings, limits, input, file)?;
        Ok(Self { by, answer, usage })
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
