//! One started interpreter, and the lines that pass between it and the harness.
//!
//! The server prints `ready`, or ends if it cannot host the program. A request is one line: the input's file, the
//! output's file and the arguments, with NUL between them. The reply is `ended STATUS MICROSECONDS BYTES`.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;
use std::time::Duration;

use crate::model::{ByteSize, Result, Usage};
use crate::process::{Cancel, Input, Job, Runner, Switch};

const TIME_TO_START: Duration = Duration::from_secs(20);
/// A run that takes longer is left to a fresh process.
const TIME_FOR_A_RUN: Duration = Duration::from_secs(1);

pub struct Server {
    requests: PipeWriter,
    replies: Receiver<String>,
    switch: Switch,
    reader: Option<JoinHandle<()>>,
    pub runs: usize,
}

pub enum Reply {
    Succeeded(Usage),
    Failed(Usage),
    /// The server has ended, or hangs.
    Lost,
}

impl Server {
    /// `None` if it does not get ready.
    pub fn start(job: Job, cancel: &Cancel) -> Result<Option<Self>> {
        let mut runner = Runner::new(cancel)?;
        let (input, requests) = io::pipe()?;
        let (sender, replies) = mpsc::channel();
        let (switch, (has_started, start)) = (runner.switch(), mpsc::channel());
        // A channel can be waited on for a limited time, and a pipe cannot.
        let reader = std::thread::Builder::new().spawn(move || {
            let _ = runner.run(&job, Input::Pipe(input), |output| {
                let _ = has_started.send(());
                for line in BufReader::new(output).lines() {
                    let _ = sender.send(line?);
                }
                Ok(())
            });
        })?;
        // Until then the switch could not stop it.
        let _ = start.recv();
        let server = Self {
            requests,
            replies,
            switch,
            reader: Some(reader),
            runs: 0,
        };
        let greeting = server.replies.recv_timeout(TIME_TO_START);
        Ok(greeting.is_ok_and(|it| it == "ready").then_some(server))
    }

    pub fn run(&mut self, fields: &[&OsStr]) -> Reply {
        self.runs += 1;
        let mut request = fields.join(OsStr::new("\0")).into_encoded_bytes();
        if request.contains(&b'\n') || request.contains(&b'\r') {
            return Reply::Lost;
        }
        request.push(b'\n');
        if self.requests.write_all(&request).is_err() {
            return Reply::Lost;
        }
        let line = self.replies.recv_timeout(TIME_FOR_A_RUN);
        line.ok().as_deref().and_then(parse).unwrap_or(Reply::Lost)
    }
}

fn parse(line: &str) -> Option<Reply> {
    let mut numbers = line.strip_prefix("ended ")?.split(' ');
    let mut next = || numbers.next()?.parse::<u64>().ok();
    let status = next()?;
    let usage = Usage {
        cpu: Duration::from_micros(next()?),
        wall: Duration::ZERO,
        memory: ByteSize(next()?),
    };
    Some(match status {
        0 => Reply::Succeeded(usage),
        _ => Reply::Failed(usage),
    })
}

impl Drop for Server {
    fn drop(&mut self) {
        self.switch.stop();
        if let Some(reader) = self.reader.take() {
            let _ = reader.join();
        }
    }
}
