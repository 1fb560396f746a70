//! Keeps costly work off the threads that serve connections.
//!
//! Every handler runs on a reply thread, unless its request [is quick](is_quick). That one starts
//! on its connection's thread, which saves two changes of thread, and moves as soon as it waits
//! for anything. So only the handlers of quick paths need care: they call [`aside`] before work
//! that may take more than some tens of microseconds.

use std::cell::Cell;
use std::future::poll_fn;
use std::task::Poll;

use crate::game::{Action, Plan};

/// About the most that can be played and written out in the time of a few look-ups.
const QUICK_ACTIONS: usize = 40;
const QUICK_WAITED_FRAMES: u64 = 2000;

thread_local! {
    static IS_ASIDE: Cell<bool> = const { Cell::new(false) };
}

/// Whether a request with this many bytes of URL and body is, as a rule, a look-up.
pub fn is_quick(path: &str, bytes: usize) -> bool {
    let is_listed = matches!(path, "/healthz" | "/v1/deal" | "/v1/solve" | "/v1/simulate");
    bytes <= 1 << 10 && (is_listed || path.starts_with("/v1/boards/"))
}

/// The rest of the request runs on a reply thread.
pub async fn aside() {
    poll_fn(|context| {
        if IS_ASIDE.get() {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

/// Goes [`aside`] if a client's plan takes long to play or to write out.
pub async fn aside_if_long(plan: Option<&Plan>) {
    let actions = plan.map_or(&[][..], Plan::actions);
    let waited =
        |action: &Action| if let Action::Wait(frames) = *action { frames.into() } else { 0 };
    if actions.len() > QUICK_ACTIONS
        || actions.iter().map(waited).sum::<u64>() > QUICK_WAITED_FRAMES
    {
        aside().await;
    }
}

/// What a thread is for, if not for serving connections.
#[derive(Clone, Copy)]
pub enum Duty {
    Replies,
    Searches,
}

/// Gives this thread its duty. Where cores are short, connections then go first and searches last.
/// Only Linux keeps a priority for each thread.
pub fn take_up(duty: Duty) {
    IS_ASIDE.set(matches!(duty, Duty::Replies));
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(match duty {
        Duty::Replies => 7,
        Duty::Searches => 12,
    }) {
        tracing::debug!(%error, "costly work runs at normal priority");
    }
}
