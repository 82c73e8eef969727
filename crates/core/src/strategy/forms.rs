//! A partisan sum, step by step: each part's canonical form, their sum, and the move that keeps it the winner's way.

use super::moves::Move;
use super::solved_game::SolvedGame;
use crate::error::Halt;
use crate::game::{MoveResult, Side, State};
use crate::limits::Stop;
use crate::solve::{Summands, Theory};
use crate::values::Algebra;
use crate::values::canonical::{Calculator, Form, Notation, OutcomeClass};

const MAX_PARTS: usize = 32;
/// Values that take more work than this are too long to explain anything.
const WORK: u64 = 1 << 23;
const VALUE_LENGTH: usize = 80;
/// The same goes for adding up parts whose values are longer than this.
const MAX_PART_LENGTH: usize = 400;

pub(crate) struct FormSteps {
    /// Each part's heaps, and its value.
    pub parts: Vec<(Vec<i128>, String)>,
    pub sum: String,
    pub outcome: OutcomeClass,
    /// The first player's winning move, and the sum after it.
    pub winning: Option<(Move, String)>,
}

impl FormSteps {
    /// `None` unless the start is a partisan sum under normal play, and small enough to show.
    pub fn of(solved: &mut SolvedGame, start: State) -> Result<Option<Self>, Halt> {
        if !solved.game().turn_matters || Calculator::why_not(solved.game()).is_some() {
            return Ok(None);
        }
        match Self::try_of(solved, start) {
            // Alternate moves can have a winner where the parts have no values.
            Err(Halt::Problem(_) | Halt::Stop(Stop::Memory)) => Ok(None),
            steps => steps,
        }
    }

    fn try_of(solved: &mut SolvedGame, start: State) -> Result<Option<Self>, Halt> {
        let mut summands = Summands::<Calculator>::new(solved.game());
        let parts = summands.divide(start)?.filter(|parts| (2..=MAX_PARTS).contains(&parts.len()));
        let Some(parts) = parts else { return Ok(None) };
        let Some(values) = short_values(&mut summands, start)? else { return Ok(None) };
        let sum = summands.algebra().sum(&values)?;
        let outcome = summands.algebra().outcome(sum)?;
        let mut winning = None;
        if outcome.is_won_by(Side::First)
            && let Some(chosen) = solved.perfect_move(start)?
        {
            let after = match chosen.successor.after {
                MoveResult::Continues => short_values(&mut summands, State(&chosen.successor.cells))?,
                _ => Some(Vec::new()),
            };
            winning = after.map(|values| summands.algebra().sum(&values)).transpose()?.map(|sum| (chosen, sum));
        }
        let text = |form| summands.algebra().forms().write(form, Notation::Plain, VALUE_LENGTH).text;
        let heaps = parts.iter().map(|part| State(&part.cells).heaps().iter().map(|&heap| heap.into()).collect());
        Ok(Some(Self {
            parts: heaps.zip(values.into_iter().map(text)).collect(),
            sum: text(sum),
            outcome,
            winning: winning.map(|(chosen, sum)| (chosen, text(sum))),
        }))
    }
}

fn short_values(summands: &mut Summands<Calculator>, state: State) -> Result<Option<Vec<Form>>, Halt> {
    let parts = summands.divide_or_keep(state)?;
    let values = summands.values(&parts, &mut { WORK })?;
    let is_short = |&form: &Form| !summands.algebra().forms().write(form, Notation::Plain, MAX_PART_LENGTH).is_cut;
    Ok(values.filter(|values| values.iter().all(is_short)))
}
