//! The service's limits, each with a flag and an environment variable.

use std::num::NonZero;
use std::time::Duration;

use axum::http::Uri;
use clap::builder::{BoolishValueParser, RangedU64ValueParser};

use crate::engine::cartridge::Cartridge;
use crate::game::{Odds, Plan};
use crate::screen;

/// The most search threads by default, because a deep search may take about 200 MiB.
const DEFAULT_THREADS_CAP: usize = 3;

/// A debug build reads the site from disk, so that an edit shows at once. A release lets files be
/// cached only briefly, because the files of two releases may not work together.
const DEFAULT_PAGE_MAX_AGE: u32 = if cfg!(debug_assertions) { 0 } else { 300 };

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

fn between(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    (least..=most).into()
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give seconds from 0.001 to 86400, such as 2.5")
}

fn base_url(text: &str) -> Result<String, &'static str> {
    let base = text.trim().trim_end_matches('/');
    let is_web = |uri: Uri| matches!(uri.scheme_str(), Some("http" | "https"));
    let fits = !base.contains(['?', '#']) && base.parse().is_ok_and(is_web);
    fits.then(|| base.to_owned()).ok_or("give an address such as https://example.org")
}

/// The service's limits.
#[derive(Clone, Debug, clap::Args)]
pub struct Settings {
    /// Your own copy of the game, whose odds replace the estimated ones
    #[arg(long, env = "YOSHIS_COOKIE_CARTRIDGE", value_name = "GAME.nes", value_parser = Cartridge::read_trusted)]
    pub cartridge: Option<Cartridge>,

    /// Where visitors reach the site, with any sub-path, such as `https://example.org/cookie`
    #[arg(long, env = "YOSHIS_COOKIE_PUBLIC_URL", value_name = "URL", value_parser = base_url)]
    pub public_url: Option<String>,

    /// Threads that make the replies that are neither look-ups nor searches [default: the cores]
    #[arg(long, env = "YOSHIS_COOKIE_REPLY_THREADS", value_name = "N")]
    #[arg(default_value_t = cores(), hide_default_value = true, value_parser = between(1, 1024))]
    pub reply_threads: usize,

    /// Long searches that run at once, and as many medium and short ones [default: the cores, up to 3]
    #[arg(long, env = "YOSHIS_COOKIE_SEARCH_THREADS", value_name = "N", help_heading = "Searches")]
    #[arg(default_value_t = cores().min(DEFAULT_THREADS_CAP), hide_default_value = true)]
    #[arg(value_parser = between(1, 1024))]
    pub search_threads: usize,

    /// Long searches that may wait for a thread, and four times as many medium and short ones; any more get a 503
    #[arg(long, env = "YOSHIS_COOKIE_SEARCH_QUEUE", value_name = "N", help_heading = "Searches")]
    #[arg(default_value_t = 16, value_parser = between(0, 1 << 16))]
    pub search_queue: usize,

    /// Memory for the results of searches; 0 keeps none
    #[arg(long, env = "YOSHIS_COOKIE_SEARCH_CACHE_BYTES", value_name = "BYTES")]
    #[arg(default_value_t = 32 << 20, help_heading = "Caches")]
    pub search_cache_bytes: u64,

    /// Memory for the cost tables of safe routes; 0 keeps none
    #[arg(long, env = "YOSHIS_COOKIE_TABLE_CACHE_BYTES", value_name = "BYTES")]
    #[arg(default_value_t = 32 << 20, help_heading = "Caches")]
    pub table_cache_bytes: u64,

    /// Do not make the default runner's cost table at start-up
    #[arg(long, env = "YOSHIS_COOKIE_NO_WARM_UP", value_parser = BoolishValueParser::new())]
    #[arg(help_heading = "Caches")]
    pub no_warm_up: bool,

    /// Memory for finished replies to GET; 0 keeps none
    #[arg(long, env = "YOSHIS_COOKIE_REPLY_CACHE_BYTES", value_name = "BYTES")]
    #[arg(default_value_t = 16 << 20, help_heading = "Caches")]
    pub reply_cache_bytes: u64,

    /// How long browsers and proxies may keep a reply
    #[arg(long, env = "YOSHIS_COOKIE_MAX_AGE", value_name = "SECONDS")]
    #[arg(default_value_t = 3600, help_heading = "Caches")]
    pub max_age: u32,

    /// How long browsers and proxies may keep the site's files; 0 keeps none
    #[arg(long, env = "YOSHIS_COOKIE_PAGE_MAX_AGE", value_name = "SECONDS")]
    #[arg(default_value_t = DEFAULT_PAGE_MAX_AGE, help_heading = "Caches")]
    pub page_max_age: u32,

    /// The longest path and query
    #[arg(long, env = "YOSHIS_COOKIE_MAX_URL_BYTES", value_name = "BYTES")]
    #[arg(default_value_t = 32 << 10, value_parser = between(64, 65_534), help_heading = "Limits")]
    pub max_url_bytes: usize,

    /// The longest request line and headers together
    #[arg(long, env = "YOSHIS_COOKIE_MAX_HEAD_BYTES", value_name = "BYTES")]
    #[arg(default_value_t = 128 << 10, value_parser = between(8 << 10, 1 << 24), help_heading = "Limits")]
    pub max_head_bytes: usize,

