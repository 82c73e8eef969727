//! A game that comes as lists of its moves. It is kept for programs that use it; new ones implement [`Game`].

use hashbrown::HashMap;

use super::Rules;
use super::expr::{Expr, ExprKind, Term};
use super::model::{Model, Question, QuestionKind};
use crate::error::{Error, Span};
use crate::game::{EndingResult, Game, Moves, Outcome, Side};

/// Positions are numbered from 0. One that has no list of moves has no moves.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MoveGraph {
    /// Where the first player can move from each position. A move to the same position is a pass.
    pub moves: Vec<Vec<u32>>,
    /// The second player's moves, if they differ.
    pub second_moves: Option<Vec<Vec<u32>>>,
    /// The positions that end the game: a move to them wins, loses or draws, tried in this order.
    pub endings: [Vec<u32>; 3],
    /// The starts.
    pub starts: Vec<u32>,
    /// Whether no position may come up twice.
    pub forbids_revisit: bool,
    /// Whether a player with no legal move wins.
    pub is_misere: bool,
    /// Whether the starts' Sprague-Grundy values must be found. The winners then need `Options::all_winners`.
    pub asks_grundy: bool,
    /// The players' names, if not the default ones.
    pub players: Option<[String; 2]>,
}

struct GraphGame {
    graph: MoveGraph,
    endings: HashMap<i64, Outcome>,
}

impl Game for GraphGame {
    fn moves(&self, position: &[i64], player: Side, moves: &mut Moves) -> Result<(), Error> {
        let own = self.graph.second_moves.as_ref().filter(|_| player == Side::Second);
        let list = own.unwrap_or(&self.graph.moves).get(position[0] as usize);
        list.into_iter().flatten().all(|&next| moves.add(&[next.into()]));
        Ok(())
    }

    fn ending(&self, position: &[i64]) -> Result<Option<EndingResult>, Error> {
        Ok(self.endings.get(&position[0]).copied().map(EndingResult::ForMover))
    }

    fn stuck(&self, _: Side) -> Outcome {
        if self.graph.is_misere { Outcome::Win } else { Outcome::Loss }
    }

    fn is_impartial(&self) -> bool {
        self.graph.second_moves.is_none()
    }

    fn forbids_revisit(&self) -> bool {
        self.graph.forbids_revisit
    }

    fn players(&self) -> Option<[String; 2]> {
        self.graph.players.clone()
    }
}

impl From<MoveGraph> for Rules {
    fn from(graph: MoveGraph) -> Self {
        let ended = graph.endings.iter().zip([Outcome::Win, Outcome::Loss, Outcome::Draw]).rev();
        let endings = ended.flat_map(|(all, outcome)| all.iter().map(move |&each| (each.into(), outcome))).collect();
        let starts: Vec<[i64; 1]> = graph.starts.iter().map(|&start| [start.into()]).collect();
        let (span, grundy) = (Span::default(), graph.asks_grundy.then_some(ExprKind::Term(Term::Grundy)));
        // No start can be left out of a sum.
        let questions = Vec::from_iter(grundy.map(|kind| Question {
            label: String::new(),
            kind: QuestionKind::Sum,
            values: vec![Expr { kind, span }],
            condition: None,
            groups: Vec::new(),
            types: None,
            span,
        }));
        let rules = Self::from_game(GraphGame { graph, endings }, starts);
        rules.with_model(Model { questions, ..rules.model().clone() })
    }
}
