//! A strategy as plain text and as Markdown. A reply and the answer to it share a line, as in an examiner's table.

use super::outline::{self, Branch};
use super::prose::{self, Block};
use crate::game::Side;
use crate::report::markup::{markdown_table, markdown_text, markdown_verbatim};
use crate::report::strategy::{Phrasing, padding, width, wrapped};
use crate::strategy::Explanation;

const TEXT_WIDTH: f64 = 100.0;

/// One line of a tree.
struct Line {
    /// For each level down to its own, whether the branch there is the last.
    is_last: Vec<bool>,
    text: String,
}

fn lines(tree: &Branch, strategy_side: Side, phrasing: Phrasing) -> Vec<Line> {
    let root = tree.label().into_iter().chain([phrasing.position(&tree.node.position)]).collect::<Vec<_>>().join(" ");
    let mut lines = vec![Line { is_last: Vec::new(), text: root }];
    add_branches(tree, &[], strategy_side, phrasing, &mut lines);
    lines
}

fn add_branches(from: &Branch, above: &[bool], strategy_side: Side, phrasing: Phrasing, lines: &mut Vec<Line>) {
    let step = |branch: &Branch| {
        let step = phrasing.step(branch.command, &branch.node.position);
        let label = branch.label().map(|label| format!(" {label}")).unwrap_or_default();
        let remark = branch.remark(phrasing).map(|it| format!("{} {it}", if it == "…" { "" } else { " —" }));
        format!("{} {step}{label}{}", phrasing.player(branch.node.mover.opponent()), remark.unwrap_or_default())
    };
    for (place, branch) in from.branches.iter().enumerate() {
        let (text, end) = match &branch.branches[..] {
            [answer] if branch.node.mover == strategy_side => (format!("{}; {}", step(branch), step(answer)), answer),
            _ => (step(branch), branch),
        };
        let is_last = [above, &[place + 1 == from.branches.len()]].concat();
        lines.push(Line { is_last: is_last.clone(), text });
        add_branches(end, &is_last, strategy_side, phrasing, lines);
    }
}

pub(super) fn plain(explanation: &Explanation, phrasing: Phrasing) -> String {
    let paragraph = |text: &str| wrapped(text, TEXT_WIDTH, |text| width(text) as f64).join("\n");
    let conclusion = prose::conclusion(explanation, phrasing);
    let mut parts = vec![if phrasing.style.colour { format!("\x1b[1m{conclusion}\x1b[0m") } else { conclusion }];
    parts.extend(prose::reasoning(explanation, phrasing).iter().map(|block| match block {
        Block::Paragraph(text) => paragraph(text),
        Block::Diagram(diagram) => diagram.lines(phrasing.style.colour).join("\n"),
        Block::Columns(rows) | Block::Grid(rows) => {
            let gap = if matches!(block, Block::Grid(_)) { 2 } else { 0 };
            let size = |column: usize| {
                gap + rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).max().unwrap_or(0)
            };
            let sizes: Vec<usize> = (0..rows[0].len()).map(size).collect();
            let line = |row: &Vec<String>| {
                let cells = row.iter().zip(&sizes).map(|(cell, &size)| format!("  {cell}{}", padding(cell, size)));
                cells.collect::<String>().trim_end().to_owned()
            };
            rows.iter().map(line).collect::<Vec<_>>().join("\n")
        }
    }));
    let drawn = |line: Line| {
        let rails =
            line.is_last.iter().enumerate().map(|(level, is_last)| match (level + 1 == line.is_last.len(), is_last) {
                (true, true) => "└─ ",
                (true, false) => "├─ ",
                (false, true) => "   ",
                (false, false) => "│  ",
            });
        rails.collect::<String>() + &line.text
    };
    for tree in outline::trees(explanation) {
        parts.push(
            lines(&tree, explanation.strategy_side, phrasing).into_iter().map(drawn).collect::<Vec<_>>().join("\n"),
        );
    }
    parts.extend(prose::closing(explanation, phrasing).as_deref().map(paragraph));
    parts.join("\n\n") + "\n"
}

pub(super) fn markdown(explanation: &Explanation, phrasing: Phrasing) -> String {
    let mut parts = vec![format!("**{}**", markdown_text(&prose::conclusion(explanation, phrasing)))];
    parts.extend(prose::reasoning(explanation, phrasing).iter().map(|block| match block {
        Block::Paragraph(text) => markdown_text(text),
        Block::Diagram(diagram) => markdown_verbatim(diagram.lines(false)),
        Block::Grid(rows) => markdown_text(&rows.concat().join("; ")),
        Block::Columns(rows) => markdown_table(rows),
    }));
    let item = |line: Line| format!("{}- {}", "  ".repeat(line.is_last.len()), markdown_text(&line.text));
    for tree in outline::trees(explanation) {
        parts.push(
            lines(&tree, explanation.strategy_side, phrasing).into_iter().map(item).collect::<Vec<_>>().join("\n"),
        );
    }
    parts.extend(prose::closing(explanation, phrasing).as_deref().map(markdown_text));
    parts.join("\n\n") + "\n"
}
