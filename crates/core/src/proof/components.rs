//! The nim values of a game's components. Each is worked out again from the component's moves when play meets it.
//!
//! A game that does not divide its positions has each as its own component.

use std::ops::ControlFlow::{Break, Continue};

use hashbrown::{HashMap, HashSet};

use super::notation::Notation;
use super::words::Words;
use super::{Certificate, Checked, Goal, require};
use crate::error::Halt;
use crate::game::{DynGame, DynGenerator, MoveResult, Outcome, State};
use crate::limits::Reservation;
use crate::msg;
use crate::values::verdict::Verdict;

const BYTES_PER_ENTRY: usize = 96;

type Key = Box<[i64]>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Listed,
    /// Its value fits those listed for its options, which are being checked in turn.
    OnStack,
    Checked,
}

pub(super) struct Components {
    generator: DynGenerator,
    notation: Notation,
    values: HashMap<Key, (u32, Stage)>,
    memory: Reservation,
}

/// The keys of a state's components, and whether the game divided it.
fn keys_of(game: &DynGame, state: State) -> Result<(Vec<Key>, bool), Halt> {
    let (mut keys, mut key) = (Vec::new(), Vec::new());
    let is_divided = game.for_each_component(state, &mut key, |key| keys.push(key.into()))?;
    if !is_divided {
        game.write_key(state, &mut key);
        keys.push(key.into());
    }
    Ok((keys, is_divided))
}

impl Components {
    pub fn new(game: &DynGame, notation: &Notation) -> Checked<Self> {
        require(game.why_no_grundy().is_none(), || msg!("proof-wrong-form"))?;
        let (generator, memory) = (DynGenerator::new(game), game.budget().empty_reservation());
        Ok(Self { generator, notation: notation.clone(), values: HashMap::new(), memory })
    }

    /// `None` if a component is not listed.
    fn checked_value(&mut self, state: State) -> Checked<Option<u32>> {
        let (keys, _) = keys_of(self.generator.game(), state)?;
        let value = keys.iter().try_fold(0, |sum, key| Some(sum ^ self.values.get(key)?.0));
        // Each key with whether all that it rests on has been checked.
        let mut stack: Vec<_> = keys.into_iter().filter(|_| value.is_some()).map(|key| (key, false)).collect();
        while let Some((key, is_finished)) = stack.pop() {
            self.generator.game().budget().check()?;
            let Some((value, stage)) = self.values.get_mut(&key) else { continue };
            if is_finished {
                *stage = Stage::Checked;
            } else if *stage != Stage::Checked {
                let at = self.notation.heaps(State(&key).heaps());
                require(*stage == Stage::Listed, || msg!("proof-endless", at = at))?;
                let value = *value;
                *stage = Stage::OnStack;
                let unchecked = self.check_mex(State(&key), value)?;
                stack.push((key, true));
                stack.extend(unchecked.into_iter().map(|key| (key, false)));
            }
        }
        Ok(value)
    }

    /// Gives the components of the state's options that are still to be checked.
    fn check_mex(&mut self, state: State, value: u32) -> Checked<HashSet<Key>> {
        let (game, at) = (self.generator.game().clone(), self.notation.heaps(state.heaps()));
        let (mut seen, mut unchecked, mut result) = (HashSet::new(), HashSet::new(), Ok(true));
        let is_divided = keys_of(&game, state)?.1;
        self.generator.for_each(state, |step| {
            result = match step.after {
                MoveResult::Continues => keys_of(&game, step.state).map(|(keys, _)| {
                    let sum = keys.into_iter().try_fold(0, |sum, key| {
                        let &(value, stage) = self.values.get(&key)?;
                        unchecked.extend((stage != Stage::Checked).then_some(key));
                        Some(sum ^ value)
                    });
                    sum.map(|sum| seen.insert(sum)).is_some()
                }),
                MoveResult::Ends(Outcome::Win) if !is_divided => {
                    seen.insert(0);
                    Ok(true)
                }
                _ => Ok(false),
            };
            if matches!(result, Ok(true)) { Continue(()) } else { Break(()) }
        })?;
        let is_mex = result? && !seen.contains(&value) && (0..value).all(|lower| seen.contains(&lower));
        require(is_mex, || msg!("proof-wrong-value", at = at))?;
        Ok(unchecked)
    }
}

impl Certificate for Components {
    fn read(&mut self, keyword: &str, words: &mut Words) -> Checked {
        require(keyword == "value", || msg!("proof-bad-line"))?;
        let value = words.number()?;
        let key = self.notation.read_key(self.generator.game(), &words.collect::<Vec<_>>())?;
        self.memory.grow((BYTES_PER_ENTRY + 2 * size_of_val(&key[..])) as u64)?;
        require(self.values.insert(key.into(), (value, Stage::Listed)).is_none(), || msg!("proof-bad-line"))
    }

    fn shows(&mut self, start: State, goal: Goal) -> Checked<bool> {
        Ok(self.verdict(start)?.bounds.outcome().is_some_and(|outcome| goal.is_met(outcome, start.mover())))
    }

    fn verdict(&mut self, state: State) -> Checked<Verdict> {
        Ok(self.checked_value(state)?.map_or(Verdict::UNKNOWN, |value| Verdict::of_grundy(value.into())))
    }
}
