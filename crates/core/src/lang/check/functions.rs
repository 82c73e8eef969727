//! The built-in functions on collections.

use super::{Checked, Checker, TypedExpr};
use crate::error::{Problem, Span};
use crate::lang::eval::collections::BLANK;
use crate::lang::expr::{Builtin, Expr, ExprKind};
use crate::lang::operation::{Function, Reduction};
use crate::lang::syntax::Node;
use crate::lang::types::Type;
use crate::lang::words::CollectionFunction;
use crate::msg;

impl CollectionFunction {
    /// The least and the greatest number of arguments.
    fn arity(self) -> (usize, usize) {
        match self {
            Self::Set | Self::List | Self::Bag => (0, 1),
            Self::Subsets | Self::Grid | Self::Cells => (1, 2),
            Self::Count | Self::Neighbours | Self::Reachable | Self::Components => (2, 2),
            Self::Zip => (2, usize::MAX),
            _ => (1, 1),
        }
    }

    fn reduction(self) -> Option<Reduction> {
        Some(match self {
            Self::Sum => Reduction::Sum,
            Self::Any => Reduction::Any,
            Self::All => Reduction::All,
            Self::Sorted | Self::Bag => Reduction::Sorted,
            Self::Set => Reduction::Set,
            Self::List => Reduction::List,
            Self::Join => Reduction::Join,
            _ => return None,
        })
    }
}

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn call_on_collections(
        &mut self,
        function: CollectionFunction,
        name: Span,
        arguments: &[Node],
        span: Span,
    ) -> Checked<TypedExpr> {
        let (least, most) = function.arity();
        if !(least..=most).contains(&arguments.len()) {
            return Err(self.wrong_arity(name, arguments.len().clamp(least, most), arguments.len()));
        }
        let (expr, of) = match (function.reduction(), arguments) {
            (Some(Reduction::Set), []) => self.built(Vec::new(), Type::set, span)?,
            (Some(_), []) => self.built(Vec::new(), Type::list, span)?,
            (Some(reduction), [whole, ..]) => {
                let (set, of) = self.finite_members(whole)?;
                self.reduced_set(reduction, set, of, span)?
            }
            (None, _) => {
                let arguments = self.values(arguments)?;
                match arguments.iter().find(|(_, of)| *of == Type::Unknown) {
                    Some(unknown) => return Ok(unknown.clone()),
                    None => self.applied(function, arguments, span)?,
                }
            }
        };
        Ok((expr, if function == CollectionFunction::Bag { Type::bag(of.member_at(0).clone()) } else { of }))
    }

    fn applied(
        &mut self,
        function: CollectionFunction,
        mut arguments: Vec<TypedExpr>,
        span: Span,
    ) -> Checked<TypedExpr> {
        use CollectionFunction as Name;
        let (first, mut rest) = (arguments.remove(0), arguments);
        let (function, first, result) = match (function, &first.1, &rest[..]) {
            (Name::Count, _, _) => return self.count_in(first, rest.remove(0), span),
            (Name::Reversed, ..) => return self.reversed(first, span),
            (Name::Int, Type::Number | Type::Condition, _) => return Ok((first.0, Type::Number)),
            (Name::Str, Type::Word, _) => return Ok(first),
            (Name::Int, ..) => (Function::Int, self.expect(first, &Type::Word)?, Type::Number),
            (Name::Str, ..) => {
                self.model.types.letters.extend('0'..='9');
                (Function::Str, self.expect(first, &Type::Number)?, Type::Word)
            }
            (Name::Subsets, ..) => {
                self.expect_all(&rest, &Type::Number)?;
                let first = if matches!(first.1, Type::Set(_)) { first } else { self.as_list(first)? };
                let result = Type::list(Type::list(first.1.member_at(0).clone()));
                (Function::Subsets, first, result)
            }
            (Name::Enumerate, ..) => {
                let list = self.as_list(first)?;
                let places = self.indices(list.clone(), span)?;
                let places = self.reduced_set(Reduction::List, places, Type::Number, span)?;
                return self.applied(Name::Zip, vec![places, list], span);
            }
            (Name::Zip, ..) => {
                let first = self.as_list(first)?;
                rest = rest.into_iter().map(|list| self.as_list(list)).collect::<Checked<_>>()?;
                let parts = [&first].into_iter().chain(&rest).map(|(_, of)| of.member_at(0).clone()).collect();
                (Function::Zip, first, Type::list(Type::Tuple(parts)))
            }
            (Name::Grid, _, []) => (Function::Grid, self.expect(first, &Type::list(Type::Word))?, Type::Grid),
            (Name::Grid, ..) => {
                self.model.types.letters.insert(BLANK);
                self.expect_all(&rest, &Type::Number)?;
                (Function::Grid, self.expect(first, &Type::Number)?, Type::Grid)
            }
            (Name::Cells, ..) => {
                self.expect_all(&rest, &Type::Word)?;
                (Function::Cells, self.expect(first, &Type::Grid)?, Type::list(Type::place()))
            }
            (Name::Rows, ..) => (Function::Rows, self.expect(first, &Type::Grid)?, Type::list(Type::Word)),
            (Name::Columns, ..) => (Function::Columns, self.expect(first, &Type::Grid)?, Type::list(Type::Word)),
            (Name::Diagonals, ..) => (Function::Diagonals, self.expect(first, &Type::Grid)?, Type::list(Type::Word)),
            (Name::Neighbours | Name::Reachable, _, [(vertex, of)]) => {
                let result = Type::set(self.joined_type(&self.vertex_type(&first)?, of, vertex.span)?);
                (if function == Name::Reachable { Function::Reachable } else { Function::Neighbours }, first, result)
            }
            (Name::Components, ..) => {
                let within = self.as_set(rest.remove(0))?;
                let component = self.joined_type(&Type::set(self.vertex_type(&first)?), &within.1, within.0.span)?;
                rest.push(within);
                (Function::Components, first, Type::list(component))
            }
            _ => return self.length(first, span),
        };
        self.operation(function, [first].into_iter().chain(rest).collect(), result, span)
    }

    pub(super) fn expect(&self, (expr, found): TypedExpr, wanted: &Type) -> Checked<TypedExpr> {
        self.joined_type(wanted, &found, expr.span).map(|of| (expr, of))
    }

    fn expect_all(&self, values: &[TypedExpr], wanted: &Type) -> Checked<()> {
        values.iter().try_for_each(|(expr, found)| self.joined_type(wanted, found, expr.span).map(drop))
    }

    fn vertex_type(&self, (edges, of): &TypedExpr) -> Checked<Type> {
        let vertex = match of.member() {
            Some(Type::Unknown) => Some(Type::Unknown),
            Some(Type::Tuple(ends)) if ends.len() == 2 => ends[0].join(&ends[1]),
            Some(Type::List(end)) => Some(Type::clone(&end)),
            _ => None,
        };
        vertex
            .ok_or_else(|| Problem::at(edges.span, msg!("not-edges", text = self.quote(edges.span), found = of.name())))
    }

    pub(super) fn length(&mut self, whole: TypedExpr, span: Span) -> Checked<TypedExpr> {
        match (&whole.0.kind, &whole.1) {
            (_, Type::Number | Type::Condition) => Err(self.not_a_collection(&whole)),
            (_, Type::Grid) => self.reduced(Reduction::Len, whole, span),
            (ExprKind::Comprehension(each), _) if each.reduction == Reduction::List => {
                self.reduced(Reduction::Len, whole, span)
            }
            _ => self.operation(Function::Len, vec![whole], Type::Number, span),
        }
    }

    pub(super) fn count_in(&mut self, whole: TypedExpr, member: TypedExpr, span: Span) -> Checked<TypedExpr> {
        let of = whole.1.member().ok_or_else(|| self.not_a_collection(&whole))?;
        let arguments = vec![whole, self.expect(member, &of)?];
        if arguments[0].1 == Type::Grid {
            let places = self.operation(Function::Cells, arguments, Type::list(Type::place()), span)?;
            return self.length(places, span);
        }
        self.operation(Function::Count, arguments, Type::Number, span)
    }

    fn reversed(&mut self, whole: TypedExpr, span: Span) -> Checked<TypedExpr> {
        let whole = if whole.1 == Type::Word { whole } else { self.as_list(whole)? };
        let (result, step) = (whole.1.clone(), (Expr { kind: ExprKind::Const(-1), span }, Type::Number));
        self.operation(Function::Slice { written: [false, false, true] }, vec![whole, step], result, span)
    }

    /// A function on numbers that was given something else.
    #[inline(never)]
    pub(super) fn builtin_on_collections(
        &mut self,
        builtin: Builtin,
        mut arguments: Vec<TypedExpr>,
        span: Span,
    ) -> Checked<TypedExpr> {
        if let Some(unknown) = arguments.iter().find(|(_, of)| *of == Type::Unknown) {
            return Ok(unknown.clone());
        }
        let (is_collection, is_alone) = (arguments[0].1.member().is_some(), arguments.len() == 1);
        let reduction = match builtin {
            Builtin::Length if is_collection => return self.length(arguments.remove(0), span),
            Builtin::Reverse if is_collection => return self.reversed(arguments.remove(0), span),
            Builtin::Min if is_collection => Reduction::Min,
            Builtin::Max if is_collection => Reduction::Max,
            Builtin::Xor if is_collection && is_alone => Reduction::Xor,
            Builtin::Gcd if is_collection && is_alone => Reduction::Gcd,
            _ => return self.expect_all(&arguments, &Type::Number).map(|()| arguments.remove(0)),
        };
        let whole = if is_alone { arguments.remove(0) } else { self.built(arguments, Type::list, span)? };
        self.reduced(reduction, whole, span)
    }
}
