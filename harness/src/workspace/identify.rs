//! Which problem a source file solves, from its name, its folders, the README beside it and the links in it.
//!
//! A wrong match would give a wrong verdict, so clues that disagree make no match at all.

use std::path::{Path, PathBuf};

use super::clues::{self, Name, Readme, Shape, Source};
use super::sites::{self, Numbered, Site};
use crate::text::names::composed;

/// Folders inside a problem's own, which say nothing about it.
#[rustfmt::skip]
const INNER_FOLDERS: [&str; 16] = [
    "src", "main", "bin", "solution", "solutions", "code", "c", "cpp", "c++", "java", "kotlin", "python", "py", "rust",
    "go", "js",
];

pub enum Identity {
    Known(Identified),
    /// The clues name these different problems.
    Unclear(Vec<String>),
    Unknown,
}

pub struct Identified {
    pub id: String,
    /// As a name has it. It may be empty.
    pub title: String,
    pub materials: Vec<Material>,
    /// Only its folder says so, which may hold helpers too.
    pub is_by_folder: bool,
    pub slug: Option<Slug>,
}

impl Identified {
    /// Nothing more is known of it.
    pub fn named(id: String) -> Self {
        Self {
            id,
            title: String::new(),
            materials: Vec::new(),
            is_by_folder: false,
            slug: None,
        }
    }
}

/// What LeetCode's links call a problem. Unlike the numbers that LeetHub writes, no two problems share one.
#[derive(Clone)]
pub struct Slug {
    pub text: String,
    /// The id by the other number, where the folder and the README's heading disagree.
    pub other_id: Option<String>,
}

/// Something beside a solution that tells of its problem.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Material {
    Readme(PathBuf),
    /// cargo-compete's `testcases/<name>.yml`.
    TestSuite(PathBuf),
    /// A folder of this problem alone, which may hold cases.
    Folder(PathBuf),
}

/// What a folder says about the files in it.
#[derive(Clone, Default)]
pub struct Surroundings {
    /// The nearest that a folder is named after.
    site: Option<Site>,
    /// The folder itself, or the one above `src` and the like.
    folder: PathBuf,
    name: Name,
    readme: Option<(PathBuf, Readme)>,
}

impl Surroundings {
    /// For any folder. Those above `root` have no say, since they differ from one clone to the next.
    pub fn of(folder: &Path, root: &Path) -> Self {
        const MOST_LEVELS_OUTSIDE: usize = 4;
        let levels = match folder.strip_prefix(root) {
            Ok(inside) => inside.iter().count() + 1,
            Err(_) => MOST_LEVELS_OUTSIDE,
        };
        let folders: Vec<&Path> = folder.ancestors().take(levels).collect();
        let mut surroundings = Self::default();
        for folder in folders.into_iter().rev() {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let readme = entries.map(|it| it.path()).filter(|it| is_readme(it)).min();
            surroundings = surroundings.enter(folder, readme.as_deref());
        }
        surroundings
    }

    /// Those of a folder in this one.
    pub fn enter(&self, folder: &Path, readme: Option<&Path>) -> Self {
        let spelled = composed(folder.file_name().unwrap_or_default());
        let text = readme.map(Readme::head).unwrap_or_default();
        let readme = readme.and_then(|path| Some((path.to_owned(), Readme::of(&text)?)));
        if readme.is_none() && INNER_FOLDERS.contains(&spelled.to_lowercase().as_str()) {
            return self.clone();
        }
        let name = Name::read(&spelled);
        // BaekjoonHub lays out other sites' problems as it does Baekjoon's, and then only the link tells.
        let is_of_another_site = name
            .number
            .is_some_and(|it| spelled.starts_with(&format!("{it}.")))
            && sites::linked_without_number(&text) == Some(Site::Other);
        Self {
            site: is_of_another_site
                .then_some(Site::Other)
                .or(name.site)
                .or(self.site),
            folder: folder.to_owned(),
            name,
            readme,
        }
    }

    /// Whether the folder is that of one problem.
    pub fn is_of_a_problem(&self) -> bool {
        self.readme.is_some() || self.name.number.is_some_and(|number| number >= 1000)
    }

    /// Whether a file is called what its folder's problem is called, as BaekjoonHub calls solutions.
    pub fn has_title(&self, stem: &str) -> bool {
        !self.name.title.is_empty() && clues::repeats(&self.name.title, stem)
    }

