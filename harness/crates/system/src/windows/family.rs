//! A program and all that it starts, held together by a job object.

use std::collections::BTreeMap;
use std::io;
use std::os::windows::io::{AsRawHandle, IntoRawHandle, OwnedHandle};
use std::process::Child;
use std::ptr::{null, null_mut};
use std::sync::Once;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{FALSE, WAIT_TIMEOUT};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, IsProcessInJob,
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_BASIC_AND_IO_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicAndIoAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetExitCodeProcess, INFINITE, OpenProcess,
    PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_SYNCHRONIZE, PROCESS_VM_READ, TerminateProcess,
    WaitForSingleObject,
};

use super::{check, own, threads};
use harness_text::ByteSize;

/// The exit code of what we end. Its third bit marks a code that is not Microsoft's.
pub const KILLED: u32 = 0xE000_0009;
/// How many of a job's processes are looked at. All of them are timed and ended.
const MOST_MEMBERS: usize = 512;
/// How long ended processes may take to let go of their files.
const LAST_BREATH: Duration = Duration::from_secs(10);

/// Dropping it ends every process in it.
pub struct Family {
    job: OwnedHandle,
    program: OwnedHandle,
    program_id: u32,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[repr(C)]
struct IdList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_MEMBERS],
}

/// Sets what every program inherits from the harness.
pub fn prepare_harness() {
    static PREPARED: Once = Once::new();
    PREPARED.call_once(|| {
        // SAFETY: a plain call. Without it, a crash or a missing DLL would wait for a click in a dialog.
        unsafe {
            SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX)
        };
        // A job around the harness covers the moment between a program's start and its own job.
        if let Ok(job) = new_job() {
            // SAFETY: both handles are valid. The job's is never closed, since that would end the harness.
            unsafe { AssignProcessToJobObject(job.into_raw_handle(), GetCurrentProcess()) };
        }
    });
}

fn new_job() -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let (class, size) = (
        JobObjectExtendedLimitInformation,
        size_of_val(&limits) as u32,
    );
    // SAFETY: the handle is new, and `limits` is the structure that this class takes.
    unsafe {
        let job = own(CreateJobObjectW(null(), null()))?;
        check(SetInformationJobObject(
            job.as_raw_handle(),
            class,
            (&raw const limits).cast(),
            size,
        ))?;
        Ok(job)
    }
}

impl Family {
    /// Takes a program that was started suspended.
    pub fn around(mut program: Child) -> io::Result<Self> {
        let job = new_job().and_then(|job| {
            // SAFETY: both handles are open.
            check(unsafe {
                AssignProcessToJobObject(job.as_raw_handle(), program.as_raw_handle())
            })?;
            Ok(job)
        });
        let job = job.inspect_err(|_| _ = program.kill())?;
        Ok(Self {
            job,
            program_id: program.id(),
            program: program.into(),
        })
    }

    pub fn resume(&self) -> io::Result<()> {
        threads::resume(self.program_id)
    }

    /// Waits for the program alone.
    pub fn ends_within(&self, time: Duration) -> bool {
        ends_within(&self.program, time)
    }

    /// Waits for the program alone, for as long as that takes.
    pub fn exit_code(&self) -> io::Result<i32> {
        let mut code = 0;
        // SAFETY: the handle is open.
        check(unsafe {
            WaitForSingleObject(self.program.as_raw_handle(), INFINITE);
            GetExitCodeProcess(self.program.as_raw_handle(), &mut code)
        })?;
        Ok(code as i32)
    }

    pub fn kill(&self) {
        // SAFETY: both handles are open. The program goes first, or it could see a child die and exit with a
        // code of its own. One that has ended keeps its code.
        unsafe {
            TerminateProcess(self.program.as_raw_handle(), KILLED);
            TerminateJobObject(self.job.as_raw_handle(), KILLED);
        }
    }

