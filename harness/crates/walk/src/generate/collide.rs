//! Integer keys that make the standard hash tables slow. All of them hash a small integer to itself.

use std::collections::HashSet;

/// The bucket counts that libstdc++'s tables grow through, each full at as many keys.
const BUCKETS: [i64; 18] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061,
    712_697, 1_447_153, 2_938_679,
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Table {
    Libstdcxx,
    Java,
    PythonDict,
    PythonSet,
}

impl Table {
    pub const ALL: [Table; 4] = [
        Self::Libstdcxx,
        Self::Java,
        Self::PythonDict,
        Self::PythonSet,
    ];

    /// `count` keys within the bounds, or `None` if those leave no way to crowd the table.
    pub fn keys(self, count: usize, lo: i64, hi: i64, distinct: bool) -> Option<Vec<i64>> {
        let lo = lo.max(1);
        let keys = match self {
            _ if lo > hi => return None,
            Self::Libstdcxx => one_bucket(count as i64, lo, hi, distinct)?,
            // Java folds the upper 16 bits onto the lower, where these cancel out.
            Self::Java => multiples(65_537, lo, hi).cycle().take(count).collect(),
            Self::PythonDict | Self::PythonSet if lo > 1 || distinct => return None,
            Self::PythonDict | Self::PythonSet => long_probe(count, hi, self == Self::PythonSet)?,
        };
        let all_differ = || keys.iter().collect::<HashSet<_>>().len() == count;
        (keys.len() == count && (!distinct || all_differ())).then_some(keys)
    }
}

fn multiples(of: i64, lo: i64, hi: i64) -> impl Iterator<Item = i64> + Clone {
    ((lo - 1) / of + 1..=hi / of).map(move |times| times * of)
}

/// Multiples of a bucket count, with as many other keys before them as make the table grow to it.
fn one_bucket(count: i64, lo: i64, hi: i64, distinct: bool) -> Option<Vec<i64>> {
    let crowd = |buckets: i64| (hi / buckets - (lo - 1) / buckets).min(buckets).min(count);
    // Each key after the table has grown walks the crowded bucket.
    let cost = |pair: &&[i64]| {
        let walks = if distinct {
            count.min(pair[1]) - pair[0]
        } else {
            count - pair[0]
        };
        walks.min(if distinct { crowd(pair[1]) } else { walks }) * crowd(pair[1])
    };
    let &[smaller, buckets] = BUCKETS
        .windows(2)
        .max_by_key(cost)
        .filter(|pair| cost(pair) > 0)?
    else {
        return None;
    };
    let crowd = crowd(buckets);
    let mut others = (lo..=hi).filter(|key| key % buckets != 0);
    let needed = if distinct {
        (smaller + 1).min(count - crowd)
    } else {
        smaller + 1 - crowd
    };
    let mut keys: Vec<i64> = others.by_ref().take(needed.max(0) as usize).collect();
    let colliding = multiples(buckets, lo, hi).take(crowd as usize);
    let rest = count as usize - keys.len();
    if distinct {
        keys.extend(colliding.chain(others).take(rest));
    } else {
        keys.extend(colliding.cycle().take(rest));
    }
    Some(keys)
}

/// Fills the slots that CPython tries in turn for the key 1, and then asks for that key again and again.
fn long_probe(count: usize, hi: i64, is_set: bool) -> Option<Vec<i64>> {
    // A small set grows fourfold when three fifths are used, and a dict twofold at two thirds.
    let capacity = |slots: usize| {
        if is_set {
            slots * 3 / 5 - 2
        } else {
            slots * 2 / 3 - 2
        }
    };
    let grown = |&slots: &usize| {
        Some(if is_set && slots < 1 << 17 {
            slots * 4
        } else {
            slots * 2
        })
    };
    let (mut slots, mut smaller) = (None, 8);
    for size in std::iter::successors(Some(32), grown) {
        if size as i64 >= hi || capacity(smaller) + 4 > count * 2 / 3 {
            break;
        }
        (slots, smaller) = (Some(size), size);
    }
    let slots = slots?;
    let length = capacity(slots).min(count * 2 / 3);
    let (mut keys, mut used, mut start) = (Vec::new(), vec![false; slots], 1);
    while keys.len() < length {
        // A set looks at nine neighbours before it jumps.
        let neighbours = if is_set && start + 9 < slots { 9 } else { 0 };
        for (slot, is_used) in (start..).zip(&mut used[start..=start + neighbours]) {
            if keys.len() < length && !std::mem::replace(is_used, true) {
                keys.push(if slot <= 1 { slot + slots } else { slot } as i64);
            }
        }
        start = (5 * start + 1) % slots;
    }
    keys.resize(count, 1);
    Some(keys)
}
