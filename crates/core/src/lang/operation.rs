//! Checked expressions on words, lists, tuples, sets, bags and grids.

use std::sync::Arc;

use super::expr::{Comparison, Expr, Loop};
use super::types::Type;
use crate::game::Value;

#[derive(Clone, Debug)]
pub(crate) struct Operation {
    pub function: Function,
    pub arguments: Vec<Expr>,
    /// The type of the first argument.
    pub subject: Type,
    pub result: Type,
}

/// Each is described by how it is written, with its arguments in their order.
#[derive(Clone, Debug)]
pub(crate) enum Function {
    Literal(Arc<Value>),
    /// A list of these numbers or, with a width above 1, of tuples of them. A long file is read as one of these.
    Table {
        numbers: Arc<[i64]>,
        width: usize,
    },
    /// `[a, b]`, `(a, b)`, `{a, b}`.
    Build,
    /// `a + b + c`, of words, lists and tuples. With a bag first, the others are lists.
    Concatenate,
    /// `bag - list`.
    Remove,
    /// `a * n`.
    Repeat,
    /// `a[i]`, `g[r, c]`.
    Index,
    /// `a[i:j:k]`. Only the parts that were written are arguments.
    Slice {
        written: [bool; 3],
    },
    /// `a` after `a[i] = x with a[j] = y`. Each new value comes after its `depth` indices.
    Update {
        depth: usize,
    },
    Len,
    /// `count(a, x)`.
    Count,
    /// `part in word`, with the word first.
    HasPart,
    /// `a < b <= c`.
    Compare(Vec<Comparison>),
    Union,
    Intersection,
    Difference,
    /// `subsets(a)`, `subsets(a, k)`.
    Subsets,
    Zip,
    Int,
    Str,
    /// `grid(rows, columns)`, `grid(words)`.
    Grid,
    /// `cells(g)`, `cells(g, letter)`.
    Cells,
    Rows,
    Columns,
    Diagonals,
    Neighbours,
    Reachable,
    Components,
}

/// `value for ... if condition`, and what is made of the values.
#[derive(Clone, Debug)]
pub(crate) struct Comprehension {
    pub reduction: Reduction,
    pub value: Expr,
    pub value_type: Type,
    pub loops: Vec<Loop>,
    pub condition: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reduction {
    List,
    /// A sorted list and a bag are held alike.
    Sorted,
    Set,
    /// Words, one after another.
    Join,
    Len,
    Sum,
    Xor,
    Gcd,
    Min,
    Max,
    Any,
    All,
}

/// Which way `replace` reads its words: a step in rows and a step in columns.
pub(crate) type Direction = (i8, i8);

pub(crate) const RIGHTWARDS: Direction = (0, 1);
pub(crate) const LEFTWARDS: Direction = (0, -1);
pub(crate) const DOWNWARDS: Direction = (1, 0);
pub(crate) const UPWARDS: Direction = (-1, 0);
