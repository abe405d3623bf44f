//! The built binary, from outside, with real compilers and real processes. One test binary links
//! faster than many.

mod accepted;
mod building;
mod bundles;
mod cases;
mod clock;
mod configuration;
mod daily;
mod debugging;
mod drafts;
mod evidence;
mod functions;
mod imports;
mod init;
mod inside;
mod judges;
mod korean;
mod languages;
mod later_checks;
mod leetcode;
mod long_waits;
mod processes;
mod programs;
mod references;
mod reports;
mod repositories;
mod repository;
mod sandbox;
mod saved_forms;
mod saving;
mod shipped;
mod sites;
mod snapshots;
mod store;
mod stress;
mod tutorial;
mod users_files;
mod validators;
mod verdicts;
mod warm;
mod watch;
#[cfg(windows)]
mod windows;
mod worst;
