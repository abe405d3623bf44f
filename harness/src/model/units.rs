//! Times and sizes, as people write and read them.

use std::time::Duration;

use harness_text::ByteSize;

use super::{Diagnostic, Result};

/// A time or a size that cannot be read.
#[derive(Clone, Debug)]
pub struct BadQuantity {
    pub text: String,
    pub quantity: Quantity,
    pub fault: QuantityFault,
}

#[derive(Clone, Copy, Debug)]
pub enum Quantity {
    Time,
    Size,
}

#[derive(Clone, Copy, Debug)]
pub enum QuantityFault {
    NoNumber,
    UnknownUnit,
    OutOfRange,
}

impl Quantity {
    pub const MOST_SECONDS: f64 = 900.0;
    pub const LARGEST_SIZE: ByteSize = ByteSize::mb(64 * 1024);

    fn error(self, text: &str, fault: QuantityFault) -> Diagnostic {
        Diagnostic::new(BadQuantity {
            text: text.to_owned(),
            quantity: self,
            fault,
        })
    }
}

/// Reads `256`, `256MB`, `512 KiB` or `1g`.
pub fn parse_size(text: &str) -> Result<ByteSize> {
    let bad = |fault| Quantity::Size.error(text, fault);
    let (number, unit) = split(text).ok_or_else(|| bad(QuantityFault::NoNumber))?;
    let shift = match unit.as_str() {
        "b" | "byte" | "bytes" => 0,
        "k" | "kb" | "kib" => 10,
        "" | "m" | "mb" | "mib" | "megabytes" => 20,
        "g" | "gb" | "gib" => 30,
        _ => return Err(bad(QuantityFault::UnknownUnit)),
    };
    let bytes = (number * f64::from(1 << shift)).round();
    if !(1.0..=Quantity::LARGEST_SIZE.0 as f64).contains(&bytes) {
        return Err(bad(QuantityFault::OutOfRange));
    }
    Ok(ByteSize(bytes as u64))
}

/// Reads `2`, `0.5`, `2s`, `1500ms` or `2 초`, in either Unicode form.
pub fn parse_time(text: &str) -> Result<Duration> {
    let bad = |fault| Quantity::Time.error(text, fault);
    let (number, unit) = split(text).ok_or_else(|| bad(QuantityFault::NoNumber))?;
    let seconds = match unit.as_str() {
        "" | "s" | "sec" | "second" | "seconds" | "초" | "\u{110e}\u{1169}" => number,
        "ms" => number / 1000.0,
        "min" | "분" | "\u{1107}\u{116e}\u{11ab}" => number * 60.0,
        _ => return Err(bad(QuantityFault::UnknownUnit)),
    };
    if !(0.001..=Quantity::MOST_SECONDS).contains(&seconds) {
        return Err(bad(QuantityFault::OutOfRange));
    }
    Ok(Duration::from_micros((seconds * 1e6).round() as u64))
}

pub fn show_time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 0.9995 => format!("{:.0} ms", seconds * 1000.0),
        seconds => format!("{} s", (seconds * 1000.0).round() / 1000.0),
    }
}

/// The number, and its unit in lower case.
fn split(text: &str) -> Option<(f64, String)> {
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    let unit = text.trim().strip_prefix(number)?;
    Some((number.trim_end().parse().ok()?, unit.to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_every_usual_spelling() {
        for (text, ms) in [
            ("2", 2000),
            ("0.5", 500),
            ("1500ms", 1500),
            (" 1.515\u{a0}초 ", 1515),
            ("2 S", 2000),
            ("2\u{110e}\u{1169}", 2000),
        ] {
            assert_eq!(
                parse_time(text).unwrap(),
                Duration::from_millis(ms),
                "{text}"
            );
        }
    }

    #[test]
    fn a_megabyte_is_two_to_the_twentieth() {
        for (text, bytes) in [
            ("256", 256 << 20),
            ("256 MiB", 256 << 20),
            ("1GB", 1 << 30),
            ("0.5kb", 512),
        ] {
            assert_eq!(parse_size(text).unwrap(), ByteSize(bytes), "{text}");
        }
    }

    #[test]
    fn impossible_values_are_refused() {
        for text in [
            "",
            "0",
            "-1",
            "nan",
            "inf",
            "1e300",
            "2 parsecs",
            "1,5",
            "s",
            "1 2",
            "262144",
        ] {
            assert!(
                parse_time(text).is_err() && parse_size(text).is_err(),
                "{text}"
            );
        }
    }

    #[test]
    fn whatever_is_accepted_can_be_shown_and_read_again() {
        let pieces = [
            "0", "1", "25", "9", ".", "e", "-", " ", "s", "ms", "초", "MB", "g", "inf", "\u{a0}",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let text: String = (0..random.usize(..6))
                .map(|_| pieces[random.usize(..pieces.len())])
                .collect();
            if let Ok(time) = parse_time(&text) {
                assert!(
                    parse_time(&show_time(time))
                        .unwrap()
                        .abs_diff(time)
                        .as_micros()
                        <= 500,
                    "{text}"
                );
            }
            if let Ok(size) = parse_size(&text) {
                let again = parse_size(&size.to_string()).unwrap();
                assert!(again.0.abs_diff(size.0) <= size.0 / 19, "{text}");
            }
        }
    }
}
