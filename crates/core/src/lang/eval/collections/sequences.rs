//! Making and indexing words, lists, tuples and bags.

use smallvec::SmallVec;

use super::{Fill, fill, pushed};
use crate::error::Span;
use crate::lang::eval::compile::{Code, Compiler, closure};
use crate::lang::eval::fault::FaultKind;
use crate::lang::eval::frame::Frame;
use crate::lang::expr::Expr;
use crate::lang::operation::{Function, Operation};
use crate::lang::store::{Store, packed_slice, with_letter, with_member};
use crate::lang::types::Type;
use crate::msg;

/// The place that an index names, counting from the end if it is negative.
#[inline]
pub(super) fn place_of(index: i128, length: usize, frame: &mut Frame, span: Span) -> Option<usize> {
    let place = usize::try_from(if index < 0 { index + length as i128 } else { index }).ok();
    place.filter(|&place| place < length).or_else(|| {
        frame.fail(FaultKind::OutOfRange(index, length), span);
        None
    })
}

/// The code of the letter that a word must be.
#[inline]
pub(super) fn only_letter(store: &Store, word: i64, frame: &mut Frame, span: Span) -> Option<i64> {
    let letters = store.sequence(word);
    if letters.len() != 1 {
        frame.refuse(span, msg!("not-one-letter", word = store.text(letters)));
    }
    letters.get(0)
}

/// `[from:to:step]`.
struct SliceCode {
    parts: [Option<Code>; 3],
    span: Span,
}

impl SliceCode {
    /// The first place, the step and the number of places, by Python's rules.
    #[inline(always)]
    fn places(&self, length: usize, frame: &mut Frame) -> (i64, i64, usize) {
        const FAR: i128 = 1 << 40;
        let mut part = |index: usize| self.parts[index].as_ref().map(|part| part.run(frame).clamp(-FAR, FAR) as i64);
        let (from, to, step, length) = (part(0), part(1), part(2).unwrap_or(1), length as i64);
        let (least, most) = if step < 0 { (-1, length - 1) } else { (0, length) };
        let end = |index: i64| if index < 0 { index + length } else { index }.clamp(least, most);
        let (first, distance) = match step {
            0 => (frame.refuse(self.span, msg!("slice-step-zero")) as i64, 0),
            1.. => (from.map_or(least, end), to.map_or(most, end) - from.map_or(least, end)),
            _ => (from.map_or(most, end), from.map_or(most, end) - to.map_or(least, end)),
        };
        let distance = distance.max(0) as usize;
        (first, step, if step.abs() <= 1 { distance } else { (distance as u64).div_ceil(step.unsigned_abs()) as usize })
    }
}

/// One `a[i][j] = x`, computed.
struct Change {
    indices: SmallVec<[i128; 2]>,
    value: i64,
}

/// Sets members of values of one type.
struct Updater {
    store: std::sync::Arc<Store>,
    span: Span,
}

impl Updater {
    /// Pushes the members or letters, and gives the number of columns.
    #[inline]
    fn push(&self, of: &Type, cell: i64, frame: &mut Frame) -> usize {
        let (columns, members) = if *of == Type::Grid { self.store.grid(cell) } else { (0, self.store.sequence(cell)) };
        frame.extend_stack(|stack| members.append_to(stack));
        columns
    }

    #[inline]
    fn pop(&self, of: &Type, columns: usize, first: usize, frame: &mut Frame) -> i64 {
        match of {
            Type::Grid => self.store.grid_cell(columns, &mut frame.stack, first),
            _ => frame.pop_from(first, |members| self.store.sequence_cell(members)),
        }
    }

    /// Makes a change to the members from `first` on. Gives its place among all the places of its depth.
    #[inline]
    fn set(&self, of: &Type, columns: usize, first: usize, change: &Change, frame: &mut Frame) -> Option<u128> {
        let length = frame.stack.len() - first;
        let (place, deeper) = match change.indices[..] {
            [row, column] if *of == Type::Grid => {
                let row = place_of(row, length / columns, frame, self.span)?;
                (row * columns + place_of(column, columns, frame, self.span)?, &[][..])
            }
            [index, ref deeper @ ..] => (place_of(index, length, frame, self.span)?, deeper),
            [] => return None,
        };
        let (member, inner_place) = match of {
            Type::Word | Type::Grid => (only_letter(&self.store, change.value, frame, self.span)?, 0),
            _ if deeper.is_empty() => (change.value, 0),
            _ => self.set_deeper(of.member_at(place), frame.stack[first + place], deeper, change.value, frame)?,
        };
        frame.stack[first + place] = member;
        Some(inner_place << 32 | place as u128)
    }

    fn set_deeper(&self, of: &Type, cell: i64, indices: &[i128], value: i64, frame: &mut Frame) -> Option<(i64, u128)> {
        let first = frame.stack.len();
        let columns = self.push(of, cell, frame);
        let place = self.set(of, columns, first, &Change { indices: indices.into(), value }, frame);
        Some(self.pop(of, columns, first, frame)).zip(place)
    }
}

