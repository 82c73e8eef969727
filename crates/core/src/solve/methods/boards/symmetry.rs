//! One board in the place of all that differ from it only by their place, or by a symmetry of the rules.

use super::board::{Board, Cells};
use super::frame::{Components, Size};
use super::rules::{BoardRules, Symmetry};

/// Moves every cell to another place, a byte of cells at a time.
struct CellMap<C>(Vec<[C; 256]>);

impl<C: Cells> CellMap<C> {
    fn new(size: Size, image: impl Fn(usize, usize) -> (usize, usize)) -> Self {
        let mut tables = vec![[C::zero(); 256]; size.area().div_ceil(8)];
        for cell in 0..size.area() {
            let (row, column) = image(cell / size.columns, cell % size.columns);
            let image =
                if row < size.rows && column < size.columns { C::only(row * size.columns + column) } else { C::zero() };
            let (table, bit) = (&mut tables[cell / 8], 1 << (cell % 8));
            (0..bit).for_each(|lower| table[bit + lower] = table[lower] | image);
        }
        Self(tables)
    }

    /// No cell after `last` is in the set.
    #[inline]
    fn apply(&self, cells: C, last: usize) -> C {
        let tables = self.0[..=last / 8].iter();
        tables.zip(cells.bytes()).fold(C::zero(), |image, (table, byte)| image | table[usize::from(byte)])
    }
}

pub(super) struct Symmetries<C> {
    size: Size,
    /// Those that keep the players' moves, and those that exchange them.
    symmetries: [Vec<Symmetry>; 2],
    /// By whether they transpose, flip the rows and flip the columns, as the bits 4, 2 and 1.
    maps: [Option<CellMap<C>>; 8],
    columns: Vec<C>,
}

impl Symmetry {
    fn geometry(&self) -> usize {
        usize::from(self.transposes) << 2 | usize::from(self.flips_rows) << 1 | usize::from(self.flips_columns)
    }
}

impl<C: Cells> Symmetries<C> {
    /// What the tables may take.
    pub const BYTES: usize = 7 * C::CAPACITY / 8 * size_of::<[C; 256]>();

    pub fn new(rules: &BoardRules, size: Size) -> Self {
        let (swapping, keeping): (Vec<_>, Vec<_>) =
            rules.symmetries(size.rows == 1).into_iter().partition(|symmetry| symmetry.swaps_players);
        let maps = std::array::from_fn(|geometry| {
            let symmetry = keeping.iter().chain(&swapping).find(|it| it.geometry() == geometry && geometry > 0)?;
            Some(CellMap::new(size, |row, column| {
                let (row, column) = if symmetry.transposes { (column, row) } else { (row, column) };
                let flipped = |flips, index, count: usize| if flips { (count - 1).wrapping_sub(index) } else { index };
                (flipped(symmetry.flips_rows, row, size.rows), flipped(symmetry.flips_columns, column, size.columns))
            }))
        });
        let first_column = (0..size.rows).fold(C::zero(), |cells, row| cells | C::only(row * size.columns));
        let columns = (0..size.columns).map(|column| first_column << column).collect();
        Self { size, symmetries: [keeping, swapping], maps, columns }
    }

    /// The board moved into the top left corner, and the rectangle that it then takes. It must have a cell in play.
    #[inline]
    pub fn cornered<const N: usize>(&self, board: &Board<C, N>) -> (Board<C, N>, Size) {
        let cells = board.cells();
        if self.size.rows == 1 {
            let first = cells.first();
            return (board.map(|cells| cells >> first), Size { rows: 1, columns: cells.last() - first + 1 });
        }
        let [top, bottom] = [cells.first(), cells.last()].map(|cell| (cell as u32 / self.size.columns as u32) as usize);
        let left = self.columns.iter().position(|&column| cells.meets(column)).unwrap_or_default();
        let right = self.columns.iter().rposition(|&column| cells.meets(column)).unwrap_or_default();
        let size = Size { rows: bottom - top + 1, columns: right - left + 1 };
        (board.map(|cells| cells >> (top * self.size.columns + left)), size)
    }

    /// The least of the board's images.
    #[inline]
    pub fn normal<const N: usize>(&self, board: &Board<C, N>) -> Board<C, N> {
        self.least_image(board, false).unwrap_or(*board)
    }

    /// The normal form of a board whose value is the negative of this one's, if a symmetry gives one.
    #[inline]
    pub fn negative<const N: usize>(&self, board: &Board<C, N>) -> Option<Board<C, N>> {
        self.least_image(board, true)
    }

    fn least_image<const N: usize>(&self, board: &Board<C, N>, swaps_players: bool) -> Option<Board<C, N>> {
        let (board, taken) = self.cornered(board);
        let (transposed, last) = (Size { rows: taken.columns, columns: taken.rows }, board.cells().last());
        let fitting = self.symmetries[usize::from(swaps_players)].iter();
        let images = fitting.filter(|symmetry| !symmetry.transposes || self.size.holds(transposed)).map(|symmetry| {
            let renamed =
                Board(std::array::from_fn(|letter| board.0[*symmetry.renaming.get(letter).unwrap_or(&letter)]));
            let Some(map) = &self.maps[symmetry.geometry()] else { return renamed };
            let taken = if symmetry.transposes { transposed } else { taken };
            let offset = usize::from(symmetry.flips_rows) * (self.size.rows - taken.rows) * self.size.columns
                + usize::from(symmetry.flips_columns) * (self.size.columns - taken.columns);
            renamed.map(|cells| map.apply(cells, last) >> offset)
        });
        images.min()
    }

    /// Removes each pair of components that add up to zero.
    pub fn cancel<const N: usize>(&self, components: &mut Components<C, N>) {
        let mut index = 0;
        while let Some((component, later)) = components[index..].split_first() {
            let is_negative = |other: &Board<C, N>| {
                other.size() == component.size() && self.negative(component) == Some(self.normal(other))
            };
            match later.iter().position(is_negative) {
                Some(other) => {
                    [index + 1 + other, index].into_iter().for_each(|index| _ = components.swap_remove(index))
                }
                None => index += 1,
            }
        }
    }

    /// Puts as many of the components as fit on one board, a gap apart, and leaves the rest. They must be cornered.
    pub fn pack<const N: usize>(&self, components: &mut Components<C, N>) -> Board<C, N> {
        components.sort_unstable_by_key(|component| std::cmp::Reverse((component.cells().last(), *component)));
        // A strip fills up cell by cell, and a grid row by row.
        let unit = if self.size.rows == 1 { 1 } else { self.size.columns };
        let (mut board, mut offset) = (Board::default(), 0);
        components.retain(|component| {
            let end = offset + (component.cells().last() / unit + 1) * unit;
            let fits = end <= self.size.area();
            if fits {
                (board, offset) = (board.with(component, offset), end + unit);
            }
            !fits
        });
        board
    }
}
