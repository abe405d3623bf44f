//! Whether a failure is a proof. Nobody is accused on less.
//!
//! A proof needs a valid input (`validity`), the judge's own build going wrong on it, and for a wrong output the
//! answer of a tested witness (`witness`) that the others do not contradict (`asking`). [`Charge::weigh`] turns
//! those facts into an outcome, for a case (`cases`) and for a hunt alike.

mod asking;
mod cases;
mod dismissals;
pub mod made_by;
mod reference;
mod rules;
mod same_text;
mod sources;
mod validity;
mod witness;
mod witnesses;

pub use asking::Question;
pub(super) use cases::CaseWitnesses;
pub use dismissals::WitnessReport;
pub use reference::{Answer, Reference};
pub use rules::{Charge, Doubt, Outcome, Symptom, TIME_MARGIN, Testimony, Trust};
pub use sources::{Rerun, Sources};
pub use validity::{LARGEST_INPUT, Validators, Validity, ValidityError};
pub use witness::{Candidate, Witness, WitnessFault};
pub use witnesses::Witnesses;
