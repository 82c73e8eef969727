//! Predicates of Presburger arithmetic, with two more kinds of atom that automata in base 2 can decide.

use std::collections::BTreeSet;

use super::form::{Linear, Var};
use crate::lang::eval::arithmetic::gcd;

/// What an atom says of a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    NotNegative,
    Zero,
    MultipleOf(i128),
}

impl Test {
    pub fn holds(self, value: i128) -> bool {
        match self {
            Self::NotNegative => value >= 0,
            Self::Zero => value == 0,
            Self::MultipleOf(modulus) => value % modulus == 0,
        }
    }
}

/// The constructors simplify, so a predicate that plainly always or never holds equals `TRUE` or `FALSE`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Predicate {
    Atom(Test, Linear),
    /// Each bit of the third variable is bit `2 * x + y` of the table, where x and y are the other two's bits there.
    Bitwise(u8, [Var; 3]),
    /// The test holds of the form, with the number of its one variable's binary ones in that variable's place.
    Popcount(Test, Linear),
    Not(Box<Predicate>),
    And(Vec<Predicate>),
    Or(Vec<Predicate>),
    /// The variable ranges over 0, 1, 2, ...
    Exists(Var, Box<Predicate>),
}

impl Predicate {
    pub const TRUE: Self = Self::And(Vec::new());
    pub const FALSE: Self = Self::Or(Vec::new());

    pub fn constant(holds: bool) -> Self {
        if holds { Self::TRUE } else { Self::FALSE }
    }

    /// The atom in lowest terms.
    pub fn atom(test: Test, mut form: Linear) -> Self {
        let mut common = 0;
        if let Test::MultipleOf(modulus) = test {
            form.terms.iter_mut().for_each(|term| term.1 = term.1.rem_euclid(modulus));
            form.terms.retain(|term| term.1 != 0);
            (form.constant, common) = (form.constant.rem_euclid(modulus), modulus);
        }
        if let Some(value) = form.as_constant() {
            return Self::constant(test.holds(value));
        }
        let common = form.terms.iter().fold(common, |common, term| gcd(common, term.1).unwrap_or(1));
        if test != Test::NotNegative && form.constant % common != 0 {
            return Self::FALSE;
        }
        form.terms.iter_mut().for_each(|term| term.1 /= common);
        form.constant = form.constant.div_euclid(common);
        Self::Atom(if let Test::MultipleOf(modulus) = test { Test::MultipleOf(modulus / common) } else { test }, form)
    }

    pub fn and(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Vec::new();
        for part in parts {
            match part {
                Self::And(inner) => all.extend(inner),
                part if part == Self::FALSE => return part,
                part => all.push(part),
            }
        }
        if all.len() == 1 { all.remove(0) } else { Self::And(all) }
    }

    pub fn or(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut any = Vec::new();
        for part in parts {
            match part {
                Self::Or(inner) => any.extend(inner),
                part if part == Self::TRUE => return part,
                part => any.push(part),
            }
        }
        if any.len() == 1 { any.remove(0) } else { Self::Or(any) }
    }

    pub fn negated(&self) -> Self {
        match self {
            Self::Atom(Test::NotNegative, form) => {
                Self::Atom(Test::NotNegative, Linear { constant: -form.constant - 1, ..form.negated() })
            }
            Self::Not(inner) => (**inner).clone(),
            Self::And(parts) => Self::or(parts.iter().map(Self::negated)),
            Self::Or(parts) => Self::and(parts.iter().map(Self::negated)),
            _ => Self::Not(Box::new(self.clone())),
        }
    }

