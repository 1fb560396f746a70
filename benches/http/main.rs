//! Measures the real binary over loopback. It needs Linux, two cores, `wrk` and `nginx`.
//!
//! `cargo bench --bench http` runs every part, in about four minutes; `-- stalls` runs one.

#[path = "../support/parts.rs"]
mod parts;
mod pictures;
mod runners;
mod scaling;
mod stalls;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/api/support/mod.rs"]
mod support;
mod throughput;
mod tools;
mod uploads;

use std::time::Instant;

use support::{Server, eventually};
use tools::{memory_mib, percentile, verdict};

const PARTS: [(&str, fn()); 9] = [
    ("start", start),
    ("throughput", throughput::unlogged),
    ("logged", throughput::logged),
    ("floods", stalls::floods),
    ("runners", runners::thirty),
    ("stalls", stalls::stalls),
    ("pictures", pictures::run),
    ("uploads", uploads::twenty),
    ("scaling", scaling::run),
];

fn start() {
    let measure = |_| {
        let started = Instant::now();
        let server = Server::with_warm_up("");
        server.json("/v1/solve?menu_count=1");
        let millis = started.elapsed().as_secs_f64() * 1e3;
        eventually("the default table is made", || server.metric("table_cache_bytes") > 0);
        (millis, (started.elapsed().as_secs_f64(), memory_mib(&server, "VmRSS")))
    };
    let (millis, (seconds, memory)): (Vec<_>, (Vec<_>, Vec<_>)) = (0..9).map(measure).unzip();
    let [millis, seconds, memory] = [millis, seconds, memory].map(|it| percentile(it, 50));
    println!("launch to first solve: {millis:.0} ms (under 1000: {})", verdict(millis < 1000.0));
    println!("launch to the default runner's table: {seconds:.1} s");
    println!("idle memory: {memory:.1} MiB (under 50: {})", verdict(memory < 50.0));
}

fn main() {
    parts::run(&PARTS);
}
