//! The strong components of both players' moves together (Tarjan's algorithm, in linear time).
//!
//! Play that leaves a component never returns, so what was used before no longer matters: a move into another
//! component starts a fresh game there.

use super::graph::{ClockCheck, Graph, NO_VERTEX, Vertex};
use crate::game::Side;
use crate::limits::{Budget, Reservation, Stop};

/// Numbered so that no move leads to a higher number.
pub(super) struct StrongComponents {
    numbers: Vec<u32>,
    /// The vertices by component, and in ascending order within each.
    members: Vec<Vertex>,
    /// Each vertex's index among the members of its component.
    locals: Vec<u32>,
    firsts: Vec<u32>,
    _memory: Reservation,
}

impl StrongComponents {
    pub fn new(graph: &Graph, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve(16 * graph.len() as u64)?;
        let (numbers, count) = number_components(graph, budget)?;
        let mut firsts = vec![0; count + 1];
        let mut locals = Vec::with_capacity(graph.len());
        for &number in &numbers {
            locals.push(firsts[number as usize + 1]);
            firsts[number as usize + 1] += 1;
        }
        for number in 0..count {
            firsts[number + 1] += firsts[number];
        }
        let mut members = vec![0; graph.len()];
        for (vertex, (&number, local)) in (0..).zip(numbers.iter().zip(&locals)) {
            members[(firsts[number as usize] + local) as usize] = vertex;
        }
        Ok(Self { numbers, members, locals, firsts, _memory: memory })
    }

    pub fn count(&self) -> u32 {
        self.firsts.len() as u32 - 1
    }

    #[inline]
    pub fn of(&self, vertex: Vertex) -> u32 {
        self.numbers[vertex as usize]
    }

    #[inline]
    pub fn local(&self, vertex: Vertex) -> u32 {
        self.locals[vertex as usize]
    }

    pub fn members(&self, number: u32) -> &[Vertex] {
        &self.members[self.firsts[number as usize] as usize..self.firsts[number as usize + 1] as usize]
    }
}

struct Visit {
    vertex: Vertex,
    moves_tried: u32,
    lowest_reached: u32,
}

fn number_components(graph: &Graph, budget: &Budget) -> Result<(Vec<u32>, usize), Stop> {
    let _memory = budget.reserve(20 * graph.len() as u64)?;
    let mut clock = ClockCheck::new(budget);
    let (mut numbers, mut count) = (vec![NO_VERTEX; graph.len()], 0);
    // The vertices that are visited but in no component yet, and where each stands among them.
    let (mut open, mut depths) = (Vec::new(), vec![NO_VERTEX; graph.len()]);
    let mut path: Vec<Visit> = Vec::new();
    for root in 0..graph.len() as Vertex {
        let mut entering = (depths[root as usize] == NO_VERTEX).then_some(root);
        loop {
            clock.step(0)?;
            if let Some(vertex) = entering.take() {
                depths[vertex as usize] = open.len() as u32;
                path.push(Visit { vertex, moves_tried: 0, lowest_reached: open.len() as u32 });
                open.push(vertex);
            }
            let Some(visit) = path.last_mut() else { break };
            let [first, second] = Side::BOTH.map(|side| graph.moves(visit.vertex, side));
            let tried = visit.moves_tried as usize;
            if let Some(&target) = first.get(tried).or_else(|| second.get(tried - first.len())) {
                visit.moves_tried += 1;
                if depths[target as usize] == NO_VERTEX {
                    entering = Some(target);
                } else if numbers[target as usize] == NO_VERTEX {
                    visit.lowest_reached = visit.lowest_reached.min(depths[target as usize]);
                }
                continue;
            }
            let (lowest, depth) = (visit.lowest_reached, depths[visit.vertex as usize]);
            path.pop();
            if lowest == depth {
                open.drain(depth as usize..).for_each(|member| numbers[member as usize] = count as u32);
                count += 1;
            } else if let Some(parent) = path.last_mut() {
                parent.lowest_reached = parent.lowest_reached.min(lowest);
            }
        }
    }
    Ok((numbers, count))
}
