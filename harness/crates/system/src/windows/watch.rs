//! Watching a running program: sample it, stop it at a limit, and report.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::os::windows::io::AsRawHandle;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use windows_sys::Win32::System::Threading::{GetCurrentThreadId, GetThreadId};

use super::family::{Census, Family, KILLED};
use super::{Pipe, threads};
use crate::Job;
use crate::meter::{INTERVAL, Meter, Sample};
use crate::{Captured, Exit, Run, Stop, Usage};

/// How long an answer to "is it awake?" stands. Asking is dear, and CPU time moves only every 16 ms.
const LOOK_INTERVAL: Duration = Duration::from_millis(50);

/// What each runner is running now, by the runner's id.
static RUNNING: Mutex<BTreeMap<u32, Arc<Running>>> = Mutex::new(BTreeMap::new());

struct Running {
    family: Family,
    /// The harness's threads that empty its pipes. Waiting for them is not sleeping.
    readers: [u32; 2],
    /// The first reason that it was stopped for.
    stopped: OnceLock<Stop>,
}

impl Running {
    fn stop(&self, reason: Stop) {
        let _ = self.stopped.set(reason);
        self.family.kill();
    }
}

fn running() -> MutexGuard<'static, BTreeMap<u32, Arc<Running>>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn stop(runner: u32) {
    if let Some(program) = running().get(&runner) {
        program.stop(Stop::Requested);
    }
}

pub struct Watch {
    watcher: JoinHandle<io::Result<Run>>,
    stderr: JoinHandle<Captured>,
}

impl Watch {
    /// Lets a suspended program run.
    pub fn start(runner: u32, family: Family, job: &Job, errors: Pipe) -> io::Result<Self> {
        let (meter, partner, capacity) = (
            Meter::new(job.limits, job.wall_cap),
            job.partner,
            job.stderr_capacity,
        );
        let stderr = thread::Builder::new().spawn(move || capture(errors, capacity))?;
        // SAFETY: plain queries, with an open handle.
        let readers = unsafe { [GetCurrentThreadId(), GetThreadId(stderr.as_raw_handle())] };
        family.resume()?;
        let program = Arc::new(Running {
            family,
            readers,
            stopped: OnceLock::new(),
        });
        running().insert(runner, Arc::clone(&program));
        let watcher = thread::Builder::new().spawn(move || {
            let run = watch(&program, meter, partner);
            running().remove(&runner);
            run
        });
        Ok(Self {
            watcher: watcher.inspect_err(|_| drop(running().remove(&runner)))?,
            stderr,
        })
    }

    pub fn finish(self) -> io::Result<Run> {
        let failed = |_| io::Error::other(crate::Interference::WatcherLost);
        let run = self.watcher.join().map_err(failed)??;
        Ok(Run {
            stderr: self.stderr.join().map_err(failed)?,
            ..run
        })
    }
}

fn capture(mut errors: Pipe, capacity: usize) -> Captured {
    let (mut captured, mut buffer) = (Captured::default(), [0; 16 * 1024]);
    while let Ok(count @ 1..) = errors.read(&mut buffer) {
        captured.push(&buffer[..count], capacity);
    }
    captured
}

fn watch(program: &Running, mut meter: Meter, partner: Option<u32>) -> io::Result<Run> {
    let (family, started, mut census) = (&program.family, Instant::now(), Census::default());
    let (mut sampled, mut looked, mut cpu_at_look, mut awake) =
        (started, started, Duration::ZERO, true);
    while program.stopped.get().is_none() && !family.ends_within(INTERVAL) {
        let cpu = family.cpu()?;
        if looked.elapsed() >= LOOK_INTERVAL {
            // One that works most of the time needs no look: its CPU time will end it.
            awake = cpu.saturating_sub(cpu_at_look) * 2 > looked.elapsed()
                || is_awake(program, partner);
            (looked, cpu_at_look) = (Instant::now(), cpu);
        }
        let sample = Sample {
            cpu,
            memory: census.take(family),
            awake,
        };
        if let Some(reason) = meter.observe(sample, sampled.elapsed()) {
            // `close` does the rest, after a last look at its memory.
            let _ = program.stopped.set(reason);
        }
        sampled = Instant::now();
    }
    let wall = started.elapsed();
    let memory = census.close(family);
    let exit = match (program.stopped.get(), family.exit_code()?) {
        (Some(&reason), code) if code == KILLED as i32 => Exit::Stopped(reason),
        (_, code) => Exit::Code(code),
    };
    let usage = Usage {
        cpu: family.cpu()?,
        wall,
        memory,
    };
    Ok(Run {
        exit,
        usage,
        stderr: Captured::default(),
        too_much_output: false,
        writes: family.writes(),
    })
}

/// Whether the program, its partner, or a thread that carries their bytes has a core or wants one.
fn is_awake(program: &Running, partner: Option<u32>) -> bool {
    let partner = partner.and_then(|id| running().get(&id).cloned());
    let threads = threads::all().unwrap_or_default();
    [Some(program), partner.as_deref()]
        .into_iter()
        .flatten()
        .any(|side| {
            let members = side.family.members();
            let serves = |thread: &threads::Thread| {
                members.contains(&thread.process) || side.readers.contains(&thread.id)
            };
            threads
                .iter()
                .any(|thread| thread.is_runnable && serves(thread))
        })
}
