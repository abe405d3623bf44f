//! Taking a case from files, a pipe or the keyboard.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use harness_text::clean;

use super::{AddMessage, Options, Paste};
use crate::disk;
use crate::events::Reporter;
use crate::import::examples::Examples;
use crate::import::{self, Package};
use crate::model::{ByteSize, Context, FileError, Result};
use crate::text::document::Document;
use crate::workflows::saving::NewCase;
use crate::workspace::Problem;

const LARGEST: ByteSize = ByteSize::mb(256);
const STANDARD_INPUT: &str = "-";

pub enum Received {
    Case(NewCase),
    /// From a site's page, with the text that was pasted.
    Examples(Examples, String),
    Problem(Box<Package>, String),
}

/// Copies the input, and the answer if there is one, into a folder.
pub fn receive(
    options: &Options,
    problem: &Problem,
    is_interactive: bool,
    folder: &Path,
    reporter: &dyn Reporter,
) -> Result<Received> {
    let (stdin, is_typed) = (Path::new(STANDARD_INPUT), io::stdin().is_terminal());
    let source = options.input.as_deref().unwrap_or(stdin);
    if !is_typed && source == stdin && options.answer.as_deref() == Some(stdin) {
        return Err(AddMessage::OnePipeForBoth.into());
    }
    let mut new = NewCase {
        input: folder.join("input"),
        answer: None,
        maker: None,
    };
    let is_of_a_site = problem.settings.is_function || problem.settings.judge == "swea";
    let paste = if is_of_a_site {
        Paste::InputOrProblem
    } else {
        Paste::Input
    };
    copy_clean(source, &new.input, paste, reporter)?;
    if source == stdin && new.input.metadata()?.len() == 0 {
        return Err(AddMessage::NoInput.into());
    }
    let is_function = problem.settings.is_function;
    if is_of_a_site {
        let text = Document::read(&new.input, source.display().to_string(), LARGEST)?;
        if let Some(package) = import::pasted(&text.text, is_function)? {
            return Ok(Received::Problem(package.into(), text.text));
        }
        if is_function {
            let found = Examples::of_paste(&text.text);
            if !found.examples.is_empty() {
                return Ok(Received::Examples(found, text.text));
            }
            harness_function::check_arguments(&text.text).map_err(|fault| text.blame(fault))?;
        }
    }
    let answer = folder.join("answer");
    if let Some(file) = &options.answer {
        copy_clean(file, &answer, Paste::Answer, reporter)?;
        new.answer = Some(answer);
    } else if is_typed && source == stdin && !is_interactive {
        copy_clean(stdin, &answer, Paste::AnswerOrNothing, reporter)?;
        if !std::fs::read(&answer)?.trim_ascii().is_empty() {
            new.answer = Some(answer);
        }
    }
    Ok(Received::Case(new))
}

/// Copies a file or standard input as the judge would send it, a piece at a time.
fn copy_clean(source: &Path, copy: &Path, paste: Paste, reporter: &dyn Reporter) -> Result<()> {
    let write = |source: &mut dyn Read| -> Result<()> {
        let mut limited = source.take(LARGEST.0 + 1);
        let mut cleaned =
            io::BufReader::with_capacity(64 << 10, clean::reader(Box::new(&mut limited))?);
        io::copy(&mut cleaned, &mut File::create(copy)?)?;
        drop(cleaned);
        if limited.limit() == 0 {
            return Err(FileError::TooLarge { limit: LARGEST }.into());
        }
        Ok(())
    };
    disk::require_room(copy.parent().unwrap_or(copy), ByteSize::mb(1))?;
    if source != Path::new(STANDARD_INPUT) {
        let cannot = || FileError::CannotRead(source.display().to_string());
        return write(&mut File::open(source).with_context(cannot)?).with_context(cannot);
    }
    if !io::stdin().is_terminal() {
        return write(&mut io::stdin()).context(AddMessage::CannotReadStandardInput);
    }
    reporter.note(AddMessage::Prompt(paste).into());
    // A terminal ends only once for each key press, and cleaning may ask again.
    let mut typed = Vec::new();
    io::stdin()
        .read_to_end(&mut typed)
        .context(AddMessage::CannotReadStandardInput)?;
    // A terminal silently drops the rest of a line that fills its buffer.
    let longest = if cfg!(target_os = "macos") {
        1020
    } else {
        4090
    };
    if typed
        .split(|&byte| byte == b'\n')
        .any(|line| line.len() > longest)
    {
        return Err(AddMessage::LineCutByTerminal.into());
    }
    write(&mut &typed[..])
}
