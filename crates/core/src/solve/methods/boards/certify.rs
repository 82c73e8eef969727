//! The winner's strategy as a certificate. It follows the checker's own reading of each position, and asks the
//! engine only which move to make.

use super::engine::{Engine, Sum};
use super::{Boards, small_size};
use crate::error::Halt;
use crate::game::DynGame;
use crate::lang::starts::GameStarts;
use crate::limits::Stop;
use crate::proof::{Claim, Reduced, Results};
use crate::recursion::Depth;
use crate::solve::MethodName;
use crate::solve::certify::Draft;

const FIRST_ALLOWANCE: u64 = 16;

pub(in crate::solve) fn certify(
    starts: &GameStarts<DynGame>,
    used: &[MethodName],
    draft: &mut Draft,
) -> Result<(), Halt> {
    let has_added_values = used.contains(&MethodName::CanonicalForms);
    let boards = Boards::of(&starts.game).filter(|_| has_added_values || used.contains(&MethodName::BoardSearch));
    let (Some(mut boards), open) = (boards, draft.open(starts)?) else { return Ok(()) };
    let (mut results, mut last_size) = (None, 0);
    starts.try_for_each(|index, start| {
        if open.binary_search(&index).is_err() {
            return Ok(());
        }
        let letters = boards.read(start);
        let size = if has_added_values && letters.len() > 1 { u32::MAX } else { small_size(&boards.rules) };
        if std::mem::replace(&mut last_size, size) != size {
            results = Results::new(&starts.game, size as usize);
            draft.take_back();
            draft.line(format_args!("replace {size}"))?;
        }
        let (Some(results), Some(engine)) = (&mut results, boards.engine_for(&letters)?) else { return Ok(()) };
        let (position, is_won) = (results.reducer.start(start)?, draft.wanted(index) == Claim::FirstWins);
        Prover { results, engine, draft }.prove(&position, is_won, Depth::default())?;
        Ok(draft.claim(&[index])?)
    })
}

struct Prover<'a> {
    results: &'a mut Results,
    engine: &'a mut dyn Engine,
    draft: &'a mut Draft,
}

impl Prover<'_> {
    fn prove(&mut self, position: &Reduced, is_won: bool, depth: Depth) -> Result<(), Halt> {
        if self.results.is_won(position)?.is_some() {
            return Ok(());
        }
        let mut options = self.results.reducer.options(position)?;
        if is_won {
            options = Vec::from_iter(self.winning_move(options)?);
        }
        options.iter().try_for_each(|option| depth.descend(|depth| self.prove(option, !is_won, depth)))?;
        self.draft.line(self.results.line(position, is_won).ok_or(Stop::Memory)?)?;
        Ok(self.results.insert(position, is_won)?)
    }

    /// One that is proved already, or else one that the engine settles soonest and that leaves little.
    fn winning_move(&mut self, options: Vec<Reduced>) -> Result<Option<Reduced>, Halt> {
        let mut open = Vec::new();
        for option in options {
            match self.results.is_won(&option)? {
                Some(false) => return Ok(Some(option)),
                Some(true) => {}
                None => open.push(option),
            }
        }
        open.sort_by_cached_key(|option| option.components.iter().map(|grid| grid.size()).sum::<usize>());
        let mut allowance = FIRST_ALLOWANCE;
        while !open.is_empty() {
            for option in std::mem::take(&mut open) {
                match self.ask(&option, allowance)? {
                    Some(false) => return Ok(Some(option)),
                    Some(true) => {}
                    None => open.push(option),
                }
            }
            allowance = allowance.saturating_mul(4);
        }
        Ok(None)
    }

    fn ask(&mut self, position: &Reduced, allowance: u64) -> Result<Option<bool>, Stop> {
        let reducer = &self.results.reducer;
        let out_of_play = ('\0'..).find(|letter| !reducer.letters.contains(letter)).unwrap_or_default();
        let letter = |&cell: &u8| cell.checked_sub(1).map_or(out_of_play, |index| reducer.letters[usize::from(index)]);
        let boards = position
            .components
            .iter()
            .map(|grid| grid.cells.chunks(grid.columns).map(|row| row.iter().map(letter).collect()).collect());
        let sum =
            Sum { boards: &boards.collect::<Vec<_>>(), value: Some((reducer.calculator.forms(), position.value)) };
        self.engine.is_won(sum, position.mover, allowance)
    }
}
