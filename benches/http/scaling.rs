//! Time and memory as a request grows tenfold, and tenfold again to near its limit.

use std::time::Instant;

use crate::support::Server;
use crate::tools::{memory_mib, percentile};

const REPEATS: usize = 101;

/// A URL and a body, which is empty for `GET`.
type Request = (String, String);
type Grow = fn(usize) -> Request;

fn simulate(plan: &str) -> Request {
    (format!("/v1/simulate?board=HFD/FDH&plan={plan}"), String::new())
}

/// What grows, its usual size, and the request of a given size.
const CASES: [(&str, usize, Grow); 6] = [
    ("actions", 10, |size| simulate(&"U0".repeat(size))),
    ("frames waited", 1000, |size| simulate(&format!("W{size}"))),
    ("frames as `fm2`", 1000, |size| simulate(&format!("W{size}&format=fm2"))),
    ("URL bytes", 300, |size| simulate(&"+".repeat(size))),
    ("body bytes", 600, |size| {
        ("/v1/simulate".into(), format!(r#"{{"board": "HF{}FH"}}"#, r"\n".repeat(size / 2)))
    }),
    ("boards to identify", 1, |size| {
        let boards = "&board=..../..../..../....".repeat(size);
        (format!("/v1/identify?last_round=10{boards}"), String::new())
    }),
];

/// The median microseconds, and how far a new server's peak memory rises, in MiB.
fn measure((url, body): Request) -> (f64, f64) {
    let server = Server::with("--log-level warn --reply-cache-bytes 0");
    let (mut connection, before) = (server.connect(), memory_mib(&server, "VmHWM"));
    let method = if body.is_empty() { "GET" } else { "POST" };
    let time = |_| {
        let started = Instant::now();
        connection.send(method, &url, &[], body.as_bytes()).unwrap();
        assert_eq!(connection.receive().unwrap().status, 200);
        started.elapsed().as_secs_f64() * 1e6
    };
    (percentile((0..REPEATS).map(time).collect(), 50), memory_mib(&server, "VmHWM") - before)
}

pub fn run() {
    println!("Time for a reply, and the rise in peak memory, with no reply cache.\n");
    println!("| what grows | usual size | usual | 10 times | 100 times |\n|---|--:|--:|--:|--:|");
    for (name, usual, request) in CASES {
        let cells = [1, 10, 100].map(|factor| {
            let (micros, memory) = measure(request(usual * factor));
            format!("{micros:.0} µs, {memory:.1} MiB")
        });
        println!("| {name} | {usual} | {} |", cells.join(" | "));
    }
}
