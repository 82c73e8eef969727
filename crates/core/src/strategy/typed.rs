//! A move as the user types it: its command (`-1`, `5-1`, `a+2`) or its result (`3 4 4`).

use std::ops::ControlFlow::{Break, Continue};

use super::moves::{self, Move, Namer};
use crate::error::Halt;
use crate::game::DynGame;
use crate::game::{MoveResult, State, Transition};
use crate::lang::Rules;
use crate::lang::compiled::CompiledRules;
use crate::lang::model::Target;

/// So many readings are enough to show that a move is ambiguous.
const MAX_READINGS: usize = 8;

/// Words for the same command, the one that stands for them first. Longer ones come before their own parts.
const SYNONYMS: [&[&str]; 4] = [
    &["prepend", "дописатьслева", "приписатьслева", "слева"],
    &["append", "дописатьсправа", "приписатьсправа", "справа", "дописать"],
    &["pass", "пропуск", "пас"],
    &["split", "разбить"],
];

pub(super) struct Typed<'a> {
    rules: &'a Rules,
    /// The text in the form of [`bare`].
    position: String,
    /// In the form of [`plain`].
    command: String,
    /// The heaps, and perhaps the memory after them, if the text reads as a position.
    result: Option<Vec<i128>>,
    numbers: Vec<i128>,
}

/// A legal move that the text may mean.
pub(super) struct Reading {
    pub chosen: Move,
    pub rule: usize,
}

impl<'a> Typed<'a> {
    pub fn new(text: &str, rules: &'a Rules) -> Self {
        let position = bare(text);
        let text = text.trim().replace(['−', '–', '—'], "-");
        let words = text.split(|letter: char| letter.is_whitespace() || ",;()[]".contains(letter));
        let words: Vec<&str> = words.filter(|word| !["", "=", "->", "→"].contains(word)).collect();
        let result: Option<Vec<i128>> = words.iter().map(|word| word.trim_start_matches('=').parse().ok()).collect();
        // `-1` is a command even where heaps go below zero. The position is `(-1)`.
        let is_command = words.len() == 1 && text.starts_with(['-', '+']) && !text.starts_with("->");
        let numbers = text.split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
        let result = result.filter(|_| !is_command && rules.has_integer_positions());
        Self {
            rules,
            position,
            command: plain(&text),
            numbers: result.clone().unwrap_or_else(|| numbers.collect()),
            result,
        }
    }

    pub fn is_written_as(&self, command: &str) -> bool {
        !command.is_empty() && self.command == plain(command)
    }

    /// The different legal moves that it may mean, and whether every legal move was looked at.
    pub fn readings(&self, game: &DynGame, state: State) -> Result<(Vec<Reading>, bool), Halt> {
        let mut candidates = moves::candidates(state, &self.numbers);
        candidates.extend(self.numbers.iter().take(4));
        let (mut exact, mut reordered, mut seen) = (Vec::new(), Vec::new(), hashbrown::HashSet::new());
        let alike = game.integer_heaps().filter(|game| game.heaps_are_alike);
        let sorted_result = alike.zip(self.result.as_deref()).map(|(game, heaps)| (game, sorted(game, heaps)));
        let has_values = !self.rules.has_integer_positions();
        let is_whole = moves::search(game, state, &candidates, &mut |namer, step| {
            let is_result = self.result.as_deref().is_some_and(|result| {
                result.strip_prefix(step.heaps).is_some_and(|memory| memory.is_empty() || memory == step.memory)
            }) || has_values && bare(&self.rules.shown(step.heaps).to_string()) == self.position;
            let readings = match &sorted_result {
                _ if is_result
                    || self.may_be_command()
                        && namer.as_mut().is_some_and(|namer| self.is_command_of(namer, state, step)) =>
                {
                    &mut exact
                }
                Some((game, result)) if reordered.is_empty() && *result == sorted(game, step.heaps) => &mut reordered,
                _ => return Continue(()),
            };
            // Taking from either of two equal heaps is the same move, though only one of them may be the typed result.
            let mut key = Vec::new();
            game.write_key(step.state, &mut key);
            let identity =
                if step.after == MoveResult::Continues { moves::widened(&key) } else { moves::identity(step) };
            if seen.insert((is_result, identity)) {
                readings.push(Reading { chosen: moves::name(namer, step), rule: step.rule });
            }
            if exact.len() < MAX_READINGS { Continue(()) } else { Break(()) }
        })?;
        Ok((if exact.is_empty() { reordered } else { exact }, is_whole))
    }

    fn may_be_command(&self) -> bool {
        self.command.contains(|letter: char| !letter.is_ascii_digit())
    }

    fn is_command_of(&self, namer: &mut Namer, state: State, step: &Transition) -> bool {
        if namer.diagram(step).is_some_and(|diagram| diagram.is_changed_as(&self.command)) {
            return true;
        }
        let game = namer.game();
        let written = &game.moves[step.rule];
        let heap = match written.actions[0].kind.target() {
            Some(Target::NamedHeap(index)) => Some(index),
            _ => step.touched,
        };
        let name = heap.and_then(|heap| game.model().heap_names.get(heap)).map(|name| plain(name)).unwrap_or_default();
        let size = heap.map(|heap| state.heaps()[heap].to_string()).unwrap_or_default();
        let as_written = written.loops.is_empty().then(|| moves::as_written(game, written));
        as_written.into_iter().chain([namer.worked_out(step)]).filter(|command| !command.is_empty()).any(|command| {
            let command = plain(&command);
            let bare = command.strip_prefix(&name).filter(|rest| !rest.starts_with(char::is_alphanumeric));
            let bare = bare.unwrap_or(&command);
            ["", &name, &size].iter().any(|heap| self.command.strip_prefix(heap) == Some(bare))
                || self.command == command
        })
    }
}

/// A position as it plays where the heaps are alike. Empty heaps that a split leaves need not be typed.
fn sorted(game: &CompiledRules, heaps: &[i128]) -> Vec<i128> {
    let splits = game.splits();
    let mut heaps: Vec<i128> = heaps.iter().copied().filter(|&heap| heap != 0 || !splits).collect();
    heaps.sort_unstable();
    heaps
}

/// A position's text without the marks that people leave out, its words parted by single spaces.
fn bare(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || ",;/()[]{}\"'«»“”→".contains(letter));
    words.filter(|word| !["", "->", "bag", "grid"].contains(word)).collect::<Vec<_>>().join(" ")
}

/// One spelling for the many of a command.
fn plain(command: &str) -> String {
    let letters = command.chars().filter(|letter| !letter.is_whitespace()).flat_map(char::to_lowercase);
    let mut text: String = letters
        .map(|letter| match letter {
            '−' | '–' | '—' => '-',
            '×' | '·' => '*',
            ':' | '÷' => '/',
            other => other,
        })
        .collect();
    let after_heap = text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(0);
    if let Some(rest) = text[after_heap..].strip_prefix(['x', 'х']).filter(|rest| rest.starts_with(char::is_numeric)) {
        text = format!("{}*{rest}", &text[..after_heap]);
    }
    for (long, short) in [("//", "/"), ("+=", "+"), ("-=", "-"), ("*=", "*"), ("/=", "/"), ("**", "^"), ("→", "->")] {
        text = text.replace(long, short);
    }
    SYNONYMS.iter().fold(text, |text, words| words[1..].iter().fold(text, |text, word| text.replace(word, words[0])))
}
