//! Why a hot line is slow, where its text and the functions under it leave no doubt.

use super::sampler::Stack;
use crate::workspace::languages::Family;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SlowPart {
    /// `in` on a Python list, or `contains` on a list or a vector.
    SearchingAList,
    /// `pop(0)`, `erase`, `remove` or `insert` moves all that follows.
    ShiftingAList,
    PythonInput,
    Endl,
    SyncedCin,
    JavaScanner,
    /// `System.out.println` and Rust's `println!` write each line by itself.
    PrintingEachLine,
    HashBuckets,
}

/// `stacks` are the samples on the line.
pub fn slow_part(family: Family, line: &str, source: &str, stacks: &[&Stack]) -> Option<SlowPart> {
    let mostly = |test: &dyn Fn(&str) -> bool| {
        let is_inside = |stack: &&&Stack| stack.library.iter().any(|it| test(it));
        stacks.iter().filter(is_inside).count() * 3 >= stacks.len() * 2
    };
    let mostly_in = |parts: &[&str]| mostly(&|name| parts.iter().any(|it| name.contains(it)));
    // The functions of a shared library have no names here.
    let mostly_in_streams = || mostly_in(&["??", "stream", "endl", "flush"]);
    let has = |word: &str| words(line).any(|it| it == word);
    let dense: String = line.split_whitespace().collect();

    let part = match family {
        Family::Python if searches_a_list(line, source) => SlowPart::SearchingAList,
        Family::Python if dense.contains(".pop(0)") || dense.contains(".insert(0,") => {
            SlowPart::ShiftingAList
        }
        Family::Python if dense.contains("input()") && !redefines_input(source) => {
            // A line that also loops or sorts may be slow for that.
            let does_more = ["for", "while", "sorted"].into_iter().any(has);
            let reads_in_a_loop = dense.contains("input())for") || dense.contains("split()))for");
            if does_more && !reads_in_a_loop {
                return None;
            }
            SlowPart::PythonInput
        }
        Family::C if mostly_in(&["_M_find_before_node"]) => SlowPart::HashBuckets,
        Family::C if (has("erase") || has("insert")) && mostly_in(&["__copy_m"]) => {
            SlowPart::ShiftingAList
        }
        Family::C if has("endl") && !source.contains("define endl") && mostly_in_streams() => {
            SlowPart::Endl
        }
        Family::C if has("cin") && !source.contains("sync_with_stdio") && mostly_in_streams() => {
            SlowPart::SyncedCin
        }
        Family::Java if mostly_in(&["java.util.Scanner."]) => SlowPart::JavaScanner,
        Family::Java if mostly_in(&["java.io.PrintStream."]) => SlowPart::PrintingEachLine,
        Family::Java if mostly_in(&["List.indexOf"]) => SlowPart::SearchingAList,
        Family::Java if mostly_in(&["ArrayList.fastRemove"]) => SlowPart::ShiftingAList,
        Family::Node if dense.contains(".shift()") || dense.contains(".unshift(") => {
            SlowPart::ShiftingAList
        }
        Family::Rust if has("println") && mostly_in(&["_print"]) => SlowPart::PrintingEachLine,
        Family::Rust if has("contains") && mostly_in(&["slice_contains"]) => {
            SlowPart::SearchingAList
        }
        Family::Rust if dense.contains(".remove(0)") && mostly_in(&["remove"]) => {
            SlowPart::ShiftingAList
        }
        _ => return None,
    };
    Some(part)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

/// The right sides of the lines `name = …`.
fn values_of<'a>(name: &'a str, source: &'a str) -> impl Iterator<Item = &'a str> {
    source.lines().filter_map(move |line| {
        let (left, right) = line.split_once('=')?;
        (left.trim() == name).then(|| right.trim())
    })
}

fn redefines_input(source: &str) -> bool {
    values_of("input", source).next().is_some() || source.contains("def input(")
}

/// Whether the line tests `x in name`, where `name` is never anything but a list.
fn searches_a_list(line: &str, source: &str) -> bool {
    let is_list = |value: &str| {
        ["[", "list(", "sorted("]
            .iter()
            .any(|it| value.starts_with(it))
    };
    let mut pieces = line.split(" in ");
    let mut before = pieces.next().unwrap_or_default();
    for after in pieces {
        let is_loop = words(before).any(|word| word == "for");
        let name = words(after).next().unwrap_or_default();
        // `rows[i]` may be a set, though `rows` is a list.
        let is_whole = after
            .trim_start()
            .strip_prefix(name)
            .is_some_and(|rest| !rest.starts_with(['[', '.', '(']));
        let values: Vec<&str> = values_of(name, source).collect();
        if !is_loop && is_whole && !values.is_empty() && values.into_iter().all(is_list) {
            return true;
        }
        before = after;
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_python_line_is_blamed_only_for_what_it_does() {
        let source = "seen = []\nknown = set()\nrows = [set()]\nboth = []\nboth = set(both)\n";
        for (line, expected) in [
            ("if x not in seen:", Some(SlowPart::SearchingAList)),
            (
                "[x for x in known if x in seen]",
                Some(SlowPart::SearchingAList),
            ),
            ("for x in seen:", None),
            ("if x in known:", None),
            ("if x in rows[i]:", None),
            ("if x in both:", None),
            ("x = seen.pop( 0 )", Some(SlowPart::ShiftingAList)),
            (
                "a, b = map(int, input().split())",
                Some(SlowPart::PythonInput),
            ),
            (
                "a = [int(input()) for _ in range(n)]",
                Some(SlowPart::PythonInput),
            ),
            ("for _ in range(int(input())): x += 1", None),
        ] {
            assert_eq!(
                slow_part(Family::Python, line, source, &[]),
                expected,
                "{line}"
            );
        }
        let fast = "input = sys.stdin.readline\n";
        assert_eq!(
            slow_part(Family::Python, "n = int(input())", fast, &[]),
            None
        );
    }
}
