//! The value of a finite game by its definition: each component's from those of its options, each found once.
//!
//! What a value is, and how values add up, is left to a [`Valuation`].

use super::keys::StateMap;
use super::lister::{Edge, Lister, work_of};
use crate::error::{Halt, Problem};
use crate::game::{DynGame, Outcome, Side, State};
use crate::limits::Reservation;
use crate::msg;
use crate::solve::method::MethodError;

/// A kind of value that a position has by its options, and a sum by its components.
pub(crate) trait Valuation {
    type Value: Copy;

    /// Whether a value takes both players' options, and so does not depend on who is to move.
    const NEEDS_BOTH_PLAYERS: bool;

    /// The value of a sum of no components.
    fn zero(&mut self) -> Self::Value;

    fn add(&mut self, one: Self::Value, other: Self::Value) -> Result<Self::Value, Halt>;

    /// The value of the option that ends the game with this outcome for the player who moves.
    fn of_ending(&mut self, outcome: Outcome) -> Result<Self::Value, Halt>;

    /// From the options of the player to move and none, or from those of the first player and the second.
    fn of_options(&mut self, options: [&[Self::Value]; 2]) -> Result<Self::Value, Halt>;

    /// The error for a game in which play can go round a cycle.
    fn cycle_error(&self) -> Problem;

    /// The work that it has done since it was last asked, where that may be more than listing the options took.
    fn take_work(&mut self) -> u64 {
        0
    }
}

#[derive(Clone, Copy, Default)]
enum Entry<Value> {
    #[default]
    Unknown,
    OnStack,
    Known(Value),
}

/// The options of the states on the stack are written out with these.
#[derive(Clone, Copy)]
enum Item {
    Component(u32),
    /// The components since the last option add up to one.
    EndOfOption,
    Ending(Outcome),
    /// The options that follow are the second player's.
    SecondPlayer,
}

/// A state whose options are being evaluated. They are the items from `first_item` on.
struct Level {
    number: usize,
    first_item: usize,
    next_item: usize,
}

pub(crate) struct Evaluator<V: Valuation> {
    pub valuation: V,
    lister: Lister,
    table: StateMap<Entry<V::Value>>,
    stack: Vec<Level>,
    items: Vec<Item>,
    options: [Vec<V::Value>; 2],
    key: Vec<i64>,
    component: Vec<i64>,
    memory: Reservation,
}

/// Visits the keys under which a state's components are kept, and says whether the game divided it.
fn for_each_key<V: Valuation>(
    game: &DynGame,
    key: &[i64],
    buffer: &mut Vec<i64>,
    mut visit: impl FnMut(&[i64]),
) -> Result<bool, Halt> {
    let mut first_to_move = smallvec::SmallVec::<[i64; 8]>::new();
    let key = if V::NEEDS_BOTH_PLAYERS && State(key).mover() == Side::Second {
        first_to_move.extend_from_slice(key);
        first_to_move[0] &= !1;
        &first_to_move
    } else {
        key
    };
    let is_divided = game.for_each_component(State(key), buffer, &mut visit)?;
    if !is_divided {
        visit(key);
    }
    Ok(is_divided)
}

impl<V: Valuation> Evaluator<V> {
    pub fn new(lister: Lister, valuation: V) -> Self {
        let (table, memory) = (StateMap::new(lister.game().budget()), lister.game().budget().empty_reservation());
        let (stack, items, options, key, component) = Default::default();
        Self { valuation, lister, table, stack, items, options, key, component, memory }
    }

    pub fn game(&self) -> &DynGame {
        self.lister.game()
    }

    pub fn positions(&self) -> u64 {
        self.table.keys.len() as u64
    }

    /// The key of each component that has its value, with that value.
    pub fn known(&self) -> impl Iterator<Item = (&[i64], V::Value)> {
        self.table.values.iter().enumerate().filter_map(|(number, entry)| match *entry {
            Entry::Known(value) => Some((self.table.keys.get(number), value)),
            _ => None,
        })
    }

    /// The values of the state's components, if all are known. It does no search.
    pub fn component_values(&mut self, state: State) -> Option<Vec<V::Value>> {
        let (game, mut values) = (self.game().clone(), Some(Vec::new()));
        let key = self.lister.key_of(state).ok().filter(|_| !self.table.keys.is_empty())?;
        let visit = |key: &[i64]| match (self.table.find(key), &mut values) {
            (Some(&Entry::Known(value)), Some(values)) => values.push(value),
            _ => values = None,
        };
        for_each_key::<V>(&game, key, &mut self.component, visit).ok().and(values)
    }

    /// The state's value, if it is known. It does no search.
    #[inline]
    pub fn peek(&mut self, state: State) -> Option<V::Value> {
        if self.table.keys.is_empty() {
            return None;
        }
        let (values, zero) = (self.component_values(state)?, self.valuation.zero());
        values.into_iter().try_fold(zero, |sum, value| self.valuation.add(sum, value).ok())
    }

