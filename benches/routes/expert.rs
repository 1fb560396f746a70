//! Rounds 11 to 99, steered and not. Every route is played by its buttons.

use serde_json::Value;

use crate::erring::median_and_most;
use crate::sitting::assert_plays_by_buttons;
use crate::support::Server;
use crate::{cpu_seconds, number, server};

const SEEDED_ROUNDS: usize = 12;

/// A round's route, and its seconds of CPU time.
fn round(server: &Server, start: &str, style: &str) -> (Value, f64) {
    let before = cpu_seconds(server);
    let route = server.json(&format!("/v1/route?{start}&objective=frames&incoming=use&{style}"));
    let seconds = cpu_seconds(server) - before;
    assert_plays_by_buttons(&route, |url| server.get(url).text().to_owned());
    (route, seconds)
}

fn print_row(name: &str, style: &str, rounds: &[(Value, f64)]) {
    let frames: u64 = rounds.iter().map(|(route, _)| number(&route["frames"])).sum();
    let (median, most) = median_and_most(rounds.iter().map(|it| it.1).collect());
    println!("| {name} | `{style}` | {frames} | {median:.1} s | {most:.1} s |");
}

fn print_head() {
    println!("| rounds | with | frames | median | slowest |");
    println!("|---|---|--:|--:|--:|");
}

pub fn seeded() {
    let (server, mut rng) = (server(), fastrand::Rng::with_seed(0xE7));
    let starts = Vec::from_iter((0..SEEDED_ROUNDS).map(|place| {
        let speed = ["low", "medium", "high"][place % 3];
        format!("menu_count={}&round={}&speed={speed}", rng.u8(..), rng.u8(11..=99))
    }));
    print_head();
    for style in ["steer=none", "steer=hurry&effort=quick", "steer=hurry"] {
        let rounds = Vec::from_iter(starts.iter().map(|start| round(&server, start, style)));
        print_row(&format!("{SEEDED_ROUNDS} seeded"), style, &rounds);
    }
}

/// From menu count 1 at medium speed.
pub fn game(style: &str) {
    let (server, mut rounds) = (server(), Vec::new());
    let mut start = Some("menu_count=1&round=11".to_owned());
    while let Some(query) = start {
        let (route, seconds) = round(&server, &query, style);
        start = route["next"]["state"].as_str().map(|state| format!("state={state}"));
        rounds.push((route, seconds));
    }
    print_head();
    print_row(&format!("all {}", rounds.len()), style, &rounds);
}
