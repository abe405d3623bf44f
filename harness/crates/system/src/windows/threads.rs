//! The system's list of threads, which alone tells waiting for a core from sleeping.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::sync::atomic::{AtomicU32, Ordering};

use windows_sys::Wdk::System::SystemInformation::{
    NtQuerySystemInformation, SystemProcessInformation,
};
use windows_sys::Win32::Foundation::{FALSE, STATUS_INFO_LENGTH_MISMATCH};
use windows_sys::Win32::System::Threading::{OpenThread, ResumeThread, THREAD_SUSPEND_RESUME};
use windows_sys::Win32::System::WindowsProgramming::{
    SYSTEM_PROCESS_INFORMATION, SYSTEM_THREAD_INFORMATION,
};

use super::{check, own};

/// Ready, running, standby, transition and deferred ready: on a core, or in line for one.
const RUNNABLE_STATES: [u32; 5] = [1, 2, 3, 6, 7];

pub struct Thread {
    pub process: u32,
    pub id: u32,
    pub is_runnable: bool,
}

/// Every thread of every process. This takes milliseconds.
pub fn all() -> io::Result<Vec<Thread>> {
    let words = snapshot()?;
    let (mut threads, mut start) = (Vec::new(), 0);
    // SAFETY: the structure is plain data.
    while let Some(process) = unsafe { read::<SYSTEM_PROCESS_INFORMATION>(&words, start) } {
        // A process's threads follow it.
        let offsets =
            (start + size_of_val(&process)..).step_by(size_of::<SYSTEM_THREAD_INFORMATION>());
        // SAFETY: the structure is plain data.
        let own = offsets
            .map_while(|offset| unsafe { read::<SYSTEM_THREAD_INFORMATION>(&words, offset) });
        threads.extend(
            own.take(process.NumberOfThreads as usize)
                .map(|thread| Thread {
                    process: process.UniqueProcessId as u32,
                    id: thread.ClientId.UniqueThread as u32,
                    is_runnable: RUNNABLE_STATES.contains(&thread.ThreadState),
                }),
        );
        if process.NextEntryOffset == 0 {
            break;
        }
        start += process.NextEntryOffset as usize;
    }
    Ok(threads)
}

/// Lets a process that was started suspended run. The standard library keeps its thread's handle to itself.
pub fn resume(process: u32) -> io::Result<()> {
    let mut outcome = Err(io::Error::other(crate::Interference::EndedAtStart));
    for thread in all()?.iter().filter(|thread| thread.process == process) {
        // SAFETY: the handle is new, and stays open during the second call.
        let resumed = unsafe {
            own(OpenThread(THREAD_SUSPEND_RESUME, FALSE, thread.id))
                .and_then(|thread| check((ResumeThread(thread.as_raw_handle()) != u32::MAX).into()))
        };
        // A thread that other software has put there may be gone, or closed to us.
        outcome = outcome.or(resumed);
    }
    outcome
}

/// The list as the system writes it, in words for the sake of alignment.
fn snapshot() -> io::Result<Vec<u64>> {
    static SIZE: AtomicU32 = AtomicU32::new(256 * 1024);
    loop {
        let (size, mut needed) = (SIZE.load(Ordering::Relaxed), 0);
        let mut words = vec![0_u64; size.div_ceil(8) as usize];
        // SAFETY: the buffer has at least `size` bytes.
        match unsafe {
            NtQuerySystemInformation(
                SystemProcessInformation,
                words.as_mut_ptr().cast(),
                size,
                &mut needed,
            )
        } {
            0.. => return Ok(words),
            // With room for threads that start meanwhile.
            STATUS_INFO_LENGTH_MISMATCH if size < 1 << 30 => {
                SIZE.fetch_max(
                    needed.max(size).saturating_add(64 * 1024),
                    Ordering::Relaxed,
                );
            }
            status => {
                return Err(io::Error::other(format!(
                    "NtQuerySystemInformation: {status:#X}"
                )));
            }
        }
    }
}

/// # Safety
///
/// Any bytes are a valid `T`.
unsafe fn read<T>(words: &[u64], offset: usize) -> Option<T> {
    let fits = offset.checked_add(size_of::<T>())? <= size_of_val(words);
    // SAFETY: it lies inside the buffer.
    fits.then(|| unsafe { words.as_ptr().byte_add(offset).cast::<T>().read_unaligned() })
}

#[cfg(test)]
mod tests {
    use windows_sys::Win32::System::Threading::GetCurrentThreadId;

    use super::*;

    fn this_thread() -> Thread {
        // SAFETY: a plain query.
        let id = unsafe { GetCurrentThreadId() };
        all()
            .unwrap()
            .into_iter()
            .find(|thread| thread.id == id)
            .unwrap()
    }

    #[test]
    fn a_thread_is_listed_under_its_process() {
        assert_eq!(this_thread().process, std::process::id());
    }

    #[test]
    fn a_thread_at_work_is_runnable() {
        assert!(this_thread().is_runnable);
    }
}
