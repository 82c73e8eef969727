//! The rules compiled to shifts and masks, for boards that fit in a rectangle of one size.

use smallvec::SmallVec;

use super::board::{Board, Cells};
use super::rules::{BoardRules, Pattern, Step};
use crate::game::Side;

const STEPS: [Step; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

pub(super) type Components<C, const N: usize> = SmallVec<[Board<C, N>; 4]>;

/// Rows and columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    pub fn holds(self, other: Self) -> bool {
        other.rows <= self.rows && other.columns <= self.columns
    }

    /// The cells from which so many steps stay inside.
    fn anchors<C: Cells>(self, (down, right): Step, steps: usize) -> C {
        let stays = |cell: &usize| {
            let column = (cell % self.columns).checked_add_signed(right * steps as isize);
            cell / self.columns + down as usize * steps < self.rows && column.is_some_and(|it| it < self.columns)
        };
        (0..self.area()).filter(stays).fold(C::zero(), |cells, cell| cells | C::only(cell))
    }

    fn stride(self, (down, right): Step) -> usize {
        (down * self.columns as isize + right) as usize
    }
}

/// A pattern that can be looked for at every cell at once. Its anchor is its first cell.
pub(super) struct Matcher<C, const N: usize> {
    anchors: C,
    /// The letters that it looks for, each with its distance from the anchor. The first two are apart as all have them.
    first: usize,
    second: (usize, usize),
    rest: Vec<(usize, usize)>,
    /// The letters that it brings, likewise.
    written: Vec<(usize, usize)>,
    /// What changes if the anchor is cell 0.
    change: Board<C, N>,
    /// Which of `STEPS` it has.
    pub direction: usize,
    pub stride: usize,
    pub length: usize,
}

impl<C: Cells, const N: usize> Matcher<C, N> {
    /// `None` if it fits nowhere.
    fn new(pattern: &Pattern, size: Size) -> Option<Self> {
        let anchors = Some(size.anchors::<C>(pattern.step, pattern.cells.len() - 1)).filter(|it| !it.is_zero())?;
        let stride = size.stride(pattern.step);
        let (mut change, mut read, mut written) = (Board::<C, N>::default(), Vec::new(), Vec::new());
        for (index, &(from, to)) in pattern.cells.iter().enumerate() {
            read.push((from, index * stride));
            written.extend(to.filter(|&to| to != from).map(|to| (to, index * stride)));
            for letter in to.into_iter().chain([from]) {
                change.0[letter] = change.0[letter] ^ C::only(index * stride);
            }
        }
        Some(Self {
            anchors,
            first: read[0].0,
            second: read[1.min(read.len() - 1)],
            rest: read.iter().skip(2).copied().collect(),
            written,
            change,
            direction: STEPS.iter().position(|&step| step == pattern.step)?,
            stride,
            length: read.len(),
        })
    }

    /// The anchors at which it stands.
    #[inline]
    pub fn find(&self, board: &Board<C, N>) -> C {
        let found = self.anchors & board.0[self.first % N] & board.0[self.second.0 % N] >> self.second.1;
        self.rest.iter().fold(found, |found, &(letter, distance)| found & board.0[letter % N] >> distance)
    }

    /// The first so many cells of the pattern, at each of these anchors.
    #[inline]
    pub fn spread(&self, anchors: C, count: usize) -> C {
        (0..count).fold(C::zero(), |cells, index| cells | anchors << (index * self.stride))
    }

    #[inline]
    fn apply(&self, board: &Board<C, N>, anchor: usize) -> Board<C, N> {
        Board(std::array::from_fn(|letter| board.0[letter] ^ self.change.0[letter] << anchor))
    }
}

pub(super) struct Frame<C, const N: usize> {
    pub size: Size,
    /// For each player.
    pub matchers: [Vec<Matcher<C, N>>; 2],
    /// How many of the players have moves of their own.
    players: usize,
    /// For each of `STEPS`: its stride, and the cells that a pattern can join to the next one that way.
    directions: [(usize, C); 4],
    joins_neighbours: bool,
}

impl<C: Cells, const N: usize> Frame<C, N> {
    pub fn new(rules: &BoardRules, size: Size) -> Self {
        let matchers: [Vec<_>; 2] =
            rules.patterns.each_ref().map(|all| all.iter().filter_map(|pattern| Matcher::new(pattern, size)).collect());
        let directions = std::array::from_fn(|direction| {
            let is_used = matchers.iter().flatten().any(|it| it.direction == direction && it.length > 1);
            if is_used { (size.stride(STEPS[direction]), size.anchors(STEPS[direction], 1)) } else { (0, C::zero()) }
        });
        let players = if rules.is_impartial() { 1 } else { 2 };
        Self { size, matchers, players, directions, joins_neighbours: rules.joins_neighbours() }
    }

    #[inline]
    pub fn for_each_move(&self, board: &Board<C, N>, player: Side, mut visit: impl FnMut(Board<C, N>)) {
        for matcher in &self.matchers[player as usize] {
            matcher.find(board).members().for_each(|anchor| visit(matcher.apply(board, anchor)));
        }
    }

    #[inline]
    pub fn move_count(&self, board: &Board<C, N>, player: Side) -> i32 {
        self.matchers[player as usize].iter().map(|matcher| matcher.find(board).count_ones() as i32).sum()
    }

    fn all_matchers(&self) -> impl Iterator<Item = &Matcher<C, N>> {
        self.matchers[..self.players].iter().flatten()
    }

    /// Visits the parts of the board that no move will ever join, in their places. Parts with no move are left out.
    #[inline]
    pub fn for_each_component(&self, board: &Board<C, N>, mut visit: impl FnMut(Board<C, N>)) {
        let mut anchors = self.all_matchers().fold(C::zero(), |anchors, matcher| anchors | matcher.find(board));
        let links = if self.joins_neighbours {
            let cells = board.cells();
            self.directions.map(|(stride, joinable)| joinable & cells & cells >> stride)
        } else {
            self.possible_links(*board)
        };
        while !anchors.is_zero() {
            let component = self.flood(C::only(anchors.first()), &links);
            anchors = anchors & !component;
            visit(board.map(|cells| cells & component));
        }
    }

    /// Lets each cell have every letter that any sequence of moves might bring there, and links what patterns then cover.
    fn possible_links(&self, mut possible: Board<C, N>) -> [C; 4] {
        loop {
            let before = possible;
            for matcher in self.all_matchers() {
                let anchors = matcher.find(&possible);
                for &(letter, distance) in &matcher.written {
                    possible.0[letter % N] = possible.0[letter % N] | anchors << distance;
                }
            }
            if possible == before {
                break;
            }
        }
        let mut links = [C::zero(); 4];
        for matcher in self.all_matchers() {
            let linked = matcher.spread(matcher.find(&possible), matcher.length - 1);
            links[matcher.direction] = links[matcher.direction] | linked;
        }
        links
    }

    #[inline]
    fn flood(&self, mut cells: C, links: &[C; 4]) -> C {
        let has_diagonals = !(links[2] | links[3]).is_zero();
        let step = |cells: C, direction: usize| {
            let (stride, links) = (self.directions[direction].0, links[direction]);
            cells | (cells & links) << stride | cells >> stride & links
        };
        loop {
            // A carry runs along a whole row of links.
            let mut grown = step(step(cells | ((links[0] + (cells & links[0])) ^ links[0]), 0), 1);
            if has_diagonals {
                grown = step(step(grown, 2), 3);
            }
            if grown == cells {
                return cells;
            }
            cells = grown;
        }
    }
}
