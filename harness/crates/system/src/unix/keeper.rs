//! The keeper's side: start a program, watch it, end all that it started, and report.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use libc::pid_t;

use super::inbox::Inbox;
use super::wire::{self, Order};
use super::{launch, os, signals};
use crate::Job;
use crate::meter::{INTERVAL, Meter};
use crate::{Captured, Exit, Run, Stop, Usage};
use harness_text::ByteSize;

/// With this much standard error, a report fits in any socket.
const SHORT_REPORT: usize = 1024;

pub fn serve() -> io::Result<()> {
    close_inherited_files();
    // SAFETY: the harness made the socket our standard input, and nothing else here uses that.
    let socket = unsafe { UnixStream::from_raw_fd(0) };
    let children = signals::pipe_for(libc::SIGCHLD)?;
    // Rust ignores `SIGPIPE`, and programs would inherit that.
    signals::survive(&[libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGPIPE]);
    // SAFETY: a valid `rlimit`. Writing a core file would cost a crashing program time.
    unsafe {
        libc::setrlimit(
            libc::RLIMIT_CORE,
            &libc::rlimit {
                rlim_cur: 0,
                rlim_max: 0,
            },
        )
    };
    os::become_keeper();
    let mut inbox = Inbox::new(socket);
    let mut stack = None;
    while let Some(Order { job, input, output }) = inbox.next_order() {
        if stack != Some(job.stack) {
            super::set_stack(*stack.insert(job.stack));
        }
        let run = run(&job, input, &output, &mut inbox, &children);
        // The harness reads the report only after the output's end. A short one that is there
        // by then saves it a second wait, but a long one would block.
        if run
            .as_ref()
            .is_ok_and(|run| run.stderr.kept.len() > SHORT_REPORT)
        {
            drop(output);
        }
        wire::send_run(&inbox.socket, &run)?;
    }
    Ok(())
}

/// A pipe of another runner that leaked in here would never reach its end.
fn close_inherited_files() {
    let entries = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let numbers: Vec<RawFd> = entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect();
    for number in numbers.into_iter().filter(|&number| number > 2) {
        // SAFETY: this process has just started, so no object owns these.
        unsafe { libc::close(number) };
    }
}

fn run(
    job: &Job,
    input: OwnedFd,
    output: &OwnedFd,
    inbox: &mut Inbox,
    children: &PipeReader,
) -> io::Result<Run> {
    let (errors, errors_writer) = io::pipe()?;
    signals::set_nonblocking(&errors);
    let errors_writer = OwnedFd::from(errors_writer);
    let had_lease = os::has_lease(&input);
    let started = Instant::now();
    let pid = launch::launch(job, [&input, output, &errors_writer])?;

    let (mut meter, mut sampled) = (Meter::new(job.limits, job.wall_cap), started);
    let (mut stderr, mut buffer) = (Captured::default(), [0; 16 * 1024]);
    let mut read_errors = || {
        let count = (&errors).read(&mut buffer).unwrap_or(0);
        stderr.push(&buffer[..count], job.stderr_capacity);
        count
    };
    let stop = loop {
        if inbox.wants_a_stop() {
            break Some(Stop::Requested);
        }
        let files = [
            children.as_raw_fd(),
            errors.as_raw_fd(),
            inbox.socket.as_raw_fd(),
        ];
        let [child_changed, has_errors, called] =
            wait_for(files, meter.interval().saturating_sub(sampled.elapsed()));
        if child_changed {
            let _ = (&*children).read(&mut [0; 64]);
            if has_ended(pid) {
                break None;
            }
        }
        if has_errors {
            read_errors();
        }
        if called {
            inbox.receive();
        }
        if sampled.elapsed() >= meter.interval() {
            if had_lease && !os::has_lease(&input) {
                break Some(Stop::Requested);
            }
            let mut sample = os::sample(pid);
            sample.awake = sample.awake
                || job
                    .partner
                    .map_or_else(|| is_full(output), os::partner_is_awake);
            if let Some(stop) = meter.observe(sample, sampled.elapsed()) {
                break Some(stop);
            }
            sampled = Instant::now();
        }
    };

    let wall = started.elapsed();
    // Counting is not free, and a program this quick cannot have written often.
    let writes = (wall >= INTERVAL).then(|| os::writes(pid)).flatten();
    let (status, usage) = end_all(pid);
    while read_errors() > 0 {}
    let exit = match (stop, super::exit_of(status)) {
        (Some(stop), Exit::Signal(libc::SIGKILL)) => Exit::Stopped(stop),
        (_, exit) => exit,
    };
    Ok(Run {
        exit,
        usage: Usage { wall, ..usage },
        stderr,
        too_much_output: false,
        writes,
    })
}

/// Which of the files can be read, once one can or the time is up.
fn wait_for(files: [RawFd; 3], time: Duration) -> [bool; 3] {
    let mut polled = files.map(|fd| libc::pollfd {
        fd,
        events: libc::POLLIN,
        revents: 0,
    });
    // SAFETY: the array has three entries. A signal leaves them unset, and the caller asks again.
    unsafe { libc::poll(polled.as_mut_ptr(), 3, time.as_millis() as i32 + 1) };
    polled.map(|file| file.revents != 0)
}

/// Whether the program may be blocked on a full pipe that the harness is too busy to read.
fn is_full(output: &OwnedFd) -> bool {
    let mut polled = libc::pollfd {
        fd: output.as_raw_fd(),
        events: libc::POLLOUT,
        revents: 0,
    };
    // SAFETY: one valid entry.
    unsafe { libc::poll(&mut polled, 1, 0) == 0 }
}

/// Does not reap it, so that its number, which is also its group's, cannot be given to a stranger yet.
fn has_ended(pid: pid_t) -> bool {
    // SAFETY: `siginfo_t` is plain data, and `waitid` fills it.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        libc::waitid(
            libc::P_PID,
            pid as libc::id_t,
            &mut info,
            libc::WEXITED | libc::WNOHANG | libc::WNOWAIT,
        );
        info.si_pid() == pid
            && matches!(
                info.si_code,
                libc::CLD_EXITED | libc::CLD_KILLED | libc::CLD_DUMPED
            )
    }
}

/// Kills and reaps the program and all its descendants. Returns its status and what they used together.
fn end_all(pid: pid_t) -> (i32, Usage) {
    // SAFETY: only our own unreaped descendants are named.
    let kill = |target: pid_t| unsafe { libc::kill(target, libc::SIGKILL) };
    let mut usage = Usage {
        cpu: os::end_strays(pid),
        ..Usage::default()
    };
    kill(-pid);
    kill(pid);
    let mut reap = |target: pid_t, flags: i32| {
        // SAFETY: `rusage` is plain data, and `wait4` fills it.
        let (mut status, mut used) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
        let reaped = unsafe { libc::wait4(target, &mut status, flags, &mut used) };
        for time in [used.ru_utime, used.ru_stime] {
            usage.cpu += Duration::from_secs(time.tv_sec as u64)
                + Duration::from_micros(time.tv_usec as u64);
        }
        usage.memory = usage
            .memory
            .max(ByteSize(used.ru_maxrss as u64 * os::MAXRSS_UNIT));
        (reaped, status)
    };
    let (_, status) = reap(pid, 0);
    loop {
        match reap(-1, libc::WNOHANG).0 {
            ..0 => return (status, usage),
            0 => {
                // Orphans become ours, one generation at a time.
                os::children(std::process::id() as pid_t)
                    .into_iter()
                    .for_each(|orphan| _ = kill(orphan));
                std::thread::sleep(Duration::from_micros(200));
            }
            _ => {}
        }
    }
}
