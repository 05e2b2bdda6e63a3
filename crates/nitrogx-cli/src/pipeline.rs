//! Spreads a stream of jobs over threads, and keeps their order.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::thread;

use anyhow::Result;

/// How many results, for each thread, may wait behind a job that is late.
const RESULTS_PER_THREAD: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Pipeline {
    /// The caller's included.
    pub(crate) threads: usize,
    /// How many jobs may wait for each of the others.
    pub(crate) depth: usize,
}

impl Pipeline {
    /// Makes the `jobs` on this thread, does the `work` on any, and hands each result to `deliver` here, in order.
    ///
    /// This thread does a job itself whenever the others have enough waiting. So all stay busy, and only a few jobs and
    /// results exist at a time.
    pub(crate) fn run<Job: Send, Done: Send>(
        self,
        jobs: impl Iterator<Item = Job>,
        work: impl Fn(Job) -> Done + Sync,
        mut deliver: impl FnMut(Done) -> Result<()>,
    ) -> Result<()> {
        let (queue, waiting) = mpsc::sync_channel(self.depth * (self.threads - 1));
        let waiting = Mutex::new(waiting);
        let next_job = || waiting.lock().ok()?.recv().ok();
        let do_job = |(job, reply): (Job, SyncSender<Done>)| _ = reply.send(work(job));

        thread::scope(|scope| {
            // Dropping the queue, on any way out, ends the other threads.
            let queue = queue;
            for _ in 1..self.threads {
                thread::Builder::new().spawn_scoped(scope, || std::iter::from_fn(next_job).for_each(do_job))?;
            }
            let mut results = VecDeque::new();
            for job in jobs {
                let (reply, result) = mpsc::sync_channel(1);
                results.push_back(result);
                if let Err(TrySendError::Full(job) | TrySendError::Disconnected(job)) = queue.try_send((job, reply)) {
                    do_job(job);
                }
                deliver_ready(&mut results, RESULTS_PER_THREAD * self.threads, &mut deliver)?;
            }
            deliver_ready(&mut results, 0, &mut deliver)
        })
    }
}

/// Delivers results from the front for as long as they are ready, and waits for them until at most `most` are left.
fn deliver_ready<Done>(
    results: &mut VecDeque<Receiver<Done>>,
    most: usize,
    deliver: &mut impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    while let Some(first) = results.front() {
        let done = if results.len() > most { Some(first.recv()?) } else { first.try_recv().ok() };
        let Some(done) = done else { break };
        deliver(done)?;
        results.pop_front();
    }
    Ok(())
}
