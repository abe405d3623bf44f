//! Why a function cannot be called. None of these is a verdict.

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
