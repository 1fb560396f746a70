//! Bounds the connections, and the memory that their requests and replies hold.
//!
//! There is one rule. When places or bytes run short, the connections that have kept the service
//! waiting longest are closed. Clients that keep up are never closed: newcomers wait for them.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::AbortHandle;
use tokio::time::{sleep, timeout};

use crate::api::metrics::{ConnectionMetrics, Counted};
use crate::api::settings::Settings;

/// A head, a body or a reply up to this size needs no room: the cap on connections bounds those.
pub const SMALL_BYTES: usize = 16 << 10;
/// A client has stalled once it has kept the service waiting this long.
const STALL_MILLIS: u64 = 200;
/// How often a newcomer looks for room.
const RETRY: Duration = Duration::from_millis(2);
/// A full house frees one place in this many at once, so that it is seldom searched.
const FREED_SHARE: usize = 64;

/// What a connection is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    /// Waiting for the head of a request.
    Idle,
    Receiving,
    /// The client waits for the service, and so cannot stall.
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

/// What the room knows of a connection.
#[derive(Default)]
struct Occupant {
    activity: AtomicU8,
    /// When the activity began or last made progress, on the room's clock.
    since: AtomicU64,
    /// It has more to move, and waits only for its turn.
    is_held_back: AtomicBool,
    held: [AtomicUsize; BUFFERS.len()],
    task: OnceLock<AbortHandle>,
}

pub struct Room {
    opened: Instant,
    capacity: usize,
    places: Arc<Semaphore>,
    occupants: Mutex<HashMap<u64, Arc<Occupant>>>,
    next_number: AtomicU64,
    budgets: [usize; BUFFERS.len()],
    held: [AtomicUsize; BUFFERS.len()],
    /// Bodies get their room in the order that they asked.
    body_queue: tokio::sync::Mutex<()>,
    metrics: ConnectionMetrics,
}

impl Room {
    pub fn new(settings: &Settings, metrics: ConnectionMetrics) -> Self {
        let quarter = settings.buffer_bytes / 4;
        Self {
            opened: Instant::now(),
            capacity: settings.max_connections,
            places: Arc::new(Semaphore::new(settings.max_connections)),
            occupants: Mutex::default(),
            next_number: AtomicU64::default(),
            budgets: [quarter, quarter, 2 * quarter],
            held: Default::default(),
            body_queue: tokio::sync::Mutex::default(),
            metrics,
        }
    }

    /// Waits for a place, and runs a connection's task in it.
    pub async fn admit<Task>(self: &Arc<Self>, task: impl FnOnce(Seat) -> Task)
    where
        Task: Future<Output = ()> + Send + 'static,
    {
        let mut place = self.places.clone().try_acquire_owned().ok();
        let place = loop {
            if let Some(place) = place {
                break place;
            }
            self.free_places();
            let freed = timeout(5 * RETRY, self.places.clone().acquire_owned()).await;
            place = freed.ok().and_then(Result::ok);
        };
        let occupant = Arc::new(Occupant { since: self.clock().into(), ..Occupant::default() });
        let number = self.next_number.fetch_add(1, Relaxed);
        self.occupants().insert(number, occupant.clone());
        let _counted = Counted::new(&self.metrics.open);
        let seat = Seat {
            room: self.clone(),
            occupant: occupant.clone(),
            number,
            _counted,
            _place: place,
        };
        let _ = occupant.task.set(tokio::spawn(task(seat)).abort_handle());
    }

    /// Closes a few of the connections that have stalled longest.
    pub fn free_places(&self) {
        let stalled = self.stalled(|_| true);
        stalled.iter().take(self.capacity.div_ceil(FREED_SHARE)).for_each(|it| self.evict(it));
    }

    pub async fn until_empty(&self) {
        let _ = self.places.acquire_many(self.capacity as u32).await;
    }

    /// Waits until the replies that are still unread leave room for another.
    pub async fn until_reply_fits(&self) {
        while !self.make_room(Buffer::Reply, 0) {
            sleep(RETRY).await;
        }
    }

