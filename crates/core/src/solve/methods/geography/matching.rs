//! Maximum matching in a general graph: Edmonds's blossoms, with Gabow's labels.
//!
//! Each phase grows alternating trees from all exposed vertices at once and takes as many disjoint augmenting paths
//! as it meets, in nearly linear time. The last phase finds none, and its forest is the Gallai-Edmonds decomposition:
//! the even vertices are those that some maximum matching leaves out.

use super::graph::{ClockCheck, NO_VERTEX, Vertex};
use crate::limits::Stop;

/// What a matching and its forest take for each vertex.
pub(super) const BYTES_PER_VERTEX: u64 = 40;

/// Lists of neighbours, one after another.
#[derive(Default)]
pub(super) struct Neighbours {
    firsts: Vec<u32>,
    targets: Vec<Vertex>,
}

impl Neighbours {
    /// `each_arc` is run twice, and must name the same arcs both times.
    pub fn new(
        count: usize,
        mut each_arc: impl FnMut(&mut dyn FnMut(Vertex, Vertex)) -> Result<(), Stop>,
    ) -> Result<Self, Stop> {
        let mut firsts = vec![0u32; count + 2];
        each_arc(&mut |from, _| firsts[from as usize + 2] += 1)?;
        for vertex in 2..count + 2 {
            firsts[vertex] = firsts[vertex].checked_add(firsts[vertex - 1]).ok_or(Stop::Memory)?;
        }
        let mut targets = vec![0; firsts[count + 1] as usize];
        each_arc(&mut |from, to| {
            targets[firsts[from as usize + 1] as usize] = to;
            firsts[from as usize + 1] += 1;
        })?;
        firsts.pop();
        Ok(Self { firsts, targets })
    }

    pub fn len(&self) -> usize {
        self.firsts.len() - 1
    }

