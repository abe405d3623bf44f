//! The cases that the harness saved. An answer that a reference made follows the reference when it is mended; the user's own stand.
//!
//! A note under `target/` says who made an answer, and shows when it was edited since. With no note, the
//! answers in `found/` and `generated/` are taken for a reference's.

use std::fs;
use std::path::{Path, PathBuf};

use crate::disk;
use crate::store::Fingerprint;
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Workspace};

pub const FOUND: &str = "found";
pub const GENERATED: &str = "generated";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Author {
    /// The problem's own reference.
    Reference,
    /// The user, or a program that the user named for one command.
    User,
}

pub fn record(workspace: &Workspace, answer: &Path, author: Author) {
    let note = match author {
        Author::Reference => Fingerprint::default().content(answer).finish(),
        Author::User => String::new(),
    };
    // Without the note, the answer's folder decides.
    let _ = disk::replace(&note_for(workspace, answer), note.as_bytes());
}

pub fn is_made(workspace: &Workspace, problem: &Problem, case: &Case) -> bool {
    let Some(answer) = &case.answer else {
        return false;
    };
    match fs::read_to_string(note_for(workspace, answer)) {
        Ok(note) => note == Fingerprint::default().content(answer).finish(),
        Err(_) => [FOUND, GENERATED]
            .iter()
            .any(|folder| answer.starts_with(problem.folder.join(folder))),
    }
}

fn note_for(workspace: &Workspace, answer: &Path) -> PathBuf {
    let name = Fingerprint::default()
        .text(workspace.root.name(answer))
        .finish();
    workspace.state().join("made").join(name)
}

/// A hunt names what it saves after the verdict: `found/re`, `found/re-2`.
pub fn was_saved_for_a_crash(case: &Case) -> bool {
    case.name
        .split_once('/')
        .is_some_and(|(folder, name)| folder == FOUND && name.split('-').next() == Some("re"))
}
