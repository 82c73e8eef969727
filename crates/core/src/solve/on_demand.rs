//! A [`Method`] made of a procedure that settles one state at a time, in games where play must end.

use std::ops::ControlFlow::Continue;

use super::MethodName;
use super::method::{Effort, Method, MethodError, MethodStatus, Queries};
use super::methods::general::StateMap;
use crate::error::Halt;
use crate::game::{DynGame, DynGenerator, MoveResult, Outcome, State, Successor};
use crate::values::verdict::{Query, Verdict};

const FIRST_WORK_PER_MOVE: u64 = 1 << 10;

/// How an attempt on one state ended.
pub(crate) enum Attempt {
    Settled(Verdict),
    OutOfWork,
    /// It can never tell this.
    Declined,
}

pub(crate) trait Procedure: Send {
    /// How it stands while it has work left: [`MethodStatus::Working`] or [`MethodStatus::Leading`].
    const STATUS: MethodStatus;

    fn name(&self) -> MethodName;

    /// Takes what it spends out of `work`, and keeps what it learns. The query counts no moves.
    fn attempt(&mut self, state: State, query: Query, work: &mut u64) -> Result<Attempt, MethodError>;

    fn positions(&self) -> u64;
}

pub(crate) struct OnDemand<P> {
    procedure: P,
    generator: DynGenerator,
    settled: StateMap<Option<Verdict>>,
    key: Vec<i64>,
}

impl<P: Procedure + 'static> OnDemand<P> {
    pub fn boxed(game: &DynGame, procedure: P) -> Box<dyn Method> {
        let (generator, settled) = (DynGenerator::new(game), StateMap::new(game.budget()));
        Box::new(Self { procedure, generator, settled, key: Vec::new() })
    }

    fn settle(&mut self, state: State, query: Query, work: &mut u64) -> Result<Attempt, MethodError> {
        let known = self.peek(state);
        if query.is_met_by(known) {
            return Ok(Attempt::Settled(known));
        }
        let attempt = self.procedure.attempt(state, query, work)?;
        if let Attempt::Settled(verdict) = attempt {
            self.generator.game().write_key(state, &mut self.key);
            let number = self.settled.number(&self.key)?;
            self.settled.values[number] = Some(verdict.and(known));
        }
        Ok(attempt)
    }

    fn work_on(&mut self, wanted: &Queries, mut work: u64) -> Result<MethodStatus, MethodError> {
        let queries =
            wanted.iter().map(|(state, query)| (state, if query.counts_moves() { Query::Outcome } else { query }));
        let (queries, mut status): (Vec<_>, _) = (queries.collect(), MethodStatus::Idle);
        let (mut unsettled, mut has_declined) = (queries.len() as u64, false);
        for (state, query) in queries {
            // The first gets most, as later ones often use what it finds. But one hard state must not hold up the rest.
            let share = if status == MethodStatus::Idle { work - work / 4 } else { work / unsettled };
            let mut left = share;
            match self.settle(state, query, &mut left)? {
                Attempt::Settled(_) => {}
                Attempt::OutOfWork => status = P::STATUS,
                Attempt::Declined => has_declined = true,
            }
            (work, unsettled) = (work - (share - left), unsettled - 1);
            if work == 0 && unsettled > 0 {
                return Ok(P::STATUS);
            }
            self.generator.game().budget().check()?;
        }
        Ok(if has_declined && status != MethodStatus::Idle { MethodStatus::Working } else { status })
    }

    /// The move that proved the win is the quickest to settle again, so all get equal and growing shares of work.
    fn find_winning_move(&mut self, state: State) -> Result<Option<Successor>, MethodError> {
        let mut open = Vec::new();
        self.generator.for_each(state, |step| {
            open.extend((step.after != MoveResult::TooLarge).then(|| step.to_successor()));
            Continue(())
        })?;
        let mut work = FIRST_WORK_PER_MOVE;
        while !open.is_empty() {
            for successor in std::mem::take(&mut open) {
                let attempt = match successor.after {
                    MoveResult::Ends(outcome) => Attempt::Settled(Verdict::of_outcome(outcome.reversed())),
                    _ => self.settle(State(&successor.cells), Query::Outcome, &mut { work })?,
                };
                match attempt {
                    Attempt::Settled(it) if it.bounds.outcome() == Some(Outcome::Loss) => return Ok(Some(successor)),
                    Attempt::OutOfWork => open.push(successor),
                    _ => {}
                }
            }
            self.generator.game().budget().check()?;
            work = work.saturating_mul(4);
        }
        Ok(None)
    }
}

impl<P: Procedure + 'static> Method for OnDemand<P> {
    fn name(&self) -> MethodName {
        self.procedure.name()
    }

    fn peek(&mut self, state: State) -> Verdict {
        if self.settled.keys.is_empty() {
            return Verdict::UNKNOWN;
        }
        self.generator.game().write_key(state, &mut self.key);
        self.settled.find(&self.key).copied().flatten().unwrap_or(Verdict::UNKNOWN)
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        self.work_on(wanted, work).or_else(MethodError::into_status)
    }

    fn winning_move(&mut self, state: State) -> Result<Option<Successor>, Halt> {
        self.find_winning_move(state).or_else(|error| error.into_status().map(|_| None))
    }

    fn effort(&self) -> Effort {
        Effort { positions: self.procedure.positions(), longest_line: 0 }
    }
}
