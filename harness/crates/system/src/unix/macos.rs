//! What only macOS does: `libproc`, and finding descendants that nobody can adopt.
//!
//! An orphan becomes a child of `launchd` here, so a program's descendants are known by two marks that
//! outlast a parent. They stay in the keeper's session, even in another process group. And one that starts
//! a session of its own still carries the serial number of the process that made it.

use std::collections::BTreeSet;
use std::io::{self, PipeReader};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use libc::{c_int, pid_t};

use crate::Caveat;
use crate::RELAY_THREAD;
use crate::meter::Sample;
use harness_text::ByteSize;

pub const CAVEATS: &[Caveat] = &[
    Caveat::SmallStack,
    Caveat::CompressedMemory,
    Caveat::UntimedOrphan,
    Caveat::Daemon,
    Caveat::ExecOutlives,
    Caveat::WritesNotCounted,
    Caveat::NoNativeHotLine,
    Caveat::NoPrecompiledHeaders,
    Caveat::AppleClang,
    Caveat::AppleSilicon,
];

pub const MAXRSS_UNIT: u64 = 1;

/// Two questions for `proc_pidinfo` that the `libc` crate does not name.
const PROC_PIDLISTTHREADS: c_int = 6;
const PROC_PIDUNIQIDENTIFIERINFO: c_int = 17;

/// The serial numbers of the running program's descendants so far, living or not.
static SEEN: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());

/// The kernel's `proc_uniqidentifierinfo`. Serial numbers only grow, and unlike ids are never reused.
#[repr(C)]
struct Identity {
    _binary: [u8; 16],
    serial: u64,
    parent_serial: u64,
    _rest: [u64; 3],
}

unsafe extern "C" {
    /// Gives the nanoseconds in a tick, as a numerator and a denominator.
    safe fn mach_timebase_info(ratio: &mut [u32; 2]) -> c_int;
}

pub fn this_binary() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn become_keeper() {
    // SAFETY: plain system calls. A group's leader may not start a session, so it first joins the harness's
    // group, and goes back to its own if the session is still refused.
    unsafe {
        libc::setpgid(0, libc::getpgid(libc::getppid()));
        if libc::setsid() < 0 {
            libc::setpgid(0, 0);
        }
    }
}

/// macOS has no such request. Ctrl-C and a closed terminal reach the program by themselves.
pub fn die_with_parent() {}

/// A pipe grows by itself here, to 64 KB.
pub fn widen(_pipe: &PipeReader) {}

/// macOS counts only writes that reach a disk.
pub fn writes(_pid: pid_t) -> Option<u64> {
    None
}

/// # Safety
///
/// `T` is plain data, and the structure that `question` fills.
unsafe fn ask<T>(pid: pid_t, question: c_int, argument: u64) -> Option<T> {
    let size = size_of::<T>() as c_int;
    // SAFETY: the caller's promise, and the size is that of the answer.
    unsafe {
        let mut answer: T = std::mem::zeroed();
        (libc::proc_pidinfo(pid, question, argument, (&raw mut answer).cast(), size) == size)
            .then_some(answer)
    }
}

fn identity(pid: pid_t) -> Option<Identity> {
    const EVEN_IF_ENDED: u64 = 1;
    // SAFETY: the structure of this question.
    unsafe { ask(pid, PROC_PIDUNIQIDENTIFIERINFO, EVEN_IF_ENDED) }
}

fn task(pid: pid_t) -> Option<libc::proc_taskinfo> {
    // SAFETY: the structure of this question.
    unsafe { ask(pid, libc::PROC_PIDTASKINFO, 0) }
}

/// Its own CPU time and that of the children it has reaped. This works until it is reaped itself.
fn cpu(pid: pid_t) -> Duration {
    // SAFETY: the structure is plain data, and the one of this version. A failure leaves it zero.
    let used = unsafe {
        let mut used: libc::rusage_info_v2 = std::mem::zeroed();
        libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V2, (&raw mut used).cast());
        used
    };
    let ticks = [
        used.ri_user_time,
        used.ri_system_time,
        used.ri_child_user_time,
        used.ri_child_system_time,
    ];
    // A tick is a nanosecond on Intel, and about 42 on Apple silicon.
    let mut ratio = [1, 1];
    mach_timebase_info(&mut ratio);
    let nanoseconds = ticks.map(u128::from).iter().sum::<u128>() * u128::from(ratio[0])
        / u128::from(ratio[1].max(1));
    Duration::from_nanos(nanoseconds as u64)
}

/// Calls `list` with a buffer and its size in bytes, until the count that it returns leaves room to spare.
fn listed(list: impl Fn(*mut libc::c_void, c_int) -> c_int) -> Vec<pid_t> {
    let mut pids: Vec<pid_t> = vec![0; 2048];
    loop {
        let count = list(pids.as_mut_ptr().cast(), size_of_val(&pids[..]) as c_int).max(0) as usize;
        if count < pids.len() {
            pids.truncate(count);
            // To `kill`, 0 would mean our own group.
            pids.retain(|&pid| pid > 0);
            return pids;
        }
        pids.resize(count * 2, 0);
    }
}

