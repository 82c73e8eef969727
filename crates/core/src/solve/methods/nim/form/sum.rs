//! Tells when a position is a sum: each move reads and changes one heap, and nothing else links the heaps.

use crate::game::{EndingResult, Outcome, Side, State, header};
use crate::lang::compiled::{CompiledRules, MoveGenerator};
use crate::lang::expr::{Aggregate, Comparison, Expr, ExprKind};
use crate::lang::model::{ActionKind, Model, Move, Target};

/// A game as independent heaps.
#[derive(Clone)]
pub(crate) struct Sum {
    /// Games of one heap, with no endings: one for all heaps, or one for each where named heaps differ.
    pub parts: Vec<CompiledRules>,
    /// For each player, whether he wins if he is to move when every heap is as low as it can be.
    pub wins_at_bottom: [bool; 2],
    /// Whether a player wins if he cannot move anywhere else.
    pub stuck_wins: bool,
}

impl Sum {
    /// Which of the parts the heap at this place plays.
    pub fn part_of(&self, place: usize) -> usize {
        place.min(self.parts.len() - 1)
    }

    /// Whether both have the same moves and whoever moves last wins.
    pub fn is_normal(&self) -> bool {
        self.is_impartial() && !self.stuck_wins && self.wins_at_bottom == [false; 2]
    }

    pub fn is_impartial(&self) -> bool {
        self.parts.iter().all(|part| !part.turn_matters)
    }
}

const FEW_PARTS: usize = 64;

impl CompiledRules {
    /// The game from starts of so many heaps as a sum, if it is one.
    ///
    /// With many parts a stop also gives `None`, so check the budget before calling the game no sum.
    pub(in crate::solve) fn as_sum(&self, heap_count: usize) -> Option<Sum> {
        let model = self.model();
        let EndingResult::ForMover(stuck) = model.stuck else { return None };
        if !self.has_only_heaps() || model.bans.revisit || !self.allowed.is_empty() || stuck == Outcome::Draw {
            return None;
        }
        let alone = heap_count == 1 && !self.splits();
        let part_count = if self.heaps_are_alike { 1 } else { heap_count.max(1) };
        let parts = (0..part_count).map(|place| self.part(place, alone)).collect::<Option<Vec<_>>>()?;
        let stuck_wins = stuck == Outcome::Win;
        if !self.endings.iter().all(|ending| self.holds_only_at_bottom(&ending.condition, heap_count, alone)) {
            return None;
        }
        let wins_at_bottom = match self.endings.first() {
            None => [stuck_wins; 2],
            Some(ending) => {
                let outcomes = Side::BOTH.map(|side| ending.result.for_mover(side.opponent()));
                if ending.result == EndingResult::ForMover(Outcome::Draw)
                    || !parts.iter().all(CompiledRules::rests_at_bottom)
                {
                    return None;
                }
                outcomes.map(|for_last_mover| for_last_mover == Outcome::Loss)
            }
        };
        Some(Sum { parts, wins_at_bottom, stuck_wins })
    }

    /// The moves of the heap at `place`, rewritten as moves of any one heap. `alone` if no other heap ever exists.
    fn part(&self, place: usize, alone: bool) -> Option<CompiledRules> {
        // Each part reads all the moves, which with very many named heaps outlasts any limit.
        if place >= FEW_PARTS {
            self.budget().check().ok()?;
        }
        let mut moves = Vec::new();
        for written in &self.moves {
            let [action] = &written.actions[..] else { return None };
            let named = match action.kind.target()? {
                Target::AnyHeap => None,
                Target::NamedHeap(index) if index == place => Some(index),
                Target::NamedHeap(_) => continue,
                Target::OtherHeap | Target::Memory(_) => return None,
            };
            moves.push(on_any_heap(written.clone(), &|kind| match kind {
                ExprKind::Heap => named.is_none(),
                ExprKind::NamedHeap(index) if named == Some(*index) => true,
                ExprKind::NamedHeap(_) | ExprKind::OnlyHeap | ExprKind::Aggregate(_) => alone,
                _ => false,
            })?);
        }
        if self.rules().has_integer_positions() {
            return Some(self.with_only(moves));
        }
        let own_type = self.model().types.heap(place).clone();
        let alone =
            |model: &mut Model| (model.moves, model.heap_names, model.types.heaps) = (moves, vec![], vec![own_type]);
        self.with_rules(alone).ok().filter(|_| self.endings.is_empty())
    }

    /// Whether neither player can move from the least of `numbers`.
    fn rests_at_bottom(&self) -> bool {
        let Ok(bottom) = i64::try_from(self.numbers.bounds.low) else { return false };
        let mut generator = MoveGenerator::new(self);
        Side::BOTH.into_iter().all(|side| matches!(generator.has_move(State(&[header(1, side), bottom])), Ok(false)))
    }

    /// Whether the condition is true when all heaps are the least of `numbers`, and never else.
    fn holds_only_at_bottom(&self, condition: &Expr, heap_count: usize, alone: bool) -> bool {
        let bottom = self.numbers.bounds.low;
        let clauses =
            if let ExprKind::And(clauses) = &condition.kind { &clauses[..] } else { std::slice::from_ref(condition) };
        let (mut covers_all, mut named) = (false, Vec::new());
        for clause in clauses {
            let Some((measure, most)) = upper_bound(clause) else { return false };
            let least = match *measure {
                ExprKind::NamedHeap(index) => {
                    named.push(index);
                    Some(bottom)
                }
                ExprKind::Aggregate(Aggregate::Total) if bottom == 0 || !self.splits() => {
                    bottom.checked_mul(heap_count as i128)
                }
                ExprKind::Aggregate(Aggregate::Largest) => Some(bottom),
                ExprKind::OnlyHeap | ExprKind::Aggregate(_) if alone => Some(bottom),
                _ => None,
            };
            if least != Some(most) {
                return false;
            }
            covers_all |= !matches!(measure, ExprKind::NamedHeap(_));
        }
        covers_all || (0..heap_count).all(|place| named.contains(&place))
    }
}

/// Reads `measure <= most`, also as `<` or as `=`, which say the same where `most` is the least that it can be.
fn upper_bound(condition: &Expr) -> Option<(&ExprKind, i128)> {
    let ExprKind::Compare(measure, links) = &condition.kind else { return None };
    let [(comparison, bound)] = &links[..] else { return None };
    match comparison {
        Comparison::Equal | Comparison::LessOrEqual => Some((&measure.kind, bound.constant()?)),
        Comparison::Less => Some((&measure.kind, bound.constant()?.checked_sub(1)?)),
        _ => None,
    }
}

/// `None` if the move reads anything of the position but what `is_own_heap` accepts.
fn on_any_heap(mut written: Move, is_own_heap: &impl Fn(&ExprKind) -> bool) -> Option<Move> {
    let action = &mut written.actions[0];
    if let ActionKind::Change(target, _) | ActionKind::Assign(target, _) | ActionKind::Replace { target, .. } =
        &mut action.kind
    {
        *target = Target::AnyHeap;
    }
    let mut unseen = written.exprs_mut();
    while let Some(expr) = unseen.pop() {
        if expr.kind.is_position() {
            expr.kind = is_own_heap(&expr.kind).then_some(ExprKind::Heap)?;
        }
        unseen.extend(expr.children_mut());
    }
    Some(written)
}
