//! How a function's statement speaks of its arguments: `grid[i].length`, `grid의 각 행의 길이`, or the `u` of
//! `edges[i] = [u, v]`. Each such phrase becomes one token, which the other readers take for a name.

use std::fmt;
use std::ops::Range;

use super::phrase::{is_among, starts_with_any};
use super::tokens::{is_hangul, run};
use super::{Section, sections};

/// Stands for the arguments that are trees or linked lists.
pub const NODES: &str = "Node";
const MOST_SPELLINGS: usize = 100;
const LONGEST_PHRASE: usize = 60;
/// Names that are also words of a sentence. Before another word, they are names only between backticks.
const COMMON_WORDS: &str = "a|A|I|number|length|value|values|sum|range|digit|digits|letter|letters|nodes|from|to|total|string";
/// What stands between an argument's name and its part, and changes nothing.
const LINKS: [&str; 14] = [
    "`",
    " ",
    "의",
    "배열",
    "리스트",
    "각각",
    "각",
    "모든",
    "에 담긴",
    "에 담겨 있는",
    "에 담겨있는",
    "에 들어있는",
    "에 들어 있는",
    "에 있는",
];
/// The words for a part, how many levels down it is, and what is measured there. Longer phrases come first.
const PARTS: [(&str, usize, Extent); 6] = [
    (
        "행과 열의 길이|행과 열의 크기|행과 열의 개수|가로와 세로 길이|가로, 세로 길이|크기",
        0,
        Extent::Size,
    ),
    (
        "열의 개수|열의 길이|열의 수|열 길이|열 개수|가로 길이|가로(열) 길이|가로길이",
        1,
        Extent::Length,
    ),
    (
        "행의 개수|행의 길이|행의 수|행 길이|행 개수|세로 길이|세로(행) 길이|세로길이",
        0,
        Extent::Length,
    ),
    (
        ".length()|.length|.size()|길이|자릿수|원소의 개수|원소 개수|원소의 수|원소 수|숫자의 개수|수의 개수",
        0,
        Extent::Length,
    ),
    ("원소들|원소|요소|행|숫자|수", 1, Extent::Value),
    ("값", 0, Extent::Value),
];

/// A part of an argument, as in `grid[i][0]` or `words[i].length`.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub argument: String,
    pub indexes: Vec<String>,
    pub extent: Extent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    Value,
    Length,
    /// The length, or both sides of a grid.
    Size,
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let indexes: String = self
            .indexes
            .iter()
            .map(|index| format!("[{index}]"))
            .collect();
        write!(out, "{}{indexes}.{:?}", self.argument, self.extent)
    }
}

impl Path {
    fn new(argument: &str, indexes: Vec<String>) -> Self {
        Self {
            argument: argument.to_owned(),
            indexes,
            extent: Extent::Value,
        }
    }

    /// The path that a token's text stands for. Any other name gives nothing.
    pub fn of_name(name: &str) -> Option<Self> {
        let (start, extent) = name.rsplit_once('.')?;
        let extents = [Extent::Value, Extent::Length, Extent::Size];
        let mut pieces = start
            .split('[')
            .map(|piece| piece.trim_end_matches(']').to_owned());
        Some(Self {
            argument: pieces.next()?,
            indexes: pieces.collect(),
            extent: extents.into_iter().find(|it| format!("{it:?}") == extent)?,
        })
    }

    /// Takes the indexes and the words that follow a name, and gives what is left.
    fn follow<'t>(&mut self, mut rest: &'t str) -> &'t str {
        while self.extent == Extent::Value && self.indexes.len() < 4 {
            let bracket = rest
                .strip_prefix(' ')
                .filter(|_| !self.indexes.is_empty())
                .unwrap_or(rest);
            if let Some((index, after)) =
                enclosed(bracket, '[', ']').filter(|(index, _)| !index.contains(','))
            {
                self.indexes.push(index.replace(['[', ']'], "_"));
                rest = after;
                continue;
            }
            let mut words = without_remark(rest);
            while let Some(after) = LINKS.iter().find_map(|link| words.strip_prefix(link)) {
                words = after;
            }
            let is_of_each = rest[..rest.len() - words.len()].contains('각');
            let part = PARTS.iter().find_map(|&(phrases, levels, extent)| {
                let phrase = phrases
                    .split('|')
                    .find(|phrase| words.strip_prefix(phrase).is_some_and(ends_word))?;
                let is_each_row = is_of_each && phrase.starts_with("행의 길이");
                Some((phrase, levels + usize::from(is_each_row), extent))
            });
            let Some((phrase, levels, extent)) = part else {
                break;
            };
            self.indexes.extend(vec!["i".to_owned(); levels]);
            self.extent = extent;
            rest = &words[phrase.len()..];
        }
        without_remark(rest)
    }
}