    #[inline]
    pub fn of(&self, vertex: Vertex) -> &[Vertex] {
        &self.targets[self.firsts[vertex as usize] as usize..self.firsts[vertex as usize + 1] as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    Unreached,
    Odd,
    Root,
    /// Even, as the mate of an odd neighbour of this even vertex.
    Below(Vertex),
    /// Once odd, and even since this edge closed a blossom around it. The first end is on its side.
    Bridge(Vertex, Vertex),
}

pub(super) struct Matching {
    pub mates: Vec<Vertex>,
    labels: Vec<Label>,
    roots: Vec<Vertex>,
    /// A union-find forest whose roots are the bases of the blossoms.
    blossoms: Vec<Vertex>,
    /// Set on the root of a tree that has been used up in this phase.
    is_spent: Vec<bool>,
    is_marked: Vec<bool>,
    marked: Vec<Vertex>,
    even: Vec<Vertex>,
}

impl Matching {
    /// A maximum matching that covers as many `required` vertices as any matching does.
    pub fn new(edges: &Neighbours, required: &[bool], clock: &mut ClockCheck) -> Result<Self, Stop> {
        let count = edges.len();
        let mut matching = Self {
            mates: greedy_mates(edges, clock)?,
            labels: vec![Label::Unreached; count],
            roots: vec![NO_VERTEX; count],
            blossoms: vec![0; count],
            is_spent: vec![false; count],
            is_marked: vec![false; count],
            marked: Vec::new(),
            even: Vec::new(),
        };
        if required.contains(&false) {
            while matching.run_phase(edges, Some(required), clock)? {}
        }
        while matching.run_phase(edges, None, clock)? {}
        Ok(matching)
    }

    /// If some maximum matching leaves `vertex` out, the exposed vertex that is covered in exchange.
    #[inline]
    pub fn exchanged_for(&self, vertex: Vertex) -> Option<Vertex> {
        self.is_even(vertex).then(|| self.roots[vertex as usize])
    }

    /// The even vertices in the order in which they became so, and every vertex's label.
    pub fn forest(&self) -> (&[Vertex], &[Label]) {
        (&self.even, &self.labels)
    }

    /// The same for all the vertices of an outermost blossom, and for no other.
    pub fn blossom(&self, mut vertex: Vertex) -> Vertex {
        while self.blossoms[vertex as usize] != vertex {
            vertex = self.blossoms[vertex as usize];
        }
        vertex
    }

    /// The mates after that exchange.
    pub fn mates_without(&self, vertex: Vertex) -> Vec<Vertex> {
        let mut mates = self.mates.clone();
        rematch(&mut mates, &self.labels, vertex, NO_VERTEX);
        mates
    }

    #[inline]
    fn is_even(&self, vertex: Vertex) -> bool {
        !matches!(self.labels[vertex as usize], Label::Unreached | Label::Odd)
    }

    /// With `required`, only those vertices are roots, and a tree may take the mate of any other. Says whether the
    /// matching changed.
    fn run_phase(
        &mut self,
        edges: &Neighbours,
        required: Option<&[bool]>,
        clock: &mut ClockCheck,
    ) -> Result<bool, Stop> {
        let is_required = |vertex: Vertex| required.is_none_or(|required| required[vertex as usize]);
        self.labels.fill(Label::Unreached);
        self.is_spent.fill(false);
        self.even.clear();
        for vertex in 0..edges.len() as Vertex {
            self.blossoms[vertex as usize] = vertex;
            if self.mates[vertex as usize] == NO_VERTEX && is_required(vertex) {
                self.make_even(vertex, Label::Root, vertex);
            }
        }
        let (mut changed, mut scanned) = (false, 0);
        while let Some(&vertex) = self.even.get(scanned) {
            scanned += 1;
            let root = self.roots[vertex as usize];
            if self.is_spent[root as usize] {
                continue;
            }
            clock.step(edges.of(vertex).len())?;
            let mate = match is_required(vertex) {
                true => edges.of(vertex).iter().copied().find(|&other| self.grow(vertex, other)),
                false => Some(NO_VERTEX),
            };
            let Some(mate) = mate else { continue };
            rematch(&mut self.mates, &self.labels, vertex, mate);
            if mate != NO_VERTEX {
                rematch(&mut self.mates, &self.labels, mate, vertex);
                self.is_spent[self.roots[mate as usize] as usize] = true;
            }
            (self.is_spent[root as usize], changed) = (true, true);
        }
        Ok(changed)
    }

    /// Follows an edge from an even vertex, and says whether it completes an augmenting path.
    #[inline]
    fn grow(&mut self, vertex: Vertex, other: Vertex) -> bool {
        let root = self.roots[vertex as usize];
        match (self.labels[other as usize], self.mates[other as usize]) {
            (Label::Odd, _) => {}
            (Label::Unreached, NO_VERTEX) => {
                self.make_even(other, Label::Root, other);
                return true;
            }
            (Label::Unreached, mate) => {
                self.labels[other as usize] = Label::Odd;
                self.make_even(mate, Label::Below(vertex), root);
            }
            _ if self.roots[other as usize] != root => return !self.is_spent[self.roots[other as usize] as usize],
            _ if self.base(vertex) == self.base(other) => {}
            _ => {
                let top = self.common_base(vertex, other);
                self.shrink(vertex, other, top);
                self.shrink(other, vertex, top);
            }
        }
        false
    }

    #[inline]
    fn make_even(&mut self, vertex: Vertex, label: Label, root: Vertex) {
        self.labels[vertex as usize] = label;
        self.roots[vertex as usize] = root;
        self.even.push(vertex);
    }

    #[inline]
    fn base(&mut self, mut vertex: Vertex) -> Vertex {
        while self.blossoms[vertex as usize] != vertex {
            self.blossoms[vertex as usize] = self.blossoms[self.blossoms[vertex as usize] as usize];
            vertex = self.blossoms[vertex as usize];
        }
        vertex
    }

    fn base_above(&mut self, base: Vertex) -> Option<Vertex> {
        let Label::Below(parent) = self.labels[base as usize] else { return None };
        Some(self.base(parent))
    }

    /// Climbs from both vertices in turn, so that the cost is that of the blossom and not of the tree.
    fn common_base(&mut self, one: Vertex, other: Vertex) -> Vertex {
        let (mut climber, mut waiting) = (Some(self.base(one)), Some(self.base(other)));
        loop {
            if let Some(base) = climber {
                if std::mem::replace(&mut self.is_marked[base as usize], true) {
                    self.marked.drain(..).for_each(|vertex| self.is_marked[vertex as usize] = false);
                    return base;
                }
                self.marked.push(base);
                climber = self.base_above(base);
            }
            std::mem::swap(&mut climber, &mut waiting);
        }
    }

    fn shrink(&mut self, near: Vertex, far: Vertex, top: Vertex) {
        let mut base = self.base(near);
        while base != top {
            let odd = self.mates[base as usize];
            self.make_even(odd, Label::Bridge(near, far), self.roots[top as usize]);
            (self.blossoms[base as usize], self.blossoms[odd as usize]) = (top, top);
            base = self.base_above(base).unwrap_or(top);
        }
    }
}

/// Gives an even vertex a new mate, and flips the alternating path from it to its root.
fn rematch(mates: &mut [Vertex], labels: &[Label], vertex: Vertex, mate: Vertex) {
    let mut pending = smallvec::SmallVec::<[_; 16]>::from_slice(&[(vertex, mate)]);
    while let Some((vertex, mate)) = pending.pop() {
        let former = std::mem::replace(&mut mates[vertex as usize], mate);
        if former == NO_VERTEX || mates[former as usize] != vertex {
            continue;
        }
        match labels[vertex as usize] {
            Label::Below(parent) => {
                mates[former as usize] = parent;
                pending.push((parent, former));
            }
            Label::Bridge(near, far) => pending.extend([(far, near), (near, far)]),
            _ => {}
        }
    }
}

/// Vertices with few neighbours choose first, and choose such vertices, which leaves little for the phases.
fn greedy_mates(edges: &Neighbours, clock: &mut ClockCheck) -> Result<Vec<Vertex>, Stop> {
    let mut mates = vec![NO_VERTEX; edges.len()];
    let mut order: Vec<Vertex> = (0..edges.len() as Vertex).collect();
    order.sort_by_key(|&vertex| edges.of(vertex).len());
    for vertex in order {
        clock.step(edges.of(vertex).len())?;
        let single = edges.of(vertex).iter().filter(|&&other| mates[other as usize] == NO_VERTEX);
        let mate = single.min_by_key(|&&other| edges.of(other).len()).filter(|_| mates[vertex as usize] == NO_VERTEX);
        if let Some(&mate) = mate {
            (mates[vertex as usize], mates[mate as usize]) = (mate, vertex);
        }
    }
    Ok(mates)
}
