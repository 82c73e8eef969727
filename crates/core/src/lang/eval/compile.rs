//! From expressions to closures.

use std::sync::atomic::AtomicI64;
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::arithmetic::{self, apply, compare};
use super::fault::{Fault, FaultKind};
use super::fold::ConstantFolder;
use super::frame::{Account, Asked, Frame};
use super::sets::SetCode;
use crate::error::{Halt, Span};
use crate::game::Value;
use crate::lang::Rules;
use crate::lang::expr::{Comparison, Expr, ExprKind, Operator, SetKind, Slot, Term};
use crate::lang::model::Model;
use crate::lang::store::Store;
use crate::limits::Budget;

/// A compiled expression. The commonest leaves need no call.
#[derive(Clone)]
pub(crate) enum Code {
    Const(i128),
    Var(Slot),
    Heap,
    NamedHeap(usize),
    Closure(Arc<dyn Fn(&mut Frame) -> i128 + Send + Sync>),
}

pub(super) fn closure(body: impl Fn(&mut Frame) -> i128 + Send + Sync + 'static) -> Code {
    Code::Closure(Arc::new(body))
}

impl Code {
    /// The value, which means nothing if the frame has a fault afterwards.
    #[inline(always)]
    pub fn run(&self, frame: &mut Frame) -> i128 {
        match self {
            Code::Const(value) => *value,
            Code::Var(slot) => frame.slots[*slot],
            Code::Heap => frame.heap,
            Code::NamedHeap(index) => frame.heaps[*index],
            Code::Closure(body) => body(frame),
        }
    }

    /// The cell of a collection.
    #[inline(always)]
    pub fn cell(&self, frame: &mut Frame) -> i64 {
        self.run(frame) as i64
    }

    /// The value, which is to be a member of a collection.
    #[inline(always)]
    pub(super) fn member(&self, frame: &mut Frame, span: Span) -> i64 {
        let value = self.run(frame);
        frame.member(value, span)
    }

    #[inline(always)]
    pub fn holds(&self, frame: &mut Frame) -> bool {
        self.run(frame) != 0 && !frame.failed()
    }

    #[inline]
    pub fn value(&self, frame: &mut Frame) -> Result<i128, Fault> {
        let value = self.run(frame);
        frame.finish(value)
    }
}

/// Compiles the expressions of one set of rules, and each of their `let`s only once.
pub(crate) struct Compiler {
    rules: Rules,
    pub(super) budget: Budget,
    pub(super) store: Arc<Store>,
    account: Arc<Account>,
    pub(super) cache_sites: AtomicI64,
    functions: Vec<OnceLock<Code>>,
    pub(super) sets: Vec<OnceLock<Arc<SetCode>>>,
    pub(super) function_parameters: Vec<OnceLock<Vec<Slot>>>,
    pub(super) set_parameters: Vec<OnceLock<Vec<Slot>>>,
}

fn unset<T>(count: usize) -> Vec<OnceLock<T>> {
    (0..count).map(|_| OnceLock::new()).collect()
}

impl Compiler {
    pub fn new(rules: &Rules, budget: &Budget) -> Arc<Self> {
        Self::with_store(rules, rules.value_store(budget).clone(), budget)
    }

