//! Many pairings in the room of one: an alternating forest with its blossoms (Edmonds, 1965).
//!
//! A bunch is a set of places whose links pair it up with any one member left out. A single place is one, and so is a
//! ring of an odd number of them. A tree begins with a bunch, and grows by a lone place linked to one of its bunches
//! and to a new one. So its links pair it up with any one member of its bunches left out: the start.

use hashbrown::HashMap;

use super::board::Board;
use super::map::{Map, Place};
use super::words::Words;
use super::{Checked, require};
use crate::msg;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Role {
    /// In a bunch that is in no tree yet.
    #[default]
    Loose,
    /// Always paired.
    Paired,
    /// In a bunch of the tree with this root.
    InTree(Place),
}

#[derive(Default)]
struct Member {
    /// Towards the place that stands for its bunch, and has the bunch's role.
    parent: Option<Place>,
    is_in_ring: bool,
    role: Role,
    links: Vec<Place>,
    is_stand: bool,
    is_landing: bool,
}

#[derive(Default)]
pub(super) struct Forest {
    members: HashMap<Place, Member>,
    roots: Vec<Place>,
}

impl Forest {
    fn member(&mut self, place: Place) -> &mut Member {
        self.members.entry(place).or_default()
    }

    fn bunch(&mut self, mut place: Place) -> Place {
        while let Some(parent) = self.member(place).parent {
            let above = self.member(parent).parent.unwrap_or(parent);
            self.member(place).parent = Some(above);
            place = above;
        }
        place
    }

    fn role(&mut self, place: Place) -> Role {
        let bunch = self.bunch(place);
        self.member(bunch).role
    }

    fn link(&mut self, one: Place, other: Place) {
        self.member(one).links.push(other);
        self.member(other).links.push(one);
    }

    fn give_role(&mut self, place: Place, role: Role, map: &Map) -> Checked {
        let (bunch, is_in_ring) = (self.bunch(place), self.member(place).is_in_ring);
        let fits = self.member(bunch).role == Role::Loose && !(role == Role::Paired && is_in_ring);
        self.member(bunch).role = role;
        require(fits, || msg!("proof-used-twice", at = map.name(place)))
    }

    /// Each link must begin in the bunch in which the one before it ends.
    fn add_ring(&mut self, links: &[[Place; 2]], map: &Map) -> Checked {
        require(links.len() % 2 == 1, || msg!("proof-bad-forest"))?;
        for (before, link) in links.iter().zip(links.iter().cycle().skip(1)) {
            let fits = self.bunch(before[1]) == self.bunch(link[0]) && self.role(link[0]) == Role::Loose;
            require(fits, || msg!("proof-bad-forest"))?;
        }
        let top = self.bunch(links[0][0]);
        for (index, &[one, other]) in links.iter().enumerate() {
            let bunch = self.bunch(one);
            require((bunch == top) == (index == 0), || msg!("proof-used-twice", at = map.name(one)))?;
            self.member(bunch).parent = (bunch != top).then_some(top);
            (self.member(one).is_in_ring, self.member(other).is_in_ring) = (true, true);
            self.link(one, other);
        }
        Ok(())
    }

    pub fn read(&mut self, keyword: &str, words: &mut Words, map: &Map) -> Checked {
        match keyword {
            "ring" => self.add_ring(&map.groups(words)?, map),
            "roots" => map.groups(words)?.into_iter().try_for_each(|[root]| {
                self.roots.push(root);
                self.give_role(root, Role::InTree(root), map)
            }),
            "branches" => map.groups(words)?.into_iter().try_for_each(|[old, lone, new]| {
                let tree @ Role::InTree(_) = self.role(old) else { return Err(msg!("proof-bad-forest").into()) };
                self.link(old, lone);
                self.link(lone, new);
                self.give_role(lone, Role::Paired, map).and_then(|()| self.give_role(new, tree, map))
            }),
            "pairs" => map.groups(words)?.into_iter().try_for_each(|[one, other]| {
                self.link(one, other);
                [one, other].into_iter().try_for_each(|place| self.give_role(place, Role::Paired, map))
            }),
            _ => Err(msg!("proof-bad-line").into()),
        }
    }

    /// Checks all play from these stands of his opponent, and these landings, by any of the forest's pairings.
    ///
    /// If it `is_sealed`, the opponent must never move into a bunch from outside. Then play enters a bunch only at the
    /// member that is not paired within it, so later replies stay within it, and the other trees' roots are not met.
    fn follow(
        &mut self,
        mut stands: Vec<Place>,
        mut landings: Vec<Place>,
        is_sealed: bool,
        board: &mut Board,
    ) -> Checked {
        loop {
            if let Some(landing) = landings.pop() {
                if std::mem::replace(&mut self.member(landing).is_landing, true) {
                    continue;
                }
                let stays_within = is_sealed && self.role(landing) != Role::Paired;
                for reply in std::mem::take(&mut self.member(landing).links) {
                    if !stays_within || self.bunch(reply) == self.bunch(landing) {
                        board.require_move(landing, reply)?;
                        stands.push(reply);
                    }
                }
            } else if let Some(stand) = stands.pop() {
                if std::mem::replace(&mut self.member(stand).is_stand, true) {
                    continue;
                }
                for &to in &board.opponents_turn(stand, |_| true)?.within_level {
                    let is_answered = match self.role(to) {
                        _ if board.escapes(to) => continue,
                        Role::Loose => false,
                        Role::Paired => true,
                        Role::InTree(_) => !is_sealed || self.bunch(to) == self.bunch(stand),
                    };
                    require(is_answered, || board.no_reply(stand, to))?;
                    landings.push(to);
                }
            } else {
                return Ok(());
            }
        }
    }

    /// Proves a start in a bunch with his opponent to move: he answers by the pairing that leaves out that start and
    /// the roots of the other trees. In a sealed forest he may also be to move at a place that is always paired.
    pub fn prove(mut self, starts: &[Place], is_sealed: bool, board: &mut Board) -> Checked {
        let (own, spare): (Vec<Place>, Vec<Place>) =
            starts.iter().partition(|&&start| is_sealed && self.role(start) == Role::Paired);
        self.follow(spare.clone(), own.clone(), is_sealed, board)?;
        // A root that is left out has no reply.
        let mut exposed = std::mem::take(&mut self.roots);
        exposed.retain(|&root| !is_sealed && self.member(root).is_landing);
        for start in spare {
            let Role::InTree(root) = self.role(start) else { return Err(msg!("proof-bad-forest").into()) };
            if let Some(&other) = exposed.iter().find(|&&other| other != root) {
                return Err(msg!("proof-unpaired", at = board.map.name(other)).into());
            }
            board.note_fresh(start, board.goal.player.opponent());
        }
        own.into_iter().for_each(|start| board.note_fresh(start, board.goal.player));
        Ok(())
    }
}
