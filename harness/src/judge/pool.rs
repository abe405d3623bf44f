//! Sharing numbered tasks among threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::JudgeError;
use crate::model::Result;

/// Hands out numbers in order, until they run out or the work is called off.
pub struct Tasks {
    next: AtomicUsize,
    count: usize,
    stopped: AtomicBool,
}

impl Tasks {
    pub fn next(&self) -> Option<usize> {
        if self.stopped.load(Ordering::Relaxed) {
            return None;
        }
        Some(self.next.fetch_add(1, Ordering::Relaxed)).filter(|&task| task < self.count)
    }

    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `worker` on up to `jobs` threads. One's error stops the others after their current task.
pub fn run(
    count: usize,
    jobs: usize,
    worker: &(dyn Fn(&Tasks) -> Result<()> + Sync),
) -> Result<()> {
    let tasks = Tasks {
        next: AtomicUsize::new(0),
        count,
        stopped: AtomicBool::new(false),
    };
    std::thread::scope(|scope| {
        let work = || worker(&tasks).inspect_err(|_| tasks.stop());
        let threads: Vec<_> = (0..jobs.min(count))
            .map(|_| std::thread::Builder::new().spawn_scoped(scope, work))
            .collect();
        threads
            .into_iter()
            .try_for_each(|thread| thread?.join().map_err(|_| JudgeError::ThreadFailed)?)
    })
}

/// A thread that panicked has ended the work anyway, so what it left is still read.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
