//! Listing a game's moves into a [`Graph`], once, from its starts outwards.

use std::ops::ControlFlow::{Break, Continue};

use super::graph::{Graph, NO_VERTEX, Vertex};
use crate::error::Halt;
use crate::game::{DynGame, DynGenerator, MoveResult, Outcome, Side, State};
use crate::lang::compiled::Commands;
use crate::lang::starts::GameStarts;
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::method::MethodError;
use crate::solve::methods::general::Keys;

/// With no more positions than this, the listing is sure to end soon.
const FEW_POSITIONS: u128 = 1 << 24;

/// The heaps of each vertex.
pub(crate) struct VertexNames {
    /// For single heaps in a short range: the least heap, and the vertex of each.
    range: Option<(i64, Vec<Vertex>)>,
    heaps: Vec<i64>,
    keys: Keys,
    memory: Reservation,
}

impl VertexNames {
    fn new(range: Option<(i64, usize)>, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve(range.map_or(0, |(_, length)| 4 * length as u64))?;
        // Zeroed pages cost nothing until they are used, so a vertex is kept as its number plus one.
        let range = range.map(|(least, length)| (least, vec![0; length]));
        Ok(Self { range, heaps: Vec::new(), keys: Keys::new(budget), memory })
    }

    #[inline]
    pub fn vertex(&self, heaps: &[i64]) -> Option<Vertex> {
        let Some((least, vertices)) = &self.range else { return self.keys.find(heaps).map(|key| key as Vertex) };
        let &[heap] = heaps else { return None };
        vertices.get(heap.wrapping_sub(*least) as usize)?.checked_sub(1)
    }

    #[inline]
    pub fn heaps(&self, vertex: Vertex) -> &[i64] {
        match self.range {
            Some(_) => std::slice::from_ref(&self.heaps[vertex as usize]),
            None => self.keys.get(vertex as usize),
        }
    }

    fn add(&mut self, heaps: &[i64], vertex: Vertex) -> Result<(), MethodError> {
        let Some((least, vertices)) = &mut self.range else { return Ok(self.keys.number(heaps).map(drop)?) };
        *vertices.get_mut(heaps[0].wrapping_sub(*least) as usize).ok_or(MethodError::DoesNotApply)? = vertex + 1;
        self.memory.make_room(&mut self.heaps, 1)?;
        self.heaps.push(heaps[0]);
        Ok(())
    }
}

/// A listing in progress.
pub(super) struct GraphBuilder {
    mover: DynGenerator,
    commands: Option<Commands>,
    turns: Listing,
    /// How many of the turns are listed.
    listed: usize,
}

/// The turns that play can reach, in the order in which they were met.
struct Listing {
    graph: Graph,
    names: VertexNames,
    queue: Vec<(Vertex, Side)>,
    is_queued: Vec<[bool; 2]>,
    turn_matters: bool,
    memory: Reservation,
}

impl Listing {
    #[inline]
    fn meet(&mut self, heaps: &[i64], mover: Side) -> Result<Vertex, MethodError> {
        let mut vertex = self.names.vertex(heaps).unwrap_or(NO_VERTEX);
        if vertex == NO_VERTEX {
            vertex = self.graph.add_vertex()?;
            self.names.add(heaps, vertex)?;
            self.memory.make_room(&mut self.is_queued, 1)?;
            self.is_queued.push([false; 2]);
        }
        let mover = if self.turn_matters { mover } else { Side::First };
        if !std::mem::replace(&mut self.is_queued[vertex as usize][mover as usize], true) {
            self.memory.make_room(&mut self.queue, 1)?;
            self.queue.push((vertex, mover));
        }
        Ok(vertex)
    }

