//! Repairing a pairing after a move: Edmonds's search on bit sets, with Gabow's labels.
//!
//! Only the `required` vertices need partners, so a search also ends when it can take the partner of any other.

use super::bit_graph::Player;
use super::set::{ByVertex, Set};

/// Each vertex's partner. An entry counts only while the partner's entry points back.
pub(super) type Mates<const W: usize> = ByVertex<u16, W>;

const NONE: u16 = u16::MAX;

/// Which vertices the answerer may pair.
#[derive(Clone, Copy)]
pub(super) struct Edges<'a, const W: usize> {
    pub answerer: &'a Player<W>,
    pub required: Set<W>,
    /// Where he may land.
    pub open: Set<W>,
}

impl<const W: usize> Edges<'_, W> {
    /// The possible partners of a required vertex. If both are required, either may be landed on first.
    #[inline]
    fn of(&self, vertex: usize) -> Set<W> {
        let back = if self.open.has(vertex) { self.answerer.sources.rows[vertex] } else { Set::EMPTY };
        (self.answerer.moves.rows[vertex] & self.open) - (self.required - back)
    }
}

/// Working space.
pub(super) struct Blossoms<const W: usize> {
    /// For an even vertex: the even vertex above it in the tree and [`NONE`], or the edge that closed its blossom.
    labels: ByVertex<[u16; 2], W>,
    bases: ByVertex<u16, W>,
    pending: Vec<[u16; 2]>,
}

impl<const W: usize> Blossoms<W> {
    pub fn new() -> Self {
        Self { labels: ByVertex::filled([NONE; 2]), bases: ByVertex::filled(0), pending: Vec::new() }
    }

    /// Keeps the pairs that are still sound, covers as many required vertices as can be, and returns the rest.
    #[inline]
    pub fn repair(&mut self, edges: Edges<W>, mates: &mut Mates<W>) -> Set<W> {
        let mut paired = Set::EMPTY;
        for vertex in edges.required.iter() {
            let mate = usize::from(mates[vertex]);
            let is_sound = edges.of(vertex).has(mate) & (usize::from(mates[mate]) == vertex);
            paired.insert_if(is_sound, vertex);
            paired.insert_if(is_sound, mate);
        }
        let (mut waiting, mut uncovered, mut exhausted) = (edges.required - paired, Set::EMPTY, Set::EMPTY);
        while let Some(root) = waiting.pop() {
            if paired.has(root) {
                continue;
            }
            if !self.cover(root, &edges, mates, &mut paired, &mut exhausted) {
                uncovered.insert(root);
            }
        }
        uncovered
    }

    /// A tree that fails joins `exhausted`: no later path can pass through it.
    #[inline]
    fn cover(
        &mut self,
        root: usize,
        edges: &Edges<W>,
        mates: &mut Mates<W>,
        paired: &mut Set<W>,
        exhausted: &mut Set<W>,
    ) -> bool {
        let (mut even, mut seen, mut scanned) = (Set::<W>::EMPTY, *exhausted, Set::<W>::EMPTY);
        even.insert(root);
        seen.insert(root);
        (self.labels[root], self.bases[root], mates[root]) = ([NONE; 2], root as u16, root as u16);
        let singles = (edges.open - *paired) - seen;
        while let Some(vertex) = (even - scanned).first() {
            scanned.insert(vertex);
            let near = edges.of(vertex);
            if let Some(single) = (near & singles).first() {
                self.rematch(root, vertex, single, mates);
                mates[single] = vertex as u16;
                paired.insert(single);
                paired.insert(root);
                return true;
            }
            let mut unseen = near - seen;
            while let Some(odd) = unseen.pop() {
                let mate = usize::from(mates[odd]);
                unseen.remove(mate);
                (self.labels[mate], self.bases[mate]) = ([vertex as u16, NONE], mate as u16);
                seen.insert(odd);
                seen.insert(mate);
                even.insert(mate);
            }
            for other in (near & even).iter() {
                if self.bases[other] != self.bases[vertex] {
                    self.shrink(root, [vertex, other], mates, &mut even);
                }
            }
            if let Some(spare) = (even - edges.required).first() {
                self.rematch(root, spare, spare, mates);
                paired.remove(spare);
                paired.insert(root);
                return true;
            }
        }
        *exhausted = seen;
        false
    }

    #[inline]
    fn base_above(&self, base: usize) -> usize {
        usize::from(self.bases[usize::from(self.labels[base][0])])
    }

    #[inline]
    fn shrink(&mut self, root: usize, ends: [usize; 2], mates: &Mates<W>, even: &mut Set<W>) {
        let [mut climber, mut top] = ends.map(|end| usize::from(self.bases[end]));
        let (mut above, mut merged) = (Set::<W>::EMPTY, Set::<W>::EMPTY);
        above.insert(climber);
        while climber != root {
            climber = self.base_above(climber);
            above.insert(climber);
        }
        while !above.has(top) {
            top = self.base_above(top);
        }
        for [near, far] in [ends, [ends[1], ends[0]]] {
            let mut base = usize::from(self.bases[near]);
            while base != top {
                let odd = usize::from(mates[base]);
                (self.labels[odd], self.bases[odd]) = ([near as u16, far as u16], top as u16);
                even.insert(odd);
                merged.insert(base);
                base = self.base_above(base);
            }
        }
        for vertex in even.iter() {
            let base = self.bases[vertex];
            self.bases[vertex] = if merged.has(base.into()) { top as u16 } else { base };
        }
    }

    /// Gives an even vertex a new mate, and flips the alternating path from it to the root.
    #[inline]
    fn rematch(&mut self, root: usize, vertex: usize, mate: usize, mates: &mut Mates<W>) {
        self.pending.push([vertex as u16, mate as u16]);
        while let Some([vertex, mate]) = self.pending.pop() {
            let former = std::mem::replace(&mut mates[vertex.into()], mate);
            if usize::from(vertex) == root || mates[former.into()] != vertex {
                continue;
            }
            match self.labels[vertex.into()] {
                [parent, NONE] => {
                    mates[former.into()] = parent;
                    self.pending.push([parent, former]);
                }
                [near, far] => self.pending.extend([[far, near], [near, far]]),
            }
        }
    }
}
