//! Listing the moves of any [`super::Game`].

use std::any::Any;
use std::ops::ControlFlow::{self, Break, Continue};

use super::{DynGame, EndingResult, MoveResult, State, Transition, WHOLE_LOOPS, header};
use crate::error::{Halt, Problem};
use crate::msg;

const MOVES_BETWEEN_CHECKS: u32 = 1 << 10;

/// Takes the moves that a [`super::Game`] lists.
pub struct Moves<'a> {
    game: &'a DynGame,
    pub(crate) from: State<'a>,
    /// As in [`DynGenerator::for_each_in_window`]. A game that leaves moves out clears `is_whole`.
    pub(crate) window: u64,
    pub(crate) is_whole: bool,
    pub(crate) visit: &'a mut dyn FnMut(&Transition) -> ControlFlow<()>,
    pub(crate) scratch: &'a mut Scratch,
    /// Why no more moves are wanted.
    end: Option<Result<(), Halt>>,
}

#[derive(Default)]
pub(crate) struct Scratch {
    /// What a game keeps from one listing to the next.
    pub own: Option<Box<dyn Any + Send>>,
    next: Vec<i64>,
    heaps: Vec<i128>,
    added: u32,
}

impl Moves<'_> {
    /// Adds a move to this position, and says whether more are wanted. Adding more in any case does no harm.
    #[inline]
    pub fn add(&mut self, position: &[i64]) -> bool {
        if self.end.is_none() {
            self.end = self.try_add(position).map(ControlFlow::break_value).transpose();
        }
        self.end.is_none()
    }

    #[inline]
    fn try_add(&mut self, position: &[i64]) -> Result<ControlFlow<()>, Halt> {
        let (game, from, scratch) = (self.game, self.from, &mut *self.scratch);
        scratch.added = (scratch.added + 1) % MOVES_BETWEEN_CHECKS;
        if scratch.added == 0 {
            game.budget().check()?;
        }
        scratch.next.clear();
        scratch.next.push(header(position.len(), from.mover().opponent()));
        scratch.next.extend_from_slice(position);
        if game.forbids_revisit {
            if position.len() != from.heaps().len() {
                return Err(Problem::new(msg!("game-changes-length")).into());
            } else if game.history(from).forbids(from.heaps(), position) {
                return Ok(Continue(()));
            }
            game.history(from).write_after(from.heaps(), &mut scratch.next);
        }
        let after = match game.game.ending(position)? {
            Some(EndingResult::WonBy(_)) if !game.turn_matters => {
                return Err(Problem::new(msg!("game-not-impartial")).into());
            }
            Some(result) => MoveResult::Ends(result.for_mover(from.mover())),
            None => MoveResult::Continues,
        };
        scratch.heaps.clear();
        scratch.heaps.extend(position.iter().map(|&cell| i128::from(cell)));
        let (state, heaps) = (State(&scratch.next), &scratch.heaps[..]);
        Ok((self.visit)(&Transition { after, state, heaps, memory: &[], rule: 0, touched: None, slots: &[] }))
    }
}

/// The working space for listing a game's moves. It allocates nothing once it has warmed up.
pub(crate) struct DynGenerator {
    game: DynGame,
    scratch: Scratch,
}

impl DynGenerator {
    pub fn new(game: &DynGame) -> Self {
        Self { game: game.clone(), scratch: Scratch::default() }
    }

    pub fn game(&self) -> &DynGame {
        &self.game
    }

    /// Visits the legal moves in the game's order until `visit` breaks. Two moves may lead to the same state.
    #[inline]
    pub fn for_each(&mut self, state: State, visit: impl FnMut(&Transition) -> ControlFlow<()>) -> Result<(), Halt> {
        self.for_each_in_window(state, WHOLE_LOOPS, visit).map(drop)
    }

    /// The same, but of a long range of moves the game may try only the first and last `window`, which is where a
    /// winning move among billions often is. Says whether that left nothing out.
    #[inline]
    pub fn for_each_in_window(
        &mut self,
        from: State,
        window: u64,
        mut visit: impl FnMut(&Transition) -> ControlFlow<()>,
    ) -> Result<bool, Halt> {
        let (game, scratch) = (&self.game, &mut self.scratch);
        let mut moves = Moves { game, from, window, is_whole: true, visit: &mut visit, scratch, end: None };
        game.game.moves(game.position(from), from.mover(), &mut moves)?;
        moves.end.unwrap_or(Ok(())).map(|()| moves.is_whole)
    }

    pub fn has_move(&mut self, state: State) -> Result<bool, Halt> {
        let mut found = false;
        self.for_each(state, |_| {
            found = true;
            Break(())
        })?;
        Ok(found)
    }
}
