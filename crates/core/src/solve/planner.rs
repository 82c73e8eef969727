//! Picking the methods that suit a game's form.

use super::method::Method;
use crate::error::Halt;
use crate::game::starts::GameStarts;

/// The methods for a game, in the order of their turns: those for special forms first.
pub(crate) fn methods_for(starts: &GameStarts) -> Result<Vec<Box<dyn Method>>, Halt> {
    let mut methods: Vec<Box<dyn Method>> = Vec::new();
    methods.extend(super::nim::methods(starts));
    Ok(methods)
}
