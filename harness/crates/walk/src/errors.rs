//! What can be wrong with a description, and with an input that it reads.

use std::ops::Range;

use harness_text::ByteSize;

use super::model::{Function, Rule};

/// A fault of the description itself.
#[derive(Clone, Debug, PartialEq)]
pub struct SpecError {
    /// Bytes of the description's text, on character boundaries. Empty at the end of the text.
    pub span: Range<usize>,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    // The grammar.
    TooLong,
    Stray(char),
    ControlInText,
    UnclosedText,
    UnknownEscape(char),
    LetterAfterNumber,
    CommaInNumber,
    TooManyDigits,
    Expected {
        wanted: Wanted,
        found: Encountered,
        form: Form,
    },
    ClosesNothing,
    UnclosedBlock,
    UnknownKeyword {
        word: String,
        nearest: &'static str,
    },
    UnknownFunction {
        name: String,
        nearest: Option<&'static str>,
    },
    NestedTooDeep {
        most: usize,
    },
    ExpressionTooLong,
    LoneEquals,
    WhereOnSingleValue,

    // Names and types.
    UnknownBound,
    NoInput,
    EmptyBlock,
    EndlessRepeat,
    TooManyFields {
        most: usize,
    },
    TooManyBigFields {
        most: usize,
    },
    NameTaken(String),
    UnknownName {
        name: String,
        nearest: Option<String>,
    },
    NameInChoice(String),
    AmbiguousName(String),
    TooManyIndexes,
    BadArguments(Function),
    DivisionByZero,
    ProductTooFine,
    FinerThanField,
    NotAValueOf {
        field: String,
        example: String,
    },
    NotANumber {
        quote: String,
        sort: Sort,
    },
    NotAnInteger,
    NotACondition,
    ConditionAsValue,
    BigInExpression,
    BadBigBound,
    GluedArray,
    SpacedStringNotLast,
    LettersBackwards,
    TooManyLetters,
    NoLetters,
    NotAWord,
    UnknownRule {
        word: String,
        nearest: &'static str,
    },
    NotAFieldOfRepeat(String),
    RuleMisused(Rule),
    UnclearVertices,
    SecondGraph,

    // What no input can meet.
    Beyond64Bits,
    EmptyRange,
    NothingLeftByExcept,
    NegativeCount,
    TooFewValues,
    NotATreesEdgeCount,
    TooFewEdges,
    SumTooSmall,
    NotSquare,
    OddBrackets,
    Unsatisfiable,
    SmallestTooLarge {
        limit: ByteSize,
    },
    GaveUp,
}

/// What the grammar needs next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    Symbol(&'static str),
    Name,
    Value,
    Letters,
    LineEnd,
}

/// What was being written, for the help to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Line,
    Value,
    Array,
    String,
    Permutation,
    Bracket,
    Index,
    Block,
    Conditions,
    Counter,
    Fields,
    Let,
}

/// What stands at a place of a description or an input.
#[derive(Clone, Debug, PartialEq)]
pub enum Encountered {
    Text(String),
    Blank,
    LineEnd,
    FileEnd,
    InputEnd,
}

/// What an expression is, if not a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Condition,
    Text,
    Column,
}

/// Where an input breaks the description. Lines and columns count from 1, columns in characters.
#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    pub line: usize,
    pub column: usize,
    pub spec_line: usize,
    pub breach: Breach,
}

/// A `quote` is a part of the description, and values are as the input would print them.
#[derive(Clone, Debug, PartialEq)]
pub enum Breach {
    Token {
        quote: String,
        decimals: u32,
        found: Encountered,
    },
    Letter {
        quote: String,
        found: Encountered,
    },
    OutOfRange {
        name: Option<String>,
        lo: String,
        hi: String,
        found: Encountered,
    },
    EmptyRange {
        name: Option<String>,
        lo: String,
        hi: String,
    },
    /// `found` is `None` where reading stopped at one too many.
    Count {
        quote: String,
        unit: Unit,
        fewest: i64,
        most: i64,
        found: Option<usize>,
    },
    Rule {
        quote: String,
        flaw: Flaw,
    },
    Unmet {
        quote: String,
        readings: Vec<Reading>,
    },
    ExtraToken(Encountered),
    ExtraLine(Encountered),
    NoBranch(Encountered),
    EmptyRows,
    Undefined,
}

/// What a repeat is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Row,
    Item,
    Letter,
}

/// How a column breaks a named condition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Falls,
    Rises,
    ValueAgain,
    RowAgain,
    Loop,
    EdgeAgain,
    OnCycle,
    ClosesCycle,
    Disconnected { first: i64, last: i64 },
    NotSquare,
    NotMirrored,
    ClosesNothing,
    NeverClosed,
}

/// What a part of a broken requirement came to, such as `n` or `sum(a)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub function: Option<Function>,
    pub name: String,
    /// `None` for an index out of range.
    pub value: Option<String>,
}

/// A violation, with the name of the description's file.
#[derive(Clone, Debug)]
pub struct Objection {
    pub violation: Violation,
    pub file: String,
}

impl Fault {
    pub fn at(self, span: &Range<usize>) -> SpecError {
        SpecError {
            span: span.clone(),
            fault: self,
        }
    }
}
