//! The checker's sets of tuples of natural numbers, as automata that read the digits from the most significant.

use std::hash::Hash;

use hashbrown::HashMap;

use crate::limits::Budget;
use crate::msg;
use crate::proof::{Checked, require};

const MOST_LETTERS: usize = 1 << 18;
const BYTES_PER_TRANSITION: u64 = 24;

/// The recurrences and first place values whose greedy words are those with every window below the recurrence
/// (Parry, 1960), and in which automata can add. A single coefficient is a base.
fn is_known(recurrence: &[i128], first_places: &[i128]) -> bool {
    match (recurrence, first_places) {
        ([2..=10], [1]) | ([2, 1], [1, 2]) | ([2, 2], [1, 3]) | ([1, 1, 1], [1, 2, 4]) | ([1, 0, 1], [1, 2, 3]) => true,
        (&[factor @ 1..=9, 1], &[1, second]) => second == factor + 1,
        _ => false,
    }
}

/// A state's row has a place for each letter. A letter has a digit for each variable, the first one's as its lowest.
#[derive(Clone)]
pub(super) struct Set {
    pub vars: Vec<usize>,
    rows: Vec<Vec<u32>>,
    accepts: Vec<bool>,
}

impl Set {
    pub fn new(vars: Vec<usize>, rows: Vec<Vec<u32>>, accepts: Vec<bool>) -> Self {
        Self { vars, rows, accepts }
    }

    /// Only for a set that [`Numeration`] has built, as every state of those can be reached.
    pub fn is_empty(&self) -> bool {
        !self.accepts.contains(&true)
    }

    pub fn renamed(&self, new: impl Fn(usize) -> usize) -> Self {
        Self { vars: self.vars.iter().map(|&var| new(var)).collect(), ..self.clone() }
    }

    fn is_dead(&self, state: u32) -> bool {
        !self.accepts[state as usize] && self.rows[state as usize].iter().all(|&next| next == state)
    }
}

pub(super) struct Numeration {
    pub recurrence: Vec<i128>,
    /// In ascending order, up to beyond every number that is written.
    pub places: Vec<i128>,
    pub radix: usize,
    budget: Budget,
}

impl Numeration {
    pub fn new(recurrence: Vec<i128>, mut places: Vec<i128>, budget: &Budget) -> Checked<Self> {
        require(is_known(&recurrence, &places), || msg!("proof-bad-line"))?;
        while places[places.len() - 1] < 1 << 100 {
            places.push(recurrence.iter().zip(places.iter().rev()).map(|(factor, place)| factor * place).sum());
        }
        let radix = recurrence[0] as usize + usize::from(recurrence.len() > 1);
        Ok(Self { recurrence, places, radix, budget: budget.clone() })
    }

    /// The greedy digits at all the places, the most significant first.
    pub fn digits(&self, mut number: i128) -> Vec<usize> {
        let digit = |place: &i128| {
            let digit = number / place;
            number %= place;
            digit as usize
        };
        self.places.iter().rev().map(digit).collect()
    }

    pub fn letters(&self, tracks: usize) -> Checked<usize> {
        let letters = self.radix.checked_pow(tracks as u32).filter(|&letters| letters <= MOST_LETTERS);
        letters.ok_or_else(|| msg!("proof-wrong-form").into())
    }

    pub fn digit(&self, letter: usize, track: usize) -> usize {
        letter / self.radix.pow(track as u32) % self.radix
    }

    /// For each letter on `all` the variables, its digits for `some` of them as a letter.
    fn parts_of_letters(&self, all: &[usize], some: &[usize]) -> Checked<Vec<usize>> {
        let tracks: Vec<usize> = some.iter().filter_map(|var| all.iter().position(|other| other == var)).collect();
        let part = |letter| tracks.iter().rev().fold(0, |part, &track| part * self.radix + self.digit(letter, track));
        Ok((0..self.letters(all.len())?).map(part).collect())
    }

