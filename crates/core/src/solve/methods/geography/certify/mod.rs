//! Certificates for games with prohibitions: the strong components as levels, and a strategy within each.

mod forest;
mod graph;
mod zones;

use std::collections::BTreeMap;
use std::fmt::Write;

use super::GraphSolver;
use super::binary_game::BinaryGame;
use super::builder::{self, GraphBuilder, VertexNames};
use super::component::{Component, ExitStatus, Finding, LocalPosition, LocalVertex};
use super::component_solver::ComponentSolver;
use super::cover::Answer;
use super::graph::{Position, Vertex};
use super::pairing::Pairing;
use crate::error::Halt;
use crate::game::DynGame;
use crate::game::{Outcome, Side};
use crate::lang::starts::{GameStarts, StartReader};
use crate::limits::{Budget, Reservation, Stop};
use crate::proof::Goal;
use crate::proof::Notation;
use crate::solve::MethodName;
use crate::solve::certify::Draft;
use crate::solve::method::{MethodError, MethodStatus};
use graph::Nodes;
pub(super) use zones::ZoneLabels;

/// How many moves are listed of a game that may be endless, and that the solver did not list.
const TRIAL_MOVES: u64 = 1 << 20;
/// If no more starts than this are settled at once, each is claimed as soon as it is proved.
const FEW_STARTS: usize = 128;

/// `methods` are those that the solver used.
pub(in crate::solve) fn certify(
    starts: &GameStarts<DynGame>,
    methods: &[MethodName],
    draft: &mut Draft,
) -> Result<(), Halt> {
    if !starts.game.is_geography() || draft.open(starts)?.is_empty() {
        return Ok(());
    }
    let was_listed = [MethodName::Pairing, MethodName::Matching, MethodName::PairingSearch]
        .iter()
        .any(|name| methods.contains(name))
        || methods.contains(&MethodName::Checkpoint) && builder::few_positions(starts).is_some();
    let written = GraphBuilder::new(starts).and_then(|mut builder| {
        if !builder.extend(if was_listed { u64::MAX } else { TRIAL_MOVES })? {
            return Err(MethodError::DoesNotApply);
        }
        write_certificate(GraphSolver::new(&starts.game, builder)?, starts, draft)
    });
    written.or_else(|error| error.into_status().map(drop))
}

fn write_certificate(
    mut solver: GraphSolver,
    starts: &GameStarts<DynGame>,
    draft: &mut Draft,
) -> Result<(), MethodError> {
    let (condensed, notation, mut reader) = (solver.condensed.clone(), draft.notation.clone(), StartReader::default());
    draft.take_back();
    draft.line("board")?;
    for number in 0..condensed.components.count() {
        draft.line("level")?;
        draft.words(
            condensed.components.members(number).iter().map(|&vertex| notation.heaps(solver.names.heaps(vertex))),
        )?;
    }
    let mut open: Vec<(usize, Vertex)> = Vec::new();
    for index in draft.open(starts)? {
        let start = reader.read(starts, starts.all.run_of(index), index);
        open.extend(solver.position(start).map(|position| (index, position.at)));
    }
    let mut provers = Goal::ALL.map(|goal| Prover::new(goal, &solver));
    // The cheap starts come first, so that a limit loses as little as possible.
    let (mut work, mut can_go_on) = (0_u64, true);
    while can_go_on && !open.is_empty() {
        can_go_on = false;
        for prover in &provers {
            let (binary_game, goal) = (&mut solver.binary_games[prover.binary_game], prover.goal);
            let wanted = open.iter().filter(|start| draft.wanted(start.0).goals().contains(&goal));
            let wanted = wanted.map(|start| Position::fresh(start.1, Side::First));
            let wanted = wanted.filter(|position| binary_game.find(position).is_none()).collect();
            can_go_on |= binary_game.advance(wanted, work)? == MethodStatus::Leading;
        }
        let is_settled = |&mut (index, at): &mut (usize, Vertex)| {
            let finding = |goal: &Goal| {
                solver.binary_games[provers[goal.index()].binary_game].find(&Position::fresh(at, Side::First))
            };
            draft.wanted(index).goals().iter().all(|goal| finding(goal).is_some())
        };
        let settled: Vec<(usize, Vertex)> = open.extract_if(.., is_settled).collect();
        for batch in settled.chunks(if work > 0 && settled.len() <= FEW_STARTS { 1 } else { usize::MAX }) {
            for prover in &mut provers {
                let own = batch.iter().filter(|start| draft.wanted(start.0).goals().contains(&prover.goal));
                prover.prove(own.map(|start| start.1).collect(), &mut solver, draft)?;
            }
            draft.claim(&batch.iter().map(|start| start.0).collect::<Vec<_>>())?;
        }
        work = work.saturating_mul(2).max(1 << 12);
    }
    Ok(())
}

/// What a proof may need to say of a vertex.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fact {
    /// The goal is reached with this player to move, if nothing else in the component has been used.
    Fresh(Side),
    Escape,
}

