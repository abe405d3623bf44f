//! C and C++ with local headers inlined, each as often as the compiler would read it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::LARGEST_SOURCE;
use super::c::{self, Directive};
use super::headers::Search;
use super::map::{Origin, SourceMap};
use crate::model::{ByteSize, Context, Diagnostic, Result};
use crate::text::names::{Root, absolute};

const DEEPEST: usize = 100;

#[derive(Debug)]
pub enum InlineError {
    /// The others are reasons for this one.
    CannotBundle(String),
    TooDeep {
        limit: usize,
    },
    TooLarge {
        limit: ByteSize,
    },
}

#[derive(Default)]
pub struct Inlined {
    pub text: Vec<u8>,
    pub map: SourceMap,
}

pub fn inline(source: &Path, search: &Search, root: &Root) -> Result<Inlined> {
    let mut inliner = Inliner {
        search,
        root,
        result: Inlined::default(),
        seen: HashMap::new(),
        depth: 0,
    };
    inliner.file(source, false)?;
    Ok(inliner.result)
}

struct Inliner<'a> {
    search: &'a Search,
    root: &'a Root,
    result: Inlined,
    seen: HashMap<PathBuf, Seen>,
    depth: usize,
}

#[derive(Clone, Copy)]
struct Seen {
    index: usize,
    /// The compiler is sure to skip the file from now on.
    is_spent: bool,
}

impl Inliner<'_> {
    /// A header under an `#if` may be skipped by the compiler. It gets a guard, and is inlined again
    /// where it is next included.
    fn file(&mut self, path: &Path, is_conditional: bool) -> Result<()> {
        let root = self.root;
        let cannot = || InlineError::CannotBundle(root.name(path));
        let key = path.canonicalize().with_context(cannot)?;
        let known = self.seen.get(&key).copied();
        let index = match known {
            Some(seen) if seen.is_spent => return Ok(()),
            Some(seen) => seen.index,
            None => {
                let files = &mut self.result.map.files;
                files.push(absolute(path));
                files.len() - 1
            }
        };
        if self.depth == DEEPEST {
            return Err(Diagnostic::new(cannot()).because(InlineError::TooDeep { limit: DEEPEST }));
        }
        let limit = LARGEST_SOURCE;
        if self.result.text.len() as u64 > limit.0 {
            return Err(Diagnostic::new(cannot()).because(InlineError::TooLarge { limit }));
        }
        let bytes = super::read(path).with_context(cannot)?;
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        // Any other header, such as a list for a macro to expand, counts each time.
        let is_once = c::directives(text)
            .iter()
            .any(|line| matches!(line.directive, Directive::Once | Directive::Guard));
        let needs_guard = is_once && (is_conditional || known.is_some());

        // While it is open, a circle of includes stops here.
        let is_spent = true;
        self.seen.insert(key.clone(), Seen { index, is_spent });
        self.depth += 1;
        if needs_guard {
            let guard = format!("#ifndef BUNDLED_HEADER_{index}\n#define BUNDLED_HEADER_{index}\n");
            self.push(guard.as_bytes(), None);
        }
        self.body(path, text, index, is_conditional)?;
        if needs_guard {
            self.push(b"#endif\n", None);
        }
        self.depth -= 1;
        let is_spent = is_once && !is_conditional;
        self.seen.insert(key, Seen { index, is_spent });
        Ok(())
    }

    fn body(&mut self, path: &Path, text: &[u8], file: usize, is_conditional: bool) -> Result<()> {
        let mut copied = 0;
        let mut origin = Origin { file, line: 1 };
        let mut open_ifs = 0_usize;
        for c::DirectiveLine { place, directive } in c::directives(text) {
            let header = match directive {
                Directive::If => {
                    open_ifs += 1;
                    continue;
                }
                Directive::EndIf => {
                    open_ifs = open_ifs.saturating_sub(1);
                    continue;
                }
                Directive::Guard => continue,
                Directive::Once => None,
                Directive::Include(header) => match self.search.find(path, &header) {
                    Some(found) => Some(found),
                    None => continue,
                },
            };
            self.push(&text[copied..place.start], Some(origin));
            origin.line += memchr::memchr_iter(b'\n', &text[copied..place.end]).count();
            copied = place.end;
            if let Some(header) = header {
                self.file(&header, is_conditional || open_ifs > 0)?;
            }
        }
        self.push(&text[copied..], Some(origin));
        if !self.result.text.ends_with(b"\n") {
            self.push(b"\n", None);
        }
        Ok(())
    }

    fn push(&mut self, piece: &[u8], mut origin: Option<Origin>) {
        let Inlined { text, map } = &mut self.result;
        for line in piece.split_inclusive(|&byte| byte == b'\n') {
            match map.origins.last_mut() {
                Some(unfinished) if !text.ends_with(b"\n") => *unfinished = origin.or(*unfinished),
                _ => map.origins.push(origin),
            }
            text.extend(line);
            if let Some(origin) = &mut origin {
                origin.line += 1;
            }
        }
    }
}
