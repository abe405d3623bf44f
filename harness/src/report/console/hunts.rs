//! What `check`, `stress` and `verify` find.

use super::Console;
use super::results::{code, counts, painted};
use crate::events::Status;
use crate::events::check::{self, Mark, Remark, Step, StepName};
use crate::events::hunting::StressReport;
use crate::events::hunting::{FailedCase, Suspect};
use crate::events::verify::{Finding, Subject};
use crate::hunt::Growth;
use crate::judge::Summary;
use crate::model::{Locale, Message};
use crate::report::failure::{self, Block, Label};
use crate::report::table::{self, pad, width};
use crate::report::terminal::{BOLD, GREEN, RED, YELLOW, paint, print};
use crate::report::words::{counted, say};
use crate::report::{command_line, escape};

const INVALID_SHOWN: usize = 10;

fn mark(mark: Mark, locale: Locale) -> String {
    match mark {
        Mark::Passed => paint(GREEN.bold(), say!(locale, "ok     ", "통과  ")),
        Mark::Failed => paint(RED.bold(), say!(locale, "failed ", "실패  ")),
        Mark::Suspect => paint(YELLOW.bold(), say!(locale, "suspect", "의심  ")),
        Mark::Skipped => paint(YELLOW.bold(), say!(locale, "skipped", "건너뜀")),
    }
}

impl Console {
    pub(super) fn step(&self, step: &Step) {
        let name_of = |name: &StepName| name.wording(self.locale).text;
        let columns = StepName::ALL
            .iter()
            .map(|name| width(&name_of(name)))
            .max()
            .unwrap_or(0);
        let lead = format!(
            "{}  {}  ",
            mark(step.mark, self.locale),
            pad(&name_of(&step.name), columns)
        );
        let mut lines = Vec::new();
        for remark in &step.remarks {
            let wording = match remark {
                // The case follows in full, with its cause.
                Remark::FailedOn { verdict, case, .. } => Remark::FailedOn {
                    verdict: *verdict,
                    case: case.clone(),
                    cause: None,
                }
                .wording(self.locale),
                _ => remark.wording(self.locale),
            };
            lines.extend(failure::first_lines(wording, 60));
        }
        print(format!(
            "{lead}{}",
            lines.join(&format!("\n{}", " ".repeat(width(&lead))))
        ));
    }

    pub(super) fn failed_case(&self, failed: &FailedCase) {
        let mut extra = Vec::new();
        if let Some(origin) = &failed.origin {
            extra.push(Block::line(Label::Found, origin.wording(self.locale).text));
        }
        if let Some(words) = &failed.again {
            extra.push(Block::line(Label::Again, command_line(words)));
        }
        self.case(&failed.problem, &failed.result, extra);
    }

    pub(super) fn suspect(&self, suspect: &Suspect) {
        let locale = self.locale;
        self.failed_case(&suspect.case);
        let doubt = escape::text(&suspect.wording(locale).to_string());
        let lead = paint(
            YELLOW.bold(),
            say!(
                locale,
                "This is a suspicion, and no verdict:",
                "판정이 아니라 의심입니다:"
            ),
        );
        print(format!("\n{lead} {doubt}"));
        for line in suspect.draft.iter().flat_map(|draft| draft.lines()) {
            print(format!("    {}", escape::line(line)));
        }
    }

    fn growth(&self, growth: Option<&Growth>) {
        if let Some(growth) = growth {
            let label = paint(BOLD, say!(self.locale, "Growth:", "증가율:"));
            print(format!(
                "\n{label} {}",
                escape::line(growth.wording(self.locale).text)
            ));
        }
    }