    pub fn with_store(rules: &Rules, store: Arc<Store>, budget: &Budget) -> Arc<Self> {
        let (functions, sets) = (rules.model().functions.len(), rules.model().sets.len());
        Arc::new(Self {
            rules: rules.clone(),
            budget: budget.clone(),
            account: Arc::new(Account::new(budget, &store)),
            store,
            cache_sites: AtomicI64::new(0),
            functions: unset(functions),
            sets: unset(sets),
            function_parameters: unset(functions),
            set_parameters: unset(sets),
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn model(&self) -> &Model {
        self.rules.model()
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn store(&self) -> &Arc<Store> {
        &self.store
    }

    pub fn frame<'t>(&self) -> Frame<'t> {
        Frame::new(self.model().slot_names.len(), self.rules.written_length(), self.account.clone())
    }

    /// The cell of a set of positions, each of the type [`Model::position_type`].
    pub fn set_of_positions<'a>(&self, positions: impl Iterator<Item = &'a [i128]>) -> Result<i128, FaultKind> {
        let (of, mut members) = (self.model().position_type(), Vec::new());
        for heaps in positions {
            let cells: Vec<i64> =
                heaps.iter().map(|&heap| heap.try_into()).collect::<Result<_, _>>().map_err(|_| FaultKind::Overflow)?;
            members.push(if of == *self.model().types.heap(0) && cells.len() == 1 {
                cells[0]
            } else {
                self.store.sequence_cell(&cells)
            });
        }
        Ok(self.store.set_cell(&self.store.universe(&of), &mut members, 0).into())
    }

    /// The cell of a value that was read for a field of a judge's input.
    pub fn cell_of_field(&self, field: usize, value: &Value) -> i128 {
        self.store.cell(&self.model().types.parameters[field], value).unwrap_or(0).into()
    }

    /// The value of an expression that reads neither parameters nor the position, and has no fault.
    pub fn constant_value(&self, expr: &Expr) -> Option<i128> {
        ConstantFolder::new(self, None).folded(expr).ok()?.constant()
    }

    /// Folds what does not depend on parameters, then compiles.
    pub fn fold_and_compile(&self, expr: &Expr) -> Result<Code, Halt> {
        Ok(self.compile(&ConstantFolder::new(self, None).folded(expr)?))
    }

    pub fn compile_all(&self, exprs: &[Expr]) -> Vec<Code> {
        exprs.iter().map(|expr| self.compile(expr)).collect()
    }

    pub fn compile(&self, expr: &Expr) -> Code {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Const(value) => Code::Const(*value),
            ExprKind::Var(slot) => Code::Var(*slot),
            ExprKind::Heap => Code::Heap,
            ExprKind::OnlyHeap => closure(move |frame| match frame.heaps[..] {
                [only] => only,
                _ => frame.fail(FaultKind::NeedsOneHeap(frame.heaps.len()), span),
            }),
            ExprKind::Other => closure(move |frame| match frame.heaps.len() {
                2 => frame.heaps[1 - frame.touched],
                count => frame.fail(FaultKind::NeedsTwoHeaps(count), span),
            }),
            &ExprKind::NamedHeap(index) => Code::NamedHeap(index),
            &ExprKind::Memory(index) => closure(move |frame| frame.memory[index]),
            &ExprKind::Aggregate(aggregate) => {
                closure(move |frame| frame.unwrap_or_fail(arithmetic::aggregate(aggregate, &frame.heaps), span))
            }
            ExprKind::Negate(operand) => unary(self.compile(operand), span, arithmetic::negate),
            ExprKind::Not(operand) => unary(self.compile(operand), span, |value| Ok((value == 0).into())),
            ExprKind::Chain(first, links) => self.chain(first, links, span),
            ExprKind::Compare(first, links) if expr.children().into_iter().any(Expr::has_root) => {
                self.exact_comparisons(first, links, span)
            }
            ExprKind::Compare(first, links) => self.comparisons(first, links),
            ExprKind::And(parts) => {
                let parts = self.compile_all(parts);
                closure(move |frame| parts.iter().all(|part| part.holds(frame)).into())
            }
            ExprKind::Or(parts) => {
                let parts = self.compile_all(parts);
                closure(move |frame| parts.iter().any(|part| part.run(frame) != 0 || frame.failed()).into())
            }
            ExprKind::If(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|part| self.compile(part));
                closure(move |frame| if condition.holds(frame) { then.run(frame) } else { otherwise.run(frame) })
            }
            ExprKind::In(member, set) => {
                if let SetKind::Of(whole, of) = &set.kind {
                    return self.contains(self.compile(member), whole, of);
                }
                let (member, set) = (self.compile(member), self.compile_set(set));
                closure(move |frame| {
                    let member = member.run(frame);
                    let found = set.contains(member, frame);
                    false_without_value(found, frame)
                })
            }
            &ExprKind::Builtin(builtin, ref arguments) => {
                let arguments = self.compile_all(arguments);
                closure(move |frame| {
                    let mut result = arithmetic::builtin_of_one(builtin, arguments[0].run(frame));
                    for argument in &arguments[1..] {
                        result =
                            result.and_then(|so_far| arithmetic::builtin_of_more(builtin, so_far, argument.run(frame)));
                    }
                    frame.unwrap_or_fail(result, span)
                })
            }
            ExprKind::SetMin(set) | ExprKind::SetMax(set) => {
                let (set, end) = (self.compile_set(set), usize::from(matches!(expr.kind, ExprKind::SetMax(_))));
                closure(move |frame| {
                    set.ends(frame).map_or_else(|| frame.fail(FaultKind::EmptySet, span), |ends| ends[end])
                })
            }
            ExprKind::Floor(inner) => self.rounded(inner, false),
            ExprKind::Ceil(inner) => self.rounded(inner, true),
            ExprKind::Call(function, arguments) => self.call(*function, arguments, span),
            ExprKind::Term(term) => self.term(term, span),
            ExprKind::Operation(operation) => self.compile_operation(expr, operation),
            ExprKind::Comprehension(each) => self.compile_comprehension(expr, each),
        }
    }

    fn chain(&self, first: &Expr, links: &[(Operator, Expr)], span: Span) -> Code {
        let first = self.compile(first);
        if let [(operator, second)] = links {
            let second = self.compile(second);
            // One closure for each common operator, so that `apply` is inlined without its match.
            macro_rules! specialised {
                ($($name:ident),*) => {
                    match *operator {
                        $(Operator::$name => binary(first, second, span, |a, b| apply(Operator::$name, a, b)),)*
                        operator => binary(first, second, span, move |a, b| apply(operator, a, b)),
                    }
                };
            }
            return specialised!(Add, Subtract, Multiply, FloorDivide, Remainder);
        }
        let links: Vec<_> = links.iter().map(|(operator, operand)| (*operator, self.compile(operand))).collect();
        closure(move |frame| {
            let mut value = first.run(frame);
            for (operator, operand) in &links {
                let result = apply(*operator, value, operand.run(frame));
                value = frame.unwrap_or_fail(result, span);
            }
            value
        })
    }

    fn comparisons(&self, first: &Expr, links: &[(Comparison, Expr)]) -> Code {
        let first = self.compile(first);
        if let [(comparison, right)] = links {
            let right = self.compile(right);
            macro_rules! specialised {
                ($($name:ident),*) => {
                    match comparison {
                        $(Comparison::$name => closure(move |frame| {
                            let holds = compare(Comparison::$name, first.run(frame), right.run(frame));
                            false_without_value(holds, frame)
                        }),)*
                    }
                };
            }
            return specialised!(Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual);
        }
        let links: Vec<_> = links.iter().map(|(comparison, operand)| (*comparison, self.compile(operand))).collect();
        closure(move |frame| {
            let mut left = first.run(frame);
            let holds = links.iter().all(|(comparison, operand)| {
                let right = operand.run(frame);
                compare(*comparison, std::mem::replace(&mut left, right), right)
            });
            false_without_value(holds, frame)
        })
    }

    fn call(&self, index: usize, arguments: &[Expr], span: Span) -> Code {
        let function = &self.model().functions[index];
        let body = self.functions[index].get_or_init(|| match self.fold_and_compile(&function.body) {
            // A collection that depends on parameters is made once for each game.
            Ok(body @ Code::Closure(_)) if arguments.is_empty() && function.result.member().is_some() => {
                self.cached(&function.body, body)
            }
            body => body.unwrap_or_else(|halt| failing(halt, span)),
        });
        if let (Code::Const(_), []) = (body, arguments) {
            return body.clone();
        }
        let (body, slots, arguments) = (body.clone(), function.arguments.clone(), self.compile_all(arguments));
        closure(move |frame| {
            // An argument may call this same function, so all are computed before any is stored.
            let values: SmallVec<[i128; 4]> = arguments.iter().map(|argument| argument.run(frame)).collect();
            for (&slot, value) in slots.iter().zip(values) {
                frame.slots[slot] = value;
            }
            frame.within_call(span, |frame| body.run(frame)).unwrap_or(0)
        })
    }

    fn term(&self, term: &Term, span: Span) -> Code {
        let ask = move |asked: Asked, frame: &mut Frame| {
            if frame.failed() {
                return 0;
            }
            let answer = match &mut frame.terms {
                Some(terms) => terms.value(asked, &frame.heaps, &frame.memory),
                None => Err(FaultKind::Unsettled),
            };
            frame.unwrap_or_fail(answer, span)
        };
        let asked = match *term {
            Term::WinsBy { player, ref moves, exactly, after_slip } => {
                let moves = self.compile(moves);
                return closure(move |frame| {
                    ask(Asked::WinsBy { player, moves: moves.run(frame), exactly, after_slip }, frame)
                });
            }
            Term::Wins(player) => Asked::Wins(player),
            Term::Draw => Asked::Draw,
            Term::MovesToWin => Asked::MovesToWin,
            Term::WinningMoves => Asked::WinningMoves,
            Term::WinningFirstMoves => Asked::WinningFirstMoves,
            Term::Grundy => Asked::Grundy,
            Term::Score => Asked::Score,
        };
        closure(move |frame| ask(asked, frame))
    }
}

/// Stands for a `let` that could not be worked out: whoever uses it gets the reason.
pub(super) fn failing(halt: Halt, span: Span) -> Code {
    closure(move |frame| frame.fail(FaultKind::Halt(halt.clone()), span))
}

fn unary(operand: Code, span: Span, operation: fn(i128) -> Result<i128, FaultKind>) -> Code {
    closure(move |frame| {
        let result = operation(operand.run(frame));
        frame.unwrap_or_fail(result, span)
    })
}

fn binary(
    left: Code,
    right: Code,
    span: Span,
    operation: impl Fn(i128, i128) -> Result<i128, FaultKind> + Send + Sync + 'static,
) -> Code {
    closure(move |frame| {
        let result = operation(left.run(frame), right.run(frame));
        frame.unwrap_or_fail(result, span)
    })
}

/// A drawn start has no `moves_to_win`, and any comparison with it is false.
#[inline]
pub(super) fn false_without_value(holds: bool, frame: &mut Frame) -> i128 {
    (!frame.has_no_value() && holds).into()
}
