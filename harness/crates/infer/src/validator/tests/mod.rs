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
