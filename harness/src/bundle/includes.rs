//! C and C++ with local headers inlined, once each.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Map;
use crate::build::LARGEST_SOURCE;
use crate::source::c::{self, Directive};
use crate::text::document::read_bounded;

const DEEPEST: usize = 100;

/// The folders that a compile command names with `-I`.
pub fn folders(command: &[String], root: &Path) -> Vec<PathBuf> {
    let named = command.iter().enumerate().filter_map(|(at, word)| match word.strip_prefix("-I")? {
        "" => command.get(at + 1).map(String::as_str),
        folder => Some(folder),
    });
    named.map(|folder| folder.replace("{root}", &root.to_string_lossy()).into()).collect()
}

pub(super) fn inline(source: &Path, folders: &[PathBuf]) -> Result<(Vec<u8>, Map)> {
    let mut inliner =
        Inliner { folders, text: Vec::new(), map: Map::default(), seen: HashMap::new(), depth: 0 };
    inliner.file(source, false)?;
    Ok((inliner.text, inliner.map))
}

struct Inliner<'a> {
    folders: &'a [PathBuf],
    text: Vec<u8>,
    map: Map,
    /// For each file, its index, and whether the compiler is sure to have seen it.
    seen: HashMap<PathBuf, (usize, bool)>,
    depth: usize,
}

impl Inliner<'_> {
    /// A header under an `#if` may be skipped by the compiler. It gets a guard, and is inlined again
    /// where it is next included.
    fn file(&mut self, path: &Path, is_conditional: bool) -> Result<()> {
        let cannot = || format!("cannot bundle {}", path.display());
        let key = path.canonicalize().with_context(cannot)?;
        let known = self.seen.get(&key).copied();
        if known.is_some_and(|(_, is_sure)| is_sure) {
            return Ok(());
        }
        let index = known.map_or(self.map.files.len(), |(index, _)| index);
        self.map.files.extend(known.is_none().then(|| crate::workspace::absolute(path)));
        // While it is open, a circle of includes stops here.
        self.seen.insert(key.clone(), (index, true));
        self.depth += 1;
        ensure!(self.depth <= DEEPEST, "{}: includes nest more than {DEEPEST} deep", cannot());
        ensure!(
            self.text.len() as u64 <= LARGEST_SOURCE.0,
            "{}: the bundle passes {LARGEST_SOURCE}",
            cannot()
        );
        let is_guarded = is_conditional || known.is_some();
        if is_guarded {
            self.push(
                format!("#ifndef BUNDLED_HEADER_{index}\n#define BUNDLED_HEADER_{index}\n").as_bytes(),
                None,
            );
        }

        let bytes = read_bounded(path, LARGEST_SOURCE).with_context(cannot)?;
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let (mut copied, mut line, mut open) = (0, 1, 0_usize);
        for (place, directive) in c::directives(text) {
            let header = match directive {
                Directive::If | Directive::EndIf => {
                    open = if directive == Directive::If { open + 1 } else { open.saturating_sub(1) };
                    continue;
                }
                Directive::Once => None,
                Directive::Include { name, is_quoted } => {
                    let beside = path.parent().filter(|_| is_quoted);
                    let folders = beside.into_iter().chain(self.folders.iter().map(PathBuf::as_path));
                    let Some(header) = folders.map(|folder| folder.join(&name)).find(|it| it.is_file())
                    else {
                        continue;
                    };
                    Some(header)
                }
            };
            self.push(&text[copied..place.start], Some((index, line)));
            line += text[copied..place.end].iter().filter(|&&byte| byte == b'\n').count();
            copied = place.end;
            if let Some(header) = header {
                self.file(&header, is_conditional || open > 0)?;
            }
        }
        self.push(&text[copied..], Some((index, line)));
        if !self.text.ends_with(b"\n") {
            self.push(b"\n", None);
        }
        if is_guarded {
            self.push(b"#endif\n", None);
        }
        self.depth -= 1;
        self.seen.insert(key, (index, !is_conditional));
        Ok(())
    }

    fn push(&mut self, text: &[u8], origin: Option<(usize, usize)>) {
        for (count, line) in text.split_inclusive(|&byte| byte == b'\n').enumerate() {
            let origin = origin.map(|(file, first)| (file, first + count));
            match self.map.origins.last_mut().filter(|_| !self.text.ends_with(b"\n")) {
                Some(unfinished) => *unfinished = origin.or(*unfinished),
                None => self.map.origins.push(origin),
            }
            self.text.extend(line);
        }
    }
}
