//! Positions, legal moves and endings: the one meaning of the rules, which every method and the checker use.

pub(crate) mod affine;
pub(crate) mod along_row;
mod as_game;
mod attempt;
pub(crate) mod best_move;
mod commands;
pub(crate) mod endless;
mod generator;
mod marks;
mod numbers;
pub(crate) mod plain;
mod program;
mod replace;
mod replacements;
pub(crate) mod status;

use std::sync::Arc;

pub(crate) use as_game::StartTest;
pub(crate) use commands::Commands;
pub(crate) use generator::MoveGenerator;
pub(crate) use replacements::Replacement;

use super::Rules;
use super::eval::reads::Parts;
use super::eval::{Code, Compiler, ConstantFolder, Frame};
use super::expr::{Expr, ExprKind, Slot};
use super::model::{ActionKind, Ending, Model, Move, Once, Target};
use crate::error::Halt;
use crate::game::{EndingResult, Outcome, Side, State};
use crate::limits::Budget;
use crate::message::Message;
use crate::msg;
pub(crate) use marks::MAX_LEAD;
use marks::Marks;
use numbers::AllowedNumbers;
use program::MoveProgram;

/// The rules with a value for each parameter, folded and compiled. Clones are cheap.
#[derive(Clone)]
pub(crate) struct CompiledRules(Arc<Definition>);

/// The folded rules are open to methods that recognise a form. In them parameters and `let` constants are `Const`,
/// loops have their named sets written out, and moves whose condition never holds are gone.
pub(crate) struct Definition {
    pub compiler: Arc<Compiler>,
    pub parameters: Vec<i128>,
    pub moves: Vec<Move>,
    pub numbers: AllowedNumbers,
    pub allowed: Vec<Expr>,
    pub endings: Vec<Ending>,
    /// Whether the same position can play differently with the other player to move.
    pub turn_matters: bool,
    /// Whether reordering the heaps changes nothing.
    pub heaps_are_alike: bool,
    /// Whether each heap is a game of its own.
    pub is_sum_of_heaps: bool,
    /// The variables of the moves' own loops.
    pub loop_slots: Vec<Slot>,
    programs: Vec<MoveProgram>,
    allowed_code: Vec<Code>,
    ending_code: Vec<(Code, EndingResult)>,
    marks: Marks,
}

impl std::ops::Deref for CompiledRules {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &self.0
    }
}

impl CompiledRules {
    /// `parameters` has a value for each of the model's, though only those that the play reads matter.
    pub fn new(compiler: &Arc<Compiler>, parameters: &[i128]) -> Result<Self, Halt> {
        let model = compiler.model();
        let mut folder = ConstantFolder::new(compiler, Some(parameters));
        let moves = model.moves.iter().filter_map(|written| folder.folded_move(written).transpose());
        let moves: Vec<Move> = moves.collect::<Result<_, _>>()?;
        let moves = merge_shared_moves(moves, compiler.rules());
        let (mut allowed, mut endings) = (model.allowed.clone(), model.endings.clone());
        folder.fold_all(allowed.iter_mut().chain(endings.iter_mut().map(|ending| &mut ending.condition)))?;
        allowed.retain(|condition| condition.constant() != Some(1));
        endings.retain(|ending| ending.condition.constant() != Some(0));

        let names_a_heap = |written: &Move| {
            written.actions.iter().any(|action| matches!(action.kind.target(), Some(Target::NamedHeap(_))))
        };
        let marks = Marks::new(compiler, &moves);
        let is_sum_of_heaps = model.heap_names.is_empty()
            && allowed.is_empty()
            && endings.is_empty()
            && keep_heaps_apart(&moves, model, &marks);
        Ok(Self(Arc::new(Definition {
            is_sum_of_heaps,
            loop_slots: loop_slots(&moves),
            parameters: parameters.to_vec(),
            numbers: AllowedNumbers::new(compiler, &mut folder, parameters)?,
            turn_matters: moves.iter().any(|written| written.player.is_some())
                || model.endless_winner.is_some()
                || matches!(model.stuck, EndingResult::WonBy(_))
                || endings.iter().any(|ending| matches!(ending.result, EndingResult::WonBy(_))),
            heaps_are_alike: !model.bans.revisit
                && model.types.heaps.windows(2).all(|two| two[0] == two[1])
                && (model.heap_names.is_empty()
                    || !moves.iter().any(names_a_heap)
                        && !Parts::of_play(model).any(&|kind| matches!(kind, ExprKind::NamedHeap(_)))),
            programs: moves.iter().map(|written| MoveProgram::new(compiler, written)).collect(),
            allowed_code: compiler.compile_all(&allowed),
            ending_code: endings.iter().map(|ending| (compiler.compile(&ending.condition), ending.result)).collect(),
            marks,
            compiler: compiler.clone(),
            moves,
            allowed,
            endings,
        })))
    }

    /// The game with its rules changed.
    pub fn with_rules(&self, change: impl FnOnce(&mut Model)) -> Result<Self, Halt> {
        let mut model = self.model().clone();
        change(&mut model);
        Self::new(&Compiler::new(&self.rules().with_model(model), self.budget()), &self.parameters)
    }

