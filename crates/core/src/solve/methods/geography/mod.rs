//! Games with prohibitions (`forbid: revisit`): partisan vertex geography on the graph of the rules' moves.
//!
//! The moves are listed once. Then, from the cheapest on: the strong components, one matching for each, and search.

mod certify;
mod chart;
mod components;
mod contest;
mod cover;
mod graph;
mod lines;
mod matching;
mod pairing;
mod region;
mod room;
mod search;

use std::sync::Arc;

use crate::error::Halt;
use crate::game::{DynGame, MoveResult, Outcome, Side, State, Successor, header};
use crate::lang::starts::GameStarts;
use crate::solve::MethodName;
use crate::solve::method::{Effort, Method, MethodError, MethodStatus, Pairs, Queries};
use crate::values::verdict::{Bounds, Query, Verdict};
pub(in crate::solve) use certify::certify;
use chart::{Chart, Names};
use components::Components;
use contest::{Contest, Map};
use graph::{Position, Vertex};
use region::Finding;
use room::Means;

const QUICKLY_LISTED: usize = 1 << 20;
const POSITIONS_PER_START: usize = 16;

struct Geography {
    starts: GameStarts<DynGame>,
    chart: Option<Chart>,
    atlas: Option<Atlas>,
}

/// A game whose moves are all listed.
struct Atlas {
    game: DynGame,
    names: Names,
    map: Arc<Map>,
    /// By the side that draws count for. Where there can be no draw, one serves for both.
    contests: Vec<Contest>,
}

pub(in crate::solve) fn methods(starts: &GameStarts<DynGame>) -> Vec<Box<dyn Method>> {
    let method = || Box::new(Geography { starts: starts.clone(), chart: None, atlas: None }) as _;
    Vec::from_iter(starts.game.is_geography().then(method))
}

impl Geography {
    fn take_turn(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, MethodError> {
        if self.atlas.is_none() {
            let chart = match &mut self.chart {
                Some(chart) => chart,
                None => self.chart.insert(Chart::new(&self.starts)?),
            };
            if !chart.extend(work)? {
                // A few starts among many positions may be settled sooner than the positions are listed.
                let most = POSITIONS_PER_START.saturating_mul(self.starts.len());
                let is_worth_finishing = match chart::few_positions(&self.starts) {
                    Some(count) => count <= most.max(QUICKLY_LISTED),
                    None => self.starts.game.integer_heaps().is_none() && chart.len() <= most,
                };
                return Ok(if is_worth_finishing { MethodStatus::Leading } else { MethodStatus::Working });
            }
            self.atlas = self.chart.take().map(|chart| Atlas::new(&self.starts.game, chart)).transpose()?;
        }
        Ok(self.atlas.as_mut().map_or(Ok(MethodStatus::Idle), |atlas| atlas.advance(wanted, work))?)
    }
}

impl Atlas {
    fn new(game: &DynGame, chart: Chart) -> Result<Self, Halt> {
        let (graph, names) = chart.finish();
        let map = Arc::new(Map { components: Components::new(&graph, game.budget())?, graph });
        let sides = &Side::BOTH[..1 + usize::from(map.graph.can_draw())];
        let contests = sides.iter().map(|&side| Contest::new(&map, side, game.budget())).collect::<Result<_, _>>()?;
        Ok(Self { game: game.clone(), names, map, contests })
    }

    #[inline]
    fn position(&self, state: State) -> Option<Position> {
        let at = self.names.vertex(state.heaps()).filter(|&at| self.map.graph.is_listed(at, state.mover()))?;
        let mut position = Position::fresh(at, state.mover());
        if !state.after_heaps().is_empty() {
            let (past, components) = (self.game.history(state).0.chunks(state.heaps().len()), &self.map.components);
            position.used.extend(past.filter_map(|heaps| self.names.vertex(heaps)));
            position.used.retain(|&vertex| components.of(vertex) == components.of(at));
            position.used.sort_unstable();
        }
        Some(position)
    }

    /// The index of the contest in which `side` must truly win.
    fn strict_for(&self, side: Side) -> usize {
        side.opponent() as usize % self.contests.len()
    }

    #[inline]
    fn bounds(&self, position: &Position) -> Bounds {
        let wins = |side: Side| self.contests[self.strict_for(side)].find(position).map(Finding::is_won);
        let outright = wins(position.mover);
        let at_least_draws = if self.contests.len() == 1 { outright } else { wins(position.mover.opponent()) };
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
        for index in 0..self.contests.len() {
            positions.retain(|position| self.bounds(position).outcome().is_none());
            let contest = &mut self.contests[index];
            let open = positions.iter().filter(|position| contest.find(position).is_none()).cloned().collect();
            if contest.advance(open, work)? == MethodStatus::Leading {
                turn = MethodStatus::Leading;
            }
        }
        Ok(turn)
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
        let contest = self.strict_for(answerer);
        let Some(replies) = self.contests[contest].replies(&position, answerer)? else { return Ok(None) };
        // The pairs must be the whole strategy, so no line may leave them.
        let (graph, opponent) = (&self.map.graph, answerer.opponent());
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
        let contests = self.atlas.iter().flat_map(|atlas| &atlas.contests);
        match contests.map(|contest| contest.means).max().unwrap_or_default() {
            Means::Pairing => MethodName::Pairing,
            Means::Matching => MethodName::Matching,
            Means::Search => MethodName::PairingSearch,
        }
    }

    fn peek(&mut self, state: State) -> Verdict {
        let bounds = self.atlas.as_ref().and_then(|atlas| Some(atlas.bounds(&atlas.position(state)?)));
        bounds.map_or(Verdict::UNKNOWN, Verdict::of_bounds)
    }

    fn advance(&mut self, wanted: &Queries, work: u64) -> Result<MethodStatus, Halt> {
        self.take_turn(wanted, work).or_else(MethodError::into_status)
    }

    fn winning_move(&mut self, state: State) -> Result<Option<Successor>, Halt> {
        Ok(self.atlas.as_ref().and_then(|atlas| {
            match atlas.contests[atlas.strict_for(state.mover())].find(&atlas.position(state)?)? {
                Finding::WonBy(to) => Some(atlas.successor(state, to)),
                _ => None,
            }
        }))
    }

    fn pairs(&mut self, state: State) -> Result<Option<Pairs>, Halt> {
        self.atlas.as_mut().map_or(Ok(None), |atlas| atlas.pairs(state))
    }

    fn effort(&self) -> Effort {
        let listing = Effort { positions: self.chart.as_ref().map_or(0, |chart| chart.len() as u64), longest_line: 0 };
        self.atlas.iter().flat_map(|atlas| &atlas.contests).fold(listing, |all, contest| all.and(contest.effort))
    }
}
