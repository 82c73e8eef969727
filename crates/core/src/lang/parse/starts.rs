//! `start` lines, where an inequality such as `1 <= S <= 66` stands for a `for`.

use super::expression::Level;
use super::statements::unbracketed;
use super::{Parsed, Parser};
use crate::error::{Problem, Span};
use crate::lang::expr::{Comparison, Operator};
use crate::lang::lexer::{EQUALS, Kind};
use crate::lang::syntax::{Clauses, Loop, Node, NodeKind, Start};
use crate::lang::words;
use crate::msg;

/// What the inequalities of a line say about one variable. Both ends are included.
struct Bounds {
    variable: Span,
    ends: [Option<Node>; 2],
    span: Span,
}

impl Parser<'_> {
    pub(super) fn start(&mut self) -> Parsed<Start> {
        let (first, mut clauses) = (self.peek().span, Clauses::default());
        self.in_list = true;
        let items = unbracketed(self.items(Level::And)?);
        let mut inequalities = Vec::new();
        loop {
            [words::FOR, words::IF, words::WHERE].into_iter().for_each(|word| self.skip_comma_before(word));
            if self.eat_word(words::WHERE) || self.sees_inequality_after_for() && self.eat_word(words::FOR) {
                inequalities.extend(self.items(Level::And)?);
            } else if !self.clause(&mut clauses)? {
                break;
            }
        }
        if self.peek().kind == Kind::Comma {
            return Err(Problem::at(self.peek().span, msg!("start-goes-on")).help(msg!("start-goes-on-help")));
        }
        let heaps = self.take_inequalities(items, inequalities, &mut clauses)?;
        Ok(Start { heaps, clauses, span: self.since(first) })
    }

    fn sees_inequality_after_for(&self) -> bool {
        matches!(self.ahead(2).kind, Kind::Comparison(_)) && self.ahead(2).kind != EQUALS
    }

    /// Turns the inequalities into loops, and gives the heaps. An inequality among the `items` also stands for its
    /// variable's heap, unless another item names that variable.
    fn take_inequalities(&self, items: Vec<Node>, later: Vec<Node>, clauses: &mut Clauses) -> Parsed<Vec<Node>> {
        let is_inequality =
            |node: &Node| matches!(node.kind, NodeKind::Compare(..) | NodeKind::And(_) | NodeKind::In(_));
        if later.is_empty() && !items.iter().any(is_inequality) {
            return Ok(items);
        }
        let plain = items.iter().filter(|item| !is_inequality(item));
        let mut named: Vec<Span> = plain.flat_map(|item| self.names_within(item.span)).copied().collect();
        let (mut heaps, mut all_bounds, mut loops) = (Vec::new(), Vec::new(), Vec::new());
        let item_count = items.len();
        for (index, item) in items.into_iter().chain(later).enumerate() {
            let parts = match item.kind {
                NodeKind::And(parts) => parts,
                _ if index < item_count && !is_inequality(&item) => {
                    heaps.push(item);
                    continue;
                }
                _ => vec![item],
            };
            for part in parts {
                self.check_loop_count(all_bounds.len() + loops.len() + clauses.loops.len(), part.span)?;
                let variable = self.add_bounds(part, &named, &mut all_bounds, &mut loops)?;
                if index < item_count && !self.is_among(variable, &named) {
                    named.push(variable);
                    heaps.push(Node { kind: NodeKind::Name(variable), span: variable });
                }
            }
        }
        for bounds in all_bounds {
            loops.push(self.loop_within(bounds)?);
        }
        loops.sort_by_key(|each| each.set.span.start);
        for each in loops {
            // It must come before any loop whose set reads its variable.
            let reads_it = |other: &Loop| self.is_among(each.variables[0], self.names_within(other.set.span));
            clauses.loops.insert(clauses.loops.iter().take_while(|other| !reads_it(other)).count(), each);
        }
        Ok(heaps)
    }

    /// Takes in one inequality or `S in SET`, and gives its variable.
    fn add_bounds(&self, node: Node, named: &[Span], all: &mut Vec<Bounds>, loops: &mut Vec<Loop>) -> Parsed<Span> {
        let span = node.span;
        let refusal = || Problem::at(span, msg!("start-inequality")).help(msg!("start-inequality-help"));
        let name = |node: &Node| if let NodeKind::Name(name) = node.kind { Some(name) } else { None };
        let (first, mut links) = match node.kind {
            NodeKind::Compare(first, links) if links.len() <= 2 => (*first, links),
            NodeKind::In(parts) => {
                let [member, set] = *parts;
                let variable = name(&member).ok_or_else(refusal)?;
                loops.push(Loop { variables: vec![variable], set });
                return Ok(variable);
            }
            _ => return Err(refusal()),
        };
        let (sign, second) = links.remove(0);
        let is_known = |it: Span| self.is_among(it, named);
        let is_first =
            links.is_empty() && name(&first).is_some_and(|it| is_known(it) || !name(&second).is_some_and(is_known));
        let (variable, limit) = if is_first { (first, (sign, second)) } else { (second, (sign.mirrored(), first)) };
        let variable = name(&variable).ok_or_else(refusal)?;
        let index = all.iter().take_while(|each| !self.is_among(variable, &[each.variable])).count();
        if index == all.len() {
            all.push(Bounds { variable, ends: [None, None], span });
        }
        for (sign, value) in [limit].into_iter().chain(links) {
            let (end, value) = match sign {
                Comparison::GreaterOrEqual => (0, value),
                Comparison::Greater => (0, shifted(value, 1)),
                Comparison::LessOrEqual => (1, value),
                Comparison::Less => (1, shifted(value, -1)),
                Comparison::Equal | Comparison::NotEqual => return Err(refusal()),
            };
            if all[index].ends[end].replace(value).is_some() {
                return Err(refusal());
            }
        }
        Ok(variable)
    }

    fn loop_within(&self, Bounds { variable, ends: [from, to], span }: Bounds) -> Parsed<Loop> {
        if let (None, Some(to)) = (&from, &to) {
            let last = if let NodeKind::Number(value) = to.kind { value.to_string() } else { self.quote(to.span) };
            let strictness =
                if matches!(to.kind, NodeKind::Chain(ref first, _) if first.span == to.span) { "<" } else { "<=" };
            let whole = format!("1 <= {} {strictness} {last}", self.quote(variable));
            return Err(Problem::at(span, msg!("no-lower-end")).help(msg!("no-lower-end-help", whole = whole)));
        }
        Ok(Loop { variables: vec![variable], set: Node { kind: NodeKind::Range(Box::new([from, to, None])), span } })
    }

    fn names_within(&self, span: Span) -> &[Span] {
        span.select(&self.names_used)
    }

    fn is_among(&self, name: Span, names: &[Span]) -> bool {
        words::is_among(name, names, self.text)
    }
}

/// The value plus or minus 1.
fn shifted(node: Node, step: i128) -> Node {
    let span = node.span;
    let kind = match node.kind {
        NodeKind::Number(value) => NodeKind::Number(value.saturating_add(step)),
        _ => {
            let operator = if step > 0 { Operator::Add } else { Operator::Subtract };
            NodeKind::Chain(Box::new(node), vec![(operator, Node { kind: NodeKind::Number(1), span })])
        }
    };
    Node { kind, span }
}
