//! A table of positions: the states that play can reach against a player's strategy, as a [`Portfolio`] knows it.

use std::cmp::Ordering;
use std::ops::ControlFlow::{Break, Continue};

use super::Draft;
use crate::error::Halt;
use crate::game::{DynGame, MoveResult, State, Transition, WHOLE_LOOPS};
use crate::lang::compiled::MoveGenerator;
use crate::lang::starts::{GameStarts, StartReader};
use crate::limits::Reservation;
use crate::proof::{Goal, TABLE_KEYWORDS};
use crate::solve::method::{MethodError, Queries};
use crate::solve::methods::general::{Keys, direction};
use crate::solve::portfolio::Portfolio;
use crate::solve::probe;
use crate::values::verdict::{Bounds, Query, Score};

const STARTS_IN_A_BATCH: usize = 4096;
const MOVES_PROBED: usize = 4096;

/// An entry that need look no further ahead than this says no more, as more may take a far larger table.
const SHORT_HORIZON: u32 = 8;

pub(in crate::solve) fn certify(starts: &GameStarts<DynGame>, draft: &mut Draft) -> Result<(), Halt> {
    if draft.open(starts)?.is_empty() {
        return Ok(());
    }
    let mut portfolio = Portfolio::new(starts);
    for direction in likely_direction(starts).map(Some).into_iter().chain([None]) {
        draft.take_back();
        match TableWriter::begin(&starts.game, direction, draft)?.cover(starts, &mut portfolio, draft) {
            Err(MethodError::DoesNotApply) => {}
            Err(MethodError::Halt(halt)) => return Err(halt),
            Ok(()) => break,
        }
    }
    Ok(())
}

/// Under `forbid: revisit`, the way in dictionary order that all moves near the starts take the heaps, if there is one.
/// Keys with a history are hardly ever shared, so it pays to try without.
pub(super) fn likely_direction(starts: &GameStarts<DynGame>) -> Option<Ordering> {
    let starts = &starts.integer_heaps().filter(|_| starts.game.forbids_revisit)?;
    let mut directions: Vec<Ordering> = Vec::new();
    let note = |from: State, step: &Transition| directions.extend(direction(from, step.heaps));
    probe::walk(starts, &mut MoveGenerator::new(&starts.game), MOVES_PROBED, note).ok()?;
    let first = directions.first().copied().unwrap_or(Ordering::Less);
    directions.iter().all(|&direction| direction == first).then_some(first)
}

/// That the player to move, or else his opponent, can count on this score.
#[derive(Clone, Copy)]
pub(super) struct Assurance {
    pub is_for_mover: bool,
    pub score: Score,
}

impl Assurance {
    /// The most that he can count on within these bounds.
    fn known(self, bounds: Bounds) -> Score {
        if self.is_for_mover { bounds.low } else { Score(-bounds.high.0) }
    }

    fn query(self) -> Query {
        Query::Reaches(if self.is_for_mover { self.score } else { Score(-self.score.0).next() })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Met,
    OnStack,
    Written { length: u32 },
}

/// An entry whose moves are being followed.
struct Level {
    entry: usize,
    /// Where the entries that they lead to begin in `TableWriter::ahead`.
    first_ahead: usize,
    length: u32,
    choice: Option<Vec<i64>>,
}

pub(super) struct TableWriter {
    game: DynGame,
    pub direction: Option<Ordering>,
    /// Each is a state's key, then an [`Assurance`] in one cell.
    keys: Keys,
    stages: Vec<Stage>,
    key: Vec<i64>,
    ahead: Vec<usize>,
    /// The heaps after the move that was chosen last.
    choice: Option<Vec<i64>>,
    /// It gives up when it has looked at so many more moves.
    pub moves_left: u64,
    memory: Reservation,
}

fn parse_key(key: &[i64]) -> (State<'_>, Assurance) {
    let (state, last) = (State(&key[..key.len() - 1]), key[key.len() - 1]);
    (state, Assurance { is_for_mover: last & 1 != 0, score: Score((last >> 1) as i32) })
}

impl TableWriter {
    pub fn begin(game: &DynGame, direction: Option<Ordering>, draft: &mut Draft) -> Result<Self, Halt> {
        let word = direction.map_or("plain", |direction| if direction.is_gt() { "rising" } else { "falling" });
        draft.line(format_args!("table {word}"))?;
        let (game, keys, memory) = (game.clone(), Keys::new(game.budget()), game.budget().empty_reservation());
        let (stages, key, ahead) = Default::default();
        Ok(Self { game, direction, keys, stages, key, ahead, choice: None, moves_left: u64::MAX, memory })
    }

