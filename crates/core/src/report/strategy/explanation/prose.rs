//! The sentences and small tables around a strategy's tree, for every format.

use crate::game::Side;
use crate::lang::Part;
use crate::message::Message;
use crate::msg;
use crate::report::strategy::{Phrasing, width};
use crate::report::words::{join, printable, tuple};
use crate::solve::Winner;
use crate::strategy::Explanation;
use crate::strategy::diagram::Diagram;
use crate::strategy::explanation::Cut;
use crate::strategy::forms::FormSteps;
use crate::strategy::pairing::Pairing;
use crate::strategy::sum::{MexRow, SumSteps};
use crate::values::canonical::OutcomeClass;

/// In characters.
const PAIRS_WIDTH: usize = 80;

pub(super) enum Block {
    Paragraph(String),
    /// The first row is the heading.
    Columns(Vec<Vec<String>>),
    /// A list set in rows, of which the last may be short.
    Grid(Vec<Vec<String>>),
    Diagram(Diagram),
}

pub(super) fn conclusion(explanation: &Explanation, phrasing: Phrasing) -> String {
    let Some(moves) = explanation.slip else { return best_play(explanation, phrasing) };
    let start = phrasing.start(&explanation.nodes[0].position, &explanation.parameters);
    let [opponent, player] = Side::BOTH.map(|side| phrasing.player(side));
    phrasing.say(msg!("slip-conclusion", start = start, opponent = opponent, player = player, moves = moves))
}

fn best_play(explanation: &Explanation, phrasing: Phrasing) -> String {
    let player = phrasing.winner(explanation.winner);
    let conclusion = match (explanation.winner, explanation.moves_to_win) {
        (Winner::First | Winner::Second, Some(moves @ 1..)) => msg!("single-won-in", player = player, moves = moves),
        (Winner::First | Winner::Second, _) => msg!("single-won", player = player),
        (Winner::Draw, _) => msg!("single-draw"),
        (Winner::Over, _) => msg!("single-over"),
        (Winner::Unknown, _) => msg!("single-unknown"),
    };
    phrasing.say(conclusion.with("start", phrasing.start(&explanation.nodes[0].position, &explanation.parameters)))
}

/// What stands between the conclusion and the tree.
pub(super) fn reasoning(explanation: &Explanation, phrasing: Phrasing) -> Vec<Block> {
    let (root, strategy_side) = (&explanation.nodes[0], explanation.strategy_side);
    let mut blocks = explanation.sum.as_ref().map(|sum| sum_steps(explanation, sum, phrasing)).unwrap_or_default();
    blocks.extend(explanation.forms.iter().flat_map(|steps| form_steps(steps, strategy_side, phrasing)));
    blocks.extend(explanation.pairing.iter().flat_map(|pairing| pairs(pairing, phrasing)));
    blocks.extend(diagrams(explanation, phrasing).into_iter().flatten());
    let aside = explanation.slip.map(|_| msg!("slip-best-play", conclusion = best_play(explanation, phrasing)));
    blocks.extend(aside.map(|aside| Block::Paragraph(phrasing.say(aside))));
    let lead = match root.ending.and_then(|ending| ending.stuck) {
        Some(side) => Some(msg!("game-no-move", player = phrasing.player(side))),
        None if root.edges.is_empty() => None,
        None => {
            let lead = match explanation.winner {
                _ if explanation.slip.is_some() => msg!("slip-lead"),
                Winner::Draw => msg!("tree-lead-draw"),
                _ => msg!("tree-lead"),
            };
            Some(
                lead.with("player", phrasing.player(strategy_side))
                    .with("opponent", phrasing.player(strategy_side.opponent())),
            )
        }
    };
    blocks.extend(lead.map(|lead| Block::Paragraph(phrasing.say(lead))));
    blocks
}

