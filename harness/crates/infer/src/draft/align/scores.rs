//! What speaks for and against a pairing of fields with mentions.
//!
//! The scores are in the units of a shape's cost, where one more line costs 10. So a score of -10 or less is
//! enough to prefer a longer shape, and the small ones only break ties.

/// The worth of a mention, by how sure it is that a field is meant.
pub struct Worth {
    pub taken: i32,
    pub passed_over: i32,
}

/// A name with bounds is almost always a field.
pub const BOUNDED_NAME: Worth = Worth {
    taken: 8,
    passed_over: -14,
};
/// A bare name may be an index or a result.
pub const BARE_NAME: Worth = Worth {
    taken: 5,
    passed_over: -3,
};
/// Many nouns are only part of the story.
pub const NOUN: Worth = Worth {
    taken: 3,
    passed_over: -1,
};

// Two fields that take the same mention.

/// `N` is one number.
pub const ONE_NAME_TWICE: i32 = -16;
/// Where blanks are among the letters, the words of a line are one text.
pub const SENTENCE_AS_WORDS: i32 = -20;
/// "A string" is one token.
pub const ONE_TEXT_TWICE: i32 = -10;
/// "The position" may well be two numbers.
pub const NOUN_TWICE_ON_A_LINE: i32 = -2;
/// It seldom goes on to the next line.
pub const NOUN_ON_TWO_LINES: i32 = -4;

// Two fields in a row that take different mentions.

/// The shape starts a line just where the text does.
pub const LINES_AGREE: i32 = 2;
/// A text that says "the second line" means it.
pub const LINES_JOINED: i32 = -8;
/// But it may leave a line break unsaid.
pub const LINE_SPLIT: i32 = -4;

// A field and what its mention says of it.

/// A word is no number, and a text counts nothing.
pub const WRONG_KIND: i32 = -12;
/// A size that counts something, or a text that has letters.
pub const RIGHT_KIND: i32 = 4;
/// "The lengths" may be a list, but a size is mostly one number.
pub const SIZE_AS_ELEMENT: i32 = -4;
/// A string may have nothing but digits.
pub const TEXT_OF_DIGITS: i32 = -3;
/// The examples keep the bounds, so this is another field.
pub const OUTSIDE_BOUNDS: i32 = -25;
/// The bounds of a word may be its length's.
pub const WORD_WITH_BOUNDS: i32 = -10;
/// Blanks are among the letters, and the field takes its whole line.
pub const WHOLE_LINE_WITH_BLANKS: i32 = 10;
/// Blanks are among the letters, and the field has none.
pub const WORD_DESPITE_BLANKS: i32 = -6;
/// The text has it in each test, or on N lines.
pub const OUTSIDE_STATED_REPEAT: i32 = -12;
/// "One on each line" may also be said of a few lines that differ.
pub const OUTSIDE_LIKELY_REPEAT: i32 = -4;
/// `A_i` for one value, or `A` for a list.
pub const WRONG_NUMBER: i32 = -8;
/// "N integers A" is a usual way to name a list.
pub const NAME_OF_COUNTED_LIST: i32 = -2;

// The counts that the text gives.

/// `N개의 줄` for N lines, or `N개의 정수` for N values on a line.
pub const COUNT_AGREES: i32 = 8;
/// `N개의 정수` may also come one on each line.
pub const COUNT_OF_ROWS: i32 = 6;

// What is unlikely in any input.

/// No example has a second round.
pub const NEVER_REPEATS: i32 = -12;
/// No example has the field at all.
pub const NEVER_SEEN: i32 = -30;
/// Such a column is two fields, or kinds of query.
pub const NUMBERS_AMONG_WORDS: i32 = -14;
