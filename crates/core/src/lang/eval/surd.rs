//! Exact arithmetic on fractions and square roots. No decision rests on floating point.

use std::cmp::Ordering;
use std::rc::Rc;

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul};

use super::arithmetic::{apply, builtin_of_one, divide, gcd, multiply};
use super::fault::FaultKind;
use crate::lang::expr::{Builtin, Operator};

/// Each further root doubles the size of a number.
const MAX_ROOTS: u32 = 6;

#[derive(Clone)]
pub(super) enum Surd {
    /// The numerator is never `i128::MIN`, which has no negative.
    Fraction(Ratio<i128>),
    /// `a + b √radicand` for the parts `[a, b]`, whose own radicands are smaller.
    Root { parts: Rc<[Surd; 2]>, radicand: i128, depth: u32 },
}

pub(super) type Exact = Result<Surd, FaultKind>;

impl Surd {
    pub const ZERO: Self = Self::Fraction(Ratio::new_raw(0, 1));
    const ONE: Self = Self::Fraction(Ratio::new_raw(1, 1));

    pub fn whole(value: i128) -> Exact {
        Self::fraction(Some(Ratio::new_raw(value, 1)))
    }

    fn fraction(value: Option<Ratio<i128>>) -> Exact {
        value.filter(|value| *value.numer() != i128::MIN).map(Self::Fraction).ok_or(FaultKind::Overflow)
    }

    fn with_root(a: Self, b: Self, radicand: i128) -> Exact {
        let depth = |part: &Self| if let Self::Root { depth, .. } = part { *depth } else { 0 };
        match 1 + depth(&a).max(depth(&b)) {
            _ if matches!(b, Self::Fraction(b) if *b.numer() == 0) => Ok(a),
            depth @ ..=MAX_ROOTS => Ok(Self::Root { parts: Rc::new([a, b]), radicand, depth }),
            _ => Err(FaultKind::Overflow),
        }
    }

    /// The greatest radicand, or 0.
    fn radicand(&self) -> i128 {
        if let Self::Root { radicand, .. } = self { *radicand } else { 0 }
    }

    /// The `[a, b]` of `a + b √radicand`, for a radicand that is at least the number's own.
    fn parts(&self, radicand: i128) -> [Self; 2] {
        match self {
            Self::Root { parts, .. } if self.radicand() == radicand => (**parts).clone(),
            _ => [self.clone(), Self::ZERO],
        }
    }

    /// The root of a fraction.
    pub fn sqrt(&self) -> Exact {
        let Self::Fraction(value) = self else { return Err(FaultKind::UnevenRoot) };
        let radicand = multiply(*value.numer(), *value.denom())?;
        let root = match builtin_of_one(Builtin::Sqrt, radicand) {
            Err(FaultKind::UnevenRoot) => Self::with_root(Self::ZERO, Self::ONE, radicand)?,
            whole => Self::whole(whole?)?,
        };
        if value.is_integer() { Ok(root) } else { root.over(&Self::whole(*value.denom())?) }
    }

    pub fn negated(&self) -> Exact {
        match self {
            Self::Fraction(value) => Ok(Self::Fraction(-value)),
            Self::Root { parts, radicand, .. } => Self::with_root(parts[0].negated()?, parts[1].negated()?, *radicand),
        }
    }

    fn plus(&self, other: &Self) -> Exact {
        if let (Self::Fraction(a), Self::Fraction(b)) = (self, other) {
            // Whole numbers need no common divisor worked out.
            let are_whole = a.is_integer() && b.is_integer();
            return if are_whole {
                Self::whole(apply(Operator::Add, *a.numer(), *b.numer())?)
            } else {
                Self::fraction(a.checked_add(b))
            };
        }
        let radicand = self.radicand().max(other.radicand());
        let ([a, b], [c, d]) = (self.parts(radicand), other.parts(radicand));
        Self::with_root(a.plus(&c)?, b.plus(&d)?, radicand)
    }

    fn minus(&self, other: &Self) -> Exact {
        self.plus(&other.negated()?)
    }

    fn times(&self, other: &Self) -> Exact {
        if let (Self::Fraction(a), Self::Fraction(b)) = (self, other) {
            let are_whole = a.is_integer() && b.is_integer();
            return if are_whole {
                Self::whole(multiply(*a.numer(), *b.numer())?)
            } else {
                Self::fraction(a.checked_mul(b))
            };
        }
        let radicand = self.radicand().max(other.radicand());
        let ([a, b], [c, d]) = (self.parts(radicand), other.parts(radicand));
        let rational = a.times(&c)?.plus(&b.times(&d)?.times(&Self::whole(radicand)?)?)?;
        Self::with_root(rational, a.times(&d)?.plus(&b.times(&c)?)?, radicand)
    }