    fn cover(
        &mut self,
        starts: &GameStarts<DynGame>,
        portfolio: &mut Portfolio,
        draft: &mut Draft,
    ) -> Result<(), MethodError> {
        let mut reader = StartReader::default();
        for batch in draft.open(starts)?.chunks(STARTS_IN_A_BATCH) {
            let mut wanted = Queries::default();
            for &index in batch {
                wanted.push(reader.read(starts, starts.all.run_of(index), index), Query::Outcome);
            }
            portfolio.settle_all(&wanted)?;
            for (&index, (start, _)) in batch.iter().zip(wanted.iter()) {
                for &Goal { player, least } in draft.wanted(index).goals() {
                    let assurance =
                        Assurance { is_for_mover: player == start.mover(), score: Bounds::of_outcome(least).low };
                    self.write_all_from(start, assurance, portfolio, draft)?;
                }
            }
            draft.claim(batch)?;
        }
        Ok(())
    }

    /// Writes an entry and all that it rests on. It goes depth first, so that a win's length is one more than the
    /// longest after it.
    pub fn write_all_from(
        &mut self,
        root: State,
        assurance: Assurance,
        portfolio: &mut Portfolio,
        draft: &mut Draft,
    ) -> Result<(), MethodError> {
        let mut stack: Vec<Level> = Vec::new();
        self.add_ahead(root, assurance)?;
        loop {
            let entry = match stack.pop_if(|level| level.first_ahead == self.ahead.len()) {
                Some(level) => self.write(&level, draft)?,
                None => match self.ahead.pop() {
                    Some(entry) => entry,
                    None => return Ok(()),
                },
            };
            match (self.stages[entry], stack.last_mut()) {
                (Stage::Met, _) => {
                    self.game.budget().check()?;
                    self.memory.make_room(&mut stack, 1)?;
                    self.stages[entry] = Stage::OnStack;
                    let first_ahead = self.ahead.len();
                    let length = u32::from(self.follow_moves(entry, portfolio)?);
                    stack.push(Level { entry, first_ahead, length, choice: self.choice.take() });
                }
                (Stage::OnStack, _) if parse_key(self.keys.get(entry)).1.score > Score::DRAW => {
                    return Err(MethodError::DoesNotApply);
                }
                (Stage::Written { length }, Some(level)) => level.length = level.length.max(length + 1),
                _ => {}
            }
        }
    }

    fn add_ahead(&mut self, state: State, assurance: Assurance) -> Result<(), MethodError> {
        if assurance.score == Score::LOST {
            return Ok(());
        }
        let state = if self.direction.is_some() { self.game.without_history(state) } else { state };
        self.game.write_key(state, &mut self.key);
        self.key.push(i64::from(assurance.score.0) << 1 | i64::from(assurance.is_for_mover));
        self.memory.make_room(&mut self.stages, 1)?;
        self.memory.make_room(&mut self.ahead, 1)?;
        self.ahead.push(self.keys.number(&self.key)?);
        self.stages.resize(self.keys.len(), Stage::Met);
        Ok(())
    }

    fn keeps_direction(&self, from: State, heaps: &[i128]) -> bool {
        self.direction.is_none_or(|kept| direction(from, heaps).is_none_or(|direction| direction == kept))
    }

    fn write(&mut self, level: &Level, draft: &mut Draft) -> Result<usize, MethodError> {
        let ((state, Assurance { is_for_mover, score }), notation) =
            (parse_key(self.keys.get(level.entry)), draft.notation.clone());
        let keyword = TABLE_KEYWORDS.iter().find(|(_, meaning)| *meaning == (is_for_mover, score.outcome()));
        draft.line(keyword.map_or("", |keyword| keyword.0))?;
        draft.words(if score > Score::DRAW { Some(level.length) } else { score.plies() })?;
        draft.words([notation.state(&self.game, state)])?;
        draft.words(level.choice.iter().map(|heaps| format!("to {}", notation.heaps(heaps))))?;
        self.stages[level.entry] = Stage::Written { length: level.length };
        Ok(level.entry)
    }

