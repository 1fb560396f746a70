//! The threads that make costly replies, and the priorities of all threads that serve no connections.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::Semaphore;

/// A thread's `nice` value, so that connections go first when the cores are busy.
#[derive(Clone, Copy)]
pub enum Priority {
    Low = 7,
    Lowest = 12,
}

impl Priority {
    /// Sets the priority of the current thread. Only Linux has a priority for each thread.
    fn apply(self) {
        #[cfg(target_os = "linux")]
        if let Err(error) = rustix::process::nice(self as i32) {
            tracing::debug!(%error, "costly work runs at normal priority");
        }
    }

    /// A pool of threads with this priority.
    pub fn pool(
        self,
        name: &'static str,
        threads: usize,
    ) -> Result<ThreadPool, ThreadPoolBuildError> {
        ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(move |_| name.into())
            .start_handler(move |_| self.apply())
            // The panic is logged, and its request finds its channel closed.
            .panic_handler(drop)
            .build()
    }
}

/// The threads that make costly replies.
pub struct ReplyThreads {
    pub pool: ThreadPool,
    /// Each endpoint has one permit for each thread, so a flood on one endpoint hardly delays the
    /// others.
    permits: Mutex<HashMap<&'static str, Arc<Semaphore>>>,
    /// The one permit for work that takes too much memory to run beside its like.
    pub alone: Arc<Semaphore>,
}

impl ReplyThreads {
    pub fn new(threads: usize) -> Result<Self, ThreadPoolBuildError> {
        let pool = Priority::Low.pool("reply", threads)?;
        Ok(Self { pool, permits: Mutex::default(), alone: Arc::new(Semaphore::new(1)) })
    }

    pub fn permits(&self, route: &'static str) -> Arc<Semaphore> {
        let new = || Arc::new(Semaphore::new(self.pool.current_num_threads()));
        let mut permits = self.permits.lock().unwrap_or_else(PoisonError::into_inner);
        permits.entry(route).or_insert_with(new).clone()
    }
}
