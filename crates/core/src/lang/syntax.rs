//! The rules as they are written. Names are only places in the text, and sets, numbers and conditions are all nodes.

use super::expr::{Comparison, Operator};
use super::model::{Bans, Once, TestCount};
use super::operation::{Direction, Reduction};
use crate::error::Span;
use crate::game::{EndingResult, Side};

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub kind: NodeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum NodeKind {
    Number(i128),
    /// `1.5`, as a numerator and a denominator in lowest terms.
    Decimal(i64, i64),
    /// Its letters, without quotes.
    Word(Span),
    Name(Span),
    Call(Span, Vec<Node>),
    /// The value of whatever an action changes: the part that `+1` leaves out.
    Changed,
    /// The member of [`Action::range`] that the player chooses.
    Chosen,
    Negate(Box<Node>),
    /// `√x`.
    Root(Box<Node>),
    Chain(Box<Node>, Vec<(Operator, Node)>),
    Compare(Box<Node>, Vec<(Comparison, Node)>),
    Not(Box<Node>),
    And(Vec<Node>),
    Or(Vec<Node>),
    /// The condition, the value if it holds, the value if not.
    If(Box<[Node; 3]>),
    In(Box<[Node; 2]>),
    /// From, to, step.
    Range(Box<[Option<Node>; 3]>),
    /// `(a, b)`.
    Tuple(Vec<Node>),
    /// `{a, b}`.
    Members(Vec<Node>),
    /// `[a, b]`.
    List(Vec<Node>),
    /// Numbers from a file, and how many make a row.
    Table(std::sync::Arc<[i64]>, usize),
    /// `[k for k in 1..9]`, or a set in braces. It has at least one `for`.
    Comprehension(Reduction, Box<(Node, Clauses)>),
    /// `a[i]`, `a[i][j]`, `g[r, c]`.
    Index(Box<Node>, Vec<Node>),
    Slice(Box<Node>, Box<[Option<Node>; 3]>),
    Wins(Side, Option<Deadline>),
}

/// `in K`, `within K after a slip`.
#[derive(Clone, Debug)]
pub(super) struct Deadline {
    pub moves: Box<Node>,
    pub exactly: bool,
    pub after_slip: bool,
}

/// The `for`s and `if`s after a move or a start.
#[derive(Clone, Debug, Default)]
pub(super) struct Clauses {
    pub loops: Vec<Loop>,
    pub conditions: Vec<Node>,
}

#[derive(Clone, Debug)]
pub(super) struct Loop {
    pub variables: Vec<Span>,
    pub set: Node,
}

#[derive(Clone, Debug, Default)]
pub(super) struct File {
    pub title: Option<String>,
    pub players: Option<[String; 2]>,
    pub lets: Vec<Let>,
    pub heaps: Option<Vec<Span>>,
    /// Whether they are named by `position`, so that a list is one part and not several heaps.
    pub names_parts: bool,
    pub memory: Vec<(Span, Node)>,
    /// The set and its condition.
    pub numbers: Option<(Node, Option<Node>)>,
    pub allowed: Vec<Node>,
    pub starts: Vec<Start>,
    pub moves: Vec<MovesLine>,
    pub endings: Vec<(Node, EndingResult)>,
    pub stuck: Option<EndingResult>,
    pub endless_winner: Option<Side>,
    pub bans: Bans,
    pub questions: Vec<Question>,
    pub input: Vec<Field>,
    pub tests: TestCount,
    pub output: Option<Node>,
    /// The names in the file's `start` lines, if the caller has replaced those.
    pub replaced_names: Vec<Span>,
}

/// One item of `input`.
#[derive(Clone, Debug)]
pub(super) struct Field {
    pub name: Span,
    pub is_word: bool,
    pub sizes: Vec<Node>,
    pub range: Option<Node>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) struct Let {
    pub name: Span,
    pub arguments: Vec<Span>,
    pub body: Node,
    /// Every name in the body.
    pub uses: Vec<Span>,
}

#[derive(Clone, Debug)]
pub(super) struct Start {
    pub heaps: Vec<Node>,
    pub clauses: Clauses,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) struct MovesLine {
    pub player: Option<Side>,
    pub condition: Option<Node>,
    /// Each is a move, followed by those after its `else`s.
    pub moves: Vec<Vec<Move>>,
}

#[derive(Clone, Debug)]
pub(super) struct Move {
    pub actions: Vec<Action>,
    pub clauses: Clauses,
    /// What follows `scoring`.
    pub points: Option<Node>,
    pub once: Option<Once>,
    /// Every name in it.
    pub uses: Vec<Span>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) struct Action {
    /// The name before `=` or `+=`.
    pub target: Option<Span>,
    /// Those of `p[i] = ...`.
    pub indices: Vec<Node>,
    pub kind: ActionKind,
    /// The `1..4` of `+1..4`.
    pub range: Option<Node>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum ActionKind {
    /// A chain that begins with [`NodeKind::Changed`].
    Change(Node),
    Assign(Node),
    Split(Vec<Node>),
    Octal(Vec<u8>),
    Replace(Box<[Node; 2]>, Vec<Direction>),
    Pass,
}

#[derive(Clone, Debug)]
pub(super) struct Question {
    /// Empty if none was written.
    pub label: Span,
    pub kind: QuestionKind,
    pub values: Vec<Node>,
    pub condition: Option<Node>,
    /// What follows `for each`.
    pub groups: Vec<Node>,
    /// Every name in it, unless the caller has added the question.
    pub uses: Vec<Span>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum QuestionKind {
    All,
    Min(Option<Node>),
    Max(Option<Node>),
    Sum,
    Product,
    Count,
}
