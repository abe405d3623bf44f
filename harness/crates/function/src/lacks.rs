//! Telling that a solution failed only because this machine lacks something that LeetCode has.

use super::errors::Lack::{self, Newer, NodePackage, PythonPackage};
use super::signature::words;
use super::{Binding, Syntax};

const LIST_METHODS_OF_JAVA_21: [&str; 7] = [
    "getFirst",
    "getLast",
    "addFirst",
    "addLast",
    "removeFirst",
    "removeLast",
    "reversed",
];
const ONLY_IN_PYTHON_2: [&str; 8] = [
    "xrange",
    "iteritems",
    "itervalues",
    "iterkeys",
    "has_key",
    "maxint",
    "unichr",
    "izip",
];
/// What single problems give a solution to call.
const INTERFACES: [&str; 9] = [
    "isBadVersion",
    "rand7",
    "read4",
    "commonSetBits",
    "commonBits",
    "NestedInteger",
    "ArrayReader",
    "HtmlParser",
    "GridMaster",
];
/// How their templates say so.
const OF_AN_INTERFACE: [&str; 4] = [
    "API is already defined",
    "API is defined",
    "Forward declaration of",
    "You should not implement",
];
/// These give lists there, or take other arguments.
const OTHER_IN_PYTHON_2: [&str; 9] = [
    "map", "filter", "zip", "keys", "values", "items", "cmp", "long", "print",
];

/// What a compiler or a runtime says, and what it then lacks.
#[rustfmt::skip]
const SIGNS: &[(&str, Lack)] = &[
    ("No module named 'sortedcontainers'", PythonPackage("sortedcontainers")),
    ("NameError: name 'SortedList'", PythonPackage("sortedcontainers")),
    ("NameError: name 'SortedSet'", PythonPackage("sortedcontainers")),
    ("NameError: name 'SortedDict'", PythonPackage("sortedcontainers")),
    ("No module named 'numpy'", PythonPackage("numpy")),
    ("NameError: name 'pairwise'", Newer("Python", "3.10")),
    ("has no attribute 'bit_count'", Newer("Python", "3.10")),
    ("Cannot find module 'lodash", NodePackage("lodash")),
    ("Cannot find module '@datastructures-js/priority-queue'", NodePackage("@datastructures-js/priority-queue")),
    ("Cannot find module '@datastructures-js/queue'", NodePackage("@datastructures-js/queue")),
    ("Cannot find module '@datastructures-js/deque'", NodePackage("@datastructures-js/deque")),
    ("stripTypeScriptTypes is not a function", Newer("Node", "22.13")),
    ("Object.groupBy is not a function", Newer("Node", "22")),
    ("Map.groupBy is not a function", Newer("Node", "22")),
    ("unresolved import `rand", Lack::RandCrate),
    ("crate `rand`", Lack::RandCrate),
    ("package slices is not in", Newer("Go", "1.21")),
    ("package maps is not in", Newer("Go", "1.21")),
    ("package cmp is not in", Newer("Go", "1.21")),
    ("undefined: clear", Newer("Go", "1.21")),
    ("requires go1.22", Newer("Go", "1.22")),
    ("expected identifier before 'this'", Newer("GCC", "14")),
    ("'to' is not a member of 'std::ranges'", Newer("GCC", "14")),
    ("'contains' is not a member of 'std::ranges'", Newer("GCC", "13")),
    ("'fold_left' is not a member of 'std::ranges'", Newer("GCC", "13")),
    ("'enumerate' is not a member of 'std::", Newer("GCC", "13")),
    ("'zip' is not a member of 'std::", Newer("GCC", "13")),
    ("'pairwise' is not a member of 'std::", Newer("GCC", "13")),
    ("'format' was not declared", Newer("GCC", "13")),
    ("'_' is a keyword", Newer("JDK", "22")),
    ("is a preview feature", Newer("JDK", "21")),
    ("are a preview feature", Newer("JDK", "21")),
];

/// How a Node that cannot run TypeScript refuses the language's command.
pub fn of_typescript(said: &str) -> Option<Lack> {
    let refuses = said.contains("bad option: --experimental-strip-types");
    refuses.then_some(Newer("Node", "22.13"))
}

impl Binding {
    /// For a solution that failed, with all that its compiler or its runtime said.
    pub fn lack(&self, said: &str) -> Option<Lack> {
        let said = &said.replace(['‘', '’'], "'");
        let is_packaged = |lack: &Lack| matches!(lack, PythonPackage("numpy"));
        let signed = SIGNS.iter().find(|(sign, _)| said.contains(sign));
        let lack = signed.map(|(_, lack)| lack.clone());
        if !self.call.has_implicit_imports() {
            return lack.filter(is_packaged);
        }
        let ranges_over_a_number = said.lines().any(|line| {
            line.contains("cannot range over")
                && (line.ends_with("type int)") || line.contains("untyped int constant"))
        });
        lack.or(ranges_over_a_number.then_some(Newer("Go", "1.22")))
            .or(wants_java_21(said).then_some(Newer("JDK", "21")))
            .or(self.lack.clone())
    }
}

/// `javac` names the missing method on one line, and where it looked on the next.
fn wants_java_21(said: &str) -> bool {
    let lines = Vec::from_iter(said.lines());
    lines.windows(2).any(|pair| {
        let is_missing = |name: &&str| pair[0].contains(&format!("method {name}("));
        let is_ordered = |word: &str| word.ends_with("List") || word.starts_with("Tree");
        LIST_METHODS_OF_JAVA_21.iter().any(is_missing)
            && pair[1].contains("location:")
            && words(pair[1]).any(|word| is_ordered(word) || word == "Stack")
    })
}

/// What the text alone shows to be a likely reason for any failure.
pub(super) fn seen_in(source: &str, syntax: Syntax) -> Option<Lack> {
    let has = |names: &[&str]| words(source).any(|word| names.contains(&word));
    if has(&INTERFACES) || OF_AN_INTERFACE.iter().any(|it| source.contains(it)) {
        return Some(Lack::OwnInterface);
    }
    // LeetCode's "Python" is 2.7. Its template has `(object)` and no hints, and there `/` rounds down.
    let divides = source.replace("//", "").contains('/');
    let is_old_template = source.contains("(object):") && source.contains(":rtype");
    let differs = has(&ONLY_IN_PYTHON_2) || is_old_template && (divides || has(&OTHER_IN_PYTHON_2));
    (syntax == Syntax::Python && !source.contains("->") && differs).then_some(Lack::Python2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Driver;

    #[test]
    fn only_what_a_newer_compiler_would_take_is_a_lack() {
        let binding = Driver::default()
            .bind("int f(int a) {}", Syntax::Cpp)
            .unwrap();
        for (said, lack) in [
            (
                "error: expected identifier before ‘this’",
                Some(Newer("GCC", "14")),
            ),
            ("error: expected identifier before ‘(’", None),
            (
                "symbol: method getLast()\nlocation: variable a of type List<Integer>",
                Some(Newer("JDK", "21")),
            ),
            (
                "symbol: method getLast()\nlocation: variable a of type Set<Integer>",
                None,
            ),
            (
                "cannot range over n (variable of type int)",
                Some(Newer("Go", "1.22")),
            ),
            ("cannot range over n (variable of type bool)", None),
        ] {
            assert_eq!(binding.lack(said), lack, "{said}");
        }
    }
}
