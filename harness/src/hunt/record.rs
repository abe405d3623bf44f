//! The inputs that showed most in a problem's earlier checks. The next check starts with them, so a rare path or a
//! mistake that was hard to find is tried again at once, whatever the solution has become.

use std::cmp::Reverse;
use std::time::Duration;

use super::{Finding, Hunt};
use crate::inputs::{KEPT, KeptInput};
use crate::judge::evidence::Doubt;

const MOST_INPUTS: usize = 32;
const LARGEST_INPUT: usize = 16 << 10;
/// An input's merit is the most features that were new in one run of it, and this much for each time that it failed.
const MERIT_OF_A_FAILURE: usize = 1_000_000;

#[derive(Default)]
pub struct Record(pub Vec<KeptInput>);

impl Record {
    /// It is empty once a description or a generator has changed, since its inputs may no longer be valid.
    pub fn recall(hunt: &Hunt) -> Self {
        let kept = hunt
            .inputs
            .fingerprint()
            .and_then(|key| hunt.judge.memo.get(&key));
        let inputs = kept.and_then(|it| serde_json::from_slice(&it.bytes).ok());
        Self(inputs.unwrap_or_default())
    }

    pub fn note(&mut self, name: &str, input: &[u8], is_guessed: bool, new_features: usize) {
        if new_features > 0
            && let Some(kept) = self.entry(name, input, is_guessed)
        {
            kept.merit = kept.merit.max(new_features);
        }
    }

    /// A broken limit is left to its recipe, which also tells how the cost grows.
    pub fn note_failure(&mut self, found: &Finding) {
        let is_guessed = found.doubts.contains(&Doubt::Draft);
        if !found.breaks_a_limit()
            && let Some(kept) = self.entry(&found.found_by, &found.input, is_guessed)
        {
            kept.merit = kept.merit.saturating_add(MERIT_OF_A_FAILURE);
        }
    }

    pub fn has_failed(input: &KeptInput) -> bool {
        input.merit >= MERIT_OF_A_FAILURE
    }

    fn entry(&mut self, name: &str, input: &[u8], is_guessed: bool) -> Option<&mut KeptInput> {
        let text = str::from_utf8(input)
            .ok()
            .filter(|it| it.len() <= LARGEST_INPUT)?;
        let place = self
            .0
            .iter()
            .position(|it| it.text == text)
            .unwrap_or(self.0.len());
        if place == self.0.len() {
            self.0.push(KeptInput {
                name: name.trim_start_matches(KEPT).to_owned(),
                text: text.to_owned(),
                is_guessed,
                merit: 0,
            });
        }
        self.0.get_mut(place)
    }

    pub fn keep(&mut self, hunt: &Hunt) {
        self.0.sort_by_key(|it| Reverse(it.merit));
        self.0.truncate(MOST_INPUTS);
        if let (Some(key), Ok(json)) = (hunt.inputs.fingerprint(), serde_json::to_vec(&self.0)) {
            hunt.judge.memo.put(&key, &json, Duration::ZERO);
        }
    }
}
