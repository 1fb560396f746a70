//! Requests a second on one core, beside nginx serving the same bytes as a file.

use std::fs;
use std::process::Child;

use crate::support::{Server, escaped};
use crate::tools::{Nginx, cpu_seconds, percentile, pin, verdict, wrk};

const CONNECTIONS: u32 = 64;
const SECONDS: u32 = 2;
/// The servers take turns, so that a noisy moment does not fall on one alone.
const TURNS: usize = 3;

/// Requests a second, and the server's processor time for each in microseconds.
fn measure(server: &Child, url: &str) -> (f64, f64) {
    let before = cpu_seconds(server);
    let output = wrk(url, CONNECTIONS, SECONDS).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(!report.contains("Non-2xx") && !report.contains("Socket errors"), "{report}");
    let rate = report.lines().find_map(|line| line.strip_prefix("Requests/sec:"));
    let rate: f64 = rate.expect("wrk is on the PATH").trim().parse().unwrap();
    (rate, (cpu_seconds(server) - before) * 1e6 / (rate * f64::from(SECONDS)))
}

/// Each request's name, its URL, and the share of nginx's rate that it should reach.
fn cases(server: &Server) -> Vec<(String, String, f64)> {
    let mut cases = vec![("board look-up".to_owned(), "/v1/boards/1".to_owned(), 0.8)];
    for (size, start) in [("4x4", "menu_count=1"), ("6x6", "menu_count=1&round=10")] {
        let solve = format!("/v1/solve?{start}");
        let plan = escaped(server.json(&solve)["plan"].as_str().expect("the board is not dead"));
        cases.push((format!("book solve, {size}"), solve, 0.8));
        cases.push((format!("simulate, {size}"), format!("/v1/simulate?{start}&plan={plan}"), 0.5));
    }
    cases
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let nginx = Nginx::serve(folder.path());
    let service = Server::with("--workers 1 --log-level warn");
    let uncached = Server::with("--workers 1 --log-level warn --reply-cache-bytes 0");
    [&nginx.process, &service.process, &uncached.process].into_iter().for_each(pin);

    println!("Requests a second (processor time for each), the median of {TURNS} turns.\n");
    println!("| request | bytes | target | nginx | reply cache | ratio | no reply cache | ratio |");
    println!("|---|--:|--:|--:|--:|---|--:|---|");
    for (index, (name, url, target)) in cases(&service).into_iter().enumerate() {
        let body = service.get(&url).body;
        fs::write(folder.path().join(index.to_string()), &body).unwrap();
        let servers = [
            (&nginx.process, format!("http://{}/{index}", nginx.address)),
            (&service.process, format!("http://{}{url}", service.address)),
            (&uncached.process, format!("http://{}{url}", uncached.address)),
        ];
        let turns = [(); TURNS].map(|()| servers.each_ref().map(|it| measure(it.0, &it.1)));
        let [file, kept, fresh] = [0, 1, 2].map(|server| {
            let (rates, micros) = turns.iter().map(|turn| turn[server]).unzip();
            (percentile(rates, 50), percentile(micros, 50))
        });
        let cell = |(rate, micros): (f64, f64)| format!("{rate:.0} ({micros:.1} µs)");
        let [kept, fresh] = [kept, fresh].map(|it| {
            let ratio = it.0 / file.0;
            format!("{} | {ratio:.2}: {}", cell(it), verdict(ratio >= target))
        });
        println!("| {name} | {} | {target} | {} | {kept} | {fresh} |", body.len(), cell(file));
    }
}
