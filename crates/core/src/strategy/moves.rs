//! Moves as people name them: by a command such as `*2`, and by the position that it leads to.

use std::hash::Hash;
use std::ops::ControlFlow::{self, Break, Continue};

use super::diagram::Diagram;
use crate::error::{Halt, Span};
use crate::game::{DynGame, DynGenerator, MoveResult, State, Successor, Transition};
use crate::lang::Part;
use crate::lang::compiled::CompiledRules;
use crate::lang::eval::{Code, Frame};
use crate::lang::expr::{Expr, ExprKind, Set, SetKind};
use crate::lang::model::{self, Action, ActionKind, Model, Target};
use crate::lang::operation::Function;
use crate::lang::types::Type;

/// How many values are tried at each end of a move's range: at first, and at most.
const NEAR_WINDOW: u64 = 1 << 10;
const WIDE_WINDOW: u64 = 1 << 19;

/// A move that changes more cells of a grid is named as it is written.
const MAX_NAMED_CELLS: usize = 6;

/// A list of moves holds no more cells than this.
pub(super) const MAX_CELLS: usize = 1 << 22;
/// So many are held under any memory limit.
const ALWAYS_HELD_CELLS: usize = 1 << 16;
/// What a cell takes in all the copies of a listed move, and in a strategy's tree.
const BYTES_PER_CELL: u64 = 96;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub heaps: Vec<i128>,
    pub memory: Vec<i128>,
}

impl Position {
    pub fn of(game: &DynGame, state: State) -> Self {
        Self { heaps: widened(state.heaps()), memory: widened(game.memory(state)) }
    }
}

pub(super) fn widened(cells: &[i64]) -> Vec<i128> {
    cells.iter().map(|&cell| cell.into()).collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Move {
    /// Empty if the position after it says all.
    pub command: String,
    pub memory: Vec<i128>,
    pub successor: Successor,
}

impl Move {
    pub fn position(&self) -> Position {
        Position { heaps: self.successor.heaps.clone(), memory: self.memory.clone() }
    }
}

/// Legal moves in written order, each outcome once.
#[derive(Default)]
pub(crate) struct Listing {
    pub moves: Vec<Move>,
    pub is_whole: bool,
}

/// Writes the commands of the moves from one state.
pub(super) struct Namer<'a> {
    game: &'a CompiledRules,
    state: State<'a>,
    frame: Frame<'static>,
    /// By the operand's address, which stays put for as long as the game is borrowed.
    operands: hashbrown::HashMap<*const Expr, Code>,
}

impl<'a> Namer<'a> {
    /// `None` for a game with no written moves, whose positions say it all.
    pub fn of(game: &'a DynGame, state: State<'a>) -> Option<Self> {
        let game = game.compiled()?;
        let mut frame = game.frame();
        (frame.heaps, frame.memory) = (widened(state.heaps()), widened(game.memory(state)));
        Some(Self { game, state, frame, operands: Default::default() })
    }

