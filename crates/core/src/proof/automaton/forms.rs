//! The checker's linear forms, and the sets on which they are not negative.

use std::collections::BTreeMap;

use super::sets::{Numeration, Set};
use crate::msg;
use crate::proof::{Checked, Failure};

/// Coefficients up to this, and constants up to its square, keep the arithmetic within 128 bits.
const MOST_FACTOR: i128 = 1 << 40;
/// A larger constant is read as a number on a track of its own, where it would otherwise need as many states.
const MOST_PLAIN_CONSTANT: i128 = 1 << 8;
const CONSTANT: usize = usize::MAX;

pub(super) fn not_linear() -> Failure {
    msg!("proof-wrong-form").into()
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Form {
    factors: BTreeMap<usize, i128>,
    constant: i128,
}

impl Form {
    pub fn var(var: usize) -> Self {
        Self { factors: BTreeMap::from([(var, 1)]), constant: 0 }
    }

    /// The constant plus the multiples of the forms.
    pub fn sum(constant: i128, multiples: &[(i128, &Self)]) -> Checked<Self> {
        let add = |total: &mut i128, times: i128, value: i128, most: i128| {
            let sum = times.checked_mul(value).and_then(|more| total.checked_add(more));
            sum.filter(|sum| (-most..=most).contains(sum)).map(|sum| *total = sum).ok_or_else(not_linear)
        };
        let mut sum = Self::default();
        add(&mut sum.constant, 1, constant, MOST_FACTOR.pow(2))?;
        for &(times, form) in multiples {
            add(&mut sum.constant, times, form.constant, MOST_FACTOR.pow(2))?;
            form.factors
                .iter()
                .try_for_each(|(&var, &factor)| add(sum.factors.entry(var).or_default(), times, factor, MOST_FACTOR))?;
        }
        sum.factors.retain(|_, factor| *factor != 0);
        Ok(sum)
    }

    pub fn constant(&self) -> Option<i128> {
        self.factors.is_empty().then_some(self.constant)
    }
}

/// What the digits so far are worth if 0, 1 or 2 more follow. `None` once the form is sure not to be negative.
type Worth = Option<[i128; 3]>;

impl Numeration {
    /// The members of `within` at which `high` is at least `low + gap`. The set must have the forms' variables.
    pub fn at_least(&self, within: &Set, high: &Form, low: &Form, gap: i128) -> Checked<Set> {
        let mut form = Form::sum(-gap, &[(1, high), (-1, low)])?;
        if form.constant.abs() <= MOST_PLAIN_CONSTANT {
            return self.and(within, &self.not_negative(&form)?);
        }
        let digits: Vec<usize> = self.digits(form.constant.abs()).into_iter().skip_while(|&digit| digit == 0).collect();
        let step = |&read: &usize, digit| {
            if read + digit == 0 { Some(0) } else { (digits.get(read) == Some(&digit)).then_some(read + 1) }
        };
        let constant = self.build(vec![CONSTANT], 0, step, |&read| read == digits.len())?;
        form.factors.insert(CONSTANT, std::mem::take(&mut form.constant).signum());
        let holds = self.and(&constant, &self.not_negative(&form)?)?;
        self.and(within, &self.project(holds, &within.vars)?)
    }

    pub fn equal(&self, within: &Set, a: &Form, b: &Form) -> Checked<Set> {
        self.at_least(&self.at_least(within, a, b, 0)?, b, a, 0)
    }

    /// Right for greedy words, whose last k digits are worth from 0 to less than place k.
    fn not_negative(&self, form: &Form) -> Checked<Set> {
        let (order, factors) = (self.recurrence.len(), Vec::from_iter(form.factors.values().copied()));
        let addend =
            |letter| factors.iter().enumerate().map(|(track, factor)| factor * self.digit(letter, track) as i128).sum();
        let addends: Vec<i128> = (0..self.letters(factors.len())?).map(addend).collect();
        let [most, least] =
            [i128::max, i128::min].map(|side| factors.iter().map(|&factor| side(factor, 0)).sum::<i128>());
        let step = |worth: &Worth, letter: usize| {
            let Some(worth) = worth else { return Some(None) };
            let furthest =
                self.recurrence.iter().zip(worth[..order].iter().rev()).map(|(factor, worth)| factor * worth).sum();
            let mut next = [0; 3];
            for (to_come, &before) in worth[1..order].iter().chain([&furthest]).enumerate() {
                next[to_come] = before + addends[letter] * self.places[to_come];
            }
            // These bounds follow the recurrence, so once `order` of them have one sign, the later ones only grow in size.
            let bounds = |slope: i128| (0..order).map(move |to_come| next[to_come] + slope * self.places[to_come]);
            if bounds(most).all(|bound| bound <= 0 && bound - most + form.constant < 0) {
                return None;
            }
            Some((!bounds(least).all(|bound| bound >= 0 && bound - least + form.constant >= 0)).then_some(next))
        };
        let accepts = |worth: &Worth| worth.is_none_or(|worth| worth[0] + form.constant >= 0);
        self.build(form.factors.keys().copied().collect(), Some([0; 3]), step, accepts)
    }
}
