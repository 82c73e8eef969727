//! Values that are not linear themselves, such as `x // 2` or `min(x, y)`, though tests of them are predicates.
//!
//! Each is a variable with a definition while a number is being read. A comparison then writes the definitions out.

use super::form::{Linear, Var};
use super::predicate::{Predicate, Test};

/// The first of the variables made here. Callers have the lower ones, which predicates take to be 0 or more.
const FIRST_FRESH: Var = 1 << 16;
/// Writing definitions out may double a predicate each time, so the atoms are counted.
const MOST_ATOMS: usize = 1 << 17;
/// Up to this divisor, each remainder is a case of its own. Above it the remainder is a variable.
const FEW_REMAINDERS: i128 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Definition {
    /// Rounded down. The divisor is above 1.
    Quotient(Linear, i128),
    Min(Linear, Linear),
    If(Predicate, Linear, Linear),
    /// The table is as in [`Predicate::Bitwise`]. Negative numbers are in two's complement.
    Bitwise(u8, Linear, Linear),
    /// Of a number that is not negative.
    Popcount(Linear),
}

#[derive(Default)]
pub(super) struct Definitions {
    /// For each variable made here. A definition reads only earlier ones.
    of_vars: Vec<Option<Definition>>,
    atoms: usize,
}

impl Definitions {
    pub fn fresh(&mut self) -> Var {
        self.of_vars.push(None);
        FIRST_FRESH + self.of_vars.len() - 1
    }

    pub fn define(&mut self, definition: Definition) -> Linear {
        self.of_vars.push(Some(definition));
        Linear::var(FIRST_FRESH + self.of_vars.len() - 1)
    }

    fn get(&self, var: Var) -> Option<&Definition> {
        self.of_vars[var.checked_sub(FIRST_FRESH)?].as_ref()
    }

    fn last_defined(&self, form: &Linear) -> Option<(Var, &Definition)> {
        form.terms.iter().rev().find_map(|&(var, _)| Some((var, self.get(var)?)))
    }

    /// Whether the form plainly cannot be negative.
    fn is_natural(&self, form: &Linear) -> bool {
        form.constant >= 0
            && form.terms.iter().all(|&(var, factor)| match self.get(var) {
                Some(Definition::Min(a, _)) if factor < 0 => self.is_natural(&a.negated()),
                _ if factor < 0 => false,
                Some(Definition::Min(a, b) | Definition::Bitwise(_, a, b)) => self.is_natural(a) && self.is_natural(b),
                _ => var < FIRST_FRESH,
            })
    }

    /// `form // divisor`, for a positive divisor.
    pub fn quotient(&mut self, form: &Linear, divisor: i128) -> Option<Linear> {
        if form.terms.iter().all(|term| term.1 % divisor == 0) {
            let terms = form.terms.iter().map(|&(var, factor)| (var, factor / divisor)).collect();
            return Some(Linear { terms, constant: form.constant.div_euclid(divisor) });
        }
        let (form, earlier) = self.as_quotient(form).unwrap_or_else(|| (form.clone(), 1));
        Some(self.define(Definition::Quotient(form, earlier.checked_mul(divisor)?)))
    }

    /// The form as one without definitions, divided by a positive number and rounded down.
    pub fn as_quotient(&self, form: &Linear) -> Option<(Linear, i128)> {
        let (dividend, divisor) = match self.last_defined(form) {
            None => return Some((form.clone(), 1)),
            Some((var, &Definition::Quotient(ref dividend, divisor))) => {
                let dividend = match form.coefficient(var) {
                    1 => dividend.clone(),
                    -1 => dividend.negated().offset(divisor - 1)?,
                    _ => return None,
                };
                (dividend.plus(divisor, &form.without(var))?, divisor)
            }
            Some(_) => return None,
        };
        self.last_defined(&dividend).is_none().then_some((dividend, divisor))
    }

