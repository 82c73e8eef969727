//! Guessing for one heap that moves only one way, where the outcomes are periodic between far-apart points.
//!
//! With `+1, *2` and a goal of 10^18 no table shows the pattern, as it changes at half the goal, at a quarter, and so on.
//! But a guess is right on the side of its first failure from which play ends. So a short stretch from there can be
//! solved, and its period taken to hold for all the rest, until no failure is left.

use std::ops::ControlFlow::{Break, Continue};

use super::builder::{Builder, Built, Unbuilt};
use super::dfa::Dfa;
use super::game::{GameAutomata, LinearGame, Subject};
use super::induction::Induction;
use super::termination::Ranking;
use crate::game::{MoveResult, State, header};
use crate::lang::compiled::MoveGenerator;
use crate::lang::linear::{Linear, Predicate, Test};

/// How many heaps are solved after a failure. A period must show twice in them.
const STRETCH: i128 = 128;
const MOST_STRETCHES_WITHOUT_PERIOD: usize = 8;
const MOST_MOVES: usize = 256;

/// It works in base 2.
pub(super) struct Extrapolation {
    pub guess: Dfa,
    /// The way in which heaps are solved, which is against the moves: 1 or -1.
    direction: i128,
    /// How many of the last stretches had none.
    without_period: usize,
}

impl Extrapolation {
    pub fn new(game: &LinearGame, ranking: &Ranking, live: &Dfa) -> Option<Self> {
        let is_ranked_by = |weight| *ranking == Ranking { plies: 1, measures: vec![vec![vec![weight]]] };
        let direction = [1, -1].into_iter().find(|&weight| is_ranked_by(weight))?;
        (game.subject == Subject::Outcomes).then(|| Self { guess: live.clone(), direction, without_period: 0 })
    }

    /// Corrects the guess at its first failure. Says whether it had one.
    pub fn correct(&mut self, builder: &mut Builder, game: &LinearGame, automata: &GameAutomata) -> Built<bool> {
        let failures = Induction { game, automata, guess: &self.guess }.failures(builder)?;
        if failures.is_empty() {
            return Ok(false);
        }
        let first = if self.direction > 0 { failures.member().map(|least| least[0]) } else { greatest(&failures) };
        let first = first.ok_or(Unbuilt::Impossible)?;
        let outputs = self.solve_stretch(game, &automata.live, first).ok_or(Unbuilt::Impossible)?;
        let period = (1..=outputs.len() / 2).find(|&period| outputs[period..] == outputs[..outputs.len() - period]);
        self.without_period = if period.is_some() { 0 } else { self.without_period + 1 };
        if self.without_period > MOST_STRETCHES_WITHOUT_PERIOD {
            return Err(Unbuilt::Impossible);
        }
        let period = period.unwrap_or(outputs.len()) as i128;
        let repeated = builder.explore(vec![0], 0, |&remainder: &i128, states, row| {
            row.extend([0, 1].map(|digit| states.number((2 * remainder + digit) % period)));
            1 + outputs[((remainder - first) * self.direction).rem_euclid(period) as usize]
        })?;
        let distance = Linear::var(0).offset(-first).and_then(|offset| offset.times(self.direction));
        let from_first = Predicate::atom(Test::NotNegative, distance.ok_or(Unbuilt::Impossible)?);
        let repeated = builder.restrict(repeated, &[from_first])?;
        let guess = builder.combine(&self.guess, &repeated, |old, new| new.checked_sub(1).unwrap_or(old))?;
        self.guess = builder.and(&guess, &automata.live)?;
        Ok(true)
    }

    /// The outputs from `first` on, by the rules' own moves. `None` if those are too many, or the numbers too large.
    fn solve_stretch(&self, game: &LinearGame, live: &Dfa, first: i128) -> Option<Vec<u32>> {
        let (mut generator, mut outputs) = (MoveGenerator::new(&game.game), Vec::<u32>::new());
        for value in (0..STRETCH).map(|index| first + index * self.direction).take_while(|&value| value >= 0) {
            let (heap, mut output) = (i64::try_from(value + game.least[0]).ok()?, 0);
            for &side in game.sides().iter().filter(|_| live.output(&[value]) != 0) {
                let mut outcomes = Vec::new();
                let listing = generator.for_each(State(&[header(1, side), heap]), |step| {
                    outcomes.push(match step.after {
                        MoveResult::Ends(outcome) => Some(outcome),
                        MoveResult::TooLarge => None,
                        MoveResult::Continues => {
                            let next = i128::from(step.state.heaps()[0]) - game.least[0];
                            let index = usize::try_from((next - first) * self.direction).ok();
                            let known = index.and_then(|index| outputs.get(index).copied());
                            let output = known.unwrap_or_else(|| self.guess.output(&[next]));
                            Some(game.outcome(output, side.opponent()).reversed())
                        }
                    });
                    if outcomes.len() > MOST_MOVES { Break(()) } else { Continue(()) }
                });
                listing.ok().filter(|_| outcomes.len() <= MOST_MOVES)?;
                let best = outcomes.into_iter().collect::<Option<Vec<_>>>()?.into_iter().max();
                output += game.output(best.unwrap_or(game.stuck(side)), side);
            }
            outputs.push(output);
        }
        Some(outputs)
    }
}

/// The greatest member below 2^63 of a set of single numbers in base 2.
fn greatest(set: &Dfa) -> Option<i128> {
    // For each state, the greatest number whose digits so far lead to it.
    let mut numbers = vec![None; set.outputs.len()];
    numbers[0] = Some(0);
    for _ in 0..63 {
        let before = std::mem::replace(&mut numbers, vec![None; set.outputs.len()]);
        for (state, number) in (0..).zip(before).filter_map(|(state, number)| Some((state, number?))) {
            for (digit, &next) in (0..).zip(set.row(state)) {
                numbers[next as usize] = numbers[next as usize].max(Some(2 * number + digit));
            }
        }
    }
    numbers.into_iter().zip(&set.outputs).filter(|(_, output)| **output != 0).filter_map(|(number, _)| number).max()
}
