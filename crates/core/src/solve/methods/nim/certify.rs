//! Certificates for sums of independent heaps: each heap's value, and a period or a formula for the heaps beyond.

use std::ops::ControlFlow::{Break, Continue};

use hashbrown::HashMap;

use super::formula::Run;
use super::outcomes::{Outcomes, Subtraction};
use super::part::Shape;
use super::period::{Repeat, Terms};
use super::table::HeapTable;
use crate::error::Halt;
use crate::game::{DynGame, MoveResult, Side, State, header};
use crate::lang::compiled::{CompiledRules, MoveGenerator};
use crate::lang::starts::{GameStarts, StartReader};
use crate::limits::Stop;
use crate::proof::FORMULA_SAMPLE;
use crate::solve::MethodName;
use crate::solve::certify::Draft;
use crate::solve::method::MethodError;
use crate::solve::methods::nim::form::{Form, Sum};

const VALUES_IN_A_LINE: u64 = 50;
/// Play that goes on for longer than this, from heap to new heap, is taken to be endless.
const DEEPEST_LINE: usize = 1 << 22;
const BYTES_PER_EXPLORED_HEAP: u64 = 40;

pub(in crate::solve) fn certify(starts: &GameStarts<DynGame>, _: &[MethodName], draft: &mut Draft) -> Result<(), Halt> {
    let Some(starts) = &starts.integer_heaps() else { return Ok(()) };
    let game = &starts.game;
    let heap_count = |index: usize| starts.all.run_of(index).heap_count;
    let mut sums: HashMap<usize, Option<Sum>> = HashMap::new();
    let mut open = draft.open(starts)?;
    open.retain(|&index| sums.entry(heap_count(index)).or_insert_with_key(|&count| game.as_sum(count)).is_some());
    let (alone, several): (Vec<_>, Vec<_>) = open.iter().partition(|&&index| heap_count(index) == 1 && !game.splits());
    for (indices, is_alone) in [(alone, true), (several, false)] {
        let Some(count) = indices.first().map(|&index| heap_count(index)) else { continue };
        let Some(Some(sum)) = sums.get(&count) else { continue };
        let (mut heaps, mut reader) = (vec![Vec::new(); sum.parts.len()], StartReader::default());
        let mut memory = game.budget().empty_reservation();
        for &index in &indices {
            for (place, &heap) in reader.read(starts, starts.all.run_of(index), index).heaps().iter().enumerate() {
                memory.make_room(&mut heaps[sum.part_of(place)], 1)?;
                heaps[sum.part_of(place)].push(heap);
            }
        }
        draft.take_back();
        match write_sum(sum, (count, is_alone), &heaps, draft) {
            Ok(()) => draft.claim(&indices)?,
            Err(MethodError::Halt(Halt::Stop(stop))) => return Err(stop.into()),
            Err(_) => {}
        }
    }
    Ok(())
}

/// `heaps` are those of the starts, part by part.
fn write_sum(
    sum: &Sum,
    (count, is_alone): (usize, bool),
    heaps: &[Vec<i64>],
    draft: &mut Draft,
) -> Result<(), MethodError> {
    let largest = |part: usize| heaps[part].iter().copied().max().unwrap_or(0);
    let shape_of = |part: usize, side: Side| Shape::of(&sum.parts[part], side, largest(part));
    let shape_of = |part: usize, side: Side| shape_of(part, side).filter(|shape| shape.index(largest(part)).is_some());
    let shapes: Vec<Option<Shape>> = (0..sum.parts.len()).map(|part| shape_of(part, Side::First)).collect();
    let is_tame = |shape: &Option<Shape>| match shape.as_ref().map(|shape| &shape.form) {
        Some(Form::Subtraction { takes, .. }) => sum.stuck_wins || takes.smallest() == Some(1),
        Some(Form::Share(share)) => sum.stuck_wins || share.of(1) == 1,
        _ => false,
    };
    let is_misere = sum.is_impartial() && sum.wins_at_bottom == [true; 2] && !sum.parts[0].splits();
    let has_values = sum.is_normal() || is_misere && shapes.iter().all(is_tame);
    if is_alone {
        let first = shapes[0].as_ref().ok_or(MethodError::DoesNotApply)?;
        // Who wins one heap of a subtraction game is far cheaper to find, and to check, than its value.
        if matches!(&first.form, Form::Subtraction { takes, .. } if !has_values || Run::of(takes).is_none()) {
            return write_outcomes(sum, [first, &shape_of(0, Side::Second).ok_or(MethodError::DoesNotApply)?], draft);
        }
    }
    if !has_values {
        return Err(MethodError::DoesNotApply);
    }
    draft.line(format_args!("sum {} {count}", if is_misere { "misere" } else { "normal" }))?;
    for (part, (game, shape)) in sum.parts.iter().zip(&shapes).enumerate() {
        match shape {
            Some(shape) => write_form(part, game, shape, draft)?,
            None => write_explored(part, game, &heaps[part], draft)?,
        }
    }
    Ok(())
}

