//! Keeping a stranger's program from doing harm by accident. Landlock keeps its writes in one folder, and a filter
//! on one system call keeps it off the network, which Landlock alone can do only for TCP on newer kernels.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use libc::{c_long, sock_filter};

use crate::Job;

// Landlock's rights. The last two came with its second and third versions.
const WRITE_FILE: u64 = 1 << 1;
const REMOVE_OR_MAKE_ANYTHING: u64 = 0b1_1111_1111 << 4;
const MOVE_BETWEEN_FOLDERS: u64 = 1 << 13;
const TRUNCATE: u64 = 1 << 14;

#[repr(C, packed)]
struct PathRule {
    rights: u64,
    path: i32,
}

fn checked(result: c_long) -> io::Result<c_long> {
    if result < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(result)
    }
}

/// Below 1 where the kernel has no Landlock.
fn version() -> c_long {
    const ASK_FOR_VERSION: c_long = 1;
    // SAFETY: with this flag the call reads no memory.
    unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            0_usize,
            0_usize,
            ASK_FOR_VERSION,
        )
    }
}

pub fn can_confine() -> bool {
    version() >= 1
}

fn ruleset(folder: &Path) -> io::Result<OwnedFd> {
    const BENEATH_A_PATH: c_long = 1;
    let writing = WRITE_FILE | REMOVE_OR_MAKE_ANYTHING;
    let handled = match version() {
        1 => writing,
        2 => writing | MOVE_BETWEEN_FOLDERS,
        _ => writing | MOVE_BETWEEN_FOLDERS | TRUNCATE,
    };
    // SAFETY: each call gets a value of the layout that the kernel asks for, and nothing else owns the new file.
    unsafe {
        let made = libc::syscall(
            libc::SYS_landlock_create_ruleset,
            &raw const handled,
            size_of::<u64>(),
            0_usize,
        );
        let ruleset = OwnedFd::from_raw_fd(checked(made)? as i32);
        for (path, rights) in [(folder, handled), (Path::new("/dev/null"), WRITE_FILE)] {
            let file = File::open(path)?;
            let rule = PathRule {
                rights,
                path: file.as_raw_fd(),
            };
            checked(libc::syscall(
                libc::SYS_landlock_add_rule,
                ruleset.as_raw_fd(),
                BENEATH_A_PATH,
                &raw const rule,
                0_usize,
            ))?;
        }
        Ok(ruleset)
    }
}

/// Refuses every socket but a local one.
fn socket_filter() -> [sock_filter; 6] {
    const CALL_NUMBER: u32 = 0;
    const FIRST_ARGUMENT: u32 = 16;
    let step = |code: u32, k: u32, jt: u8, jf: u8| sock_filter {
        code: code as u16,
        jt,
        jf,
        k,
    };
    let load = |offset| step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset, 0, 0);
    let skip = |value, if_equal, if_not| {
        step(
            libc::BPF_JMP | libc::BPF_JEQ | libc::BPF_K,
            value,
            if_equal,
            if_not,
        )
    };
    let answer = |action| step(libc::BPF_RET | libc::BPF_K, action, 0, 0);
    [
        load(CALL_NUMBER),
        skip(libc::SYS_socket as u32, 0, 3),
        load(FIRST_ARGUMENT),
        skip(libc::AF_UNIX as u32, 1, 0),
        answer(libc::SECCOMP_RET_ERRNO | libc::EACCES as u32),
        answer(libc::SECCOMP_RET_ALLOW),
    ]
}

pub fn command(job: &Job, folder: &Path) -> io::Result<Command> {
    let (mut command, ruleset, mut filter) =
        (super::command(job), ruleset(folder)?, socket_filter());
    // SAFETY: between fork and exec, the closure makes only plain system calls.
    unsafe {
        command.pre_exec(move || {
            let program = libc::sock_fprog {
                len: filter.len() as u16,
                filter: filter.as_mut_ptr(),
            };
            checked(
                libc::prctl(
                    libc::PR_SET_NO_NEW_PRIVS,
                    1_usize,
                    0_usize,
                    0_usize,
                    0_usize,
                )
                .into(),
            )?;
            checked(libc::syscall(
                libc::SYS_landlock_restrict_self,
                ruleset.as_raw_fd(),
                0_usize,
            ))?;
            // Without the last flag, older kernels would slow the program down against side channels.
            let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
            checked(libc::syscall(
                libc::SYS_seccomp,
                libc::SECCOMP_SET_MODE_FILTER,
                flags,
                &raw const program,
            ))
            .map(drop)
        });
    }
    Ok(command)
}
