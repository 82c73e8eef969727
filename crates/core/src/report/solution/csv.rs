//! A solution as a row for each start.

use std::io::{self, Write};

use super::Report;
use crate::report::sheet::Sheet;
use crate::report::words::{WinnerNames, join};
use crate::solve::{Solution, Winner};

/// With more heaps than this, or not always as many, a position takes one column.
const MAX_HEAP_COLUMNS: usize = 16;

pub(super) fn write(solution: &Solution, report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let (model, runs) = (solution.rules.model(), &solution.starts.runs);
    let heap_count = runs.first().map(|run| run.heap_count).filter(|_| solution.rules.has_integer_positions());
    let heap_count =
        heap_count.filter(|&count| count <= MAX_HEAP_COLUMNS && runs.iter().all(|run| run.heap_count == count));
    let slots: Vec<usize> = (0..model.parameter_count)
        .filter(|slot| solution.starts.lines.iter().any(|line| line.parameters.contains(slot)))
        .collect();

    let mut header: Vec<String> = slots.iter().map(|&slot| model.slot_names[slot].clone()).collect();
    let heap_name = |index: usize| match model.heap_names.get(index) {
        Some(name) if header.contains(name) => format!("heap_{name}"),
        Some(name) => name.clone(),
        None if heap_count == Some(1) => "heap".to_owned(),
        None => format!("heap{}", index + 1),
    };
    let heap_names = heap_count.map_or(vec!["position".to_owned()], |count| (0..count).map(heap_name).collect());
    header.extend(heap_names);
    let has_scores = model.has_scores();
    header
        .extend(["winner", "moves_to_win", if has_scores { "score" } else { "grundy" }, "best_move"].map(String::from));
    header.extend(report.all_moves.then(|| "winning_moves".to_owned()));

    let name = |winner| solution.rules.winner_name(winner, report.language);
    let (mut sheet, names) =
        (Sheet::new(out, &header, &Winner::ALL.map(name), report.language)?, WinnerNames::new(name));
    solution.try_for_each_start(
        |winner| report.lists(winner),
        |index, start, line| {
            let detail = solution.detail(index);
            for slot in &slots {
                sheet.value(
                    line.parameters
                        .contains(slot)
                        .then(|| solution.rules.show_parameter(*slot, start.parameters[*slot])),
                )?;
            }
            match heap_count {
                Some(_) => start.heaps.iter().try_for_each(|&heap| sheet.number(Some(heap)))?,
                None => sheet.position(Some(solution.rules.shown(&start.heaps)))?,
            }
            sheet.text(names.of(solution.winners[index]))?;
            sheet.number(detail.moves_to_win)?;
            sheet.number(detail.grundy.map(i128::from).or(detail.score.map(i128::from)))?;
            sheet.position(detail.best_move.as_deref().map(|heaps| solution.rules.shown(heaps)))?;
            if report.all_moves {
                let moves = detail.more.iter().flat_map(|more| more.winning_moves.iter().flatten());
                // A spreadsheet would read `3 400` as one number.
                let between = if moves.clone().all(|heaps| heaps.len() > 1) { " " } else { " | " };
                sheet.text(&join(moves.map(|heaps| solution.rules.shown(heaps)), between))?;
            }
            sheet.end_row()
        },
    )?;
    sheet.finish()
}
