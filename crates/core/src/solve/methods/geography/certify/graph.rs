//! The strategy of a searched start: the positions in which his opponent is to move, down to pairings and zones.
//!
//! Positions that differ only in what play cannot reach any more are one node.

use super::ComponentLines;
use crate::limits::{Budget, Stop};
use crate::solve::method::{Effort, MethodError};
use crate::solve::methods::general::Keys;
use crate::solve::methods::geography::component::{Component, ExitStatus, Finding, LocalPosition, LocalVertex};
use crate::solve::methods::geography::component_solver::ComponentSolver;
use crate::solve::methods::geography::pairing::Pairing;

/// The first allowance of a search, which is too little to start threads for.
const FIRST_WORK: u64 = 1 << 14;

/// The nodes that are written. A key is the vertex, and a bit for each unused vertex that play can reach.
pub(super) struct Nodes {
    keys: Keys,
    last_zone_label: u32,
}

/// A node whose replies are being chosen.
struct Frame {
    position: LocalPosition,
    key: Vec<i64>,
    unanswered: Vec<LocalVertex>,
    replies: Vec<LocalVertex>,
}

fn key_of(position: &LocalPosition, component: Component) -> Vec<i64> {
    let mut is_met = vec![[false; 2]; component.len()];
    position.used.iter().chain([&position.at]).for_each(|&vertex| is_met[vertex as usize] = [true; 2]);
    let (mut key, mut pending) = (vec![0; 1 + component.len().div_ceil(64)], vec![(position.at, position.mover)]);
    key[0] = component.global(position.at).into();
    while let Some((from, side)) = pending.pop() {
        for to in component.moves(from, side) {
            if !std::mem::replace(&mut is_met[to as usize][side as usize], true) {
                key[1 + to as usize / 64] |= 1 << (63 - to % 64);
                pending.push((to, side.opponent()));
            }
        }
    }
    key
}

/// The unused vertices, as a proof has them.
fn free_word(position: &LocalPosition, key: &[i64], component: Component) -> String {
    if position.used.is_empty() {
        return "all".to_owned();
    }
    let mut digits: String = key[1..].iter().map(|bits| format!("{bits:016x}")).collect();
    digits.truncate(component.len().div_ceil(4));
    digits
}

fn write_line(
    keyword: &str,
    at: LocalVertex,
    free: &str,
    pairs: &[LocalVertex],
    component: Component,
    lines: &mut ComponentLines,
) -> Result<(), Stop> {
    let opening = format!("{keyword} {} {free}", lines.name(component, at));
    lines.line(&opening, pairs.iter().map(|&vertex| component.global(vertex)))
}

pub(super) fn write_leaf(
    position: &LocalPosition,
    free: &str,
    pairing: &Pairing,
    component: Component,
    lines: &mut ComponentLines,
) -> Result<(), Stop> {
    let pairs: Vec<[LocalVertex; 2]> = pairing.pairs().collect();
    for stand in pairs.iter().map(|pair| pair[1]).chain([position.at]) {
        lines.landings(component, stand, |vertex| position.is_free(vertex));
    }
    write_line("leaf", position.at, free, pairs.as_flattened(), component, lines)
}

impl Nodes {
    pub fn new(budget: &Budget) -> Self {
        Self { keys: Keys::new(budget), last_zone_label: 0 }
    }

    /// Writes the node for `root`, which is lost for the player to move, after all that it rests on.
    pub fn write_all_from(
        &mut self,
        root: LocalPosition,
        solver: &mut ComponentSolver,
        component: Component,
        lines: &mut ComponentLines,
    ) -> Result<(), MethodError> {
        let (mut line, mut next): (Vec<Frame>, _) = (Vec::new(), Some(root));
        loop {
            lines.budget.check()?;
            if let Some(position) = next.take() {
                line.extend(self.enter(position, solver, component, lines)?);
            }
            let Some(frame) = line.last_mut() else { return Ok(()) };
            if let Some(landing) = frame.unanswered.pop() {
                let landed = frame.position.after(landing);
                if let Some(reply) = self.reply(&landed, solver, component)? {
                    frame.replies.extend([landing, reply]);
                    next = Some(landed.after(reply));
                }
            } else if let Some(Frame { position, key, replies, .. }) = line.pop() {
                write_line("node", position.at, &free_word(&position, &key, component), &replies, component, lines)?;
                self.note(&position, &key)?;
            }
        }
    }

    /// A line that says `all` proves a start, and is no node for others to lead to.
    fn note(&mut self, position: &LocalPosition, key: &[i64]) -> Result<(), Stop> {
        if position.used.is_empty() { Ok(()) } else { self.keys.number(key).map(drop) }
    }

    /// `None` if the node is written already, or is a leaf.
    fn enter(
        &mut self,
        position: LocalPosition,
        solver: &mut ComponentSolver,
        component: Component,
        lines: &mut ComponentLines,
    ) -> Result<Option<Frame>, Stop> {
        let key = key_of(&position, component);
        if !position.used.is_empty() && self.keys.find(&key).is_some() {
            return Ok(None);
        }
        if let Some(pairing) = solver
            .searches(component)?
            .mates(&position)
            .and_then(|mates| Pairing::new(component, position.clone(), &mates))
        {
            write_leaf(&position, &free_word(&position, &key, component), &pairing, component, lines)?;
            return self.note(&position, &key).map(|()| None);
        }
        let mut labels = std::mem::take(&mut solver.zone_labels);
        let zones = solver.searches(component)?.zones.as_mut();
        let written = zones.and_then(|search| {
            let zone = search.zone(&position)?;
            Some(labels.write((&search.zones, zone), &position, &mut self.last_zone_label, component, lines))
        });
        solver.zone_labels = labels;
        if written.transpose()?.is_some() {
            return self.note(&position, &key).map(|()| None);
        }
        let unanswered = lines.landings(component, position.at, |vertex| position.is_free(vertex));
        Ok(Some(Frame { position, key, unanswered, replies: Vec::new() }))
    }

    /// A winning move, and one that adds little to the proof if there is such. `None` if he wins by having no move.
    fn reply(
        &self,
        position: &LocalPosition,
        solver: &mut ComponentSolver,
        component: Component,
    ) -> Result<Option<LocalVertex>, MethodError> {
        let moves = component.moves(position.at, position.mover).filter(|&to| position.is_free(to));
        let mut choices: Vec<LocalPosition> = moves.map(|to| position.after(to)).collect();
        choices.retain(|next| component.exit_status(next.at, next.mover) != ExitStatus::Escapes);
        let searches = solver.searches(component)?;
        choices.retain(|next| searches.recall(next) != Some(true));
        let written = choices.iter().find(|next| self.keys.find(&key_of(next, component)).is_some());
        let known = written
            .or_else(|| choices.iter().find(|next| searches.mates(next).is_some()))
            .or_else(|| choices.iter().find(|next| searches.zones.as_mut().and_then(|it| it.zone(next)).is_some()))
            .or_else(|| choices.iter().find(|next| searches.recall(next) == Some(false)));
        let (mut findings, mut work) = ([known.map(|next| Finding::WonBy(next.at))], FIRST_WORK);
        loop {
            match findings {
                [Some(Finding::WonBy(to))] => return Ok(Some(to)),
                [Some(Finding::WonAtOnce)] => return Ok(None),
                [Some(Finding::Lost)] => return Err(MethodError::DoesNotApply),
                [None] => solver.search(
                    component,
                    std::slice::from_ref(position),
                    work,
                    &mut findings,
                    &mut Effort::default(),
                )?,
            }
            work = work.saturating_mul(2);
        }
    }
}
