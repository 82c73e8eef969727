//! The plainest solver that follows the manual: every state is listed, and values are iterated until they stand still.
//! It shares no code with the library, and never reads the rules' text.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub heaps: Vec<i64>,
    pub memory: i64,
}

pub type Test = Rc<dyn Fn(&Position) -> bool>;

/// Where a written move can lead, each with the operators and operands that `forbid` compares.
pub type Tries = Rc<dyn Fn(&Position) -> Vec<(String, Position)>>;

#[derive(Clone)]
pub struct Rule {
    pub player: Option<usize>,
    pub once: Option<Once>,
    pub tries: Tries,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Once {
    InAGame,
    Each,
}

/// Who wins, where "the mover" has just moved or, for `stuck`, has to.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Mover,
    Opponent,
    Nobody,
    Player(usize),
}

impl Verdict {
    pub fn winner(self, mover: usize) -> Option<usize> {
        match self {
            Self::Mover => Some(mover),
            Self::Opponent => Some(1 - mover),
            Self::Nobody => None,
            Self::Player(player) => Some(player),
        }
    }
}

#[derive(Clone)]
pub struct Game {
    pub rules: Vec<Rule>,
    pub numbers: Rc<dyn Fn(i64) -> bool>,
    pub allowed: Vec<Test>,
    pub endings: Vec<(Test, Verdict)>,
    pub stuck: Verdict,
    pub no_revisit: bool,
    pub no_opponents_last: bool,
    pub no_own_last: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    position: Position,
    pub turn: usize,
    /// The rule, and the player who may not use it again.
    spent: BTreeSet<(usize, usize)>,
    last_moves: [String; 2],
    visited: BTreeSet<Vec<i64>>,
}

impl State {
    pub fn first(position: &Position) -> Self {
        Self {
            position: position.clone(),
            turn: 0,
            spent: BTreeSet::new(),
            last_moves: Default::default(),
            visited: BTreeSet::new(),
        }
    }
}

pub enum Next {
    Ends(Option<usize>),
    State(State),
}

impl Game {
    pub fn ending(&self, position: &Position) -> Option<Verdict> {
        self.endings.iter().find(|(holds, _)| holds(position)).map(|(_, verdict)| *verdict)
    }

    pub fn moves(&self, state: &State) -> Vec<(Position, Next)> {
        let (turn, mut moves) = (state.turn, Vec::new());
        for (index, rule) in self.rules.iter().enumerate() {
            if rule.player == Some(1 - turn) || state.spent.contains(&(index, turn)) {
                continue;
            }
            for (name, after) in (rule.tries)(&state.position) {
                let is_legal = (after != state.position || name == "pass")
                    && after.heaps.iter().all(|&heap| (self.numbers)(heap))
                    && self.allowed.iter().all(|holds| holds(&after));
                let is_banned = self.no_opponents_last && state.last_moves[1 - turn] == name
                    || self.no_own_last && state.last_moves[turn] == name
                    || self.no_revisit && (after.heaps == state.position.heaps || state.visited.contains(&after.heaps));
                if !is_legal || is_banned {
                    continue;
                }
                let mut next = State { position: after.clone(), turn: 1 - turn, ..state.clone() };
                match rule.once {
                    Some(Once::InAGame) => next.spent.extend([(index, 0), (index, 1)]),
                    Some(Once::Each) => next.spent.extend([(index, turn)]),
                    None => {}
                }
                if self.no_opponents_last || self.no_own_last {
                    next.last_moves[turn] = name;
                }
                if self.no_revisit {
                    next.visited.insert(state.position.heaps.clone());
                }
                let next = self.ending(&after).map_or(Next::State(next), |verdict| Next::Ends(verdict.winner(turn)));
                moves.push((after, next));
            }
        }
        moves
    }
}

#[derive(Clone, Copy)]
enum Edge {
    Ends(Option<usize>),
    To(usize),
}

struct Node {
    turn: usize,
    /// `None` beyond the horizon.
    moves: Option<Vec<(Position, Edge)>>,
}

/// The starts are its first nodes.
pub struct Graph {
    nodes: Vec<Node>,
    /// For each player and node, the own moves in which he can force a win.
    lengths: [Vec<Option<u32>>; 2],
    pub is_whole: bool,
}

