//! Making proofs of a solution's winners, and a solution of a checked proof.
//!
//! The solver drops its tables as soon as it can, so a proof is made from the winners alone, by working on them again.

mod draft;
pub(super) mod table;

use std::sync::Arc;

use super::method::Effort;
use super::solution::{Solution, Winner};
use crate::error::{Error, Halt, Problem};
use crate::game::DynGame;
use crate::lang::Rules;
use crate::lang::eval::Compiler;
use crate::lang::starts::{GameStarts, Starts};
use crate::limits::{Budget, Limits, Stop};
use crate::message::Message;
use crate::msg;
use crate::proof::{self, Claim, Failure};
use crate::solve::MethodName;
pub(super) use draft::Draft;

const CLAIMS: [(Winner, Claim); 4] = [
    (Winner::First, Claim::FirstWins),
    (Winner::Second, Claim::SecondWins),
    (Winner::Draw, Claim::Draw),
    (Winner::Over, Claim::Over),
];

/// Certificates of who wins, for [`verify`] to check.
#[derive(Clone, Debug)]
pub struct Proof {
    text: Option<String>,
    proved: usize,
    unproved: usize,
    stop: Option<Stop>,
}

impl Proof {
    /// The proof as a file holds it. `None` if no start has a certificate.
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
    /// Makes a certificate for each settled start, as far as the limits allow. They count from this call.
    ///
    /// The starts must be the rules' own.
    pub fn prove(&self, limits: &Limits) -> Result<Proof, Error> {
        if self.rules.given_starts().is_none() && self.starts.lines.iter().any(|line| line.span.is_none()) {
            return Err(self.rules.error(Problem::new(msg!("proof-needs-own-starts"))));
        }
        let budget = Budget::new(limits);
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

/// What [`verify`] finds.
pub enum Verification {
    /// Every claim holds. The starts that the proof says nothing about are unknown.
    Accepted(Box<Solution>),
    /// The reason why it is no proof for these rules.
    Rejected(Message),
}

/// Checks a proof against the rules' own legal moves. A limit that is reached first is an error.
///
/// ```
/// use lastmove_core::{Limits, Options, Rules, Verification};
///
/// let (rules, limits) = (Rules::parse("start: 3, 4, 5\nmoves: -1, -2, -3")?, Limits::default());
/// let proof = lastmove_core::solve(&rules, &Options::default(), &limits)?.prove(&limits)?;
/// let bytes = proof.text().unwrap().as_bytes();
/// assert!(matches!(lastmove_core::verify(&rules, bytes, &limits)?, Verification::Accepted(_)));
///
/// let others = Rules::parse("start: 3, 4, 5\nmoves: -1, -2")?;
/// assert!(matches!(lastmove_core::verify(&others, bytes, &limits)?, Verification::Rejected(_)));
/// # Ok::<(), lastmove_core::Error>(())
/// ```
pub fn verify(rules: &Rules, proof: &[u8], limits: &Limits) -> Result<Verification, Error> {
    let budget = Budget::new(limits);
    let compiler = Compiler::new(rules, &budget);
    let starts = Arc::new(Starts::of_rules(&compiler).map_err(|halt| halt.into_error(rules))?);
    let claims = match proof::check(&compiler, &starts, proof) {
        Ok(claims) => claims,
        Err(Failure::Rejected(reason)) => return Ok(Verification::Rejected(reason)),
        Err(Failure::Halt(halt)) => return Err(halt.into_error(rules)),
    };
    let winner_of = |claim: Claim| CLAIMS.iter().find(|pair| pair.1 == claim).map_or(Winner::Unknown, |pair| pair.0);
    Ok(Verification::Accepted(Box::new(Solution {
        rules: rules.clone(),
        starts,
        winners: claims.into_iter().map(winner_of).collect(),
        details: Vec::new(),
        answers: Vec::new(),
        warnings: Vec::new(),
        methods: vec![MethodName::CheckedProof],
        effort: Effort::default(),
        seconds: budget.elapsed(),
        stop: None,
    })))
}
