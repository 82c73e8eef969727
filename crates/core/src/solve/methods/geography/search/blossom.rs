//! Repairing a pairing after a move: Edmonds's search on bit sets, with Gabow's labels.
//!
//! Only the `required` places need partners, so a search also ends when it can take the partner of any other.

use super::board::Player;
use super::set::{ByPlace, Set};

/// Each place's partner. An entry counts only while the partner's entry points back.
pub(super) type Mates<const W: usize> = ByPlace<u16, W>;

const NONE: u16 = u16::MAX;

/// Which places the answerer may pair.
#[derive(Clone, Copy)]
pub(super) struct Edges<'a, const W: usize> {
    pub answerer: &'a Player<W>,
    pub required: Set<W>,
    /// Where he may land.
    pub open: Set<W>,
}

impl<const W: usize> Edges<'_, W> {
    /// The possible partners of a required place. If both are required, either may be landed on first.
    #[inline]
    fn of(&self, place: usize) -> Set<W> {
        let back = if self.open.has(place) { self.answerer.sources.rows[place] } else { Set::EMPTY };
        (self.answerer.moves.rows[place] & self.open) - (self.required - back)
    }
}

/// Working space.
pub(super) struct Blossoms<const W: usize> {
    /// For an even place: the even place that it hangs from and [`NONE`], or the edge that closed its blossom.
    labels: ByPlace<[u16; 2], W>,
    bases: ByPlace<u16, W>,
    pending: Vec<[u16; 2]>,
}

impl<const W: usize> Blossoms<W> {
    pub fn new() -> Self {
        Self { labels: ByPlace::filled([NONE; 2]), bases: ByPlace::filled(0), pending: Vec::new() }
    }

    /// Keeps the pairs that are still sound, covers as many required places as can be, and returns the rest.
    #[inline]
    pub fn repair(&mut self, edges: Edges<W>, mates: &mut Mates<W>) -> Set<W> {
        let mut paired = Set::EMPTY;
        for place in edges.required.iter() {
            let mate = usize::from(mates[place]);
            let is_sound = edges.of(place).has(mate) & (usize::from(mates[mate]) == place);
            paired.insert_if(is_sound, place);
            paired.insert_if(is_sound, mate);
        }
        let (mut waiting, mut uncovered, mut barren) = (edges.required - paired, Set::EMPTY, Set::EMPTY);
        while let Some(root) = waiting.pop() {
            if paired.has(root) {
                continue;
            }
            if !self.cover(root, &edges, mates, &mut paired, &mut barren) {
                uncovered.insert(root);
            }
        }
        uncovered
    }

    /// A tree that fails joins `barren`: no later path can pass through it.
    #[inline]
    fn cover(
        &mut self,
        root: usize,
        edges: &Edges<W>,
        mates: &mut Mates<W>,
        paired: &mut Set<W>,
        barren: &mut Set<W>,
    ) -> bool {
        let (mut even, mut seen, mut scanned) = (Set::<W>::EMPTY, *barren, Set::<W>::EMPTY);
        even.insert(root);
        seen.insert(root);
        (self.labels[root], self.bases[root], mates[root]) = ([NONE; 2], root as u16, root as u16);
        let singles = (edges.open - *paired) - seen;
        while let Some(place) = (even - scanned).first() {
            scanned.insert(place);
            let near = edges.of(place);
            if let Some(single) = (near & singles).first() {
                self.rematch(root, place, single, mates);
                mates[single] = place as u16;
                paired.insert(single);
                paired.insert(root);
                return true;
            }
            let mut unseen = near - seen;
            while let Some(odd) = unseen.pop() {
                let mate = usize::from(mates[odd]);
                unseen.remove(mate);
                (self.labels[mate], self.bases[mate]) = ([place as u16, NONE], mate as u16);
                seen.insert(odd);
                seen.insert(mate);
                even.insert(mate);
            }
            for other in (near & even).iter() {
                if self.bases[other] != self.bases[place] {
                    self.shrink(root, [place, other], mates, &mut even);
                }
            }
            if let Some(spare) = (even - edges.required).first() {
                self.rematch(root, spare, spare, mates);
                paired.remove(spare);
                paired.insert(root);
                return true;
            }
        }
        *barren = seen;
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
        for place in even.iter() {
            let base = self.bases[place];
            self.bases[place] = if merged.has(base.into()) { top as u16 } else { base };
        }
    }

    /// Gives an even place a new mate, and flips the alternating path from it to the root.
    #[inline]
    fn rematch(&mut self, root: usize, place: usize, mate: usize, mates: &mut Mates<W>) {
        self.pending.push([place as u16, mate as u16]);
        while let Some([place, mate]) = self.pending.pop() {
            let former = std::mem::replace(&mut mates[place.into()], mate);
            if usize::from(place) == root || mates[former.into()] != place {
                continue;
            }
            match self.labels[place.into()] {
                [parent, NONE] => {
                    mates[former.into()] = parent;
                    self.pending.push([parent, former]);
                }
                [near, far] => self.pending.extend([[far, near], [near, far]]),
            }
        }
    }
}
