//! Products, projections and minimisation of automata, within a limit on work.

use std::collections::BTreeSet;
use std::hash::Hash;

use hashbrown::HashMap;

use super::dfa::Dfa;
use super::system::System;
use crate::lang::linear::Var;
use crate::limits::{Budget, Stop};

const MOST_LETTERS: usize = 1 << 16;
/// How many transitions are made in one unit of work.
const TRANSITIONS_PER_UNIT: usize = 8;
const UNITS_BETWEEN_CHECKS: u64 = 1 << 12;
/// A transition is held about four times over while its automaton is built and minimised.
const BYTES_PER_TRANSITION: usize = 16;
const BYTES_PER_STATE: usize = 128;

/// Why an automaton was not built.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unbuilt {
    OutOfWork,
    /// No amount of work would do, in this system.
    Impossible,
    Stop(Stop),
}

impl From<Stop> for Unbuilt {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

pub(crate) type Built<T = Dfa> = Result<T, Unbuilt>;

/// Builds minimal automata in one system.
pub(crate) struct Builder {
    pub system: System,
    /// The units of work that may still be spent.
    pub work: u64,
    budget: Budget,
    /// The automata of all greedy words, by their number of tracks.
    universes: HashMap<usize, Dfa>,
}

/// Gives each state of an automaton in the making its number.
pub(super) struct States<Key> {
    keys: Vec<Key>,
    numbers: HashMap<Key, u32>,
    /// Work and memory beyond the transitions', counted in transitions.
    pub extra: usize,
}

impl<Key: Clone + Eq + Hash> States<Key> {
    #[inline]
    pub fn number(&mut self, key: Key) -> u32 {
        *self.numbers.entry(key).or_insert_with_key(|key| {
            self.keys.push(key.clone());
            self.keys.len() as u32 - 1
        })
    }
}

impl Builder {
    pub fn new(system: System, work: u64, budget: &Budget) -> Self {
        Self { system, work, budget: budget.clone(), universes: HashMap::new() }
    }

    fn spend(&mut self, transitions: usize) -> Built<()> {
        let before = self.work;
        self.work = before.saturating_sub((transitions / TRANSITIONS_PER_UNIT + 1) as u64);
        if before / UNITS_BETWEEN_CHECKS != self.work / UNITS_BETWEEN_CHECKS {
            self.budget.check()?;
        }
        if self.work == 0 { Err(Unbuilt::OutOfWork) } else { Ok(()) }
    }

    pub(super) fn letters(&self, tracks: usize) -> Built<usize> {
        let letters = self.system.radix().checked_pow(tracks as u32);
        letters.filter(|&letters| letters <= MOST_LETTERS).ok_or(Unbuilt::Impossible)
    }

    /// The minimal automaton of the states that `first` leads to. `expand` adds a state's row, and gives its output.
    pub(super) fn explore<Key: Clone + Eq + Hash>(
        &mut self,
        tracks: Vec<Var>,
        first: Key,
        mut expand: impl FnMut(&Key, &mut States<Key>, &mut Vec<u32>) -> u32,
    ) -> Built {
        let (letters, mut memory) = (self.letters(tracks.len())?, self.budget.empty_reservation());
        let mut dfa = Dfa { system: self.system, tracks, next: Vec::new(), outputs: Vec::new() };
        let mut states = States { keys: Vec::new(), numbers: HashMap::new(), extra: 0 };
        states.number(first);
        while let Some(key) = states.keys.get(dfa.outputs.len()).cloned() {
            let known = states.keys.len();
            dfa.outputs.push(expand(&key, &mut states, &mut dfa.next));
            let (added, extra) = (states.keys.len() - known, std::mem::take(&mut states.extra));
            self.spend(letters + added * TRANSITIONS_PER_UNIT * 2 + extra)?;
            memory.grow((letters * BYTES_PER_TRANSITION + added * BYTES_PER_STATE + extra) as u64)?;
        }
        self.minimised(&dfa)
    }

