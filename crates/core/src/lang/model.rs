//! What a rules file says, checked and with every name resolved.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::expr::{Expr, ExprKind, Loop, Set, Slot};
use super::operation::Direction;
use super::types::Type;
use crate::error::Span;
use crate::game::{EndingResult, Side, Value};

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
    /// Who wins if play never ends. The rules then have no draws.
    pub endless_winner: Option<Side>,
    pub bans: Bans,
    pub questions: Vec<Question>,
    pub types: Types,
    pub judge: Judge,
}

impl Model {
    /// The type of a position without its memory: a single heap's own, a tuple of named heaps, or a list.
    pub fn position_type(&self) -> Type {
        let is_single = |line: &StartLine| matches!(&line.heaps[..], [only] if only.loops.is_empty());
        let splits = self.moves.iter().flat_map(|written| &written.actions).any(|action| action.kind.splits());
        match self.heap_names.len() {
            0 if splits || !self.starts.iter().all(is_single) => Type::list(self.types.heap(0).clone()),
            0 | 1 => self.types.heap(0).clone(),
            _ => Type::Tuple(self.types.heaps[..].into()),
        }
    }

    pub fn has_scores(&self) -> bool {
        self.moves.iter().any(|written| written.points.is_some())
    }
}

/// How a contest's input is read, and what is printed for each test.
#[derive(Clone, Debug, Default)]
pub(crate) struct Judge {
    /// They are the first parameters.
    pub fields: Vec<Field>,
    pub count: TestCount,
    pub output: Option<(Expr, Type)>,
    /// The letters of the words that `stress` makes, unless a field names its own.
    pub played_letters: BTreeSet<char>,
    /// The tests that have been read: a value for each field, test after test.
    pub tests: Option<Arc<[Value]>>,
}

/// One item of `input`. Its sizes and its range may read the fields before it.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub is_word: bool,
    pub sizes: Vec<Expr>,
    pub range: Option<Loop>,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum TestCount {
    #[default]
    ToTheEnd,
    Counted,
    /// The input ends at a test that begins with these words.
    Until(Vec<String>),
}

/// What the cells of a position mean.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Types {
    /// One for each named heap, or one for all. None at all stands for numbers.
    pub heaps: Vec<Type>,
    pub memory: Vec<Type>,
    pub parameters: Vec<Type>,
    /// The letters that the rules write.
    pub letters: BTreeSet<char>,
    /// Whether any expression is neither a number nor a condition.
    pub has_collections: bool,
}

impl Types {
    pub fn heap(&self, place: usize) -> &Type {
        self.heaps.get(place).or(self.heaps.last()).unwrap_or(&Type::Number)
    }

    /// Whether every heap and memory variable is a number.
    pub fn are_numbers(&self) -> bool {
        self.heaps.iter().chain(&self.memory).all(|of| *of == Type::Number)
    }

    pub fn parameters_are_numbers(&self) -> bool {
        self.parameters.iter().all(|of| *of == Type::Number)
    }

    /// With `AnyHeap`, all heaps have one type.
    pub fn of_target(&self, target: Target) -> &Type {
        match target {
            Target::NamedHeap(index) => self.heap(index),
            Target::Memory(index) => &self.memory[index],
            _ => self.heap(0),
        }
    }
}

/// A `let`, for one choice of its arguments' types. It may read parameters, never the position.
#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub name: String,
    pub arguments: Vec<Slot>,
    pub body: Expr,
    pub result: Type,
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
    /// Boxed, as a start may have a million heaps written out.
    pub condition: Option<Box<Expr>>,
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
    /// What follows `scoring`.
    pub points: Option<Expr>,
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
    /// `split(LIST)`, with the collection's type. There may be no parts at all.
    SplitInto(Expr, Type),
    /// `replace old by new`, in a word or a grid. Both words are read in one of the directions; a word has one row.
    Replace {
        target: Target,
        old: Expr,
        new: Expr,
        directions: Vec<Direction>,
    },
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
    /// The types of the groups and then the values, unless all are numbers.
    pub types: Option<Vec<Type>>,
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

impl Question {
    /// One that the library asks of every start.
    pub fn unwritten(kind: QuestionKind, values: Vec<Expr>, span: Span) -> Self {
        Self { label: String::new(), kind, values, condition: None, groups: Vec::new(), types: None, span }
    }
}

impl Model {
    /// A `start` line in which this variable is a heap, and that heap's place.
    pub fn start_with_heap(&self, slot: Slot) -> Option<(&StartLine, usize)> {
        let is_it = |heaps: &StartHeaps| {
            heaps.loops.is_empty() && matches!(heaps.value.kind, ExprKind::Var(found) if found == slot)
        };
        self.starts.iter().find_map(|line| Some((line, line.heaps.iter().position(is_it)?)))
    }
}