    pub(super) fn checked(&self, report: &check::Report) {
        let (locale, next) = (self.locale, report.reach.next_step());
        self.growth(report.growth.as_ref());
        let bundle = escape::line(command_line(&["bundle", &report.solution]));
        let mut text = String::new();
        if report.steps.iter().all(|step| step.mark != Mark::Failed) {
            text = escape::text(&report.reach.wording(locale).text) + "\n";
            for line in
                failure::lines_not_run(report.reach.lines_not_run().unwrap_or_default(), locale)
            {
                text += &(line + "\n");
            }
            if let Some(next) = next {
                text +=
                    &(escape::text(&next.wording(&report.problem, &report.folder, locale).text)
                        + "\n");
            }
        }
        text += &match (report.status, report.skipped()) {
            (Status::Failed, _) => paint(
                RED.bold(),
                say!(locale, "Not ready to upload.", "아직 제출하면 안 됩니다."),
            ),
            (Status::CouldNotJudge, _) => paint(
                YELLOW.bold(),
                say!(
                    locale,
                    "The solution could not be judged.",
                    "풀이를 채점할 수 없었습니다."
                ),
            ),
            (Status::Suspect, _) => paint(
                YELLOW.bold(),
                say!(
                    locale,
                    "Nothing is proved wrong, but look at the suspicion above. To upload all the same, take the file from `{bundle}`.",
                    "틀렸다는 증거는 없지만 위의 의심을 확인하세요. 그대로 제출하려면 `{bundle}` 명령으로 파일을 받으세요."
                ),
            ),
            _ if next.is_some() => paint(
                YELLOW.bold(),
                say!(
                    locale,
                    "Nothing failed, but not everything was tried.",
                    "실패는 없지만 다 확인하지는 못했습니다."
                ),
            ),
            (_, 0) => paint(
                GREEN.bold(),
                say!(locale, "Every step passed.", "모든 단계를 통과했습니다."),
            ),
            (_, skipped) => {
                let steps = counted(skipped, say!(locale, "step", "단계"));
                paint(
                    YELLOW.bold(),
                    say!(
                        locale,
                        "Nothing failed, but with {steps} skipped.",
                        "실패는 없지만 {steps}를 건너뛰었습니다."
                    ),
                )
            }
        };
        if let Some(path) = &report.upload {
            let lead = if report.is_copied {
                say!(
                    locale,
                    "Upload this, which is on the clipboard:",
                    "제출할 파일 (클립보드에 복사했습니다):"
                )
            } else {
                say!(locale, "Upload this:", "제출할 파일:")
            };
            text += &format!(" {lead}\n{}", paint(BOLD, escape::line(path)));
        }
        print(format!("\n{text}"));
    }

    pub(super) fn stressed(&self, report: &StressReport) {
        let (locale, id, seed) = (self.locale, escape::line(&report.problem), report.seed);
        if let Some(failed) = &report.counterexample {
            let (code, inputs) = (
                code(failed.result.verdict),
                counted(report.tally.runs, say!(locale, "input", "입력")),
            );
            print(say!(
                locale,
                "{id}  {code} after {inputs} · seed {seed}",
                "{id}  {inputs} 만에 {code} · 시드 {seed}"
            ));
            self.failed_case(failed);
            self.growth(report.growth.as_ref());
        } else if report.tally.runs > 0 {
            let style = if report.status == Status::Passed {
                GREEN
            } else {
                YELLOW
            };
            let (none, tried) = (
                paint(style.bold(), say!(locale, "no failure", "반례 없음")),
                report.tally.wording(locale),
            );
            print(say!(
                locale,
                "{id}  {none} in {tried} · seed {seed}",
                "{id}  {none}: {tried} · 시드 {seed}"
            ));
        }
    }

    pub(super) fn findings(&self, id: &str, findings: &[Finding]) {
        let (locale, mut rows) = (self.locale, Vec::new());
        let mut about_inputs = 0;
        for finding in findings {
            if matches!(finding.subject, Subject::Case(_) | Subject::Generated) {
                about_inputs += 1;
                if about_inputs > INVALID_SHOWN {
                    continue;
                }
            }
            let passed = if finding.status == Status::Passed {
                Mark::Passed
            } else {
                Mark::Failed
            };
            let subject = match &finding.subject {
                Subject::Inputs => say!(locale, "inputs", "입력").text,
                Subject::Generated => say!(locale, "generated", "생성한 입력").text,
                Subject::Case(name) | Subject::Program(name) => escape::line(name),
            };
            let mut lead = [format!("  {}", mark(passed, locale)), subject];
            for line in failure::first_lines(finding.fact.wording(locale), 12) {
                rows.push([&std::mem::take(&mut lead)[..], &[line]].concat());
            }
        }
        if let more @ 1.. = about_inputs.saturating_sub(INVALID_SHOWN) {
            rows.push(vec![
                format!("  {}", mark(Mark::Failed, locale)),
                "…".into(),
                say!(locale, "and {more} more inputs", "외 입력 {more}개").text,
            ]);
        }
        print(format!(
            "{}\n{}\n",
            paint(BOLD, escape::line(id)),
            table::render(&rows)
        ));
    }

    pub(super) fn verified(&self, statuses: &[Status]) {
        let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count();
        let summary = Summary {
            passed: count(Status::Passed),
            failed: count(Status::Failed),
            unjudged: count(Status::CouldNotJudge),
            ..Summary::default()
        };
        print(painted(counts(summary, self.locale)));
    }
}
