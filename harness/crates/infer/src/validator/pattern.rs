//! testlib's patterns, such as `-?[1-9][0-9]{0,8}` or `YES|NO`.

use std::ops::RangeInclusive;

use harness_spec::syntax::Operator;

use super::term::{Term, UNKNOWN};

/// The length of `*` and `+`, and the count of a loop that nothing limits.
pub const UNLIMITED: i128 = 1 << 50;
const MOST_WORDS: usize = 64;

/// Some letters of one set.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub letters: Vec<u8>,
    pub shortest: Term,
    pub longest: Term,
    /// If it is a number of a fixed width, such as the `07` of a time, and its range is known.
    pub values: Option<RangeInclusive<i128>>,
}

/// One alternative of a pattern.
pub type Form = Vec<Run>;

#[derive(Clone, Debug, PartialEq)]
enum Symbol {
    Plain(u8),
    Escaped(u8),
    /// Put in with `to_string` or `format`.
    Number(Term),
}

/// The alternatives, with only the letters that can be typed. `None` if the pattern is not known.
pub fn parse(pattern: &Term, allows_spaces: bool) -> Option<Vec<Form>> {
    let mut symbols = Vec::new();
    for piece in pattern.split(Operator::Add) {
        match piece {
            Term::Digits(number) => symbols.push(Symbol::Number((**number).clone())),
            Term::Text(text) => {
                let mut bytes = text.bytes().filter(u8::is_ascii);
                while let Some(byte) = bytes.next() {
                    match byte {
                        b'\\' => symbols.push(Symbol::Escaped(bytes.next()?)),
                        b' ' => {}
                        _ => symbols.push(Symbol::Plain(byte)),
                    }
                }
            }
            _ => return None,
        }
    }
    let mut forms = alternatives(&symbols, 0)?;
    let first = if allows_spaces { b' ' } else { b'!' };
    for form in &mut forms {
        for run in form.iter_mut() {
            run.letters.retain(|letter| (first..=b'~').contains(letter));
        }
        form.retain(|run| !run.letters.is_empty() || run.shortest != Term::Integer(0));
    }
    forms.retain(|form| !form.is_empty() && form.iter().all(|run| !run.letters.is_empty()));
    Some(forms).filter(|forms| !forms.is_empty())
}

fn alternatives(symbols: &[Symbol], nesting: usize) -> Option<Vec<Form>> {
    if nesting > 20 {
        return None;
    }
    let mut depth = 0;
    let is_bar = |symbol: &Symbol| {
        depth +=
            i32::from(*symbol == Symbol::Plain(b'(')) - i32::from(*symbol == Symbol::Plain(b')'));
        depth == 0 && *symbol == Symbol::Plain(b'|')
    };
    let mut forms = Vec::new();
    for mut rest in symbols.split_inclusive(is_bar) {
        rest = rest.strip_suffix(&[Symbol::Plain(b'|')]).unwrap_or(rest);
        let (mut start, mut endings) = (Form::new(), vec![Form::new()]);
        while !rest.is_empty() {
            // To testlib, a bracket makes a group only if the group ends the pattern.
            if let [Symbol::Plain(b'('), inside @ .., Symbol::Plain(b')')] = rest {
                endings = alternatives(inside, nesting + 1)?;
                break;
            }
            let letters = letters(&mut rest)?;
            let (shortest, longest) = lengths(&mut rest)?;
            start.push(Run {
                letters,
                shortest,
                longest,
                values: None,
            });
        }
        forms.extend(
            endings
                .into_iter()
                .map(|ending| [start.clone(), ending].concat()),
        );
    }
    Some(forms)
}

fn take(rest: &mut &[Symbol], plain: u8) -> bool {
    let found = rest.first() == Some(&Symbol::Plain(plain));
    *rest = &rest[usize::from(found)..];
    found
}

fn letter(rest: &mut &[Symbol]) -> Option<u8> {
    match rest.split_off_first()? {
        Symbol::Plain(letter) | Symbol::Escaped(letter) => Some(*letter),
        Symbol::Number(_) => None,
    }
}

fn letters(rest: &mut &[Symbol]) -> Option<Vec<u8>> {
    if !take(rest, b'[') {
        return Some(vec![letter(rest)?]);
    }
    let (is_negated, mut listed) = (take(rest, b'^'), Vec::new());
    while !take(rest, b']') {
        let first = letter(rest)?;
        let is_range = rest.get(1) != Some(&Symbol::Plain(b']')) && take(rest, b'-');
        for letter in first..=if is_range { letter(rest)? } else { first } {
            if !listed.contains(&letter) {
                listed.push(letter);
            }
        }
    }
    if is_negated {
        // Shrinking aims for the first letter.
        let all = (b'a'..=b'~').chain(b' '..b'a');
        listed = all.filter(|letter| !listed.contains(letter)).collect();
    }
    Some(listed)
}

