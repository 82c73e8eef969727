//! Games with prohibitions (`forbid: revisit`): partisan vertex geography on the graph of the rules' moves.
//!
//! The moves are listed once. Then, from the cheapest on: the strong components, one matching for each, and search.

mod binary_game;
mod builder;
mod certify;
mod component;
mod component_solver;
mod cover;
mod deepening;
mod graph;
mod matching;
mod pairing;
mod search;
mod searches;
mod strong_components;
#[cfg(test)]
mod tests;
mod zones;

use std::sync::Arc;

use crate::error::Halt;
use crate::game::{DynGame, MoveResult, Outcome, Side, State, Successor, header};
use crate::lang::starts::GameStarts;
use crate::solve::MethodName;
use crate::solve::method::{Effort, Method, MethodError, MethodStatus, Pairs, Queries};
use crate::values::verdict::{Bounds, Query, Verdict};
use binary_game::{BinaryGame, CondensedGraph};
use builder::{GraphBuilder, VertexNames};
pub(in crate::solve) use certify::certify;
use component::Finding;
use component_solver::Technique;
use graph::{Position, Vertex};
use strong_components::StrongComponents;

const QUICKLY_LISTED: usize = 1 << 20;
const POSITIONS_PER_START: usize = 16;

/// Less work than this is done sooner than threads start.
const WORK_FOR_THREADS: u64 = 1 << 16;

struct Geography {
    starts: GameStarts<DynGame>,
    builder: Option<GraphBuilder>,
    solver: Option<GraphSolver>,
    /// From a checkpoint, until the moves are listed.
    saved_work: Vec<u32>,
}

/// A game whose moves are all listed.
struct GraphSolver {
    game: DynGame,
    names: VertexNames,
    condensed: Arc<CondensedGraph>,
    /// By the side that draws count for. Where there can be no draw, one serves for both.
    binary_games: Vec<BinaryGame>,
}

pub(in crate::solve) fn methods(starts: &GameStarts<DynGame>) -> Vec<Box<dyn Method>> {
    let method =
        || Box::new(Geography { starts: starts.clone(), builder: None, solver: None, saved_work: Vec::new() }) as _;
    Vec::from_iter(starts.game.is_geography().then(method))
}

impl Geography {
    fn take_turn(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, MethodError> {
        if self.solver.is_none() {
            let builder = match &mut self.builder {
                Some(builder) => builder,
                None => self.builder.insert(GraphBuilder::new(&self.starts)?),
            };
            if !builder.extend(work)? {
                // A few starts among many positions may be settled sooner than the positions are listed.
                let most = POSITIONS_PER_START.saturating_mul(self.starts.len());
                let is_worth_finishing = match builder::few_positions(&self.starts) {
                    Some(count) => count <= most.max(QUICKLY_LISTED),
                    None => self.starts.game.integer_heaps().is_none() && builder.len() <= most,
                };
                return Ok(if is_worth_finishing { MethodStatus::Leading } else { MethodStatus::Working });
            }
            self.solver =
                self.builder.take().map(|builder| GraphSolver::new(&self.starts.game, builder)).transpose()?;
            self.solver.iter_mut().for_each(|solver| solver.resume(&std::mem::take(&mut self.saved_work)));
        }
        Ok(self.solver.as_mut().map_or(Ok(MethodStatus::Idle), |solver| solver.advance(wanted, work))?)
    }
}

impl GraphSolver {
    fn new(game: &DynGame, builder: GraphBuilder) -> Result<Self, Halt> {
        let (graph, names) = builder.finish();
        let condensed = Arc::new(CondensedGraph { components: StrongComponents::new(&graph, game.budget())?, graph });
        let sides = &Side::BOTH[..1 + usize::from(condensed.graph.can_draw())];
        let binary_games =
            sides.iter().map(|&side| BinaryGame::new(&condensed, side, game.budget())).collect::<Result<_, _>>()?;
        Ok(Self { game: game.clone(), names, condensed, binary_games })
    }

    #[inline]
    fn position(&self, state: State) -> Option<Position> {
        let at = self.names.vertex(state.heaps()).filter(|&at| self.condensed.graph.is_listed(at, state.mover()))?;
        let mut position = Position::fresh(at, state.mover());
        if !state.after_heaps().is_empty() {
            let (past, components) =
                (self.game.history(state).0.chunks(state.heaps().len()), &self.condensed.components);
            position.used.extend(past.filter_map(|heaps| self.names.vertex(heaps)));
            position.used.retain(|&vertex| components.of(vertex) == components.of(at));
            position.used.sort_unstable();
        }
        Some(position)
    }

    /// The index of the binary game in which `side` must truly win.
    fn strict_for(&self, side: Side) -> usize {
        side.opponent() as usize % self.binary_games.len()
    }

