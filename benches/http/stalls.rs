//! Look-ups and `/healthz`, while other clients do their worst. The settings are the defaults.

use std::fs;
use std::process::Stdio;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use crate::support::{Connection, Server, long_pad_input, serve};
use crate::tools::{memory_mib, millis_to_get, percentile, verdict, wrk};

const CLIENTS: u32 = 200;
const SECONDS: u32 = 3;
const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/http/floods.lua");
const PAD_INPUT: &str = "/v1/simulate?board=HF/FH&plan=W90000+W{n}&format=fm2";
const GZIP: &[&str] = &["--header", "Accept-Encoding: gzip"];

/// What each flood asks for, its URL for `floods.lua`, and more arguments for wrk.
const FLOODS: &[(&str, &str, &[&str])] = &[
    ("1.4 MB of pad input", PAD_INPUT, &[]),
    ("the same, gzipped", PAD_INPUT, GZIP),
    ("a 1.5 MB file, from the cache", "/docs/swagger-ui-bundle.js", &[]),
    ("long waits", "/v1/simulate?board=HF/FH&plan=W90000+W{n}", &[]),
    ("GIFs of 6x6 stages", "/v1/solve?menu_count={n}&round=10&objective=frames&format=gif", &[]),
    ("routes of ten rounds", "/v1/route?menu_count={n}&last_round=10", GZIP),
    ("routes with `steer=cues`", "/v1/route?menu_count={n}&last_round=10&steer=cues", &[]),
    ("`deep` solves of 7x7 boards", "/v1/solve?effort=deep&board={board}", &[]),
    ("solves with `incoming=use`", "/v1/solve?menu_count={n}&round=50&incoming=use", &[]),
    ("`/v1/moves` of 7x7 boards", "/v1/moves?board={board}", &[]),
];

pub fn heading() {
    println!("| meanwhile | median | 99th percentile | peak memory | under 20 ms and 512 MiB |");
    println!("|---|--:|--:|--:|---|");
}

/// Times look-ups for as long as `load` runs, and prints their row.
pub fn row(name: &str, server: &Server, load: impl FnOnce() + Send) {
    let mut millis = Vec::new();
    thread::scope(|scope| {
        let (mut connection, load) = (server.connect(), scope.spawn(load));
        while !load.is_finished() {
            // A new count each time, so that no reply comes from the cache.
            let count = millis.len();
            let solve = format!("/v1/solve?menu_count={count}&round=5");
            for url in [&format!("/v1/boards/{count}"), &solve] {
                sleep(Duration::from_millis(2));
                millis.push(millis_to_get(&mut connection, url));
            }
            // As a health check comes: on a new connection.
            millis.push(millis_to_get(&mut server.connect(), "/healthz"));
        }
    });
    let [median, p99] = [50, 99].map(|percent| percentile(millis.clone(), percent));
    let peak = memory_mib(server, "VmHWM");
    let verdict = verdict(p99 < 20.0 && peak < 512.0);
    println!("| {name} | {median:.2} ms | {p99:.1} ms | {peak:.0} MiB | {verdict} |");
}

fn flood(name: &str, url: &str, options: &[&str], body: Option<&[u8]>) {
    let (server, file) =
        (Server::with("--log-level warn"), tempfile::NamedTempFile::new().unwrap());
    let mut load = wrk(&format!("http://{}", server.address), CLIENTS, SECONDS);
    load.args(options).args(["--script", SCRIPT, "--", url]).stdout(Stdio::null());
    if let Some(body) = body {
        fs::write(&file, body).unwrap();
        load.arg(file.path());
    }
    row(name, &server, || assert!(load.status().unwrap().success(), "wrk failed"));
    // wrk hangs up on the requests that are in flight at its end.
    let metrics = server.get("/metrics").text().replace("status=\"499", "");
    assert!(!metrics.contains("status=\"4"), "{url} is no valid request");
}

/// Many clients ask for something costly as fast as they are answered.
pub fn floods() {
    println!("{CLIENTS} clients ask for {SECONDS} s.\n");
    heading();
    for (name, url, options) in FLOODS {
        flood(name, url, options, None);
    }
    let mut ram = [0; 2048];
    // The game waits for a press before its first stage: mode, round, stage, speed and wild slot.
    [ram[0x3D9], ram[0x40B], ram[0x40C], ram[0xA1], ram[0x455]] = [0x14, 1, 1, 1, 0xFF];
    flood("`/v1/memory`", "/v1/memory", &[], Some(&ram));
    let movie = "|0|........|||\n".repeat(200_000);
    let review = serde_json::json!({"menu_count": 1, "inputs": movie}).to_string();
    flood("reviews of 3 MB movies", "/v1/review", &[], Some(review.as_bytes()));
}

/// Opens connections, begins something on each, and leaves them so.
fn abandon(name: &str, count: usize, begin: impl Fn(&mut Connection, usize) + Sync) {
    let server = Server::with("--log-level warn");
    let open = |number| {
        let mut connection = server.connect();
        begin(&mut connection, number);
        connection
    };
    let _open: Vec<_> = (0..count).map(open).collect();
    row(name, &server, || sleep(Duration::from_secs(2 * u64::from(SECONDS))));
}

/// Clients that stop half-way.
pub fn stalls() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    heading();
    abandon("2,000 never read their 1.4 MB", 2000, |connection, number| {
        connection.send("GET", &long_pad_input(number), &[], b"").unwrap();
    });
    abandon("2,048 send nothing", 2048, |_, _| {});
    // The service may close these to make room, before all is written.
    let head = format!("GET / HTTP/1.1\r\nHost: a\r\nCookie: {}", "x".repeat(120 << 10));
    abandon("2,000 stop in a head of 120 KiB", 2000, |connection, _| _ = connection.write(&head));
    let upload = format!(
        "POST /v1/review HTTP/1.1\r\nHost: a\r\nContent-Length: 8000000\r\n\r\n{:60000}",
        ""
    );
    abandon("2,000 stop in a movie", 2000, |connection, _| _ = connection.write(&upload));

    let (server, _unread) = Server::with_unread_log(&mut serve(""));
    let url = format!("http://{}/v1/boards/{}", server.address, "1".repeat(500));
    let mut load = wrk(&url, 16, SECONDS);
    row("nobody reads the log", &server, || _ = load.output().unwrap());
    assert!(server.metric("log_lines_dropped_total") > 0);
    #[cfg(unix)]
    {
        let (mut server, asked) = (server, Instant::now());
        server.terminate();
        assert!(server.exit_status().success());
        println!("\nWith that log, SIGTERM takes {:.1} s.", asked.elapsed().as_secs_f64());
    }
}
