//! The language's arithmetic on 128-bit whole numbers. Nothing wraps, and `//` and `%` are Python's.

use super::fault::FaultKind;
use super::primes;
use crate::lang::expr::{Aggregate, Builtin, Comparison, Operator};

type Value = Result<i128, FaultKind>;

#[inline(always)]
fn checked(value: Option<i128>) -> Value {
    match value {
        Some(value) => Ok(value),
        None => Err(FaultKind::Overflow),
    }
}

#[inline(always)]
pub(crate) fn apply(operator: Operator, a: i128, b: i128) -> Value {
    match operator {
        Operator::Add => checked(a.checked_add(b)),
        Operator::Subtract => checked(a.checked_sub(b)),
        Operator::Multiply => multiply(a, b),
        Operator::Divide => match divide(a, b)? {
            (quotient, 0) => Ok(quotient),
            _ => Err(FaultKind::Uneven(a, b)),
        },
        Operator::FloorDivide => Ok(divide(a, b)?.0),
        Operator::Remainder => Ok(divide(a, b)?.1),
        Operator::Power => power(a, b),
        Operator::BitAnd => Ok(a & b),
        Operator::BitOr => Ok(a | b),
        Operator::ShiftLeft if a == 0 => not_negative(b).map(|_| 0),
        Operator::ShiftLeft => multiply(a, power(2, not_negative(b)?)?),
        Operator::ShiftRight => Ok(a >> not_negative(b)?.min(127)),
        Operator::Append(written) => concatenate(a.signum(), absolute(a)?, not_negative(b)?, written.into()),
        Operator::Prepend => concatenate(a.signum(), not_negative(b)?, absolute(a)?, 0),
    }
}

#[inline(always)]
pub(crate) fn multiply(a: i128, b: i128) -> Value {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => Ok(i128::from(a) * i128::from(b)),
        _ => checked(a.checked_mul(b)),
    }
}

/// The quotient rounded down, and the remainder.
#[inline(always)]
pub(crate) fn divide(a: i128, b: i128) -> Result<(i128, i128), FaultKind> {
    // One machine instruction, where 128-bit division is a library call.
    if let (Ok(a), Ok(b @ 1..)) = (u64::try_from(a), u64::try_from(b)) {
        return Ok(((a / b).into(), (a % b).into()));
    }
    if b == 0 {
        return Err(FaultKind::DivisionByZero);
    }
    let (quotient, remainder) = (checked(a.checked_div(b))?, a % b);
    Ok(if remainder != 0 && (remainder < 0) != (b < 0) { (quotient - 1, remainder + b) } else { (quotient, remainder) })
}

pub(crate) fn power(base: i128, exponent: i128) -> Value {
    match (base, exponent) {
        (_, ..=-1) => Err(FaultKind::NegativePower),
        (2, 0..127) => Ok(1 << exponent),
        (-1..=1, 1..) => Ok(if exponent % 2 == 0 { base * base } else { base }),
        _ => checked(u32::try_from(exponent).ok().and_then(|exponent| base.checked_pow(exponent))),
    }
}

pub(crate) fn negate(value: i128) -> Value {
    checked(value.checked_neg())
}

fn absolute(value: i128) -> Value {
    checked(value.checked_abs())
}

fn not_negative(value: i128) -> Value {
    if value < 0 { Err(FaultKind::NegativeArgument(value)) } else { Ok(value) }
}

fn concatenate(sign: i128, left: i128, right: i128, least_width: u32) -> Value {
    if let (Ok(left), Ok(right), ..10) = (u64::try_from(left), u32::try_from(right), least_width) {
        let shift = 10_u64.pow((right.checked_ilog10().unwrap_or(0) + 1).max(least_width));
        let joined = i128::from(left) * i128::from(shift) + i128::from(right);
        return Ok(if sign < 0 { -joined } else { joined });
    }
    let shifted = multiply(left, power(10, length(right).max(least_width).into())?)?;
    let joined = checked(shifted.checked_add(right))?;
    Ok(if sign < 0 { -joined } else { joined })
}

fn length(value: i128) -> u32 {
    value.unsigned_abs().checked_ilog10().unwrap_or(0) + 1
}

/// The decimal digits, last first.
pub(crate) fn digits(value: i128) -> impl Iterator<Item = i128> {
    let shorter = |&rest: &u128| (rest >= 10).then_some(rest / 10);
    std::iter::successors(Some(value.unsigned_abs()), shorter).map(|rest| (rest % 10) as i128)
}

