//! Why a function cannot be called. None of these is a verdict.

use std::ops::Range;

#[derive(Debug)]
pub enum FunctionError {
    /// The reason follows.
    CannotCall(String),
    NoDriver {
        language: String,
    },
    NoFunction,
    NoSuchFunction(String),
    NoSuchClass(String),
    SeveralFunctions(Vec<String>),
    UnsupportedType {
        function: String,
        written: String,
    },
    /// The problem does not say `function = true`.
    OnlyAFunction(String),
}

/// What LeetCode has and this machine lacks.
#[derive(Clone, Debug, PartialEq)]
pub enum Lack {
    PythonPackage(&'static str),
    NodePackage(&'static str),
    Python2,
    RandCrate,
    /// A function or a class that the site gives to one problem.
    OwnInterface,
    /// A tool, and the least version that would do.
    Newer(&'static str, &'static str),
}

/// A misfit, and the bytes of the case that have it.
#[derive(Debug)]
pub struct BadCase {
    pub misfit: Misfit,
    pub span: Range<usize>,
}

/// How a case does not fit.
#[derive(Debug)]
pub enum Misfit {
    NotAValue,
    AnswerIsNotAValue,
    ArgumentCount {
        function: String,
        parameters: Vec<String>,
        given: usize,
    },
    WrongType {
        parameter: String,
        written: String,
        value: String,
    },
    NotOperations {
        class: String,
    },
    NoSuchOperation {
        class: String,
        name: String,
    },
    /// It asks for an operation that cannot be called.
    Uncallable(FunctionError),
}

/// Why a description and a function's arguments do not go together.
#[derive(Debug)]
pub enum PassingError {
    NoNames,
    NoField(String),
    /// It has a form that is not turned into arguments.
    CannotFollow,
    /// A case breaks this line of a description. The reason follows.
    Breaks {
        file: String,
        line: usize,
    },
}
