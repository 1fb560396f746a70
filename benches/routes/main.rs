//! Asks the real binary for routes. It prints the figures of `docs/routing.md`, of
//! `docs/api-runs.md` and of the methods behind them, and needs Linux.
//!
//! `cargo bench --bench routes` runs every part, in about an hour; `-- cost` runs one.

mod erring;
mod expert;
#[path = "../support/parts.rs"]
mod parts;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/api/runs/player.rs"]
mod player;
#[path = "../../tests/api/runs/runner.rs"]
mod runner;
#[path = "../../tests/api/runs/sitting.rs"]
mod sitting;
#[path = "../../tests/api/runs/starts.rs"]
mod starts;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/api/support/mod.rs"]
mod support;

use std::fs;

use serde_json::Value;
use support::Server;

const FRAMES_A_SECOND: f64 = 60.0988;
/// The unit of a process's times in `/proc`.
const TICKS_A_SECOND: f64 = 100.0;

fn server() -> Server {
    Server::with("--log-level warn")
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn time(frames: &Value) -> String {
    let seconds = number(frames) as f64 / FRAMES_A_SECOND;
    format!("{}:{:05.2}", (seconds / 60.0).floor(), seconds % 60.0)
}

/// The first row of some rankings.
fn best() {
    println!(
        "| ranking | count | plan window | shifts | frames | time | cues | boards | last press |"
    );
    println!("|---|--:|---|--:|--:|--:|--:|--:|--:|");
    let server = server();
    for query in [
        "objective=shifts",
        "min_plan_window=20",
        "min_plan_window=30",
        "objective=frames",
        "objective=frames&steer=cues&min_plan_window=20&last_round=10",
        "objective=frames&steer=cues&widen=30&min_plan_window=30&last_round=10",
        "objective=frames&steer=hurry",
        "objective=frames&steer=hurry&last_round=10",
        "objective=frames&steer=hurry&until=last_press",
        "objective=frames&steer=hurry&until=last_press&last_round=10",
    ] {
        let row = server.json(&format!("/v1/routes?{query}"))["routes"][0].take();
        let (window, frames) = (&row["plan_window"], &row["frames"]);
        let [count, shifts, cues, boards, press] =
            ["menu_count", "shifts", "cue_count", "pattern_count", "last_press"]
                .map(|key| &row[key]);
        println!(
            "| `{query}` | {count} | {} to {} | {shifts} | {frames} | {} | {cues} | {boards} | {press} |",
            window["first"],
            window["last"],
            time(frames)
        );
    }
}

/// Count 85 through the whole game, for several players, and the slowest of them.
fn paces() {
    println!("| pace | tap | frames | time | shifts | cues | boards |");
    println!("|--:|--:|--:|--:|--:|--:|--:|");
    let (server, style) = (server(), "last_round=10&steer=cues&objective=frames");
    let route = |pace: u64, tap: u64| {
        server.json(&format!("/v1/route?menu_count=85&{style}&pace={pace}&tap={tap}"))
    };
    let slowest = [8, 1].map(|tap| (number(&route(200, tap)["workable_pace"]), tap));
    for (pace, tap) in [(10, 8), (20, 8), (30, 8), (40, 8), slowest[0], (30, 1), slowest[1]] {
        let route = route(pace, tap);
        let [frames, shifts, cues] = ["frames", "shifts", "cue_count"].map(|key| &route[key]);
        let (time, boards) = (time(frames), route["patterns"].as_array().unwrap().len());
        println!("| {pace} | {tap} | {frames} | {time} | {shifts} | {cues} | {boards} |");
    }
    println!();
    for (pace, tap) in slowest.into_iter().flat_map(|(pace, tap)| [(pace, tap), (pace + 1, tap)]) {
        let ranking = server.json(&format!("/v1/routes?{style}&pace={pace}&tap={tap}"));
        let rows = ranking["routes"].as_array().unwrap();
        let complete = rows.iter().filter(|row| row["complete"] == true).count();
        println!("At pace={pace} and tap={tap}, {complete} counts get through.");
    }
}

fn about(server: &Server, file: &str) -> String {
    fs::read_to_string(format!("/proc/{}/{file}", server.process.id())).unwrap()
}

fn cpu_seconds(server: &Server) -> f64 {
    let stat = about(server, "stat");
    let user_and_system = stat.rsplit(')').next().unwrap().split_whitespace().skip(11).take(2);
    user_and_system.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / TICKS_A_SECOND
}

/// On a new server: the seconds of CPU time for one request, and the peak memory in MiB.
fn cold(url: &str) -> (f64, f64) {
    let server = server();
    let before = cpu_seconds(&server);
    server.json(url);
    let (seconds, status) = (cpu_seconds(&server) - before, about(&server, "status"));
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    (seconds, peak.split_whitespace().next().unwrap().parse::<f64>().unwrap() / 1024.0)
}

fn cost() {
    println!("| rounds 1 to 10 | route | peak memory | ranking | peak memory |");
    println!("|---|--:|--:|--:|--:|");
    for style in [
        "steer=none",
        "steer=none&objective=frames&until=last_press",
        "steer=hurry&objective=frames",
        "steer=hurry&objective=frames&until=last_press",
        "steer=safe",
        "steer=safe&margin=0",
        "steer=safe&think=40&speed=low",
        "steer=cues",
        "steer=cues&objective=frames&pace=40",
        "steer=cues&objective=frames&widen=30",
        "steer=cues&objective=frames&pace=60",
    ] {
        let cells = ["route?menu_count=120&", "routes?"].map(|request| {
            let (seconds, memory) = cold(&format!("/v1/{request}last_round=10&{style}"));
            format!("{seconds:.2} s | {memory:.0} MiB")
        });
        println!("| `{style}` | {} |", cells.join(" | "));
    }

    println!("\n| `follow` | time |\n|---|--:|");
    for query in [
        "menu_count=120",
        "menu_count=120&think=40&speed=low",
        "menu_count=120&think=40&speed=low&margin=0",
        "round=4&stage=6&think=40&speed=low",
        "round=4&stage=6&think=40&speed=low&margin=0",
    ] {
        println!("| `{query}` | {:.2} s |", cold(&format!("/v1/follow?{query}")).0);
    }
}

fn main() {
    parts::run(&[
        ("best", best),
        ("paces", paces),
        ("cost", cost),
        ("chances", erring::chances),
        ("margins", erring::margins),
        ("slow-players", erring::slow_players),
        ("follow", erring::follow),
        ("by-hand", erring::by_hand),
        ("expert", expert::seeded),
        ("game", || expert::game("steer=hurry")),
        ("deep", || expert::game("steer=hurry&effort=deep")),
    ]);
}