    /// Works out the state's value, and says whether the work sufficed. What it finds on the way is kept.
    pub fn evaluate(&mut self, state: State, work: &mut u64) -> Result<bool, MethodError> {
        let finished = self.evaluate_components(state, work);
        self.stack.drain(..).for_each(|level| self.table.values[level.number] = Entry::Unknown);
        self.items.clear();
        finished
    }

    fn evaluate_components(&mut self, state: State, work: &mut u64) -> Result<bool, MethodError> {
        let (game, mut roots) = (self.game().clone(), Vec::new());
        let visit = |key: &[i64]| roots.push(self.table.number(key));
        for_each_key::<V>(&game, self.lister.key_of(state)?, &mut self.component, visit)?;
        for root in roots {
            let mut has_work = self.enter(root?, work)?;
            while has_work && let Some(level) = self.stack.last_mut() {
                level.next_item += 1;
                match self.items.get(level.next_item - 1) {
                    Some(&Item::Component(next)) => has_work = self.enter(next as usize, work)?,
                    Some(_) => {}
                    None => {
                        self.leave()?;
                        *work = work.saturating_sub(self.valuation.take_work());
                        has_work = *work > 0 || self.stack.is_empty();
                    }
                }
            }
            if !has_work {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Puts a state that has no value yet on the stack. Says whether the work sufficed to list its options.
    fn enter(&mut self, number: usize, work: &mut u64) -> Result<bool, MethodError> {
        if matches!(self.table.values[number], Entry::Known(_)) {
            return Ok(true);
        }
        self.memory.make_room(&mut self.stack, 1)?;
        let first_item = self.items.len();
        self.table.values[number] = Entry::OnStack;
        self.stack.push(Level { number, first_item, next_item: first_item });
        self.table.keys.get(number).clone_into(&mut self.key);
        let mut listed_all = self.list_options(work)?;
        if listed_all && V::NEEDS_BOTH_PLAYERS {
            self.items.push(Item::SecondPlayer);
            self.key[0] |= 1;
            listed_all = self.list_options(work)?;
        }
        // A cycle is looked for at once, since following another move first may never end.
        let is_on_stack = |item: &Item| match *item {
            Item::Component(next) => matches!(self.table.values[next as usize], Entry::OnStack),
            _ => false,
        };
        if self.items[first_item..].iter().any(is_on_stack) {
            return Err(self.valuation.cycle_error().into());
        }
        Ok(listed_all)
    }

    fn list_options(&mut self, work: &mut u64) -> Result<bool, MethodError> {
        let (game, work_per_move) = (self.game().clone(), work_of(&self.key));
        let (mut has_ending, mut has_components, mut fault) = (false, false, None);
        let listed_all = self.lister.list(&self.key, *work, |edge| {
            let mut stop = Ok(());
            let last = match edge {
                Edge::To(key) => {
                    let divided = for_each_key::<V>(&game, key, &mut self.component, |key| {
                        let number = self.memory.make_room(&mut self.items, 1).and_then(|()| self.table.number(key));
                        stop = stop.and(number.map(|number| self.items.push(Item::Component(number as u32))));
                    });
                    divided.map_or_else(|halt| fault = Some(halt), |is_divided| has_components |= is_divided);
                    Item::EndOfOption
                }
                Edge::Ends(outcome) => Item::Ending(outcome),
                Edge::Unknown => return Ok(false),
            };
            has_ending |= matches!(last, Item::Ending(_));
            stop.and_then(|()| self.memory.make_room(&mut self.items, 2))?;
            self.items.push(last);
            *work = work.saturating_sub(work_per_move);
            Ok(*work > 0 && fault.is_none())
        })?;
        let too_large = self.lister.too_large_rule.take().map(|rule| game.too_large(rule).into());
        fault.or(too_large).map_or(Ok(()), Err)?;
        if has_ending && (has_components || game.for_each_component(State(&self.key), &mut self.component, |_| {})?) {
            return Err(Problem::new(msg!("game-components-with-ending")).into());
        }
        Ok(listed_all)
    }

    fn leave(&mut self) -> Result<(), Halt> {
        let Some(level) = self.stack.last() else { return Ok(()) };
        let (mut player, mut sum) = (0, None);
        self.options.iter_mut().for_each(Vec::clear);
        for item in self.items.drain(level.first_item..) {
            match item {
                Item::Component(number) => {
                    let Entry::Known(value) = self.table.values[number as usize] else {
                        unreachable!("it was entered")
                    };
                    sum = Some(sum.map_or(Ok(value), |sum| self.valuation.add(sum, value))?);
                }
                Item::EndOfOption => self.options[player].push(sum.take().unwrap_or_else(|| self.valuation.zero())),
                Item::Ending(outcome) => self.options[player].push(self.valuation.of_ending(outcome)?),
                Item::SecondPlayer => player = 1,
            }
        }
        self.table.values[level.number] =
            Entry::Known(self.valuation.of_options([&self.options[0], &self.options[1]])?);
        self.stack.pop();
        Ok(())
    }
}
