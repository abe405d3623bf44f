//! The places in a traced build that report to its tracer, and the lines that they stand for.
//!
//! A traced build has them in a file, one to a line: the site's number, that of its function, and the lines that run
//! from there to the next site. Python's and Java's rewriters write that file. A compiled program is disassembled.

use std::fmt::Write;
use std::path::Path;

use super::Builder;
use crate::model::Result;
use crate::process::{Job, Runner};
use crate::workspace::Language;
use crate::workspace::languages::Family;

pub const FILE: &str = "sites.txt";

#[derive(Debug, PartialEq)]
pub struct Site {
    /// In a compiled program, the address that the tracer returns to.
    pub number: u64,
    pub function: u64,
    /// In the bundle. The first is the site's own.
    pub lines: Vec<usize>,
}

/// `None` if the build has no such file.
pub fn read(folder: &Path) -> Option<Vec<Site>> {
    let site = |line: &str| {
        let mut numbers = line.split(' ').flat_map(str::parse::<u64>);
        Some(Site {
            number: numbers.next()?,
            function: numbers.next()?,
            lines: numbers.map(|it| it as usize).collect(),
        })
    };
    let text = std::fs::read_to_string(folder.join(FILE)).ok()?;
    Some(text.lines().filter_map(site).collect())
}

/// Writes the file beside a compiled program. GNU's `objdump` comes with the linker, on all systems but macOS.
pub(super) fn list(builder: &Builder, language: &Language, binary: &Path) -> Result<()> {
    let (Ok(tool), Some(folder), false) = (
        builder.tools.find("objdump", language),
        binary.parent(),
        cfg!(target_os = "macos"),
    ) else {
        return Ok(());
    };
    let (objdump, mut runner) = (
        Job::tool(tool.path, folder).with([binary]),
        Runner::new(&builder.cancel)?,
    );
    let mut job = objdump.clone().with(["-dl", "--no-show-raw-insn"]);
    // Nine tenths of a Rust program are its standard library.
    if language.family == Some(Family::Rust) {
        let (_, symbols) = runner.capture(&objdump.with(["-t"]))?;
        let own_crate = language.file.trim_end_matches(".rs");
        if let Some(end) = end_of_crate(&String::from_utf8_lossy(&symbols), own_crate) {
            job = job.with([format!("--stop-address={end}")]);
        }
    }
    let (_, printed) = runner.capture(&job)?;
    let mut text = String::new();
    for site in of_disassembly(&String::from_utf8_lossy(&printed), &language.file) {
        let lines = Vec::from_iter(site.lines.iter().map(usize::to_string));
        let _ = writeln!(
            text,
            "{} {} {}",
            site.number,
            site.function,
            lines.join(" ")
        );
    }
    if !text.is_empty() {
        std::fs::write(folder.join(FILE), text)?;
    }
    Ok(())
}

/// Where the last function ends that has the crate in its name. ELF's rows are `ADDRESS SCOPE F SECTION SIZE NAME`.
fn end_of_crate(symbols: &str, name: &str) -> Option<u64> {
    let end = |row: &str| match Vec::from_iter(row.split_whitespace())[..] {
        [address, _, "F", _, size, ..] => {
            let number = |hex| u64::from_str_radix(hex, 16).ok();
            number(address)?.checked_add(number(size)?)
        }
        _ => None,
    };
    symbols
        .lines()
        .filter(|row| row.contains(name))
        .filter_map(end)
        .max()
}

/// A function starts with `ADDRESS <name>:`, an instruction with a blank, and `FILE:LINE` holds for those after it.
fn of_disassembly(text: &str, own_file: &str) -> Vec<Site> {
    let mut sites: Vec<Site> = Vec::new();
    let (mut function, mut line, mut block): (u64, Option<usize>, Option<usize>) = (0, None, None);
    let mut awaits_address = None;
    for row in text.lines() {
        if row.starts_with(' ') {
            if let Some(site) = awaits_address
                .take()
                .and_then(|at: usize| sites.get_mut(at))
            {
                let address = row.trim_start().split(':').next().unwrap_or_default();
                site.number = u64::from_str_radix(address, 16).unwrap_or(0);
            }
            if row.ends_with('>') && row.contains("<__sanitizer_cov_trace_") && !row.contains('+') {
                if row.ends_with("_pc>") {
                    block = Some(sites.len());
                }
                awaits_address = Some(sites.len());
                sites.push(Site {
                    number: 0,
                    function,
                    lines: Vec::from_iter(line),
                });
            } else if let (Some(site), Some(line)) = (block.and_then(|at| sites.get_mut(at)), line)
                && site.lines.last() != Some(&line)
            {
                site.lines.push(line);
            }
        } else if row.ends_with(">:") {
            (function, line, block) = (function + 1, None, None);
        } else if let Some((file, rest)) = row.rsplit_once(':').filter(|(_, rest)| !rest.is_empty())
        {
            let is_own = file.rsplit(['/', '\\']).next() == Some(own_file);
            line = rest
                .split(' ')
                .next()
                .and_then(|it| it.parse().ok())
                .filter(|&it| is_own && it > 0);
        }
    }
    sites.retain(|site| !site.lines.is_empty());
    sites
}
