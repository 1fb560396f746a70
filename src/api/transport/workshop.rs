//! The threads that make costly replies. [`work`] says which replies those are.
//!
//! A request's future is lent to a thread for one poll at a time, so one that waits for a search
//! takes up no thread. Each path has its own queue, so a flood of one delays the others by only a
//! few replies.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Wake, Waker};
use std::thread;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::runtime::Handle;
use tokio::sync::{Notify, Semaphore, oneshot};

use super::room::Room;
use crate::api::app::App;
use crate::api::metrics::Counted;
use crate::api::problem::{Code, Problem};
use crate::api::work::{self, Duty};

/// One connection in this many is kept from costly requests, which cannot be closed to make room.
const SPARED_SHARE: usize = 64;

/// A reply that is being made.
pub struct Job<T>(BoxFuture<'static, thread::Result<T>>);

impl<T> Job<T> {
    pub fn new(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(AssertUnwindSafe(work).catch_unwind().boxed())
    }

    /// Works on this thread, until the job is done or has to wait.
    pub fn advance(&mut self, waker: &Waker) -> Poll<Result<T, Problem>> {
        let polled = self.0.poll_unpin(&mut Context::from_waker(waker));
        polled.map_err(|_panic| Problem::internal())
    }
}

#[derive(Default)]
struct Bell(Notify);

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        self.0.notify_one();
    }
}

pub struct Workshop {
    app: Arc<App>,
    room: Arc<Room>,
    threads: ThreadPool,
    /// One for each job that is here.
    places: Semaphore,
    /// For each route, a permit for each thread.
    queues: Mutex<HashMap<&'static str, Arc<Semaphore>>>,
}

impl Workshop {
    pub fn new(app: Arc<App>, room: Arc<Room>) -> Result<Self, ThreadPoolBuildError> {
        let threads = ThreadPoolBuilder::new()
            .num_threads(app.settings.reply_threads)
            .thread_name(|_| "reply".into())
            .start_handler(|_| work::take_up(Duty::Replies))
            .build()?;
        let connections = app.settings.max_connections;
        let places = Semaphore::new(connections - connections / SPARED_SHARE);
        Ok(Self { app, room, threads, places, queues: Mutex::default() })
    }

    fn queue(&self, route: &'static str) -> Arc<Semaphore> {
        let new = || Arc::new(Semaphore::new(self.app.settings.reply_threads));
        let mut queues = self.queues.lock().unwrap_or_else(PoisonError::into_inner);
        queues.entry(route).or_insert_with(new).clone()
    }

    /// Does the rest of a job on the reply threads.
    pub async fn finish<T: Send + 'static>(
        &self,
        route: &'static str,
        mut job: Job<T>,
    ) -> Result<T, Problem> {
        let _place = self.places.try_acquire().map_err(|_| {
            Problem::new(Code::Busy, "too many costly requests are waiting; try again shortly")
        })?;
        self.app.metrics.costly_requests.inc();
        let (queue, bell) = (self.queue(route), Arc::new(Bell::default()));
        loop {
            let waiting = Counted::new(&self.app.metrics.costly_waiting);
            let turn = queue.clone().acquire_owned().await.map_err(|_| Problem::internal())?;
            self.room.until_reply_fits().await;
            drop(waiting);

            let (sender, receiver) = oneshot::channel();
            let (waker, runtime) = (Waker::from(bell.clone()), Handle::current());
            self.threads.spawn_fifo(move || {
                let _timers = runtime.enter();
                let polled = job.advance(&waker);
                // The turn lasts until the reply is in hand, or until here if its client has left.
                let _ = sender.send((polled, job, turn));
            });
            let (polled, lent, turn) = receiver.await.map_err(|_| Problem::internal())?;
            if let Poll::Ready(result) = polled {
                return result;
            }
            drop(turn);
            job = lent;
            bell.0.notified().await;
        }
    }
}
