//! Results as one JSON document, in English whatever the user's language. Scripts depend on these fields, so
//! they are only ever added to, and all of them are there even after an error.

use std::sync::Mutex;
use std::time::Duration;

use harness_compare::Difference;
use harness_text::written_as_json;
use serde_core::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::terminal;
use crate::events::check::{Mark, Reach, Source, Step};
use crate::events::hunting::FailedCase;
use crate::events::{Event, Reporter, Status};
use crate::hunt::{Growth, Point};
use crate::judge::evidence::WitnessReport;
use crate::judge::pool::lock;
use crate::judge::{CaseResult, Cause, SolutionResult};
use crate::model::{Diagnostic, Locale, Message};

/// Which command's document it is.
#[derive(Clone, Copy)]
pub enum JsonShape {
    Judging,
    Check,
    Stress,
}

pub struct Json(Mutex<Document>);

struct Document {
    schema: u32,
    ok: bool,
    error: Option<String>,
    warnings: Vec<String>,
    /// Thousands of cases would be slow and large as a `Value`.
    results: Option<Vec<Solution>>,
    /// Those of one command.
    fields: Value,
}

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("schema", &self.schema)?;
        object.serialize_entry("ok", &self.ok)?;
        object.serialize_entry("error", &self.error)?;
        object.serialize_entry("warnings", &self.warnings)?;
        if let Some(results) = &self.results {
            object.serialize_entry("results", results)?;
        }
        for (name, value) in self.fields.as_object().into_iter().flatten() {
            object.serialize_entry(name, value)?;
        }
        object.end()
    }
}

struct Solution {
    problem: String,
    solution: String,
    verdict: &'static str,
    code: Option<&'static str>,
    message: String,
    time_limit_ms: f64,
    memory_limit_kib: u64,
    made_cases: bool,
    cases: Vec<Case>,
}

written_as_json!(Solution {
    problem,
    solution,
    verdict,
    code,
    message,
    time_limit_ms,
    memory_limit_kib,
    made_cases,
    cases
});

struct Case {
    name: String,
    verdict: &'static str,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
    code: Option<&'static str>,
    message: String,
    hints: Vec<String>,
    doubts: Vec<String>,
    expected: Option<String>,
    found: Option<String>,
    stderr: String,
    warnings: Vec<Value>,
    crash_line: Option<Value>,
    hot_line: Option<Value>,
    fault_lines: Vec<Value>,
}

written_as_json!(Case {
    name,
    verdict,
    cpu_ms,
    wall_ms,
    memory_kib,
    code,
    message,
    hints,
    doubts,
    expected,
    found,
    stderr,
    warnings,
    crash_line,
    hot_line,
    fault_lines
});

impl Json {
    pub fn new(shape: JsonShape) -> Self {
        let (results, fields) = match shape {
            JsonShape::Judging => (Some(Vec::new()), json!({})),
            JsonShape::Check => (
                None,
                json!({ "complete": false, "upload": null, "steps": [], "failure": null, "reach": reach(&Reach::default()), "suspect": null, "growth": null, "references": [] }),
            ),
            JsonShape::Stress => (
                None,
                json!({ "runs": 0, "compared": 0, "seed": null, "counterexample": null, "suspect": null, "growth": null, "references": [] }),
            ),
        };
        Self(Mutex::new(Document {
            schema: 1,
            ok: false,
            error: None,
            warnings: Vec::new(),
            results,
            fields,
        }))
    }

    pub fn print(self, status: Status, error: Option<Diagnostic>) {
        let mut document = lock(&self.0);
        document.ok = status == Status::Passed;
        if let Some(error) = error {
            document.error = Some(error.wording(Locale::English).to_string());
        }
        let mut text = serde_json::to_string(&*document).unwrap_or_default();
        // JSON lets these stand as they are, and a terminal would obey them.
        for control in '\u{7f}'..='\u{9f}' {
            if text.contains(control) {
                text = text.replace(control, &format!("\\u{:04x}", u32::from(control)));
            }
        }
        terminal::emit((text + "\n").as_bytes());
    }
}

impl Reporter for Json {
    fn report(&self, event: Event) {
        let mut document = lock(&self.0);
        match event {
            Event::Warning(warning) => document
                .warnings
                .push(warning.wording(Locale::English).to_string()),
            Event::Judged(report) => {
                document.results = Some(report.results.iter().map(solution).collect())
            }
            Event::CaseFailed(failed) => document.fields["failure"] = failure(failed),
            Event::Suspected(suspect) => {
                document.fields["suspect"] = failure(&suspect.case);
                document.fields["suspect"]["doubt"] =
                    json!(suspect.wording(Locale::English).to_string());
            }
            Event::Checked(report) => {
                document.fields["reach"] = reach(&report.reach);
                document.fields["growth"] = json!(report.growth.as_ref().map(growth));
                document.fields["complete"] = json!(report.skipped() == 0);
                document.fields["references"] = report.references.iter().map(reference).collect();
                document.fields["upload"] = json!(report.upload);
                document.fields["steps"] = report.steps.iter().map(step).collect();
            }
            Event::Stressed(report) => {
                document.error = report
                    .fault
                    .as_ref()
                    .map(|it| it.wording(Locale::English).to_string());
                document.fields["runs"] = json!(report.tally.runs);
                document.fields["compared"] = json!(report.tally.compared);
                document.fields["growth"] = json!(report.growth.as_ref().map(growth));
                document.fields["references"] = report.references.iter().map(reference).collect();
                document.fields["seed"] = json!(report.seed);
                document.fields["counterexample"] =
                    json!(report.counterexample.as_ref().map(failure));
            }
            _ => {}
        }
    }
}

