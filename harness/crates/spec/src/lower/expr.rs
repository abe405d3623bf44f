//! Lowers expressions, and checks that numbers, words and conditions are not mixed up.

use std::ops::Range;

use harness_walk::model::{Column, Expr, Fold, Kind, Op, Spelling, VarId};

use super::names::Visible;
use super::{Lowered, Lowerer};
use crate::errors::{Fault, Sort};
use crate::syntax::{self, ExprKind, Function, Name, Operator};

#[derive(Clone)]
pub struct Typed {
    pub expr: Expr,
    pub ty: Type,
    pub span: Range<usize>,
}

#[derive(Clone, PartialEq)]
pub enum Type {
    /// Scaled by ten to this power.
    Number(u32),
    Truth,
    /// One of this variable's words.
    Word(VarId),
    Text(String),
    Big(VarId),
    /// Many values, which only a function can take.
    Column(Box<Column>),
}

impl Lowerer {
    /// An expression that must have a value on every row, so that `previous` has no place in it.
    pub(super) fn value(&self, expr: &syntax::Expr) -> Lowered<Typed> {
        if expr.any(&|part| matches!(part, ExprKind::Call(Function::Previous, _))) {
            return Err(Fault::BadArguments(Function::Previous).at(&expr.span.0));
        }
        self.typed(expr)
    }

    pub(super) fn integer(&self, expr: &syntax::Expr) -> Lowered<Expr> {
        self.whole(self.value(expr)?)
    }

    pub(super) fn typed(&self, written: &syntax::Expr) -> Lowered<Typed> {
        let span = written.span.0.clone();
        let (expr, ty) = match &written.kind {
            ExprKind::Unknown => return Err(Fault::UnknownBound.at(&span)),
            ExprKind::Number(number) => (Expr::Num(number.digits), Type::Number(number.decimals)),
            ExprKind::Text(text) => (Expr::Num(0), Type::Text(text.clone())),
            ExprKind::Field { name, indexes } => {
                self.read(self.column(name, indexes, &span)?, &span)?
            }
            ExprKind::Call(function, arguments) => self.call(*function, arguments, &span)?,
            ExprKind::Negate(inner) => {
                let (expr, decimals) = self.number(self.typed(inner)?)?;
                (Expr::Num(0).with(Op::Sub, expr), Type::Number(decimals))
            }
            ExprKind::Not(inner) => (
                self.truth(self.typed(inner)?)?.with(Op::Lt, Expr::Num(1)),
                Type::Truth,
            ),
            ExprKind::Factorial(inner) => {
                let expr = self.whole(self.typed(inner)?)?;
                (expr.with(Op::Factorial, Expr::Num(0)), Type::Number(0))
            }
            ExprKind::Binary(operator, left, right) => {
                let joined = self.binary(*operator, left, right)?;
                (joined.expr, joined.ty)
            }
        };
        Ok(Typed { expr, ty, span })
    }

    fn binary(
        &self,
        operator: Operator,
        left: &syntax::Expr,
        right: &syntax::Expr,
    ) -> Lowered<Typed> {
        let first = self.typed(left)?;
        match &left.kind {
            // `a < b < c` means `a < b && b < c`.
            ExprKind::Binary(before, _, middle) if before.compares() && operator.compares() => {
                let second =
                    self.combine(operator.into(), self.typed(middle)?, self.typed(right)?)?;
                self.combine(Op::And, first, second)
            }
            _ => self.combine(operator.into(), first, self.typed(right)?),
        }
    }

    fn column(
        &self,
        name: &Name,
        indexes: &[syntax::Expr],
        span: &Range<usize>,
    ) -> Lowered<Column> {
        let Visible { var, level } = self.resolve(name)?;
        if level + indexes.len() > self.model.vars[var].scope.repeats.len() {
            return Err(Fault::TooManyIndexes.at(span));
        }
        let indexes = indexes.iter().map(|index| self.whole(self.typed(index)?));
        Ok(Column {
            var,
            level,
            indexes: indexes.collect::<Lowered<_>>()?,
            fold: Fold::Item,
            needle: Expr::Num(0),
        })
    }

    /// The one value that a column comes to, or else the column itself.
    fn read(&self, column: Column, span: &Range<usize>) -> Lowered<(Expr, Type)> {
        let depth = self.model.vars[column.var].scope.repeats.len() - column.level;
        let ty = self.type_of(column.var);
        match ty {
            _ if depth == 0 => Ok((Expr::Var(column.var), ty)),
            Type::Big(_) => Err(Fault::BigInExpression.at(span)),
            _ if column.indexes.len() < depth => Ok((Expr::Num(0), Type::Column(Box::new(column)))),
            _ => Ok((Expr::Column(Box::new(column)), ty)),
        }
    }

