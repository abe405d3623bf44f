//! Which problems and solutions a workspace has, and which one a short id means.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::errors::WorkspaceError;
use super::identify::Identified;
use super::survey::Located;
use super::{Listed, PassedOver, Survey, Workspace};
use crate::model::Result;
use crate::text::names::{composed, natural, suggest};

#[derive(Default)]
pub struct Index {
    /// In natural order.
    pub problems: Vec<Listed>,
    pub passed_over: PassedOver,
}

impl Index {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        if !workspace.exists {
            return Ok(Self::default());
        }
        let survey = Survey::of(&workspace.solution_folders(), workspace)?;
        Self::with(survey, workspace)
    }

    /// The problems of the standard layout, and those of a survey.
    pub fn with(survey: Survey, workspace: &Workspace) -> Result<Self> {
        let (catalog, root) = (&workspace.config.catalog, &workspace.root);
        let mut problems = workspace.layout.problems(catalog, root)?;
        let mut standard = HashMap::new();
        for listed in problems.values() {
            for file in &listed.solutions {
                standard.insert(file.clone(), listed.id.clone());
            }
        }
        let Survey {
            mut solutions,
            mut passed_over,
        } = survey;
        // A file that is called what a problem is called needs no other clue.
        passed_over.nameless.retain(|file| {
            let stem = composed(file.file_stem().unwrap_or_default());
            match problems.get_mut(&stem) {
                _ if standard.contains_key(file) => {}
                Some(listed) => listed.solutions.push(file.clone()),
                None => match workspace.id_by_slug(file) {
                    Some(id) => solutions.push(Located {
                        file: file.clone(),
                        problem: Identified::named(id),
                    }),
                    None => return true,
                },
            }
            false
        });
        for mut located in solutions {
            located.problem = workspace.corrected_by_slug(located.problem, &located.file);
            if !standard.is_empty()
                && let Some(id) = standard.get(&located.file)
            {
                // Only a binary such as `1000.rs`, which has no cases under that name, gets another id.
                if *id == located.problem.id || workspace.problem_folder(id).is_dir() {
                    continue;
                }
                problems.remove(id);
            }
            add(&mut problems, located, workspace);
        }
        let mut problems: Vec<Listed> = problems.into_values().collect();
        problems.sort_by(|a, b| natural(&a.id, &b.id));
        Ok(Self {
            problems,
            passed_over,
        })
    }

    pub fn ids(&self) -> Vec<&str> {
        self.problems.iter().map(|it| it.id.as_str()).collect()
    }

    pub fn get(&self, id: &str) -> Option<&Listed> {
        self.problems.iter().find(|listed| listed.id == id)
    }

    /// The problem whose solution this is, or whose folder holds it.
    pub fn owner(&self, path: &Path) -> Option<&Listed> {
        let is_it = |file: &PathBuf| file.as_os_str() == path.as_os_str();
        let mut problems = self.problems.iter();
        if let Some(listed) = problems.find(|listed| listed.solutions.iter().any(is_it)) {
            return Some(listed);
        }
        let path = PathBuf::from(composed(path));
        let is_spelled_otherwise = |file: &PathBuf| {
            file.extension() == path.extension() && path == Path::new(&composed(file))
        };
        self.problems.iter().find(|listed| {
            path.starts_with(composed(&listed.folder))
                || !listed.is_surveyed && listed.solutions.iter().any(is_spelled_otherwise)
        })
    }

    /// The problem that a full or shortened id means.
    pub fn resolve(&self, query: &str) -> Result<&Listed> {
        let query = composed(query);
        let best = self
            .problems
            .iter()
            .filter_map(|listed| fit(&listed.id, &query))
            .min();
        if best.is_none() {
            let suggestion = suggest(&query, self.ids());
            return Err(WorkspaceError::NoSuchProblem { query, suggestion }.into());
        }
        let matches: Vec<&Listed> = self
            .problems
            .iter()
            .filter(|listed| fit(&listed.id, &query) == best)
            .collect();
        if let [only] = matches[..] {
            return Ok(only);
        }
        let ids = matches.iter().map(|listed| listed.id.clone()).collect();
        Err(WorkspaceError::SeveralProblems { query, ids }.into())
    }
}

fn add(problems: &mut BTreeMap<String, Listed>, located: Located, workspace: &Workspace) {
    let Located { file, problem } = located;
    let listed = problems
        .entry(problem.id.clone())
        .or_insert_with_key(|id| Listed::new(id.clone(), workspace.problem_folder(id)));
    listed.take_in(file, problem);
}

impl Listed {
    /// Adds a solution that was found outside the standard layout.
    pub fn take_in(&mut self, file: PathBuf, identified: Identified) {
        self.solutions.push(file);
        self.is_surveyed = true;
        if self.title.is_empty() {
            self.title = identified.title;
        }
        if self.materials.is_empty() {
            self.materials = identified.materials;
        } else {
            self.materials.extend(identified.materials);
            self.materials.sort();
            self.materials.dedup();
        }
    }
}

/// How well a query names an id, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    OtherLetterCase,
    /// `1000` in `boj_1000`.
    WholePart,
    Inside,
}

fn fit(id: &str, query: &str) -> Option<Fit> {
    if id == query {
        return Some(Fit::Exact);
    }
    let (id, query) = (id.to_lowercase(), query.to_lowercase());
    if id == query {
        return Some(Fit::OtherLetterCase);
    }
    let digit = |letter: char| letter.is_ascii_digit();
    let mut best = None;
    for (at, _) in id.char_indices() {
        let (before, rest) = id.split_at(at);
        let Some(after) = rest.strip_prefix(&query) else {
            continue;
        };
        let cuts_a_number = before.ends_with(digit) && query.starts_with(digit)
            || after.starts_with(digit) && query.ends_with(digit);
        if query.is_empty() || cuts_a_number {
            continue;
        }
        if (before.is_empty() || before.ends_with('_'))
            && (after.is_empty() || after.starts_with('_'))
        {
            return Some(Fit::WholePart);
        }
        best = Some(Fit::Inside);
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exact_id_wins_then_a_whole_part_and_numbers_are_never_cut() {
        let ids = [
            "boj_11753",
            "boj_1000",
            "boj_1000a",
            "knight",
            "knight_tour",
            "두_수의_합",
        ];
        let index = Index {
            problems: ids.map(|id| Listed::new(id.into(), id.into())).into(),
            ..Index::default()
        };
        for (query, id) in [
            ("1000", Some("boj_1000")),
            ("knight", Some("knight")),
            ("TOUR", Some("knight_tour")),
            ("\u{1112}\u{1161}\u{11b8}", Some("두_수의_합")),
            ("1753", None),
            ("boj_117", None),
            ("boj", None),
            ("", None),
        ] {
            assert_eq!(
                index.resolve(query).ok().map(|listed| listed.id.as_str()),
                id,
                "{query}"
            );
        }
    }
}