impl Compiler {
    pub(super) fn build(&self, members: &[Expr], span: Span) -> Fill {
        let members = self.compile_all(members);
        fill(move |frame| {
            for member in &members {
                let member = member.member(frame, span);
                frame.stack.push(member);
            }
        })
    }

    pub(super) fn concatenate(&self, operation: &Operation, span: Span) -> Fill {
        let parts: Vec<Fill> =
            operation.arguments.iter().map(|part| self.compile_fill(part, &operation.result)).collect();
        let (store, result) = (self.store.clone(), operation.result.clone());
        fill(move |frame| {
            let first = frame.stack.len();
            for part in &parts {
                part(frame);
                frame.limit_members(first, span);
            }
            if let Type::Bag(member) = &result {
                store.sort(member, &mut frame.stack[first..]);
            }
        })
    }

    pub(super) fn remove(&self, operation: &Operation) -> Fill {
        let [bag, removed] = [0, 1].map(|index| self.compile_fill(&operation.arguments[index], &operation.result));
        fill(move |frame| {
            let first = pushed(&bag, frame);
            let first_removed = pushed(&removed, frame);
            let mut end = first_removed;
            for at in first_removed..frame.stack.len() {
                if let Some(place) = frame.stack[first..end].iter().position(|&member| member == frame.stack[at]) {
                    frame.stack.copy_within(first + place + 1..end, first + place);
                    end -= 1;
                }
                frame.spend(end - first);
                if frame.failed() {
                    break;
                }
            }
            frame.stack.truncate(end);
        })
    }

    pub(super) fn repeat(&self, operation: &Operation, span: Span) -> Fill {
        let members = self.compile_fill(&operation.arguments[0], &operation.subject);
        let times = self.compile(&operation.arguments[1]);
        fill(move |frame| {
            let first = pushed(&members, frame);
            let wanted = times.run(frame).max(0).saturating_mul((frame.stack.len() - first) as i128);
            let end = first + frame.allowed_length(wanted, span);
            while frame.stack.len() < end {
                let more = (frame.stack.len() - first).min(end - frame.stack.len());
                frame.extend_stack(|stack| stack.extend_from_within(first..first + more));
            }
            frame.stack.truncate(end);
        })
    }

    pub(super) fn index(&self, operation: &Operation, span: Span) -> Code {
        let (store, index) = (self.store.clone(), self.compile(&operation.arguments[1]));
        if let Some(members) = self.constant_members(&operation.arguments[0], &operation.subject) {
            return closure(move |frame| {
                let index = index.run(frame);
                place_of(index, members.len(), frame, span).map_or(0, |place| members[place].into())
            });
        }
        let (whole, is_word) = (self.compile(&operation.arguments[0]), operation.subject == Type::Word);
        closure(move |frame| {
            let (members, index) = (store.sequence(whole.cell(frame)), index.run(frame));
            let member = usize::try_from(index).ok().and_then(|place| members.get(place));
            match member.or_else(|| members.get(place_of(index, members.len(), frame, span)?)) {
                Some(letter) if is_word => store.sequence_cell(&[letter]).into(),
                member => member.unwrap_or(0).into(),
            }
        })
    }

    fn slice_parts(&self, operation: &Operation, span: Span) -> (Code, SliceCode) {
        let mut given = operation.arguments[1..].iter();
        let written = if let Function::Slice { written } = operation.function { written } else { [false; 3] };
        let parts = written.map(|is_written| is_written.then(|| given.next()).flatten().map(|part| self.compile(part)));
        (self.compile(&operation.arguments[0]), SliceCode { parts, span })
    }

    pub(super) fn slice(&self, operation: &Operation, span: Span) -> Fill {
        let (store, (whole, slice)) = (self.store.clone(), self.slice_parts(operation, span));
        fill(move |frame| {
            let members = store.sequence(whole.cell(frame));
            let (first, step, count) = slice.places(members.len(), frame);
            let places = (0..count as i64).map(|index| (first + index * step) as usize);
            frame.extend_stack(|stack| stack.extend(places.map(|place| members.get(place).unwrap_or(0))));
        })
    }

    /// A slice without a step, which shares a stored sequence's members.
    pub(super) fn slice_cell(&self, operation: &Operation, span: Span) -> Code {
        let (store, (whole, slice)) = (self.store.clone(), self.slice_parts(operation, span));
        closure(move |frame| {
            let cell = whole.cell(frame);
            let members = store.sequence(cell);
            let (from, _, count) = slice.places(members.len(), frame);
            if cell < 0 {
                frame.spend(count.min(members.len() - count));
                return store.slice_cell(cell, from as usize..from as usize + count).into();
            } else if let Some(slice) = packed_slice(cell, from as usize, count) {
                return slice.into();
            }
            let first = frame.stack.len();
            frame.stack.extend(members.skip(from as usize).take(count));
            frame.pop_from(first, |members| store.sequence_cell(members)).into()
        })
    }