    pub fn identify(&self, file: &Path) -> Identity {
        if let Some(identified) = of_cargo_compete(file) {
            return Identity::Known(identified);
        }
        let stem = composed(file.file_stem().unwrap_or_default());
        // A title such as `2048 (Easy)` is no number.
        let is_title = self.is_of_a_problem() && self.has_title(&stem)
            || matches!(&self.readme, Some((_, it)) if clues::repeats(&it.heading, &stem));
        let name = if is_title {
            Name::default()
        } else {
            Name::read(&stem)
        };
        if let Some((_, Readme { problem, slug, .. })) = &self.readme {
            let site = name.site.unwrap_or(problem.site);
            // LeetHub names a file after its folder, whose number may differ from the heading's.
            let own = numbered(&name, site).filter(|_| name.number != self.name.number);
            return match own {
                Some(own) if own != *problem && is_telling(&name, site) => {
                    unclear(&[own, *problem])
                }
                _ => match slug {
                    Some(slug) => Identity::Known(self.by_slug(*problem, slug, &name)),
                    None => self.known(*problem, &name),
                },
            };
        }
        self.identify_without_readme(&name, &Source::read(file))
    }

    /// LeetHub writes the problem's number and LeetCode's internal one, and its versions differ in which goes into
    /// the heading and which into the folder's name. The internal one is nearly always the larger.
    fn by_slug(&self, heading: Numbered, slug: &str, name: &Name) -> Identified {
        let in_folder = numbered(&self.name, heading.site).filter(|_| self.name.title == slug);
        let (problem, other) = match in_folder.filter(|&it| it != heading) {
            Some(folder) if folder.number < heading.number => (folder, Some(heading)),
            other => (heading, other),
        };
        let slug = Slug {
            text: slug.to_owned(),
            other_id: other.map(Numbered::id),
        };
        Identified {
            slug: Some(slug),
            ..self.identified(problem, name)
        }
    }

    fn identify_without_readme(&self, name: &Name, source: &Source) -> Identity {
        let links = source.links();
        let is_named =
            |link: &&Numbered| [name.number, self.name.number].contains(&Some(link.number));
        let confirmed = links.iter().find(is_named);
        if let Some(&link) = confirmed.filter(|it| name.number == Some(it.number)) {
            return self.known(link, name);
        }
        let stated = name.site.or(self.site).or_else(|| source.linked_site());
        let site = stated.unwrap_or_else(|| self.usual_site(name, source.shape()));
        let by_name = numbered(name, site).filter(|_| is_telling(name, site));
        let by_folder = numbered(&self.name, site).filter(|_| is_telling(&self.name, site));
        let may_be_a_group = self.may_be_a_group(name.number);
        let by_path = match (by_name, by_folder) {
            (Some(own), Some(outer)) if own != outer && !may_be_a_group => {
                return unclear(&[own, outer]);
            }
            (Some(own), _) => Some(own),
            (None, _) if confirmed.is_some() => confirmed.copied(),
            (None, _) if may_be_a_group && !links.is_empty() => None,
            (None, _) if self.is_a_year() && stated.is_none() => None,
            (None, outer) => outer,
        };
        match (by_path, &links[..]) {
            (None, []) => Identity::Unknown,
            (None, &[only]) => self.known(only, name),
            (None, several) => unclear(several),
            (Some(problem), _) if links.is_empty() || links.contains(&problem) => {
                self.known(problem, name)
            }
            (Some(problem), others) => unclear(&[&[problem], others].concat()),
        }
    }

    /// Whose number it is when nothing names a site.
    fn usual_site(&self, name: &Name, shape: Shape) -> Site {
        let is_english =
            |name: &Name| name.number.is_some() && name.title.len() > 3 && name.title.is_ascii();
        match shape {
            Shape::Program => Site::Baekjoon,
            Shape::SolutionClass => Site::LeetCode,
            Shape::Definitions if is_english(name) || is_english(&self.name) => Site::LeetCode,
            Shape::Definitions | Shape::SolutionFunction => Site::Other,
        }
    }

    fn is_a_year(&self) -> bool {
        matches!(self.name.number, Some(2010..=2035))
    }

    /// People sort solutions into folders by thousands, by years and by days.
    fn may_be_a_group(&self, member: Option<u32>) -> bool {
        let starts_a_range =
            |first: u32| first.is_multiple_of(100) && member.is_none_or(|it| it >= first);
        let is_group = |number: u32| starts_a_range(number) || (1001..=1231).contains(&number);
        self.is_a_year() || self.name.title.is_empty() && self.name.number.is_some_and(is_group)
    }