/// An argument, and what the examples show of it.
pub struct Parameter<'a> {
    pub name: &'a str,
    /// How many lists lie inside each other.
    pub depth: usize,
    /// How long its innermost lists are, if they are all alike.
    pub width: Option<usize>,
}

/// The spellings of arguments and of their columns.
pub struct Vocabulary {
    spellings: Vec<(String, Path)>,
}

impl Vocabulary {
    pub fn new(text: &str, parameters: &[Parameter]) -> Self {
        let names = parameters
            .iter()
            .map(|it| (it.name.to_owned(), Path::new(it.name, Vec::new())));
        let mut vocabulary = Self {
            spellings: names.collect(),
        };
        for (section, part) in sections(text, true) {
            for line in text[part].lines() {
                let opens = line
                    .match_indices(['[', '('])
                    .filter(|(_, open)| *open == "[" || section != Section::Story);
                for (at, _) in opens.take(20) {
                    vocabulary.learn_columns(line, at, section, parameters);
                }
            }
        }
        vocabulary
    }

    /// From a list of names that starts here: `edges[i] = [u_i, v_i]`, or `각 행은 [시각, 피해량] 형태`.
    fn learn_columns(&mut self, line: &str, at: usize, section: Section, parameters: &[Parameter]) {
        let (before, list) = line.split_at(at);
        let Some((list, _)) = enclosed(list, '[', ']').or(enclosed(list, '(', ')')) else {
            return;
        };
        // A remark in round brackets, and the texts of an example, name nothing.

        let is_korean = list.contains(is_hangul);
        if is_korean && line[at..].starts_with('(') || !is_korean && list.contains(['"', '\'']) {
            return;
        }
        let list = list.replace(",}", "},");
        let names = Vec::from_iter(
            list.split(',')
                .map(|name| name.trim_matches([' ', '`', '"'])),
        );
        let is_name = |name: &&str| {
            name.starts_with(char::is_alphabetic) && !name.contains(['-', '+', '[', '≤', '<'])
        };
        let fitting = Vec::from_iter(parameters.iter().filter(|it| it.width == Some(names.len())));
        let named = fitting
            .iter()
            .filter_map(|it| Some((find_word(before, it.name)?.end, it)));
        let is_near = |end: usize| section != Section::Story || at - end < LONGEST_PHRASE;
        let owner = match (named.max_by_key(|(end, _)| *end), &fitting[..]) {
            (Some((end, owner)), _) if is_near(end) => owner,
            (None, [only])
                if only.depth == 2
                    && line[at..].starts_with('[')
                    && (section != Section::Story || line.contains(is_hangul)) =>
            {
                only
            }
            _ => return,
        };
        if !names.iter().all(is_name) || self.spellings.len() > MOST_SPELLINGS {
            return;
        }
        for (column, name) in names.iter().enumerate() {
            let mut indexes = vec!["i".to_owned(); owner.depth - 1];
            indexes.push(column.to_string());
            for spelling in [without_index(name), name] {
                self.spellings.push((
                    spelling.replace(['{', '}'], ""),
                    Path::new(owner.name, indexes.clone()),
                ));
            }
        }
    }

    /// What the statement first calls a column.
    pub fn column_name(&self, argument: &str, column: usize) -> Option<&str> {
        let is_it = |path: &Path| {
            path.argument == argument && path.indexes.last() == Some(&column.to_string())
        };
        let found = self.spellings.iter().find(|(_, path)| is_it(path));
        found.map(|(spelling, _)| spelling.as_str())
    }

