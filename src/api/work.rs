//! Keeps slow work off the threads that serve connections.
//!
//! A handler runs on its connection's thread. It gives [`Work::costly`] whatever may take more than
//! some tens of microseconds, and [`Work::search`] whatever takes a solver.

use std::ops::Deref;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use tokio::sync::{Mutex, OwnedSemaphorePermit, oneshot};

use super::app::App;
use super::connections::{Connection, Wait};
use super::metrics::Counted;
use super::problem::Problem;
use crate::engine::search::Search;

/// One request's way to the reply threads, and to the searches.
#[derive(Clone)]
pub struct Work(Arc<Claim>);

pub struct Claim {
    pub app: Arc<App>,
    pub connection: Arc<Connection>,
    route: &'static str,
    /// Kept from one costly step to the next, so that half-made replies cannot pile up.
    turn: Mutex<Turn>,
}

#[derive(Default)]
struct Turn {
    permit: Option<OwnedSemaphorePermit>,
    is_counted: bool,
}

impl Deref for Work {
    type Target = Claim;

    fn deref(&self) -> &Claim {
        &self.0
    }
}

impl<S: Sync> FromRequestParts<S> for Work {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self, Problem> {
        head.extensions.get().cloned().ok_or_else(Problem::internal)
    }
}

impl Work {
    pub fn new(app: &Arc<App>, connection: &Arc<Connection>, path: &str) -> Self {
        let (route, turn) = (app.metrics.route(path), Default::default());
        Self(Arc::new(Claim { app: app.clone(), connection: connection.clone(), route, turn }))
    }

    /// Runs `job` on a reply thread, once its route has a turn and unread replies leave room.
    pub async fn costly<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let App { connections, metrics, reply_threads, .. } = &*self.app;
        let mut turn = self.turn.lock().await;
        if turn.permit.is_none() {
            let _waiting = (connections.allow(Wait::Short)?, Counted::new(&metrics.costly_waiting));
            metrics.costly_requests.inc_by((!std::mem::replace(&mut turn.is_counted, true)).into());
            turn.permit = reply_threads.turns(self.route).acquire_owned().await.ok();
            connections.until_reply_fits().await;
        }
        // If the client leaves, the turn still lasts as long as the job.
        let (work, (sender, receiver)) = (self.clone(), oneshot::channel());
        reply_threads.pool.spawn_fifo(move || _ = sender.send((job(), work)));
        receiver.await.map_err(|_| Problem::internal())?.0
    }

    /// The same, or else `job` runs here and now.
    pub async fn costly_if<T: Send + 'static>(
        &self,
        is_costly: bool,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        // Boxed, so that the futures of look-ups stay small.
        if is_costly { Box::pin(self.costly(job)).await } else { job() }
    }

    /// Gives up any turn, and waits for the answer.
    pub async fn search<S: Search>(&self, search: S) -> Result<Arc<S::Answer>, Problem> {
        self.turn.lock().await.permit = None;
        self.app.searches.ask(search, &self.app.connections).await
    }
}
