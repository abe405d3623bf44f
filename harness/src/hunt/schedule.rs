//! How long each stage of a hunt may take.

use std::time::Duration;

use super::Budget;

#[derive(Clone, Copy)]
pub enum Stage {
    SmallRandom,
    ModestEdges,
    ModestTimedEdges,
    EarlyWinners,
    MiddleSizes,
    ClimbOnCost,
    ClimbOnNumbers,
    FullSize,
    RefusedEdges,
    Edits,
    LastRandom,
    GeneratorsAlone,
}

impl Stage {
    /// Some milliseconds whatever the budget, and some percent of `--seconds`.
    #[rustfmt::skip]
    fn share(self) -> (u64, u32) {
        match self {
            //                       fixed  percent
            Self::SmallRandom      => (   0,  25), // Small inputs show most mistakes, so they come first.
            Self::ModestEdges      => (1200,   0), // Every shape is tried once, however short the hunt.
            Self::ModestTimedEdges => ( 600,   0), // The same again, larger, where the reference is slow.
            Self::EarlyWinners     => ( 500,   0), // Most time-outs need no more than the worst shape so far.
            Self::MiddleSizes      => ( 400,  12), // Between the sizes that all other stages have.
            Self::ClimbOnCost      => (   0,  25), // Times are noisy, so this climb takes many steps.
            Self::ClimbOnNumbers   => (   0,  10), // An answer is exact, so this one takes few.
            Self::FullSize         => (1200,  50), // Only here are the limits really tested.
            Self::RefusedEdges     => (   0,  25), // Spent only where a validator bounds more than the sizes.
            Self::Edits            => (   0,  20), // By now the corpus has the rare kinds of answer.
            Self::LastRandom       => (   0,  30), // Rare mistakes need numbers.
            Self::GeneratorsAlone  => (   0, 100), // With no description, there is no other stage.
        }
    }

    pub fn time(self, budget: Budget) -> Duration {
        let whole = match budget {
            Budget::Shares(time) => time,
            // The rest is for the random inputs at the end.
            Budget::Time(time) => time / 4,
            Budget::Runs { .. } => return Duration::MAX,
        };
        let (fixed, percent) = self.share();
        Duration::from_millis(fixed) + whole / 100 * percent
    }
}

/// A time-out in `check` gets little: each try costs the whole limit, and the ladder has made the input
/// small already.
pub fn time_for_shrinking(budget: Budget, cost_of_a_time_out: Option<Duration>) -> Duration {
    match (budget, cost_of_a_time_out) {
        (Budget::Shares(_), Some(cost)) => Duration::from_secs(1).saturating_sub(cost),
        (Budget::Shares(_), None) => Duration::from_secs(4),
        (Budget::Time(_) | Budget::Runs { .. }, _) => Duration::from_secs(30),
    }
}
