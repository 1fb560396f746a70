//! Limits the number of connections, and the memory that their requests and replies hold.
//!
//! When connection slots or memory run short, the connections that have *stalled* (kept the service
//! waiting) longest are closed. If none has stalled, new clients wait for the next
//! connection that gets its reply.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use futures_util::future::poll_immediate;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};
use tokio::task::AbortHandle;
use tokio::time::{sleep, timeout};

use super::metrics::{ConnectionMetrics, GaugeGuard};
use super::problem::{Code, Problem};
use super::settings::Settings;

/// A head, body or reply up to this size is not counted, since the cap on connections bounds their
/// total.
pub const SMALL_BYTES: usize = 16 << 10;
/// A client has stalled once it has kept the service waiting this long.
const STALL_MILLIS: u64 = 200;
/// How often a waiting request checks for free memory.
const RETRY: Duration = Duration::from_millis(2);
/// When all slots are taken, one in this many is freed at once, so that scans are rare.
const EVICTED_SHARE: usize = 64;

/// Waiting clients cannot be evicted, so each kind of [`Wait`] may fill at most 63/64 of the slots,
/// rounded down.
const RESERVED_SHARE: usize = 64;

/// What the service may keep a request waiting for. Each has its own cap, so that long waits
/// cannot shut out short ones.
#[derive(Clone, Copy)]
pub enum Wait {
    /// A reply thread, or a short search.
    Short,
    /// A long search, a large picture's turn, or memory for a body.
    Long,
}

/// What a connection is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    /// Waiting for the head of a request.
    Idle,
    Receiving,
    /// The service is making the reply, so the client cannot stall.
    Working,
    Sending,
}

/// What memory is held for. Each has its own budget, so that requests which wait for their replies
/// cannot take the room that those replies need.
#[derive(Clone, Copy)]
pub enum Buffer {
    Head,
    Body,
    Reply,
}

const BUFFERS: [Buffer; 3] = [Buffer::Head, Buffer::Body, Buffer::Reply];

/// What a connection is doing, and what it holds.
#[derive(Default)]
struct Usage {
    activity: AtomicU8,
    /// When the activity began or last made progress, by [`Connections::clock`].
    since: AtomicU64,
    /// Protects the connection from eviction: its body is waiting for memory, or it was already
    /// evicted.
    is_blocked: AtomicBool,
    held: [AtomicUsize; BUFFERS.len()],
    task: OnceLock<AbortHandle>,
}

pub struct Connections {
    opened: Instant,
    capacity: usize,
    slots: Arc<Semaphore>,
    /// The queue permits, indexed by [`Wait`].
    waits: [Semaphore; 2],
    /// Whether a new client is waiting for a slot.
    is_full: AtomicBool,
    usages: Mutex<HashMap<u64, Arc<Usage>>>,
    next_number: AtomicU64,
    budgets: [usize; BUFFERS.len()],
    held: [AtomicUsize; BUFFERS.len()],
    /// Bodies get their memory in the order in which they asked for it.
    body_queue: tokio::sync::Mutex<()>,
    metrics: ConnectionMetrics,
}

impl Connections {
    pub fn new(settings: &Settings, metrics: ConnectionMetrics) -> Self {
        let (capacity, quarter) = (settings.max_connections, settings.buffer_bytes / 4);
        Self {
            opened: Instant::now(),
            capacity,
            slots: Arc::new(Semaphore::new(capacity)),
            waits: [(); 2].map(|()| Semaphore::new(capacity - capacity.div_ceil(RESERVED_SHARE))),
            is_full: AtomicBool::default(),
            usages: Mutex::default(),
            next_number: AtomicU64::default(),
            budgets: [quarter, quarter, 2 * quarter],
            held: Default::default(),
            body_queue: tokio::sync::Mutex::default(),
            metrics,
        }
    }

    /// Waits for a slot, and runs a connection's task in it.
    pub async fn admit<Task>(self: &Arc<Self>, task: impl FnOnce(Connection) -> Task)
    where
        Task: Future<Output = ()> + Send + 'static,
    {
        let mut slot = self.slots.clone().try_acquire_owned().ok();
        let slot = loop {
            if let Some(slot) = slot {
                break slot;
            }
            self.is_full.store(true, Relaxed);
            self.evict_stalled();
            let freed = timeout(5 * RETRY, self.slots.clone().acquire_owned()).await;
            slot = freed.ok().and_then(Result::ok);
        };
        self.is_full.store(false, Relaxed);
        let usage = Arc::new(Usage { since: self.clock().into(), ..Usage::default() });
        let number = self.next_number.fetch_add(1, Relaxed);
        self.usages().insert(number, usage.clone());
        let _counted = GaugeGuard::new(&self.metrics.open);
        let connection =
            Connection { all: self.clone(), usage: usage.clone(), number, _counted, _slot: slot };
        let _ = usage.task.set(tokio::spawn(task(connection)).abort_handle());
    }

    /// Whether a new client is waiting for a slot. A connection should then close after its reply,
    /// because clients that ask without a pause never stall, and would keep every slot for good.
    pub fn is_full(&self) -> bool {
        self.is_full.load(Relaxed)
    }

    /// Closes a few of the connections that have stalled longest.
    pub fn evict_stalled(&self) {
        let stalled = self.stalled(|_| true);
        stalled.iter().take(self.capacity.div_ceil(EVICTED_SHARE)).for_each(|it| self.evict(it));
    }

