//! What a name, a README and a source each say about their problem. `identify` weighs them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::sites::{self, Numbered, Site};
use crate::text::document::decode;
use crate::text::names::composed;

/// In bytes. Thousands of files are looked at for one command, so only their starts are read.
const README_HEAD: u64 = 2 * 1024;
const SOURCE_HEAD: u64 = 512 * 1024;
/// A README that is about one problem says so within this many lines that are not blank.
const OPENING_LINES: usize = 8;

/// The name of a folder, or that of a file without its extension.
#[derive(Clone, Debug, Default)]
pub struct Name {
    pub site: Option<Site>,
    pub number: Option<u32>,
    /// The words after the number, or all of them.
    pub title: String,
}

impl Name {
    pub fn read(name: &str) -> Self {
        let name = plain(name);
        let Some((before, digits, after)) = telling_number(&name) else {
            return Self {
                site: Site::named_in(&name),
                number: None,
                title: name,
            };
        };
        let title = after.strip_prefix('번').unwrap_or(after);
        let title = title.trim_start_matches([' ', '.', '_', '-', ':', ']', ')']);
        // After the number comes the title, in which a site's name means nothing.
        let only_word = Some(title).filter(|it| it.chars().all(char::is_alphabetic));
        Self {
            site: Site::named_in(before).or_else(|| {
                only_word
                    .and_then(Site::named_in)
                    .filter(|&site| site != Site::Other)
            }),
            number: digits.parse().ok(),
            title: title.trim().to_owned(),
        }
    }
}

/// With plain blanks and punctuation, where BaekjoonHub writes wide ones.
fn plain(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let narrow = |letter: char| match letter {
        '！'..='～' => char::from_u32(letter as u32 - '！' as u32 + '!' as u32).unwrap_or(letter),
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    };
    composed(text).chars().map(narrow).collect()
}

/// The text before a name's number, its digits, and the text after it.
fn telling_number(name: &str) -> Option<(&str, &str, &str)> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let (mut numbers, mut from) = (Vec::new(), 0);
    while let Some(start) = name[from..].find(is_digit).map(|at| from + at) {
        let length = name[start..].find(|it| !is_digit(it));
        from = length.map_or(name.len(), |length| start + length);
        numbers.push((&name[..start], &name[start..from], &name[from..]));
    }
    // Shorter numbers are weeks, levels and attempts, and longer ones are dates and submissions.
    let is_date = |digits: &str| digits.len() == 6 && Site::named_in(name).is_none();
    let mut long = numbers
        .iter()
        .filter(|(_, digits, _)| (4..=6).contains(&digits.len()));
    let opens_a_title = |(before, _, after): &&(&str, &str, &str)| {
        before.is_empty() && (after.starts_with(". ") || starts_a_slug(after))
    };
    if let Some(first) = numbers.first().filter(opens_a_title)
        && (first.1.len() >= 4 || long.clone().next().is_none())
    {
        return Some(*first);
    }
    let after_a_site = |(before, _, _): &&(&str, &str, &str)| {
        let last_word = before
            .rsplit(|it: char| !it.is_alphanumeric())
            .find(|word| !word.is_empty());
        last_word.is_some_and(|word| !word.contains(is_digit) && Site::named_in(word).is_some())
    };
    let chosen = match (long.next(), long.next()) {
        (None, _) => numbers
            .iter()
            .find(after_a_site)
            .or(numbers.first().filter(|it| it.0.is_empty()))?,
        (Some(only), None) => only,
        (Some(first), Some(second)) if is_date(first.1) => second,
        // `1000-1999` is a range, and `12100_2048` has a number for a title.
        (Some(first), Some(_)) if first.1.ends_with("00") && is_range(first.1, first.2) => {
            return None;
        }
        (Some(_), Some(_)) => numbers.iter().find(after_a_site)?,
    };
    let (_, digits, after) = chosen;
    let is_a_time = after.starts_with(['년', '월', '주', '일'])
        || digits.starts_with("20") && is_month_and_day(after);
    let is_a_bucket = after.starts_with("번대") || ["s", "~", "+", "-"].contains(after);
    if is_a_time || is_a_bucket {
        return None;
    }
    Some(*chosen)
}

/// `two-sum`.
pub fn is_slug(text: &str) -> bool {
    let fits =
        |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '-';
    text.len() > 3 && text.chars().all(fits) && text.contains(|it: char| it.is_ascii_lowercase())
}

/// What follows the settings that a site generator keeps at the top of a README.
pub fn without_front_matter(readme: &str) -> &str {
    let after = readme
        .strip_prefix("---\n")
        .and_then(|it| it.split_once("\n---\n"));
    after.map_or(readme, |(_, rest)| rest)
}

/// `-two-sum`.
fn starts_a_slug(text: &str) -> bool {
    text.strip_prefix('-')
        .is_some_and(|rest| rest.contains(|it: char| it.is_ascii_lowercase()))
}

