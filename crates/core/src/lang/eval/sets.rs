//! Compiled sets: their members in order, and the test for membership.

use std::sync::Arc;

use hashbrown::HashSet;

use super::arithmetic::digits;
use super::collections::{Fill, pushed};
use super::compile::{Code, Compiler, failing};
use super::fault::FaultKind;
use super::fold::ConstantFolder;
use super::frame::Frame;
use super::primes::list_divisors;
use crate::error::Span;
use crate::lang::expr::{Expr, Set, SetKind};

/// `count` values from `first`, a positive `step` apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progression {
    pub first: i128,
    pub step: i128,
    pub count: u128,
}

impl Progression {
    /// Wrapping gives the right value here, since the member itself fits.
    #[inline]
    pub fn nth(self, index: u128) -> i128 {
        self.first.wrapping_add(self.step.wrapping_mul(index as i128))
    }
}

/// The members of a set. Tuples lie one after another.
pub(super) enum Members<'a> {
    Range(Progression),
    Listed(&'a [i128]),
}

pub(crate) struct SetCode {
    form: Form,
    span: Span,
}

enum Form {
    Range { from: Code, to: Code, step: Code },
    Constant { members: Vec<i128>, sorted: Vec<i128> },
    Computed { members: Vec<Code>, width: usize },
    Divisors(Code),
    Digits(Code),
    Of(Fill),
}

impl Compiler {
    pub(super) fn compile_set(&self, set: &Set) -> Arc<SetCode> {
        let or = |expr: &Option<Expr>, default| expr.as_ref().map_or(Code::Const(default), |expr| self.compile(expr));
        let form = match &set.kind {
            &SetKind::Named(index) => return self.sets[index].get_or_init(|| self.compile_named_set(index)).clone(),
            SetKind::Range { from, to, step } => {
                Form::Range { from: or(from, i128::MIN), to: or(to, i128::MAX), step: or(step, 1) }
            }
            SetKind::List(members) => listed(self.compile_all(members), 1),
            SetKind::Tuples(tuples) => listed(
                tuples.iter().flat_map(|tuple| self.compile_all(tuple)).collect(),
                tuples.first().map_or(1, Vec::len),
            ),
            SetKind::Divisors(number) => Form::Divisors(self.compile(number)),
            SetKind::Digits(number) => Form::Digits(self.compile(number)),
            SetKind::Of(whole, of) => Form::Of(self.compile_members(whole, of)),
        };
        Arc::new(SetCode { form, span: set.span })
    }

    fn compile_named_set(&self, index: usize) -> Arc<SetCode> {
        let mut set = self.model().sets[index].clone();
        match ConstantFolder::new(self, None).fold_set(&mut set) {
            Ok(()) => self.compile_set(&set),
            Err(halt) => Arc::new(SetCode {
                form: Form::Computed { members: vec![failing(halt, set.span)], width: 1 },
                span: set.span,
            }),
        }
    }
}

fn listed(members: Vec<Code>, width: usize) -> Form {
    let constant = |code: &Code| if let Code::Const(value) = code { Some(*value) } else { None };
    let Some(mut members) = members.iter().map(constant).collect::<Option<Vec<_>>>() else {
        return Form::Computed { members, width };
    };
    drop_repeats(&mut members, width);
    let mut sorted = members.clone();
    sorted.sort_unstable();
    Form::Constant { members, sorted }
}

/// Keeps the first of equal tuples.
fn drop_repeats(members: &mut Vec<i128>, width: usize) {
    const FEW: usize = 32;
    if members.len() > FEW {
        let (listed, mut seen) = (std::mem::take(members), HashSet::new());
        members.extend(listed.chunks(width).filter(|tuple| seen.insert(*tuple)).flatten());
        return;
    }
    let mut kept = 0;
    for at in (0..members.len()).step_by(width) {
        if !members[..kept].chunks(width).any(|tuple| *tuple == members[at..at + width]) {
            members.copy_within(at..at + width, kept);
            kept += width;
        }
    }
    members.truncate(kept);
}

impl SetCode {
    /// Calls `body` with the members. After a fault there are none.
    pub(super) fn with_members<T>(&self, frame: &mut Frame, body: impl FnOnce(Members, &mut Frame) -> T) -> T {
        match &self.form {
            Form::Range { from, to, step } => body(Members::Range(self.progression([from, to, step], frame)), frame),
            Form::Constant { members, .. } => body(Members::Listed(members), frame),
            _ => {
                let mut buffer = frame.spare_buffers.pop().unwrap_or_default();
                frame.within_call(self.span, |frame| self.list(&mut buffer, frame));
                let value = body(Members::Listed(if frame.failed() { &[] } else { &buffer }), frame);
                buffer.clear();
                frame.spare_buffers.push(buffer);
                value
            }
        }
    }

    fn progression(&self, parts: [&Code; 3], frame: &mut Frame) -> Progression {
        let [first, last, step] =
            frame.within_call(self.span, |frame| parts.map(|part| part.run(frame))).unwrap_or([0; 3]);
        if step < 1 {
            frame.fail(FaultKind::BadStep(step), self.span);
        }
        let count = match step {
            _ if frame.failed() || first > last => 0,
            1 => last.abs_diff(first).saturating_add(1),
            _ => last.abs_diff(first) / step as u128 + 1,
        };
        Progression { first, step, count }
    }

    fn list(&self, buffer: &mut Vec<i128>, frame: &mut Frame) {
        match &self.form {
            Form::Computed { members, width } => {
                buffer.extend(members.iter().map(|member| member.run(frame)));
                drop_repeats(buffer, *width);
            }
            Form::Divisors(number) => {
                if let Err(kind) = list_divisors(number.run(frame), buffer) {
                    frame.fail(kind, self.span);
                }
                // Factoring a large number is long work for one step.
                if buffer.last().is_some_and(|&number| number > 1 << 40) {
                    frame.check_clock();
                }
            }
            Form::Digits(number) => {
                buffer.extend(digits(number.run(frame)));
                buffer.reverse();
                drop_repeats(buffer, 1);
            }
            Form::Of(members) => {
                let first = pushed(members, frame);
                buffer.extend(frame.stack.drain(first..).map(i128::from));
            }
            Form::Range { .. } | Form::Constant { .. } => {}
        }
    }

    pub(super) fn contains(&self, value: i128, frame: &mut Frame) -> bool {
        if let Form::Constant { sorted, .. } = &self.form {
            return sorted.binary_search(&value).is_ok();
        }
        self.with_members(frame, |members, _| match members {
            Members::Listed(members) => members.contains(&value),
            Members::Range(Progression { first, step: 1, count }) => value >= first && value.abs_diff(first) < count,
            Members::Range(Progression { first, step, count }) => {
                let (distance, step) = (value.abs_diff(first), step as u128);
                count > 0 && value >= first && distance.is_multiple_of(step) && distance / step < count
            }
        })
    }

    /// The least and the greatest member.
    pub(super) fn ends(&self, frame: &mut Frame) -> Option<[i128; 2]> {
        self.with_members(frame, |members, _| match members {
            Members::Range(range) => Some([range.first, range.nth(range.count.checked_sub(1)?)]),
            Members::Listed(members) => Some([*members.iter().min()?, *members.iter().max()?]),
        })
    }
}
