//! A job and the report of its run, as bytes. Both ends are the same binary, and each case needs one of each,
//! so the form is the cheapest there is: numbers of eight bytes, and texts after their length.

use std::ffi::OsString;
use std::io;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::time::Duration;

use crate::Job;
use crate::{Captured, Exit, Limits, Run, Stop, Usage};
use harness_text::ByteSize;

/// Stands for `None` among numbers.
const NOTHING: u64 = u64::MAX;
const STOPS: [Stop; 4] = [Stop::Time, Stop::Wall, Stop::Memory, Stop::Requested];

const FAILED: u64 = 0;
const ENDED_WITH_CODE: u64 = 1;
const ENDED_BY_SIGNAL: u64 = 2;
const STOPPED: u64 = 3;

struct Writer(Vec<u8>);

impl Writer {
    fn new() -> Self {
        Self(Vec::with_capacity(512))
    }

    fn number(&mut self, number: u64) {
        self.0.extend_from_slice(&number.to_le_bytes());
    }

    fn time(&mut self, time: Duration) {
        self.number(time.as_nanos().min(u64::MAX.into()) as u64);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        self.0.extend_from_slice(bytes);
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn number(&mut self) -> Option<u64> {
        let (number, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(u64::from_le_bytes(*number))
    }

    fn optional(&mut self) -> Option<Option<u64>> {
        let number = self.number()?;
        Some((number != NOTHING).then_some(number))
    }

    fn time(&mut self) -> Option<Duration> {
        Some(Duration::from_nanos(self.number()?))
    }

    fn bytes(&mut self) -> Option<Vec<u8>> {
        let length = self.number()? as usize;
        let (bytes, rest) = self.0.split_at_checked(length)?;
        self.0 = rest;
        Some(bytes.to_vec())
    }

    fn word(&mut self) -> Option<OsString> {
        Some(OsString::from_vec(self.bytes()?))
    }

    fn text(&mut self) -> Option<String> {
        String::from_utf8(self.bytes()?).ok()
    }
}

pub fn write_job(job: &Job) -> Vec<u8> {
    let mut writer = Writer::new();
    writer.number(job.arguments.len() as u64);
    for argument in &job.arguments {
        writer.bytes(argument.as_bytes());
    }
    writer.number(job.environment.len() as u64);
    for (name, value) in &job.environment {
        writer.bytes(name.as_bytes());
        writer.bytes(value.as_bytes());
    }
    writer.bytes(job.program.as_bytes());
    writer.bytes(job.folder.as_bytes());
    writer.time(job.limits.time);
    writer.number(job.limits.memory.0);
    writer.time(job.wall_cap);
    writer.number(job.stack.0);
    writer.number(job.most_reserved.map_or(NOTHING, |it| it.0));
    writer.number(job.output_limit.0);
    writer.number(job.stderr_capacity as u64);
    writer.number(job.partner.map_or(NOTHING, u64::from));
    writer.bytes(job.confined_to.as_deref().unwrap_or_default().as_bytes());
    writer.0
}

pub fn read_job(bytes: &[u8]) -> Option<Job> {
    let mut reader = Reader(bytes);
    let (mut arguments, mut environment) = (Vec::new(), Vec::new());
    for _ in 0..reader.number()? {
        arguments.push(reader.word()?);
    }
    for _ in 0..reader.number()? {
        environment.push((reader.text()?, reader.text()?));
    }
    Some(Job {
        arguments,
        environment,
        program: reader.word()?,
        folder: reader.word()?,
        limits: Limits {
            time: reader.time()?,
            memory: ByteSize(reader.number()?),
        },
        wall_cap: reader.time()?,
        stack: ByteSize(reader.number()?),
        most_reserved: reader.optional()?.map(ByteSize),
        output_limit: ByteSize(reader.number()?),
        stderr_capacity: reader.number()? as usize,
        partner: reader.optional()?.map(|id| id as u32),
        confined_to: Some(reader.word()?).filter(|it| !it.is_empty()),
    })
}

pub fn write_report(report: &io::Result<Run>) -> Vec<u8> {
    let mut writer = Writer::new();
    let run = match report {
        Ok(run) => run,
        Err(error) => {
            writer.number(FAILED);
            writer.bytes(error.to_string().as_bytes());
            return writer.0;
        }
    };
    let (kind, detail) = match run.exit {
        Exit::Code(code) => (ENDED_WITH_CODE, code as u64),
        Exit::Signal(signal) => (ENDED_BY_SIGNAL, signal as u64),
        Exit::Stopped(stop) => (STOPPED, stop as u64),
    };
    writer.number(kind);
    writer.number(detail);
    writer.time(run.usage.cpu);
    writer.time(run.usage.wall);
    writer.number(run.usage.memory.0);
    writer.bytes(&run.stderr.kept);
    writer.number(run.stderr.total);
    writer.number(run.writes.unwrap_or(NOTHING));
    writer.0
}

pub fn read_report(bytes: &[u8]) -> Option<io::Result<Run>> {
    let mut reader = Reader(bytes);
    let exit = match reader.number()? {
        ENDED_WITH_CODE => Exit::Code(reader.number()? as i32),
        ENDED_BY_SIGNAL => Exit::Signal(reader.number()? as i32),
        STOPPED => {
            let number = reader.number()?;
            Exit::Stopped(STOPS.into_iter().find(|&stop| stop as u64 == number)?)
        }
        _ => return Some(Err(io::Error::other(reader.text()?))),
    };
    Some(Ok(Run {
        exit,
        usage: Usage {
            cpu: reader.time()?,
            wall: reader.time()?,
            memory: ByteSize(reader.number()?),
        },
        stderr: Captured {
            kept: reader.bytes()?,
            total: reader.number()?,
        },
        too_much_output: false,
        writes: reader.optional()?,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_comes_back_as_it_was_and_a_cut_one_is_refused() {
        let mut job = Job::tool("/bin/풀이", "/a b").with(["", "x\ny"]);
        job.arguments.push(OsString::from_vec(vec![0xff, 0xfe]));
        job.environment.push(("NAME".into(), "a=b".into()));
        job.partner = Some(7);
        job.confined_to = Some("/a".into());
        let bytes = write_job(&job);
        assert_eq!(
            format!("{:?}", read_job(&bytes).unwrap()),
            format!("{job:?}")
        );
        assert!((0..bytes.len()).all(|length| read_job(&bytes[..length]).is_none()));
    }

    #[test]
    fn every_ending_comes_back_as_it_was() {
        let mut exits = vec![Exit::Code(0), Exit::Code(-1), Exit::Signal(11)];
        exits.extend(STOPS.map(Exit::Stopped));
        for exit in exits {
            let run = Run {
                exit,
                usage: Usage {
                    cpu: Duration::from_micros(1),
                    wall: Duration::from_secs(2),
                    memory: ByteSize(3),
                },
                stderr: Captured {
                    kept: b"no".into(),
                    total: 4,
                },
                too_much_output: false,
                writes: (exit == Exit::Code(0)).then_some(5),
            };
            let back = read_report(&write_report(&Ok(run.clone())))
                .unwrap()
                .unwrap();
            assert_eq!(format!("{back:?}"), format!("{run:?}"));
        }
        let failed = write_report(&Err(io::Error::other("why")));
        assert_eq!(
            read_report(&failed).unwrap().unwrap_err().to_string(),
            "why"
        );
    }
}
