//! A sum of independent heaps, step by step: each heap's value by mex, then the XOR and the move that makes it 0.

use std::collections::BTreeMap;

use super::moves::{self, Move};
use super::solved_game::SolvedGame;
use crate::error::Halt;
use crate::game::{MoveResult, Side, State, header};
use crate::lang::compiled::CompiledRules;
use crate::solve::nim_summands;
use crate::values::verdict::Query;

const MAX_HEAPS: usize = 32;
/// The working is shown for every heap that can come up if there are so few, and otherwise for the smallest.
const MAX_ROWS: usize = 24;
const FIRST_ROWS: usize = 12;

pub(crate) struct SumSteps {
    /// One for all heaps, or one for each where named heaps move differently.
    pub workings: Vec<Working>,
    pub values: Vec<u64>,
    pub winning: Option<Balancing>,
}

pub(crate) struct Working {
    /// Each after all that it needs.
    pub rows: Vec<MexRow>,
    pub is_whole: bool,
}

pub(crate) struct MexRow {
    pub heap: i128,
    /// What each move leaves of the heap, and the value of that.
    pub options: Vec<(Vec<i128>, u64)>,
    pub value: u64,
}

/// A move that makes the XOR 0.
pub(crate) struct Balancing {
    pub place: usize,
    pub chosen: Move,
    pub values: Vec<u64>,
}

impl SumSteps {
    /// `None` unless the start is a sum under normal play, and small enough to show.
    pub fn of(solved: &mut SolvedGame, start: State) -> Result<Option<Self>, Halt> {
        let Some(game) = solved.game().integer_heaps().cloned() else { return Ok(None) };
        let heaps = start.heaps();
        let is_worth_it = (heaps.len() > 1 || game.splits()) && heaps.len() <= MAX_HEAPS;
        let Some(parts) = is_worth_it.then(|| nim_summands(&game, heaps.len())).flatten() else {
            return Ok(None);
        };
        let Some(values) = solved.portfolio().heap_values(start) else { return Ok(None) };
        let workings = parts.iter().enumerate().map(|(part, game)| {
            let own = heaps.iter().enumerate().filter(|(place, _)| parts.len() == 1 || *place == part);
            Working::of(game, own.map(|(_, &heap)| heap.into()).collect())
        });
        let workings = workings.collect::<Result<_, _>>()?;
        let is_won = values.iter().fold(0, |xor, value| xor ^ value) != 0;
        let winning = if is_won { Balancing::of(solved, start)? } else { None };
        Ok(Some(Self { workings, values, winning }))
    }
}

impl Balancing {
    fn of(solved: &mut SolvedGame, start: State) -> Result<Option<Self>, Halt> {
        let Some(chosen) = solved.perfect_move(start)? else { return Ok(None) };
        let (after, next) = (&chosen.successor.heaps, State(&chosen.successor.cells));
        let values = if chosen.successor.after == MoveResult::Continues {
            solved.settle(next, Query::Outcome)?;
            solved.portfolio().heap_values(next)
        } else {
            Some(vec![0; after.len()])
        };
        let place = start.heaps().iter().zip(after).position(|(&before, &after)| i128::from(before) != after);
        Ok(values.zip(place).map(|(values, place)| Self { place, chosen, values }))
    }
}

/// What each move leaves of a heap.
type Options = BTreeMap<i128, Vec<Vec<i128>>>;

impl Working {
    fn of(part: &CompiledRules, mut waiting: Vec<i128>) -> Result<Self, Halt> {
        let (mut options, mut is_whole) = (Options::new(), true);
        while is_whole && let Some(heap) = waiting.pop() {
            if !options.contains_key(&heap) {
                let left = leavings(part, heap)?.filter(|_| options.len() < MAX_ROWS);
                is_whole = left.is_some();
                waiting.extend(left.iter().flatten().flatten());
                options.extend(left.map(|left| (heap, left)));
            }
        }
        if !is_whole {
            options.clear();
            let lowest = part.numbers.bounds.low.max(0);
            for heap in (lowest..).take(FIRST_ROWS) {
                // These heaps may never come up in the game, so the rules need not work for them.
                options.extend(leavings(part, heap).ok().flatten().map(|left| (heap, left)));
            }
        }
        Ok(Self { rows: rows_of(options), is_whole })
    }
}

fn leavings(part: &CompiledRules, heap: i128) -> Result<Option<Vec<Vec<i128>>>, Halt> {
    let Ok(heap) = i64::try_from(heap) else { return Ok(None) };
    let listing = moves::list(&part.to_dyn(), State(&[header(1, Side::First), heap]), 2 * MAX_ROWS)?;
    Ok(listing.is_whole.then(|| listing.moves.into_iter().map(|each| each.successor.heaps).collect()))
}

/// The rows that can be worked out from these options alone.
fn rows_of(mut options: Options) -> Vec<MexRow> {
    let mut rows: Vec<MexRow> = Vec::new();
    loop {
        let value_of = |heap: &i128| rows.iter().find(|row| row.heap == *heap).map(|row| row.value);
        let valued =
            |left: &Vec<i128>| Some((left.clone(), left.iter().try_fold(0, |xor, heap| Some(xor ^ value_of(heap)?))?));
        let ready =
            options.iter().find_map(|(&heap, left)| Some((heap, left.iter().map(valued).collect::<Option<Vec<_>>>()?)));
        let Some((heap, valued)) = ready else { return rows };
        let value = (0..).find(|value| valued.iter().all(|(_, other)| other != value)).unwrap_or(0);
        options.remove(&heap);
        rows.push(MexRow { heap, options: valued, value });
    }
}