    /// That the test holds of the form, as a predicate with no defined variable.
    pub fn test(&mut self, test: Test, form: &Linear) -> Option<Predicate> {
        self.atoms += 1;
        if self.atoms > MOST_ATOMS {
            return None;
        }
        let Some((var, definition)) = self.last_defined(form) else { return Some(Predicate::atom(test, form.clone())) };
        let (definition, factor) = (definition.clone(), form.coefficient(var));
        let with = |this: &mut Self, value: &Linear| this.test(test, &form.substitute(var, value)?);
        let either = |this: &mut Self, condition: Predicate, then, otherwise| {
            let otherwise = Predicate::and([condition.negated(), with(this, otherwise)?]);
            Some(Predicate::or([Predicate::and([condition, with(this, then)?]), otherwise]))
        };
        match &definition {
            Definition::Min(a, b) if test == Test::NotNegative => {
                let both = [with(self, a)?, with(self, b)?];
                Some(if factor > 0 { Predicate::and(both) } else { Predicate::or(both) })
            }
            Definition::Min(a, b) => {
                let is_first = self.test(Test::NotNegative, &b.minus(a)?)?;
                either(self, is_first, a, b)
            }
            Definition::If(condition, then, otherwise) => either(self, condition.clone(), then, otherwise),
            Definition::Quotient(dividend, divisor) => self.test_quotient(test, form, var, dividend, *divisor),
            Definition::Bitwise(table, a, b) => {
                let mut cases = Vec::new();
                let may_be_negative = u8::from(!self.is_natural(a)) << 1 | u8::from(!self.is_natural(b));
                for signs in (0..4).filter(|signs| signs & !may_be_negative == 0) {
                    // A negative number is the complement of a natural one, which changes the table.
                    let signed = |var, is_negative: u8| match is_negative {
                        0 => Some(Linear::var(var)),
                        _ => Linear::var(var).negated().offset(-1),
                    };
                    let (vars, sign) = ([(); 3].map(|()| self.fresh()), table >> signs & 1);
                    let table = (0..4).map(|bits| (table >> (bits ^ signs) & 1 ^ sign) << bits).sum();
                    let [x, y, z] = [signed(vars[0], signs >> 1)?, signed(vars[1], signs & 1)?, signed(vars[2], sign)?];
                    let result = Predicate::and([with(self, &z)?, Predicate::Bitwise(table, vars)]);
                    let second =
                        Predicate::and([self.test(Test::Zero, &b.minus(&y)?)?, result.for_some_natural(vars[2])]);
                    let first =
                        Predicate::and([self.test(Test::Zero, &a.minus(&x)?)?, second.for_some_natural(vars[1])]);
                    cases.push(first.for_some_natural(vars[0]));
                }
                Some(Predicate::or(cases))
            }
            Definition::Popcount(number) if form.terms.len() == 1 => {
                let copy = self.fresh();
                let counted = Predicate::Popcount(test, form.substitute(var, &Linear::var(copy))?);
                let is_copy = self.test(Test::Zero, &number.minus(&Linear::var(copy))?)?;
                Some(Predicate::and([is_copy, counted]).for_some_natural(copy))
            }
            Definition::Popcount(_) => None,
        }
    }

    /// `var` stands for `dividend // divisor`.
    fn test_quotient(
        &mut self,
        test: Test,
        form: &Linear,
        var: Var,
        dividend: &Linear,
        divisor: i128,
    ) -> Option<Predicate> {
        let (factor, scaled) = (form.coefficient(var), form.without(var).times(divisor)?);
        match (test, factor) {
            (Test::NotNegative, 1) => return self.test(test, &scaled.plus(1, dividend)?),
            (Test::NotNegative, -1) => return self.test(test, &scaled.minus(dividend)?.offset(divisor - 1)?),
            (Test::Zero, 1 | -1) => {
                let sides = [self.test(Test::NotNegative, form)?, self.test(Test::NotNegative, &form.negated())?];
                return Some(Predicate::and(sides));
            }
            _ => {}
        }
        let test =
            if let Test::MultipleOf(modulus) = test { Test::MultipleOf(modulus.checked_mul(divisor)?) } else { test };
        let with_remainder = |this: &mut Self, remainder: &Linear| {
            let whole = dividend.minus(remainder)?;
            let holds = this.test(test, &scaled.plus(factor, &whole)?)?;
            Some(Predicate::and([holds, this.test(Test::MultipleOf(divisor), &whole)?]))
        };
        if divisor <= FEW_REMAINDERS {
            let cases = (0..divisor).map(|remainder| with_remainder(self, &Linear::of(remainder)?));
            return Some(Predicate::or(cases.collect::<Option<Vec<_>>>()?));
        }
        let remainder = self.fresh();
        let is_small = Predicate::atom(Test::NotNegative, Linear::var(remainder).negated().offset(divisor - 1)?);
        Some(Predicate::and([is_small, with_remainder(self, &Linear::var(remainder))?]).for_some_natural(remainder))
    }
}
