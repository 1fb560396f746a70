//! Thirty runners with different settings begin their runs at once, on a new server.

use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use crate::stalls::{heading, row};
use crate::support::Server;
use crate::tools::{memory_mib, percentile, verdict};

const RUNNERS: usize = 30;

/// The milliseconds of one runner's first replies, and of each later stage's.
struct Waits {
    first: f64,
    later: Vec<f64>,
}

/// Asks for the runner's sheet, and then follows the run through Round 10. Any 503 is a panic.
fn run(server: &Server, runner: &str, pause: Duration) -> Waits {
    let (mut connection, began) = (server.connect(), Instant::now());
    let mut ask = |url: String| connection.get(&url).unwrap().json();
    ask(format!("/v1/route?menu_count=120&last_round=10&{runner}"));
    let mut reply = ask(format!("/v1/follow?menu_count=120&{runner}"));
    let mut waits = Waits { first: began.elapsed().as_secs_f64() * 1e3, later: Vec::new() };
    while let Some(trail) = reply["boards"][0]["trail"].as_str() {
        sleep(pause);
        let began = Instant::now();
        reply = ask(format!("/v1/follow?trail={trail}"));
        waits.later.push(began.elapsed().as_secs_f64() * 1e3);
    }
    waits
}

pub fn thirty() {
    let mut rng = fastrand::Rng::with_seed(25);
    let runners = Vec::from_iter((0..RUNNERS).map(|number| {
        let think = 14 + number * 22 / (RUNNERS - 1);
        format!("think={think}&walk={}&slips={}", rng.u8(5..=10), rng.u8(5..=40))
    }));
    heading();
    let mut results = Vec::new();
    for pause in [200, 0] {
        let (server, mut waits) = (Server::with_warm_up("--log-level warn"), Vec::new());
        row(&format!("thirty runners, {pause} ms between stages"), &server, || {
            thread::scope(|scope| {
                let (server, pause) = (&server, Duration::from_millis(pause));
                let threads = runners.iter().map(|it| scope.spawn(move || run(server, it, pause)));
                waits.extend(Vec::from_iter(threads).into_iter().map(|it| it.join().unwrap()));
            });
        });
        assert_eq!(server.metric("searches_refused_total"), 0);
        results.push((pause, waits, memory_mib(&server, "VmHWM")));
    }

    println!(
        "\n| between stages | first replies, median | slowest | later stages, median | 99th percentile | peak memory | under 15 s, 100 ms and 256 MiB |"
    );
    println!("|--:|--:|--:|--:|--:|--:|---|");
    for (pause, waits, peak) in results {
        let firsts = Vec::from_iter(waits.iter().map(|it| it.first / 1e3));
        let laters = Vec::from_iter(waits.into_iter().flat_map(|it| it.later));
        assert_eq!(laters.len(), 99 * RUNNERS);
        let [first, slowest] = [50, 100].map(|it| percentile(firsts.clone(), it));
        let [later, p99] = [50, 99].map(|it| percentile(laters.clone(), it));
        let verdict = verdict(slowest < 15.0 && p99 < 100.0 && peak < 256.0);
        println!(
            "| {pause} ms | {first:.1} s | {slowest:.1} s | {later:.1} ms | {p99:.0} ms | {peak:.0} MiB | {verdict} |"
        );
    }
}
