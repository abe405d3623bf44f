//! What a workspace knows of a function problem's arguments.

use std::collections::HashSet;
use std::io::Read;
use std::path::Path;
use std::path::PathBuf;

use harness_compare::value::Value;
use harness_function::errors::{FunctionError, PassingError};
use harness_function::passing::{Operations, Passing, unfold_tree};
use harness_function::starter::{self, Example};
use harness_function::{Call, Conventions, Driver, Form, Syntax};
use harness_infer::draft::{self, Draft, DraftError};
use harness_spec::syntax::Tree;
use harness_text::clean;

use super::errors::WorkspaceError;
use super::languages::Family;
use super::{Index, Language, Problem, Role, Workspace};
use crate::model::{ByteSize, Result};
use crate::source;
use crate::text::document::{decode, read_bounded};

const MOST_EXAMPLES: usize = 30;
const LARGEST_EXAMPLE: ByteSize = ByteSize(256 << 10);

impl Language {
    /// Which driver calls its functions.
    pub fn syntax(&self) -> Result<Syntax> {
        match self.family {
            Some(Family::Python) => Ok(Syntax::Python),
            Some(Family::Java) => Ok(Syntax::Java),
            Some(Family::C) if !self.file.ends_with(".c") => Ok(Syntax::Cpp),
            Some(Family::Node) if self.file.ends_with(".ts") => Ok(Syntax::TypeScript),
            Some(Family::Node) => Ok(Syntax::JavaScript),
            Some(Family::Rust) => Ok(Syntax::Rust),
            None if self.file.ends_with(".go") => Ok(Syntax::Go),
            None if self.file.ends_with(".kt") => Ok(Syntax::Kotlin),
            _ => Err(FunctionError::NoDriver {
                language: self.title.clone(),
            }
            .into()),
        }
    }
}

impl Problem {
    /// An empty solution with the signature that the examples suggest. `None` where a solution is a whole program.
    pub fn starter(&self, language: &Language, workspace: &Workspace) -> Result<Option<String>> {
        let settings = &self.settings;
        if !settings.is_function {
            return Ok(None);
        }
        let mut name = settings.function_name.clone();
        if name.is_none() && settings.judge == "leetcode" {
            name = starter::name_from_title(&settings.title).or(Some("solve".into()));
        }
        let name = name.as_deref().unwrap_or("solution");
        let (examples, syntax) = (self.examples(workspace)?, language.syntax()?);
        self.check_names(name, &examples)?;
        if let Some(call) = self.real_signature(syntax, workspace)? {
            return Ok(Some(syntax.starter(call, &examples)));
        }
        Ok(starter::starter(
            name,
            &settings.arguments,
            &examples,
            syntax,
        ))
    }

    /// As an accepted solution declares it: one in the same language, or else one that states all its types.
    fn real_signature(&self, wanted: Syntax, workspace: &Workspace) -> Result<Option<Call>> {
        let sources = self.accepted(workspace).into_iter().map(|it| it.source);
        let mut calls = self.calls_in(sources, workspace)?;
        // Rust spells its names in its own way.
        calls.retain(|(syntax, call)| {
            *syntax == wanted || *syntax != Syntax::Rust && call.states_its_types()
        });
        let best = calls
            .into_iter()
            .min_by_key(|(syntax, _)| *syntax != wanted);
        Ok(best.map(|(_, call)| call))
    }

    /// What the driver would call in each of the sources that it can read.
    fn calls_in(
        &self,
        sources: impl Iterator<Item = PathBuf>,
        workspace: &Workspace,
    ) -> Result<Vec<(Syntax, Call)>> {
        let driver = self.driver(workspace)?.unwrap_or_default();
        let call_in = |path: PathBuf| {
            let syntax = workspace
                .language(&path, &self.settings, &[])
                .ok()?
                .syntax()
                .ok()?;
            let text = source::read(&path).ok()?;
            Some((
                syntax,
                driver
                    .bind(&String::from_utf8_lossy(&text), syntax)
                    .ok()?
                    .call,
            ))
        };
        Ok(sources.filter_map(call_in).collect())
    }

    /// They come from a downloaded statement as often as from the user, and are about to become code.
    fn check_names(&self, function: &str, examples: &[Example]) -> Result<()> {
        let (id, arguments) = (self.id.clone(), &self.settings.arguments);
        let mut names = [arguments, &[function.to_owned()][..]].concat();
        if let Form::Operations(_) = Form::of_all(examples) {
            names.extend(examples.iter().flat_map(operations_in));
        }
        if let Some(name) = names.into_iter().find(|name| !is_identifier(name)) {
            return Err(WorkspaceError::NotAName { id, name }.into());
        }
        let mut seen = HashSet::new();
        match arguments.iter().find(|name| !seen.insert(*name)).cloned() {
            Some(name) => Err(WorkspaceError::RepeatedArgument { id, name }.into()),
            None => Ok(()),
        }
    }

