//! Accepts connections, keeps each within its time limits, and drains them at the end.

use std::convert::Infallible;
use std::error::Error;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::AsyncReadExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::sync::CancellationToken;

use super::front::Front;
use super::wire::{Pacer, TURNS, Wire};
use crate::api::app::App;
use crate::api::connections::{Activity, Connection, SMALL_BYTES};

/// After a failure to accept, such as running out of file descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);
const LINGER_QUIET: Duration = Duration::from_millis(100);
const LINGER_AT_MOST: Duration = Duration::from_secs(2);

/// What all connections share.
struct Server {
    http: http1::Builder,
    write_timeout: Duration,
    front: Front,
    turns: Semaphore,
}

pub async fn serve(
    listener: TcpListener,
    app: Arc<App>,
    router: Router,
    stop: impl Future<Output = ()>,
) {
    let settings = &app.settings;
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(settings.header_timeout)
        .max_header_size(settings.max_head_bytes)
        .max_buf_size(settings.max_head_bytes);
    let server = Arc::new(Server {
        http,
        write_timeout: settings.write_timeout,
        front: Front::new(app.clone(), router),
        turns: Semaphore::new(TURNS * Handle::current().metrics().num_workers()),
    });
    let stopping = CancellationToken::new();
    let accept_all = async {
        loop {
            match listener.accept().await {
                Ok((stream, _)) => {
                    let (server, stopping) = (server.clone(), stopping.child_token());
                    app.connections
                        .admit(|connection| {
                            Client { stream, connection: Arc::new(connection) }
                                .converse(server, stopping)
                        })
                        .await;
                }
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    app.connections.free_places();
                    sleep(ACCEPT_PAUSE).await;
                }
            }
        }
    };
    tokio::select! {
        _ = accept_all => {}
        () = stop => {}
    }

    drop(listener);
    stopping.cancel();
    tracing::info!("finishing the requests in flight");
    match timeout(settings.shutdown_timeout, app.connections.until_empty()).await {
        Ok(()) => tracing::info!("stopped"),
        Err(_) => tracing::warn!("stopped with requests still in flight"),
    }
}

/// A socket, and its place among the connections.
struct Client {
    stream: TcpStream,
    connection: Arc<Connection>,
}

impl Client {
    async fn converse(mut self, server: Arc<Server>, stopping: CancellationToken) {
        if let Err(error) = self.exchange(&server, &stopping).await {
            tracing::debug!(%error, "connection ended early");
        }
        if !self.connection.is(Activity::Sending) {
            self.linger().await;
        }
    }

    async fn exchange(
        &mut self,
        server: &Server,
        stopping: &CancellationToken,
    ) -> Result<(), Box<dyn Error + Send + Sync>> {
        let (connection, pacer) = (&self.connection, &Pacer::default());
        self.stream.set_nodelay(true)?;
        // The system would else take megabytes of an unread reply, outside any budget.
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&self.stream).set_tcp_notsent_lowat(2 * SMALL_BYTES as u32)?;
        let mut stream = TimeoutWriter::new(&mut self.stream);
        stream.set_timeout(Some(server.write_timeout));
        let stream = pin!(stream);
        let wire = TokioIo::new(Wire::new(stream, connection, pacer));
        let service = service_fn(|request| {
            connection.enter(Activity::Working);
            let reply = server.front.handle(request, connection);
            async move {
                pacer.space_pipelined().await;
                Ok::<_, Infallible>(reply.await)
            }
        });
        let mut exchange = pin!(server.http.serve_connection(wire, service));
        tokio::select! {
            biased;
            result = pacer.pace(exchange.as_mut(), connection, &server.turns) => return Ok(result?),
            () = stopping.cancelled() => exchange.as_mut().graceful_shutdown(),
        }
        Ok(pacer.pace(exchange, connection, &server.turns).await?)
    }

    /// Closing a socket with unread bytes resets it, and the client may then lose the reply that
    /// says why its request was refused. So what still comes is read and dropped, for a moment.
    async fn linger(&mut self) {
        let mut discarded = vec![0; SMALL_BYTES];
        let drain = async {
            while let Ok(Ok(1..)) = timeout(LINGER_QUIET, self.stream.read(&mut discarded)).await {
                tokio::task::yield_now().await;
            }
        };
        let _ = timeout(LINGER_AT_MOST, drain).await;
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // The rest of an abandoned reply would else wait in the system's memory.
        if self.connection.is(Activity::Sending) {
            let _ = self.stream.set_zero_linger();
        }
    }
}
