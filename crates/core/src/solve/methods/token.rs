//! Retrograde analysis for a token on a graph: one heap, which each move sets to a member of some collection.
//!
//! The vertices are small numbers, so an array takes the place of [`super::general::Graph`]'s hash table. The graph is
//! solved once, for all the starts. At anything unusual, such as a fault in the rules, it gives up.

use std::ops::ControlFlow::{self, Break, Continue};

use super::general::retrograde;
use crate::error::Halt;
use crate::game::{DynGame, Outcome, Side, State};
use crate::lang::compiled::CompiledRules;
use crate::lang::compiled::plain::{Cells, MoveVisitor};
use crate::lang::compiled::status::PositionStatus;
use crate::lang::eval::Frame;
use crate::lang::model::Move;
use crate::lang::starts::GameStarts;
use crate::limits::Reservation;
use crate::solve::MethodName;
use crate::solve::method::{Effort, Method, MethodError, MethodStatus, Queries};
use crate::values::verdict::{Bounds, Score, Verdict};

const MAX_VERTICES: usize = 1 << 24;
const LONGEST_LOOP: u128 = 1 << 16;
const MOVES_PER_UNIT: u64 = 32;

pub(crate) fn methods(starts: &GameStarts<DynGame>) -> Vec<Box<dyn Method>> {
    let jumps = |each: &Move| each.actions.iter().flat_map(|it| it.exprs()).all(|value| !value.reads_position());
    let is_token = |starts: &GameStarts| {
        let rules = &starts.game;
        rules.model().types.has_collections
            && rules.has_only_heaps()
            && rules.is_plain(1)
            && rules.moves.iter().all(jumps)
            && starts.runs().all(|run| run.heap_count == 1)
    };
    let of_token = starts.integer_heaps().filter(is_token);
    Vec::from_iter(of_token.map(|of_token| Box::new(Token::new(&starts.game, of_token)) as _))
}

struct Token {
    starts: GameStarts,
    frame: Frame<'static>,
    graph: Graph,
    /// For each node, once all are listed.
    solved: Vec<Bounds>,
}

/// A node is a vertex with the player to move. They are numbered as they are found, and listed in that order.
struct Graph {
    game: DynGame,
    /// By a node's [`Graph::key`], its number plus 1, or 0.
    numbers: Vec<u32>,
    keys: Vec<u32>,
    /// For each listed node, the best of its moves that end the game, or what it is to be stuck.
    exits: Vec<Bounds>,
    /// Where each listed node's moves begin in `targets`, and where the last one's end.
    first_moves: Vec<usize>,
    targets: Vec<u32>,
    memory: Reservation,
}

/// Takes down the moves of one node.
struct Listing<'a> {
    graph: &'a mut Graph,
    rules: &'a CompiledRules,
    before: &'a Cells,
    mover: Side,
    exit: Option<Score>,
}

impl Graph {
    #[inline]
    fn key(&self, vertex: i64, mover: Side) -> Option<usize> {
        let vertex = usize::try_from(vertex).ok().filter(|&vertex| vertex < MAX_VERTICES)?;
        Some(if self.game.turn_matters { 2 * vertex + mover as usize } else { vertex })
    }

    #[inline]
    fn number(&mut self, vertex: i64, mover: Side) -> Result<u32, MethodError> {
        let key = self.key(vertex, mover).ok_or(MethodError::DoesNotApply)?;
        if let Some(missing) = key.checked_sub(self.numbers.len()) {
            self.memory.make_room(&mut self.numbers, missing + 1)?;
            self.numbers.resize(key + 1, 0);
        }
        if self.numbers[key] == 0 {
            self.memory.make_room(&mut self.keys, 1)?;
            self.keys.push(key as u32);
            self.numbers[key] = self.keys.len() as u32;
        }
        Ok(self.numbers[key] - 1)
    }

    #[inline]
    fn add_move(&mut self, vertex: i64, next_mover: Side) -> Result<(), MethodError> {
        let target = self.number(vertex, next_mover)?;
        self.memory.make_room(&mut self.targets, 1)?;
        self.targets.push(target);
        Ok(())
    }