    /// Adds the moves after which play goes on to `targets`, and returns the best outcome of the others.
    fn list(
        &mut self,
        mover: &mut DynGenerator,
        state: State,
        targets: &mut Vec<Vertex>,
    ) -> Result<Option<Outcome>, MethodError> {
        let (mut ending, mut error) = (None, None);
        let listing = mover.for_each(state, |step| {
            match step.after {
                MoveResult::Ends(outcome) => ending = ending.max(Some(outcome)),
                MoveResult::TooLarge => error = Some(MethodError::DoesNotApply),
                MoveResult::Continues => match self.meet(step.state.heaps(), state.mover().opponent()) {
                    Ok(target) => targets.push(target),
                    Err(cause) => error = Some(cause),
                },
            }
            // One position with so many moves is better left to a search that stops at the first good one.
            if targets.len() as u128 > FEW_POSITIONS {
                error = Some(MethodError::DoesNotApply);
            }
            if error.is_some() { Break(()) } else { Continue(()) }
        });
        match listing {
            // The ban may keep play from ever coming here, so it is not for this method to report.
            Err(Halt::Problem(_)) => return Err(MethodError::DoesNotApply),
            other => other?,
        }
        error.map_or(Ok(ending), Err)
    }
}

/// How many positions the rules allow, if they are few.
pub(super) fn few_positions(starts: &GameStarts<DynGame>) -> Option<usize> {
    let bounds = starts.game.integer_heaps()?.numbers.bounds;
    let length = u128::try_from(bounds.high.checked_sub(bounds.low)?.checked_add(1)?).ok()?;
    let heap_count = starts.runs().map(|run| run.heap_count).max()?;
    length.checked_pow(heap_count.try_into().ok()?).filter(|&count| count <= FEW_POSITIONS).map(|count| count as usize)
}

impl GraphBuilder {
    pub fn new(starts: &GameStarts<DynGame>) -> Result<Self, MethodError> {
        let (game, budget): (&DynGame, _) = (&starts.game, starts.game.budget());
        let is_single = starts.runs().all(|run| run.heap_count == 1);
        let least = game.integer_heaps().filter(|_| is_single).and_then(|game| game.numbers.bounds.low.try_into().ok());
        let mut turns = Listing {
            graph: Graph::new(Side::BOTH.map(|side| game.stuck(side)), budget),
            names: VertexNames::new(least.zip(few_positions(starts)), budget)?,
            queue: Vec::new(),
            is_queued: Vec::new(),
            turn_matters: game.turn_matters,
            memory: budget.empty_reservation(),
        };
        let (mover, mut error) = (DynGenerator::new(game), None);
        starts.try_for_each(|index, start| {
            if index.is_multiple_of(4096) {
                budget.check()?;
            }
            if error.is_none() && !game.is_over(start)? {
                error = turns.meet(start.heaps(), start.mover()).err();
            }
            Ok::<(), Halt>(())
        })?;
        error.map_or(Ok(Self { mover, commands: game.integer_heaps().and_then(Commands::new), turns, listed: 0 }), Err)
    }

    pub fn len(&self) -> usize {
        self.listed
    }

    /// Lists about `work` moves, and says whether that was all.
    pub fn extend(&mut self, work: u64) -> Result<bool, MethodError> {
        let (game, turns) = (self.mover.game().clone(), &mut self.turns);
        let (mut cells, mut targets, mut spent) = (Vec::new(), Vec::new(), 0);
        while let Some(&(vertex, side)) = turns.queue.get(self.listed) {
            if spent >= work {
                return Ok(false);
            } else if self.listed.is_multiple_of(256) {
                game.budget().check()?;
            }
            targets.clear();
            let ending = if let (&[heap], Some(commands)) = (turns.names.heaps(vertex), &mut self.commands)
                && commands.list(heap, side, &mut cells).is_some()
            {
                cells.iter().try_for_each(|&heap| turns.meet(&[heap], side.opponent()).map(|to| targets.push(to)))?;
                None
            } else {
                let heaps = turns.names.heaps(vertex);
                cells.clear();
                cells.push(crate::game::header(heaps.len(), side));
                cells.extend_from_slice(heaps);
                turns.list(&mut self.mover, State(&cells), &mut targets)?
            };
            spent += targets.len() as u64;
            let sides = if turns.turn_matters { &[side][..] } else { &Side::BOTH };
            turns.graph.set_moves(vertex, sides, &mut targets, ending)?;
            self.listed += 1;
            spent += 1;
        }
        Ok(true)
    }

    pub fn finish(self) -> (Graph, VertexNames) {
        let Listing { mut graph, mut names, .. } = self.turns;
        graph.shrink_to_fit();
        names.memory.shrink_to_fit(&mut names.heaps);
        (graph, names)
    }
}