pub(super) fn closing(explanation: &Explanation, phrasing: Phrasing) -> Option<String> {
    Some(phrasing.say(match explanation.cut? {
        Cut::Depth(0) => return None,
        Cut::Depth(moves) => msg!("tree-cut-at-depth", moves = moves),
        Cut::Size(0) => msg!("tree-too-wide"),
        Cut::Size(moves) => msg!("tree-cut-for-size", moves = moves),
        Cut::Stop(stop) => msg!("tree-stopped", reason = stop.message()),
    }))
}

/// The start's grids, and the winning first move on them.
fn diagrams(explanation: &Explanation, phrasing: Phrasing) -> Option<Vec<Block>> {
    let (root, caption) = (&explanation.nodes[0], |message| Block::Paragraph(phrasing.say(message)));
    let start = Diagram::of_grids(phrasing.rules, &root.position.heaps, None)?;
    let mut blocks = vec![caption(msg!("boards-start")), Block::Diagram(start)];
    if let ([edge], Side::First) = (&root.edges[..], explanation.strategy_side)
        && let Some(after) =
            Diagram::of_grids(phrasing.rules, &explanation.nodes[edge.to].position.heaps, Some(&root.position.heaps))
    {
        blocks.push(caption(msg!("boards-after", player = phrasing.player(Side::First), command = &edge.command)));
        blocks.push(Block::Diagram(after));
    }
    Some(blocks)
}

fn pairs(pairing: &Pairing, phrasing: Phrasing) -> Vec<Block> {
    let paragraph = |message: Message| {
        let [player, opponent] = [pairing.answerer(), pairing.answerer().opponent()].map(|side| phrasing.player(side));
        Block::Paragraph(phrasing.say(message.with("player", player).with("opponent", opponent)))
    };
    let pair = |(pair, both_ways): ([Vec<i128>; 2], bool)| {
        format!("{} {} {}", phrasing.heaps(&pair[0]), if both_ways { "↔" } else { "→" }, phrasing.heaps(&pair[1]))
    };
    let pairs: Vec<String> = pairing.answers().map(pair).collect();
    let per_row =
        (PAIRS_WIDTH / (pairs.iter().map(|pair| width(pair)).max().unwrap_or(0) + 4)).clamp(1, pairs.len().max(1));
    let lead = pairing
        .opening()
        .map_or(msg!("pairs-lead"), |to| msg!("pairs-lead-after-opening", position = phrasing.heaps(&to)));
    let mut blocks = vec![paragraph(lead), Block::Grid(pairs.chunks(per_row).map(<[String]>::to_vec).collect())];
    blocks.extend(pairing.answers().any(|(_, both_ways)| !both_ways).then(|| paragraph(msg!("pairs-one-way"))));
    blocks.push(paragraph(msg!("pairs-why")));
    blocks
}

