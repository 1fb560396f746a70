//! Keeps slow work off the threads that serve connections.
//!
//! A handler runs on its connection's thread. It passes anything slower than some tens of
//! microseconds to [`Work::costly`], and anything that needs a solver to [`Work::search`].

use std::ops::Deref;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::Extensions;
use axum::http::request::Parts;
use tokio::sync::{Mutex, OwnedSemaphorePermit, oneshot};

use super::app::App;
use super::connections::{Connection, Wait};
use super::metrics::GaugeGuard;
use super::problem::Problem;
use crate::engine::search::Search;

/// One request's access to the reply threads and to the searches.
#[derive(Clone)]
pub struct Work(Arc<RequestContext>);

pub struct RequestContext {
    pub app: Arc<App>,
    pub connection: Arc<Connection>,
    route: &'static str,
    slot: Mutex<ThreadSlot>,
}

#[derive(Default)]
struct ThreadSlot {
    /// The permit is kept from one costly step to the next, so that half-made replies cannot pile up.
    permit: Option<OwnedSemaphorePermit>,
    /// Whether the request has been added to the `costly_requests` metric.
    is_counted: bool,
}

impl Deref for Work {
    type Target = RequestContext;

    fn deref(&self) -> &RequestContext {
        &self.0
    }
}

impl<S: Sync> FromRequestParts<S> for Work {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self, Problem> {
        Ok(Self::of(&head.extensions))
    }
}

impl Work {
    /// The `Work` that the server put among a request's extensions.
    pub fn of(extensions: &Extensions) -> Self {
        extensions.get().cloned().expect("the server gives each request its work")
    }

    pub fn new(app: &Arc<App>, connection: &Arc<Connection>, path: &str) -> Self {
        let (route, slot) = (app.metrics.route(path), Default::default());
        let (app, connection) = (app.clone(), connection.clone());
        Self(Arc::new(RequestContext { app, connection, route, slot }))
    }

    /// Waits until the endpoint has a free permit and unread replies fit the server's memory
    /// budget, and then runs `job` on a reply thread.
    pub async fn costly<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let App { connections, metrics, reply_threads, .. } = &*self.app;
        let mut slot = self.slot.lock().await;
        if slot.permit.is_none() {
            let _waiting =
                (connections.queue_permit(Wait::Short)?, GaugeGuard::new(&metrics.costly_waiting));
            metrics.costly_requests.inc_by((!std::mem::replace(&mut slot.is_counted, true)).into());
            slot.permit = reply_threads.permits(self.route).acquire_owned().await.ok();
            connections.until_reply_fits().await;
        }
        // If the client leaves, the permit is still held until the job ends.
        let (work, (sender, receiver)) = (self.clone(), oneshot::channel());
        reply_threads.pool.spawn_fifo(move || _ = sender.send((job(), work)));
        receiver.await.map_err(|_| Problem::internal())?.0
    }

    /// Runs `job` as [`Self::costly`] does if `is_costly`, and otherwise at once on this thread.
    pub async fn costly_if<T: Send + 'static>(
        &self,
        is_costly: bool,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        // Boxed, so that a cheap request does not carry `costly`'s large future.
        if is_costly { Box::pin(self.costly(job)).await } else { job() }
    }

    /// Runs `job` as [`Self::costly`] does, but only when no other such job is running. Meanwhile
    /// it releases any permit for a reply thread, so that smaller jobs do not wait behind it.
    pub async fn costly_alone<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.slot.lock().await.permit = None;
        let turn = {
            let _waiting = self.app.connections.queue_permit(Wait::Long)?;
            self.app.reply_threads.alone.clone().acquire_owned().await
        };
        // The job holds the turn, since it goes on even if the client leaves.
        self.costly(move || (job(), turn).0).await
    }

    /// Releases any permit for a reply thread, and waits for the search's answer.
    pub async fn search<S: Search<I>, I: Send + 'static>(
        &self,
        search: S,
        inputs: I,
    ) -> Result<Arc<S::Answer>, Problem> {
        self.slot.lock().await.permit = None;
        self.app.searches.answer(search, inputs, &self.app.connections).await
    }
}