fn is_range(first: &str, after: &str) -> bool {
    let last = after.trim_start_matches([' ', '-', '~', '_']);
    last.parse::<u32>().ok() > first.parse().ok()
}

/// `-03-15`, or `.03`.
fn is_month_and_day(text: &str) -> bool {
    matches!(text.as_bytes(), [b'-' | b'.' | b'_', b'0' | b'1', b'0'..=b'9', rest @ ..]
        if !rest.first().is_some_and(u8::is_ascii_digit))
}

/// Whether one text holds the other's letters and digits, whatever stands between them.
pub fn repeats(whole: &str, part: &str) -> bool {
    let letters = |text: &str| -> String {
        let text = plain(text).to_lowercase();
        text.chars().filter(|it| it.is_alphanumeric()).collect()
    };
    whole.contains(part) || letters(whole).contains(&letters(part))
}

/// A README that is about one problem.
#[derive(Clone, Debug)]
pub struct Readme {
    pub problem: Numbered,
    pub heading: String,
    /// Of a problem of LeetCode.
    pub slug: Option<String>,
}

impl Readme {
    /// As much of a README as can tell its problem.
    pub fn head(path: &Path) -> String {
        head(path, README_HEAD)
    }

    pub fn of(text: &str) -> Option<Self> {
        // The statement may link to other problems.
        let text = without_front_matter(text)
            .split("</h2>")
            .next()
            .unwrap_or_default();
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let lines: Vec<&str> = lines
            .take_while(|line| !starts_the_statement(line))
            .collect();
        let (opening, rest) = lines.split_at(lines.len().min(OPENING_LINES));
        let is_heading = |line: &&&str| line.trim_start().starts_with('#') || line.contains("<h2");
        let heading = *opening.iter().find(is_heading).or(opening.first())?;
        let opening = opening.join("\n");
        let problem = match sites::linked_in(&opening)[..] {
            [only] => only,
            [] => numbered_by_heading(heading, sites::linked_without_number(&opening)?)?,
            _ => return None,
        };
        let mut later = rest.iter().flat_map(|line| sites::linked_in(line));
        if later.any(|other| other != problem) {
            return None;
        }
        Some(Self {
            problem,
            heading: heading.to_owned(),
            slug: sites::leetcode_slug(&opening)
                .filter(|_| problem.site == Site::LeetCode)
                .map(str::to_owned),
        })
    }
}

fn starts_the_statement(line: &str) -> bool {
    let line = line.trim();
    let words = line.trim_start_matches('#');
    words.len() < line.len() && ["문제", "문제 설명"].contains(&plain(words.trim()).as_str())
}

/// `<a href="…">688. Knight…</a>`, `# [688. Knight…](…)` and `# [D2] 제목 - 1204`.
fn numbered_by_heading(heading: &str, site: Site) -> Option<Numbered> {
    let number = match site {
        Site::Swea | Site::Programmers => heading.rsplit_once(" - ")?.1.trim().parse().ok(),
        _ => heading
            .split(['>', '[', '#'])
            .find_map(|part| part.split_once('.')?.0.trim().parse().ok()),
    };
    let number = number.filter(|&number| site.has(number))?;
    Some(Numbered { site, number })
}

/// The start of a source file.
pub struct Source(String);

impl Source {
    pub fn read(path: &Path) -> Self {
        Self(head(path, SOURCE_HEAD))
    }

    /// A program has no other use for such links than in a comment.
    pub fn links(&self) -> Vec<Numbered> {
        let lines = self.0.lines().filter(|line| line.contains('/'));
        sites::linked_in(&lines.collect::<Vec<_>>().join("\n"))
    }

    pub fn linked_site(&self) -> Option<Site> {
        sites::linked_without_number(&self.0)
    }

    pub fn shape(&self) -> Shape {
        let has = |words: &[&str]| words.iter().any(|word| self.0.contains(word));
        if has(&[
            "main(",
            "main (",
            "input(",
            "stdin",
            "open(0",
            "readFileSync",
        ]) {
            Shape::Program
        } else if has(&[" solution("]) {
            Shape::SolutionFunction
        } else if has(&["class Solution", "impl Solution"]) {
            Shape::SolutionClass
        } else if has(&["class ", "function", "impl "]) && !has(&["print("]) {
            Shape::Definitions
        } else {
            Shape::Program
        }
    }
}

/// What a source looks like. Baekjoon takes only programs.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Program,
    /// As Programmers wants it.
    SolutionFunction,
    /// As LeetCode wants it.
    SolutionClass,
    Definitions,
}

/// Empty if the file cannot be read.
fn head(path: &Path, length: u64) -> String {
    let mut bytes = Vec::with_capacity(README_HEAD as usize);
    // Opening a named pipe would wait for ever.
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(length).read_to_end(&mut bytes));
    }
    decode(&bytes)
}
