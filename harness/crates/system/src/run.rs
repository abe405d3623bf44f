//! The facts of one run of a program.

use std::time::Duration;

use harness_text::ByteSize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub time: Duration,
    /// Also the size of the stack.
    pub memory: ByteSize,
}

impl Limits {
    /// How long a program may work and sleep in all.
    pub fn wall_cap(self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: ByteSize,
}

impl Usage {
    /// How much of the time and of the memory this is, where 1 is all.
    pub fn shares(self, limits: Limits) -> (f64, f64) {
        (
            self.cpu.div_duration_f64(limits.time),
            self.memory.0 as f64 / limits.memory.0 as f64,
        )
    }

    /// The larger of each.
    pub fn most(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            wall: self.wall.max(other.wall),
            memory: self.memory.max(other.memory),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Code(i32),
    Signal(i32),
    /// The harness ended it.
    Stopped(Stop),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Time,
    Wall,
    Memory,
    Requested,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub exit: Exit,
    pub usage: Usage,
    pub stderr: Captured,
    pub too_much_output: bool,
    /// How many times it asked the system to write, where the system tells.
    pub writes: Option<u64>,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.exit == Exit::Code(0) && !self.too_much_output
    }

    /// Whether it failed by itself, with one of these on standard error.
    pub fn failed_saying(&self, phrases: &[&str]) -> bool {
        !matches!(self.exit, Exit::Code(0) | Exit::Stopped(_))
            && phrases
                .iter()
                .any(|phrase| memchr::memmem::find(&self.stderr.kept, phrase.as_bytes()).is_some())
    }

    pub fn overflowed_stack(&self) -> bool {
        const ON_WINDOWS: Exit = Exit::Code(0xC000_00FD_u32 as i32);
        self.exit == ON_WINDOWS
            || self.failed_saying(&[
                "has overflowed its stack",
                "java.lang.StackOverflowError",
                "RecursionError",
                "Maximum call stack size exceeded",
                "goroutine stack exceeds",
                "AddressSanitizer: stack-overflow",
            ])
    }

    /// A request can be refused before any of it becomes resident.
    pub fn was_refused_memory(&self) -> bool {
        self.failed_saying(&[
            "memory allocation of ",
            "std::bad_alloc",
            "java.lang.OutOfMemoryError",
            "\nMemoryError",
            "JavaScript heap out of memory",
            "runtime: out of memory",
        ])
    }
}

/// The start and the end of a stream of any length. A crash explains itself at the end, and a compiler
/// at the start.
#[derive(Clone, Debug, Default)]
pub struct Captured {
    pub kept: Vec<u8>,
    pub total: u64,
}

impl Captured {
    const GAP: &[u8] = "\n…\n".as_bytes();

    pub fn push(&mut self, bytes: &[u8], capacity: usize) {
        self.total += bytes.len() as u64;
        self.kept.extend_from_slice(bytes);
        if self.kept.len() > capacity + Self::GAP.len() {
            self.kept.splice(
                capacity / 2..self.kept.len() - capacity / 2,
                Self::GAP.iter().copied(),
            );
        }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.kept).trim_end().to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_stream_keeps_its_two_ends() {
        let mut captured = Captured::default();
        for letter in b'a'..=b'z' {
            captured.push(&[letter], 8);
        }
        assert_eq!(
            (captured.text().as_str(), captured.total),
            ("abcd\n…\nwxyz", 26)
        );
    }
}
