//! Certificates for games with prohibitions: the strong components as levels, and a strategy within each.

mod forest;
mod graph;

use std::collections::BTreeMap;
use std::fmt::Write;

use super::Atlas;
use super::chart::{self, Chart, Names};
use super::contest::Contest;
use super::cover::Answer;
use super::graph::{Position, Vertex};
use super::pairing::Pairing;
use super::region::{Finding, Footing, Place, Region, Spot};
use super::room::Room;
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
        || methods.contains(&MethodName::Checkpoint) && chart::few_positions(starts).is_some();
    let written = Chart::new(starts).and_then(|mut chart| {
        if !chart.extend(if was_listed { u64::MAX } else { TRIAL_MOVES })? {
            return Err(MethodError::DoesNotApply);
        }
        write_board(Atlas::new(&starts.game, chart)?, starts, draft)
    });
    written.or_else(|error| error.into_status().map(drop))
}

fn write_board(mut atlas: Atlas, starts: &GameStarts<DynGame>, draft: &mut Draft) -> Result<(), MethodError> {
    let (map, notation, mut reader) = (atlas.map.clone(), draft.notation.clone(), StartReader::default());
    draft.take_back();
    draft.line("board")?;
    for number in 0..map.components.count() {
        draft.line("level")?;
        draft.words(map.components.members(number).iter().map(|&vertex| notation.heaps(atlas.names.heaps(vertex))))?;
    }
    let mut open: Vec<(usize, Vertex)> = Vec::new();
    for index in draft.open(starts)? {
        let start = reader.read(starts, starts.all.run_of(index), index);
        open.extend(atlas.position(start).map(|position| (index, position.at)));
    }
    let mut provers = Goal::ALL.map(|goal| Prover::new(goal, &atlas));
    // The cheap starts come first, so that a limit loses as little as possible.
    let (mut work, mut can_go_on) = (0_u64, true);
    while can_go_on && !open.is_empty() {
        can_go_on = false;
        for prover in &provers {
            let (contest, goal) = (&mut atlas.contests[prover.contest], prover.goal);
            let wanted = open.iter().filter(|start| draft.wanted(start.0).goals().contains(&goal));
            let wanted = wanted.map(|start| Position::fresh(start.1, Side::First));
            let wanted = wanted.filter(|position| contest.find(position).is_none()).collect();
            can_go_on |= contest.advance(wanted, work)? == MethodStatus::Leading;
        }
        let is_settled = |&mut (index, at): &mut (usize, Vertex)| {
            let finding =
                |goal: &Goal| atlas.contests[provers[goal.index()].contest].find(&Position::fresh(at, Side::First));
            draft.wanted(index).goals().iter().all(|goal| finding(goal).is_some())
        };
        let settled: Vec<(usize, Vertex)> = open.extract_if(.., is_settled).collect();
        for batch in settled.chunks(if work > 0 && settled.len() <= FEW_STARTS { 1 } else { usize::MAX }) {
            for prover in &mut provers {
                let own = batch.iter().filter(|start| draft.wanted(start.0).goals().contains(&prover.goal));
                prover.prove(own.map(|start| start.1).collect(), &mut atlas, draft)?;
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
    contest: usize,
    /// For each vertex, the facts that have been asked for, a bit each.
    asked: Vec<u8>,
    nodes: Nodes,
    budget: Budget,
}

/// The lines for one component, and what they rest on.
struct Sheet<'a> {
    player: Side,
    names: &'a Names,
    notation: Notation,
    budget: &'a Budget,
    text: String,
    /// Where his opponent may be to move, and where he himself must escape.
    stands: hashbrown::HashSet<Vertex>,
    escapes: hashbrown::HashSet<Vertex>,
    memory: Reservation,
}

impl Sheet<'_> {
    fn line(&mut self, opening: &str, vertices: impl IntoIterator<Item = Vertex>) -> Result<(), Stop> {
        self.text.extend(["\n", opening]);
        for vertex in vertices {
            let _ = write!(self.text, " {}", self.notation.heaps(self.names.heaps(vertex)));
        }
        self.memory.resize(self.text.len() as u64)
    }

    /// A line of places, unless there are none.
    fn list(&mut self, keyword: &str, region: Region, places: &[Place]) -> Result<(), Stop> {
        if places.is_empty() { Ok(()) } else { self.line(keyword, places.iter().map(|&place| region.vertex(place))) }
    }

    /// Notes that his opponent may be to move at `stand`, and gives the landings that need a reply in the region.
    fn landings(&mut self, region: Region, stand: Place, is_free: impl Fn(Place) -> bool) -> Vec<Place> {
        self.stands.insert(region.vertex(stand));
        let mut landings: Vec<Place> = region.moves(stand, self.player.opponent()).filter(|&to| is_free(to)).collect();
        let escapes = landings.extract_if(.., |to| region.footing(*to, self.player) == Footing::Escapes);
        self.escapes.extend(escapes.map(|place| region.vertex(place)));
        landings
    }
}

impl Prover {
    fn new(goal: Goal, atlas: &Atlas) -> Self {
        let strict_for = if goal.least == Outcome::Win { goal.player } else { goal.player.opponent() };
        let (contest, budget) = (atlas.strict_for(strict_for), atlas.game.budget().clone());
        Self { goal, contest, asked: Vec::new(), nodes: Nodes::new(&budget), budget }
    }

    /// Goes from the starts' components down, and writes the lines from the bottom up.
    fn prove(&mut self, starts: Vec<Vertex>, atlas: &mut Atlas, draft: &mut Draft) -> Result<(), MethodError> {
        if starts.is_empty() {
            return Ok(());
        }
        let (map, player, contest) = (&*atlas.map, self.goal.player, &mut atlas.contests[self.contest]);
        self.asked.resize(map.graph.len(), 0);
        let mut is_new = |vertex: Vertex, fact: Fact| {
            let bit = if let Fact::Fresh(side) = fact { 1 << side as u8 } else { 4 };
            let asked = &mut self.asked[vertex as usize];
            std::mem::replace(asked, *asked | bit) & bit == 0
        };
        let mut wanted: BTreeMap<u32, Vec<(Vertex, Side)>> = BTreeMap::new();
        starts.iter().for_each(|&at| wanted.entry(map.components.of(at)).or_default().push((at, Side::First)));
        let mut sheets: Vec<(String, Reservation)> = Vec::new();
        while let Some((_, mut turns)) = wanted.pop_last() {
            self.budget.check()?;
            turns.retain(|&(at, mover)| is_new(at, Fact::Fresh(mover)));
            let (names, budget, memory) = (&atlas.names, &self.budget, self.budget.empty_reservation());
            let (stands, escapes) = Default::default();
            let mut sheet = Sheet {
                notation: draft.notation.clone(),
                player,
                names,
                budget,
                text: String::new(),
                stands,
                escapes,
                memory,
            };
            write_component(turns, contest, &mut self.nodes, &mut sheet)?;
            let mut escapes: Vec<Vertex> = sheet.escapes.drain().filter(|&at| is_new(at, Fact::Escape)).collect();
            let mut stands: Vec<Vertex> = sheet.stands.drain().collect();
            [&mut escapes, &mut stands].into_iter().for_each(|vertices| vertices.sort_unstable());
            let ways_out = escapes.iter().filter_map(|&at| match contest.escape(at, player) {
                Some(Finding::WonBy(to)) => Some((to, player.opponent())),
                _ => None,
            });
            let exits = stands.iter().flat_map(|&at| map.exits(at, player.opponent())).map(|to| (to, player));
            ways_out.chain(exits).for_each(|turn| wanted.entry(map.components.of(turn.0)).or_default().push(turn));
            let rest = std::mem::take(&mut sheet.text);
            if !escapes.is_empty() {
                sheet.line("escape", escapes)?;
            }
            sheet.text += &rest;
            sheet.memory.resize((sheet.text.capacity() + 2 * size_of::<(String, Reservation)>()) as u64)?;
            sheets.push((sheet.text, sheet.memory));
        }
        let least = if self.goal.least == Outcome::Win { "win" } else { "draw" };
        draft.line(format_args!("goal {} {least}", player as u8 + 1))?;
        for (text, memory) in sheets.into_iter().rev() {
            drop(memory);
            text.strip_prefix('\n').map_or(Ok(()), |lines| draft.line(lines))?;
        }
        Ok(())
    }
}

/// Proves these turns of one component, with nothing used.
fn write_component(
    turns: Vec<(Vertex, Side)>,
    contest: &mut Contest,
    nodes: &mut Nodes,
    sheet: &mut Sheet,
) -> Result<(), MethodError> {
    let (mut openings, mut waits) = (Vec::new(), Vec::new());
    for (at, mover) in turns {
        match (mover == sheet.player, contest.find(&Position::fresh(at, mover))) {
            (true, Some(Finding::WonBy(to))) if contest.escape(at, mover).is_none() => openings.push([at, to]),
            (true, Some(Finding::WonBy(_) | Finding::WonAtOnce)) => drop(sheet.escapes.insert(at)),
            (false, Some(Finding::Lost)) => waits.push(at),
            _ => return Err(MethodError::DoesNotApply),
        }
    }
    let Some(&member) = openings.as_flattened().iter().chain(&waits).next() else { return Ok(()) };
    let written = contest.in_room(&Position::fresh(member, sheet.player), |room, region, _| {
        let place = |vertex: Vertex| region.components.place(vertex);
        let openings = openings.iter().map(|opening| opening.map(place)).collect();
        Ok(Some(write_region(openings, waits.iter().copied().map(place).collect(), room, region, nodes, sheet)))
    })?;
    written.unwrap_or_else(|| {
        sheet.stands.insert(member);
        Ok(sheet.line(&format!("node {} all", sheet.notation.heaps(sheet.names.heaps(member))), [])?)
    })
}

/// `openings` are his winning moves, and `waits` the places at which his opponent is to move.
fn write_region(
    mut openings: Vec<[Place; 2]>,
    mut waits: Vec<Place>,
    room: &mut Room,
    region: Region,
    nodes: &mut Nodes,
    sheet: &mut Sheet,
) -> Result<(), MethodError> {
    let (player, opponent) = (sheet.player, sheet.player.opponent());
    let cover = room.cover(region, player, &[])?;
    let matching = cover.matching();
    // A plain pairing cannot say that the base of a blossom is used up before the opponent can come back to it.
    if region.is_undirected() && forest::has_blossoms(matching) {
        waits.extend(openings.iter().map(|opening| opening[0]));
        return Ok(forest::write(&waits, true, matching, region, sheet)?);
    }
    let is_paired = |opening: &mut [Place; 2]| cover.answer(region, player, opening[0], player).is_some();
    let mut landings: Vec<Place> = openings.extract_if(.., is_paired).map(|opening| opening[0]).collect();
    let (mut is_answered, mut pairs) = (vec![false; region.len()], Vec::new());
    while let Some(landing) = landings.pop() {
        if !std::mem::replace(&mut is_answered[landing as usize], true) {
            pairs.push([landing, matching.mates[landing as usize]]);
            landings.extend(sheet.landings(region, matching.mates[landing as usize], |_| true));
        }
    }
    pairs.sort_unstable();
    sheet.list("pairing", region, pairs.as_flattened())?;

    let answer_at = |at: Place| cover.answer(region, player, at, opponent);
    if waits.len() > 1 {
        let is_spare = |at: &mut Place| answer_at(*at).is_some() && matching.exchanged_for(*at).is_some();
        forest::write(&waits.extract_if(.., is_spare).collect::<Vec<_>>(), false, matching, region, sheet)?;
    }
    let mut searched: Vec<Spot> = Vec::new();
    for at in waits {
        sheet.budget.check()?;
        let spot = Spot { at, mover: opponent, used: Vec::new() };
        match answer_at(at).and_then(|_| Pairing::new(region, spot.clone(), &cover.mates_for(at, Answer::Waits))) {
            Some(pairing) => graph::write_leaf(&spot, "all", &pairing, region, sheet)?,
            None => searched.push(spot),
        }
    }
    searched.extend(openings.iter().map(|&[at, to]| Spot { at: to, mover: opponent, used: vec![at] }));
    searched.into_iter().try_for_each(|spot| nodes.write_all_from(spot, room, region, sheet))?;
    Ok(sheet.list("open", region, openings.as_flattened())?)
}
