//! Reviews seeded movies with `review --run`, and prints the table in `docs/methods/movies.md`.
//!
//! `cargo bench --bench movies -- [FIRST-SEED] [MOVIES] [WORDS-OF-THE-ROWS]`

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/support/cartridge.rs"]
mod cartridge;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/support/movies.rs"]
mod movies;

use std::process::Command;
use std::time::Instant;

use cartridge::cartridge;
use movies::{Player, Recording, Truth, fault, other_game, stage_fault};
use serde_json::Value;
use yoshis_cookie::game::{Carry, Odds, Round, Speed};

fn program(args: &[&str]) -> Value {
    let output = Command::new(env!("CARGO_BIN_EXE_yoshis-cookie")).args(args).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_default()
}

/// The review, and its seconds. The program uses one thread.
fn review(movie: &str) -> (Value, f64) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, movie).unwrap();
    let began = Instant::now();
    let review = program(&["review", file.path().to_str().unwrap(), "--run", "--json"]);
    (review, began.elapsed().as_secs_f64())
}

fn from_menu(round: u8, seed: u64) -> (u8, Speed, Recording) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (count, speed) = (rng.u8(..), Speed::ALL[rng.usize(..3)]);
    let start = Carry::from_menu(count, Round::new(round).unwrap(), speed);
    (count, speed, Recording::from_power_on(start, seed))
}

/// The seconds, and what was wrong with the review of a whole run.
fn check(movie: &Recording, count: Option<u8>) -> (f64, Option<String>) {
    let (review, seconds) = review(&movie.fm2());
    let counts = review["menu_counts"].as_array().cloned().unwrap_or_default();
    let lacks_count = count.filter(|&it| !counts.contains(&it.into()));
    let fault = fault(&review, &movie.stages)
        .or(lacks_count.map(|count| format!("count {count} is not in {counts:?}")))
        .or_else(|| review["stopped"].is_object().then(|| review["stopped"].to_string()));
    (seconds, fault)
}

fn played(round: u8, player: Player, seed: u64) -> (f64, Option<String>) {
    let (count, _, movie) = from_menu(round, seed);
    check(&movie.play(100, player), Some(count))
}

fn steered(steer: &str, seed: u64) -> (f64, Option<String>) {
    let (count, speed, movie) = from_menu(1, seed);
    let flags = format!(
        "route --menu-count {count} --speed {} --last-round 10 --steer {steer}",
        speed.name()
    );
    let mut route = program(&Vec::from_iter(flags.split(' ')));
    route["stages"].as_array_mut().unwrap().retain(|it| it["reason"].is_null());
    check(&movie.follow(&route), Some(count))
}

/// A movie from a savestate somewhere in a run, whose first stage needs no landing.
fn from_savestate(player: Player, seed: u64) -> (f64, Option<String>) {
    let start = from_menu(1, seed).2.play(1 + seed as usize * 37 % 80, player).next.unwrap();
    let starts = std::iter::successors(Some(start), |&it| {
        Recording::from_savestate(it, seed).play(1, player).next
    });
    let mut movies = starts.map(|it| Recording::from_savestate(it, seed).play(20, player));
    check(&movies.find(|it| !it.stages[0].has_landing).unwrap(), None)
}

/// A movie of a cartridge whose estimated bytes for levels 3 to 6 differ from ours. It is right if the
/// review blames them first, and goes on to find every stage in which no line lands.
fn with_other_odds(seed: u64) -> (f64, Option<String>) {
    let estimated = (3..=6).flat_map(|level| (1..=3).map(move |stage| (level, stage, 0x20)));
    let odds = Odds::from_cartridge(&cartridge(&Vec::from_iter(estimated))).unwrap();
    let start = from_menu(1, seed).2.next.unwrap().with_odds(odds);
    let movie = Recording::from_power_on(start, seed).play(100, Player::Careless);
    let (review, seconds) = review(&movie.fm2());
    let found = review["stages"].as_array().cloned().unwrap_or_default();
    let is_missed = |truth: &&Truth| {
        let (round, stage) = (truth.start.stage.round().number(), truth.start.stage.number());
        let mut same = found.iter().filter(|it| it["round"] == round && it["stage"] == stage);
        !truth.has_landing && same.all(|it| stage_fault(it, truth).is_some())
    };
    let missed =
        Vec::from_iter(movie.stages.iter().filter(is_missed).map(|it| it.start.stage.to_string()));
    let is_right = missed.is_empty() && review["stopped"]["causes"][0]["code"] == "wrong_estimate";
    (seconds, (!is_right).then(|| format!("missed {missed:?}; {}", review["stopped"])))
}

fn refused(seed: u64) -> (f64, Option<String>) {
    let (review, seconds) = review(&other_game(1_000 << (seed % 10), seed));
    (seconds, review.get("stages").map(Value::to_string))
}

type Row = (&'static str, fn(u64) -> (f64, Option<String>));

const ROWS: [Row; 10] = [
    ("`steer=hurry` routes", |seed| steered("hurry", seed)),
    ("`steer=safe` routes", |seed| steered("safe", seed)),
    ("perfect play", |seed| played(1, Player::Perfect, seed)),
    ("careless play", |seed| played(1, Player::Careless, seed)),
    ("a person by hand", |seed| played(1, Player::Person, seed)),
    ("expert rounds", |seed| played(11 + (seed % 11) as u8, Player::Perfect, seed)),
    ("careless, from a savestate", |seed| from_savestate(Player::Careless, seed)),
    ("a person, from a savestate", |seed| from_savestate(Player::Person, seed)),
    ("careless, with other odds", with_other_odds),
    ("another game", refused),
];

fn main() {
    let args = Vec::from_iter(std::env::args().skip(1).filter(|it| it != "--bench"));
    let number = |place: usize, default| args.get(place).map_or(default, |it| it.parse().unwrap());
    let (first, movies) = (number(0, 3_000), number(1, 20));
    println!("| movies | right | median | slowest |\n|---|--:|--:|--:|");
    for (name, row) in ROWS.iter().filter(|it| args.get(2).is_none_or(|words| it.0.contains(words)))
    {
        let (mut times, mut right) = (Vec::new(), 0);
        for seed in first..first + movies {
            let (seconds, fault) = row(seed);
            times.push(seconds);
            match fault {
                Some(fault) => eprintln!("{name}, seed {seed}: {fault:.400}"),
                None => right += 1,
            }
        }
        times.sort_by(f64::total_cmp);
        let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
        println!("| {name} | {right} of {movies} | {median:.1} s | {slowest:.1} s |");
    }
}
