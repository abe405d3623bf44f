//! Drafts a description of a function's arguments.
//!
//! 1. `argument` finds what kind of value each argument is, and `quantity` lists what can have a bound.
//! 2. `subjects` and `unnamed` say which quantity each claim of the statement is about.
//! 3. `ties` joins the lengths that are equal, as in `n == nums.length`.
//! 4. `layout` makes a sketch of it all, and writes the examples as its lines.
//!
//! From there on, it is fitted as a program's input is. `structure` adds what a tree or a class needs.

mod argument;
mod layout;
mod quantity;
mod structure;
mod subjects;
mod ties;
mod unnamed;

use harness_compare::value::Value;

use self::argument::Argument;
use self::layout::Layout;
use self::quantity::Quantities;
pub use self::structure::{OPERATION, SHAPE, Structure};
use super::shape::Example;
use super::statement::{Statement, Vocabulary, plain_text};
use super::{Draft, DraftError, fit};

const MOST_ARGUMENTS: usize = 16;

/// Each example has one value for each of the names.
pub fn from_constraints(
    statement: Option<&str>,
    names: &[String],
    examples: &[Vec<Value>],
) -> Result<Draft, DraftError> {
    if examples.is_empty() {
        return Err(DraftError::NoExamples);
    }
    if examples.iter().any(|values| values.len() != names.len()) {
        return Err(DraftError::OtherArguments);
    }
    if !(1..=MOST_ARGUMENTS).contains(&names.len()) {
        return Err(DraftError::NoShape);
    }
    let mut arguments = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let values = examples.iter().map(|values| &values[index]);
        arguments.push(
            Argument::new(name, values).ok_or_else(|| DraftError::CannotDraft(name.clone()))?,
        );
    }
    let text = plain_text(statement.unwrap_or_default());
    let vocabulary = Vocabulary::new(
        &text,
        &Vec::from_iter(arguments.iter().map(Argument::parameter)),
    );
    let mut statement = Statement::read(&text, Some(&vocabulary));
    for argument in &mut arguments {
        argument.settle(&statement, &vocabulary)?;
    }

    let mut quantities = Quantities::new(arguments, &vocabulary);
    let claims = subjects::resolve(&statement, &quantities);
    statement.claims = ties::tie(claims, &mut quantities);
    let layout = Layout::new(&quantities, &statement.claims);
    let lines = layout.example_lines();
    let fitted = Vec::from_iter(lines.iter().map(|text| Example::new(text)));
    let (sketch, columns) = layout.sketch();
    let sketch =
        fit::fit_arguments(sketch, columns, &statement, &fitted).ok_or(DraftError::NoShape)?;
    Ok(Draft {
        sketch,
        examples: lines.into_iter().map(String::into_bytes).collect(),
        statement: text,
        structures: Vec::new(),
    })
}
