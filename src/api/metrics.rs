//! Prometheus metrics. Every label comes from a fixed set, never from a request's own text.

use std::sync::atomic::Ordering;
use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, prometheus_text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

/// The `route` label of the site's files and of unknown paths.
const OTHER_ROUTE: &str = "other";

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Answered {
    route: &'static str,
    status: u16,
}

type Labelled<Metric> = Family<[(&'static str, &'static str); 1], Metric, fn() -> Metric>;

/// What became of the requests that needed a search.
#[derive(Clone, Default)]
pub struct SearchMetrics {
    pub started: Counter,
    pub shared: Counter,
    pub cached: Counter,
    pub refused: Counter,
    pub cancelled: Counter,
    pub running: Gauge,
    pub waiting: Gauge,
    pub cache_bytes: Gauge,
}

#[derive(Clone, Default)]
pub struct ConnectionMetrics {
    pub open: Gauge,
    pub evicted: Counter,
    pub buffer_bytes: Gauge,
}

/// Reads a count that is kept elsewhere.
pub type Count = Box<dyn Fn() -> u64 + Send + Sync>;

pub struct Metrics {
    registry: Registry,
    dropped_log_lines: (Count, Counter),
    /// Each documented path, with its histogram.
    routes: Vec<(&'static str, Histogram)>,
    other_route: Histogram,
    requests: Family<Answered, Counter>,
    pub searches: SearchMetrics,
    pub connections: ConnectionMetrics,
    pub costly_requests: Counter,
    pub costly_waiting: Gauge,
    pub reply_cache_hits: Counter,
    pub reply_cache_bytes: Gauge,
}

fn matches(template: &str, path: &str) -> bool {
    match template.strip_suffix('}').and_then(|it| it.split_once('{')) {
        Some((prefix, _)) => path.starts_with(prefix),
        None => path == template,
    }
}

impl Metrics {
    pub fn new(paths: impl Iterator<Item = String>, dropped_log_lines: Count) -> Self {
        let seconds: Labelled<Histogram> =
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(25e-6, 4.0, 11)));
        let histogram = |route| seconds.get_or_create_owned(&[("route", route)]);
        let mut metrics = Self {
            registry: Registry::with_prefix("yoshis_cookie"),
            dropped_log_lines: (dropped_log_lines, Counter::default()),
            routes: paths.map(|path| &*path.leak()).map(|path| (path, histogram(path))).collect(),
            other_route: histogram(OTHER_ROUTE),
            requests: Family::default(),
            searches: SearchMetrics::default(),
            connections: ConnectionMetrics::default(),
            costly_requests: Counter::default(),
            costly_waiting: Gauge::default(),
            reply_cache_hits: Counter::default(),
            reply_cache_bytes: Gauge::default(),
        };
        metrics.registry.register("request_seconds", "Time to make a reply", seconds);
        let help = "Lines of the log that standard error did not take";
        metrics.registry.register("log_lines_dropped", help, metrics.dropped_log_lines.1.clone());
        metrics.register();
        metrics
    }

    fn register(&mut self) {
        let Self { registry, searches, connections, .. } = self;
        registry.register(
            "requests",
            "Requests answered, or given up by their clients",
            self.requests.clone(),
        );
        for (name, help, counter) in [
            ("connections_evicted", "Stalled connections closed for room", &connections.evicted),
            ("costly_requests", "Requests sent to the reply threads", &self.costly_requests),
            ("reply_cache_hits", "Replies sent from memory", &self.reply_cache_hits),
            ("searches_started", "Searches that got a thread", &searches.started),
            ("searches_shared", "Requests that joined a search in flight", &searches.shared),
            ("searches_cached", "Requests answered by an earlier search", &searches.cached),
            ("searches_refused", "Requests that found the queue full", &searches.refused),
            ("searches_cancelled", "Searches stopped as nobody waited", &searches.cancelled),
        ] {
            registry.register(name, help, counter.clone());
        }
        for (name, help, gauge) in [
            ("connections", "Open connections", &connections.open),
            (
                "buffer_bytes",
                "Memory held by large requests and replies",
                &connections.buffer_bytes,
            ),
            ("costly_requests_waiting", "Requests queued for a reply thread", &self.costly_waiting),
            ("reply_cache_bytes", "Memory held by finished replies", &self.reply_cache_bytes),
            ("search_cache_bytes", "Memory held by results of searches", &searches.cache_bytes),
            ("searches_running", "Searches on a thread", &searches.running),
            ("searches_waiting", "Searches in the queue", &searches.waiting),
        ] {
            registry.register(name, help, gauge.clone());
        }
    }

    fn find(&self, path: &str) -> (&'static str, &Histogram) {
        let known = self.routes.iter().find(|(template, _)| matches(template, path));
        known.map_or((OTHER_ROUTE, &self.other_route), |it| (it.0, &it.1))
    }

    /// The documented path that a request's path falls under, or one name for all others.
    pub fn route(&self, path: &str) -> &'static str {
        self.find(path).0
    }

    pub fn record(&self, path: &str, status: u16, took: Duration) {
        let (route, seconds) = self.find(path);
        seconds.observe(took.as_secs_f64());
        self.requests.get_or_create(&Answered { route, status }).inc();
    }

    pub fn encode(&self) -> Result<String, std::fmt::Error> {
        let (count, counter) = &self.dropped_log_lines;
        counter.inner().store(count(), Ordering::Relaxed);
        let mut page = String::new();
        prometheus_text::encode(&mut page, &self.registry).map(|()| page)
    }
}

/// Adds one to a gauge for as long as it lives.
pub struct Counted(Gauge);

impl Counted {
    pub fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}
