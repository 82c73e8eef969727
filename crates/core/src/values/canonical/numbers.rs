//! Dyadic rationals of any size, each stored once.

use std::cmp::Ordering;
use std::ops::Bound;

use hashbrown::HashMap;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// A number, by its index in [`Numbers`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Number(u32);

impl Number {
    pub const ZERO: Self = Self(0);
}

#[derive(Clone)]
pub(super) struct Numbers {
    exact: Vec<BigRational>,
    /// Rounding keeps the order, so these decide nearly every comparison.
    rounded: Vec<f64>,
    indices: HashMap<BigRational, Number>,
    digit_bytes: usize,
}

impl Default for Numbers {
    fn default() -> Self {
        let mut numbers = Self { exact: Vec::new(), rounded: Vec::new(), indices: HashMap::new(), digit_bytes: 0 };
        numbers.insert(BigRational::zero());
        numbers
    }
}

impl Numbers {
    pub fn insert(&mut self, value: BigRational) -> Number {
        *self.indices.entry(value).or_insert_with_key(|value| {
            self.digit_bytes += 64 + (value.numer().bits() + value.denom().bits()) as usize / 8;
            self.rounded.push(value.to_f64().unwrap_or_default());
            self.exact.push(value.clone());
            Number(self.exact.len() as u32 - 1)
        })
    }

    pub fn exact(&self, number: Number) -> &BigRational {
        &self.exact[number.0 as usize]
    }

    pub fn rounded(&self, number: Number) -> f64 {
        self.rounded[number.0 as usize]
    }

    #[inline]
    pub fn compare(&self, a: Number, b: Number) -> Ordering {
        match self.rounded(a).partial_cmp(&self.rounded(b)) {
            _ if a == b => Ordering::Equal,
            Some(order) if order.is_ne() => order,
            _ => self.exact(a).cmp(self.exact(b)),
        }
    }

    pub fn bytes(&self) -> usize {
        2 * (self.digit_bytes + self.indices.capacity() * size_of::<BigRational>())
    }
}

pub(super) fn is_dyadic(number: &BigRational) -> bool {
    number.denom().magnitude().count_ones() == 1
}

/// The number that was born first in an interval that is not empty.
pub(super) fn simplest(low: Bound<&BigRational>, high: Bound<&BigRational>) -> BigRational {
    use std::ops::RangeBounds;
    let fits = |number: &BigRational| (low, high).contains(number);
    if fits(&BigRational::zero()) {
        return BigRational::zero();
    }
    // The interval is on one side of zero. Try the multiples of 1, 1/2, 1/4, ... that are nearest to that side.
    let (nearest, mut step) = match (low, high) {
        (Bound::Included(low) | Bound::Excluded(low), _) if !low.is_negative() => (low, BigRational::one()),
        (_, Bound::Included(high) | Bound::Excluded(high)) => (high, -BigRational::one()),
        _ => unreachable!("an interval without zero has an end on the side of zero"),
    };
    // Neighbouring numbers, as the options of a number are, need no search.
    if let (Bound::Excluded(low), Bound::Excluded(high)) = (low, high)
        && (high - low) * low.denom().max(high.denom()) == BigRational::one()
    {
        return (low + high) / num_bigint::BigInt::from(2);
    }
    loop {
        let multiple = (nearest / &step).floor() * &step;
        let next = &multiple + &step;
        if let Some(found) = [multiple, next].into_iter().find(fits) {
            return found;
        }
        step /= num_bigint::BigInt::from(2);
    }
}
