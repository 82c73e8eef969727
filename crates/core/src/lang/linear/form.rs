//! Linear forms with whole coefficients.

use smallvec::{SmallVec, smallvec};

/// Bounds that keep a form's value at any 64-bit point within 128 bits.
const LARGEST_COEFFICIENT: u128 = 1 << 40;
const LARGEST_CONSTANT: u128 = 1 << 80;

pub(crate) type Var = usize;

/// A sum of multiples of variables, and a constant. Arithmetic gives `None` where the numbers grow too large.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    /// In ascending order of variables, with no coefficient 0.
    pub terms: SmallVec<[(Var, i128); 2]>,
    pub constant: i128,
}

impl Linear {
    pub fn var(var: Var) -> Self {
        Self { terms: smallvec![(var, 1)], constant: 0 }
    }

    pub fn of(constant: i128) -> Option<Self> {
        Self::default().offset(constant)
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn coefficient(&self, var: Var) -> i128 {
        self.terms.iter().find(|term| term.0 == var).map_or(0, |term| term.1)
    }

    pub fn offset(&self, amount: i128) -> Option<Self> {
        let constant = self.constant.checked_add(amount)?;
        (constant.unsigned_abs() <= LARGEST_CONSTANT).then(|| Self { terms: self.terms.clone(), constant })
    }

    /// `self + factor * other`.
    pub fn plus(&self, factor: i128, other: &Self) -> Option<Self> {
        let mut sum = self.offset(factor.checked_mul(other.constant)?)?;
        for &(var, coefficient) in &other.terms {
            let place = sum.terms.binary_search_by_key(&var, |term| term.0).unwrap_or_else(|place| {
                sum.terms.insert(place, (var, 0));
                place
            });
            sum.terms[place].1 = sum.terms[place].1.checked_add(factor.checked_mul(coefficient)?)?;
        }
        sum.terms.retain(|term| term.1 != 0);
        sum.terms.iter().all(|term| term.1.unsigned_abs() <= LARGEST_COEFFICIENT).then_some(sum)
    }

    pub fn minus(&self, other: &Self) -> Option<Self> {
        self.plus(-1, other)
    }

    pub fn times(&self, factor: i128) -> Option<Self> {
        Self::default().plus(factor, self)
    }

    pub fn negated(&self) -> Self {
        Self { terms: self.terms.iter().map(|&(var, factor)| (var, -factor)).collect(), constant: -self.constant }
    }

    pub fn without(&self, var: Var) -> Self {
        Self { terms: self.terms.iter().copied().filter(|term| term.0 != var).collect(), constant: self.constant }
    }

    pub fn substitute(&self, var: Var, value: &Self) -> Option<Self> {
        self.without(var).plus(self.coefficient(var), value)
    }

    /// The value of `var` that makes this 0, if its coefficient is 1 or -1.
    pub fn solved_for(&self, var: Var) -> Option<Self> {
        let sign @ (1 | -1) = self.coefficient(var) else { return None };
        self.without(var).times(-sign)
    }
}
