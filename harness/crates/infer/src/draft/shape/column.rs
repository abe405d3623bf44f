//! All that the examples show of one field.

use super::FieldId;

#[derive(Clone, Debug)]
pub struct Column<'a> {
    pub texts: Vec<&'a str>,
    /// How many of the texts are numbers.
    pub numbers: usize,
    /// Of those numbers, or of a count that is not printed.
    pub least: f64,
    pub greatest: f64,
    /// Whether no text has anything but digits.
    pub is_digits: bool,
    /// A bit for each earlier field whose value was this one's length every time.
    length_of: u64,
}

impl<'a> Column<'a> {
    pub(super) fn new() -> Self {
        Self {
            texts: Vec::new(),
            numbers: 0,
            is_digits: true,
            least: f64::INFINITY,
            greatest: f64::NEG_INFINITY,
            length_of: u64::MAX,
        }
    }

    /// Values that count nothing for a later field.
    pub fn of(texts: impl Iterator<Item = &'a str>) -> Self {
        let mut column = Self::new();
        texts.for_each(|text| column.add(text, &[]));
        column
    }

    pub(super) fn add(&mut self, text: &'a str, earlier: &[Option<i64>]) {
        self.texts.push(text);
        self.is_digits &= text.bytes().all(|byte| byte.is_ascii_digit());
        if let Some(value) = text.parse().ok().filter(|_| is_number(text)) {
            self.numbers += 1;
            self.reach(value);
        }
        if self.length_of != 0 {
            let length = Some(text.chars().count() as i64);
            let equal = earlier
                .iter()
                .enumerate()
                .filter(|(_, value)| **value == length);
            self.length_of &= equal.fold(0, |bits, (field, _)| bits | 1 << field);
        }
    }

    pub(super) fn reach(&mut self, value: f64) {
        self.least = self.least.min(value);
        self.greatest = self.greatest.max(value);
    }

    pub fn has_length_of(&self, field: FieldId) -> bool {
        !self.texts.is_empty() && self.length_of >> field & 1 == 1
    }

    pub fn is_numeric(&self) -> bool {
        self.numbers == self.texts.len()
    }

    pub fn lengths(&self) -> impl Iterator<Item = usize> {
        self.texts.iter().map(|text| text.chars().count())
    }

    pub fn decimals(&self) -> usize {
        let fractions = self.texts.iter().filter_map(|text| text.split_once('.'));
        fractions
            .map(|(_, fraction)| fraction.len())
            .max()
            .unwrap_or(0)
    }

    /// Each text once, in order.
    pub fn distinct(&self) -> Vec<&'a str> {
        let mut texts = self.texts.clone();
        texts.sort_unstable();
        texts.dedup();
        texts
    }
}

/// As a description writes numbers: no `+`, no exponent and no leading zero.
pub fn is_number(text: &str) -> bool {
    let size = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = size.split_once('.').unwrap_or((size, "0"));
    let is_digits =
        |block: &str| !block.is_empty() && block.bytes().all(|byte| byte.is_ascii_digit());
    is_digits(whole) && is_digits(fraction) && (whole == "0" || !whole.starts_with('0'))
}
