//! The tags that a chat reads from a link to the site.

use crate::support::{Server, escaped};

fn tag(html: &str, name: &str) -> String {
    let rest = html.split_once(&format!("property=\"og:{name}\" content=\"")).expect(name).1;
    rest.split_once('"').unwrap().0.replace("&amp;", "&")
}

#[test]
fn each_view_has_a_title_a_description_and_a_picture_without_a_search() {
    const BASE: &str = "https://example.org/cookies";
    let server = Server::with(&format!("--public-url {BASE}/"));
    let hard = "HFDCOHF/DOCFHFH/CHFODHF/FDHHCOF/OFCDFHH/HCOFHDF/FHDHFCO";
    for (link, title, described, pictured) in [
        ("/", "Know every board before it comes", "When to press Start", "read"),
        (
            "/route?menu_count=0x78&steer=safe&last_round=10&fbclid=x",
            "Route sheet: count 120",
            "Rounds 1 to 10 at medium",
            "HCHC/CHCH",
        ),
        (
            "/route?state=1AQEBXgUAAAAAAMwU&plan=L0+L2",
            "Route sheet: stage 1-1",
            "Round 1",
            "FCFC/CFCF",
        ),
        ("/solve?menu_count=1", "Solve: count 1", "R1 R3 clears it in 2 shifts", "solve"),
        ("/solve?board=hf,ff", "Solve: board HF/FF", "No plan: the heart", "solve"),
        (
            &format!("/solve?board={hard}&effort=deep"),
            &format!("Solve: board {hard}"),
            "The best plan",
            hard,
        ),
        (
            "/watch?menu_count=1&plan=l0+l2&step=1",
            "Step through: count 1",
            "The plan: L0 L2.",
            "plan=L0L2",
        ),
        ("/play?menu_count=1&plan=R6", "Play: count 1", "Try it yourself", "read"),
        (
            "/follow?round=4&stage=3&board=FDCHD/DFHD.",
            "Follow a run: stage 4-3",
            "Round 4",
            "DFHD.",
        ),
        ("/counts?round=3&speed=high", "When to press Start", "Round 3 at high speed", "read"),
    ] {
        let page = server.get(link);
        let [found, description, image] =
            ["title", "description", "image"].map(|it| tag(page.text(), it));
        assert!(
            found == title && description.contains(described) && image.contains(pictured),
            "{link}: {found}, {description}, {image}"
        );
        assert_eq!(
            server.get(image.strip_prefix(BASE).unwrap()).header("content-type"),
            Some("image/png")
        );
    }
    assert_eq!(server.metric("searches_started_total"), 0);
    server.get("/routes").problem(404, "not_found", None);
}

#[test]
fn a_page_that_rests_on_the_host_header_is_never_kept() {
    let server = Server::shared();
    for host in ["one.example", "other.example:81"] {
        let mut connection = server.connect();
        connection
            .write(format!("GET /aim?menu_count=1 HTTP/1.1\r\nHost: {host}\r\n\r\n"))
            .unwrap();
        let page = connection.receive().unwrap();
        assert_eq!(page.header("cache-control"), Some("no-store"));
        assert!(tag(page.text(), "image").starts_with(&format!("http://{host}/v1/")));
    }
    assert!(tag(server.get("/").text(), "image").starts_with("/v1/"));
}

#[test]
fn no_text_of_a_visitors_reaches_the_page() {
    let (server, markup) = (Server::shared(), escaped("\"><script>alert(1)</script>"));
    for name in ["board", "plan", "state", "trail", "menu_count", "speed", "steer", "other"] {
        let page = server.get(&format!("/watch?{name}={markup}&round=2"));
        assert!(page.status == 200 && !page.text().contains("alert"), "{name}");
    }
}
