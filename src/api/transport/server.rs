//! Accepts connections, keeps each within its time limits, and drains them at the end.

use std::convert::Infallible;
use std::error::Error;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::http::header::CONNECTION;
use axum::http::{Method, Request};
use axum::response::Response;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::AsyncReadExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::sync::CancellationToken;
use tower::Service;

use super::intake::CLOSE;
use super::layers::{self, Layered};
use super::socket::MeteredSocket;
use crate::api::app::App;
use crate::api::connections::{Activity, Buffer, Connection, SMALL_BYTES};
use crate::api::work::Work;

/// The pause after a failure to accept, such as running out of file descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);
const LINGER_QUIET: Duration = Duration::from_millis(100);
const LINGER_AT_MOST: Duration = Duration::from_secs(2);

/// What all connections share.
struct Server {
    http: http1::Builder,
    app: Arc<App>,
    service: Layered,
}

impl Server {
    /// Passes a request to the layers at once, so that it is logged even if the client has hung up.
    fn answer(
        &self,
        request: Request<Incoming>,
        connection: &Arc<Connection>,
        service: &mut Layered,
    ) -> impl Future<Output = Result<Response, Infallible>> + use<> {
        connection.enter(Activity::Working);
        let work = Work::new(&self.app, connection, request.uri().path());
        let has_unread_body = request.method() != Method::POST && !request.body().is_end_stream();
        let mut request = request.map(Body::new);
        request.extensions_mut().insert(work.clone());
        let reply = service.call(request);
        async move {
            let mut response = reply.await?;
            // The reply is counted before `work` is dropped, which lets the next costly reply begin.
            work.connection.hold(Buffer::Reply, response.body().size_hint().lower() as usize);
            work.connection.enter(Activity::Sending);
            let is_last = has_unread_body || work.app.connections.is_full();
            response.headers_mut().extend(is_last.then_some((CONNECTION, CLOSE)));
            Ok(response)
        }
    }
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
    let server = Arc::new(Server { http, app: app.clone(), service: layers::around(router, &app) });
    let stopping = CancellationToken::new();
    let accept_all = async {
        loop {
            match listener.accept().await {
                Ok((stream, _)) => {
                    let (server, stopping) = (server.clone(), stopping.child_token());
                    let serve =
                        |it| Client { stream, connection: Arc::new(it) }.serve(server, stopping);
                    app.connections.admit(serve).await;
                }
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    app.connections.evict_stalled();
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

/// A socket, and its entry among the connections.
struct Client {
    stream: TcpStream,
    connection: Arc<Connection>,
}

impl Client {
    async fn serve(mut self, server: Arc<Server>, stopping: CancellationToken) {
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
        self.stream.set_nodelay(true)?;
        // Otherwise the kernel would buffer megabytes of an unread reply, outside any budget.
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&self.stream).set_tcp_notsent_lowat(2 * SMALL_BYTES as u32)?;
        let mut stream = TimeoutWriter::new(&mut self.stream);
        stream.set_timeout(Some(server.app.settings.write_timeout));
        let stream = pin!(stream);
        let socket = TokioIo::new(MeteredSocket::new(stream, &self.connection));
        // A tower service is called through `&mut`, so each connection has a clone of its own.
        let layers = Mutex::new(server.service.clone());
        let service = service_fn(|request| {
            server.answer(
                request,
                &self.connection,
                &mut layers.lock().expect("only this connection locks it"),
            )
        });
        let mut exchange = pin!(server.http.serve_connection(socket, service));
        tokio::select! {
            biased;
            result = exchange.as_mut() => return Ok(result?),
            () = stopping.cancelled() => exchange.as_mut().graceful_shutdown(),
        }
        Ok(exchange.await?)
    }

    /// Closing a socket with unread bytes resets it, and the client may then lose the reply that
    /// says why its request was refused. So any further bytes are read and dropped, briefly.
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
        // Otherwise the rest of an abandoned reply would stay in the kernel's memory.
        if self.connection.is(Activity::Sending) {
            let _ = self.stream.set_zero_linger();
        }
    }
}
