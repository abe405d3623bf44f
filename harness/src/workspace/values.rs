//! The values of settings. Each type holds only what passed its check, where its line was known.

use std::time::Duration;

use harness_compare::{Mode, Tolerance, ToleranceError};

use super::errors::{Expected, SettingError};
use super::toml_tree::{FromToml, Node};
use crate::model::{ByteSize, Result, parse_size, parse_time};
use crate::text::names::is_plain_file_name;

#[derive(Clone, Copy, Debug)]
pub struct Time(pub Duration);

impl FromToml for Time {
    fn from_toml(node: Node) -> Result<Self> {
        parse_time(&node.spelled()?)
            .map(Self)
            .map_err(|error| node.error(error))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Size(pub ByteSize);

impl FromToml for Size {
    fn from_toml(node: Node) -> Result<Self> {
        parse_size(&node.spelled()?)
            .map(Self)
            .map_err(|error| node.error(error))
    }
}

/// A tolerance, or `"none"` to take back that of an earlier layer.
#[derive(Clone, Copy, Debug)]
pub struct Allowance(pub Option<Tolerance>);

/// Reads `1e-6`, which is both the absolute and the relative bound, or `none`.
pub fn parse_tolerance(text: &str) -> Result<Allowance> {
    if text == "none" {
        return Ok(Allowance(None));
    }
    let bound = Some(parse_bound(text)?);
    Ok(Allowance(Some(Tolerance::new(bound, bound)?)))
}

fn parse_bound(text: &str) -> Result<f64, ToleranceError> {
    text.trim()
        .parse()
        .map_err(|_| ToleranceError::NoNumber(text.to_owned()))
}

impl FromToml for Allowance {
    fn from_toml(node: Node) -> Result<Self> {
        if !node.value().is_table() {
            return parse_tolerance(&node.spelled()?).map_err(|error| node.error(error));
        }
        let fields = node.fields(&["absolute", "relative"])?;
        let bound = |key| match fields.node(key) {
            Some(node) => parse_bound(&node.spelled()?)
                .map(Some)
                .map_err(|error| node.error(error)),
            None => Ok(None),
        };
        match Tolerance::new(bound("absolute")?, bound("relative")?) {
            Ok(tolerance) => Ok(Self(Some(tolerance))),
            Err(error) => Err(node.error(error)),
        }
    }
}

/// One name, or a list of them.
#[derive(Clone, Debug)]
pub struct Names(pub Vec<String>);

impl FromToml for Names {
    fn from_toml(node: Node) -> Result<Self> {
        let items = node.items().unwrap_or_else(|| vec![node]);
        items
            .into_iter()
            .map(Node::spelled)
            .collect::<Result<_>>()
            .map(Self)
    }
}

/// What a limit is multiplied by.
#[derive(Clone, Copy, Debug)]
pub struct Factor(pub f64);

impl Default for Factor {
    fn default() -> Self {
        Self(1.0)
    }
}

impl FromToml for Factor {
    fn from_toml(node: Node) -> Result<Self> {
        let (factor, least, most) = (node.number()?, 0.1, 100.0);
        if !(least..=most).contains(&factor) {
            return Err(node.error(SettingError::ImpossibleFactor { least, most }));
        }
        Ok(Self(factor))
    }
}

/// A time limit that comes from the slowest run of the problem's accepted attempts, as on Kattis.
#[derive(Clone, Copy, Debug)]
pub struct MeasuredTime {
    pub times: Factor,
    /// The limit is rounded up to a multiple of this.
    pub step: Time,
}

impl FromToml for MeasuredTime {
    fn from_toml(node: Node) -> Result<Self> {
        let fields = node.fields(&["times", "step"])?;
        Ok(Self {
            times: fields.required("times")?,
            step: fields.required("step")?,
        })
    }
}

/// A name with no folder in it, so that the file lies in the folder that the harness made for a run.
#[derive(Clone, Debug)]
pub struct FileName(pub String);

impl FromToml for FileName {
    fn from_toml(node: Node) -> Result<Self> {
        let name = node.text()?.to_owned();
        if !is_plain_file_name(&name) {
            return Err(node.error(SettingError::NoPlainFileName { name }));
        }
        Ok(Self(name))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ExitStatus(pub u8);

impl FromToml for ExitStatus {
    fn from_toml(node: Node) -> Result<Self> {
        match node.spelled().map(|text| text.parse()) {
            Ok(Ok(status)) if node.value().is_integer() => Ok(Self(status)),
            _ => Err(node.wrong_type(Expected::ExitStatus)),
        }
    }
}

/// How a checker or an interactor is called.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    Testlib,
    Baekjoon,
    Kattis,
}

impl FromToml for Protocol {
    fn from_toml(node: Node) -> Result<Self> {
        node.choice(&[
            ("testlib", Self::Testlib),
            ("baekjoon", Self::Baekjoon),
            ("kattis", Self::Kattis),
        ])
    }
}

impl FromToml for Mode {
    fn from_toml(node: Node) -> Result<Self> {
        node.choice(&Self::NAMED)
    }
}

/// `true`, `false`, or the function's name.
#[derive(Clone, Debug)]
pub enum FunctionSetting {
    No,
    Yes,
    Named(String),
}

impl FromToml for FunctionSetting {
    fn from_toml(node: Node) -> Result<Self> {
        if let Ok(name) = node.text() {
            return Ok(Self::Named(name.to_owned()));
        }
        Ok(if bool::from_toml(node)? {
            Self::Yes
        } else {
            Self::No
        })
    }
}
