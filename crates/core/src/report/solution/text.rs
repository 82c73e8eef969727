//! A solution for people: the answers, who wins which starts, the starts one by one, then how it was found.

use std::io::{self, Write};

use super::{Report, single};
use crate::lang::Rules;
use crate::lang::expr::Slot;
use crate::lang::starts::Start;
use crate::message::{Language, Message};
use crate::msg;
use crate::report::page::{Page, Tone};
use crate::report::ranges::Ranges;
use crate::report::words::{WinnerNames, join, tuple};
use crate::solve::{Answer, MAX_LISTED_STARTS, Pick, Solution, Winner};

/// How many numbers or ranges show a set that nobody asked to have listed.
const ITEMS_IN_A_SUMMARY: usize = 24;
const ITEMS_BESIDE_AN_ANSWER: usize = 200;

pub(super) fn write(solution: &Solution, report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let page = &mut Page::new(out, report.language, report.colour);
    if let Some(title) = &solution.rules.model().title {
        title.lines().try_for_each(|line| page.line(&[(Tone::Faint, line)]))?;
    }
    solution.answers.iter().try_for_each(|answer| write_answer(answer, page))?;
    page.gap();
    let shows_winners = shows_winners(solution);
    if report.losing {
        write_starts_of(solution, Winner::Second, usize::MAX, page)?;
        write_winners(solution, &[Winner::Unknown], ITEMS_IN_A_SUMMARY, page)?;
    } else if solution.winners.len() == 1 && shows_winners {
        single::write(solution, report, page)?;
    } else if shows_winners {
        write_winners(solution, &Winner::ALL, if report.summary { 0 } else { ITEMS_IN_A_SUMMARY }, page)?;
    }
    let is_listed = solution.answers.is_empty() && solution.winners.len() <= MAX_LISTED_STARTS || report.all_moves;
    if is_listed && solution.winners.len() > 1 && !report.summary && !report.losing {
        page.gap();
        write_table(solution, report, page)?;
    }
    page.gap();
    write_footer(solution, report, page)
}

/// With questions, the winners are an extra, and a part of them is shown only after a stop.
pub(super) fn shows_winners(solution: &Solution) -> bool {
    solution.answers.is_empty() || solution.stop.is_some() || Winner::Unknown.count_in(&solution.winners) == 0
}

impl Answer {
    /// The answer as people write it, with runs folded into ranges.
    pub fn text(&self, language: Language) -> String {
        let width = self.group_names.len();
        let listed = |rows: &[Vec<i128>]| match self.pick {
            Pick::All => Ranges::of(rows.iter().map(|row| &row[width..]), usize::MAX, language),
            _ => join(rows.iter().map(|row| tuple(&row[width..])), ", "),
        };
        match (&self.values, &self.shown) {
            (None, _) => msg!("winner-unknown").text(language),
            (Some(values), _) if values.is_empty() => msg!("answer-none").text(language),
            (_, Some(shown)) => self.by_groups(shown, |rows| join(rows.iter().map(|row| tuple(&row[width..])), ", ")),
            (Some(values), None) => self.by_groups(values, listed),
        }
    }

    fn by_groups<T: PartialEq + std::fmt::Display>(
        &self,
        rows: &[Vec<T>],
        listed: impl Fn(&[Vec<T>]) -> String,
    ) -> String {
        let width = self.group_names.len();
        let group = |rows: &[Vec<T>]| match width {
            0 => listed(rows),
            _ => format!("{}: {}", named(&self.group_names, tuple(&rows[0][..width])), listed(rows)),
        };
        join(rows.chunk_by(|a, b| a[..width] == b[..width]).map(group), "; ")
    }

    /// The question as it was written.
    pub fn question(&self) -> &str {
        &self.question
    }

