//! What a generated input looks like, and how far inputs reached.

use harness_spec::Shortfall;
use harness_spec::summary::{Feature, Look, Order, Pattern, Shape, Spot, Summary, Table, Terrain};

use super::say;
use crate::model::{Locale, Message, Wording};

/// `100,000`
fn grouped(number: impl ToString) -> String {
    let mut text = number.to_string();
    let digits = text.trim_start_matches('-').len();
    for group in (1..=digits.saturating_sub(1) / 3).rev() {
        text.insert(text.len() - 3 * group, ',');
    }
    text
}

impl Message for Shortfall {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Size {
                name,
                reached,
                largest,
            } => {
                let (reached, largest) = (grouped(reached), grouped(largest));
                say!(
                    locale,
                    "{name} reached only {reached} of {largest}",
                    "{name} 값은 최대 {largest} 중 {reached}까지만 시도했습니다"
                )
            }
            Self::NeverTogether => say!(
                locale,
                "no input had all its sizes large at once",
                "모든 크기가 한꺼번에 큰 입력은 시도하지 못했습니다"
            ),
        }
    }
}

impl Message for Summary {
    fn wording(&self, locale: Locale) -> Wording {
        const SHOWN: usize = 4;
        let features: Vec<String> = self
            .features
            .iter()
            .take(SHOWN)
            .map(|part| part.wording(locale).text)
            .collect();
        let sizes = self
            .sizes
            .iter()
            .take(SHOWN)
            .map(|size| format!("{} = {}", size.name, grouped(size.value)));
        let (features, sizes) = (features.join("; "), sizes.collect::<Vec<_>>().join(", "));
        match (features.is_empty(), sizes.is_empty()) {
            (true, true) => say!(locale, "a generated input", "생성한 입력"),
            (true, false) => say!(locale, "an input with {sizes}", "{sizes}인 입력"),
            (false, true) => Wording::new(locale, features),
            (false, false) => Wording::new(locale, format!("{features} ({sizes})")),
        }
    }
}

impl Message for Feature {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Column { name: None, look } => look.wording(locale),
            Self::Column {
                name: Some(name),
                look,
            } => Wording::new(locale, format!("{name}: {}", look.wording(locale))),
            Self::Graph {
                shape,
                vertices,
                weights,
            } => {
                let (shape, vertices) = (shape.wording(locale), grouped(vertices));
                let graph = say!(
                    locale,
                    "{shape} of {vertices} vertices",
                    "정점 {vertices}개짜리 {shape}"
                );
                match weights {
                    Some(Look::Largest) => say!(
                        locale,
                        "{graph} with the heaviest weights",
                        "가중치가 모두 최대인 {graph}"
                    ),
                    Some(Look::Smallest) => say!(
                        locale,
                        "{graph} with the lightest weights",
                        "가중치가 모두 최소인 {graph}"
                    ),
                    Some(look) => {
                        let look = look.wording(locale);
                        say!(
                            locale,
                            "{graph}, weights: {look}",
                            "{graph}, 가중치: {look}"
                        )
                    }
                    None => graph,
                }
            }
        }
    }
}

impl Message for Shape {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Random => say!(locale, "a random graph", "무작위 그래프"),
            Self::Path => say!(locale, "a path", "일자 그래프"),
            Self::Star => say!(locale, "a star", "별 모양 그래프"),
            Self::Binary => say!(locale, "a binary tree", "이진 트리"),
            Self::Deep => say!(locale, "a deep tree", "깊은 트리"),
            Self::Caterpillar => say!(locale, "a caterpillar", "애벌레 모양 트리"),
            Self::Broom => say!(locale, "a broom", "빗자루 모양 트리"),
            Self::Cycle => say!(locale, "a cycle", "사이클"),
            Self::Grid => say!(locale, "a grid", "격자 그래프"),
            Self::Band => say!(locale, "a band", "지름길이 많은 일자 그래프"),
            Self::Dense => say!(locale, "a dense graph", "간선이 빽빽한 그래프"),
            Self::Parallel => say!(
                locale,
                "a star-shaped multigraph",
                "중복 간선이 많은 별 모양 그래프"
            ),
            Self::Funnel => say!(locale, "a funnel", "한 정점에 경로가 몰리는 그래프"),
        }
    }
}