fn sum_steps(explanation: &Explanation, sum: &SumSteps, phrasing: Phrasing) -> Vec<Block> {
    let paragraph = |message| Block::Paragraph(phrasing.say(message));
    let (heaps, names) = (&explanation.nodes[0].position.heaps, &explanation.rules.model().heap_names);
    let mut blocks = vec![paragraph(msg!("sum-mex"))];
    let splits =
        sum.workings.iter().flat_map(|it| &it.rows).flat_map(|row| &row.options).any(|(left, _)| left.len() > 1);
    blocks.extend(splits.then(|| paragraph(msg!("sum-mex-of-parts"))));
    for (part, working) in sum.workings.iter().enumerate().filter(|(_, working)| !working.rows.is_empty()) {
        let name = names.get(part).filter(|_| sum.workings.len() > 1).cloned();
        let heading = [msg!("nim-heap"), msg!("sum-leads-to"), msg!("sum-their-values"), msg!("sum-mex-column")];
        let mut heading = heading.map(|message| phrasing.say(message)).to_vec();
        heading[0] = name.unwrap_or(heading[0].clone());
        blocks.push(Block::Columns([heading].into_iter().chain(working.rows.iter().map(mex_row)).collect()));
    }
    blocks.extend(sum.workings.iter().any(|it| !it.is_whole).then(|| paragraph(msg!("sum-and-so-on"))));

    let xor = sum.values.iter().fold(0, |xor, value| xor ^ value);
    let digits = sum.values.iter().map(|value| (u64::BITS - value.leading_zeros()) as usize).max().unwrap_or(0);
    let row = |label: String, value: u64| vec![label, value.to_string(), format!("{value:0digits$b}")];
    let mut rows = vec![[msg!("nim-heap"), msg!("nim-value"), msg!("sum-binary")].map(|it| phrasing.say(it)).to_vec()];
    rows.extend(heaps.iter().zip(&sum.values).map(|(heap, &value)| row(heap.to_string(), value)));
    rows.push(row("XOR".to_owned(), xor));
    if heaps.len() > 1 {
        blocks.extend([paragraph(msg!("sum-xor")), Block::Columns(rows)]);
        blocks.push(paragraph(msg!("single-xor", values = join(&sum.values, " XOR "), sum = xor)));
    } else {
        blocks.push(paragraph(msg!("sum-one-heap", heap = heaps[0], value = xor)));
    }
    if let Some(winning) = &sum.winning {
        let value = sum.values[winning.place];
        let step = phrasing.chosen(&winning.chosen);
        if heaps.len() > 1 {
            let heap = heaps[winning.place];
            blocks.push(paragraph(msg!("sum-target", heap = heap, value = value, xor = xor, target = value ^ xor)));
        }
        let values = join(&winning.values, " XOR ");
        let values = if winning.values.len() > 1 { format!("{values} = 0") } else { values };
        blocks.push(paragraph(msg!("sum-move", player = phrasing.player(Side::First), step = step, values = values)));
    }
    let strategy_side = explanation.strategy_side;
    blocks.push(paragraph(msg!(
        "sum-rule",
        player = phrasing.player(strategy_side),
        opponent = phrasing.player(strategy_side.opponent())
    )));
    blocks
}

fn form_steps(steps: &FormSteps, strategy_side: Side, phrasing: Phrasing) -> Vec<Block> {
    let paragraph = |message| Block::Paragraph(phrasing.say(message));
    let [left, right] = Side::BOTH.map(|side| phrasing.player(side));
    let mut rows = vec![[msg!("forms-part"), msg!("value-value")].map(|name| phrasing.say(name)).to_vec()];
    let names = &phrasing.rules.model().heap_names;
    let part = |place: usize, heaps: &[i128]| match (names.get(place), heaps) {
        (Some(name), &[cell]) => printable(&format!("{name} = {}", phrasing.rules.show_part(Part::Heap(place), cell))),
        _ => phrasing.heaps(heaps),
    };
    rows.extend(steps.parts.iter().enumerate().map(|(place, (heaps, value))| vec![part(place, heaps), value.clone()]));
    let verdict = match steps.outcome {
        OutcomeClass::Left => msg!("forms-positive", player = &left),
        OutcomeClass::Right => msg!("forms-negative", player = &right),
        OutcomeClass::Next => msg!("forms-fuzzy"),
        OutcomeClass::Previous => msg!("forms-zero"),
    };
    let lead = paragraph(msg!("forms-lead", left = &left, right = right));
    let mut blocks = vec![lead, Block::Columns(rows), paragraph(verdict.with("sum", &steps.sum))];
    if let Some((chosen, sum)) = &steps.winning {
        blocks.push(paragraph(msg!("forms-move", player = left, step = phrasing.chosen(chosen), sum = sum)));
    }
    let rule = if strategy_side == Side::First { msg!("forms-rule-left") } else { msg!("forms-rule-right") };
    blocks.push(paragraph(
        rule.with("player", phrasing.player(strategy_side)).with("opponent", phrasing.player(strategy_side.opponent())),
    ));
    blocks
}

fn mex_row(row: &MexRow) -> Vec<String> {
    let or_dash = |text: String| if text.is_empty() { "—".to_owned() } else { text };
    let left = join(row.options.iter().map(|(left, _)| tuple(left)), ", ");
    let values = join(row.options.iter().map(|(_, value)| value), ", ");
    vec![row.heap.to_string(), or_dash(left), or_dash(values), row.value.to_string()]
}
