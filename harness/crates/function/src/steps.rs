//! From a case to the steps that a driver takes. A case that does not fit is never the solution's fault.
//!
//! A step is a line: the number of what to call, then its arguments. A script gets the line as a JSON list. Any other
//! driver gets only numbers: a list is its length and its items, and a text is the list of its bytes.
//!
//! Where nodes are wanted, the argument is a list of three: the values of the new nodes, their links, and the node to
//! pass. All nodes of a test are numbered from 0, and -1 is none.

use std::fmt::Write;
use std::ops::Range;

use harness_compare::value::{Broken, Spelling, Value};

use super::binding::{Binding, Hidden};
use super::errors::{BadCase, Misfit};
use super::nodes::{Nodes, Shape};
use super::signature::{Call, Declaration, Parameter, Type, are_alike};

/// One case, ready for a driver.
#[derive(Default)]
pub struct Test {
    /// The driver's input. Those of several tests may follow each other.
    pub steps: String,
    /// The number of each step.
    pub(super) called: Vec<usize>,
    /// The values of the nodes that the driver makes.
    pub(super) nodes: Vec<Value>,
    /// The last node that an argument named by its value. A result then does the same.
    pub(super) named_node: Option<usize>,
    /// The first node that two lists share.
    pub(super) junction: Option<usize>,
    /// A graph as the case has it, with its neighbours in any order.
    pub(super) graph: Option<Vec<Value>>,
}

/// One line of a case.
struct Argument {
    value: Value,
    span: Range<usize>,
}

/// Whether each line is a value.
pub fn check_arguments(case: &str) -> Result<(), BadCase> {
    arguments(case).map(drop)
}

fn arguments(case: &str) -> Result<Vec<Argument>, BadCase> {
    let (mut arguments, mut start) = (Vec::new(), 0);
    for line in case.split_inclusive('\n') {
        let written = line.trim_end();
        match Value::parse(written, Spelling::Json) {
            _ if written.is_empty() => {}
            Ok(value) => arguments.push(Argument {
                value,
                span: start..start + written.len(),
            }),
            Err(Broken(at)) => {
                let (misfit, span) = (Misfit::NotAValue, start + at..start + at);
                return Err(BadCase { misfit, span });
            }
        }
        start += line.len();
    }
    Ok(arguments)
}

pub fn check_answer(answer: &str) -> Result<(), BadCase> {
    match Value::parse(answer.trim_end(), Spelling::Json) {
        Ok(_) => Ok(()),
        Err(Broken(at)) => Err(BadCase {
            misfit: Misfit::AnswerIsNotAValue,
            span: at..at,
        }),
    }
}

/// A fault, and the argument that has it.
struct Fault {
    why: Misfit,
    argument: usize,
}

impl Fault {
    fn at(argument: usize, why: Misfit) -> Self {
        Self { why, argument }
    }

    fn of_type(argument: usize, parameter: &Parameter, part: &Value) -> Self {
        let misfit = Misfit::WrongType {
            parameter: parameter.name.clone(),
            written: parameter.written.clone(),
            value: part.brief(),
        };
        Self::at(argument, misfit)
    }
}

impl Binding {
    pub fn test(&self, case: &str) -> Result<Test, BadCase> {
        let arguments = arguments(case)?;
        let values: Vec<&Value> = arguments.iter().map(|it| &it.value).collect();
        let mut writer = Writer {
            binding: self,
            test: Test::default(),
        };
        let written = match &self.call {
            Call::Function(function) => writer.function(function, &values),
            Call::Operations {
                constructor,
                methods,
            } => writer.operations(constructor, methods, &values),
        };
        written.map_err(|Fault { why, argument }| {
            let span = arguments.get(argument).map(|it| it.span.clone());
            BadCase {
                misfit: why,
                span: span.unwrap_or_default(),
            }
        })?;
        Ok(writer.test)
    }
}

struct Writer<'a> {
    binding: &'a Binding,
    test: Test,
}