fn lengths(rest: &mut &[Symbol]) -> Option<(Term, Term)> {
    for (mark, shortest, longest) in [(b'?', 0, 1), (b'*', 0, UNLIMITED), (b'+', 1, UNLIMITED)] {
        if take(rest, mark) {
            return Some((Term::Integer(shortest), Term::Integer(longest)));
        }
    }
    if !take(rest, b'{') {
        return Some((Term::Integer(1), Term::Integer(1)));
    }
    let shortest = number(rest)?;
    let longest = if take(rest, b',') {
        number(rest).unwrap_or(Term::Integer(UNLIMITED))
    } else {
        shortest.clone()
    };
    take(rest, b'}').then_some((shortest, longest))
}

fn number(rest: &mut &[Symbol]) -> Option<Term> {
    if let [Symbol::Number(number), after @ ..] = rest {
        *rest = after;
        return Some(if number.is_known() {
            number.clone()
        } else {
            UNKNOWN
        });
    }
    let mut digits = String::new();
    while let [Symbol::Plain(digit @ b'0'..=b'9'), after @ ..] = rest {
        digits.push(char::from(*digit));
        *rest = after;
    }
    digits
        .parse::<i32>()
        .ok()
        .map(|value| Term::Integer(value.into()))
}

/// Every word that fits, if there are only a few.
pub fn words(forms: &[Form]) -> Option<Vec<String>> {
    let mut all = Vec::new();
    for form in forms {
        let mut words = vec![String::new()];
        for run in form {
            let (shortest, longest) = (run.shortest.integer()?, run.longest.integer()?);
            if longest > 1 {
                return None;
            }
            let mut longer = if shortest == 0 {
                words.clone()
            } else {
                Vec::new()
            };
            for word in &words {
                longer.extend(
                    run.letters
                        .iter()
                        .map(|&letter| format!("{word}{}", char::from(letter))),
                );
            }
            words = Some(longer).filter(|words| words.len() <= MOST_WORDS)?;
        }
        all.extend(words);
    }
    Some(all).filter(|all| all.len() <= MOST_WORDS && all.iter().all(|it| is_word(it)))
}

pub fn is_word(text: &str) -> bool {
    !text.is_empty() && !text.contains(' ')
}

/// The numbers that a form can spell, with no zeros in front.
pub struct Numbers {
    pub low: i128,
    pub high: i128,
    /// `None` if the form leaves it open.
    pub decimals: Option<u32>,
}

/// `None` if the form is for something else, or for numbers of a fixed width.
pub fn numbers(form: &[Run]) -> Option<Numbers> {
    let has_digits = |run: &Run| (b'1'..=b'9').all(|digit| run.letters.contains(&digit));
    let is_signed = form.first()?.letters.contains(&b'-');
    let form = if form[0].letters == b"-" && form[0].shortest == Term::Integer(0) {
        &form[1..]
    } else {
        form
    };
    let (whole, decimals) = match form {
        [whole @ .., point, fraction] if point.letters == b"." => {
            (whole, Some(fraction.longest.integer()?.min(6) as u32))
        }
        _ if form.iter().any(|run| run.letters.contains(&b'.')) => (form, None),
        _ => (form, Some(0)),
    };
    let (mut fewest, mut most) = (0, 0);
    for run in whole {
        fewest += run.shortest.integer()?;
        most += run.longest.integer()?;
    }
    let starts_with_zero = whole.first()?.letters.contains(&b'0');
    let is_plain =
        whole.iter().all(has_digits) && (most == 1 || whole.last()?.letters.contains(&b'0'));
    if !is_plain || fewest > 1 && starts_with_zero {
        return None;
    }
    let digits = |count: i128| count.clamp(0, 19 - i128::from(decimals.unwrap_or(7))) as u32;
    let high = (10i128.pow(digits(most)) - 1)
        .min(i128::from(i64::MAX) / 10i128.pow(decimals.unwrap_or(7)));
    let low = match (is_signed, starts_with_zero) {
        (true, _) => -high,
        (false, true) => 0,
        (false, false) => 10i128.pow(digits(fewest - 1)),
    };
    Some(Numbers {
        low,
        high,
        decimals,
    })
}
