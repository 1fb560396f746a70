//! Accepts connections, keeps each within its time limits, and drains them at the end.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::AsyncReadExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::sync::CancellationToken;

use super::front::Front;
use crate::api::App;
use crate::api::metrics::Counted;

/// After a failure to accept, such as running out of file descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);
const LINGER_QUIET: Duration = Duration::from_millis(100);
const LINGER_AT_MOST: Duration = Duration::from_secs(2);

pub async fn serve(
    listener: TcpListener,
    app: Arc<App>,
    router: Router,
    stop: impl Future<Output = ()>,
) {
    let front = Arc::new(Front::new(app.clone(), router));
    let places = Arc::new(Semaphore::new(app.settings.max_connections));
    let stopping = CancellationToken::new();
    let accept_all = async {
        while let Ok(place) = places.clone().acquire_owned().await {
            match listener.accept().await {
                Ok((stream, _)) => {
                    tokio::spawn(converse(stream, front.clone(), stopping.child_token(), place));
                }
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    sleep(ACCEPT_PAUSE).await;
                }
            }
        }
    };
    tokio::select! {
        () = accept_all => {}
        () = stop => {}
    }

    drop(listener);
    stopping.cancel();
    tracing::info!("finishing the requests in flight");
    let all_closed = places.acquire_many(app.settings.max_connections as u32);
    match timeout(app.settings.shutdown_timeout, all_closed).await {
        Ok(_) => tracing::info!("stopped"),
        Err(_) => tracing::warn!("stopped with requests still in flight"),
    }
}

async fn converse(
    mut stream: TcpStream,
    front: Arc<Front>,
    stopping: CancellationToken,
    _place: OwnedSemaphorePermit,
) {
    let _counted = Counted::new(&front.app.metrics.connections);
    if let Err(error) = exchange(&mut stream, &front, &stopping).await {
        tracing::debug!(%error, "connection ended early");
    }
    linger(stream).await;
}

async fn exchange(
    stream: &mut TcpStream,
    front: &Front,
    stopping: &CancellationToken,
) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let settings = &front.app.settings;
    stream.set_nodelay(true)?;
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(settings.write_timeout));
    let stream = pin!(stream);
    let service = service_fn(|request| async { Ok::<_, Infallible>(front.handle(request).await) });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(settings.header_timeout)
        .max_buf_size(settings.max_head_bytes)
        .serve_connection(TokioIo::new(stream), service);
    let mut connection = pin!(connection);
    tokio::select! {
        biased;
        result = connection.as_mut() => return Ok(result?),
        () = stopping.cancelled() => connection.as_mut().graceful_shutdown(),
    }
    Ok(connection.await?)
}

/// Closing a socket with unread bytes resets it, and the client may then lose the reply that says
/// why its request was refused. So what still comes is read and dropped, for a moment.
async fn linger(mut stream: TcpStream) {
    let mut discarded = vec![0; 16 << 10];
    let drain = async {
        while let Ok(Ok(1..)) = timeout(LINGER_QUIET, stream.read(&mut discarded)).await {}
    };
    let _ = timeout(LINGER_AT_MOST, drain).await;
}
