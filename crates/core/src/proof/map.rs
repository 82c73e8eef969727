//! The places of a game under `forbid: revisit`, sorted into levels, with the rules' moves between them.
//!
//! A strategy never lets play rise to a later level. So nothing has been used on a level when play comes down to it.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;

use super::notation::{Cells, Name, Notation};
use super::words::Words;
use super::{Checked, require};
use crate::game::{DynGame, DynGenerator, MoveResult, Outcome, Side, State, header};
use crate::lang::starts::GameStarts;
use crate::limits::Reservation;
use crate::msg;

const BYTES_PER_PLACE: usize = 160;

/// Places are numbered as they are listed.
pub(super) type Place = usize;

/// A player's moves from a place, with no history.
#[derive(Default)]
pub(super) struct Turn {
    /// In ascending order.
    pub within_level: Vec<Place>,
    pub down: Vec<Place>,
    /// The best outcome for him among the moves that end the game.
    pub ending: Option<Outcome>,
    /// The first move that goes up, or to a position that is not listed.
    pub astray: Option<Box<[i64]>>,
}

impl Turn {
    /// Whether he has a move that no history can forbid, or perhaps has.
    pub fn can_leave(&self) -> bool {
        !self.down.is_empty() || self.ending.is_some() || self.astray.is_some()
    }

    pub fn leads_to(&self, place: Place) -> bool {
        self.within_level.binary_search(&place).is_ok()
    }
}

pub(super) struct Map {
    mover: DynGenerator,
    pub notation: Notation,
    heap_counts: Vec<usize>,
    places: HashMap<Cells, Place>,
    names: Vec<Cells>,
    levels: Vec<Range<Place>>,
    turns: Vec<[Option<Arc<Turn>>; 2]>,
    memory: Reservation,
}

impl Map {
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
            places: HashMap::new(),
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
            self.memory.grow((BYTES_PER_PLACE + 2 * size_of_val(&heaps[..])) as u64)?;
            require(self.places.insert(heaps.clone(), self.names.len()).is_none(), || msg!("proof-bad-line"))?;
            self.names.push(heaps);
        }
        self.levels.resize(self.len(), first..self.len());
        self.turns.resize(self.len(), [None, None]);
        Ok(())
    }

    pub fn find(&self, heaps: &[i64]) -> Option<Place> {
        self.places.get(heaps).copied()
    }

    pub fn place(&self, word: &str) -> Checked<Place> {
        self.find(&self.notation.read_heaps(word)?).ok_or_else(|| msg!("proof-bad-line").into())
    }

    /// The rest of a line, in groups of this size.
    pub fn groups<const SIZE: usize>(&self, words: &mut Words) -> Checked<Vec<[Place; SIZE]>> {
        let places = words.map(|word| self.place(word)).collect::<Checked<Vec<Place>>>()?;
        let (groups, rest) = places.as_chunks();
        require(rest.is_empty(), || msg!("proof-bad-line"))?;
        Ok(groups.to_vec())
    }

    pub fn name(&self, place: Place) -> Name<'_> {
        self.notation.heaps(&self.names[place])
    }

    /// All the places on its level.
    pub fn level(&self, place: Place) -> Range<Place> {
        self.levels[place].clone()
    }

    pub fn turn(&mut self, at: Place, side: Side) -> Checked<Arc<Turn>> {
        let side = if self.mover.game().turn_matters { side } else { Side::First };
        if let Some(turn) = &self.turns[at][side as usize] {
            return Ok(turn.clone());
        }
        let (mut turn, level, mut room) = (Turn::default(), self.level(at), Ok(()));
        let state = [&[header(self.names[at].len(), side)], &self.names[at][..]].concat();
        self.mover.for_each(State(&state), |step| {
            match (step.after, self.places.get(step.state.heaps())) {
                (MoveResult::Ends(outcome), _) => turn.ending = turn.ending.max(Some(outcome)),
                (MoveResult::Continues, Some(&to)) if to < level.end => {
                    let list = if to < level.start { &mut turn.down } else { &mut turn.within_level };
                    room = self.memory.make_room(list, 1).map(|()| list.push(to));
                }
                _ => drop(turn.astray.get_or_insert_with(|| step.state.heaps().into())),
            }
            if room.is_ok() { Continue(()) } else { Break(()) }
        })?;
        room.and_then(|()| self.memory.grow(size_of::<Turn>() as u64))?;
        turn.within_level.sort_unstable();
        Ok(self.turns[at][side as usize].insert(Arc::new(turn)).clone())
    }
}
