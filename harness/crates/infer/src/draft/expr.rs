//! Questions about the expressions that a statement holds.

use harness_spec::syntax::{Expr, ExprKind, Function, Operator};

/// The name, if the expression is nothing else.
pub fn as_name(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Field { name, .. } => Some(&name.text),
        _ => None,
    }
}

pub fn has_names(expr: &Expr) -> bool {
    expr.any(&|part| matches!(part, ExprKind::Field { .. }))
}

/// Near enough to weigh guesses by. The description itself decides exactly.
pub fn evaluate(expr: &Expr, value_of: &dyn Fn(&str) -> Option<f64>) -> Option<f64> {
    let value = |inner| evaluate(inner, value_of);
    Some(match &expr.kind {
        ExprKind::Number(number) => number.digits as f64 / 10_f64.powi(number.decimals as i32),
        ExprKind::Field { name, .. } => value_of(&name.text)?,
        ExprKind::Negate(inner) => -value(inner)?,
        ExprKind::Call(function, arguments) => match (function, &arguments[..]) {
            (Function::Abs | Function::Len, [only]) => value(only)?.abs(),
            (Function::Min, [left, right]) => value(left)?.min(value(right)?),
            (Function::Max, [left, right]) => value(left)?.max(value(right)?),
            _ => return None,
        },
        ExprKind::Binary(operator, left, right) => {
            let (left, right) = (value(left)?, value(right)?);
            match operator {
                Operator::Add => left + right,
                Operator::Sub => left - right,
                Operator::Mul => left * right,
                Operator::Div => left / right,
                Operator::Pow => left.powf(right),
                _ => return None,
            }
        }
        _ => return None,
    })
}

pub fn constant(expr: &Expr) -> Option<f64> {
    evaluate(expr, &|_| None)
}

/// The expression with each name replaced, if every name has a replacement.
pub fn substitute(expr: &Expr, replace: &mut dyn FnMut(&str) -> Option<Expr>) -> Option<Expr> {
    Some(match &expr.kind {
        ExprKind::Field { name, .. } => replace(&name.text)?,
        ExprKind::Negate(inner) => negated(substitute(inner, replace)?),
        ExprKind::Binary(operator, left, right) => {
            substitute(left, replace)?.with(*operator, substitute(right, replace)?)
        }
        // Bars around a name on this side of a bound mean a length, which the replacement already is.
        ExprKind::Call(Function::Abs, inner)
            if inner.iter().all(|inner| as_name(inner).is_some()) =>
        {
            substitute(inner.first()?, replace)?
        }
        ExprKind::Call(function, arguments) => {
            let arguments = arguments
                .iter()
                .map(|argument| substitute(argument, replace));
            Expr::call(*function, arguments.collect::<Option<_>>()?)
        }
        _ => expr.clone(),
    })
}

pub fn negated(expr: Expr) -> Expr {
    ExprKind::Negate(Box::new(expr)).into()
}

/// The sum, worked out if the expression is a plain integer.
pub fn plus(expr: Expr, step: i128) -> Expr {
    match &expr.kind {
        _ if step == 0 => expr,
        ExprKind::Number(number) if number.decimals == 0 => {
            Expr::integer(number.digits.saturating_add(step))
        }
        ExprKind::Negate(inner) if matches!(inner.kind, ExprKind::Number(_)) => {
            match plus((**inner).clone(), -step) {
                size if constant(&size) == Some(0.0) => size,
                size => negated(size),
            }
        }
        _ if step < 0 => expr.with(Operator::Sub, Expr::integer(-step)),
        _ => expr.with(Operator::Add, Expr::integer(step)),
    }
}

/// A constant with this many decimals, moved by so many of its last digit.
pub fn real(limit: &Expr, decimals: u32, step: i128) -> Option<Expr> {
    let scaled = (constant(limit)? * 10_f64.powi(decimals as i32)).round();
    (scaled.abs() < 9e18).then(|| Expr::real(scaled as i128 + step, decimals))
}
