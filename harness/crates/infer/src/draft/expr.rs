//! Questions about expressions as they are written, and the one evaluator of them.

use harness_spec::syntax::{Expr, ExprKind, Function, Number, Operator};

/// The name, if the expression is nothing else.
pub fn as_name(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Field { name, .. } => Some(&name.text),
        _ => None,
    }
}

/// Each name once, from left to right.
pub fn names(expr: &Expr) -> Vec<String> {
    let mut names = Vec::new();
    substitute(expr, &mut |name| {
        if !names.iter().any(|known| known == name) {
            names.push(name.to_owned());
        }
        Some(Expr::name(name))
    });
    names
}

pub fn has_names(expr: &Expr) -> bool {
    expr.any(&|part| matches!(part, ExprKind::Field { .. }))
}

/// What an expression may ask for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variable<'a> {
    Value(&'a str),
    Length(&'a str),
}

/// What an expression is worked out in: `i128` as a description does it, or `f64` to weigh guesses by.
pub trait Arithmetic: Copy + PartialOrd + Default {
    fn of(number: Number) -> Option<Self>;
    fn apply(self, operator: Operator, right: Self) -> Option<Self>;
}

impl Arithmetic for i128 {
    fn of(number: Number) -> Option<Self> {
        (number.decimals == 0).then_some(number.digits)
    }

    fn apply(self, operator: Operator, right: Self) -> Option<Self> {
        match operator {
            Operator::Add => self.checked_add(right),
            Operator::Sub => self.checked_sub(right),
            Operator::Mul => self.checked_mul(right),
            Operator::Div => self.checked_div_euclid(right),
            Operator::Rem => self.checked_rem_euclid(right),
            Operator::Pow => self.checked_pow(right.try_into().ok()?),
            _ => None,
        }
    }
}

impl Arithmetic for f64 {
    fn of(number: Number) -> Option<Self> {
        Some(number.digits as f64 / 10_f64.powi(number.decimals as i32))
    }

    fn apply(self, operator: Operator, right: Self) -> Option<Self> {
        match operator {
            Operator::Add => Some(self + right),
            Operator::Sub => Some(self - right),
            Operator::Mul => Some(self * right),
            Operator::Div => Some(self / right),
            Operator::Pow => Some(self.powf(right)),
            _ => None,
        }
    }
}

pub fn evaluate<'a, T: Arithmetic>(
    expr: &'a Expr,
    known: &dyn Fn(Variable<'a>) -> Option<T>,
) -> Option<T> {
    let value = |inner| evaluate(inner, known);
    let negative = |value: T| T::default().apply(Operator::Sub, value);
    let greater = |a: T, b: T| if a < b { b } else { a };
    let lesser = |a: T, b: T| if a < b { a } else { b };
    match &expr.kind {
        ExprKind::Number(number) => T::of(*number),
        ExprKind::Field { name, indexes } if indexes.is_empty() => {
            known(Variable::Value(&name.text))
        }
        ExprKind::Negate(inner) => negative(value(inner)?),
        ExprKind::Binary(operator, left, right) => value(left)?.apply(*operator, value(right)?),
        ExprKind::Call(Function::Len, arguments) => {
            known(Variable::Length(as_name(arguments.first()?)?))
        }
        ExprKind::Call(function, arguments) => {
            let values = arguments.iter().map(value).collect::<Option<Vec<T>>>()?;
            match (function, &values[..]) {
                (Function::Abs, &[only]) => Some(greater(only, negative(only)?)),
                (Function::Min, _) => values.into_iter().reduce(lesser),
                (Function::Max, _) => values.into_iter().reduce(greater),
                _ => None,
            }
        }
        _ => None,
    }
}

/// In a statement, the name of a text stands for its length too.
pub fn estimate(expr: &Expr, value_of: &dyn Fn(&str) -> Option<f64>) -> Option<f64> {
    evaluate(expr, &|(Variable::Value(name) | Variable::Length(name))| {
        value_of(name)
    })
}

/// The 2 and the -1 of `2 * n - 1`, if the expression is of that kind.
pub fn linear(expr: &Expr) -> Option<(i64, i64)> {
    let [at_zero, at_one, at_two] = [0.0, 1.0, 2.0].map(|value| estimate(expr, &|_| Some(value)));
    let (plus, times) = (at_zero?, at_one? - at_zero?);
    let is_whole = [times, plus]
        .iter()
        .all(|it| it.fract() == 0.0 && it.abs() < 1e9);
    (is_whole && at_two? == 2.0 * times + plus).then_some((times as i64, plus as i64))
}

pub fn constant(expr: &Expr) -> Option<f64> {
    evaluate(expr, &|_| None)
}

/// The expression with each name replaced, if every name has a replacement.
pub fn substitute(expr: &Expr, replace: &mut dyn FnMut(&str) -> Option<Expr>) -> Option<Expr> {
    Some(match &expr.kind {
        ExprKind::Field { name, indexes } if indexes.is_empty() => replace(&name.text)?,
        ExprKind::Field { name, indexes } => {
            let indexes = indexes.iter().map(|index| substitute(index, replace));
            let indexes = indexes.collect::<Option<_>>()?;
            Expr::element(as_name(&replace(&name.text)?)?, indexes)
        }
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
        ExprKind::Binary(Operator::Sub, left, right)
            if matches!(right.kind, ExprKind::Number(Number { decimals: 0, .. })) =>
        {
            let taken = evaluate::<i128>(right, &|_| None).unwrap_or_default();
            plus((**left).clone(), step.saturating_sub(taken))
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
