//! The inductive step: a guess is right at a position if it is right wherever a move leads.
//!
//! Where play always ends, a guess that passes it at every position is right (Mignoty, Renard, Rigo and Whiteland,
//! "Automatic proofs in combinatorial game theory").

use super::builder::{Builder, Built};
use super::dfa::Dfa;
use super::game::{GameAutomata, LinearGame, Step, Subject};
use crate::game::{Game, Outcome, Side};

/// By their digits in an output.
const OUTCOMES: [Outcome; 3] = [Outcome::Win, Outcome::Loss, Outcome::Draw];

/// The moves that somebody is looking for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    /// Those of this player that win.
    Win(Side),
    Draw(Side),
    NimValue(u32),
}

impl LinearGame {
    /// The outcome for this player to move, from an output.
    pub fn outcome(&self, output: u32, mover: Side) -> Outcome {
        OUTCOMES[(output / self.weight(mover) % 3) as usize]
    }

    /// What an outcome for this player to move adds to an output.
    pub fn output(&self, outcome: Outcome, mover: Side) -> u32 {
        OUTCOMES.iter().take_while(|&&other| other != outcome).count() as u32 * self.weight(mover)
    }

    fn weight(&self, mover: Side) -> u32 {
        if self.game.turn_matters && mover == Side::Second { 3 } else { 1 }
    }

    pub fn stuck(&self, mover: Side) -> Outcome {
        self.game.stuck(mover)
    }
}

/// A guess about a game, in one system.
#[derive(Clone, Copy)]
pub(super) struct Induction<'a> {
    pub game: &'a LinearGame,
    pub automata: &'a GameAutomata,
    pub guess: &'a Dfa,
}

impl<'a> Induction<'a> {
    /// Whether no move joins two lost positions, or two of one nim value. This half of the step needs no projection,
    /// so it refutes a wrong guess cheaply.
    pub fn is_stable(self, builder: &mut Builder) -> Built<bool> {
        let goals: Vec<Goal> = match self.game.subject {
            Subject::Outcomes => self.game.sides().iter().map(|&side| Goal::Win(side)).collect(),
            Subject::NimValues => self.values().map(Goal::NimValue).collect(),
        };
        for goal in goals {
            let origins = builder.map(self.guess, |output| match goal {
                Goal::Win(side) | Goal::Draw(side) => (self.game.outcome(output, side) != Outcome::Win).into(),
                Goal::NimValue(value) => (output == value + 1).into(),
            })?;
            if self.steps_to(builder, goal, Some(&origins))?.iter().any(|step| !step.relation.is_empty()) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn values(self) -> std::ops::Range<u32> {
        0..self.guess.outputs.iter().copied().max().unwrap_or(0)
    }

    /// The positions at which the guess differs from what it implies for them.
    pub fn failures(self, builder: &mut Builder) -> Built {
        let mut implied = builder.nothing();
        match self.game.subject {
            Subject::Outcomes => {
                for &side in self.game.sides() {
                    let outcomes = self.implied_outcomes(builder, side)?;
                    implied = builder.combine(&implied, &outcomes, |others, own| others + own)?;
                }
            }
            Subject::NimValues => {
                // Each round takes the positions whose options have every value so far one further.
                implied = self.automata.live.clone();
                for value in self.values() {
                    let has_option = self.can_reach(builder, Goal::NimValue(value))?;
                    implied =
                        builder.combine(&implied, &has_option, |mex, has| mex + u32::from(mex == value + 1) * has)?;
                }
            }
        }
        builder.combine(&implied, self.guess, |implied, guessed| (implied != guessed).into())
    }

    fn implied_outcomes(self, builder: &mut Builder, side: Side) -> Built {
        let (game, live) = (self.game, &self.automata.live);
        let mut outcomes = builder.map(live, |is_live| is_live * game.output(Outcome::Loss, side))?;
        let mut set_where = |builder: &mut Builder, positions: &Dfa, outcome| -> Built<()> {
            let new = game.output(outcome, side);
            outcomes = builder.combine(&outcomes, positions, |old, is_set| if is_set == 0 { old } else { new })?;
            Ok(())
        };
        for (goal, outcome) in [(Goal::Draw(side), Outcome::Draw), (Goal::Win(side), Outcome::Win)] {
            let positions = self.can_reach(builder, goal)?;
            set_where(builder, &positions, outcome)?;
        }
        if game.stuck(side) != Outcome::Loss {
            let can_move = self.origins(builder, self.steps_of(side).map(|step| &step.relation))?;
            let stuck = builder.combine(live, &can_move, |is_live, can_move| is_live & !can_move)?;
            set_where(builder, &stuck, game.stuck(side))?;
        }
        Ok(outcomes)
    }

    fn steps_of(self, side: Side) -> impl Iterator<Item = &'a Step<Dfa>> {
        self.automata.steps.iter().filter(move |step| step.player != Some(side.opponent()))
    }

    fn can_reach(self, builder: &mut Builder, goal: Goal) -> Built {
        let steps = self.steps_to(builder, goal, None)?;
        self.origins(builder, steps.iter().map(|step| &step.relation))
    }

    /// The positions that have a move in one of the relations.
    fn origins<'r>(self, builder: &mut Builder, mut relations: impl Iterator<Item = &'r Dfa>) -> Built {
        relations.try_fold(builder.nothing(), |any, relation| {
            let origins = builder.project(relation, |var| var < self.game.tracks())?;
            builder.or(&any, &origins)
        })
    }

    /// The moves that reach the goal if the guess is right, from the `origins` or from anywhere.
    pub fn steps_to(self, builder: &mut Builder, goal: Goal, origins: Option<&Dfa>) -> Built<Vec<Step<Dfa>>> {
        let (side, targets) = match goal {
            Goal::Win(side) => (side, Some(self.targets(builder, side, Outcome::Win)?)),
            Goal::Draw(side) => (side, Some(self.targets(builder, side, Outcome::Draw)?)),
            Goal::NimValue(_) => (Side::First, None),
        };
        let mut steps = Vec::new();
        for step in self.steps_of(side) {
            let wanted = match (&targets, goal) {
                (Some(targets), _) => targets.renamed(&step.parts[0]),
                (None, _) => {
                    let sum = step.parts.iter().try_fold(builder.universe(&[])?, |sum, part| {
                        builder.combine(&sum, &self.guess.renamed(part), |a, b| {
                            if a * b == 0 { 0 } else { ((a - 1) ^ (b - 1)) + 1 }
                        })
                    })?;
                    builder.map(&sum, |output| {
                        output.checked_sub(1).is_some_and(|value| goal == Goal::NimValue(value)).into()
                    })?
                }
            };
            if !wanted.is_empty() {
                let narrowed = origins.map(|origins| builder.and(&step.relation, origins)).transpose()?;
                let relation = builder.and(narrowed.as_ref().unwrap_or(&step.relation), &wanted)?;
                steps.push(Step { player: step.player, relation, parts: step.parts.clone() });
            }
        }
        Ok(steps)
    }

    /// The positions that give this outcome to the player who moves to them.
    fn targets(self, builder: &mut Builder, side: Side, outcome: Outcome) -> Built {
        let left = builder
            .map(self.guess, |output| (self.game.outcome(output, side.opponent()) == outcome.reversed()).into())?;
        let mut ends = self.automata.endings.iter().filter(|(_, result)| result.for_mover(side) == outcome);
        ends.try_fold(left, |targets, (ended, _)| builder.or(&targets, ended))
    }
}
