//! The bounded pool in which searches run. Each [`Length`] of search has a [`Lane`] of its own, so
//! none waits for longer ones.
//!
//! A search in flight is one future, shared by all the requests that need it. When the last of them
//! goes away the future is dropped, which frees its place in the queue or stops its thread.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};
use rayon::ThreadPoolBuildError;

use super::byte_cache::ByteCache;
use super::connections::{Connections, Wait};
use super::lane::Lane;
use super::metrics::{GaugeGuard, SearchMetrics};
use super::problem::{Code, Problem};
use super::settings::Settings;
use crate::engine::Refusal;
use crate::engine::search::{Key, Length, Search};
use crate::solver::Control;

type AnyAnswer = Arc<dyn Any + Send + Sync>;
type Flight = BoxFuture<'static, Result<AnyAnswer, Problem>>;

#[derive(Clone)]
pub struct Searches(Arc<Pool>);

struct Pool {
    flights: Mutex<HashMap<Key, WeakShared<Flight>>>,
    answers: ByteCache<Key, AnyAnswer>,
    cost_tables: ByteCache<Key, AnyAnswer>,
    /// Indexed by [`Length`].
    lanes: [Lane; 3],
    metrics: SearchMetrics,
}

impl Searches {
    pub fn new(settings: &Settings, metrics: SearchMetrics) -> Result<Self, ThreadPoolBuildError> {
        let lane = |length| Lane::new(length, settings);
        Ok(Self(Arc::new(Pool {
            flights: Mutex::default(),
            answers: ByteCache::new(settings.search_cache_bytes, 1, metrics.cache_bytes.clone()),
            cost_tables: ByteCache::new(settings.table_cache_bytes, 1, metrics.table_bytes.clone()),
            lanes: [lane(Length::Short)?, lane(Length::Medium)?, lane(Length::Long)?],
            metrics,
        })))
    }

    /// The answer from the cache, from an equal search in flight, or from a new one.
    pub async fn answer<S: Search<I>, I: Send + 'static>(
        &self,
        search: S,
        inputs: I,
        connections: &Connections,
    ) -> Result<Arc<S::Answer>, Problem> {
        let key = Key::of(&search);
        let answer = match self.0.cache(S::IS_COST_TABLE).get(&key) {
            Some(answer) => {
                self.0.metrics.cached.inc();
                answer
            }
            None => {
                let length = search.length();
                let refuse = |it: Problem| it.retry_after(self.0.lane(length).seconds_to_drain());
                let wait = if length == Length::Long { Wait::Long } else { Wait::Short };
                let _waiting = connections.queue_permit(wait).map_err(refuse)?;
                self.join(key, search, inputs).map_err(refuse)?.await?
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
        let (pool, length) = (self.0.clone(), search.length());
        let mut flights = self.0.flights();
        if let Some(flight) = flights.get(&key).and_then(WeakShared::upgrade) {
            pool.metrics.shared.inc();
            return Ok(flight);
        }
        let Some(place) = pool.lane(length).take_place() else {
            pool.metrics.refused.inc();
            return Err(Problem::new(Code::Busy, "the solver's queue is full; try again shortly"));
        };
        let flight = async move {
            let own = pool.clone();
            let work = move |control: &Control| {
                let _place = place;
                own.run(&search, &inputs, control)
            };
            pool.in_lane(length, work).await
        };
        let flight = flight.boxed().shared();
        flights.retain(|_, flight| flight.upgrade().is_some());
        flights.extend(flight.downgrade().map(|weak| (key, weak)));
        Ok(flight)
    }

    /// Starts a search that requests are expected to need. It takes no place in a queue, and any
    /// request that needs it meanwhile waits for it.
    pub fn prepare(&self, search: impl Search) {
        let (pool, own, key) = (self.0.clone(), self.0.clone(), Key::of(&search));
        let work = move |control: &Control| own.run(&search, &(), control);
        let flight = async move { pool.lane(Length::Long).run(work).await }.boxed().shared();
        self.0.flights().extend(flight.downgrade().map(|weak| (key, weak)));
        tokio::spawn(flight.map(drop));
    }

    /// Panics on a search's thread, as a faulty search would.
    pub async fn drill(&self) -> Result<(), Problem> {
        self.0.in_lane(Length::Long, |_| panic!("this panic is a drill")).await
    }
}

impl Pool {
    fn flights(&self) -> MutexGuard<'_, HashMap<Key, WeakShared<Flight>>> {
        self.flights.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lane(&self, length: Length) -> &Lane {
        &self.lanes[length as usize]
    }

    fn cache(&self, is_cost_table: bool) -> &ByteCache<Key, AnyAnswer> {
        if is_cost_table { &self.cost_tables } else { &self.answers }
    }

    /// Runs `search` on this thread, and caches its answer.
    fn run<S: Search<I>, I>(
        &self,
        search: &S,
        inputs: &I,
        control: &Control,
    ) -> Result<AnyAnswer, Problem> {
        let began = Instant::now();
        let found = search.run(inputs, control);
        if matches!(found, Err(Refusal::Cancelled)) {
            self.metrics.cancelled.inc();
        }
        let found = found?;
        self.lane(search.length()).record(began.elapsed());
        let bytes = size_of::<S::Answer>() + S::heap_bytes(&found) + search.key_bytes();
        let answer: AnyAnswer = Arc::new(found);
        self.cache(S::IS_COST_TABLE).insert(Key::of(search), answer.clone(), bytes);
        Ok(answer)
    }

    /// Waits for one of a lane's threads and runs `work` on it. The work keeps its permit until it
    /// ends, even after it is cancelled.
    async fn in_lane<T: Send + 'static>(
        &self,
        length: Length,
        work: impl FnOnce(&Control) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let (lane, waiting) = (self.lane(length), GaugeGuard::new(&self.metrics.waiting));
        let thread = lane.take_thread().await;
        drop(waiting);
        self.metrics.started.inc();
        let running = (GaugeGuard::new(&self.metrics.running), thread);
        let work = move |control: &Control| {
            let _running = running;
            work(control)
        };
        lane.run(work).await
    }
}
