//! What a position can be worth.

pub(crate) mod canonical;
pub(crate) mod misere;
pub(crate) mod verdict;

use crate::game::Side;
use crate::limits::Stop;

/// A store of values that follow from a position's options, and add up as independent games do.
pub(crate) trait Algebra: Send + 'static {
    /// The default is the value of the game with no moves.
    type Value: Copy + Default + Send;

    /// Whether a value takes both players' options. If not, only the first list of options counts.
    const IS_PARTISAN: bool;

    fn of_options(&mut self, options: [&[Self::Value]; 2]) -> Result<Self::Value, Stop>;

    fn add(&mut self, one: Self::Value, other: Self::Value) -> Result<Self::Value, Stop>;

    fn sum(&mut self, terms: &[Self::Value]) -> Result<Self::Value, Stop> {
        terms.iter().try_fold(Self::Value::default(), |sum, &term| self.add(sum, term))
    }

    /// The value with the players exchanged.
    fn negative(&mut self, value: Self::Value) -> Result<Self::Value, Stop>;

    /// Whether the player to move wins the sum. `None` if the work runs out first.
    fn is_won(&mut self, terms: &[Self::Value], mover: Side, work: &mut u64) -> Result<Option<bool>, Stop>;

    /// How much work it has done in all, in steps of about one table lookup.
    fn steps(&self) -> u64;
}

/// The least number that is not among the values. `seen` is working space.
pub(crate) fn mex(values: &[u32], seen: &mut Vec<bool>) -> u32 {
    seen.clear();
    seen.resize(values.len(), false);
    for &value in values {
        if let Some(seen) = seen.get_mut(value as usize) {
            *seen = true;
        }
    }
    seen.iter().take_while(|&&seen| seen).count() as u32
}
