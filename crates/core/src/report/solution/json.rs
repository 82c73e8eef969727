//! A solution as one JSON object. The starts are streamed, as there may be millions.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Report;
use crate::game;
use crate::lang::Rules;
use crate::lang::Shown;
use crate::lang::starts::{Line, Start};
use crate::limits::Stop;
use crate::message::Language;
use crate::report::words::WinnerNames;
use crate::solve::{Answer, Solution, Winner};

#[derive(Serialize)]
struct StartFields<'a> {
    params: Params<'a>,
    position: Shown<'a>,
    winner: &'a str,
    moves_to_win: Option<u32>,
    grundy: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Option<i64>>,
    best_move: Option<Shown<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winning_moves: Option<Option<Vec<Shown<'a>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal_moves: Option<Vec<Shown<'a>>>,
}

struct Params<'a>(&'a Rules, &'a Line, &'a Start);

impl Serialize for Params<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(rules, line, start) = self;
        let named =
            |&slot: &usize| (&rules.model().slot_names[slot], rules.show_parameter(slot, start.parameters[slot]));
        serializer.collect_map(line.parameters.iter().map(named))
    }
}

pub(super) fn write(solution: &Solution, report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let names = WinnerNames::new(|winner| solution.rules.winner_name(winner, Language::English));
    out.write_all(b"{")?;
    if !report.summary {
        out.write_all(b"\"starts\": [")?;
        write_starts(solution, report, &names, out)?;
        out.write_all(b"],\n")?;
    }
    let mut separator = "";
    for (name, value) in other_fields(solution, report, &names) {
        write!(out, "{separator}\"{name}\": {value}")?;
        separator = ",\n";
    }
    out.write_all(b"}\n")
}

fn write_starts(solution: &Solution, report: &Report, names: &WinnerNames, out: &mut dyn Write) -> io::Result<()> {
    let (rules, mut separator, mut line_bytes) = (&solution.rules, "\n", Vec::new());
    let has_scores = rules.model().has_scores();
    solution.try_for_each_start(
        |winner| report.lists(winner),
        |index, start, line| {
            let detail = solution.detail(index);
            let more = detail.more.as_deref();
            let fields = StartFields {
                params: Params(rules, line, start),
                position: rules.shown(&start.heaps),
                winner: names.of(solution.winners[index]),
                moves_to_win: detail.moves_to_win,
                grundy: detail.grundy,
                score: has_scores.then_some(detail.score),
                best_move: detail.best_move.as_deref().map(|heaps| rules.shown(heaps)),
                winning_moves: report
                    .all_moves
                    .then(|| more?.winning_moves.as_deref().map(|moves| each_shown(rules, moves))),
                legal_moves: more.and_then(|more| more.legal_moves.as_deref()).map(|moves| each_shown(rules, moves)),
            };
            line_bytes.clear();
            line_bytes.extend(std::mem::replace(&mut separator, ",\n").bytes());
            serde_json::to_writer(&mut line_bytes, &fields)?;
            out.write_all(&line_bytes)
        },
    )
}

fn each_shown<'a>(rules: &'a Rules, positions: &'a [Vec<i128>]) -> Vec<Shown<'a>> {
    positions.iter().map(|heaps| rules.shown(heaps)).collect()
}

fn other_fields(solution: &Solution, report: &Report, names: &WinnerNames) -> Vec<(&'static str, Value)> {
    let answers: Map<_, _> = solution.answers.iter().map(|answer| (answer.label.clone(), answer.to_json())).collect();
    let count = |winner: Winner| (names.of(winner).to_owned(), json!(solution.count(winner)));
    let stopped = solution.stop.map(Stop::in_json);
    let mut fields = vec![
        ("answers", answers.into()),
        ("players", json!(solution.rules.players(Language::English))),
        ("counts", Map::from_iter(Winner::ALL.map(count)).into()),
        ("searched_to", json!(solution.starts.searched_to)),
        ("warnings", solution.warnings.iter().map(ToString::to_string).collect()),
        ("stopped", json!(stopped)),
        ("methods", solution.methods.iter().map(|name| name.in_json()).collect()),
    ];
    if report.stats {
        let (effort, seconds) = (solution.effort, solution.seconds);
        fields.push((
            "stats",
            json!({"positions": effort.positions, "longest_line": effort.longest_line, "seconds": seconds}),
        ));
    }
    fields
}

impl Answer {
    pub(crate) fn to_json(&self) -> Value {
        let value = |row: Vec<game::Value>| if let [only] = &row[..] { only.to_json() } else { json!(row) };
        self.shown_values().map_or(Value::Null, |rows| rows.into_iter().map(value).collect())
    }
}