    /// The set that the answer was taken from, where that says more than the answer does.
    pub fn taken_from(&self, language: Language) -> Option<Message> {
        if self.source.is_empty() || self.pick == Pick::All && self.values.is_some() {
            return None;
        }
        let values = Ranges::of(self.source.iter().map(|tuple| &tuple[..]), ITEMS_BESIDE_AN_ANSWER, language);
        let set = named(&self.source_names, values);
        Some(if self.source_is_whole { msg!("answer-set", set = set) } else { msg!("answer-set-so-far", set = set) })
    }
}

fn named(names: &[String], values: String) -> String {
    if names.is_empty() { values } else { format!("{} = {values}", tuple(names)) }
}

fn write_answer(answer: &Answer, page: &mut Page) -> io::Result<()> {
    page.line(&[(Tone::Plain, &answer.label), (Tone::Plain, ": "), (Tone::Strong, &answer.text(page.language))])?;
    let notes = [Some(answer.question.clone()), answer.taken_from(page.language).map(|set| set.text(page.language))];
    notes.iter().flatten().try_for_each(|note| page.line(&[(Tone::Plain, "    "), (Tone::Faint, note)]))
}

pub(super) fn tone_of(winner: Winner) -> Tone {
    match winner {
        Winner::First => Tone::FirstPlayer,
        Winner::Second => Tone::SecondPlayer,
        _ => Tone::Strong,
    }
}

/// The `for` variables that tell the starts apart, if every line has the same.
fn common_parameters(solution: &Solution) -> &[Slot] {
    match solution.starts.lines.split_first() {
        Some((first, rest))
            if rest.iter().all(|line| line.parameters == first.parameters)
                && solution.rules.model().types.parameters_are_numbers() =>
        {
            &first.parameters
        }
        _ => &[],
    }
}

pub(super) fn write_winners(
    solution: &Solution,
    winners: &[Winner],
    max_items: usize,
    page: &mut Page,
) -> io::Result<()> {
    let mut present = winners
        .iter()
        .filter(|&&winner| matches!(winner, Winner::First | Winner::Second) || solution.count(winner) > 0);
    present.try_for_each(|&winner| write_starts_of(solution, winner, max_items, page))
}

fn write_starts_of(solution: &Solution, winner: Winner, max_items: usize, page: &mut Page) -> io::Result<()> {
    let (count, total) = (solution.count(winner), Winner::ALL.map(|each| solution.count(each)).iter().sum::<i128>());
    let player = solution.rules.winner_name(winner, page.language);
    let heading = match winner {
        Winner::First | Winner::Second => msg!("starts-won", player = player),
        Winner::Draw => msg!("starts-drawn"),
        Winner::Over => msg!("starts-over"),
        Winner::Unknown => msg!("starts-unknown"),
    };
    let heading = heading.with("count", count).with("total", total).text(page.language);
    if count == 0 || max_items == 0 || solution.winners.is_empty() {
        return page.line(&[(tone_of(winner), &heading)]);
    }
    let (slots, mut values) = (common_parameters(solution), Vec::new());
    let mut ranges = match slots {
        [] => Ranges::of_positions(&solution.rules, max_items, page.language),
        _ => Ranges::new(max_items, page.language),
    };
    let names: Vec<String> = slots.iter().map(|&slot| solution.rules.model().slot_names[slot].clone()).collect();
    page.part_of_line(&[
        (tone_of(winner), &heading),
        (Tone::Plain, ": "),
        (Tone::Plain, &named(&names, String::new())),
    ])?;
    // `Err(Ok(()))` only ends the list.
    let listed = solution.try_for_each_start(
        |each| each == winner,
        |_, start, _| {
            values.clear();
            values.extend(slots.iter().map(|&slot| start.parameters[slot]));
            if !ranges.push(if slots.is_empty() { &start.heaps } else { &values }) {
                return Err(Ok(()));
            }
            ranges.take_if_long().map_or(Ok(()), |text| page.part_of_line(&[(Tone::Plain, &text)]).map_err(Err))
        },
    );
    listed.or_else(|result| result)?;
    page.line(&[(Tone::Plain, &ranges.finish())])
}

