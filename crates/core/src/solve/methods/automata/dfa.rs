//! Deterministic automata that read several numbers side by side, and have an output for each state.

use hashbrown::HashSet;

use super::system::System;
use crate::lang::linear::Var;

/// State 0 is the first. Leading zeros leave it there, and any word that is not greedy on each track has the output 0.
/// As a set, an automaton is the tuples whose output is not 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dfa {
    pub system: System,
    /// A letter holds a digit for each, the first track's as its lowest.
    pub tracks: Vec<Var>,
    /// A row of letters for each state.
    pub next: Vec<u32>,
    pub outputs: Vec<u32>,
}

impl Dfa {
    pub fn letters(&self) -> usize {
        self.next.len() / self.outputs.len()
    }

    #[inline]
    pub fn row(&self, state: u32) -> &[u32] {
        let letters = self.letters();
        &self.next[state as usize * letters..][..letters]
    }

    pub fn is_empty(&self) -> bool {
        self.outputs.iter().all(|&output| output == 0)
    }

    /// The state from which every output is 0, if the automaton is minimal and has one.
    pub fn dead_state(&self) -> Option<u32> {
        (0..).zip(&self.outputs).find_map(|(state, &output)| {
            (output == 0 && self.row(state).iter().all(|&next| next == state)).then_some(state)
        })
    }

    pub fn digits_of(&self, letter: usize) -> impl Iterator<Item = usize> + use<> {
        let radix = self.system.radix();
        (0..self.tracks.len() as u32).map(move |track| letter / radix.pow(track) % radix)
    }

    /// The same automaton, reading `new[v]` in the place of each variable v.
    pub fn renamed(&self, new: &[Var]) -> Self {
        Self { tracks: self.tracks.iter().map(|&var| new[var]).collect(), ..self.clone() }
    }

    /// The word for these values of the variables from 0 on. Any other track has zeros.
    fn word(&self, places: &[i128], values: &[i128]) -> Vec<usize> {
        let mut word = vec![0; places.len()];
        for &var in self.tracks.iter().rev() {
            let digits = System::digits(places, values.get(var).copied().unwrap_or(0));
            word.iter_mut().zip(digits).for_each(|(letter, digit)| *letter = *letter * self.system.radix() + digit);
        }
        word
    }

    /// The output for these values of the variables from 0 on, none of them negative.
    pub fn output(&self, values: &[i128]) -> u32 {
        let (largest, letters) = (values.iter().copied().max().unwrap_or(0), self.letters());
        let step = |state: u32, letter: usize| self.next[state as usize * letters + letter];
        // It may be asked about millions of starts, and base 2 is the commonest system.
        let last = if self.system.recurrence == System::BINARY.recurrence {
            let bit = |var: Var, place: u32| values.get(var).map_or(0, |value| (value >> place) as usize & 1);
            let letter = |place| self.tracks.iter().rev().fold(0, |letter, &var| letter << 1 | bit(var, place));
            (0..i128::BITS - largest.leading_zeros()).rev().map(letter).fold(0, step)
        } else {
            self.word(&self.system.places(largest), values).into_iter().fold(0, step)
        };
        self.outputs[last as usize]
    }

    /// The values that a word gives the variables from 0 on.
    fn values(&self, word: &[usize]) -> Option<Vec<i128>> {
        let places = self.system.places(1 << 100);
        let mut values = vec![0; self.tracks.iter().max().map_or(0, |last| last + 1)];
        for (index, &letter) in word.iter().rev().enumerate().filter(|&(_, &letter)| letter != 0) {
            for (&var, digit) in self.tracks.iter().zip(self.digits_of(letter)) {
                values[var] += places.get(index)? * digit as i128;
            }
        }
        Some(values)
    }

    /// A member with the fewest digits, if it is below 2^100. Of single numbers it is the least.
    pub fn member(&self) -> Option<Vec<i128>> {
        let mut reached: Vec<(u32, Vec<usize>)> = vec![(0, Vec::new())];
        let mut seen: HashSet<u32> = HashSet::from([0]);
        for index in 0.. {
            let (state, word) = reached.get(index)?.clone();
            if self.outputs[state as usize] != 0 {
                return self.values(&word);
            }
            let unseen = self.row(state).iter().enumerate().filter(|&(_, &next)| seen.insert(next));
            reached.extend(unseen.map(|(letter, &next)| (next, [&word[..], &[letter]].concat())));
        }
        None
    }

    /// Up to `limit` members that begin with the values `given`, with every value below 2^64 or a little more.
    pub fn completions(&self, given: &[i128], limit: usize) -> Vec<Vec<i128>> {
        let is_free = |letter: &usize| {
            self.tracks.iter().zip(self.digits_of(*letter)).all(|(&var, digit)| var >= given.len() || digit == 0)
        };
        let mut search = Completions {
            dfa: self,
            given: self.word(&self.system.places(u64::MAX.into()), given),
            free_letters: (0..self.letters()).filter(is_free).collect(),
            word: Vec::new(),
            dead_ends: HashSet::new(),
            found: Vec::new(),
            limit,
        };
        search.extend(0);
        search.found
    }
}

struct Completions<'a> {
    dfa: &'a Dfa,
    given: Vec<usize>,
    free_letters: Vec<usize>,
    word: Vec<usize>,
    /// Lengths of the word, each with a state from which nothing was found.
    dead_ends: HashSet<(usize, u32)>,
    found: Vec<Vec<i128>>,
    limit: usize,
}

impl Completions<'_> {
    fn extend(&mut self, state: u32) {
        let (length, found_before) = (self.word.len(), self.found.len());
        if length == self.given.len() {
            let is_member = self.dfa.outputs[state as usize] != 0;
            return self.found.extend(is_member.then(|| self.dfa.values(&self.word)).flatten());
        }
        for index in 0..self.free_letters.len() {
            let letter = self.given[length] + self.free_letters[index];
            let next = self.dfa.row(state)[letter];
            if self.found.len() < self.limit && !self.dead_ends.contains(&(length + 1, next)) {
                self.word.push(letter);
                self.extend(next);
                self.word.pop();
            }
        }
        if self.found.len() == found_before {
            self.dead_ends.insert((length, state));
        }
    }
}
