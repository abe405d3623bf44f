//! The calls on `inf`, each of which makes a field.

use harness_spec::syntax::Operator;

use super::Walker;
use crate::validator::cpp::{Call, Expression};
use crate::validator::pattern::{self, Form, UNLIMITED};
use crate::validator::range::Range;
use crate::validator::schema::{Check, Field, Kind, Node};
use crate::validator::term::{FALSE, FieldId, Term, UNKNOWN};

/// Where the validator allows any number of decimals, few are the safest for a solution.
const USUAL_DECIMALS: u32 = 2;
/// More single letters than this read better as a string of one letter.
const MOST_LETTERS_AS_WORDS: usize = 16;

/// One of testlib's methods, such as `readInt`.
struct Reader {
    /// Which of its arguments is the field's name.
    name_at: usize,
    /// The bounds of its value or length, if it is given none.
    widest: Range,
}

impl Reader {
    fn named(method: &str) -> Option<Reader> {
        let (name_at, low, high) = match method {
            "Int" | "Integer" => (2, i32::MIN.into(), i32::MAX.into()),
            "Long" => (2, i64::MIN.into(), i64::MAX.into()),
            "UnsignedLong" => (2, 0, i64::MAX.into()),
            "Double" | "Real" => (2, -1_000_000_000, 1_000_000_000),
            "StrictDouble" | "StrictReal" => (4, -1_000_000_000, 1_000_000_000),
            "Token" | "Word" | "Line" | "String" => (1, 0, UNLIMITED),
            _ => return None,
        };
        let widest = Range { low, high };
        Some(Reader { name_at, widest })
    }
}

/// The name in `"a[i]"`, `"a_i"` or `"a_" + to_string(i)`.
fn plain_name(name: &Term) -> Option<String> {
    let Term::Text(text) = name.split(Operator::Add)[0] else {
        return None;
    };
    let text = text.replace([' ', '-'], "_");
    let mut name = text
        .split(|it: char| !it.is_ascii_alphanumeric() && it != '_')
        .next()?;
    for suffix in ["_", "_j", "_i", "_ij"] {
        name = name.strip_suffix(suffix).unwrap_or(name);
    }
    Some(name.to_owned()).filter(|name| name.starts_with(char::is_alphabetic))
}

impl Walker {
    pub fn is_input_call(&self, call: &Call) -> bool {
        let is_stream =
            matches!(call.object.as_deref(), Some(Expression::Name(name)) if name == "inf");
        is_stream || call.object.is_some() && call.name.starts_with("read")
    }

    /// A field that the validator does not name takes the name of its first variable.
    pub fn name_after(&mut self, variable: &str, value: &Term) {
        if let Term::Read(read) = value
            && self.unnamed.contains(&read.field)
        {
            self.unnamed.retain(|&field| field != read.field);
            self.schema.fields[read.field].name = variable.into();
        }
    }

    pub fn read(&mut self, call: &Call) -> Term {
        let arguments = self.evaluate_all(&call.arguments);
        let method = call.name.strip_prefix("read").unwrap_or(&call.name);
        match (method, &arguments[..]) {
            ("eof" | "seekEof" | "eoln" | "seekEoln", _) => return Term::AtEnd,
            ("Space", _) | ("Char", [Term::Integer(32)]) => self.nodes.push(Node::Blank),
            ("Eoln", _) | ("Char", [Term::Integer(10)]) => self.nodes.push(Node::LineEnd),
            (_, [count, rest @ ..]) if method.ends_with('s') => {
                let count = self.usable_count(count);
                let id = self.schema.add_loop(count, FALSE);
                let mut value = UNKNOWN;
                self.open.push(id);
                let body = self.nodes_of(|walker| {
                    value = walker.read_one(&method[..method.len() - 1], rest, call)
                });
                let column = self.column(&value, None);
                self.open.pop();
                self.nodes.push(Node::Loop(id, body));
                return column.unwrap_or(UNKNOWN);
            }
            _ => return self.read_one(method, &arguments, call),
        }
        UNKNOWN
    }

    fn read_one(&mut self, method: &str, arguments: &[Term], call: &Call) -> Term {
        let Some(reader) = Reader::named(method) else {
            return UNKNOWN;
        };
        let id = self.schema.fields.len();
        let mut field = Field::new("x".into(), Kind::Integer, self.open.clone());
        match arguments.get(reader.name_at).and_then(plain_name) {
            Some(name) => field.name = name,
            None => self.unnamed.push(id),
        }
        let is_line = matches!(method, "Line" | "String");
        if is_line || matches!(method, "Token" | "Word") {
            field.letters = Some(self.schema.add_loop(Term::Length(id), FALSE));
            set_pattern(&mut field, arguments.first(), is_line);
        } else {
            set_bounds(&mut field, method, arguments, reader.widest);
        }
        self.schema.add_field(field);
        let doubts = self.replace_unknown_bounds(id, reader.widest);
        self.checks.extend(doubts.into_iter().map(|holds| Check {
            lines: call.lines.clone(),
            holds,
            is_read: true,
        }));
        self.nodes.push(Node::Field(id));
        if is_line {
            self.nodes.push(Node::LineEnd);
        }
        self.schema.value(id)
    }

