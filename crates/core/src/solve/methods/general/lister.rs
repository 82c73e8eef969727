//! Listing moves from key to key.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::ops::ControlFlow::{Break, Continue};

use crate::game::{DynGame, DynGenerator, MoveResult, Outcome, State};
use crate::lang::compiled::endless::EndlessPlay;
use crate::limits::Stop;
use crate::solve::method::MethodError;

/// What keys do with the heaps that stood before, under `forbid: revisit`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HistoryMode {
    Kept,
    /// Right as long as every move takes the heaps the same way in dictionary order, so that none can come back.
    /// The first move that does not is a [`MethodError::DoesNotApply`].
    Dropped,
}

/// Where a move leads.
pub(super) enum Edge<'a> {
    To(&'a [i64]),
    /// With this outcome for the player who moved.
    Ends(Outcome),
    /// To a number too large to hold.
    Unknown,
}

pub(crate) struct Lister {
    generator: DynGenerator,
    history: HistoryMode,
    direction_of_play: Option<Ordering>,
    key: Vec<i64>,
    /// For the number of heaps that the first listed state has.
    endless: OnceCell<Option<EndlessPlay>>,
    /// A move that was seen to make a number too large.
    pub(super) too_large_rule: Option<usize>,
}

/// The work of handling one state, in units. Long states take longer to copy and hash.
#[inline]
pub(super) fn work_of(key: &[i64]) -> u64 {
    2 + key.len() as u64 / 8
}

#[inline]
fn write_key(game: &DynGame, history: HistoryMode, state: State, key: &mut Vec<i64>) {
    game.write_key(if history == HistoryMode::Dropped { game.without_history(state) } else { state }, key);
}

/// Which way a move takes the heaps, in dictionary order. `None` for a split, after which nothing can come back.
pub(crate) fn direction(from: State, heaps: &[i128]) -> Option<Ordering> {
    (heaps.len() == from.heaps().len()).then(|| heaps.iter().copied().cmp(from.heaps().iter().map(|&heap| heap.into())))
}

fn keeps_to(direction_of_play: &mut Option<Ordering>, step: Ordering) -> bool {
    step.is_ne() && *direction_of_play.get_or_insert(step) == step
}

impl Lister {
    pub fn new(game: &DynGame, history: HistoryMode) -> Self {
        Self {
            generator: DynGenerator::new(game),
            history,
            direction_of_play: None,
            key: Vec::new(),
            endless: OnceCell::from(None),
            too_large_rule: None,
        }
    }

    /// From now on, a move after which play surely never ends is listed as ending in a draw.
    pub(super) fn with_endless_draws(self) -> Self {
        Self { endless: OnceCell::new(), ..self }
    }

    pub(super) fn game(&self) -> &DynGame {
        self.generator.game()
    }

    /// A key is itself a state, which plays as the given one does.
    #[inline]
    pub(super) fn key_of(&mut self, state: State) -> Result<&[i64], MethodError> {
        let (game, heaps) = (self.generator.game(), state.heaps());
        if self.history == HistoryMode::Dropped
            && !game
                .history(state)
                .0
                .chunks(heaps.len().max(1))
                .all(|past| keeps_to(&mut self.direction_of_play, heaps.cmp(past)))
        {
            return Err(MethodError::DoesNotApply);
        }
        write_key(game, self.history, state, &mut self.key);
        Ok(&self.key)
    }

    /// Visits moves while `visit` says to go on, with `window` as in [`DynGenerator::for_each_in_window`].
    /// Says whether it visited them all.
    #[inline]
    pub(super) fn list(
        &mut self,
        key: &[i64],
        window: u64,
        mut visit: impl FnMut(Edge) -> Result<bool, Stop>,
    ) -> Result<bool, MethodError> {
        let (state, game) = (State(key), self.generator.game().clone());
        let endless =
            self.endless.get_or_init(|| EndlessPlay::new(game.integer_heaps()?, state.heaps().len())).as_ref();
        let mut flow: Result<bool, MethodError> = Ok(true);
        let whole = self.generator.for_each_in_window(state, window, |step| {
            if self.history == HistoryMode::Dropped
                && step.after != MoveResult::TooLarge
                && direction(state, step.heaps).is_some_and(|way| !keeps_to(&mut self.direction_of_play, way))
            {
                flow = Err(MethodError::DoesNotApply);
                return Break(());
            }
            let edge = match step.after {
                MoveResult::Continues if endless.is_some_and(|it| it.holds_from(step.heaps)) => {
                    Edge::Ends(Outcome::Draw)
                }
                MoveResult::Continues => {
                    write_key(&game, self.history, step.state, &mut self.key);
                    Edge::To(&self.key)
                }
                MoveResult::Ends(outcome) => Edge::Ends(outcome),
                MoveResult::TooLarge => {
                    self.too_large_rule = Some(step.rule);
                    Edge::Unknown
                }
            };
            match visit(edge) {
                Ok(true) => Continue(()),
                other => {
                    flow = other.map_err(MethodError::from);
                    Break(())
                }
            }
        })?;
        Ok(flow? && whole)
    }
}
