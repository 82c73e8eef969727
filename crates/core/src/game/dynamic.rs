//! A [`Game`] as the general methods, the strategies and the checker hold it.

use std::any::Any;
use std::sync::Arc;

use super::{Game, History, Outcome, Side, State, header};
use crate::error::Halt;
use crate::limits::Budget;

/// A game with the limits of one call, and what never changes about it. It works on [`State`]s. Clones are cheap.
#[derive(Clone)]
pub(crate) struct DynGame(Arc<Properties>);

pub(crate) struct Properties {
    pub(super) game: Arc<dyn Game>,
    budget: Budget,
    stuck: [Outcome; 2],
    /// Whether the same position can play differently with the other player to move.
    pub turn_matters: bool,
    pub forbids_revisit: bool,
    memory_count: usize,
    /// The cells of a position that follow its heaps: memory, then marks.
    extra_count: usize,
}

impl std::ops::Deref for DynGame {
    type Target = Properties;

    fn deref(&self) -> &Properties {
        &self.0
    }
}

impl DynGame {
    /// The last cells of the game's positions are so many memory variables and marks, which `forbid: revisit` ignores.
    pub fn new(game: Arc<dyn Game>, [memory_count, mark_count]: [usize; 2], budget: &Budget) -> Self {
        let stuck = Side::BOTH.map(|player| game.stuck(player));
        Self(Arc::new(Properties {
            budget: budget.clone(),
            stuck,
            turn_matters: !game.is_impartial() || stuck[0] != stuck[1],
            forbids_revisit: game.forbids_revisit(),
            memory_count,
            extra_count: memory_count + mark_count,
            game,
        }))
    }

    pub fn budget(&self) -> &Budget {
        &self.0.budget
    }

    /// The result for this player when he has no move.
    pub fn stuck(&self, player: Side) -> Outcome {
        self.0.stuck[player as usize]
    }

    pub fn downcast<G: Game>(&self) -> Option<&G> {
        (&*self.game as &dyn Any).downcast_ref()
    }

    /// Whether a position is its heaps alone, with no memory and no marks. History does not count.
    pub fn has_only_heaps(&self) -> bool {
        self.extra_count == 0
    }

    /// Writes the state of a game that begins here. The values must fit in a cell.
    #[inline]
    pub fn write_start(&self, heaps: &[i128], memory: &[i128], mover: Side, cells: &mut Vec<i64>) {
        cells.clear();
        cells.push(header(heaps.len(), mover));
        cells.extend(heaps.iter().chain(memory).map(|&value| value as i64));
        cells.resize(1 + heaps.len() + self.extra_count, 0);
    }

    /// Whether cells from outside are enough for a state.
    pub fn has_room_for(&self, state: State) -> bool {
        state.after_heaps().len() >= self.extra_count
    }

    /// The cells that the [`Game`] sees.
    #[inline]
    pub fn position<'a>(&self, state: State<'a>) -> &'a [i64] {
        &state.0[1..=state.heaps().len() + self.extra_count]
    }

    pub fn memory<'a>(&self, state: State<'a>) -> &'a [i64] {
        &state.after_heaps()[..self.memory_count]
    }

    #[inline]
    pub fn history<'a>(&self, state: State<'a>) -> History<'a> {
        History(&state.after_heaps()[self.extra_count..])
    }

    #[inline]
    pub fn without_history<'a>(&self, state: State<'a>) -> State<'a> {
        State(&state.0[..=state.heaps().len() + self.extra_count])
    }

    /// Writes one state for all that must play the same, the player to move being in the same place.
    #[inline]
    pub fn write_key(&self, state: State, key: &mut Vec<i64>) {
        key.clear();
        key.extend_from_slice(state.0);
        if !self.turn_matters {
            key[0] &= !1;
        }
        if !self.forbids_revisit {
            self.game.canonicalize(&mut key[1..]);
        }
    }

    /// Whether the game has ended here already.
    pub fn is_over(&self, state: State) -> Result<bool, Halt> {
        Ok(self.game.ending(self.position(state))?.is_some())
    }

    /// Visits the key of each of the state's independent components, and says whether the game gave any such division.
    pub fn for_each_component(
        &self,
        state: State,
        key: &mut Vec<i64>,
        mut visit: impl FnMut(&[i64]),
    ) -> Result<bool, Halt> {
        let mover = if self.turn_matters { state.mover() } else { Side::First };
        let mut add = |component: &[i64]| {
            key.clear();
            key.push(header(component.len() - self.extra_count, mover));
            key.extend_from_slice(component);
            self.game.canonicalize(&mut key[1..]);
            visit(key);
        };
        Ok(!self.forbids_revisit && self.game.components(self.position(state), &mut add)?)
    }
}
