//! The rules of evidence. They start no program.

use std::collections::HashSet;

use crate::judge::Disagreement;

/// This machine is not the judge's, so a made input is a time-out only at this many times the limit.
pub const TIME_MARGIN: f64 = 1.25;

/// How far a witness is believed, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    /// Another of the user's solutions, which may be the wrong one of the two.
    Unproven,
    /// The judge accepted it, but its tests may have been weak.
    Accepted,
    /// It made one of the saved answers, and was trusted then.
    Maker,
    /// An archive keeps it as a reference.
    Curated,
    /// One of the problem's `reference*` programs.
    Own,
    /// Named with `--reference`.
    Named,
}

impl Trust {
    fn is_enough_alone(self) -> bool {
        self >= Self::Maker
    }

    /// Then its faults are the user's to mend. Any other witness is only dismissed for them.
    pub fn is_the_users(self) -> bool {
        self >= Self::Own
    }
}

/// A witness that has spoken about an input.
#[derive(Clone, Debug)]
pub struct Voice {
    pub name: String,
    pub author: usize,
    pub trust: Trust,
}

/// What the witnesses say of one answer.
#[derive(Clone, Debug, Default)]
pub struct Testimony {
    /// The first of them gave it.
    pub backers: Vec<Voice>,
    pub dissenters: Vec<Voice>,
}

fn authors(voices: &[Voice]) -> usize {
    HashSet::<usize>::from_iter(voices.iter().map(|voice| voice.author)).len()
}

impl Testimony {
    pub fn is_outvoted(&self) -> bool {
        authors(&self.dissenters) > authors(&self.backers)
    }

    /// Whether the answer may be kept beside its input.
    pub fn settles_the_answer(&self) -> bool {
        self.dissenters.is_empty() && self.doubt().is_none()
    }

    /// About the backers.
    fn doubt(&self) -> Option<Doubt> {
        let best = self.backers.iter().max_by_key(|voice| voice.trust)?;
        match best.trust {
            trust if trust.is_enough_alone() => None,
            Trust::Unproven => Some(Doubt::OtherSolution(best.name.clone())),
            _ if authors(&self.backers) == 1 => {
                Some(Doubt::OneAuthor(self.backers[0].name.clone()))
            }
            _ => None,
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.backers.iter().map(|it| it.name.clone()).collect()
    }
}

/// How the solution went wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symptom {
    WrongOutput,
    /// It crashed, or broke a limit.
    Breakdown,
    /// It passed the time limit by less than a quarter.
    NarrowTimeOut,
    /// It is too slow on very many tests in one input. Only a validator bounds their number, or nothing does.
    TimeOutOnManyTests,
    /// It is too slow by the estimate of the judge's time, and not plainly so both here and there.
    EstimatedTimeOut,
    /// Only the build with checks stops.
    OnlyWithChecks,
    /// That build gives another answer than the judge's, which is right.
    BuildsDiffer,
}

/// All that is known against a solution on one input.
pub struct Charge<'a> {
    pub symptom: Symptom,
    /// Nothing but a draft says that the input is valid.
    pub is_input_guessed: bool,
    /// Several outputs are right, and there is no checker to tell them.
    pub has_many_answers: bool,
    /// Empty where no answer is known, or where a person or the site gave it.
    pub testimony: &'a Testimony,
}

/// Why a failure is no proof.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    Draft,
    OnlyWithChecks,
    BuildsDiffer,
    NarrowTimeOut,
    ManyTests,
    /// The judge's speed and its cost of a write are known only roughly.
    EstimatedTimeOut,
    ManyAnswers,
    /// The answer is that of this other solution of the user's.
    OtherSolution(String),
    /// Only the author of this accepted solution vouches for the answer.
    OneAuthor(String),
    /// Most witnesses give the answer, but not this one.
    Dissent(String),
}

impl Doubt {
    /// The judge's own build did nothing wrong.
    pub fn is_about_checks(&self) -> bool {
        matches!(self, Self::OnlyWithChecks | Self::BuildsDiffer)
    }
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    /// With no doubt it is a verdict, and with any a suspicion.
    Stands(Vec<Doubt>),
    /// The statement does not settle it, or the input breaks a promise.
    SetAside(Disagreement),
}

