//! The nim values of the heaps that play one part of a sum, by the best means that their moves allow.

use std::ops::ControlFlow::{self, Continue};

use hashbrown::HashMap;
use smallvec::smallvec;

use super::explorer::Explorer;
use super::formula::Run;
use super::options::{self, Options, Visit};
use super::redundant_moves;
use super::table::{HeapTable, MOST_HEAPS};
use super::values::NimValues;
use crate::error::Halt;
use crate::game::Side;
use crate::lang::compiled::CompiledRules;
use crate::limits::{Budget, Reservation};
use crate::solve::methods::nim::form::{Form, Share};

/// How many simple steps make one unit of a method's work.
pub(super) const STEPS_PER_UNIT: u64 = 50;
/// Up to here a table of all heaps is quicker than jumping from each that is wanted.
const SHARE_TABLE_HEAPS: u64 = 1 << 20;
/// How far a set of takes is listed if it is too dense to be listed for every heap.
const MODEST_REACH: u64 = 1 << 20;
/// A larger take makes a period slow to prove, so it pays to see whether it matters.
const WIDE_TAKE: u64 = 1 << 16;
const BYTES_PER_KNOWN_HEAP: u64 = 40;

/// A player's moves, as they are for the heaps up to `reach`. Heaps are counted from `lowest`.
pub(super) struct Shape {
    pub form: Form,
    pub lowest: u64,
    pub reach: u64,
}

impl Shape {
    /// Reaches the heap `largest` if it can.
    pub fn of(game: &CompiledRules, player: Side, largest: i64) -> Option<Self> {
        let lowest = game.lowest_heap()?;
        let wanted = u64::try_from(largest).ok()?.saturating_sub(lowest);
        let (form, listed_to) = [MOST_HEAPS - 1, MODEST_REACH]
            .map(|most| wanted.min(most))
            .into_iter()
            .find_map(|reach| Some((game.heap_form(player, lowest + reach)?, reach)))?;
        Some(match form {
            // Takes that no heap has room for only hold back the proof of a period.
            Form::Subtraction { takes, complete } => {
                let reach = if complete { wanted } else { listed_to };
                let takes = if takes.runs().len() == 1 && complete { takes } else { takes.up_to(reach) };
                Self { form: Form::Subtraction { takes, complete: true }, lowest, reach }
            }
            form => Self { form, lowest, reach: wanted },
        })
    }

    /// The heap as the form counts it, if it is within reach.
    #[inline]
    pub fn index(&self, heap: i64) -> Option<u64> {
        Some((heap as u64).wrapping_sub(self.lowest)).filter(|&index| index <= self.reach)
    }
}

pub(super) enum Part {
    Run(Shape, Run),
    /// The values that have been asked for.
    Share(Shape, Share, HashMap<u64, u64>, Reservation),
    HeapTable(Shape, HeapTable),
    Explored(Box<Explorer>),
}

impl Part {
    pub fn new(game: &CompiledRules, largest: i64) -> Self {
        let Some(shape) = Shape::of(game, Side::First, largest) else {
            return Self::Explored(Box::new(Explorer::new(game)));
        };
        match shape.form {
            Form::Subtraction { ref takes, .. } => {
                if let Some(run) = Run::of(takes) {
                    return Self::Run(shape, run);
                }
                let is_wide = takes.largest() > WIDE_TAKE;
                if let Some(table) =
                    is_wide.then(|| redundant_moves::table_of_small_takes(takes, game.budget())).flatten()
                {
                    return Self::HeapTable(shape, table);
                }
            }
            Form::Share(share) if shape.reach > SHARE_TABLE_HEAPS => {
                return Self::Share(shape, share, HashMap::new(), game.budget().empty_reservation());
            }
            _ => {}
        }
        let table = HeapTable::of_form(&shape.form, shape.reach, game.budget());
        Self::HeapTable(shape, table)
    }

    pub fn shape(&self) -> Option<&Shape> {
        match self {
            Self::Run(shape, _) | Self::Share(shape, ..) | Self::HeapTable(shape, _) => Some(shape),
            Self::Explored(_) => None,
        }
    }