    pub fn game(&self) -> &'a CompiledRules {
        self.game
    }

    /// The grids after the move, with the cells that it changes.
    pub fn diagram(&self, step: &Transition) -> Option<Diagram> {
        Diagram::of_grids(self.game.rules(), step.heaps, Some(&self.frame.heaps))
    }

    fn command(&mut self, step: &Transition) -> String {
        if let Some(diagram) = self.diagram(step)
            && (1..=MAX_NAMED_CELLS).contains(&diagram.changed().len())
        {
            return diagram.changed().join(" ");
        }
        let written = &self.game.moves[step.rule];
        let is_octal = written.actions.iter().any(|action| matches!(action.kind, ActionKind::Octal(_)));
        let is_fixed = written.loops.is_empty() && !is_octal;
        if is_fixed { as_written(self.game, written) } else { self.worked_out(step) }
    }

    /// The command with numbers in place of its variables: `-9` for `-k*k`.
    pub fn worked_out(&mut self, step: &Transition) -> String {
        step.slots.clone_into(&mut self.frame.slots);
        self.frame.touched = step.touched.unwrap_or(0);
        self.frame.heap = self.frame.heaps.get(self.frame.touched).copied().unwrap_or(0);
        let actions = shown_actions(&self.game.moves[step.rule]);
        let parts: Option<Vec<String>> = actions.map(|action| self.action(action, step)).collect();
        parts.unwrap_or_default().join(", ")
    }

    fn action(&mut self, action: &'a Action, step: &Transition) -> Option<String> {
        let (rules, model) = (self.game.rules(), self.game.model());
        let name = match action.kind.target() {
            Some(Target::NamedHeap(index)) => &model.heap_names[index],
            Some(Target::Memory(index)) => &model.memory[index].name,
            Some(Target::OtherHeap) => rules.text_at(action.span).split(|it: char| !it.is_alphabetic()).next()?,
            _ => "",
        };
        match &action.kind {
            ActionKind::Change(_, Expr { kind: ExprKind::Chain(_, links), .. }) => {
                links.iter().try_fold(name.to_owned(), |text, (operator, operand)| {
                    let value = self.value(operand)?;
                    let sign = operator.sign().unwrap_or_else(|| {
                        // The user's own word for it, in his language.
                        rules.text_at(Span { start: action.span.start, end: operand.span.start })
                    });
                    let sign = sign.trim_end_matches('(');
                    Some(if value < 0 { format!("{text}{sign}({value})") } else { format!("{text}{sign}{value}") })
                })
            }
            ActionKind::Assign(Target::Memory(index), _) => {
                Some(format!("{name}={}", rules.show_part(Part::Memory(*index), step.memory[*index])))
            }
            ActionKind::Change(_, Expr { kind: ExprKind::Operation(operation), .. }) => {
                let (sign, operand) = match (&operation.function, &operation.arguments[..]) {
                    (_, [whole, _]) if !whole.kind.is_position() => return None,
                    (Function::Union, [_, operand]) => ('|', operand),
                    (Function::Difference | Function::Remove, [_, operand]) => ('-', operand),
                    (Function::Concatenate, [_, operand]) => ('+', operand),
                    _ => return None,
                };
                let of = if let Type::Bag(member) = &operation.result {
                    &Type::List(member.clone())
                } else {
                    &operation.result
                };
                Some(format!("{name}{sign}{}", rules.show_cell(of, self.value(operand)?)))
            }
            ActionKind::Octal(_) => {
                let before: i128 = self.state.heaps().iter().map(|&heap| i128::from(heap)).sum();
                Some(step.heaps.iter().sum::<i128>() - before).filter(|&change| change < 0).map(|it| it.to_string())
            }
            ActionKind::Pass => Some(rules.text_at(action.span).to_owned()),
            _ => None,
        }
    }

    fn value(&mut self, operand: &'a Expr) -> Option<i128> {
        let code = self.operands.entry(operand).or_insert_with(|| self.game.compiler.compile(operand));
        code.value(&mut self.frame).ok()
    }
}

pub(super) fn name(namer: &mut Option<Namer>, step: &Transition) -> Move {
    Move { command: command_of(namer, step), memory: step.memory.to_vec(), successor: step.to_successor() }
}

fn command_of(namer: &mut Option<Namer>, step: &Transition) -> String {
    namer.as_mut().map(|namer| namer.command(step)).unwrap_or_default()
}

/// What a move does to the memory is bookkeeping, unless it does nothing else.
fn shown_actions(written: &model::Move) -> impl Iterator<Item = &Action> {
    let is_on_memory = |action: &Action| matches!(action.kind.target(), Some(Target::Memory(_)));
    let has_no_other = written.actions.iter().all(is_on_memory);
    written.actions.iter().filter(move |action| has_no_other || !is_on_memory(action))
}

