//! A package's library and its dependencies, which Cargo builds.
//!
//! Solutions themselves are compiled by `rustc` with the judge's command and linked with these crates.
//! So one broken solution cannot stop another, and Cargo is not even started unless the library changed.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use harness_bundle::Crate;
use harness_text::kept_as_json;
use serde_json::Value;

use super::compiler::require_room;
use super::errors::BuildError;
use super::inputs::{file_clock, read_depfile, untouched_since};
use super::packages::CargoPackage;
use super::{Builder, Built, Failure, built};
use crate::disk;
use crate::model::{ByteSize, Context, Diagnostic, Result, Verbatim};
use crate::process::{Job, Runner};
use crate::store::{self, Fingerprint};
use crate::workspace::Language;

#[derive(Default)]
pub struct Library {
    /// The crates that a solution can name, as indices of `crates`.
    pub externs: Vec<(String, usize)>,
    pub crates: Vec<Crate>,
    /// Where each of the crates comes from. It is not kept.
    packages: Vec<Package>,
    /// For `rustc`.
    pub flags: Vec<String>,
    pub fingerprint: String,
    /// Every file whose change means a rebuild.
    pub inputs: Vec<PathBuf>,
    products: Vec<PathBuf>,
}

kept_as_json!(Library {
    externs,
    crates,
    flags,
    fingerprint,
    inputs,
    products,
    ..Self::default()
});

const STAMP: &str = "library.json";
/// The judge's settings, whatever the user's release profile says of all packages or of one.
const PROFILE: [&str; 3] = [
    "opt-level=3",
    "overflow-checks=false",
    "debug-assertions=false",
];
/// The same for the settings that no package has for itself.
const WHOLE_PROFILE: [&str; 2] = ["lto=false", "panic='unwind'"];

impl Library {
    pub(super) fn last_built(package: &CargoPackage) -> Option<Self> {
        store::read_json(&package.home.join(STAMP))
    }
}

struct Package {
    id: String,
    name: String,
    /// Only for one that the user can edit.
    local_manifest: Option<PathBuf>,
}

struct Cargo<'a> {
    builder: &'a Builder,
    job: Job,
    manifest: &'a Path,
    /// Where everything is built.
    folder: PathBuf,
    /// The name of this platform.
    host: String,
    runner: Runner,
}

pub fn library(
    builder: &Builder,
    package: &CargoPackage,
    rust: &Language,
) -> Result<Built<Library>> {
    let (manifest, home) = (&package.manifest, &package.home);
    fs::create_dir_all(home)?;
    let rustc = built!(builder.tools.find("rustc", rust));
    let print = Fingerprint::default()
        .text(&rustc.identity)
        .text(PROFILE.concat())
        .text(manifest.as_os_str().as_encoded_bytes());
    let stamp = home.join(STAMP);
    let lock = File::create(builder.state.join("library.lock"))?;
    // Another harness may be building it now, or a package with the same `Cargo.lock`.
    let _ = lock.lock();
    if let Some(known) = Library::last_built(package)
        && print.clone().files(&known.inputs).finish() == known.fingerprint
        && known.products.iter().all(|product| product.exists())
    {
        return Ok(Ok(known));
    }
    let _ = fs::remove_file(&stamp);

    let folder = home.join("cargo");
    let mut job = Job::tool(
        built!(builder.tools.find("cargo", rust)).path,
        &builder.root.0,
    );
    for (name, path) in [
        ("RUSTC", &rustc.path),
        ("CARGO_TARGET_DIR", &folder),
        // Or Cargo's records of what is fresh may lie elsewhere, and outlive our cleaning.
        ("CARGO_BUILD_BUILD_DIR", &folder),
    ] {
        job.environment
            .push((name.into(), path.to_string_lossy().into()));
    }
    let mut runner = Runner::new(&builder.cancel)?;
    let (_, version) = runner.capture(&Job::tool(&rustc.path, &builder.root.0).with(["-vV"]))?;
    let version = String::from_utf8_lossy(&version);
    let host = version.lines().find_map(|line| line.strip_prefix("host: "));
    let host = host.context(BuildError::RustcNamesNoHost)?.to_owned();
    let mut cargo = Cargo {
        builder,
        job,
        manifest,
        folder,
        host,
        runner,
    };

    // Cargo empties a `Cargo.lock` before it writes it.
    disk::require_room(home, ByteSize::mb(1))?;
    let lock_files = package.lock_files()?;
    let mut library = built!(cargo.describe()?);
    let started = file_clock(&builder.scratch.folder()?)?;
    let sources = built!(cargo.build(&mut library)?);
    drop(lock_files);
    let complete = sources
        .as_ref()
        .is_some_and(|sources| untouched_since(started, sources));
    library.inputs = sources.unwrap_or_default();
    library.inputs.extend(
        library
            .packages
            .iter()
            .filter_map(|package| package.local_manifest.clone()),
    );
    for folder in manifest.ancestors().skip(1).take(2) {
        library.inputs.extend(
            [
                "Cargo.toml",
                "Cargo.lock",
                "src/lib.rs",
                ".cargo/config.toml",
            ]
            .map(|name| folder.join(name)),
        );
    }
    library.fingerprint = print.files(&library.inputs).finish();
    if complete {
        store::write_json(&stamp, &library)?;
    } else {
        library.fingerprint += &format!("{started:?}");
    }
    Ok(Ok(library))
}

