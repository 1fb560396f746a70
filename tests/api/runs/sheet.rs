//! A caller's own route, by `sheet` and by `plan`.

use serde_json::{Value, json};

use super::runner::Runner;
use crate::support::{Reply, Server, escaped};
use crate::{assert_has, assert_same, list, number, text};

const TWO_STAGES: &str = "1-1 R1 R3\n1-2 U2 (row appears) D1 R0\n";

/// Posts a form, as a community site would.
fn score(server: &Server, query: &str, sheet: &str) -> Reply {
    let form = format!("{query}&sheet={}", escaped(sheet));
    server.request("POST", "/v1/route", &[], form.as_bytes())
}

fn cued_plans(route: &Value) -> Vec<&str> {
    list(&route["stages"]).iter().filter_map(|it| it["cued_plan"].as_str()).collect()
}

fn with_plans(query: &str, plans: &[&str]) -> String {
    let plans = plans.iter().map(|it| format!("&plan={}", escaped(it)));
    format!("/v1/route?{query}{}", String::from_iter(plans))
}

fn assert_pastes_back(server: &Server, query: &str, last_round: u8) {
    let url = format!("/v1/route?{query}&last_round={last_round}");
    let ours = server.json(&url);
    for format in ["text", "csv"] {
        let pasted =
            score(server, query, server.get(&format!("{url}&format={format}")).text()).json();
        assert_same(
            &pasted,
            &ours,
            &["blocked_at", "frames", "chance", "cue_count", "plan_window"],
        );
        assert_eq!(
            pasted["lost_frames"],
            json!((ours["complete"] == true).then_some(0)),
            "{query}"
        );
        assert_eq!(list(&pasted["stages"]).len(), list(&ours["stages"]).len());
        for (pasted, ours) in list(&pasted["stages"]).iter().zip(list(&ours["stages"])) {
            assert_same(pasted, ours, &["state", "cued_plan", "frames", "chance", "paced_plan"]);
        }
    }
}

#[test]
fn our_own_text_and_csv_give_the_same_route() {
    let server = Server::shared();
    assert_pastes_back(&server, "menu_count=120&steer=safe", 10);
    assert_pastes_back(&server, "menu_count=7&margin=0&think=35", 2);
    assert_pastes_back(&server, "menu_count=85&steer=cues&objective=frames&pace=30", 2);
    assert_pastes_back(&server, "menu_count=49&steer=hurry", 2);
    assert_pastes_back(&server, "menu_count=1&round=11&incoming=use&effort=quick", 11);
    // This route is blocked by a dead board.
    assert_pastes_back(&server, "menu_count=1", 4);
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let server = Server::shared();
    let clean = score(&server, "menu_count=120", TWO_STAGES).json();
    assert_eq!(cued_plans(&clean)[..2], ["R1 R3", "U2 (row appears) D1 R0"]);
    assert_has(&clean, json!({"complete": true, "last_round": 1}));
    for saved in [
        "\u{FEFF}My route for Round 1\r\n\r\n1-1 r1 r3\r\n\r\n1-2 u2 (ROW APPEARS) d1 r0\r\n",
        "R1 any%\nRound 1\nStage 1–1: R1, R3\n# the hard one\n01-02. U2 (row appears) D1 R0",
        "2026-01-03, plan\n1-10 is hard\n1-1,R1 R3\n  # use R2\nNext\n1-2,U2 (row appears) D1 R0",
        "Plan,,\nround,stage,plan\n1,1,R1 R3\nround,stage,plan\n,2,U2 (row appears) D1 R0\nTotal,,",
        "Count 120\rR1R3\rU2(row appears)D1R0",
        "```\n1-1\tR1 R3\n1-2\tU2 (row appears) D1 R0\n```",
        "sep=;\n\"My plan\";;\nRound;Stage;Cued plan\n1.0;1;\"R1 R3\"\n;;\n1;2;U2 (row appears) D1 R0",
        "stage,plan,note\n1-1,\"R1, R3\",\"easy,\nreally\"\n1-2,U2 (row appears) D1 R0,",
    ] {
        assert_eq!(score(&server, "menu_count=120", saved).json(), clean, "{saved:?}");
    }
    assert_eq!(
        server.json(&format!("/v1/route?menu_count=120&sheet={}", escaped(TWO_STAGES))),
        clean
    );
    assert_eq!(score(&server, "menu_count=120&pace=25", TWO_STAGES).json()["pace"], 25);
    for sheet in [json!(TWO_STAGES), json!(Vec::from_iter(TWO_STAGES.lines()))] {
        assert_eq!(
            server.post("/v1/route", json!({"menu_count": 120, "sheet": sheet})).json(),
            clean
        );
    }
}

