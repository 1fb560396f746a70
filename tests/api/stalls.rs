//! No client, and no reader of the log, can hold up the others. `benches/http` times the same.

#[cfg(unix)]
use std::{
    io::{BufRead, BufReader, Write},
    os::unix::net::UnixStream,
    process::{Child, Command},
};

use crate::support::{
    Connection, Server, deep_search, eventually, hard_board, long_pad_input, serve,
};

const MIB: u64 = 1 << 20;

fn reads_whole_pad_input(server: &Server, number: usize) {
    let reply = server.get(&long_pad_input(number));
    assert_eq!((reply.status, reply.text().lines().count()), (200, 90_001 + number));
}

/// The head of a request with a body of `length`, and the first `sent` bytes of that.
fn upload(length: usize, sent: usize) -> String {
    let start = r#"{"menu_count": 1}"#;
    format!("POST /v1/solve HTTP/1.1\r\nHost: a\r\nContent-Length: {length}\r\n\r\n{start:sent$}")
}

#[test]
fn only_look_ups_stay_on_the_connections_threads() {
    let server = Server::with("--reply-cache-bytes 0");
    let is_costly = |url: &str| {
        let before = server.metric("costly_requests_total");
        assert_eq!(server.get(url).status, 200, "{url}");
        let counted = server.metric("costly_requests_total") - before;
        assert!(counted <= 1, "{url} counts once, however many steps it takes");
        counted == 1
    };
    for url in [
        "/healthz",
        "/metrics",
        "/v1/boards/7",
        "/v1/solve?menu_count=1&round=10",
        "/v1/simulate?menu_count=1&plan=R0+R2",
    ] {
        assert!(!is_costly(url), "{url}");
    }
    let search = "/v1/solve?board=DDF/FYH/HFY";
    for url in [
        &long_pad_input(0),
        "/v1/simulate?board=HF/FH&plan=W90000",
        &format!("/v1/simulate?board=HFD/FDH&plan={}", "B".repeat(200)),
        &format!("/v1/simulate?board=HF/FH&plan={}", "+".repeat(2000)),
        "/v1/route?menu_count=1&last_round=10",
        "/v1/boards",
        "/docs/swagger-ui.css",
        search,
        search,
    ] {
        assert!(is_costly(url), "{url}");
    }
}

#[test]
fn unread_replies_stay_within_their_budget() {
    let server = Server::with(&format!("--buffer-bytes {} --reply-threads 1", 24 * MIB));
    let mut deaf: Vec<_> = (0..40).map(|number| server.begin(&long_pad_input(number))).collect();
    eventually("every reply is made", || {
        // Half of the budget is for replies, and the one that passes it is already made.
        assert!(server.metric("buffer_bytes") < 14 * MIB);
        server.metric("connections_evicted_total") >= 30
    });
    reads_whole_pad_input(&server, 40);
    let whole = deaf.iter_mut().filter_map(|connection| connection.receive().ok()).count();
    assert!((1..=10).contains(&whole), "{whole}");
    server.await_metric("buffer_bytes", 0);
}

