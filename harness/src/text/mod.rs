//! Text as people save it: encodings, line ends, names, and places in a file.

pub mod document;
pub mod names;
pub mod words;
