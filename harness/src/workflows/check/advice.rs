//! Warnings about what passes here and may still be punished by the judge.

use harness_text::lexer;

use crate::bundle::Bundle;
use crate::judge::OutputStats;
use crate::judge::diagnose::MANY_WRITES;
use crate::model::{ByteSize, Diagnostic, Limits, Usage};
use crate::process::Caveat;
use crate::workspace::languages::{Custom, Family};

/// The largest source that Baekjoon is known to have taken. Its real cap is not known.
const LARGEST_KNOWN_SOURCE: usize = 493_652;
const THIN_TIME: f64 = 0.7;
/// Writes enough to time out on the judge take at least this share of the limit on any machine.
const TIME_OF_MANY_WRITES: f64 = 0.01;
const THIN_MEMORY: f64 = 0.85;
const MUCH_STDERR: ByteSize = ByteSize(64 << 10);

#[derive(Debug, PartialEq)]
pub enum Advice {
    ThinTime {
        percent: u32,
    },
    ThinMemory {
        percent: u32,
    },
    ExtraBlanks,
    OtherBreaks,
    ManyWrites(u64),
    UncountedWrites,
    MuchStderr(ByteSize),
    LargeSource,
    /// At this place.
    SmallRand(String),
    ShortLong(String),
}

pub fn advice(peak: Usage, limits: Limits, output: OutputStats, source_size: usize) -> Vec<Advice> {
    let (time, memory) = peak.shares(limits);
    let percent = |share: f64| (share * 100.0).round() as u32;
    let mut advice = Vec::new();
    if time > THIN_TIME {
        advice.push(Advice::ThinTime {
            percent: percent(time),
        });
    }
    if memory > THIN_MEMORY {
        advice.push(Advice::ThinMemory {
            percent: percent(memory),
        });
    }
    if output.extra_blanks {
        advice.push(Advice::ExtraBlanks);
    }
    if output.other_breaks {
        advice.push(Advice::OtherBreaks);
    }
    if output.writes >= MANY_WRITES {
        advice.push(Advice::ManyWrites(output.writes));
    }
    if output.stderr > MUCH_STDERR {
        advice.push(Advice::MuchStderr(output.stderr));
    }
    if source_size > LARGEST_KNOWN_SOURCE {
        advice.push(Advice::LargeSource);
    }
    advice
}

/// Where the judge charges for writes and this system cannot count them, a pass says so.
pub fn on_uncounted_writes(
    caveats: &[Caveat],
    are_dear: bool,
    share_of_time: f64,
) -> Option<Advice> {
    let may_matter = are_dear && share_of_time >= TIME_OF_MANY_WRITES;
    (may_matter && caveats.contains(&Caveat::WritesNotCounted)).then_some(Advice::UncountedWrites)
}

/// What was taken out of the upload, and what in it means something else on the judge's system.
pub fn on_the_text(bundle: &Bundle) -> Vec<Diagnostic> {
    let mut advice = Vec::from_iter(bundle.left_out.map(Diagnostic::new));
    let language = &bundle.plan.language;
    if language.family == Some(Family::C) && language.customs.contains(&Custom::Windows) {
        let place = |line| bundle.in_source(&format!("{}:{line}", language.file));
        advice.extend(
            for_windows(&bundle.text, place)
                .into_iter()
                .map(Diagnostic::new),
        );
    }
    advice
}

fn for_windows(source: &[u8], place: impl Fn(usize) -> String) -> Vec<Advice> {
    let places = lexer::tokens(source);
    let tokens = Vec::from_iter(places.iter().map(|it| &source[it.clone()]));
    let first = |test: &dyn Fn(&[&[u8]]) -> bool| {
        let start = places[tokens.windows(3).position(test)? + 1].start;
        Some(place(source[..start].split(|&it| it == b'\n').count()))
    };
    let rand = first(
        &|around| matches!(around, [before, b"rand" | b"random_shuffle", b"("] if *before != b"."),
    );
    let long = first(&|around| match around {
        [b"long" | b"define", ..] | [_, _, b"long" | b"double"] => false,
        [_, word, _] => *word == b"long",
        _ => false,
    });
    let is_redefined = tokens
        .windows(2)
        .any(|it| matches!(it, [b"define", b"long"]));
    let long = long.filter(|_| !is_redefined).map(Advice::ShortLong);
    rand.map(Advice::SmallRand)
        .into_iter()
        .chain(long)
        .collect()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_a_lone_long_and_the_librarys_rand_differ_on_windows() {
        for (source, expected) in [
            ("; long long a; long double b; x.rand(); // long c", vec![]),
            ("#define long int64_t\nlong a;", vec![]),
            (";\nunsigned long a;", vec![Advice::ShortLong("2".into())]),
            ("int a = rand();", vec![Advice::SmallRand("1".into())]),
        ] {
            let advice = for_windows(source.as_bytes(), |line| line.to_string());
            assert_eq!(advice, expected, "{source}");
        }
    }

    #[test]
    fn uncounted_writes_are_told_of_where_they_could_be_a_time_out() {
        let blind = &[Caveat::WritesNotCounted][..];
        for (caveats, are_dear, share, expected) in [
            (blind, true, 0.05, Some(Advice::UncountedWrites)),
            (blind, true, 0.002, None),
            (blind, false, 0.05, None),
            (&[Caveat::LargestProcess][..], true, 0.05, None),
        ] {
            assert_eq!(on_uncounted_writes(caveats, are_dear, share), expected);
        }
    }

    #[test]
    fn only_thin_headroom_is_warned_of() {
        let limits = Limits {
            time: Duration::from_secs(1),
            memory: ByteSize::mb(100),
        };
        for (ms, mb, expected) in [
            (690, 84, vec![]),
            (900, 10, vec![Advice::ThinTime { percent: 90 }]),
            (10, 95, vec![Advice::ThinMemory { percent: 95 }]),
        ] {
            let peak = Usage {
                cpu: Duration::from_millis(ms),
                memory: ByteSize::mb(mb),
                ..Usage::default()
            };
            assert_eq!(advice(peak, limits, OutputStats::default(), 100), expected);
        }
    }
}
