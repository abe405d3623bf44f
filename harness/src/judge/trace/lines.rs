//! From the sites of a trace to the lines of the user's own files.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use crate::build::Program;
use crate::build::sites::{self, Site};
use crate::bundle::Bundle;
use crate::judge::SourceLine;

pub struct LineTable {
    sites: HashMap<u64, Site>,
    bundle: Arc<Bundle>,
    /// The solution's, as opposed to its library's.
    own_file: String,
}

impl LineTable {
    pub(super) fn of(program: &Program, bundle: &Arc<Bundle>) -> Option<Self> {
        let (mut sites, last) = (sites::read(&program.folder)?, bundle.line_count());
        // The driver of a function may follow the user's text.
        sites.retain(|site| site.lines.first().is_some_and(|&line| line <= last));
        Some(Self {
            sites: sites.into_iter().map(|site| (site.number, site)).collect(),
            bundle: Arc::clone(bundle),
            own_file: bundle.root.name(&bundle.source),
        })
    }

    pub(super) fn has(&self, site: u64) -> bool {
        self.sites.contains_key(&site)
    }

    /// Where each stretch of code starts that none of these blocks ran. Functions that were never called are left
    /// out, as a template has many, and so is the library. Where a call is missing, the line that makes it is named.
    pub fn not_run(&self, blocks: &HashSet<u64>) -> Vec<SourceLine> {
        let ran = Vec::from_iter(blocks.iter().filter_map(|block| self.sites.get(block)));
        let called: HashSet<u64> = ran.iter().map(|site| site.function).collect();
        let lines_run: BTreeSet<usize> = ran.iter().flat_map(|site| site.lines.clone()).collect();
        let missed = self
            .sites
            .values()
            .filter(|site| called.contains(&site.function) && !lines_run.contains(&site.lines[0]));
        let mut starts = self.starts(missed.map(|site| site.lines[0]).collect(), &lines_run);
        starts.retain(|at| at.file == self.own_file);
        starts
    }

    /// Where each stretch of these sites starts.
    pub fn starts_of(&self, chosen: &HashSet<u64>) -> Vec<SourceLine> {
        let line_of = |site: &u64| Some(self.sites.get(site)?.lines[0]);
        let lines: BTreeSet<usize> = chosen.iter().filter_map(line_of).collect();
        let others = self
            .sites
            .keys()
            .filter_map(line_of)
            .filter(|line| !lines.contains(line))
            .collect();
        self.starts(lines, &others)
    }

    /// Those of the lines that one of `others` parts from the line before.
    fn starts(&self, lines: BTreeSet<usize>, others: &BTreeSet<usize>) -> Vec<SourceLine> {
        let (mut starts, mut before) = (Vec::new(), None);
        for line in lines {
            if before.is_none_or(|before| others.range(before..line).next().is_some()) {
                // Compilers put the clean-up of a scope on its closing brace.
                let has_code = |at: &SourceLine| at.text.contains(char::is_alphanumeric);
                let Some(at) = SourceLine::in_bundle(&self.bundle, line).filter(has_code) else {
                    continue;
                };
                starts.push(at);
            }
            before = Some(line);
        }
        starts
    }
}
