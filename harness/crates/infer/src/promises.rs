//! The usual conditions that a draft may lack, and the search for those that accepted solutions rely on.
//!
//! Two accepted solutions agree on every input that the judge tested. Where they differ on many drafted ones, the
//! statement has promised something more. The condition under which they agree is most likely that promise.

use harness_spec::syntax::{Condition, Count, Item, ItemKind, Statement, StatementKind, Tree};

/// Each list starts with what gives up the fewest inputs.
const ON_A_LIST: [&str; 5] = [
    "distinct",
    "sorted",
    "descending",
    "sorted, distinct",
    "descending, distinct",
];
const ON_A_STRING: [&str; 3] = ["distinct", "sorted", "balanced"];
/// `U` and `V` are the first two names on a row.
const ON_ONE_COLUMN: [&str; 4] = [
    "distinct(U)",
    "sorted(U)",
    "sorted(U), distinct(U)",
    "symmetric(U)",
];
const ON_TWO_COLUMNS: [&str; 6] = [
    "distinct(U, V)",
    "simple(U, V)",
    "distinct(V)",
    "acyclic(U, V)",
    "simple(U, V), connected(U, V)",
    "tree(U, V)",
];
const ON_EACH_ROW: [&str; 3] = ["U != V", "U <= V", "U < V"];
/// Fewer disputes than this are as likely one author's mistake.
const FEWEST_DISPUTES: usize = 2;
const MOST_PROMISES: usize = 3;

/// How many of a description's sample inputs are disputed. It may stop counting above the given number. `None` for
/// a description that refuses an example, or gives no inputs.
pub type Disputes<'a, E> = dyn FnMut(&str, usize) -> Result<Option<usize>, E> + 'a;

/// Each is a place in the list of stricter descriptions, so they fit any spelling of one draft.
#[derive(Debug, Default, PartialEq)]
pub struct Promises(pub Vec<usize>);

