//! From a checked proof to a [`Solution`].

use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

use super::CLAIMS;
use crate::error::{Error, Halt};
use crate::game::State;
use crate::lang::Rules;
use crate::lang::eval::Compiler;
use crate::lang::starts::GameStarts;
use crate::limits::{Budget, Limits};
use crate::message::Message;
use crate::proof::{self, Claim, Failure, Kept};
use crate::solve::method::{Effort, Method, MethodStatus, Queries};
use crate::solve::solution::Detail;
use crate::solve::{MethodName, Options, Solution, Winner, driver};
use crate::values::verdict::Verdict;

/// What [`verify`] finds.
pub enum Verification {
    /// Every claim holds. The starts that the proof says nothing about are unknown, and the lengths and answers that it
    /// does not show are left out.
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
    verify_with(rules, &Options::default(), proof, limits)
}

/// The same, for a solution that was found with these options. Of them, the starts and `max_detailed_starts` matter.
pub fn verify_with(rules: &Rules, options: &Options, proof: &[u8], limits: &Limits) -> Result<Verification, Error> {
    if let Some(winner) = rules.model().endless_winner {
        let mut verification = verify_with(&rules.with_endless_drawn(), options, proof, limits)?;
        if let Verification::Accepted(solution) = &mut verification {
            solution.decide_endless(rules, winner);
        }
        return Ok(verification);
    }
    let compiler = Compiler::new(rules, &Budget::new(limits));
    let mut solution = driver::unsolved(&compiler, options)?;
    match fill_in(&mut solution, &compiler, options, proof) {
        Ok(()) => Ok(Verification::Accepted(Box::new(solution))),
        Err(Failure::Rejected(reason)) => Ok(Verification::Rejected(reason)),
        Err(Failure::Halt(halt)) => Err(halt.into_error(rules)),
    }
}

fn fill_in(solution: &mut Solution, compiler: &Arc<Compiler>, options: &Options, proof: &[u8]) -> Result<(), Failure> {
    let (accepted, budget) = (proof::check(compiler, &solution.starts, proof)?, compiler.budget());
    let winner_of = |claim: Claim| CLAIMS.iter().find(|pair| pair.1 == claim).map_or(Winner::Unknown, |pair| pair.0);
    solution.winners = accepted.claims.into_iter().map(winner_of).collect();
    let mut kept = accepted.kept;
    if !kept.is_empty() && solution.winners.len() <= options.max_detailed_starts {
        budget.reserve((solution.winners.len() * size_of::<Detail>()) as u64)?;
        solution.details = vec![Detail::default(); solution.winners.len()];
        for runs in solution.starts.games() {
            let Some(kept) = kept.get_mut(&runs[0]) else { continue };
            GameStarts::new(compiler, &solution.starts, &runs)?.try_for_each(|index, start| {
                if matches!(solution.winners[index], Winner::First | Winner::Second) {
                    let (verdict, detail) = (kept.verdict(start)?, &mut solution.details[index]);
                    (detail.moves_to_win, detail.grundy) = (verdict.bounds.moves_to_win(), verdict.grundy);
                }
                Ok::<(), Failure>(())
            })?;
        }
    }
    if options.has_own_starts() && !compiler.model().questions.is_empty() {
        let shared = Arc::new(Mutex::new((kept, None)));
        let method = |starts: &GameStarts<_>| {
            Ok(Box::new(FromProof { run: starts.run_places()[0], shared: shared.clone() }) as _)
        };
        let answered = driver::answer_again(compiler.rules(), budget, &solution.winners, &method);
        shared.lock().ok().and_then(|mut shared| shared.1.take()).map_or(Ok(()), Err)?;
        budget.check()?;
        solution.answers = answered.map_err(Halt::from)?.answers;
        solution.answers.retain(|answer| answer.values.is_some());
    }
    (solution.methods, solution.seconds) = (vec![MethodName::CheckedProof], budget.elapsed());
    Ok(())
}

/// Each game's certificates, and the first fault that was found in them.
type Shared = (HashMap<usize, Kept>, Option<Failure>);

/// The only method when a proof's questions are answered.
struct FromProof {
    /// The first run of its game.
    run: usize,
    shared: Arc<Mutex<Shared>>,
}

impl Method for FromProof {
    fn name(&self) -> MethodName {
        MethodName::CheckedProof
    }

    fn peek(&mut self, state: State) -> Verdict {
        let Ok(mut shared) = self.shared.lock() else { return Verdict::UNKNOWN };
        let (kept, failure @ None) = &mut *shared else { return Verdict::UNKNOWN };
        let verdict = kept.get_mut(&self.run).map_or(Ok(Verdict::UNKNOWN), |kept| kept.verdict(state));
        verdict.map_err(|fault| *failure = Some(fault)).unwrap_or(Verdict::UNKNOWN)
    }

    fn advance(&mut self, _: &Queries, _: u64) -> Result<MethodStatus, Halt> {
        Ok(MethodStatus::Idle)
    }

    fn effort(&self) -> Effort {
        Effort::default()
    }
}
