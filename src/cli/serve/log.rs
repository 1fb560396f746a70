//! The log. Lines wait in a bounded buffer for a thread of their own, so that a standard error
//! that nobody reads costs lines, not requests.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

use prometheus_client::metrics::counter::Counter;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::line::RequestLines;

/// The target of the line that tells the address, which is logged at every level but `off`.
pub const STARTUP: &str = "startup";
/// Some ten thousand lines.
const BUFFER_BYTES: usize = 2 << 20;
/// Under load, lines gather for this long and go out in one write.
const GATHERING: Duration = Duration::from_millis(5);
/// How long the exit waits for the last lines.
const LAST_WORDS: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Default)]
struct Backlog {
    lines: Vec<u8>,
    /// The thread has written all that it was given, and must be woken for more.
    is_drained: bool,
}

#[derive(Default)]
pub struct Log {
    backlog: Mutex<Backlog>,
    changed: Condvar,
    pub dropped: Counter,
}

/// Each write is one whole line.
impl Write for &Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut backlog = self.backlog();
        if backlog.lines.len() + line.len() > BUFFER_BYTES {
            self.dropped.inc();
        } else {
            backlog.lines.extend_from_slice(line);
            if mem::take(&mut backlog.is_drained) {
                self.changed.notify_all();
            }
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes to standard error, and gives what could not be written.
fn write_out(mut lines: &[u8]) -> &[u8] {
    while !lines.is_empty() {
        match io::stderr().write(lines).map_err(|error| error.kind()) {
            Ok(length @ 1..) => lines = &lines[length..],
            Err(io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => thread::sleep(GATHERING),
            Ok(0) | Err(_) => break,
        }
    }
    lines
}

impl Log {
    /// Sends all of the program's events and panics to a new log.
    pub fn start(level: LevelFilter, format: LogFormat) -> io::Result<Arc<Self>> {
        let log = Arc::new(Self::default());
        let writer = log.clone();
        thread::Builder::new().name("log".into()).spawn(move || writer.keep_writing())?;

        let startup = if level == LevelFilter::OFF { level } else { LevelFilter::INFO };
        let filter = Targets::new().with_default(level).with_target(STARTUP, startup);
        let lines = tracing_subscriber::fmt::layer().with_writer(log.clone()).with_target(false);
        let lines = match format {
            LogFormat::Text => {
                let text = RequestLines(tracing_subscriber::fmt::format().with_target(false));
                lines.with_ansi(io::stderr().is_terminal()).event_format(text).boxed()
            }
            LogFormat::Json => lines.json().flatten_event(true).boxed(),
        };
        tracing_subscriber::registry().with(lines).with(filter).init();
        std::panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(ToString::to_string);
            tracing::error!(place, cause = panic.payload_as_str(), "panic");
        }));
        Ok(log)
    }

    /// Gives the lines that still wait a moment to be written.
    pub fn drain(&self) {
        drop(self.changed.wait_timeout_while(self.backlog(), LAST_WORDS, |it| !it.is_drained));
    }

    fn keep_writing(&self) {
        let (mut lines, mut reported, mut is_working) = (Vec::new(), 0, true);
        loop {
            self.take(&mut lines);
            // Said just after a take, when the buffer has room for it.
            let dropped = self.dropped.get();
            if is_working && dropped > reported {
                tracing::warn!(
                    lines = dropped - reported,
                    "the log could not keep up, and has a gap"
                );
                reported = dropped;
            }
            let lost = write_out(&lines).iter().filter(|&&byte| byte == b'\n').count();
            self.dropped.inc_by(lost as u64);
            is_working = lost == 0;
            thread::sleep(GATHERING);
        }
    }

    /// Waits for lines, and moves them all into `lines`.
    fn take(&self, lines: &mut Vec<u8>) {
        let mut backlog = self.backlog();
        if backlog.lines.is_empty() {
            backlog.is_drained = true;
            self.changed.notify_all();
            let woken = self.changed.wait_while(backlog, |it| it.is_drained);
            backlog = woken.unwrap_or_else(PoisonError::into_inner);
        }
        lines.clear();
        mem::swap(lines, &mut backlog.lines);
    }

    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
