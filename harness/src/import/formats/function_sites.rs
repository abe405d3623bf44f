//! A problem of Programmers or LeetCode: the README that BaekjoonHub or LeetHub pushes, a saved page, or
//! the text of one.

use crate::import::examples::{Examples, html_tables, markdown_tables};
use crate::import::html::Html;
use crate::import::notes::{FormatName, LeftOut};
use crate::import::package::{Need, Package, Sample};
use crate::import::{ids, statement};
use crate::model::Result;
use crate::text::names::composed;
use crate::workspace::clues::Readme;
use crate::workspace::many_answers::{Freedom, freedom_in};
use crate::workspace::sites::Site;

const PROGRAMMERS: &str = "programmers.co.kr/learn/courses/30/lessons/";
const LEETCODE: &str = "leetcode.com/problems/";
/// A README of one problem has its link this early. One that lists many does not count.
const HEAD: usize = 600;

/// The name of the problem in the first link to a site.
fn linked<'a>(text: &'a str, site: &str) -> Option<&'a str> {
    let (before, after) = text.split_once(site)?;
    let is_page = before.contains("<head") || before.contains("<!-- saved from");
    if before.len() > HEAD && !is_page || text.contains("id=\"problem-info\"") {
        return None;
    }
    after
        .split(|it: char| !it.is_ascii_alphanumeric() && it != '-')
        .next()
}

pub fn is_programmers(text: &str) -> bool {
    programmers_number(text).is_some()
}

/// BaekjoonHub may link only to the site, and then the heading has the number.
fn programmers_number(text: &str) -> Option<u32> {
    let by_heading = || Some(Readme::of(text)?.problem).filter(|it| it.site == Site::Programmers);
    let by_link = linked(text, PROGRAMMERS).and_then(ids::number);
    by_link.or_else(|| Some(by_heading()?.number))
}

fn leetcode_slug(text: &str) -> Option<&str> {
    linked(text, LEETCODE).or_else(|| linked(text, "leetcode.cn/problems/"))
}

pub fn is_leetcode(text: &str) -> bool {
    leetcode_slug(text).is_some()
}

pub fn programmers(text: &str) -> Result<Package> {
    let text = composed(text);
    let number = programmers_number(&text);
    let page = Html::parse(&text)?;
    let mut package = Package::new(FormatName::Proper("Programmers"));
    package.id = number.map(|number| format!("programmers_{number}"));
    package.set_text("title", programmers_title(&text, &page));
    if let Some(number) = number {
        package.set_text("link", &format!("https://school.{PROGRAMMERS}{number}"));
    }
    package.set_text("judge", "programmers");

    let body = text
        .split_once("### 문제 설명")
        .map_or(&text[..], |it| it.1);
    let body = body.split("> 출처:").next().unwrap_or_default();
    let statement = match page.elements.iter().find(|it| it.has_class("markdown")) {
        Some(element) => statement::of_element(&page, element),
        None if body.contains("</p>") => statement::of_html(body)?,
        None => body.replace("\\_", "_"),
    };
    let statement = statement::of_markdown(&statement);
    package.set_statement(&statement);

    let examples = Examples::of_tables(&[html_tables(&page), markdown_tables(&text)].concat());
    let samples = stream_samples(&statement);
    // A few of its problems read standard input.
    if examples.examples.is_empty() && !samples.is_empty() {
        package.set("function", "false");
        package.add_samples(samples);
        return Ok(package);
    }
    add_examples(&mut package, &examples, &statement);
    Ok(package)
}

/// From `# [level 1] 합격자 - 90001`, or a page's `코딩테스트 연습 - 합격자 | 프로그래머스 스쿨`.
fn programmers_title<'a>(text: &'a str, page: &'a Html) -> &'a str {
    if let Some(title) = page.elements.iter().find(|it| it.tag == "title") {
        let title = page.text_of(title).split(" | ").next().unwrap_or_default();
        return title.split_once(" - ").map_or(title, |it| it.1);
    }
    let heading = text
        .lines()
        .find_map(|it| it.strip_prefix("# "))
        .unwrap_or_default();
    let heading = heading.split_once("] ").map_or(heading, |it| it.1);
    heading.rsplit_once(" - ").map_or(heading, |it| it.0)
}

/// The blocks of code under `입력 #1` and `출력 #1`.
fn stream_samples(statement: &str) -> Vec<Sample> {
    let parts: Vec<&str> = statement.split("```").collect();
    let (mut samples, mut input) = (Vec::new(), None);
    for pair in parts.chunks_exact(2) {
        let label = pair[0].trim_end().lines().last().unwrap_or_default();
        let block = pair[1].split_once('\n').map_or("", |it| it.1).to_owned();
        if label.trim_start_matches(['#', ' ']).starts_with("입력") {
            input = Some(block);
        } else if label.contains("출력") {
            samples.push(Sample {
                input: input.take().unwrap_or_default(),
                answer: Some(block),
            });
        }
    }
    samples
}

