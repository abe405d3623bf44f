//! Each validator in `tests/validators` shows one idiom. The `.spec` beside it is what it gives, and an
//! `.in` is its example. To write the `.spec`s anew, run the tests with `SNAPSHOTS=overwrite`.

mod search;
mod source;

use std::fs;
use std::path::{Path, PathBuf};

use super::{Learned, Obstacle};

struct Fixture {
    path: PathBuf,
    source: String,
}

fn fixtures(folder: &str) -> Vec<Fixture> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/validators");
    let entries = fs::read_dir(root.join(folder)).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "cpp"));
    paths.sort();
    assert!(!paths.is_empty());
    let read = |path: PathBuf| Fixture {
        source: fs::read_to_string(&path).unwrap(),
        path,
    };
    paths.into_iter().map(read).collect()
}

fn snapshot(fixture: &Fixture, result: Result<Learned, Obstacle>) {
    let mut shown = String::new();
    match result {
        Ok(learned) => {
            shown += &learned.text;
            if !learned.has_true_bounds {
                shown += "# The bounds are not claimed.\n";
            }
            if let Some(wider) = learned.wider {
                shown += "# Before it was restricted:\n";
                shown.extend(wider.lines().map(|line| format!("# {line}\n")));
            }
        }
        Err(obstacle) => shown = format!("# {obstacle:?}\n"),
    }
    let expected = snapbox::Data::read_from(&fixture.path.with_extension("spec"), None);
    snapbox::assert_data_eq!(shown, expected.raw());
}

#[test]
fn what_was_learned_and_every_obstacle_come_back_from_json() {
    use super::{Learned, Obstacle};

    for obstacle in [
        Obstacle::DoesNotCompile("Hangs".into()),
        Obstacle::Hangs,
        Obstacle::Crashes,
        Obstacle::NotUnderstood,
        Obstacle::RefusesAll { line: 7 },
    ] {
        assert_eq!(Obstacle::from_json(&obstacle.to_json()), Some(obstacle));
    }
    assert_eq!(Obstacle::from_json(&"damaged".into()), None);

    let kept = r#"{"text":"n: 1..=9","has_true_bounds":true,"wider":null}"#;
    let learned: Learned = serde_json::from_str(kept).unwrap();
    assert_eq!(serde_json::to_string(&learned).unwrap(), kept);
    let error = serde_json::from_str::<Learned>(r#"{"text":""}"#).unwrap_err();
    assert!(
        error.to_string().starts_with("has_true_bounds: "),
        "{error}"
    );
}
