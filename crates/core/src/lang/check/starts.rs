//! `start` lines.

use super::names::{Names, Scope, defined_twice};
use super::{Checked, Checker, Parameters, TypedExpr};
use crate::error::{Problem, Span};
use crate::lang::eval::reads::Parts;
use crate::lang::expr::{Expr, ExprKind, Loop, SetKind};
use crate::lang::model::{StartHeaps, StartLine};
use crate::lang::operation::{Function, Reduction};
use crate::lang::syntax::{self, File, NodeKind, Start};
use crate::lang::types::Type;
use crate::msg;

/// The types that show before anything is checked, which spares most rules a second pass.
pub(super) fn first_types_of_parameters(file: &File, names: &Names, text: &str) -> Vec<Type> {
    let mut types: Vec<Type> = file.input.iter().map(syntax::Field::value_type).collect();
    types.resize(names.parameters.len(), Type::Unknown);
    let loops = file.starts.iter().flat_map(|start| &start.clauses.loops);
    for each in loops.filter(|each| matches!(each.set.kind, NodeKind::Range(_))) {
        if let Some(slot) = names.parameter(each.variables[0].text(text)).filter(|&slot| slot >= file.input.len()) {
            types[slot] = Type::Number;
        }
    }
    types
}

impl Checker<'_> {
    /// Gives the parameters of each line.
    pub(super) fn start_lines(&mut self, file: &File) -> Checked<Vec<Parameters>> {
        let fields = self.input(&file.input)?;
        let lines = file.starts.iter().map(|start| self.start_line(start, fields, file.names_parts));
        let lines = lines.collect::<Checked<_>>()?;
        if file.starts.is_empty() {
            self.model.types.heaps.fill(Type::Number);
        }
        Ok(lines)
    }

    fn start_line(&mut self, start: &Start, fields: Parameters, names_parts: bool) -> Checked<Parameters> {
        (self.scope, self.readable) = (Scope::Start, fields);
        let loops = self.parameter_loops(&start.clauses.loops)?;
        if let Some(range) = start.heaps.iter().find(|node| !names_parts && matches!(node.kind, NodeKind::Range(_))) {
            return Err(self.wrong_type(range.span, &Type::set(Type::Number), &Type::Number));
        }
        let had_collections = self.model.types.has_collections;
        let name_count = self.model.heap_names.len();
        let is_one_tuple =
            names_parts && name_count == 1 && start.heaps.len() > 1 && self.quote(start.span).starts_with('(');
        let count = if is_one_tuple { 1 } else { start.heaps.len() };
        let (are_parts, is_alone) = (names_parts && count == name_count, count == 1);
        // One value at a time, as a start may have a million heaps written out.
        let mut heaps = Vec::with_capacity(count);
        for node in &start.heaps[..count] {
            let value = match is_one_tuple {
                true => self.values(&start.heaps).and_then(|values| self.tuple(values, start.span))?,
                false => self.value(node)?,
            };
            match &value.1 {
                _ if are_parts => heaps.push((StartHeaps::one(value.0), value.1)),
                Type::Tuple(_) if !is_alone => {
                    return Err(self
                        .wrong_type(value.0.span, &value.1, &Type::Number)
                        .help(msg!("several-starts-help")));
                }
                _ => self.add_heaps(value, &mut heaps)?,
            }
        }
        if heaps.is_empty() {
            return Err(Problem::at(start.span, msg!("empty-start")));
        }
        self.note_heap_types(&heaps)?;
        self.model.types.has_collections =
            had_collections || heaps.iter().any(|(heaps, of)| heaps.makes_collections() || of.member().is_some());
        let mut heaps: Vec<_> = heaps.into_iter().map(|(heaps, _)| heaps).collect();
        heaps.shrink_to_fit();
        let condition = self.all_of(&start.clauses.conditions)?;
        self.model.starts.push(StartLine { heaps, loops, condition, span: start.span });
        Ok(self.readable)
    }

    /// Where it is not known which value goes to which name, all have one type.
    fn note_heap_types(&mut self, heaps: &[(StartHeaps, Type)]) -> Checked<()> {
        let count = self.model.types.heaps.len();
        let are_placed = heaps.len() == count && heaps.iter().all(|(heaps, _)| heaps.loops.is_empty());
        let lacks_values = heaps.len() != count && count > 1 && heaps.iter().all(|(heaps, _)| heaps.loops.is_empty());
        if lacks_values && heaps.iter().any(|(_, of)| *of != Type::Number) {
            let span = heaps[0].0.value.span.to(heaps[heaps.len() - 1].0.value.span);
            return Err(Problem::at(span, msg!("start-heap-count", count = heaps.len(), named = count)));
        }
        for (index, (heap, of)) in heaps.iter().enumerate() {
            let places = if are_placed {
                index..index + 1
            } else {
                0..if index > 0 && heaps[index - 1].1 == *of { 0 } else { count }
            };
            for place in places {
                self.model.types.heaps[place] =
                    self.joined_type(&self.model.types.heaps[place], of, heap.value.span)?;
            }
        }
        Ok(())
    }

    fn parameter_loops(&mut self, written: &[syntax::Loop]) -> Checked<Vec<Loop>> {
        let (mut loops, mut has_open_range) = (Vec::new(), false);
        for each in written {
            let (set, shape, types) = self.loop_set(each)?;
            if shape.lacks_upper_end && std::mem::replace(&mut has_open_range, true) {
                return Err(Problem::at(set.span, msg!("two-open-ranges")));
            }
            let mut variables = Vec::new();
            for (&name, of) in each.variables.iter().zip(&types) {
                let slot = self.names.parameter(name.text(self.text)).filter(|slot| self.readable >> slot & 1 == 0);
                let slot = slot.ok_or_else(|| defined_twice(name, self.text))?;
                self.widen_parameter(slot, of, name)?;
                self.readable |= 1 << slot;
                variables.push(slot);
            }
            loops.push(Loop { variables, set });
        }
        Ok(loops)
    }

    fn widen_parameter(&mut self, slot: usize, of: &Type, span: Span) -> Checked<()> {
        let joined = self.joined_type(&self.model.types.parameters[slot], of, span)?;
        if joined != std::mem::replace(&mut self.model.types.parameters[slot], joined.clone()) && !self.lets.is_empty()
        {
            self.stale_at = Some(span);
        }
        Ok(())
    }

    /// A list or a tuple gives a heap for each of its members.
    fn add_heaps(&mut self, (value, of): TypedExpr, heaps: &mut Vec<(StartHeaps, Type)>) -> Checked<()> {
        match (value.kind, &of) {
            (ExprKind::Comprehension(each), Type::List(_)) if each.reduction == Reduction::List => {
                heaps.push((
                    StartHeaps { value: each.value, loops: each.loops, condition: each.condition.map(Box::new) },
                    each.value_type,
                ));
            }
            (ExprKind::Operation(list), Type::List(member)) if matches!(list.function, Function::Build) => {
                heaps.extend(
                    list.arguments.into_iter().map(|member_value| (StartHeaps::one(member_value), Type::clone(member))),
                );
            }
            (kind, _) => {
                let value = Expr { kind, span: value.span };
                match &of {
                    Type::Tuple(parts) => {
                        for place in 0..parts.len() {
                            let (part, of) = self.part_of_tuple((value.clone(), of.clone()), place)?;
                            heaps.push((StartHeaps::one(part), of));
                        }
                    }
                    Type::List(_) => {
                        let (set, shape) = self.members_of((value, of))?;
                        let (value, each) = self.each_member(set);
                        heaps.push((StartHeaps { value, loops: vec![each], condition: None }, shape.member));
                    }
                    _ => heaps.push((StartHeaps::one(value), of)),
                }
            }
        }
        Ok(())
    }
}

impl StartHeaps {
    /// A list that only spells the heaps out is none.
    fn makes_collections(&self) -> bool {
        let mut parts = Parts::of_expr(&self.value).with_loops(&self.loops);
        parts.exprs.extend(self.condition.as_deref());
        self.loops.iter().any(|each| matches!(each.set.kind, SetKind::Of(..)))
            || parts.any(&|kind| matches!(kind, ExprKind::Operation(_) | ExprKind::Comprehension(_)))
    }

    fn one(value: Expr) -> Self {
        Self { value, loops: Vec::new(), condition: None }
    }
}
