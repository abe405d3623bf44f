//! The small inputs that showed something new. Edits of them are likelier to show more than fresh ones are.

use std::collections::HashSet;
use std::sync::Arc;

/// A larger input is slow to edit and to run, and one edit changes little of it.
const LARGEST_MEMBER: usize = 4 << 10;
const MOST_MEMBERS: usize = 500;

#[derive(Default)]
pub struct Corpus {
    members: Vec<Arc<[u8]>>,
    features: HashSet<u64>,
}

impl Corpus {
    /// Keeps an input whatever it shows.
    pub fn add(&mut self, input: &[u8]) {
        if input.len() <= LARGEST_MEMBER && self.members.len() < MOST_MEMBERS {
            self.members.push(input.into());
        }
    }

    /// Keeps an input that has features which no earlier one had, and tells how many.
    pub fn offer(&mut self, input: &[u8], features: &[u64]) -> usize {
        let known = self.features.len();
        if input.len() <= LARGEST_MEMBER {
            self.features.extend(features);
        }
        if self.features.len() > known {
            self.add(input);
        }
        self.features.len() - known
    }

    /// The members take turns. There is none in an empty corpus.
    pub fn pick(&self, turn: usize) -> Option<Arc<[u8]>> {
        Some(Arc::clone(
            &self.members[turn.checked_rem(self.members.len())?],
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_small_input_with_a_new_feature_is_kept() {
        let mut corpus = Corpus::default();
        assert!(corpus.pick(0).is_none());
        corpus.offer(b"first", &[1, 2]);
        corpus.offer(b"nothing new", &[2]);
        corpus.offer(&[0; LARGEST_MEMBER + 1], &[3]);
        corpus.offer(b"second", &[2, 3]);
        let turns = [0, 1, 2].map(|turn| corpus.pick(turn).unwrap().to_vec());
        assert_eq!(turns, [&b"first"[..], b"second", b"first"]);
    }
}
