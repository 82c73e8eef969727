//! Finds the zones of one vertex that hold in a position.
//!
//! It is a ternary tree: a branch parts the zones that need a vertex free, need it used, or do not care. A leaf is
//! bit-sliced, so that one operation tests a literal of all its zones.

use smallvec::{SmallVec, smallvec};

use super::store::{Literal, ZoneId};
use crate::solve::methods::geography::component::LocalVertex;

/// A bit for each zone of a leaf.
type Mask = u128;
const LEAF_SIZE: usize = Mask::BITS as usize;

/// So many columns are applied between two tests for an empty mask.
const COLUMNS_AT_ONCE: usize = 4;

#[derive(Default)]
pub(super) struct Index {
    /// All its zones have lower numbers.
    end: ZoneId,
    node: Option<Box<Node>>,
}

enum Node {
    Leaf(Leaf),
    /// The children need the vertex free, need it used, and do not care.
    Branch(LocalVertex, [Index; 3]),
}

#[derive(Default)]
struct Leaf {
    /// In ascending order.
    zones: Vec<ZoneId>,
    vertices: Vec<LocalVertex>,
    /// For each of those vertices, the zones that need it free and those that need it used.
    columns: Vec<[Mask; 2]>,
}

impl Index {
    /// Adds a zone with a higher number than all before it. Returns about how many bytes that took.
    pub fn insert<'a>(&mut self, zone: ZoneId, literals_of: &impl Fn(ZoneId) -> &'a [Literal]) -> usize {
        let (mut index, literals) = (self, literals_of(zone));
        loop {
            index.end = zone + 1;
            let node = &mut **index.node.get_or_insert_with(|| Box::new(Node::Leaf(Leaf::default())));
            if let Node::Leaf(leaf) = node {
                if leaf.zones.len() < LEAF_SIZE {
                    return leaf.insert(zone, literals);
                }
                // Equal zones cannot be parted, and one more of them would add nothing.
                let Some(branch) = leaf.split(literals_of) else { return 0 };
                *node = branch;
            }
            let Node::Branch(vertex, children) = node else { return 0 };
            index = &mut children[child_for(*vertex, literals)];
        }
    }

    /// Calls `visit` with each zone from `first` on that holds, until it returns true. Says whether it did.
    #[inline]
    pub fn any(&self, first: ZoneId, is_used: &[bool], visit: &mut impl FnMut(ZoneId) -> bool) -> bool {
        self.end > first && self.search(first, is_used, visit)
    }

    fn search(&self, first: ZoneId, is_used: &[bool], visit: &mut impl FnMut(ZoneId) -> bool) -> bool {
        let mut index = self;
        while index.end > first {
            match index.node.as_deref() {
                Some(Node::Branch(vertex, children)) => {
                    if children[usize::from(is_used[*vertex as usize])].any(first, is_used, visit) {
                        return true;
                    }
                    index = &children[2];
                }
                Some(Node::Leaf(leaf)) => return leaf.any(is_used, visit),
                None => break,
            }
        }
        false
    }
}

#[inline]
fn find(vertex: LocalVertex, literals: &[Literal]) -> Option<usize> {
    literals.binary_search_by_key(&vertex, |literal| literal.vertex()).ok()
}

fn child_for(vertex: LocalVertex, literals: &[Literal]) -> usize {
    find(vertex, literals).map_or(2, |found| literals[found].is_used().into())
}

impl Leaf {
    fn insert(&mut self, zone: ZoneId, literals: &[Literal]) -> usize {
        let (bit, old_columns) = (1 << self.zones.len(), self.columns.len());
        let mut has_column: SmallVec<[bool; 128]> = smallvec![false; literals.len()];
        for (&vertex, column) in self.vertices.iter().zip(&mut self.columns) {
            if let Some(found) = find(vertex, literals) {
                column[usize::from(literals[found].is_used())] |= bit;
                has_column[found] = true;
            }
        }
        for (literal, _) in literals.iter().zip(has_column).filter(|(_, has_column)| !has_column) {
            self.vertices.push(literal.vertex());
            self.columns.push(if literal.is_used() { [0, bit] } else { [bit, 0] });
        }
        self.zones.push(zone);
        if self.zones.len().is_multiple_of(16) {
            self.sort_columns();
        }
        2 * (size_of::<ZoneId>() + (self.columns.len() - old_columns) * size_of::<([Mask; 2], LocalVertex)>())
    }

    /// How many zones a column is expected to rule out, if positions use its vertex about as often as the zones do.
    fn selectivity(&self, column: [Mask; 2]) -> f32 {
        const USED_SHARE: f32 = 0.3;
        let ([free, used], all) = (column.map(|zones| zones.count_ones() as f32), self.zones.len() as f32);
        let chance = (used + USED_SHARE * (all - free - used)) / all;
        chance * free + (1.0 - chance) * used
    }

    fn sort_columns(&mut self) {
        let mut columns: Vec<_> = self.vertices.iter().copied().zip(self.columns.iter().copied()).collect();
        columns.sort_by_cached_key(|&(_, column)| std::cmp::Reverse(self.selectivity(column).to_bits()));
        (self.vertices, self.columns) = columns.into_iter().unzip();
    }

    /// Parts a full leaf, whose columns are sorted, by the first of them.
    fn split<'a>(&self, literals_of: &impl Fn(ZoneId) -> &'a [Literal]) -> Option<Node> {
        let vertex = *self.vertices.first().filter(|_| self.selectivity(self.columns[0]) > 0.0)?;
        let mut children: [Index; 3] = Default::default();
        for &zone in &self.zones {
            children[child_for(vertex, literals_of(zone))].insert(zone, literals_of);
        }
        Some(Node::Branch(vertex, children))
    }

    #[inline]
    fn any(&self, is_used: &[bool], visit: &mut impl FnMut(ZoneId) -> bool) -> bool {
        let mut holding = Mask::MAX >> (LEAF_SIZE - self.zones.len());
        for (vertices, columns) in self.vertices.chunks(COLUMNS_AT_ONCE).zip(self.columns.chunks(COLUMNS_AT_ONCE)) {
            for (&vertex, column) in vertices.iter().zip(columns) {
                holding &= !column[usize::from(!is_used[vertex as usize])];
            }
            if holding == 0 {
                return false;
            }
        }
        while holding != 0 {
            if visit(self.zones[holding.trailing_zeros() as usize]) {
                return true;
            }
            holding &= holding - 1;
        }
        false
    }
}