    /// The path that starts the text, and its length.
    pub fn path_at(&self, text: &str, is_code: bool) -> Option<(Path, usize)> {
        let (mut path, rest) = if text.starts_with(is_hangul) {
            let matching = self
                .spellings
                .iter()
                .filter(|(spelling, _)| text.strip_prefix(spelling).is_some_and(ends_word));
            let (spelling, path) = matching.rev().max_by_key(|(spelling, _)| spelling.len())?;
            (path.clone(), &text[spelling.len()..])
        } else if let Some(rest) = text
            .strip_prefix("Node.val")
            .or(text.strip_prefix("node.val"))
        {
            (Path::new(NODES, vec!["i".to_owned()]), rest)
        } else {
            let (word, rest) = text.split_at(identifier(text));
            let is_prose = rest.strip_prefix(' ').is_some_and(|next| {
                next.starts_with(|it: char| it.is_ascii_alphabetic() || it == '`')
            });
            if !is_code && is_prose && is_among(word, COMMON_WORDS) {
                return None;
            }
            (self.spelled(word)?, rest)
        };
        let rest = path.follow(rest);
        Some((path, text.len() - rest.len()))
    }

    fn spelled(&self, word: &str) -> Option<Path> {
        let find = |word: &str| {
            let word = plain(word);
            let found = self
                .spellings
                .iter()
                .find(|(spelling, _)| plain(spelling) == word);
            found.map(|(_, path)| path.clone())
        };
        find(word).or_else(|| {
            let mut path = find(without_index(word))?;
            if path.indexes.is_empty() {
                path.indexes.push("i".to_owned());
            }
            Some(path)
        })
    }
}

/// `u_i`, `u_{i}` and a pasted `ui` are one spelling.
fn plain(name: &str) -> String {
    name.replace(['_', '{', '}', ',', '`'], "")
}

fn without_index(name: &str) -> &str {
    let indexes = ["_i", "_j", "_{i}", "_{j}"];
    indexes
        .iter()
        .find_map(|index| name.strip_suffix(index))
        .unwrap_or(name)
}

/// The length of the name that starts the text, with its subscripts.
fn identifier(text: &str) -> usize {
    let length = run(text, |letter| {
        letter.is_ascii_alphanumeric() || letter == '_'
    });
    match enclosed(&text[length..], '{', '}').filter(|_| text[..length].ends_with('_')) {
        Some((_, after)) => text.len() - after.len(),
        None => length,
    }
}

fn find_word(text: &str, word: &str) -> Option<Range<usize>> {
    let is_inside = |letter: char| letter.is_ascii_alphanumeric();
    let mut places = text.rmatch_indices(word).map(|(at, _)| at..at + word.len());
    places
        .find(|it| !text[..it.start].ends_with(is_inside) && !text[it.end..].starts_with(is_inside))
}

/// Whether a Korean word ends before this text, but for its particle.
fn ends_word(after: &str) -> bool {
    !after.starts_with(is_hangul)
        || starts_with_any(
            after,
            "은|는|이|가|의|을|를|와|과|보다|에|만큼|로|으로|입니다",
        )
}

/// What is inside the brackets that start the text, and what follows them.
fn enclosed(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(open)?;
    let mut depth = 1;
    let letters = inside.char_indices().take(2 * LONGEST_PHRASE);
    let (end, _) = letters
        .take_while(|&(_, letter)| letter != '\n')
        .find(|&(_, letter)| {
            depth += i32::from(letter == open) - i32::from(letter == close);
            depth == 0
        })?;
    Some((&inside[..end], &inside[end + 1..]))
}

/// Skips a remark such as `(즉, 던전의 개수)`, unless it has a bound in it.
fn without_remark(text: &str) -> &str {
    match enclosed(text.trim_start_matches(' '), '(', ')') {
        Some((remark, after))
            if (remark.contains(is_hangul) || remark.starts_with('='))
                && !remark.contains(['≤', '<'])
                && !remark.contains("이하") =>
        {
            after
        }
        _ => text,
    }
}
