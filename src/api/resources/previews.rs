//! What a chat shows for a link to one of the site's views.
//!
//! A preview never runs a search. Its words are ours, or are written again from parsed values, so
//! none of a visitor's text reaches the page.

use crate::api::input::parameters::{
    BOARD_TYPED, MENU_COUNT, OBJECTIVE, PLAN, ROUND, SPEED, STAGE, STATE, UNTIL,
};
use crate::api::input::runs::{LAST_ROUND, STEER, TRAIL};
use crate::api::input::values::Value;
use crate::api::input::{Fields, Parameter, Spec, specs};
use crate::api::settings::Settings;
use crate::engine::solve::Question;
use crate::engine::start::Start;
use crate::game::{Glimpse, Round, Speed, Stage, State};
use crate::replies::words::counted;

const SITE: &str = "Yoshi's Cookie routes";
/// The picture for a link that names no board.
const EMBLEM: &str = "v1/read?board=HFD/FDH/DHF";
/// A preview leaves out a plan with more actions than this.
const MAX_ACTIONS: usize = 60;

/// Each view's path, title and purpose.
const VIEWS: [[&str; 3]; 13] = [
    [
        "start",
        "Know every board before it comes",
        "When to press Start in Yoshi's Cookie for the NES, and what to play from there.",
    ],
    ["live", "Play with a live coach", "It watches the game's screen, and shows your next shift."],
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

/// The parameters of a link that its preview depends on.
const READ: &[&Spec] = specs! {
    MENU_COUNT, ROUND, LAST_ROUND, STAGE, SPEED, STATE, TRAIL, BOARD_TYPED, PLAN, OBJECTIVE, STEER, UNTIL
};

pub struct Preview {
    title: String,
    description: String,
    /// The path and query of a picture, without its `format`.
    image: String,
}

/// The board that a link is about.
struct Subject {
    name: String,
    board: Glimpse,
    /// The start, and the query that gives it. `None` if only part of the board is known.
    start: Option<(Start, String)>,
}

/// A link's parameters. Invalid ones are ignored here, since the page itself reports them.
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
            let start = start.map(|it| (it, format!("board={board}")));
            return Some(Subject { name, start, board });
        }
        if let Some(state) = followed.or(self.get(&STATE)) {
            let name = format!("stage {}", state.stage().short_name());
            return Some(of(name, state.with_odds(odds).into(), format!("state={state}")));
        }
        let count = self.get(&MENU_COUNT)?;
        let query = format!("menu_count={count}&round={}&speed={}", round.number(), speed.name());
        Some(of(format!("count {count}"), Start::from_menu(count, round, speed, odds), query))
    }

    /// Describes a run, as in "Rounds 1 to 10 at medium speed, for a runner who hesitates and errs."
    fn run_in_words(&self, start: Option<&Start>) -> String {
        let parts = start.and_then(|start| start.play().position().parts());
        let (round, speed) = parts.map_or(self.menu(), |it| (it.stage.round(), it.speed));
        let rounds = match self.get(&LAST_ROUND).filter(|&last| last > round) {
            Some(last) => format!("Rounds {} to {}", round.number(), last.number()),
            None => format!("Round {}", round.number()),
        };
        let whom = match self.get(&STEER) {
            Some("safe") => ", for a runner who hesitates and errs",
            Some("cues") => ", for a player at a fixed pace",
            Some("hurry") => ", steered for a TAS",
            _ => "",
        };
        format!("{rounds} at {} speed{whom}.", speed.name())
    }

    /// The plan that a view shows, in words and as a picture's address. `None` if it needs a search.
    fn plan(&self, view: &str, (start, query): &(Start, String)) -> Option<(String, String)> {
        let play = start.play();
        if view != "solve" && self.0.has(&PLAN.spec) {
            let cued = self.get(&PLAN).filter(|it| it.plan.actions().len() <= MAX_ACTIONS)?;
            let plan =
                Some(cued.with_waits(play)).filter(|plan| play.run(plan).is_ok())?.to_string();
            let picture = format!("v1/simulate?{query}&plan={}", plan.replace(' ', ""));
            return Some((format!("The plan: {cued}."), picture));
        }
        // The Play view must not give away the answer, and a steered route may have another plan.
        let objective = self.get(&OBJECTIVE).unwrap_or_default();
        let shows_best = view == "solve" || view == "watch" && !self.0.has(&STEER.spec);
        let until = self.get(&UNTIL).unwrap_or_default();
        let question = Question { until, ..Question::new(*play.position(), objective) };
        let best = shows_best.then(|| question.without_search())??.best;
        let shifts = counted(best.transcript.end.shifts() as usize, "shift");
        let words = match (&best.plan, &best.reason) {
            (Some(plan), _) => format!("{plan} clears it in {shifts}."),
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

    /// The tags for the page's head. `base` is the site's address, with no trailing slash.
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
