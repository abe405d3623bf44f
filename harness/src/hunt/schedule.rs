//! How long each stage of a hunt may take.

use std::time::Duration;

use super::Budget;

/// The `--seconds` of `check`.
pub const USUAL_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Copy)]
pub enum Stage {
    FirstRandom,
    SmallRandom,
    Values,
    Comparisons,
    ModestEdges,
    ModestTimedEdges,
    MiddleSizes,
    CountedEdges,
    ClimbOnSteps,
    ClimbOnCost,
    ClimbOnNumbers,
    FullSize,
    RefusedEdges,
    Sizes,
    Edits,
    NewComparisons,
    LastRandom,
    GeneratorsAlone,
}

/// How much work a stage gets. Between the two it ends once its later half has shown nothing new.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub least: Duration,
    pub most: Duration,
}

impl Allowance {
    pub const ENDLESS: Self = Self::all_of(Duration::MAX);

    pub const fn all_of(time: Duration) -> Self {
        Self {
            least: time,
            most: time,
        }
    }

    /// `quiet` is the part of the work that came after the last news.
    pub fn is_spent(self, work: Duration, quiet: Duration) -> bool {
        work >= self.most || work >= self.least && quiet >= work / 2
    }
}

impl Stage {
    /// At most some milliseconds whatever the budget, and some percent of `--seconds`. At least some percent of that.
    #[rustfmt::skip]
    fn share(self) -> (u64, u32, u32) {
        match self {
            //                       fixed percent least
            Self::FirstRandom      => (   0,   6,  100), // Small inputs show most mistakes, so they come first.
            Self::SmallRandom      => (   0,  14,   65), // More of them, once the ladder has shown no time-out.
            Self::Values           => ( 100,  10,  100), // A list, of some dozens for each field.
            Self::Comparisons      => ( 200,  25,  100), // It ends sooner, when no comparison has a way left to go.
            Self::ModestEdges      => (1200,   0,  100), // Every shape is tried once, however short the hunt.
            Self::ModestTimedEdges => ( 600,   0,  100), // The same again, larger, where the reference is slow.
            Self::MiddleSizes      => ( 400,  12,   35), // Between the sizes that all other stages have.
            Self::CountedEdges     => ( 200,   0,  100), // Every shape once more, small enough to be traced.
            Self::ClimbOnSteps     => (   0,  15,   35), // Counts are exact, so a small gain is a real one.
            Self::ClimbOnCost      => (   0,  25,   25), // Times are noisy, but only they show what a library costs.
            Self::ClimbOnNumbers   => (   0,  10,   35), // An answer is exact, so this one takes few.
            Self::FullSize         => (1200,  50,   30), // Only here are the limits really tested.
            Self::RefusedEdges     => (   0,  25,  100), // Spent only where a validator bounds more than the sizes.
            Self::Sizes            => (   0,   6,  100), // Each costs as much as all before it, so the last may be left out.
            Self::Edits            => (   0,  20,   35), // By now the corpus has the rare kinds of answer.
            Self::NewComparisons   => ( 100,  10,  100), // Those that the stages between have led to.
            Self::LastRandom       => (   0,  30,   25), // Rare mistakes need numbers.
            Self::GeneratorsAlone  => (   0, 100,   50), // With no description, there is no other stage.
        }
    }

    pub fn time(self, budget: Budget) -> Allowance {
        let (fixed, percent, least) = self.share();
        // However long the hunt, it soon gets past its first stages.
        let most = if matches!(self, Self::FirstRandom | Self::SmallRandom) {
            USUAL_TIME
        } else {
            Duration::MAX
        };
        let share_of =
            |whole: Duration| Duration::from_millis(fixed) + whole.min(most) / 100 * percent;
        match budget {
            Budget::Shares(time) => Allowance {
                least: share_of(time) / 100 * least,
                most: share_of(time),
            },
            // The rest is for the random inputs at the end.
            Budget::Time(time) => Allowance::all_of(share_of(time / 4)),
            Budget::Runs { .. } => Allowance::ENDLESS,
        }
    }
}

/// How often a comparison is aimed at with no gain. Each try changes one field, which in a long array is seldom the
/// right one, so more seconds buy more tries.
pub fn tries_for_a_tie(budget: Budget) -> usize {
    const USUAL_TRIES: f64 = 40.0;
    let patience = match budget {
        Budget::Shares(time) | Budget::Time(time) => time.div_duration_f64(USUAL_TIME).max(1.0),
        Budget::Runs { .. } => 1.0,
    };
    (USUAL_TRIES * patience.min(1000.0)) as usize
}

/// How long a run may take beside others, if the slowest so far took `slowest`.
pub fn time_beside_others(budget: Budget, limit: Duration, slowest: Duration) -> Duration {
    /// Starting an interpreter on a busy machine may take this long.
    const LEAST: Duration = Duration::from_millis(200);
    match budget {
        Budget::Shares(_) | Budget::Time(_) => (slowest * 2).max(limit / 4).max(LEAST).min(limit),
        // Turns of their own would change the order of the inputs.
        Budget::Runs { .. } => limit,
    }
}

/// A solution that is suspected of a time-out has to be made quicker anyway, and every try at a proof is dear. So
/// `check` ends once all its work comes to this.
pub fn work_on_a_slow_suspect(time: Duration, limit: Duration) -> Duration {
    time / 3 * 2 + limit * 2
}

/// A time-out in `check` gets little: each try costs the whole limit, and a slow witness as much again. The ladder
/// has made the input small already.
pub fn time_for_shrinking(budget: Budget, cost_of_a_time_out: Option<Duration>) -> Duration {
    match (budget, cost_of_a_time_out) {
        (Budget::Shares(_), Some(cost)) => Duration::from_secs(1).saturating_sub(cost * 2),
        (Budget::Shares(_), None) => Duration::from_secs(4),
        (Budget::Time(_) | Budget::Runs { .. }, _) => Duration::from_secs(30),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stage_goes_on_past_its_least_only_while_it_has_news() {
        let [least, most] = [10, 40].map(Duration::from_secs);
        for (work, quiet, is_spent) in [
            (9, 9, false),
            (10, 5, true),
            (10, 4, false),
            (39, 19, false),
            (40, 0, true),
        ] {
            let [work, quiet] = [work, quiet].map(Duration::from_secs);
            assert_eq!(
                Allowance { least, most }.is_spent(work, quiet),
                is_spent,
                "{work:?} {quiet:?}"
            );
        }
    }
}