    /// The minimal automaton of what `first` leads to. A state that `step` does not give is dead.
    pub fn build<State: Clone + Eq + Hash>(
        &self,
        vars: Vec<usize>,
        first: State,
        mut step: impl FnMut(&State, usize) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Checked<Set> {
        let (letters, mut memory) = (self.letters(vars.len())?, self.budget.empty_reservation());
        let (mut states, mut rows) = (vec![Some(first.clone()), None], Vec::new());
        let mut numbers: HashMap<State, u32> = HashMap::from([(first, 0)]);
        while let Some(state) = states.get(rows.len()).cloned() {
            self.budget.check()?;
            memory.grow((letters as u64 + 16) * BYTES_PER_TRANSITION)?;
            let row = (0..letters).map(|letter| {
                let Some(next) = state.as_ref().and_then(|state| step(state, letter)) else { return 1 };
                *numbers.entry(next).or_insert_with_key(|next| {
                    states.push(Some(next.clone()));
                    states.len() as u32 - 1
                })
            });
            rows.push(row.collect());
        }
        self.minimal(&Set {
            vars,
            rows,
            accepts: states.iter().map(|state| state.as_ref().is_some_and(&accepts)).collect(),
        })
    }

    fn minimal(&self, set: &Set) -> Checked<Set> {
        let (mut classes, mut count): (Vec<u32>, _) = (set.accepts.iter().map(|&accepts| accepts.into()).collect(), 0);
        loop {
            self.budget.check()?;
            let mut numbers: HashMap<(bool, Vec<u32>), u32> = HashMap::new();
            let class_of = |(row, &accepts): (&Vec<u32>, &bool)| {
                let unused = numbers.len() as u32;
                *numbers.entry((accepts, row.iter().map(|&next| classes[next as usize]).collect())).or_insert(unused)
            };
            classes = set.rows.iter().zip(&set.accepts).map(class_of).collect();
            if std::mem::replace(&mut count, numbers.len()) == count {
                let mut minimal =
                    Set { vars: set.vars.clone(), rows: vec![Vec::new(); count], accepts: vec![false; count] };
                for (state, &class) in classes.iter().enumerate() {
                    minimal.rows[class as usize] = set.rows[state].iter().map(|&next| classes[next as usize]).collect();
                    minimal.accepts[class as usize] = set.accepts[state];
                }
                return Ok(minimal);
            }
        }
    }

    /// The words on both sets' variables that pass the test, greedy or not. The test must fail if the first set does.
    fn product(&self, a: &Set, b: &Set, test: fn(bool, bool) -> bool) -> Checked<Set> {
        let vars: Vec<usize> =
            a.vars.iter().chain(b.vars.iter().filter(|var| !a.vars.contains(var))).copied().collect();
        let [of_a, of_b] = [self.parts_of_letters(&vars, &a.vars)?, self.parts_of_letters(&vars, &b.vars)?];
        let dead = |set: &Set, matters: bool| (0..set.rows.len() as u32).find(|&state| matters && set.is_dead(state));
        let (dead_a, dead_b) = (dead(a, true), dead(b, !test(true, false)));
        let step = |&(in_a, in_b): &(u32, u32), letter: usize| {
            let next = (a.rows[in_a as usize][of_a[letter]], b.rows[in_b as usize][of_b[letter]]);
            (Some(next.0) != dead_a && Some(next.1) != dead_b).then_some(next)
        };
        self.build(vars, (0, 0), step, |&(in_a, in_b)| test(a.accepts[in_a as usize], b.accepts[in_b as usize]))
    }

    pub fn and(&self, a: &Set, b: &Set) -> Checked<Set> {
        self.product(a, b, |a, b| a && b)
    }

    /// The second set may have no variable that the first lacks.
    pub fn minus(&self, a: &Set, b: &Set) -> Checked<Set> {
        self.product(a, b, |a, b| a && !b)
    }

    /// The members of `within` that are in one of the sets, whatever values their other variables need.
    pub fn any(&self, within: &Set, sets: impl IntoIterator<Item = Set>) -> Checked<Set> {
        let in_none = sets
            .into_iter()
            .try_fold(within.clone(), |rest, set| self.minus(&rest, &self.project(set, &within.vars)?))?;
        self.minus(within, &in_none)
    }

    /// The set with one more variable, which takes every value.
    pub fn extended(&self, set: &Set, var: usize) -> Checked<Set> {
        let order = self.recurrence.len();
        let step = |last: &Vec<i128>, digit: usize| {
            let window = [&last[..], &[digit as i128]].concat();
            (window < self.recurrence).then(|| window[1..].to_vec())
        };
        let may_end = |last: &Vec<i128>| {
            (1..order).all(|length| {
                last.iter().rev().zip(&self.places).take(length).map(|(digit, place)| digit * place).sum::<i128>()
                    < self.places[length]
            })
        };
        self.and(set, &self.build(vec![var], vec![0; order - 1], step, may_end)?)
    }

    pub fn everything(&self, vars: impl IntoIterator<Item = usize>) -> Checked<Set> {
        vars.into_iter().try_fold(Set::new(Vec::new(), vec![vec![0]], vec![true]), |set, var| self.extended(&set, var))
    }

    /// Drops the variables that are not `kept`, the last first. A dropped number may have more digits than the others.
    pub fn project(&self, mut set: Set, kept: &[usize]) -> Checked<Set> {
        while let Some(track) = set.vars.iter().rposition(|var| !kept.contains(var)) {
            let (vars, weight) = ([&set.vars[..track], &set.vars[track + 1..]].concat(), self.radix.pow(track as u32));
            let dead = (0..set.rows.len() as u32).find(|&state| set.is_dead(state));
            let step = |states: &Vec<u32>, letter: usize| {
                let wider = letter % weight + letter / weight * weight * self.radix;
                let choices = |&state: &u32| set.rows[state as usize][wider..].iter().step_by(weight).take(self.radix);
                let mut next: Vec<u32> =
                    states.iter().flat_map(choices).copied().filter(|&next| Some(next) != dead).collect();
                next.sort_unstable();
                next.dedup();
                (!next.is_empty()).then_some(next)
            };
            // The first state stays where it is on leading zeros, so this only grows.
            let mut first = vec![0];
            while let Some(more) = step(&first, 0).filter(|more| more.len() > first.len()) {
                first = more;
            }
            set = self.build(vars, first, step, |states| states.iter().any(|&state| set.accepts[state as usize]))?;
        }
        Ok(set)
    }
}
