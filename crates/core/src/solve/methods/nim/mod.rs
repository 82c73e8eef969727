//! The Sprague-Grundy theory: one heap's values by mex, their periods, and sums of heaps by XOR.

mod certify;
mod explorer;
pub(super) mod form;
mod formula;
mod marks;
mod octal;
mod options;
mod outcomes;
mod part;
mod period;
mod redundant_moves;
mod resume;
mod sequence;
mod sieve;
mod subtraction;
mod sums;
mod table;
#[cfg(test)]
mod tests;
mod values;

pub(in crate::solve) use certify::certify;
pub use period::Repeat;
pub use sequence::NimSequence;
pub use values::NimValues;

use self::sieve::OneHeap;
use self::sums::Sums;
use crate::game::DynGame;
use crate::lang::compiled::CompiledRules;
use crate::lang::starts::GameStarts;
use crate::solve::method::Method;
use crate::solve::methods::nim::form::Sum;

/// The methods for the starts whose heaps are independent.
pub(in crate::solve) fn methods(starts: &GameStarts<DynGame>) -> Vec<Box<dyn Method>> {
    let Some(starts) = &starts.integer_heaps() else { return Vec::new() };
    let game = &starts.game;
    let mut counts: Vec<usize> = starts.runs().map(|run| run.heap_count).collect();
    counts.sort_unstable();
    counts.dedup();
    // The rules of a heap that stays alone may also read `total` and the like, so it makes a sum of its own.
    let (alone, several): (Vec<_>, Vec<_>) = counts.into_iter().partition(|&count| count == 1 && !game.splits());
    let mut methods: Vec<Box<dyn Method>> = Vec::new();
    for mut counts in [alone, several] {
        let mut last_sum = None;
        counts.retain(|&count| game.as_sum(count).map(|sum| last_sum = Some(sum)).is_some());
        let Some(sum) = last_sum else { continue };
        let largest = largest_heaps(starts, &sum, &counts);
        let counts = (!game.splits()).then_some(counts);
        let one_heap = (counts.as_deref() == Some(&[1])).then(|| OneHeap::new(game, sum.clone(), largest[0]));
        methods.extend(Sums::new(game, sum, counts, largest).map(|method| Box::new(method) as _));
        methods.extend(one_heap.map(|method| Box::new(method) as _));
    }
    methods
}

/// If so many heaps are a sum under normal play: a game of one heap for them all, or one for each where they differ.
pub(crate) fn nim_summands(game: &CompiledRules, heap_count: usize) -> Option<Vec<CompiledRules>> {
    game.as_sum(heap_count).filter(Sum::is_normal).map(|sum| sum.parts)
}

/// For each part, its largest heap in the starts that have one of these numbers of heaps.
fn largest_heaps(starts: &GameStarts, sum: &Sum, counts: &[usize]) -> Vec<i64> {
    let mut largest = vec![0; sum.parts.len()];
    starts.for_each_extreme(|state| {
        if counts.binary_search(&state.heaps().len()).is_ok() {
            for (place, &heap) in state.heaps().iter().enumerate() {
                let largest = &mut largest[sum.part_of(place)];
                *largest = heap.max(*largest);
            }
        }
    });
    largest
}
