//! Rules that are only commands on one number, whose moves can be listed with no state around them.

use super::CompiledRules;
use crate::game::Side;
use crate::lang::eval::Frame;
use crate::lang::model::Target;

pub(crate) struct Commands {
    game: CompiledRules,
    frame: Frame<'static>,
    /// Each player's, as indices into `Game::moves`.
    rules: [Vec<usize>; 2],
}

impl Commands {
    /// `None` unless each move just sets the heap, and nothing but `numbers` and its own conditions can forbid it.
    pub fn new(game: &CompiledRules) -> Option<Self> {
        let are_plain = game.moves.iter().zip(&game.programs).all(|(written, program)| {
            let sets_the_heap = matches!(program.sets[..], [(Target::AnyHeap | Target::NamedHeap(0), _)]);
            sets_the_heap && written.loops.is_empty() && program.replacement.is_none() && !program.passes
        });
        let rules = Side::BOTH.map(|side| {
            (0..game.moves.len()).filter(|&rule| game.moves[rule].player != Some(side.opponent())).collect()
        });
        let applies = are_plain && game.has_only_heaps() && game.endings.is_empty() && game.allowed.is_empty();
        applies.then(|| Self { game: game.clone(), frame: game.frame(), rules })
    }

    /// Writes the other numbers that `side` can make of `heap`. After `None` the [`super::MoveGenerator`] has to be asked.
    #[inline]
    pub fn list(&mut self, heap: i64, side: Side, numbers: &mut Vec<i64>) -> Option<()> {
        let (game, frame) = (&self.game, &mut self.frame);
        numbers.clear();
        frame.heaps.clear();
        frame.heaps.push(heap.into());
        (frame.touched, frame.heap) = (0, heap.into());
        let mut all_fit = true;
        for program in self.rules[side as usize].iter().map(|&rule| &game.programs[rule]) {
            if program.line_condition.iter().chain(&program.condition).all(|condition| condition.holds(frame)) {
                let value = program.sets[0].1.run(frame);
                if !frame.failed() && value != heap.into() && game.numbers.contains(value, frame) {
                    all_fit &= i128::from(value as i64) == value;
                    numbers.push(value as i64);
                }
            }
        }
        frame.finish(all_fit).ok()?.then_some(())
    }
}