    /// Gives what the read may still fail on: a bound that is not understood is a check like any other.
    fn replace_unknown_bounds(&mut self, id: FieldId, widest: Range) -> Vec<Term> {
        let Field {
            low, high, letters, ..
        } = self.schema.fields[id].clone();
        let bounded = letters.map_or(self.schema.value(id), |_| Term::Length(id));
        let mut doubts = vec![Term::unknown([&bounded])];
        if !self.schema.is_known_before(&low, id) {
            let first = self.first_row_bound(&low, id);
            self.schema.fields[id].low = first.unwrap_or(widest.low.max(0).into());
            doubts.push(bounded.clone().with(Operator::Ge, low));
        }
        if !self.schema.is_known_before(&high, id) {
            let least = self.schema.fields[id].low.clone();
            self.schema.fields[id].high = match self.first_row_bound(&high, id) {
                Some(first) if !self.schema.is_at_most(&first, &least) => first,
                first => {
                    self.schema.unlimited.push(id);
                    let most = self.schema.range(&high).high.min(widest.high);
                    first.map_or(most.into(), |_| least)
                }
            };
            doubts.push(bounded.with(Operator::Le, high));
        }
        doubts
    }

    /// A bound such as `previous + 1`, as it is in the first row.
    fn first_row_bound(&self, bound: &Term, id: FieldId) -> Option<Term> {
        let first = bound.replace(&mut |part| match part {
            Term::Carried(carried) => Some((*carried.start).clone()),
            Term::Counter(over) => Some(self.schema.loops[*over].first.clone()),
            _ => None,
        });
        Some(self.schema.without_foregone_parts(&first))
            .filter(|first| self.schema.is_known_before(first, id))
    }

    /// A token that is given to `stoi` or `stod` is a number from then on.
    pub fn parse_number(&mut self, text: &Term, is_real: bool) -> Term {
        let field = match text {
            Term::Read(read) if self.schema.is_whole_value(read) => {
                &mut self.schema.fields[read.field]
            }
            _ => return Term::unknown([text]),
        };
        match &field.kind {
            Kind::Text(forms) => {
                let Some(numbers) = pattern::numbers(&forms[0]) else {
                    return Term::unknown([text]);
                };
                let decimals = if is_real {
                    numbers.decimals.unwrap_or(USUAL_DECIMALS)
                } else {
                    0
                };
                let has_zero =
                    pattern::words(&forms[1..]).is_some_and(|words| words.contains(&"0".into()));
                let low = if has_zero {
                    numbers.low.min(0)
                } else {
                    numbers.low
                };
                field.set_range(Kind::number(decimals), low.into(), numbers.high.into());
                text.clone()
            }
            Kind::Words(_) => Term::unknown([text]),
            _ => text.clone(),
        }
    }
}

fn set_bounds(field: &mut Field, method: &str, arguments: &[Term], widest: Range) {
    let is_real = method.ends_with("Double") || method.ends_with("Real");
    let bound = |at: usize, widest: i128| match arguments.get(at) {
        Some(Term::Real(value)) if !is_real => Term::Integer(*value as i128),
        given => given.cloned().unwrap_or(widest.into()),
    };
    (field.low, field.high) = (bound(0, widest.low), bound(1, widest.high));
    if is_real {
        let most = arguments.get(3).filter(|_| method.starts_with("Strict"));
        let decimals = most
            .and_then(Term::integer)
            .map_or(USUAL_DECIMALS, |most| most.clamp(0, 9) as u32);
        field.kind = Kind::Real { decimals };
    }
}

fn set_pattern(field: &mut Field, pattern: Option<&Term>, is_line: bool) {
    let parse = |pattern: &Term| pattern::parse(pattern, is_line);
    let mut forms: Vec<Form> = pattern
        .and_then(parse)
        .or_else(|| parse(&Term::Text("[^]+".into())))
        .unwrap_or_default();
    if let Some(words) = pattern::words(&forms)
        && (words.len() <= MOST_LETTERS_AS_WORDS || forms.len() > 1)
    {
        field.kind = Kind::Words(words);
        return;
    }
    // The form with the most to choose from comes first.
    let variety = |form: &Form| {
        form.iter()
            .map(|run| run.longest.integer().unwrap_or(UNLIMITED) * run.letters.len() as i128)
            .sum::<i128>()
    };
    forms.sort_by_key(|form| -variety(form));
    field.set_forms(forms);
    if field.low == FALSE && !is_line {
        field.low = Term::Integer(1);
    }
}
