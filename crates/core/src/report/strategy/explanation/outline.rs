//! A strategy as trees of bounded depth, in which a position that comes up again is a numbered reference.

use crate::msg;
use crate::report::strategy::Phrasing;
use crate::strategy::Explanation;
use crate::strategy::explanation::Node;

/// A line of play that is longer than this goes on in a tree of its own, so that it fits a page.
const MAX_DEPTH: usize = 6;

pub(super) struct Branch<'a> {
    /// Empty at a root.
    pub command: &'a str,
    pub node: &'a Node,
    index: usize,
    is_reference: bool,
    /// The number that it is known by, if something refers to it.
    number: Option<usize>,
    pub branches: Vec<Branch<'a>>,
}

impl Branch<'_> {
    /// What follows its position: how the game ends, where it goes on, or its own number.
    pub fn remark(&self, phrasing: Phrasing) -> Option<String> {
        match (self.node.ending, self.number) {
            (Some(ending), _) => Some(phrasing.ending(ending)),
            (None, Some(number)) if self.is_reference => Some(phrasing.say(msg!("tree-see", number = number))),
            (None, _) => self.branches.is_empty().then(|| "…".to_owned()),
        }
    }

    pub fn label(&self) -> Option<String> {
        self.number.filter(|_| !self.is_reference).map(|number| format!("[{number}]"))
    }

    /// The label of the branch in which it goes on.
    pub fn reference(&self) -> Option<String> {
        self.number.filter(|_| self.is_reference).map(|number| format!("[{number}]"))
    }

    fn visit(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        visit(self);
        self.branches.iter_mut().for_each(|branch| branch.visit(visit));
    }
}

struct Builder<'a> {
    explanation: &'a Explanation,
    roots: Vec<usize>,
    is_referred_to: Vec<bool>,
}

impl<'a> Builder<'a> {
    fn branch(&mut self, command: &'a str, index: usize, is_first: bool, depth: usize) -> Branch<'a> {
        let node = &self.explanation.nodes[index];
        let is_too_deep = is_first && depth >= MAX_DEPTH && node.mover != self.explanation.strategy_side;
        let is_reference = !node.edges.is_empty() && (!is_first || is_too_deep);
        self.is_referred_to[index] |= is_reference;
        self.roots.extend((is_reference && is_first).then_some(index));
        let edges = node.edges.iter().filter(|_| !is_reference);
        let branches = edges.map(|edge| self.branch(&edge.command, edge.to, edge.is_first, depth + 1)).collect();
        Branch { command, node, index, is_reference, number: None, branches }
    }
}

/// None at all if not even the first moves are there.
pub(super) fn trees(explanation: &Explanation) -> Vec<Branch<'_>> {
    let (count, mut trees) = (explanation.nodes.len(), Vec::new());
    let roots = Vec::from_iter((!explanation.nodes[0].edges.is_empty()).then_some(0));
    let mut builder = Builder { explanation, roots, is_referred_to: vec![false; count] };
    while let Some(&root) = builder.roots.get(trees.len()) {
        trees.push(builder.branch("", root, true, 0));
    }
    let (mut numbers, mut last) = (vec![None; count], 0);
    for tree in &mut trees {
        tree.visit(&mut |branch| {
            if builder.is_referred_to[branch.index] && !branch.is_reference {
                last += 1;
                numbers[branch.index] = Some(last);
            }
        });
    }
    trees.iter_mut().for_each(|tree| tree.visit(&mut |branch| branch.number = numbers[branch.index]));
    trees
}
