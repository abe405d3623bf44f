//! The examples of a function problem, as statements show them: a table, or `Input:` and `Output:`.

use harness_compare::value::{Spelling, Value};

use super::html::Html;
use super::package::Sample;

const MOST_EXAMPLES: usize = 1000;
const RESULT_HEADINGS: [&str; 9] = [
    "result",
    "return",
    "answer",
    "output",
    "results",
    "결과",
    "출력",
    "정답",
    "반환값",
];
const OTHER_HEADINGS: [&str; 6] = ["no", "예제", "번호", "설명", "비고", "입출력 예"];

#[derive(Default)]
pub struct Examples {
    /// Of the arguments, if the text names them.
    pub names: Vec<String>,
    pub examples: Vec<Example>,
    /// How many are told in words, or misspelt.
    pub unread: usize,
}

pub struct Example {
    pub arguments: Vec<Value>,
    pub result: Value,
}

impl Example {
    pub fn input(&self) -> String {
        self.arguments.iter().map(|it| format!("{it}\n")).collect()
    }

    pub fn answer(&self) -> String {
        format!("{}\n", self.result)
    }
}

/// Rows of cells. The first row has the headings.
pub type Table = Vec<Vec<String>>;

impl Examples {
    pub fn samples(&self) -> Vec<Sample> {
        let sample = |it: &Example| Sample {
            input: it.input(),
            answer: Some(it.answer()),
        };
        self.examples.iter().map(sample).collect()
    }

    /// Text that was copied from a page. A case in its own format gives no examples.
    pub fn of_paste(text: &str) -> Self {
        let text = text.replace('\u{a0}', " ");
        let is_value =
            |line: &str| line.trim().is_empty() || Value::parse(line, Spelling::Json).is_ok();
        if text.lines().all(is_value) {
            return Self::default();
        }
        let labelled = Self::of_labels(&text);
        if !labelled.examples.is_empty() {
            return labelled;
        }
        // A browser copies a table with tabs between its cells.
        let rows = text.lines().filter(|line| line.trim().contains('\t'));
        let mut table: Table = rows
            .map(|row| row.trim().split('\t').map(str::to_owned).collect())
            .collect();
        if let Some(first) = table.first()
            && first.iter().all(|cell| value_of(cell).is_some())
        {
            let mut headings = vec!["_".to_owned(); first.len() - 1];
            headings.push("result".into());
            table.insert(0, headings);
        }
        Self::of_tables(&[markdown_tables(&text), vec![table]].concat())
    }

    /// A statement has other tables too, so the headings decide.
    pub fn of_tables(tables: &[Table]) -> Self {
        let tables = Vec::from_iter(tables.iter().map(upright));
        let columns = |table: &Table| Columns::of(table.first()?);
        let usual = tables
            .iter()
            .filter_map(columns)
            .find(|it| it.has_result_heading);
        let is_all_values = |table: &&Table| {
            table
                .iter()
                .skip(1)
                .flatten()
                .all(|it| value_of(it).is_some())
        };
        let Some(chosen) = usual.or_else(|| tables.iter().filter(is_all_values).find_map(columns))
        else {
            return Self::default();
        };
        let (mut rows, mut found) = (Vec::new(), Self::default());
        for table in tables
            .iter()
            .filter(|it| columns(it).as_ref() == Some(&chosen))
        {
            let is_blank = |row: &[String]| row.iter().all(|cell| cell.trim().is_empty());
            for row in table
                .iter()
                .filter(|row| !is_blank(row) && **row != table[0])
            {
                if row.len() == table[0].len() {
                    rows.push(row);
                } else {
                    found.unread += 1;
                }
            }
        }
        rows.truncate(MOST_EXAMPLES);

        // Older statements leave out the quotes, and then `100` among words is a text too.
        let is_bare = |cell: &str| value_of(cell).is_none() && !cell.trim().starts_with(['[', '"']);
        let are_bare = chosen
            .positions
            .iter()
            .map(|&at| rows.iter().any(|row| is_bare(&row[at])));
        let are_bare: Vec<bool> = are_bare.collect();
        for row in rows {
            let cells = chosen.positions.iter().zip(&are_bare);
            let values = cells.map(|(&at, &is_bare)| match value_of(&row[at]) {
                Some(text @ Value::Text(_)) => Some(text),
                _ if is_bare => Some(Value::Text(row[at].trim().into())),
                value => value,
            });
            match values.collect::<Option<Vec<Value>>>() {
                Some(mut arguments) => {
                    let result = arguments.pop().unwrap_or(Value::Null);
                    found.examples.push(Example { arguments, result });
                }
                None => found.unread += 1,
            }
        }
        found.names = chosen.names;
        found
    }

