//! Claims that name no argument, such as `논문의 수는 1편 이상 1,000편 이하입니다` or `1 <= n <= 100`.
//!
//! Each goes to a quantity that still lacks its bound and whose examples fit. Among those, the words around the
//! arguments' names decide, and then their order, which is nearly always the order of the constraints too.

use harness_spec::syntax::Expr;

use super::argument::Leaf;
use super::quantity::{Member, QuantityId};
use super::subjects::Resolver;
use crate::draft::expr::{as_name, constant, has_names, names};
use crate::draft::statement::{Aspect, Claim, Fact, NODES, Side, Statement, is_among, is_generic};

/// Naming an argument in the sentence outweighs any number of shared nouns.
const NAMED_IN_SENTENCE: usize = 100;
/// A shared noun outweighs being listed under the argument.
const SHARED_NOUN: usize = 2;
const LISTED_UNDER: usize = 1;

/// What a sentence measures.
#[derive(Clone, Copy, PartialEq)]
enum Sought {
    /// How many things there are: a list's length, or a single number.
    Count,
    /// Of a text if there is one, and else of a list.
    Length,
    Value,
}

pub fn place(resolver: &mut Resolver, claims: &[&Claim]) {
    let (lettered, worded): (Vec<&Claim>, Vec<&Claim>) = claims
        .iter()
        .partition(|claim| claim.subject.names().next().is_some());
    for claim in &lettered {
        if let Some(fact) = resolver.translated_fact(claim) {
            let mut claim = Claim {
                fact,
                ..(*claim).clone()
            };
            for name in claim
                .subject
                .references
                .iter_mut()
                .filter_map(|it| it.name.as_mut())
            {
                *name = resolver.spelled_alike(name);
            }
            resolver.resolved.push(claim);
        }
    }
    let groups = groups(&worded);
    for (index, group) in groups.iter().enumerate() {
        place_group(resolver, group, &groups[index + 1..]);
    }
    define_sizes(resolver);
    // A name that nothing defines is a slip of the pen, or a column that was never introduced.
    let strangers = Vec::from_iter(lettered.into_iter().filter(|claim| {
        claim.subject.names().all(|name| {
            !is_among(name, "i|j") && !is_defined(resolver, &resolver.spelled_alike(name))
        })
    }));
    // With several such sentences, there is no telling which is about what.
    if strangers
        .windows(2)
        .all(|pair| pair[0].sentence == pair[1].sentence)
    {
        for group in self::groups(&strangers) {
            place_group(resolver, &group, &[]);
        }
    }
}

/// The claims of one sentence on one subject, such as both ends of a range.
fn groups<'c>(claims: &[&'c Claim]) -> Vec<Vec<&'c Claim>> {
    let mut groups: Vec<Vec<&Claim>> = Vec::new();
    for &claim in claims {
        let is_alike = |other: &Claim| {
            other.sentence == claim.sentence
                && nouns(other) == nouns(claim)
                && other.subject.names().eq(claim.subject.names())
        };
        match groups.iter_mut().find(|group| is_alike(group[0])) {
            Some(group) => group.push(claim),
            None => groups.push(vec![claim]),
        }
    }
    groups
}

fn nouns(claim: &Claim) -> Vec<&str> {
    let nouns = claim.subject.references.iter().flat_map(|it| &it.nouns);
    nouns.map(String::as_str).collect()
}

fn sought(statement: &Statement, group: &[&Claim]) -> Sought {
    let has = |aspect| group.iter().any(|claim| claim.subject.aspect == aspect);
    let sentence = &statement.text[group[0].sentence.clone()];
    if has(Aspect::Length) {
        Sought::Length
    } else if has(Aspect::Count)
        || ["의 수는", "의 대수는", "의 크기는"]
            .iter()
            .any(|words| sentence.contains(words))
    {
        Sought::Count
    } else {
        Sought::Value
    }
}

fn limits_from_above(claim: &Claim) -> bool {
    matches!(
        claim.fact,
        Fact::Bound {
            side: Side::Upper,
            ..
        } | Fact::OneOf(_)
            | Fact::Equal(_)
    )
}

/// Whether nothing limits it yet. Being equal to something that has no bound is no limit.
fn is_open(resolver: &Resolver, id: QuantityId) -> bool {
    let about = |name: &str| {
        Vec::from_iter(
            resolver
                .resolved
                .iter()
                .filter(|claim| claim.subject.names().any(|it| it == name)),
        )
    };
    let is_bounded = |name: &String| {
        about(name).into_iter().any(|claim| {
            limits_from_above(claim)
                && !matches!(&claim.fact, Fact::Equal(value) if has_names(value))
        })
    };
    let is_tied_to_bounded = |claim: &Claim| matches!(&claim.fact, Fact::Equal(value) if names(value).iter().any(is_bounded));
    let quantity = &resolver.quantities.all[id];
    quantity.leaf != Leaf::Boolean
        && !is_bounded(&quantity.name)
        && !about(&quantity.name).into_iter().any(is_tied_to_bounded)
}

