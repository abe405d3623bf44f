//! Results as JUnit XML, in English: a suite for each solution, and a test for each case.

use super::markup::text;
use super::{failure, table};
use crate::events::judging::Report;
use crate::judge::CaseResult;
use crate::model::{Locale, Message, Verdict};

pub const OPENING: &str =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"harness\"";

#[derive(Clone, Copy, Default)]
struct Totals {
    tests: usize,
    failures: usize,
    errors: usize,
    skipped: usize,
    seconds: f64,
}

impl Totals {
    fn add(&mut self, case: &CaseResult) {
        self.tests += 1;
        self.seconds += case.usage.wall.as_secs_f64();
        match case.verdict {
            Verdict::Accepted => {}
            Verdict::Unchecked | Verdict::Skipped => self.skipped += 1,
            Verdict::JudgeError => self.errors += 1,
            _ => self.failures += 1,
        }
    }

    fn attributes(self) -> String {
        let Self {
            tests,
            failures,
            errors,
            skipped,
            seconds,
        } = self;
        format!(
            "tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\" skipped=\"{skipped}\" time=\"{seconds:.3}\""
        )
    }
}

pub fn document(report: &Report) -> String {
    let (mut suites, mut all) = (String::new(), Totals::default());
    let mut add_suite = |problem: &str, solution: &str, cases: &[CaseResult]| {
        let (mut tests, mut totals) = (String::new(), Totals::default());
        for case in cases {
            tests += &test(problem, case);
            totals.add(case);
            all.add(case);
        }
        suites += &format!(
            "  <testsuite name=\"{}\" {}>\n{tests}  </testsuite>\n",
            text(solution),
            totals.attributes()
        );
    };
    for result in &report.results {
        // A solution that was never run still has to show as a failure.
        let build = [CaseResult::unrun(
            "build",
            result.verdict,
            result.cause.clone(),
        )];
        add_suite(
            &result.problem,
            &result.solution,
            if result.cases.is_empty() {
                &build
            } else {
                &result.cases
            },
        );
    }
    for caseless in &report.caseless {
        add_suite(
            &caseless.problem,
            &caseless.solution,
            &[CaseResult::unrun("no cases", Verdict::Unchecked, None)],
        );
    }
    format!("{OPENING} {}>\n{suites}</testsuites>\n", all.attributes())
}

fn test(problem: &str, case: &CaseResult) -> String {
    let (class, name, time) = (
        text(problem),
        text(&case.name),
        case.usage.wall.as_secs_f64(),
    );
    let code = case.verdict.code();
    let failed = |element: &str| {
        let cause = case
            .cause
            .as_ref()
            .map(|cause| cause.wording(Locale::English).text)
            .unwrap_or_default();
        let message = text(cause.lines().next().unwrap_or_default());
        format!(
            "<{element} type=\"{code}\" message=\"{code}: {message}\">{}</{element}>",
            text(&details(case))
        )
    };
    let inside = match case.verdict {
        Verdict::Accepted => String::new(),
        Verdict::Unchecked | Verdict::Skipped => format!("<skipped message=\"{code}\"/>"),
        Verdict::JudgeError => failed("error"),
        _ => failed("failure"),
    };
    format!(
        "    <testcase classname=\"{class}\" name=\"{name}\" time=\"{time:.3}\">{inside}</testcase>\n"
    )
}

fn details(case: &CaseResult) -> String {
    let mut rows = Vec::new();
    for block in failure::blocks(case, Locale::English) {
        let mut label = block.label.wording(Locale::English).text;
        for line in block.lines {
            rows.push(vec![std::mem::take(&mut label), line]);
        }
    }
    table::render(&rows)
}
