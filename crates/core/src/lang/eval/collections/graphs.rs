//! Collections of pairs as undirected graphs: `neighbours`, `reachable` and `components`.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use hashbrown::HashSet;

use super::{Fill, fill, pushed};
use crate::lang::eval::adjacency::Adjacency;
use crate::lang::eval::compile::{Code, Compiler, closure};
use crate::lang::eval::frame::Frame;
use crate::lang::operation::{Function, Operation};
use crate::lang::store::{Store, Universe, bits};
use crate::lang::types::Type;

/// The edges that an expression gives.
struct Graph {
    store: Arc<Store>,
    vertices: Arc<Universe>,
    edges: Fill,
    /// Made at the first use, if the edges are constant.
    constant: Option<OnceLock<Adjacency>>,
    /// For a set of edges: its cell, and for each of its bits the mask of both ends, if the ends all have masks.
    masks: Option<(Code, Vec<i64>)>,
}

impl Graph {
    fn new(compiler: &Compiler, operation: &Operation, vertex: &Type) -> Self {
        let (store, edges, vertices) = (&compiler.store, &operation.arguments[0], compiler.store.universe(vertex));
        let masks = match &operation.subject {
            Type::Set(edge) if edges.constant().is_none() => {
                let ends = |&edge: &i64| vertices.mask(&Vec::from_iter(store.sequence(edge)));
                let ends: Option<Vec<i64>> = store.universe(edge).members().iter().map(ends).collect();
                ends.map(|ends| (compiler.compile(edges), ends))
            }
            _ => None,
        };
        Self {
            store: store.clone(),
            vertices,
            edges: compiler.compile_fill(edges, &operation.subject),
            constant: edges.constant().map(|_| OnceLock::new()),
            masks,
        }
    }

    fn adjacency(&self, frame: &mut Frame) -> Cow<'_, Adjacency> {
        let mut list = || {
            let first = pushed(&self.edges, frame);
            frame.pop_from(first, |edges| {
                let ends =
                    edges.iter().map(|&edge| self.store.sequence(edge)).filter_map(|ends| ends.get(0).zip(ends.get(1)));
                Adjacency::new(ends.flat_map(|(a, b)| [(a, b), (b, a)]))
            })
        };
        match &self.constant {
            Some(constant) => Cow::Borrowed(constant.get_or_init(list)),
            None => Cow::Owned(list()),
        }
    }

    /// `reachable`, where both the edges and the vertices are masks.
    fn reachable_by_masks(&self, vertex: i64, frame: &mut Frame) -> Option<i64> {
        let (edges, ends) = self.masks.as_ref()?;
        let (mut unused, mut reached) = (edges.cell(frame), self.vertices.bit(vertex));
        if unused < 0 || reached == 0 {
            return None;
        }
        loop {
            let before = unused;
            for edge in bits(before) {
                let touches = -i64::from(ends[edge] & reached != 0);
                reached |= ends[edge] & touches;
                unused &= !(1 << edge & touches);
            }
            if unused == before {
                return Some(reached);
            }
        }
    }

    /// The set of the vertices that `vertex` reaches through those that `enter` accepts. It is asked once for each edge.
    fn flood(&self, adjacency: &Adjacency, vertex: i64, mut enter: impl FnMut(i64) -> bool, frame: &mut Frame) -> i64 {
        let first = frame.stack.len();
        frame.stack.push(vertex);
        let mut next = first;
        while let Some(&vertex) = frame.stack.get(next) {
            frame.extend_stack(|stack| stack.extend(adjacency.of(vertex).iter().filter(|&&other| enter(other))));
            next += 1;
        }
        self.store.set_cell(&self.vertices, &mut frame.stack, first)
    }
}

impl Compiler {
    pub(super) fn vertices_from(&self, operation: &Operation) -> Code {
        let graph = Graph::new(self, operation, operation.result.member_at(0));
        let (vertex, span) = (self.compile(&operation.arguments[1]), operation.arguments[1].span);
        if let Function::Neighbours = operation.function {
            return closure(move |frame| {
                let (vertex, adjacency, first) =
                    (vertex.member(frame, span), graph.adjacency(frame), frame.stack.len());
                frame.extend_stack(|stack| stack.extend_from_slice(adjacency.of(vertex)));
                graph.store.set_cell(&graph.vertices, &mut frame.stack, first).into()
            });
        }
        closure(move |frame| {
            let vertex = vertex.member(frame, span);
            let reached = graph.reachable_by_masks(vertex, frame).unwrap_or_else(|| {
                let (adjacency, mut seen) = (graph.adjacency(frame), HashSet::<i64>::from_iter([vertex]));
                graph.flood(&adjacency, vertex, |other| seen.insert(other), frame)
            });
            reached.into()
        })
    }

    /// In the order of their least vertices. The second argument is a set.
    pub(super) fn components(&self, operation: &Operation) -> Fill {
        let graph = Graph::new(self, operation, operation.result.member_at(0).member_at(0));
        let (within, constant_masks) = (self.compile(&operation.arguments[1]), OnceLock::new());
        fill(move |frame| {
            let (within, adjacency, vertices) = (within.cell(frame), graph.adjacency(frame), &graph.vertices);
            if within >= 0 && graph.constant.is_some() {
                let mask =
                    |&vertex: &i64| adjacency.of(vertex).iter().fold(0, |mask, &other| mask | vertices.bit(other));
                let neighbours: &Vec<i64> =
                    constant_masks.get_or_init(|| vertices.members().iter().map(mask).collect());
                return push_components_of_mask(within, neighbours, &mut frame.stack);
            }
            let mut members = Vec::new();
            graph.store.append_set(vertices, within, &mut members);
            let mut unseen = HashSet::<i64>::from_iter(members.iter().copied());
            for vertex in members {
                if unseen.remove(&vertex) {
                    let component = graph.flood(&adjacency, vertex, |other| unseen.remove(&other), frame);
                    frame.stack.push(component);
                }
            }
        })
    }
}

fn push_components_of_mask(mut unseen: i64, neighbours: &[i64], components: &mut Vec<i64>) {
    while unseen != 0 {
        let (before, mut border) = (unseen, unseen & -unseen);
        while border != 0 {
            unseen &= !border;
            border = bits(border).fold(0, |next, vertex| next | neighbours[vertex]) & unseen;
        }
        components.push(before & !unseen);
    }
}
