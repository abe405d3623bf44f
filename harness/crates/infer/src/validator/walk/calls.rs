//! Calls: testlib's checks, the standard library, and the validator's own functions.

use std::rc::Rc;

use harness_spec::syntax::{Function, Operator};

use super::{Inside, RETURNED, Walker};
use crate::validator::cpp::{self, Call, Expression, Statement};
use crate::validator::term::{FALSE, Term, UNKNOWN};

/// They give their one argument back, as far as terms go.
const CASTS: [&str; 16] = [
    "static_cast",
    "int",
    "long",
    "ll",
    "size_t",
    "char",
    "double",
    "__int128",
    "int64_t",
    "string",
    "pattern",
    "move",
    "bool",
    "unsigned",
    "ull",
    "uint64_t",
];
const CHANGING_METHODS: [&str; 14] = [
    "push_back",
    "emplace_back",
    "insert",
    "emplace",
    "push",
    "erase",
    "pop",
    "pop_back",
    "pop_front",
    "push_front",
    "clear",
    "assign",
    "append",
    "swap",
];
const CHANGING_FUNCTIONS: [&str; 9] = [
    "sort",
    "stable_sort",
    "reverse",
    "swap",
    "unique",
    "fill",
    "iota",
    "rotate",
    "getline",
];

/// The first and last letters of the ranges that `isdigit` and its like accept.
fn letter_ranges(name: &str) -> Option<&'static [u8]> {
    Some(match name {
        "isdigit" => b"09",
        "islower" => b"az",
        "isupper" => b"AZ",
        "isalpha" => b"azAZ",
        "isalnum" => b"azAZ09",
        "isxdigit" => b"afAF09",
        "isspace" => b"  \t\r",
        "isprint" => b" ~",
        "isgraph" => b"!~",
        _ => return None,
    })
}

/// The `a` of `a.begin()`.
fn container(iterator: &Expression) -> &Expression {
    match iterator {
        Expression::Call(Call {
            object: Some(object),
            name,
            ..
        }) if name == "begin" => object,
        other => other,
    }
}

fn digits(number: Term) -> Term {
    match number {
        Term::Integer(value) => Term::Text(value.to_string()),
        other => Term::Digits(other.into()),
    }
}

/// `format("[a-z]{%d}", n)` as a sum of texts.
fn formatted(shape: &str, values: &[Term]) -> Term {
    let mut pieces = shape.split('%');
    let mut text = Term::Text(pieces.next().unwrap_or_default().into());
    for (piece, value) in pieces.zip(values) {
        let rest = piece
            .trim_start_matches(['l', 'z'])
            .get(1..)
            .unwrap_or_default();
        let value = if let Term::Text(_) = value {
            value.clone()
        } else {
            digits(value.clone())
        };
        text = text
            .with(Operator::Add, value)
            .with(Operator::Add, Term::Text(rest.into()));
    }
    text
}

impl Walker {
    pub fn call(&mut self, call: &Call) -> Term {
        let name = call.name.as_str();
        match (name, &call.arguments[..], &call.object) {
            ("ensuref" | "ensure" | "assert", [holds, ..], _) => {
                let holds = self.evaluate(holds);
                self.check(call.lines.clone(), &holds);
            }
            ("quitif", [fails, ..], _) => {
                let holds = self.evaluate(fails).negated();
                self.check(call.lines.clone(), &holds);
            }
            ("quitf" | "quit", ..) => self.check(call.lines.clone(), &FALSE),
            _ if self.is_input_call(call) => return self.read(call),
            (_, _, Some(object)) => return self.method(object, call),
            _ if self.functions.contains_key(name) => return self.own_function(call),
            _ => return self.library_function(call),
        }
        UNKNOWN
    }

    /// Whether `test` holds for an expression in these statements or in a function that they call.
    pub fn reaches(&self, body: &[Statement], test: &mut dyn FnMut(&Expression) -> bool) -> bool {
        let (mut unseen, mut seen, mut found) = (vec![body], Vec::new(), false);
        while let Some(body) = unseen.pop() {
            cpp::visit(body, &mut |expression| {
                found |= test(expression);
                if let Expression::Call(Call {
                    object: None, name, ..
                }) = expression
                    && let Some(function) = self.functions.get(name)
                    && !seen.contains(&name)
                {
                    seen.push(name);
                    unseen.push(&function.body);
                }
            });
        }
        found
    }

    fn own_function(&mut self, call: &Call) -> Term {
        let returned = self.inline(&call.name, &call.arguments);
        let name = call.name.to_lowercase();
        match (
            &call.arguments[..],
            name.contains("prime") && name.starts_with("is"),
        ) {
            ([number], true) => Term::call(Function::Prime, vec![self.evaluate(number)]),
            _ => returned,
        }
    }

    pub fn inline(&mut self, name: &str, arguments: &[Expression]) -> Term {
        let values = self.evaluate_all(arguments);
        let is_recursive = self.calling.iter().any(|it| it == name);
        let Some(function) = self
            .functions
            .get(name)
            .filter(|_| !is_recursive)
            .map(Rc::clone)
        else {
            return Term::unknown(&values);
        };
        let returned = self.variables.len();
        self.declare(RETURNED, UNKNOWN);
        for (at, parameter) in function.parameters.iter().enumerate() {
            let default = parameter.default.as_ref().map(|value| self.evaluate(value));
            self.declare(
                &parameter.name,
                values.get(at).cloned().or(default).unwrap_or(UNKNOWN),
            );
        }
        self.calling.push(name.into());
        self.inside.push(Inside::Function);
        self.block(&function.body);
        self.inside.pop();
        self.calling.pop();

        let own = self.variables.split_off(returned);
        for (at, parameter) in function.parameters.iter().enumerate().take(arguments.len()) {
            if parameter.is_reference && own[at + 1].value != values[at] {
                self.assign(&arguments[at], own[at + 1].value.clone());
            }
        }
        match &own[0].value {
            Term::Unknown(_) => Term::unknown(values.iter().chain([&own[0].value])),
            known => known.clone(),
        }
    }

