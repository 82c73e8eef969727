//! Making a proof of a solution, and a solution of a checked proof.
//!
//! The solver drops its tables as soon as it can, so a proof is made from the winners alone, by working on them again.

mod answers;
pub(super) mod components;
mod draft;
pub(super) mod table;
mod verify;

use super::solution::{Solution, Winner};
use crate::error::{Error, Halt};
use crate::game::DynGame;
use crate::lang::eval::Compiler;
use crate::lang::starts::GameStarts;
use crate::limits::{Budget, Limits, Stop};
use crate::proof::Claim;
use crate::solve::MethodName;
pub(super) use draft::Draft;
pub use verify::{Verification, verify, verify_with};

const CLAIMS: [(Winner, Claim); 4] = [
    (Winner::First, Claim::FirstWins),
    (Winner::Second, Claim::SecondWins),
    (Winner::Draw, Claim::Draw),
    (Winner::Over, Claim::Over),
];

/// Certificates of who wins, of the lengths of games and of the answers to questions, for [`verify`] to check.
#[derive(Clone, Debug)]
pub struct Proof {
    text: Option<String>,
    proved: usize,
    unproved: usize,
    stop: Option<Stop>,
}

impl Proof {
    /// The proof as a file holds it. `None` if nothing has a certificate.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// How many starts it covers.
    pub fn proved(&self) -> usize {
        self.proved
    }

    /// How many settled starts have no certificate.
    pub fn unproved(&self) -> usize {
        self.unproved
    }

    /// The limit that left some of them without one, if it was a limit.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

impl Solution {
    /// Makes certificates for the settled starts, and then for the answers and the known lengths, as far as the limits
    /// allow. They count from this call.
    pub fn prove(&self, limits: &Limits) -> Result<Proof, Error> {
        let budget = Budget::new(limits);
        if let Some(winner) = self.rules.model().endless_winner {
            return self
                .with_endless_drawn(winner, &budget)
                .map_err(|halt| halt.into_error(&self.rules))?
                .prove(limits);
        }
        let compiler = Compiler::new(&self.rules, &budget);
        let claim_of =
            |winner: &Winner| CLAIMS.iter().find(|pair| pair.0 == *winner).map_or(Claim::Nothing, |pair| pair.1);
        let (mut draft, mut stop) = (Draft::new(self.winners.iter().map(claim_of), &self.rules, &budget)?, None);
        for (number, runs) in (1..).zip(self.starts.games()) {
            draft.begin_game(number);
            let starts = GameStarts::new(&compiler, &self.starts, &runs);
            match starts.and_then(|starts| certify_game(&starts, &self.methods, &mut draft)) {
                Err(Halt::Stop(Stop::Memory)) => stop = Some(Stop::Memory),
                Err(Halt::Stop(reason)) => {
                    stop = Some(reason);
                    break;
                }
                // The solver may have got round a fault in the rules. These starts then go without a certificate.
                Ok(()) | Err(Halt::Problem(_)) => {}
            }
        }
        // The winners are proved in any case, and `verify` shows what else is.
        let _ = answers::certify(self, &compiler, &mut draft);
        let settled = self.winners.len() - Winner::Unknown.count_in(&self.winners);
        let (proved, text) = draft.finish();
        Ok(Proof { text, proved, unproved: settled - proved, stop: stop.filter(|_| proved < settled) })
    }
}

fn certify_game(starts: &GameStarts<DynGame>, methods: &[MethodName], draft: &mut Draft) -> Result<(), Halt> {
    starts.game.budget().check()?;
    let over: Vec<usize> =
        draft.open(starts)?.into_iter().filter(|&index| draft.wanted(index) == Claim::Over).collect();
    draft.claim(&over)?;
    super::planner::certify(starts, methods, draft)
}
