//! Two checks wait for a sleeping program, one of them for half a minute. As tests of their own they would keep a
//! core idle all that time, so they run beside two that work.

use crate::{programs, shipped, stress, tutorial};

#[test]
fn sleeping_programs_are_given_up_on_while_the_shipped_problems_and_a_tutorial_are_checked() {
    std::thread::scope(|threads| {
        threads.spawn(programs::a_checker_that_hangs_is_a_judge_error);
        threads.spawn(stress::a_slow_validator_that_refuses_everything_is_soon_given_up_on);
        shipped::check_catches_the_mistakes_on_each();
        tutorial::the_korean_tutorial_does_what_it_says();
    });
}
