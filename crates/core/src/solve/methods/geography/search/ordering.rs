//! Guessing which move wins, by a small neural network that learns from the search as it goes.
//!
//! It starts blank for every game and only orders moves, so no result depends on it.

use super::pairing_test::Node;
use super::set::{BoxedByVertex, ByVertex, Set};

const UNITS: usize = 16;
const LEARNING_RATE: f32 = 0.005;
const MAX_COUNT: usize = 7;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Layer([f32; UNITS]);

/// What the network sees of a node, beside the node itself.
#[derive(Clone, Copy)]
pub(super) struct Features<const W: usize> {
    pub moves: Set<W>,
    /// Of the answerer's pairing here, and of the mover's one move earlier.
    pub deficiencies: [usize; 2],
}

/// For the nodes where one player is to move.
#[derive(Clone)]
pub(super) struct MoveOrdering<const W: usize> {
    free: BoxedByVertex<Layer, W>,
    moves: BoxedByVertex<Layer, W>,
    at: BoxedByVertex<Layer, W>,
    counts: [[Layer; MAX_COUNT + 1]; 4],
}

/// Half of the units raise the mover's odds, and half lower them.
const OUTPUTS: [f32; UNITS] = {
    let (mut outputs, mut unit) = ([0.5; UNITS], 0);
    while unit < UNITS / 2 {
        (outputs[unit], unit) = (-0.5, unit + 1);
    }
    outputs
};

impl Layer {
    pub const ZERO: Self = Self([0.0; UNITS]);

    #[inline]
    fn add(&mut self, other: &Self) {
        self.0 = std::array::from_fn(|unit| self.0[unit] + other.0[unit]);
    }

    /// The log-odds that the player to move wins.
    #[inline]
    pub fn odds(&self) -> f32 {
        let terms: [f32; UNITS] = std::array::from_fn(|unit| self.0[unit].max(0.0) * OUTPUTS[unit]);
        let halves: [f32; UNITS / 2] = std::array::from_fn(|unit| terms[unit] + terms[unit + UNITS / 2]);
        let quarters: [f32; UNITS / 4] = std::array::from_fn(|unit| halves[unit] + halves[unit + UNITS / 4]);
        quarters.iter().sum()
    }
}

impl<const W: usize> Features<W> {
    #[inline]
    fn counts(&self, node: &Node<W>) -> [usize; 4] {
        let [own, other] = self.deficiencies;
        [own.min(MAX_COUNT), other.min(MAX_COUNT), self.moves.len().min(MAX_COUNT), node.free.len() % 2]
    }
}

impl<const W: usize> MoveOrdering<W> {
    pub fn new(vertices: usize) -> Self {
        let blank = || ByVertex::boxed(Layer::ZERO);
        let mut ordering =
            Self { free: blank(), moves: blank(), at: blank(), counts: [[Layer::ZERO; MAX_COUNT + 1]; 4] };
        // Units that start alike would stay alike.
        let mut random = fastrand::Rng::with_seed(1);
        let spread = 1.0 / (vertices as f32).sqrt();
        for vertex in 0..vertices {
            ordering.free[vertex] = Layer(std::array::from_fn(|_| (random.f32() - 0.5) * spread));
        }
        ordering
    }

    #[inline]
    pub fn hidden_layer(&self, node: &Node<W>, features: &Features<W>) -> Layer {
        let mut layer = self.at[node.at];
        node.free.iter().for_each(|vertex| layer.add(&self.free[vertex]));
        features.moves.iter().for_each(|vertex| layer.add(&self.moves[vertex]));
        self.counts.iter().zip(features.counts(node)).for_each(|(row, count)| layer.add(&row[count]));
        layer
    }

    /// `layer` is what [`Self::hidden_layer`] gave for the node.
    #[inline]
    pub fn learn(&mut self, node: &Node<W>, features: &Features<W>, layer: &Layer, mover_wins: bool) {
        let error = f32::from(u8::from(mover_wins)) - 1.0 / (1.0 + (-layer.odds()).exp());
        let rate = error * LEARNING_RATE;
        let step = Layer(std::array::from_fn(|unit| if layer.0[unit] > 0.0 { rate * OUTPUTS[unit] } else { 0.0 }));
        self.at[node.at].add(&step);
        node.free.iter().for_each(|vertex| self.free[vertex].add(&step));
        features.moves.iter().for_each(|vertex| self.moves[vertex].add(&step));
        self.counts.iter_mut().zip(features.counts(node)).for_each(|(row, count)| row[count].add(&step));
    }
}
