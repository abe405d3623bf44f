//! All that is known about one failure, as labelled blocks of escaped text. Every report lays these out.

use harness_compare::Mismatch;

use super::words::say;
use super::{diff, escape, table};
use crate::judge::{CaseResult, Cause, Evidence, SourceLine, Stream};
use crate::model::{ByteSize, Locale, Message, Wording};

/// With its label, a line of input fits 80 columns.
const WIDTH: usize = 66;

/// An input or an output of no more than this is shown whole.
const SMALL_BYTES: usize = 1000;
const SMALL_LINES: usize = 30;

pub struct Block {
    pub label: Label,
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
    Input,
    Output,
    Dialogue,
    Fault,
    Line,
    HotLine,
    Warning,
    Answer,
    Witnesses,
    Note,
    Diff,
    Stderr,
    Hint,
    Doubt,
    Found,
    Again,
    Also,
}

impl Message for Label {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Input => say!(locale, "input", "입력"),
            Self::Output => say!(locale, "output", "출력"),
            Self::Dialogue => say!(locale, "dialogue", "대화"),
            Self::Fault => say!(locale, "fault", "원인"),
            Self::Line => say!(locale, "line", "위치"),
            Self::Warning => say!(locale, "warning", "경고"),
            Self::Answer => say!(locale, "answer", "정답"),
            Self::Witnesses => say!(locale, "answer by", "정답 출처"),
            Self::Doubt => say!(locale, "doubt", "의심인 이유"),
            Self::HotLine => say!(locale, "hot line", "느린 줄"),
            Self::Note => say!(locale, "note", "참고"),
            Self::Diff => say!(locale, "diff", "비교"),
            Self::Stderr => say!(locale, "stderr", "표준 에러"),
            Self::Hint => say!(locale, "hint", "힌트"),
            Self::Found => say!(locale, "found", "발견"),
            Self::Again => say!(locale, "again", "다시 실행"),
            Self::Also => say!(locale, "also", "그 밖에"),
        }
    }
}

impl Block {
    pub fn line(label: Label, text: impl AsRef<[u8]>) -> Self {
        Self {
            label,
            lines: vec![escape::line(text)],
        }
    }
}

pub fn blocks(case: &CaseResult, locale: Locale) -> Vec<Block> {
    let empty = Evidence::default();
    let evidence = case.evidence.as_deref().unwrap_or(&empty);
    let mut blocks = Vec::new();
    let mut add = |label, lines: Vec<String>| {
        if !lines.is_empty() {
            blocks.push(Block { label, lines });
        }
    };
    if let Some(recording) = &evidence.recording {
        add(Label::Input, whole(&recording.input, locale));
        if let Some(answer) = &recording.answer {
            add(Label::Answer, whole(answer, locale));
        }
        match &recording.output {
            Some(output) => add(Label::Output, whole(output, locale)),
            None => add(Label::Dialogue, dialogue(&evidence.dialogue, 1000, locale)),
        }
    } else if case.evidence.is_some() {
        add(Label::Input, input(evidence, locale));
        if let Some(output) = &evidence.output {
            let mut start = Start::of(output, 12, locale);
            if !start.is_whole {
                start.lines.push("…".into());
            }
            add(Label::Output, start.lines);
        }
        add(Label::Dialogue, dialogue(&evidence.dialogue, 4, locale));
    }
    if let Some(cause) = case.cause.as_deref() {
        let label = if case.verdict.is_failure() {
            Label::Fault
        } else {
            Label::Note
        };
        add(label, first_lines(cause.wording(locale), 40));
        if let Cause::Mismatch(mismatch) = cause
            && case.evidence.is_some()
        {
            add(Label::Diff, diff_lines(mismatch, locale));
        }
    }
    add(
        Label::Witnesses,
        evidence.witnesses.iter().map(escape::line).collect(),
    );
    if let Some(crash) = &evidence.crash_line {
        add(Label::Line, quoted(crash.wording(locale), &crash.at));
    }
    for fault in &evidence.fault_lines {
        add(Label::Line, quoted(fault.wording(locale), &fault.at));
    }
    if let Some(hot) = &evidence.hot_line {
        add(Label::HotLine, quoted(hot.wording(locale), &hot.at));
    }
    for warning in &evidence.warnings {
        let text = escape::line(format!("{}: {}", warning.place, warning.said));
        add(Label::Warning, vec![escape::crop(&text, 5 * WIDTH)]);
    }
    match &evidence.recording {
        Some(recording) => add(Label::Stderr, whole(&recording.stderr, locale)),
        None => add(Label::Stderr, ends_of(&evidence.stderr, 10, 14)),
    }
    for hint in &evidence.hints {
        add(Label::Hint, first_lines(hint.wording(locale), 4));
    }
    for doubt in case.suspicion.iter().flat_map(|it| &it.doubts) {
        add(Label::Doubt, first_lines(doubt.wording(locale), 4));
    }
    blocks
}

