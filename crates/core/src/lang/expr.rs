//! Checked expressions: names are resolved, and numbers and conditions are known not to be mixed up.
//!
//! A condition's value is 1 or 0. Nothing here is evaluated; that is the job of `eval`.

use super::operation::{Comprehension, Operation};
use super::types::Type;
use crate::error::Span;
use crate::game::Side;

/// How deep an expression may be, counting the bodies of the `let`s that it uses. Passes over it may recurse.
pub(crate) const MAX_DEPTH: usize = 500;

/// Where a variable lives. Each function argument and each `for` variable of a move or a `[list]` has its own slot.
/// The `for` variables of `start` lines, the *parameters*, share one slot for each name, and these come first.
pub(crate) type Slot = usize;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    /// A number, a condition's value or, once folded, the cell of a collection.
    Const(i128),
    Var(Slot),
    /// `heap` in a move that acts on any one heap, and in `numbers`.
    Heap,
    /// `heap` anywhere else. Using it with several heaps is an error, found when the heaps are known.
    OnlyHeap,
    /// `other`, in a move that acts on any one heap. It needs two heaps, which is checked likewise.
    Other,
    NamedHeap(usize),
    Memory(usize),
    Aggregate(Aggregate),
    Negate(Box<Expr>),
    /// Operators applied from left to right whatever their precedence, so that a long sum is not a deep tree.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    /// `a < b <= c`.
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    /// The condition, the value if it holds, the value if not.
    If(Box<[Expr; 3]>),
    In(Box<Expr>, Box<Set>),
    Builtin(Builtin, Vec<Expr>),
    SetMin(Box<Set>),
    SetMax(Box<Set>),
    /// `floor(...)`: inside it, `Divide` gives an exact fraction.
    Floor(Box<Expr>),
    Ceil(Box<Expr>),
    /// One of `Model::functions`. A `let` constant or condition is a function of no arguments.
    Call(usize, Vec<Expr>),
    /// Only in questions.
    Term(Term),
    Operation(Box<Operation>),
    Comprehension(Box<Comprehension>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aggregate {
    Total,
    Product,
    Largest,
    Smallest,
    NimSum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// `/`, which must come out even.
    Divide,
    FloorDivide,
    Remainder,
    Power,
    BitAnd,
    BitOr,
    ShiftLeft,
    ShiftRight,
    /// Writes the right operand's digits after the left's. The number is how many digits were written, so that
    /// `append 00` keeps its zeros; it is 0 when the operand is computed.
    Append(u8),
    Prepend,
}

impl Operator {
    /// `None` for an operator that is written as a word.
    pub(crate) fn sign(self) -> Option<&'static str> {
        Some(match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::FloorDivide => "//",
            Self::Remainder => "%",
            Self::Power => "**",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::Append(_) | Self::Prepend => return None,
        })
    }

    pub(crate) fn is_bitwise(self) -> bool {
        matches!(self, Self::BitAnd | Self::BitOr | Self::ShiftLeft | Self::ShiftRight)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    /// The same comparison with its sides exchanged.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
            symmetric => symmetric,
        }
    }
}

/// `Min`, `Max`, `Gcd` and `Xor` take one argument or more, the rest exactly one. `IsPrime` is a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    Abs,
    Min,
    Max,
    Gcd,
    Xor,
    Isqrt,
    /// Exact in a comparison, `Floor` or `Ceil`. Elsewhere it must come out even.
    Sqrt,
    IsPrime,
    Popcount,
    DigitSum,
    Length,
    Reverse,
}

/// What a question may ask about a start.
#[derive(Clone, Debug)]
pub(crate) enum Term {
    Wins(Side),
    /// `wins in K` (`exactly`) or `wins within K`.
    WinsBy {
        player: Side,
        moves: Box<Expr>,
        exactly: bool,
        after_slip: bool,
    },
    Draw,
    MovesToWin,
    WinningMoves,
    /// The set of the positions that they lead to.
    WinningFirstMoves,
    Grundy,
    Score,
}

#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub kind: SetKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum SetKind {
    /// An end is missing only in `numbers`, after `in` in a condition, and (the upper one) in a `start` line's open `for`.
    Range {
        from: Option<Expr>,
        to: Option<Expr>,
        step: Option<Expr>,
    },
    List(Vec<Expr>),
    /// Only in a `for`, which has as many variables as each tuple has members.
    Tuples(Vec<Vec<Expr>>),
    Divisors(Expr),
    Digits(Expr),
    /// One of `Model::sets`.
    Named(usize),
    /// The members of a collection of that type. In a `for` with several variables, each is taken apart.
    Of(Expr, Type),
}

/// `for x, y in SET`.
#[derive(Clone, Debug)]
pub(crate) struct Loop {
    pub variables: Vec<Slot>,
    pub set: Set,
}