    fn conjugate(&self) -> Exact {
        let [a, b] = self.parts(self.radicand());
        Self::with_root(a, b.negated()?, self.radicand())
    }

    /// `a² - b² radicand`, which has one root fewer.
    fn norm(&self) -> Exact {
        let [a, b] = self.parts(self.radicand());
        a.times(&a)?.minus(&b.times(&b)?.times(&Self::whole(self.radicand())?)?)
    }

    fn over(&self, other: &Self) -> Exact {
        if other.sign()?.is_eq() {
            return Err(FaultKind::DivisionByZero);
        }
        match (self, other) {
            // `Ratio` takes several 128-bit divisors here, which nearly doubles the time of `floor(heap * 2 / 3)`.
            (Self::Fraction(a), Self::Fraction(b)) if a.is_integer() && b.is_integer() => {
                let common = gcd(*a.numer(), *b.numer())? * b.numer().signum();
                Ok(Self::Fraction(Ratio::new_raw(divide(*a.numer(), common)?.0, divide(*b.numer(), common)?.0)))
            }
            (Self::Fraction(a), Self::Fraction(b)) => Self::fraction(a.checked_div(b)),
            (_, Self::Fraction(_)) => self.times(&Self::ONE.over(other)?),
            (_, Self::Root { parts, .. }) => match other.norm()? {
                // The two terms are equal, as in `2√2 + √8`.
                norm if norm.sign()?.is_eq() => self.over(&parts[0].plus(&parts[0])?),
                norm => self.times(&other.conjugate()?)?.over(&norm),
            },
        }
    }

    fn sign(&self) -> Result<Ordering, FaultKind> {
        Ok(match self {
            Self::Fraction(value) => value.numer().cmp(&0),
            Self::Root { parts, .. } => match (parts[0].sign()?, parts[1].sign()?) {
                (a, b) if a.is_eq() || a != b.reverse() => a.then(b),
                (Ordering::Greater, _) => self.norm()?.sign()?,
                _ => self.norm()?.sign()?.reverse(),
            },
        })
    }

    pub fn compare(&self, other: &Self) -> Result<Ordering, FaultKind> {
        self.minus(other)?.sign()
    }

    pub fn absolute(&self) -> Exact {
        if self.sign()?.is_lt() { self.negated() } else { Ok(self.clone()) }
    }

    pub fn floor(&self) -> Result<i128, FaultKind> {
        let (parts, radicand) = match self {
            Self::Fraction(value) => return Ok(divide(*value.numer(), *value.denom())?.0),
            Self::Root { parts, radicand, .. } => (parts, *radicand),
        };
        // Each term is rounded on its own, which leaves the sum at most 2 too low.
        let square = parts[1].times(&parts[1])?.times(&Self::whole(radicand)?)?;
        let root = builtin_of_one(Builtin::Isqrt, square.floor()?)?;
        let mut floor =
            apply(Operator::Add, parts[0].floor()?, if parts[1].sign()?.is_lt() { -root - 1 } else { root })?;
        while self.compare(&Self::whole(apply(Operator::Add, floor, 1)?)?)?.is_ge() {
            floor += 1;
        }
        Ok(floor)
    }

    fn as_whole(&self) -> Result<i128, FaultKind> {
        if let Self::Fraction(value) = self {
            return apply(Operator::Divide, *value.numer(), *value.denom());
        }
        let floor = self.floor()?;
        if self.compare(&Self::whole(floor)?)?.is_eq() { Ok(floor) } else { Err(FaultKind::UnevenRoot) }
    }

    fn power(&self, exponent: i128) -> Exact {
        let size = exponent.unsigned_abs();
        let power = (0..u128::BITS - size.leading_zeros()).rev().try_fold(Self::ONE, |power, bit| {
            let square = power.times(&power)?;
            if size >> bit & 1 == 1 { square.times(self) } else { Ok(square) }
        })?;
        if exponent < 0 { Self::ONE.over(&power) } else { Ok(power) }
    }

    pub fn apply(&self, operator: Operator, other: &Self) -> Exact {
        match operator {
            Operator::Add => self.plus(other),
            Operator::Subtract => self.minus(other),
            Operator::Multiply => self.times(other),
            Operator::Divide => self.over(other),
            Operator::FloorDivide => Self::whole(self.over(other)?.floor()?),
            Operator::Remainder => self.minus(&other.times(&self.apply(Operator::FloorDivide, other)?)?),
            Operator::Power => self.power(other.as_whole()?),
            _ => Self::whole(apply(operator, self.as_whole()?, other.as_whole()?)?),
        }
    }
}
