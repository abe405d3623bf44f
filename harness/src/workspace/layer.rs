//! One layer of settings: `[defaults]`, a `problem.toml`, a `[problems.<id>]`, or the flags.
//!
//! To add a setting, give it a line here and in `Settings::apply`.

use harness_compare::Mode;
use toml::Spanned;

use super::toml_tree::{FromToml, Node, Table, toml_table};
use super::values::{
    Allowance, ExitStatus, FileName, FunctionSetting, MeasuredTime, Names, Protocol, Size, Time,
};
use crate::model::Result;

toml_table! {
    #[derive(Clone, Debug, Default)]
    pub struct Layer {
        pub title: Option<String>,
        pub link: Option<String>,
        pub judge: Option<Spanned<String>>,
        pub time_limit: Option<Time>,
        pub memory_limit: Option<Size>,
        pub output_limit: Option<Size>,
        pub compare: Option<Mode>,
        pub tolerance: Option<Allowance>,
        pub exact_integers: Option<bool>,
        pub ignore_case: Option<bool>,
        pub special_judge: Option<bool>,
        pub protocol: Option<Protocol>,
        pub trim_for_checker: Option<bool>,
        pub checker_args: Option<Vec<String>>,
        pub validator_args: Option<Vec<String>>,
        pub time_bonus: Option<bool>,
        pub memory_bonus: Option<bool>,
        pub language_limits: Table<OwnLimits>,
        pub language: Option<Spanned<Names>>,
        pub programs_language: Option<Spanned<Names>>,
        pub overflow_checks: Option<bool>,
        pub input_file: Option<FileName>,
        pub output_file: Option<FileName>,
        pub solution_args: Option<Vec<String>>,
        pub validator_success: Option<ExitStatus>,
        pub measured_time_limit: Option<MeasuredTime>,
        pub function: Option<FunctionSetting>,
        pub arguments: Option<Vec<String>>,
    }
}

toml_table! {
    /// One language's limits, which take no bonus.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct OwnLimits {
        pub time_limit: Option<Time>,
        pub memory_limit: Option<Size>,
    }
}
