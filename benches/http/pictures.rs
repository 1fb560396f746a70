//! The time and the size of pictures, with no reply cache.

use std::time::Instant;

use crate::support::Server;
use crate::tools::{percentile, verdict};

pub fn run() {
    let server = Server::with("--log-level warn --reply-cache-bytes 0");
    // The first picture draws the cookies, and fits the palette.
    server.get("/v1/boards/1?format=png");
    println!("| format | median | slowest | largest | target |\n|---|--:|--:|--:|---|");
    for (format, most_millis, most_bytes) in
        [("svg", 30.0, 100_000), ("png", 30.0, 100_000), ("gif", 300.0, 1_000_000)]
    {
        let measure = |count| {
            let url =
                format!("/v1/solve?menu_count={count}&round=10&objective=frames&format={format}");
            let (started, reply) = (Instant::now(), server.get(&url));
            (reply.status == 200).then(|| (started.elapsed().as_secs_f64() * 1e3, reply.body.len()))
        };
        let (millis, sizes): (Vec<_>, Vec<_>) = (0..256).step_by(4).filter_map(measure).unzip();
        let [median, slowest] = [50, 100].map(|percent| percentile(millis.clone(), percent));
        let largest = sizes.into_iter().max().unwrap();
        let verdict = verdict(slowest < most_millis && largest < most_bytes);
        println!(
            "| `{format}` | {median:.1} ms | {slowest:.1} ms | {} KB | {verdict} |",
            largest / 1000
        );
    }
}