#[test]
fn a_line_that_cannot_be_read_or_played_is_named_by_its_stage() {
    let server = Server::shared();
    for (query, sheet, status, code, words) in [
        ("", "1-1 R1 R3\n1-2 U2 X1", 400, "invalid_parameter", "1-2, action 2"),
        ("", "R1 R3\nhello\nU3 U1", 400, "invalid_parameter", "1-2, action 1"),
        ("", "X1 R3\nR0 D1 R0", 400, "invalid_parameter", "1-1, action 1"),
        ("", "Rl Rl\nR0 D1 R0", 400, "invalid_parameter", "1-1, action 1"),
        ("", "R1(row apears)R3\nR0 D1 R0", 400, "invalid_parameter", "1-1, cue 1"),
        ("", "R7 R8\nR0 D1 R0", 422, "off_board", "1-1, action 1"),
        ("", "stage,plan\n1,hm\n2,R1 R3", 400, "invalid_parameter", "1-1, action 1"),
        ("", "stage,plan\n1,R1 R3\n3,U3 U1", 400, "invalid_parameter", "must be for 1-2"),
        ("", "1-1 R1 R3\n(row appears)\n1-2 R0 D1 R0", 400, "invalid_parameter", "named 1-2"),
        ("", "plan,cues\nR1 R3,\nU2 D1 R0,1", 400, "invalid_parameter", "1-2, there are cues"),
        ("", "R1 R3\nU2 (row comes) D1", 400, "invalid_parameter", "1-2, cue 1"),
        ("", "1-1 R1 R3\n1-3 U3 U1", 400, "invalid_parameter", "must be for 1-2"),
        ("", "2-1 R1 R3", 400, "invalid_parameter", "starts at 2-1"),
        ("", "A title", 400, "invalid_parameter", "no line for 1-1"),
        ("", "plan,cued_plan\nR0 R2,R1 R3", 400, "invalid_parameter", "1-1, the columns"),
        ("", "R1 R3\nU2 (row appears) D5", 422, "off_board", "1-2 (Round 1 Stage 2), action 2"),
        ("", "R1 R3 R0", 422, "after_end", "1-1 (Round 1 Stage 1), action 3"),
        ("&steer=safe", "R1 R3\nB U2 D1 R0", 400, "conflicting_parameters", "1-2 has B"),
        ("&steer=none", TWO_STAGES, 400, "conflicting_parameters", "1-2 has a cue"),
        ("&last_round=1", &"R1 R3\n".repeat(11), 422, "too_many_plans", "11 plans"),
    ] {
        let reply = score(&server, &format!("menu_count=120{query}"), sheet);
        reply.problem(status, code, Some("sheet"));
        assert!(reply.text().contains(words), "{sheet:?}: {}", reply.text());
    }
    for query in ["menu_count=120", "menu_count=120&think=20"] {
        let blocked = score(&server, query, "R1 R3\nR0").json();
        assert_has(&blocked, json!({"blocked_at": {"round": 1, "stage": 2}, "lost_frames": null}));
        assert_eq!(blocked["stages"][1]["reason"]["code"], "plan_does_not_clear");
    }
}

#[test]
fn no_text_makes_the_reader_fail() {
    let pieces =
        ["1-1", "1-", "plan", "cues", ",", ";", "\"", "\n", "R1", "(", "–", "é", "stage", "-", " "];
    let (server, mut rng) = (Server::shared(), fastrand::Rng::with_seed(25));
    for _ in 0..500 {
        let sheet = String::from_iter((0..rng.u8(..12)).map(|_| rng.choice(pieces).unwrap()));
        assert!(score(&server, "menu_count=1", &sheet).status < 500, "{sheet:?}");
    }
}

#[test]
fn lost_frames_compare_each_stage_and_the_route_with_ours() {
    let server = Server::shared();
    let query = "menu_count=136&objective=frames";
    let own = score(&server, query, "R1 W30 R3\nR0 D1 R0").json();
    let ours = server.json(&format!("/v1/route?{query}"));
    let lost = [0, 1, 2].map(|stage| own["stages"][stage]["lost_frames"].as_u64());
    assert_eq!(lost, [Some(30), Some(0), None]);
    assert_eq!(own["lost_frames"], 30);
    assert!(ours["lost_frames"].is_null() && ours["stages"][0]["lost_frames"].is_null());

    // Each of two needless shifts takes 8 frames, after a pause of 20 or a little more on average.
    for (player, lost) in [("think=20", 60..=70), ("steer=cues&objective=frames", 56..=56)] {
        let route = score(&server, &format!("menu_count=120&{player}"), "R1 R1 R1 R3").json();
        assert!(lost.contains(&number(&route["stages"][0]["lost_frames"])), "{route}");
    }
}