pub fn leetcode(text: &str) -> Result<Package> {
    let slug = leetcode_slug(text).unwrap_or_default();
    let page = Html::parse(text)?;
    let mut package = Package::new(FormatName::Proper("LeetCode"));
    let links = page
        .elements
        .iter()
        .filter(|it| it.attribute("href").contains(slug));
    let mut headings = links.map(|it| page.text_of(it)).chain(text.lines().take(3));
    let heading = headings.find_map(|heading| {
        let (number, title) = heading
            .trim_start_matches(['#', ' ', '['])
            .split_once(". ")?;
        Some((ids::number(number)?, title.split("](").next()?))
    });
    package.id = match heading {
        Some((number, _)) => Some(format!("leetcode_{number}")),
        None => ids::slug(&format!("leetcode {slug}")),
    };
    package.set_text("title", heading.map_or(&slug.replace('-', " "), |it| it.1));
    package.set_text("link", &format!("https://{LEETCODE}{slug}/"));
    package.set_text("judge", "leetcode");

    let mut elements = page.elements.iter();
    let body = elements.find(|it| it.attribute("data-track-load") == "description_content");
    let body = body.unwrap_or(page.root());
    let (statement, plain) = if text.contains("</p>") {
        (
            statement::of_element(&page, body),
            page.text_of(body).to_owned(),
        )
    } else {
        (
            text.to_owned(),
            text.replace("**", "")
                .replace("\\[", "[")
                .replace("\\]", "]"),
        )
    };
    let statement = statement::of_markdown(&statement);
    package.set_statement(&statement);
    let plain = plain.replace('\u{a0}', " ").replace('\u{200b}', "");
    add_examples(&mut package, &Examples::of_labels(&plain), &statement);
    Ok(package)
}

/// A whole problem that was copied from the browser. Mere examples are none.
pub fn pasted(text: &str) -> Option<Package> {
    const HEADINGS: [&str; 5] = ["Constraints", "제한사항", "제한조건", "문제설명", "提示"];
    let text = composed(text)
        .replace('\u{a0}', " ")
        .replace('\u{200b}', "");
    let is_heading = |line: &str| {
        let line = line.replace([' ', ':', '：'], "");
        HEADINGS.contains(&line.trim())
    };
    let examples = Examples::of_paste(&text);
    if examples.examples.is_empty() || !text.lines().any(is_heading) {
        return None;
    }
    let mut package = Package::new(FormatName::Proper("text"));
    let numbered = text
        .lines()
        .take_while(|it| !it.starts_with("Example"))
        .find_map(|line| {
            let (number, title) = line.split_once(". ")?;
            ids::number(number).map(|_| title)
        });
    if text.contains("Example") {
        package.set_text("title", numbered.unwrap_or_default());
    }
    let mut statement = String::new();
    let mut is_in_constraints = false;
    for line in text.lines() {
        is_in_constraints |= line.starts_with("Constraints");
        statement += &match is_in_constraints {
            true => with_powers(line),
            false => line.to_owned(),
        };
        statement.push('\n');
    }
    package.set_statement(&statement);
    add_examples(&mut package, &examples, &statement);
    Some(package)
}

/// A browser copies 10<sup>5</sup> as `105`. As a bound, the powers are far more usual than those numbers.
fn with_powers(line: &str) -> String {
    let is_digit = |it: char| it.is_ascii_digit();
    let mut text = String::new();
    for piece in line.split_inclusive(|it: char| !is_digit(it)) {
        let (digits, after) = piece.split_at(piece.trim_end_matches(|it| !is_digit(it)).len());
        let is_whole = !text.ends_with(['.', ',']);
        text += &match digits.parse::<u32>() {
            Ok(103..=109 | 1010..=1018) if is_whole => format!("10^{}{after}", &digits[2..]),
            Ok(230..=232 | 253 | 263) if is_whole => format!("2^{}{after}", &digits[1..]),
            _ => piece.to_owned(),
        };
    }
    text
}

fn add_examples(package: &mut Package, found: &Examples, statement: &str) {
    package.set("function", "true");
    package.set_words("arguments", &found.names);
    package.add_samples(found.samples());
    if found.unread > 0 {
        package.leave(LeftOut::UnreadExamples(found.unread));
    }

    let text = statement.to_lowercase();
    let has_any = |text: &str, parts: &[&str]| parts.iter().any(|it| text.contains(it));
    let sentences = || text.split(['.', '\n']);
    let is_order_free = sentences().any(|it| {
        let orders = [
            "any order",
            "任意顺序",
            "order does not matter",
            "order doesn't matter",
            "순서는 상관",
            "순서는 관계",
        ];
        let is_free = has_any(it, &orders) || it.contains("order of") && it.contains("not matter");
        is_free
            && has_any(
                it,
                &["return", "answer", "output", "result", "반환", "返回"],
            )
    });
    let gives_lists = found.examples.iter().all(|it| it.result.items().is_some());
    // LeetCode takes "all that ..." in any order, unless it names one.
    let asks_for_all = has_any(
        &text.replace("the ", ""),
        &["return all", "find all", "list of all", "array of all"],
    ) && !has_any(&text, &["order", "sorted", "quer", "answer["]);
    if (is_order_free || asks_for_all) && gives_lists && !found.names.is_empty() {
        // The members of a group have no order either, but those of a path or a permutation do.
        let groups = [
            "combination",
            "subset",
            "triplet",
            "quadruplet",
            "anagram",
            "connection",
            "in the lists",
            "in each list",
        ];
        let is_nested = has_any(&text, &groups) && !has_any(&text, &["permutation", "path"]);
        package.set_text(
            "compare",
            if is_nested {
                "unordered-nested"
            } else {
                "unordered"
            },
        );
    }
    // No comparison frees the order inside one result of a class.
    let is_free = is_order_free && gives_lists || freedom_in(&text) == Some(Freedom::Answer);
    if is_free && package.setting("compare").is_none() {
        package.needs(Need::Checker);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copied_power_is_a_power_again() {
        assert_eq!(
            with_powers("-231 <= a[i] <= 2 * 105, n <= 100, 1000, 0.105, 1018"),
            "-2^31 <= a[i] <= 2 * 10^5, n <= 100, 1000, 0.105, 10^18"
        );
    }
}
