//! Other people's solutions that the judge accepted, in the repositories that `archives` names.

use std::path::{Path, PathBuf};

use super::clues::Readme;
use super::collection::{Collection, IndexLine, slug_in_name};
use super::identify::Identified;
use super::{Problem, Workspace, sites};

/// More languages by one author add little.
const MOST_BY_ONE_AUTHOR: usize = 3;
/// Programs can be large and slow, so the quickest language comes first.
const LANGUAGES_OF_PROGRAMS: [&str; 8] =
    ["cpp", "c", "rust", "java", "python", "node", "go", "kotlin"];
/// Python needs no build, and crashes where a compiled function would answer a broken promise with garbage.
const LANGUAGES_OF_FUNCTIONS: [&str; 5] = ["python", "java", "cpp", "node", "rust"];

#[derive(Clone, Debug)]
pub struct Accepted {
    pub source: PathBuf,
    pub repository: PathBuf,
    pub readme: Option<PathBuf>,
}

impl Workspace {
    fn collections(&self) -> &[Collection] {
        self.collections.get_or_init(|| {
            let folders = self.config.archives.iter().map(|it| self.path(it));
            folders
                .filter(|it| it.is_dir())
                .map(|it| Collection::open(it, self))
                .collect()
        })
    }

    fn lines_under(&self, key: &str) -> Vec<(&Collection, IndexLine<'_>)> {
        let each = self.collections().iter();
        each.flat_map(|it| it.find(key).into_iter().map(move |line| (it, line)))
            .collect()
    }

    /// All that the archives have under a problem's id. `link` is the problem's own, if that is known.
    pub fn accepted(&self, id: &str, link: &str) -> Vec<Accepted> {
        let mut lines = self.lines_under(id);
        // Numbers differ between LeetHub's versions, so the slug in a link decides.
        let is_sure = |line: &IndexLine| !line.readme.is_empty() && !line.slug.is_empty();
        let linked = lines
            .iter()
            .find(|(_, line)| is_sure(line))
            .or(lines.first());
        if let Some(slug) = sites::leetcode_slug(link).or(linked.map(|(_, line)| line.slug))
            && !slug.is_empty()
        {
            let by_slug = self.lines_under(slug);
            let true_id = by_slug
                .iter()
                .find(|(_, line)| is_sure(line))
                .map_or(id, |(_, line)| line.id);
            let mut by_number = self.lines_under(true_id);
            // A collection that has the slug uses that number for something else, such as a book's exercise.
            by_number.retain(|(home, line)| {
                !is_sure(line) && !by_slug.iter().any(|(it, _)| it.folder == home.folder)
            });
            lines = [by_slug, by_number].concat();
        }
        let accepted = |(collection, line): (&Collection, IndexLine)| Accepted {
            source: collection.folder.join(line.source),
            repository: collection.folder.clone(),
            readme: (!line.readme.is_empty()).then(|| collection.folder.join(line.readme)),
        };
        lines.into_iter().map(accepted).collect()
    }

    /// A number may be a week's, as in `10/two-sum.py`, or part of the slug, as in `01-matrix.py`. Then the slug decides.
    pub fn corrected_by_slug(&self, problem: Identified, file: &Path) -> Identified {
        let is_unsure = problem.id.starts_with("leetcode_")
            && (problem.materials.is_empty() || problem.is_by_folder && problem.title.is_empty());
        match is_unsure.then(|| self.id_by_slug(file)).flatten() {
            Some(id) if id != problem.id => Identified::named(id),
            _ => problem,
        }
    }

    /// The problem of LeetCode whose slug is this file's name, if a collection knows its number.
    pub fn id_by_slug(&self, file: &Path) -> Option<String> {
        let lines = self.lines_under(&slug_in_name(file)?);
        let numbered = lines
            .iter()
            .map(|(_, line)| line)
            .filter(|line| !line.id.is_empty());
        Some(
            numbered
                .min_by_key(|line| line.readme.is_empty())?
                .id
                .to_owned(),
        )
    }
}

impl Problem {
    /// The accepted solutions that can be its witnesses, in the order in which to ask them.
    pub fn accepted(&self, workspace: &Workspace) -> Vec<Accepted> {
        let (settings, catalog) = (&self.settings, &workspace.config.catalog);
        if self.id.starts_with("leetcode_") && !settings.is_function {
            return Vec::new();
        }
        let order: &[&str] = match settings.is_function {
            true => &LANGUAGES_OF_FUNCTIONS,
            false => &LANGUAGES_OF_PROGRAMS,
        };
        let rank = |it: &Accepted| {
            let language = catalog.name_for(&it.source, &[]);
            order.iter().position(|&known| Some(known) == language)
        };
        let mut found = workspace.accepted(&self.id, &settings.link);
        found.retain(|it| it.source.is_file() && (rank(it).is_some() || !settings.is_function));
        found.retain(|it| {
            !it.readme
                .as_ref()
                .is_some_and(|readme| has_partial_score(&Readme::head(readme)))
        });
        found.sort_by_key(|it| rank(it).unwrap_or(order.len()));
        // Each author's best comes before anybody's second.
        let mut turns: Vec<(usize, Accepted)> = Vec::new();
        for accepted in found {
            let earlier = turns
                .iter()
                .filter(|(_, it)| it.repository == accepted.repository);
            turns.push((earlier.count(), accepted));
        }
        turns.retain(|(turn, _)| *turn < MOST_BY_ONE_AUTHOR);
        turns.sort_by_key(|(turn, _)| *turn);
        turns.into_iter().map(|(_, accepted)| accepted).collect()
    }
}

/// BaekjoonHub also pushes what passed only some tests: `합계: 80.0 / 100.0`, or `Score: 50 point`.
fn has_partial_score(readme: &str) -> bool {
    let before_statement = readme.split("문제 설명").next().unwrap_or_default();
    let is_partial = |label: &str| {
        let line = before_statement.split_once(label)?.1.lines().next()?;
        let mut numbers = line
            .split(|it: char| !it.is_ascii_digit() && it != '.')
            .flat_map(str::parse::<f64>);
        Some(
            numbers.next()?
                < numbers
                    .next()
                    .filter(|_| line.contains('/'))
                    .unwrap_or(100.0),
        )
    };
    ["합계:", "Score:", "점수:"]
        .into_iter()
        .find_map(is_partial)
        == Some(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_score_below_the_full_one_is_partial() {
        for (readme, is_partial) in [
            ("정확성: 80.0<br/>합계: 80.0 / 100.0", true),
            (
                "정확성: 70.0<br/>효율성: 30.0<br/>합계: 100.0 / 100.0",
                false,
            ),
            ("Score: 50 point", true),
            ("### 문제 설명\n합계: 3", false),
            ("메모리: 20 KB", false),
        ] {
            assert_eq!(has_partial_score(readme), is_partial, "{readme}");
        }
    }
}