pub(super) fn as_written(game: &CompiledRules, written: &model::Move) -> String {
    let texts = shown_actions(written).map(|action| game.rules().text_at(action.span));
    texts.collect::<Vec<_>>().join(", ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// How many states like this one may be held, within `most_cells` and the memory that is free.
pub(super) fn room_for_states(game: &DynGame, state: State, most_cells: usize) -> usize {
    let affordable = usize::try_from(game.budget().free_memory() / BYTES_PER_CELL).unwrap_or(usize::MAX);
    (most_cells.min(affordable.max(ALWAYS_HELD_CELLS)) / state.0.len()).max(1)
}

/// At most `most` of the moves. Of those that lead to the same state, only the first.
pub(crate) fn list(game: &DynGame, state: State, most: usize) -> Result<Listing, Halt> {
    list_distinct(game, state, most, |_, step| identity(step))
}

/// The same with each different command that leads there.
pub(crate) fn list_commands(game: &DynGame, state: State, most: usize) -> Result<Listing, Halt> {
    list_distinct(game, state, most, |namer, step| (command_of(namer, step), identity(step)))
}

fn list_distinct<Key: Eq + Hash>(
    game: &DynGame,
    state: State,
    most: usize,
    key: impl Fn(&mut Option<Namer>, &Transition) -> Key,
) -> Result<Listing, Halt> {
    let most = most.min(room_for_states(game, state, MAX_CELLS)).max(1);
    let (mut namer, mut seen) = (Namer::of(game, state), hashbrown::HashSet::new());
    let (mut moves, mut lacks_some) = (Vec::new(), false);
    let is_whole = DynGenerator::new(game).for_each_in_window(state, WIDE_WINDOW, |step| {
        if step.after == MoveResult::TooLarge {
            lacks_some = true;
        } else if seen.insert(key(&mut namer, step)) {
            if moves.len() == most {
                lacks_some = true;
                return Break(());
            }
            moves.push(name(&mut namer, step));
        }
        Continue(())
    })?;
    Ok(Listing { moves, is_whole: is_whole && !lacks_some })
}

/// Moves that agree in this are the same move. Once the game has ended, bans no longer tell them apart.
pub(super) fn identity(step: &Transition) -> Vec<i128> {
    if step.after == MoveResult::Continues { widened(step.state.0) } else { [step.heaps, step.memory].concat() }
}

/// The move that leads to `successor`.
pub(super) fn named(game: &DynGame, state: State, successor: Successor) -> Result<Move, Halt> {
    let found = leading_to(game, state, &successor.heaps, |namer, step| {
        let goes_on = step.after == MoveResult::Continues;
        let is_it = step.after == successor.after && (!goes_on || step.state.0 == successor.cells);
        is_it.then(|| (command_of(namer, step), step.memory.to_vec()))
    })?;
    let (command, memory) = found.unwrap_or_else(|| (String::new(), widened(game.memory(State(&successor.cells)))));
    Ok(Move { command, memory, successor })
}

/// The first thing that `pick` makes of a move to these heaps.
pub(super) fn leading_to<T>(
    game: &DynGame,
    state: State,
    heaps: &[i128],
    pick: impl Fn(&mut Option<Namer>, &Transition) -> Option<T>,
) -> Result<Option<T>, Halt> {
    let mut found = None;
    search(game, state, &candidates(state, heaps), &mut |namer, step| {
        found = (step.heaps == heaps).then(|| pick(namer, step)).flatten();
        if found.is_some() { Break(()) } else { Continue(()) }
    })?;
    Ok(found)
}

/// The values that a loop's variable is likely to have in a move that leads to, or is written with, these numbers.
pub(super) fn candidates(state: State, numbers: &[i128]) -> Vec<i128> {
    let before = widened(state.heaps());
    let changed = numbers.iter().enumerate().filter(|&(place, number)| before.get(place) != Some(number));
    let mut candidates = Vec::new();
    for (place, &number) in changed.take(4).chain(numbers.iter().enumerate().take(1)) {
        let old = before.get(place).or(before.last()).copied().unwrap_or(0);
        let (size, change) = (number.saturating_abs(), number.saturating_sub(old).saturating_abs());
        candidates.extend([number, size, change, size.isqrt(), change.isqrt()]);
        // As in Euclid's game, where a multiple of the other heap is taken.
        candidates
            .extend(before.iter().take(2).flat_map(|&heap| [size, change].map(|it| it.checked_div(heap))).flatten());
    }
    candidates.sort_unstable();
    candidates.dedup();
    candidates
}

/// Visits moves, some more than once, until `visit` breaks. Where a range is too long to go through, its ends and the
/// `candidates` are tried. Says whether that left nothing out.
pub(super) fn search(
    game: &DynGame,
    state: State,
    candidates: &[i128],
    visit: &mut dyn FnMut(&mut Option<Namer>, &Transition) -> ControlFlow<()>,
) -> Result<bool, Halt> {
    let mut is_done = |game: &DynGame, window: u64| -> Result<(bool, bool), Halt> {
        let (mut namer, mut flow) = (Namer::of(game, state), Continue(()));
        let is_whole = DynGenerator::new(game).for_each_in_window(state, window, |step| {
            flow = visit(&mut namer, step);
            flow
        })?;
        Ok((flow.is_break(), is_whole))
    };
    if is_done(game, NEAR_WINDOW)? != (false, false) {
        return Ok(true);
    } else if let Some(rules) = game.integer_heaps()
        && is_done(&narrowed(rules, candidates)?, NEAR_WINDOW)?.0
    {
        return Ok(true);
    }
    Ok(is_done(game, WIDE_WINDOW)? != (false, false))
}

/// The same game with only those moves whose innermost range gives one of these values. Its states are the game's own.
fn narrowed(game: &CompiledRules, values: &[i128]) -> Result<DynGame, Halt> {
    variant(game, |model| {
        for written in &mut model.moves {
            let Some(last) = written.loops.last_mut().filter(|last| last.variables.len() == 1) else { continue };
            let span = last.set.span;
            let expr = |kind| Expr { kind, span };
            let list = SetKind::List(values.iter().map(|&value| expr(ExprKind::Const(value))).collect());
            let whole = std::mem::replace(&mut last.set, Set { kind: list, span });
            let within = expr(ExprKind::In(Box::new(expr(ExprKind::Var(last.variables[0]))), Box::new(whole)));
            written.condition =
                Some(expr(ExprKind::And([within].into_iter().chain(written.condition.take()).collect())));
        }
    })
}

/// The game with its rules changed.
pub(super) fn variant(game: &CompiledRules, change: impl FnOnce(&mut Model)) -> Result<DynGame, Halt> {
    Ok(game.with_rules(change)?.to_dyn())
}