    /// `Input: nums = [1,2], k = 3` and `Output: 2`, or values with no names, each on its line.
    pub fn of_labels(text: &str) -> Self {
        let text = text
            .replace("输入", "Input")
            .replace("输出", "Output")
            .replace("put：", "put:");
        let mut found = Self::default();
        for (at, label) in text.match_indices("Input").take(MOST_EXAMPLES) {
            let rest = &text[at + label.len()..];
            if found.read_labelled(rest).is_none() && rest.starts_with(':') {
                found.unread += 1;
            }
        }
        found
    }

    fn read_labelled(&mut self, text: &str) -> Option<()> {
        let after_label = |text| str::trim_start_matches(text, [':', ' ']);
        let (mut rest, mut names, mut arguments) = (after_label(text), Vec::new(), Vec::new());
        let output = loop {
            rest = rest.trim_start_matches(|it: char| it == ',' || it.is_whitespace());
            if let Some(output) = rest.strip_prefix("Output") {
                break after_label(output);
            }
            let after_name =
                rest.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '_');
            if let Some(value) = after_name.trim_start().strip_prefix(['=', ':']) {
                names.push(rest[..rest.len() - after_name.len()].to_owned());
                rest = value;
            }
            let value;
            (value, rest) = Value::parse_start(rest, Spelling::Loose).ok()?;
            arguments.push(value);
        };
        let result = output_value(output).filter(|_| !arguments.is_empty())?;
        if self.names.is_empty() && names.len() == arguments.len() {
            self.names = names;
        }
        self.examples.push(Example { arguments, result });
        Some(())
    }
}

/// What LeetCode says in words where a result is a node, and the number that a case has for it.
const NODES_IN_WORDS: [(&str, Option<i64>); 6] = [
    ("tail connects to node index ", None),
    ("no cycle", Some(-1)),
    ("Intersected at '", None),
    ("No intersection", Some(0)),
    ("返回索引为 ", None),
    ("返回 null", Some(-1)),
];

fn output_value(output: &str) -> Option<Value> {
    let mut output = output
        .trim_start_matches("Output: ")
        .trim_start_matches("Return ");
    for (words, number) in NODES_IN_WORDS {
        match (output.strip_prefix(words), number) {
            (Some(_), Some(number)) => return Some(Value::Integer(number)),
            (Some(rest), None) => output = rest,
            (None, _) => {}
        }
    }
    let (result, rest) = Value::parse_start(output, Spelling::Loose).ok()?;
    // Of `2, nums = [4,7,_]` the site compares and shows `[4,7]`.
    let changed = rest
        .lines()
        .next()
        .and_then(|it| it.strip_prefix(',')?.split_once('='));
    if let (Value::Integer(length), Some((_, list))) = (&result, changed) {
        let (list, _) = Value::parse_start(list, Spelling::Loose).ok()?;
        let prefix = list.items()?.get(..usize::try_from(*length).ok()?)?;
        return Some(Value::List(prefix.to_vec()));
    }
    Some(result)
}

/// Where a table has the arguments, and last the result.
#[derive(PartialEq)]
struct Columns {
    positions: Vec<usize>,
    names: Vec<String>,
    has_result_heading: bool,
}

impl Columns {
    fn of(headings: &[String]) -> Option<Self> {
        let is_among = |at: usize, words: &[&str]| {
            words.contains(&headings[at].trim().to_lowercase().as_str())
        };
        let positions =
            Vec::from_iter((0..headings.len()).filter(|&at| !is_among(at, &OTHER_HEADINGS)));
        let (&last, others) = positions.split_last()?;
        let names = Vec::from_iter(others.iter().map(|&at| headings[at].trim().to_owned()));
        let is_name = |name: &String| {
            name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
                && name
                    .chars()
                    .all(|it| it.is_ascii_alphanumeric() || it == '_')
        };
        if names.is_empty() || !names.iter().all(is_name) {
            return None;
        }
        Some(Self {
            has_result_heading: is_among(last, &RESULT_HEADINGS),
            positions,
            names,
        })
    }
}

/// A table with a row for each argument becomes one with a column for each.
fn upright(table: &Table) -> Table {
    match table.split_first() {
        Some((headings, rows)) if *headings == ["매개변수", "값"] => {
            let column = |at: usize| rows.iter().filter_map(|row| row.get(at).cloned()).collect();
            vec![column(0), column(1)]
        }
        _ => table.clone(),
    }
}

fn value_of(cell: &str) -> Option<Value> {
    let cell = cell.trim();
    let has_thousands = cell.contains(',') && cell.split(',').skip(1).all(|it| it.len() == 3);
    match cell.replace(',', "").parse() {
        Ok(number) if has_thousands => Some(Value::Integer(number)),
        _ => Value::parse(cell, Spelling::Loose).ok(),
    }
}

pub fn html_tables(page: &Html) -> Vec<Table> {
    const MOST_TABLES: usize = 200;
    let mut tables = Vec::new();
    for table in page
        .elements
        .iter()
        .filter(|it| it.tag == "table")
        .take(MOST_TABLES)
    {
        let rows = page.descendants(table).iter().filter(|it| it.tag == "tr");
        let text = |cell| page.text_of(cell).replace('\u{a0}', " ");
        let rows = rows
            .take(MOST_EXAMPLES)
            .map(|row| page.child_elements(row).into_iter().map(text).collect());
        tables.push(rows.collect());
    }
    tables
}

