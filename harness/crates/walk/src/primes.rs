//! Tells primes from other numbers.

/// No composite number of 64 bits passes the Miller-Rabin test to all of these bases.
const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

pub fn is_prime(number: u64) -> bool {
    if number < 2 {
        return false;
    }
    if let Some(&factor) = BASES.iter().find(|&&base| number.is_multiple_of(base)) {
        return number == factor;
    }
    let times = |a: u64, b: u64| match a.checked_mul(b) {
        Some(product) => product % number,
        None => (u128::from(a) * u128::from(b) % u128::from(number)) as u64,
    };
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    let passes = |&base: &u64| {
        let mut power = base;
        for bit in (0..odd.ilog2()).rev() {
            power = times(power, power);
            if odd >> bit & 1 == 1 {
                power = times(power, base);
            }
        }
        let mut squares =
            std::iter::successors(Some(power), |&it| Some(times(it, it))).take(twos as usize);
        power == 1 || squares.any(|square| square == number - 1)
    };
    // The first four are enough below this.
    let needed = if number < 3_215_031_751 {
        4
    } else {
        BASES.len()
    };
    BASES[..needed].iter().all(passes)
}

#[cfg(test)]
mod tests {
    use super::is_prime;

    #[test]
    fn it_agrees_with_trial_division_and_sees_through_strong_pseudoprimes() {
        for number in 0..20_000u64 {
            let plain = number > 1 && (2..=number.isqrt()).all(|factor| number % factor != 0);
            assert_eq!(is_prime(number), plain, "{number}");
        }
        assert!(!is_prime(3_215_031_751) && !is_prime(3_825_123_056_546_413_051));
        assert!(is_prime(1_000_000_007) && is_prime((1 << 61) - 1));
    }
}