    fn known(&self, problem: Numbered, name: &Name) -> Identity {
        Identity::Known(self.identified(problem, name))
    }

    fn identified(&self, problem: Numbered, name: &Name) -> Identified {
        let is_by_name = name.number == Some(problem.number);
        let is_in_its_folder = self.name.number == Some(problem.number)
            && !(is_by_name && self.name.title.is_empty() && problem.number.is_multiple_of(100));
        let mut materials = Vec::new();
        // Those of SW Expert Academy hold nothing but the link.
        if let Some((path, _)) = &self.readme
            && problem.site != Site::Swea
        {
            materials.push(Material::Readme(path.clone()));
        }
        if is_in_its_folder {
            materials.push(Material::Folder(self.folder.clone()));
        }
        let title = match (is_in_its_folder, is_by_name) {
            (true, _) if !self.name.title.is_empty() => self.name.title.clone(),
            (_, true) => name.title.clone(),
            _ => String::new(),
        };
        Identified {
            id: problem.id(),
            title,
            is_by_folder: !is_by_name && !materials.is_empty(),
            materials,
            slug: None,
        }
    }
}

pub fn is_readme(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.eq_ignore_ascii_case("readme.md") || name.eq_ignore_ascii_case("readme_en.md")
}

fn numbered(name: &Name, site: Site) -> Option<Numbered> {
    let number = name.number.filter(|&number| site.has(number))?;
    Some(Numbered { site, number })
}

/// LeetCode's numbers start at 1, where `2.py` is more likely a second attempt.
fn is_telling(name: &Name, site: Site) -> bool {
    site != Site::LeetCode || !name.title.is_empty() || name.number > Some(9) || name.site.is_some()
}

fn unclear(problems: &[Numbered]) -> Identity {
    Identity::Unclear(problems.iter().map(|it| it.id()).collect())
}

