//! The pool of searches. A deep search of a 7x7 board stands for one that takes long.

use crate::support::{Server, deep_search, hard_board};

#[test]
fn a_full_queue_refuses_long_searches_and_nothing_else() {
    let server = Server::with("--search-threads 1 --search-queue 1");
    let clients = [1, 2].map(|seed| server.begin(&deep_search(seed)));
    server.await_metric("searches_waiting", 1);

    let steered = "/v1/route?menu_count=1&objective=frames&steer=hurry";
    for url in [&deep_search(3), "/v1/routes?steer=cues", steered] {
        let refusal = server.get(url);
        refusal.problem(503, "busy", None);
        assert!(refusal.header("retry-after").unwrap().parse::<u32>().unwrap() > 0);
    }
    let look_ups = [
        "/healthz",
        "/v1/boards",
        "/v1/solve?menu_count=1&round=9",
        "/v1/solve?board=HF/FF",
        "/v1/route?menu_count=1",
    ];
    let short_searches = [
        "/v1/solve?board=DDF/FYH/HFY&effort=deep&alternatives=3",
        "/v1/solve?board=HFH/FHD/HFH&incoming=use",
        &format!("/v1/solve?board={}&effort=quick", hard_board(1)),
        "/v1/moves?menu_count=1",
        "/v1/routes",
        "/v1/identify?board=FCFC/CFCF/..../....&board=.../.../...",
        "/v1/identify?round=4&stage=3&board=FDCHD/DFHDH/...../...../.....",
    ];
    for url in look_ups.into_iter().chain(short_searches) {
        assert_eq!(server.get(url).status, 200, "{url}");
    }
    assert_eq!(server.metric("searches_refused_total"), 3);

    drop(clients);
    server.await_metric("searches_waiting", 0);
    server.await_metric("searches_running", 0);
    assert_eq!(server.get(steered).status, 200);
}

#[test]
fn retry_after_grows_with_the_queue() {
    let retry_after = |queue: u64| {
        let server = Server::with(&format!("--search-threads 1 --search-queue {queue}"));
        let _clients = Vec::from_iter((0..=queue).map(|seed| server.begin(&deep_search(seed))));
        server.await_metric("searches_waiting", queue);
        let refusal = server.get(&deep_search(99));
        refusal.header("retry-after").unwrap().parse::<u64>().unwrap()
    };
    assert_eq!([1, 7].map(retry_after), [4, 16]);
}

#[test]
fn a_search_that_nobody_waits_for_stops() {
    let server = Server::with("--search-threads 1");
    let running = server.begin(&deep_search(1));
    server.await_metric("searches_running", 1);
    let waiting = server.begin(&deep_search(2));
    server.await_metric("searches_waiting", 1);

    drop(waiting);
    server.await_metric("searches_waiting", 0);
    drop(running);
    server.await_metric("searches_running", 0);
    assert_eq!(
        (server.metric("searches_started_total"), server.metric("searches_cancelled_total")),
        (1, 1)
    );
    assert_eq!(server.metric("search_cache_bytes"), 0);
}

#[test]
fn equal_searches_share_one_that_outlives_its_first_client() {
    let server = Server::with("--search-threads 1 --search-queue 1");
    let blocker = server.begin(&deep_search(1));
    server.await_metric("searches_running", 1);
    let url = format!("/v1/solve?board={}", hard_board(2));
    let first = server.begin(&url);
    server.await_metric("searches_waiting", 1);
    let mut others: Vec<_> = (0..5).map(|_| server.begin(&url)).collect();
    server.await_metric("searches_shared_total", 5);

    drop((first, blocker));
    let replies: Vec<_> = others.iter_mut().map(|it| it.receive().unwrap().json()).collect();
    assert!(replies.iter().all(|reply| *reply == replies[0] && reply["outcome"] == "cleared"));
    assert_eq!(server.metric("searches_started_total"), 2);
}