fn place_group(resolver: &mut Resolver, group: &[&Claim], later: &[Vec<&Claim>]) {
    let sought = sought(resolver.statement, group);
    // "The answer is 0" is about no argument.
    let is_equality = group
        .iter()
        .all(|claim| matches!(claim.fact, Fact::Equal(_)));
    if !group.iter().any(|claim| limits_from_above(claim)) || is_equality && sought == Sought::Value
    {
        return;
    }
    let later = later
        .iter()
        .filter(|group| group.iter().any(|claim| limits_from_above(claim)));
    let later = Vec::from_iter(later.map(|group| self::sought(resolver.statement, group)));
    let candidates = candidates(resolver, group, sought, &later);
    for id in chosen(resolver, group[0], candidates, &later) {
        for claim in group {
            if let Some(fact) = resolver.translated_fact(claim) {
                resolver.add(claim, &[id], fact);
            }
        }
    }
}

/// The open quantities of the right kind. `later` is what the sentences after this one measure.
fn candidates(
    resolver: &Resolver,
    group: &[&Claim],
    sought: Sought,
    later: &[Sought],
) -> Vec<QuantityId> {
    let quantities = resolver.quantities;
    let open = Vec::from_iter(
        quantities
            .ids()
            .filter(|&id| is_open(resolver, id) && fits(resolver, group, id)),
    );
    let with = |test: &dyn Fn(QuantityId) -> bool| {
        Vec::from_iter(open.iter().copied().filter(|&id| test(id)))
    };
    let lengths = with(&|id| matches!(quantities.all[id].member, Member::Length { .. }));
    let texts = with(&|id| quantities.all[id].leaf == Leaf::Text);
    let values = with(&|id| !quantities.all[id].is_length());
    // If later sentences need all the values that are left, `삼각형의 높이` is a length.
    let are_values_needed = later.iter().filter(|it| **it == Sought::Value).count() >= values.len();
    let may_be_length = !values.is_empty() || nouns(group[0]).last() == Some(&"높이");
    match sought {
        Sought::Count if is_of_nodes(group[0]) => lengths,
        Sought::Count => {
            with(&|id| quantities.all[id].leaf == Leaf::Integer && quantities.is_single(id))
        }
        Sought::Length if texts.is_empty() => lengths,
        Sought::Length => texts,
        Sought::Value if are_values_needed && may_be_length && !lengths.is_empty() => lengths,
        Sought::Value => values,
    }
}

fn is_of_nodes(claim: &Claim) -> bool {
    nouns(claim).iter().any(|noun| is_among(noun, "node|tree"))
}

/// One of the candidates, or several where a sentence speaks of all trees, all texts or all columns.
fn chosen(
    resolver: &Resolver,
    claim: &Claim,
    mut candidates: Vec<QuantityId>,
    later: &[Sought],
) -> Vec<QuantityId> {
    let all = &resolver.quantities.all;
    let nodes = resolver.quantities.arguments_called(NODES);
    if is_of_nodes(claim)
        && candidates
            .iter()
            .any(|&id| nodes.contains(&all[id].argument))
    {
        candidates.retain(|&id| nodes.contains(&all[id].argument));
        return candidates;
    }
    let are_texts = candidates.iter().all(|&id| all[id].leaf == Leaf::Text);
    if are_texts
        && !later.contains(&Sought::Length)
        && resolver.in_sentence(claim, usize::MAX).is_empty()
    {
        return candidates;
    }
    let mut best = likeliest(resolver, claim, &candidates);
    if let Some(&first) = best.first() {
        let is_column = |id: QuantityId| {
            all[id].argument == all[first].argument && !resolver.quantities.is_single(id)
        };
        best.retain(|&id| id == first || is_column(first) && is_column(id));
    }
    best
}

/// Whether the examples are inside the constant bounds.
fn fits(resolver: &Resolver, group: &[&Claim], id: QuantityId) -> bool {
    let numbers = resolver.quantities.all[id].numbers().concat();
    let all_are = |limit: &Expr, test: fn(&f64, &f64) -> bool| {
        constant(limit).is_none_or(|limit| numbers.iter().all(|number| test(number, &limit)))
    };
    group.iter().all(|claim| match &claim.fact {
        Fact::Bound {
            side: Side::Lower,
            limits,
        } => limits.iter().all(|limit| all_are(&limit.expr, f64::ge)),
        Fact::Bound {
            side: Side::Upper,
            limits,
        } => limits.iter().all(|limit| all_are(&limit.expr, f64::le)),
        Fact::Equal(value) => all_are(value, f64::eq),
        Fact::OneOf(values) => numbers
            .iter()
            .all(|number| values.iter().any(|value| constant(value) == Some(*number))),
        _ => true,
    })
}