#[test]
fn what_is_larger_than_the_whole_budget_passes_alone() {
    let server = Server::with("--buffer-bytes 0");
    (0..2).for_each(|number| reads_whole_pad_input(&server, number));
    let body = format!(r#"{{"menu_count": 1{}}}"#, " ".repeat(60_000));
    assert_eq!(server.post("/v1/solve", body).status, 200);
    assert_eq!(server.metric("connections_evicted_total"), 0);
}

#[test]
fn stalled_uploads_and_long_heads_make_way() {
    let cookie = format!("Cookie: {}", "x".repeat(60_000));
    let upload = upload(60_000, 20_000);
    let head = format!("GET /healthz HTTP/1.1\r\nHost: a\r\n{cookie}");
    let body = format!(r#"{{"menu_count": 1{}}}"#, " ".repeat(60_000));
    for (stalling, headers, body) in [(upload, &[][..], &*body), (head, &[&*cookie], "")] {
        let server = Server::with("--buffer-bytes 400000 --header-timeout 999 --body-timeout 999");
        let mut stalled = server.connect();
        stalled.write(stalling).unwrap();
        eventually("it holds its room", || server.metric("buffer_bytes") >= 60_000);
        let url = if body.is_empty() { "/v1/solve?menu_count=1" } else { "/v1/solve" };
        eventually("a newcomer is served", || {
            let mut newcomer = server.connect();
            let sent = newcomer.send("POST", url, headers, body.as_bytes());
            sent.and_then(|()| newcomer.receive()).is_ok_and(|reply| reply.status == 200)
        });
        assert!(stalled.is_closed());
    }
}

#[test]
fn a_body_holds_room_only_until_it_is_read() {
    let server = Server::with("--search-threads 1 --body-timeout 999");
    let chunked = |url: &str, body: &str| {
        let (mut connection, length) = (server.connect(), body.len());
        let head = format!("POST {url} HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n");
        connection.write(format!("{head}{length:x}\r\n{body}\r\n0\r\n\r\n")).unwrap();
        connection
    };
    for lines in [1, 3_000] {
        let url = |seed| format!("/v1/review?effort=deep&board={}", hard_board(seed));
        let movie = "|0|........|||\n".repeat(lines);
        let reviews = Vec::from_iter((0..9).map(|seed| chunked(&url(seed), &movie)));
        eventually("they wait for their searches", || server.metric("searches_waiting") >= 7);
        server.await_metric("buffer_bytes", 0);
        let next = format!("{:20000}", r#"{"menu_count": 1}"#);
        assert_eq!(chunked("/v1/solve", &next).receive().unwrap().status, 200);
        drop(reviews);
        server.await_metric("searches_waiting", 0);
    }
}

#[test]
fn an_upload_that_waits_for_room_has_not_stalled() {
    let flags = "--max-connections 3 --buffer-bytes 0 --max-body-bytes 9999999 --body-timeout 999";
    let (server, piece) = (Server::with(flags), " ".repeat(17_000));
    let [mut slow, mut waiting] = [(); 2].map(|()| server.connect());
    slow.write(upload(100 * piece.len(), piece.len())).unwrap();
    eventually("it holds its room", || server.metric("buffer_bytes") > 0);
    waiting.write(upload(20_000, 20_000)).unwrap();
    // Each newcomer needs the place of whoever has stalled longest.
    let mut idlers = Vec::new();
    for sent in 1..100 {
        idlers.extend((sent % 30 == 0).then(|| server.connect()));
        // On a busy machine it may stall after all, and be closed.
        let _ = slow.write(&piece);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_eq!(waiting.receive().unwrap().status, 200);
}

#[test]
fn a_full_house_closes_the_longest_idle_and_never_one_that_waits() {
    let server = Server::with("--max-connections 4 --header-timeout 1000");
    let _searching = server.begin(&deep_search(1));
    server.await_metric("searches_running", 1);
    let [mut used, mut silent, mut dripping] = [(); 3].map(|()| server.connect());
    let metrics =
        |connection: &mut Connection| connection.get("/metrics").unwrap().text().to_owned();
    assert_eq!(dripping.get("/healthz").unwrap().status, 200);
    dripping.write("GET /healthz HTTP/1.1\r\nHost: a\r\n").unwrap();
    std::thread::sleep(std::time::Duration::from_millis(20));
    assert!(metrics(&mut used).contains("yoshis_cookie_connections 4\n"));

    let mut newcomers = Vec::new();
    for idlest in [&mut silent, &mut dripping] {
        newcomers.push(server.begin("/healthz"));
        assert_eq!(newcomers.last_mut().unwrap().receive().unwrap().status, 200);
        assert!(idlest.is_closed());
    }
    assert!(metrics(&mut used).contains("yoshis_cookie_searches_cancelled_total 0\n"));
}

#[test]
fn long_searches_cannot_take_every_connection() {
    for most in [2, 5, 64] {
        let server = Server::with(&format!("--max-connections {most} --header-timeout 1000"));
        let _waiting: Vec<_> = (0..most).map(|_| server.begin(&deep_search(1))).collect();
        server.logged("status=503");
        for url in ["/healthz", "/metrics", "/v1/game", "/", "/v1/solve?board=DDF/FYH/HFY"] {
            let reply = server.request("GET", url, &["Accept-Encoding: gzip"], b"");
            assert_eq!(reply.status, 200, "{url} with {most}");
        }
        server.get(&deep_search(2)).problem(503, "busy", None);
    }
    let refusal = serve("--max-connections 1").output().unwrap();
    assert_eq!(refusal.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("--max-connections"));
}

#[test]
fn clients_that_never_pause_make_way_for_a_new_one() {
    let server = Server::with("--max-connections 2 --header-timeout 1000");
    let mut busy = [(); 2].map(|()| server.connect());
    let mut newcomer = server.begin("/healthz");
    // On a busy machine one may stall after all, and be closed without a reply.
    let is_closed = |it: &mut Connection| {
        it.get("/v1/boards/1").map_or(true, |reply| reply.header("connection") == Some("close"))
    };
    eventually("a busy client is closed", || busy.iter_mut().any(is_closed));
    assert_eq!(newcomer.receive().unwrap().status, 200);
}

#[test]
fn pipelined_requests_are_answered_in_order() {
    let server = Server::start();
    let urls = ["/v1/boards/1", &long_pad_input(0), "/v1/game", "/v1/boards/2"].repeat(3).join(" ");
    let mut connection = server.connect();
    let requests = urls.split(' ').map(|url| format!("GET {url} HTTP/1.1\r\nHost: a\r\n\r\n"));
    connection.write(requests.collect::<String>()).unwrap();
    for url in urls.split(' ') {
        assert!(connection.receive().unwrap().body == server.get(url).body, "{url}");
    }
}

/// Logs more than a pipe and the log's buffer hold together.
fn flood_the_log(server: &Server) {
    let (mut connection, url) = (server.connect(), format!("/v1/boards/{}", "1".repeat(600)));
    for _ in 0..6000 {
        assert_eq!(connection.get(&url).unwrap().status, 200);
    }
    assert!(server.metric("log_lines_dropped_total") > 0);
}

/// Starts `command` with both of its outputs on `socket`, as journald does.
#[cfg(unix)]
fn writing_to(socket: UnixStream, command: &mut Command) -> Child {
    let [stdout, stderr] = [socket.try_clone().unwrap(), socket].map(std::os::fd::OwnedFd::from);
    command.stdout(stdout).stderr(stderr).spawn().unwrap()
}

#[cfg(unix)]
#[test]
fn a_log_that_nobody_reads_stops_neither_requests_nor_panics_nor_sigterm() {
    let ((journal, socket), mut first) = (UnixStream::pair().unwrap(), String::new());
    let process = writing_to(socket, &mut serve("--workers 1 --panic-drill"));
    BufReader::new(&journal).read_line(&mut first).unwrap();
    let mut server = Server::announced(process, first.trim_end().to_owned());
    flood_the_log(&server);
    assert_eq!(server.get("/drill/panic").status, 500);
    server.terminate();
    assert!(server.exit_status().success());
}

#[cfg(unix)]
#[test]
fn a_log_that_nobody_reads_cannot_hold_up_a_failed_start() {
    let (_journal, mut socket) = UnixStream::pair().unwrap();
    socket.set_nonblocking(true).unwrap();
    while socket.write(&[b'\n'; 4096]).is_ok() {}
    socket.set_nonblocking(false).unwrap();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let process = writing_to(socket, crate::support::program().args(["--bind", &address]));
    let mut server = Server::announced(process, format!("http://{address}"));
    assert_eq!(server.exit_status().code(), Some(1));
}

#[test]
fn a_log_that_is_read_again_tells_of_its_gap() {
    let (server, lines) = Server::with_unread_log(&mut serve(""));
    flood_the_log(&server);
    server.read_log(lines);
    assert!(server.logged("has a gap").contains("lines="));
}

#[test]
fn a_closed_log_counts_its_lines() {
    let (server, lines) = Server::with_unread_log(&mut serve(""));
    drop(lines);
    eventually("lines are counted", || server.metric("log_lines_dropped_total") > 2);
}
