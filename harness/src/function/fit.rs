//! Whether a case fits what is called. One that does not is never the solution's fault.

use std::ops::Range;

use harness_compare::value::{Broken, Spelling, Value};

use super::errors::{FunctionError, Misfit};
use super::signature::{Call, Declaration, Type, are_alike};
use crate::model::{Diagnostic, Result};
use crate::text::document::Document;

/// One line of a case.
struct Argument {
    value: Value,
    span: Range<usize>,
}

/// Whether each line is a value.
pub fn check_arguments(case: &Document) -> Result<()> {
    arguments(case).map(drop)
}

fn arguments(case: &Document) -> Result<Vec<Argument>> {
    let (mut arguments, mut start) = (Vec::new(), 0);
    for line in case.text.split_inclusive('\n') {
        let written = line.trim_end();
        match Value::parse(written, Spelling::Json) {
            _ if written.is_empty() => {}
            Ok(value) => arguments.push(Argument {
                value,
                span: start..start + written.len(),
            }),
            Err(Broken(at)) => {
                let place = case.place(start + at..start + at);
                return Err(Diagnostic::new(Misfit::NotAValue).at(place));
            }
        }
        start += line.len();
    }
    Ok(arguments)
}

pub fn check_answer(answer: &Document) -> Result<()> {
    match Value::parse(answer.text.trim_end(), Spelling::Json) {
        Ok(_) => Ok(()),
        Err(Broken(at)) => Err(Diagnostic::new(Misfit::AnswerIsNotAValue).at(answer.place(at..at))),
    }
}

/// A fault, and the argument that has it.
struct Fault {
    why: Diagnostic,
    argument: usize,
}

impl Fault {
    fn at(argument: usize, why: impl Into<Diagnostic>) -> Self {
        let why = why.into();
        Self { why, argument }
    }
}

impl Call {
    pub fn check(&self, case: &Document) -> Result<()> {
        let arguments = arguments(case)?;
        let values: Vec<&Value> = arguments.iter().map(|it| &it.value).collect();
        let checked = match self {
            Self::Function(function) => check_call(function, &values),
            Self::Operations {
                constructor,
                methods,
            } => check_operations(constructor, methods, &values),
        };
        checked.map_err(|Fault { why, argument }| {
            let span = arguments.get(argument).map(|it| it.span.clone());
            why.at(case.place(span.unwrap_or_default()))
        })
    }
}

fn check_call(function: &Declaration, values: &[&Value]) -> Result<(), Fault> {
    if !function.takes(values.len()) {
        let misfit = Misfit::ArgumentCount {
            function: function.name.clone(),
            parameters: function.names(),
            given: values.len(),
        };
        return Err(Fault::at(function.parameters.len(), misfit));
    }
    for (index, (parameter, value)) in function.parameters.iter().zip(values).enumerate() {
        // After a tree, a number stands for its node with that value.
        let is_node = parameter.kind == Type::Tree
            && function.parameters[0].kind == Type::Tree
            && matches!(value, Value::Integer(_))
            && values[0].items().is_some_and(|it| it.contains(value));
        if !is_node && let Some(part) = misfitting(value, &parameter.kind) {
            let misfit = Misfit::WrongType {
                parameter: parameter.name.clone(),
                written: parameter.written.clone(),
                value: part.brief(),
            };
            return Err(Fault::at(index, misfit));
        }
    }
    Ok(())
}

fn check_operations(
    constructor: &Declaration,
    methods: &[Declaration],
    values: &[&Value],
) -> Result<(), Fault> {
    let class = || constructor.name.clone();
    let malformed = |line| Fault::at(line, Misfit::NotOperations { class: class() });
    let [Value::List(names), Value::List(lists)] = values else {
        return Err(malformed(0));
    };
    if names.len() != lists.len() || names.first() != Some(&Value::Text(class())) {
        return Err(malformed(0));
    }
    for (index, (name, list)) in names.iter().zip(lists).enumerate() {
        let (Value::Text(name), Value::List(list)) = (name, list) else {
            return Err(malformed(1));
        };
        let named = || methods.iter().filter(|it| are_alike(&it.name, name));
        let operation = match named().find(|it| it.takes(list.len())).or(named().next()) {
            _ if index == 0 => constructor,
            Some(method) => method,
            None => {
                let (class, name) = (class(), name.clone());
                return Err(Fault::at(0, Misfit::NoSuchOperation { class, name }));
            }
        };
        if let Some(written) = operation.unsupported() {
            let (function, written) = (name.clone(), written.to_owned());
            return Err(Fault::at(
                0,
                FunctionError::UnsupportedType { function, written },
            ));
        }
        check_call(operation, &Vec::from_iter(list)).map_err(|fault| Fault::at(1, fault.why))?;
    }
    Ok(())
}

/// The first part of a value that is not of its type.
fn misfitting<'a>(value: &'a Value, kind: &Type) -> Option<&'a Value> {
    let fits = match (kind, value) {
        (Type::List(inner), Value::List(items)) => {
            return items.iter().find_map(|item| misfitting(item, inner));
        }
        (Type::LinkedList | Type::Tree, Value::List(items)) => {
            let number = Type::signed(32);
            let is_gap = |item: &Value| *kind == Type::Tree && *item == Value::Null;
            let mut nodes = items.iter().filter(|item| !is_gap(item));
            return nodes.find_map(|item| misfitting(item, &number));
        }
        (Type::Integer(range), Value::Integer(value)) => range.contains(&i128::from(*value)),
        (Type::Integer(range), Value::Number(digits)) => {
            let is_unbounded = *range.end() == i128::MAX;
            !value.is_real() && (is_unbounded || digits.parse().is_ok_and(|it| range.contains(&it)))
        }
        (Type::Letter, Value::Text(text)) => text.chars().count() == 1,
        (Type::Any, _)
        | (Type::Bool, Value::Bool(_))
        | (Type::Real, Value::Integer(_) | Value::Number(_))
        | (Type::Text, Value::Text(_)) => true,
        _ => false,
    };
    (!fits).then_some(value)
}
