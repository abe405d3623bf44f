//! What a source declares, in terms that all languages share.

use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// The source does not say.
    Any,
    /// `void`: the result is the first argument, changed in place.
    Nothing,
    Bool,
    Integer(RangeInclusive<i128>),
    Real,
    Letter,
    Text,
    List(Box<Type>),
    LinkedList,
    Tree,
    /// LeetCode's `Node`, which differs from problem to problem.
    Node,
    Unsupported,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
    /// The type as the source has it.
    pub written: String,
    pub has_default: bool,
}

/// A function, a method or a constructor.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub class: Option<String>,
    /// A constructor has its class's.
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// Where a case has them in another order: the line of each.
    pub order: Option<Vec<usize>>,
    pub result: Type,
    pub written_result: String,
    pub is_public: bool,
    /// Of a pair that encodes and decodes, the second. It gets this one's result, and gives the answer.
    pub undone_by: Option<String>,
    /// The words of its body, which show what it calls.
    pub mentions: Vec<String>,
}

/// What a driver does with a case.
#[derive(Clone, Debug)]
pub enum Call {
    Function(Declaration),
    Operations {
        constructor: Declaration,
        methods: Vec<Declaration>,
    },
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_')
        .filter(|it| !it.is_empty())
}

/// Sites spell one name as `city_map`, `cityMap` or `CityMap`, by the language.
pub fn are_alike(a: &str, b: &str) -> bool {
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    plain(a) == plain(b)
}

impl Type {
    pub fn signed(bits: u32) -> Self {
        Self::Integer(-1 << (bits - 1)..=i128::MAX >> (128 - bits))
    }

    pub fn unsigned(bits: u32) -> Self {
        Self::Integer(0..=(1 << bits) - 1)
    }

    /// Reads a type such as `const vector<vector<long long>>&`, given a language's words for a list, those that
    /// change nothing, and the meaning of what remains.
    pub fn read(
        written: &str,
        lists: &[&str],
        ignored: &[&str],
        simple: fn(&str) -> Option<Type>,
    ) -> Self {
        let mut depth = written.replace(' ', "").matches("[]").count();
        let mut rest = Vec::new();
        for word in words(written) {
            if lists.contains(&word) {
                depth += 1;
            } else if !ignored.contains(&word) {
                rest.push(word);
            }
        }
        let innermost = match rest.join(" ").as_str() {
            "ListNode" => Some(Self::LinkedList),
            "TreeNode" => Some(Self::Tree),
            "Node" | "_Node" => Some(Self::Node),
            rest => simple(rest),
        };
        match innermost {
            Some(kind) if depth < 10 => (0..depth).fold(kind, |inner, _| Self::List(inner.into())),
            _ => Self::Unsupported,
        }
    }

    /// What lies inside all its lists.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::List(inner) => inner.innermost(),
            _ => self,
        }
    }
}

impl Declaration {
    pub fn new(class: Option<&str>, name: &str) -> Self {
        Self {
            class: class.map(str::to_owned),
            name: name.to_owned(),
            parameters: Vec::new(),
            order: None,
            result: Type::Any,
            written_result: String::new(),
            is_public: true,
            undone_by: None,
            mentions: Vec::new(),
        }
    }

    pub fn takes(&self, count: usize) -> bool {
        let required = self.parameters.iter().filter(|it| !it.has_default);
        (required.count()..=self.parameters.len()).contains(&count)
    }

    pub fn names(&self) -> Vec<String> {
        self.parameters.iter().map(|it| it.name.clone()).collect()
    }

    /// Those of its parameters and of its result, each with its spelling.
    pub fn types(&self) -> impl Iterator<Item = (&Type, &str)> {
        let parameters = self.parameters.iter().map(|it| (&it.kind, &*it.written));
        parameters.chain([(&self.result, &*self.written_result)])
    }

    /// Whether its answer is its first argument after the call.
    pub fn changes_in_place(&self) -> bool {
        self.result == Type::Nothing && !self.parameters.is_empty()
    }
}

impl Call {
    /// Programmers calls every function `solution`, and supplies nothing. LeetCode supplies imports and node types.
    pub fn has_implicit_imports(&self) -> bool {
        !matches!(self, Self::Function(function) if function.name == "solution")
    }

    fn parameter(&self, at: usize) -> Option<&Type> {
        match self {
            Self::Function(function) => Some(&function.parameters.get(at)?.kind),
            Self::Operations { .. } => None,
        }
    }

    /// Other than those of a plain linked list.
    pub fn takes_nodes_at(&self, at: usize) -> bool {
        matches!(self.parameter(at), Some(Type::Tree | Type::Node))
    }

    pub fn takes_a_tree_at(&self, at: usize) -> bool {
        self.parameter(at) == Some(&Type::Tree)
    }
}
