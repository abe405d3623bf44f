//! Shrinking an input whose structure is unknown. The edits are guesses, and a validator sorts them out.

use std::collections::HashSet;

use harness_text::Checksum;

use super::Retest;

/// A longer input would take more time to edit than there is.
const LARGEST: usize = 4 << 20;
/// How many numbers are suspected of counting the items that an edit removes.
const COUNTS_TRIED: usize = 3;

type Lines = Vec<Vec<String>>;

struct Editor<'a> {
    lines: Lines,
    test: &'a mut dyn FnMut(&[u8]) -> Retest,
    tried: HashSet<u128>,
}

/// `test` has to keep the best input, and to pass those that are not valid.
pub fn shrink(input: &[u8], test: &mut dyn FnMut(&[u8]) -> Retest) {
    let Some(text) = str::from_utf8(input)
        .ok()
        .filter(|text| text.len() <= LARGEST)
    else {
        return;
    };
    let lines = text
        .lines()
        .map(|line| line.split(' ').map(str::to_owned).collect())
        .collect();
    let mut editor = Editor {
        lines,
        test,
        tried: HashSet::new(),
    };
    loop {
        let before = editor.lines.clone();
        if editor.round().is_none() || editor.lines == before {
            return;
        }
    }
}

/// Every method gives `None` once time is up.
impl Editor<'_> {
    fn round(&mut self) -> Option<()> {
        self.remove(0, &|lines| lines.len(), &|lines, at, count| {
            drop(lines.drain(at..at + count))
        })?;
        for row in 0..self.lines.len() {
            self.remove(row, &|lines| lines[row].len(), &|lines, at, count| {
                drop(lines[row].drain(at..at + count))
            })?;
            if self.lines[row].len() == 1 && self.lines[row][0].is_ascii() {
                self.remove(
                    row,
                    &|lines| lines[row].first().map_or(0, String::len),
                    &|lines, at, count| {
                        lines[row][0].replace_range(at..at + count, "");
                    },
                )?;
            }
        }
        for row in 0..self.lines.len() {
            (0..self.lines[row].len()).try_for_each(|column| self.lower(row, column))?;
        }
        Some(())
    }

    /// Removes runs of items, long ones first, alone or with an earlier number lowered to match.
    fn remove(
        &mut self,
        row: usize,
        length: &dyn Fn(&Lines) -> usize,
        cut: &dyn Fn(&mut Lines, usize, usize),
    ) -> Option<()> {
        let mut count = length(&self.lines) / 2;
        while count > 0 {
            let mut at = 0;
            while at + count <= length(&self.lines) && count < length(&self.lines) {
                let (mut shorter, total) = (self.lines.clone(), length(&self.lines));
                cut(&mut shorter, at, count);
                let last = if length(&self.lines) == self.lines.len() && row == 0 {
                    at
                } else {
                    row + 1
                };
                let mut numbers: Vec<_> = (shorter.iter().enumerate().take(last))
                    .flat_map(|(row, line)| {
                        line.iter()
                            .take(4)
                            .enumerate()
                            .map(move |(column, word)| (row, column, word))
                    })
                    .filter_map(|(row, column, word)| {
                        Some((row, column, word.parse::<usize>().ok()?))
                    })
                    .filter(|&(_, _, value)| (count..=total + 1).contains(&value))
                    .collect();
                numbers.sort_by_key(|&(_, _, value)| value.abs_diff(total));
                let mut kept = false;
                for (row, column, value) in numbers.into_iter().take(COUNTS_TRIED) {
                    let mut recounted = shorter.clone();
                    recounted[row][column] = (value - count).to_string();
                    kept = kept || self.keep(recounted)?;
                }
                if !(kept || self.keep(shorter)?) {
                    at += count;
                }
            }
            count /= 2;
        }
        Some(())
    }

    /// Moves one integer toward zero, by bisection.
    fn lower(&mut self, row: usize, column: usize) -> Option<()> {
        let Ok(value) = self.lines[row][column].parse::<i64>() else {
            return Some(());
        };
        let (mut low, mut high, sign) = (0, value.unsigned_abs(), if value < 0 { "-" } else { "" });
        while low < high {
            let guess = if low < 2 { low } else { low + (high - low) / 2 };
            let mut lines = self.lines.clone();
            lines[row][column] = format!("{}{guess}", if guess == 0 { "" } else { sign });
            if self.keep(lines)? {
                high = guess
            } else {
                low = guess + 1
            }
        }
        Some(())
    }

    /// Takes the lines for the best if they still fail.
    fn keep(&mut self, lines: Lines) -> Option<bool> {
        let text: String = lines.iter().map(|line| line.join(" ") + "\n").collect();
        let is_new = self.tried.insert(Checksum::of(text.as_bytes()));
        match if is_new {
            (self.test)(text.as_bytes())
        } else {
            Retest::Passes
        } {
            Retest::Fails => self.lines = lines,
            Retest::Passes => return Some(false),
            Retest::Stop => return None,
        }
        Some(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_follow_the_items_that_are_removed() {
        for (input, smallest) in [
            ("5\n3 90 41 7 12\n", "1\n40\n"),
            ("4\n3\n7\n90\n12\n", "1\n40\n"),
        ] {
            let mut best = String::new();
            shrink(input.as_bytes(), &mut |bytes| {
                let text = str::from_utf8(bytes).unwrap();
                let numbers: Vec<usize> = text
                    .split_whitespace()
                    .map(|word| word.parse().unwrap())
                    .collect();
                if numbers.first() != Some(&(numbers.len().max(1) - 1))
                    || numbers[1..].iter().all(|&number| number < 40)
                {
                    return Retest::Passes;
                }
                best = text.to_owned();
                Retest::Fails
            });
            assert_eq!(best, smallest);
        }
    }

    #[test]
    fn any_text_can_be_edited_under_any_rulings() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..2000 {
            let pieces = [
                "1",
                "2",
                "-9223372036854775808",
                "가",
                "ab",
                " ",
                " ",
                "\n",
                "\n",
            ];
            let input: String = (0..random.usize(..20))
                .map(|_| random.choice(pieces).unwrap())
                .collect();
            shrink(input.as_bytes(), &mut |bytes| {
                assert!(bytes.len() <= input.len() + 1, "{input:?} grew");
                if random.bool() {
                    Retest::Fails
                } else {
                    Retest::Passes
                }
            });
        }
    }
}
