//! Moves of the form `(a*heap + b) // d` with no condition on the position, which deserve their own loops.

use std::ops::ControlFlow::{Break, Continue};

use super::CompiledRules;
use crate::game::Side;
use crate::lang::eval::reads::Parts;
use crate::lang::eval::{Code, Frame};
use crate::lang::expr::{ExprKind, Operator};
use crate::lang::model::{ActionKind, Move, Target};

const MAX_TRIES: usize = 1 << 14;

/// Keeps all arithmetic with a map well within 128 bits.
const MAX_COEFFICIENT: i128 = 1 << 40;

/// `(factor * heap + offset) // divisor`, with a positive factor and divisor, so that it never decreases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AffineMap {
    pub factor: i128,
    pub offset: i128,
    pub divisor: i128,
}

impl AffineMap {
    pub const IDENTITY: Self = Self { factor: 1, offset: 0, divisor: 1 };

    #[inline]
    pub fn of(self, heap: i128) -> i128 {
        let scaled = self.factor * heap + self.offset;
        if self.divisor == 1 { scaled } else { scaled.div_euclid(self.divisor) }
    }

    /// The least heap that is taken to `value` or beyond.
    pub fn least_reaching(self, value: i128) -> i128 {
        let scaled = value * self.divisor - self.offset;
        if self.factor == 1 { scaled } else { (scaled + self.factor - 1).div_euclid(self.factor) }
    }

    fn then(self, operator: Operator, operand: i128) -> Option<Self> {
        let small = |value: i128| value.unsigned_abs() <= MAX_COEFFICIENT as u128;
        let Self { factor, offset, divisor } = self;
        let map = match operator {
            _ if !small(operand) => return None,
            Operator::Add => Self { offset: offset + operand * divisor, ..self },
            Operator::Subtract => Self { offset: offset - operand * divisor, ..self },
            Operator::Multiply if operand > 0 && divisor == 1 => {
                Self { factor: factor * operand, offset: offset * operand, divisor }
            }
            Operator::FloorDivide if operand > 0 => Self { divisor: divisor * operand, ..self },
            _ => return None,
        };
        [map.factor, map.offset, map.divisor].into_iter().all(small).then_some(map)
    }
}

type Links = Vec<(Operator, Code)>;

impl CompiledRules {
    /// All of a player's moves, each as a map for every heap, if they have that form.
    pub fn affine_moves(&self, player: Side, heap_count: usize) -> Option<Vec<Vec<AffineMap>>> {
        let (mut frame, mut moves, mut tries) = (self.frame(), Vec::new(), 0);
        for (written, program) in self.moves.iter().zip(&self.programs) {
            if written.player == Some(player.opponent()) {
                continue;
            }
            let actions = self.links_of_actions(written)?;
            let mut add_moves = |frame: &mut Frame| {
                tries += 1;
                if program.condition.as_ref().is_none_or(|condition| condition.holds(frame)) {
                    for touched in 0..if program.touches_any_heap { heap_count } else { 1 } {
                        let Some(maps) = maps_of_move(&actions, touched, heap_count, frame) else { return Break(()) };
                        moves.push(maps);
                    }
                }
                if tries > MAX_TRIES { Break(()) } else { Continue(()) }
            };
            if program.loops.run(&mut frame, &mut add_moves).is_break() || frame.failed() {
                return None;
            }
        }
        Some(moves)
    }

    fn links_of_actions(&self, written: &Move) -> Option<Vec<(Target, Links)>> {
        let mut fixed = Parts::default().with_loops(&written.loops);
        fixed.exprs.extend(&written.condition);
        if written.line_condition.is_some() || fixed.any(&ExprKind::is_position) {
            return None;
        }
        let links_of = |kind: &ActionKind| {
            let ActionKind::Change(target, value) = kind else { return None };
            let ExprKind::Chain(_, links) = &value.kind else { return None };
            let links = links.iter().map(|(operator, operand)| {
                (!operand.reads_position()).then(|| (*operator, self.compiler.compile(operand)))
            });
            Some((*target, links.collect::<Option<_>>()?))
        };
        written.actions.iter().map(|action| links_of(&action.kind)).collect()
    }
}

fn maps_of_move(
    actions: &[(Target, Links)],
    touched: usize,
    heap_count: usize,
    frame: &mut Frame,
) -> Option<Vec<AffineMap>> {
    let mut maps = vec![AffineMap::IDENTITY; heap_count];
    for (target, links) in actions {
        let heap = match *target {
            Target::AnyHeap => touched,
            Target::NamedHeap(index) => index,
            Target::OtherHeap if heap_count == 2 => 1 - touched,
            Target::OtherHeap | Target::Memory(_) => return None,
        };
        maps[heap] = links
            .iter()
            .try_fold(AffineMap::IDENTITY, |map, (operator, operand)| map.then(*operator, operand.run(frame)))?;
    }
    Some(maps)
}
