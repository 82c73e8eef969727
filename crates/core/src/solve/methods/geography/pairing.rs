//! A pairing strategy, cut down to what the opponent can reach against it, and so checked.

use super::graph::NO_VERTEX;
use super::region::{Footing, Place, Region, Spot};
use crate::game::Side;

pub(super) struct Pairing {
    /// The opponent is to move here.
    origin: Spot,
    /// The reply to each landing of the opponent.
    replies: Vec<Place>,
    /// The landing that each vertex is the reply to.
    askers: Vec<Place>,
    /// For each reply, a vertex that is used by the time it is made: where play entered its blossom, or else itself.
    gates: Vec<Place>,
}

impl Pairing {
    /// `None` unless answering by `mates` wins for the player who is not to move at `origin`.
    pub fn new(region: Region, origin: Spot, mates: &[Place]) -> Option<Self> {
        Self::with_blossoms(region, origin, mates, |place| place)
    }

    /// The same, and the opponent is known not to leave a blossom by the vertex at which play entered it.
    pub fn with_blossoms(
        region: Region,
        origin: Spot,
        mates: &[Place],
        blossom: impl Fn(Place) -> Place,
    ) -> Option<Self> {
        let mut gates: Vec<Place> = region.places().collect();
        let (opponent, answerer) = (origin.mover, origin.mover.opponent());
        let (mut replies, mut askers) = (vec![NO_VERTEX; region.len()], vec![NO_VERTEX; region.len()]);
        let mut stands = vec![origin.at];
        while let Some(stand) = stands.pop() {
            if region.footing(stand, opponent) != Footing::Plain {
                return None;
            }
            let gate = gates[stand as usize];
            for landing in region.moves(stand, opponent).filter(|&to| to != gate && origin.is_free(to)) {
                let reply = mates[landing as usize];
                if region.footing(landing, answerer) == Footing::Escapes {
                    continue;
                } else if replies[landing as usize] != NO_VERTEX {
                    [reply, gate].contains(&gates[reply as usize]).then_some(())?;
                    continue;
                }
                let is_sound = reply != NO_VERTEX
                    && mates[reply as usize] == landing
                    && origin.is_free(reply)
                    && region.has_move(landing, answerer, reply);
                if !is_sound {
                    return None;
                }
                (replies[landing as usize], askers[reply as usize]) = (reply, landing);
                gates[reply as usize] = if blossom(reply) == blossom(stand) { gate } else { reply };
                stands.push(reply);
            }
        }
        Some(Self { origin, replies, askers, gates })
    }

    /// The same, with the answerer's move to its origin as the first reply.
    pub fn opened_from(mut self, place: Place) -> Self {
        (self.replies[place as usize], self.askers[self.origin.at as usize]) = (self.origin.at, place);
        self
    }

    /// Each landing with its reply.
    pub fn pairs(&self) -> impl Iterator<Item = [Place; 2]> {
        (0..).zip(&self.replies).filter(|&(_, &reply)| reply != NO_VERTEX).map(|(landing, &reply)| [landing, reply])
    }

    pub fn answerer(&self) -> Side {
        self.origin.mover.opponent()
    }

    pub fn reply(&self, landing: Place) -> Option<Place> {
        Some(self.replies[landing as usize]).filter(|&reply| reply != NO_VERTEX)
    }

    /// Whether the answerer can keep to this pairing at `spot`, in time linear in its history.
    pub fn holds_at(&self, spot: &Spot) -> bool {
        let stand = match self.reply(spot.at) {
            _ if spot.mover != self.answerer() => spot.at,
            Some(reply) if spot.is_free(reply) => reply,
            _ => return false,
        };
        let is_gone = |place: Place| place == NO_VERTEX || place == stand || !spot.is_free(place);
        (stand == self.origin.at || self.askers[stand as usize] != NO_VERTEX)
            && is_gone(self.gates[stand as usize])
            && self.origin.used.iter().chain([&self.origin.at]).all(|&place| is_gone(place))
            && spot.used.iter().chain([&spot.at, &stand]).all(|&place| is_gone(self.askers[place as usize]))
    }
}
