//! A [`Formula`] as text, data, code or a drawing.

mod code;
mod picture;
mod text;

use serde_json::{Value, json};

use super::page::Page;
use super::strategy::Style;
use crate::game::{Outcome, Side};
use crate::limits::Stop;
use crate::message::{Language, Message};
use crate::msg;
use crate::solve::Theorem;
use crate::solve::formula::{Formula, FormulaStatus, Scope, Text};
use code::Code;

/// A way to write a [`Formula`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormulaFormat {
    /// For people: the rule, how sure it is, and an automaton's table where there is no rule.
    Text,
    /// One JSON object, the same in every language.
    Json,
    /// A Python function `loses`.
    Python,
    /// A C++17 function `loses`.
    Cpp,
    /// A drawing of the automaton.
    Svg,
    /// The automaton for Graphviz.
    Dot,
}

impl Formula {
    /// The formula in that format. `None` for code if there is neither a rule nor an automaton, and for a drawing if
    /// there is no automaton.
    pub fn render(&self, format: FormulaFormat, style: &Style) -> Option<String> {
        match format {
            FormulaFormat::Text => {
                let mut bytes = Vec::new();
                text::write(self, &mut Page::new(&mut bytes, style.language, style.colour)).ok()?;
                String::from_utf8(bytes).ok()
            }
            FormulaFormat::Json => Some(format!("{}\n", self.json())),
            FormulaFormat::Python => Code::Python.of(self, style.language),
            FormulaFormat::Cpp => Code::Cpp.of(self, style.language),
            FormulaFormat::Svg => Some(picture::svg(self, self.theorem.as_ref()?, style.language)),
            FormulaFormat::Dot => Some(picture::dot(self, self.theorem.as_ref()?, style.language)),
        }
    }

    fn json(&self) -> Value {
        let own = |rule: &Option<Text>| rule.as_ref().map(|text| text.0[0].clone());
        let automaton =
            |theorem: &Theorem| json!({"system": theorem.dfa.system.name, "states": live_states(theorem).len()});
        json!({
            "rule": self.rule(),
            "status": match self.status {
                FormulaStatus::Proved => "proved",
                FormulaStatus::Observed => "observed",
                FormulaStatus::Refuted => "refuted",
                FormulaStatus::None => "none",
            },
            "checked_to": self.checked_to(),
            "automaton": self.theorem.as_ref().map(automaton),
            "counterexample": self.counterexample(),
            "scope": if self.scope == Scope::Starts { "starts" } else { "positions" },
            "second_rule": self.losing.get(1).and_then(own),
            "value_rules": (!self.values.is_empty()).then(|| self.values.iter().map(own).collect::<Vec<_>>()),
            "python": Code::Python.of(self, Language::English),
            "cpp": Code::Cpp.of(self, Language::English),
            "stopped": self.stop.map(Stop::in_json),
        })
    }

    /// What an automaton says when it ends in a state with this output. `None` for a plain win, or a game that is over.
    fn meaning(&self, theorem: &Theorem, output: u32, language: Language) -> Option<Message> {
        if theorem.value_count().is_some() {
            return Some(msg!("automaton-value", value = output.checked_sub(1)?));
        }
        let sides = theorem.game.sides();
        let of_side = |&side: &Side| {
            let result = match theorem.game.outcome(output, side) {
                Outcome::Win => return None,
                Outcome::Draw => msg!("automaton-drawn"),
                Outcome::Loss => msg!("automaton-lost"),
            };
            let player = self.rules.player(side, language);
            Some(if sides.len() == 1 { result } else { msg!("automaton-for", result = result, player = player) })
        };
        sides.iter().filter_map(of_side).reduce(|first, second| msg!("automaton-both", first = first, second = second))
    }

    /// What the automaton reads, and in which numeration.
    fn reading(&self, theorem: &Theorem) -> Message {
        let system = theorem.dfa.system;
        let places =
            system.places(1 << 20).iter().take(6).map(|place| format!("{place}, ")).collect::<String>() + "...";
        let names = if theorem.value_count().is_some() {
            vec!["heap"]
        } else {
            self.arguments.iter().map(|name| &*name.0[0]).collect()
        };
        let numbers = names
            .iter()
            .zip(&theorem.game.least)
            .map(|(name, least)| if *least == 0 { name.to_string() } else { format!("{name} + {}", -least) });
        let numeration = match system.recurrence {
            [base] => msg!("automaton-base", base = *base),
            _ => msg!("automaton-places", places = places),
        };
        msg!("automaton-reads", numbers = super::words::tuple(&numbers.collect::<Vec<_>>()), numeration = numeration)
    }
}

/// The states but the dead one, from which no output is anything but 0. The first state is always among them.
fn live_states(theorem: &Theorem) -> Vec<u32> {
    let dead = theorem.dfa.dead_state();
    (0..theorem.dfa.outputs.len() as u32).filter(|&state| state == 0 || Some(state) != dead).collect()
}

/// For each live state, the places of the live states that it leads to, each with the digits that lead there.
fn arrows(theorem: &Theorem) -> Vec<Vec<(usize, Vec<String>)>> {
    let (dfa, states) = (&theorem.dfa, live_states(theorem));
    let of_state = |&state: &u32| {
        let mut arrows = std::collections::BTreeMap::<usize, Vec<String>>::new();
        for (letter, next) in dfa.row(state).iter().enumerate() {
            if let Ok(place) = states.binary_search(next) {
                arrows.entry(place).or_default().push(dfa.digits_of(letter).map(|digit| digit.to_string()).collect());
            }
        }
        arrows.values_mut().for_each(|letters| letters.sort_unstable());
        arrows.into_iter().collect()
    };
    states.iter().map(of_state).collect()
}
