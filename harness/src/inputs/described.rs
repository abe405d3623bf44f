//! Inputs from a description: the user's, one that was learned from a validator, or a draft.

use std::io::Read;
use std::sync::Arc;

use harness_spec::{Generated, LARGEST_INPUT, Recipe, Spec};
use harness_text::clean;

use super::validator::{self, Learned, Learning};
use super::{InputSource, Request};
use crate::judge::Judge;
use crate::model::{ByteSize, Diagnostic, Result};
use crate::text::document::Document;
use crate::workspace::{Description, Problem, Role, Workspace};
use harness_infer::draft::{self, Draft};

/// Drafting reads this many cases, of at most this size.
const MOST_EXAMPLES: usize = 30;
const LARGEST_EXAMPLE: u64 = 256 << 10;
const LARGEST_STATEMENT: ByteSize = ByteSize::mb(1);

pub struct Described {
    pub description: Arc<Description>,
    pub origin: DescriptionOrigin,
    /// Its sizes go as far as the problem's do.
    pub has_true_bounds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DescriptionOrigin {
    /// The problem's `input.spec`.
    Written,
    Validator,
    Statement,
}

/// A looser description than the learned one. Its small inputs are more varied, and more of them are invalid.
pub struct Wider(pub Described);

impl Described {
    pub fn written(description: Arc<Description>) -> Self {
        Self {
            description,
            origin: DescriptionOrigin::Written,
            has_true_bounds: true,
        }
    }

    pub(super) fn of_text(
        text: String,
        origin: DescriptionOrigin,
        has_true_bounds: bool,
    ) -> Option<Self> {
        let description = Description::parse(Document {
            name: "input.spec".into(),
            text,
        })
        .ok()?;
        Some(Self {
            description: Arc::new(description),
            origin,
            has_true_bounds,
        })
    }

    /// A draft for a function problem, if its statement gives one.
    pub(super) fn of_constraints(workspace: &Workspace, problem: &Problem) -> Result<Option<Self>> {
        let statement = statement(workspace, problem)?;
        let drafted = || {
            let draft = draft(workspace, problem, statement.as_deref()).ok()?;
            let document = Document {
                name: "input.spec".into(),
                text: draft.guess()?,
            };
            let description = Description::parse(document)
                .ok()?
                .of_problem(problem, workspace)
                .ok()?;
            Some(Self {
                description: Arc::new(description),
                origin: DescriptionOrigin::Statement,
                has_true_bounds: draft.knows_sizes(),
            })
        };
        Ok(drafted())
    }

    pub fn spec(&self) -> &Spec {
        &self.description.spec
    }

    pub fn request(&self, recipe: Recipe) -> Request<'_> {
        Request::Described { by: self, recipe }
    }

    /// The largest of the sizes that a recipe has at full scale.
    pub fn largest_size_of(&self, recipe: &Recipe) -> i64 {
        if recipe.is_large() {
            return self
                .spec()
                .sizes()
                .iter()
                .map(|size| size.largest)
                .max()
                .unwrap_or(1);
        }
        let made = self.spec().make(&recipe.scaled(1.0), LARGEST_INPUT).ok();
        made.and_then(|it| it.measure.sizes.into_iter().max())
            .unwrap_or(1)
    }

    /// Only the user's own description can be at fault. Any other just gives no input.
    pub(super) fn generate(&self, recipe: &Recipe) -> Result<Option<Generated>> {
        match self.spec().make(recipe, LARGEST_INPUT) {
            Ok(generated) => Ok(Some(generated)),
            Err(error)
                if self.origin == DescriptionOrigin::Written
                    && self
                        .spec()
                        .make(&Recipe::random(1, 20), LARGEST_INPUT)
                        .is_err() =>
            {
                Err(self.description.error(error))
            }
            Err(_) => Ok(None),
        }
    }
}

impl InputSource for Described {
    fn edges(&self) -> Vec<Request<'_>> {
        self.spec()
            .edges()
            .into_iter()
            .map(|recipe| self.request(recipe))
            .collect()
    }

    fn random(&self, seed: u64, step: u64) -> Option<Request<'_>> {
        Some(self.request(Recipe::random(seed, step)))
    }
}

impl InputSource for Wider {
    fn edges(&self) -> Vec<Request<'_>> {
        let mut edges = self.0.edges();
        edges.retain(|edge| !edge.is_large());
        edges
    }

    fn random(&self, seed: u64, step: u64) -> Option<Request<'_>> {
        // The first steps of a hunt are its smallest inputs.
        const SMALL_STEPS: u64 = 30;
        self.0.random(
            seed.wrapping_add(1 + step / SMALL_STEPS),
            step % SMALL_STEPS,
        )
    }
}

/// What the first testlib validator of a problem says about its input. A failure to learn is added to `warnings`.
pub fn learn(
    judge: &Judge,
    problem: &Problem,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Option<Learned>> {
    let cases = problem.cases(judge.workspace)?.cases;
    let examples: Vec<_> = cases.into_iter().map(|case| case.input).collect();
    for plan in judge.plans(problem, &[Role::Validator])? {
        match validator::learn(
            &judge.builder,
            &plan,
            &problem.settings.validator_args,
            &examples,
        )? {
            Learning::Described(learned) => return Ok(Some(learned)),
            Learning::Failed(why) => warnings.push(why),
            Learning::NotTestlib => {}
        }
    }
    Ok(None)
}

/// The statement that came with the problem, if one did.
pub fn statement(workspace: &Workspace, problem: &Problem) -> Result<Option<String>> {
    let path = problem.file(crate::import::statement::FILE);
    if !path.is_file() {
        return Ok(None);
    }
    Ok(Some(
        Document::read(&path, workspace.root.name(&path), LARGEST_STATEMENT)?.text,
    ))
}

/// A draft from a statement and the problem's smaller cases.
pub fn draft(workspace: &Workspace, problem: &Problem, statement: Option<&str>) -> Result<Draft> {
    if problem.settings.is_function {
        return problem.draft_of_arguments(statement, workspace);
    }
    let mut examples = Vec::new();
    let mut cases = problem.cases(workspace)?.cases;
    cases.retain(|case| {
        case.input
            .metadata()
            .is_ok_and(|it| it.len() <= LARGEST_EXAMPLE)
    });
    for case in cases.iter().take(MOST_EXAMPLES) {
        let mut bytes = Vec::new();
        clean::open(&case.input)?.read_to_end(&mut bytes)?;
        examples.push(bytes);
    }
    Ok(draft::from_statement(statement, &examples)?)
}
