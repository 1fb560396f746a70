//! Routes and rankings: the first time that a server is asked for one, and again.

use crate::support::Server;
use crate::tools::{memory_mib, millis_to_get, verdict};

/// What is asked, the requests of which the slowest counts, and the seconds that one may take.
const QUESTIONS: [(&str, &[&str], f64); 2] = [
    ("route", &["route?menu_count=1&", "route?menu_count=86&", "route?menu_count=171&"], 1.0),
    ("ranking", &["routes?"], 10.0),
];

/// On a new server: milliseconds for the first reply, the same again, and the same question in
/// other words, which the reply cache does not know. Then the peak memory in MiB.
fn measure(url: &str) -> [f64; 4] {
    let server = Server::with("--log-level warn");
    let mut connection = server.connect();
    let [first, again, reworded] =
        [url, url, &format!("{url}&round=1")].map(|url| millis_to_get(&mut connection, url));
    [first, again, reworded, memory_mib(&server, "VmHWM")]
}

pub fn run() {
    println!("| request | steer | rounds | first | again | reworded | peak memory | target |");
    println!("|---|---|---|--:|--:|--:|--:|---|");
    for (name, requests, seconds) in QUESTIONS {
        for (steer, last_round) in [("none", 1), ("none", 10), ("hurry", 1), ("hurry", 10)] {
            let style = format!("objective=frames&steer={steer}&last_round={last_round}");
            let figures = requests.iter().map(|request| measure(&format!("/v1/{request}{style}")));
            let [first, again, reworded, memory] =
                figures.max_by(|one, other| one[0].total_cmp(&other[0])).unwrap();
            println!(
                "| {name} | {steer} | 1 to {last_round} | {first:.1} ms | {again:.2} ms | \
                 {reworded:.2} ms | {memory:.0} MiB | {seconds} s: {} |",
                verdict(first <= seconds * 1e3)
            );
        }
    }
}
