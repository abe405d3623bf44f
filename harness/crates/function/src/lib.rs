//! Problems whose solution is a function, as Programmers and LeetCode set them. Nothing here starts a process.
//!
//! A case has one JSON value a line, one for each argument, and its answer is one value. A *driver* around the
//! user's text makes the calls. There is one for each language, so it knows as little as it can:
//!
//! 1. A file in `languages` lists the functions that a source declares, and `choice` picks what to call.
//! 2. `binding` adds what the site does around that call, and the language's file writes the driver.
//! 3. `steps` checks a case and turns it into the driver's input.
//! 4. `answer` turns what the driver reports into the value that the site would show.

mod answer;
mod binding;
mod choice;
mod conventions;
pub mod errors;
pub mod lacks;
mod languages;
mod nodes;
mod own_nodes;
pub mod passing;
mod signature;
pub mod starter;
mod steps;

use harness_compare::value::{Spelling, Value};

pub use answer::RESULTS;
pub use binding::Binding;
pub use conventions::Conventions;
pub use languages::{Syntax, Wrapped};
pub use signature::Call;
use starter::Example;
pub use steps::{Test, check_answer, check_arguments};

/// What a problem tells about the function to call.
#[derive(Clone, Debug, Default)]
pub struct Driver {
    /// From `function = "name"`.
    pub name: Option<String>,
    /// The statement's names for the arguments.
    pub arguments: Vec<String>,
    pub form: Form,
    pub conventions: Conventions,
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
    /// What to call in a source, and how.
    pub fn bind(&self, source: &str, syntax: Syntax) -> Result<Binding, errors::FunctionError> {
        Binding::new(self, source, syntax)
    }
}

impl Binding {
    /// `file` is the user's file in a build's folder, and `shown` what a script's crash calls it.
    pub fn wrap(&self, text: &str, file: &str, shown: &str) -> Wrapped {
        (self.syntax.support().wrap)(&languages::Source {
            text,
            file,
            shown,
            binding: self,
        })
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
            Driver::default().bind(&source, syntax).map(|it| it.call),
            Ok(Call::Function(it)) if !it.parameters.is_empty() && count(&it.name) == 1
        )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_source_causes_a_panic() {
        use Syntax::*;
        let pieces = "class |struct |impl |type |func |fun |fn |def |function |Solution|TreeNode|f|encode|decode|a|int|\
                      (|)|{|}|[|]|<|>|:|;|,|=|*|#|\n| |'|\"|가|(a: TreeNode)|(TreeNode a)|package ";
        let pieces = Vec::from_iter(pieces.split('|'));
        let (mut random, mut bound) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..6000 {
            let piece = |_| pieces[random.usize(..pieces.len())];
            let source: String = (0..24).map(piece).collect();
            for syntax in [Python, Java, Cpp, TypeScript, Rust, Go, Kotlin] {
                if let Ok(binding) = Driver::default().bind(&source, syntax) {
                    let text = binding.without_own_nodes(&source).unwrap_or(source.clone());
                    assert_eq!(text.matches('\n').count(), source.matches('\n').count());
                    binding.wrap(&text, "Main", "Main");
                    bound += 1;
                }
            }
        }
        assert!(bound > 10, "{bound}");
    }
}