/// The candidates whose arguments go best with the claim's sentence, in their order.
fn likeliest(resolver: &Resolver, claim: &Claim, candidates: &[QuantityId]) -> Vec<QuantityId> {
    let uses = &resolver.statement.uses;
    let named = resolver.in_sentence(claim, usize::MAX);
    let is_indented = resolver.statement.text[..claim.at]
        .rsplit('\n')
        .next()
        .is_some_and(|line| line.starts_with(' '));
    let above = uses
        .iter()
        .filter(|it| it.at < claim.at && is_indented)
        .max_by_key(|it| it.at);
    let score = |id: QuantityId| {
        let index = resolver.quantities.all[id].argument;
        let argument = &resolver.quantities.arguments[index];
        let known = Vec::from_iter(
            uses.iter()
                .filter(|it| it.argument == argument.name)
                .flat_map(|it| &it.nouns),
        );
        let is_shared = |noun: &&str| {
            !is_generic(noun)
                && (known.iter().any(|other| other.starts_with(noun))
                    || argument.name.starts_with(noun))
        };
        // A single number in the sentence is its limit, and not its subject.
        usize::from(named.contains(&index) && argument.depth > 0) * NAMED_IN_SENTENCE
            + nouns(claim).into_iter().filter(is_shared).count() * SHARED_NOUN
            + usize::from(above.is_some_and(|it| it.argument == argument.name)) * LISTED_UNDER
    };
    let best = candidates.iter().map(|&id| score(id)).max();
    candidates
        .iter()
        .copied()
        .filter(|&id| Some(score(id)) == best)
        .collect()
}

/// The lists that a rule such as `중복되는 번호는 없습니다` may be about.
pub fn likeliest_lists(resolver: &Resolver, claim: &Claim) -> Vec<QuantityId> {
    let quantities = resolver.quantities;
    let is_list = |&id: &QuantityId| {
        matches!(quantities.all[id].member, Member::Values { .. }) && !quantities.is_single(id)
    };
    likeliest(
        resolver,
        claim,
        &Vec::from_iter(quantities.ids().filter(is_list)),
    )
}

fn is_defined(resolver: &Resolver, name: &str) -> bool {
    let is_of_length = |claim: &Claim| {
        claim
            .subject
            .names()
            .filter_map(|name| resolver.quantities.named(name))
            .any(|id| resolver.quantities.all[id].is_length())
    };
    let defines = |claim: &Claim| matches!(&claim.fact, Fact::Equal(value) if names(value) == [name] && is_of_length(claim));
    resolver.quantities.named(name).is_some() || resolver.resolved.iter().any(defines)
}

/// An `n` or an `m` that only the story explains is the first length that has no other name.
fn define_sizes(resolver: &mut Resolver) {
    for claim in resolver.resolved.clone() {
        let Fact::Bound { limits, .. } = &claim.fact else {
            continue;
        };
        let used = claim
            .subject
            .names()
            .map(str::to_owned)
            .chain(limits.iter().flat_map(|limit| names(&limit.expr)));
        for name in used.filter(|name| is_among(name, "n|m|N|M")) {
            let quantities = resolver.quantities;
            let has_name = |id: QuantityId| {
                resolver.resolved.iter().any(|claim| {
                    matches!(&claim.fact, Fact::Equal(value) if as_name(value).is_none_or(|name| quantities.named(name).is_none())) && claim.subject.names().eq([quantities.all[id].name.as_str()])
                })
            };
            let lengths = quantities.ids().filter(|&id| {
                quantities.all[id].is_length() && quantities.is_single(id) && !has_name(id)
            });
            let length = lengths.min_by_key(|&id| !is_open(resolver, id));
            if let Some(id) = length.filter(|_| !is_defined(resolver, &name)) {
                resolver.add(&claim, &[id], Fact::Equal(Expr::name(&name)));
            }
        }
    }
}

/// The side that `최소 크기는 4 x 4` or `최대 크기는 9 x 9` bounds.
pub fn extreme_before(statement: &Statement, claim: &Claim) -> Option<Side> {
    let before = &statement.text[claim.sentence.start..claim.span.end];
    let last = |word| before.rfind(word);
    let side = if last("최대") > last("최소") {
        Side::Upper
    } else {
        Side::Lower
    };
    last("최대").or(last("최소")).map(|_| side)
}