impl Writer<'_> {
    fn function(&mut self, function: &Declaration, values: &[&Value]) -> Result<(), Fault> {
        self.step(0, Vec::new());
        let passed = match self.binding.hidden {
            Some(hidden) => self.joined(hidden, values).ok_or_else(|| {
                let whole = Value::List(values.iter().copied().cloned().collect());
                Fault::of_type(0, &function.parameters[0], &whole)
            })?,
            None => self.passed(function, values)?,
        };
        self.step(1, passed);
        Ok(())
    }

    fn operations(
        &mut self,
        constructor: &Declaration,
        methods: &[Declaration],
        values: &[&Value],
    ) -> Result<(), Fault> {
        let class = || constructor.name.clone();
        let malformed = |line| Fault::at(line, Misfit::NotOperations { class: class() });
        let [Value::List(names), Value::List(lists)] = values else {
            return Err(malformed(0));
        };
        if names.len() != lists.len() || names.is_empty() {
            return Err(malformed(0));
        }
        for (index, (name, list)) in names.iter().zip(lists).enumerate() {
            let (Value::Text(name), Value::List(list)) = (name, list) else {
                return Err(malformed(1));
            };
            let named = || (1..).zip(methods).filter(|it| are_alike(&it.1.name, name));
            let best = named().min_by_key(|(_, it)| (!it.takes(list.len()), it.name != *name));
            let (number, operation) = match best {
                _ if index == 0 && are_alike(name, &class()) => (0, constructor),
                _ if index == 0 => return Err(malformed(0)),
                Some(found) => found,
                None => {
                    let (class, name) = (class(), name.clone());
                    return Err(Fault::at(0, Misfit::NoSuchOperation { class, name }));
                }
            };
            let supported = self.binding.check_types(operation);
            supported.map_err(|error| Fault::at(0, Misfit::Uncallable(error)))?;
            let passed = self.passed(operation, &Vec::from_iter(list));
            self.step(number, passed.map_err(|fault| Fault::at(1, fault.why))?);
        }
        Ok(())
    }

    fn step(&mut self, number: usize, mut arguments: Vec<Value>) {
        arguments.insert(0, Value::Integer(number as i64));
        let steps = &mut self.test.steps;
        if self.binding.syntax.is_a_script() {
            let _ = write!(steps, "{}", Value::List(arguments));
        } else {
            arguments.iter().for_each(|it| write_numbers(it, steps));
        }
        steps.push('\n');
        self.test.called.push(number);
    }

    fn passed(&mut self, function: &Declaration, values: &[&Value]) -> Result<Vec<Value>, Fault> {
        if !function.takes(values.len()) {
            let misfit = Misfit::ArgumentCount {
                function: function.name.clone(),
                parameters: function.names(),
                given: values.len(),
            };
            return Err(Fault::at(function.parameters.len(), misfit));
        }
        let mut passed = Vec::new();
        for (index, parameter) in function.parameters.iter().enumerate() {
            let line = function.order.as_ref().map_or(index, |order| order[index]);
            if let Some(value) = values.get(line) {
                let argument = self.argument(value, &parameter.kind);
                passed.push(argument.map_err(|part| Fault::of_type(line, parameter, part))?);
            }
        }
        Ok(passed)
    }

    /// The error is the first part of the value that is not of its type.
    fn argument<'v>(&mut self, value: &'v Value, kind: &Type) -> Result<Value, &'v Value> {
        let argument = match (kind, self.binding.shape_of(kind), value) {
            (Type::List(inner), _, Value::List(items)) => {
                let items = items.iter().map(|item| self.argument(item, inner));
                Some(Value::List(items.collect::<Result<_, _>>()?))
            }
            (_, Some(shape), Value::List(items)) => {
                self.test.graph = (shape == Shape::Graph).then(|| items.clone());
                Nodes::read(shape, items).map(|nodes| self.made(&nodes, 0))
            }
            // After a tree, a number stands for its node with that value.
            (Type::Tree, ..) => {
                let node = self.test.nodes.iter().position(|it| it == value);
                node.map(|node| self.named(node))
            }
            _ => fits(value, kind).then(|| value.clone()),
        };
        argument.ok_or(value)
    }

    /// Has the driver pass a node that it has made already.
    fn named(&mut self, node: usize) -> Value {
        self.test.named_node = Some(node);
        let none = Value::List(Vec::new());
        Value::List(vec![none.clone(), none, Value::Integer(node as i64)])
    }

    /// Has the driver make these nodes, and pass one of them.
    fn made(&mut self, nodes: &Nodes, passed: usize) -> Value {
        let first = self.test.nodes.len();
        let number = |node: Option<usize>| Value::Integer(node.map_or(-1, |it| it as i64));
        let row = |links: &Vec<Option<usize>>| {
            let links = links.iter().map(|link| number(link.map(|it| first + it)));
            Value::List(links.collect())
        };
        let passed = (!nodes.values.is_empty()).then_some(first + passed);
        self.test.nodes.extend_from_slice(&nodes.values);
        Value::List(vec![
            Value::List(nodes.values.clone()),
            Value::List(nodes.links.iter().map(row).collect()),
            number(passed),
        ])
    }

    /// The arguments, with their lists joined as the hidden ones say.
    fn joined(&mut self, hidden: Hidden, values: &[&Value]) -> Option<Vec<Value>> {
        let list = |value: &Value| Nodes::read(Shape::List, value.items()?);
        let place = |value: &Value| match value {
            Value::Integer(place) => usize::try_from(*place).ok(),
            _ => None,
        };
        match (hidden, values) {
            (Hidden::Cycle, [head, Value::Integer(-1)]) => Some(vec![self.made(&list(head)?, 0)]),
            (Hidden::Cycle, [head, position]) => {
                let mut nodes = list(head)?;
                nodes.links.last_mut()?[0] = Some(place(position)?);
                nodes.are_closed().then(|| vec![self.made(&nodes, 0)])
            }
            (Hidden::InnerNode, [head, value]) => {
                let nodes = list(head)?;
                let inner = nodes.values.iter().position(|it| it == *value)?;
                let argument = self.made(&nodes, inner);
                self.test.named_node = Some(inner);
                Some(vec![argument])
            }
            (Hidden::Junction, [_, a, b, skip_a, skip_b]) => {
                let (a, b) = (a.items()?, b.items()?);
                let (skip_a, skip_b) = (place(skip_a)?, place(skip_b)?);
                if a.is_empty() || b.is_empty() || a.get(skip_a..)? != b.get(skip_b..)? {
                    return None;
                }
                // One list of both, with the links mended where they meet.
                let mut nodes = Nodes::read(Shape::List, &[a, &b[..skip_b]].concat())?;
                nodes.links[a.len() - 1][0] = None;
                self.test.junction = Some(skip_a).filter(|&it| it < a.len());
                let mut second = skip_a;
                if skip_b > 0 {
                    nodes.links.last_mut()?[0] = self.test.junction;
                    second = a.len();
                }
                Some(vec![self.made(&nodes, 0), self.named(second)])
            }
            _ => None,
        }
    }
}

fn fits(value: &Value, kind: &Type) -> bool {
    match (kind, value) {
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
    }
}

fn write_numbers(value: &Value, line: &mut String) {
    let _ = match value {
        Value::List(items) => {
            let _ = write!(line, "{} ", items.len());
            return items.iter().for_each(|item| write_numbers(item, line));
        }
        Value::Text(text) => {
            let _ = write!(line, "{} ", text.len());
            text.bytes().try_for_each(|byte| write!(line, "{byte} "))
        }
        Value::Bool(truth) => write!(line, "{} ", u8::from(*truth)),
        _ => write!(line, "{value} "),
    };
}
