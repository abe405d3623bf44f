//! Which of a source's functions the judge calls.

use super::errors::FunctionError;
use super::signature::{Call, Declaration, Type, are_alike};
use super::{Driver, Form};

pub fn choose(declared: &[Declaration], driver: &Driver) -> Result<Call, FunctionError> {
    let is_in = |it: &Declaration, class: &str| it.class.as_deref() == Some(class);
    let has_class = |class: &str| declared.iter().any(|it| is_in(it, class));
    let is_constructor = |it: &Declaration| is_in(it, &it.name);
    let class = match (&driver.form, &driver.name) {
        (Form::Operations(class), _) | (_, Some(class)) if has_class(class) => Some(class),
        _ => None,
    };
    if let Some(class) = class {
        return Ok(operations(declared, class));
    }

    if let Some(pair) = round_trip(declared).filter(|_| driver.name.is_none()) {
        return Ok(Call::Function(pair));
    }

    let mut candidates: Vec<&Declaration> = declared
        .iter()
        .filter(|it| it.class.is_none() || is_in(it, "Solution"))
        .filter(|it| !is_constructor(it) && it.name != "main")
        .collect();
    if let Some(name) = &driver.name {
        candidates.retain(|it| are_alike(&it.name, name));
        if candidates.is_empty() {
            return Err(FunctionError::NoSuchFunction(name.clone()));
        }
    }
    prefer(&mut candidates, |it| it.name == "solution");
    prefer(&mut candidates, |it| it.class.is_some());
    prefer(&mut candidates, |it| it.is_public);
    // What another function calls is a helper, unless the statement names just its parameters.
    let is_called = |it: &Declaration| {
        let mut others = declared.iter().filter(|other| other.name != it.name);
        others.any(|other| other.name != "main" && other.mentions.contains(&it.name))
    };
    let has_the_names = |it: &Declaration| {
        let mut pairs = it.parameters.iter().zip(&driver.arguments);
        it.parameters.len() == driver.arguments.len() && pairs.all(|(a, b)| are_alike(&a.name, b))
    };
    if let Form::Arguments(count) = driver.form {
        prefer(&mut candidates, |it| it.takes(count));
    }
    prefer(&mut candidates, has_the_names);
    prefer(&mut candidates, |it| !is_called(it));
    prefer(&mut candidates, |it| {
        it.types().all(|(kind, _)| *kind != Type::Unsupported)
    });

    match (&candidates[..], &driver.form) {
        ([], Form::Operations(class)) => Err(FunctionError::NoSuchClass(class.clone())),
        ([], Form::Unknown) => match declared.last().and_then(|it| it.class.as_ref()) {
            Some(class) => Ok(operations(declared, class)),
            None => Err(FunctionError::NoFunction),
        },
        ([], _) => Err(FunctionError::NoFunction),
        // In a script, the last definition of a name wins.
        ([.., last], _) if candidates.iter().all(|it| it.name == last.name) => {
            Ok(Call::Function(in_order_of(&driver.arguments, last)))
        }
        _ => {
            let names = candidates.iter().map(|it| it.name.clone());
            Err(FunctionError::SeveralFunctions(names.collect()))
        }
    }
}

/// A pair that encodes and decodes, unless it only helps another function.
fn round_trip(declared: &[Declaration]) -> Option<Declaration> {
    const PAIRS: [[&str; 2]; 2] = [["serialize", "deserialize"], ["encode", "decode"]];
    let named = |name: &str| {
        let mut all = declared.iter();
        all.find(|it| it.name == name && it.takes(1) && it.is_public)
    };
    let (there, back) = PAIRS
        .iter()
        .find_map(|[there, back]| named(there).zip(named(back)))?;
    let uses_it = |it: &Declaration| {
        it.name != there.name && it.name != "main" && it.mentions.contains(&there.name)
    };
    if there.class != back.class || declared.iter().any(uses_it) {
        return None;
    }
    Some(Declaration {
        result: there.parameters.first()?.kind.clone(),
        undone_by: Some(back.name.clone()),
        ..there.clone()
    })
}

/// Some tables of Programmers have the arguments in another order than its signature.
fn in_order_of(names: &[String], function: &Declaration) -> Declaration {
    let mut ordered = function.clone();
    let line_of = |name: &str| names.iter().position(|it| it == name);
    let order: Option<Vec<usize>> = function
        .parameters
        .iter()
        .map(|it| line_of(&it.name))
        .collect();
    if function.name == "solution" && function.parameters.len() == names.len() && order.is_some() {
        ordered.order = order;
    }
    ordered
}

/// Keeps the candidates that pass a test, if any does.
fn prefer(candidates: &mut Vec<&Declaration>, test: impl Fn(&Declaration) -> bool) {
    if candidates.iter().any(|it| test(it)) {
        candidates.retain(|it| test(it));
    }
}

fn operations(declared: &[Declaration], class: &str) -> Call {
    let members = declared
        .iter()
        .filter(|it| it.class.as_deref() == Some(class) && it.is_public);
    let (mut constructors, methods): (Vec<_>, Vec<_>) =
        members.cloned().partition(|it| it.name == class);
    let implicit = || Declaration::new(Some(class), class);
    Call::Operations {
        constructor: constructors.pop().unwrap_or_else(implicit),
        methods,
    }
}
