//! The text for rules with one start: who wins, why, and how.

use std::io;

use super::Report;
use super::text::{positions, tone_of};
use crate::game::Value;
use crate::lang::Rules;
use crate::message::Message;
use crate::msg;
use crate::report::page::{Page, Tone};
use crate::report::words::join;
use crate::solve::{SampleGame, Solution, Winner};

const MOVES_OF_A_PARTIAL_GAME: usize = 20;

/// A longer game is written as one line of positions.
const MAX_ROWS_OF_A_GAME: usize = 40;

pub(super) fn write(solution: &Solution, report: &Report, page: &mut Page) -> io::Result<()> {
    let (heaps, winner, detail) = (solution.starts.get(0).heaps, solution.winners[0], solution.detail(0));
    let (rules, player) = (&solution.rules, solution.rules.winner_name(winner, page.language));
    let conclusion = match (winner, detail.moves_to_win) {
        (Winner::First | Winner::Second, Some(moves)) => msg!("single-won-in", player = player, moves = moves),
        (Winner::First | Winner::Second, None) => msg!("single-won", player = player),
        (Winner::Draw, _) => msg!("single-draw"),
        (Winner::Over, _) => msg!("single-over"),
        (Winner::Unknown, _) => msg!("single-unknown"),
    };
    page.say(tone_of(winner), conclusion.with("start", rules.shown(&heaps).brief()))?;
    if let Some(score) = detail.score {
        page.say(Tone::Plain, msg!("single-score", player = &rules.players(page.language)[0], score = score))?;
    }
    if report.summary {
        return Ok(());
    }
    let more = detail.more.as_deref().cloned().unwrap_or_default();
    match (heap_values(solution), detail.grundy) {
        (Some(values), _) => write_sum(&rules.show(&heaps), values, page)?,
        (_, Some(value)) => page.say(Tone::Plain, msg!("single-grundy", value = value))?,
        _ => {}
    }
    if let Some(moves) = more.legal_moves.filter(|moves| !moves.is_empty()) {
        page.say(Tone::Plain, msg!("single-legal-moves", moves = positions(rules, &moves)))?;
    }
    write_best_moves(solution, page)?;
    page.gap();
    more.sample_game.map_or(Ok(()), |game| write_game(solution, &heaps, &game, page))
}

/// What follows the winner where there is room for only a line or two.
pub(super) fn write_reason(solution: &Solution, page: &mut Page) -> io::Result<()> {
    heap_values(solution).map_or(Ok(()), |values| page.say(Tone::Plain, xor(values)))?;
    write_best_moves(solution, page)
}

/// Each heap's nim value, if the start is a sum of several.
fn heap_values(solution: &Solution) -> Option<&[u64]> {
    let detail = solution.detail(0);
    detail.more.as_ref()?.heap_values.as_deref().filter(|values| values.len() > 1 && detail.grundy.is_some())
}

fn xor(values: &[u64]) -> Message {
    msg!("single-xor", values = join(values, " XOR "), sum = values.iter().fold(0, |sum, value| sum ^ value))
}

fn write_best_moves(solution: &Solution, page: &mut Page) -> io::Result<()> {
    let (rules, heaps, detail) = (&solution.rules, solution.starts.get(0).heaps, solution.detail(0));
    let winning_moves = detail.more.as_ref().and_then(|more| more.winning_moves.as_ref());
    let sentence = match (winning_moves.filter(|moves| !moves.is_empty()), &detail.best_move) {
        (_, Some(best)) if detail.score.is_some() => {
            msg!("single-best-move", position = changes(rules, &heaps, best, page))
        }
        (Some(moves), _) => msg!("single-winning-moves", count = moves.len(), moves = positions(rules, moves)),
        (None, Some(best)) => msg!("single-winning-move", position = changes(rules, &heaps, best, page)),
        _ => return Ok(()),
    };
    page.say(Tone::Plain, sentence)
}

/// The position after a move or, among very many heaps, what the move changes.
fn changes(rules: &Rules, before: &[i128], after: &[i128], page: &Page) -> String {
    const MANY_HEAPS: usize = 32;
    let same_first = before.iter().zip(after).take_while(|(a, b)| a == b).count();
    let rests = (&before[same_first..], &after[same_first..]);
    let same_last = rests.0.iter().rev().zip(rests.1.iter().rev()).take_while(|(a, b)| a == b).count();
    match (&rests.0[..rests.0.len() - same_last], &rests.1[..rests.1.len() - same_last]) {
        (&[from], to @ [_, ..]) if before.len() > MANY_HEAPS && rules.has_integer_positions() => {
            msg!("single-heap-change", number = same_first + 1, from = from, to = rules.shown(to).brief())
                .text(page.language)
        }
        _ => rules.shown(after).brief(),
    }
}

fn write_sum(heaps: &[Value], values: &[u64], page: &mut Page) -> io::Result<()> {
    let row = |label: Message, cells: Vec<String>| -> Vec<(Tone, String)> {
        [(Tone::Faint, label.text(page.language))]
            .into_iter()
            .chain(cells.into_iter().map(|cell| (Tone::Plain, cell)))
            .collect()
    };
    let rows = [
        row(msg!("nim-heap"), heaps.iter().map(Value::to_string).collect()),
        row(msg!("nim-value"), values.iter().map(u64::to_string).collect()),
    ];
    page.gap();
    page.columns(&rows, |column| column > 0)?;
    page.say(Tone::Plain, xor(values))?;
    page.gap();
    Ok(())
}

fn write_game(solution: &Solution, start: &[i128], game: &SampleGame, page: &mut Page) -> io::Result<()> {
    let players = solution.rules.players(page.language);
    let winner = solution.rules.winner_name(solution.winners[0], page.language);
    let shown =
        &game.positions[..game.positions.len().min(if game.is_whole { usize::MAX } else { MOVES_OF_A_PARTIAL_GAME })];
    if shown.is_empty() {
        return if game.is_whole { page.say(Tone::Plain, msg!("game-no-move", player = &players[0])) } else { Ok(()) };
    }
    let heading = match game.is_whole {
        _ if solution.rules.model().has_scores() => msg!("game-best-play"),
        true => msg!("game-whole"),
        false => msg!("game-beginning"),
    };
    page.say(Tone::Plain, heading.with("player", winner))?;
    let line: Vec<String> = [start]
        .into_iter()
        .chain(shown.iter().map(Vec::as_slice))
        .map(|heaps| solution.rules.shown(heaps).brief())
        .collect();
    if shown.len() > MAX_ROWS_OF_A_GAME {
        page.line(&[(Tone::Plain, "  "), (Tone::Plain, &line.join(" -> "))])?;
    } else {
        let row = |(ply, pair): (usize, &[String])| {
            let tone = [Tone::FirstPlayer, Tone::SecondPlayer][ply % 2];
            vec![(tone, format!("  {}", players[ply % 2])), (Tone::Plain, pair.join(" -> "))]
        };
        let heading = vec![(Tone::Plain, String::new()); 2];
        let rows: Vec<_> = [heading].into_iter().chain(line.windows(2).enumerate().map(row)).collect();
        page.columns(&rows, |_| false)?;
    }
    if game.ends_stuck {
        page.say(Tone::Plain, msg!("game-no-move", player = &players[shown.len() % 2]))
    } else {
        Ok(())
    }
}
