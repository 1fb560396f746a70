//! Requests a second on one core, beside nginx serving the same bytes as a file.

use std::fs::{self, File};
use std::path::Path;
use std::process::Child;

use crate::support::{Server, escaped, eventually, serve};
use crate::tools::{Nginx, cpu_seconds, percentile, pin, wrk};

const CONNECTIONS: u32 = 64;
const SECONDS: u32 = 1;
/// The servers take turns, so that a noisy moment does not fall on one alone.
const TURNS: usize = 3;

struct Case {
    name: &'static str,
    url: String,
    headers: &'static [&'static str],
}

/// Requests a second, and the server's processor time for each in microseconds.
fn measure(server: &Child, url: &str, headers: &[&str]) -> (f64, f64) {
    let before = cpu_seconds(server);
    let mut load = wrk(url, CONNECTIONS, SECONDS);
    load.args(headers.iter().flat_map(|header| ["--header", header]));
    let report = String::from_utf8(load.output().unwrap().stdout).unwrap();
    assert!(!report.contains("Non-2xx") && !report.contains("Socket errors"), "{report}");
    let rate = report.lines().find_map(|line| line.strip_prefix("Requests/sec:"));
    let count = report.lines().find_map(|line| Some(line.split_once(" requests in ")?.0));
    let [rate, count] =
        [rate, count].map(|it| it.expect("wrk is on the PATH").trim().parse::<f64>().unwrap());
    (rate, (cpu_seconds(server) - before) * 1e6 / count)
}

fn cases(server: &Server) -> [Case; 6] {
    let case = |name, url| Case { name, url, headers: &[] };
    let (small, large) = ("menu_count=1", "menu_count=1&round=10");
    let solve = |start| format!("/v1/solve?{start}");
    let simulate = |start| {
        let plan = escaped(server.json(&solve(start))["plan"].as_str().expect("it is not dead"));
        format!("/v1/simulate?{start}&plan={plan}")
    };
    [
        case("board look-up", "/v1/boards/1".to_owned()),
        case("book solve, 4x4", solve(small)),
        case("book solve, 6x6", solve(large)),
        case("simulate, 4x4", simulate(small)),
        case("simulate, 6x6", simulate(large)),
        Case {
            headers: &["Accept-Encoding: gzip"],
            ..case("the same, accepting gzip", simulate(large))
        },
    ]
}

/// One worker, whose log goes to a file as nginx's does.
fn service(log: &Path, flags: &str) -> Server {
    let mut command = serve(&format!("--workers 1 {flags}"));
    let process = command.stderr(File::create(log).unwrap()).spawn().unwrap();
    let first_line = || Some(fs::read_to_string(log).unwrap().split_once('\n')?.0.to_owned());
    eventually("the server listens", || first_line().is_some());
    Server::announced(process, first_line().unwrap())
}

fn compare(is_logged: bool, wanted: fn(&Case) -> bool) {
    let folder = tempfile::tempdir().unwrap();
    let nginx = Nginx::serve(folder.path(), if is_logged { "access.log" } else { "off" });
    let level = if is_logged { "info" } else { "warn" };
    let [kept, fresh] = [("kept", ""), ("fresh", "--reply-cache-bytes 0")].map(|(name, flags)| {
        service(&folder.path().join(name), &format!("--log-level {level} {flags}"))
    });
    [&nginx.process, &kept.process, &fresh.process].into_iter().for_each(pin);

    println!(
        "Requests a second (share of nginx's; processor time), the median of {TURNS} turns.\n"
    );
    println!("| request | bytes | nginx | from the reply cache | with no reply cache |");
    println!("|---|--:|--:|--:|--:|");
    for (index, case) in cases(&kept).into_iter().filter(wanted).enumerate() {
        let Case { name, url, headers } = case;
        let body = kept.request("GET", &url, headers, b"").body;
        fs::write(folder.path().join(index.to_string()), &body).unwrap();
        let servers = [
            (&nginx.process, format!("http://{}/{index}", nginx.address)),
            (&kept.process, format!("http://{}{url}", kept.address)),
            (&fresh.process, format!("http://{}{url}", fresh.address)),
        ];
        let turns =
            [(); TURNS].map(|()| servers.each_ref().map(|it| measure(it.0, &it.1, headers)));
        let figures = [0, 1, 2].map(|server| {
            let (rates, micros) = turns.iter().map(|turn| turn[server]).unzip();
            (percentile(rates, 50), percentile(micros, 50))
        });
        let share = |rate: f64| rate / figures[0].0;
        let cells = figures.map(|(rate, micros)| {
            format!("{:.0} ({:.2}; {micros:.1} µs)", (rate / 100.0).round() * 100.0, share(rate))
        });
        println!("| {name} | {} | {} |", body.len(), cells.join(" | "));
    }
    assert_eq!(kept.metric("log_lines_dropped_total") + fresh.metric("log_lines_dropped_total"), 0);
}

pub fn unlogged() {
    compare(false, |_| true);
}

/// Both servers write a line for each request.
pub fn logged() {
    compare(true, |case| case.name == "board look-up");
}
