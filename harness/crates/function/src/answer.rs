//! From what a driver reports to the answer, as the site would show it.
//!
//! A driver writes one JSON value a line to [`RESULTS`]: each step's result, and then the first argument if that is
//! wanted. It writes a node as a list of four: a NUL and its class, the values of all that can be reached from it,
//! their links, and for each its number among the nodes of the test, or -1 if the solution made it.

use harness_compare::value::{Spelling, Value};

use super::binding::{Binding, FirstArgument, Hidden};
use super::nodes::{Nodes, Shape};
use super::signature::{Call, Declaration, Type};
use super::steps::Test;

/// In the driver's current folder. So nothing that the solution prints can be taken for its answer.
pub const RESULTS: &str = "harness-results";
/// The answer of a function that should copy its argument, and returns one of its nodes.
const NOT_A_COPY: &str = "not a copy";

/// What a driver reported of one node.
struct Reached {
    shape: Shape,
    nodes: Nodes,
    origins: Vec<Option<usize>>,
}

impl Binding {
    /// Takes one test's lines. `None` if they end early.
    pub fn answer(&self, test: &Test, lines: &mut dyn Iterator<Item = &str>) -> Option<String> {
        let mut next = || {
            let line = lines.next()?;
            // What is no JSON, such as `NaN`, is shown as it is and equals nothing.
            Some(Value::parse(line, Spelling::Json).unwrap_or_else(|_| Value::Number(line.into())))
        };
        next()?;
        let answer = match &self.call {
            Call::Function(function) => {
                let result = next()?;
                match self.first_argument {
                    Some(part) => self.with_argument(function, test, part, result, next()?),
                    None => self.result(function, test, result),
                }
            }
            Call::Operations { methods, .. } => {
                let mut results = vec![Value::Null];
                for step in &test.called[1..] {
                    results.push(self.shown(next()?, &methods[step - 1].result, test));
                }
                Value::List(results)
            }
        };
        Some(format!("{answer}\n"))
    }

    fn result(&self, function: &Declaration, test: &Test, result: Value) -> Value {
        let first = function.parameters.first().map(|it| &it.kind);
        let takes_nodes = first.filter(|it| self.shape_of(it).is_some());
        match (self.hidden, &result, self.reached(&result)) {
            (Some(Hidden::Cycle), Value::Null, _) if function.result != Type::Bool => {
                Value::Integer(-1)
            }
            (Some(Hidden::Cycle), _, Some(reached)) => match reached.origins[0] {
                Some(position) => Value::Integer(position as i64),
                None => reached.nodes.written(Shape::List),
            },
            (Some(Hidden::Junction), Value::Null, _) => Value::Integer(0),
            // An equal value before the junction is not the junction.
            (Some(Hidden::Junction), _, Some(reached)) if !is_junction(&reached, test) => {
                reached.nodes.written(Shape::List)
            }
            (_, Value::Null, _) if function.result == Type::Any => {
                self.shown(result, takes_nodes.unwrap_or(&Type::Any), test)
            }
            _ => self.shown(result, &function.result, test),
        }
    }

    fn with_argument(
        &self,
        function: &Declaration,
        test: &Test,
        part: FirstArgument,
        result: Value,
        argument: Value,
    ) -> Value {
        if let (Some(Hidden::InnerNode), Some(inner)) = (self.hidden, test.named_node) {
            let rest = self.reached(&argument).map(|it| it.nodes.written(it.shape));
            let rest = rest.as_ref().and_then(Value::items).unwrap_or_default();
            return Value::List([&test.nodes[..inner], rest].concat());
        }
        let argument = self.shown(argument, &function.parameters[0].kind, test);
        match (part, &result, argument.items()) {
            (FirstArgument::Whole, ..) | (FirstArgument::UnlessThereIsAResult, Value::Null, _) => {
                argument
            }
            (FirstArgument::Prefix, Value::Integer(length), Some(items)) => {
                let prefix = usize::try_from(*length).ok().and_then(|it| items.get(..it));
                prefix.map_or(result, |items| Value::List(items.to_vec()))
            }
            _ => self.result(function, test, result),
        }
    }

    /// The site shows a value by its declared type.
    fn shown(&self, value: Value, kind: &Type, test: &Test) -> Value {
        let is_by_value = test.named_node.is_some() && !matches!(kind, Type::List(_));
        if let Some(mut reached) = self.reached(&value) {
            return if self.wants_a_copy && reached.origins.iter().any(Option::is_some) {
                Value::Text(NOT_A_COPY.into())
            } else if is_by_value {
                reached.nodes.values.swap_remove(0)
            } else {
                as_given(reached.nodes.written(reached.shape), test)
            };
        }
        match (value, kind) {
            (_, Type::Nothing) => Value::Null,
            (Value::List(items), _) => {
                let inner = match kind {
                    Type::List(inner) => inner,
                    _ => &Type::Any,
                };
                Value::List(Vec::from_iter(
                    items.into_iter().map(|it| self.shown(it, inner, test)),
                ))
            }
            (Value::Null, Type::List(_)) => Value::List(Vec::new()),
            (Value::Null, Type::LinkedList | Type::Tree | Type::Node) if !is_by_value => {
                Value::List(Vec::new())
            }
            (Value::Null, Type::Bool) => Value::Bool(false),
            (Value::Integer(number), Type::Bool) => Value::Bool(number != 0),
            (Value::Bool(truth), Type::Integer(_)) => Value::Integer(truth.into()),
            (value, _) => value,
        }
    }

    fn reached(&self, value: &Value) -> Option<Reached> {
        let [Value::Text(class), values, links, origins] = value.items()? else {
            return None;
        };
        let class = class.strip_prefix('\0')?;
        let mut shapes = [Shape::List, Shape::Tree].into_iter().chain(self.node);
        let numbers = |list: &Value| {
            let number = |it: &Value| it.as_f64().filter(|&it| it >= 0.0).map(|it| it as usize);
            Some(list.items()?.iter().map(number).collect::<Vec<_>>())
        };
        let reached = Reached {
            shape: shapes.find(|it| it.class() == class)?,
            nodes: Nodes {
                values: values.items()?.to_vec(),
                links: links.items()?.iter().map(numbers).collect::<Option<_>>()?,
            },
            origins: numbers(origins)?,
        };
        let count = reached.nodes.values.len();
        (count > 0 && reached.origins.len() == count && reached.nodes.are_closed())
            .then_some(reached)
    }
}

fn is_junction(reached: &Reached, test: &Test) -> bool {
    reached.origins[0].is_some() && reached.origins[0] == test.junction
}

/// The graph of the case, if the result is that graph with its neighbours in another order.
fn as_given(result: Value, test: &Test) -> Value {
    match &test.graph {
        Some(given)
            if Nodes::read(Shape::Graph, given)
                .is_some_and(|it| it.written(Shape::Graph) == result) =>
        {
            Value::List(given.clone())
        }
        _ => result,
    }
}
