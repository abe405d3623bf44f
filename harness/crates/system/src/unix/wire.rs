//! Messages between the harness and a keeper. Each is a length and that many bytes.

use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;

use super::codec;
use crate::Run;
use crate::{Interference, Job};

pub enum Request {
    Run(Order),
    /// Ends the runs up to this number. They count from 1.
    Stop(u64),
    Closed,
}

pub struct Order {
    pub job: Box<Job>,
    pub input: OwnedFd,
    pub output: OwnedFd,
}

const FILES_SIZE: u32 = size_of::<[RawFd; 2]>() as u32;

fn framed(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

fn read_body(mut socket: &UnixStream, length: [u8; 4]) -> io::Result<Vec<u8>> {
    let mut body = vec![0; u32::from_le_bytes(length) as usize];
    socket.read_exact(&mut body).map(|()| body)
}

/// Calls `transfer` with a message header for these bytes and room for two files.
fn with_header<T>(bytes: &mut [u8], transfer: impl FnOnce(&mut libc::msghdr) -> T) -> T {
    let mut control = [0_u64; 4];
    let mut vector = libc::iovec {
        iov_base: bytes.as_mut_ptr().cast(),
        iov_len: bytes.len(),
    };
    // SAFETY: `msghdr` is plain data, and `CMSG_SPACE` only calculates.
    let (mut header, space) = unsafe {
        (
            std::mem::zeroed::<libc::msghdr>(),
            libc::CMSG_SPACE(FILES_SIZE),
        )
    };
    header.msg_iov = &mut vector;
    header.msg_iovlen = 1;
    header.msg_control = control.as_mut_ptr().cast();
    header.msg_controllen = space as _;
    transfer(&mut header)
}

fn count(result: isize) -> io::Result<usize> {
    usize::try_from(result).map_err(|_| io::Error::last_os_error())
}

pub fn send_stop(mut socket: &UnixStream, number: u64) -> io::Result<()> {
    socket.write_all(&framed(&number.to_le_bytes()))
}

pub fn send_job(mut socket: &UnixStream, job: &Job, files: [BorrowedFd; 2]) -> io::Result<()> {
    let mut message = framed(&codec::write_job(job));
    // SAFETY: the header has room for exactly this control message.
    let sent = with_header(&mut message, |header| unsafe {
        let control = libc::CMSG_FIRSTHDR(header);
        (*control).cmsg_level = libc::SOL_SOCKET;
        (*control).cmsg_type = libc::SCM_RIGHTS;
        (*control).cmsg_len = libc::CMSG_LEN(FILES_SIZE) as _;
        libc::CMSG_DATA(control)
            .cast::<[RawFd; 2]>()
            .write_unaligned(files.map(|file| file.as_raw_fd()));
        count(libc::sendmsg(socket.as_raw_fd(), header, 0))
    })?;
    socket.write_all(&message[sent..])
}

pub fn receive_request(mut socket: &UnixStream) -> io::Result<Request> {
    let mut length = [0; 4];
    // SAFETY: the control message is read only if it holds two files, which are then new and ours.
    let (received, files) = with_header(&mut length, |header| unsafe {
        let received = count(libc::recvmsg(socket.as_raw_fd(), header, 0))?;
        let control = libc::CMSG_FIRSTHDR(header);
        let has_files = !control.is_null()
            && (*control).cmsg_len as u64 == u64::from(libc::CMSG_LEN(FILES_SIZE));
        let files = has_files.then(|| {
            libc::CMSG_DATA(control)
                .cast::<[RawFd; 2]>()
                .read_unaligned()
                .map(|number| {
                    libc::fcntl(number, libc::F_SETFD, libc::FD_CLOEXEC);
                    OwnedFd::from_raw_fd(number)
                })
        });
        io::Result::Ok((received, files))
    })?;
    if received == 0 {
        return Ok(Request::Closed);
    }
    socket.read_exact(&mut length[received..])?;
    let body = read_body(socket, length)?;
    let request = match files {
        Some([input, output]) => codec::read_job(&body).map(|job| {
            let job = Box::new(job);
            Request::Run(Order { job, input, output })
        }),
        None => body
            .first_chunk()
            .map(|number| Request::Stop(u64::from_le_bytes(*number))),
    };
    request.ok_or(io::ErrorKind::InvalidData.into())
}

pub fn send_run(mut socket: &UnixStream, run: &io::Result<Run>) -> io::Result<()> {
    socket.write_all(&framed(&codec::write_report(run)))
}

pub fn receive_run(mut socket: &UnixStream) -> io::Result<Run> {
    let lost = || io::Error::other(Interference::WatcherLost);
    let mut length = [0; 4];
    socket.read_exact(&mut length).map_err(|_| lost())?;
    codec::read_report(&read_body(socket, length)?).ok_or_else(lost)?
}
