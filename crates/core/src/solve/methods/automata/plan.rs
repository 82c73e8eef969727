//! The theorems that between them settle a game's positions.

use super::game::{LinearGame, Subject};
use super::induction::Goal;
use super::prover::{Progress, Prover};
use super::theorem::Theorem;
use crate::game::State;
use crate::lang::compiled::CompiledRules;
use crate::limits::Stop;
use crate::solve::methods::nim::form::Sum;
use crate::values::verdict::Verdict;

const WORK_FOR_A_SECOND_PROOF: u64 = 1 << 21;

/// One way for automata to settle a game's starts: a theorem on whole positions, or one on each part of a sum.
pub(crate) struct Plan {
    pub game: CompiledRules,
    pub sum: Option<Sum>,
    /// The number of heaps, unless moves change it.
    pub heap_count: Option<usize>,
    provers: Vec<Prover>,
    pub theorems: Vec<Theorem>,
}

impl Plan {
    /// The plans for positions of so many heaps, the likelier first.
    pub fn all(game: &CompiledRules, heap_count: usize) -> Vec<Self> {
        let plan = |sum, games: Option<Vec<LinearGame>>| {
            let provers = games?.into_iter().map(Prover::new).collect();
            Some(Self {
                game: game.clone(),
                sum,
                heap_count: (!game.splits()).then_some(heap_count),
                provers,
                theorems: Vec::new(),
            })
        };
        let whole = (!game.splits()).then(|| LinearGame::read(game, heap_count, Subject::Outcomes)).flatten();
        let sum = game.as_sum(heap_count).filter(|sum| sum.is_normal() && (heap_count > 1 || game.splits()));
        let parts = sum
            .as_ref()
            .and_then(|sum| sum.parts.iter().map(|part| LinearGame::read(part, 1, Subject::NimValues)).collect());
        [plan(sum, parts), plan(None, whole.map(|whole| vec![whole]))].into_iter().flatten().collect()
    }

    /// The plan for one heap's nim values.
    pub fn for_values(game: &CompiledRules) -> Option<Self> {
        let sum = game.as_sum(1).filter(Sum::is_normal)?;
        let prover = Prover::new(LinearGame::read(&sum.parts[0], 1, Subject::NimValues)?);
        Some(Self {
            game: game.clone(),
            sum: Some(sum),
            heap_count: Some(1),
            provers: vec![prover],
            theorems: Vec::new(),
        })
    }

    /// The first of the plans for so many heaps to be proved.
    pub fn prove_any(game: &CompiledRules, heap_count: usize) -> Result<Option<Self>, Stop> {
        let mut plans = Self::all(game, heap_count);
        while !plans.iter().any(Self::is_proved) && Self::advance_one(&mut plans)?.is_some() {}
        Ok(plans.into_iter().find(Self::is_proved))
    }

    /// Works until a theorem on whole positions is proved or each plan has had that much work. Failing that, it gives
    /// a theorem on one heap's values, for whose sake it does not work long. Each plan must need only one theorem.
    pub fn prove_whole(plans: &mut Vec<Self>, mut work: u64) -> Result<Option<Theorem>, Stop> {
        while plans.iter().any(|plan| !plan.is_proved() && plan.spent() < work)
            && !plans.iter().any(|plan| plan.sum.is_none() && plan.is_proved())
        {
            Self::advance_one(plans)?;
            work = if plans.iter().any(Self::is_proved) { work.min(WORK_FOR_A_SECOND_PROOF) } else { work };
        }
        Ok(plans.iter_mut().rev().find_map(|plan| plan.theorems.pop()))
    }

    pub fn is_proved(&self) -> bool {
        self.theorems.len() == self.provers.len()
    }

    fn spent(&self) -> u64 {
        self.provers.iter().map(|prover| prover.spent).sum()
    }

    /// Gives one turn to the plan that has had the least work, and drops it if it fails. Says how much work that was.
    pub fn advance_one(plans: &mut Vec<Self>) -> Result<Option<u64>, Stop> {
        let open = (0..plans.len()).filter(|&index| !plans[index].is_proved());
        let Some(index) = open.min_by_key(|&index| plans[index].spent()) else { return Ok(None) };
        let (before, plan) = (plans[index].spent(), &mut plans[index]);
        let progress = plan.provers[plan.theorems.len()].advance();
        let work = plan.spent() - before;
        match progress {
            Ok(Progress::Working) => {}
            Ok(Progress::Proved(theorem)) => plan.theorems.push(*theorem),
            Ok(Progress::Failed) | Err(Stop::Memory) => drop(plans.remove(index)),
            Err(stop) => return Err(stop),
        }
        Ok(Some(work))
    }

    fn suits(&self, state: State) -> bool {
        self.heap_count.is_none_or(|count| count == state.heaps().len())
    }

    pub fn heap_values(&self, state: State) -> Option<Vec<u64>> {
        let sum = self.sum.as_ref().filter(|_| self.is_proved() && self.suits(state))?;
        let value = |(place, &heap): (usize, &i64)| self.theorems[sum.part_of(place)].output(&[heap]);
        state.heaps().iter().enumerate().map(|heap| Some(u64::from(value(heap)?) - 1)).collect()
    }

    pub fn verdict(&self, state: State) -> Option<Verdict> {
        if self.sum.is_some() {
            return Some(Verdict::of_grundy(self.heap_values(state)?.into_iter().fold(0, |xor, value| xor ^ value)));
        }
        let theorem = self.theorems.first().filter(|_| self.suits(state))?;
        Some(Verdict::of_outcome(theorem.game.outcome(theorem.output(&state.0[1..])?, state.mover())))
    }

    /// The heaps and memory after each of up to `limit` winning moves.
    pub fn winning_moves(&mut self, state: State, limit: usize) -> Result<Vec<Vec<i128>>, Stop> {
        let (Some(values), Some(sum)) = (self.heap_values(state), &self.sum) else {
            return self.theorems[0].moves(&state.0[1..], Goal::Win(state.mover()), limit);
        };
        let (xor, mut moves) = (values.iter().fold(0, |xor, value| xor ^ value), Vec::new());
        let heaps: Vec<i128> = state.heaps().iter().map(|&heap| heap.into()).collect();
        for (place, value) in values.into_iter().enumerate() {
            if moves.len() < limit {
                let (heap, goal) = (state.heaps()[place], Goal::NimValue((value ^ xor) as u32));
                let options = self.theorems[sum.part_of(place)].moves(&[heap], goal, limit - moves.len())?;
                moves.extend(options.iter().map(|parts| [&heaps[..place], parts, &heaps[place + 1..]].concat()));
            }
        }
        Ok(moves)
    }
}