pub fn children(pid: pid_t) -> Vec<pid_t> {
    // SAFETY: the buffer has that size.
    listed(|buffer, size| unsafe { libc::proc_listchildpids(pid, buffer, size) })
}

/// The descendants of `root` with their serial numbers, parents first. They are added to `seen`.
fn descendants(root: pid_t, keeper: pid_t, seen: &mut BTreeSet<u64>) -> Vec<(pid_t, u64)> {
    let Some(Identity { serial: first, .. }) = identity(root) else {
        return Vec::new();
    };
    seen.insert(first);
    // SAFETY: the buffer has that size.
    let all = listed(|buffer, size| unsafe { libc::proc_listallpids(buffer, size) });
    let mut younger: Vec<(pid_t, Identity)> = all
        .into_iter()
        .filter_map(|pid| Some((pid, identity(pid).filter(|it| it.serial > first)?)))
        .collect();
    younger.sort_by_key(|(_, identity)| identity.serial);
    let mut found = Vec::new();
    for (
        pid,
        Identity {
            serial,
            parent_serial,
            ..
        },
    ) in younger
    {
        // SAFETY: a plain query.
        if seen.contains(&serial)
            || seen.contains(&parent_serial)
            || unsafe { libc::getsid(pid) } == keeper
        {
            seen.insert(serial);
            found.push((pid, serial));
        }
    }
    found
}

fn own_descendants(program: pid_t) -> Vec<(pid_t, u64)> {
    descendants(
        program,
        std::process::id() as pid_t,
        &mut SEEN.lock().unwrap_or_else(PoisonError::into_inner),
    )
}

pub fn sample(program: pid_t) -> Sample {
    let mut sample = Sample::default();
    // Parents come before their children, so a child that is reaped meanwhile is never counted twice.
    for pid in [program]
        .into_iter()
        .chain(own_descendants(program).into_iter().map(|(pid, _)| pid))
    {
        sample.cpu += cpu(pid);
        if let Some(task) = task(pid) {
            sample.memory = sample.memory.max(ByteSize(task.pti_resident_size));
            // This counts the threads that wait for a core, too.
            sample.awake |= task.pti_numrunning > 0;
        }
    }
    sample
}

/// Kills the program and its descendants. Returns the CPU time of those that it has not reaped, which
/// reaping the program will not tell.
pub fn end_strays(program: pid_t) -> Duration {
    // SAFETY: only the program and its descendants are named.
    let kill = |pid| unsafe { libc::kill(pid, libc::SIGKILL) };
    // First, so that it cannot reap one that is counted here.
    kill(program);
    let (mut total, mut killed) = (Duration::ZERO, BTreeSet::new());
    loop {
        // Each round finds those that were born during the last.
        let mut strays = own_descendants(program);
        strays.retain(|&(_, serial)| killed.insert(serial));
        if strays.is_empty() {
            SEEN.lock().unwrap_or_else(PoisonError::into_inner).clear();
            return total;
        }
        total += strays.iter().map(|&(pid, _)| cpu(pid)).sum();
        strays.iter().for_each(|&(pid, _)| _ = kill(pid));
    }
}

pub fn partner_is_awake(keeper: u32) -> bool {
    let partner = descendants(keeper as pid_t, keeper as pid_t, &mut BTreeSet::new());
    partner
        .iter()
        .filter_map(|&(pid, _)| task(pid))
        .any(|task| task.pti_numrunning > 0)
        || has_runnable_relay(std::os::unix::process::parent_id() as pid_t)
}

fn has_runnable_relay(harness: pid_t) -> bool {
    let mut handles = [0_u64; 1024];
    let (buffer, size) = (handles.as_mut_ptr().cast(), size_of_val(&handles) as c_int);
    // SAFETY: the buffer has that size.
    let filled = unsafe { libc::proc_pidinfo(harness, PROC_PIDLISTTHREADS, 0, buffer, size) };
    let handles = handles
        .iter()
        .take(filled.max(0) as usize / size_of::<u64>());
    // SAFETY: the structure of this question.
    let mut threads = handles.filter_map(|&it| unsafe {
        ask::<libc::proc_threadinfo>(harness, libc::PROC_PIDTHREADINFO, it)
    });
    threads.any(|thread| {
        let name = thread
            .pth_name
            .iter()
            .map(|&letter| letter as u8)
            .take_while(|&letter| letter != 0);
        thread.pth_run_state == libc::TH_STATE_RUNNING && name.eq(RELAY_THREAD.bytes())
    })
}

/// `/dev/stdin` is the open file itself here, which can only be read.
pub fn guarded(input: std::fs::File) -> io::Result<std::fs::File> {
    Ok(input)
}

pub fn has_lease(_input: &std::os::fd::OwnedFd) -> bool {
    false
}
