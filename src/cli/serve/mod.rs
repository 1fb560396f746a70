//! `yoshis-cookie serve`.

mod log;

use std::net::{SocketAddr, ToSocketAddrs};
use std::{io, process, thread};

use clap::builder::RangedU64ValueParser;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime;
use tracing::level_filters::LevelFilter;

use super::output::Outcome;
use crate::api::{self, Settings};
use log::{EXIT_TIME, LogFormat, STARTUP};

/// Connections that the system holds until they are accepted.
const BACKLOG: u32 = 4096;

/// The service's address.
#[derive(clap::Args)]
pub struct Address {
    /// The address to listen on; port 0 picks a free one, which is logged
    #[arg(long, env = "YOSHIS_COOKIE_BIND", value_name = "ADDR")]
    #[arg(default_value = "127.0.0.1:8080", value_parser = resolve)]
    pub bind: SocketAddr,
}

fn resolve(text: &str) -> Result<SocketAddr, &'static str> {
    let address = text.to_socket_addrs().ok().and_then(|found| found.min());
    address.ok_or("give an address and a port, such as 0.0.0.0:8080")
}

#[derive(clap::Args)]
pub struct ServeArgs {
    #[command(flatten)]
    address: Address,

    /// Threads that serve connections [default: the cores]
    #[arg(long, env = "YOSHIS_COOKIE_WORKERS", value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::from(1..=1024))]
    workers: Option<usize>,

    /// off, error, warn, info or debug; `warn` leaves out the line for each request
    #[arg(long, env = "YOSHIS_COOKIE_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,

    /// How the log on standard error is written
    #[arg(long, env = "YOSHIS_COOKIE_LOG_FORMAT", value_name = "FORMAT")]
    #[arg(default_value = "text", ignore_case = true)]
    log_format: LogFormat,

    #[command(flatten)]
    settings: Settings,
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // Lets a restart bind at once. On Windows it would let two servers share the port instead.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Listens for SIGTERM and Ctrl-C from now on.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}

pub fn run(args: ServeArgs) -> Outcome {
    // The caller prints the error, which would block for good if nobody reads standard error.
    let exit_anyway = || {
        thread::sleep(EXIT_TIME);
        process::exit(1)
    };
    serve(args).inspect_err(|_| _ = thread::Builder::new().spawn(exit_anyway))
}

fn serve(args: ServeArgs) -> Outcome {
    let runtime = match args.workers.unwrap_or_else(api::cores) {
        1 => runtime::Builder::new_current_thread().enable_all().build(),
        workers => {
            runtime::Builder::new_multi_thread().worker_threads(workers).enable_all().build()
        }
    };
    runtime?.block_on(async {
        let bind = args.address.bind;
        let listener = listen(bind).map_err(|error| {
            format!("cannot listen on {bind}: {error}; choose another address with --bind")
        })?;
        let log = log::start(args.log_level, args.log_format)?;
        let stop = stop_signal()?;
        // The usual limit on open files, 1,024 on Linux and 256 on macOS, is below `--max-connections`.
        if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
            tracing::warn!(%error, "cannot raise the limit on open files");
        }
        api::warm_up();
        tracing::info!(target: STARTUP, "listening on http://{}", listener.local_addr()?);
        match args.settings.cartridge.map(|cartridge| cartridge.name()) {
            Some(Ok(name)) => tracing::info!("the odds are from {name}"),
            Some(Err(warning)) => tracing::warn!("{warning}"),
            None => {}
        }
        api::serve(listener, args.settings, Box::new(log.lost_lines()), stop).await
    })
}
