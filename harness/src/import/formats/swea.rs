//! A problem of SW Expert Academy, as text that was copied from its page or as the page itself.

use crate::import::html::Html;
use crate::import::notes::FormatName;
use crate::import::package::{Package, Sample};
use crate::model::Result;
use crate::text::names::composed;

/// What a statement calls each language, and the names that it has here.
const LANGUAGES: [(&str, &[&str]); 4] = [
    ("c++", &["cpp", "c"]),
    ("java", &["java"]),
    ("python", &["python", "pypy"]),
    ("파이썬", &["python", "pypy"]),
];

pub fn fits(text: &str) -> bool {
    line_of_times(&composed(text)).is_some()
}

/// `시간 : 10개 테스트케이스를 합쳐서 C++의 경우 1초 / Java의 경우 2초`, from after `합쳐서`.
fn line_of_times(text: &str) -> Option<&str> {
    let mut rests = text.split("합쳐서").skip(1);
    let line = rests.find_map(|rest| rest.lines().next().filter(|it| it.contains('초')))?;
    text.contains("테스트").then_some(line)
}

pub fn read(text: &str) -> Result<Package> {
    let mut text = composed(text).replace('\u{a0}', " ");
    if text.trim_start().starts_with('<') {
        let page = Html::parse(&text)?;
        text = page.text_of(page.root()).to_owned();
    }
    let mut package = Package::new(FormatName::Proper("SWEA"));
    let heading = text.lines().find_map(|line| {
        let (number, title) = line.trim().split_once(". ")?;
        Some((number.parse::<u32>().ok().filter(|&it| it >= 1000)?, title))
    });
    if let Some((number, title)) = heading {
        package.id = Some(format!("swea_{number}"));
        package.set_text("title", title);
    }
    package.set_text("judge", "swea");
    read_limits(&mut package, &text);
    package.set_statement(&text);
    package.add_samples(Vec::from_iter(sample(&text)));
    Ok(package)
}

fn read_limits(package: &mut Package, text: &str) {
    let times = line_of_times(text).unwrap_or_default().to_lowercase();
    let mut longest: f64 = 0.0;
    for part in times.split_inclusive('초') {
        let Some(seconds) = number_before(part, "초") else {
            continue;
        };
        longest = longest.max(seconds);
        let named = LANGUAGES.iter().filter(|(name, _)| part.contains(name));
        for language in named.flat_map(|(_, names)| *names) {
            let key = format!("language_limits.{language}.time_limit");
            package.set_limit(&key, &format!("{seconds}s"));
        }
    }
    if longest > 0.0 {
        package.set_limit("time_limit", &format!("{longest}s"));
    }
    let memory = text.lines().find(|line| line.contains("메모리 합쳐서"));
    if let Some(megabytes) = memory.and_then(|line| number_before(line, "MB")) {
        package.set_limit("memory_limit", &format!("{megabytes}MB"));
    }
}

fn number_before(text: &str, unit: &str) -> Option<f64> {
    let before = text.split_once(unit)?.0.trim_end();
    let mut numbers = before.rsplit(|it: char| !it.is_ascii_digit() && it != '.');
    numbers.next()?.parse().ok()
}

/// What stands under the last `입력` and `출력`, each up to the name of its file. The page often shows only a part.
fn sample(text: &str) -> Option<Sample> {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let block = |heading: &str| {
        let rest = &lines[lines.iter().rposition(|it| *it == heading)? + 1..];
        let block = &rest[..rest.iter().position(|it| it.contains("put.txt"))?];
        let without_remarks = block.iter().filter_map(|it| it.split("//").next());
        let block = Vec::from_iter(without_remarks.map(str::trim_end)).join("\n");
        let is_cut = ["...", "…", "생략"].iter().any(|it| block.contains(it));
        Some(block.trim().to_owned()).filter(|it| !is_cut && !it.is_empty())
    };
    Some(Sample {
        input: block("입력")?,
        answer: Some(block("출력")?),
    })
}
