//! Comprehensions, indices and slices.

use super::expression::Level;
use super::{Parsed, Parser};
use crate::error::{Problem, Span};
use crate::lang::lexer::{Bracket, Gap, Kind};
use crate::lang::operation::Reduction;
use crate::lang::syntax::{Clauses, Node, NodeKind};
use crate::msg;

/// What stands between square brackets after a value.
pub(super) enum Subscript {
    Indices(Vec<Node>),
    Slice(Box<[Option<Node>; 3]>),
}

impl Parser<'_> {
    /// Goes on from the one item before a `for`.
    #[inline(never)]
    pub(super) fn comprehension(&mut self, bracket: Bracket, mut items: Vec<Node>) -> Parsed<Node> {
        if let Some(second) = items.get(1) {
            return Err(Problem::at(second.span, msg!("one-value-before-for")));
        }
        let (value, mut clauses) = (items.remove(0), Clauses::default());
        while self.clause(&mut clauses)? {}
        let span = self.since(value.span);
        self.forget_own_names(&clauses, span);
        let reduction = if bracket == Bracket::Curly { Reduction::Set } else { Reduction::List };
        Ok(Node { kind: NodeKind::Comprehension(reduction, Box::new((value, clauses))), span })
    }

    /// A comprehension's variables are no names that the statement uses, except in its first set.
    fn forget_own_names(&mut self, clauses: &Clauses, span: Span) {
        let (text, outer) = (self.text, clauses.loops[0].set.span);
        let first = self.names_used.partition_point(|name| name.start < span.start);
        let is_own = |name: &mut Span| {
            let mut variables = clauses.loops.iter().flat_map(|each| &each.variables);
            !(outer.start..outer.end).contains(&name.start) && variables.any(|it| it.text(text) == name.text(text))
        };
        self.names_used.extract_if(first.., is_own).for_each(drop);
    }

    pub(super) fn sees_subscript(&self, distance: usize) -> bool {
        let token = self.ahead(distance);
        token.kind == Kind::Open(Bracket::Square)
            && (token.gap == Gap::None || token.gap == Gap::Space && !self.in_list)
    }

    /// Reads the indices and slices after an operand.
    #[inline(never)]
    pub(super) fn subscripted(&mut self, mut node: Node) -> Parsed<Node> {
        let depth = self.depth;
        while self.sees_subscript(0) {
            self.descend()?;
            let first = node.span;
            let kind = match (self.subscript()?, node) {
                (Subscript::Indices(more), Node { kind: NodeKind::Index(whole, mut indices), .. }) => {
                    indices.extend(more);
                    NodeKind::Index(whole, indices)
                }
                (Subscript::Indices(indices), whole) => NodeKind::Index(Box::new(whole), indices),
                (Subscript::Slice(parts), whole) => NodeKind::Slice(Box::new(whole), parts),
            };
            node = self.node(first, kind);
        }
        self.depth = depth;
        Ok(node)
    }

    pub(super) fn subscript(&mut self) -> Parsed<Subscript> {
        let open = self.advance().span;
        self.open_brackets += 1;
        let first = if self.peek().kind == Kind::Colon { None } else { Some(self.expression(Level::Conditional)?) };
        let subscript = match first {
            Some(range @ Node { kind: NodeKind::Range(_), .. }) => {
                return Err(Problem::at(range.span, msg!("range-as-index")).help(msg!("range-as-index-help")));
            }
            Some(first) if self.peek().kind != Kind::Colon => {
                let mut indices = vec![first];
                while self.eat(Kind::Comma) {
                    indices.push(self.expression(Level::Conditional)?);
                }
                Subscript::Indices(indices)
            }
            from => Subscript::Slice(Box::new([from, self.part_of_slice()?, self.part_of_slice()?])),
        };
        if !self.eat(Kind::Close(Bracket::Square)) {
            return Err(self.unclosed(Bracket::Square, open));
        }
        self.open_brackets -= 1;
        Ok(subscript)
    }

    fn part_of_slice(&mut self) -> Parsed<Option<Node>> {
        let is_written = self.eat(Kind::Colon) && !matches!(self.peek().kind, Kind::Colon | Kind::Close(_) | Kind::End);
        is_written.then(|| self.expression(Level::Conditional)).transpose()
    }

    /// The indices of `p[i] = ...` and `g[r, c] = ...`, and the sizes of `E[m][2]`.
    pub(super) fn indices(&mut self) -> Parsed<Vec<Node>> {
        let mut all = Vec::new();
        while self.sees_subscript(0) {
            let first = self.peek().span;
            match self.subscript()? {
                Subscript::Indices(indices) => all.extend(indices),
                Subscript::Slice(_) => return Err(Problem::at(self.since(first), msg!("slice-cannot-be-set"))),
            }
        }
        Ok(all)
    }
}