    /// Puts the entries that this one rests on into `ahead`, and says whether there is any move.
    fn follow_moves(&mut self, entry: usize, portfolio: &mut Portfolio) -> Result<bool, MethodError> {
        let key = self.keys.get(entry).to_vec();
        let ((state, assurance), mut wanted) = (parse_key(&key), Queries::default());
        if assurance.known(portfolio.peek(state).bounds) < assurance.score {
            wanted.push(state, assurance.query());
            portfolio.settle_all(&wanted)?;
        }
        let known = assurance.known(portfolio.peek(state).bounds);
        if known < assurance.score {
            return Err(MethodError::DoesNotApply);
        }
        if assurance.is_for_mover
            && known == Score::WIN_SOMETIME
            && assurance.score.plies().is_none()
            && let Some(best) = portfolio.best_move(state)?
        {
            if !self.keeps_direction(state, &best.heaps) {
                return Err(MethodError::DoesNotApply);
            } else if best.after == MoveResult::Continues {
                self.add_ahead(State(&best.cells), Assurance { is_for_mover: false, score: known })?;
            }
            self.choice = Some(best.heaps.iter().map(|&heap| heap as i64).collect());
            return Ok(true);
        }
        // Where no length is asked for, the best that is known keeps a win from going round in circles.
        let kept = if assurance.score.plies().is_some() { assurance.score } else { known };
        // What is known of the state may come from a method that does not know the states after it.
        let first_ahead = self.ahead.len();
        loop {
            wanted.clear();
            match self.try_moves(state, assurance, kept, portfolio, &mut wanted)? {
                Some(has_moves) => return Ok(has_moves),
                None if wanted.is_empty() => return Err(MethodError::DoesNotApply),
                None => portfolio.settle_all(&wanted)?,
            }
            self.ahead.truncate(first_ahead);
        }
    }

    /// Follows one move of his that keeps the score `kept`, or all of his opponent's. `None` if `wanted` must be met first.
    fn try_moves(
        &mut self,
        state: State,
        assurance: Assurance,
        kept: Score,
        portfolio: &mut Portfolio,
        wanted: &mut Queries,
    ) -> Result<Option<bool>, MethodError> {
        let (is_for_mover, mut has_moves) = (assurance.is_for_mover, false);
        let later = Assurance { is_for_mover: !is_for_mover, score: kept.after_move().unwrap_or(kept) };
        let mut keeps_score = |portfolio: &mut Portfolio, step: &Transition| -> Result<bool, MethodError> {
            has_moves = true;
            self.moves_left = self.moves_left.checked_sub(1).ok_or(MethodError::DoesNotApply)?;
            if !self.keeps_direction(state, step.heaps) {
                return if is_for_mover { Ok(false) } else { Err(MethodError::DoesNotApply) };
            } else if step.after != MoveResult::Continues {
                return Ok(
                    step.after != MoveResult::TooLarge && assurance.known(portfolio.worth(step, later.query())) >= kept
                );
            }
            let verdict = portfolio.peek_for(step.state, later.query());
            let known = later.known(verdict.bounds);
            if known >= later.score {
                // Entries are shared the more, the less their scores depend on the way to them.
                let score = match assurance.score.plies() {
                    None => Bounds::of_outcome(known.outcome()).low,
                    Some(..=SHORT_HORIZON) => later.score,
                    Some(_) => known,
                };
                self.add_ahead(step.state, Assurance { score, ..later })?;
            } else if !wanted.is_full() && !later.query().is_met_by(verdict) {
                wanted.push(step.state, later.query());
            }
            Ok(known >= later.score)
        };
        let (mut window, mut is_whole) = (if is_for_mover { 16 } else { WHOLE_LOOPS }, false);
        let (mut choice, mut all_good, mut error) = (None, true, None);
        while !is_whole && choice.is_none() {
            is_whole = portfolio.for_each_move(state, window, |portfolio, step| {
                match keeps_score(portfolio, step) {
                    Ok(true) if is_for_mover => choice = Some(step.state.heaps().to_vec()),
                    Ok(true) => {}
                    Ok(false) => all_good = false,
                    Err(cause) => error = Some(cause),
                }
                if error.is_some() || choice.is_some() { Break(()) } else { Continue(()) }
            })?;
            error.take().map_or(Ok(()), Err)?;
            window = window.saturating_mul(16);
        }
        self.choice = choice;
        Ok((all_good || self.choice.is_some()).then_some(has_moves))
    }
}
