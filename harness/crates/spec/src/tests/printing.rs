//! Printing a tree and parsing a text undo each other.

use fastrand::Rng;

use super::properties::descriptions;
use super::{Spec, spec};
use crate::Fault;
use crate::syntax::{
    Alternative, Condition, Count, Expr, ExprKind, Function, Item, ItemKind, Number, Operator,
    Rule, Statement, StatementKind, Tree, letter_set,
};

/// Makes trees that follow the grammar, whatever they mean.
struct Maker(Rng);

impl Maker {
    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.0.usize(..all.len())]
    }

    fn some<T>(&mut self, fewest: usize, mut one: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.0.usize(fewest..3)).map(|_| one(self)).collect()
    }

    fn name(&mut self) -> &'static str {
        self.pick(&["n", "a_1", "길이", "_", "string", "sum"])
    }

    fn text(&mut self) -> &'static str {
        self.pick(&["", "a-z", "a b", "\"", "\\", "#", "가", "-"])
    }

    fn expr(&mut self, depth: u32) -> Expr {
        let mut inner = || Box::new(Maker(self.0.fork()).expr(depth.saturating_sub(1)));
        let (first, second) = match depth {
            0 => (Box::new(Expr::unknown()), Box::new(Expr::unknown())),
            _ => (inner(), inner()),
        };
        match self.0.u32(..if depth == 0 { 5 } else { 14 }) {
            0 => Expr::unknown(),
            1 => Expr::real(
                self.0.i128(-9_999_999..9_999_999) >> self.0.u32(..24),
                self.0.u32(..3),
            ),
            2 => ExprKind::Number(Number {
                digits: self.0.i128(0..10),
                decimals: 0,
                width: 2,
            })
            .into(),
            3 => Expr::text(self.text()),
            4 => Expr::name(self.name()),
            5 => Expr::element(self.name(), vec![*first]),
            6 => Expr::call(self.pick(&Function::ALL), vec![*first, *second]),
            7 => ExprKind::Negate(first).into(),
            8 => ExprKind::Not(first).into(),
            9 => ExprKind::Factorial(first).into(),
            _ => {
                let operator = self.pick(&Operator::ALL);
                let is_chain = matches!(first.kind, ExprKind::Binary(left, ..) if left.compares());
                if operator.compares() && first.is_condition() && !is_chain {
                    *first
                } else {
                    first.with(operator, *second)
                }
            }
        }
    }

    fn value(&mut self) -> Expr {
        let expr = self.expr(3);
        if expr.is_condition() {
            self.value()
        } else {
            expr
        }
    }

    fn count(&mut self) -> Count {
        match self.0.u32(..3) {
            0 => Count::Exactly(self.value()),
            1 => Count::Between(self.value(), self.value()),
            _ => Count::Each {
                counter: self.name().into(),
                first: self.value(),
                last: self.value(),
            },
        }
    }

    fn conditions(&mut self) -> Vec<Condition> {
        self.some(0, |it| match it.0.bool() {
            true => Condition::rule(it.pick(&Rule::ALL), &it.some(0, Self::name)),
            false => Condition::Holds(it.value().with(Operator::Le, it.expr(2))),
        })
    }

    fn items(&mut self, depth: u32) -> Vec<Item> {
        let mut items = self.some(1, |it| {
            let kind = match it.0.u32(..if depth == 0 { 4 } else { 5 }) {
                0 | 1 => ItemKind::Single {
                    alternatives: it.some(1, |it| match it.0.bool() {
                        true => Alternative::Value(it.value()),
                        false => Alternative::Range(it.value(), it.value()),
                    }),
                    except: it.some(0, Self::value),
                },
                2 => Item::string(it.text(), it.count(), it.conditions()).kind,
                3 => ItemKind::Permutation {
                    first: it.0.bool().then(|| it.value()),
                    last: it.value(),
                    conditions: it.conditions(),
                },
                _ => Item::array(it.items(depth - 1), it.count(), it.conditions()).kind,
            };
            Item {
                name: it.0.bool().then(|| it.name().into()),
                glued: it.0.bool(),
                ..kind.into()
            }
        });
        items[0].glued = false;
        items
    }

    fn statements(&mut self, depth: u32) -> Vec<Statement> {
        let mut statements = self.some(1, |it| {
            let statement = match it.0.u32(..if depth == 0 { 5 } else { 7 }) {
                0 | 1 => Statement::line(it.items(2)),
                2 => StatementKind::Require(it.some(1, |it| it.expr(4))).into(),
                3 => StatementKind::Let {
                    name: it.name().into(),
                    value: it.value(),
                }
                .into(),
                4 => Statement::remark(it.text()),
                5 => Statement::repeat(it.count(), it.conditions(), it.statements(depth - 1)),
                _ => {
                    return StatementKind::Choice(it.some(1, |it| it.statements(depth - 1))).into();
                }
            };
            if it.0.bool() {
                statement.commented(it.text())
            } else {
                statement
            }
        });
        statements.dedup_by(|a, b| {
            [a, b]
                .iter()
                .all(|it| matches!(it.kind, StatementKind::Choice(_)))
        });
        statements
    }
}

