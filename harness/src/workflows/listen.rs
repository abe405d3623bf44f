//! `listen`: receive problems from the browser extension Competitive Companion.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::{Notice, WorkflowError, WorkflowWarning, import, new};
use crate::events::{Reporter, Status};
use crate::import::{Package, companion, request};
use crate::model::{Context, Diagnostic, Result};
use crate::process::Cancel;
use crate::workspace::{Index, Workspace};

/// For a whole request.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long a wait lasts before Ctrl-C is looked for.
const TICK: Duration = Duration::from_millis(25);
const MOST_CONNECTIONS: usize = 16;

pub fn listen(
    workspace: &Workspace,
    port: Option<u16>,
    starts_solutions: bool,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    workspace.require()?;
    let listener = bind(
        port.as_ref()
            .map_or(&companion::PORTS[..], std::slice::from_ref),
    )?;
    listener.set_nonblocking(true)?;
    cancel.catch_ctrl_c();
    let address = listener.local_addr()?;
    reporter.done(Notice::Listening(address).into());
    if !companion::PORTS.contains(&address.port()) {
        reporter.note(Notice::UnusualPort(address.port()).into());
    }

    // Browsers open connections that they never use, so each has a thread. Imports take turns.
    let turn = &Mutex::new(());
    thread::scope(|scope| {
        let mut serving = Vec::<thread::ScopedJoinHandle<()>>::new();
        loop {
            cancel.check()?;
            serving.retain(|thread| !thread.is_finished());
            if serving.len() < MOST_CONNECTIONS
                && let Ok((stream, _)) = listener.accept()
            {
                let work = move || drop(serve(&stream, turn, starts_solutions, reporter, cancel));
                serving.push(thread::Builder::new().spawn_scoped(scope, work)?);
            } else {
                thread::sleep(TICK);
            }
        }
    })
}

/// On the first free port, and for this machine only.
fn bind(ports: &[u16]) -> Result<TcpListener> {
    let addresses: Vec<_> = ports
        .iter()
        .map(|&port| (Ipv4Addr::LOCALHOST, port).into())
        .collect();
    TcpListener::bind(&addresses[..]).context(WorkflowError::CannotListen {
        ports: ports.to_vec(),
    })
}

fn serve(
    mut stream: &TcpStream,
    turn: &Mutex<()>,
    starts_solutions: bool,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> io::Result<()> {
    stream.set_nonblocking(false)?;
    stream.set_read_timeout(Some(TICK))?;
    let mut reader = BufReader::new(Timed {
        stream,
        deadline: Instant::now() + PATIENCE,
        cancel,
    });
    if reader.fill_buf()?.is_empty() {
        return Ok(());
    }
    let status = match request::read(&mut reader) {
        Ok(body) => {
            let _turn = turn.lock().unwrap_or_else(PoisonError::into_inner);
            match receive(&body, starts_solutions, reporter, cancel) {
                Ok(()) => "200 OK",
                Err(error) => {
                    reporter.error(error);
                    "400 Bad Request"
                }
            }
        }
        Err(refusal) => {
            reporter
                .warn(Diagnostic::new(WorkflowWarning::RequestTurnedAway).because(refusal.reason));
            refusal.status
        }
    };
    stream.write_all(
        format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").as_bytes(),
    )?;
    // Closing with bytes unread would reset the connection, and the reply could be lost.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut reader.take(request::LARGEST_BODY.0), &mut io::sink()).map(drop)
}

fn receive(
    body: &[u8],
    starts_a_solution: bool,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<()> {
    // The configuration may have changed since the last post.
    let workspace = Workspace::find()?;
    workspace.require()?;
    let package = companion::read_post(body).context(WorkflowError::CannotImportPost)?;
    let package = Package {
        source: "Competitive Companion".into(),
        ..package
    };
    let imported = import::write(package, None, &workspace, cancel)?;
    if !starts_a_solution {
        return import::announce(imported, &workspace, reporter);
    }
    let (id, problems) = (imported.id.clone(), Index::read(&workspace)?.problems);
    import::show(&id, &[imported], &workspace, reporter)?;
    let options = new::Options {
        id,
        language: new::last_language(problems.iter().flat_map(|it| &it.solutions), &workspace),
        is_a_checker: false,
    };
    new::new(&workspace, &options, reporter, cancel).map(drop)
}

/// A connection that fails at its deadline, however its bytes trickle in, and at Ctrl-C.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
    cancel: &'a Cancel,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use ErrorKind::{Interrupted, TimedOut, WouldBlock};
        while Instant::now() < self.deadline && !self.cancel.is_set() {
            match self.stream.read(buffer) {
                Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {}
                result => return result,
            }
        }
        Err(TimedOut.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_taken_port_is_passed_over_and_only_loopback_is_bound() {
        let taken = bind(&[0]).unwrap();
        let port = taken.local_addr().unwrap().port();
        assert!(bind(&[port]).unwrap_err().to_string().contains("--port"));
        let next = bind(&[port, 0]).unwrap().local_addr().unwrap();
        assert!(next.port() != port && next.ip().is_loopback());
    }
}