    /// `previous(x)` is the element of x's column that comes before this row's.
    fn previous(&self, arguments: &[syntax::Expr], span: &Range<usize>) -> Lowered<(Expr, Type)> {
        let misused = || Fault::BadArguments(Function::Previous).at(span);
        let [
            syntax::Expr {
                kind: ExprKind::Field { name, indexes },
                ..
            },
        ] = arguments
        else {
            return Err(misused());
        };
        let mut column = self.column(name, indexes, span)?;
        column.level = column.level.checked_sub(1).ok_or_else(misused)?;
        let id = self.scope.repeats[column.level];
        if self.model.vars[column.var].scope.branches != self.model.repeats[id].scope.branches {
            return Err(misused());
        }
        column
            .indexes
            .insert(0, Expr::Row(id).with(Op::Sub, Expr::Num(1)));
        self.read(column, span)
    }

    fn type_of(&self, var: VarId) -> Type {
        match self.model.vars[var].kind {
            Kind::Number { decimals, .. } | Kind::Derived { decimals } => Type::Number(decimals),
            Kind::Count => Type::Number(0),
            Kind::Words(_) => Type::Word(var),
            Kind::Big(_) => Type::Big(var),
        }
    }

    fn call(
        &self,
        function: Function,
        arguments: &[syntax::Expr],
        span: &Range<usize>,
    ) -> Lowered<(Expr, Type)> {
        if function == Function::Previous {
            return self.previous(arguments, span);
        }
        let misused = || Fault::BadArguments(function).at(span);
        let arguments = arguments.iter().map(|argument| self.typed(argument));
        let arguments = arguments.collect::<Lowered<Vec<_>>>()?;
        let (first, rest) = arguments.split_first().ok_or_else(misused)?;
        let zero = || Expr::Num(0);
        let folded = |column: &Column, fold, needle| {
            Expr::Column(Box::new(Column {
                fold,
                needle,
                ..column.clone()
            }))
        };
        let fold_numbers = |column: &Column, fold| {
            let (_, decimals) = self.number(Typed {
                ty: self.type_of(column.var),
                ..first.clone()
            })?;
            Ok((folded(column, fold, zero()), Type::Number(decimals)))
        };
        let combine_all = |op| {
            let all = rest.iter().try_fold(first.clone(), |left, right| {
                self.combine(op, left, right.clone())
            })?;
            Ok((all.expr, all.ty))
        };
        match (function, &first.ty, rest) {
            (Function::Len, Type::Column(column), []) => {
                Ok((folded(column, Fold::Len, zero()), Type::Number(0)))
            }
            (Function::Count, Type::Column(column), [needle]) => {
                let needle = self.value_of(column.var, needle.clone())?;
                Ok((folded(column, Fold::Count, needle), Type::Number(0)))
            }
            (Function::Sum, Type::Column(column), []) => fold_numbers(column, Fold::Sum),
            (Function::Min, Type::Column(column), []) => fold_numbers(column, Fold::Min),
            (Function::Max, Type::Column(column), []) => fold_numbers(column, Fold::Max),
            (Function::Abs, _, []) => {
                let (expr, decimals) = self.number(first.clone())?;
                Ok((expr.with(Op::Distance, zero()), Type::Number(decimals)))
            }
            (Function::Prime, _, []) => Ok((
                self.whole(first.clone())?.with(Op::Prime, zero()),
                Type::Truth,
            )),
            (Function::Min, _, [_, ..]) => combine_all(Op::Min),
            (Function::Max, _, [_, ..]) => combine_all(Op::Max),
            (Function::Gcd, _, [_, ..]) => combine_all(Op::Gcd),
            _ => Err(misused()),
        }
    }

    /// One whole string, or a text in quotes.
    fn spelling(&self, value: &Typed) -> Option<Spelling> {
        match &value.ty {
            Type::Text(text) => Some(Spelling::Text(text.clone())),
            Type::Column(column) => {
                let depth = self.model.vars[column.var].scope.repeats.len() - column.level;
                let is_string =
                    self.model.is_letter(column.var) && column.indexes.len() + 1 == depth;
                let whole = Column {
                    fold: Fold::Len,
                    ..(**column).clone()
                };
                is_string.then(|| Spelling::String(Expr::Column(Box::new(whole))))
            }
            _ => None,
        }
    }