fn write_outcomes(sum: &Sum, shapes: [&Shape; 2], draft: &mut Draft) -> Result<(), MethodError> {
    let (game, reach) = (&sum.parts[0], shapes[0].reach);
    let takes = shapes.iter().map(|shape| match &shape.form {
        Form::Subtraction { takes, .. } => Ok(takes.up_to(reach)),
        _ => Err(MethodError::DoesNotApply),
    });
    let takes = takes.collect::<Result<_, _>>()?;
    let rules = Subtraction { takes, wins_at_zero: sum.wins_at_bottom, stuck_wins: sum.stuck_wins };
    let mut outcomes = Outcomes::new(rules, reach, game.budget());
    while outcomes.wins(0, reach).is_none() {
        require_room(outcomes.length() as u64, game)?;
        outcomes.step(game.budget())?;
    }
    draft.line("sum outcomes 1")?;
    let bits = |heap: u64| Some(u64::from(outcomes.wins(0, heap)?) | u64::from(outcomes.wins(1, heap)?) << 1);
    write_with_period(0, game, &shapes, outcomes.repeat, bits, draft)
}

fn write_form(part: usize, game: &CompiledRules, shape: &Shape, draft: &mut Draft) -> Result<(), MethodError> {
    let has_formula = match &shape.form {
        Form::Subtraction { takes, .. } => Run::of(takes).is_some(),
        Form::Share(_) => true,
        Form::Breaking { .. } => false,
    };
    let listed_to = if has_formula { shape.reach.min(FORMULA_SAMPLE) } else { shape.reach };
    let mut table = HeapTable::of_form(&shape.form, listed_to, game.budget());
    while !table.covers(listed_to) {
        require_room(table.values.length() as u64, game)?;
        table.step()?;
    }
    if listed_to == shape.reach {
        return write_with_period(part, game, &[shape], table.repeat, |heap| table.get(heap), draft);
    }
    write_values(part, game, shape, listed_to + 1, |heap| table.get(heap), draft)?;
    Ok(draft.line(format_args!("formula {} {}", part + 1, shape.lowest + shape.reach))?)
}

/// A value takes two bytes of text or more, so there is no use in working out more than could be written.
fn require_room(count: u64, game: &CompiledRules) -> Result<(), Stop> {
    game.budget().reserve(count.saturating_mul(2)).map(drop)
}

/// Lists all the values, or as many as prove the period if those are fewer. There is a shape for each set of moves.
fn write_with_period(
    part: usize,
    game: &CompiledRules,
    shapes: &[&Shape],
    repeat: Option<Repeat>,
    value: impl Fn(u64) -> Option<u64>,
    draft: &mut Draft,
) -> Result<(), MethodError> {
    let Shape { lowest, reach, .. } = *shapes[0];
    let period = repeat.and_then(|Repeat { preperiod, period }| {
        let from = preperiod.max(1);
        let needed = |most: u64, shape: &&Shape| Some(most.max(heaps_for_period(&shape.form, reach, from, period)?));
        Some((from, period, shapes.iter().try_fold(0, needed).filter(|&count| count <= reach)?))
    });
    write_values(part, game, shapes[0], period.map_or(reach + 1, |period| period.2), value, draft)?;
    if let Some((from, length, _)) = period {
        draft.line(format_args!("period {} {} {} {length}", part + 1, lowest + reach, lowest + from))?;
    }
    Ok(())
}

