//! Reading compiled rules as replacements of one word by another.

use std::ops::ControlFlow::{Break, Continue};

use super::CompiledRules;
use crate::game::Side;
use crate::lang::eval::Frame;
use crate::lang::eval::reads::Parts;
use crate::lang::expr::ExprKind;
use crate::lang::model::{Action, ActionKind, Move, Target};
use crate::lang::types::Type;

/// With more, and with longer loops, trying each pattern on each board is no quicker than the general methods are.
const MAX_REPLACEMENTS: usize = 1024;

/// One word that a player may replace by another of its length, in one direction.
pub(crate) struct Replacement {
    pub player: Side,
    pub from: Vec<char>,
    pub to: Vec<char>,
    /// Rows down and columns to the right, from one letter to the next.
    pub step: (isize, isize),
}

impl CompiledRules {
    /// `None` unless every move is a `replace` that does not depend on the position, and nothing else steers the play.
    pub fn replacements(&self) -> Option<Vec<Replacement>> {
        let model = self.model();
        let has_only_boards =
            !model.types.heaps.is_empty() && model.types.heaps.iter().all(|of| matches!(of, Type::Word | Type::Grid));
        let is_plain =
            self.has_only_heaps() && !model.bans.revisit && self.allowed.is_empty() && self.endings.is_empty();
        if !has_only_boards || !is_plain || model.has_scores() {
            return None;
        }
        let mut replacements = Vec::new();
        self.moves.iter().try_for_each(|written| add(self, written, &mut replacements))?;
        Some(replacements)
    }
}

fn add(game: &CompiledRules, written: &Move, replacements: &mut Vec<Replacement>) -> Option<()> {
    let [Action { kind: ActionKind::Replace { target, old, new, directions }, .. }] = &written.actions[..] else {
        return None;
    };
    let is_on_any_board = *target == Target::AnyHeap || game.model().heap_names.len() == 1;
    if !is_on_any_board
        || written.line_condition.is_some()
        || Parts::default().with_move(written).any(&ExprKind::is_position)
    {
        return None;
    }
    let compiler = &game.compiler;
    let (words, condition) =
        ([old, new].map(|word| compiler.compile(word)), written.condition.as_ref().map(|it| compiler.compile(it)));
    let (mut frame, mut cells, mut tried) = (game.frame(), Vec::new(), 0);
    let flow = compiler.compile_loops(&written.loops).run(&mut frame, &mut |frame: &mut Frame| {
        if condition.as_ref().is_none_or(|condition| condition.holds(frame)) {
            cells.push(words.each_ref().map(|word| word.run(frame)));
        }
        tried += 1;
        if tried > MAX_REPLACEMENTS { Break(()) } else { Continue(()) }
    });
    // A fault is left for the general methods to report.
    frame.finish(flow).ok()?.continue_value()?;
    for cells in cells {
        let [from, to] = cells.map(|cell| game.rules().show_cell(&Type::Word, cell).letters()?.pop());
        let (from, to) = (from?, to?);
        for player in Side::BOTH.into_iter().filter(|&player| written.player.is_none_or(|own| own == player)) {
            let steps = directions.iter().map(|&(down, right)| (down.into(), right.into()));
            replacements.extend(steps.map(|step| Replacement { player, from: from.clone(), to: to.clone(), step }));
        }
    }
    (replacements.len() <= MAX_REPLACEMENTS).then_some(())
}
