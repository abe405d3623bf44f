//! The few warnings of a C or C++ compiler that can explain a failure.

use super::crash::leading_place;

const MOST: usize = 4;
/// The options that GCC and clang name after such a warning, by their start.
const TELLING: [&str; 19] = [
    "uninitialized",
    "maybe-uninitialized",
    "sometimes-uninitialized",
    "return-type",
    "return-local-addr",
    "return-stack-address",
    "array-bounds",
    "aggressive-loop-optimizations",
    "format=",
    "format]",
    "overflow",
    "integer-overflow",
    "constant-conversion",
    "shift-count",
    "div-by-zero",
    "sequence-point",
    "unsequenced",
    "empty-body",
    "infinite-recursion",
];
/// Of `-Wparentheses`, these are slips. The others are about taste.
const SLIPS: [&str; 4] = [
    "assignment used as truth value",
    "around comparison in operand",
    "do not have their mathematical meaning",
    "has lower precedence than",
];

#[derive(Clone, Debug, PartialEq)]
pub struct CompilerWarning {
    /// As `file:line`.
    pub place: String,
    pub said: String,
}

pub fn telling(compiler_output: &str) -> Vec<CompilerWarning> {
    let mut warnings = Vec::new();
    for warning in compiler_output.lines().filter_map(read) {
        if warnings.len() < MOST && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    warnings
}

/// `a.cpp:5:11: warning: 'sum' is used uninitialized [-Wuninitialized]`
fn read(line: &str) -> Option<CompilerWarning> {
    let (place, rest) = line.split_once(": warning: ")?;
    let place = &place.replace(std::path::MAIN_SEPARATOR, "/");
    let (said, option) = rest.rsplit_once(" [-W")?;
    let is_telling =
        TELLING.iter().any(|it| option.starts_with(it)) || SLIPS.iter().any(|it| said.contains(it));
    let is_in_library = place.contains("/include/c++/") || place.starts_with("/usr/");
    // Both have 64 bits wherever the compiler objects to this.
    let is_harmless =
        said.contains("long long") && said.contains("{aka") && said.contains("long int");
    if !is_telling || is_in_library || is_harmless {
        return None;
    }
    Some(CompilerWarning {
        place: leading_place(place)?,
        said: said.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_warning_that_can_explain_a_failure_is_kept() {
        let output = "a.cpp:4:10: warning: ignoring return value of 'scanf' [-Wunused-result]\n\
                      a.cpp:5:11: warning: 'sum' is used uninitialized [-Wuninitialized]\n\
                      a.cpp:5:19: warning: 'sum' is used uninitialized [-Wuninitialized]\n\
                      a.cpp:6:9: warning: suggest parentheses around '&&' within '||' [-Wparentheses]\n\
                      /usr/include/c++/12/bits/stl_algobase.h:4:1: warning: offset is out [-Warray-bounds]";
        let expected = CompilerWarning {
            place: "a.cpp:5".into(),
            said: "'sum' is used uninitialized".into(),
        };
        assert_eq!(telling(output), [expected]);
    }
}
