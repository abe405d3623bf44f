//! The `problem.toml` that an import writes. Its first line holds a checksum of the rest, which tells whether the
//! file was edited since.

use super::package::Setting;
use crate::store::Fingerprint;
use crate::workspace::IMPORTED;

pub fn render(settings: &[Setting]) -> String {
    let lines: String = settings
        .iter()
        .map(|setting| setting.line() + "\n")
        .collect();
    let checksum = Fingerprint::default().text(&lines).finish();
    format!("{IMPORTED} ({checksum:.8}). Once you edit this file, imports leave it alone.\n{lines}")
}

/// The settings of a file that is still as `render` made it.
pub fn unedited(text: &str) -> Option<Vec<Setting>> {
    let mut settings = Vec::new();
    for line in text.lines().skip(1) {
        let (key, value) = line.split_once(" = ")?;
        settings.push(Setting {
            key: key.into(),
            value: value.into(),
        });
    }
    (render(&settings) == text).then_some(settings)
}