pub(super) fn positions(rules: &Rules, moves: &[Vec<i128>]) -> String {
    join(moves.iter().map(|heaps| rules.shown(heaps).brief()), ", ")
}

fn write_table(solution: &Solution, report: &Report, page: &mut Page) -> io::Result<()> {
    let (model, language) = (solution.rules.model(), page.language);
    let names = WinnerNames::new(|winner| solution.rules.winner_name(winner, language));
    let position = |heaps: &[i128]| solution.rules.shown(heaps).brief();
    // A variable that is just one of the heaps needs no column.
    let is_a_heap = |slot: Slot| {
        let differs =
            |_, start: &Start, _: &_| if start.heaps.contains(&start.parameters[slot]) { Ok(()) } else { Err(()) };
        solution.try_for_each_start(|_| true, differs).is_ok()
    };
    let slots: Vec<Slot> = (0..model.parameter_count).filter(|&slot| !is_a_heap(slot)).collect();
    let moves_heading = if report.all_moves { msg!("column-winning-moves") } else { msg!("column-winning-move") };
    let headings = [
        msg!("column-start"),
        msg!("column-winner"),
        msg!("column-moves"),
        if model.has_scores() { msg!("column-score") } else { msg!("column-grundy") },
        moves_heading,
        msg!("column-legal-moves"),
    ];
    let headings =
        slots.iter().map(|&slot| model.slot_names[slot].clone()).chain(headings.map(|name| name.text(language)));
    let mut rows: Vec<Vec<(Tone, String)>> = vec![headings.map(|heading| (Tone::Faint, heading)).collect()];
    solution.try_for_each_start(
        |_| true,
        |index, start, line| {
            let (detail, winner) = (solution.detail(index), solution.winners[index]);
            let more = detail.more.as_deref();
            let winning = match more.and_then(|more| more.winning_moves.as_deref()) {
                Some(moves) => Some(positions(&solution.rules, moves)),
                None => detail.best_move.as_deref().map(position),
            };
            let plain = |text: Option<String>| (Tone::Plain, text.unwrap_or_default());
            let parameter = |slot: &Slot| {
                plain(
                    line.parameters
                        .contains(slot)
                        .then(|| solution.rules.show_parameter(*slot, start.parameters[*slot]).to_string()),
                )
            };
            let cells = [
                plain(Some(position(&start.heaps))),
                (tone_of(winner), names.of(winner).to_owned()),
                plain(detail.moves_to_win.map(|moves| moves.to_string())),
                plain(detail.grundy.map(i128::from).or(detail.score.map(i128::from)).map(|value| value.to_string())),
                plain(winning),
                plain(more.and_then(|more| more.legal_moves.as_deref()).map(|moves| positions(&solution.rules, moves))),
            ];
            rows.push(slots.iter().map(parameter).chain(cells).collect());
            Ok::<(), io::Error>(())
        },
    )?;
    page.columns(&rows, |column| matches!(column.checked_sub(slots.len()), None | Some(0 | 2 | 3)))
}

pub(super) fn write_footer(solution: &Solution, report: &Report, page: &mut Page) -> io::Result<()> {
    if let Some(reach) = solution.starts.searched_to {
        page.say(Tone::Plain, msg!("searched-to", reach = reach))?;
    }
    let seconds = format!("{:.3}", solution.seconds);
    let methods = join(solution.methods.iter().map(|name| name.message().text(page.language)), "; ");
    let footer = if methods.is_empty() { msg!("footer-time") } else { msg!("footer-method", methods = methods) };
    page.say(Tone::Faint, footer.with("seconds", seconds))?;
    if report.stats {
        page.say(Tone::Plain, msg!("stats-positions", count = solution.effort.positions))?;
        page.say(Tone::Plain, msg!("stats-longest-line", count = solution.effort.longest_line))?;
    }
    Ok(())
}
