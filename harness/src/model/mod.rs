//! What every other module uses: units, the facts of a run, the verdict, and messages.

mod diagnostic;
mod message;
mod units;
mod verdict;

pub use harness_system::{Captured, Exit, Limits, Run, Stop, Usage};
pub use harness_text::ByteSize;

pub use diagnostic::{Context, Diagnostic, FileError, Place, Result};
pub use message::{Locale, Message, Verbatim, Wording};
pub use units::{BadQuantity, Quantity, QuantityFault, parse_size, parse_time, show_time};
pub use verdict::Verdict;