    /// Its first few cases that are small.
    pub fn examples(&self, workspace: &Workspace) -> Result<Vec<Example>> {
        let read = |path: &Path| {
            let (bytes, mut text) = (read_bounded(path, LARGEST_EXAMPLE).ok()?, Vec::new());
            clean::reader(Box::new(&bytes[..]))
                .ok()?
                .read_to_end(&mut text)
                .ok()?;
            Some(decode(&text))
        };
        let cases = self.cases(workspace)?.cases;
        let examples = cases.iter().take(MOST_EXAMPLES).filter_map(|case| {
            let answer = case.answer.as_deref().and_then(read).unwrap_or_default();
            Some(Example {
                input: read(&case.input)?,
                answer,
            })
        });
        Ok(examples.collect())
    }

    /// `None` where a solution is a whole program.
    pub fn driver(&self, workspace: &Workspace) -> Result<Option<Driver>> {
        if !self.settings.is_function {
            return Ok(None);
        }
        let examples = self.examples(workspace)?;
        Ok(Some(Driver {
            name: self.settings.function_name.clone(),
            arguments: self.settings.arguments.clone(),
            form: Form::of_all(&examples),
            conventions: Conventions::of(&self.statement_text(), &examples),
        }))
    }

    /// What is called in its references and its solutions.
    fn own_calls(&self, workspace: &Workspace) -> Result<Vec<Call>> {
        let mut sources = self.programs(Role::Reference, workspace)?;
        let index = Index::read(workspace)?;
        sources.extend(
            index
                .get(&self.id)
                .iter()
                .flat_map(|it| it.solutions.clone()),
        );
        let calls = self.calls_in(sources.into_iter(), workspace)?;
        Ok(calls.into_iter().map(|(_, call)| call).collect())
    }

    /// The ways in which the arguments are named: by the settings, else by the references and the solutions.
    fn argument_names(&self, calls: &[Call]) -> Vec<Vec<String>> {
        let mut lists = Vec::new();
        if !self.settings.arguments.is_empty() {
            lists.push(self.settings.arguments.clone());
        }
        for call in calls {
            if let Call::Function(function) = call {
                let required = function.parameters.iter().filter(|it| !it.has_default);
                lists.push(required.map(|it| it.name.clone()).collect());
            }
        }
        lists
    }

    /// A description of its arguments, from the constraints in a statement.
    pub fn draft_of_arguments(
        &self,
        statement: Option<&str>,
        workspace: &Workspace,
    ) -> Result<Draft> {
        let examples = Vec::from_iter(self.examples(workspace)?.iter().map(Example::arguments));
        let calls = self.own_calls(workspace)?;
        if let Some(class) = calls.iter().find_map(|it| Operations::new(it, &examples)) {
            let names = [&class.constructors_arguments[..], &class.parameters].concat();
            let rows = examples.iter().filter_map(|it| class.rows(it)).flatten();
            let rows = Vec::from_iter(rows.take(MOST_EXAMPLES));
            let draft = draft::from_constraints(statement, &names, &rows)?;
            return Ok(draft.with_operations(&class.constructors_arguments, &class.method_names()));
        }
        let lists = self.argument_names(&calls);
        let names = lists.first().ok_or(PassingError::NoNames)?;
        let mut draft = draft::from_constraints(statement, names, &examples)?;
        for (at, name) in names.iter().enumerate() {
            if !calls.iter().any(|call| call.takes_nodes_at(at)) {
                continue;
            }
            let in_order = |example: &Vec<Value>| {
                let values = unfold_tree(&example[at])?.0;
                values.iter().map(|it| Some(it.as_f64()? as i64)).collect()
            };
            // Lists of numbers say nothing of which node is meant, or of how other nodes are linked.
            let trees: Option<Vec<Vec<i64>>> = examples.iter().map(in_order).collect();
            let trees = trees.filter(|_| calls.iter().any(|call| call.takes_a_tree_at(at)));
            draft = draft.with_tree(name, &trees.ok_or(DraftError::CannotDraft(name.clone()))?);
        }
        Ok(draft)
    }

    /// By the first list of names that the description has fields for.
    pub fn passing(&self, tree: &Tree, workspace: &Workspace) -> Result<Passing> {
        let examples = Vec::from_iter(self.examples(workspace)?.iter().map(Example::arguments));
        let (calls, mut first_error) = (self.own_calls(workspace)?, None);
        if let Some(class) = calls.iter().find_map(|it| Operations::new(it, &examples)) {
            return Ok(Passing::of_operations(tree.clone(), class, &examples)?);
        }
        for names in self.argument_names(&calls) {
            match Passing::new(tree.clone(), &names, &examples) {
                Ok(passing) => return Ok(passing),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or(PassingError::NoNames).into())
    }
}

fn operations_in(example: &Example) -> Vec<String> {
    let arguments = example.arguments();
    let names = arguments.first().and_then(Value::items).unwrap_or_default();
    let text = |name: &Value| match name {
        Value::Text(name) => Some(name.clone()),
        _ => None,
    };
    names.iter().filter_map(text).collect()
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && name.chars().all(|it| it.is_alphanumeric() || it == '_')
}