    /// Of every process, living or ended.
    pub fn cpu(&self) -> io::Result<Duration> {
        let mut sums = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the structure that this class fills.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut sums) }?;
        let ticks = sums.TotalUserTime.saturating_add(sums.TotalKernelTime) as u64;
        Ok(Duration::from_nanos(ticks.saturating_mul(100)))
    }

    /// No verdict depends on this, so a failure is no error.
    pub fn writes(&self) -> Option<u64> {
        let mut sums = JOBOBJECT_BASIC_AND_IO_ACCOUNTING_INFORMATION::default();
        // SAFETY: the structure that this class fills.
        unsafe { self.query(JobObjectBasicAndIoAccountingInformation, &mut sums) }.ok()?;
        Some(sums.IoInfo.WriteOperationCount)
    }

    /// The ids of its living processes.
    pub fn members(&self) -> Vec<u32> {
        let mut list = IdList {
            assigned: 0,
            listed: 0,
            ids: [0; MOST_MEMBERS],
        };
        // SAFETY: the structure that this class fills. With too many to list, it fails and lists the first.
        let _ = unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        list.ids
            .iter()
            .take(list.listed as usize)
            .map(|&id| id as u32)
            .collect()
    }

    /// # Safety
    ///
    /// `T` is the structure of `class`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) -> io::Result<()> {
        let (job, size) = (self.job.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: the handle is open, and the size is that of the answer.
        check(unsafe {
            QueryInformationJobObject(job, class, (&raw mut *answer).cast(), size, null_mut())
        })
    }

    /// `None` if it has ended, even if a stranger has its id by now.
    fn open(&self, id: u32) -> Option<OwnedHandle> {
        let (rights, mut inside) = (
            PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE,
            FALSE,
        );
        // SAFETY: the process's handle is new, and the job's is open.
        unsafe {
            let process = own(OpenProcess(rights, FALSE, id)).ok()?;
            IsProcessInJob(
                process.as_raw_handle(),
                self.job.as_raw_handle(),
                &mut inside,
            );
            (inside != FALSE).then_some(process)
        }
    }
}

/// The memory of a family's largest process. A job's own figure is no use, because it counts what is
/// committed, touched or not.
#[derive(Default)]
pub struct Census {
    /// An open handle keeps a process's counters readable after its end.
    descendants: BTreeMap<u32, OwnedHandle>,
    peak: ByteSize,
}

impl Census {
    /// The peak so far.
    pub fn take(&mut self, family: &Family) -> ByteSize {
        for id in family.members() {
            if id != family.program_id && !self.descendants.contains_key(&id) {
                self.descendants
                    .extend(family.open(id).map(|process| (id, process)));
            }
        }
        self.peak = self.peak.max(peak_working_set(&family.program));
        self.descendants.retain(|_, process| {
            let ended = ends_within(process, Duration::ZERO);
            self.peak = self.peak.max(peak_working_set(process));
            !ended
        });
        self.peak
    }

    /// Ends the family and returns the final peak. It waits, because Windows can neither remove nor rename
    /// a folder that a dying process still stands in.
    pub fn close(mut self, family: &Family) -> ByteSize {
        self.take(family);
        family.kill();
        let started = Instant::now();
        for process in self.descendants.values().chain([&family.program]) {
            ends_within(process, LAST_BREATH.saturating_sub(started.elapsed()));
        }
        self.take(family)
    }
}

fn ends_within(process: &OwnedHandle, time: Duration) -> bool {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(process.as_raw_handle(), time.as_millis() as u32) != WAIT_TIMEOUT }
}

fn peak_working_set(process: &OwnedHandle) -> ByteSize {
    let size = size_of::<PROCESS_MEMORY_COUNTERS>() as u32;
    let mut counters = PROCESS_MEMORY_COUNTERS {
        cb: size,
        ..Default::default()
    };
    // SAFETY: the handle is open, and the size is that of the counters. A failure leaves them zero.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    ByteSize(counters.PeakWorkingSetSize as u64)
}
