//! A problem's settings once every layer is applied.

use std::collections::BTreeMap;
use std::time::Duration;

use harness_compare::{Mode, Rules, Tolerance};
use toml::Spanned;

use super::Language;
use super::languages::Custom;
use super::layer::{Layer, OwnLimits};
use super::values::{
    Allowance, ExitStatus, FileName, FunctionSetting, MeasuredTime, Names, Protocol, Size, Time,
};
use crate::model::{ByteSize, Limits};

#[derive(Clone, Debug)]
pub struct Settings {
    pub title: String,
    pub link: String,
    pub judge: String,
    /// Before any language's bonus.
    pub limits: Limits,
    /// Whether the judge takes more outputs than one. `None` leaves it to the statement.
    pub special_judge: Option<bool>,
    pub protocol: Protocol,
    pub trim_for_checker: bool,
    pub checker_args: Vec<String>,
    pub validator_args: Vec<String>,
    pub language: Vec<String>,
    pub programs_language: Vec<String>,
    pub overflow_checks: bool,
    /// A file in the solution's current folder that takes the place of standard input.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub solution_args: Vec<String>,
    /// The one exit status by which a validator accepts. Without it, both 0 and 42 do.
    pub validator_success: Option<i32>,
    pub measured_time_limit: Option<MeasuredTime>,
    /// A solution is a function, and not a whole program.
    pub is_function: bool,
    pub function_name: Option<String>,
    /// The statement's names for a function's arguments.
    pub arguments: Vec<String>,
    /// The profile's comparison, for a problem that names none.
    pub(super) usual_compare: Mode,
    /// Those of the profile.
    pub customs: Vec<Custom>,
    output_limit: Option<ByteSize>,
    compare: Option<Mode>,
    tolerance: Option<Tolerance>,
    exact_integers: bool,
    ignore_case: bool,
    time_bonus: bool,
    memory_bonus: bool,
    language_limits: BTreeMap<String, OwnLimits>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            title: String::new(),
            link: String::new(),
            judge: "baekjoon".into(),
            limits: Limits {
                time: Duration::from_secs(2),
                memory: ByteSize::mb(256),
            },
            special_judge: None,
            protocol: Protocol::Testlib,
            trim_for_checker: false,
            checker_args: Vec::new(),
            validator_args: Vec::new(),
            language: Vec::new(),
            programs_language: Vec::new(),
            overflow_checks: true,
            input_file: None,
            output_file: None,
            solution_args: Vec::new(),
            validator_success: None,
            measured_time_limit: None,
            is_function: false,
            function_name: None,
            arguments: Vec::new(),
            usual_compare: Mode::Lines,
            customs: Vec::new(),
            output_limit: None,
            compare: None,
            tolerance: None,
            exact_integers: true,
            ignore_case: false,
            time_bonus: true,
            memory_bonus: true,
            language_limits: BTreeMap::new(),
        }
    }
}

/// Replaces a setting if the layer has it.
fn set<T>(setting: &mut T, value: Option<impl Into<T>>) {
    if let Some(value) = value {
        *setting = value.into();
    }
}

impl Settings {
    pub(super) fn apply(&mut self, layer: &Layer) {
        self.apply_limits(layer);
        let layer = layer.clone();
        set(&mut self.title, layer.title);
        set(&mut self.link, layer.link);
        set(&mut self.judge, layer.judge.map(Spanned::into_inner));
        set(&mut self.compare, layer.compare);
        if let Some(Allowance(tolerance)) = layer.tolerance {
            self.tolerance = tolerance;
        }
        set(&mut self.exact_integers, layer.exact_integers);
        set(&mut self.ignore_case, layer.ignore_case);
        set(&mut self.special_judge, layer.special_judge);
        set(&mut self.protocol, layer.protocol);
        set(&mut self.trim_for_checker, layer.trim_for_checker);
        set(&mut self.checker_args, layer.checker_args);
        set(&mut self.validator_args, layer.validator_args);
        set(&mut self.solution_args, layer.solution_args);
        set(&mut self.overflow_checks, layer.overflow_checks);
        set(&mut self.arguments, layer.arguments);
        if let Some(function) = layer.function {
            self.is_function = !matches!(function, FunctionSetting::No);
            self.function_name = match function {
                FunctionSetting::Named(name) => Some(name),
                _ => None,
            };
        }
        if let Some(Names(names)) = layer.language.map(Spanned::into_inner) {
            self.language = names;
        }
        if let Some(Names(names)) = layer.programs_language.map(Spanned::into_inner) {
            self.programs_language = names;
        }
        if let Some(FileName(name)) = layer.input_file {
            self.input_file = Some(name);
        }
        if let Some(FileName(name)) = layer.output_file {
            self.output_file = Some(name);
        }
        if let Some(ExitStatus(status)) = layer.validator_success {
            self.validator_success = Some(status.into());
        }
    }

    /// Later wins, also over what an earlier layer gave to one language.
    fn apply_limits(&mut self, layer: &Layer) {
        set(&mut self.measured_time_limit, layer.measured_time_limit);
        if let Some(Time(time)) = layer.time_limit {
            self.limits.time = time;
            self.measured_time_limit = None;
        }
        if let Some(Size(memory)) = layer.memory_limit {
            self.limits.memory = memory;
        }
        if let Some(Size(output)) = layer.output_limit {
            self.output_limit = Some(output);
        }
        set(&mut self.time_bonus, layer.time_bonus);
        set(&mut self.memory_bonus, layer.memory_bonus);
        for own in self.language_limits.values_mut() {
            if layer.time_limit.is_some() || layer.measured_time_limit.is_some() {
                own.time_limit = None;
            }
            if layer.memory_limit.is_some() {
                own.memory_limit = None;
            }
        }
        for (name, limits) in &layer.language_limits {
            let own = self
                .language_limits
                .entry(name.get_ref().clone())
                .or_default();
            set(&mut own.time_limit, limits.time_limit);
            set(&mut own.memory_limit, limits.memory_limit);
        }
    }

    pub fn rules(&self) -> Rules {
        let usual = if self.tolerance.is_some() {
            Mode::Tokens
        } else {
            self.usual_compare
        };
        let mut mode = self.compare.unwrap_or(usual);
        if self.is_function && !mode.is_for_values() {
            mode = Mode::Values;
        }
        Rules {
            mode,
            tolerance: self.tolerance,
            exact_integers: self.exact_integers,
            ignore_case: self.ignore_case,
            any_case_yes: mode == Mode::Tokens && self.customs.contains(&Custom::AnyCaseYes),
        }
    }

    /// The limits with this language's bonus, or those that the problem gives it instead.
    pub fn limits_for(&self, language: &Language) -> Limits {
        let own = self
            .language_limits
            .get(&language.name)
            .or_else(|| self.language_limits.get(&language.dialect_of));
        let own = own.copied().unwrap_or_default();
        let mut limits = self.limits;
        if let Some(Time(time)) = own.time_limit {
            limits.time = time;
        } else if self.time_bonus
            && let Some(bonus) = language.time_bonus
        {
            limits.time = bonus.applied_to(limits.time);
        }
        if let Some(Size(memory)) = own.memory_limit {
            limits.memory = memory;
        } else if self.memory_bonus
            && let Some(bonus) = language.memory_bonus
        {
            limits.memory = bonus.applied_to(limits.memory);
        }
        limits
    }

    pub fn output_limit(&self, answer: ByteSize) -> ByteSize {
        self.output_limit
            .unwrap_or_else(|| ByteSize(answer.0 * 2 + ByteSize::mb(1).0).max(ByteSize::mb(64)))
    }
}
