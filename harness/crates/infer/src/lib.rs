//! Works out an `input.spec` that nobody wrote. Nothing here starts a process or has a sentence for users.

pub mod draft;
pub mod promises;
pub mod validator;
