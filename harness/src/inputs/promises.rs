//! Learning what a statement promises and its draft has missed, from the inputs that accepted solutions dispute.

use std::fs;
use std::time::Duration;

use harness_infer::promises::Promises;
use harness_spec::Recipe;

use crate::judge::evidence::{Question, Witnesses};
use crate::judge::{CaseRunner, Checker, Judge, reference_limits};
use crate::model::{Limits, Result};
use crate::store::{self, Fingerprint, Shelf};
use crate::text::document::{Document, decode};
use crate::workspace::{Description, Problem};

/// A description is tried on this many small inputs, which grow with their step.
const SAMPLES: u64 = 24;
const STEPS_APART: u64 = 5;
const LARGEST_SAMPLE: usize = 2 << 10;
/// An accepted solution that needs more for so small an input has met a broken promise.
const TIME_FOR_A_SAMPLE: Duration = Duration::from_secs(1);
/// The search ends with the best so far once its programs have used this much.
const MOST_WORK: Duration = Duration::from_secs(8);

pub(super) fn description(text: &str, problem: &Problem, judge: &Judge) -> Option<Description> {
    let (name, text) = ("input.spec".into(), text.to_owned());
    let description = Description::parse(Document { name, text }).ok()?;
    description.of_problem(problem, judge.workspace).ok()
}

/// For a draft with no gaps. The result is kept while the draft, the examples and the witnesses stay.
pub fn learn(
    judge: &Judge,
    problem: &Problem,
    checker: &Checker,
    witnesses: &Witnesses,
    draft: &str,
) -> Result<Promises> {
    let two = witnesses.first_two(judge, checker)?;
    if two.is_empty() {
        return Ok(Promises::default());
    }
    let mut key = Fingerprint::of_this_harness()
        .text(draft)
        .text(format!("{:?}", checker.settings));
    let mut examples = Vec::new();
    for case in problem.given_cases(judge)? {
        examples.push(decode(&fs::read(&case.input)?));
        key = key.content(&case.input);
    }
    let key = two
        .iter()
        .fold(key, |key, (_, it)| key.text(&it.program.fingerprint));
    let kept = judge.workspace.store.entry(Shelf::Promises, &key);
    if let Some(places) = store::read_json(&kept) {
        return Ok(Promises(places));
    }

    let mut runner = CaseRunner::new(judge)?;
    let limits = Limits {
        time: TIME_FOR_A_SAMPLE,
        ..reference_limits(&checker.settings)
    };
    let promises = Promises::learn(draft, &mut |text, most| -> Result<Option<usize>> {
        let takes_the_examples = |it: &Description| {
            examples
                .iter()
                .all(|input| it.objection(input.as_bytes()).is_none())
        };
        let Some(description) = description(text, problem, judge).filter(takes_the_examples) else {
            return Ok(None);
        };
        let (mut disputed, mut made) = (0, 0);
        for sample in 0..SAMPLES {
            if disputed > most || runner.runner.cpu_used() > MOST_WORK {
                return Ok(Some(disputed).filter(|&count| count > most || most == usize::MAX));
            }
            let lines = description.spec.generate(
                &Recipe::random(1, (sample + 2) * STEPS_APART),
                LARGEST_SAMPLE,
            );
            if let Some(input) = lines.ok().and_then(|lines| description.input_of(lines)) {
                let input = &runner.write("made", &input)?;
                let question = Question {
                    checker,
                    input,
                    limits,
                    is_guessed: true,
                };
                disputed += usize::from(witnesses.dispute(&mut runner, question)?);
                made += 1;
            }
        }
        Ok((made >= SAMPLES / 2).then_some(disputed))
    })?;
    // Without it, the next check is only slower.
    let _ = store::write_json(&kept, &promises.0);
    Ok(promises)
}
