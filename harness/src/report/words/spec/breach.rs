//! How an input breaks its description.

use harness_spec::errors::{Breach, Encountered, Flaw, Objection, Reading, Unit, Violation};

use super::{expected, say};
use crate::model::{Locale, Message, Wording};

impl Message for Objection {
    fn wording(&self, locale: Locale) -> Wording {
        let Violation {
            line,
            column,
            spec_line,
            breach,
        } = &self.violation;
        let (breach, file) = (breach.wording(locale), &self.file);
        say!(
            locale,
            "line {line}, column {column}: {breach} ({file}:{spec_line})",
            "{line}번째 줄 {column}번째 글자: {breach} ({file}:{spec_line})"
        )
    }
}

impl Message for Breach {
    fn wording(&self, locale: Locale) -> Wording {
        let called = |name: &Option<String>| match name {
            Some(name) => say!(locale, "{name}", "{name} 값"),
            None => say!(locale, "this value", "이 값"),
        };
        match self {
            Self::Token {
                quote,
                decimals: 0,
                found,
            } => expected(Wording::new(locale, format!("`{quote}`")), found),
            Self::Token {
                quote,
                decimals,
                found,
            } => expected(
                say!(
                    locale,
                    "`{quote}` with at most {decimals} decimals",
                    "`{quote}` (소수점 아래 {decimals}자리까지)"
                ),
                found,
            ),
            Self::Letter { quote, found } => expected(
                say!(locale, "a letter of `{quote}`", "`{quote}`에 있는 글자"),
                found,
            ),
            Self::OutOfRange {
                name,
                lo,
                hi,
                found,
            } => {
                let (name, range, found) =
                    (called(name), range(lo, hi, locale), found.wording(locale));
                say!(
                    locale,
                    "{name} must be {range}, found {found}",
                    "{name}이 범위({range})를 벗어납니다: {found}"
                )
            }
            Self::EmptyRange { name, lo, hi } => {
                let (name, range) = (called(name), range(lo, hi, locale));
                say!(
                    locale,
                    "the values before it leave no choice for {name}: its bounds come to {range}",
                    "앞의 값들 때문에 {name}의 범위가 비어 있습니다: {range}"
                )
            }
            Self::Count {
                quote,
                unit,
                fewest,
                most,
                found,
            } => {
                let wanted = range(&fewest.to_string(), &most.to_string(), locale);
                let unit = match unit {
                    Unit::Row => say!(locale, "row", "줄"),
                    Unit::Item => say!(locale, "item", "값"),
                    Unit::Letter => say!(locale, "letter", "글자"),
                };
                let ending = if *most == 1 { "" } else { "s" };
                let found = match found {
                    Some(rows) => say!(locale, "{rows}", "{rows}개입니다"),
                    None => say!(locale, "more", "더 많습니다"),
                };
                say!(
                    locale,
                    "expected {wanted} {unit}{ending} for `{quote}`, found {found}",
                    "`{quote}`의 {unit} 수는 {wanted}개여야 하는데 {found}"
                )
            }
            Self::Rule { quote, flaw } => {
                let flaw = flaw.wording(locale);
                say!(
                    locale,
                    "{flaw}, against `{quote}`",
                    "{flaw} (`{quote}` 조건 위반)"
                )
            }
            Self::Unmet { quote, readings } => {
                let readings: Vec<String> =
                    readings.iter().map(|it| it.wording(locale).text).collect();
                let (colon, readings) = (
                    if readings.is_empty() { "" } else { ": " },
                    readings.join(", "),
                );
                say!(
                    locale,
                    "`{quote}` does not hold{colon}{readings}",
                    "`{quote}` 조건이 성립하지 않습니다{colon}{readings}"
                )
            }
            Self::ExtraToken(found) => expected(Encountered::LineEnd.wording(locale), found),
            Self::ExtraLine(found) => expected(Encountered::InputEnd.wording(locale), found),
            Self::NoBranch(found) => {
                let found = found.wording(locale);
                say!(
                    locale,
                    "no line of the choice starts with {found}",
                    "선택지 중에 이렇게 시작하는 줄이 없습니다: {found}"
                )
            }
            Self::EmptyRows => say!(
                locale,
                "more than ten million rows are empty",
                "빈 줄이 천만 개를 넘습니다"
            ),
            Self::Undefined => say!(
                locale,
                "with these values a count is negative, an index is out of range, or an expression overflows or divides by zero",
                "이 값들로는 개수가 음수가 되거나, 인덱스가 범위를 벗어나거나, 식에서 오버플로 또는 0으로 나누기가 일어납니다"
            ),
        }
    }
}

fn range(lo: &str, hi: &str, locale: Locale) -> Wording {
    if lo == hi {
        Wording::new(locale, lo.to_owned())
    } else {
        say!(locale, "{lo} to {hi}", "{lo}~{hi}")
    }
}

impl Message for Flaw {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Falls => say!(
                locale,
                "this is below the value before it",
                "바로 앞의 값보다 작습니다"
            ),
            Self::Rises => say!(
                locale,
                "this is above the value before it",
                "바로 앞의 값보다 큽니다"
            ),
            Self::ValueAgain => say!(locale, "this value came before", "앞에서 나온 값입니다"),
            Self::RowAgain => say!(locale, "this came before", "앞에서 이미 나왔습니다"),
            Self::Loop => say!(locale, "this edge is a loop", "양 끝이 같은 간선입니다"),
            Self::EdgeAgain => say!(locale, "this edge came before", "앞에서 나온 간선입니다"),
            Self::OnCycle => say!(
                locale,
                "this edge is on a cycle",
                "사이클에 속한 간선입니다"
            ),
            Self::ClosesCycle => say!(
                locale,
                "this edge closes a cycle",
                "이 간선 때문에 사이클이 생깁니다"
            ),
            Self::Disconnected { first, last } => say!(
                locale,
                "the edges do not connect the vertices {first} to {last}",
                "{first}번부터 {last}번까지의 정점이 모두 연결되어 있지는 않습니다"
            ),
            Self::NotSquare => say!(locale, "the matrix is not square", "정사각 행렬이 아닙니다"),
            Self::NotMirrored => say!(
                locale,
                "this differs from the value across the diagonal",
                "대각선 건너편의 값과 다릅니다"
            ),
            Self::ClosesNothing => say!(
                locale,
                "this bracket closes nothing",
                "짝이 맞지 않는 닫는 괄호입니다"
            ),
            Self::NeverClosed => say!(
                locale,
                "this bracket is never closed",
                "닫히지 않은 괄호입니다"
            ),
        }
    }
}

impl Message for Reading {
    fn wording(&self, locale: Locale) -> Wording {
        let name = &self.name;
        match (&self.value, self.function.map(|function| function.name())) {
            (None, _) => say!(locale, "{name} does not exist", "{name} 값이 없음"),
            (Some(value), None) => say!(locale, "{name} is {value}", "{name} = {value}"),
            (Some(value), Some(function)) => say!(
                locale,
                "the {function} of {name} is {value}",
                "{function}({name}) = {value}"
            ),
        }
    }
}