#[test]
fn a_printed_tree_parses_back_to_itself() {
    for seed in 0..1500 {
        let tree = Tree::new(Maker(Rng::with_seed(seed)).statements(2));
        let text = tree.to_string();
        assert_eq!(Tree::parse(&text), Ok(tree), "{text}");
    }
}

#[test]
fn a_description_means_the_same_after_printing() {
    for text in descriptions() {
        let tree = Tree::parse(&text).unwrap();
        assert_eq!(Tree::parse(&tree.to_string()).as_ref(), Ok(&tree), "{text}");
        let (before, after) = (spec(&text), Spec::from_tree(&tree).unwrap());
        let recipe = crate::Recipe::random(1, 100);
        assert_eq!(
            before.generate(&recipe, 20_000).ok(),
            after.generate(&recipe, 20_000).ok(),
            "{text}"
        );
    }
}

#[test]
fn a_built_tree_prints_as_a_person_would_write_it_and_an_unknown_bound_is_refused() {
    let range = |hi| Item::range(Expr::integer(1), hi);
    let edges = Expr::name("n").with(Operator::Sub, Expr::integer(1));
    let tree = Tree::new(vec![
        Statement::line(vec![range(Expr::integer(200_000)).named("n")])
            .commented("1 ≤ N\n≤ 200,000"),
        Statement::repeat(
            Count::Exactly(edges),
            vec![Condition::rule(Rule::Tree, &["u", "v"])],
            vec![Statement::line(vec![
                range(Expr::name("n")).named("u"),
                range(Expr::unknown()).named("v"),
            ])],
        ),
    ]);
    let text =
        "n: 1..=200_000  # 1 ≤ N ≤ 200,000\nrepeat n-1 where tree(u, v) { u: 1..=n, v: 1..=? }\n";
    assert_eq!(tree.to_string(), text);
    let error = Spec::from_tree(&tree).unwrap_err();
    assert_eq!((&text[error.span], error.fault), ("?", Fault::UnknownBound));
}

#[test]
fn two_built_choices_in_a_row_stay_two() {
    let fixed = |value| vec![Statement::line(vec![Item::exactly(Expr::integer(value))])];
    let choice = |a, b| StatementKind::Choice(vec![fixed(a), fixed(b)]).into();
    let spec = Spec::from_tree(&Tree::new(vec![choice(1, 2), choice(3, 4)])).unwrap();
    assert!(spec.validate(b"2\n3\n").is_ok() && spec.validate(b"3\n").is_err());
}

#[test]
fn a_set_of_letters_holds_just_those_letters() {
    assert_eq!(letter_set("cab-,10".chars()), ",01a-c-");
    assert_eq!(letter_set(' '..='~'), " -~");
    for chosen in 1..128 {
        let around_the_dash = (b'*'..=b'0').filter(|letter| chosen >> (letter - b'*') & 1 == 1);
        let set = letter_set(around_the_dash.clone().map(char::from));
        let read = spec(&format!("string(\"{set}\", 1)"));
        let accepted = (b'!'..=b'~').filter(|&letter| read.validate(&[letter]).is_ok());
        assert!(accepted.eq(around_the_dash), "{set}");
    }
    let escaped = spec(r#"string("a\-z\.", 1)"#);
    let accepted = (b'!'..=b'~').filter(|&letter| escaped.validate(&[letter]).is_ok());
    assert_eq!(accepted.collect::<Vec<_>>(), b"-.az");
}
