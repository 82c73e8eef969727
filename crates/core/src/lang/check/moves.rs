//! `moves` lines.

use super::names::{Meaning, Scope};
use super::{Checked, Checker, MAX_PARAMETERS};
use crate::error::{Problem, Span};
use crate::lang::expr::Loop;
use crate::lang::model::{Move, Target};
use crate::lang::syntax::{self, MovesLine, Node, NodeKind};
use crate::lang::types::Type;
use crate::lang::words::{self, Predefined};
use crate::msg;

const MAX_ACTIONS: usize = 1000;

impl Checker<'_> {
    pub(super) fn moves_line(&mut self, line: &MovesLine) -> Checked<()> {
        let mut left: usize = line.moves.iter().map(Vec::len).sum();
        for alternatives in &line.moves {
            for index in 0..alternatives.len() {
                left -= 1;
                self.alternative(line, alternatives, index, left)?;
            }
        }
        Ok(())
    }

    /// One move of `A if c else B`, where B is `B if not c`. Each gets the place of the whole.
    /// `left` more moves follow it on the line.
    fn alternative(&mut self, line: &MovesLine, all: &[syntax::Move], index: usize, left: usize) -> Checked<()> {
        let written = &all[index];
        self.scope = Scope::Play { touched: None };
        let targets = self.targets(&written.actions)?;
        let touched = only_heap(&targets);
        for earlier in &all[..index] {
            self.check_same_heap(earlier, touched)?;
        }
        self.scope = Scope::Play { touched };

        let nodes_before = self.node_count;
        let line_condition = self.all_of(line.condition.as_slice())?;
        // Each move gets a copy of it, so the limit is tested before those take any memory.
        self.check_room_for((self.node_count - nodes_before).saturating_mul(left), written.span)?;
        let written_loops = self.loops_of_alternative(all, index);
        let mut variables = written_loops.iter().flat_map(|each| &each.variables);
        if let Some(&name) = variables.find(|name| self.names.is_position(name.text(self.text))) {
            return Err(self.refuse_name(name, |name| msg!("loop-hides-position", name = name)));
        }
        let (mut loops, mut actions) = (self.local_loops(&written_loops)?, Vec::new());
        for (action, target) in written.actions.iter().zip(targets) {
            loops.extend(action.range.as_ref().map(|range| self.chosen_from(range, loops.len())).transpose()?);
            self.action(action, target, &mut actions)?;
        }
        let points = written.points.as_ref().map(|points| self.number(points)).transpose()?;
        let failed = all[..index].iter().map(|earlier| negated(&earlier.clauses.conditions));
        let condition = match index {
            0 => self.all_of(&written.clauses.conditions)?,
            _ => self.all_of(&failed.chain(written.clauses.conditions.iter().cloned()).collect::<Vec<_>>())?,
        };
        self.locals.clear();
        let (player, once, span) = (line.player, written.once, all[0].span.to(all[all.len() - 1].span));
        self.model.moves.push(Move { player, line_condition, loops, condition, actions, points, once, span });
        Ok(())
    }

    /// An alternative has its own loops, and those of any other whose variables it needs.
    fn loops_of_alternative(&self, all: &[syntax::Move], index: usize) -> Vec<syntax::Loop> {
        let (own, mut loops) = (&all[index], Vec::<syntax::Loop>::new());
        let defines =
            |loops: &[syntax::Loop], name| loops.iter().any(|each| words::is_among(name, &each.variables, self.text));
        let earlier = all[..index].iter().flat_map(|each| names_in_conditions(each).map(move |name| (name, each)));
        for (name, user) in earlier.chain(own.uses.iter().map(|&name| (name, own))) {
            let candidates = [user].into_iter().chain(all).map(|each| &each.clauses.loops);
            let Some(lender) = candidates.into_iter().find(|loops| defines(loops, name)) else { continue };
            if !std::ptr::eq(lender, &own.clauses.loops) && !defines(&loops, name) {
                loops.extend_from_slice(lender);
            }
        }
        loops.extend_from_slice(&own.clauses.loops);
        loops
    }

    /// Refuses a `heap` in a condition that would mean one heap before its `else` and another after it.
    fn check_same_heap(&self, earlier: &syntax::Move, touched: Option<Target>) -> Checked<()> {
        let is_relative =
            |name: &Span| matches!(self.meaning(*name), Ok(Meaning::Predefined(Predefined::Heap | Predefined::Other)));
        match names_in_conditions(earlier).find(is_relative) {
            Some(name) if self.model.heap_names.len() > 1 && only_heap(&self.targets(&earlier.actions)?) != touched => {
                Err(self.refuse_name(name, |name| msg!("heap-differs-after-else", name = name)))
            }
            _ => Ok(()),
        }
    }

    /// The loop over the range of `+1..4`. Its variable gets a name that only reports use.
    fn chosen_from(&mut self, range: &Node, loop_count: usize) -> Checked<Loop> {
        if loop_count >= MAX_PARAMETERS {
            return Err(Problem::at(range.span, msg!("too-many-variables", limit = MAX_PARAMETERS)));
        }
        let set = *self.finite_set(range)?;
        let is_taken = |name: &str| self.names.is_declared(name) || self.locals.iter().any(|(local, _)| *local == name);
        let names = (loop_count..).map(|number| if number == 0 { "k".to_owned() } else { format!("k{number}") });
        let name = names.into_iter().find(|name| !is_taken(name)).unwrap_or_default();
        self.chosen = self.model.slot_names.len();
        self.model.slot_names.push(name);
        Ok(Loop { variables: vec![self.chosen], set })
    }

    /// What each action changes.
    fn targets(&self, actions: &[syntax::Action]) -> Checked<Vec<Option<Target>>> {
        if let Some(extra) = actions.get(MAX_ACTIONS) {
            return Err(Problem::at(extra.span, msg!("too-many-actions", limit = MAX_ACTIONS)));
        }
        let mut targets: Vec<Option<Target>> = Vec::new();
        for action in actions {
            let target = self.target(action)?;
            let others = targets.iter().zip(actions).filter(|(earlier, written)| {
                // Several members of one value may be set.
                **earlier != target || written.indices.is_empty() || action.indices.is_empty()
            });
            let clash = others.filter_map(|(earlier, _)| *earlier).find_map(|earlier| match (earlier, target?) {
                (Target::AnyHeap, Target::AnyHeap) => Some(msg!("two-heap-actions")),
                (Target::AnyHeap, Target::NamedHeap(_)) | (Target::NamedHeap(_), Target::AnyHeap) => {
                    Some(msg!("any-and-named-heap"))
                }
                (earlier, later) => (earlier == later).then(|| msg!("set-twice")),
            });
            if let Some(message) = clash {
                return Err(Problem::at(action.span, message));
            }
            targets.push(target);
        }
        if let Some(place) = targets.iter().position(|&target| target == Some(Target::OtherHeap)) {
            targets[place] = Some(match only_heap(&targets) {
                Some(Target::AnyHeap) => Target::OtherHeap,
                Some(Target::NamedHeap(index)) if self.model.heap_names.len() == 2 => Target::NamedHeap(1 - index),
                _ => return Err(Problem::at(actions[place].span, msg!("other-alone")).help(msg!("other-alone-help"))),
            });
        }
        Ok(targets)
    }

    fn target(&self, action: &syntax::Action) -> Checked<Option<Target>> {
        if let syntax::ActionKind::Replace(..) = action.kind
            && let heaps @ [_, _, ..] = &self.model.types.heaps[..]
            && let [only] =
                (0..heaps.len()).filter(|&at| matches!(heaps[at], Type::Word | Type::Grid)).collect::<Vec<_>>()[..]
        {
            return Ok(Some(Target::NamedHeap(only)));
        }
        let Some(name) = action.target else {
            return Ok((!matches!(action.kind, syntax::ActionKind::Pass)).then_some(Target::AnyHeap));
        };
        match self.meaning(name) {
            Ok(Meaning::Heap(index)) => Ok(Some(Target::NamedHeap(index))),
            Ok(Meaning::Memory(index)) => Ok(Some(Target::Memory(index))),
            Ok(Meaning::Predefined(Predefined::Heap)) => Ok(Some(Target::AnyHeap)),
            Ok(Meaning::Predefined(Predefined::Other)) => Ok(Some(Target::OtherHeap)),
            _ => Err(self
                .refuse_name(name, |name| msg!("cannot-be-set", name = name))
                .help(msg!("cannot-be-set-help", name = self.quote(name)))),
        }
    }
}

/// The heap that `heap` means in a move with these targets.
fn only_heap(targets: &[Option<Target>]) -> Option<Target> {
    let mut heaps = targets.iter().flatten().filter(|it| matches!(it, Target::AnyHeap | Target::NamedHeap(_)));
    heaps.next().copied().filter(|first| heaps.all(|other| other == first))
}

fn names_in_conditions(written: &syntax::Move) -> impl Iterator<Item = Span> {
    written.clauses.conditions.iter().flat_map(|condition| condition.span.select(&written.uses)).copied()
}

/// The condition that not all of these hold. There is at least one.
fn negated(conditions: &[Node]) -> Node {
    let span = conditions[0].span.to(conditions[conditions.len() - 1].span);
    let all =
        if let [only] = conditions { only.clone() } else { Node { kind: NodeKind::And(conditions.to_vec()), span } };
    Node { kind: NodeKind::Not(Box::new(all)), span }
}
