//! Plain search on lists of moves, for regions of any size. It settles the positions whose trees are narrow or shallow.

use super::graph::Pace;
use super::region::{Finding, Footing, Place, Region, Spot};
use crate::game::Side;
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::method::Effort;

const FIRST_DEPTH: usize = 4;
const LEAST_ALLOWANCE: u64 = 16;

struct Frame {
    at: Place,
    /// Its untried moves lie from here on, the best last.
    first_move: usize,
    /// Whether the result of a move was beyond the depth.
    is_in_doubt: bool,
}

/// Neither player is shown to win.
struct Doubt;

pub(super) struct Lines<'a> {
    region: Region<'a>,
    is_used: Vec<bool>,
    frames: Vec<Frame>,
    /// Each with the number of replies that it leaves.
    moves: Vec<(u32, Place)>,
    pace: Pace<'a>,
    pub effort: Effort,
    memory: Reservation,
}

impl<'a> Lines<'a> {
    pub fn new(region: Region<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(Self {
            region,
            memory: budget.reserve(region.len() as u64)?,
            is_used: vec![false; region.len()],
            frames: Vec::new(),
            moves: Vec::new(),
            pace: Pace::new(budget),
            effort: Effort::default(),
        })
    }

    /// Half of the work goes into ever deeper searches, which no long line can lead astray, and half into a whole one.
    pub fn settle(&mut self, spot: &Spot, work: u64) -> Result<Option<Finding>, Stop> {
        spot.used.iter().for_each(|&place| self.is_used[place as usize] = true);
        let half = (work / 2).max(LEAST_ALLOWANCE);
        let (mut finding, mut left, mut depth) = (self.search(spot, usize::MAX, &mut { half })?, half, FIRST_DEPTH);
        while finding.is_none() && left > 0 {
            finding = self.search(spot, depth, &mut left)?;
            depth = depth.saturating_add(depth / 2);
        }
        spot.used.iter().for_each(|&place| self.is_used[place as usize] = false);
        Ok(finding)
    }

    fn search(&mut self, spot: &Spot, depth: usize, left: &mut u64) -> Result<Option<Finding>, Stop> {
        let mut result = self.enter(spot.at, spot.mover, left)?.map(Ok);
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
                let mover = if height % 2 == 0 { spot.mover } else { spot.mover.opponent() };
                result = self.enter(to, mover, left)?.map(Ok);
            }
        };
        self.frames.drain(..).for_each(|frame| self.is_used[frame.at as usize] = false);
        self.moves.clear();
        Ok(finding)
    }

    /// Opens a frame. Says who wins, if that needs no search.
    fn enter(&mut self, at: Place, mover: Side, left: &mut u64) -> Result<Option<Finding>, Stop> {
        let (region, opponent, first_move) = (self.region, mover.opponent(), self.moves.len());
        let count = region.graph.moves(region.vertex(at), mover).len();
        self.memory.make_room(&mut self.frames, 1)?;
        self.memory.make_room(&mut self.moves, count)?;
        self.frames.push(Frame { at, first_move, is_in_doubt: false });
        self.is_used[at as usize] = true;
        self.effort = self.effort.and(Effort { positions: 1, longest_line: self.frames.len() as u64 });
        *left = left.saturating_sub(1 + count as u64 / 2);
        self.pace.step(count * 4)?;
        let (is_free, mut is_stuck) = (|&place: &Place| !self.is_used[place as usize], true);
        for to in region.moves(at, mover).filter(is_free) {
            is_stuck = false;
            // Beyond a few, the number of replies is not worth counting.
            match (region.footing(to, opponent), region.moves(to, opponent).filter(is_free).take(8).count()) {
                (Footing::Escapes, _) | (Footing::WinsIfStuck, 0) => {}
                (Footing::Plain, 0) => return Ok(Some(Finding::WonBy(to))),
                (_, replies) => self.moves.push((replies as u32, to)),
            }
        }
        self.moves[first_move..].sort_unstable_by(|one, other| other.cmp(one));
        Ok((is_stuck && region.footing(at, mover) == Footing::WinsIfStuck).then_some(Finding::WonAtOnce))
    }
}