    #[inline]
    fn bounds(&self, position: &Position) -> Bounds {
        let wins = |side: Side| self.binary_games[self.strict_for(side)].find(position).map(Finding::is_won);
        let outright = wins(position.mover);
        let at_least_draws = if self.binary_games.len() == 1 { outright } else { wins(position.mover.opponent()) };
        let (low, high) = match (outright, at_least_draws) {
            (Some(true), _) => (Outcome::Win, Outcome::Win),
            (_, Some(false)) => (Outcome::Loss, Outcome::Loss),
            _ => (
                at_least_draws.map_or(Outcome::Loss, |_| Outcome::Draw),
                outright.map_or(Outcome::Win, |_| Outcome::Draw),
            ),
        };
        Bounds { low: Bounds::of_outcome(low).low, high: Bounds::of_outcome(high).high }
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        let wanted = wanted.iter().filter(|&(_, query)| query != Query::Grundy);
        let mut positions: Vec<Position> = wanted.filter_map(|(state, _)| self.position(state)).collect();
        let mut turn = MethodStatus::Idle;
        for index in 0..self.binary_games.len() {
            positions.retain(|position| self.bounds(position).outcome().is_none());
            let binary_game = &mut self.binary_games[index];
            let open = positions.iter().filter(|position| binary_game.find(position).is_none()).cloned().collect();
            if binary_game.advance(open, work)? == MethodStatus::Leading {
                turn = MethodStatus::Leading;
            }
        }
        Ok(turn)
    }

    /// For each searched component: its binary game, its number, a count of words, and those words.
    fn save(&self) -> Vec<u32> {
        let mut all = Vec::new();
        for (index, binary_game) in (0..).zip(&self.binary_games) {
            for (number, words) in binary_game.work_to_save() {
                all.extend([index, number, words.len() as u32].into_iter().chain(words));
            }
        }
        all
    }

    fn resume(&mut self, mut all: &[u32]) {
        while let Some((&[index, number, count], rest)) = all.split_first_chunk()
            && let Some((words, rest)) = rest.split_at_checked(count as usize)
            && let Some(binary_game) = self.binary_games.get_mut(index as usize)
        {
            binary_game.saved_work.insert(number, words.to_vec());
            all = rest;
        }
    }

    fn successor(&self, state: State, to: Vertex) -> Successor {
        let heaps = self.names.heaps(to);
        let mut cells = [&[header(heaps.len(), state.mover().opponent())], heaps].concat();
        self.game.history(state).write_after(state.heaps(), &mut cells);
        Successor { after: MoveResult::Continues, cells, heaps: heaps.iter().map(|&heap| heap.into()).collect() }
    }

    fn pairs(&mut self, state: State) -> Result<Option<Pairs>, Halt> {
        let Some(position) = self.position(state) else { return Ok(None) };
        let answerer = match self.bounds(&position).outcome() {
            Some(Outcome::Win) => position.mover,
            Some(Outcome::Loss) => position.mover.opponent(),
            _ => return Ok(None),
        };
        let binary_game = self.strict_for(answerer);
        let Some(replies) = self.binary_games[binary_game].replies(&position, answerer)? else { return Ok(None) };
        // The pairs must be the whole strategy, so no line may leave them.
        let (graph, opponent) = (&self.condensed.graph, answerer.opponent());
        let answered: hashbrown::HashSet<Vertex> = replies.iter().map(|pair| pair[0]).collect();
        let first_move = replies.iter().find(|pair| pair[0] == position.at).map(|pair| pair[1]);
        let is_gone =
            |to: &Vertex| *to == position.at || Some(*to) == first_move || position.used.binary_search(to).is_ok();
        let opening = (position.mover == opponent).then_some([position.at; 2]);
        let mut landings = replies.iter().chain(&opening).flat_map(|pair| graph.moves(pair[1], opponent));
        let may_end = |pair: &[Vertex; 2]| graph.ending(pair[1], opponent).is_some();
        if !landings.all(|to| answered.contains(to) || is_gone(to)) || replies.iter().chain(&opening).any(may_end) {
            return Ok(None);
        }
        let mut replies: Vec<_> =
            replies.iter().map(|pair| pair.map(|vertex| self.names.heaps(vertex).to_vec())).collect();
        replies.sort_unstable();
        Ok(Some(Pairs { answerer, replies }))
    }
}

impl Method for Geography {
    fn name(&self) -> MethodName {
        let binary_games = self.solver.iter().flat_map(|solver| &solver.binary_games);
        match binary_games.map(|binary_game| binary_game.technique).max().unwrap_or_default() {
            Technique::Pairing => MethodName::Pairing,
            Technique::Matching => MethodName::Matching,
            Technique::Search => MethodName::PairingSearch,
        }
    }

    fn peek(&mut self, state: State) -> Verdict {
        let bounds = self.solver.as_ref().and_then(|solver| Some(solver.bounds(&solver.position(state)?)));
        bounds.map_or(Verdict::UNKNOWN, Verdict::of_bounds)
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        self.take_turn(wanted, work).or_else(MethodError::into_status)
    }

    fn winning_move(&mut self, state: State) -> Result<Option<Successor>, Halt> {
        Ok(self.solver.as_ref().and_then(|solver| {
            match solver.binary_games[solver.strict_for(state.mover())].find(&solver.position(state)?)? {
                Finding::WonBy(to) => Some(solver.successor(state, to)),
                _ => None,
            }
        }))
    }

    fn pairs(&mut self, state: State) -> Result<Option<Pairs>, Halt> {
        self.solver.as_mut().map_or(Ok(None), |solver| solver.pairs(state))
    }

    fn open_work(&self) -> Vec<u32> {
        self.solver.as_ref().map_or_else(|| self.saved_work.clone(), GraphSolver::save)
    }

    fn resume(&mut self, open_work: &[u32]) {
        self.saved_work = open_work.to_vec();
    }

    fn effort(&self) -> Effort {
        let listing =
            Effort { positions: self.builder.as_ref().map_or(0, |builder| builder.len() as u64), longest_line: 0 };
        self.solver
            .iter()
            .flat_map(|solver| &solver.binary_games)
            .fold(listing, |all, binary_game| all.and(binary_game.effort))
    }
}
