//! A YAML file as a tree of texts. `yaml["limits"]["memory"]` is `Null` where something on the way is missing.

use std::collections::BTreeMap;
use std::ops::Index;
use std::str::Chars;

use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

use super::errors::YamlError;
use super::limits::LARGEST_SMALL_FILE;
use super::tree::Tree;
use crate::model::{Context, Result};

const DEEPEST: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Yaml {
    Null,
    Text(String),
    List(Vec<Yaml>),
    Map(BTreeMap<String, Yaml>),
}

impl Index<&str> for Yaml {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(&Self::Null)
    }
}

impl Yaml {
    /// A file that does not exist is `Null`.
    pub fn read(tree: &Tree, path: &str) -> Result<Self> {
        if !tree.files.contains_key(path) {
            return Ok(Self::Null);
        }
        Self::parse(&tree.text(path, LARGEST_SMALL_FILE)?)
            .with_context(|| YamlError::InvalidFile(path.into()))
    }

    pub fn parse(text: &str) -> Result<Self, YamlError> {
        // After a colon or in an indent, it would silently make another key.
        let text = text.replace('\u{a0}', " ");
        let mut reader = Reader {
            parser: Parser::new_from_str(&text),
            anchors: BTreeMap::new(),
            copied: 0,
        };
        Ok(reader.value(0)?.unwrap_or(Self::Null))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        match self {
            Self::Map(entries) => entries.get(key),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_true(&self) -> bool {
        self.text()
            .is_some_and(|text| ["true", "yes"].contains(&text.to_lowercase().as_str()))
    }

    /// The texts of a list as they are, or the words of one text.
    pub fn words(&self) -> Vec<String> {
        match self {
            Self::Text(text) => text.split_whitespace().map(Into::into).collect(),
            Self::List(items) => items
                .iter()
                .filter_map(Self::text)
                .map(Into::into)
                .collect(),
            Self::Null | Self::Map(_) => Vec::new(),
        }
    }

    pub fn entries(&self) -> Vec<(&str, &Self)> {
        match self {
            Self::Map(entries) => entries
                .iter()
                .map(|(key, value)| (key.as_str(), value))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// About the bytes that it takes to spell it out, if it is not too deep at this depth.
    fn size(&self, depth: usize) -> Result<usize, YamlError> {
        check_depth(depth)?;
        let mut size = 1 + self.text().map_or(0, str::len);
        if let Self::List(items) = self {
            for item in items {
                size += item.size(depth + 1)?;
            }
        }
        for (key, value) in self.entries() {
            size += key.len() + value.size(depth + 1)?;
        }
        Ok(size)
    }
}

fn check_depth(depth: usize) -> Result<(), YamlError> {
    if depth > DEEPEST {
        return Err(YamlError::TooDeep { limit: DEEPEST });
    }
    Ok(())
}

/// The library's own tree would copy aliases without bound.
struct Reader<'a> {
    parser: Parser<Chars<'a>>,
    anchors: BTreeMap<usize, Yaml>,
    /// The size of all that anchors and aliases have repeated.
    copied: usize,
}

impl Reader<'_> {
    /// The next value, or `None` at the end of a list, a map or the file.
    fn value(&mut self, depth: usize) -> Result<Option<Yaml>, YamlError> {
        check_depth(depth)?;
        let (event, _) = self
            .parser
            .next_token()
            .map_err(|error| YamlError::Syntax {
                line: error.marker().line(),
                column: error.marker().col() + 1,
                detail: error.info().into(),
            })?;
        let (value, anchor) = match event {
            Event::StreamStart | Event::DocumentStart => return self.value(depth),
            Event::Scalar(text, TScalarStyle::Plain, anchor, _)
                if ["", "~", "null"].contains(&text.as_str()) =>
            {
                (Yaml::Null, anchor)
            }
            Event::Scalar(text, _, anchor, _) => (Yaml::Text(text), anchor),
            Event::SequenceStart(anchor, _) => (self.list(depth + 1)?, anchor),
            Event::MappingStart(anchor, _) => (self.map(depth + 1)?, anchor),
            Event::Alias(anchor) => {
                let value = self.anchors.get(&anchor).cloned().unwrap_or(Yaml::Null);
                self.count_copy(&value, depth)?;
                return Ok(Some(value));
            }
            _ => return Ok(None),
        };
        // The parser numbers anchors from 1.
        if anchor > 0 {
            self.count_copy(&value, depth)?;
            self.anchors.insert(anchor, value.clone());
        }
        Ok(Some(value))
    }

    fn list(&mut self, depth: usize) -> Result<Yaml, YamlError> {
        let mut items = Vec::new();
        while let Some(item) = self.value(depth)? {
            items.push(item);
        }
        Ok(Yaml::List(items))
    }

    fn map(&mut self, depth: usize) -> Result<Yaml, YamlError> {
        let mut entries = BTreeMap::new();
        while let Some(key) = self.value(depth)? {
            match (
                key.text().unwrap_or_default(),
                self.value(depth)?.unwrap_or(Yaml::Null),
            ) {
                ("<<", Yaml::Map(inherited)) => {
                    for (key, value) in inherited {
                        entries.entry(key).or_insert(value);
                    }
                }
                (key, value) => {
                    entries.insert(key.to_owned(), value);
                }
            }
        }
        Ok(Yaml::Map(entries))
    }

    fn count_copy(&mut self, value: &Yaml, depth: usize) -> Result<(), YamlError> {
        self.copied += value.size(depth)?;
        if self.copied as u64 > LARGEST_SMALL_FILE.0 {
            return Err(YamlError::TooLarge {
                limit: LARGEST_SMALL_FILE,
            });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maps_lists_and_aliases_are_read() {
        let text =
            "a: &x\n  b: 1 # one\n  c: [p, 'q r']\nd: {b: 2, <<: *x}\ne:\nf.g: \"null\"\nh: q r\n";
        let yaml = Yaml::parse(text).unwrap();
        assert_eq!(
            [
                &yaml["a"]["b"],
                &yaml["d"]["b"],
                &yaml["e"]["z"],
                &yaml["f.g"]
            ]
            .map(Yaml::text),
            [Some("1"), Some("2"), None, Some("null")]
        );
        assert_eq!(yaml["d"]["c"].words(), ["p", "q r"]);
        assert_eq!(yaml["h"].words(), ["q", "r"]);
    }

    #[test]
    fn aliases_that_multiply_or_nest_without_end_are_refused() {
        let chain = |copies: usize| {
            let levels = (1..99).map(|n| {
                format!(
                    "k{n}: &k{n} [{}]\n",
                    format!("*k{}, ", n - 1).repeat(copies)
                )
            });
            Yaml::parse(&format!("k0: &k0 x\n{}", levels.collect::<String>()))
        };
        assert!(matches!(chain(3), Err(YamlError::TooLarge { .. })));
        assert!(matches!(chain(1), Err(YamlError::TooDeep { .. })));
        assert!(matches!(
            Yaml::parse(&"- ".repeat(9999)),
            Err(YamlError::TooDeep { .. })
        ));
    }

    #[test]
    fn a_no_break_space_is_a_blank() {
        let document = Yaml::parse("limits:\n\u{a0}\u{a0}memory:\u{a0}256").unwrap();
        assert!(document.get("limits").unwrap().get("memory").is_some());
    }
}
