//! What each way to read a line costs. The rarer it is in statements, the dearer, so that of the shapes that
//! read the examples the usual one comes first.

// Lines.

/// Each line of a description. The other costs are measured against it.
pub const LINE: i32 = 10;
/// Each value on a line, and twice that from the sixth on: long lines are arrays.
pub const VALUE: i32 = 2;
/// A text with blanks reads any line, so it proves little.
pub const WHOLE_LINE: i32 = 12;
/// Mostly an array has a line of its own.
pub const VALUE_BEFORE_ARRAY: i32 = 6;
/// The most for an array of a fixed length, which six single values cost too.
pub const FIXED_ARRAY: i32 = 12;
/// It reads any line of numbers.
pub const UNCOUNTED_ARRAY: i32 = 34;
/// Rows that grow are rare, but hard to fit by chance.
pub const TRIANGLE: i32 = 8;
/// Kinds of query that the statement does not list.
pub const UNLISTED_QUERIES: i32 = 18;

// Counts.

/// `n`, the usual count.
pub const PLAIN_COUNT: i32 = 4;
/// `n - 1`, the edges of a tree.
pub const ONE_FEWER: i32 = 11;
/// `n + 1`, the coefficients of a polynomial.
pub const ONE_MORE: i32 = 20;
/// `2 * n`.
pub const TWICE: i32 = 18;
/// `3 * n`, if the statement has it.
pub const STATED_MULTIPLE: i32 = 12;
/// `9`, if the statement has it.
pub const STATED_NUMBER: i32 = 8;
/// A number that only the examples suggest.
pub const NUMBER_IN_ALL_EXAMPLES: i32 = 20;
/// One example fits that always.
pub const NUMBER_IN_ONE_EXAMPLE: i32 = 32;
/// `k a_1 … a_k`.
pub const COUNT_ON_ITS_LINE: i32 = 6;
/// `k x_1 y_1 … x_k y_k`.
pub const PAIRS_ON_ITS_LINE: i32 = 14;

// Repeats.

/// A counted repeat of several lines.
pub const TESTS: i32 = 4;
/// The same up to the end of the file, which is rarer.
pub const UNCOUNTED_TESTS: i32 = 10;
/// A last line that is not `0`, `-1` or the like.
pub const UNUSUAL_SENTINEL: i32 = 10;

/// The cost of an ending, by whether the statement speaks of one.
pub struct Ending {
    stated: i32,
    unstated: i32,
}

/// Nearly free if it is stated, while a last line of zeros may be data.
pub const SENTINEL_LINE: Ending = Ending {
    stated: 4,
    unstated: 22,
};
/// A list that ends in 0 or -1 often does so by chance.
pub const SENTINEL_TOKEN: Ending = Ending {
    stated: 14,
    unstated: 30,
};
/// It reads any example, so even a stated one yields to a count.
pub const END_OF_FILE: Ending = Ending {
    stated: 16,
    unstated: 36,
};

impl Ending {
    pub fn cost(&self, is_stated: bool) -> i32 {
        if is_stated {
            self.stated
        } else {
            self.unstated
        }
    }
}
