//! The threads that serve no connections.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::Semaphore;

/// Where cores are short, connections go first. The numbers are those of `nice`.
#[derive(Clone, Copy)]
pub enum Priority {
    Low = 7,
    Lowest = 12,
}

impl Priority {
    /// Gives it to this thread. Only Linux keeps a priority for each thread.
    pub fn take(self) {
        #[cfg(target_os = "linux")]
        if let Err(error) = rustix::process::nice(self as i32) {
            tracing::debug!(%error, "costly work runs at normal priority");
        }
    }
}

/// The threads that make costly replies.
pub struct ReplyThreads {
    pub pool: ThreadPool,
    /// For each route, a turn for each thread. So a flood of one delays the others by few replies.
    turns: Mutex<HashMap<&'static str, Arc<Semaphore>>>,
}

impl ReplyThreads {
    pub fn new(threads: usize) -> Result<Self, ThreadPoolBuildError> {
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(|_| "reply".into())
            .start_handler(|_| Priority::Low.take())
            // The panic is logged, and its request finds its channel closed.
            .panic_handler(drop)
            .build()?;
        Ok(Self { pool, turns: Mutex::default() })
    }

    pub fn turns(&self, route: &'static str) -> Arc<Semaphore> {
        let new = || Arc::new(Semaphore::new(self.pool.current_num_threads()));
        let mut turns = self.turns.lock().unwrap_or_else(PoisonError::into_inner);
        turns.entry(route).or_insert_with(new).clone()
    }
}