pub(crate) fn gcd(a: i128, b: i128) -> Value {
    let (mut a, mut b) = (absolute(a)?, absolute(b)?);
    while b != 0 {
        (a, b) = (b, divide(a, b)?.1);
    }
    Ok(a)
}

/// A built-in function of one argument, or the first step of one that takes several.
pub(crate) fn builtin_of_one(builtin: Builtin, value: i128) -> Value {
    match builtin {
        Builtin::Abs | Builtin::Gcd => absolute(value),
        Builtin::Min | Builtin::Max | Builtin::Xor => Ok(value),
        Builtin::Isqrt => match u64::try_from(value) {
            Ok(small) => Ok(small.isqrt().into()),
            Err(_) => value.checked_isqrt().ok_or(FaultKind::NegativeArgument(value)),
        },
        Builtin::Sqrt => match builtin_of_one(Builtin::Isqrt, value)? {
            root if root * root == value => Ok(root),
            _ => Err(FaultKind::UnevenRoot),
        },
        Builtin::IsPrime => primes::is_prime(value).map(i128::from),
        Builtin::Popcount => Ok(value.unsigned_abs().count_ones().into()),
        Builtin::DigitSum => Ok(digits(value).sum()),
        Builtin::Length => Ok(length(value).into()),
        Builtin::Reverse => {
            let reversed =
                digits(value).try_fold(0, |front, digit| checked(multiply(front, 10)?.checked_add(digit)))?;
            Ok(reversed * value.signum())
        }
    }
}

/// Takes one more argument into a function of several.
pub(crate) fn builtin_of_more(builtin: Builtin, so_far: i128, value: i128) -> Value {
    match builtin {
        Builtin::Min => Ok(so_far.min(value)),
        Builtin::Max => Ok(so_far.max(value)),
        Builtin::Gcd => gcd(so_far, value),
        _ => Ok(so_far ^ value),
    }
}

#[inline(always)]
pub(crate) fn aggregate(aggregate: Aggregate, heaps: &[i128]) -> Value {
    let mut heaps_in_order = heaps.iter().copied();
    match aggregate {
        Aggregate::Total => checked(heaps_in_order.try_fold(0, i128::checked_add)),
        Aggregate::Product if heaps.contains(&0) => Ok(0),
        Aggregate::Product => heaps_in_order.try_fold(1, multiply),
        Aggregate::Largest => Ok(heaps_in_order.max().unwrap_or(0)),
        Aggregate::NimSum => Ok(heaps_in_order.fold(0, |xor, heap| xor ^ heap)),
        Aggregate::Smallest => Ok(heaps_in_order.min().unwrap_or(0)),
    }
}

#[inline(always)]
pub(crate) fn compare(comparison: Comparison, a: i128, b: i128) -> bool {
    match comparison {
        Comparison::Equal => a == b,
        Comparison::NotEqual => a != b,
        Comparison::Less => a < b,
        Comparison::LessOrEqual => a <= b,
        Comparison::Greater => a > b,
        Comparison::GreaterOrEqual => a >= b,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn division_rounds_down_as_in_python() {
        for (a, b, expected) in
            [(7, 2, (3, 1)), (-7, 2, (-4, 1)), (7, -2, (-4, -1)), (-7, -2, (3, -1)), (-6, 2, (-3, 0))]
        {
            assert_eq!(divide(a, b).unwrap(), expected);
        }
        assert!(matches!(divide(i128::MIN, -1), Err(FaultKind::Overflow)));
    }

    #[test]
    fn digits_are_written_on_either_side() {
        assert_eq!(apply(Operator::Append(1), 12, 3).unwrap(), 123);
        assert_eq!(apply(Operator::Append(2), 12, 0).unwrap(), 1200);
        assert_eq!(apply(Operator::Append(0), -12, 34).unwrap(), -1234);
        assert_eq!(apply(Operator::Prepend, 12, 3).unwrap(), 312);
        assert_eq!(apply(Operator::Prepend, 0, 3).unwrap(), 30);
    }

    #[test]
    fn powers_never_wrap() {
        assert_eq!(power(-1, (1 << 100) + 1).unwrap(), -1);
        assert_eq!(power(0, 0).unwrap(), 1);
        assert!(matches!(power(2, 127), Err(FaultKind::Overflow)));
        assert!(matches!(power(9, 1 << 40), Err(FaultKind::Overflow)));
    }
}
