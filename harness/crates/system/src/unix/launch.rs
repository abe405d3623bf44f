//! Starting a program from the keeper, in a process group of its own.
//!
//! The standard library goes through `posix_spawn`, which on Linux resets every signal's handler with over a
//! hundred system calls. The keeper's handlers are harmless in a child, and `execve` drops them anyway.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;

use libc::pid_t;

use crate::Job;

/// `streams` are its input, its output and its standard error.
pub fn launch(job: &Job, streams: [&OwnedFd; 3]) -> io::Result<pid_t> {
    #[cfg(target_os = "linux")]
    if job.program.as_encoded_bytes().first() == Some(&b'/')
        && job.confined_to.is_none()
        && job.most_reserved.is_none()
    {
        return directly::launch(job, streams);
    }
    let mut command = match &job.confined_to {
        Some(folder) if super::can_confine() => super::confine::command(job, folder.as_ref())?,
        _ => super::command(job),
    };
    if let Some(most) = job.most_reserved {
        let limit = libc::rlimit {
            rlim_cur: most.0,
            rlim_max: most.0,
        };
        // SAFETY: one system call with a valid `rlimit`, which is allowed between `fork` and `exec`.
        unsafe {
            command.pre_exec(move || {
                libc::setrlimit(libc::RLIMIT_DATA, &limit);
                Ok(())
            });
        }
    }
    command
        .stdin(streams[0].try_clone()?)
        .stdout(streams[1].try_clone()?)
        .stderr(streams[2].try_clone()?)
        .process_group(0);
    Ok(command.spawn()?.id() as pid_t)
}

#[cfg(target_os = "linux")]
mod directly {
    use std::ffi::{CString, c_char, c_int, c_void};
    use std::io;
    use std::mem::MaybeUninit;
    use std::os::fd::{AsRawFd, OwnedFd, RawFd};
    use std::os::unix::ffi::OsStrExt;

    use libc::pid_t;

    use crate::Job;

    unsafe extern "C" {
        static environ: *const *const c_char;
    }

    /// What the child needs. It shares our memory until it becomes the program, and we sleep meanwhile.
    struct Child {
        streams: [RawFd; 3],
        folder: CString,
        arguments: Texts,
        variables: *const *const c_char,
        error: Option<io::Error>,
    }

    /// A list of texts as `execve` takes it.
    struct Texts {
        _owned: Vec<CString>,
        pointers: Vec<*const c_char>,
    }

    impl Texts {
        fn new(owned: Vec<CString>) -> Self {
            let mut pointers = Vec::with_capacity(owned.len() + 1);
            for text in &owned {
                pointers.push(text.as_ptr());
            }
            pointers.push(std::ptr::null());
            Self {
                _owned: owned,
                pointers,
            }
        }
    }

    pub fn launch(job: &Job, streams: [&OwnedFd; 3]) -> io::Result<pid_t> {
        let mut arguments = vec![CString::new(job.program.as_bytes())?];
        for argument in &job.arguments {
            arguments.push(CString::new(argument.as_bytes())?);
        }
        let variables = variables_of(job)?;
        let mut child = Child {
            streams: streams.map(AsRawFd::as_raw_fd),
            folder: CString::new(job.folder.as_bytes())?,
            arguments: Texts::new(arguments),
            variables: match &variables {
                Some(variables) => variables.pointers.as_ptr(),
                // SAFETY: the keeper has one thread, and never changes its variables.
                None => unsafe { environ },
            },
            error: None,
        };
        let mut stack = MaybeUninit::<[u128; 4096]>::uninit();
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: the stack grows down from its aligned end. It and `child` outlive their use, because
        // `CLONE_VFORK` returns only when the child has left our memory.
        let pid = unsafe {
            let top = stack.as_mut_ptr().add(1).cast();
            libc::clone(become_program, top, flags, (&raw mut child).cast())
        };
        if pid < 0 {
            return Err(io::Error::last_os_error());
        }
        if let Some(error) = child.error {
            // SAFETY: our own child, which has ended.
            unsafe { libc::waitpid(pid, std::ptr::null_mut(), 0) };
            return Err(error);
        }
        Ok(pid)
    }

    /// `None` if they are the keeper's own.
    fn variables_of(job: &Job) -> io::Result<Option<Texts>> {
        if job.environment.is_empty() {
            return Ok(None);
        }
        let mut variables: std::collections::BTreeMap<_, _> = std::env::vars_os().collect();
        for (name, value) in &job.environment {
            variables.insert(name.into(), value.into());
        }
        let mut texts = Vec::new();
        for (name, value) in &variables {
            texts.push(CString::new(
                [name.as_bytes(), b"=", value.as_bytes()].concat(),
            )?);
        }
        Ok(Some(Texts::new(texts)))
    }

    extern "C" fn become_program(child: *mut c_void) -> c_int {
        // SAFETY: this is the `Child` of `launch`, which does not run now. Only system calls are made here.
        unsafe {
            let child = &mut *child.cast::<Child>();
            let arguments = child.arguments.pointers.as_ptr();
            // The keeper's own three streams are open, so none of these has one of their numbers.
            if libc::setpgid(0, 0) == 0
                && libc::dup2(child.streams[0], 0) >= 0
                && libc::dup2(child.streams[1], 1) >= 0
                && libc::dup2(child.streams[2], 2) >= 0
                && libc::chdir(child.folder.as_ptr()) == 0
            {
                libc::execve(*arguments, arguments, child.variables);
            }
            child.error = Some(io::Error::last_os_error());
            libc::_exit(127)
        }
    }
}
