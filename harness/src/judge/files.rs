//! A worker's own files: clean copies, outputs, and the folder that programs run in.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use harness_text::clean;

use super::CaseRunner;
use super::recording::EXCERPT;
use crate::model::{Context, FileError, Result, Run};
use crate::process::{Input, Job};
use crate::workspace::Settings;

impl CaseRunner<'_> {
    /// Empties the programs' folder of what an earlier one left, and puts the input there if it has a name.
    pub(super) fn prepare_room(&self, settings: &Settings, input: &Path) -> Result<()> {
        empty(&self.room);
        if let Some(name) = &settings.input_file {
            let mut file = File::create(self.room.join(name))
                .with_context(|| FileError::CannotWrite(name.clone()))?;
            io::copy(&mut File::open(input)?, &mut file)?;
        }
        Ok(())
    }

    pub(super) fn open_clean(&self, path: &Path) -> Result<impl Read + use<>> {
        clean::open(path)
            .with_context(|| FileError::CannotRead(self.judge.workspace.root.name(path)))
    }

    /// A new, empty file of this worker. Truncating an old one would make some file systems flush it.
    pub fn create(&self, name: &str) -> Result<(PathBuf, File)> {
        let _ = fs::remove_file(self.folder.join(name));
        self.reuse(name)
    }

    /// Writing over a file costs far less than making one. The caller cuts it to its new length.
    fn reuse(&self, name: &str) -> Result<(PathBuf, File)> {
        let path = self.folder.join(name);
        let opened = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path);
        let file = opened.with_context(|| FileError::CannotWrite(path.display().to_string()))?;
        Ok((path, file))
    }

    /// A file of this worker with these bytes.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let (path, mut file) = self.reuse(name)?;
        io::Write::write_all(&mut file, bytes)
            .and_then(|()| file.set_len(bytes.len() as u64))
            .with_context(|| FileError::CannotWrite(path.display().to_string()))?;
        Ok(path)
    }

    /// A case file as the judge would send it: the file itself if it is that already, or else a copy.
    pub fn clean(&self, path: &Path, name: &str) -> Result<(PathBuf, File)> {
        let cleaned = || -> Result<_> {
            let mut file = File::open(path)?;
            let is_clean = clean::is_large_and_plain(path, file.metadata()?.len())?
                || clean::is_clean(&mut file)?;
            file.rewind()?;
            if is_clean {
                return Ok((path.to_owned(), file));
            }
            let (copy, mut writer) = self.create(name)?;
            clean::copy_in_bulk(&mut clean::reader(Box::new(file))?, &mut writer)?;
            Ok((copy.clone(), File::open(copy)?))
        };
        cleaned().with_context(|| FileError::CannotRead(self.judge.workspace.root.name(path)))
    }

    /// A clean copy, for a program that is given a path and so could write to it.
    pub(super) fn copy(&self, path: &Path, name: &str) -> Result<PathBuf> {
        let (copy, mut file) = self.reuse(name)?;
        let length = clean::copy_in_bulk(&mut self.open_clean(path)?, &mut file)?;
        file.set_len(length)?;
        Ok(copy)
    }

    /// Runs a job with its output going to this worker's file `name`.
    pub fn run_to_file(&mut self, job: &Job, input: Input, name: &str) -> Result<(Run, PathBuf)> {
        let (path, mut file) = self.reuse(name)?;
        let (run, ()) = self.runner.run(job, input, |output| {
            let length = clean::copy_in_bulk(output, &mut file)?;
            file.set_len(length)
        })?;
        Ok((run, path))
    }
}

pub(super) fn excerpt(source: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take(EXCERPT as u64)
        .read_to_end(&mut bytes)
        .map(|_| bytes)
}

pub(super) fn empty(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let path = entry.path();
        let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
    }
}
