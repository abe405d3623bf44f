//! `doctor`: what is installed, and where it differs from the judge.

use std::sync::OnceLock;

use super::WorkflowWarning;
use crate::build::tools::{Tools, is_newer};
use crate::events::overview::{Examination, LanguageNote, LanguageRow, Presence};
use crate::events::{Event, Progress, Reporter, Status};
use crate::judge::pool;
use crate::model::Result;
use crate::process::{self, Cancel};
use crate::workspace::config::Layer;
use crate::workspace::languages::Family;
use crate::workspace::{Language, Settings, Workspace};

pub fn doctor(workspace: &Workspace, reporter: &dyn Reporter, cancel: &Cancel) -> Result<Status> {
    let settings = workspace
        .problem("", &workspace.state().join("none"), &Layer::default())?
        .settings;
    let (catalog, tools) = (
        &workspace.config.catalog,
        Tools::new(workspace.root.0.clone(), cancel),
    );
    let names = catalog.names();
    let rows: Vec<OnceLock<LanguageRow>> = names.iter().map(|_| OnceLock::new()).collect();
    reporter.progress(Progress::AskingCompilers);
    pool::run(names.len(), names.len(), &|tasks| {
        while let Some(task) = tasks.next() {
            let language = catalog.language(names[task], &settings.judge)?;
            let _ = rows[task].set(row(&tools, &language, &settings)?);
        }
        Ok(())
    })?;
    reporter.report(Event::Examined(&Examination {
        workspace: workspace
            .exists
            .then(|| workspace.root.0.display().to_string()),
        builds: workspace.root.name(&workspace.state()),
        judge: settings.judge,
        limits: settings.limits,
        languages: rows.into_iter().filter_map(OnceLock::into_inner).collect(),
        caveats: process::CAVEATS,
    }));
    if !process::can_confine() {
        reporter.warn(WorkflowWarning::CannotConfine.into());
    }
    Ok(Status::Passed)
}

fn row(tools: &Tools, language: &Language, settings: &Settings) -> Result<LanguageRow> {
    let mut commands = [&language.compile, &language.run]
        .into_iter()
        .filter_map(|words| words.0.first());
    let missing = commands.find(|word| !word.contains('{') && tools.find(word, language).is_err());
    let mut notes = Vec::new();
    let presence = if let Some(tool) = missing {
        notes.push(LanguageNote::Needs {
            tool: tool.clone(),
            install: language.install.get(std::env::consts::OS).cloned(),
        });
        Presence::Missing
    } else {
        let version = tools.version(language)?.ok().flatten();
        if version
            .as_ref()
            .is_some_and(|version| is_newer(version, language))
        {
            notes.push(LanguageNote::NewerThanTheJudges(
                language.judge_version.clone(),
            ));
        }
        if version
            .as_ref()
            .is_some_and(|version| version.contains("clang"))
        {
            notes.push(LanguageNote::NotGcc);
        }
        if cfg!(windows) && language.family == Some(Family::C) {
            notes.push(LanguageNote::ShortLong);
        }
        Presence::Installed { version }
    };
    if language.dialect_of != language.name {
        notes.push(LanguageNote::Dialect {
            title: language.title.clone(),
            standard: language.standard.clone(),
        });
    }
    Ok(LanguageRow {
        name: language.name.clone(),
        presence,
        limits: settings.limits_for(language),
        notes,
    })
}