/// How many heaps, from the lowest on, must show a period for it to last. `from` is at least 1.
fn heaps_for_period(form: &Form, reach: u64, from: u64, length: u64) -> Option<u64> {
    match form {
        Form::Subtraction { takes, .. } => (from + length).checked_add(takes.up_to(reach).largest().max(1)),
        Form::Breaking { code, .. } if code.split.is_empty() => Some(from + length + code.largest_take() as u64),
        Form::Breaking { code, .. } if !code.unequal => Some(2 * (from + length) + code.largest_take() as u64),
        _ => None,
    }
}

/// The first `count` heaps, counted as the shape counts them.
fn write_values(
    part: usize,
    game: &CompiledRules,
    shape: &Shape,
    count: u64,
    value: impl Fn(u64) -> Option<u64>,
    draft: &mut Draft,
) -> Result<(), Stop> {
    require_room(count, game)?;
    for first in (game.numbers.bounds.low as u64 - shape.lowest..count).step_by(VALUES_IN_A_LINE as usize) {
        game.budget().check()?;
        draft.line(format_args!("values {} {}", part + 1, shape.lowest + first))?;
        draft.words((first..count.min(first + VALUES_IN_A_LINE)).map_while(&value))?;
    }
    Ok(())
}

/// For moves of no known form: the heaps that play can reach, each after its options.
fn write_explored(part: usize, game: &CompiledRules, heaps: &[i64], draft: &mut Draft) -> Result<(), MethodError> {
    // A heap on the line being explored has no value yet.
    let (mut values, mut generator) = (HashMap::<i64, Option<u32>>::new(), MoveGenerator::new(game));
    let (mut memory, mut options) = (game.budget().empty_reservation(), Vec::new());
    let (mut pending, mut depth, mut last_written) = (heaps.to_vec(), 0, None);
    pending.sort_unstable_by(|one, other| other.cmp(one));
    while let Some(&heap) = pending.last() {
        if let Some(Some(_)) = values.get(&heap) {
            pending.pop();
            continue;
        }
        if values.insert(heap, None).is_none() {
            memory.grow(BYTES_PER_EXPLORED_HEAP)?;
            depth += 1;
        }
        let (count, mut is_endless, mut room) = (pending.len(), depth > DEEPEST_LINE, Ok(()));
        options.clear();
        generator.for_each(State(&[header(1, Side::First), heap]), |step| {
            is_endless |= step.after != MoveResult::Continues;
            room = memory.make_room(&mut pending, step.heaps.len()).and(memory.make_room(&mut options, 1));
            options.push(step.state.heaps().iter().fold(0, |xor, next| {
                match values.get(next) {
                    Some(value) => is_endless |= value.is_none(),
                    None => pending.push(*next),
                }
                xor ^ values.get(next).copied().flatten().unwrap_or(0)
            }));
            if is_endless || room.is_err() { Break(()) } else { Continue(()) }
        })?;
        room?;
        if is_endless {
            return Err(MethodError::DoesNotApply);
        } else if pending.len() == count {
            options.sort_unstable();
            options.dedup();
            let value = (0..).zip(&options).take_while(|(index, value)| index == *value).count() as u32;
            values.insert(heap, Some(value));
            depth -= 1;
            if last_written.replace(heap) != heap.checked_sub(1)
                || heap % VALUES_IN_A_LINE as i64 == 0
                || heap == i64::MIN
            {
                draft.line(format_args!("values {} {heap}", part + 1))?;
            }
            draft.words([value])?;
        }
    }
    Ok(())
}
