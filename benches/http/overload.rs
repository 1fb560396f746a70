//! Look-ups and `/healthz`, while 200 clients ask for deep solves of different 7x7 boards.

use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::support::{Server, hard_board};
use crate::tools::{memory_mib, millis_to_get, percentile, verdict, wrk};

const CLIENTS: u32 = 200;
const SECONDS: u32 = 15;
const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/http/overload.lua");

/// The milliseconds that each look-up and health check takes, for as long as `load` runs.
fn probe(server: &Server, load: &mut Child) -> Vec<f64> {
    let (mut connection, mut millis) = (server.connect(), Vec::new());
    while load.try_wait().unwrap().is_none() {
        // A new count each time, so that no reply comes from the cache.
        for url in [&format!("/v1/boards/{}", millis.len()), "/healthz"] {
            sleep(Duration::from_millis(2));
            millis.push(millis_to_get(&mut connection, url));
        }
    }
    assert!(load.wait().unwrap().success(), "wrk failed");
    millis
}

pub fn run() {
    println!(
        "| refused clients ask again | searches | 503s | median | p99 | peak memory | searches \
         stop in | memory after | p99 under 20 ms, memory under 1 GiB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|---|");
    for (name, pause_ms) in [("after `Retry-After`", "2000"), ("at once", "0")] {
        let server = Server::with("--log-level warn");
        let mut load = wrk(&format!("http://{}", server.address), CLIENTS, SECONDS);
        load.args(["--script", SCRIPT]).env("PAUSE_MS", pause_ms).stdout(Stdio::null());
        let millis = probe(&server, &mut load.spawn().unwrap());

        let ended = Instant::now();
        server.await_metric("searches_waiting", 0);
        server.await_metric("searches_running", 0);
        let recovery = ended.elapsed().as_millis();
        let [peak, after] = ["VmHWM", "VmRSS"].map(|figure| memory_mib(&server, figure));
        let [started, refused] =
            ["searches_started_total", "searches_refused_total"].map(|name| server.metric(name));
        assert!(refused > 0, "the load did not fill the queue");
        assert!(server.json(&format!("/v1/solve?board={}", hard_board(0)))["plan"].is_string());

        let [median, p99] = [50, 99].map(|percent| percentile(millis.clone(), percent));
        println!(
            "| {name} | {started} | {refused} | {median:.2} ms | {p99:.1} ms | {peak:.0} MiB | \
             {recovery} ms | {after:.0} MiB | {} |",
            verdict(p99 < 20.0 && peak < 1024.0)
        );
    }
}
