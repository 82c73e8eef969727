//! The starts that belong to one game, as states.

use std::ops::Range;
use std::sync::Arc;

use super::{Run, Start, Starts};
use crate::error::Halt;
use crate::game::DynGame;
use crate::game::{Side, State};
use crate::lang::compiled::CompiledRules;
use crate::lang::eval::Compiler;

/// One game and its starts, some of which may be over already. Clones are cheap.
#[derive(Clone)]
pub(crate) struct GameStarts<G = CompiledRules> {
    pub game: G,
    dynamic: DynGame,
    pub all: Arc<Starts>,
    runs: Arc<[usize]>,
}

/// Working space for turning starts into states.
#[derive(Default)]
pub(crate) struct StartReader {
    pub start: Start,
    cells: Vec<i64>,
}

impl StartReader {
    /// The start at `index`, which is in `run`.
    #[inline]
    pub fn read<G>(&mut self, starts: &GameStarts<G>, run: &Run, index: usize) -> State<'_> {
        starts.all.read(run, index, &mut self.start);
        starts.dynamic.write_start(&self.start.heaps, &self.start.memory, Side::First, &mut self.cells);
        self.state()
    }

    /// The start that was read last.
    pub fn state(&self) -> State<'_> {
        State(&self.cells)
    }
}

impl GameStarts<DynGame> {
    /// `runs` is one of [`Starts::games`].
    pub fn new(compiler: &Arc<Compiler>, all: &Arc<Starts>, runs: &[usize]) -> Result<Self, Halt> {
        let first = all.get(all.runs[runs[0]].indices.start);
        let game = compiler.game(&first.parameters)?;
        Ok(Self { dynamic: game.clone(), game, all: all.clone(), runs: runs.into() })
    }

    /// These starts of a game that is compiled already.
    pub fn of_list(game: &CompiledRules, list: &[Start]) -> Result<Self, Halt> {
        let all = Arc::new(Starts::of_list(&game.compiler, list)?);
        Ok(Self { game: game.to_dyn(), dynamic: game.to_dyn(), runs: (0..all.runs.len()).collect(), all })
    }

    /// The same starts, if the game is written in the rules language.
    pub fn compiled(&self) -> Option<GameStarts> {
        let (game, dynamic) = (self.game.compiled()?.clone(), self.game.clone());
        Some(GameStarts { game, dynamic, all: self.all.clone(), runs: self.runs.clone() })
    }

    /// The same starts, if the game has [`DynGame::integer_heaps`].
    pub fn integer_heaps(&self) -> Option<GameStarts> {
        self.game.integer_heaps().and_then(|_| self.compiled())
    }
}

impl<G> GameStarts<G> {
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().map(|&run| &self.all.runs[run])
    }

    /// The places of its runs among all.
    pub fn run_places(&self) -> &[usize] {
        &self.runs
    }

    /// The places of the starts among all, run by run.
    pub fn spans(&self) -> Vec<Range<usize>> {
        self.runs().map(|run| run.indices.clone()).collect()
    }

    pub fn len(&self) -> usize {
        self.runs().map(|run| run.indices.len()).sum()
    }

    /// Visits every start, with its place among all.
    pub fn try_for_each<E>(&self, mut visit: impl FnMut(usize, State) -> Result<(), E>) -> Result<(), E> {
        let mut reader = StartReader::default();
        self.runs()
            .try_for_each(|run| run.indices.clone().try_for_each(|index| visit(index, reader.read(self, run, index))))
    }

    /// Visits the first and the last start of each run. Every heap's least and greatest value is among these.
    pub fn for_each_extreme(&self, mut visit: impl FnMut(State)) {
        let mut reader = StartReader::default();
        for run in self.runs() {
            visit(reader.read(self, run, run.indices.start));
            if run.indices.len() > 1 {
                visit(reader.read(self, run, run.indices.end - 1));
            }
        }
    }
}