impl Message for Look {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Smallest => say!(locale, "the smallest values", "가장 작은 값들"),
            Self::Largest => say!(locale, "the largest values", "가장 큰 값들"),
            Self::Equal => say!(locale, "equal values", "모두 같은 값"),
            Self::OneLetter => say!(locale, "one letter over and over", "한 글자의 반복"),
            Self::Primes => say!(locale, "primes", "소수"),
            Self::PowersOfTwo => say!(
                locale,
                "powers of two and their neighbours",
                "2의 거듭제곱과 그 이웃"
            ),
            Self::Pattern(pattern) => pattern.wording(locale),
        }
    }
}

impl Message for Pattern {
    fn wording(&self, locale: Locale) -> Wording {
        let place = |spot: &Spot| match spot {
            Spot::First => say!(locale, "first", "처음"),
            Spot::Middle => say!(locale, "middle one", "가운데"),
            Spot::Last => say!(locale, "last", "마지막"),
        };
        match self {
            Self::Ordered(Order::Shuffled) => say!(locale, "random order", "무작위 순서"),
            Self::Ordered(Order::Sorted) => say!(locale, "rising order", "오름차순"),
            Self::Ordered(Order::Reversed) => say!(locale, "falling order", "내림차순"),
            Self::Ordered(Order::Zigzag) => say!(
                locale,
                "small and large by turns",
                "작은 값과 큰 값이 번갈아 나옴"
            ),
            Self::Ordered(Order::Peak) => say!(locale, "rising, then falling", "커지다가 작아짐"),
            Self::Ordered(Order::Valley) => say!(locale, "falling, then rising", "작아지다가 커짐"),
            Self::Ordered(Order::Rotated) => say!(
                locale,
                "rising, with the smallest last",
                "가장 작은 값만 맨 뒤에 있는 오름차순"
            ),
            Self::Runs(_) => say!(locale, "long runs of one value", "같은 값이 길게 이어짐"),
            Self::Period(period) => say!(locale, "a period of {period}", "주기 {period}의 반복"),
            Self::OddOne(spot) => {
                let spot = place(spot);
                say!(
                    locale,
                    "all equal but the {spot}",
                    "{spot} 하나만 빼고 모두 같음"
                )
            }
            Self::Palindrome => say!(locale, "a palindrome", "팰린드롬"),
            Self::ThueMorse => say!(locale, "a Thue-Morse string", "투에-모스 문자열"),
            Self::Counting { .. } => say!(locale, "counting up by one", "1씩 커지는 값"),
            Self::Echo { odd: None } => {
                say!(locale, "a copy of the string before", "앞 문자열의 복사본")
            }
            Self::Echo { odd: Some(spot) } => {
                let spot = place(spot);
                say!(
                    locale,
                    "the letters of the string before, but for the {spot}",
                    "{spot} 글자만 다른 앞 문자열의 복사본"
                )
            }
            Self::Colliding(table) => {
                let (language, table) = match table {
                    Table::Libstdcxx => ("C++", "unordered_map"),
                    Table::Java => ("Java", "HashMap"),
                    Table::PythonDict => ("Python", "dict"),
                    Table::PythonSet => ("Python", "set"),
                };
                say!(
                    locale,
                    "keys that collide in {language}'s `{table}`",
                    "{language}의 `{table}`에서 충돌하는 값들"
                )
            }
            Self::Grid { terrain, .. } => match terrain {
                Terrain::Open => say!(locale, "an open field", "탁 트인 격자"),
                Terrain::Corridor => say!(locale, "one winding corridor", "구불구불한 외길"),
                Terrain::Chequer => say!(locale, "a chequerboard", "체스판 무늬"),
                Terrain::Scattered => say!(locale, "scattered walls", "벽이 드문드문 있는 격자"),
                Terrain::Slope => say!(
                    locale,
                    "a slope from corner to corner",
                    "대각선으로 기울어진 격자"
                ),
                Terrain::Snake => say!(locale, "one winding slope", "구불구불 이어지는 경사"),
            },
            Self::Graph(wiring) => wiring.shape.wording(locale),
            Self::ByDistance { .. } => say!(
                locale,
                "growing with the distance between the ends",
                "양 끝이 멀수록 커짐"
            ),
        }
    }
}