impl Promises {
    /// Keeps a condition only if it ends at least half of the disputes.
    pub fn learn<E>(draft: &str, disputes: &mut Disputes<E>) -> Result<Self, E> {
        let mut promises = Self::default();
        let mut left = disputes(draft, usize::MAX)?.unwrap_or(0);
        while left >= FEWEST_DISPUTES && promises.0.len() < MOST_PROMISES {
            let tree = Tree::parse(&promises.added_to(draft)).unwrap_or_default();
            let (mut best, mut most) = (None, left / 2);
            for (place, statements) in stricter(&tree.statements).into_iter().enumerate() {
                let count = disputes(&Tree::new(statements).to_string(), most)?;
                if let Some(count) = count.filter(|&count| count <= most) {
                    (best, left) = (Some(place), count);
                    let Some(fewer) = count.checked_sub(1) else {
                        break;
                    };
                    most = fewer;
                }
            }
            let Some(place) = best else { break };
            promises.0.push(place);
        }
        Ok(promises)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The draft may have comments and gaps.
    pub fn added_to(&self, draft: &str) -> String {
        let add = |statements: Vec<Statement>, &place: &usize| {
            stricter(&statements).into_iter().nth(place)
        };
        let tree = Tree::parse(draft).ok().filter(|_| !self.is_empty());
        let statements = tree.and_then(|tree| self.0.iter().try_fold(tree.statements, add));
        statements.map_or_else(|| draft.to_owned(), |it| Tree::new(it).to_string())
    }
}

/// Every way to replace one element of a list by one of its own variants.
fn with_one_changed<T: Clone>(list: &[T], variants: impl Fn(&T) -> Vec<T>) -> Vec<Vec<T>> {
    let mut lists = Vec::new();
    for (at, element) in list.iter().enumerate() {
        for variant in variants(element) {
            lists.push([&list[..at], &[variant], &list[at + 1..]].concat());
        }
    }
    lists
}

fn stricter(statements: &[Statement]) -> Vec<Vec<Statement>> {
    with_one_changed(statements, |statement| {
        let kinds = match &statement.kind {
            StatementKind::Line(items) => with_one_changed(items, stricter_items)
                .into_iter()
                .map(StatementKind::Line)
                .collect(),
            StatementKind::Repeat {
                count,
                conditions,
                body,
            } => stricter_repeats(count, conditions, body),
            _ => Vec::new(),
        };
        kinds
            .into_iter()
            .map(|kind| Statement {
                kind,
                ..statement.clone()
            })
            .collect()
    })
}

fn stricter_repeats(
    count: &Count,
    conditions: &[Condition],
    body: &[Statement],
) -> Vec<StatementKind> {
    let repeat = |more: Vec<Condition>, body: Vec<Statement>| StatementKind::Repeat {
        count: count.clone(),
        conditions: [conditions, &more].concat(),
        body,
    };
    let items = body.iter().flat_map(|statement| match &statement.kind {
        StatementKind::Line(items) => &items[..],
        _ => &[],
    });
    let names = Vec::from_iter(items.filter_map(|item| Some(item.name.as_ref()?.text.as_str())));
    let (offers, columns) = match names[..] {
        [] => (Vec::new(), ["", ""]),
        [only] => (ON_ONE_COLUMN.to_vec(), [only, ""]),
        [first, second, ..] => (
            [&ON_TWO_COLUMNS[..], &ON_ONE_COLUMN].concat(),
            [first, second],
        ),
    };
    let named = |letter: char| match letter {
        'U' => columns[0].to_owned(),
        'V' => columns[1].to_owned(),
        other => other.to_string(),
    };
    let with_names = |offer: &str| String::from_iter(offer.chars().map(named));
    let mut repeats = Vec::new();
    for offer in ON_EACH_ROW.into_iter().filter(|_| names.len() > 1) {
        let requirement = first_statement(&format!("require {}", with_names(offer)));
        let body = body.iter().cloned().chain(requirement.map(Statement::from));
        repeats.push(repeat(Vec::new(), body.collect()));
    }
    repeats.extend(
        offers
            .into_iter()
            .map(|offer| repeat(parsed(&with_names(offer)), body.to_vec())),
    );
    repeats.extend(
        stricter(body)
            .into_iter()
            .map(|body| repeat(Vec::new(), body)),
    );
    repeats
}

fn stricter_items(item: &Item) -> Vec<Item> {
    let offers: &[&str] = match item.kind {
        ItemKind::Array { .. } => &ON_A_LIST,
        ItemKind::String { .. } => &ON_A_STRING,
        _ => &[],
    };
    let mut items = Vec::new();
    for offer in offers {
        let mut stricter = item.clone();
        if let ItemKind::Array { conditions, .. } | ItemKind::String { conditions, .. } =
            &mut stricter.kind
        {
            conditions.extend(parsed(offer));
        }
        items.push(stricter);
    }
    if let ItemKind::Array {
        count: Count::Exactly(count),
        ..
    } = &item.kind
    {
        for permutation in [
            format!("permutation({count})"),
            format!("permutation(0..=({count}) - 1)"),
        ] {
            if let Some(StatementKind::Line(mut only)) = first_statement(&permutation) {
                items.extend(only.pop().map(|it| Item {
                    kind: it.kind,
                    ..item.clone()
                }));
            }
        }
    }
    items
}

fn first_statement(text: &str) -> Option<StatementKind> {
    Some(Tree::parse(text).ok()?.statements.pop()?.kind)
}

fn parsed(conditions: &str) -> Vec<Condition> {
    match first_statement(&format!("repeat 1 where {conditions} {{ 0 }}")) {
        Some(StatementKind::Repeat { conditions, .. }) => conditions,
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use harness_spec::{Recipe, Spec};

    use super::*;

    /// Learns from witnesses that dispute every input which `truth` does not allow.
    fn learned(draft: &str, truth: &str, example: &str) -> String {
        let truth = Spec::parse(truth).unwrap();
        let mut disputes = |text: &str, _| -> Result<Option<usize>, ()> {
            let spec = Spec::parse(text)
                .ok()
                .filter(|it| it.validate(example.as_bytes()).is_ok());
            let inputs = |spec: Spec| {
                Vec::from_iter(
                    (2..26).flat_map(|step| spec.generate(&Recipe::random(1, step * 5), 2048)),
                )
            };
            Ok(spec.map(inputs).map(|it| {
                it.iter()
                    .filter(|input| truth.validate(input).is_err())
                    .count()
            }))
        };
        Promises::learn(draft, &mut disputes)
            .unwrap()
            .added_to(draft)
    }

    #[test]
    fn the_condition_that_ends_the_disputes_is_kept_and_no_other() {
        let list = "n: 1..=50\na: [1..=50; n]";
        let edges = |conditions: &str| {
            format!("n: 2..=50\nrepeat n - 1{conditions} {{\n    u: 1..=n, v: 1..=n\n}}")
        };
        for (draft, truth, example) in [
            (list.into(), list.to_owned(), "2\n1 2\n"),
            (list.into(), format!("{list} where sorted"), "2\n1 2\n"),
            (
                list.into(),
                format!("{list} where sorted, distinct"),
                "2\n1 2\n",
            ),
            (
                list.into(),
                "n: 1..=50\na: permutation(n)".into(),
                "2\n2 1\n",
            ),
            (
                edges(""),
                edges("").replace('}', "require u < v\n}"),
                "3\n1 2\n2 3\n",
            ),
            (edges(""), edges(" where tree(u, v)"), "3\n1 2\n3 2\n"),
        ] {
            let found = learned(&draft, &truth, example)
                .replace("simple(u, v), connected(u, v)", "tree(u, v)");
            assert_eq!(
                Tree::parse(&found).unwrap(),
                Tree::parse(&truth).unwrap(),
                "{found}"
            );
        }
    }

    #[test]
    fn a_condition_that_an_example_breaks_is_not_kept() {
        let list = "n: 1..=50\na: [1..=50; n]";
        assert_eq!(
            learned(list, &format!("{list} where sorted"), "3\n2 1 2\n"),
            list
        );
    }
}
