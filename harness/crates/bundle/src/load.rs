//! Reads a crate into one text, with its module files and included files in place.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use harness_text::ByteSize;
use harness_text::paths::Root;

use super::errors::{Fault, Obstacle, Reason};
use super::items::{self, Item};
use super::text::{Edit, Origin, Text, replace, whole_lines};
use super::tokens::Tokens;
use super::{Crate, strip};

const MAX_FILE_DEPTH: usize = 32;
const MAX_BYTES: ByteSize = ByteSize::mb(32);

/// A line that cannot be bundled. It matters only if the solution needs it.
pub struct BlockedLine {
    pub origin: Origin,
    pub error: Fault,
}

pub struct Sources {
    pub root: Root,
    pub files: Vec<PathBuf>,
    pub blocked: Vec<BlockedLine>,
    /// The procedural macros of the crates that are named, and why each cannot be bundled.
    pub procedural: HashMap<String, Obstacle>,
    bytes_read: u64,
}

/// Where a file stands in its crate.
#[derive(Clone, Copy)]
struct Place<'a> {
    /// Nothing for the solution.
    library: Option<&'a Crate>,
    file: &'a Path,
    /// The folder that holds the files of its modules.
    folder: &'a Path,
    depth: usize,
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

impl Sources {
    pub fn new(root: &Root) -> Self {
        Self {
            root: root.clone(),
            files: Vec::new(),
            blocked: Vec::new(),
            procedural: HashMap::new(),
            bytes_read: 0,
        }
    }

    fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>, Reason> {
        let mut bytes = Vec::new();
        let room = MAX_BYTES.0.saturating_sub(self.bytes_read);
        // Each file counts as at least 1 KB, which bounds their number too.
        let read = File::open(path).and_then(|file| file.take(room + 1).read_to_end(&mut bytes));
        self.bytes_read += read
            .map_err(|error| Reason::System(error.into()))?
            .max(1024) as u64;
        if self.bytes_read > MAX_BYTES.0 {
            return Err(Reason::TooMuchSource { limit: MAX_BYTES });
        }
        if !self.files.iter().any(|file| file == path) {
            self.files.push(path.to_owned());
        }
        Ok(bytes)
    }

    /// A source file's text. UTF-8 stays byte for byte, and CP949 and UTF-16 are decoded.
    pub fn read(&mut self, path: &Path) -> Result<String, Fault> {
        let text = self
            .read_bytes(path)
            .and_then(|bytes| match harness_text::to_utf8(&bytes) {
                Some(text) => Ok(text),
                None => String::from_utf8(bytes).map_err(|_| Reason::NotUtf8),
            });
        let file = self.root.name(path);
        text.map_err(|reason| Obstacle::CannotRead { file }.because(reason))
    }

    /// `FILE:LINE`
    pub fn place(&self, origin: Origin) -> String {
        match origin.and_then(|(file, line)| Some((self.files.get(file)?, line))) {
            Some((file, line)) => format!("{}:{line}", self.root.name(file)),
            None => "Main.rs".to_owned(),
        }
    }

    /// Points an error at a line, unless it has a place already.
    pub fn error_at(&self, origin: Origin, error: impl Into<Fault>) -> Fault {
        let mut error = error.into();
        if error.line.is_none() {
            error.line =
                origin.and_then(|(file, line)| Some((self.files.get(file)?.clone(), line)));
        }
        error
    }

    pub fn note(&mut self, origin: Origin, reason: impl Into<Fault>) {
        let error = self.error_at(origin, reason);
        self.blocked.push(BlockedLine { origin, error });
    }

