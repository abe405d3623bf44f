//! What is kept to save work stays within one limit, and nothing else is trimmed.

use std::fs::File;
use std::time::{Duration, SystemTime};

use crate::sandbox::{Sandbox, echo};

const LOCK: &str = "target/harness/store.lock";
const FILES: [&str; 4] = [
    "upload/q/Main.rs",
    "validators/oldest",
    "answers/older",
    "bundles/newest",
];

fn age(sandbox: &Sandbox, name: &str, hours: u64) -> File {
    let file = File::options()
        .write(true)
        .read(true)
        .open(sandbox.path(name));
    let (file, age) = (file.unwrap(), Duration::from_secs(hours * 60 * 60));
    file.set_modified(SystemTime::now() - age).unwrap();
    file
}

/// With four sparse files, of which the store has room for two.
fn overfull() -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("solutions/p.rs", echo())
        .case("cases/p/1", "1", "1")
        .write(LOCK, "");
    for (hours, name) in (1..).zip(FILES.iter().rev()) {
        let name = format!("target/harness/{name}");
        sandbox.write(&name, "");
        age(&sandbox, &name, 0).set_len(400 << 20).unwrap();
        age(&sandbox, &name, hours);
    }
    sandbox
}

fn left_after_a_run(sandbox: &Sandbox) -> [bool; 4] {
    sandbox.run("run p --json").gives("AC");
    FILES.map(|name| sandbox.path("target/harness").join(name).exists())
}

#[test]
fn the_entry_that_was_unused_for_longest_goes_once_trimming_is_due() {
    let sandbox = overfull();
    assert_eq!(left_after_a_run(&sandbox), [true; 4]);
    age(&sandbox, LOCK, 2);
    assert_eq!(left_after_a_run(&sandbox), [true, false, true, true]);
}

#[test]
fn nothing_is_trimmed_under_another_harness() {
    let sandbox = overfull();
    let other = age(&sandbox, LOCK, 2);
    other.lock_shared().unwrap();
    assert_eq!(left_after_a_run(&sandbox), [true; 4]);
}

#[cfg(unix)]
#[test]
fn using_a_build_makes_it_the_newest() {
    let sandbox = overfull();
    sandbox.run("run p --json").gives("AC");
    let builds = || {
        sandbox
            .path("target/harness/build")
            .read_dir()
            .unwrap()
            .flatten()
    };
    for entry in builds() {
        let entry = File::open(entry.path()).unwrap();
        entry.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    sandbox.run("run p --json").gives("AC");
    age(&sandbox, LOCK, 2);
    let before = builds().count();
    sandbox
        .write("solutions/q.rs", echo())
        .case("cases/q/1", "1", "1");
    sandbox.run("run q --json").gives("AC");
    assert_eq!(builds().count(), 2 * before);
}
