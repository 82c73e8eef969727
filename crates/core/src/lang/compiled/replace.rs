//! `replace old by new`, tried at each place of a word or a grid.

use std::sync::Arc;

use crate::error::Span;
use crate::lang::eval::collections::{Fill, occurrences, pushed};
use crate::lang::eval::{Compiler, Frame};
use crate::lang::expr::Expr;
use crate::lang::operation::{Direction, LEFTWARDS};
use crate::lang::store::Store;
use crate::lang::types::Type;
use crate::msg;

pub(super) type Results = smallvec::SmallVec<[i64; 16]>;

pub(super) struct Replacer {
    store: Arc<Store>,
    is_grid: bool,
    old: Fill,
    new: Fill,
    directions: Vec<Direction>,
    span: Span,
}

/// Where the old word, the new word and the letters that they work on lie on the stack, one after another.
#[derive(Clone, Copy)]
struct Operands {
    old: usize,
    new: usize,
    letters: usize,
    end: usize,
}

impl Replacer {
    pub fn new(compiler: &Compiler, of: &Type, [old, new]: [&Expr; 2], directions: &[Direction], span: Span) -> Self {
        let [old, new] = [old, new].map(|word| compiler.compile_fill(word, &Type::Word));
        Self {
            store: compiler.store().clone(),
            is_grid: *of == Type::Grid,
            old,
            new,
            directions: directions.to_vec(),
            span,
        }
    }

    /// Lists what the move can make of a word or a grid.
    pub fn list(&self, cell: i64, frame: &mut Frame, results: &mut Results) {
        let (old, new, first_letter) = (pushed(&self.old, frame), pushed(&self.new, frame), frame.stack.len());
        let (columns, letters) = if self.is_grid { self.store.grid(cell) } else { (0, self.store.sequence(cell)) };
        letters.append_to(&mut frame.stack);
        let operands = Operands { old, new, letters: first_letter, end: frame.stack.len() };
        if self.is_grid && new - old != first_letter - new {
            frame.refuse(self.span, msg!("replace-lengths"));
        }
        let is_palindrome = |word: &[i64]| word.iter().eq(word.iter().rev());
        let is_symmetric = is_palindrome(&frame.stack[old..new]) && is_palindrome(&frame.stack[new..first_letter]);
        for (index, &(down, right)) in self.directions.iter().enumerate() {
            if frame.failed() || is_symmetric && self.directions[..index].contains(&(-down, -right)) {
                continue;
            } else if self.is_grid {
                self.list_in_grid(operands, columns, (down, right), frame, results);
            } else {
                self.list_in_word(operands, (down, right) == LEFTWARDS, frame, results);
            }
        }
        frame.stack.truncate(old);
    }

    fn list_in_word(&self, at: Operands, is_reversed: bool, frame: &mut Frame, results: &mut Results) {
        let turn = |stack: &mut [i64]| {
            if is_reversed {
                stack[at.old..at.new].reverse();
                stack[at.new..at.letters].reverse();
            }
        };
        turn(&mut frame.stack);
        let first_result = results.len();
        results.extend(occurrences(&frame.stack[at.letters..], &frame.stack[at.old..at.new]).map(|place| place as i64));
        for result in &mut results[first_result..] {
            let place = at.letters + *result as usize;
            for part in [at.letters..place, at.new..at.letters, place + at.new - at.old..at.end] {
                frame.stack.extend_from_within(part);
            }
            frame.spend(at.end - at.old);
            if frame.limit_members(at.end, self.span) {
                break;
            }
            *result = frame.pop_from(at.end, |letters| self.store.sequence_cell(letters));
        }
        turn(&mut frame.stack);
    }

    fn list_in_grid(&self, at: Operands, columns: usize, way: Direction, frame: &mut Frame, results: &mut Results) {
        let (length, rows) = (at.new - at.old, (at.end - at.letters) / columns);
        let reach = length.saturating_sub(1);
        let firsts = |step: i8, size: usize| match step {
            0 => 0..size,
            1.. => 0..size.saturating_sub(reach),
            _ => reach..size,
        };
        let stride = isize::from(way.0) * columns as isize + isize::from(way.1);
        for first in
            firsts(way.0, rows).flat_map(|row| firsts(way.1, columns).map(move |column| row * columns + column))
        {
            let place = |index: usize| first.wrapping_add_signed(index as isize * stride);
            if (0..length).any(|index| frame.stack[at.letters + place(index)] != frame.stack[at.old + index]) {
                continue;
            }
            frame.stack.extend_from_within(at.letters..at.end);
            (0..length).for_each(|index| frame.stack[at.end + place(index)] = frame.stack[at.new + index]);
            results.push(self.store.grid_cell(columns, &mut frame.stack, at.end));
            frame.spend(at.end - at.old);
            if frame.failed() {
                return;
            }
        }
    }
}
