//! The vertices of a game under `forbid: revisit`, sorted into levels, with the rules' moves between them.
//!
//! A strategy never lets play rise to a later level. So nothing has been used on a level when play comes down to it.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::game::{DynGame, DynGenerator, MoveResult, Outcome, Side, State, header};
use crate::lang::starts::GameStarts;
use crate::limits::Reservation;
use crate::msg;
use crate::proof::notation::{Cells, Name, Notation};
use crate::proof::words::Words;
use crate::proof::{Checked, require};

const BYTES_PER_VERTEX: usize = 160;

/// Vertices are numbered as they are listed.
pub(super) type Vertex = usize;

/// A player's moves from a vertex, with no history.
#[derive(Default)]
pub(super) struct VertexMoves {
    /// In ascending order.
    pub within_level: Vec<Vertex>,
    pub down: Vec<Vertex>,
    /// The best outcome for him among the moves that end the game.
    pub ending: Option<Outcome>,
    /// The first move that goes up, or to a position that is not listed.
    pub unlisted: Option<Box<[i64]>>,
}

impl VertexMoves {
    /// Whether he has a move that no history can forbid, or perhaps has.
    pub fn can_leave(&self) -> bool {
        !self.down.is_empty() || self.ending.is_some() || self.unlisted.is_some()
    }

    pub fn leads_to(&self, vertex: Vertex) -> bool {
        self.within_level.binary_search(&vertex).is_ok()
    }
}

pub(super) struct Levels {
    mover: DynGenerator,
    pub notation: Notation,
    heap_counts: Vec<usize>,
    vertices: HashMap<Cells, Vertex>,
    names: Vec<Cells>,
    levels: Vec<Range<Vertex>>,
    turns: Vec<[Option<Arc<VertexMoves>>; 2]>,
    memory: Reservation,
}

impl Levels {
    pub fn new(starts: &GameStarts<DynGame>, notation: &Notation) -> Checked<Self> {
        let game = &starts.game;
        require(game.is_geography(), || msg!("proof-wrong-form"))?;
        let mut heap_counts: Vec<usize> = starts.runs().map(|run| run.heap_count).collect();
        heap_counts.sort_unstable();
        let (mover, memory) = (DynGenerator::new(game), game.budget().empty_reservation());
        Ok(Self {
            mover,
            notation: notation.clone(),
            heap_counts,
            vertices: HashMap::new(),
            names: vec![],
            levels: vec![],
            turns: vec![],
            memory,
        })
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn add_level(&mut self, words: &mut Words) -> Checked {
        let first = self.len();
        for word in words {
            let heaps = self.notation.read_heaps(word)?;
            require(self.heap_counts.binary_search(&heaps.len()).is_ok(), || msg!("proof-other-game"))?;
            self.memory.grow((BYTES_PER_VERTEX + 2 * size_of_val(&heaps[..])) as u64)?;
            require(self.vertices.insert(heaps.clone(), self.names.len()).is_none(), || msg!("proof-bad-line"))?;
            self.names.push(heaps);
        }
        self.levels.resize(self.len(), first..self.len());
        self.turns.resize(self.len(), [None, None]);
        Ok(())
    }

    pub fn find(&self, heaps: &[i64]) -> Option<Vertex> {
        self.vertices.get(heaps).copied()
    }

    pub fn vertex(&self, word: &str) -> Checked<Vertex> {
        self.find(&self.notation.read_heaps(word)?).ok_or_else(|| msg!("proof-bad-line").into())
    }

    /// The rest of a line, in groups of this size.
    pub fn groups<const SIZE: usize>(&self, words: &mut Words) -> Checked<Vec<[Vertex; SIZE]>> {
        let vertices = words.map(|word| self.vertex(word)).collect::<Checked<Vec<Vertex>>>()?;
        let (groups, rest) = vertices.as_chunks();
        require(rest.is_empty(), || msg!("proof-bad-line"))?;
        Ok(groups.to_vec())
    }

    pub fn name(&self, vertex: Vertex) -> Name<'_> {
        self.notation.heaps(&self.names[vertex])
    }

    /// All the vertices on its level.
    pub fn level(&self, vertex: Vertex) -> Range<Vertex> {
        self.levels[vertex].clone()
    }

    pub fn turn(&mut self, at: Vertex, side: Side) -> Checked<Arc<VertexMoves>> {
        let side = if self.mover.game().turn_matters { side } else { Side::First };
        if let Some(turn) = &self.turns[at][side as usize] {
            return Ok(turn.clone());
        }
        let (mut turn, level, mut reserved) = (VertexMoves::default(), self.level(at), Ok(()));
        let state = [&[header(self.names[at].len(), side)], &self.names[at][..]].concat();
        self.mover.for_each(State(&state), |step| {
            match (step.after, self.vertices.get(step.state.heaps())) {
                (MoveResult::Ends(outcome), _) => turn.ending = turn.ending.max(Some(outcome)),
                (MoveResult::Continues, Some(&to)) if to < level.end => {
                    let list = if to < level.start { &mut turn.down } else { &mut turn.within_level };
                    reserved = self.memory.make_room(list, 1).map(|()| list.push(to));
                }
                _ => drop(turn.unlisted.get_or_insert_with(|| step.state.heaps().into())),
            }
            if reserved.is_ok() { Continue(()) } else { Break(()) }
        })?;
        reserved.and_then(|()| self.memory.grow(size_of::<VertexMoves>() as u64))?;
        turn.within_level.sort_unstable();
        Ok(self.turns[at][side as usize].insert(Arc::new(turn)).clone())
    }
}
