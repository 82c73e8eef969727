//! A table with lengths: the states that play can reach against the winner's strategy, as an [`Portfolio`] knows it.

use std::cmp::Ordering;
use std::ops::ControlFlow::{Break, Continue};

use super::Draft;
use crate::error::Halt;
use crate::game::{DynGame, MoveResult, Outcome, State, Transition, WHOLE_LOOPS};
use crate::lang::compiled::MoveGenerator;
use crate::lang::starts::{GameStarts, StartReader};
use crate::limits::Reservation;
use crate::proof::Goal;
use crate::solve::method::{MethodError, Queries};
use crate::solve::methods::general::{Keys, direction};
use crate::solve::portfolio::Portfolio;
use crate::solve::probe;
use crate::values::verdict::{Bounds, Query, Score};

/// The last cell of a key is made of these. They tell what the entry says of its state.
const FOR_THE_MOVER: i64 = 1;
const WINS: i64 = 2;
const KEYWORDS: [&str; 4] = ["not-won", "not-lost", "lost", "won"];

const STARTS_IN_A_BATCH: usize = 4096;
const MOVES_PROBED: usize = 4096;

pub(in crate::solve) fn certify(starts: &GameStarts<DynGame>, draft: &mut Draft) -> Result<(), Halt> {
    if draft.open(starts)?.is_empty() {
        return Ok(());
    }
    let mut portfolio = Portfolio::new(starts);
    // Keys with a history are hardly ever shared, so it pays to see whether play goes only one way.
    for direction_of_play in likely_direction(starts).map(Some).into_iter().chain([None]) {
        let word = direction_of_play
            .map_or("plain", |direction_of_play| if direction_of_play.is_gt() { "rising" } else { "falling" });
        draft.take_back();
        draft.line(format_args!("table {word}"))?;
        match Walk::new(&mut portfolio, direction_of_play).cover(starts, draft) {
            Err(MethodError::DoesNotApply) => {}
            Err(MethodError::Halt(halt)) => return Err(halt),
            Ok(()) => break,
        }
    }
    Ok(())
}

/// Under `forbid: revisit`, the way in dictionary order that all moves near the starts take the heaps, if there is one.
fn likely_direction(starts: &GameStarts<DynGame>) -> Option<Ordering> {
    let starts = &starts.integer_heaps().filter(|_| starts.game.forbids_revisit)?;
    let mut directions: Vec<Ordering> = Vec::new();
    let note = |from: State, step: &Transition| directions.extend(direction(from, step.heaps));
    probe::walk(starts, &mut MoveGenerator::new(&starts.game), MOVES_PROBED, note).ok()?;
    let first = directions.first().copied().unwrap_or(Ordering::Less);
    directions.iter().all(|&direction| direction == first).then_some(first)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Met,
    OnTheLine,
    Written { length: u32 },
}

/// An entry whose moves are being followed.
struct Frame {
    entry: usize,
    /// Where the entries that they lead to begin in `Walk::ahead`.
    first_ahead: usize,
    length: u32,
    choice: Option<Vec<i64>>,
}

struct Walk<'a> {
    portfolio: &'a mut Portfolio,
    entries: Entries,
    ahead: Vec<usize>,
    /// The heaps after the move that was chosen last.
    choice: Option<Vec<i64>>,
}

struct Entries {
    game: DynGame,
    direction_of_play: Option<Ordering>,
    keys: Keys,
    stages: Vec<Stage>,
    key: Vec<i64>,
    memory: Reservation,
}

impl Entries {
    fn number(&mut self, state: State, kind: i64) -> Result<usize, MethodError> {
        let state = if self.direction_of_play.is_some() { self.game.without_history(state) } else { state };
        self.game.write_key(state, &mut self.key);
        self.key.push(kind);
        self.memory.make_room(&mut self.stages, 1)?;
        let entry = self.keys.number(&self.key)?;
        self.stages.resize(self.keys.len(), Stage::Met);
        Ok(entry)
    }

