//! A strategy for programs: as a Graphviz graph, as CSV and as JSON. All have each position once.

use std::io;

use serde_json::{Value, json};

use super::prose;
use crate::game::Side;
use crate::report::sheet::Sheet;
use crate::report::strategy::{Phrasing, json_settings};
use crate::report::svg::{FILLS, INKS};
use crate::report::words::{dot_label, printable};
use crate::strategy::Explanation;
use crate::strategy::explanation::Node;
use crate::strategy::pairing::Pairing;
use crate::strategy::sum::{MexRow, SumSteps, Working};

pub(super) fn dot(explanation: &Explanation, phrasing: Phrasing) -> String {
    let heading = [prose::conclusion(explanation, phrasing)].into_iter().chain(prose::closing(explanation, phrasing));
    let mut lines = vec![
        format!("graph [rankdir=LR, labelloc=t, fontname=Arial, label={}];", dot_label(heading)),
        r#"node [shape=box, style="rounded,filled", fillcolor=white, fontname=Arial];"#.to_owned(),
        "edge [fontname=Arial];".to_owned(),
    ];
    for (index, node) in explanation.nodes.iter().enumerate() {
        let remark =
            node.ending.map(|ending| phrasing.ending(ending)).or(node.edges.is_empty().then(|| "…".to_owned()));
        let label = dot_label([phrasing.position(&node.position)].into_iter().chain(remark));
        let fill = if index == 0 { "white" } else { FILLS[node.mover.opponent() as usize] };
        let border = if node.ending.is_some() { ", peripheries=2" } else { "" };
        lines.push(format!(r#"n{index} [label={label}, fillcolor="{fill}"{border}];"#));
        let (ink, weight) = (INKS[node.mover as usize], if node.mover == explanation.strategy_side { 2 } else { 1 });
        for edge in &node.edges {
            let label = dot_label([format!("{} {}", phrasing.player(node.mover), edge.command).trim_end().to_owned()]);
            lines.push(format!(r#"n{index} -> n{} [label={label}, color="{ink}", penwidth={weight}];"#, edge.to));
        }
    }
    format!("digraph strategy {{\n  {}\n}}\n", lines.join("\n  "))
}

pub(super) fn csv(explanation: &Explanation, phrasing: Phrasing, out: &mut dyn io::Write) -> io::Result<()> {
    let header = ["from_node", "to_node", "from", "player", "move", "to", "winner"].map(String::from);
    let mut rows = Vec::new();
    for (index, node) in explanation.nodes.iter().enumerate() {
        for edge in &node.edges {
            let to = &explanation.nodes[edge.to];
            let winner = to.ending.map(|ending| phrasing.winner(ending.winner)).unwrap_or_default();
            let [before, after] = [node, to].map(|node| phrasing.position(&node.position));
            let (player, command) = (phrasing.player(node.mover), printable(&edge.command));
            rows.push([index.to_string(), edge.to.to_string(), before, player, command, after, winner]);
        }
    }
    let mut sheet = Sheet::new(out, &header, rows.as_flattened(), phrasing.style.language)?;
    for row in &rows {
        row.iter().try_for_each(|field| sheet.text(field))?;
        sheet.end_row()?;
    }
    sheet.finish()
}

pub(super) fn json(explanation: &Explanation, phrasing: Phrasing) -> Value {
    let node = |node: &Node| {
        json!({
            "position": phrasing.rules.shown(&node.position.heaps),
            "memory": json_settings(&phrasing.memory(&node.position)),
            "to_move": phrasing.json_player(node.mover),
            "result": node.ending.map(|ending| phrasing.json_winner(ending.winner)),
            "moves": node.edges.iter().map(|edge| json!({"command": edge.command, "to": edge.to})).collect::<Value>(),
        })
    };
    json!({
        "players": Side::BOTH.map(|side| phrasing.json_player(side)),
        "params": json_settings(&explanation.parameters),
        "winner": phrasing.json_winner(explanation.winner),
        "moves_to_win": explanation.moves_to_win,
        "complete": explanation.cut.is_none(),
        "sum": explanation.sum.as_ref().map(sum),
        "pairing": explanation.pairing.as_ref().map(|it| pairing(it, phrasing)),
        "nodes": explanation.nodes.iter().map(node).collect::<Value>(),
    })
}

fn pairing(pairing: &Pairing, phrasing: Phrasing) -> Value {
    let shown = |heaps: Vec<i128>| json!(phrasing.rules.shown(&heaps));
    let pairs = pairing
        .answers()
        .map(|([from, to], both_ways)| json!({"from": shown(from), "to": shown(to), "both_ways": both_ways}));
    json!({"first_move": pairing.opening().map(shown), "pairs": pairs.collect::<Value>()})
}

fn sum(sum: &SumSteps) -> Value {
    let row = |row: &MexRow| {
        let options = row.options.iter().map(|(left, value)| json!({"heaps": left, "grundy": value}));
        json!({"heap": row.heap, "options": options.collect::<Value>(), "grundy": row.value})
    };
    let working = |working: &Working| working.rows.iter().map(row).collect::<Value>();
    json!({"values": sum.values, "mex": sum.workings.iter().map(working).collect::<Value>()})
}
