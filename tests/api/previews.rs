//! The pages outside the API: a link's tags and card, redirects, and errors for a browser.
//! `tests/site/page.test.js` compares every view's preview with its page.

use crate::support::{Reply, Server, deep_search, escaped, hard_board};

const BROWSER: [&str; 2] = ["Accept: text/html,*/*;q=0.8", "Sec-Fetch-Mode: navigate"];

fn tag(page: &Reply, name: &str) -> String {
    let rest = page.text().split_once(&format!("property=\"og:{name}\" content=\"")).expect(name).1;
    rest.split_once('"').unwrap().0.replace("&amp;", "&")
}

#[test]
fn a_link_has_its_address_its_words_and_a_card_of_the_declared_size() {
    const BASE: &str = "https://example.org/cookies";
    let (server, mut cards) = (Server::with(&format!("--public-url {BASE}/")), Vec::new());
    let long = format!("/watch?board=HFD/COH&plan={}", "R0".repeat(101));
    for (link, title, described, pictured) in [
        ("/", "Know every board before it comes", "When to press Start", "A row of cookies"),
        (
            "/route?menu_count=0x78&fbclid=x",
            "Route sheet: count 120",
            "Round 1 at medium speed. It takes",
            "HCHC/CHCH",
        ),
        ("/solve?menu_count=1", "Solve: count 1", "R1 R3 clears it in 2 shifts", "plan R1 R3."),
        ("/solve?board=hf,ff", "Solve: board HF/FF", "No plan: the heart", "The board HF/FF"),
        ("/solve?board=HH", "Solve: board HH", "It clears with no shift", "The board HH."),
        ("/solve?menu_count=1&round=10", "Solve: count 1, round 10", "clears it", "with the plan"),
        (&long, "Step through: board HFD/COH", "R0 R0 … The plan", "R0 …"),
        ("/play?menu_count=1&plan=R1+R3", "Play: count 1", "R1 R3 clears it", "FCFC/CFCF"),
        // The API refuses this plan, so the page shows no board.
        ("/watch?menu_count=1&plan=R6", "Step through", "The plan, one", "A row of cookies"),
    ] {
        let page = server.get(link);
        let [found, description, alt] =
            ["title", "description", "image:alt"].map(|it| tag(&page, it));
        assert!(
            found == title && description.contains(described) && alt.contains(pictured),
            "{link}: {found}, {description}, {alt}"
        );
        assert_eq!(tag(&page, "url"), format!("{BASE}{link}"));
        let card = server.get(tag(&page, "image").strip_prefix(BASE).unwrap());
        assert_eq!(card.header("content-type"), Some(&*tag(&page, "image:type")));
        let reader = png::Decoder::new(std::io::Cursor::new(&card.body)).read_info().unwrap();
        assert_eq!(reader.info().size(), (1200, 630));
        assert_eq!(["image:width", "image:height"].map(|it| tag(&page, it)), ["1200", "630"]);
        assert!(!cards.contains(&card.body), "{link}");
        cards.push(card.body.clone());
    }
    let detail = server.get("/routes.png").problem(404, "not_found", None);
    assert!(detail.ends_with(&format!("; {BASE}/docs lists the paths")), "{detail}");
}

#[test]
fn a_search_that_is_slow_or_refused_leaves_out_the_plan_and_is_not_kept() {
    let flags =
        "--public-url https://example.org --page-max-age 9 --search-threads 1 --search-queue 0";
    let server = Server::with(flags);
    let has_only_the_board = |page: Reply, board: &str| {
        assert_eq!((page.status, page.header("cache-control")), (200, Some("no-store")));
        assert_eq!(tag(&page, "description"), "The best plan for any board.");
        assert_eq!(tag(&page, "image:alt"), format!("The board {board}."));
    };
    let slow = deep_search(1).replace("/v1", "");
    has_only_the_board(server.request("GET", &slow, &BROWSER, b""), &hard_board(1));
    server.await_metric("searches_running", 0);

    let _blocker = server.begin(&deep_search(2));
    server.await_metric("searches_running", 1);
    let dead = server.json("/v1/boards/61?round=2");
    has_only_the_board(server.get("/solve?menu_count=61&round=2"), crate::text(&dead["board"]));
    let card = server.get("/solve.png?menu_count=61&round=2");
    assert_eq!((card.status, card.header("cache-control")), (200, Some("no-store")));
    for url in ["/solve?menu_count=1", "/solve.png?menu_count=1"] {
        assert_eq!(server.get(url).header("cache-control"), Some("public, max-age=9"));
    }
}