    /// The longest request body; /v1/route takes four times as much
    #[arg(long, env = "YOSHIS_COOKIE_MAX_BODY_BYTES", value_name = "BYTES")]
    #[arg(default_value_t = 64 << 10, help_heading = "Limits")]
    pub max_body_bytes: usize,

    /// The longest body for /v1/review and /v1/review/run, which may hold a whole movie
    #[arg(long, env = "YOSHIS_COOKIE_MAX_MOVIE_BYTES", value_name = "BYTES")]
    #[arg(default_value_t = 8 << 20, help_heading = "Limits")]
    pub max_movie_bytes: usize,

    /// The longest picture for /v1/screen and /v1/solve
    #[arg(long, env = "YOSHIS_COOKIE_MAX_PICTURE_BYTES", value_name = "BYTES")]
    #[arg(default_value_t = screen::MAX_BYTES, help_heading = "Limits")]
    pub max_picture_bytes: usize,

    /// Memory for large requests and replies on their way; when it is full, stalled clients are disconnected
    #[arg(long, env = "YOSHIS_COOKIE_BUFFER_BYTES", value_name = "BYTES")]
    #[arg(default_value_t = 256 << 20, help_heading = "Limits")]
    pub buffer_bytes: usize,

    /// The deepest nesting of JSON arrays and objects
    #[arg(long, env = "YOSHIS_COOKIE_MAX_JSON_DEPTH", value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = 16, value_parser = between(1, 100))]
    pub max_json_depth: usize,

    /// The most actions in a plan
    #[arg(long, env = "YOSHIS_COOKIE_MAX_ACTIONS", value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = Plan::MAX_ACTIONS, value_parser = between(0, 1_000_000))]
    pub max_actions: usize,

    /// The most frames that a plan waits in all
    #[arg(long, env = "YOSHIS_COOKIE_MAX_WAIT", value_name = "FRAMES", help_heading = "Limits")]
    #[arg(default_value_t = Plan::MAX_WAIT, value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    pub max_wait: u32,

    /// The most boards to identify a run by
    #[arg(long, env = "YOSHIS_COOKIE_MAX_BOARDS", value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = 100)]
    pub max_boards: usize,

    /// Connections that are open at once; at the limit, the longest idle are closed. At least 2, since one is spared for health checks
    #[arg(long, env = "YOSHIS_COOKIE_MAX_CONNECTIONS", value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = 2048, value_parser = between(2, 1 << 20))]
    pub max_connections: usize,

    /// The time to send a request's headers, which is also how long a connection may idle
    #[arg(long, env = "YOSHIS_COOKIE_HEADER_TIMEOUT", value_name = "SECONDS")]
    #[arg(default_value = "10", value_parser = seconds, help_heading = "Timeouts")]
    pub header_timeout: Duration,

    /// The time to send a request's body, or each 256 KiB of a long one
    #[arg(long, env = "YOSHIS_COOKIE_BODY_TIMEOUT", value_name = "SECONDS")]
    #[arg(default_value = "10", value_parser = seconds, help_heading = "Timeouts")]
    pub body_timeout: Duration,

    /// How long a client may leave its reply unread
    #[arg(long, env = "YOSHIS_COOKIE_WRITE_TIMEOUT", value_name = "SECONDS")]
    #[arg(default_value = "30", value_parser = seconds, help_heading = "Timeouts")]
    pub write_timeout: Duration,

    /// The time that requests in flight get after SIGTERM
    #[arg(long, env = "YOSHIS_COOKIE_SHUTDOWN_TIMEOUT", value_name = "SECONDS")]
    #[arg(default_value = "60", value_parser = seconds, help_heading = "Timeouts")]
    pub shutdown_timeout: Duration,

    /// Add /drill/panic and /drill/search-panic, to rehearse a crash and its alerts
    #[arg(long, env = "YOSHIS_COOKIE_PANIC_DRILL", value_parser = BoolishValueParser::new())]
    pub panic_drill: bool,
}

impl Settings {
    /// The odds that this service deals with.
    pub fn odds(&self) -> Odds {
        self.cartridge.map_or(Odds::ASSUMED, |cartridge| cartridge.odds)
    }

    /// The longest body that a path takes, and the advice to give about a longer one. `start` is as
    /// much of the body as has come.
    pub fn body_limit(&self, path: &str, start: &[u8]) -> (usize, &'static str) {
        const LOG_ALONE: &str = "a project is mostly savestates, so send its input log alone: what \
            unzip -p run.tasproj 'Input Log*' prints, or the .fm2 that TAS Editor exports";
        let picture = (self.max_picture_bytes, "crop the picture, or save it as a JPEG");
        match path {
            "/v1/screen" => picture,
            "/v1/solve" if screen::may_be_picture(start) => picture,
            "/v1/review" | "/v1/review/run" => (self.max_movie_bytes, LOG_ALONE),
            // The CSV of 100 stages is over 64 KiB as a form.
            "/v1/route" => {
                (self.max_body_bytes.saturating_mul(4), "send the sheet as text, not as CSV")
            }
            _ => (self.max_body_bytes, "shorten it"),
        }
    }
}