impl Charge<'_> {
    pub fn weigh(&self) -> Outcome {
        let Testimony {
            backers,
            dissenters,
        } = self.testimony;
        let mut doubts = Vec::new();
        if self.is_input_guessed {
            doubts.push(Doubt::Draft);
        }
        // Where many answers are right, witnesses that differ say nothing against an input.
        let may_differ = self.has_many_answers && self.symptom != Symptom::WrongOutput;
        if let ([first, ..], [dissenter, ..], false) = (&backers[..], &dissenters[..], may_differ) {
            // Accepted solutions agree on nearly every valid input, so a guessed one that parts them is hardly that.
            if authors(backers) <= authors(dissenters) || self.is_input_guessed {
                return Outcome::SetAside(Disagreement {
                    first: first.name.clone(),
                    second: dissenter.name.clone(),
                });
            }
            doubts.push(Doubt::Dissent(dissenter.name.clone()));
        }
        doubts.extend(match self.symptom {
            Symptom::WrongOutput if self.has_many_answers => Some(Doubt::ManyAnswers),
            Symptom::WrongOutput => self.testimony.doubt(),
            Symptom::Breakdown => None,
            Symptom::NarrowTimeOut => Some(Doubt::NarrowTimeOut),
            Symptom::TimeOutOnManyTests => Some(Doubt::ManyTests),
            Symptom::EstimatedTimeOut => Some(Doubt::EstimatedTimeOut),
            Symptom::OnlyWithChecks => Some(Doubt::OnlyWithChecks),
            Symptom::BuildsDiffer => Some(Doubt::BuildsDiffer),
        });
        Outcome::Stands(doubts)
    }
}

#[cfg(test)]
mod tests {
    use super::Symptom::*;
    use super::*;

    /// A letter for each witness: `t` is trusted, `u` unproven, and any other an accepted solution of that author.
    fn voices(letters: &str) -> Vec<Voice> {
        let voice = |letter: char| Voice {
            name: letter.into(),
            author: letter as usize,
            trust: match letter {
                't' => Trust::Curated,
                'u' => Trust::Unproven,
                _ => Trust::Accepted,
            },
        };
        letters.chars().map(voice).collect()
    }

    fn weigh(symptom: Symptom, [backers, dissenters]: [&str; 2], circumstance: &str) -> Outcome {
        let testimony = &Testimony {
            backers: voices(backers),
            dissenters: voices(dissenters),
        };
        let charge = Charge {
            symptom,
            is_input_guessed: circumstance == "draft",
            has_many_answers: circumstance == "many",
            testimony,
        };
        charge.weigh()
    }

    #[test]
    fn a_verdict_needs_a_trusted_witness_or_two_authors_and_no_dissent() {
        for (symptom, witnesses, circumstance, doubts) in [
            (WrongOutput, ["", ""], "", vec![]),
            (WrongOutput, ["t", ""], "", vec![]),
            (WrongOutput, ["ab", ""], "", vec![]),
            (
                WrongOutput,
                ["aa", ""],
                "",
                vec![Doubt::OneAuthor("a".into())],
            ),
            (
                WrongOutput,
                ["u", ""],
                "",
                vec![Doubt::OtherSolution("u".into())],
            ),
            (
                WrongOutput,
                ["ta", "b"],
                "",
                vec![Doubt::Dissent("b".into())],
            ),
            (WrongOutput, ["t", ""], "draft", vec![Doubt::Draft]),
            (WrongOutput, ["tab", ""], "many", vec![Doubt::ManyAnswers]),
            (WrongOutput, ["", ""], "many", vec![Doubt::ManyAnswers]),
            (Breakdown, ["a", ""], "", vec![]),
            (Breakdown, ["a", "b"], "many", vec![]),
            (NarrowTimeOut, ["t", ""], "", vec![Doubt::NarrowTimeOut]),
            (
                OnlyWithChecks,
                ["", ""],
                "draft",
                vec![Doubt::Draft, Doubt::OnlyWithChecks],
            ),
        ] {
            let outcome = weigh(symptom, witnesses, circumstance);
            assert_eq!(
                outcome,
                Outcome::Stands(doubts),
                "{symptom:?} {witnesses:?}"
            );
        }
    }

    #[test]
    fn with_no_majority_the_input_is_set_aside_whatever_went_wrong() {
        for witnesses in [["t", "a"], ["aa", "b"], ["t", "ab"], ["ab", "cd"]] {
            for symptom in [WrongOutput, Breakdown, NarrowTimeOut, OnlyWithChecks] {
                let outcome = weigh(symptom, witnesses, "");
                assert!(matches!(outcome, Outcome::SetAside(_)), "{witnesses:?}");
            }
        }
    }
}
