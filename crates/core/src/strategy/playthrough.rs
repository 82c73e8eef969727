//! A game in progress, in which moves are typed or chosen by the solver.

use super::moves::{self, Listing, Move, Position};
use super::refusal::{self, Refusal};
use super::solved_game::{Ending, SolvedGame, winner_of};
use super::typed::Typed;
use crate::error::{Halt, Problem};
use crate::game::{MoveResult, Outcome, Side, State};
use crate::limits::Stop;
use crate::msg;
use crate::solve::Winner;
use crate::values::verdict::{Bounds, Score};

/// So many legal moves are shown, and have numbers.
const MAX_LISTED_MOVES: usize = 200;

pub(crate) struct Playthrough {
    pub solved: SolvedGame,
    pub played: Vec<Move>,
    pub ending: Option<Ending>,
}

/// What the solver makes of the position.
pub(crate) struct Advice {
    pub chosen: Move,
    pub winner: Winner,
    pub moves_to_win: Option<u32>,
    /// The limit that left the winner unknown, and the move a guess.
    pub stop: Option<Stop>,
}

impl Playthrough {
    pub fn new(mut solved: SolvedGame) -> Result<Self, Halt> {
        Ok(Self { ending: solved.ending_at_start()?, solved, played: Vec::new() })
    }

    fn state(&self) -> State<'_> {
        State(self.played.last().map_or(&self.solved.start, |last| &last.successor.cells))
    }

    pub fn mover(&self) -> Side {
        Side::BOTH[self.played.len() % 2]
    }

    pub fn position(&self) -> Position {
        self.played.last().map_or_else(|| self.solved.start_position(), Move::position)
    }

    /// Under `forbid: revisit`, the heaps that have stood, in ascending order.
    pub fn used(&self) -> Option<Vec<Vec<i128>>> {
        let later = self.played.iter().map(|each| each.successor.heaps.clone());
        let mut used: Vec<_> = [self.solved.start_position().heaps].into_iter().chain(later).collect();
        used.sort_unstable();
        self.solved.game().forbids_revisit.then_some(used)
    }

    pub fn legal_moves(&self) -> Result<Listing, Halt> {
        self.solved.game().budget().restart();
        match self.ending {
            Some(_) => Ok(Listing { moves: Vec::new(), is_whole: true }),
            None => moves::list(self.solved.game(), self.state(), MAX_LISTED_MOVES),
        }
    }

    /// The legal move that the text means. `#2` is the second of [`Self::legal_moves`].
    pub fn read(&self, text: &str) -> Result<Result<Move, Refusal>, Halt> {
        if let Some(number) = text.strip_prefix(['#', '№']).and_then(|digits| digits.trim().parse::<usize>().ok()) {
            let chosen = self.legal_moves()?.moves.into_iter().nth(number.wrapping_sub(1));
            return Ok(chosen.ok_or(Refusal::NoSuchMove));
        }
        let (game, typed) = (self.solved.game(), Typed::new(text, &self.solved.rules));
        game.budget().restart();
        let (readings, is_whole) = typed.readings(game, self.state())?;
        let mut meant: Vec<Move> = readings.into_iter().map(|reading| reading.chosen).collect();
        Ok(match &meant[..] {
            [] => Err(match refusal::why(game, self.state(), &typed) {
                Refusal::NoSuchMove if !is_whole => Refusal::NotFound,
                refusal => refusal,
            }),
            [only] if only.successor.after == MoveResult::TooLarge => Err(Refusal::TooLarge),
            [_] => Ok(meant.remove(0)),
            _ => Err(Refusal::Ambiguous(meant)),
        })
    }

    pub fn make(&mut self, chosen: Move) -> Result<(), Halt> {
        self.ending = self.solved.ending(self.mover(), &chosen.successor)?;
        self.played.push(chosen);
        Ok(())
    }

    /// Takes back the player's last move and all after it. Says whether he had made one.
    pub fn take_back(&mut self, player: Side) -> bool {
        let last = (0..self.played.len()).rfind(|ply| Side::BOTH[ply % 2] == player);
        last.inspect(|&ply| {
            self.played.truncate(ply);
            self.ending = None;
        })
        .is_some()
    }

    /// The game must not have ended.
    pub fn advice(&mut self) -> Result<Advice, Halt> {
        let cells = self.state().0.to_vec();
        let state = State(&cells);
        self.solved.refresh(false);
        let settled = self.solved.judge(state).and_then(|verdict| Ok((verdict, self.solved.perfect_move(state)?)));
        let no_move = || Problem::new(msg!("no-move-found"));
        match settled {
            Ok(((outcome, bounds), chosen)) => Ok(Advice {
                chosen: chosen.ok_or_else(no_move)?,
                winner: winner_of(outcome, state.mover()),
                moves_to_win: bounds.moves_to_win(),
                stop: None,
            }),
            Err(Halt::Stop(stop)) if stop != Stop::Cancelled => {
                let chosen = self.guess()?.ok_or_else(no_move)?;
                self.solved.refresh(true);
                Ok(Advice { chosen, winner: Winner::Unknown, moves_to_win: None, stop: Some(stop) })
            }
            Err(halt) => {
                self.solved.refresh(true);
                Err(halt)
            }
        }
    }

    /// The first of the moves that may yet be best, by what is known.
    fn guess(&mut self) -> Result<Option<Move>, Halt> {
        let (candidates, portfolio) = (self.legal_moves()?.moves, self.solved.portfolio());
        Ok(candidates.into_iter().rev().max_by_key(|each| {
            let worth = match each.successor.after {
                MoveResult::Ends(outcome) => Bounds::exact(Score::new(outcome, 1)),
                _ => portfolio.peek(State(&each.successor.cells)).bounds.before(),
            };
            (worth.outcome().unwrap_or(Outcome::Draw), worth.low)
        }))
    }
}
