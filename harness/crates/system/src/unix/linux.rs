//! What only Linux does: `/proc`, and adopting orphans.

use std::fs::{self, File};
use std::io::{self, PipeReader, Seek};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::time::Duration;

use libc::pid_t;

use crate::Caveat;
use crate::RELAY_THREAD;
use crate::meter::Sample;
use harness_text::ByteSize;

pub const CAVEATS: &[Caveat] = &[Caveat::LargestProcess];
pub const MAXRSS_UNIT: u64 = 1024;

/// This name still works after a rebuild has replaced the file.
pub fn this_binary() -> io::Result<PathBuf> {
    Path::new("/proc/self/exe")
        .symlink_metadata()
        .map(|_| "/proc/self/exe".into())
}

pub fn become_keeper() {
    // SAFETY: plain system calls, with a name that ends in NUL.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
        libc::prctl(libc::PR_SET_NAME, c"judge-keeper".as_ptr());
    }
    shed_pages();
}

/// No program can be reported smaller than the keeper, which is mostly code that only ran at its start.
fn shed_pages() {
    /// The linker puts this crate after the rest of the harness, and the standard library after it.
    const KEEPER_CODE: usize = 1 << 20;
    // SAFETY: a plain query.
    let stripe = 2 * unsafe { libc::sysconf(libc::_SC_PAGESIZE) }.max(1) as usize;
    for line in fs::read_to_string("/proc/self/maps")
        .unwrap_or_default()
        .lines()
    {
        let fields: Vec<&str> = line.split_whitespace().collect();
        // Later read-only parts of a file hold relocations, which could not be read back.
        if let [range, "r-xp", _, _, _, file, ..] | [range, "r--p", "00000000", _, _, file, ..] =
            fields[..]
            && file.starts_with('/')
            && let Some((start, end)) = range.split_once('-')
            && let [Ok(start), Ok(end)] =
                [start, end].map(|address| usize::from_str_radix(address, 16))
        {
            // SAFETY: these pages equal the file's, and come back from it when they are used.
            let advise = |at: usize, length, advice| unsafe {
                libc::madvise(at as *mut libc::c_void, length, advice)
            };
            // Using one page brings back its neighbours in the same mapping. Harmless advice on every other
            // stripe cuts the mapping into small ones, but that takes time, so only code that a keeper uses is cut.
            let own_code = shed_pages as *const () as usize;
            let mut used_from = end;
            if (start..end).contains(&own_code) {
                used_from = start.max(own_code.saturating_sub(KEEPER_CODE) / stripe * stripe);
            } else if file.contains("/libc") {
                used_from = start;
            }
            for at in (used_from..end).step_by(2 * stripe) {
                advise(at, stripe.min(end - at), libc::MADV_RANDOM);
            }
            advise(start, end - start, libc::MADV_DONTNEED);
        }
    }
    // This resets the recorded peak.
    let _ = fs::write("/proc/self/clear_refs", "5");
}

pub fn die_with_parent() {
    // SAFETY: a plain system call.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
}

pub fn widen(pipe: &PipeReader) {
    // SAFETY: the pipe is open. If the system refuses, the pipe only stays slower.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20) };
}

/// Opening `/dev/stdin` opens the input's file anew here, for writing too if the program asks. So it gets a copy.
///
/// Copying a large input would take as long as judging it. That one is leased instead: whoever opens it for
/// writing is held up, and the keeper sees the lease being broken and ends the program.
pub fn guarded(mut input: File) -> io::Result<File> {
    const LARGEST_COPIED: u64 = 1 << 20;
    const F_SETSIG: libc::c_int = 10;
    // SAFETY: the file is open. A broken lease is also told by a signal, and `SIGURG` does nothing.
    let lease = |file: &File| unsafe {
        libc::fcntl(file.as_raw_fd(), F_SETSIG, libc::SIGURG) == 0
            && libc::fcntl(file.as_raw_fd(), libc::F_SETLEASE, libc::F_RDLCK) == 0
    };
    if input.metadata()?.len() > LARGEST_COPIED && lease(&input) {
        return Ok(input);
    }
    // SAFETY: the name ends in NUL, and nothing else owns the new file.
    let mut copy = match unsafe { libc::memfd_create(c"input".as_ptr(), libc::MFD_CLOEXEC) } {
        ..0 => return Err(io::Error::last_os_error()),
        number => unsafe { File::from_raw_fd(number) },
    };
    harness_text::clean::copy_in_bulk(&mut input, &mut copy)?;
    copy.rewind()?;
    Ok(copy)
}

