//! An input that a strategy wants tried, and what it wants to know of it.

use crate::inputs::Request;

#[derive(Clone)]
pub struct Probe<'a> {
    pub request: Request<'a>,
    /// Two edges with the same bytes are tried once.
    pub is_edge: bool,
    /// Whether the reference is asked. Crashes and limits show without it.
    pub compares: bool,
    /// Whether every oracle sees it, and not only the judge's build.
    pub is_thorough: bool,
    /// Whether its time and memory are wanted. If not, a started interpreter may run it.
    pub is_timed: bool,
    /// The same for the reference's time.
    pub times_reference: bool,
    /// Whether a slow reference gets all its time for it.
    pub is_awaited: bool,
    /// Whether its trace is wanted. If not, a small input is still traced while that costs little.
    pub is_traced: bool,
}

impl<'a> Probe<'a> {
    /// The cheapest that can show a wrong answer.
    pub fn plain(request: Request<'a>) -> Self {
        Self {
            request,
            is_edge: false,
            compares: true,
            is_thorough: false,
            is_timed: false,
            times_reference: false,
            is_awaited: false,
            is_traced: false,
        }
    }

    /// Only those are both timed and worth a wait.
    pub fn is_full_size(&self) -> bool {
        self.is_timed && self.is_awaited
    }
}
