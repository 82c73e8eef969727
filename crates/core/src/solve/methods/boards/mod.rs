//! Strips and grids whose moves are all `replace`: the rules become shifts and masks, boards fall apart into
//! components, and the symmetries that the rules keep are found from the patterns.

mod board;
mod certify;
mod engine;
mod frame;
mod geometry;
mod impartial;
mod parallel;
mod partisan;
mod placement;
mod rules;
mod symmetry;
mod table;
mod values;

pub(in crate::solve) use certify::certify;
pub(crate) use engine::Engine;
use engine::Sum;
use frame::Size;
pub(crate) use geometry::Letters;
use rules::BoardRules;
pub(crate) use table::lock;

use crate::game::{DynGame, Outcome, Side, State};
use crate::lang::compiled::CompiledRules;
use crate::lang::starts::GameStarts;
use crate::limits::Stop;
use crate::solve::MethodName;
use crate::solve::method::{Method, MethodError, MethodStatus};
use crate::solve::on_demand::{Attempt, OnDemand, Procedure};
use crate::values::verdict::{Query, Verdict};

/// The units of work that searching one position takes.
const WORK_PER_POSITION: u64 = 32;
/// A sum of boards that takes up to so many cells side by side is searched as one board.
const MOST_PACKED_CELLS: usize = 128;

pub(in crate::solve) fn methods(starts: &GameStarts<DynGame>) -> Vec<Box<dyn Method>> {
    let is_normal_play = Side::BOTH.into_iter().all(|player| starts.game.stuck(player) == Outcome::Loss);
    let boards = Boards::of(&starts.game).filter(|_| is_normal_play);
    Vec::from_iter(boards.map(|boards| OnDemand::boxed(&starts.game, boards)))
}

/// Components of up to so many cells are replaced by their values. With several letters, the shapes soon become
/// too many, and the sums of their values too large.
fn small_size(rules: &BoardRules) -> u32 {
    if rules.letters.len() == 1 { 10 } else { 6 }
}

/// A game of this form, with the engine for the boards that it was last asked about.
pub(crate) struct Boards {
    game: CompiledRules,
    rules: BoardRules,
    engine: Option<Box<dyn Engine>>,
    /// By the engines before this one.
    past_positions: u64,
}

impl Boards {
    pub fn of(game: &DynGame) -> Option<Self> {
        let game = game.compiled()?;
        let rules = BoardRules::new(&game.replacements()?)?;
        Some(Self { game: game.clone(), rules, engine: None, past_positions: 0 })
    }

    pub fn read(&self, state: State) -> Vec<Letters> {
        self.game.rules().boards(state)
    }

    /// An engine that holds the boards. `None` if they are too large for any.
    pub fn engine_for(&mut self, boards: &[Letters]) -> Result<Option<&mut dyn Engine>, Stop> {
        let size = self.size_for(boards);
        let Some(capacity) = engine::capacity_for(&self.rules, size) else { return Ok(None) };
        let suits = |own: Size| own.holds(size) && engine::capacity_for(&self.rules, own) == Some(capacity);
        self.past_positions += self.engine.take_if(|engine| !suits(engine.size())).map_or(0, |old| old.positions());
        let engine = match &mut self.engine {
            Some(engine) => engine,
            none => none.insert(engine::engine(&self.rules, size, self.game.budget())?),
        };
        Ok(Some(&mut **engine))
    }

    fn size_for(&self, boards: &[Letters]) -> Size {
        let widths = || boards.iter().map(|rows| rows.first().map_or(0, Vec::len));
        let largest =
            Size { rows: boards.iter().map(Vec::len).max().unwrap_or(0), columns: widths().max().unwrap_or(0) };
        let gaps = boards.len().saturating_sub(1);
        let packed = match largest.rows {
            ..=1 => Size { rows: 1, columns: widths().sum::<usize>() + gaps },
            _ => Size { rows: boards.iter().map(Vec::len).sum::<usize>() + gaps, ..largest },
        };
        if packed.area() <= MOST_PACKED_CELLS && !self.rules.is_impartial() { packed } else { largest }
    }

    pub fn positions(&self) -> u64 {
        self.past_positions + self.engine.as_ref().map_or(0, |engine| engine.positions())
    }
}

impl Procedure for Boards {
    const STATUS: MethodStatus = MethodStatus::Leading;

    fn name(&self) -> MethodName {
        MethodName::BoardSearch
    }

    fn attempt(&mut self, state: State, query: Query, work: &mut u64) -> Result<Attempt, MethodError> {
        let is_impartial = self.rules.is_impartial();
        let boards = self.read(state);
        let Some(engine) = self.engine_for(&boards)? else { return Ok(Attempt::Declined) };
        let (before, allowance) = (engine.positions(), 1 + *work / WORK_PER_POSITION);
        let verdict =
            match query {
                Query::Grundy if !is_impartial => return Ok(Attempt::Declined),
                Query::Grundy => engine.nim_value(&boards, allowance)?.map(|value| Verdict::of_grundy(value.into())),
                _ => engine.is_won(Sum { boards: &boards, value: None }, state.mover(), allowance)?.map(|is_won| {
                    match is_won {
                        true => Verdict::of_outcome(Outcome::Win),
                        false if is_impartial => Verdict::of_grundy(0),
                        false => Verdict::of_outcome(Outcome::Loss),
                    }
                }),
            };
        *work = work.saturating_sub(WORK_PER_POSITION * (1 + engine.positions() - before));
        Ok(verdict.map_or(Attempt::OutOfWork, Attempt::Settled))
    }

    fn positions(&self) -> u64 {
        self.positions()
    }
}