    /// Moore's refinement. States keep their order, so automata that `explore` made are equal if their languages are.
    pub(super) fn minimised(&mut self, dfa: &Dfa) -> Built {
        let (letters, mut classes, mut count) = (dfa.letters(), dfa.outputs.clone(), 0);
        let mut rows = Vec::with_capacity(dfa.next.len());
        loop {
            self.spend(dfa.next.len() / 4 + dfa.outputs.len() * 4)?;
            rows.clear();
            rows.extend(dfa.next.iter().map(|&next| classes[next as usize]));
            let (mut numbers, mut firsts) = (HashMap::with_capacity(count * 2), Vec::new());
            for (state, (class, row)) in classes.iter_mut().zip(rows.chunks(letters)).enumerate() {
                *class = *numbers.entry((*class, row)).or_insert_with(|| {
                    firsts.push(state);
                    firsts.len() as u32 - 1
                });
            }
            if std::mem::replace(&mut count, firsts.len()) == count || count == classes.len() {
                let next = firsts.iter().flat_map(|&state| dfa.row(state as u32)).map(|&next| classes[next as usize]);
                let outputs = firsts.iter().map(|&state| dfa.outputs[state]).collect();
                return Ok(Dfa { system: dfa.system, tracks: dfa.tracks.clone(), next: next.collect(), outputs });
            }
        }
    }

    /// For each letter on the tracks `from`, the letter with the same digits on the tracks `to`, which are among them.
    pub(super) fn letter_map(&self, from: &[Var], to: &[Var]) -> Built<Vec<usize>> {
        let weight =
            |var| to.iter().position(|other| other == var).map_or(0, |place| self.system.radix().pow(place as u32));
        self.letter_sums(&from.iter().map(|var| weight(var) as i64).collect::<Vec<_>>())
            .map(|sums| sums.into_iter().map(|sum| sum as usize).collect())
    }

    /// For each letter, the sum of its digits times their tracks' weights.
    pub(super) fn letter_sums(&self, weights: &[i64]) -> Built<Vec<i64>> {
        self.letters(weights.len())?;
        let digits = 0..self.system.radix() as i64;
        Ok(weights.iter().fold(vec![0], |sums, weight| {
            digits.clone().flat_map(|digit| sums.iter().map(move |sum| sum + digit * weight)).collect()
        }))
    }

    /// All tuples of values of these variables.
    pub fn universe(&mut self, tracks: &[Var]) -> Built {
        if !self.universes.contains_key(&tracks.len()) {
            let (system, places): (_, Vec<Var>) = (self.system, (0..tracks.len()).collect());
            let universe = match places.split_last() {
                None => Dfa { system, tracks: places, next: vec![0], outputs: vec![1] },
                Some((&last, others)) => {
                    let one = self.explore(vec![last], Some(0), |&state, states, row| {
                        row.extend(
                            (0..system.radix())
                                .map(|digit| states.number(state.and_then(|state| system.after_digit(state, digit)))),
                        );
                        state.is_some_and(|state| system.may_end_in(state)).into()
                    })?;
                    let others = self.universe(others)?;
                    self.and(&others, &one)?
                }
            };
            self.universes.insert(tracks.len(), universe);
        }
        Ok(self.universes[&tracks.len()].renamed(tracks))
    }

    pub fn nothing(&self) -> Dfa {
        Dfa { system: self.system, tracks: Vec::new(), next: vec![0], outputs: vec![0] }
    }

    /// The product, with the tracks of `a` and then the others of `b`. With `is_strict`, `output` is 0 if either is.
    fn product(&mut self, a: &Dfa, b: &Dfa, is_strict: bool, output: impl Fn(u32, u32) -> u32) -> Built {
        let tracks: Vec<Var> =
            a.tracks.iter().chain(b.tracks.iter().filter(|var| !a.tracks.contains(var))).copied().collect();
        let (of_a, of_b) = (self.letter_map(&tracks, &a.tracks)?, self.letter_map(&tracks, &b.tracks)?);
        let [dead_a, dead_b] = [a, b].map(|dfa| dfa.dead_state().unwrap_or(u32::MAX));
        // Most transitions are dead, and these skip the hash table.
        let mut dead = None;
        self.explore(tracks, (0, 0), |&(in_a, in_b), states, row| {
            let (row_a, row_b) = (a.row(in_a), b.row(in_b));
            row.extend(of_a.iter().zip(&of_b).map(|(&letter_a, &letter_b)| {
                let next = (row_a[letter_a], row_b[letter_b]);
                let is_dead = next == (dead_a, dead_b) || is_strict && (next.0 == dead_a || next.1 == dead_b);
                if is_dead { *dead.get_or_insert_with(|| states.number(next)) } else { states.number(next) }
            }));
            output(a.outputs[in_a as usize], b.outputs[in_b as usize])
        })
    }