    /// Whether `wanted` more bytes fit, once enough of the stalled holders are closed.
    fn make_room(&self, buffer: Buffer, wanted: usize) -> bool {
        let (held, budget) = (&self.held[buffer as usize], self.budgets[buffer as usize]);
        // What is larger than the whole budget fits alone.
        let fits = || held.load(Relaxed) <= budget.saturating_sub(wanted);
        if !fits() {
            let holders = self.stalled(|it| it.held[buffer as usize].load(Relaxed) > 0);
            holders.iter().take_while(|_| !fits()).for_each(|it| self.evict(it));
        }
        fits()
    }

    /// Those that have stalled, longest first.
    fn stalled(&self, matters: impl Fn(&Occupant) -> bool) -> Vec<Arc<Occupant>> {
        let now = self.clock();
        let stalled_since = |(&number, it): (&u64, &Arc<Occupant>)| {
            let waits = it.activity.load(Relaxed) == Activity::Working as u8;
            let since = it.since.load(Relaxed);
            let has_stalled =
                !waits && !it.is_held_back.load(Relaxed) && since + STALL_MILLIS < now;
            (has_stalled && matters(it)).then(|| ((since, number), it.clone()))
        };
        let mut stalled: Vec<_> = self.occupants().iter().filter_map(stalled_since).collect();
        stalled.sort_unstable_by_key(|it| it.0);
        stalled.into_iter().map(|it| it.1).collect()
    }

    fn evict(&self, occupant: &Occupant) {
        let Some(task) = occupant.task.get() else { return };
        // The task ends a moment later, and must not be chosen again meanwhile.
        if !occupant.is_held_back.swap(true, Relaxed) {
            task.abort();
            BUFFERS.into_iter().for_each(|buffer| self.hold(occupant, buffer, 0));
            self.metrics.evicted.inc();
        }
    }

    fn hold(&self, occupant: &Occupant, buffer: Buffer, bytes: usize) {
        let own = &occupant.held[buffer as usize];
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

    fn occupants(&self) -> MutexGuard<'_, HashMap<u64, Arc<Occupant>>> {
        self.occupants.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A connection's place in the room. All that it holds is given back when it is dropped.
pub struct Seat {
    room: Arc<Room>,
    occupant: Arc<Occupant>,
    number: u64,
    _counted: Counted,
    _place: OwnedSemaphorePermit,
}

impl Seat {
    pub fn is(&self, activity: Activity) -> bool {
        self.occupant.activity.load(Relaxed) == activity as u8
    }

    /// Begins an activity, or marks progress in it.
    pub fn enter(&self, activity: Activity) {
        if activity != Activity::Working {
            self.occupant.since.store(self.room.clock(), Relaxed);
        }
        self.occupant.activity.store(activity as u8, Relaxed);
    }

    /// Waits for something that is not the client's doing.
    pub async fn held_back(&self, wait: impl Future<Output = ()>) {
        let Occupant { is_held_back, since, .. } = &*self.occupant;
        let began = self.room.clock();
        is_held_back.store(true, Relaxed);
        wait.await;
        since.fetch_add(self.room.clock() - began, Relaxed);
        is_held_back.store(false, Relaxed);
    }

    /// Records that the connection holds this much, in place of what it held.
    pub fn hold(&self, buffer: Buffer, bytes: usize) {
        self.room.hold(&self.occupant, buffer, if bytes > SMALL_BYTES { bytes } else { 0 });
    }

    /// Whether there is room for a head that has grown to this size. The buffer that it is read
    /// into lasts as long as the connection, so the room is kept.
    pub fn try_hold_head(&self, bytes: usize) -> bool {
        let held = self.occupant.held[Buffer::Head as usize].load(Relaxed);
        if bytes <= held.max(SMALL_BYTES) {
            return true;
        }
        let fits = self.room.make_room(Buffer::Head, bytes - held);
        if fits {
            self.hold(Buffer::Head, bytes);
        }
        fits
    }

    /// Waits for room for a body.
    pub async fn hold_body(&self, bytes: usize) {
        if bytes > SMALL_BYTES {
            let _first = self.room.body_queue.lock().await;
            while !self.room.make_room(Buffer::Body, bytes) {
                sleep(RETRY).await;
            }
            self.enter(Activity::Receiving);
            self.hold(Buffer::Body, bytes);
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.room.occupants().remove(&self.number);
        BUFFERS.into_iter().for_each(|buffer| self.hold(buffer, 0));
    }
}