fn items<'a>(value: &'a Value, key: &str) -> &'a [Value] {
    value[key].as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn target_of<'a>(package: &'a Value, kinds: &[&str]) -> Option<&'a Value> {
    items(package, "targets").iter().find(|target| {
        items(target, "kind")
            .iter()
            .any(|kind| kinds.iter().any(|it| kind == it))
    })
}

impl Cargo<'_> {
    /// The JSON values that a subcommand prints.
    fn run(&mut self, arguments: &[impl AsRef<OsStr>]) -> Result<Built<Vec<Value>>> {
        let job = self
            .job
            .clone()
            .with(arguments)
            .with(["--quiet", "--color=never", "--manifest-path"])
            .with([self.manifest]);
        let (run, printed) = self.runner.capture(&job)?;
        let values: Vec<Value> = printed
            .split(|&byte| byte == b'\n')
            .filter_map(|line| serde_json::from_slice(line).ok())
            .collect();
        if run.succeeded() {
            return Ok(Ok(values));
        }
        let errors = values
            .iter()
            .map(|value| &value["message"])
            .filter(|message| message["level"] == "error");
        let errors: String = errors
            .take(10)
            .map(|message| text(&message["rendered"]))
            .collect();
        let output = format!("{errors}{}", run.stderr.text());
        require_room(&self.builder.state, &output, b"")?;
        let diagnostic = Diagnostic::new(Verbatim(self.builder.root.shorten(&output)));
        // Without a compiler's error it is the manifest or the network, and no fault of a solution.
        if errors.is_empty() {
            return Ok(Err(Failure::Unavailable(diagnostic)));
        }
        Ok(Err(Failure::Rejected(diagnostic)))
    }

    fn describe(&mut self) -> Result<Built<Library>> {
        let manifest = self.manifest.canonicalize()?;
        let is_ours = |package: &&Value| {
            Path::new(&text(&package["manifest_path"]))
                .canonicalize()
                .is_ok_and(|it| it == manifest)
        };
        let mut metadata = built!(self.run(&["metadata", "--format-version=1", "--no-deps"])?)
            .pop()
            .unwrap_or_default();
        let Some(ours) = items(&metadata, "packages").iter().find(is_ours).cloned() else {
            return Ok(Ok(Library::default()));
        };
        // The full description may download crates, so it is asked for only when there are some.
        if items(&ours, "dependencies")
            .iter()
            .any(|dependency| dependency["kind"].is_null())
        {
            let host = self.host.clone();
            metadata = built!(self.run(&[
                "metadata",
                "--format-version=1",
                "--filter-platform",
                &host
            ])?)
            .pop()
            .unwrap_or_default();
        }

        let mut library = Library::default();
        let mut ids = vec![ours["id"].clone()];
        while let Some(id) = ids.get(library.packages.len()).cloned() {
            let with_id = |values: &'_ [Value]| {
                values
                    .iter()
                    .find(|value| value["id"] == id)
                    .cloned()
                    .unwrap_or_default()
            };
            let (package, node) = (
                with_id(items(&metadata, "packages")),
                with_id(items(&metadata["resolve"], "nodes")),
            );
            let ordinary = items(&node, "deps").iter().filter(|it| {
                items(it, "dep_kinds")
                    .iter()
                    .any(|kind| kind["kind"].is_null())
            });
            let mut dependencies = Vec::new();
            for dependency in ordinary {
                let index = match ids.iter().position(|known| *known == dependency["pkg"]) {
                    Some(index) => index,
                    None => {
                        ids.push(dependency["pkg"].clone());
                        ids.len() - 1
                    }
                };
                dependencies.push((text(&dependency["name"]), index));
            }
            let target =
                target_of(&package, &["lib", "rlib", "proc-macro"]).unwrap_or(&Value::Null);
            library.crates.push(Crate {
                dependencies,
                name: text(&target["name"]).replace('-', "_"),
                root: text(&target["src_path"]).into(),
                edition: text(&target["edition"]),
                features: items(&node, "features").iter().map(text).collect(),
                is_proc_macro: target_of(&package, &["proc-macro"]).is_some(),
                has_build_script: target_of(&package, &["custom-build"]).is_some(),
            });
            library.packages.push(Package {
                id: text(&id),
                name: text(&package["name"]),
                local_manifest: package["source"]
                    .is_null()
                    .then(|| text(&package["manifest_path"]).into()),
            });
        }
        let own = &library.crates[0];
        library.externs = own.dependencies.clone();
        if !own.name.is_empty() {
            library.externs.push((own.name.clone(), 0));
        }
        Ok(Ok(library))
    }

    /// Cargo goes by dates, and would keep a stale build when an older file is moved into place.
    fn clean(&mut self, packages: &[Package]) -> Result<Built<()>> {
        let local: Vec<&Package> = packages
            .iter()
            .filter(|it| it.local_manifest.is_some())
            .collect();
        if local.len() == packages.len() {
            let _ = fs::remove_dir_all(&self.folder);
        } else if self.folder.exists() {
            let host = self.host.clone();
            let mut arguments = vec!["clean", "--release"];
            for package in local {
                arguments.extend(["--package", &package.id]);
            }
            // Once for what build scripts and macros use, and once for the rest.
            built!(self.run(&arguments)?);
            arguments.extend(["--target", &host]);
            built!(self.run(&arguments)?);
        }
        Ok(Ok(()))
    }

    fn build_arguments(&self, library: &Library) -> Vec<String> {
        let mut arguments =
            Vec::from(["build", "--release", "--lib", "--message-format=json"].map(String::from));
        // With a target, the copies of crates that only build scripts use get a folder of their own.
        arguments.push(format!("--target={}", self.host));
        for &(_, index) in &library.externs {
            arguments.push(format!("--package={}", library.packages[index].id));
        }
        for setting in PROFILE.iter().chain(&WHOLE_PROFILE) {
            arguments.push(format!("--config=profile.release.{setting}"));
        }
        for Package { name, .. } in library
            .packages
            .iter()
            .filter(|it| it.local_manifest.is_some())
        {
            for setting in PROFILE {
                arguments.push(format!(
                    "--config=profile.release.package.'{name}'.{setting}"
                ));
            }
        }

        arguments
    }

    /// Fills in the flags, and returns the source files that were read, if Cargo lists them.
    fn build(&mut self, library: &mut Library) -> Result<Built<Option<Vec<PathBuf>>>> {
        if library.externs.is_empty() {
            return Ok(Ok(Some(Vec::new())));
        }
        built!(self.clean(&library.packages)?);
        let messages = built!(self.run(&self.build_arguments(library))?);
        let mut sources = Vec::new();
        let mut are_all_listed = true;
        let mut folders = BTreeSet::new();
        for index in 0..library.crates.len() {
            let files = self.products(&messages, &library.crates[index], &library.packages[index]);
            for (name, _) in library.externs.iter().filter(|&&(_, it)| it == index) {
                for file in &files {
                    library
                        .flags
                        .push(format!("--extern={name}={}", file.display()));
                }
                match files
                    .first()
                    .and_then(|file| read_depfile(&file.with_extension("d")))
                {
                    Some(listed) => sources.extend(listed),
                    None => are_all_listed &= files.is_empty(),
                }
            }
            for folder in files.iter().filter_map(|file| file.parent()) {
                folders.extend([folder.to_owned(), folder.join("deps")]);
            }
            library.products.extend(files);
        }
        for folder in folders {
            library
                .flags
                .push(format!("-Ldependency={}", folder.display()));
        }
        Ok(Ok(are_all_listed.then_some(sources)))
    }

    /// The files that `rustc` needs to use a crate. Newer Cargos leave the metadata out of the `.rlib`.
    fn products(&self, messages: &[Value], library: &Crate, package: &Package) -> Vec<PathBuf> {
        let for_solutions = self.folder.join(&self.host);
        let mut files = Vec::new();
        for message in messages {
            if message["package_id"] != *package.id
                || text(&message["target"]["src_path"]) != library.root.to_string_lossy()
            {
                continue;
            }
            for name in items(message, "filenames").iter().map(text) {
                let is_needed = if library.is_proc_macro {
                    name.ends_with(std::env::consts::DLL_SUFFIX)
                } else {
                    Path::new(&name).starts_with(&for_solutions)
                        && (name.ends_with(".rlib") || name.ends_with(".rmeta"))
                };
                if is_needed {
                    files.push(PathBuf::from(name));
                }
            }
        }
        // The first is the one that has a list of its sources beside it.
        files.sort_by_key(|file| file.extension().is_some_and(|it| it == "rmeta"));
        files
    }
}