    /// The outputs of `a`, within the set `b`.
    pub fn and(&mut self, a: &Dfa, b: &Dfa) -> Built {
        self.product(a, b, true, |a, b| if b == 0 { 0 } else { a })
    }

    /// Any function of two automata's outputs.
    pub fn combine(&mut self, a: &Dfa, b: &Dfa, output: impl Fn(u32, u32) -> u32) -> Built {
        let keeps_zero = output(0, 0) == 0;
        let combined = self.product(a, b, false, output)?;
        if self.system.recurrence.len() == 1
            || keeps_zero && a.tracks.len().min(b.tracks.len()) == combined.tracks.len()
        {
            return Ok(combined);
        }
        let universe = self.universe(&combined.tracks)?;
        self.and(&combined, &universe)
    }

    pub fn or(&mut self, a: &Dfa, b: &Dfa) -> Built {
        self.combine(a, b, |a, b| (a | b != 0).into())
    }

    pub fn map(&mut self, dfa: &Dfa, output: impl Fn(u32) -> u32) -> Built {
        let universe = self.universe(&dfa.tracks)?;
        self.product(dfa, &universe, false, |old, is_greedy| if is_greedy == 0 { 0 } else { output(old) })
    }

    /// The outputs, where the variables that `keeps` accepts decide the others.
    pub fn project_outputs(&mut self, dfa: &Dfa, keeps: impl Fn(Var) -> bool) -> Built {
        BTreeSet::from_iter(&dfa.outputs).into_iter().filter(|&&output| output != 0).try_fold(
            self.nothing(),
            |all, &output| {
                let with_output = self.map(dfa, |own| (own == output).into())?;
                let members = self.project(&with_output, &keeps)?;
                self.combine(&all, &members, |others, is_member| others + is_member * output)
            },
        )
    }

    /// The set of the values of the variables that `keeps` accepts, for which some values of the others make a member.
    pub fn project(&mut self, dfa: &Dfa, keeps: impl Fn(Var) -> bool) -> Built {
        let tracks: Vec<Var> = dfa.tracks.iter().copied().filter(|&var| keeps(var)).collect();
        let (kept, letters, dead) =
            (self.letter_map(&dfa.tracks, &tracks)?, self.letters(tracks.len())?, dfa.dead_state());
        self.spend(dfa.next.len())?;
        let live_edges = |row: &[u32]| {
            let edges = kept.iter().copied().zip(row.iter().copied());
            edges.filter(|&(_, next)| Some(next) != dead).collect::<Vec<_>>()
        };
        let edges: Vec<_> = dfa.next.chunks(dfa.letters()).map(live_edges).collect();
        // The other values may have more digits, which are read while the kept tracks still have leading zeros.
        let (mut first, mut is_first) = (vec![0], vec![false; edges.len()]);
        is_first[0] = true;
        for index in 0.. {
            let Some(&state) = first.get(index) else { break };
            let after_zero = edges[state as usize].iter().filter(|edge| edge.0 == 0).map(|edge| edge.1);
            first.extend(after_zero.filter(|&next| !std::mem::replace(&mut is_first[next as usize], true)));
        }
        first.sort_unstable();
        let mut targets = vec![Vec::new(); letters];
        self.explore(tracks, first, |subset, states, row| {
            for &state in subset {
                edges[state as usize].iter().for_each(|&(letter, next)| targets[letter].push(next));
                states.extra += 2 * edges[state as usize].len();
            }
            row.extend(targets.iter_mut().map(|target| {
                target.sort_unstable();
                target.dedup();
                let number = states.numbers.get(target).copied().unwrap_or_else(|| states.number(target.clone()));
                target.clear();
                number
            }));
            subset.iter().any(|&state| dfa.outputs[state as usize] != 0).into()
        })
    }
}