    fn keeps_direction(&self, from: State, heaps: &[i128]) -> bool {
        self.direction_of_play.is_none_or(|direction_of_play| {
            direction(from, heaps).is_none_or(|direction| direction == direction_of_play)
        })
    }
}

/// The least that the player whose goal it is can count on.
fn assured(bounds: Bounds, is_for_mover: bool) -> Score {
    if is_for_mover { bounds.low } else { Score(-bounds.high.0) }
}

/// What settles whether he can count on that much.
fn need_for(score: Score, is_for_mover: bool) -> Query {
    Query::Reaches(if is_for_mover { score } else { Score(-score.0).next() })
}

impl<'a> Walk<'a> {
    fn new(portfolio: &'a mut Portfolio, direction_of_play: Option<Ordering>) -> Self {
        let game = portfolio.game().clone();
        let (keys, memory) = (Keys::new(game.budget()), game.budget().empty_reservation());
        let entries = Entries { game, direction_of_play, keys, stages: Vec::new(), key: Vec::new(), memory };
        Self { portfolio, entries, ahead: Vec::new(), choice: None }
    }

    fn cover(&mut self, starts: &GameStarts<DynGame>, draft: &mut Draft) -> Result<(), MethodError> {
        let mut reader = StartReader::default();
        for batch in draft.open(starts)?.chunks(STARTS_IN_A_BATCH) {
            let mut wanted = Queries::default();
            for &index in batch {
                wanted.push(reader.read(starts, starts.all.run_of(index), index), Query::Outcome);
            }
            self.portfolio.settle_all(&wanted)?;
            for (&index, (start, _)) in batch.iter().zip(wanted.iter()) {
                for &Goal { player, least } in draft.wanted(index).goals() {
                    let kind = i64::from(player == start.mover()) | if least == Outcome::Win { WINS } else { 0 };
                    let entry = self.entries.number(start, kind)?;
                    self.write_all_from(entry, draft)?;
                }
            }
            draft.claim(batch)?;
        }
        Ok(())
    }

    /// Depth first, so that an entry's length is one more than the longest after it.
    fn write_all_from(&mut self, root: usize, draft: &mut Draft) -> Result<(), MethodError> {
        let mut line: Vec<Frame> = Vec::new();
        self.ahead.push(root);
        loop {
            let entry = match line.pop_if(|frame| frame.first_ahead == self.ahead.len()) {
                Some(frame) => self.write(&frame, draft)?,
                None => match self.ahead.pop() {
                    Some(entry) => entry,
                    None => return Ok(()),
                },
            };
            match (self.entries.stages[entry], line.last_mut()) {
                (Stage::Met, _) => {
                    self.entries.game.budget().check()?;
                    self.entries.memory.make_room(&mut line, 1)?;
                    self.entries.stages[entry] = Stage::OnTheLine;
                    let first_ahead = self.ahead.len();
                    let length = u32::from(self.follow_moves(entry)?);
                    line.push(Frame { entry, first_ahead, length, choice: self.choice.take() });
                }
                (Stage::OnTheLine, _) if self.entries.keys.get(entry).last() >= Some(&WINS) => {
                    return Err(MethodError::DoesNotApply);
                }
                (Stage::Written { length }, Some(frame)) => frame.length = frame.length.max(length + 1),
                _ => {}
            }
        }
    }

    fn write(&mut self, frame: &Frame, draft: &mut Draft) -> Result<usize, MethodError> {
        let key = self.entries.keys.get(frame.entry);
        let (state, kind) = (State(&key[..key.len() - 1]), key[key.len() - 1]);
        draft.line(KEYWORDS[kind as usize])?;
        draft.words((kind & WINS != 0).then_some(frame.length).into_iter().chain([state.mover() as u32 + 1]))?;
        let notation = draft.notation.clone();
        draft.words([notation.heaps(state.heaps())])?;
        draft.words(notation.rest(&self.entries.game, state))?;
        draft.words(frame.choice.iter().map(|heaps| format!("to {}", notation.heaps(heaps))))?;
        self.entries.stages[frame.entry] = Stage::Written { length: frame.length };
        Ok(frame.entry)
    }

