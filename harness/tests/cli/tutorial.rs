//! The tutorial, followed step by step.

use crate::sandbox::{Ran, Sandbox, has};

/// A `console` block has commands, each with parts of its output. Any other is the file that is named above it.
fn follow(tutorial: &str, language: &str) {
    let sandbox = Sandbox::new();
    let mut folder = "";
    let parts: Vec<&str> = tutorial.split("```").collect();
    assert!(parts.len() > 20, "the tutorial has lost its blocks");
    for at in (1..parts.len()).step_by(2) {
        let (kind, block) = parts[at].split_once('\n').unwrap();
        if kind.trim() != "console" {
            let name = parts[at - 1].lines().last().unwrap();
            sandbox.write(name.trim_matches('`'), block);
            continue;
        }
        for step in block.split("$ ").skip(1) {
            let lines: Vec<&str> = step.lines().collect();
            let words: Vec<&str> = lines[0].split(' ').collect();
            if let ["cd", name] = words[..] {
                folder = name;
                continue;
            }
            let mut command = sandbox.command(&words[1..]);
            command
                .args(["--lang", language])
                .current_dir(sandbox.path(folder));
            if words[1] == "check" {
                command.args(["--seconds", "0.1", "--jobs", "1"]);
            }
            // Python's time bonus would make this step wait for ten seconds.
            if lines.contains(&"TLE") {
                command.args(["--time-limit", "0.3"]);
            }
            let status = i32::from(lines.contains(&"TLE") || lines.contains(&"WA"));
            Ran::of(&mut command).exits(status).says(&lines[1..]);
        }
    }
}

#[test]
fn the_english_tutorial_does_what_it_says() {
    if has("python3") {
        follow(include_str!("../../../docs/tutorial.md"), "en");
    }
}

pub fn the_korean_tutorial_does_what_it_says() {
    if has("python3") {
        follow(include_str!("../../../docs/tutorial.ko.md"), "ko");
    }
}
