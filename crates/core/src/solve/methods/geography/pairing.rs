//! A pairing strategy, cut down to what the opponent can reach against it, and so checked.

use super::component::{Component, ExitStatus, LocalPosition, LocalVertex};
use super::graph::NO_VERTEX;
use crate::game::Side;

pub(super) struct Pairing {
    /// The opponent is to move here.
    origin: LocalPosition,
    /// The reply to each landing of the opponent.
    replies: Vec<LocalVertex>,
    /// The landing that each vertex is the reply to.
    askers: Vec<LocalVertex>,
    /// For each reply, a vertex that is used by the time it is made: where play entered its blossom, or else itself.
    gates: Vec<LocalVertex>,
}

impl Pairing {
    /// `None` unless answering by `mates` wins for the player who is not to move at `origin`.
    pub fn new(component: Component, origin: LocalPosition, mates: &[LocalVertex]) -> Option<Self> {
        Self::with_blossoms(component, origin, mates, |vertex| vertex)
    }

    /// The same, and the opponent is known not to leave a blossom by the vertex at which play entered it.
    pub fn with_blossoms(
        component: Component,
        origin: LocalPosition,
        mates: &[LocalVertex],
        blossom: impl Fn(LocalVertex) -> LocalVertex,
    ) -> Option<Self> {
        let mut gates: Vec<LocalVertex> = component.vertices().collect();
        let (opponent, answerer) = (origin.mover, origin.mover.opponent());
        let (mut replies, mut askers) = (vec![NO_VERTEX; component.len()], vec![NO_VERTEX; component.len()]);
        let mut stands = vec![origin.at];
        while let Some(stand) = stands.pop() {
            if component.exit_status(stand, opponent) != ExitStatus::Plain {
                return None;
            }
            let gate = gates[stand as usize];
            for landing in component.moves(stand, opponent).filter(|&to| to != gate && origin.is_free(to)) {
                let reply = mates[landing as usize];
                if component.exit_status(landing, answerer) == ExitStatus::Escapes {
                    continue;
                } else if replies[landing as usize] != NO_VERTEX {
                    [reply, gate].contains(&gates[reply as usize]).then_some(())?;
                    continue;
                }
                let is_sound = reply != NO_VERTEX
                    && mates[reply as usize] == landing
                    && origin.is_free(reply)
                    && component.has_move(landing, answerer, reply);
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
    pub fn opened_from(mut self, vertex: LocalVertex) -> Self {
        (self.replies[vertex as usize], self.askers[self.origin.at as usize]) = (self.origin.at, vertex);
        self
    }

    /// Each landing with its reply.
    pub fn pairs(&self) -> impl Iterator<Item = [LocalVertex; 2]> {
        (0..).zip(&self.replies).filter(|&(_, &reply)| reply != NO_VERTEX).map(|(landing, &reply)| [landing, reply])
    }

    pub fn answerer(&self) -> Side {
        self.origin.mover.opponent()
    }

    pub fn reply(&self, landing: LocalVertex) -> Option<LocalVertex> {
        Some(self.replies[landing as usize]).filter(|&reply| reply != NO_VERTEX)
    }

    /// Whether the answerer can keep to this pairing at `position`, in time linear in its history.
    pub fn holds_at(&self, position: &LocalPosition) -> bool {
        let stand = match self.reply(position.at) {
            _ if position.mover != self.answerer() => position.at,
            Some(reply) if position.is_free(reply) => reply,
            _ => return false,
        };
        let is_gone = |vertex: LocalVertex| vertex == NO_VERTEX || vertex == stand || !position.is_free(vertex);
        (stand == self.origin.at || self.askers[stand as usize] != NO_VERTEX)
            && is_gone(self.gates[stand as usize])
            && self.origin.used.iter().chain([&self.origin.at]).all(|&vertex| is_gone(vertex))
            && position.used.iter().chain([&position.at, &stand]).all(|&vertex| is_gone(self.askers[vertex as usize]))
    }
}
