//! Primes and divisors of 64-bit numbers.
//!
//! Factoring is by trial division and Pollard's rho. `num-prime` has it too, but needs a source of randomness, which
//! the page's WebAssembly lacks.

use smallvec::SmallVec;

use super::arithmetic::gcd;
use super::fault::FaultKind;

/// Trying these first spares most numbers the Miller-Rabin test.
const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// Up to this divisor, trying each is quicker than the other two methods.
const TRIAL_LIMIT: u64 = 1 << 10;

pub(super) fn is_prime(value: i128) -> Result<bool, FaultKind> {
    match u64::try_from(value) {
        Ok(number) => Ok(is_prime_word(number)),
        Err(_) if value < 0 || SMALL_PRIMES.iter().any(|&prime| value % i128::from(prime) == 0) => Ok(false),
        Err(_) => Err(FaultKind::TooLargeToFactor),
    }
}

fn is_prime_word(number: u64) -> bool {
    if let Some(&prime) = SMALL_PRIMES.iter().find(|&&prime| number.is_multiple_of(prime)) {
        return number == prime;
    }
    number > 1 && (number < 41 * 41 || primal_check::miller_rabin(number))
}

/// A proper divisor of a composite number that has no small one.
fn proper_divisor(number: u64) -> u64 {
    let mut offset = 0;
    loop {
        offset += 1;
        let next = |x| ((u128::from(x) * u128::from(x) + offset) % u128::from(number)) as u64;
        let (mut slow, mut fast, mut divisor) = (2, 2, 1);
        while divisor == 1 {
            (slow, fast) = (next(slow), next(next(fast)));
            divisor = gcd(slow.abs_diff(fast).into(), number.into()).unwrap_or(1) as u64;
        }
        if divisor != number {
            return divisor;
        }
    }
}

/// In ascending order, with repeats.
fn prime_factors(mut number: u64) -> SmallVec<[u64; 64]> {
    let mut factors = SmallVec::new();
    let mut trial = 2;
    while trial <= TRIAL_LIMIT && trial * trial <= number {
        while number.is_multiple_of(trial) {
            factors.push(trial);
            number /= trial;
        }
        trial += 1 + (trial & 1);
    }
    let mut rest: SmallVec<[u64; 8]> = SmallVec::from_slice(&[number]);
    while let Some(part) = rest.pop().filter(|&part| part > 1) {
        if part < trial * trial || is_prime_word(part) {
            factors.push(part);
        } else {
            let divisor = proper_divisor(part);
            rest.extend([divisor, part / divisor]);
        }
    }
    factors.sort_unstable();
    factors
}

/// Fills the empty `divisors` in ascending order. 0 has none.
pub(super) fn list_divisors(value: i128, divisors: &mut Vec<i128>) -> Result<(), FaultKind> {
    let number = u64::try_from(value.unsigned_abs()).map_err(|_| FaultKind::TooLargeToFactor)?;
    if number == 0 {
        return Ok(());
    }
    divisors.push(1);
    for equal_factors in prime_factors(number).chunk_by(|a, b| a == b) {
        for index in 0..divisors.len() * equal_factors.len() {
            divisors.push(divisors[index] * i128::from(equal_factors[0]));
        }
    }
    divisors.sort_unstable();
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn divisors(value: i128) -> Vec<i128> {
        let mut divisors = Vec::new();
        list_divisors(value, &mut divisors).unwrap();
        divisors
    }

    #[test]
    fn agrees_with_trying_every_divisor() {
        for number in (0..3000).chain([1031 * 1031, 1031 * 1033, 2 * 1049 * 1051]) {
            let plain: Vec<i128> = (1..=number).filter(|divisor| number % divisor == 0).collect();
            assert_eq!(is_prime(number).unwrap(), plain.len() == 2, "{number}");
            assert_eq!(divisors(number), plain);
        }
    }

    #[test]
    fn handles_large_numbers() {
        let (p, q) = (1_000_000_007, 2_147_483_647);
        assert_eq!(divisors(p * q), [1, p, q, p * q]);
        assert!(is_prime((1 << 61) - 1).unwrap());
        assert!(!is_prime(151 * 751 * 28351).unwrap());
    }
}
