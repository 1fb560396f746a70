//! What a chat shows for a link to one of the site's views.
//!
//! Each view has a reader here, which makes the API requests that its page makes, through the
//! handlers' own code. `tests/site/previews.js` compares every view's preview with its page.
//!
//! | file | job |
//! |---|---|
//! | `link`, `defaults` | A link's parameters, and the requests that are made from them |
//! | `questions` | The questions that several views ask |
//! | `content` | What a reader finds: a board, a plan and some words |
//! | `boards`, `sheets`, `follow` | The readers |
//! | `writing` | The tags and the card |

mod boards;
mod content;
mod defaults;
mod follow;
mod link;
mod questions;
mod sheets;
mod writing;

use std::time::Duration;

use axum::response::IntoResponse;
use futures_util::future::BoxFuture;

use crate::api::problem::Problem;
use crate::api::work::Work;
use content::Content;
use link::Link;

/// A reader's result. What it finds goes into a [`Content`] step by step, so that the early steps
/// remain if a later one takes too long.
type Reading = Result<(), Problem>;

/// One of the site's views.
pub struct View {
    pub name: &'static str,
    title: &'static str,
    purpose: &'static str,
    read: for<'a> fn(&'a Link, &'a mut Content) -> BoxFuture<'a, Reading>,
}

macro_rules! views {
    ($($name:literal, $read:path, $title:literal, $purpose:literal;)+) => {
        &[$(View {
            name: $name,
            title: $title,
            purpose: $purpose,
            read: |link, content| Box::pin($read(link, content)),
        }),+]
    };
}

/// Each view's name, reader, title and purpose.
const VIEWS: &[View] = views! {
    "start", sheets::run, "Know every board before it comes",
        "When to press Start in Yoshi's Cookie for the NES, and what to play from there.";
    "live", follow::live, "Play with a live coach",
        "It watches the game's screen, and shows your next shift.";
    "aim", sheets::run, "Hit the count", "A timer that beeps you in to the press.";
    "route", sheets::route, "Route sheet", "Every stage's board, and the shifts to play on it.";
    "drill", sheets::drill, "The boards to learn", "Play a route's boards from memory.";
    "clock", sheets::clock, "Practise", "Play it against the game's clock.";
    "play", boards::play, "Play", "Try it yourself, with hints.";
    "watch", boards::watch, "Step through", "The plan, one shift at a time.";
    "follow", follow::follow, "Follow a run", "What to play now, beside your console.";
    "identify", follow::identify, "Follow a run", "What to play now, beside your console.";
    "counts", sheets::counts, "When to press Start", "All 256 menu counts, ranked.";
    "solve", boards::solve, "Solve", "The best plan for any board.";
    "boards", boards::pattern, "Boards", "Every board that the game can deal, with its best plans.";
    "movie", nothing, "Review a movie", "Where a whole movie loses frames, stage by stage.";
    "guide", nothing, "Guide", "How to read a route, and how far to trust it.";
};

/// The reader of a view that has no parameters.
async fn nothing(_: &Link, _: &mut Content) -> Reading {
    Ok(())
}

pub struct Preview {
    view: &'static View,
    content: Content,
    /// False if a search was refused or took too long. Asking again may then give more.
    pub is_complete: bool,
}

impl View {
    pub fn named(name: &str) -> Option<&'static Self> {
        VIEWS.iter().find(|view| view.name == name)
    }

    /// Reads a link to this view, and gives up on any search after `patience`.
    pub async fn preview(&'static self, work: &Work, query: &str, patience: Duration) -> Preview {
        let mut content = Content::default();
        let read = async {
            let link = Link::open(work, self.name, query).await?;
            (self.read)(&link, &mut content).await
        };
        let is_complete = match tokio::time::timeout(patience, read).await {
            Ok(Ok(())) => true,
            Ok(Err(problem)) => {
                // For a link that the API refuses, the page shows only the error.
                let is_refused = problem.into_response().status().is_client_error();
                if is_refused {
                    content = Content::default();
                }
                is_refused
            }
            Err(_) => false,
        };
        Preview { view: self, content, is_complete }
    }
}
