//! The one kind of key: a hash of all that something is made from.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use harness_text::Checksum;

#[derive(Clone, Default)]
pub struct Fingerprint(Checksum);

impl Fingerprint {
    /// For what another build of the harness might make differently.
    pub fn of_this_harness() -> Self {
        let date = std::env::current_exe().and_then(|path| path.metadata()?.modified());
        Self::default().text(format!("{:?}", date.ok()))
    }

    pub fn text(mut self, text: impl AsRef<[u8]>) -> Self {
        self.0.write(&text.as_ref().len().to_le_bytes());
        self.0.write(text.as_ref());
        self
    }

    /// A file that cannot be read counts too, as something that no content equals.
    pub fn content(mut self, path: &Path) -> Self {
        let mut buffer = [0; 16 * 1024];
        let length = File::open(path).and_then(|mut file| {
            let mut length = 0;
            while let count @ 1.. = file.read(&mut buffer)? {
                self.0.write(&buffer[..count]);
                length += count;
            }
            Ok(length)
        });
        self.text(format!("{:?}", length.ok()))
    }

    pub fn files(self, paths: &[PathBuf]) -> Self {
        paths.iter().fold(self, |print, path| {
            print
                .text(path.as_os_str().as_encoded_bytes())
                .content(path)
        })
    }

    pub fn finish(&self) -> String {
        format!("{:024x}", self.0.finish() >> 32)
    }
}
