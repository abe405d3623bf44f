//! The tables of `list`, `doctor` and `init`.

use super::Console;
use crate::events::overview::{Contents, Examination, Initialisation, LanguageRow, Presence, Row};
use crate::model::{Limits, Message, Wording, show_time};
use crate::report::terminal::{DIM, GREEN, YELLOW, paint, print};
use crate::report::words::say;
use crate::report::{command_line, escape, table};

fn dim(words: Wording) -> String {
    paint(DIM, words)
}

fn limits(limits: Limits) -> String {
    format!("{}, {}", show_time(limits.time), limits.memory)
}

/// `cpp ×2, python`.
fn with_counts(names: &[String]) -> String {
    let mut names = names.to_vec();
    names.sort();
    let counted = |same: &[String]| match same.len() {
        1 => same[0].clone(),
        count => format!("{} ×{count}", same[0]),
    };
    let groups: Vec<String> = names.chunk_by(|a, b| a == b).map(counted).collect();
    groups.join(", ")
}

impl Console {
    pub(super) fn list(&self, rows: &[Row]) {
        let locale = self.locale;
        if rows.is_empty() {
            return print(say!(
                locale,
                "There are no problems yet.",
                "아직 문제가 없습니다."
            ));
        }
        let headings = [
            say!(locale, "problem", "문제"),
            say!(locale, "solution", "풀이"),
            say!(locale, "cases", "케이스"),
            say!(locale, "limits", "제한"),
            say!(locale, "has", "가진 것"),
            say!(locale, "title", "제목"),
        ];
        let mut lines = vec![headings.map(dim).to_vec()];
        for row in rows {
            let mut line = vec![escape::line(&row.id)];
            match &row.contents {
                Some(contents) => line.extend(self.contents(contents)),
                None => line.push(paint(YELLOW, say!(locale, "broken", "읽을 수 없음"))),
            }
            lines.push(line);
        }
        print(table::render(&lines));
        let mut contents = rows.iter().filter_map(|row| row.contents.as_ref());
        if contents.any(|it| !it.unread.is_empty()) {
            print(dim(say!(
                locale,
                "? is read when the problem is first judged",
                "? 표시는 그 문제를 처음 채점할 때 읽어 옵니다"
            )));
        }
    }

    fn contents(&self, contents: &Contents) -> [String; 5] {
        let (locale, settings) = (self.locale, &contents.settings);
        let languages = match &contents.languages[..] {
            [] => paint(YELLOW, say!(locale, "no solution", "풀이 없음")),
            languages => escape::line(with_counts(languages)),
        };
        let is_unread = !contents.unread.is_empty();
        let cases = match (contents.cases, contents.unanswered) {
            (0, _) if is_unread => "?".into(),
            (count, _) if is_unread => format!("{count}+"),
            (0, _) => paint(YELLOW, say!(locale, "no cases", "케이스 없음")),
            (count, 0) => count.to_string(),
            (count, open) => {
                say!(
                    locale,
                    "{count} ({open} with no answer)",
                    "{count} (정답 없음 {open})"
                )
                .text
            }
        };
        let mut limits = limits(settings.limits);
        if settings.measured_time_limit.is_some() {
            let memory = settings.limits.memory;
            limits = say!(locale, "measured, {memory}", "측정값, {memory}").text;
        }
        if let Some(tolerance) = settings.rules().tolerance {
            limits += &format!(", ±{:e}", tolerance.bound(1.0));
        }
        if is_unread {
            limits = "?".into();
        }
        let mut files: Vec<String> = contents.files.iter().map(|&it| it.to_owned()).collect();
        files.extend(contents.unread.iter().map(|it| it.wording(locale).text));
        for author in &contents.authors {
            let name = escape::crop(&escape::line(&author.name), 20);
            files.push(match author.is_dismissed {
                true => say!(locale, "@{name} (dismissed)", "@{name} (제외됨)").text,
                false => format!("@{name}"),
            });
        }
        let files = if files.is_empty() {
            "-".into()
        } else {
            files.join(", ")
        };
        [
            languages,
            cases,
            limits,
            files,
            escape::crop(&escape::line(&settings.title), 48),
        ]
    }

    pub(super) fn doctor(&self, report: &Examination) {
        let locale = self.locale;
        let none = say!(
            locale,
            "none here; `harness init` makes one",
            "없음. `harness init`으로 만드세요"
        )
        .text;
        let facts = [
            (
                say!(locale, "workspace", "작업 공간"),
                report.workspace.as_ref().unwrap_or(&none),
            ),
            (say!(locale, "builds", "빌드 폴더"), &report.builds),
            (say!(locale, "judge", "채점 사이트"), &report.judge),
        ];
        print(table::render(
            &facts.map(|(name, value)| vec![dim(name), escape::line(value)]),
        ));
        let usual = limits(report.limits);
        let headings = [
            say!(locale, "language", "언어"),
            say!(locale, "version", "버전"),
            say!(locale, "{usual} become", "{usual}일 때"),
            say!(locale, "notes", "비고"),
        ];
        let mut rows = vec![headings.map(dim).to_vec()];
        rows.extend(report.languages.iter().map(|row| self.language(row)));
        print(format!(
            "\n{}\n\n{}",
            table::render(&rows),
            dim(say!(locale, "on this system", "이 시스템에서 다른 점"))
        ));
        for caveat in report.caveats {
            print(format!("- {}", caveat.wording(locale)));
        }
    }

    fn language(&self, row: &LanguageRow) -> Vec<String> {
        let version = match &row.presence {
            Presence::Missing => paint(YELLOW, say!(self.locale, "missing", "없음")),
            Presence::Installed { version: None } => {
                paint(GREEN, say!(self.locale, "installed", "설치됨"))
            }
            Presence::Installed {
                version: Some(version),
            } => paint(GREEN, escape::line(version)),
        };
        let notes: Vec<String> = row
            .notes
            .iter()
            .map(|note| note.wording(self.locale).text)
            .collect();
        vec![
            escape::line(&row.name),
            version,
            limits(row.limits),
            escape::line(notes.join("; ")),
        ]
    }

    pub(super) fn initialised(&self, report: &Initialisation) {
        let locale = self.locale;
        let mut rows = Vec::new();
        for file in &report.files {
            let fate = if file.is_new {
                paint(GREEN, say!(locale, "created", "만듦"))
            } else {
                dim(say!(locale, "kept", "그대로 둠"))
            };
            rows.push(vec![fate, file.name.to_owned()]);
        }
        print(table::render(&rows));
        let mut next = command_line(&["new", "1000"]);
        if let Some(found) = &report.found {
            print(format!("\n{}", found.wording(locale)));
            if let Some(example) = &found.example {
                next = command_line(&["list"]) + ", " + &command_line(&["check", example]);
            }
        }
        print(match report.folder.as_ref().map(escape::line) {
            Some(folder) => say!(
                locale,
                "\nNext, in {folder}: {next}",
                "\n다음 단계 ({folder} 폴더에서): {next}"
            ),
            None => say!(locale, "\nNext: {next}", "\n다음 단계: {next}"),
        });
    }
}
