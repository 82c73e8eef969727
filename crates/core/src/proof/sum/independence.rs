//! The checker's test that a game is a sum: each move reads and changes one heap, and the game ends only when no heap
//! can move.

use std::ops::ControlFlow::{Break, Continue};

use crate::error::{Halt, Span};
use crate::game::{MoveResult, Outcome, Side, State, header};
use crate::lang::compiled::{CompiledRules, MoveGenerator};
use crate::lang::eval::reads::Parts;
use crate::lang::expr::{Aggregate, Comparison, Expr, ExprKind, Set, SetKind};
use crate::lang::model::{Move, Numbers, Target};

/// The moves of one heap, or of all where they are alike.
pub(in crate::proof) struct Summand {
    /// A game with those moves alone.
    pub game: CompiledRules,
    generator: MoveGenerator,
    /// The heap's place in `cells`, where the other heaps are only there to be left alone.
    place: usize,
    cells: Vec<i64>,
}

impl Summand {
    fn new(game: CompiledRules, place: usize, heap_count: usize) -> Self {
        Self { generator: MoveGenerator::new(&game), game, place, cells: vec![0; 1 + heap_count] }
    }

    /// The same heap with only this move.
    pub fn with_only(&self, written: &Move) -> Self {
        Self::new(self.game.with_only(vec![written.clone()]), self.place, self.cells.len() - 1)
    }

    /// The same heap with no largest number, so that no move which adds counters is hidden.
    pub fn with_numbers_from(&self, least: i128) -> Option<Self> {
        let span = Span::default();
        let from = Some(Expr { kind: ExprKind::Const(least), span });
        let set = Set { kind: SetKind::Range { from, to: None, step: None }, span };
        let open = self.game.with_rules(|model| model.numbers = Some(Numbers { set, condition: None })).ok()?;
        Some(Self::new(open.with_only(self.game.moves.clone()), self.place, self.cells.len() - 1))
    }

    /// Where the heaps are of different kinds, the others need values of their own.
    pub fn put_among(&mut self, heaps: &[i64]) {
        self.cells[1..].iter_mut().zip(heaps).for_each(|(cell, &heap)| *cell = heap);
    }

    pub fn allows(&mut self, heap: i64) -> Result<bool, Halt> {
        self.generator.allows_number(heap.into())
    }

    /// Visits what each of a player's moves leaves of the heap, while `visit` says to go on. `None` is too large to hold.
    pub fn options(
        &mut self,
        heap: i64,
        side: Side,
        mut visit: impl FnMut(Option<&[i64]>) -> bool,
    ) -> Result<(), Halt> {
        let (place, others) = (self.place, self.cells.len() - 2);
        if self.game.rules().has_integer_positions() {
            self.cells.fill(heap);
        }
        self.cells[1 + place] = heap;
        self.cells[0] = header(others + 1, side);
        self.generator.for_each(State(&self.cells), |step| {
            let fits = step.after == MoveResult::Continues;
            let left = fits.then(|| &step.state.heaps()[place..][..step.heaps.len() - others]);
            match step.touched.is_some_and(|touched| touched != place) || visit(left) {
                true => Continue(()),
                false => Break(()),
            }
        })
    }
}

/// `None` unless the starts of so many heaps are sums. One summand serves heaps that are alike.
pub(in crate::proof) fn summands(game: &CompiledRules, heap_count: usize) -> Result<Option<Vec<Summand>>, Halt> {
    let is_alone = heap_count == 1 && !game.splits();
    let is_sum = game.has_only_heaps()
        && !game.model().bans.revisit
        && game.allowed.is_empty()
        && game.moves.iter().all(|written| acts_on_one_heap(written, is_alone))
        && game.endings.iter().all(|ending| holds_just_at_bottom(game, &ending.condition, heap_count, is_alone));
    if !is_sum {
        return Ok(None);
    }
    let (count, mut summands) = (if game.heaps_are_alike { 1 } else { heap_count.max(1) }, Vec::new());
    for place in 0..count {
        game.budget().check()?;
        let is_own = |written: &&Move| written.actions[0].kind.target() == Some(Target::NamedHeap(place));
        let own = game.moves.iter().filter(|written| is_own(written) || is_on_any_heap(written));
        let (mut summand, mut can_move) = (Summand::new(game.with_only(own.cloned().collect()), place, count), false);
        // An ending line may cut no play short.
        for side in Side::BOTH.into_iter().filter(|_| !game.endings.is_empty()) {
            let Ok(bottom) = game.numbers.bounds.low.try_into() else { return Ok(None) };
            summand.options(bottom, side, |_| !std::mem::replace(&mut can_move, true))?;
        }
        if can_move {
            return Ok(None);
        }
        summands.push(summand);
    }
    Ok(Some(summands))
}

/// The result for a player who is to move when every heap is the least of `numbers`.
pub(in crate::proof) fn result_at_bottom(game: &CompiledRules, side: Side) -> Option<Outcome> {
    Some(game.endings.first()?.result.for_mover(side.opponent()).reversed())
}

fn is_on_any_heap(written: &Move) -> bool {
    written.actions[0].kind.target() == Some(Target::AnyHeap)
}

fn acts_on_one_heap(written: &Move, is_alone: bool) -> bool {
    let [action] = &written.actions[..] else { return false };
    let named = match action.kind.target() {
        Some(Target::AnyHeap) => None,
        Some(Target::NamedHeap(index)) => Some(index),
        _ => return false,
    };
    !Parts::default().with_move(written).any(&|kind| match *kind {
        ExprKind::Heap => named.is_some(),
        ExprKind::NamedHeap(index) => named != Some(index) && !is_alone,
        ExprKind::OnlyHeap | ExprKind::Aggregate(_) => !is_alone,
        _ => kind.is_position(),
    })
}

/// Whether the condition says that every heap is the least of `numbers`, as `total = 0` or `a <= 1 and b <= 1` may.
fn holds_just_at_bottom(game: &CompiledRules, condition: &Expr, heap_count: usize, is_alone: bool) -> bool {
    let bottom = game.numbers.bounds.low;
    let clauses = if let ExprKind::And(all) = &condition.kind { &all[..] } else { std::slice::from_ref(condition) };
    // The heap that a clause holds down, or none if it holds them all.
    let heap_of = |clause: &Expr| {
        let ExprKind::Compare(measure, links) = &clause.kind else { return None };
        let most = match &links[..] {
            [(Comparison::Equal | Comparison::LessOrEqual, bound)] => bound.constant()?,
            [(Comparison::Less, bound)] => bound.constant()?.checked_sub(1)?,
            _ => return None,
        };
        let (heap, least) = match measure.kind {
            ExprKind::NamedHeap(index) => (Some(index), bottom),
            ExprKind::Aggregate(Aggregate::Largest) => (None, bottom),
            ExprKind::Aggregate(Aggregate::Total) if bottom == 0 || !game.splits() => {
                (None, bottom.checked_mul(heap_count as i128)?)
            }
            ExprKind::OnlyHeap | ExprKind::Aggregate(_) if is_alone => (None, bottom),
            _ => return None,
        };
        (least == most).then_some(heap)
    };
    let Some(heaps) = clauses.iter().map(heap_of).collect::<Option<Vec<_>>>() else { return false };
    heaps.contains(&None) || (0..heap_count).all(|place| heaps.contains(&Some(place)))
}
