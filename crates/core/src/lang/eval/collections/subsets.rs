//! `subsets(S)` and `subsets(S, k)`: the smaller first, and then in the order of `S`.

use std::ops::ControlFlow::{self, Break, Continue};

use smallvec::SmallVec;

use super::{Fill, fill, pushed};
use crate::error::Span;
use crate::lang::eval::compile::{Code, Compiler};
use crate::lang::eval::frame::Frame;
use crate::lang::operation::Operation;

#[derive(Clone)]
pub(in crate::lang::eval) struct Subsets {
    members: Fill,
    size: Option<Code>,
    /// Whether a choice may be left out if an equal one was made already.
    skips_repeats: bool,
}

impl Subsets {
    pub fn new(compiler: &Compiler, operation: &Operation, skips_repeats: bool) -> Self {
        let members = compiler.compile_members(&operation.arguments[0], &operation.subject);
        Self { members, size: operation.arguments.get(1).map(|size| compiler.compile(size)), skips_repeats }
    }

    #[inline(never)]
    pub fn for_each(
        &self,
        frame: &mut Frame,
        mut visit: impl FnMut(&[i64], &mut Frame) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let first = pushed(&self.members, frame);
        let members: SmallVec<[i64; 32]> = frame.pop_from(first, SmallVec::from_slice);
        let (least, most) = match self.size.as_ref().map(|size| usize::try_from(size.run(frame))) {
            None => (0, members.len()),
            Some(Ok(size)) => (size, size.min(members.len())),
            Some(Err(_)) => return Continue(()),
        };
        (least..=most).try_for_each(|size| self.choose(&members, size, |chosen| visit(chosen, frame)))
    }

    #[inline]
    fn choose(
        &self,
        members: &[i64],
        size: usize,
        mut visit: impl FnMut(&[i64]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut places: SmallVec<[usize; 8]> = (0..size).collect();
        let mut chosen: SmallVec<[i64; 8]> = SmallVec::from_slice(&members[..size]);
        let (places, chosen) = (&mut places[..], &mut chosen[..]);
        loop {
            visit(chosen)?;
            let next_place = |at: usize| {
                let mut later = places[at] + 1..=members.len() - size + at;
                later.find(|&place| !self.skips_repeats || members[place] != chosen[at]).map(|place| (at, place))
            };
            let Some((moved, place)) = (0..size).rev().find_map(next_place) else { return Continue(()) };
            for at in moved..size {
                places[at] = place + at - moved;
                chosen[at] = members[places[at]];
            }
        }
    }
}

impl Compiler {
    pub(super) fn all_subsets(&self, operation: &Operation, span: Span) -> Fill {
        let (store, subsets) = (self.store.clone(), Subsets::new(self, operation, false));
        fill(move |frame| {
            let first = frame.stack.len();
            let _ = subsets.for_each(frame, |chosen, frame| {
                frame.stack.push(store.sequence_cell(chosen));
                frame.spend(chosen.len());
                frame.limit_members(first, span);
                if frame.failed() { Break(()) } else { Continue(()) }
            });
        })
    }
}
