//! Measures plans through incoming cookies. It prints the tables of `docs/methods/incoming.md`.
//!
//! `cargo bench --bench incoming` runs every part; `-- efforts` runs one.

#[path = "../../tests/incoming/cases.rs"]
mod cases;
#[path = "../support/parts.rs"]
mod parts;
mod tally;
#[path = "../support/timing.rs"]
mod timing;

use cases::{after_mistakes, hard_stage, start_of, vectors};
use fastrand::Rng;
use tally::Tally;
use timing::timed;
use yoshis_cookie::game::{Carry, Position, Round, Speed};
use yoshis_cookie::incoming;
use yoshis_cookie::solver::{Control, Effort, Objective};

fn row(
    name: &str,
    starts: impl IntoIterator<Item = Position>,
    objective: Objective,
    effort: Effort,
) {
    let mut tally = Tally::new(objective, effort);
    for start in starts {
        tally.solve(start);
    }
    tally.print(name);
}

fn efforts() {
    use {Effort::*, Objective::*};
    Tally::print_heading();
    let mut notes = String::new();
    for (name, expert) in [("expert stages", true), ("dead boards", false)] {
        let (starts, frames): (Vec<_>, Vec<_>) = vectors(expert).into_iter().unzip();
        for (objective, effort) in [(Frames, Quick), (Frames, Normal), (Shifts, Normal)] {
            row(name, starts.iter().copied(), objective, effort);
        }
        let mean = f64::from(frames.iter().sum::<u32>()) / frames.len() as f64;
        notes += &format!("\nThe prototype's {name} average {mean:.0} frames.");
    }
    println!("{notes}");
}

fn deep() {
    Tally::print_heading();
    let starts = vectors(true).into_iter().map(|(start, _)| start);
    row("expert stages", starts, Objective::Frames, Effort::Deep);
}

fn seeded(name: &str, count: usize, effort: Effort, start: fn(&mut Rng) -> Position) {
    let mut rng = Rng::with_seed(name.bytes().map(u64::from).sum());
    row(name, (0..count).map(|_| start(&mut rng)), Objective::Frames, effort);
}

/// Every effort begins with the beams of `quick`, so it clears whatever `quick` clears.
fn sweep() {
    Tally::print_heading();
    seeded("expert stages", 500, Effort::Quick, |rng| hard_stage(rng, true, 30));
    seeded("expert stages, late", 500, Effort::Quick, |rng| hard_stage(rng, true, 300));
    seeded("dead boards", 500, Effort::Quick, |rng| hard_stage(rng, false, 30));
    seeded("dead boards, late", 500, Effort::Quick, |rng| hard_stage(rng, false, 300));
}

fn mistakes() {
    Tally::print_heading();
    seeded("after mistakes", 100, Effort::Quick, |rng| after_mistakes(rng, 0));
    seeded("after mistakes, 7x7", 50, Effort::Quick, |rng| after_mistakes(rng, 49));
}

fn expert_game() {
    let first_round = Round::new(11).expect("a round");
    let mut carry = Some(Carry::from_menu(1, first_round, Speed::Medium));
    let mut tally = Tally::new(Objective::Frames, Effort::Normal);
    while let Some(stage) = carry {
        carry = tally.solve(start_of(stage)).expect("every stage is cleared").next();
    }
    Tally::print_heading();
    tally.print("rounds 11 to 99");
    println!("\nFrom menu count 1 at medium speed, they take {} frames.", tally.frames);
}

fn progress() {
    println!("| effort | cookies left | shifts | slowest |\n|---|--:|--:|--:|");
    let starts = [true, false].map(vectors).concat();
    for effort in [Effort::Quick, Effort::Normal] {
        let (mut cookies, mut shifts, mut slowest) = (0, 0, 0f64);
        for (start, _) in &starts {
            let (board, cursor) = (*start.board(), start.cursor().expect("a board"));
            let (found, seconds) =
                timed(|| incoming::progress(board, cursor, effort, &Control::default()));
            let found = found.expect("nothing cancels it");
            cookies += found.board.width() * found.board.height();
            shifts += found.plan.actions().len();
            slowest = slowest.max(seconds);
        }
        let [cookies, shifts] = [cookies, shifts].map(|sum| sum as f64 / starts.len() as f64);
        println!("| `{}` | {cookies:.2} | {shifts:.1} | {:.0} ms |", effort.name(), 1e3 * slowest);
    }
}

fn main() {
    parts::run(&[
        ("efforts", efforts),
        ("deep", deep),
        ("sweep", sweep),
        ("mistakes", mistakes),
        ("game", expert_game),
        ("progress", progress),
    ]);
}
