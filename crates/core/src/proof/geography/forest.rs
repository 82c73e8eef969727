//! An alternating forest with its blossoms (Edmonds, 1965), which stands for a matching for each of many starts.
//!
//! A blossom is factor-critical: its edges match it perfectly with any one vertex left out. A single vertex is one, and
//! so is an odd cycle of them. A tree begins with a blossom, and grows by an odd vertex that is joined to one of its
//! blossoms and to a new one. So its edges match it perfectly with any one vertex of its blossoms left out: the start.

use hashbrown::HashMap;

use super::GeographyProof;
use super::levels::{Levels, Vertex};
use crate::msg;
use crate::proof::words::Words;
use crate::proof::{Checked, require};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Role {
    /// In a blossom that is in no tree yet.
    #[default]
    Loose,
    /// Always paired.
    Paired,
    /// In a blossom of the tree with this root.
    InTree(Vertex),
}

#[derive(Default)]
struct Member {
    /// Towards the vertex that stands for its blossom, and has the blossom's role.
    parent: Option<Vertex>,
    is_in_ring: bool,
    role: Role,
    links: Vec<Vertex>,
    is_reply: bool,
    is_landing: bool,
}

#[derive(Default)]
pub(super) struct Forest {
    members: HashMap<Vertex, Member>,
    roots: Vec<Vertex>,
}

impl Forest {
    fn member(&mut self, vertex: Vertex) -> &mut Member {
        self.members.entry(vertex).or_default()
    }

    fn blossom(&mut self, mut vertex: Vertex) -> Vertex {
        while let Some(parent) = self.member(vertex).parent {
            let above = self.member(parent).parent.unwrap_or(parent);
            self.member(vertex).parent = Some(above);
            vertex = above;
        }
        vertex
    }

    fn role(&mut self, vertex: Vertex) -> Role {
        let blossom = self.blossom(vertex);
        self.member(blossom).role
    }

    fn link(&mut self, one: Vertex, other: Vertex) {
        self.member(one).links.push(other);
        self.member(other).links.push(one);
    }

    fn give_role(&mut self, vertex: Vertex, role: Role, levels: &Levels) -> Checked {
        let (blossom, is_in_ring) = (self.blossom(vertex), self.member(vertex).is_in_ring);
        let fits = self.member(blossom).role == Role::Loose && !(role == Role::Paired && is_in_ring);
        self.member(blossom).role = role;
        require(fits, || msg!("proof-used-twice", at = levels.name(vertex)))
    }

    /// Each link must begin in the blossom in which the one before it ends.
    fn add_ring(&mut self, links: &[[Vertex; 2]], levels: &Levels) -> Checked {
        require(links.len() % 2 == 1, || msg!("proof-bad-forest"))?;
        for (before, link) in links.iter().zip(links.iter().cycle().skip(1)) {
            let fits = self.blossom(before[1]) == self.blossom(link[0]) && self.role(link[0]) == Role::Loose;
            require(fits, || msg!("proof-bad-forest"))?;
        }
        let top = self.blossom(links[0][0]);
        for (index, &[one, other]) in links.iter().enumerate() {
            let blossom = self.blossom(one);
            require((blossom == top) == (index == 0), || msg!("proof-used-twice", at = levels.name(one)))?;
            self.member(blossom).parent = (blossom != top).then_some(top);
            (self.member(one).is_in_ring, self.member(other).is_in_ring) = (true, true);
            self.link(one, other);
        }
        Ok(())
    }

    pub fn read(&mut self, keyword: &str, words: &mut Words, levels: &Levels) -> Checked {
        match keyword {
            "ring" => self.add_ring(&levels.groups(words)?, levels),
            "roots" => levels.groups(words)?.into_iter().try_for_each(|[root]| {
                self.roots.push(root);
                self.give_role(root, Role::InTree(root), levels)
            }),
            "branches" => levels.groups(words)?.into_iter().try_for_each(|[old, lone, new]| {
                let tree @ Role::InTree(_) = self.role(old) else { return Err(msg!("proof-bad-forest").into()) };
                self.link(old, lone);
                self.link(lone, new);
                self.give_role(lone, Role::Paired, levels).and_then(|()| self.give_role(new, tree, levels))
            }),
            "pairs" => levels.groups(words)?.into_iter().try_for_each(|[one, other]| {
                self.link(one, other);
                [one, other].into_iter().try_for_each(|vertex| self.give_role(vertex, Role::Paired, levels))
            }),
            _ => Err(msg!("proof-bad-line").into()),
        }
    }

    /// Checks all play from these stands of his opponent, and these landings, by any of the forest's pairings.
    ///
    /// If it `is_sealed`, the opponent must never move into a blossom from outside. Then play enters a blossom only at the
    /// member that is not paired within it, so later replies stay within it, and the other trees' roots are not met.
    fn follow(
        &mut self,
        mut stands: Vec<Vertex>,
        mut landings: Vec<Vertex>,
        is_sealed: bool,
        proof: &mut GeographyProof,
    ) -> Checked {
        loop {
            if let Some(landing) = landings.pop() {
                if std::mem::replace(&mut self.member(landing).is_landing, true) {
                    continue;
                }
                let stays_within = is_sealed && self.role(landing) != Role::Paired;
                for reply in std::mem::take(&mut self.member(landing).links) {
                    if !stays_within || self.blossom(reply) == self.blossom(landing) {
                        proof.require_move(landing, reply)?;
                        stands.push(reply);
                    }
                }
            } else if let Some(stand) = stands.pop() {
                if std::mem::replace(&mut self.member(stand).is_reply, true) {
                    continue;
                }
                for &to in &proof.opponents_turn(stand, |_| true)?.within_level {
                    let is_answered = match self.role(to) {
                        _ if proof.escapes(to) => continue,
                        Role::Loose => false,
                        Role::Paired => true,
                        Role::InTree(_) => !is_sealed || self.blossom(to) == self.blossom(stand),
                    };
                    require(is_answered, || proof.no_reply(stand, to))?;
                    landings.push(to);
                }
            } else {
                return Ok(());
            }
        }
    }

    /// Proves a start in a blossom with his opponent to move: he answers by the pairing that leaves out that start and
    /// the roots of the other trees. In a sealed forest he may also be to move at a vertex that is always paired.
    pub fn prove(mut self, starts: &[Vertex], is_sealed: bool, proof: &mut GeographyProof) -> Checked {
        let (own, spare): (Vec<Vertex>, Vec<Vertex>) =
            starts.iter().partition(|&&start| is_sealed && self.role(start) == Role::Paired);
        self.follow(spare.clone(), own.clone(), is_sealed, proof)?;
        // A root that is left out has no reply.
        let mut exposed = std::mem::take(&mut self.roots);
        exposed.retain(|&root| !is_sealed && self.member(root).is_landing);
        for start in spare {
            let Role::InTree(root) = self.role(start) else { return Err(msg!("proof-bad-forest").into()) };
            if let Some(&other) = exposed.iter().find(|&&other| other != root) {
                return Err(msg!("proof-unpaired", at = proof.levels.name(other)).into());
            }
            proof.note_fresh(start, proof.goal.player.opponent());
        }
        own.into_iter().for_each(|start| proof.note_fresh(start, proof.goal.player));
        Ok(())
    }
}