    #[inline]
    pub fn value(&self, heap: i64) -> Option<u64> {
        match self {
            Self::Run(shape, run) => Some(run.value(shape.index(heap)?)),
            Self::Share(shape, _, known, _) => known.get(&shape.index(heap)?).copied(),
            Self::HeapTable(shape, table) => table.get(shape.index(heap)?),
            Self::Explored(explorer) => explorer.known(heap).map(u64::from),
        }
    }

    /// Whether work can ever tell this heap's value.
    pub fn reaches(&self, heap: i64) -> bool {
        self.shape().is_none_or(|shape| shape.index(heap).is_some())
    }

    /// Works on a heap that it reaches, until its value is known or the `steps` are used up.
    pub fn work_on(&mut self, heap: i64, steps: &mut u64, budget: &Budget) -> Result<(), Halt> {
        match self {
            Self::Run(..) => {}
            Self::Share(shape, share, known, memory) => {
                let index = heap as u64 - shape.lowest;
                let (value, jumps) = share.value(index, budget)?;
                memory.resize((known.len() as u64 + 1) * BYTES_PER_KNOWN_HEAP)?;
                known.insert(index, value);
                *steps = steps.saturating_sub((jumps + 1) * STEPS_PER_UNIT);
            }
            Self::HeapTable(shape, table) => {
                while *steps > 0 && !table.covers(heap as u64 - shape.lowest) {
                    *steps = steps.saturating_sub(table.step()?);
                    budget.progress(table.values.length() as u64, Some(shape.reach));
                }
            }
            Self::Explored(explorer) => {
                let mut moves = steps.div_ceil(STEPS_PER_UNIT);
                explorer.explore(heap, &NimValues::U8(Vec::new()), &mut moves)?;
                *steps = moves.saturating_mul(STEPS_PER_UNIT).min(*steps);
            }
        }
        Ok(())
    }

    /// Visits the options that have this value, of a heap whose own value is known.
    pub fn options(&mut self, heap: i64, value: u64, budget: &Budget, visit: Visit) -> Result<ControlFlow<()>, Halt> {
        Ok(match self {
            Self::Explored(explorer) => {
                explorer.options(heap, value)?.iter().try_for_each(|parts| visit(Options::one(parts)))
            }
            Self::Run(shape, run) => run.options(heap as u64 - shape.lowest, value).try_for_each(|(first, count)| {
                visit(Options { parts: smallvec![(shape.lowest + first) as i64], step: 1, count })
            }),
            Self::Share(shape, share, ..) => share_option(shape, *share, heap, value, budget, visit)?,
            Self::HeapTable(shape, table) => match &shape.form {
                Form::Share(share) => share_option(shape, *share, heap, value, budget, visit)?,
                Form::Breaking { cuts, .. } => {
                    options::of_cuts(cuts, table, heap as u64 - shape.lowest, value, &mut |mut options| {
                        options.parts[0] += shape.lowest as i64;
                        visit(options)
                    })
                }
                Form::Subtraction { takes, .. } => {
                    let index = heap as u64 - shape.lowest;
                    let fitting = takes.iter().take_while(|&take| take <= index);
                    fitting
                        .filter(|take| table.get(index - take) == Some(value))
                        .try_for_each(|take| visit(Options::one(&[heap - take as i64])))
                }
            },
        })
    }

    /// How many heaps have been worked out.
    pub fn heaps_computed(&self) -> u64 {
        match self {
            Self::Run(..) => 0,
            Self::Share(_, _, known, _) => known.len() as u64,
            Self::HeapTable(_, table) => table.values.length() as u64,
            Self::Explored(explorer) => explorer.heaps_met(),
        }
    }
}

fn share_option(
    shape: &Shape,
    share: Share,
    heap: i64,
    value: u64,
    budget: &Budget,
    visit: Visit,
) -> Result<ControlFlow<()>, Halt> {
    let option = share.option(heap as u64 - shape.lowest, value, budget)?;
    Ok(option.map_or(Continue(()), |rest| visit(Options::one(&[(shape.lowest + rest) as i64]))))
}
