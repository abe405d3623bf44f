//! What the harness has asked of a keeper. It may send the next job while one is running.

use std::collections::VecDeque;
use std::os::unix::net::UnixStream;

use super::wire::{self, Order, Request};

pub struct Inbox {
    pub socket: UnixStream,
    waiting: VecDeque<Order>,
    /// The number of the latest run.
    started: u64,
    stopped_up_to: u64,
    is_closed: bool,
}

impl Inbox {
    pub fn new(socket: UnixStream) -> Self {
        Self {
            socket,
            waiting: VecDeque::new(),
            started: 0,
            stopped_up_to: 0,
            is_closed: false,
        }
    }

    /// Waits for one request.
    pub fn receive(&mut self) {
        match wire::receive_request(&self.socket) {
            Ok(Request::Run(order)) => self.waiting.push_back(order),
            Ok(Request::Stop(number)) => self.stopped_up_to = self.stopped_up_to.max(number),
            Ok(Request::Closed) | Err(_) => self.is_closed = true,
        }
    }

    /// `None` once the harness has gone.
    pub fn next_order(&mut self) -> Option<Order> {
        while !self.is_closed {
            if let Some(order) = self.waiting.pop_front() {
                self.started += 1;
                return Some(order);
            }
            self.receive();
        }
        None
    }

    pub fn wants_a_stop(&self) -> bool {
        self.is_closed || self.started <= self.stopped_up_to
    }
}
