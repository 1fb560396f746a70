//! The log. Lines go through a bounded queue to a thread of their own. If nobody reads standard error,
//! lines are dropped, and requests are not held up.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// The target of the line that gives the address, which is logged at every level but `off`.
pub const STARTUP: &str = "startup";
/// The queue's length, which is about 2 MiB of the longest lines.
const WAITING_LINES: usize = 4096;
/// Under load, lines are batched for this long and written together.
const BATCH_TIME: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// The lines that were lost.
#[derive(Default)]
struct Losses {
    queue_full: OnceLock<ErrorCounter>,
    unwritable: Counter,
}

impl Losses {
    fn count(&self) -> u64 {
        self.queue_full.get().map_or(0, |it| it.dropped_lines() as u64) + self.unwritable.get()
    }
}

/// Standard error, as the log's thread writes it.
struct Output {
    losses: Arc<Losses>,
    reported: u64,
    is_working: bool,
}

impl Write for Output {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        let written = io::stderr().write(lines);
        self.is_working = written.is_ok();
        match written {
            Ok(length) => Ok(length),
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
            {
                thread::sleep(BATCH_TIME);
                Err(ErrorKind::Interrupted.into())
            }
            Err(_) => {
                let count = lines.iter().filter(|&&byte| byte == b'\n').count();
                self.losses.unwritable.inc_by(count as u64);
                Ok(lines.len())
            }
        }
    }

    /// Reports any lost lines. This is called once the queue is empty, so the warning fits in it.
    fn flush(&mut self) -> io::Result<()> {
        if let lines @ 1.. = self.losses.count() - self.reported
            && self.is_working
        {
            tracing::warn!(lines, "the log could not keep up, and has a gap");
            self.reported += lines;
        }
        thread::sleep(BATCH_TIME);
        Ok(())
    }
}

/// Sends all of the program's events and panics to the log. Returns a reader of the number of lost
/// lines, and a guard. Dropping the guard allows one second for the queued lines to be written.
pub fn start(level: LevelFilter, format: LogFormat) -> (impl Fn() -> u64, WorkerGuard) {
    let losses = Arc::new(Losses::default());
    let output = BufWriter::new(Output { losses: losses.clone(), reported: 0, is_working: true });
    let (queue, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(WAITING_LINES).finish(output);
    losses.queue_full.get_or_init(|| queue.error_counter());

    let startup = if level == LevelFilter::OFF { level } else { LevelFilter::INFO };
    let filter = Targets::new().with_default(level).with_target(STARTUP, startup);
    let lines = tracing_subscriber::fmt::layer().with_writer(queue).with_target(false);
    let lines = match format {
        LogFormat::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry().with(lines).with(filter).init();
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string);
        tracing::error!(place, cause = panic.payload_as_str(), "panic");
    }));
    (move || losses.count(), guard)
}