    /// The predicates that this is the conjunction of.
    pub fn conjuncts(&self) -> &[Self] {
        if let Self::And(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// Forms of which none is negative just where it holds, if it is such a conjunction.
    pub fn as_bounds(&self) -> Option<Vec<Linear>> {
        let mut bounds = Vec::new();
        for condition in self.conjuncts() {
            match condition {
                Self::Atom(Test::NotNegative, form) => bounds.push(form.clone()),
                Self::Atom(Test::Zero, form) => bounds.extend([form.clone(), form.negated()]),
                _ => return None,
            }
        }
        Some(bounds)
    }

    pub fn reads(&self, var: Var) -> bool {
        match self {
            Self::Atom(_, form) | Self::Popcount(_, form) => form.coefficient(var) != 0,
            Self::Bitwise(_, vars) => vars.contains(&var),
            Self::Not(inner) => inner.reads(var),
            Self::And(parts) | Self::Or(parts) => parts.iter().any(|part| part.reads(var)),
            Self::Exists(bound, inner) => *bound != var && inner.reads(var),
        }
    }

    /// Whether it holds when every variable has this value. `None` unless it is made of plain atoms.
    pub fn holds_for(&self, value: i128) -> Option<bool> {
        let all = |parts: &[Self], wanted| {
            parts.iter().try_fold(true, |all, part| Some((part.holds_for(value)? == wanted) & all))
        };
        match self {
            Self::Atom(test, form) => {
                Some(test.holds(form.terms.iter().map(|term| term.1 * value).sum::<i128>() + form.constant))
            }
            Self::Not(inner) => Some(!inner.holds_for(value)?),
            Self::And(parts) => all(parts, true),
            Self::Or(parts) => Some(!all(parts, false)?),
            _ => None,
        }
    }

    /// The variables that it reads, in ascending order.
    pub fn free_vars(&self) -> BTreeSet<Var> {
        match self {
            Self::Atom(_, form) | Self::Popcount(_, form) => form.terms.iter().map(|term| term.0).collect(),
            Self::Bitwise(_, vars) => BTreeSet::from(*vars),
            Self::Not(inner) => inner.free_vars(),
            Self::And(parts) | Self::Or(parts) => parts.iter().flat_map(Self::free_vars).collect(),
            Self::Exists(bound, inner) => inner.free_vars().into_iter().filter(|var| var != bound).collect(),
        }
    }

    /// `None` also where the variable stands in an atom that takes nothing but a variable.
    pub fn substitute(&self, var: Var, value: &Linear) -> Option<Self> {
        let all = |parts: &[Self]| parts.iter().map(|part| part.substitute(var, value)).collect::<Option<Vec<_>>>();
        Some(match self {
            _ if !self.reads(var) => self.clone(),
            Self::Atom(test, form) => Self::atom(*test, form.substitute(var, value)?),
            Self::Not(inner) => inner.substitute(var, value)?.negated(),
            Self::And(parts) => Self::and(all(parts)?),
            Self::Or(parts) => Self::or(all(parts)?),
            Self::Exists(bound, inner) if value.coefficient(*bound) == 0 => {
                Self::Exists(*bound, Box::new(inner.substitute(var, value)?))
            }
            Self::Exists(..) | Self::Bitwise(..) | Self::Popcount(..) => return None,
        })
    }

    /// That it holds for some value of the variable that is not negative.
    pub fn for_some_natural(self, var: Var) -> Self {
        let natural = Self::atom(Test::NotNegative, Linear::var(var));
        Self::and([natural, self.clone()]).with_equation_solved(var).unwrap_or_else(|| {
            let (inside, outside): (Vec<_>, Vec<_>) =
                self.conjuncts().iter().cloned().partition(|part| part.reads(var));
            let bound = (!inside.is_empty()).then(|| Self::Exists(var, Box::new(Self::and(inside))));
            Self::and(outside.into_iter().chain(bound))
        })
    }

    /// That it holds for some whole value of the variable.
    pub fn for_some_integer(self, var: Var) -> Option<Self> {
        if let Some(solved) = self.with_equation_solved(var) {
            return Some(solved);
        }
        let least = self.conjuncts().iter().find_map(|part| match part {
            Self::Atom(Test::NotNegative, form) if form.terms[..] == [(var, 1)] => Some(-form.constant),
            _ => None,
        });
        let values = match least {
            Some(least) => vec![Linear::var(var).offset(least.min(0))?],
            None => vec![Linear::var(var), Linear::var(var).negated()],
        };
        let cases = values.iter().map(|value| Some(self.substitute(var, value)?.for_some_natural(var)));
        Some(Self::or(cases.collect::<Option<Vec<_>>>()?))
    }

    /// Where an equation gives the variable's value, the predicate with that in its place.
    fn with_equation_solved(&self, var: Var) -> Option<Self> {
        self.conjuncts().iter().find_map(|part| match part {
            Self::Atom(Test::Zero, form) => self.substitute(var, &form.solved_for(var)?),
            _ => None,
        })
    }
}
