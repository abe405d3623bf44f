//! Balanced brackets: which letters pair up, and how to check and mend a row of them.

use super::errors::Flaw;
use super::model::{Kind, Var};

/// Letters are their positions in a field's list. Those in no pair may stand anywhere.
pub struct Brackets {
    pairs: Vec<Pair>,
    plain: Option<i64>,
}

#[derive(Clone, Copy)]
struct Pair {
    open: i64,
    close: i64,
}

impl Brackets {
    /// The usual brackets among the field's letters. Of just two other letters, the first opens.
    pub fn of(var: &Var) -> Option<Brackets> {
        let Kind::Words(words) = &var.kind else {
            return None;
        };
        let pair = |text: &[u8; 2]| {
            Some(Pair {
                open: words.find(&text[..1])?,
                close: words.find(&text[1..])?,
            })
        };
        let mut pairs: Vec<Pair> = [b"()", b"[]", b"{}", b"<>"]
            .into_iter()
            .filter_map(pair)
            .collect();
        match words.list.len() {
            _ if !pairs.is_empty() => {}
            2 => pairs.push(Pair { open: 0, close: 1 }),
            _ => return None,
        }
        let is_plain = |&letter: &i64| {
            pairs
                .iter()
                .all(|it| it.open != letter && it.close != letter)
        };
        let plain = (0..words.list.len() as i64).find(is_plain);
        Some(Brackets { pairs, plain })
    }

    pub fn needs_even_length(&self) -> bool {
        self.plain.is_none()
    }

    fn opened_by(&self, letter: i64) -> Option<Pair> {
        self.pairs.iter().copied().find(|pair| pair.open == letter)
    }

    fn closed_by(&self, letter: i64) -> Option<Pair> {
        self.pairs.iter().copied().find(|pair| pair.close == letter)
    }

    /// The position of a bracket that has no partner.
    pub fn flaw(&self, letters: &[i64]) -> Option<(usize, Flaw)> {
        let mut open = Vec::new();
        for (position, &letter) in letters.iter().enumerate() {
            if self.opened_by(letter).is_some() {
                open.push(position);
            } else if let Some(pair) = self.closed_by(letter)
                && open.pop().map(|at| letters[at]) != Some(pair.open)
            {
                return Some((position, Flaw::ClosesNothing));
            }
        }
        Some((open.pop()?, Flaw::NeverClosed))
    }

    /// Changes only the letters that stand in the way of balance. An odd length needs a plain letter.
    pub fn mend(&self, letters: &mut [i64]) {
        let mut owed: Vec<i64> = Vec::new();
        let length = letters.len();
        for (position, letter) in letters.iter_mut().enumerate() {
            let spare = (length - position).saturating_sub(owed.len());
            let closes = self.closed_by(*letter);
            if let Some(close) = owed.pop_if(|_| spare == 0 || closes.is_some()) {
                *letter = close;
            } else if let Some(pair) = self.opened_by(*letter).or(closes) {
                if spare >= 2 {
                    *letter = pair.open;
                    owed.push(pair.close);
                } else {
                    *letter = self.plain.unwrap_or(*letter);
                }
            }
        }
    }
}
