//! One source's call, together with what the site does around it.

use super::errors::{FunctionError, Lack};
use super::nodes::Shape;
use super::signature::{Call, Declaration, Type};
use super::{Driver, Form, Syntax, choice, lacks};

#[derive(Clone, Debug)]
pub struct Binding {
    pub call: Call,
    pub(super) syntax: Syntax,
    pub(super) node: Option<Shape>,
    pub(super) hidden: Option<Hidden>,
    pub(super) wants_a_copy: bool,
    pub(super) first_argument: Option<FirstArgument>,
    /// Known from the text alone to be a likely reason for any failure.
    pub(super) lack: Option<Lack>,
}

/// A case has more than is passed: the rest says how its lists are joined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hidden {
    /// `head, pos`: the last node leads back to that position.
    Cycle,
    /// `head, node`: only the node with that value is passed.
    InnerNode,
    /// `intersectVal, listA, listB, skipA, skipB`: the lists share what follows the skipped nodes.
    Junction,
}

/// How the first argument, as the call leaves it, is part of the answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FirstArgument {
    Whole,
    /// For a function that does not say whether it has a result.
    UnlessThereIsAResult,
    /// As many items as the function returns.
    Prefix,
}

impl Binding {
    pub(super) fn new(
        driver: &Driver,
        source: &str,
        syntax: Syntax,
    ) -> Result<Self, FunctionError> {
        let declared = (syntax.support().declarations)(source);
        let mut binding = Self {
            call: choice::choose(&declared, driver)?,
            syntax,
            node: driver.conventions.node_in(source),
            hidden: None,
            wants_a_copy: driver.conventions.wants_a_copy,
            first_argument: None,
            lack: None,
        };
        if binding.call.has_implicit_imports() {
            binding.lack = lacks::seen_in(source, syntax);
            if let Call::Function(function) = &mut binding.call {
                binding.hidden = hidden(driver, function);
                type_the_nodes(function, binding.hidden, driver.conventions.node);
            }
        }
        if let Call::Function(function) = &binding.call {
            binding.first_argument = first_argument(driver, function);
        }
        // A method that a case never names may have any type, so methods are checked with the case.
        let (Call::Function(first)
        | Call::Operations {
            constructor: first, ..
        }) = &binding.call;
        binding.check_types(first)?;
        Ok(binding)
    }

    /// Whether a driver can pass its arguments and report its result.
    pub(super) fn check_types(&self, function: &Declaration) -> Result<(), FunctionError> {
        let is_beyond = |kind: &Type| match kind.innermost() {
            Type::Node => self.node.is_none() || self.syntax == Syntax::Rust,
            kind => *kind == Type::Unsupported,
        };
        match function.types().find(|(kind, _)| is_beyond(kind)) {
            Some((_, written)) => Err(FunctionError::UnsupportedType {
                function: function.name.clone(),
                written: written.to_owned(),
            }),
            None => Ok(()),
        }
    }

    pub(super) fn shape_of(&self, kind: &Type) -> Option<Shape> {
        match kind {
            Type::LinkedList => Some(Shape::List),
            Type::Tree => Some(Shape::Tree),
            Type::Node => self.node,
            _ => None,
        }
    }

    /// The kinds of nodes that pass between the driver and the solution.
    pub(super) fn shapes(&self) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for (_, function) in self.steps() {
            for (kind, _) in function.types() {
                let shape = self.shape_of(kind.innermost());
                shapes.extend(shape.filter(|it| !shapes.contains(it)));
            }
        }
        shapes
    }

    /// What a driver can be asked to do, by number. Step 0 starts a test: it makes the object, if there is a class.
    pub(super) fn steps(&self) -> Vec<(usize, Declaration)> {
        let all = match &self.call {
            Call::Function(function) => {
                let class = function.class.as_deref();
                let start = Declaration::new(class, class.unwrap_or_default());
                vec![start, function.clone()]
            }
            Call::Operations {
                constructor,
                methods,
            } => [std::slice::from_ref(constructor), methods].concat(),
        };
        let numbered = all.into_iter().enumerate();
        numbered
            .filter(|(_, it)| self.check_types(it).is_ok())
            .collect()
    }

    /// Whether a driver reports the first argument after this step's result.
    pub(super) fn shows_first_argument(&self, step: usize) -> bool {
        step > 0 && self.first_argument.is_some()
    }
}

fn hidden(driver: &Driver, function: &Declaration) -> Option<Hidden> {
    let names = Vec::from_iter(driver.arguments.iter().map(String::as_str));
    let takes_a_list = |it: &Declaration| it.parameters[0].kind == Type::LinkedList;
    match (&names[..], &driver.form, function.parameters.len()) {
        (["head", "pos"], _, 1) => Some(Hidden::Cycle),
        (["head", "node"], _, 1) => Some(Hidden::InnerNode),
        (["intersectVal", _, _, _, _], _, 2) => Some(Hidden::Junction),
        ([], Form::Arguments(2), 1) if takes_a_list(function) => match function.result {
            Type::Nothing => Some(Hidden::InnerNode),
            _ => Some(Hidden::Cycle),
        },
        ([], Form::Arguments(5), 2) if takes_a_list(function) => Some(Hidden::Junction),
        _ => None,
    }
}

/// A script need not state its types, and then the problem tells which parameters are nodes.
fn type_the_nodes(function: &mut Declaration, hidden: Option<Hidden>, node: Option<Shape>) {
    for parameter in function.parameters.iter_mut() {
        let is_named_so = ["root", "head", "node"].contains(&parameter.name.as_str());
        if parameter.written.is_empty() && hidden.is_some() {
            parameter.kind = Type::LinkedList;
        } else if parameter.written.is_empty() && node.is_some() && is_named_so {
            parameter.kind = Type::Node;
        }
    }
    if hidden == Some(Hidden::InnerNode) {
        function.result = Type::Nothing;
    }
}

fn first_argument(driver: &Driver, function: &Declaration) -> Option<FirstArgument> {
    let (first, said) = (function.parameters.first()?, &driver.conventions);
    let may_count = match function.result {
        Type::Integer(_) | Type::Real => matches!(first.kind, Type::List(_) | Type::Any),
        Type::Any => said.speaks_of_a_prefix,
        _ => false,
    };
    let never_returns = !function.mentions.iter().any(|it| it == "return");
    match function.result {
        Type::Nothing => Some(FirstArgument::Whole),
        _ if function.name == "solution" || function.undone_by.is_some() => None,
        _ if may_count && said.answers_are_lists => Some(FirstArgument::Prefix),
        Type::Any if said.works_in_place || never_returns => {
            Some(FirstArgument::UnlessThereIsAResult)
        }
        _ => None,
    }
}
