//! Measures hints. It prints the tables of `docs/methods/hints.md`.
//!
//! `cargo bench --bench hint` runs every part; `-- runs` runs one.

#[path = "../support/parts.rs"]
mod parts;
mod runs;
#[path = "../support/timing.rs"]
mod timing;

use fastrand::Rng;
use runs::{Advice, Tally, time_cells};
use yoshis_cookie::book::Book;
use yoshis_cookie::game::Speed;
use yoshis_cookie::hint::hint;
use yoshis_cookie::hint::simulation::{Habits, random_request};
use yoshis_cookie::solver::Control;

/// No constant was tuned on the runs from this seed on.
const FIRST_SEED: u64 = 1_000_000;

/// A row for each player and speed.
fn table(rounds: [u8; 2], players: &[(Habits, Speed)], runs: u64) {
    println!("| `think` | speed | without hints {}", Tally::HEADING);
    println!("|--:|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for &(habits, speed) in players {
        let [bare, hinted] = [Advice::BareBoard, Advice::Hint]
            .map(|advice| Tally::of(advice, habits, speed, rounds, FIRST_SEED..FIRST_SEED + runs));
        let (think, speed) = (habits.think, speed.name());
        println!("| {think} | {speed} | {} {}", bare.share_finished(), hinted.cells());
    }
}

/// Each player's `think` and speed.
const PLAYERS: [(u16, Speed); 3] = [(30, Speed::Medium), (40, Speed::Medium), (50, Speed::Low)];

fn whole_games(thinks_afresh: bool, runs: u64) {
    table([1, 10], &PLAYERS.map(|(think, speed)| (Habits { think, thinks_afresh }, speed)), runs);
}

fn any_stage() {
    println!("| `think` | speed | finished |\n|--:|---|--:|");
    for (think, speed) in PLAYERS {
        let (habits, seeds) =
            (Habits { think, thinks_afresh: false }, FIRST_SEED..FIRST_SEED + 100);
        let tally = Tally::of(Advice::HintForAnyStage, habits, speed, [1, 10], seeds);
        println!("| {think} | {} | {} |", speed.name(), tally.share_finished());
    }
}

fn expert() {
    for round in [11, 13] {
        println!("\nRound {round}:\n");
        table([round; 2], &[(Habits { think: 20, thinks_afresh: false }, Speed::Medium)], 10);
    }
}

/// Screens of every size and mixture, most of which no game would show.
fn random_screens() {
    // The service loads the book before its first request.
    Book::shipped();
    let mut rng = Rng::with_seed(FIRST_SEED);
    let time = |_| {
        let request = random_request(&mut rng, 7);
        timing::timed(|| hint(&request, &Control::default())).1
    };
    let times = time_cells((0..1_000).map(time).collect());
    println!("| screens | median | 99% | slowest |\n|--:|--:|--:|--:|\n| 1,000 | {times} |");
}

fn main() {
    parts::run(&[
        ("runs", || whole_games(false, 100)),
        ("afresh", || whole_games(true, 40)),
        ("any-stage", any_stage),
        ("expert", expert),
        ("screens", random_screens),
    ]);
}
