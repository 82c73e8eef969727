//! Domineering as a [`Game`]: Left places upright dominoes on a board, Right flat ones, and whoever cannot move loses.
//!
//! `cargo run --release --example domineering`

use lastmove_core::{
    Error, Explanation, ExplanationFormat, Game, Limits, Moves, Opening, Options, Rules, Side, Style, Value,
    Verification,
};

const SIZE: usize = 4;

/// A position is one cell, with a bit for each covered square, row by row.
struct Domineering;

impl Game for Domineering {
    fn moves(&self, position: &[i64], player: Side, moves: &mut Moves) -> Result<(), Error> {
        let (down, right) = if player == Side::First { (1, 0) } else { (0, 1) };
        for row in 0..SIZE - down {
            for column in 0..SIZE - right {
                let domino = square(row, column) | square(row + down, column + right);
                if position[0] & domino == 0 {
                    moves.add(&[position[0] | domino]);
                }
            }
        }
        Ok(())
    }

    /// A half turn reverses the order of the squares.
    fn canonicalize(&self, position: &mut [i64]) {
        let turned = (position[0] as u64).reverse_bits() >> (64 - SIZE * SIZE);
        position[0] = position[0].min(turned as i64);
    }

    fn show(&self, position: &[i64]) -> Vec<Value> {
        let letter = |row, column| if position[0] & square(row, column) == 0 { '.' } else { '#' };
        vec![Value::Grid((0..SIZE).map(|row| (0..SIZE).map(|column| letter(row, column)).collect()).collect())]
    }

    fn players(&self) -> Option<[String; 2]> {
        Some(["Left", "Right"].map(String::from))
    }
}

fn square(row: usize, column: usize) -> i64 {
    1 << (row * SIZE + column)
}

fn main() -> Result<(), Error> {
    let (rules, limits) = (Rules::from_game(Domineering, [[0]]), Limits::default());
    let solution = lastmove_core::solve(&rules, &Options::default(), &limits)?;
    let explanation = Explanation::new(&rules, &Opening::default(), Some(3), &limits)?;
    println!("{}", explanation.render(ExplanationFormat::Text, &Style::default()));

    let proof = solution.prove(&limits)?;
    let text = proof.text().ok_or_else(|| Error::of_game("there is no proof"))?;
    match lastmove_core::verify(&rules, text.as_bytes(), &limits)? {
        Verification::Accepted(_) => println!("The proof of {} lines is accepted.", text.lines().count()),
        Verification::Rejected(reason) => return Err(Error::of_game(reason)),
    }
    Ok(())
}
