//! Removing the entries that were unused for longest.

use std::cmp::Reverse;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::Shelf;
use crate::model::ByteSize;

/// The least that a file takes on disk, which bounds their number too.
const BLOCK: u64 = 4096;

pub fn to_size(store: &Path, limit: ByteSize) {
    let mut entries = Vec::new();
    for shelf in Shelf::ALL.map(|shelf| store.join(shelf.folder_name())) {
        // What a link leads to may be anybody's.
        if !shelf.is_symlink() {
            entries.extend(shelf.read_dir().into_iter().flatten().flatten());
        }
    }
    entries.sort_by_cached_key(|it| Reverse(it.metadata().and_then(|it| it.modified()).ok()));

    // An entry leaves its shelf in one step, since half of one would pass for the whole.
    let discarded = store.join("discarded");
    let _ = fs::create_dir(&discarded);
    let mut total = 0_u64;
    for (number, entry) in entries.iter().enumerate() {
        total = total.saturating_add(size_of(&entry.path()));
        if total > limit.0 {
            let _ = fs::rename(entry.path(), discarded.join(number.to_string()));
        }
    }
    let _ = fs::remove_dir_all(discarded);
}

fn size_of(entry: &Path) -> u64 {
    let files = WalkDir::new(entry).follow_root_links(false).into_iter();
    let sizes = files.filter_map(|file| Some(file.ok()?.metadata().ok()?.len().max(BLOCK)));
    sizes.fold(0, u64::saturating_add)
}
