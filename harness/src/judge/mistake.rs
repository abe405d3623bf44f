//! The kinds of mistake that runtimes and sanitizers have many words for.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    IndexOutOfRange {
        index: Option<i128>,
        size: Option<i128>,
    },
    EmptyContainer,
    MissingKey,
    NullPointer,
    UseAfterFree,
    BadSize,
    BadComparison,
    Overflow,
    /// Rust's subtraction, which is most often that of an unsigned number.
    SubtractionOverflow,
    Shift,
    DivisionByZero,
    MissingReturn,
    MissingFile,
    InputEnded,
    /// A word of the input is no number, or a line has another count of words.
    InputMisread,
    DeepRecursion,
}

impl Mistake {
    /// Without checks the program goes on, with a wrong number.
    pub fn is_arithmetic(self) -> bool {
        matches!(
            self,
            Self::Overflow | Self::SubtractionOverflow | Self::Shift
        )
    }
}

/// Where each runtime puts the index and the size: after these words.
const INDEX_AND_SIZE: [(&str, &str); 9] = [
    ("but the index is ", "the len is "),
    ("index out of range [", "with length "),
    ("out-of-bounds index ", "only holds "),
    ("__n (which is ", "size() (which is "),
    ("__pos (which is ", "size() (which is "),
    ("Exception: Index ", "for length "),
    ("Exception: Index: ", "Size: "),
    ("String index out of range: ", ", length "),
    // The sanitizer's `index 5 out of bounds for type 'int [5]'`.
    (": index ", " ["),
];
const SOME_INDEX: Mistake = Mistake::IndexOutOfRange {
    index: None,
    size: None,
};
/// The first that fits is the one.
#[rustfmt::skip]
const SIGNS: [(Mistake, &[&str]); 16] = [
    (Mistake::DeepRecursion, &["stack-overflow", "StackOverflowError", "RecursionError", "Maximum call stack"]),
    (Mistake::MissingFile, &["FileNotFound", "NoSuchFileException", "ENOENT", "kind: NotFound"]),
    (Mistake::InputEnded, &["EOFError", "Cannot parse null string", "NumberFormatException: null"]),
    (Mistake::InputMisread, &[
        "invalid literal for int()", "could not convert string to float", "values to unpack", "NumberFormatException",
        "InputMismatchException", "ParseIntError", "ParseFloatError",
    ]),
    (Mistake::EmptyContainer, &[
        "pop from empty", "pop from an empty", "empty sequence", "iterable argument is empty", "EmptyStackException",
        "empty container", "!this->empty()", "!empty()", "called on an empty",
    ]),
    (Mistake::BadComparison, &["irreflexive", "strict weak", "violates its general contract"]),
    (Mistake::MissingKey, &["KeyError", "map::at", "_Map_base::at", "no entry found for key"]),
    (SOME_INDEX, &[
        "IndexError", "IndexOutOfBounds", "out of bounds", "out of range for slice", "bounds out of range",
        "-buffer-overflow", "-buffer-underflow", "< this->size()", "<= size()", "insufficient space for an object",
    ]),
    (Mistake::UseAfterFree, &["use-after-", "double-free", "singular iterator"]),
    (Mistake::NullPointer, &["null pointer", "NullPointerException", "nil pointer"]),
    (Mistake::BadSize, &["length_error", "NegativeArraySize", "capacity overflow", "bad_array_new_length"]),
    (Mistake::DivisionByZero, &["ZeroDivisionError", "by zero", "divisor of zero"]),
    (Mistake::MissingReturn, &["without returning a value"]),
    (Mistake::Shift, &["shift exponent", "left shift of", "attempt to shift"]),
    (Mistake::SubtractionOverflow, &["attempt to subtract with overflow"]),
    (Mistake::Overflow, &["signed integer overflow", "int overflow", "long overflow", "with overflow", "cannot be represented in type"]),
];

/// The mistake that a runtime's message means.
pub fn named_by(said: &str) -> Option<Mistake> {
    let number_after = |words: &str| {
        let (_, rest) = said.split_once(words)?;
        let digits = rest.split(|it: char| it != '-' && !it.is_ascii_digit());
        let number: i128 = digits.into_iter().next()?.parse().ok()?;
        // An unsigned index that went below zero is better known by what it was meant to be.
        let has_wrapped = number > i128::from(u64::MAX) - (1 << 32);
        Some(if has_wrapped {
            number - (1 << 64)
        } else {
            number
        })
    };
    for (before_index, before_size) in INDEX_AND_SIZE {
        if let Some(index) = number_after(before_index) {
            return Some(Mistake::IndexOutOfRange {
                index: Some(index),
                size: number_after(before_size),
            });
        }
    }
    let fits = |(_, signs): &(Mistake, &[&str])| signs.iter().any(|sign| said.contains(sign));
    SIGNS.into_iter().find(fits).map(|(mistake, _)| mistake)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_and_the_size_are_read_in_every_language() {
        for (said, index, size) in [
            (
                "index out of bounds: the len is 3 but the index is 18446744073709551615",
                -1,
                3,
            ),
            (
                "panic: runtime error: index out of range [5] with length 3",
                5,
                3,
            ),
            (
                "java.lang.ArrayIndexOutOfBoundsException: Index -1 out of bounds for length 2",
                -1,
                2,
            ),
            (
                "Main.cc:4:5: index 7 out of bounds for type 'int [5][9]'",
                7,
                5,
            ),
            (
                "vector::_M_range_check: __n (which is 9) >= this->size() (which is 4)",
                9,
                4,
            ),
        ] {
            let (index, size) = (Some(index), Some(size));
            assert_eq!(
                named_by(said),
                Some(Mistake::IndexOutOfRange { index, size }),
                "{said}"
            );
        }
        assert_eq!(named_by("AssertionError"), None);
    }
}
