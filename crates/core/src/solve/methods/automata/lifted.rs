//! Rules with a large constant, such as `-3 if heap > 10^15`, show nothing of it in a small table. As a memory variable
//! that no move changes, the constant takes small values too, and the automaton learnt so is then read at its true value.

use super::builder::{Builder, Built};
use super::dfa::Dfa;
use super::game::{LinearGame, Subject};
use crate::error::Span;
use crate::lang::compiled::CompiledRules;
use crate::lang::eval::Compiler;
use crate::lang::expr::{Aggregate, Comparison, Expr, ExprKind, Operator, SetKind};
use crate::lang::linear::{Linear, Predicate, Test};
use crate::lang::model::MemoryVariable;

const LARGEST_PLAIN: i128 = 100;
/// Constants this close, such as N and N - 1, are one variable.
const NEARBY: i128 = 16;
const MOST_CONSTANTS: usize = 2;

pub(super) struct Lifted {
    pub game: LinearGame,
    constants: Vec<i128>,
}

impl Lifted {
    /// `None` if the rules have no large constant, too many, or one that they multiply or divide by.
    pub fn of(plain: &LinearGame) -> Option<Self> {
        let (game, mut model) = (&plain.game, plain.game.model().clone());
        let expr = |kind| Expr { kind, span: Span::default() };
        (model.moves, model.allowed, model.endings) = (game.moves.clone(), game.allowed.clone(), game.endings.clone());
        if let Some(SetKind::Range { to: to @ Some(_), .. }) =
            model.numbers.as_mut().map(|numbers| &mut numbers.set.kind)
        {
            let largest = Box::new(expr(ExprKind::Aggregate(Aggregate::Largest)));
            let bound = (Comparison::LessOrEqual, expr(ExprKind::Const(game.numbers.bounds.high)));
            model.allowed.push(expr(ExprKind::Compare(largest, vec![bound])));
            *to = None;
        }
        let mut unseen: Vec<&mut Expr> = model.moves.iter_mut().flat_map(|written| written.exprs_mut()).collect();
        unseen.extend(model.allowed.iter_mut().chain(model.endings.iter_mut().map(|ending| &mut ending.condition)));
        let mut constants: Vec<i128> = Vec::new();
        while let Some(part) = unseen.pop() {
            let Some(value) = part.constant().filter(|&value| value > LARGEST_PLAIN) else {
                unseen.extend(part.children_mut());
                continue;
            };
            let index = constants.iter().position(|known| (known - value).abs() <= NEARBY).unwrap_or_else(|| {
                constants.push(value);
                constants.len() - 1
            });
            let variable = Box::new(expr(ExprKind::Memory(model.memory.len() + index)));
            part.kind =
                ExprKind::Chain(variable, vec![(Operator::Add, expr(ExprKind::Const(value - constants[index])))]);
        }
        if plain.subject != Subject::Outcomes || !(1..=MOST_CONSTANTS).contains(&constants.len()) {
            return None;
        }
        model.memory.extend(
            constants.iter().map(|_| MemoryVariable { name: String::new(), first_value: expr(ExprKind::Const(0)) }),
        );
        let compiler = Compiler::new(&game.rules().with_model(model), game.budget());
        let lifted = CompiledRules::new(&compiler, &game.parameters).ok()?;
        Some(Self { game: LinearGame::read(&lifted, plain.heap_count, plain.subject)?, constants })
    }

    /// A guess about the lifted game, as one about the plain game.
    pub fn at_constants(&self, builder: &mut Builder, guess: Dfa) -> Built {
        let tracks = self.game.tracks() - self.constants.len();
        let equation =
            |(var, &value): (_, &i128)| Predicate::Atom(Test::Zero, Linear { constant: -value, ..Linear::var(var) });
        let guess = builder.restrict(guess, &(tracks..).zip(&self.constants).map(equation).collect::<Vec<_>>())?;
        builder.project_outputs(&guess, |var| var < tracks)
    }
}