    /// How many rows a column has, or how many letters a string.
    pub fn size(&self, whole: &Term) -> Term {
        match whole {
            Term::Text(text) => Term::Integer(text.len() as i128),
            Term::Compound(parts) if parts.first().is_some_and(|it| self.is_column(&it.value)) => {
                self.size(&parts[0].value)
            }
            Term::Read(read) if read.indexes.is_empty() => match self.schema.fields[read.field]
                .path()
                .get(read.level)
            {
                Some(over) if !self.open.contains(over) => self.schema.loops[*over].count.clone(),
                _ => Term::unknown([whole]),
            },
            _ => Term::unknown([whole]),
        }
    }

    fn method(&mut self, object: &Expression, call: &Call) -> Term {
        let (whole, arguments) = (self.evaluate(object), self.evaluate_all(&call.arguments));
        let name = call.name.as_str();
        match (name, &arguments[..]) {
            ("size" | "length", []) => return self.size(&whole),
            ("empty", []) => return self.size(&whole).with(Operator::Eq, FALSE),
            ("c_str" | "data", []) => return whole,
            ("front", []) => return self.element(&whole, &FALSE),
            ("back", []) => return self.element(&whole, &self.size(&whole).plus(-1)),
            ("at", [index]) => return self.element(&whole, index),
            ("reserve" | "resize", _) => return UNKNOWN,
            _ => {}
        }
        let may_change = CHANGING_METHODS.contains(&name) || matches!(whole, Term::Unknown(_));
        if may_change && let Some(place) = self.place(object) {
            let row = if let [only] = &arguments[..] {
                only.clone()
            } else {
                Term::list(arguments.clone())
            };
            match self
                .column(&row, None)
                .filter(|_| name.ends_with("_back") && whole.fields().is_empty())
            {
                Some(column) => self.store(place, column),
                None => self.blur(place.variable, &[&place.indexes[..], &arguments].concat()),
            }
        }
        Term::unknown(arguments.iter().chain([&whole]))
    }

    fn library_function(&mut self, call: &Call) -> Term {
        let name = call.name.as_str();
        if let ("count" | "accumulate", [first, _, last]) = (name, &call.arguments[..]) {
            let (whole, last) = (self.evaluate(container(first)), self.evaluate(last));
            return self
                .fold(name == "count", &whole, &last)
                .unwrap_or_else(|| Term::unknown([&whole, &last]));
        }
        let arguments = self.evaluate_all(&call.arguments);
        if CHANGING_FUNCTIONS.contains(&name) {
            for argument in &call.arguments {
                if let Some(place) = self.place(container(argument)) {
                    self.blur(place.variable, &arguments);
                }
            }
        }
        let extreme = if name == "min" {
            Function::Min
        } else {
            Function::Max
        };
        match (name, &arguments[..]) {
            (_, [only]) if CASTS.contains(&name) => only.clone(),
            (_, [letter]) if letter_ranges(name).is_some() => {
                let ends = letter_ranges(name).unwrap_or_default().chunks(2);
                ends.fold(FALSE, |others, ends| {
                    let side =
                        |operator, end: u8| letter.clone().with(operator, Term::letter(&end));
                    others.with(
                        Operator::Or,
                        side(Operator::Ge, ends[0])
                            .with(Operator::And, side(Operator::Le, ends[1])),
                    )
                })
            }
            ("min" | "max", [_, _]) => Term::call(extreme, arguments),
            ("min" | "max", [Term::Compound(parts)]) => {
                let values = parts.iter().map(|part| part.value.clone());
                values
                    .reduce(|one, other| Term::call(extreme, vec![one, other]))
                    .unwrap_or(UNKNOWN)
            }
            ("abs" | "llabs" | "labs" | "fabs" | "fabsl", [_]) => {
                Term::call(Function::Abs, arguments)
            }
            ("gcd" | "__gcd", [_, _]) => Term::call(Function::Gcd, arguments),
            ("pow", [base, exponent]) => base.clone().with(Operator::Pow, exponent.clone()),
            ("to_string" | "toString" | "vtos", [number]) => digits(number.clone()),
            ("format", [Term::Text(shape), values @ ..]) => formatted(shape, values),
            ("make_pair" | "pair" | "make_tuple" | "tuple", _) => Term::list(arguments),
            (
                "stoi" | "stol" | "stoll" | "stoull" | "stoul" | "atoi" | "atoll" | "strtoll",
                [text, ..],
            ) => self.parse_number(text, false),
            ("stod" | "stold" | "stof" | "atof" | "strtod" | "strtold", [text, ..]) => {
                self.parse_number(text, true)
            }
            _ => Term::unknown(&arguments),
        }
    }

    /// `count(begin, end, last)`, or else `accumulate(begin, end, last)`.
    fn fold(&self, counts: bool, whole: &Term, last: &Term) -> Option<Term> {
        let Term::Read(read) = whole else { return None };
        let over = *self.schema.fields[read.field]
            .path()
            .get(read.level)
            .filter(|_| read.indexes.is_empty())?;
        let element = Term::read(read.field, read.level + 1);
        Some(match counts {
            true => element.count(last.clone(), over),
            false => Term::Sum(element.into(), over).with(Operator::Add, last.clone()),
        })
    }
}
