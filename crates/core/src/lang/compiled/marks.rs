//! The cells of a state that remember `once` moves, last moves and points.
//!
//! They speak of the player to move and his opponent, never of the first and the second player,
//! so that a game with the same moves for both needs no record of whose turn it is.
//!
//! First comes a cell for each `once` move: bit 0 bars it to the player to move, bit 1 to his opponent.
//! Then come the signatures of the last move and the one before it, as far as a ban needs them.
//! In a game with scores, the lead of the player to move comes last.

use smallvec::SmallVec;

use crate::error::Span;
use crate::lang::eval::{Code, Compiler, FaultKind, Frame};
use crate::lang::expr::{ExprKind, Operator};
use crate::lang::model::{Action, ActionKind, Bans, Move, Once};
use crate::lang::operation::Function;

/// A move as the bans compare it: a number from 1 for its operators, then its operands, padded with zeros.
pub(super) type Signature = SmallVec<[i64; 4]>;

/// Leaves room to add a lead to a score.
pub(crate) const MAX_LEAD: i64 = i64::MAX / 4;

/// An action without its target and operands.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Shape {
    Change(Vec<Operator>),
    Assign,
    Split(usize),
    Octal,
    Replace,
    /// An operator on a whole collection, or the setting of members, by its name in the model.
    Collection(String),
    Pass,
}

struct MoveMarks {
    once: Option<(usize, Once)>,
    shapes_number: i64,
    /// Sorted by shape.
    actions: Vec<(Shape, Vec<Code>)>,
    span: Span,
}

pub(super) struct Marks {
    moves: Vec<MoveMarks>,
    bans: Bans,
    once_count: usize,
    signature_width: usize,
    signature_count: usize,
    has_lead: bool,
}

fn shape_and_operands(compiler: &Compiler, action: &Action) -> (Shape, Vec<Code>) {
    match &action.kind {
        ActionKind::Change(_, value) | ActionKind::Assign(_, value) => match (&action.kind, &value.kind) {
            (ActionKind::Change(..), ExprKind::Chain(_, links)) => {
                let (operators, operands) =
                    links.iter().map(|(operator, operand)| (*operator, compiler.compile(operand))).unzip();
                (Shape::Change(operators), operands)
            }
            (kind, ExprKind::Operation(operation))
                if matches!(kind, ActionKind::Change(..)) || matches!(operation.function, Function::Update { .. }) =>
            {
                let operands = operation.arguments.iter().filter(|operand| operand.span.start != action.span.start);
                (
                    Shape::Collection(format!("{:?}", operation.function)),
                    operands.map(|it| compiler.compile(it)).collect(),
                )
            }
            _ => (Shape::Assign, vec![compiler.compile(value)]),
        },
        ActionKind::Split(parts) => (Shape::Split(parts.len()), compiler.compile_all(parts)),
        ActionKind::SplitInto(parts, _) => (Shape::Split(0), vec![compiler.compile(parts)]),
        ActionKind::Replace { old, new, .. } => (Shape::Replace, vec![compiler.compile(old), compiler.compile(new)]),
        // The place is filled with the number taken.
        ActionKind::Octal(_) => (Shape::Octal, vec![Code::Const(0)]),
        ActionKind::Pass => (Shape::Pass, Vec::new()),
    }
}

impl Marks {
    pub fn new(compiler: &Compiler, moves: &[Move]) -> Self {
        let bans = compiler.model().bans;
        let signature_count = if bans.own_last_move { 2 } else { usize::from(bans.opponents_last_move) };
        let mut marks = Self {
            moves: Vec::new(),
            bans,
            once_count: 0,
            signature_width: 0,
            signature_count,
            has_lead: compiler.model().has_scores(),
        };
        let mut shapes_numbers = hashbrown::HashMap::new();
        for written in moves {
            let compared = if signature_count > 0 { &written.actions[..] } else { &[] };
            let mut actions: Vec<_> = compared.iter().map(|action| shape_and_operands(compiler, action)).collect();
            actions.sort_by(|a, b| a.0.cmp(&b.0));
            let unused_number = shapes_numbers.len() as i64 + 1;
            let shapes: Vec<Shape> = actions.iter().map(|action| action.0.clone()).collect();
            let shapes_number = *shapes_numbers.entry(shapes).or_insert(unused_number);
            let operand_count: usize = actions.iter().map(|action| action.1.len()).sum();
            marks.signature_width = marks.signature_width.max(1 + operand_count);
            let once = written.once.map(|once| (marks.once_count, once));
            marks.once_count += usize::from(once.is_some());
            marks.moves.push(MoveMarks { once, shapes_number, actions, span: written.span });
        }
        marks
    }

    pub fn len(&self) -> usize {
        self.once_count + self.signature_count * self.signature_width + usize::from(self.has_lead)
    }

    pub fn has_lead(&self) -> bool {
        self.has_lead
    }

    pub fn is_used_up(&self, rule: usize, marks: &[i64]) -> bool {
        self.moves[rule].once.is_some_and(|(cell, _)| marks[cell] & 1 != 0)
    }

    pub fn bans_last_moves(&self) -> bool {
        self.signature_count > 0
    }

    /// `taken` is what an octal move takes. The frame holds the position before the move.
    pub fn signature(&self, rule: usize, taken: i128, frame: &mut Frame) -> Signature {
        let written = &self.moves[rule];
        let mut signature = Signature::from_slice(&[written.shapes_number]);
        for alike in written.actions.chunk_by(|a, b| a.0 == b.0) {
            let mut operand_lists: SmallVec<[Signature; 2]> = SmallVec::new();
            for (shape, operands) in alike {
                let values = operands.iter().map(|operand| {
                    let value = if *shape == Shape::Octal { taken } else { operand.run(frame) };
                    i64::try_from(value).unwrap_or_else(|_| frame.fail(FaultKind::Overflow, written.span) as i64)
                });
                operand_lists.push(values.collect());
            }
            // Which heap gets which operand plays no part.
            operand_lists.sort_unstable();
            signature.extend(operand_lists.into_iter().flatten());
        }
        signature.resize(self.signature_width, 0);
        signature
    }

    pub fn repeats(&self, signature: &[i64], marks: &[i64]) -> bool {
        let earlier = |age: usize| &marks[self.once_count + age * self.signature_width..][..self.signature_width];
        self.bans.opponents_last_move && earlier(0) == signature || self.bans.own_last_move && earlier(1) == signature
    }

    /// Appends the marks as they are after the move, and says whether the lead fits in its cell.
    #[inline]
    pub fn write_after(
        &self,
        rule: usize,
        signature: &[i64],
        points: i128,
        marks: &[i64],
        cells: &mut Vec<i64>,
    ) -> bool {
        let first = cells.len();
        cells.extend(marks[..self.once_count].iter().map(|bits| bits >> 1 | (bits & 1) << 1));
        if let Some((cell, once)) = self.moves[rule].once {
            cells[first + cell] |= if once == Once::InAGame { 0b11 } else { 0b10 };
        }
        cells.extend_from_slice(signature);
        let end = self.len() - usize::from(self.has_lead);
        cells.extend_from_slice(&marks[self.once_count..end - signature.len()]);
        let Some(&lead) = marks.get(end) else { return true };
        let lead = points.saturating_add(lead.into());
        cells.push((lead as i64).wrapping_neg());
        lead.unsigned_abs() <= MAX_LEAD as u128
    }
}