    fn combine(&self, op: Op, left: Typed, right: Typed) -> Lowered<Typed> {
        let span = left.span.start..right.span.end;
        let compares = op.mirrored().is_some();
        let (left, right, ty) = match (op, &left.ty, &right.ty) {
            (Op::And | Op::Or, ..) => (self.truth(left)?, self.truth(right)?, Type::Truth),
            (_, &Type::Word(var), _) if compares => {
                (left.expr, self.value_of(var, right)?, Type::Truth)
            }
            (_, _, &Type::Word(var)) if compares => {
                (self.value_of(var, left)?, right.expr, Type::Truth)
            }
            (Op::Div | Op::Rem, _, Type::Number(0)) if right.expr == Expr::Num(0) => {
                return Err(Fault::DivisionByZero.at(&span));
            }
            (Op::Div | Op::Rem | Op::Pow | Op::Gcd, ..) => {
                (self.whole(left)?, self.whole(right)?, Type::Number(0))
            }
            (Op::Mul, ..) => {
                let ((left, a), (right, b)) = (self.number(left)?, self.number(right)?);
                if a + b > 18 {
                    return Err(Fault::ProductTooFine.at(&span));
                }
                (left, right, Type::Number(a + b))
            }
            _ => match (self.spelling(&left), self.spelling(&right)) {
                (Some(a), Some(b)) if compares => {
                    (Expr::Collate(Box::new([a, b])), Expr::Num(0), Type::Truth)
                }
                _ => {
                    let ((left, a), (right, b)) = (self.number(left)?, self.number(right)?);
                    let most = a.max(b);
                    let ty = if compares {
                        Type::Truth
                    } else {
                        Type::Number(most)
                    };
                    (scaled(left, most - a), scaled(right, most - b), ty)
                }
            },
        };
        Ok(Typed {
            expr: left.with(op, right),
            ty,
            span,
        })
    }

    /// `value` in the form in which `var` holds its values.
    pub(super) fn value_of(&self, var: VarId, value: Typed) -> Lowered<Expr> {
        let kind = |var: VarId| &self.model.vars[var].kind;
        let span = value.span.clone();
        let Kind::Words(words) = kind(var) else {
            let (_, own) = self.number(Typed {
                ty: self.type_of(var),
                ..value.clone()
            })?;
            let (expr, decimals) = self.number(value)?;
            return match own.checked_sub(decimals) {
                Some(missing) => Ok(scaled(expr, missing)),
                None => Err(Fault::FinerThanField.at(&span)),
            };
        };
        let found = match &value.ty {
            Type::Text(text) => words
                .find(text.as_bytes())
                .map(|position| Expr::Num(position.into())),
            Type::Word(other) if matches!(kind(*other), Kind::Words(same) if same == words) => {
                Some(value.expr)
            }
            _ => None,
        };
        found.ok_or_else(|| {
            let field = self.model.quote(&self.model.vars[var].span).to_owned();
            let example = words.list[0].clone();
            Fault::NotAValueOf { field, example }.at(&span)
        })
    }

    /// The expression and its decimals.
    pub(super) fn number(&self, value: Typed) -> Lowered<(Expr, u32)> {
        let sort = match value.ty {
            Type::Number(decimals) => return Ok((value.expr, decimals)),
            Type::Big(_) => return Err(Fault::BigInExpression.at(&value.span)),
            Type::Truth => Sort::Condition,
            Type::Word(_) | Type::Text(_) => Sort::Text,
            Type::Column(_) => Sort::Column,
        };
        let quote = self.model.quote(&value.span).to_owned();
        Err(Fault::NotANumber { quote, sort }.at(&value.span))
    }

    fn whole(&self, value: Typed) -> Lowered<Expr> {
        let span = value.span.clone();
        match self.number(value)? {
            (expr, 0) => Ok(expr),
            _ => Err(Fault::NotAnInteger.at(&span)),
        }
    }

    pub(super) fn truth(&self, value: Typed) -> Lowered<Expr> {
        match value.ty {
            Type::Truth => Ok(value.expr),
            _ => Err(Fault::NotACondition.at(&value.span)),
        }
    }
}

pub fn scaled(expr: Expr, decimals: u32) -> Expr {
    match decimals {
        0 => expr,
        _ => expr.with(Op::Mul, Expr::Num(10i128.pow(decimals))),
    }
}

impl From<Operator> for Op {
    fn from(operator: Operator) -> Op {
        match operator {
            Operator::Or => Op::Or,
            Operator::And => Op::And,
            Operator::Eq => Op::Eq,
            Operator::Ne => Op::Ne,
            Operator::Lt => Op::Lt,
            Operator::Le => Op::Le,
            Operator::Gt => Op::Gt,
            Operator::Ge => Op::Ge,
            Operator::Add => Op::Add,
            Operator::Sub => Op::Sub,
            Operator::Mul => Op::Mul,
            Operator::Div => Op::Div,
            Operator::Rem => Op::Rem,
            Operator::Pow => Op::Pow,
        }
    }
}
