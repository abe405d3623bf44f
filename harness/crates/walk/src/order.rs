//! Putting a handful of items in order.

/// A stable insertion sort. The standard library's sort is optimised anew for each key, at a third of a second of the
/// first build, which only long lists are worth.
pub fn sort_few<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for last in 1..items.len() {
        let mut place = last;
        while place > 0 && key(&items[place]) < key(&items[place - 1]) {
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_orders_as_the_standard_sort_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..30 {
            let mut items = Vec::from_iter((0..length).map(|place| (random.u8(..4), place)));
            let mut expected = items.clone();
            expected.sort_by_key(|it| it.0);
            super::sort_few(&mut items, |it| it.0);
            assert_eq!(items, expected);
        }
    }
}
