//! What a chat shows for a link to one of the site's views.
//!
//! It takes look-ups alone. Every word is our own or in the notation, written afresh from what was
//! read, so no text of a visitor's reaches the page.

use crate::api::input::parameters::{
    BOARD_TYPED, MENU_COUNT, OBJECTIVE, PLAN, ROUND, SPEED, STAGE, STATE, UNTIL,
};
use crate::api::input::runs::{LAST_ROUND, STEER, TRAIL};
use crate::api::input::values::Value;
use crate::api::input::{Fields, Parameter, Spec};
use crate::api::settings::Settings;
use crate::engine::runs::Steer;
use crate::engine::solve::Question;
use crate::engine::start::Start;
use crate::game::{Glimpse, Round, Speed, Stage, State};
use crate::replies::words::counted;

const SITE: &str = "Yoshi's Cookie routes";
/// For a view that names no board.
const EMBLEM: &str = "v1/read?board=HFD/FDH/DHF";
/// A longer plan is neither written nor drawn.
const MOST_ACTIONS: usize = 60;

/// Each view's path, title and purpose.
const VIEWS: [[&str; 3]; 12] = [
    [
        "start",
        "Know every board before it comes",
        "When to press Start in Yoshi's Cookie for the NES, and what to play from there.",
    ],
    ["aim", "Hit the count", "A timer that beeps you in to the press."],
    ["route", "Route sheet", "Every stage's board, and the shifts to play on it."],
    ["drill", "The boards to learn", "Play a route's boards from memory."],
    ["clock", "Practise", "Play it against the game's clock."],
    ["play", "Play", "Try it yourself, with hints."],
    ["watch", "Step through", "The plan, one shift at a time."],
    ["follow", "Follow a run", "What to play now, beside your console."],
    ["identify", "Follow a run", "What to play now, beside your console."],
    ["counts", "When to press Start", "All 256 menu counts, ranked."],
    ["solve", "Solve", "The best plan for any board."],
    ["guide", "Guide", "How to read a route, and how far to trust it."],
];

const READ: &[&Spec] = &[
    &MENU_COUNT.spec,
    &ROUND.spec,
    &LAST_ROUND.spec,
    &STAGE.spec,
    &SPEED.spec,
    &STATE.spec,
    &TRAIL.spec,
    &BOARD_TYPED.spec,
    &PLAN.spec,
    &OBJECTIVE.spec,
    &STEER.spec,
    &UNTIL.spec,
];

pub struct Preview {
    title: String,
    description: String,
    /// The path and query of a picture, but for its format.
    image: String,
}

/// The board that a link is about.
struct Subject {
    name: String,
    board: Glimpse,
    /// With the parameters that ask for it, unless only a part of a board is known.
    start: Option<(Start, String)>,
}

/// What can be read of a link. The view itself tells what cannot.
struct Link<'a>(Fields<'a>);

