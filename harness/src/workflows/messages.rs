//! What the workflows have to say. Texts in here are names, ids and paths as reports spell them.

use std::net::SocketAddr;

use crate::model::Diagnostic;
use crate::text::names::Suggestion;

#[derive(Debug)]
pub enum WorkflowError {
    WhichProblem,
    NoSuchFile(String),
    NoSuchFolder(String),
    NoSolution {
        id: String,
    },
    SeveralSolutions {
        id: String,
        names: Vec<String>,
    },
    NothingToJudge,
    NothingChecked,
    NothingToVerify,
    NoCases {
        folder: String,
    },
    NoSuchCase {
        name: String,
        suggestion: Suggestion,
    },
    DoesNotCompile(String),
    CannotBeUploaded(String),
    EndedBadly(String),
    OutputIsASource(String),
    NoInputs {
        id: String,
        folder: String,
    },
    NoEdgesWithoutDescription,
    NoLargestWithoutDescription,
    NoSuchEdge {
        name: String,
        suggestion: Suggestion,
    },
    ValidatorTakesNone,
    CannotSave {
        folder: String,
    },
    UnknownLanguage {
        name: String,
        suggestion: Suggestion,
    },
    NoTemplate {
        language: String,
        file: String,
    },
    CargoRefusesName(String),

    CannotImport(String),
    CannotImportPost,
    CannotListen {
        ports: Vec<u16>,
    },
}

#[derive(Debug)]
pub enum WorkflowWarning {
    LackSolutions(Vec<String>),
    LackCases(Vec<String>),
    BundleNotCompiled,
    NoChecksWithoutBundle,
    CannotConfine,
    RequestTurnedAway,
    CounterexampleNotSaved(Diagnostic),
}

#[derive(Debug)]
pub enum Notice {
    TypeTheInput(String),
    Generated { file: String, has_answer: bool },
    GeneratedBefore(String),
    SolutionExists(String),
    SolutionStarted(String),
    CheckerStarted(String),
    SetTheLanguage(String),
    NoArchiveHasIt(String),
    Listening(SocketAddr),
    UnusualPort(u16),
}
