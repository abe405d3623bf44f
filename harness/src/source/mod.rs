//! Just enough of C's and Java's syntax to tell code from strings and comments.

pub mod c;
pub mod headers;
pub mod java;
mod lexer;
