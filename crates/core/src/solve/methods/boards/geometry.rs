//! All that the searches know about boards of one size.

use super::board::{Board, Cells};
use super::frame::{Components, Frame, Size};
use super::rules::BoardRules;
use super::symmetry::Symmetries;

/// A strip or a grid, as its rows of letters.
pub(crate) type Letters = Vec<Vec<char>>;

pub(super) struct Geometry<C, const N: usize> {
    pub rules: BoardRules,
    pub frame: Frame<C, N>,
    pub symmetries: Symmetries<C>,
}

impl<C: Cells, const N: usize> Geometry<C, N> {
    pub fn new(rules: &BoardRules, size: Size) -> Self {
        let rules = if size.rows == 1 { rules.along_a_row() } else { rules.clone() };
        Self { frame: Frame::new(&rules, size), symmetries: Symmetries::new(&rules, size), rules }
    }

    pub fn is_strip(&self) -> bool {
        self.frame.size.rows == 1
    }

    /// The normal forms of the components of a sum of boards, each of which fits the frame.
    pub fn read(&self, boards: &[Letters]) -> Components<C, N> {
        let mut components = Components::new();
        for rows in boards {
            let mut board = Board::<C, N>::default();
            for (row, letters) in rows.iter().enumerate() {
                for (column, &letter) in letters.iter().enumerate() {
                    if let Some(letter) = self.rules.letter(letter) {
                        board.0[letter] = board.0[letter] | C::only(row * self.frame.size.columns + column);
                    }
                }
            }
            self.add_components(&board, &mut components);
        }
        components
    }

    /// Adds the normal forms of the board's components.
    #[inline]
    pub fn add_components(&self, board: &Board<C, N>, components: &mut Components<C, N>) {
        self.frame.for_each_component(board, |component| components.push(self.symmetries.normal(&component)));
    }
}
