//! Depth-first search that asks only whether a state's score reaches a threshold, and remembers the bounds it proves.
//!
//! A threshold that counts moves bounds the depth, so this answers "wins in K" in infinite games. One that does not
//! stops at the first winning move, so this solves games far larger than a table could hold.
//! It leaves states whose result depends on a cycle to [`super::Graph`].

use super::keys::StateMap;
use super::lister::{Edge, Lister, work_of};
use crate::error::Halt;
use crate::game::{Outcome, State};
use crate::limits::Reservation;
use crate::solve::MethodName;
use crate::solve::method::{Effort, Method, MethodError, MethodStatus, Queries};
use crate::values::verdict::{Bounds, Query, Score, Verdict};

const FIRST_WINDOW: u64 = 4;
const WINDOW_GROWTH: u64 = 16;

/// So many moves are listed even after one that suffices, since a later one may be quicker, or faulty.
const ALWAYS_LISTED: usize = 16;

struct Entry {
    bounds: Bounds,
    /// Thresholds, an even and an odd one, that are being tried now or were tried in vain.
    blocked: [Score; 2],
}

impl Default for Entry {
    fn default() -> Self {
        Self { bounds: Bounds::UNKNOWN, blocked: [Score::LOST; 2] }
    }
}

impl Entry {
    fn blocked(&mut self, threshold: Score) -> &mut Score {
        &mut self.blocked[(threshold.0 & 1) as usize]
    }
}

/// A state on the line being searched.
struct Level {
    number: usize,
    threshold: Score,
    window: u64,
    listed_all: bool,
    /// The best of the moves that have been dealt with.
    so_far: Option<Bounds>,
    /// Where its moves begin in `Search::untried`, and their keys in `Search::cells`.
    first_untried: usize,
    first_cell: usize,
}

impl Level {
    fn add(&mut self, bounds: Bounds) {
        self.so_far = Some(self.so_far.map_or(bounds, |so_far| so_far.or(bounds)));
    }

    fn has_reached(&self) -> bool {
        self.so_far.is_some_and(|so_far| so_far.low >= self.threshold)
    }
}

struct Untried {
    /// How far the move changes the total. Big moves end games soonest, so they are tried first.
    size: u64,
    cells: std::ops::Range<usize>,
}

pub(crate) struct Search {
    lister: Lister,
    table: StateMap<Entry>,
    line: Vec<Level>,
    untried: Vec<Untried>,
    cells: Vec<i64>,
    key: Vec<i64>,
    memory: Reservation,
    spent: u64,
    effort: Effort,
}

/// A move reaches `threshold` just when the state that it leads to does not reach this.
fn threshold_after_move(threshold: Score) -> Score {
    Score(match threshold.0 {
        score @ 2.. => -score,
        score @ (0 | 1) => 1 - score,
        score => (-score).saturating_add(2),
    })
}

/// What to ask next, to come closer to meeting the need.
fn next_threshold(query: Query, bounds: Bounds) -> Option<Score> {
    match (query, bounds.outcome()) {
        _ if !query.is_about_bounds() || query.is_met_by(Verdict::of_bounds(bounds)) => None,
        (Query::Reaches(threshold), _) => Some(threshold),
        (_, None) if bounds.high > Score::DRAW => Some(Score::WIN_SOMETIME),
        (_, None) => Some(Score::DRAW),
        (_, Some(Outcome::Win)) => Some(bounds.low.next()),
        (_, Some(_)) => Some(bounds.high),
    }
}

fn total(key: &[i64]) -> i64 {
    State(key).heaps().iter().fold(0, |total, &heap| total.saturating_add(heap))
}

impl Search {
    pub fn new(lister: Lister) -> Self {
        let (budget, lister) = (lister.game().budget().clone(), lister.with_endless_draws());
        Self {
            lister,
            table: StateMap::new(&budget),
            line: Vec::new(),
            untried: Vec::new(),
            cells: Vec::new(),
            key: Vec::new(),
            memory: budget.empty_reservation(),
            spent: 0,
            effort: Effort::default(),
        }
    }