/// The lines that no input of a check ran, under their heading.
pub fn lines_not_run(lines: &[SourceLine], locale: Locale) -> Vec<String> {
    const SHOWN: usize = 5;
    if lines.is_empty() {
        return Vec::new();
    }
    let mut shown = vec![
        say!(
            locale,
            "No traced input ran this code:",
            "추적한 입력 중 어느 것도 실행하지 않은 코드:"
        )
        .text,
    ];
    for at in lines.iter().take(SHOWN) {
        let text = escape::crop(&escape::line(at.text.replace('\t', " ")), WIDTH);
        shown.push(format!("  {} | {text}", escape::line(at.to_string())));
    }
    if let more @ 1.. = lines.len().saturating_sub(SHOWN) {
        shown.push(say!(locale, "  … and {more} more", "  … 외 {more}곳").text);
    }
    shown
}

/// What is said about a line, and under it the line.
fn quoted(said: Wording, at: &SourceLine) -> Vec<String> {
    let mut lines = first_lines(said, 6);
    let text = escape::crop(&escape::line(at.text.replace('\t', " ")), 2 * WIDTH);
    lines.push(format!("{} | {text}", at.line));
    lines
}

fn input(evidence: &Evidence, locale: Locale) -> Vec<String> {
    let (
        Start {
            mut lines,
            is_whole,
        },
        size,
    ) = (Start::of(&evidence.input, 8, locale), evidence.input_size);
    if !is_whole || size.0 > evidence.input.len() as u64 {
        // The last line may end where the excerpt does, unless it is cropped anyway.
        let whole_lines = memchr::memchr_iter(b'\n', &evidence.input).count();
        let is_cropped = lines
            .get(whole_lines)
            .is_some_and(|line| line.ends_with('…'));
        lines.truncate((whole_lines + usize::from(is_cropped)).max(1));
        lines.push(say!(locale, "… {size} in all", "… 전체 {size}").text);
    }
    lines
}

/// Nothing is cropped, and past the size that is shown, the file is named.
pub fn whole(stream: &Stream, locale: Locale) -> Vec<String> {
    let mut lines = lines_of(&stream.start, locale);
    let (size, shown) = (stream.size, ByteSize(stream.start.len() as u64));
    if size > shown {
        let file = escape::line(&stream.file);
        let note = say!(
            locale,
            "… these are the first {shown}; all {size} are in {file}",
            "… 처음 {shown}만 표시했습니다. 전체({size})는 {file} 파일에 있습니다"
        );
        lines.push(note.text);
    }
    lines
}

fn lines_of(bytes: &[u8], locale: Locale) -> Vec<String> {
    if bytes.is_empty() {
        return vec![say!(locale, "(empty)", "(비어 있음)").text];
    }
    let text = bytes.strip_suffix(b"\n").unwrap_or(bytes);
    text.split(|&byte| byte == b'\n')
        .map(escape::line)
        .collect()
}

fn dialogue(marked: &str, first: usize, locale: Locale) -> Vec<String> {
    let mut lines = ends_of(marked, first, 12);
    for line in &mut lines {
        if let Some(text) = line.strip_prefix('>') {
            *line = say!(locale, "you:   {text}", "풀이:   {text}").text;
        } else if let Some(text) = line.strip_prefix('<') {
            *line = say!(locale, "judge: {text}", "채점기: {text}").text;
        }
    }
    lines
}

fn diff_lines(mismatch: &Mismatch, locale: Locale) -> Vec<String> {
    let rows = diff::rows(mismatch, locale);
    let digits = rows
        .iter()
        .map(|row| row.number.to_string().len())
        .max()
        .unwrap_or(0);
    let (expected, found) = (
        say!(locale, "expected", "정답").text,
        say!(locale, "found", "출력").text,
    );
    let line = |row: &diff::Row| {
        let side = match row.sign {
            '-' => &expected,
            '+' => &found,
            _ => "",
        };
        let side = table::pad(side, table::width(&expected));
        format!("{} {side} {:>digits$} | {}", row.sign, row.number, row.text)
    };
    rows.iter().map(line).collect()
}

/// For a message that may be a compiler's, whose first errors matter most.
pub fn first_lines(wording: Wording, most: usize) -> Vec<String> {
    let text = escape::text(&wording.to_string());
    let mut lines: Vec<String> = text
        .lines()
        .take(most)
        .map(|line| escape::crop(line, 5 * WIDTH))
        .collect();
    if let more @ 1.. = text.lines().count() - lines.len() {
        lines.push(say!(wording.locale, "… and {more} more lines", "… 외 {more}줄").text);
    }
    lines
}

/// The first lines of some bytes.
struct Start {
    lines: Vec<String>,
    is_whole: bool,
}

impl Start {
    fn of(bytes: &[u8], most: usize, locale: Locale) -> Self {
        let all = lines_of(bytes, locale);
        if bytes.len() <= SMALL_BYTES && all.len() <= SMALL_LINES {
            return Self {
                lines: all,
                is_whole: true,
            };
        }
        let lines: Vec<String> = all
            .iter()
            .take(most)
            .map(|line| escape::crop(line, WIDTH))
            .collect();
        Self {
            is_whole: lines == all,
            lines,
        }
    }
}

fn ends_of(text: &str, first: usize, last: usize) -> Vec<String> {
    let text = escape::text(text.trim_start_matches('\n'));
    let shown = text
        .lines()
        .filter(|line| !line.starts_with("note: run with `RUST_BACKTRACE"));
    let mut lines: Vec<String> = shown.map(|line| escape::crop(line, 3 * WIDTH)).collect();
    if lines.len() > first + last + 1 {
        lines.splice(first..lines.len() - last, ["…".into()]);
    }
    lines
}
