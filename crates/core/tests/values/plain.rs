//! Games by their definitions, with no simplification, components or symmetry.

use std::collections::HashMap;
use std::hash::Hash;

/// The options of Left (0) or Right (1).
pub type Moves<'a, P> = &'a dyn Fn(&P, usize) -> Vec<P>;

pub struct Search<'a, P> {
    moves: Moves<'a, P>,
    stuck_wins: bool,
    wins: HashMap<(P, usize), bool>,
    nim_values: HashMap<P, u64>,
}

impl<'a, P: Clone + Eq + Hash> Search<'a, P> {
    pub fn new(moves: Moves<'a, P>, stuck_wins: bool) -> Self {
        Self { moves, stuck_wins, wins: HashMap::new(), nim_values: HashMap::new() }
    }

    pub fn wins(&mut self, position: &P, mover: usize) -> bool {
        if let Some(&known) = self.wins.get(&(position.clone(), mover)) {
            return known;
        }
        let options = (self.moves)(position, mover);
        let wins =
            if options.is_empty() { self.stuck_wins } else { options.iter().any(|it| !self.wins(it, 1 - mover)) };
        self.wins.insert((position.clone(), mover), wins);
        wins
    }

    /// The misère nim value if being stuck wins.
    pub fn nim_value(&mut self, position: &P) -> u64 {
        if let Some(&known) = self.nim_values.get(position) {
            return known;
        }
        let values: Vec<u64> = (self.moves)(position, 0).iter().map(|option| self.nim_value(option)).collect();
        let mex = (0..).find(|value| !values.contains(value)).unwrap();
        let value = if values.is_empty() { self.stuck_wins.into() } else { mex };
        self.nim_values.insert(position.clone(), value);
        value
    }

    pub fn outcome(&mut self, position: &P) -> String {
        [["P", "R"], ["L", "N"]][usize::from(self.wins(position, 0))][usize::from(self.wins(position, 1))].to_owned()
    }
}

/// Whether the second player wins the position less the value.
pub fn equals<P: Clone + Eq + Hash>(position: &P, moves: Moves<P>, value: &lastmove_core::GameValue) -> bool {
    let mut forms = Forms::default();
    let form = forms.add(value);
    let in_the_difference = |(position, form): &(P, usize), mover: usize| {
        let in_the_position = moves(position, mover).into_iter().map(|option| (option, *form));
        in_the_position
            .chain(forms.options[*form][1 - mover].iter().map(|&option| (position.clone(), option)))
            .collect()
    };
    Search::new(&in_the_difference, false).outcome(&(position.clone(), form)) == "P"
}

/// Values written out as numbered positions.
#[derive(Default)]
pub struct Forms {
    pub options: Vec<[Vec<usize>; 2]>,
    numbers: HashMap<String, usize>,
}

impl Forms {
    pub fn add(&mut self, value: &lastmove_core::GameValue) -> usize {
        use lastmove_core::{Limits, Side};
        if let Some(&number) = self.numbers.get(&value.to_string()) {
            return number;
        }
        let options = [Side::First, Side::Second].map(|side| {
            value.options(side, &Limits::default()).unwrap().iter().map(|option| self.add(option)).collect()
        });
        self.options.push(options);
        self.numbers.insert(value.to_string(), self.options.len() - 1);
        self.options.len() - 1
    }
}