    /// Takes a queue permit, or returns 503.
    pub fn queue_permit(&self, wait: Wait) -> Result<SemaphorePermit<'_>, Problem> {
        let busy = |_| Problem::new(Code::Busy, "too many requests are waiting; try again shortly");
        self.waits[wait as usize].try_acquire().map_err(busy)
    }

    pub async fn until_empty(&self) {
        let _ = self.slots.acquire_many(self.capacity as u32).await;
    }

    /// Waits until the replies that are still unread leave room for another.
    pub async fn until_reply_fits(&self) {
        while !self.make_room(Buffer::Reply, 0) {
            sleep(RETRY).await;
        }
    }

    /// Closes stalled connections until `wanted` more bytes fit. Returns whether they do.
    fn make_room(&self, buffer: Buffer, wanted: usize) -> bool {
        let (held, budget) = (&self.held[buffer as usize], self.budgets[buffer as usize]);
        // A buffer that is larger than the whole budget fits if it is the only one.
        let fits = || held.load(Relaxed) <= budget.saturating_sub(wanted);
        if !fits() {
            let holders = self.stalled(|it| it.held[buffer as usize].load(Relaxed) > 0);
            holders.iter().take_while(|_| !fits()).for_each(|it| self.evict(it));
        }
        fits()
    }

    /// The stalled connections for which `matters` is true, the longest stalled first.
    fn stalled(&self, matters: impl Fn(&Usage) -> bool) -> Vec<Arc<Usage>> {
        let now = self.clock();
        let stalled_since = |(&number, it): (&u64, &Arc<Usage>)| {
            let waits = it.activity.load(Relaxed) == Activity::Working as u8;
            let since = it.since.load(Relaxed);
            let has_stalled = !waits && !it.is_blocked.load(Relaxed) && since + STALL_MILLIS < now;
            (has_stalled && matters(it)).then(|| ((since, number), it.clone()))
        };
        let mut stalled: Vec<_> = self.usages().iter().filter_map(stalled_since).collect();
        stalled.sort_unstable_by_key(|it| it.0);
        stalled.into_iter().map(|it| it.1).collect()
    }

    fn evict(&self, usage: &Usage) {
        let Some(task) = usage.task.get() else { return };
        // The task ends a moment later, and must not be chosen again meanwhile.
        if !usage.is_blocked.swap(true, Relaxed) {
            task.abort();
            BUFFERS.into_iter().for_each(|buffer| self.hold(usage, buffer, 0));
            self.metrics.evicted.inc();
        }
    }

    fn hold(&self, usage: &Usage, buffer: Buffer, bytes: usize) {
        let own = &usage.held[buffer as usize];
        if own.load(Relaxed) != bytes {
            // Added first, so that a release by another thread cannot take the sum below zero.
            self.held[buffer as usize].fetch_add(bytes, Relaxed);
            let before = own.swap(bytes, Relaxed);
            self.held[buffer as usize].fetch_sub(before, Relaxed);
            self.metrics.buffer_bytes.inc_by(bytes as i64 - before as i64);
        }
    }

    fn clock(&self) -> u64 {
        self.opened.elapsed().as_millis() as u64
    }

    fn usages(&self) -> MutexGuard<'_, HashMap<u64, Arc<Usage>>> {
        self.usages.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One of the [`Connections`]. Dropping it frees its slot and its memory.
pub struct Connection {
    all: Arc<Connections>,
    usage: Arc<Usage>,
    number: u64,
    _counted: GaugeGuard,
    _slot: OwnedSemaphorePermit,
}

impl Connection {
    pub fn is(&self, activity: Activity) -> bool {
        self.usage.activity.load(Relaxed) == activity as u8
    }

    /// Begins an activity, or marks progress in it.
    pub fn enter(&self, activity: Activity) {
        if activity != Activity::Working {
            self.usage.since.store(self.all.clock(), Relaxed);
        }
        self.usage.activity.store(activity as u8, Relaxed);
    }

    /// Waits for something on the service's side, which does not count toward a stall.
    pub async fn while_blocked<T>(&self, wait: impl Future<Output = T>) -> T {
        let Usage { is_blocked, since, .. } = &*self.usage;
        let began = self.all.clock();
        is_blocked.store(true, Relaxed);
        let output = wait.await;
        since.fetch_add(self.all.clock() - began, Relaxed);
        is_blocked.store(false, Relaxed);
        output
    }

    /// Sets the bytes that the connection holds for `buffer`.
    pub fn hold(&self, buffer: Buffer, bytes: usize) {
        self.all.hold(&self.usage, buffer, if bytes > SMALL_BYTES { bytes } else { 0 });
    }

    /// Reserves memory for a head that has grown to this size, and returns whether it fits. hyper
    /// keeps its read buffer as long as the connection, so the memory stays reserved.
    pub fn try_hold_head(&self, bytes: usize) -> bool {
        let held = self.usage.held[Buffer::Head as usize].load(Relaxed);
        if bytes <= held.max(SMALL_BYTES) {
            return true;
        }
        let fits = self.all.make_room(Buffer::Head, bytes - held);
        if fits {
            self.hold(Buffer::Head, bytes);
        }
        fits
    }

    /// Reserves memory for a body, waiting for at most `limit`.
    pub async fn hold_body(&self, bytes: usize, limit: Duration) -> Result<(), Problem> {
        let take_room = async {
            let _first = self.all.body_queue.lock().await;
            while !self.all.make_room(Buffer::Body, bytes) {
                sleep(RETRY).await;
            }
            self.hold(Buffer::Body, bytes);
        };
        let mut take_room = pin!(take_room);
        if poll_immediate(&mut take_room).await.is_some() {
            return Ok(());
        }
        let _waiting = self.all.queue_permit(Wait::Long)?;
        self.while_blocked(timeout(limit, take_room)).await.map_err(|_| {
            Problem::new(Code::Busy, "too many large bodies are on their way; try again shortly")
        })
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.all.usages().remove(&self.number);
        BUFFERS.into_iter().for_each(|buffer| self.hold(buffer, 0));
    }
}
