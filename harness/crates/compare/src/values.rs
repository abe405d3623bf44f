//! Comparing a function's result with its answer, as values.

use std::cmp::Ordering;
use std::io::{self, Read};

use super::{Comparison, Difference, Mismatch, Mode, OutputHint, Rules, Window, common_prefix};
use crate::value::{Spelling, Value};

/// For reals, where the problem sets no tolerance.
const USUAL_ERROR: f64 = 1e-5;

pub fn compare(
    answer: &mut dyn Read,
    output: &mut dyn Read,
    rules: Rules,
) -> io::Result<Comparison> {
    let (answer, output) = (Side::read(answer)?, Side::read(output)?);
    let (mut path, mut hint) = (Vec::new(), None);
    let (expected, found) = match (&answer.value, &output.value) {
        (Some(expected), Some(found)) => {
            let differ = |mode| {
                let (expected, found) = (arranged(expected, mode), arranged(found, mode));
                first_difference(&expected, &found, &rules, &mut Vec::new()).is_some()
            };
            if !differ(rules.mode) {
                return Ok(Comparison::default());
            }
            if !differ(Mode::UnorderedNested) {
                hint = Some(OutputHint::OnlyOrder);
            }
            let mut parts = (expected, found);
            // Positions mean nothing where the order is free.
            if rules.mode == Mode::Values {
                parts = first_difference(expected, found, &rules, &mut path).unwrap_or(parts);
            }
            (parts.0.brief(), Some(parts.1.brief()))
        }
        _ if answer.text == output.text => return Ok(Comparison::default()),
        _ if output.text.is_empty() => (answer.brief(), None),
        _ => (answer.brief(), Some(output.brief())),
    };
    let shared = common_prefix(answer.text.as_bytes(), output.text.as_bytes());
    let mismatch = Mismatch {
        line: 1,
        token: 1,
        path,
        difference: Difference::Tokens {
            expected: Some(expected),
            found,
        },
        hint,
        answer: answer.window(shared),
        output: output.window(shared),
        rules,
    };
    Ok(Comparison {
        mismatch: Some(mismatch),
        ..Comparison::default()
    })
}

struct Side {
    value: Option<Value>,
    /// A value is spelled in one way, whatever its blanks were.
    text: String,
}

impl Side {
    fn read(source: &mut dyn Read) -> io::Result<Self> {
        let mut bytes = Vec::new();
        source.read_to_end(&mut bytes)?;
        let written = String::from_utf8_lossy(&bytes);
        let value = Value::parse(&written, Spelling::Json).ok();
        let text = match &value {
            Some(value) => value.to_string(),
            None => written.trim().to_owned(),
        };
        Ok(Self { value, text })
    }

    fn brief(&self) -> String {
        self.text.chars().take(60).collect()
    }

    fn window(&self, at: usize) -> Window {
        const SIDE: usize = 200;
        let boundary = |at: usize| (0..=at).rfind(|&it| self.text.is_char_boundary(it));
        let [start, at, end] =
            [at.saturating_sub(SIDE), at, at + SIDE].map(|it| boundary(it).unwrap_or(0));
        Window {
            line: 1,
            before: self.text[start..at].into(),
            after: self.text[at..end].into(),
            cut_before: start > 0,
            cut_after: end < self.text.len(),
        }
    }
}

/// With the lists sorted whose order is free.
fn arranged(value: &Value, mode: Mode) -> Value {
    let mut items = match (value, mode) {
        (Value::List(items), Mode::Unordered) => items.clone(),
        (Value::List(items), Mode::UnorderedNested) => {
            items.iter().map(|item| arranged(item, mode)).collect()
        }
        _ => return value.clone(),
    };
    items.sort_by(order);
    Value::List(items)
}