pub fn has_lease(input: &OwnedFd) -> bool {
    // SAFETY: the file is open.
    unsafe { libc::fcntl(input.as_raw_fd(), libc::F_GETLEASE) == libc::F_RDLCK }
}

/// Orphans become the keeper's children here, and are counted when it reaps them.
pub fn end_strays(_program: pid_t) -> Duration {
    Duration::ZERO
}

pub fn writes(pid: pid_t) -> Option<u64> {
    let counters = fs::read_to_string(format!("/proc/{pid}/io")).ok()?;
    counters
        .lines()
        .find_map(|line| line.strip_prefix("syscw: "))?
        .parse()
        .ok()
}

/// One `stat` file of a process or a thread.
struct Stat {
    is_relay: bool,
    runnable: bool,
    parent: pid_t,
    ticks: u64,
    pages: u64,
}

fn stat(folder: &Path) -> Option<Stat> {
    let bytes = fs::read(folder.join("stat")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let (name, rest) = text.split_once('(')?.1.rsplit_once(") ")?;
    let fields: Vec<&str> = rest.split(' ').collect();
    let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
    Some(Stat {
        is_relay: name == RELAY_THREAD,
        runnable: rest.starts_with('R'),
        parent: number(1)? as pid_t,
        // User and system time, its own and that of the children it has reaped.
        ticks: (11..=14).map(number).sum::<Option<u64>>()?,
        pages: number(21)?,
    })
}

fn entries(folder: String) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

fn threads(pid: pid_t) -> impl Iterator<Item = PathBuf> {
    entries(format!("/proc/{pid}/task"))
}

pub fn children(pid: pid_t) -> Vec<pid_t> {
    if Path::new("/proc/thread-self/children").exists() {
        let lists: Vec<String> = threads(pid)
            .filter_map(|thread| fs::read_to_string(thread.join("children")).ok())
            .collect();
        return lists
            .iter()
            .flat_map(|list| list.split_whitespace())
            .filter_map(|child| child.parse().ok())
            .collect();
    }
    // Some kernels are built without those lists.
    let child = |path: PathBuf| {
        path.file_name()?
            .to_str()?
            .parse()
            .ok()
            .filter(|_| stat(&path).is_some_and(|it| it.parent == pid))
    };
    entries("/proc".into()).filter_map(child).collect()
}

pub fn sample(_program: pid_t) -> Sample {
    sample_below(std::process::id() as pid_t)
}

fn sample_below(keeper: pid_t) -> Sample {
    // SAFETY: plain queries.
    let (ticks_a_second, page) = unsafe {
        (
            libc::sysconf(libc::_SC_CLK_TCK),
            libc::sysconf(libc::_SC_PAGESIZE),
        )
    };
    let mut sample = Sample::default();
    let mut pending = children(keeper);
    // Parents come before their children, so a child that is reaped meanwhile is never counted twice.
    while let Some(pid) = pending.pop() {
        let Some(process) = stat(Path::new(&format!("/proc/{pid}"))) else {
            continue;
        };
        sample.cpu += Duration::from_millis(process.ticks * 1000 / ticks_a_second.max(1) as u64);
        let mut pages = process.pages;
        sample.awake |= process.runnable;
        if !process.runnable {
            for thread in threads(pid).filter_map(|thread| stat(&thread)) {
                sample.awake |= thread.runnable;
                // A main thread that has ended shows no memory.
                pages = pages.max(thread.pages);
            }
        }
        sample.memory = sample.memory.max(ByteSize(pages * page as u64));
        pending.extend(children(pid));
    }
    sample
}

pub fn partner_is_awake(keeper: u32) -> bool {
    let harness = std::os::unix::process::parent_id() as pid_t;
    sample_below(keeper as pid_t).awake
        || threads(harness)
            .filter_map(|thread| stat(&thread))
            .any(|thread| thread.is_relay && thread.runnable)
}