/// The writing for one goal.
struct Prover {
    goal: Goal,
    binary_game: usize,
    /// For each vertex, the facts that have been asked for, a bit each.
    asked: Vec<u8>,
    nodes: Nodes,
    budget: Budget,
}

/// The lines for one component, and what they rest on.
struct ComponentLines<'a> {
    player: Side,
    names: &'a VertexNames,
    notation: Notation,
    budget: &'a Budget,
    text: String,
    /// Where his opponent may be to move, and where he himself must escape.
    stands: hashbrown::HashSet<Vertex>,
    escapes: hashbrown::HashSet<Vertex>,
    memory: Reservation,
}

impl ComponentLines<'_> {
    fn name(&self, component: Component, vertex: LocalVertex) -> impl std::fmt::Display {
        self.notation.heaps(self.names.heaps(component.global(vertex)))
    }

    fn line(&mut self, opening: &str, vertices: impl IntoIterator<Item = Vertex>) -> Result<(), Stop> {
        self.text.extend(["\n", opening]);
        for vertex in vertices {
            let _ = write!(self.text, " {}", self.notation.heaps(self.names.heaps(vertex)));
        }
        self.memory.resize(self.text.len() as u64)
    }

    /// A line of vertices, unless there are none.
    fn list(&mut self, keyword: &str, component: Component, locals: &[LocalVertex]) -> Result<(), Stop> {
        if locals.is_empty() { Ok(()) } else { self.line(keyword, locals.iter().map(|&local| component.global(local))) }
    }

    /// Notes that his opponent may be to move at `stand`, and gives the landings that need a reply in the component.
    fn landings(
        &mut self,
        component: Component,
        stand: LocalVertex,
        is_free: impl Fn(LocalVertex) -> bool,
    ) -> Vec<LocalVertex> {
        self.stands.insert(component.global(stand));
        let mut landings: Vec<LocalVertex> =
            component.moves(stand, self.player.opponent()).filter(|&to| is_free(to)).collect();
        let escapes = landings.extract_if(.., |to| component.exit_status(*to, self.player) == ExitStatus::Escapes);
        self.escapes.extend(escapes.map(|local| component.global(local)));
        landings
    }
}

impl Prover {
    fn new(goal: Goal, solver: &GraphSolver) -> Self {
        let strict_for = if goal.least == Outcome::Win { goal.player } else { goal.player.opponent() };
        let (binary_game, budget) = (solver.strict_for(strict_for), solver.game.budget().clone());
        Self { goal, binary_game, asked: Vec::new(), nodes: Nodes::new(&budget), budget }
    }

    /// Goes from the starts' components down, and writes the lines from the bottom up.
    fn prove(&mut self, starts: Vec<Vertex>, solver: &mut GraphSolver, draft: &mut Draft) -> Result<(), MethodError> {
        if starts.is_empty() {
            return Ok(());
        }
        let (condensed, player, binary_game) =
            (&*solver.condensed, self.goal.player, &mut solver.binary_games[self.binary_game]);
        self.asked.resize(condensed.graph.len(), 0);
        let mut is_new = |vertex: Vertex, fact: Fact| {
            let bit = if let Fact::Fresh(side) = fact { 1 << side as u8 } else { 4 };
            let asked = &mut self.asked[vertex as usize];
            std::mem::replace(asked, *asked | bit) & bit == 0
        };
        let mut wanted: BTreeMap<u32, Vec<(Vertex, Side)>> = BTreeMap::new();
        starts.iter().for_each(|&at| wanted.entry(condensed.components.of(at)).or_default().push((at, Side::First)));
        let mut sections: Vec<(String, Reservation)> = Vec::new();
        while let Some((_, mut turns)) = wanted.pop_last() {
            self.budget.check()?;
            turns.retain(|&(at, mover)| is_new(at, Fact::Fresh(mover)));
            let (names, budget, memory) = (&solver.names, &self.budget, self.budget.empty_reservation());
            let (stands, escapes) = Default::default();
            let mut lines = ComponentLines {
                notation: draft.notation.clone(),
                player,
                names,
                budget,
                text: String::new(),
                stands,
                escapes,
                memory,
            };
            write_component(turns, binary_game, &mut self.nodes, &mut lines)?;
            let mut escapes: Vec<Vertex> = lines.escapes.drain().filter(|&at| is_new(at, Fact::Escape)).collect();
            let mut stands: Vec<Vertex> = lines.stands.drain().collect();
            [&mut escapes, &mut stands].into_iter().for_each(|vertices| vertices.sort_unstable());
            let ways_out = escapes.iter().filter_map(|&at| match binary_game.escape(at, player) {
                Some(Finding::WonBy(to)) => Some((to, player.opponent())),
                _ => None,
            });
            let exits = stands.iter().flat_map(|&at| condensed.exits(at, player.opponent())).map(|to| (to, player));
            ways_out
                .chain(exits)
                .for_each(|turn| wanted.entry(condensed.components.of(turn.0)).or_default().push(turn));
            let rest = std::mem::take(&mut lines.text);
            if !escapes.is_empty() {
                lines.line("escape", escapes)?;
            }
            lines.text += &rest;
            lines.memory.resize((lines.text.capacity() + 2 * size_of::<(String, Reservation)>()) as u64)?;
            sections.push((lines.text, lines.memory));
        }
        let least = if self.goal.least == Outcome::Win { "win" } else { "draw" };
        draft.line(format_args!("goal {} {least}", player as u8 + 1))?;
        for (text, memory) in sections.into_iter().rev() {
            drop(memory);
            text.strip_prefix('\n').map_or(Ok(()), |lines| draft.line(lines))?;
        }
        Ok(())
    }
}

