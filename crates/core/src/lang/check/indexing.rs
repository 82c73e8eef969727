//! `a[i]`, `g[r, c]` and `a[i:j]`, to be read or to be set.

use super::{Checked, Checker, TypedExpr};
use crate::error::{Problem, Span};
use crate::lang::expr::{Expr, ExprKind};
use crate::lang::operation::Function;
use crate::lang::syntax::Node;
use crate::lang::types::Type;
use crate::msg;

/// The way from a value to one of its members, which may lie several levels deep.
#[derive(Default)]
pub(super) struct Path {
    pub indices: Vec<TypedExpr>,
    /// The type at each level, with the place in it where that is a tuple's and is written as a number.
    levels: Vec<(Type, Option<usize>)>,
}

impl Path {
    /// The type of the whole, once the member at the path's end has this type.
    pub fn whole_with(&self, member: Type) -> Type {
        self.levels.iter().rfold(member, |member, (whole, place)| match whole {
            Type::List(_) => Type::list(member),
            Type::Tuple(parts) => {
                let part =
                    |(at, part): (usize, &Type)| if place.is_none_or(|it| it == at) { &member } else { part }.clone();
                Type::Tuple(parts.iter().enumerate().map(part).collect())
            }
            _ => whole.clone(),
        })
    }

    /// A bag's members have no lasting places, and a grid's row is not one member.
    pub fn can_be_set(&self) -> bool {
        let grids = self.levels.iter().filter(|(whole, _)| *whole == Type::Grid).count();
        let letters = self.levels.iter().filter(|(whole, _)| matches!(whole, Type::Grid | Type::Word)).count();
        self.indices.len() == self.levels.len() + grids
            && letters <= 1
            && !self.levels.iter().any(|(whole, _)| matches!(whole, Type::Bag(_)))
    }
}

impl Checker<'_> {
    /// `a[i][j]` and `a[i, j]` are the same.
    #[inline(never)]
    pub(super) fn indexed(&mut self, mut whole: TypedExpr, indices: &[Node], span: Span) -> Checked<(TypedExpr, Path)> {
        self.reach(indices.len(), span)?;
        let (mut indices, mut path) = (self.values(indices)?.into_iter(), Path::default());
        while let Some(index) = indices.next() {
            let (of, mut place, mut own) = (whole.1.clone(), None, vec![index]);
            let member = match (&of, &own[0]) {
                (Type::Unknown, _) => continue,
                (Type::Grid, (_, Type::Tuple(_))) => {
                    let both = own.remove(0);
                    self.joined_type(&Type::place(), &both.1, both.0.span)?;
                    own = vec![self.part_of_tuple(both.clone(), 0)?, self.part_of_tuple(both, 1)?];
                    Type::Word
                }
                (Type::Grid, (_, Type::Unknown)) => return Ok((own.remove(0), path)),
                (Type::Grid, _) => {
                    own.extend(indices.next());
                    if own.len() == 1 {
                        whole = self.operation(Function::Rows, vec![whole], Type::list(Type::Word), span)?;
                    }
                    Type::Word
                }
                (Type::Tuple(parts), (Expr { kind: ExprKind::Const(index), span }, _)) => {
                    let from_front = if *index < 0 { index + parts.len() as i128 } else { *index };
                    place = usize::try_from(from_front).ok().filter(|&place| place < parts.len());
                    let outside = || msg!("index-out-of-range", index = *index, length = parts.len());
                    parts[place.ok_or_else(|| Problem::at(*span, outside()))?].clone()
                }
                (Type::Set(_), _) => return Err(self.not_indexed(&whole).help(msg!("index-of-set-help"))),
                (Type::Tuple(_), _) => {
                    of.member().ok_or_else(|| Problem::at(span, msg!("mixed-tuple", found = of.name())))?
                }
                _ => of.member().ok_or_else(|| self.not_indexed(&whole))?,
            };
            for (index, found) in &own {
                self.joined_type(&Type::Number, found, index.span)?;
            }
            path.indices.extend(own.iter().cloned());
            path.levels.push((of, place));
            whole = self.operation(Function::Index, [vec![whole], own].concat(), member, span)?;
        }
        Ok((whole, path))
    }

    pub(super) fn part_of_tuple(&mut self, tuple: TypedExpr, place: usize) -> Checked<TypedExpr> {
        let (span, result) = (tuple.0.span, tuple.1.member_at(place).clone());
        let index = (Expr { kind: ExprKind::Const(place as i128), span }, Type::Number);
        self.operation(Function::Index, vec![tuple, index], result, span)
    }

    #[cold]
    fn not_indexed(&self, (whole, of): &TypedExpr) -> Problem {
        Problem::at(whole.span, msg!("not-indexed", text = self.quote(whole.span), found = of.name()))
    }

    /// A slice of a bag or a tuple is a list.
    #[inline(never)]
    pub(super) fn sliced(&mut self, whole: &Node, parts: &[Option<Node>; 3], span: Span) -> Checked<TypedExpr> {
        let whole = self.value(whole)?;
        let mut arguments = vec![match whole.1 {
            Type::Unknown | Type::Word => whole,
            Type::List(_) | Type::Bag(_) | Type::Tuple(_) | Type::Grid => self.as_list(whole)?,
            Type::Set(_) => return Err(self.not_indexed(&whole).help(msg!("index-of-set-help"))),
            Type::Number | Type::Condition => return Err(self.not_indexed(&whole)),
        }];
        for part in parts.iter().flatten() {
            arguments.push((self.number(part)?, Type::Number));
        }
        let (written, result) = (parts.each_ref().map(Option::is_some), arguments[0].1.clone());
        self.operation(Function::Slice { written }, arguments, result, span)
    }
}