fn english(message: &impl Message) -> String {
    message.wording(Locale::English).to_string()
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn solution(result: &SolutionResult) -> Solution {
    Solution {
        problem: result.problem.clone(),
        solution: result.solution.clone(),
        verdict: result.verdict.code(),
        code: result.first_cause().map(Cause::code),
        message: result.first_cause().map(english).unwrap_or_default(),
        time_limit_ms: milliseconds(result.limits.time),
        memory_limit_kib: result.limits.memory.0 >> 10,
        made_cases: result.are_cases_made,
        cases: result.cases.iter().map(case).collect(),
    }
}

fn case(result: &CaseResult) -> Case {
    let cause = result.cause.as_deref();
    let mut case = Case {
        name: result.name.clone(),
        verdict: result.verdict.code(),
        cpu_ms: milliseconds(result.usage.cpu),
        wall_ms: milliseconds(result.usage.wall),
        memory_kib: result.usage.memory.0 >> 10,
        code: cause.map(Cause::code),
        message: cause.map(english).unwrap_or_default(),
        hints: Vec::new(),
        doubts: Vec::from_iter(
            result
                .suspicion
                .iter()
                .flat_map(|it| &it.doubts)
                .map(english),
        ),
        expected: None,
        found: None,
        stderr: String::new(),
        warnings: Vec::new(),
        crash_line: None,
        hot_line: None,
        fault_lines: Vec::new(),
    };
    if let Some(evidence) = &result.evidence {
        case.hints = evidence.hints.iter().map(english).collect();
        case.stderr.clone_from(&evidence.stderr);
        for warning in &evidence.warnings {
            case.warnings
                .push(json!({ "place": warning.place, "message": warning.said }));
        }
        case.crash_line = evidence.crash_line.as_ref().map(|crash| {
            json!({ "place": crash.at.to_string(), "source": crash.at.text, "message": english(crash) })
        });
        case.hot_line = evidence.hot_line.as_ref().map(
            |hot| json!({ "place": hot.at.to_string(), "source": hot.at.text, "share": hot.share }),
        );
        for fault in &evidence.fault_lines {
            case.fault_lines.push(json!({ "place": fault.at.to_string(), "source": fault.at.text, "reason": english(&fault.reason) }));
        }
        case.found = evidence
            .output
            .as_ref()
            .map(|output| String::from_utf8_lossy(output).into_owned());
    }
    if let Some(Cause::Mismatch(mismatch)) = cause {
        (case.expected, case.found) = match &mismatch.difference {
            Difference::Tokens { expected, found } => (
                Some(expected.clone().unwrap_or_default()),
                Some(found.clone().unwrap_or_default()),
            ),
            Difference::Numbers {
                expected, found, ..
            } => (Some(expected.clone()), Some(found.clone())),
            Difference::Layout { expected, found } => {
                (Some(english(expected)), Some(english(found)))
            }
        };
    }
    case
}

/// A case's fields, with its files.
fn failure(failed: &FailedCase) -> Value {
    let mut value = json!(case(&failed.result));
    let shown_file = failed.result.evidence.as_ref().map(|it| &it.input_file);
    value["input_file"] = json!(shown_file.filter(|file| !file.is_empty()));
    value["answer_file"] = json!(
        failed
            .origin
            .as_ref()
            .and_then(|it| it.answer_file.as_ref())
    );
    value
}

fn reference(witness: &WitnessReport) -> Value {
    let reason = witness
        .dismissal
        .as_ref()
        .map(|why| why.wording(Locale::English).text);
    let status = if reason.is_some() {
        "dismissed"
    } else {
        "used"
    };
    json!({ "path": witness.name, "status": status, "reason": reason })
}

fn step(step: &Step) -> Value {
    let status = match step.mark {
        Mark::Passed => "passed",
        Mark::Failed => "failed",
        Mark::Skipped | Mark::Suspect => "skipped",
    };
    let lines: Vec<String> = step.remarks.iter().map(english).collect();
    json!({ "name": english(&step.name), "status": status, "message": lines.join("\n") })
}

fn reach(reach: &Reach) -> Value {
    let source = match reach.source {
        Source::Spec => "spec",
        Source::Validator => "validator",
        Source::Statement => "statement",
        Source::Generators => "generators",
        Source::Cases => "cases",
    };
    json!({
        "source": source,
        "at_bounds": reach.is_at_bounds,
        "largest_bytes": reach.largest.0,
        "largest_compared_bytes": reach.largest_compared.0,
        "lines_not_run": reach.lines_not_run().map(|lines| Vec::from_iter(lines.iter().map(ToString::to_string))),
    })
}

fn growth(growth: &Growth) -> Value {
    let point = |point: &Point| {
        json!({
            "size": point.size,
            "cpu_ms": milliseconds(point.time),
            "memory_kib": point.memory.0 >> 10,
            "reference_cpu_ms": point.reference_time.map(milliseconds),
        })
    };
    json!({
        "variable": growth.variables.first(),
        "exponent": (growth.exponent * 100.0).round() / 100.0,
        "points": growth.points.iter().map(point).collect::<Vec<_>>(),
        "message": english(growth),
    })
}
