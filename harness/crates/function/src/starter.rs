//! A new solution, with the signature that a problem's examples suggest.

use harness_compare::value::{Spelling, Value};

use super::signature::{Call, Declaration, Parameter, Type};
use super::{Form, Syntax};

/// A case, as text.
pub struct Example {
    pub input: String,
    pub answer: String,
}

impl Example {
    pub fn arguments(&self) -> Vec<Value> {
        self.input
            .lines()
            .filter_map(|line| Value::parse(line, Spelling::Json).ok())
            .collect()
    }
}

/// Without an example, the function has no parameters yet.
pub fn starter(
    name: &str,
    arguments: &[String],
    examples: &[Example],
    syntax: Syntax,
) -> Option<String> {
    let cases = examples.iter().map(|it| Use {
        arguments: it.arguments(),
        result: Value::parse(&it.answer, Spelling::Json).ok(),
    });
    let cases: Vec<Use> = cases.collect();
    let call = match Form::of_all(examples) {
        Form::Operations(class) => operations(&class, &cases)?,
        _ => Call::Function(function(name, arguments, &cases)),
    };
    Some((syntax.support().starter)(&call))
}

impl Syntax {
    /// An empty solution that declares what another one does, without that author's own extra parameters.
    pub fn starter(self, mut call: Call, examples: &[Example]) -> String {
        if let Call::Function(function) = &mut call {
            function.parameters.retain(|it| !it.has_default);
            for (at, parameter) in function.parameters.iter_mut().enumerate() {
                let values = examples
                    .iter()
                    .filter_map(|it| it.arguments().into_iter().nth(at));
                narrow(&mut parameter.kind, values.collect());
            }
            let answers = examples
                .iter()
                .map(|it| Value::parse(&it.answer, Spelling::Json));
            narrow(&mut function.result, answers.flatten().collect());
        }
        (self.support().starter)(&call)
    }
}

/// Python's integers have no size, so the examples choose one.
fn narrow(kind: &mut Type, values: Vec<Value>) {
    match kind {
        Type::List(inner) => narrow(inner, values),
        _ if *kind != Type::signed(128) => {}
        _ if *type_of(&Vec::from_iter(&values)).innermost() == Type::signed(64) => {}
        _ => *kind = Type::signed(32),
    }
}

impl Call {
    pub fn states_its_types(&self) -> bool {
        let is_stated = |kind: &Type| *kind.innermost() != Type::Any;
        let has_types = |it: &Declaration| {
            is_stated(&it.result) && it.parameters.iter().all(|it| is_stated(&it.kind))
        };
        match self {
            Self::Function(function) => has_types(function),
            Self::Operations { methods, .. } => methods.iter().all(has_types),
        }
    }
}

/// One call.
struct Use {
    arguments: Vec<Value>,
    result: Option<Value>,
}

/// `Two Sum` becomes `twoSum`. LeetCode's own name for a function is not in its statements.
pub fn name_from_title(title: &str) -> Option<String> {
    let mut name = String::new();
    for word in title
        .split(|it: char| !it.is_ascii_alphabetic())
        .filter(|it| !it.is_empty())
    {
        let (first, rest) = word.split_at(1);
        name += &if name.is_empty() {
            first.to_lowercase()
        } else {
            first.to_uppercase()
        };
        name += rest;
    }
    (!name.is_empty()).then_some(name)
}

fn function(name: &str, arguments: &[String], uses: &[Use]) -> Declaration {
    let mut function = declaration(name, arguments, uses);
    for parameter in function
        .parameters
        .iter_mut()
        .filter(|it| matches!(it.kind, Type::List(_)))
    {
        match parameter.name.trim_end_matches(char::is_numeric) {
            "root" => parameter.kind = Type::Tree,
            "head" if name != "solution" => parameter.kind = Type::LinkedList,
            _ => {}
        }
    }
    function
}

fn operations(class: &str, cases: &[Use]) -> Option<Call> {
    let mut operations: Vec<(&str, Vec<Use>)> = Vec::new();
    for case in cases {
        let [Value::List(names), Value::List(lists)] = &case.arguments[..] else {
            continue;
        };
        let results = case
            .result
            .as_ref()
            .and_then(Value::items)
            .unwrap_or_default();
        for (index, pair) in names.iter().zip(lists).enumerate() {
            let (Value::Text(name), Value::List(arguments)) = pair else {
                continue;
            };
            let one = Use {
                arguments: arguments.clone(),
                result: results.get(index).cloned(),
            };
            match operations.iter_mut().find(|(known, _)| known == name) {
                Some((_, uses)) => uses.push(one),
                None => operations.push((name, vec![one])),
            }
        }
    }
    let mut declared = operations
        .iter()
        .map(|(name, uses)| declaration(name, &[], uses));
    Some(Call::Operations {
        constructor: declared.next().filter(|it| it.name == class)?,
        methods: declared.collect(),
    })
}

fn declaration(name: &str, names: &[String], uses: &[Use]) -> Declaration {
    let mut function = Declaration::new(None, name);
    for (index, letter) in ('a'..='z')
        .enumerate()
        .take(uses.first().map_or(0, |it| it.arguments.len()))
    {
        function.parameters.push(Parameter {
            name: names.get(index).cloned().unwrap_or(letter.into()),
            kind: type_of(&Vec::from_iter(
                uses.iter().filter_map(|it| it.arguments.get(index)),
            )),
            written: String::new(),
            has_default: false,
        });
    }
    let results = Vec::from_iter(uses.iter().filter_map(|it| it.result.as_ref()));
    let is_void = !results.is_empty() && results.iter().all(|it| **it == Value::Null);
    function.result = if is_void {
        Type::Nothing
    } else {
        type_of(&results)
    };
    function
}

/// The narrowest usual type for all of these.
pub fn type_of(values: &[&Value]) -> Type {
    let any = |test: fn(&Value) -> bool| values.iter().any(|it| test(it));
    if any(|it| it.items().is_some()) {
        let items = Vec::from_iter(values.iter().filter_map(|it| it.items()).flatten());
        Type::List(type_of(&items).into())
    } else if any(|it| matches!(it, Value::Text(_))) {
        Type::Text
    } else if any(|it| matches!(it, Value::Bool(_))) {
        Type::Bool
    } else if any(Value::is_real) {
        Type::Real
    } else if any(|it| it.as_f64().is_some_and(|it| it.abs() > 2_147_483_648.0)) {
        Type::signed(64)
    } else {
        Type::signed(32)
    }
}