fn order(a: &Value, b: &Value) -> Ordering {
    let rank = |value: &Value| match value {
        Value::Null => 0,
        Value::Bool(truth) => 1 + u8::from(*truth),
        Value::Integer(_) | Value::Number(_) => 3,
        Value::Text(_) => 4,
        Value::List(_) => 5,
    };
    match (a, b, a.as_f64().zip(b.as_f64())) {
        (Value::Text(a), Value::Text(b), _) => a.cmp(b),
        (Value::List(a), Value::List(b), _) => {
            let mut orders = a.iter().zip(b).map(|(a, b)| order(a, b));
            orders
                .find(|it| it.is_ne())
                .unwrap_or(a.len().cmp(&b.len()))
        }
        // Large integers may round to the same real.
        (_, _, Some((x, y))) if x == y && x.abs() >= 1e15 => a.to_string().cmp(&b.to_string()),
        (_, _, Some((x, y))) => (x + 0.0).total_cmp(&(y + 0.0)),
        _ => rank(a).cmp(&rank(b)),
    }
}

/// The first parts that differ. `path` gets the indexes that lead to them.
fn first_difference<'a>(
    expected: &'a Value,
    found: &'a Value,
    rules: &Rules,
    path: &mut Vec<usize>,
) -> Option<(&'a Value, &'a Value)> {
    let agree = match (expected, found) {
        (Value::List(a), Value::List(b)) if a.len() == b.len() => {
            for (index, (a, b)) in a.iter().zip(b).enumerate() {
                path.push(index);
                if let Some(parts) = first_difference(a, b, rules, path) {
                    return Some(parts);
                }
                path.pop();
            }
            true
        }
        (Value::Text(a), Value::Text(b)) if rules.ignore_case => a.eq_ignore_ascii_case(b),
        _ => expected == found || are_close(expected, found, rules),
    };
    (!agree).then_some((expected, found))
}

fn are_close(expected: &Value, found: &Value, rules: &Rules) -> bool {
    let Some((a, b)) = expected.as_f64().zip(found.as_f64()) else {
        return false;
    };
    let are_integers = !expected.is_real() && !found.is_real();
    let allowed = match rules.tolerance {
        Some(_) if are_integers && rules.exact_integers => return false,
        Some(tolerance) => tolerance.bound(a),
        None if are_integers => return false,
        None if expected.is_real() => USUAL_ERROR * a.abs().max(1.0),
        // A real that stands for an integer must be that integer, and beyond 2^53 rounding could hide that it is not.
        None if a.abs() >= 9e15 => return expected.to_string() == format!("{b:.0}"),
        None => USUAL_ERROR,
    };
    a.is_finite() && (a - b).abs() <= allowed * (1.0 + 1e-9)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_compare_as_values() {
        use Mode::{Unordered, UnorderedNested, Values};
        for (mode, answer, output, agree) in [
            (Values, "[1, 2]\n", "[1,2]", true),
            (Values, "\"5\"", "5", false),
            (Values, "true", "1", false),
            (Values, "\"가\"", "\"\\uac00\"", true),
            (Values, "0.33333", "0.3333333333", true),
            (Values, "0.33", "0.3333333333", false),
            (Values, "5", "5.0", true),
            (Values, "1000000007", "1000000008.0", false),
            (Values, "9007199254740993", "9007199254740992.0", false),
            (
                Values,
                "100000000000000000000",
                "100000000000000000001",
                false,
            ),
            (Values, "0.5", "NaN", false),
            (Values, "[]", "", false),
            (Values, "[1,2]", "[2,1]", false),
            (Unordered, "[1,2.0,10]", "[10,2,1]", true),
            (Unordered, "[1,1,2]", "[1,2,2]", false),
            (Unordered, "[[1,2],[3]]", "[[3],[2,1]]", false),
            (UnorderedNested, "[[1,2],[3]]", "[[3],[2,1]]", true),
        ] {
            let rules = Rules {
                mode,
                ..Rules::default()
            };
            let comparison = compare(&mut answer.as_bytes(), &mut output.as_bytes(), rules);
            let agrees = comparison.unwrap().mismatch.is_none();
            assert_eq!(agrees, agree, "{answer} and {output}");
        }
    }
}
