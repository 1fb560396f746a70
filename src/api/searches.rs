//! The bounded pool in which searches run. Short searches have a queue and threads of their own, so
//! they never wait for long ones.
//!
//! A search in flight is one future, shared by all the requests that need it. When the last of them
//! goes away the future is dropped, which frees its place in the queue or stops its thread.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::byte_cache::ByteCache;
use super::connections::{Connections, Wait};
use super::metrics::{GaugeGuard, SearchMetrics};
use super::problem::{Code, Problem};
use super::settings::Settings;
use super::threads::Priority;
use crate::engine::Refusal;
use crate::engine::search::{Key, Search};
use crate::solver::Control;

type AnyAnswer = Arc<dyn Any + Send + Sync>;
type Flight = BoxFuture<'static, Result<AnyAnswer, Problem>>;

#[derive(Clone)]
pub struct Searches(Arc<Pool>);

struct Pool {
    flights: Mutex<HashMap<Key, WeakShared<Flight>>>,
    answers: ByteCache<Key, AnyAnswer>,
    short: Lane,
    long: Lane,
    metrics: SearchMetrics,
}

struct Lane {
    /// One permit for each search that is running or waiting.
    places: Arc<Semaphore>,
    threads: Arc<Semaphore>,
    priority: Priority,
}

struct CancelOnDrop(Arc<Control>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Searches {
    pub fn new(settings: &Settings, metrics: SearchMetrics) -> Self {
        let lane = |priority| Lane {
            places: Arc::new(Semaphore::new(settings.search_threads + settings.search_queue)),
            threads: Arc::new(Semaphore::new(settings.search_threads)),
            priority,
        };
        Self(Arc::new(Pool {
            flights: Mutex::default(),
            answers: ByteCache::new(settings.search_cache_bytes, 1, metrics.cache_bytes.clone()),
            short: lane(Priority::Low),
            long: lane(Priority::Lowest),
            metrics,
        }))
    }

    /// The answer from the cache, from an equal search in flight, or from a new one.
    pub async fn answer<S: Search<I>, I: Send + 'static>(
        &self,
        search: S,
        inputs: I,
        connections: &Connections,
    ) -> Result<Arc<S::Answer>, Problem> {
        let key = Key::of(&search);
        let answer = match self.0.answers.get(&key) {
            Some(answer) => {
                self.0.metrics.cached.inc();
                answer
            }
            None => {
                let wait = if search.is_short() { Wait::Short } else { Wait::Long };
                let _waiting = connections.queue_permit(wait)?;
                self.join(key, search, inputs)?.await?
            }
        };
        answer.downcast().map_err(|_| Problem::internal())
    }

    fn join<I: Send + 'static>(
        &self,
        key: Key,
        search: impl Search<I>,
        inputs: I,
    ) -> Result<Shared<Flight>, Problem> {
        let pool = &self.0;
        let mut flights = pool.flights.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(flight) = flights.get(&key).and_then(WeakShared::upgrade) {
            pool.metrics.shared.inc();
            return Ok(flight);
        }
        let Ok(place) = pool.lane(search.is_short()).places.clone().try_acquire_owned() else {
            pool.metrics.refused.inc();
            return Err(Problem::new(Code::Busy, "the solver's queue is full; try again shortly"));
        };
        let flight = pool.clone().run(search, inputs, place).boxed().shared();
        flights.retain(|_, flight| flight.upgrade().is_some());
        flights.extend(flight.downgrade().map(|weak| (key, weak)));
        Ok(flight)
    }

    /// Panics on a search's thread, as a faulty search would.
    pub async fn drill(&self) -> Result<(), Problem> {
        self.0.on_thread(&self.0.long, |_| panic!("this panic is a drill")).await
    }
}

impl Pool {
    fn lane(&self, is_short: bool) -> &Lane {
        if is_short { &self.short } else { &self.long }
    }

    async fn run<S: Search<I>, I: Send + 'static>(
        self: Arc<Self>,
        search: S,
        inputs: I,
        place: OwnedSemaphorePermit,
    ) -> Result<AnyAnswer, Problem> {
        let (pool, lane) = (self.clone(), self.lane(search.is_short()));
        let work = move |control: &Control| {
            let _place = place;
            let found = search.run(&inputs, control);
            if matches!(found, Err(Refusal::Cancelled)) {
                pool.metrics.cancelled.inc();
            }
            let found = found?;
            let bytes = size_of::<S::Answer>() + S::heap_bytes(&found);
            let answer: AnyAnswer = Arc::new(found);
            pool.answers.insert(Key::of(&search), answer.clone(), bytes);
            Ok(answer)
        };
        self.on_thread(lane, work).await
    }

    /// Waits for a thread and runs `work` on it. The thread keeps its permit until it exits, even
    /// after it is cancelled.
    async fn on_thread<T: Send + 'static>(
        &self,
        lane: &Lane,
        work: impl FnOnce(&Control) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let waiting = GaugeGuard::new(&self.metrics.waiting);
        let thread = lane.threads.clone().acquire_owned().await.map_err(|_| Problem::internal())?;
        drop(waiting);
        self.metrics.started.inc();
        let running = (GaugeGuard::new(&self.metrics.running), thread);

        let control = Arc::new(Control::default());
        let _cancel = CancelOnDrop(control.clone());
        let (priority, (sender, receiver)) = (lane.priority, oneshot::channel());
        let spawned = std::thread::Builder::new().name("search".into()).spawn(move || {
            priority.apply();
            let result = work(&control);
            drop(running);
            // Nobody listens to a search that was cancelled.
            let _ = sender.send(result);
        });
        spawned.map_err(|_| Problem::internal())?;
        // A panic drops the sender.
        receiver.await.map_err(|_| Problem::internal())?
    }
}
