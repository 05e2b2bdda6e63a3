//! Spreads a stream of jobs over threads, and keeps their order.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::{self, TrySendError};
use std::thread;

use anyhow::Result;

/// Makes the `jobs` on this thread, does the `work` on any, and hands each result to `deliver` here, in order.
///
/// This thread does a job itself whenever the others have enough waiting. So all stay busy, and only a few jobs and
/// results exist at a time.
pub(crate) fn run<Job: Send, Done: Send>(
    threads: usize,
    jobs: impl Iterator<Item = Job>,
    work: impl Fn(Job) -> Done + Sync,
    mut deliver: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let (queue, waiting) = mpsc::sync_channel::<(Job, mpsc::SyncSender<Done>)>(threads - 1);
    let waiting = Mutex::new(waiting);
    let next_job = || waiting.lock().ok()?.recv().ok();
    let do_job = |(job, reply): (Job, mpsc::SyncSender<Done>)| _ = reply.send(work(job));

    thread::scope(|scope| {
        // Dropping the queue, on any way out, ends the other threads.
        let queue = queue;
        for _ in 1..threads {
            thread::Builder::new().spawn_scoped(scope, || std::iter::from_fn(next_job).for_each(do_job))?;
        }
        let mut results = VecDeque::new();
        for job in jobs {
            let (reply, result) = mpsc::sync_channel(1);
            results.push_back(result);
            if let Err(TrySendError::Full(job) | TrySendError::Disconnected(job)) = queue.try_send((job, reply)) {
                do_job(job);
            }
            let excess = results.len().saturating_sub(4 * (threads - 1));
            results.drain(..excess).try_for_each(|result| deliver(result.recv()?))?;
        }
        results.into_iter().try_for_each(|result| deliver(result.recv()?))
    })
}