/// A blank line ends a table only where another one's headings follow.
pub fn markdown_tables(text: &str) -> Vec<Table> {
    let is_rule = |line: &str| line.contains('-') && line.chars().all(|it| "|-: ".contains(it));
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let mut tables: Vec<Table> = Vec::new();
    for run in lines.split(|line| !line.is_empty() && !line.starts_with('|')) {
        let mut table = Table::new();
        for (at, line) in run.iter().enumerate() {
            if line.is_empty() || is_rule(line) {
                continue;
            }
            let row = markdown_cells(line);
            let next = run[at + 1..].iter().find(|it| !it.is_empty());
            if let Some(headings) = table.first()
                && run[at - 1].is_empty()
                && (next.is_some_and(|it| is_rule(it)) || row.len() != headings.len())
                && row.iter().all(|cell| value_of(cell).is_none())
            {
                tables.push(std::mem::take(&mut table));
            }
            table.push(row);
        }
        tables.push(table);
    }
    tables.retain(|table| !table.is_empty());
    tables
}

fn markdown_cells(row: &str) -> Vec<String> {
    let (mut cells, mut cell) = (Vec::new(), String::new());
    let row = row.replace("<br>", " ");
    let mut letters = row.chars().skip(1).peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '|' => cells.push(
                std::mem::take(&mut cell)
                    .trim()
                    .trim_matches('`')
                    .to_owned(),
            ),
            '\\' => cell.push(
                letters
                    .next_if(|it| "_*|[]#<>-.+!()".contains(*it))
                    .unwrap_or('\\'),
            ),
            _ => cell.push(letter),
        }
    }
    if !cell.trim().is_empty() {
        cells.push(cell.trim().to_owned());
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    const PASTES: [(&str, &str); 13] = [
        ("Input: a = [4,4]\nOutput: 1, a = [4,_]", "[4,4]\n[4]\n"),
        (
            "Input: head = [1], pos = 0\nOutput: tail connects to node index 0",
            "[1]\n0\n0\n",
        ),
        ("输入：root = [1]\n输出：[1,#]", "[1]\n[1,\"#\"]\n"),
        (
            "| n | result |\n\n|-|-|\n| 1 | 2 |\n\n \n| 3 | 4 |\n|  |  |\n| 5 | 6 |",
            "1\n2\n3\n4\n5\n6\n",
        ),
        (
            "| n | result |\n|-|-|\n| a | b |\n\n| c | d |\n\n| x | y |\n|-|-|\n| 7 | 8 |",
            "\"a\"\n\"b\"\n\"c\"\n\"d\"\n",
        ),
        ("n\tresult\n1\t2\n\nn\tresult\n3\t4\n", "1\n2\n3\n4\n"),
        (
            "a\tb\tresult\n[3, 9]\t5,500\t'x  y'\n",
            "[3,9]\n5500\n\"x  y\"\n",
        ),
        ("[1]\t2\t3\n", "[1]\n2\n3\n"),
        (
            "| 예제 | my\\_s | answer | 설명 |\n|---|---|---|---|\n| 1 | `1S*` | 3 | 곱 |\n| 2 | 10 | 4 | 합 |",
            "\"1S*\"\n3\n\"10\"\n4\n",
        ),
        (
            "| 매개변수 | 값 |\n|-|-|\n| n | 5 |\n| 출력 | [\"# #\"] |",
            "5\n[\"# #\"]\n",
        ),
        (
            "Example 1:\nInput: s = \"a = b, Output\", k = \n[[1],\n [2]]\nOutput: true\nExplanation: no",
            "\"a = b, Output\"\n[[1],[2]]\ntrue\n",
        ),
        (
            "Input\n[\"A\", \"f\"]\n[[], [1]]\nOutput\n[null, 1]",
            "[\"A\",\"f\"]\n[[],[1]]\n[null,1]\n",
        ),
        ("\"Input: 1 Output: 2\"\n5\n", ""),
    ];

    #[test]
    fn pasted_examples_become_cases() {
        for (paste, cases) in PASTES {
            let examples = Examples::of_paste(paste).examples;
            let written: String = examples
                .iter()
                .map(|it| it.input() + &it.answer())
                .collect();
            assert_eq!(written, cases, "{paste}");
        }
    }

    #[test]
    fn a_damaged_paste_gives_only_json() {
        let mut random = fastrand::Rng::with_seed(1);
        for (paste, _) in PASTES.repeat(300) {
            let damaged = crate::import::mutated(paste.as_bytes(), &mut random);
            for example in Examples::of_paste(&String::from_utf8_lossy(&damaged)).examples {
                assert!(Value::parse(&example.answer(), Spelling::Json).is_ok());
            }
        }
    }
}