    fn work_on(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, MethodError> {
        let (end, mut turn) = (self.spent.saturating_add(work), MethodStatus::Idle);
        for (state, query) in wanted.iter().filter(|(_, query)| query.is_about_bounds()) {
            // One hard state must not keep the easy ones after it waiting.
            let share = (end.saturating_sub(self.spent) / 2).max(work / wanted.len() as u64);
            let deadline = self.spent + share;
            let number = self.table.number(self.lister.key_of(state)?)?;
            while let Some(threshold) = next_threshold(query, self.table.values[number].bounds)
                && *self.table.values[number].blocked(threshold) != threshold
            {
                let finished = self.search(number, threshold, deadline);
                self.clear_line();
                if !finished? {
                    turn = MethodStatus::Working;
                    break;
                }
            }
        }
        Ok(turn)
    }

    /// Says whether it finished: then the state's bounds decide the threshold, or it is blocked.
    fn search(&mut self, number: usize, threshold: Score, deadline: u64) -> Result<bool, MethodError> {
        self.enter(number, threshold, deadline)?;
        while let Some(level) = self.line.last_mut() {
            if self.spent > deadline {
                return Ok(false);
            }
            if level.has_reached() || self.untried.len() == level.first_untried && level.listed_all {
                self.leave();
            } else if self.untried.len() == level.first_untried {
                level.window = level.window.saturating_mul(WINDOW_GROWTH);
                self.list(deadline)?;
            } else if let Some(untried) = self.untried.pop() {
                let next = self.table.number(&self.cells[untried.cells])?;
                let (entry, threshold) = (&mut self.table.values[next], threshold_after_move(level.threshold));
                if entry.bounds.reaches(threshold).is_some() || *entry.blocked(threshold) == threshold {
                    level.add(entry.bounds.before());
                } else {
                    self.enter(next, threshold, deadline)?;
                }
            }
        }
        Ok(true)
    }

    fn enter(&mut self, number: usize, threshold: Score, deadline: u64) -> Result<(), MethodError> {
        self.memory.make_room(&mut self.line, 1)?;
        *self.table.values[number].blocked(threshold) = threshold;
        self.line.push(Level {
            number,
            threshold,
            window: FIRST_WINDOW,
            listed_all: false,
            so_far: None,
            first_untried: self.untried.len(),
            first_cell: self.cells.len(),
        });
        self.effort.positions += 1;
        self.effort.longest_line = self.effort.longest_line.max(self.line.len() as u64);
        self.list(deadline)
    }

    /// Lists the moves of the line's last state, and deals at once with those that the table decides.
    fn list(&mut self, deadline: u64) -> Result<(), MethodError> {
        let Some(level) = self.line.last_mut() else { return Ok(()) };
        self.table.keys.get(level.number).clone_into(&mut self.key);
        self.cells.truncate(level.first_cell);
        let (own_total, work, mut listed) = (total(&self.key), work_of(&self.key), 0);
        self.spent += 2 * work + if level.window > FIRST_WINDOW { level.window / WINDOW_GROWTH } else { 0 };
        level.listed_all = self.lister.list(&self.key, level.window, |edge| {
            match edge {
                Edge::Ends(outcome) => level.add(Bounds::exact(Score::new(outcome, 1))),
                Edge::Unknown => level.add(Bounds::UNKNOWN.before()),
                Edge::To(key) => {
                    let bounds = self.table.find(key).map_or(Bounds::UNKNOWN, |entry| entry.bounds).before();
                    if bounds.reaches(level.threshold).is_some() {
                        level.add(bounds);
                    } else {
                        self.memory.make_room(&mut self.cells, key.len())?;
                        self.memory.make_room(&mut self.untried, 1)?;
                        let cells = self.cells.len()..self.cells.len() + key.len();
                        self.untried.push(Untried { size: total(key).abs_diff(own_total), cells });
                        self.cells.extend_from_slice(key);
                    }
                }
            }
            self.spent += work;
            listed += 1;
            Ok(self.spent <= deadline && (listed < ALWAYS_LISTED || !level.has_reached()))
        })?;
        self.untried[level.first_untried..].sort_unstable_by_key(|untried| untried.size);
        Ok(())
    }

    fn leave(&mut self) {
        let Some(mut level) = self.line.pop() else { return };
        if !level.listed_all || self.untried.len() > level.first_untried {
            level.add(Bounds::UNKNOWN.before());
        }
        self.untried.truncate(level.first_untried);
        self.cells.truncate(level.first_cell);
        let stuck =
            Bounds::exact(Score::new(self.lister.game().stuck(State(self.table.keys.get(level.number)).mover()), 0));
        let entry = &mut self.table.values[level.number];
        entry.bounds = entry.bounds.and(level.so_far.unwrap_or(stuck));
        if let Some(parent) = self.line.last_mut() {
            parent.add(entry.bounds.before());
        }
    }

    /// The next turn starts from the root again, and finds all that was proved in the table.
    fn clear_line(&mut self) {
        for level in self.line.drain(..) {
            *self.table.values[level.number].blocked(level.threshold) = Score::LOST;
        }
        self.untried.clear();
        self.cells.clear();
    }
}

impl Method for Search {
    fn name(&self) -> MethodName {
        MethodName::Search
    }

    fn peek(&mut self, state: State) -> Verdict {
        if self.table.keys.is_empty() {
            return Verdict::UNKNOWN;
        }
        let entry = self.lister.key_of(state).ok().and_then(|key| self.table.find(key));
        entry.map_or(Verdict::UNKNOWN, |entry| Verdict::of_bounds(entry.bounds))
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        self.work_on(wanted, work).or_else(MethodError::into_status)
    }

    fn too_large_rule(&self) -> Option<usize> {
        self.lister.too_large_rule
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
