//! Rules for a game that comes as a list of its moves, with no text.
//!
//! It is a game of one heap, whose value is a position's number, so every method applies to it as it is.

use std::sync::Arc;

use super::Rules;
use super::expr::{Expr, ExprKind, Loop, Set, SetKind, Slot, Term};
use super::model::{
    Action, ActionKind, Bans, Ending, Model, Move, Numbers, Question, QuestionKind, StartHeaps, StartLine, Target,
};
use crate::error::Span;
use crate::game::{EndingResult, Outcome, Side};

const START: Slot = 0;
const NEXT: Slot = 1;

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

impl From<MoveGraph> for Rules {
    fn from(graph: MoveGraph) -> Self {
        let lists = graph.moves.iter().chain(graph.second_moves.iter().flatten()).chain([&graph.starts]);
        let last = lists.flatten().copied().max().unwrap_or(0);
        let moves = match graph.second_moves {
            Some(second) => [moves_of(Some(Side::First), graph.moves), moves_of(Some(Side::Second), second)].concat(),
            None => moves_of(None, graph.moves),
        };
        let endings = graph.endings.iter().zip([Outcome::Win, Outcome::Loss, Outcome::Draw]);
        let endings = endings.filter_map(|(positions, outcome)| {
            Some(Ending { condition: is_among(positions)?, result: EndingResult::ForMover(outcome) })
        });
        let [from, to] = [0, last].map(|end| Some(expr(ExprKind::Const(end.into()))));
        Self::from_model(Model {
            title: None,
            players: graph.players,
            slot_names: vec!["start".to_owned(), "next".to_owned()],
            parameter_count: 1,
            functions: Vec::new(),
            sets: Vec::new(),
            heap_names: Vec::new(),
            memory: Vec::new(),
            numbers: Some(Numbers { set: set(SetKind::Range { from, to, step: None }), condition: None }),
            allowed: Vec::new(),
            starts: vec![start_line(graph.starts)],
            moves,
            endings: endings.collect(),
            stuck: if graph.is_misere { Outcome::Win } else { Outcome::Loss },
            bans: Bans { revisit: graph.forbids_revisit, ..Bans::default() },
            questions: Vec::from_iter(graph.asks_grundy.then(sum_of_grundy_values)),
        })
    }
}

fn start_line(starts: Vec<u32>) -> StartLine {
    StartLine {
        heaps: vec![StartHeaps { value: expr(ExprKind::Var(START)), loops: Vec::new(), condition: None }],
        loops: vec![Loop { variables: vec![START], set: list_at(vec![starts], ExprKind::Const(0)) }],
        condition: None,
        span: Span::default(),
    }
}

/// A question that no start can be left out of.
fn sum_of_grundy_values() -> Question {
    let values = vec![expr(ExprKind::Term(Term::Grundy))];
    Question { label: String::new(), kind: QuestionKind::Sum, values, condition: None, span: Span::default() }
}

fn moves_of(player: Option<Side>, lists: Vec<Vec<u32>>) -> Vec<Move> {
    let written = |kind, loops, condition| Move {
        player,
        line_condition: None,
        loops,
        condition,
        actions: vec![Action { kind, span: Span::default() }],
        once: None,
        span: Span::default(),
    };
    // The rules do not count a move that changes nothing, unless it is a pass.
    let looping: Vec<u32> = (0..).zip(&lists).filter(|(at, list)| list.contains(at)).map(|(at, _)| at).collect();
    let pass = is_among(&looping).map(|condition| written(ActionKind::Pass, Vec::new(), Some(condition)));
    let each = Loop { variables: vec![NEXT], set: list_at(lists, ExprKind::Heap) };
    let step = written(ActionKind::Assign(Target::AnyHeap, expr(ExprKind::Var(NEXT))), vec![each], None);
    [step].into_iter().chain(pass).collect()
}

/// The condition that the position is one of these, which takes constant time. `None` if there are none.
fn is_among(positions: &[u32]) -> Option<Expr> {
    let mut lists = vec![Vec::new(); *positions.iter().max()? as usize + 1];
    positions.iter().for_each(|&position| lists[position as usize] = vec![0]);
    Some(expr(ExprKind::In(Box::new(expr(ExprKind::Const(0))), Box::new(list_at(lists, ExprKind::OnlyHeap)))))
}

fn list_at(lists: Vec<Vec<u32>>, index: ExprKind) -> Set {
    set(SetKind::Neighbours(Arc::new(lists), expr(index)))
}

fn expr(kind: ExprKind) -> Expr {
    Expr { kind, span: Span::default() }
}

fn set(kind: SetKind) -> Set {
    Set { kind, span: Span::default() }
}
