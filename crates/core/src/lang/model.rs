//! What a rules file says, checked and with every name resolved.

use super::expr::{Expr, Loop, Set, Slot};
use crate::error::Span;
use crate::game::{EndingResult, Side};

#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub title: Option<String>,
    /// `None` for the default players, whose names depend on the language of the output.
    pub players: Option<[String; 2]>,
    /// The name of every slot. The first `parameter_count` are the parameters.
    pub slot_names: Vec<String>,
    pub parameter_count: usize,
    pub functions: Vec<Function>,
    pub sets: Vec<Set>,
    /// Empty if the heaps are unnamed.
    pub heap_names: Vec<String>,
    pub memory: Vec<MemoryVariable>,
    /// `None` for the default, `0..`.
    pub numbers: Option<Numbers>,
    pub allowed: Vec<Expr>,
    /// May be empty: `grundy` and a file of starts need none.
    pub starts: Vec<StartLine>,
    pub moves: Vec<Move>,
    pub endings: Vec<Ending>,
    /// How the game ends when the player to move has no legal move. He counts as the mover.
    pub stuck: EndingResult,
    pub bans: Bans,
    pub questions: Vec<Question>,
}

/// A `let` with a number or a condition for its value. It may read parameters, never the position.
#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub name: String,
    pub arguments: Vec<Slot>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct MemoryVariable {
    pub name: String,
    /// May read parameters and the start's heaps.
    pub first_value: Expr,
}

/// The set reads no position; the condition reads only `Heap`.
#[derive(Clone, Debug)]
pub(crate) struct Numbers {
    pub set: Set,
    pub condition: Option<Expr>,
}

/// It has every parameter that the rules outside `start` and `ask` read.
#[derive(Clone, Debug)]
pub(crate) struct StartLine {
    pub heaps: Vec<StartHeaps>,
    pub loops: Vec<Loop>,
    pub condition: Option<Expr>,
    pub span: Span,
}

/// One heap, or with `loops` a `[list]` of them.
#[derive(Clone, Debug)]
pub(crate) struct StartHeaps {
    pub value: Expr,
    pub loops: Vec<Loop>,
    pub condition: Option<Expr>,
}

/// One written move. A line's own `if` is copied to each of its moves.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    /// `None` if both players have it.
    pub player: Option<Side>,
    /// Tested before the loops' sets are computed.
    pub line_condition: Option<Expr>,
    pub loops: Vec<Loop>,
    pub condition: Option<Expr>,
    /// At most one acts on any one heap, and no two set the same variable.
    pub actions: Vec<Action>,
    pub once: Option<Once>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub kind: ActionKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ActionKind {
    /// `+1`, `*2+1`, `append 2`, `a -= k`. The value is one `Chain` that begins with the target's own value, and whose
    /// links are the operators and operands that `forbid` compares: `-k*k` has one link, `*2+1` and `*1.5` have two.
    Change(Target, Expr),
    /// `-> expr`, `a = expr`.
    Assign(Target, Expr),
    Split(Vec<Expr>),
    /// The code's digits, beginning with the one before the point (0 or 4).
    Octal(Vec<u8>),
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    AnyHeap,
    /// Of two heaps, the one that the move's action on any one heap leaves alone.
    OtherHeap,
    NamedHeap(usize),
    Memory(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Once {
    InAGame,
    ForEachPlayer,
}

#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub condition: Expr,
    pub result: EndingResult,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bans {
    pub revisit: bool,
    pub opponents_last_move: bool,
    pub own_last_move: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub label: String,
    pub kind: QuestionKind,
    /// Empty for `Count`, one for `Sum` and `Product`.
    pub values: Vec<Expr>,
    pub condition: Option<Expr>,
    /// What follows `for each`: there is an answer for each of their values.
    pub groups: Vec<Expr>,
    /// The question itself, after the colon.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum QuestionKind {
    All,
    /// The K of `min K of`, which reads neither parameters nor the position. `None` is 1.
    Min(Option<Expr>),
    Max(Option<Expr>),
    Sum,
    Product,
    Count,
}
