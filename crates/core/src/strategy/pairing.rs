//! A pairing strategy as it is explained: perhaps a first move, then an answer to wherever the opponent lands.

use super::moves::{self, Move};
use super::solved_game::SolvedGame;
use crate::error::Halt;
use crate::game::{Outcome, Side, State};
use crate::solve::method::Pairs;

pub(crate) struct Pairing {
    pairs: Pairs,
    start: Vec<i64>,
}

impl Pairing {
    /// The start must be settled. `None` also where the game can end other than by the opponent running out of moves.
    pub fn of(solved: &mut SolvedGame, start: State) -> Result<Option<Self>, Halt> {
        let game = solved.game();
        let has_endings = game.compiled().is_some_and(|game| !game.endings.is_empty());
        if has_endings || Side::BOTH.map(|side| game.stuck(side)) != [Outcome::Loss; 2] {
            return Ok(None);
        }
        let pairing = solved.portfolio().pairing(start)?.map(|pairs| Self { pairs, start: start.heaps().to_vec() });
        Ok(pairing.filter(|pairing| pairing.answers().next().is_some()))
    }

    pub fn answerer(&self) -> Side {
        self.pairs.answerer
    }

    fn reply(&self, heaps: &[i64]) -> Option<&[i64]> {
        let place = self.pairs.replies.binary_search_by(|pair| pair[0][..].cmp(heaps)).ok()?;
        Some(&self.pairs.replies[place][1])
    }

    /// The winner's first move, if he begins.
    pub fn opening(&self) -> Option<Vec<i128>> {
        self.reply(&self.start).map(moves::widened)
    }

    /// Each pair once, and whether it serves both ways.
    pub fn answers(&self) -> impl Iterator<Item = ([Vec<i128>; 2], bool)> {
        self.pairs.replies.iter().filter(|[from, _]| *from != self.start).filter_map(|[from, to]| {
            let both_ways = self.reply(to) == Some(from);
            (!both_ways || from < to).then(|| ([moves::widened(from), moves::widened(to)], both_ways))
        })
    }

    /// The winner's move by the pairs.
    pub fn answer(&self, solved: &SolvedGame, state: State) -> Result<Option<Move>, Halt> {
        let Some(heaps) = self.reply(state.heaps()).map(moves::widened) else { return Ok(None) };
        moves::leading_to(solved.game(), state, &heaps, |namer, step| Some(moves::name(namer, step)))
    }
}
