//! Why a typed move is not legal. The rules are lifted one kind at a time, until it is.

use super::moves::{self, Move, Position};
use super::typed::{Reading, Typed};
use crate::error::Span;
use crate::game::DynGame;
use crate::game::State;
use crate::lang::compiled::CompiledRules;
use crate::lang::expr::{Set, SetKind};
use crate::lang::model::{self, Model, Numbers, Once};

pub(crate) enum Refusal {
    /// It may mean any of these.
    Ambiguous(Vec<Move>),
    Revisit(Position),
    UsedUp(Once),
    LastMove,
    OutsideNumbers(Position, CompiledRules),
    NotAllowed(Position),
    /// The move's condition, which does not hold.
    Condition(Span),
    OpponentsMove,
    TooLarge,
    NoSuchMove,
    /// It is not among the moves that could be looked through.
    NotFound,
}

pub(super) fn why(whole: &DynGame, state: State, typed: &Typed) -> Refusal {
    let position = Position::of(whole, state);
    // A fresh start at the same position has no past, so no ban applies.
    let reading_in = |game: &DynGame, mover| -> Option<Reading> {
        let mut cells = Vec::new();
        game.write_start(&position.heaps, &position.memory, mover, &mut cells);
        typed.readings(game, State(&cells)).ok()?.0.into_iter().next()
    };
    let mover = state.mover();
    if let Some(Reading { chosen, rule }) = reading_in(whole, mover) {
        let heaps = &chosen.successor.heaps;
        let stood = |before: &[i64]| moves::widened(before) == *heaps;
        let once = whole.compiled().and_then(|game| game.moves[rule].once.filter(|_| game.is_used_up(rule, state)));
        return match once {
            _ if whole.history(state).0.chunks(heaps.len().max(1)).any(stood) => Refusal::Revisit(chosen.position()),
            Some(once) => Refusal::UsedUp(once),
            None => Refusal::LastMove,
        };
    }
    let Some(game) = whole.compiled() else { return Refusal::NoSuchMove };
    let reading_with = |change: &dyn Fn(&mut Model)| reading_in(&moves::variant(game, change).ok()?, mover);
    if let Some(reading) = reading_with(&|model| model.allowed.clear()) {
        return Refusal::NotAllowed(reading.chosen.position());
    }
    if let Some(reading) = reading_with(&lift_limits) {
        return Refusal::OutsideNumbers(reading.chosen.position(), game.clone());
    }
    for written in game.moves.iter().filter(|written| written.player != Some(mover.opponent())) {
        let conditions = [&written.line_condition, &written.condition];
        let Some(span) = conditions.into_iter().flatten().map(|condition| condition.span).next_back() else { continue };
        let alone = |keeps_own_condition: bool| {
            reading_with(&|model| {
                let condition = written.condition.clone().filter(|_| keeps_own_condition);
                model.moves = vec![model::Move { line_condition: None, condition, ..written.clone() }];
            })
        };
        if let Some(line_condition) = written.line_condition.as_ref().filter(|_| alone(true).is_some()) {
            return Refusal::Condition(line_condition.span);
        } else if typed.is_written_as(&moves::as_written(game, written)) || alone(false).is_some() {
            return Refusal::Condition(span);
        }
    }
    let opponents = moves::variant(game, lift_limits).ok().and_then(|game| reading_in(&game, mover.opponent()));
    if opponents.is_some() { Refusal::OpponentsMove } else { Refusal::NoSuchMove }
}

fn lift_limits(model: &mut Model) {
    let set = Set { kind: SetKind::Range { from: None, to: None, step: None }, span: Span::default() };
    model.numbers = Some(Numbers { set, condition: None });
    model.allowed.clear();
}
