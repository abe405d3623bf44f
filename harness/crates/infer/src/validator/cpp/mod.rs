//! Reads the plain C++ that validators are written in. Types are passed over, and so is any statement
//! that is not understood: the compiled validator has the last word on whatever is learned.

mod expressions;
mod statements;
mod tokens;

use std::ops::RangeInclusive;
use std::rc::Rc;

pub use statements::parse;

#[derive(Clone, Debug)]
pub enum Expression {
    Integer(i128),
    Real(f64),
    Text(String),
    /// Without its `std::`. A limit is named like `int::max`.
    Name(String),
    Unary(&'static str, Box<Expression>),
    Binary(&'static str, Box<Expression>, Box<Expression>),
    /// `x += 1` and `x++` are written out as `x = x + 1`.
    Assign(Box<Expression>, Box<Expression>),
    Conditional(Box<[Expression; 3]>),
    Member(Box<Expression>, String),
    Index(Box<Expression>, Box<Expression>),
    Call(Call),
    List(Vec<Expression>),
    Lambda(Rc<Function>),
}

#[derive(Clone, Debug)]
pub struct Call {
    /// What stands before the dot.
    pub object: Option<Box<Expression>>,
    pub name: String,
    pub arguments: Vec<Expression>,
    pub lines: RangeInclusive<usize>,
}

#[derive(Debug)]
pub struct Function {
    pub parameters: Vec<Parameter>,
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: String,
    pub is_reference: bool,
    pub default: Option<Expression>,
}

#[derive(Clone, Debug)]
pub enum Statement {
    /// A function is a name whose value is a lambda.
    Declare(String, Option<Expression>),
    Evaluate(Expression),
    Block(Vec<Statement>),
    If(Expression, Vec<Statement>, Vec<Statement>),
    Loop(Loop),
    ForEach(Vec<String>, Expression, Vec<Statement>),
    Return(Option<Expression>),
    Break,
    Continue,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub condition: Expression,
    pub step: Option<Expression>,
    pub body: Vec<Statement>,
}

impl Expression {
    /// Calls `see` with this and with all its parts, but not with the insides of lambdas.
    pub fn visit<'a>(&'a self, see: &mut dyn FnMut(&'a Expression)) {
        see(self);
        match self {
            Self::Unary(_, inner) | Self::Member(inner, _) => inner.visit(see),
            Self::Binary(_, left, right) | Self::Assign(left, right) | Self::Index(left, right) => {
                left.visit(see);
                right.visit(see);
            }
            Self::Conditional(parts) => parts.iter().for_each(|part| part.visit(see)),
            Self::List(parts) => parts.iter().for_each(|part| part.visit(see)),
            Self::Call(call) => {
                call.object.iter().for_each(|object| object.visit(see));
                call.arguments.iter().for_each(|part| part.visit(see));
            }
            _ => {}
        }
    }
}

/// Calls `see` with every expression in these statements.
pub fn visit<'a>(statements: &'a [Statement], see: &mut dyn FnMut(&'a Expression)) {
    for statement in statements {
        match statement {
            Statement::Declare(_, Some(value))
            | Statement::Evaluate(value)
            | Statement::Return(Some(value)) => value.visit(see),
            Statement::Block(body) => visit(body, see),
            Statement::If(condition, then, otherwise) => {
                condition.visit(see);
                visit(then, see);
                visit(otherwise, see);
            }
            Statement::Loop(inner) => {
                inner.condition.visit(see);
                inner.step.iter().for_each(|step| step.visit(see));
                visit(&inner.body, see);
            }
            Statement::ForEach(_, items, body) => {
                items.visit(see);
                visit(body, see);
            }
            _ => {}
        }
    }
}

/// Whether a loop with this body can end before its condition says so.
pub fn can_leave(body: &[Statement]) -> bool {
    body.iter().any(|statement| match statement {
        Statement::Break | Statement::Return(_) => true,
        Statement::Block(inner) => can_leave(inner),
        Statement::If(_, then, otherwise) => can_leave(then) || can_leave(otherwise),
        _ => false,
    })
}
