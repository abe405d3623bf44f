//! The arguments and results of a function problem, which are written in JSON.
//!
//! Numbers keep all their digits here, which a general JSON library would round to a `f64`.

use std::fmt;

const DEEPEST: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Integer(i64),
    /// A real, or an integer beyond 64 bits, as it was written.
    Number(String),
    Text(String),
    List(Vec<Value>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    Json,
    /// As statements have it, with `'a'`, `True`, `None` and `[1,]` too, and `#` and `_` as texts.
    Loose,
}

/// The byte at which a text stops being a value.
#[derive(Debug, PartialEq)]
pub struct Broken(pub usize);

impl Value {
    pub fn parse(text: &str, spelling: Spelling) -> Result<Self, Broken> {
        let (value, rest) = Self::parse_start(text, spelling)?;
        match rest.trim_start() {
            "" => Ok(value),
            rest => Err(Broken(text.len() - rest.len())),
        }
    }

    /// The value that a text starts with, and the text after it.
    pub fn parse_start(text: &str, spelling: Spelling) -> Result<(Self, &str), Broken> {
        let mut reader = Reader {
            rest: text,
            is_loose: spelling == Spelling::Loose,
        };
        match reader.value(0) {
            Some(value) => Ok((value, reader.rest)),
            None => Err(Broken(text.len() - reader.rest.len())),
        }
    }

    pub fn items(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn is_real(&self) -> bool {
        matches!(self, Self::Number(digits) if digits.contains(['.', 'e', 'E']))
    }

    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Integer(value) => Some(*value as f64),
            Self::Number(digits) => digits.parse().ok(),
            _ => None,
        }
    }

    /// Its start, for a message.
    pub fn brief(&self) -> String {
        const SHOWN: usize = 60;
        let mut text = self.to_string();
        if let Some((end, _)) = text.char_indices().nth(SHOWN) {
            text.replace_range(end.., "…");
        }
        text
    }
}

/// JSON with no blanks.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Number(digits) => f.write_str(digits),
            Self::Text(text) => serde_json::Value::from(text.as_str()).fmt(f),
            Self::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    f.write_str(if index == 0 { "" } else { "," })?;
                    item.fmt(f)?;
                }
                f.write_str("]")
            }
        }
    }
}

struct Reader<'a> {
    rest: &'a str,
    is_loose: bool,
}

impl Reader<'_> {
    fn take(&mut self, start: &str) -> bool {
        self.rest = self.rest.trim_start();
        let rest = self.rest.strip_prefix(start);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        self.rest = self.rest.trim_start();
        match self.rest.chars().next()? {
            '-' | '0'..='9' => self.number(),
            '[' if depth < DEEPEST => self.list(depth),
            '"' => self.text('"', '"'),
            '\'' if self.is_loose => self.text('\'', '\''),
            '“' if self.is_loose => self.text('“', '”'),
            mark @ ('#' | '_') if self.is_loose && depth > 0 => {
                self.rest = &self.rest[1..];
                Some(Value::Text(mark.into()))
            }
            _ => self.word(),
        }
    }

    fn word(&mut self) -> Option<Value> {
        let rest = self.rest.trim_start_matches(char::is_alphanumeric);
        let value = match (&self.rest[..self.rest.len() - rest.len()], self.is_loose) {
            ("null", _) | ("None", true) => Value::Null,
            ("true", _) | ("True" | "TRUE", true) => Value::Bool(true),
            ("false", _) | ("False" | "FALSE", true) => Value::Bool(false),
            _ => return None,
        };
        self.rest = rest;
        Some(value)
    }

    fn number(&mut self) -> Option<Value> {
        let is_part = |byte: &u8| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E');
        let length = self.rest.bytes().take_while(is_part).count();
        let digits = self.rest[..length].trim_end_matches('.');
        // `007` is no JSON, and in a statement it is a text.
        if let [b'0', b'0'..=b'9', ..] = digits.trim_start_matches('-').as_bytes() {
            return None;
        }
        let value = match digits.parse() {
            Ok(integer) => Value::Integer(integer),
            Err(_) if digits.parse::<f64>().is_ok() => Value::Number(digits.to_owned()),
            Err(_) => return None,
        };
        self.rest = &self.rest[digits.len()..];
        Some(value)
    }

    fn list(&mut self, depth: usize) -> Option<Value> {
        self.take("[");
        let mut items = Vec::new();
        loop {
            if (items.is_empty() || self.is_loose) && self.take("]") {
                return Some(Value::List(items));
            }
            items.push(self.value(depth + 1)?);
            if !self.take(",") {
                return self.take("]").then_some(Value::List(items));
            }
        }
    }

    fn text(&mut self, open: char, close: char) -> Option<Value> {
        let inside = &self.rest[open.len_utf8()..];
        let mut letters = inside.char_indices();
        let end = loop {
            match letters.next()? {
                (at, letter) if letter == close => break at,
                (_, '\\') => drop(letters.next()),
                (_, '\0'..='\x1f') => return None,
                _ => {}
            }
        };
        let written = &inside[..end];
        let text = if written.contains('\\') {
            match serde_json::from_str(&format!("\"{written}\"")) {
                Ok(text) => text,
                Err(_) if self.is_loose => written.to_owned(),
                Err(_) => return None,
            }
        } else {
            written.to_owned()
        };
        self.rest = &inside[end + close.len_utf8()..];
        Some(Value::Text(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_read_and_written_with_all_its_digits() {
        let text = r#"[ 1, -2.50, 123456789012345678901234567890, "가\"\n", [null, true], [] ]"#;
        let value = Value::parse(text, Spelling::Json).unwrap();
        assert_eq!(value.to_string(), text.replace(' ', ""));
    }

    #[test]
    fn only_a_statement_may_spell_loosely() {
        for (loose, json) in [("['a', True,]", r#"["a",true]"#), ("None", "null")] {
            assert!(Value::parse(loose, Spelling::Json).is_err());
            let value = Value::parse(loose, Spelling::Loose).unwrap();
            assert_eq!(value.to_string(), json);
        }
        assert_eq!(Value::parse("[1, 2", Spelling::Json), Err(Broken(5)));
        assert!(Value::parse(&"[".repeat(100_000), Spelling::Json).is_err());
    }
}
