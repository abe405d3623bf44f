//! Two checks wait for a sleeping program, one of them for half a minute. As tests of their own they would keep a
//! core idle all that time, so they run beside one that works.

use crate::{programs, shipped, stress};

#[test]
fn sleeping_programs_are_given_up_on_while_the_shipped_problems_are_checked() {
    std::thread::scope(|threads| {
        threads.spawn(programs::a_checker_that_hangs_is_a_judge_error);
        threads.spawn(stress::a_slow_validator_that_refuses_everything_is_soon_given_up_on);
        shipped::check_catches_the_mistakes_on_each();
    });
}