    /// A game of alike heaps that has only these moves, and no `allowed` or ending lines.
    pub fn with_only(&self, moves: Vec<Move>) -> Self {
        let marks = Marks::new(&self.compiler, &moves);
        Self(Arc::new(Definition {
            compiler: self.compiler.clone(),
            parameters: self.parameters.clone(),
            numbers: self.numbers.clone(),
            allowed: Vec::new(),
            endings: Vec::new(),
            turn_matters: moves.iter().any(|written| written.player.is_some()),
            heaps_are_alike: true,
            is_sum_of_heaps: keep_heaps_apart(&moves, self.model(), &marks),
            loop_slots: loop_slots(&moves),
            programs: moves.iter().map(|written| MoveProgram::new(&self.compiler, written)).collect(),
            allowed_code: Vec::new(),
            ending_code: Vec::new(),
            marks,
            moves,
        }))
    }

    pub fn rules(&self) -> &Rules {
        self.compiler.rules()
    }

    pub fn model(&self) -> &Model {
        self.compiler.model()
    }

    pub fn budget(&self) -> &Budget {
        self.compiler.budget()
    }

    /// A frame for evaluating this game's expressions.
    pub fn frame<'t>(&self) -> Frame<'t> {
        let mut frame = self.compiler.frame();
        frame.slots[..self.parameters.len()].copy_from_slice(&self.parameters);
        frame
    }

    /// Whether a position is its heaps alone, with no memory and no marks. History does not count.
    pub fn has_only_heaps(&self) -> bool {
        self.model().memory.is_empty() && self.marks.len() == 0
    }

    /// Whether a position also records moves that were made, or points.
    pub fn has_marks(&self) -> bool {
        self.marks.len() > 0
    }

    /// Whether a move can change the number of heaps.
    pub fn splits(&self) -> bool {
        let actions = self.moves.iter().flat_map(|written| &written.actions);
        actions.into_iter().any(|action| action.kind.splits())
    }

    pub fn memory<'a>(&self, state: State<'a>) -> &'a [i64] {
        &state.after_heaps()[..self.model().memory.len()]
    }

    /// In a game with scores, the points of the player to move less his opponent's.
    #[inline]
    pub fn lead(&self, state: State) -> i64 {
        state.0[self.lead_place(state)]
    }

    #[inline]
    pub fn lead_place(&self, state: State) -> usize {
        state.heaps().len() + self.model().memory.len() + self.marks.len()
    }

    /// Whether the player to move may no longer make this `once` move.
    pub fn is_used_up(&self, rule: usize, state: State) -> bool {
        self.marks.is_used_up(rule, &state.after_heaps()[self.model().memory.len()..])
    }

    /// Why the game has no Sprague-Grundy values, as far as its rules show. Play must also be finite.
    pub fn why_no_grundy(&self) -> Option<Message> {
        let model = self.model();
        let each_has_his_own = |written: &Move| written.player.is_some() || written.once == Some(Once::ForEachPlayer);
        if model.has_scores() {
            Some(msg!("no-grundy-scores"))
        } else if self.moves.iter().any(each_has_his_own) || model.bans.own_last_move {
            Some(msg!("no-grundy-partisan"))
        } else if model.stuck != EndingResult::ForMover(Outcome::Loss)
            || self.endings.iter().any(|ending| ending.result != EndingResult::ForMover(Outcome::Win))
        {
            Some(msg!("no-grundy-not-normal"))
        } else {
            None
        }
    }
}

impl ActionKind {
    pub(crate) fn splits(&self) -> bool {
        matches!(self, Self::Split(_) | Self::SplitInto(..) | Self::Octal(_))
    }

    /// What the action sets.
    pub(crate) fn target(&self) -> Option<Target> {
        match self {
            Self::Change(target, _) | Self::Assign(target, _) | Self::Replace { target, .. } => Some(*target),
            Self::Split(_) | Self::SplitInto(..) | Self::Octal(_) => Some(Target::AnyHeap),
            Self::Pass => None,
        }
    }
}

/// Whether each move reads and changes one heap, and nothing else.
fn keep_heaps_apart(moves: &[Move], model: &Model, marks: &Marks) -> bool {
    let links_heaps = |kind: &ExprKind| kind.is_position() && !matches!(kind, ExprKind::Heap);
    model.memory.is_empty()
        && marks.len() == 0
        && moves.iter().flat_map(|written| &written.actions).all(|action| action.kind.target() == Some(Target::AnyHeap))
        && !moves.iter().fold(Parts::default(), Parts::with_move).any(&links_heaps)
}

fn loop_slots(moves: &[Move]) -> Vec<Slot> {
    moves.iter().flat_map(|written| &written.loops).flat_map(|each| &each.variables).copied().collect()
}

/// Players who were each given the same moves, word for word, have an impartial game.
fn merge_shared_moves(mut moves: Vec<Move>, rules: &Rules) -> Vec<Move> {
    let wording = |side| {
        let own = moves.iter().filter(|written| written.player == Some(side));
        let mut wording: Vec<_> = own
            .map(|written| (rules.text_at(written.span), written.once.is_none() && written.line_condition.is_none()))
            .collect();
        wording.sort_unstable();
        wording
    };
    let (first, second) = (wording(Side::First), wording(Side::Second));
    // Two moves that may each be made once are not one move.
    if first == second && first.iter().all(|&(_, plain)| plain) {
        moves.retain(|written| written.player != Some(Side::Second));
        moves.iter_mut().for_each(|written| written.player = None);
    }
    moves
}