    /// `sum(A[i:j])` of a constant list, from its running totals.
    pub(super) fn sum_of_slice(&self, operation: &Operation, span: Span) -> Option<Code> {
        let Function::Slice { written: [_, _, false] } = operation.function else { return None };
        let mut totals = vec![0];
        for member in self.constant_members(&operation.arguments[0], &operation.subject)? {
            totals.push(totals[totals.len() - 1] + i128::from(member));
        }
        let (_, slice) = self.slice_parts(operation, span);
        Some(closure(move |frame| {
            let (from, _, count) = slice.places(totals.len() - 1, frame);
            totals[from as usize + count] - totals[from as usize]
        }))
    }

    pub(super) fn update(&self, operation: &Operation, depth: usize, span: Span) -> Code {
        let (whole, operands) = (self.compile(&operation.arguments[0]), self.compile_all(&operation.arguments[1..]));
        let (updater, of) = (Updater { store: self.store.clone(), span }, operation.result.clone());
        let (store, is_grid, has_letters) =
            (self.store.clone(), of == Type::Grid, matches!(of, Type::Word | Type::Grid));
        let is_simple = depth == 1 + usize::from(is_grid) && operands.len() <= 2 * (depth + 1);
        let in_place = is_simple.then(|| (whole.clone(), operands.clone()));
        let general = closure(move |frame| {
            let (cell, first) = (whole.cell(frame), frame.stack.len());
            let columns = updater.push(&of, cell, frame);
            let mut made: SmallVec<[(u128, i64); 4]> = SmallVec::new();
            for operands in operands.chunks_exact(depth + 1) {
                let mut change = Change { indices: SmallVec::new(), value: operands[depth].member(frame, span) };
                operands[..depth].iter().for_each(|index| change.indices.push(index.run(frame)));
                let Some(place) = updater.set(&of, columns, first, &change, frame) else { break };
                if made.iter().any(|&(earlier, value)| earlier == place && value != change.value) {
                    frame.refuse(span, msg!("member-set-twice"));
                }
                made.push((place, change.value));
            }
            updater.pop(&of, columns, first, frame).into()
        });
        let Some((whole, operands)) = in_place else { return general };
        // One or two members of a packed value mostly change without unpacking it.
        closure(move |frame| {
            let unchanged = (whole.cell(frame), [usize::MAX; 2]);
            let changed = operands.chunks_exact(depth + 1).try_fold(unchanged, |(cell, earlier), change| {
                let mut index = |at: usize| usize::try_from(change[at].run(frame)).ok();
                let place = Some([index(0)?, if is_grid { index(1)? } else { 0 }]).filter(|&place| place != earlier)?;
                let new = change[depth].member(frame, span);
                let new = if has_letters { only_letter(&store, new, frame, span)? } else { new };
                Some((
                    if is_grid {
                        with_letter(cell, place[0], place[1], new)
                    } else {
                        with_member(cell, place[0], new)
                    }?,
                    place,
                ))
            });
            changed.map_or_else(|| general.run(frame), |(cell, _)| cell.into())
        })
    }

    /// Its arguments are lists.
    pub(super) fn zip(&self, operation: &Operation) -> Fill {
        let (store, lists) = (self.store.clone(), self.compile_all(&operation.arguments));
        fill(move |frame| {
            let mut lists: SmallVec<[_; 4]> = lists.iter().map(|list| store.sequence(list.cell(frame))).collect();
            while let Some(tuple) = lists.iter_mut().map(Iterator::next).collect::<Option<SmallVec<[i64; 4]>>>() {
                frame.extend_stack(|stack| stack.push(store.sequence_cell(&tuple)));
            }
        })
    }

    pub(super) fn int(&self, operation: &Operation, span: Span) -> Code {
        let (store, letters) = (self.store.clone(), self.compile_fill(&operation.arguments[0], &Type::Word));
        closure(move |frame| {
            let first = pushed(&letters, frame);
            let word = frame.pop_from(first, |letters| store.text(letters.iter().copied()));
            word.parse().unwrap_or_else(|error: std::num::ParseIntError| match error.kind() {
                std::num::IntErrorKind::PosOverflow | std::num::IntErrorKind::NegOverflow => {
                    frame.fail(FaultKind::Overflow, span)
                }
                _ => frame.refuse(span, msg!("word-is-no-number", word = word)),
            })
        })
    }

    pub(super) fn str(&self, operation: &Operation) -> Fill {
        let (store, number) = (self.store.clone(), self.compile(&operation.arguments[0]));
        fill(move |frame| {
            let number = number.run(frame);
            frame.stack.extend(itoa::Buffer::new().format(number).chars().map(|digit| store.letter_code(digit)));
        })
    }
}
