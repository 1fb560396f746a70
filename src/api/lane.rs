//! The queue and the threads for searches of one length.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuildError};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::problem::Problem;
use super::settings::Settings;
use super::threads::Priority;
use crate::engine::search::Length;
use crate::solver::Control;

/// The queues of short and medium searches are this many times as long, since they move quickly.
const QUICK_QUEUE_FACTOR: usize = 4;
/// Each search's time counts for one part in this many of the moving mean.
const SMOOTHING: u64 = 4;
const MAX_RETRY_SECONDS: u64 = 600;

pub struct Lane {
    /// One permit for each search that is running or waiting.
    places: Arc<Semaphore>,
    place_count: usize,
    /// One permit for each thread. Searches wait here, where they can still be withdrawn.
    permits: Arc<Semaphore>,
    /// The allocator keeps each thread's freed memory for that thread. So the lanes keep their
    /// threads, and only the long lane's hold on to what long searches have used.
    threads: ThreadPool,
    /// The moving mean of the searches' times.
    mean_micros: AtomicU64,
}

struct CancelOnDrop(Arc<Control>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Lane {
    pub fn new(length: Length, settings: &Settings) -> Result<Self, ThreadPoolBuildError> {
        let (factor, priority, usual_micros) = match length {
            Length::Short => (QUICK_QUEUE_FACTOR, Priority::Low, 10_000),
            Length::Medium => (QUICK_QUEUE_FACTOR, Priority::Lowest, 100_000),
            Length::Long => (1, Priority::Lowest, 2_000_000),
        };
        let place_count = settings.search_threads + factor * settings.search_queue;
        Ok(Self {
            places: Arc::new(Semaphore::new(place_count)),
            place_count,
            permits: Arc::new(Semaphore::new(settings.search_threads)),
            threads: priority.pool("search", settings.search_threads)?,
            mean_micros: usual_micros.into(),
        })
    }

    /// A place for one search. `None` if the queue is full.
    pub fn take_place(&self) -> Option<OwnedSemaphorePermit> {
        self.places.clone().try_acquire_owned().ok()
    }

    pub async fn take_thread(&self) -> OwnedSemaphorePermit {
        self.permits.clone().acquire_owned().await.expect("the semaphore is never closed")
    }

    /// Runs `work` on one of the threads, and cancels it if the future is dropped.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Control) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let control = Arc::new(Control::default());
        let _cancel = CancelOnDrop(control.clone());
        let (sender, receiver) = oneshot::channel();
        // Nobody listens to a search that was cancelled.
        self.threads.spawn_fifo(move || _ = sender.send(work(&control)));
        // A panic drops the sender.
        receiver.await.map_err(|_| Problem::internal())?
    }

    /// Notes the time that a search took.
    pub fn record(&self, took: Duration) {
        let mean = self.mean_micros.load(Relaxed);
        self.mean_micros
            .store((mean * (SMOOTHING - 1) + took.as_micros() as u64) / SMOOTHING, Relaxed);
    }

    /// About how long the searches that are running or waiting will take, for `Retry-After`.
    pub fn seconds_to_drain(&self) -> u32 {
        let searches = (self.place_count - self.places.available_permits()) as u64;
        let micros =
            searches * self.mean_micros.load(Relaxed) / self.threads.current_num_threads() as u64;
        micros.div_ceil(1_000_000).clamp(1, MAX_RETRY_SECONDS) as u32
    }
}
