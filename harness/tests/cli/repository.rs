//! What must hold of this repository itself.

use std::hint::black_box;
use std::panic::catch_unwind;

/// Cargo builds a package's tests and the program that they run with one profile, so this speaks for both.
#[test]
fn the_tests_run_with_overflow_checks_and_debug_assertions() {
    let overflow = catch_unwind(|| black_box(u8::MAX) + 1);
    let assertion = catch_unwind(|| debug_assert!(black_box(false)));
    assert!(
        overflow.is_err() && assertion.is_err(),
        "see [profile.test.package.harness] in the root Cargo.toml, and test without --release"
    );
}
