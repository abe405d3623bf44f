//! How far a check reached, and the one thing that would take it further.

use harness_spec::Shortfall;

use crate::hunt::{Findings, Insight};
use crate::inputs::{DescriptionOrigin, Inputs};
use crate::judge::SourceLine;
use crate::model::ByteSize;

#[derive(Clone, Debug, Default)]
pub struct Reach {
    pub source: Source,
    /// Every size was tried at its bound.
    pub is_at_bounds: bool,
    pub largest: ByteSize,
    /// The largest input whose output was compared with a trusted answer.
    pub largest_compared: ByteSize,
    /// Whether that holds for any made input, and not for cases alone.
    pub has_compared_made_inputs: bool,
    /// Over a tenth of the inputs settled nothing.
    pub has_set_aside_many: bool,
    /// The largest were too much for accepted solutions as well.
    pub has_met_the_ceiling: bool,
    pub shortfall: Option<Shortfall>,
    pub insight: Insight,
}

/// The best source that inputs came from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Source {
    Spec,
    Validator,
    Statement,
    Generators,
    #[default]
    Cases,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NextStep {
    /// `describe` shows what is known, and asks for the rest.
    Describe,
    ConfirmDraft,
    /// The description has to say what keeps its largest inputs from being made.
    RefineDescription,
    AddReference,
    LowerTheBounds,
    /// The witnesses differ or crash on many inputs.
    SettleWitnesses,
}

impl Reach {
    pub fn add_case(&mut self, size: ByteSize, is_compared: bool) {
        self.largest = self.largest.max(size);
        if is_compared {
            self.largest_compared = self.largest_compared.max(size);
        }
    }

    pub fn add_hunt(&mut self, inputs: &Inputs, findings: &Findings) {
        let tally = &findings.tally;
        self.largest = self.largest.max(tally.largest);
        self.insight = findings.insight.clone();
        self.has_met_the_ceiling = tally.beyond_the_tests > 0;
        self.has_set_aside_many = tally.has_set_aside_many();
        if tally.compared > 0 {
            self.has_compared_made_inputs = true;
            self.largest_compared = self.largest_compared.max(tally.largest_compared);
        }
        let Some(described) = &inputs.described else {
            if self.source == Source::Cases {
                self.source = Source::Generators;
            }
            return;
        };
        self.source = match described.origin {
            DescriptionOrigin::Written => Source::Spec,
            DescriptionOrigin::Validator => Source::Validator,
            DescriptionOrigin::Statement => Source::Statement,
        };
        self.shortfall = findings.shortfalls.first().cloned();
        self.is_at_bounds = described.has_true_bounds && self.shortfall.is_none() && tally.runs > 0;
    }

    /// `None` where that cannot be seen.
    pub fn lines_not_run(&self) -> Option<&[SourceLine]> {
        match &self.insight {
            Insight::LinesNotRun(lines) => Some(lines),
            Insight::NotTraced | Insight::WithoutLines => None,
        }
    }

    /// `None` when there is nothing left to ask of the user.
    pub fn next_step(&self) -> Option<NextStep> {
        match self.source {
            _ if self.has_set_aside_many => Some(NextStep::SettleWitnesses),
            Source::Cases | Source::Generators => Some(NextStep::Describe),
            Source::Statement => Some(NextStep::ConfirmDraft),
            _ if self.has_met_the_ceiling => Some(NextStep::LowerTheBounds),
            Source::Validator if !self.is_at_bounds => Some(NextStep::Describe),
            Source::Spec if !self.is_at_bounds => Some(NextStep::RefineDescription),
            _ if !self.has_compared_made_inputs => Some(NextStep::AddReference),
            _ => None,
        }
    }
}
