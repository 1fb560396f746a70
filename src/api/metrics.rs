//! Prometheus metrics. Every label comes from a fixed set, never from a request's own text.

use std::sync::atomic::Ordering;
use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, prometheus_text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

use super::formats::split_extension;

/// The `route` label of the site's files and of unknown paths.
const OTHER_ROUTE: &str = "other";

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Answered {
    route: &'static str,
    status: u16,
}

type Labelled<M> = Family<[(&'static str, &'static str); 1], M, fn() -> M>;

/// What became of the requests that needed a search.
#[derive(Clone)]
pub struct SearchMetrics {
    pub started: Counter,
    pub shared: Counter,
    pub cached: Counter,
    pub refused: Counter,
    pub cancelled: Counter,
    pub running: Gauge,
    pub waiting: Gauge,
    pub cache_bytes: Gauge,
    pub table_bytes: Gauge,
}

#[derive(Clone)]
pub struct ConnectionMetrics {
    pub open: Gauge,
    pub evicted: Counter,
    pub buffer_bytes: Gauge,
}

/// Reads a count that is kept outside the metrics.
pub type CountReader = Box<dyn Fn() -> u64 + Send + Sync>;

pub struct Metrics {
    registry: Registry,
    dropped_log_lines: (CountReader, Counter),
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

/// Registers a new metric.
fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}

fn matches(template: &str, path: &str) -> bool {
    match template.strip_suffix('}').and_then(|it| it.split_once('{')) {
        Some((prefix, _)) => path.starts_with(prefix),
        None => path == template,
    }
}

impl Metrics {
    pub fn new(paths: impl Iterator<Item = String>, dropped_log_lines: CountReader) -> Self {
        let seconds: Labelled<Histogram> =
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(25e-6, 4.0, 11)));
        let histogram = |route| seconds.get_or_create_owned(&[("route", route)]);
        let mut registry = Registry::with_prefix("yoshis_cookie");
        let to = &mut registry;
        to.register("request_seconds", "Time to make a reply", seconds.clone());
        let dropped = add(to, "log_lines_dropped", "Lines that standard error did not take");
        Self {
            dropped_log_lines: (dropped_log_lines, dropped),
            routes: paths.map(|path| &*path.leak()).map(|path| (path, histogram(path))).collect(),
            other_route: histogram(OTHER_ROUTE),
            requests: add(to, "requests", "Requests answered, or given up by their clients"),
            searches: SearchMetrics {
                started: add(to, "searches_started", "Searches that got a thread"),
                shared: add(to, "searches_shared", "Requests that joined a search in flight"),
                cached: add(to, "searches_cached", "Requests answered by an earlier search"),
                refused: add(to, "searches_refused", "Requests that found the queue full"),
                cancelled: add(to, "searches_cancelled", "Searches stopped as nobody waited"),
                running: add(to, "searches_running", "Searches on a thread"),
                waiting: add(to, "searches_waiting", "Searches in the queue"),
                cache_bytes: add(to, "search_cache_bytes", "Memory held by results of searches"),
                table_bytes: add(to, "table_cache_bytes", "Memory held by cost tables"),
            },
            connections: ConnectionMetrics {
                open: add(to, "connections", "Open connections"),
                evicted: add(to, "connections_evicted", "Stalled connections closed for room"),
                buffer_bytes: add(to, "buffer_bytes", "Memory held by large requests and replies"),
            },
            costly_requests: add(to, "costly_requests", "Requests sent to the reply threads"),
            costly_waiting: add(to, "costly_requests_waiting", "Requests awaiting a reply thread"),
            reply_cache_hits: add(to, "reply_cache_hits", "Replies sent from memory"),
            reply_cache_bytes: add(to, "reply_cache_bytes", "Memory held by finished replies"),
            registry,
        }
    }

    fn find(&self, path: &str) -> (&'static str, &Histogram) {
        let path = split_extension(path).map_or(path, |(path, _)| path);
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
pub struct GaugeGuard(Gauge);

impl GaugeGuard {
    pub fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for GaugeGuard {
    fn drop(&mut self) {
        self.0.dec();
    }
}
