//! Plain search on lists of moves, for components of any size. It settles the positions whose trees are narrow or shallow.

use super::component::{Component, ExitStatus, Finding, LocalPosition, LocalVertex};
use super::graph::ClockCheck;
use crate::game::Side;
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::method::Effort;

const FIRST_DEPTH: usize = 4;
const LEAST_ALLOWANCE: u64 = 16;

struct Frame {
    at: LocalVertex,
    /// Its untried moves lie from here on, the best last.
    first_move: usize,
    /// Whether the result of a move was beyond the depth.
    is_in_doubt: bool,
}

/// Neither player is shown to win.
struct Doubt;

pub(super) struct IterativeDeepening<'a> {
    component: Component<'a>,
    is_used: Vec<bool>,
    frames: Vec<Frame>,
    /// Each with the number of replies that it leaves.
    moves: Vec<(u32, LocalVertex)>,
    clock: ClockCheck<'a>,
    pub effort: Effort,
    memory: Reservation,
}

impl<'a> IterativeDeepening<'a> {
    pub fn new(component: Component<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(Self {
            component,
            memory: budget.reserve(component.len() as u64)?,
            is_used: vec![false; component.len()],
            frames: Vec::new(),
            moves: Vec::new(),
            clock: ClockCheck::new(budget),
            effort: Effort::default(),
        })
    }

    /// Half of the work goes into ever deeper searches, which no long line can lead astray, and half into a whole one.
    pub fn settle(&mut self, position: &LocalPosition, work: u64) -> Result<Option<Finding>, Stop> {
        position.used.iter().for_each(|&vertex| self.is_used[vertex as usize] = true);
        let half = (work / 2).max(LEAST_ALLOWANCE);
        let (mut finding, mut left, mut depth) = (self.search(position, usize::MAX, &mut { half })?, half, FIRST_DEPTH);
        while finding.is_none() && left > 0 {
            finding = self.search(position, depth, &mut left)?;
            depth = depth.saturating_add(depth / 2);
        }
        position.used.iter().for_each(|&vertex| self.is_used[vertex as usize] = false);
        Ok(finding)
    }

    fn search(&mut self, position: &LocalPosition, depth: usize, left: &mut u64) -> Result<Option<Finding>, Stop> {
        let mut result = self.enter(position.at, position.mover, left)?.map(Ok);
        let finding = loop {
            let (height, Some(frame)) = (self.frames.len(), self.frames.last_mut()) else { break None };
            if result.is_none() && self.moves.len() == frame.first_move {
                result = Some(if frame.is_in_doubt { Err(Doubt) } else { Ok(Finding::Lost) });
            }
            if let Some(own) = result.take() {
                let at = frame.at;
                self.is_used[at as usize] = false;
                self.moves.truncate(frame.first_move);
                self.frames.pop();
                let Some(parent) = self.frames.last_mut() else { break own.ok() };
                parent.is_in_doubt |= own.is_err();
                result = matches!(own, Ok(Finding::Lost)).then_some(Ok(Finding::WonBy(at)));
            } else if *left == 0 {
                break None;
            } else if height >= depth {
                result = Some(Err(Doubt));
            } else if let Some((_, to)) = self.moves.pop() {
                let mover = if height % 2 == 0 { position.mover } else { position.mover.opponent() };
                result = self.enter(to, mover, left)?.map(Ok);
            }
        };
        self.frames.drain(..).for_each(|frame| self.is_used[frame.at as usize] = false);
        self.moves.clear();
        Ok(finding)
    }

    /// Opens a frame. Says who wins, if that needs no search.
    fn enter(&mut self, at: LocalVertex, mover: Side, left: &mut u64) -> Result<Option<Finding>, Stop> {
        let (component, opponent, first_move) = (self.component, mover.opponent(), self.moves.len());
        let count = component.graph.moves(component.global(at), mover).len();
        self.memory.make_room(&mut self.frames, 1)?;
        self.memory.make_room(&mut self.moves, count)?;
        self.frames.push(Frame { at, first_move, is_in_doubt: false });
        self.is_used[at as usize] = true;
        self.effort = self.effort.and(Effort { positions: 1, longest_line: self.frames.len() as u64 });
        *left = left.saturating_sub(1 + count as u64 / 2);
        self.clock.step(count * 4)?;
        let (is_free, mut is_stuck) = (|&vertex: &LocalVertex| !self.is_used[vertex as usize], true);
        for to in component.moves(at, mover).filter(is_free) {
            is_stuck = false;
            // Beyond a few, the number of replies is not worth counting.
            match (component.exit_status(to, opponent), component.moves(to, opponent).filter(is_free).take(8).count()) {
                (ExitStatus::Escapes, _) | (ExitStatus::WinsIfStuck, 0) => {}
                (ExitStatus::Plain, 0) => return Ok(Some(Finding::WonBy(to))),
                (_, replies) => self.moves.push((replies as u32, to)),
            }
        }
        self.moves[first_move..].sort_unstable_by(|one, other| other.cmp(one));
        Ok((is_stuck && component.exit_status(at, mover) == ExitStatus::WinsIfStuck).then_some(Finding::WonAtOnce))
    }
}