/// Proves these turns of one component, with nothing used.
fn write_component(
    turns: Vec<(Vertex, Side)>,
    binary_game: &mut BinaryGame,
    nodes: &mut Nodes,
    lines: &mut ComponentLines,
) -> Result<(), MethodError> {
    let (mut openings, mut waits) = (Vec::new(), Vec::new());
    for (at, mover) in turns {
        match (mover == lines.player, binary_game.find(&Position::fresh(at, mover))) {
            (true, Some(Finding::WonBy(to))) if binary_game.escape(at, mover).is_none() => openings.push([at, to]),
            (true, Some(Finding::WonBy(_) | Finding::WonAtOnce)) => drop(lines.escapes.insert(at)),
            (false, Some(Finding::Lost)) => waits.push(at),
            _ => return Err(MethodError::DoesNotApply),
        }
    }
    let Some(&member) = openings.as_flattened().iter().chain(&waits).next() else { return Ok(()) };
    let written = binary_game.with_solver(&Position::fresh(member, lines.player), |solver, component, _| {
        let local = |vertex: Vertex| component.components.local(vertex);
        let openings = openings.iter().map(|opening| opening.map(local)).collect();
        Ok(Some(write_strategies(
            openings,
            waits.iter().copied().map(local).collect(),
            solver,
            component,
            nodes,
            lines,
        )))
    })?;
    written.unwrap_or_else(|| {
        lines.stands.insert(member);
        Ok(lines.line(&format!("node {} all", lines.notation.heaps(lines.names.heaps(member))), [])?)
    })
}

/// `openings` are his winning moves, and `waits` the vertices at which his opponent is to move.
fn write_strategies(
    mut openings: Vec<[LocalVertex; 2]>,
    mut waits: Vec<LocalVertex>,
    solver: &mut ComponentSolver,
    component: Component,
    nodes: &mut Nodes,
    lines: &mut ComponentLines,
) -> Result<(), MethodError> {
    let (player, opponent) = (lines.player, lines.player.opponent());
    let cover = solver.cover(component, player, &[])?;
    let matching = cover.matching();
    // A plain pairing cannot say that the base of a blossom is used up before the opponent can come back to it.
    if component.is_undirected() && forest::has_blossoms(matching) {
        waits.extend(openings.iter().map(|opening| opening[0]));
        return Ok(forest::write(&waits, true, matching, component, lines)?);
    }
    let is_paired = |opening: &mut [LocalVertex; 2]| cover.answer(component, player, opening[0], player).is_some();
    let mut landings: Vec<LocalVertex> = openings.extract_if(.., is_paired).map(|opening| opening[0]).collect();
    let (mut is_answered, mut pairs) = (vec![false; component.len()], Vec::new());
    while let Some(landing) = landings.pop() {
        if !std::mem::replace(&mut is_answered[landing as usize], true) {
            pairs.push([landing, matching.mates[landing as usize]]);
            landings.extend(lines.landings(component, matching.mates[landing as usize], |_| true));
        }
    }
    pairs.sort_unstable();
    lines.list("pairing", component, pairs.as_flattened())?;

    let answer_at = |at: LocalVertex| cover.answer(component, player, at, opponent);
    if waits.len() > 1 {
        let is_spare = |at: &mut LocalVertex| answer_at(*at).is_some() && matching.exchanged_for(*at).is_some();
        forest::write(&waits.extract_if(.., is_spare).collect::<Vec<_>>(), false, matching, component, lines)?;
    }
    let mut searched: Vec<LocalPosition> = Vec::new();
    for at in waits {
        lines.budget.check()?;
        let local_position = LocalPosition { at, mover: opponent, used: Vec::new() };
        match answer_at(at)
            .and_then(|_| Pairing::new(component, local_position.clone(), &cover.mates_for(at, Answer::Waits)))
        {
            Some(pairing) => graph::write_leaf(&local_position, "all", &pairing, component, lines)?,
            None => searched.push(local_position),
        }
    }
    searched.extend(openings.iter().map(|&[at, to]| LocalPosition { at: to, mover: opponent, used: vec![at] }));
    searched
        .into_iter()
        .try_for_each(|local_position| nodes.write_all_from(local_position, solver, component, lines))?;
    Ok(lines.list("open", component, openings.as_flattened())?)
}
