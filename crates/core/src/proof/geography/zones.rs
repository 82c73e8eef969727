//! Relevance zones: strategies that hold wherever some vertices are free and some others are used.
//!
//! A proof gives only a zone's moves. What it needs is worked out here.

use std::collections::BTreeMap;

use super::levels::Vertex;
use super::{BYTES_PER_NODE, GeographyProof};
use crate::msg;
use crate::proof::words::{Words, number};
use crate::proof::{Checked, Goal, require};

/// His opponent is to move at `at`, and the goal is reached.
pub(super) struct Zone {
    at: Vertex,
    /// Vertices, each with whether it must be used or free.
    needs: Box<[(Vertex, bool)]>,
}

impl GeographyProof {
    fn zone(&self, goal: Goal, label: u32) -> Checked<&Zone> {
        self.zones.get(&(goal.index(), label)).ok_or_else(|| msg!("proof-bad-line").into())
    }

    /// What it takes to go on from `landing` by the zone with this label. With 0 he wins right there.
    fn needs_after(&mut self, landing: Vertex, label: u32) -> Checked<Vec<(Vertex, bool)>> {
        if label != 0 {
            let zone = self.zone(self.goal, label)?;
            let (reply, needs) = (zone.at, zone.needs.iter().copied().chain([(zone.at, false)]).collect());
            return self.require_move(landing, reply).map(|()| needs);
        } else if self.escapes(landing) {
            return Ok(Vec::new());
        }
        let wins = self.wins_by_being_stuck(landing, |_| false)?;
        require(wins, || msg!("proof-no-good-move", at = self.levels.name(landing)))?;
        Ok(self.levels.turn(landing, self.goal.player)?.within_level.iter().map(|&to| (to, true)).collect())
    }

    pub(super) fn add_zone(&mut self, words: &mut Words) -> Checked {
        let (label, at) = (words.number::<u32>()?, self.levels.vertex(words.word()?)?);
        let mut answers: Vec<(Vertex, u32)> = Vec::new();
        while let Some(landing) = words.next() {
            answers.push((self.levels.vertex(landing)?, number(words.word()?)?));
        }
        let (mut all, mut needs_a_move) = (Vec::new(), false);
        let turn = self.opponents_turn(at, |_| {
            needs_a_move = true;
            answers.first().is_none_or(|answer| answer.0 == at)
        })?;
        all.extend(answers.first().filter(|_| needs_a_move).map(|answer| (answer.0, false)));
        for &(landing, label) in &answers {
            require(turn.leads_to(landing), || msg!("proof-bad-line"))?;
            let mut needs = self.needs_after(landing, label)?;
            require(!needs.contains(&(landing, false)), || msg!("proof-used-twice", at = self.levels.name(landing)))?;
            needs.retain(|need| need.0 != landing);
            all.append(&mut needs);
        }
        for &to in &turn.within_level {
            if answers.iter().all(|answer| answer.0 != to) && !self.escapes(to) {
                all.push((to, true));
            }
        }
        let mut needs = BTreeMap::from([(at, true)]);
        for (vertex, is_used) in all {
            let agrees = *needs.entry(vertex).or_insert(is_used) == is_used;
            require(agrees, || msg!("proof-used-twice", at = self.levels.name(vertex)))?;
        }
        needs.remove(&at);
        self.memory.grow((BYTES_PER_NODE + needs.len() * size_of::<(Vertex, bool)>()) as u64)?;
        let earlier = self.zones.insert((self.goal.index(), label), Zone { at, needs: needs.into_iter().collect() });
        require(label != 0 && earlier.is_none(), || msg!("proof-bad-line"))
    }

    pub(super) fn apply_zone(&mut self, words: &mut Words) -> Checked {
        let label = words.number()?;
        let (zone, used) = (self.zone(self.goal, label)?, self.levels.groups::<1>(words)?);
        let (at, mut free) = (zone.at, self.free(zone.at, "all")?);
        for &[vertex] in &used {
            require(free.has(vertex), || msg!("proof-bad-line"))?;
            free.bits[vertex - free.first] = false;
        }
        if let Some(&(vertex, is_used)) = zone.needs.iter().find(|&&(vertex, is_used)| free.has(vertex) == is_used) {
            let name = self.levels.name(vertex);
            return Err(if is_used {
                msg!("proof-zone-needs-used", at = name)
            } else {
                msg!("proof-used-twice", at = name)
            }
            .into());
        }
        if used.is_empty() {
            self.note_fresh(at, self.goal.player.opponent());
            return Ok(());
        }
        let reachable = self.reachable(at, &free)?;
        self.note_node(at, &reachable)
    }
}
