//! A `problem.json` of the boj-archive repository.

use anyhow::{Context, Result};
use serde_json::Value;

use super::companion::{samples, scalar};
use super::html::Html;
use super::{Draft, baekjoon, ids};

pub const MARK: &str = "problem.json";

pub fn read(problem: &Value) -> Result<Draft> {
    let field = |key| scalar(&problem[key]).unwrap_or_default();
    let number = ids::number(&field("id")).context("its `id` is not the number of a Baekjoon problem")?;
    let mut draft = baekjoon::draft("boj-archive", Some(number), &field("title"));
    baekjoon::set_limits(&mut draft, &field("time_limit"), &field("memory_limit"));
    if [field("time_limit"), field("memory_limit")].iter().any(|cell| cell.contains("하단 참고")) {
        draft.leave("the limits of single languages", "the problem has some, and this archive lacks them");
    }
    baekjoon::read_output(&mut draft, &Html::parse(&field("output"))?.text);
    draft.add_samples(samples(problem, "samples")?);
    Ok(draft)
}