impl Graph {
    /// Lists all the states, or failing that those within `horizon` moves. The starts must differ.
    pub fn of(game: &Game, starts: &[Position], horizon: usize, most_states: usize) -> Option<Self> {
        let mut states: Vec<(State, usize)> = starts.iter().map(|start| (State::first(start), 0)).collect();
        let mut indices: HashMap<State, usize> = states.iter().map(|(state, _)| state.clone()).zip(0..).collect();
        let (mut nodes, mut is_whole) = (Vec::new(), true);
        while let Some((state, depth)) = states.get(nodes.len()).cloned() {
            if states.len() > most_states || state.position.heaps.iter().any(|heap| heap.abs() > 100_000) {
                if depth < horizon {
                    return None;
                }
                nodes.push(Node { turn: state.turn, moves: None });
                is_whole = false;
                continue;
            }
            let moves = game.moves(&state).into_iter().map(|(after, next)| match next {
                Next::Ends(winner) => (after, Edge::Ends(winner)),
                Next::State(next) => {
                    let index = *indices.entry(next.clone()).or_insert(states.len());
                    if index == states.len() {
                        states.push((next, depth + 1));
                    }
                    (after, Edge::To(index))
                }
            });
            nodes.push(Node { turn: state.turn, moves: Some(moves.collect()) });
        }
        let lengths = [0, 1].map(|player| lengths(&nodes, player, game.stuck));
        Some(Self { nodes, lengths, is_whole })
    }

    pub fn length(&self, player: usize, node: usize) -> Option<u32> {
        self.lengths[player][node]
    }

    fn moves(&self, node: usize) -> &[(Position, Edge)] {
        self.nodes[node].moves.as_deref().unwrap_or_default()
    }

    /// The first player's winning moves from a start, each with the moves that he needs, this one included.
    pub fn winning_moves(&self, start: usize) -> Vec<(&Position, u32)> {
        let moves = self.moves(start).iter();
        moves.filter_map(|(after, edge)| Some((after, 1 + length_after(*edge, 0, &self.lengths[0])?))).collect()
    }

    /// The player's lengths after each way in which his opponent's first move can leave the game going.
    pub fn lengths_after_a_slip(&self, player: usize, start: usize) -> Vec<u32> {
        let going_on = |node| {
            let nodes = self
                .moves(node)
                .iter()
                .filter_map(|(_, edge)| if let Edge::To(next) = edge { Some(*next) } else { None });
            nodes.filter(|&next| !self.moves(next).is_empty())
        };
        match player {
            0 => going_on(start).flat_map(going_on).filter_map(|node| Some(1 + self.length(0, node)?)).collect(),
            _ => going_on(start).filter_map(|node| self.length(1, node)).collect(),
        }
    }

    /// The mex of every node, unless play can go round.
    pub fn grundy_values(&self) -> Option<Vec<u64>> {
        let mut values = vec![None; self.nodes.len()];
        loop {
            let known = values.iter().flatten().count();
            for node in (0..values.len()).rev() {
                let value_after = |edge| if let Edge::To(next) = edge { values[next] } else { Some(0) };
                let options: Option<Vec<u64>> = self.moves(node).iter().map(|(_, edge)| value_after(*edge)).collect();
                values[node] = options.and_then(|options| (0..).find(|value| !options.contains(value)));
            }
            if values.iter().flatten().count() == known {
                return values.into_iter().collect();
            }
        }
    }
}

fn length_after(edge: Edge, player: usize, lengths: &[Option<u32>]) -> Option<u32> {
    match edge {
        Edge::Ends(winner) => (winner == Some(player)).then_some(0),
        Edge::To(node) => lengths[node],
    }
}

fn lengths(nodes: &[Node], player: usize, stuck: Verdict) -> Vec<Option<u32>> {
    let mut lengths = vec![None; nodes.len()];
    loop {
        let before = lengths.clone();
        for (index, node) in nodes.iter().enumerate().rev() {
            let Some(moves) = &node.moves else { continue };
            let mut after = moves.iter().map(|(_, edge)| length_after(*edge, player, &lengths));
            lengths[index] = if moves.is_empty() {
                (stuck.winner(node.turn) == Some(player)).then_some(0)
            } else if node.turn == player {
                after.flatten().min().map(|least| least + 1)
            } else {
                after.try_fold(0, |most, length| Some(length?.max(most)))
            };
        }
        if lengths == before {
            return lengths;
        }
    }
}
