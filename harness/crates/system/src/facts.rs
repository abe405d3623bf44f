//! What a system can say about a program, whichever system it is.

/// How a program ended by itself.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Status(i32),
    /// A code that Windows makes, which people know in hexadecimal.
    SystemStatus(i32),
    /// Status 3 on Windows, which `abort` gives too.
    StatusOrAbort,
    Signal(i32),
    /// `code` is the signal's name, or the status in hexadecimal.
    Trap {
        trap: Trap,
        code: String,
    },
    Stopped,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trap {
    Segmentation,
    Bus,
    AccessViolation,
    StackOverflow,
    Abort,
    HeapCorruption,
    DivisionByZero,
    DivisionOverflow,
    IllegalInstruction,
    Killed,
    BrokenPipe,
    OutOfMemory,
    MissingLibrary,
    Interrupted,
}

/// A way in which this system differs from the judge's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caveat {
    LargestProcess,
    CoarseClock,
    WorkingSet,
    UntouchedAllocation,
    StackOnlyWhenCompiled,
    CarriageReturns,
    ShortLong,
    NoSanitizers,
    NoNativeHotLine,
    PythonStartsAfresh,
    NoPrecompiledHeaders,
    SmallStack,
    CompressedMemory,
    UntimedOrphan,
    Daemon,
    ExecOutlives,
    WritesNotCounted,
    AppleClang,
    AppleSilicon,
}

/// Something outside ended a run. It travels inside an `io::Error`.
#[derive(Debug)]
pub enum Interference {
    WatcherLost,
    EndedAtStart,
}

impl std::fmt::Display for Interference {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{self:?}")
    }
}

impl std::error::Error for Interference {}