impl Link<'_> {
    fn get<T>(&self, parameter: &Parameter<T>) -> Option<T> {
        self.0.get(parameter).ok().flatten()
    }

    fn menu(&self) -> (Round, Speed) {
        (self.get(&ROUND).unwrap_or(Stage::FIRST.round()), self.get(&SPEED).unwrap_or_default())
    }

    fn subject(&self) -> Option<Subject> {
        let ((round, speed), odds) = (self.menu(), self.0.odds());
        let of = |name, start: Start, query| Subject {
            name,
            board: (*start.play().board()).into(),
            start: Some((start, query)),
        };
        let followed =
            self.get(&TRAIL).and_then(|trail| trail.starts().next()).map(|it| State::from(it.0));
        if let Some(board) = self.get(&BOARD_TYPED) {
            let stage =
                followed.map(|it| it.stage()).or_else(|| Stage::new(round, self.get(&STAGE)?));
            let name =
                stage.map_or(format!("board {board}"), |it| format!("stage {}", it.short_name()));
            let start = board.to_string().parse().ok().and_then(|it| Start::bare(it, None).ok());
            return Some(Subject {
                name,
                start: start.map(|it| (it, format!("board={board}"))),
                board,
            });
        }
        if let Some(state) = followed.or(self.get(&STATE)) {
            let name = format!("stage {}", state.stage().short_name());
            return Some(of(name, state.with_odds(odds).into(), format!("state={state}")));
        }
        let count = self.get(&MENU_COUNT)?;
        let query = format!("menu_count={count}&round={}&speed={}", round.number(), speed.name());
        Some(of(format!("count {count}"), Start::from_menu(count, round, speed, odds), query))
    }

    /// As "Rounds 1 to 10 at medium speed, for a runner who hesitates and errs."
    fn run_in_words(&self, start: Option<&Start>) -> String {
        let parts = start.and_then(|start| start.play().position().parts());
        let (round, speed) = parts.map_or(self.menu(), |it| (it.stage.round(), it.speed));
        let rounds = match self.get(&LAST_ROUND).filter(|&last| last > round) {
            Some(last) => format!("Rounds {} to {}", round.number(), last.number()),
            None => format!("Round {}", round.number()),
        };
        let whom = match self.get(&STEER).unwrap_or_default() {
            Steer::Safe => ", for a runner who hesitates and errs",
            Steer::Cues => ", for a player at a fixed pace",
            Steer::Hurry => ", steered for a TAS",
            Steer::None => "",
        };
        format!("{rounds} at {} speed{whom}.", speed.name())
    }

    /// The plan that a view shows, if that is known at once: in words, and its picture.
    fn plan(&self, view: &str, (start, query): &(Start, String)) -> Option<(String, String)> {
        let play = start.play();
        if view != "solve" && self.0.has(&PLAN.spec) {
            let cued = self.get(&PLAN).filter(|it| it.plan.actions().len() <= MOST_ACTIONS)?;
            let plan = Some(cued.spelt(play)).filter(|plan| play.run(plan).is_ok())?.to_string();
            return Some((
                format!("The plan: {cued}."),
                format!("v1/simulate?{query}&plan={}", plan.replace(' ', "")),
            ));
        }
        // Play is not to be spoilt, and a route may have another plan.
        let objective = self.get(&OBJECTIVE).unwrap_or_default();
        let shows_best = view == "solve" || view == "watch" && !self.0.has(&STEER.spec);
        let until = self.get(&UNTIL).unwrap_or_default();
        let question = Question { until, ..Question::new(*play.position(), objective) };
        let best = shows_best.then(|| question.at_once())??.best;
        let words = match (&best.plan, &best.reason) {
            (Some(plan), _) => format!(
                "{plan} clears it in {}.",
                counted(best.transcript.end.shifts() as usize, "shift")
            ),
            (None, reason) => format!("No plan: {}.", reason.as_ref()?.detail),
        };
        Some((words, format!("v1/solve?{query}&objective={}", objective.name())))
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

impl Preview {
    /// `None` if there is no such view.
    pub fn of(view: &str, query: &str, settings: &Settings) -> Option<Self> {
        let &[view, title, purpose] = VIEWS.iter().find(|it| it[0] == view)?;
        let mut link = Link(Fields::new(READ, settings));
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            _ = link.0.add(&name, Some(Value::Text(value)));
        }
        let subject = link.subject().filter(|_| view != "guide");
        let start = subject.as_ref().and_then(|it| it.start.as_ref());
        let (facts, image) = match view {
            "solve" | "watch" | "play" => start.and_then(|it| link.plan(view, it)).unzip(),
            "guide" => (None, None),
            _ => {
                (Some(link.run_in_words(start.map(|it| &it.0))).filter(|_| !query.is_empty()), None)
            }
        };
        let board = subject.as_ref().map(|it| format!("v1/read?board={}", it.board));
        Some(Self {
            title: subject.map_or(title.to_owned(), |it| format!("{title}: {}", it.name)),
            description: facts.map_or(purpose.to_owned(), |facts| format!("{facts} {purpose}")),
            image: image.or(board).unwrap_or(EMBLEM.to_owned()),
        })
    }

    /// For the head of the page. `base` has no last slash.
    pub fn tags(&self, base: &str) -> String {
        let (title, description) = (escaped(&self.title), escaped(&self.description));
        let image = escaped(&format!("{base}/{}&format=png", self.image));
        format!(
            r#"<title>{title} · {SITE}</title>
    <meta name="description" content="{description}" />
    <meta property="og:site_name" content="{SITE}" />
    <meta property="og:type" content="website" />
    <meta property="og:title" content="{title}" />
    <meta property="og:description" content="{description}" />
    <meta property="og:image" content="{image}" />
    <meta name="twitter:card" content="summary_large_image" />"#
        )
    }
}
