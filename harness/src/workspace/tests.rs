//! Reading settings, without files or processes.

use std::time::Duration;

use harness_compare::Mode;

use super::Settings;
use super::config::{Config, Layer};
use crate::model::{ByteSize, Locale, Result};
use crate::text::document::Document;

fn config(text: &str) -> Result<Config> {
    Config::of(Document {
        name: "judge.toml".into(),
        text: text.into(),
    })
}

fn settings(layers: &[&str]) -> Settings {
    let mut settings = Settings::default();
    for layer in layers {
        settings.apply(&Layer::parse(layer).unwrap());
    }
    settings
}

/// The lines under `[defaults]`, the text that the carets mark, and a part of what each language says.
#[rustfmt::skip]
const MISTAKES: &[[&str; 4]] = &[
    ["time_limt = 2", "time_limt", "`time_limit`?", "혹시 `time_limit`"],
    ["archives = []", "archives", "at the top of judge.toml", "맨 위"],
    ["time_limit = true", "true", "a number or a text", "수 또는 문자열"],
    ["time_limit = 99999999999999999999", "99999999999999999999", "and 900 s", "범위"],
    ["memory_limit = \"1 TB\"", "\"1 TB\"", "unknown unit", "단위"],
    ["title = 7", "7", "must be a text", "문자열"],
    ["ignore_case = \"true\"", "\"true\"", "without quotes", "따옴표 없이"],
    ["checker_args = \"a\"", "\"a\"", "must be a list", "목록"],
    ["solution_args = [\"a\", 1]", "1", "must be a text", "문자열"],
    ["language_limits.java = 3", "3", "{ time_limit = … }", "테이블"],
    ["language_limits.jaba = {}", "jaba", "`java`?", "알 수 없는 언어"],
    ["compare = \"space\"", "\"space\"", "`spaces`?", "알 수 없는 값"],
    ["judge = \"ｐｌａｉｎ\"", "\"ｐｌａｉｎ\"", "`plain`?", "채점 프로필"],
    ["tolerance = {}", "{}", "needs a bound", "값이 없습니다"],
    ["tolerance = nan", "nan", "from 0 upward", "0 이상"],
    ["tolerance = { relative = \"x\" }", "\"x\"", "not a tolerance", "허용 오차가 아닙니다"],
    ["input_file = \"../a.in\"", "\"../a.in\"", "plain file name", "파일 이름"],
    ["input_file = 'a\\b'", "'a\\b'", "plain file name", "파일 이름"],
    ["input_file = \"..\"", "\"..\"", "plain file name", "파일 이름"],
    ["output_file = \"\"", "\"\"", "plain file name", "파일 이름"],
    ["output_file = \"NUL.txt\"", "\"NUL.txt\"", "plain file name", "파일 이름"],
    ["validator_success = 256", "256", "0 to 255", "종료 코드"],
    ["validator_success = -1", "-1", "0 to 255", "종료 코드"],
    ["measured_time_limit = { times = 2 }", "{ times = 2 }", "the key `step`", "`step` 키"],
    ["measured_time_limit = { times = 0, step = 1 }", "0", "0.1 to 100", "0.1 이상 100 이하"],
    ["measured_time_limit = { times = 2, step = 0 }", "0", "between 1 ms", "범위"],
    ["[profiles.p]\ncompare = \"x\"", "\"x\"", "baekjoon, lines", "고를 수 있는 것"],
    ["[languages.x]\nextensions = [\"x\"]", "x", "`compile` or `run`", "키가 필요합니다"],
    ["[languages.c]\nrun = \"'a\"", "\"'a\"", "never closed", "닫히지"],
    ["title = \"a\"\ntitle = \"b\"", "title", "only one", "두 번"],
    ["[defaults]", "defaults", "only one", "두 번"],
    ["tolerance = { absolute = 1, absolute = 2 }", "absolute", "only one", "두 번"],
];

/// The same for text that is not TOML, where the parser chooses what is marked.
#[rustfmt::skip]
const SLIPS: &[[&str; 3]] = &[
    ["time_limit = 2s", "write '2s'", "'2s' 형식"],
    ["time_limit = 2 초 # 넉넉히", "write '2 초'", "'2 초' 형식"],
    ["judge = plain", "write 'plain'", "'plain' 형식"],
    ["judge = “plain”", "curly", "둥근 따옴표"],
    ["judge\u{a0}= \"plain\"", "U+00A0", "보이지 않는"],
    ["judge = \"plain", "never closed", "닫히지"],
    ["link = \"C:\\Users\\a\"", "single quotes", "역슬래시"],
    ["link = \"D:\\problems\"", "single quotes", "역슬래시"],
    ["[problems.두_수의_합]", "write \"두_수의_합\"", "\"두_수의_합\" 형식"],
    ["ignore_case = True", "lower case", "소문자"],
    ["judge =", "no value", "값이 없습니다"],
    ["```toml", "Markdown", "마크다운"],
    ["time_limit: 2", "not TOML", "TOML 문법"],
    ["[problems.p", "not TOML", "TOML 문법"],
];

