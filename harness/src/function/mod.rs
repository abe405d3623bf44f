//! Problems whose solution is a function, as Programmers and LeetCode set them. Nothing here starts a process.
//!
//! A case has one JSON value a line, one for each argument, and its answer is one value. A *driver* around the
//! user's text reads the arguments, makes the call and prints the result. So to the rest of the harness a solution
//! is still a program with standard input and output.
//!
//! A file in `languages` lists the functions that a source declares, `choice` picks what to call, and the same
//! file writes the driver. `fit` checks a case first, so that a driver can trust what it reads.

mod choice;

pub mod errors;
mod fit;
mod languages;
pub mod passing;
mod signature;
pub mod starter;

use harness_compare::value::{Spelling, Value};

use crate::model::Result;
pub use fit::{check_answer, check_arguments};
pub use languages::{Syntax, Wrapped};
pub use signature::Call;
use starter::Example;

/// What a problem tells about the function to call.
#[derive(Clone, Debug, Default)]
pub struct Driver {
    /// From `function = "name"`.
    pub name: Option<String>,
    /// The statement's names for the arguments.
    pub arguments: Vec<String>,
    pub form: Form,
}

/// What a case looks like.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Form {
    #[default]
    Unknown,
    Arguments(usize),
    /// A line of names, which starts with this one, and a line of arguments.
    Operations(String),
}

impl Form {
    pub fn of_all(examples: &[Example]) -> Self {
        examples
            .first()
            .map_or(Self::Unknown, |it| Self::of(&it.input))
    }

    fn of(input: &str) -> Self {
        let lines = Vec::from_iter(input.lines().filter(|line| !line.trim().is_empty()));
        if let [names, arguments] = lines[..]
            && let Ok(Value::List(names)) = Value::parse(names, Spelling::Json)
            && let Ok(Value::List(arguments)) = Value::parse(arguments, Spelling::Json)
            && let Some(Value::Text(class)) = names.first()
            && class.starts_with(char::is_uppercase)
            && names.len() == arguments.len()
            && arguments.iter().all(|it| it.items().is_some())
        {
            return Self::Operations(class.clone());
        }
        Self::Arguments(lines.len())
    }
}

impl Driver {
    /// What to call in a source.
    pub fn call(&self, source: &str, syntax: Syntax) -> Result<Call> {
        let declared = (syntax.support().declarations)(source);
        let call = choice::choose(&declared, self)?;
        call.check_types()?;
        Ok(call)
    }

    /// `file` is the user's file in a build's folder, and `shown` what a script's crash calls it.
    pub fn wrap(
        &self,
        source: &str,
        syntax: Syntax,
        file: &str,
        shown: &str,
    ) -> Result<(Call, Wrapped)> {
        let call = self.call(source, syntax)?;
        let wrapped = (syntax.support().wrap)(&languages::Source {
            text: source,
            file,
            shown,
            call: &call,
        });
        Ok((call, wrapped))
    }
}

/// Whether a source is a site's function and nothing else, so that as a program it could do nothing.
pub fn is_only_a_function(source: &[u8], syntax: Syntax) -> bool {
    if memchr::memmem::find(source, b"olution").is_none() {
        return false;
    }
    let source = String::from_utf8_lossy(source);
    let count = |word: &str| signature::words(&source).filter(|it| *it == word).count();
    let signs_of_a_program = ["main", "input", "stdin", "open", "require"];
    signs_of_a_program.iter().all(|sign| count(sign) == 0)
        && matches!(
            Driver::default().call(&source, syntax),
            Ok(Call::Function(it)) if !it.parameters.is_empty() && count(&it.name) == 1
        )
}
