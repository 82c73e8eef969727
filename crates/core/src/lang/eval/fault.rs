//! What can go wrong while an expression is evaluated.

use crate::error::{Halt, Problem, Span};
use crate::message::Message;
use crate::msg;

/// How many function calls one value may take. Without recursion only a deliberately exponential file gets there.
pub(super) const MAX_CALLS: u32 = 20_000_000;

#[derive(Clone, Debug)]
pub(crate) enum FaultKind {
    Overflow,
    DivisionByZero,
    Uneven(i128, i128),
    UnevenRoot,
    NegativePower,
    NegativeArgument(i128),
    TooLargeToFactor,
    EmptySet,
    BadStep(i128),
    NeedsOneHeap(usize),
    NeedsTwoHeaps(usize),
    TooManyCalls,
    /// An index, and the length of what it indexes.
    OutOfRange(i128, usize),
    /// An operation on collections that has no result.
    Invalid(Box<Message>),
    /// `moves_to_win` of a drawn start.
    NoValue,
    /// A question asked about something that is not settled yet.
    Unsettled,
    Halt(Halt),
}

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub kind: FaultKind,
    pub span: Span,
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        let at = |message| Problem::at(fault.span, message);
        Halt::from(match fault.kind {
            FaultKind::Halt(halt) => return halt,
            FaultKind::Overflow => at(msg!("overflow")),
            FaultKind::DivisionByZero => at(msg!("division-by-zero")).help(msg!("guard-with-if")),
            FaultKind::Uneven(a, b) => at(msg!("uneven-division", a = a, b = b)),
            FaultKind::UnevenRoot => at(msg!("uneven-root")).help(msg!("uneven-root-help")),
            FaultKind::NegativePower => at(msg!("negative-power")).help(msg!("guard-with-if")),
            FaultKind::NegativeArgument(value) => {
                at(msg!("negative-argument", value = value)).help(msg!("guard-with-if"))
            }
            FaultKind::TooLargeToFactor => at(msg!("too-large-to-factor")),
            FaultKind::EmptySet => at(msg!("empty-set")).help(msg!("guard-with-if")),
            FaultKind::BadStep(step) => at(msg!("bad-step", step = step)),
            FaultKind::NeedsOneHeap(count) => {
                at(msg!("needs-one-heap", count = count)).help(msg!("needs-one-heap-help"))
            }
            FaultKind::NeedsTwoHeaps(count) => {
                at(msg!("needs-two-heaps", count = count)).help(msg!("needs-two-heaps-help"))
            }
            FaultKind::TooManyCalls => at(msg!("too-many-calls", limit = MAX_CALLS)),
            FaultKind::OutOfRange(index, length) => at(msg!("index-out-of-range", index = index, length = length)),
            FaultKind::Invalid(message) => at(*message),
            FaultKind::NoValue | FaultKind::Unsettled => at(msg!("no-value")),
        })
    }
}