#[test]
fn each_mistake_is_marked_and_explained_in_both_languages() {
    let explained = |lines: &str, english, korean| {
        let error = config(&format!("[defaults]\n{lines}\n"))
            .err()
            .expect(lines);
        for (locale, part) in [(Locale::English, english), (Locale::Korean, korean)] {
            let said = error.wording(locale).to_string();
            assert!(said.contains(part), "no {part:?} in\n{said}");
        }
        error.place.expect(lines)
    };
    for &[lines, marked, english, korean] in MISTAKES {
        let place = explained(lines, english, korean);
        assert_eq!(&place.quote[place.marked], marked, "{lines}");
    }
    for &[line, english, korean] in SLIPS {
        assert_eq!(explained(line, english, korean).line, 2, "{line}");
    }
}

#[test]
fn a_damaged_file_is_read_or_refused_with_a_place() {
    let text = "archives = ['가']\n[defaults]\ntime_limit = \"2 초\" # 설명\ntolerance = { absolute = 1e-9 }\n\
        [problems.\"합\"]\nlanguage = [\"pypy\"]\n[languages.c]\ntime_bonus = { times = 2, plus = 0x1 }\n";
    let pieces: Vec<char> = "\"'\\[]{}=.,#\n \u{a0}“가0e-".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for _ in 0..500 {
        let mut letters: Vec<char> = text.chars().collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..letters.len());
            letters.splice(at..at + random.usize(0..2), random.choice(pieces.clone()));
        }
        let damaged = String::from_iter(letters);
        if let Err(error) = config(&damaged) {
            let korean = error.message.wording(Locale::Korean).text;
            assert!(error.place.is_some() && !korean.is_ascii(), "{damaged}");
            refused += 1;
        }
    }
    assert!(refused > 300);
}

#[test]
fn a_measured_time_limit_and_a_fixed_one_replace_each_other() {
    let (measured, fixed) = (
        "measured_time_limit = { times = 2, step = 0.5 }",
        "time_limit = 3",
    );
    let limit = settings(&[fixed, measured]).measured_time_limit.unwrap();
    assert_eq!(
        (limit.times.0, limit.step.0),
        (2.0, Duration::from_millis(500))
    );
    assert!(
        settings(&[measured, "title = 't'"])
            .measured_time_limit
            .is_some()
    );
    assert!(settings(&[measured, fixed]).measured_time_limit.is_none());
    assert!(
        settings(&[&format!("{fixed}\n{measured}")])
            .measured_time_limit
            .is_none()
    );
}

#[test]
fn a_profile_takes_its_comparison_from_the_one_that_it_is_like() {
    let text = "[profiles]\nmine.like = 'baekjoon'\nstrict = { like = 'mine', compare = 'spaces' }";
    let catalog = config(text).unwrap().catalog;
    let modes = ["plain", "baekjoon", "mine", "strict"].map(|name| catalog.comparison(name));
    assert_eq!(
        modes,
        [Mode::Lines, Mode::Baekjoon, Mode::Baekjoon, Mode::Spaces]
    );
}

#[test]
fn a_key_of_the_root_file_in_a_problems_file_is_told_where_it_belongs() {
    for (text, help) in [
        ("[defaults]", "remove this line"),
        ("[languages.c]", "put it in judge.toml"),
    ] {
        let document = Document {
            name: "problem.toml".into(),
            text: text.into(),
        };
        let error = config("").unwrap().layer(&document).unwrap_err();
        assert!(error.to_string().contains(help), "{error}");
    }
}

#[test]
fn the_rare_spellings_that_released_versions_took_are_still_read() {
    let layer =
        Layer::parse("compare = { exact = {} }\nlanguage_limits.java = [0x10, 1_024]").unwrap();
    let java = layer.language_limits["java"];
    assert_eq!(layer.compare, Some(Mode::Exact));
    assert_eq!(java.time_limit.unwrap().0, Duration::from_secs(16));
    assert_eq!(java.memory_limit.unwrap().0, ByteSize::mb(1024));
}
