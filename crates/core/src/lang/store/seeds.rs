//! Choosing the members that sets hold as masks. Any choice gives the same results; a good one gives them sooner.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Store;
use super::interner::Interner;
use super::universe::{UNIVERSE_SIZE, Universe};
use crate::game::Value;
use crate::lang::Rules;
use crate::lang::eval::Compiler;
use crate::lang::starts::Starts;
use crate::lang::types::Type;
use crate::limits::Budget;

/// How many of the starts are looked at, from each end.
const SAMPLED_STARTS: usize = 8;

/// The members that were seen first, for each type of member.
#[derive(Default)]
struct Seeds(Vec<(Type, BTreeSet<Value>)>);

impl Seeds {
    fn add(&mut self, of: &Type, members: impl IntoIterator<Item = Value>) {
        // A type with an unknown part would have its universe apart from that of the same type when known.
        let is_simple = |of: &Type| matches!(of, Type::Number | Type::Word);
        if !(is_simple(of) || matches!(of, Type::Tuple(parts) if parts.iter().all(is_simple))) {
            return;
        }
        let place = self.0.iter().position(|(known, _)| known == of).unwrap_or_else(|| {
            self.0.push((of.clone(), BTreeSet::new()));
            self.0.len() - 1
        });
        let chosen = &mut self.0[place].1;
        for member in members {
            if chosen.len() < UNIVERSE_SIZE {
                chosen.insert(member);
            }
        }
    }

    fn add_sets_in(&mut self, of: &Type, value: Value) {
        match value {
            Value::Set(members) if !of.member_at(0).holds_sets() => self.add(of.member_at(0), members),
            Value::Set(members) | Value::List(members) | Value::Tuple(members) | Value::Bag(members) => {
                members
                    .into_iter()
                    .enumerate()
                    .for_each(|(place, member)| self.add_sets_in(of.member_at(place), member));
            }
            _ => {}
        }
    }

    /// The sets of the starts come first, then the short constant collections, from which sets may be filled.
    fn add_from_rules(&mut self, compiler: &Compiler) {
        let (model, store) = (compiler.model(), compiler.store());
        if let Ok(starts) = Starts::of_rules(compiler) {
            for index in (0..starts.len()).rev().take(SAMPLED_STARTS).chain((0..starts.len()).take(SAMPLED_STARTS)) {
                let start = starts.get(index);
                let heaps = start.heaps.iter().enumerate().map(|(place, cell)| (model.types.heap(place), cell));
                for (of, &cell) in heaps.chain(model.types.memory.iter().zip(&start.memory)) {
                    self.add_sets_in(of, store.value(of, cell));
                }
            }
        }
        let constants = model.functions.iter().filter(|function| function.arguments.is_empty());
        for function in constants.filter(|function| matches!(function.result, Type::List(_) | Type::Set(_))) {
            if let Some(cell) = compiler.constant_value(&function.body)
                && (cell >= 0 || store.stored(cell as i64).len() < UNIVERSE_SIZE / 2)
                && let Value::List(members) | Value::Set(members) = store.value(&function.result, cell)
            {
                self.add(function.result.member_at(0), members);
            }
        }
    }

    fn add_defaults(&mut self, letters: &BTreeSet<char>) {
        self.add(&Type::Number, (0..UNIVERSE_SIZE as i128).map(Value::Number));
        self.add(&Type::Word, letters.iter().map(|&letter| Value::Word(letter.into())));
        let squares = (0..8).flat_map(|far| (0..=far).flat_map(move |near| [[far, near], [near, far]]));
        self.add(&Type::place(), squares.map(|place| Value::Tuple(place.map(Value::Number).into())));
    }

    fn into_store(self, letters: &BTreeSet<char>) -> Store {
        let alphabet = letters.iter().copied().collect();
        let mut store = Store { alphabet, universes: Vec::new(), interner: Interner::default() };
        for (of, members) in self.0 {
            let cells = members.iter().filter_map(|member| store.cell(&of, member)).collect();
            store.universes.push(Arc::new(Universe::new(of, cells)));
        }
        store
    }
}

impl Store {
    /// Where the position holds sets, their first values are worked out in a store that is then thrown away.
    pub fn for_rules(rules: &Rules, budget: &Budget) -> Self {
        let (model, mut seeds) = (rules.model(), Seeds::default());
        if model.types.heaps.iter().chain(&model.types.memory).any(Type::holds_sets) {
            let scratch = Arc::new(Seeds::default().into_store(&model.types.letters));
            seeds.add_from_rules(&Compiler::with_store(rules, scratch, budget));
        }
        if model.types.has_collections {
            seeds.add_defaults(&model.types.letters);
        }
        seeds.into_store(&model.types.letters)
    }
}
