//! Parses the items of one line, with their counts and conditions.

use super::{Parsed, Parser};
use crate::errors::{Fault, Form, Wanted};
use crate::syntax::lex::Token;
use crate::syntax::{Alternative, Condition, Count, Item, ItemKind, Rule, nearest};

impl Parser<'_> {
    pub(super) fn items(&mut self) -> Parsed<Vec<Item>> {
        let mut items = vec![self.item()?];
        loop {
            let glued = self.eat("~");
            if !glued && !self.eat(",") {
                return Ok(items);
            }
            items.push(Item {
                glued,
                ..self.item()?
            });
        }
    }

    fn item(&mut self) -> Parsed<Item> {
        let start = self.start();
        let name = self.name_before(":");
        let mut kind = match self.peek() {
            Token::Word("[") => self.nested(Self::array)?,
            Token::Word("string") if self.sees(1, "(") => self.nested(Self::string)?,
            Token::Word("permutation") if self.sees(1, "(") => self.nested(Self::permutation)?,
            _ => self.single()?,
        };
        let span = self.since(start);
        if self.sees(0, "where") {
            let (ItemKind::Array { conditions, .. }
            | ItemKind::String { conditions, .. }
            | ItemKind::Permutation { conditions, .. }) = &mut kind
            else {
                return Err(self.fail(Fault::WhereOnSingleValue));
            };
            while conditions.is_empty() || self.condition_follows() {
                self.at += 1;
                conditions.push(self.condition()?);
            }
        }
        Ok(Item {
            name,
            kind,
            glued: false,
            span,
        })
    }

    fn single(&mut self) -> Parsed<ItemKind> {
        let alternatives = self.list("|", Self::alternative)?;
        let mut except = Vec::new();
        if self.eat("except") {
            except = self.list("|", Self::expression)?;
        }
        Ok(ItemKind::Single {
            alternatives,
            except,
        })
    }

    fn alternative(&mut self) -> Parsed<Alternative> {
        let first = self.expression()?;
        if self.eat("..=") {
            Ok(Alternative::Range(first, self.expression()?))
        } else {
            Ok(Alternative::Value(first))
        }
    }

    fn array(&mut self) -> Parsed<ItemKind> {
        self.at += 1;
        let items = self.items()?;
        self.expect(";", Form::Array)?;
        let count = self.count()?;
        self.expect("]", Form::Array)?;
        Ok(ItemKind::Array {
            items,
            count,
            conditions: Vec::new(),
        })
    }

    fn string(&mut self) -> Parsed<ItemKind> {
        self.at += 2;
        let Token::Text { letters, .. } = self.peek().clone() else {
            return Err(self.unexpected(Wanted::Letters, Form::String));
        };
        self.at += 1;
        self.expect(",", Form::String)?;
        let count = self.count()?;
        self.expect(")", Form::String)?;
        Ok(ItemKind::String {
            letters,
            count,
            conditions: Vec::new(),
        })
    }

    fn permutation(&mut self) -> Parsed<ItemKind> {
        self.at += 2;
        let (first, last) = match self.alternative()? {
            Alternative::Value(last) => (None, last),
            Alternative::Range(first, last) => (Some(first), last),
        };
        self.expect(")", Form::Permutation)?;
        Ok(ItemKind::Permutation {
            first,
            last,
            conditions: Vec::new(),
        })
    }

    pub(super) fn count(&mut self) -> Parsed<Count> {
        let counter = self.name_before("in");
        match (counter, self.alternative()?) {
            (None, Alternative::Value(count)) => Ok(Count::Exactly(count)),
            (None, Alternative::Range(fewest, most)) => Ok(Count::Between(fewest, most)),
            (Some(counter), Alternative::Range(first, last)) => Ok(Count::Each {
                counter,
                first,
                last,
            }),
            (Some(_), Alternative::Value(_)) => {
                Err(self.unexpected(Wanted::Symbol("..="), Form::Counter))
            }
        }
    }

    /// Whether a comma and a condition come next, and not the line's next item.
    fn condition_follows(&mut self) -> bool {
        let before = self.at;
        let follows = self.eat(",")
            && !self.sees(1, ":")
            && !self.sees(0, "[")
            && !(self.sees(1, "(") && (self.sees(0, "string") || self.sees(0, "permutation")))
            && match self.condition() {
                Ok(Condition::Holds(expr)) => expr.is_condition(),
                Ok(Condition::Rule { .. }) | Err(_) => true,
            };
        self.at = before;
        follows
    }

    pub(super) fn condition(&mut self) -> Parsed<Condition> {
        let (first, start) = (self.at, self.start());
        let Some(rule) = Rule::ALL.into_iter().find(|rule| self.eat(rule.name())) else {
            return self.expression().map(Condition::Holds).map_err(|error| {
                if let Token::Word(word) = self.lexemes[first].token
                    && matches!(&error.fault, Fault::UnknownFunction { name, .. } if name == word)
                    && let Some(nearest) = nearest(word, Rule::ALL.map(Rule::name))
                {
                    let word = word.to_owned();
                    return Fault::UnknownRule { word, nearest }.at(&error.span);
                }
                error
            });
        };
        let mut fields = Vec::new();
        if self.eat("(") {
            fields = self.list(",", |parser| {
                parser
                    .name()
                    .ok_or_else(|| parser.unexpected(Wanted::Name, Form::Fields))
            })?;
            self.expect(")", Form::Bracket)?;
        }
        Ok(Condition::Rule {
            rule,
            fields,
            span: self.since(start),
        })
    }
}