    pub fn tokens<'a>(&self, text: &'a Text) -> Result<Tokens<'a>, Fault> {
        Tokens::new(text.as_str())
            .map_err(|(byte, fault)| self.error_at(text.origin_at(byte), Obstacle::Syntax(fault)))
    }

    pub fn load(&mut self, root: &Path, library: Option<&Crate>) -> Result<Text, Fault> {
        self.load_file(Place {
            library,
            file: root,
            folder: folder_of(root),
            depth: 0,
        })
    }

    fn load_file(&mut self, place: Place) -> Result<Text, Fault> {
        if place.depth > MAX_FILE_DEPTH {
            let (file, deepest) = (self.root.name(place.file), MAX_FILE_DEPTH);
            return Err(Obstacle::FilesNestTooDeep { file, deepest }.into());
        }
        let written = self.read(place.file)?;
        let index = self
            .files
            .iter()
            .position(|file| file == place.file)
            .unwrap_or(0);
        // Rust reads CRLF as LF, inside string literals too.
        let mut text = Text::of_file(
            &written.trim_start_matches('\u{feff}').replace("\r\n", "\n"),
            index,
        );
        if text.as_str().starts_with("#!/") {
            text = text.edited(vec![replace(0..2, "//")]);
        }
        let features = place.library.map_or(&[][..], |library| &library.features);
        text = text.edited(strip::conditions(&self.tokens(&text)?, features));
        if place.library.is_some() {
            let tokens = self.tokens(&text)?;
            let mut edits = strip::library_docs(&tokens);
            edits.extend(strip::library_attributes(&tokens));
            text = text.edited(edits);
        }
        let edits = self.inline(&text, place)?;
        Ok(text.edited(edits))
    }

    fn inline(&mut self, text: &Text, place: Place) -> Result<Vec<Edit>, Fault> {
        let tokens = self.tokens(text)?;
        let (mut edits, mut next) = (Vec::new(), 0);
        // The inline modules around the current token: where each ends, and its folder.
        let mut modules: Vec<(usize, PathBuf)> = Vec::new();
        while next < tokens.list.len() {
            let index = next;
            next += 1;
            modules.retain(|module| module.0 > index);
            let folder = modules.last().map_or(place.folder, |module| &module.1);
            let origin = text.origin_at(tokens.get(index).start);
            match (tokens.at(index), tokens.at(index + 1), tokens.at(index + 2)) {
                ("mod", name, end @ (";" | "{")) if tokens.is_word(index + 1) => {
                    let item = items::item_around(&tokens, index);
                    let attribute = items::attribute(&tokens, &item, "path");
                    let base = if modules.is_empty() {
                        folder_of(place.file)
                    } else {
                        folder
                    };
                    let named = attribute
                        .clone()
                        .and_then(|range| tokens.string(range.start + 4));
                    let named = named.map(|path| base.join(path));
                    let usual = folder.join(name.trim_start_matches("r#"));
                    edits.extend(
                        attribute
                            .map(|at| replace(whole_lines(tokens.source, tokens.bytes(at)), "")),
                    );
                    if end == "{" {
                        modules.push((item.range.end, named.unwrap_or(usual)));
                    } else {
                        let body = self.module(&tokens, &item, origin, named, usual, place)?;
                        edits.push((tokens.bytes(index + 2..index + 3), body));
                    }
                }
                ("include" | "include_str" | "include_bytes", "!", "(" | "[" | "{") => {
                    let Some(path) = literal_path(&tokens, tokens.inside(index + 2), place.file)
                    else {
                        self.note(origin, unknown_file(place.library));
                        continue;
                    };
                    let file = folder_of(place.file).join(path);
                    let inner = Place {
                        file: &file,
                        folder: folder_of(&file),
                        depth: place.depth + 1,
                        ..place
                    };
                    match self.include(&tokens, index, inner) {
                        Ok(edit) => edits.push(edit),
                        Err(reason) => return Err(self.error_at(origin, reason)),
                    }
                    next = tokens.after(index + 2);
                }
                ("env", "!", "(") => {
                    // The variable may well be set here, but it is not on the judge.
                    edits.push(replace(tokens.bytes(index..index + 1), "compile_error"));
                    self.note(origin, Obstacle::ReadsEnvironment);
                }
                _ => {}
            }
        }
        Ok(edits)
    }

    /// What replaces the `;` of `mod name;`.
    fn module(
        &mut self,
        tokens: &Tokens,
        item: &Item,
        origin: Origin,
        named: Option<PathBuf>,
        usual: PathBuf,
        place: Place,
    ) -> Result<Text, Fault> {
        let (file, folder) = match named {
            Some(file) => (file.clone(), folder_of(&file).to_owned()),
            None if usual.join("mod.rs").is_file() => (usual.join("mod.rs"), usual),
            None => (usual.with_extension("rs"), usual),
        };
        if !file.is_file() {
            let reason = Obstacle::ModuleWithoutFile {
                module: tokens.at(item.keyword + 1).to_owned(),
                file: self.root.name(&file),
            };
            if items::attribute(tokens, item, "cfg").is_none() {
                return Err(self.error_at(origin, reason));
            }
            self.note(origin, reason);
            return Ok(";".into());
        }
        let mut body = Text::from(" {\n");
        body.push_lines(&self.load_file(Place {
            file: &file,
            folder: &folder,
            depth: place.depth + 1,
            ..place
        })?);
        body.push_str("}");
        Ok(body)
    }

    /// Replaces the call of an `include` macro, whose name is at `name`, by the file of `place`.
    fn include(&mut self, tokens: &Tokens, name: usize, place: Place) -> Result<Edit, Fault> {
        let mut call = name..tokens.after(name + 2);
        while matches!(tokens.before(call.start, 1), "::" | "std" | "core") {
            call.start -= 1;
        }
        let file = self.root.name(place.file);
        let unreadable = |reason| Obstacle::CannotInclude { file }.because(reason);
        let content = match tokens.at(name) {
            "include_str" => {
                let as_text = |bytes| String::from_utf8(bytes).map_err(|_| Reason::NotUtf8);
                let text = self.read_bytes(place.file).and_then(as_text);
                format!("{:?}", text.map_err(unreadable)?)
            }
            "include_bytes" => {
                let bytes = self.read_bytes(place.file).map_err(unreadable)?;
                format!("b\"{}\"", bytes.escape_ascii())
            }
            _ => {
                let code = self.load_file(place)?;
                let inner = self.tokens(&code)?;
                let is_items = items::items(&inner, 0..inner.list.len())
                    .iter()
                    .all(|item| item.form != items::Form::Other)
                    && matches!(tokens.before(call.start, 1), "" | ";" | "{" | "}" | "]")
                    && (tokens.at(call.end) == ";" || tokens.at(name + 2) == "{");
                call.end += usize::from(is_items && tokens.at(call.end) == ";");
                // An expression is wrapped to keep its precedence; unlike parentheses, this never warns.
                let is_bare = is_items || inner.after(0) == inner.list.len();
                let mut text = Text::from(if is_bare {
                    "\n"
                } else {
                    "std::convert::identity(\n"
                });
                text.push_lines(&code);
                text.push_str(if is_bare { "" } else { ")" });
                return Ok((tokens.bytes(call), text));
            }
        };
        Ok(replace(tokens.bytes(call), &content))
    }
}

/// The path that literals, `concat!` and the package's own folder spell.
fn literal_path(tokens: &Tokens, range: Range<usize>, file: &Path) -> Option<String> {
    let open = range.start + 2;
    match tokens.at(range.start) {
        "concat" => tokens
            .arguments(open)
            .into_iter()
            .map(|part| literal_path(tokens, part, file))
            .collect(),
        "env" if tokens.string(open + 1)? == "CARGO_MANIFEST_DIR" => {
            let file = std::path::absolute(file).ok()?;
            Some(
                file.ancestors()
                    .find(|folder| folder.join("Cargo.toml").is_file())?
                    .to_str()?
                    .to_owned(),
            )
        }
        _ => tokens.string(range.start),
    }
}

fn unknown_file(library: Option<&Crate>) -> Obstacle {
    match library {
        Some(library) if library.has_build_script => Obstacle::BuildScriptOutput {
            library: library.name.clone(),
        },
        _ => Obstacle::UnknownInclude,
    }
}