#[test]
fn a_page_that_rests_on_its_headers_is_never_kept() {
    let server = Server::with("--page-max-age 9");
    for (headers, base) in [
        ("Host: one.example", "http://one.example"),
        ("Host: a:81\r\nX-Forwarded-Proto: https\r\nX-Forwarded-Prefix: /b/", "https://a:81/b"),
    ] {
        let mut connection = server.connect();
        connection.write(format!("GET /aim?menu_count=1 HTTP/1.1\r\n{headers}\r\n\r\n")).unwrap();
        let page = connection.receive().unwrap();
        assert_eq!(page.header("cache-control"), Some("no-store"));
        assert_eq!(tag(&page, "image"), format!("{base}/aim.png?menu_count=1"));
    }
    let first = server.get("/?menu_count=1");
    assert_eq!(first.header("cache-control"), Some("public, max-age=9"));
    assert_eq!(tag(&first, "image"), "./start.png");
}

#[test]
fn a_visitors_text_is_never_markup_or_a_previews_words() {
    let (server, markup) = (Server::shared(), "\"><script>alert(1)</script>");
    let prefix = format!("X-Forwarded-Prefix: /{markup}");
    for name in ["board", "plan", "state", "sheet", "menu_count", "speed", "steer", "other"] {
        let url = format!("/watch?{name}={}&round=2", escaped(markup));
        let page = server.request("GET", &url, &[&prefix], b"");
        assert!(page.status == 200 && !page.text().contains("<script>"), "{name}");
        for words in ["title", "description", "image:alt"] {
            assert!(!tag(&page, words).contains("alert"), "{name}");
        }
    }
}

#[test]
fn outside_the_api_a_browser_gets_errors_as_pages_with_a_way_home() {
    let server = Server::with("--panic-drill --max-url-bytes 64");
    let long = format!("/route?plan={}", "R0".repeat(40));
    for (method, url, status, home) in [
        ("GET", "/sheet", 404, "./"),
        ("GET", "/a/b/c", 404, "../../"),
        ("GET", "/docs/none", 404, "../"),
        ("POST", "/route", 405, "./"),
        ("GET", &long, 414, "./"),
        ("GET", "/drill/panic", 500, "../"),
    ] {
        let page = server.request(method, url, &BROWSER, b"");
        let expected = (status, Some("text/html; charset=utf-8"), Some("no-store"));
        assert_eq!(
            (page.status, page.header("content-type"), page.header("cache-control")),
            expected
        );
        assert!(page.text().contains(&format!("<a href=\"{home}\">Go to the first page")), "{url}");
        let problem = server.request(method, url, &["Accept: */*"], b"");
        assert_eq!(problem.header("content-type"), Some("application/problem+json"));
    }
    server.request("GET", "/v1/none", &BROWSER, b"").problem(404, "not_found", None);
    let moved = server.get("/route/?menu_count=120");
    assert_eq!((moved.status, moved.header("location")), (308, Some("../route?menu_count=120")));
}

#[path = "../../src/api/resources/previews/defaults.rs"]
mod defaults;

#[test]
fn the_defaults_are_the_sites() {
    let script = include_str!("../../site/js/links.js");
    for (name, value) in defaults::DEFAULTS {
        assert!(script.contains(&format!("\n  {name}: \"{value}\",\n")), "{name}");
    }
}
