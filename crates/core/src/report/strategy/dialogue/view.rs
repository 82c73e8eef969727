//! A game in progress as the web page lays it out.

use serde_json::{Value, json};

use super::Play;
use crate::error::{Error, Halt};
use crate::game::Side;
use crate::lang::compiled::MoveGenerator;
use crate::msg;
use crate::report::strategy::{Phrasing, Style};
use crate::report::words::printable;
use crate::strategy::diagram::Diagram;
use crate::strategy::moves::Move;

const MAX_BOARD_NUMBERS: i128 = 400;

impl Play {
    /// The moves so far, the legal ones and, under `forbid: revisit`, the board.
    #[doc(hidden)]
    pub fn view(&self, style: &Style) -> Result<Value, Error> {
        self.view_in(Phrasing { rules: &self.rules, style }).map_err(|halt| halt.into_error(&self.rules))
    }

    /// Makes the moves of a saved game, each given by its command and the position after it, as they are printed.
    /// It stops at the first that is not legal. It comes before [`Self::begin`].
    pub fn replay<'a>(&mut self, steps: impl IntoIterator<Item = [&'a str; 2]>) -> Result<(), Error> {
        let (phrasing, playthrough) =
            (Phrasing { rules: &self.rules, style: &Style::default() }, &mut self.playthrough);
        let replay = || {
            for [command, position] in steps {
                let mut candidates = playthrough.legal_moves()?.moves;
                candidates.retain(|each| phrasing.position(&each.position()) == position);
                if candidates.is_empty() && playthrough.ending.is_none() {
                    // The move may lie beyond those that are listed.
                    candidates.extend(playthrough.read(position)?.ok().or(playthrough.read(command)?.ok()));
                }
                let Some(chosen) = candidates.into_iter().min_by_key(|each| each.command != command) else { break };
                playthrough.make(chosen)?;
            }
            Ok(())
        };
        replay().map_err(|halt: Halt| halt.into_error(&self.rules))
    }

    fn view_in(&self, phrasing: Phrasing) -> Result<Value, Halt> {
        let playthrough = &self.playthrough;
        let mut legal = playthrough.legal_moves()?;
        let is_users_turn = playthrough.mover() == self.user;
        legal.moves.retain(|_| is_users_turn);
        let step = |each: &Move, side: Side| {
            json!({
                "player": phrasing.player(side),
                "side": if side == Side::First { "first" } else { "second" },
                "command": printable(&each.command),
                "position": phrasing.position(&each.position()),
            })
        };
        let now = playthrough.position().heaps;
        let cells_of = |each: &Move| {
            json!(
                Diagram::of(&self.rules, &each.successor.heaps, Some(&now))
                    .as_ref()
                    .map(Diagram::changed)
                    .unwrap_or_default()
            )
        };
        let played = playthrough.played.iter().zip(Side::BOTH.into_iter().cycle());
        Ok(json!({
            "user": phrasing.player(self.user),
            "start": phrasing.start(&playthrough.solved.start_position(), &playthrough.solved.parameters),
            "played": played.map(|(each, side)| step(each, side)).collect::<Value>(),
            "position": phrasing.position(&playthrough.position()),
            "moves": legal.moves.iter().map(|each| step(each, self.user)).collect::<Value>(),
            "listsAllMoves": legal.is_whole,
            "isUsersTurn": is_users_turn,
            "canUndo": playthrough.played.len() > self.user as usize,
            "ending": playthrough.ending.map(|ending| phrasing.say(msg!("play-end", result = phrasing.ending(ending)))),
            "doubt": self.doubt.clone().map(|doubt| phrasing.say(doubt)),
            "diagram": self.diagram().map(|diagram| diagram.view()),
            "cellsOfMoves": legal.moves.iter().map(cells_of).collect::<Value>(),
            "board": self.squares(&legal.moves, phrasing)?,
        }))
    }

    /// Every number where they are few, and otherwise those that are used or can be moved to.
    fn squares(&self, legal: &[Move], phrasing: Phrasing) -> Result<Option<Value>, Halt> {
        let Some(used) = self.playthrough.used() else { return Ok(None) };
        let (game, now) = (self.playthrough.solved.game(), self.playthrough.position().heaps);
        let mut all: Vec<_> = used.iter().chain(legal.iter().map(|each| &each.successor.heaps)).cloned().collect();
        if let Some(game) = game.integer_heaps()
            && let bounds = game.numbers.bounds
            && now.len() == 1
            && bounds.high.saturating_sub(bounds.low) < MAX_BOARD_NUMBERS
        {
            let mut mover = MoveGenerator::new(game);
            for number in bounds.low..=bounds.high {
                all.extend(mover.allows_number(number)?.then(|| vec![number]));
            }
        }
        all.sort_unstable();
        all.dedup();
        let square = |heaps: &Vec<i128>| {
            let reached_by = legal.iter().position(|each| each.successor.heaps == *heaps);
            let state = match reached_by {
                _ if *heaps == now => "current",
                Some(_) => "legal",
                None if used.binary_search(heaps).is_ok() => "used",
                None => "free",
            };
            json!({"position": phrasing.heaps(heaps), "state": state, "move": reached_by})
        };
        Ok(Some(all.iter().map(square).collect()))
    }
}
