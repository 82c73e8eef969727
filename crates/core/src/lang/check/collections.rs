//! Words, lists, tuples, sets and bags: writing them down, and their operators.

use std::sync::Arc;

use super::{Checked, Checker, TypedExpr};
use crate::error::{Problem, Span};
use crate::game::Value;
use crate::lang::expr::{Expr, ExprKind, Operator, Set, SetKind};
use crate::lang::operation::{Comprehension, Function, Operation, Reduction};
use crate::lang::syntax::{Clauses, Node};
use crate::lang::types::Type;
use crate::msg;

/// How many types one type may be made of.
const MAX_TYPE_SIZE: usize = 1000;

impl Checker<'_> {
    pub(super) fn operation(
        &mut self,
        function: Function,
        arguments: Vec<TypedExpr>,
        result: Type,
        span: Span,
    ) -> Checked<TypedExpr> {
        let subject = arguments.first().map_or(Type::Unknown, |(_, of)| of.clone());
        let arguments = arguments.into_iter().map(|(argument, _)| argument).collect();
        let operation = Operation { function, arguments, subject, result: result.clone() };
        self.collection(ExprKind::Operation(Box::new(operation)), result, span)
    }

    pub(super) fn collection(&mut self, kind: ExprKind, of: Type, span: Span) -> Checked<TypedExpr> {
        self.model.types.has_collections = true;
        if of.size() > MAX_TYPE_SIZE {
            return Err(Problem::at(span, msg!("type-too-large")));
        }
        Ok((Expr { kind, span }, of))
    }

    pub(super) fn word(&mut self, word: &str, span: Span) -> Checked<TypedExpr> {
        self.model.types.letters.extend(word.chars());
        self.operation(Function::Literal(Arc::new(Value::Word(word.to_owned()))), Vec::new(), Type::Word, span)
    }

    pub(super) fn values(&mut self, nodes: &[Node]) -> Checked<Vec<TypedExpr>> {
        nodes.iter().map(|node| self.value(node)).collect()
    }

    /// The one type that all these have.
    pub(super) fn common_type<'v>(&self, values: impl IntoIterator<Item = &'v TypedExpr>) -> Checked<Type> {
        values.into_iter().try_fold(Type::Unknown, |all, (expr, of)| self.joined_type(&all, of, expr.span))
    }

    /// `found` is the type of what stands at `span`.
    pub(super) fn joined_type(&self, wanted: &Type, found: &Type, span: Span) -> Checked<Type> {
        wanted.join(found).ok_or_else(|| self.wrong_type(span, found, wanted))
    }

    /// `[a, b]`, `{a, b}`.
    pub(super) fn built(&mut self, members: Vec<TypedExpr>, of: fn(Type) -> Type, span: Span) -> Checked<TypedExpr> {
        let result = of(self.common_type(&members)?);
        self.operation(Function::Build, members, result, span)
    }

    pub(super) fn tuple(&mut self, members: Vec<TypedExpr>, span: Span) -> Checked<TypedExpr> {
        let result = Type::Tuple(members.iter().map(|(_, of)| of.clone()).collect());
        self.operation(Function::Build, members, result, span)
    }

    /// Its variables may hide those around it.
    #[inline(never)]
    pub(super) fn comprehension(
        &mut self,
        reduction: Reduction,
        value: &Node,
        clauses: &Clauses,
        span: Span,
    ) -> Checked<TypedExpr> {
        let (outer, own) = (self.first_local, self.locals.len());
        self.first_local = own;
        // Each loop is a level of recursion when it runs.
        self.reach(clauses.loops.len(), span)?;
        self.depth += clauses.loops.len();
        let parts = self.local_loops(&clauses.loops).and_then(|loops| {
            let ((value, value_type), condition) = (self.value(value)?, self.all_of(&clauses.conditions)?);
            Ok(Comprehension { reduction, value, value_type, loops, condition })
        });
        self.depth -= clauses.loops.len();
        self.locals.truncate(own);
        self.first_local = outer;
        self.gathered(parts?, span)
    }

    /// Checks that the reduction suits the values.
    fn gathered(&mut self, each: Comprehension, span: Span) -> Checked<TypedExpr> {
        let (of, at) = (each.value_type.clone(), each.value.span);
        let members = |wanted: Type| match wanted.join(&of) {
            Some(_) => Ok(wanted),
            None => Err(Problem::at(at, msg!("wrong-members", found = of.name(), wanted = wanted.name()))),
        };
        let result = match each.reduction {
            Reduction::List | Reduction::Sorted => Type::list(of),
            Reduction::Set => Type::set(of),
            Reduction::Min | Reduction::Max => of,
            Reduction::Len => Type::Number,
            Reduction::Sum if of == Type::Condition => Type::Number,
            Reduction::Sum | Reduction::Xor | Reduction::Gcd => members(Type::Number)?,
            Reduction::Any | Reduction::All => members(Type::Condition)?,
            Reduction::Join => members(Type::Word)?,
        };
        self.collection(ExprKind::Comprehension(Box::new(each)), result, span)
    }

    /// `sum(x for x in S)` for `sum(S)`, and likewise for the other reductions.
    pub(super) fn reduced_set(&mut self, reduction: Reduction, set: Set, of: Type, span: Span) -> Checked<TypedExpr> {
        if let SetKind::Of(Expr { kind: ExprKind::Comprehension(each), .. }, _) = &set.kind
            && each.reduction == Reduction::List
        {
            return self.gathered(Comprehension { reduction, ..(**each).clone() }, span);
        }
        let (value, each) = self.each_member(set);
        self.gathered(Comprehension { reduction, value, value_type: of, loops: vec![each], condition: None }, span)
    }

    pub(super) fn reduced(&mut self, reduction: Reduction, whole: TypedExpr, span: Span) -> Checked<TypedExpr> {
        let (set, shape) = self.members_of(whole)?;
        self.reduced_set(reduction, set, shape.member, span)
    }

    /// Any collection as a list of its members. A bag is held as one already.
    pub(super) fn as_list(&mut self, whole: TypedExpr) -> Checked<TypedExpr> {
        match whole {
            (expr, Type::List(member) | Type::Bag(member)) => Ok((expr, Type::List(member))),
            (Expr { span, .. }, _) => self.reduced(Reduction::List, whole, span),
        }
    }

    pub(super) fn as_set(&mut self, whole: TypedExpr) -> Checked<TypedExpr> {
        match whole {
            (_, Type::Set(_)) => Ok(whole),
            (Expr { span, .. }, _) => self.reduced(Reduction::Set, whole, span),
        }
    }

    /// An operator of which one operand at least is no number.
    #[inline(never)]
    pub(super) fn combined(&mut self, left: TypedExpr, operator: Operator, right: TypedExpr) -> Checked<TypedExpr> {
        use Operator::{Add, Append, BitAnd, BitOr, Multiply, Prepend, Subtract};
        use Type::{Bag, List, Number, Set, Tuple, Unknown, Word};
        let span = left.0.span.to(right.0.span);
        let refusal = self.no_such_operation(&left, operator, &right);
        let (function, result, arguments) = match (&left.1, operator, &right.1) {
            (Unknown, ..) => return Ok(left),
            (.., Unknown) => return Ok(right),
            (Word, Add | Append(_), Word) | (List(_), Add, List(_)) => {
                (Function::Concatenate, left.1.join(&right.1), [left, right])
            }
            (Word, Prepend, Word) => (Function::Concatenate, Some(Word), [right, left]),
            (Tuple(a), Add, Tuple(b)) => {
                (Function::Concatenate, Some(Tuple([&a[..], b].concat().into())), [left, right])
            }
            (Word | List(_), Multiply, Number) => (Function::Repeat, Some(left.1.clone()), [left, right]),
            (Number, Multiply, Word | List(_)) => (Function::Repeat, Some(right.1.clone()), [right, left]),
            (Bag(own), Add | Subtract, List(other) | Bag(other) | Set(other)) => {
                let function = if operator == Add { Function::Concatenate } else { Function::Remove };
                (function, own.join(other).map(Type::bag), [left, self.as_list(right)?])
            }
            (Set(own), BitOr | BitAnd | Subtract, Set(other) | List(other)) => {
                let function = match operator {
                    BitOr => Function::Union,
                    BitAnd => Function::Intersection,
                    _ => Function::Difference,
                };
                (function, own.join(other).map(Type::set), [left, self.as_set(right)?])
            }
            _ => return Err(refusal),
        };
        self.operation(function, arguments.into(), result.ok_or(refusal)?, span)
    }

    fn no_such_operation(&self, left: &TypedExpr, operator: Operator, right: &TypedExpr) -> Problem {
        if let Some((condition, _)) = [left, right].into_iter().find(|(_, of)| *of == Type::Condition) {
            return self.condition_as_operand(operator, condition.span);
        }
        let (span, operand) = (left.0.span.to(right.0.span), self.quote(right.0.span));
        let sign = operator.sign().map_or_else(|| self.quote(span), str::to_owned);
        let message = msg!("no-such-operation", sign = sign, left = left.1.name(), right = right.1.name());
        let is_member = left.1.member_at(0).join(&right.1).is_some();
        let help = match (&left.1, operator, &right.1) {
            (Type::Set(_), Operator::Add, Type::Set(_)) => Some(msg!("union-help")),
            (Type::Set(_), Operator::Add, _) if is_member => Some(msg!("add-to-set-help", member = operand)),
            (Type::Set(_), _, Type::Number) if left.0.span.start == left.0.span.end => Some(msg!("heap-is-a-set-help")),
            (Type::Set(_), Operator::Subtract | Operator::BitOr, _) if is_member => {
                Some(msg!("write-instead", text = format!("{{{operand}}}")))
            }
            (Type::List(_), Operator::Add, _) | (Type::Bag(_), Operator::Add | Operator::Subtract, _) if is_member => {
                Some(msg!("write-instead", text = format!("[{operand}]")))
            }
            (Type::List(_), Operator::Subtract, _) => Some(msg!("remove-from-list-help")),
            (Type::Word, _, Type::Number) | (Type::Number, _, Type::Word) => Some(msg!("word-and-number-help")),
            _ => None,
        };
        Problem { help, ..Problem::at(span, message) }
    }

    /// `member in whole`, where the whole is a value.
    pub(super) fn is_in(&mut self, member: TypedExpr, whole: TypedExpr, span: Span) -> Checked<TypedExpr> {
        if matches!(whole.1, Type::Word | Type::Grid) {
            self.joined_type(&Type::Word, &member.1, member.0.span)?;
            if whole.1 == Type::Word {
                return self.operation(Function::HasPart, vec![whole, member], Type::Condition, span);
            }
            let (count, _) = self.count_in(whole, member, span)?;
            let positive = (crate::lang::expr::Comparison::Greater, Expr { kind: ExprKind::Const(0), span });
            return Ok((Expr { kind: ExprKind::Compare(Box::new(count), vec![positive]), span }, Type::Condition));
        }
        let (set, shape) = self.members_of(whole)?;
        self.joined_type(&shape.member, &member.1, member.0.span)?;
        Ok((Expr { kind: ExprKind::In(Box::new(member.0), Box::new(set)), span }, Type::Condition))
    }
}