/// `abc100/src/bin/a.rs` with `abc100/testcases/a.yml` is `abc100_a`.
fn of_cargo_compete(file: &Path) -> Option<Identified> {
    if file.extension()? != "rs" || !file.parent()?.ends_with("src/bin") {
        return None;
    }
    let (package, stem) = (file.ancestors().nth(3)?, composed(file.file_stem()?));
    let suites = [stem.clone(), stem.replace('_', "-")]
        .map(|name| package.join("testcases").join(name + ".yml"));
    let suite = suites.into_iter().find(|suite| suite.is_file())?;
    Some(Identified {
        id: format!("{}_{stem}", composed(package.file_name()?)),
        title: String::new(),
        materials: vec![Material::TestSuite(suite)],
        is_by_folder: false,
        slug: None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The id, the ids in doubt with a `?` between them, or nothing.
    fn identified(path: &str, source: &str, readme: &str) -> String {
        let root = tempfile::tempdir().unwrap();
        let root = root.path().join("repository");
        let file = root.join(path);
        let folder = file.parent().unwrap();
        std::fs::create_dir_all(folder).unwrap();
        std::fs::write(&file, source).unwrap();
        std::fs::write(folder.join("Readme.md"), readme).unwrap();
        match Surroundings::of(folder, &root).identify(&file) {
            Identity::Known(identified) => identified.id,
            Identity::Unclear(ids) => ids.join("?"),
            Identity::Unknown => String::new(),
        }
    }

    #[test]
    fn a_path_names_its_problem_or_none() {
        for (path, id) in [
            ("1260.py", "boj_1260"),
            ("01xxx/01260.cpp", "boj_1260"),
            ("week3/BOJ_1260_DFS와BFS.py", "boj_1260"),
            ("src/graph/Main_1260_2.java", "boj_1260"),
            ("[백준] 1260번 DFS.py", "boj_1260"),
            ("boj/1260/src/main.rs", "boj_1260"),
            ("1260/48775329.cpp", "boj_1260"),
            (
                "백준/Gold/12100.\u{2005}2048\u{2005}（Easy）/2048\u{2005}（Easy）.py",
                "boj_12100",
            ),
            ("boj_12100_2048.py", "boj_12100"),
            ("240315_1260.py", "boj_1260"),
            ("1000/1260.py", "boj_1260"),
            ("1000-1999/1260.py", "boj_1260"),
            ("2024/1103/1260.py", "boj_1260"),
            ("프로그래머스/1/42576. 완주/완주.py", "programmers_42576"),
            ("백준/PGS_42576.py", "programmers_42576"),
            ("SWEA/D3/1228.java", "swea_1228"),
            ("leetcode/1.two-sum.py", "leetcode_1"),
            ("LeetCode/0015-3sum/0015-3sum.py", "leetcode_15"),
            ("12100/2048.py", "boj_2048?boj_12100"),
            ("codeforces/1260/a.cpp", ""),
            ("정올/1260.c", ""),
            ("DOJ/Bronze/1260. 곱/곱.py", ""),
            ("goormlevel/43061. 곱/곱.py", ""),
            ("2024/a.py", ""),
            ("2024-03-15/a.py", ""),
            ("2024년/a.py", ""),
            ("1000번대/a.py", ""),
            ("1000-1999/a.py", ""),
            ("boj/1260/deep/er/a.py", ""),
            ("boj/12.py", ""),
        ] {
            assert_eq!(identified(path, "", ""), id, "{path}");
        }
    }

    #[test]
    fn a_source_tells_its_problem_or_its_site() {
        let lesson = "# https://school.programmers.co.kr/learn/courses/30/lessons/42576?language=c";
        for (path, source, id) in [
            ("a.py", "# https://www.acmicpc.net/problem/1260", "boj_1260"),
            ("a.c", "/* (boj.kr/1260) */", "boj_1260"),
            ("a.c", "// http://boj.kr/1260abcdef", ""),
            ("42576.py", lesson, "programmers_42576"),
            ("1260.py", "# boj.kr/1000 boj.kr/1260", "boj_1260"),
            ("a.py", "# boj.kr/1000 boj.kr/1260", "boj_1000?boj_1260"),
            ("1260.py", "# boj.kr/1206", "boj_1260?boj_1206"),
            (
                "1260.py",
                "# https://codeforces.com/contest/1260/problem/A",
                "",
            ),
            ("42576.py", "def solution(a): pass", ""),
            (
                "1260.py",
                "def solution(a): pass\nsolution(input())",
                "boj_1260",
            ),
            ("1143.py", "class Solution: pass", "leetcode_1143"),
            (
                "1603. Design Parking.cpp",
                "class Parking {};",
                "leetcode_1603",
            ),
        ] {
            assert_eq!(identified(path, source, ""), id, "{path}: {source}");
        }
    }

    #[test]
    fn a_readme_counts_if_it_is_about_one_problem() {
        let hub = "# [Gold I] 2048 (Easy) - 12100\n[문제 링크](https://www.acmicpc.net/problem/12100)\n\
            ### 문제 설명\n<a href=\"https://www.acmicpc.net/problem/12094\">";
        let leet =
            "<h2><a href=\"https://leetcode.com/problems/x/\">1768. Merge</a></h2><p>3. x</p>";
        let week = "# Week 3\n- https://boj.kr/1000\n- https://boj.kr/1001";
        for (path, readme, id) in [
            ("x/2048 (Easy).py", hub, "boj_12100"),
            ("1234/main.py", hub, "boj_12100"),
            ("x/1000.py", hub, "boj_1000?boj_12100"),
            ("1894-merge/1894-merge.py", leet, "leetcode_1768"),
            ("1894-x/1894-x.py", leet, "leetcode_1768"),
            ("1700-x/1700-x.py", leet, "leetcode_1700"),
            (
                "1260. 곱/곱.py",
                "# 곱\n[문제](https://doj.kr/ko/problems/1260)",
                "",
            ),
            ("x/a.py", week, ""),
            ("x/1001.py", week, "boj_1001"),
        ] {
            assert_eq!(identified(path, "", readme), id, "{path}");
        }
    }

    #[test]
    fn no_name_or_readme_causes_a_panic() {
        let pieces: Vec<&str> = "1260|00|9|99999999999|.| |-|번|boj|/|boj.kr/|\n|#|<h2>|\u{2005}|é|[|swexpertacademy.com/"
            .split('|')
            .collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut numbered = 0;
        for _ in 0..5000 {
            let text: String = (0..random.usize(..8))
                .map(|_| pieces[random.usize(..pieces.len())])
                .collect();
            numbered += usize::from(Name::read(&text).number.is_some());
            numbered += usize::from(Readme::of(&text).is_some());
        }
        assert!(numbered > 100);
    }
}