    fn list(&mut self, key: usize, rules: &CompiledRules, frame: &mut Frame) -> Result<(), MethodError> {
        let (vertex, mover) = if self.game.turn_matters { (key / 2, Side::BOTH[key % 2]) } else { (key, Side::First) };
        let (mut before, first_move) = (Cells::default(), self.targets.len());
        before[0] = vertex as i64;
        frame.load(&before);
        let mut listing = Listing { graph: self, rules, before: &before, mover, exit: None };
        let flow = rules.for_each_plain_move(&before, mover, frame, &mut listing);
        let exit = listing.exit;
        if !frame.finish(flow.is_continue()).unwrap_or(false) {
            return Err(MethodError::DoesNotApply);
        }
        let stuck = (self.targets.len() == first_move).then(|| Score::new(self.game.stuck(mover), 0));
        self.memory.make_room(&mut self.exits, 1)?;
        self.memory.make_room(&mut self.first_moves, 1)?;
        self.exits.push(Bounds::exact(exit.or(stuck).unwrap_or(Score::LOST)));
        self.first_moves.push(self.targets.len());
        Ok(())
    }
}

impl MoveVisitor for Listing<'_> {
    fn longest_loop(&self) -> u128 {
        LONGEST_LOOP
    }

    #[inline]
    fn visit(&mut self, after: &Cells, _: i128, frame: &mut Frame) -> ControlFlow<()> {
        frame.load(after);
        let standing = self.rules.standing_within_numbers(frame);
        frame.load(self.before);
        match standing {
            PositionStatus::Illegal => {}
            PositionStatus::Ended(result) => {
                self.exit = self.exit.max(Some(Score::new(result.for_mover(self.mover), 1)));
            }
            PositionStatus::Live if self.graph.add_move(after[0], self.mover.opponent()).is_err() => return Break(()),
            PositionStatus::Live => {}
        }
        Continue(())
    }
}

impl Token {
    fn new(game: &DynGame, starts: GameStarts) -> Self {
        let (mut frame, memory) = (starts.game.frame(), game.budget().empty_reservation());
        frame.heaps.push(0);
        let (numbers, keys, exits, targets) = Default::default();
        let graph = Graph { game: game.clone(), numbers, keys, exits, first_moves: vec![0], targets, memory };
        Self { starts, frame, graph, solved: Vec::new() }
    }

    fn work_on(&mut self, work: u64) -> Result<MethodStatus, MethodError> {
        let graph = &mut self.graph;
        if graph.keys.is_empty() {
            self.starts.try_for_each(|_, start| graph.number(start.heaps()[0], Side::First).map(drop))?;
        }
        let spent = |graph: &Graph| (graph.targets.len() + graph.exits.len()) as u64 / MOVES_PER_UNIT;
        let limit = spent(graph).saturating_add(work);
        while let Some(&key) = graph.keys.get(graph.exits.len()) {
            if spent(graph) > limit {
                return Ok(MethodStatus::Working);
            }
            graph.list(key as usize, &self.starts.game, &mut self.frame)?;
        }
        let targets = |node: usize| &graph.targets[graph.first_moves[node]..graph.first_moves[node + 1]];
        let moves = |node| targets(node).iter().map(|&target| target as usize);
        self.solved = retrograde::solve(&graph.exits, moves, graph.game.budget())?;
        Ok(MethodStatus::Idle)
    }

    #[inline]
    fn bounds(&self, vertex: i64, mover: Side) -> Option<Bounds> {
        let number = self.graph.numbers.get(self.graph.key(vertex, mover)?)?.checked_sub(1)?;
        self.solved.get(number as usize).copied()
    }
}

impl Method for Token {
    fn name(&self) -> MethodName {
        MethodName::Token
    }

    fn peek(&mut self, state: State) -> Verdict {
        let &[vertex] = state.heaps() else { return Verdict::UNKNOWN };
        self.bounds(vertex, state.mover()).map_or(Verdict::UNKNOWN, Verdict::of_bounds)
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        if !self.solved.is_empty() || !wanted.iter().any(|(_, query)| query.is_about_bounds()) {
            return Ok(MethodStatus::Idle);
        }
        self.work_on(work).or_else(MethodError::into_status)
    }

    fn outcomes_along(&mut self, first: State, step: &[i64], outcomes: &mut [Outcome]) -> bool {
        (0..).zip(outcomes).all(|(index, outcome)| {
            let bounds = self.bounds(first.heaps()[0] + index * step[1], first.mover());
            bounds.and_then(Bounds::outcome).map(|found| *outcome = found).is_some()
        })
    }

    fn effort(&self) -> Effort {
        Effort { positions: self.graph.exits.len() as u64, longest_line: 0 }
    }
}