#[test]
fn no_cue_is_added_that_spoils_a_later_plan() {
    let server = Server::shared();
    let fastest = server.json("/v1/route?menu_count=136&objective=frames");
    let plans = cued_plans(&fastest);
    for player in ["slips=0", "slips=0&margin=0"] {
        let route = server.json(&with_plans(&format!("menu_count=136&{player}"), &plans));
        assert_eq!(cued_plans(&route)[..9], plans[..9]);
        let mut runner = Runner::of(player);
        let (played, stated) =
            (runner.try_sheet(&route, runner.start(136), 1_000).share, &route["chance"]);
        assert!(
            played > 0.6 && (played - stated.as_f64().unwrap()).abs() < 0.05,
            "{played} {stated}"
        );
    }
    // A slower player sees a line in 1-6. That stage is at fault, and not the plan after it.
    for player in ["think=60", "steer=cues&pace=25"] {
        let route = server.json(&with_plans(&format!("menu_count=136&{player}"), &plans));
        assert_eq!(list(&route["stages"]).last().unwrap()["reason"]["code"], "too_slow");
        assert_has(&route, json!({"blocked_at": {"round": 1, "stage": 6}}));
    }
}

#[test]
fn no_given_cue_is_dropped_and_a_sheet_gets_none_added() {
    let server = Server::shared();
    for player in ["think=20", "margin=0", "steer=cues"] {
        let query = format!("menu_count=120&{player}");
        for first in [
            "(row appears) R1 R3",
            "R1 (row appears) (column appears) R3",
            "R1 (column appears) R3",
        ] {
            let by_plan = server.json(&with_plans(&query, &[first]));
            assert!(
                text(&by_plan["stages"][0]["cued_plan"]).ends_with(first.trim_start_matches("R1")),
                "{by_plan}"
            );
            assert_eq!(score(&server, &query, first).json()["stages"][0]["cued_plan"], first);
        }
    }
    let (query, plans) = ("menu_count=120&think=20", ["R1 R3", "U2 D1 R0"]);
    let by_plan =
        server.post("/v1/route", json!({"menu_count": 120, "think": 20, "plan": plans})).json();
    assert_eq!(by_plan, server.json(&with_plans(query, &plans)));
    assert_eq!(cued_plans(&by_plan)[1], "U2 (row appears) D1 R0");
    assert_eq!(cued_plans(&score(&server, query, &plans.join("\n")).json())[..2], plans);
}

#[test]
fn a_sheet_may_play_through_a_dead_board() {
    let server = Server::shared();
    let board = server.json("/v1/follow?menu_count=61&round=2&last_round=2")["boards"][0].take();
    let route = score(&server, "menu_count=61&round=2", text(&board["cued_plan"])).json();
    let stage = &route["stages"][0];
    assert!(route["complete"] == true && text(&stage["cued_plan"]).contains("lands"), "{route}");
    let mut runner = Runner::of("round=2");
    let keeps_to_it = |_: &u32| {
        let mut sitting = super::sitting::Sitting::new(&runner.start(61));
        runner.play(&mut sitting, stage);
        let next = sitting.play().next().map(|it| it.deal().board().canonical().to_string());
        next.is_some_and(|it| it == route["stages"][1]["pattern"])
    };
    let played = (0..1_000).filter(keeps_to_it).count() as f64 / 1e3;
    assert!((played - stage["chance"].as_f64().unwrap()).abs() < 0.05, "{played} for {stage}");
}

#[test]
fn from_and_to_list_part_of_the_same_route() {
    let server = Server::shared();
    let url = "/v1/route?menu_count=120&last_round=2&steer=safe";
    let mut whole = server.json(url);
    whole["stages"] = json!(list(&whole["stages"])[8..13]);
    assert_eq!(server.json(&format!("{url}&from=1-9&to=2-3")), whole);
    let lines = |rest: &str| server.get(&format!("{url}&{rest}")).text().lines().count();
    assert_eq!([lines("from=2-9&format=text"), lines("to=1-3&format=csv")], [2, 4]);
    for (rest, parameter) in [("from=3-1", "from"), ("from=2-1&to=1-5", "to")] {
        server.get(&format!("{url}&{rest}")).problem(422, "empty_span", Some(parameter));
    }
    server.get(&format!("{url}&to=1-11")).problem(400, "invalid_parameter", Some("to"));
    let blocked = server.get("/v1/route?menu_count=61&round=2&from=2-5&format=text");
    assert!(blocked.text().starts_with("2-1 - blocked"));
    assert!(
        server.get("/v1/route?menu_count=61&round=2&from=2-5&format=csv").text().contains("\n2,1,")
    );
}
