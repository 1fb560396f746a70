//! The log. Lines go through a bounded queue to a thread of their own. If nobody reads standard error,
//! lines are dropped, and requests are not held up.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use prometheus_client::metrics::counter::Counter;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// The target of the line that gives the address, which is logged at every level but `off`.
pub const STARTUP: &str = "startup";
/// The queue's length, which is about 2 MiB of the longest lines.
const WAITING_LINES: usize = 4096;
/// Under load, lines are batched for this long and written together.
const BATCH_TIME: Duration = Duration::from_millis(5);
/// How long the program waits at its exit for standard error to take its last words.
pub const EXIT_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// The lines that wait for the log's thread. `tracing-appender` has such a queue, but at exit it prints
/// to standard output if the queue is full. Under journald that is the same blocked socket.
struct Queue {
    sender: SyncSender<Vec<u8>>,
    /// The lines that are queued, or are being written.
    pending: AtomicUsize,
    lost: Counter,
}

/// Each write is one whole line.
impl Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.pending.fetch_add(1, SeqCst);
        if self.sender.try_send(line.to_vec()).is_err() {
            self.pending.fetch_sub(1, SeqCst);
            self.lost.inc();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Standard error, as the log's thread writes it.
struct Output {
    lost: Counter,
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
                self.lost.inc_by(count as u64);
                Ok(lines.len())
            }
        }
    }

    /// Reports any lost lines. This is called once the queue is empty, so the warning fits in it.
    fn flush(&mut self) -> io::Result<()> {
        if let lines @ 1.. = self.lost.get() - self.reported
            && self.is_working
        {
            tracing::warn!(lines, "the log could not keep up, and has a gap");
            self.reported += lines;
        }
        Ok(())
    }
}

fn write_lines(lines: &Receiver<Vec<u8>>, queue: &Queue) {
    let mut output =
        BufWriter::new(Output { lost: queue.lost.clone(), reported: 0, is_working: true });
    for first in lines {
        // `Output` counts the lines that it cannot write, and never fails.
        let batch = [first].into_iter().chain(lines.try_iter());
        let count = batch.inspect(|line| _ = output.write_all(line)).count();
        _ = output.flush();
        queue.pending.fetch_sub(count, SeqCst);
        thread::sleep(BATCH_TIME);
    }
}

/// The running log. Dropping it allows [`EXIT_TIME`] for the queued lines to be written.
pub struct Log(Arc<Queue>);

impl Log {
    /// A reader of the number of lost lines.
    pub fn lost_lines(&self) -> impl Fn() -> u64 + use<> {
        let lost = self.0.lost.clone();
        move || lost.get()
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let began = Instant::now();
        while self.0.pending.load(SeqCst) > 0 && began.elapsed() < EXIT_TIME {
            thread::sleep(BATCH_TIME);
        }
    }
}

/// Sends all of the program's events and panics to the log.
pub fn start(level: LevelFilter, format: LogFormat) -> io::Result<Log> {
    let (sender, receiver) = sync_channel(WAITING_LINES);
    let queue = Arc::new(Queue { sender, pending: AtomicUsize::new(0), lost: Counter::default() });
    let own = queue.clone();
    thread::Builder::new().name("log".into()).spawn(move || write_lines(&receiver, &own))?;

    let startup = if level == LevelFilter::OFF { level } else { LevelFilter::INFO };
    let filter = Targets::new().with_default(level).with_target(STARTUP, startup);
    let lines = tracing_subscriber::fmt::layer().with_writer(queue.clone()).with_target(false);
    let lines = match format {
        LogFormat::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry().with(lines).with(filter).init();
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string);
        tracing::error!(place, cause = panic.payload_as_str(), "panic");
    }));
    Ok(Log(queue))
}
