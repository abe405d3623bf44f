//! How the end of a program on Windows is told.

use crate::model::{Diagnostic, Exit};
use crate::process::ending;

#[test]
fn crashes_are_named_and_other_codes_are_shown_as_people_know_them() {
    for (code, start) in [
        (0xC000_0005_u32, "access violation (0xC0000005): "),
        (0xC000_0094, "arithmetic error (0xC0000094): "),
        (0xC000_0135, "could not start (0xC0000135): "),
        (0xC000_1234, "exit status 0xC0001234"),
        (u32::MAX, "exit status -1"),
        (101, "exit status 101"),
    ] {
        let words = Diagnostic::new(ending(Exit::Code(code as i32))).to_string();
        assert!(words.starts_with(start), "{words}");
    }
}
