//! A formula as a function in Python or C++.

use crate::game::Side;
use crate::message::Language;
use crate::msg;
use crate::report::words::join;
use crate::solve::formula::{Formula, Scope, Shape, Text};
use crate::solve::{Target, Theorem};

/// The place of each language's wording in a [`Text`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Code {
    Python = 1,
    Cpp = 2,
}

/// Paragraphs of code that a rule may need. Each begins with a line that has the call which needs it.
const PYTHON_HELPERS: &str = include_str!("helpers.py.txt");
const CPP_HELPERS: &str = include_str!("helpers.cpp.txt");

impl Code {
    pub fn of(self, formula: &Formula, language: Language) -> Option<String> {
        let rules =
            formula.losing.iter().map(Option::as_ref).collect::<Option<Vec<_>>>().filter(|rules| !rules.is_empty());
        let theorem = formula.theorem.as_ref();
        let parts = match (rules, theorem) {
            (Some(rules), None) => self.of_rules(formula, &rules),
            (Some(rules), Some(theorem)) if formula.scope == Scope::Positions && theorem.value_count().is_none() => {
                self.of_rules(formula, &rules)
            }
            (_, theorem) => self.of_automaton(formula, theorem?),
        };
        let sureness = formula.checked_to().map_or(msg!("code-proved"), |reach| msg!("code-observed", reach = reach));
        let turn = formula.is_partisan.then(|| msg!("code-player"));
        let starts = (formula.scope == Scope::Starts && theorem.is_none()).then(|| msg!("formula-of-starts"));
        let comments = [msg!("code-loses"), sureness].into_iter().chain(turn).chain(starts);
        let comment: String =
            comments.map(|line| format!("{} {}\n", self.pick("#", "//"), line.text(language))).collect();
        Some(comment + &parts.join(self.pick("\n\n\n", "\n\n")) + "\n")
    }

    fn pick<T>(self, python: T, cpp: T) -> T {
        if self == Self::Python { python } else { cpp }
    }

    /// The function `loses`, which returns that expression.
    fn function(self, formula: &Formula, arguments: &[Text], result: &str) -> String {
        let is_list =
            |name: &Text| name.0[0] == arguments[0].0[0] && matches!(formula.shape, Shape::AnyHeaps | Shape::List);
        let declared = |name: &Text| {
            let of_type = self.pick("", if is_list(name) { "const std::vector<long long>& " } else { "long long " });
            format!("{of_type}{}", name.0[self as usize])
        };
        let player = formula.is_partisan.then(|| self.pick("player=0", "int player = 0").to_owned());
        let arguments = join(arguments.iter().map(declared).chain(player), ", ");
        self.pick(
            format!("def loses({arguments}):\n    return {result}"),
            format!("bool loses({arguments}) {{\n    return {result};\n}}"),
        )
    }

    fn of_rules(self, formula: &Formula, rules: &[&Text]) -> Vec<String> {
        let result = match &Vec::from_iter(rules.iter().map(|rule| &rule.0[self as usize]))[..] {
            [first, second] => self.pick(
                format!("({first}) if player == 0 else ({second})"),
                format!("player == 0 ? ({first}) : ({second})"),
            ),
            rules => rules[0].clone(),
        };
        let function = self.function(formula, &formula.rule_arguments, &result);
        let helpers = self.pick(PYTHON_HELPERS, CPP_HELPERS).split("\n\n").filter_map(|helper| helper.split_once('\n'));
        let called = helpers.filter(|(call, _)| function.contains(call));
        let mut parts: Vec<String> = called.map(|(_, code)| code.trim_end().to_owned()).collect();
        parts.dedup();
        parts.push(function);
        parts
    }

    fn of_automaton(self, formula: &Formula, theorem: &Theorem) -> Vec<String> {
        let (dfa, list) = (&theorem.dfa, |items: String| self.pick(format!("[{items}]"), format!("{{{items}}}")));
        let rows: String =
            dfa.next.chunks(dfa.letters()).map(|row| format!("    {},\n", list(join(row, ", ")))).collect();
        let names = formula.arguments.iter().map(|name| &name.0[self as usize]);
        let shifted =
            |name: &str, least: i128| if least == 0 { name.to_owned() } else { format!("{name} + {}", -least) };
        let (outputs, more, result) = if theorem.value_count().is_some() {
            let heaps = if formula.shape == Shape::AnyHeaps { "heaps".to_owned() } else { list(join(names, ", ")) };
            let heap = shifted("heap", theorem.game.least[0]);
            let xor = self.pick(
                format!("def xor_of_values(heaps):\n    result = 0\n    for heap in heaps:\n        result ^= run([{heap}])\n    return result"),
                format!("int xor_of_values(const std::vector<long long>& heaps) {{\n    int result = 0;\n    for (long long heap : heaps) result ^= run({{{heap}}});\n    return result;\n}}"),
            );
            (
                dfa.outputs.iter().map(|output| output.saturating_sub(1)).collect::<Vec<_>>(),
                Some(xor),
                format!("xor_of_values({heaps}) == 0"),
            )
        } else {
            let losers = |&output: &u32| {
                theorem
                    .game
                    .sides()
                    .iter()
                    .map(|&side| u32::from(theorem.is_in(Target::Lost(side), output)) << (side == Side::Second) as u32)
                    .sum()
            };
            let run = format!(
                "run({})",
                list(join(names.zip(&theorem.game.least).map(|(name, &least)| shifted(name, least)), ", "))
            );
            (
                dfa.outputs.iter().map(losers).collect(),
                None,
                if formula.is_partisan { format!("({run} >> player & 1) == 1") } else { format!("{run} == 1") },
            )
        };
        let (outputs, radix, system) = (list(join(outputs, ", ")), dfa.system.radix(), dfa.system);
        let run = match self {
            Self::Python => {
                let terms = (1..).zip(system.recurrence).map(|(back, factor)| format!("{factor} * places[-{back}]"));
                format!(
                    "NEXT = [\n{rows}]\nOUTPUT = {outputs}\n\n\ndef run(numbers):\n    places = {}\n    while places[-1] <= max(numbers):\n        places.append({})\n    state = 0\n    for place in reversed(places):\n        letter = sum(number // place * {radix}**track for track, number in enumerate(numbers))\n        numbers = [number % place for number in numbers]\n        state = NEXT[state][letter]\n    return OUTPUT[state]",
                    list(join(system.first_places, ", ")),
                    join(terms, " + "),
                )
            }
            Self::Cpp => format!(
                "#include <vector>\n\nconst int NEXT[][{}] = {{\n{rows}}};\nconst int OUTPUT[] = {outputs};\nconst long long PLACES[] = {};\n\nint run(std::vector<long long> numbers) {{\n    int state = 0;\n    for (long long place : PLACES) {{\n        int letter = 0, weight = 1;\n        for (long long& number : numbers) {{\n            letter += (int)(number / place) * weight;\n            number %= place;\n            weight *= {radix};\n        }}\n        state = NEXT[state][letter];\n    }}\n    return OUTPUT[state];\n}}",
                dfa.letters(),
                list(join(system.places(i64::MAX.into()).iter().rev().skip(1), ", ")),
            ),
        };
        [run].into_iter().chain(more).chain([self.function(formula, &formula.arguments, &result)]).collect()
    }
}
