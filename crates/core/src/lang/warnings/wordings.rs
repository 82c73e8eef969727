//! Wordings that often mean something else to their author: a rule read as the title, a rounded root, `once` with `for`,
//! two moves with no comma.

use super::{Review, walk};
use crate::error::{Problem, Span};
use crate::game::{EndingResult, Outcome};
use crate::lang::Rules;
use crate::lang::eval::reads::Parts;
use crate::lang::expr::{Builtin, Comparison, Expr, ExprKind, Operator};
use crate::lang::misreading::Misreading;
use crate::msg;

pub(super) fn misread_lines(rules: &Rules) -> Vec<Problem> {
    let model = rules.model();
    let ends_in_win = model.endings.iter().all(|ending| ending.result == EndingResult::ForMover(Outcome::Win));
    let warning = |Misreading { problem, reach, .. }: &Misreading| match problem.message.key() {
        "misere" if model.stuck != EndingResult::default() || !ends_in_win => None,
        "misere" if !model.endings.is_empty() => Some(problem.clone().help(msg!("misere-ending-help"))),
        "missing-colon" if reach.is_none() => {
            Some(Problem { message: msg!("warning-read-as-title"), ..problem.clone() })
        }
        // Further down, a line that was accepted uses the keyword as a name.
        "missing-colon" => None,
        _ => Some(problem.clone()),
    };
    rules.document.misreadings.iter().filter_map(warning).collect()
}

pub(super) fn check(review: &Review) -> Vec<Problem> {
    let model = review.model;
    let once = model.moves.iter().filter(|written| written.once.is_some() && !written.loops.is_empty());
    let mut problems: Vec<_> =
        once.map(|written| Problem::at(written.span, msg!("warning-once")).help(msg!("warning-once-fix"))).collect();
    problems.extend(model.moves.iter().flat_map(|written| &written.actions).filter_map(|it| joined(review, it.span)));

    let mut parts = model.starts.iter().fold(Parts::of_play(model), Parts::with_start);
    parts = model.questions.iter().fold(parts, Parts::with_question);
    for expr in parts.exprs.into_iter().chain(model.functions.iter().map(|function| &function.body)) {
        walk(expr, &mut |part| {
            if let ExprKind::Compare(first, links) = &part.kind {
                let lefts = [&**first].into_iter().chain(links.iter().map(|(_, right)| right));
                let sides =
                    lefts.zip(links).flat_map(|(left, (sign, right))| [(left, *sign), (right, sign.mirrored())]);
                problems.extend(sides.filter_map(|(side, sign)| rounded_root(review, side, sign)));
            }
            true
        });
    }
    problems
}

/// `+1*2`, which adds 2: nobody writes arithmetic on small numbers for its value.
fn joined(review: &Review, action: Span) -> Option<Problem> {
    const SIGNS: [char; 9] = ['+', '-', '*', '/', ':', 'x', 'х', '×', '÷'];
    let is_number = |text: &str| (1..=2).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
    let text = review.rules.text_at(action).replace(' ', "");
    let mut moves = Vec::new();
    let mut rest = &text[..];
    while !rest.is_empty() {
        let number = rest.strip_prefix("//").or_else(|| rest.strip_prefix(SIGNS))?;
        let after = number.trim_start_matches(|it: char| it.is_ascii_digit());
        moves.push(is_number(&number[..number.len() - after.len()]).then_some(&rest[..rest.len() - after.len()])?);
        rest = after;
    }
    // `*2+1` and `*3//2` say what no shorter move does.
    let is_one_step = moves.first()?.starts_with(['+', '-']) || moves.iter().all(|each| each.starts_with('*'));
    (moves.len() > 1 && is_one_step).then(|| {
        Problem::at(action, msg!("warning-joined-moves", text = review.quote(action)))
            .help(msg!("warning-joined-moves-fix", moves = moves.join(", ")))
    })
}

/// An `isqrt` on the left of this sign, if the exact root could give another result.
fn rounded_root(review: &Review, side: &Expr, sign: Comparison) -> Option<Problem> {
    let mut roots = Vec::new();
    let is_shifted_only = summed_roots(review, side, &mut roots)?;
    let root = roots.first()?;
    let is_unchanged =
        roots.len() == 1 && is_shifted_only && matches!(sign, Comparison::Less | Comparison::GreaterOrEqual);
    let argument = review.quote(root.children()[0].span);
    (!is_unchanged).then(|| {
        Problem::at(root.span, msg!("warning-rounded-root", text = review.quote(root.span)))
            .help(msg!("warning-rounded-root-fix", argument = argument))
    })
}

/// Gathers the roots of a sum of multiples, and says whether they are only added to. `None` for a form that needs a
/// whole root, such as `isqrt(x) ** 2` or `isqrt(x) % 2`.
fn summed_roots<'e>(review: &'e Review, expr: &'e Expr, roots: &mut Vec<&'e Expr>) -> Option<bool> {
    match &expr.kind {
        ExprKind::Builtin(Builtin::Isqrt, _) => roots.push(expr),
        ExprKind::Call(function, _) if roots.is_empty() => {
            let body = &review.model.functions[*function].body;
            roots.extend(matches!(body.kind, ExprKind::Builtin(Builtin::Isqrt, _)).then_some(body));
        }
        ExprKind::Chain(first, links) => {
            let before = roots.len();
            let mut is_shifted_only = summed_roots(review, first, roots)?;
            for (operator, operand) in links {
                let on_left = roots.len();
                is_shifted_only &= summed_roots(review, operand, roots)?;
                match (operator, on_left > before, roots.len() > on_left) {
                    (_, false, false) | (Operator::Add, ..) | (Operator::Subtract, _, false) => {}
                    (Operator::Subtract, ..)
                    | (Operator::Multiply, true, false)
                    | (Operator::Multiply, false, true) => is_shifted_only = false,
                    _ => return None,
                }
            }
            return Some(is_shifted_only);
        }
        _ => {}
    }
    Some(true)
}