    /// Puts the entries that this one rests on into `ahead`, and says whether there is any move.
    fn follow_moves(&mut self, entry: usize) -> Result<bool, MethodError> {
        let key = self.entries.keys.get(entry).to_vec();
        let (state, kind) = (State(&key[..key.len() - 1]), key[key.len() - 1]);
        let (is_for_mover, least) = (kind & FOR_THE_MOVER != 0, Score(i32::from(kind & WINS != 0)));
        let mut wanted = Queries::default();
        if assured(self.portfolio.peek(state).bounds, is_for_mover) < least {
            wanted.push(state, need_for(least, is_for_mover));
            self.portfolio.settle_all(&wanted)?;
        }
        let score = assured(self.portfolio.peek(state).bounds, is_for_mover);
        if score < least {
            return Err(MethodError::DoesNotApply);
        }
        if is_for_mover
            && score == Score::WIN_SOMETIME
            && let Some(best) = self.portfolio.best_move(state)?
        {
            if !self.entries.keeps_direction(state, &best.heaps) {
                return Err(MethodError::DoesNotApply);
            } else if best.after == MoveResult::Continues {
                self.ahead.push(self.entries.number(State(&best.cells), WINS)?);
            }
            self.choice = Some(best.heaps.iter().map(|&heap| heap as i64).collect());
            return Ok(true);
        }
        // What is known of the state may come from a method that does not know the states after it.
        let first_ahead = self.ahead.len();
        loop {
            wanted.clear();
            match self.try_moves(state, is_for_mover, score, &mut wanted)? {
                Some(has_moves) => return Ok(has_moves),
                None if wanted.is_empty() => return Err(MethodError::DoesNotApply),
                None => self.portfolio.settle_all(&wanted)?,
            }
            self.ahead.truncate(first_ahead);
        }
    }

    /// Follows one move of his that keeps the score, or all of his opponent's. `None` if `wanted` must be met first.
    fn try_moves(
        &mut self,
        state: State,
        is_for_mover: bool,
        score: Score,
        wanted: &mut Queries,
    ) -> Result<Option<bool>, MethodError> {
        // One move later, a win of known length is one move nearer.
        let later = if score.plies().is_some() { score.next() } else { score };
        let query = need_for(later, !is_for_mover);
        let (entries, ahead, mut has_moves) = (&mut self.entries, &mut self.ahead, false);
        let mut keeps_score = |portfolio: &mut Portfolio, step: &Transition| -> Result<bool, MethodError> {
            has_moves = true;
            let (worth, keeps_direction) = (portfolio.worth(step, query), entries.keeps_direction(state, step.heaps));
            let assured = assured(worth, is_for_mover);
            if !keeps_direction && !is_for_mover {
                return Err(MethodError::DoesNotApply);
            } else if keeps_direction && step.after == MoveResult::Continues {
                if assured >= score {
                    let kind = i64::from(!is_for_mover) | if assured > Score::DRAW { WINS } else { 0 };
                    entries.memory.make_room(ahead, 1)?;
                    ahead.push(entries.number(step.state, kind)?);
                } else if !wanted.is_full() && !query.is_met_by(portfolio.peek(step.state)) {
                    wanted.push(step.state, query);
                }
            }
            Ok(keeps_direction && assured >= score)
        };
        let (mut window, mut is_whole) = (if is_for_mover { 16 } else { WHOLE_LOOPS }, false);
        let (mut choice, mut all_good, mut error) = (None, true, None);
        while !is_whole && choice.is_none() {
            is_whole = self.portfolio.for_each_move(state, window, |portfolio, step| {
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
