//! The strategy of a searched start: the positions in which his opponent is to move, down to pairings.
//!
//! Positions that differ only in what play cannot reach any more are one node.

use super::Sheet;
use crate::limits::{Budget, Stop};
use crate::solve::method::{Effort, MethodError};
use crate::solve::methods::general::Keys;
use crate::solve::methods::geography::pairing::Pairing;
use crate::solve::methods::geography::region::{Finding, Footing, Place, Region, Spot};
use crate::solve::methods::geography::room::Room;

/// The first allowance of a search, which is too little to start threads for.
const FIRST_WORK: u64 = 1 << 14;

/// The nodes that are written. A key is the vertex, and a bit for each unused place that play can reach.
pub(super) struct Nodes(Keys);

/// A node whose replies are being chosen.
struct Frame {
    spot: Spot,
    key: Vec<i64>,
    unanswered: Vec<Place>,
    replies: Vec<Place>,
}

fn key_of(spot: &Spot, region: Region) -> Vec<i64> {
    let mut is_met = vec![[false; 2]; region.len()];
    spot.used.iter().chain([&spot.at]).for_each(|&place| is_met[place as usize] = [true; 2]);
    let (mut key, mut pending) = (vec![0; 1 + region.len().div_ceil(64)], vec![(spot.at, spot.mover)]);
    key[0] = region.vertex(spot.at).into();
    while let Some((from, side)) = pending.pop() {
        for to in region.moves(from, side) {
            if !std::mem::replace(&mut is_met[to as usize][side as usize], true) {
                key[1 + to as usize / 64] |= 1 << (63 - to % 64);
                pending.push((to, side.opponent()));
            }
        }
    }
    key
}

/// The unused places, as a proof has them.
fn free_word(spot: &Spot, key: &[i64], region: Region) -> String {
    if spot.used.is_empty() {
        return "all".to_owned();
    }
    let mut digits: String = key[1..].iter().map(|bits| format!("{bits:016x}")).collect();
    digits.truncate(region.len().div_ceil(4));
    digits
}

fn write_line(
    keyword: &str,
    at: Place,
    free: &str,
    pairs: &[Place],
    region: Region,
    sheet: &mut Sheet,
) -> Result<(), Stop> {
    let opening = format!("{keyword} {} {free}", sheet.notation.heaps(sheet.names.heaps(region.vertex(at))));
    sheet.line(&opening, pairs.iter().map(|&place| region.vertex(place)))
}

pub(super) fn write_leaf(
    spot: &Spot,
    free: &str,
    pairing: &Pairing,
    region: Region,
    sheet: &mut Sheet,
) -> Result<(), Stop> {
    let pairs: Vec<[Place; 2]> = pairing.pairs().collect();
    for stand in pairs.iter().map(|pair| pair[1]).chain([spot.at]) {
        sheet.landings(region, stand, |place| spot.is_free(place));
    }
    write_line("leaf", spot.at, free, pairs.as_flattened(), region, sheet)
}

impl Nodes {
    pub fn new(budget: &Budget) -> Self {
        Self(Keys::new(budget))
    }

    /// Writes the node for `root`, which is lost for the player to move, after all that it rests on.
    pub fn write_all_from(
        &mut self,
        root: Spot,
        room: &mut Room,
        region: Region,
        sheet: &mut Sheet,
    ) -> Result<(), MethodError> {
        room.make_searcher(region)?;
        let (mut line, mut next): (Vec<Frame>, _) = (Vec::new(), Some(root));
        loop {
            sheet.budget.check()?;
            if let Some(spot) = next.take() {
                line.extend(self.enter(spot, room, region, sheet)?);
            }
            let Some(frame) = line.last_mut() else { return Ok(()) };
            if let Some(landing) = frame.unanswered.pop() {
                let landed = frame.spot.after(landing);
                if let Some(reply) = self.reply(&landed, room, region)? {
                    frame.replies.extend([landing, reply]);
                    next = Some(landed.after(reply));
                }
            } else if let Some(Frame { spot, key, replies, .. }) = line.pop() {
                write_line("node", spot.at, &free_word(&spot, &key, region), &replies, region, sheet)?;
                self.note(&spot, &key)?;
            }
        }
    }

    /// A line that says `all` proves a start, and is no node for others to lead to.
    fn note(&mut self, spot: &Spot, key: &[i64]) -> Result<(), Stop> {
        if spot.used.is_empty() { Ok(()) } else { self.0.number(key).map(drop) }
    }

    /// `None` if the node is written already, or is a leaf.
    fn enter(&mut self, spot: Spot, room: &mut Room, region: Region, sheet: &mut Sheet) -> Result<Option<Frame>, Stop> {
        let key = key_of(&spot, region);
        if !spot.used.is_empty() && self.0.find(&key).is_some() {
            return Ok(None);
        }
        if let Some(pairing) = room.mates(&spot).and_then(|mates| Pairing::new(region, spot.clone(), &mates)) {
            write_leaf(&spot, &free_word(&spot, &key, region), &pairing, region, sheet)?;
            return self.note(&spot, &key).map(|()| None);
        }
        let unanswered = sheet.landings(region, spot.at, |place| spot.is_free(place));
        Ok(Some(Frame { spot, key, unanswered, replies: Vec::new() }))
    }

    /// A winning move, and one that adds little to the proof if there is such. `None` if he wins by having no move.
    fn reply(&self, spot: &Spot, room: &mut Room, region: Region) -> Result<Option<Place>, MethodError> {
        let moves = region.moves(spot.at, spot.mover).filter(|&to| spot.is_free(to));
        let mut choices: Vec<Spot> = moves.map(|to| spot.after(to)).collect();
        choices.retain(|next| region.footing(next.at, next.mover) != Footing::Escapes);
        choices.retain(|next| room.recall(next) != Some(true));
        let written = choices.iter().find(|next| self.0.find(&key_of(next, region)).is_some());
        let known = written
            .or_else(|| choices.iter().find(|next| room.mates(next).is_some()))
            .or_else(|| choices.iter().find(|next| room.recall(next) == Some(false)));
        let (mut findings, mut work) = ([known.map(|next| Finding::WonBy(next.at))], FIRST_WORK);
        loop {
            match findings {
                [Some(Finding::WonBy(to))] => return Ok(Some(to)),
                [Some(Finding::WonAtOnce)] => return Ok(None),
                [Some(Finding::Lost)] => return Err(MethodError::DoesNotApply),
                [None] => {
                    room.search(region, std::slice::from_ref(spot), work, &mut findings, &mut Effort::default())?
                }
            }
            work = work.saturating_mul(2);
        }
    }
}
