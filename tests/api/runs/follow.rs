//! `/v1/follow`.

use serde_json::{Value, json};
use yoshis_cookie::game::{Carry, Generator, Round, Speed, Stage};
use yoshis_cookie::trail::Trail;

use super::runner::{Followed, Runner};
use super::sitting::Sitting;
use crate::support::{Server, escaped};
use crate::{assert_has, assert_same, list, text};

fn boards(server: &Server, query: &str) -> Vec<Value> {
    list(&server.json(&format!("/v1/follow?{query}"))["boards"]).to_vec()
}

#[test]
fn a_runners_own_sheet_has_the_plan_of_every_board_that_it_clears() {
    let server = Server::shared();
    let sheet = format!("sheet={}", escaped("1-1 L0 L2\n1-2 (row appears) R0 D1 R0\n1-3 R0"));
    let mut ask = "menu_count=120&last_round=1".to_owned();
    for own in ["L0 L2", "(row appears) R0 D1 R0"] {
        let first = &boards(&server, &format!("{ask}&{sheet}"))[0];
        assert_eq!(first["cued_plan"], own);
        let played = json!({"state": first["state"], "plan": first["paced_plan"]});
        let next = server.post("/v1/simulate", played).json()["next"].take();
        ask = format!("trail={}", text(&first["trail"]));
        assert_eq!(boards(&server, &format!("{ask}&{sheet}"))[0]["board"], next["board"]);
    }
    assert_eq!(boards(&server, &format!("{ask}&{sheet}"))[0], boards(&server, &ask)[0]);
    let lost =
        boards(&server, &format!("stage=2&board=HFH/FHF&sheet={}", escaped("1-2 R0 R0 L0 D1 R0")));
    assert_eq!(lost[0]["plan"], "R0 R0 L0 D1 R0");
    server.get("/v1/follow?menu_count=1&sheet=W3+R1+R3").problem(
        400,
        "conflicting_parameters",
        Some("sheet"),
    );
}

#[test]
fn a_run_that_keeps_to_the_sheet_gets_the_sheets_plans() {
    let server = Server::shared();
    let run = "menu_count=120&last_round=3&think=30";
    let (route, mut ask) =
        (server.json(&format!("/v1/route?{run}&steer=safe")), Some(run.to_owned()));
    for stage in list(&route["stages"]) {
        let reply = server.json(&format!("/v1/follow?{}", ask.unwrap()));
        let first = &reply["boards"][0];
        assert_same(&reply, stage, &["round", "stage"]);
        assert_same(first, stage, &["board", "pattern", "plan", "cues", "cue_events", "evidence"]);
        let linked = &boards(&server, &format!("trail={}", text(&stage["trail"])))[0];
        assert_same(linked, stage, &["board", "plan", "cues", "cue_events"]);
        for paced in [first, stage] {
            let body = json!({"state": paced["state"], "plan": paced["paced_plan"]});
            let played = server.post("/v1/simulate", body).json();
            assert_eq!(
                (&played["start"]["board"], text(&played["outcome"])),
                (&stage["board"], "cleared")
            );
            assert!(list(&played["incoming"]).len() >= list(&stage["cues"]).len());
        }
        let chances =
            Vec::from_iter(list(&reply["boards"]).iter().map(|it| it["chance"].as_f64().unwrap()));
        assert!(
            chances.is_sorted_by(|one, other| one >= other) && chances.iter().sum::<f64>() < 1.001
        );
        ask = first["trail"].as_str().map(|trail| format!("trail={trail}"));
        assert!(ask.as_ref().is_none_or(|it| it.len() < 2_000));
    }
    assert_eq!(ask, None);
}

#[test]
fn a_runner_who_slips_and_misses_the_press_is_seldom_surprised() {
    const RUNS: u32 = 60;
    let (server, mut runner, mut met) = (Server::shared(), Runner::of(""), Followed::default());
    // Dead boards are dealt only in these rounds.
    (0..RUNS).for_each(|_| runner.follow(&server, "last_round=4", 25, &mut met));
    assert!(met.stages >= RUNS * 39 && 100 * met.listed_first >= 93 * met.stages, "{met:?}");
    assert!(100 * met.among_four >= 98 * met.stages, "{met:?}");
    assert!(10 * (met.dead_boards + met.stages_with_landings) <= 3 * RUNS, "{met:?}");
}

#[test]
#[ignore = "very slow, so .ci/release runs it"]
fn a_clumsy_runner_is_never_lost() {
    let query = "last_round=2&slips=300&think=70&speed=high";
    let (server, mut runner, mut met) = (Server::shared(), Runner::of(query), Followed::default());
    (0..8).for_each(|_| runner.follow(&server, query, 100, &mut met));
    assert!(met.stages_with_landings >= 3 && met.listed_first < met.stages, "{met:?}");
}

#[test]
fn two_rows_find_every_board_whatever_was_expected() {
    let server = Server::shared();
    let trail = boards(&server, "round=2&stage=3&last_round=2")[0]["trail"].take();
    let stage = Stage::new(Round::new(2).unwrap(), 4).unwrap();
    for generator in (0..=255).map(Generator) {
        let board = Carry::new(stage, Speed::Medium, generator).deal().board().to_string();
        let found = boards(&server, &format!("trail={}&board={}", text(&trail), &board[..13]));
        assert!(found.iter().all(|it| text(&it["board"]).starts_with(&board[..13])));
        assert_eq!(found.iter().filter(|it| it["board"] == board).count(), 1, "{board}");
    }
    for (seen, code) in [("HHHHHH", "no_run_fits"), ("HF/FH", "wrong_size")] {
        let reply = server.json(&format!("/v1/follow?trail={}&board={seen}", text(&trail)));
        assert!(reply["boards"] == json!([]) && reply["reason"]["code"] == code, "{reply}");
    }
}

#[test]
fn a_dead_board_gets_a_plan_that_holds_as_often_as_it_says() {
    let server = Server::shared();
    let [entry] = &boards(&server, "menu_count=61&round=2&last_round=2")[..] else { panic!() };
    assert_has(entry, json!({"dead": true, "chance": 1.0}));
    assert!(entry["progress"]["plan"].is_string() && !list(&entry["cue_events"]).is_empty());
    let mut runner = Runner::of("round=2");
    let clears = |_: &u32| {
        let mut sitting = Sitting::new(&runner.start(61));
        runner.play(&mut sitting, entry);
        sitting.is_cleared()
    };
    let (share, holds) =
        ((0..1_000).filter(clears).count() as f64 / 1e3, entry["holds"].as_f64().unwrap());
    assert!(share > 0.9 && (share - holds).abs() < 0.04, "{share} for {holds}");
}

#[test]
fn unlikely_boards_hold_as_often_as_they_say() {
    let query = "round=6&stage=9&last_round=6&think=40";
    let (mut runner, mut errors) = (Runner::of(query), Vec::new());
    for entry in boards(&Server::shared(), query).iter().step_by(5) {
        let start: Carry = text(&entry["state"]).parse().unwrap();
        let clears = |_: &u32| {
            let mut sitting = Sitting::new(&start);
            runner.play(&mut sitting, entry);
            sitting.is_cleared() && sitting.landings() == 0
        };
        let share = (0..1_000).filter(clears).count() as f64 / 1e3;
        errors.push((share - entry["holds"].as_f64().unwrap()).abs());
    }
    assert!(errors.len() > 20 && errors.iter().all(|&error| error < 0.05), "{errors:?}");
}

#[test]
fn a_stored_trail_of_format_1_still_opens() {
    let stored = "t1FAAHAA8AAQEBAQIBgAIAoKoEAPX_AQIBQQMAoKoEAAgAgref_Q";
    let (carry, chance) = stored.parse::<Trail>().unwrap().starts().next().unwrap();
    assert!(carry.deal().board().to_string() == "HCH/CHC/HCH" && chance > 0.9);
    let server = Server::shared();
    for typed in [stored, &format!("%22{stored}%22%0A")] {
        let reply = server.json(&format!("/v1/follow?trail={typed}"));
        assert_has(&reply, json!({"round": 1, "stage": 2}));
        assert_eq!(reply["boards"][0]["board"], "HCH/CHC/HCH");
    }
}

#[test]
fn a_damaged_trail_is_called_damaged() {
    let server = Server::shared();
    let trail = boards(&server, "menu_count=1&last_round=1")[0]["trail"].take();
    let trail = text(&trail);
    let cut = (0..trail.len()).map(|length| trail[..length].to_owned());
    let changed = (0..trail.len()).map(|at| {
        format!(
            "{}{}{}",
            &trail[..at],
            if &trail[at..=at] == "A" { "B" } else { "A" },
            &trail[at + 1..]
        )
    });
    for damaged in cut.chain(changed).chain(["1AQEBXgUAAAAAAMwU".to_owned()]) {
        let reply = server.get(&format!("/v1/follow?trail={damaged}"));
        reply.problem(400, "invalid_parameter", Some("trail"));
        assert!(reply.text().contains("damaged"), "{damaged}");
    }
    for (query, parameter) in [
        (&*format!("trail={trail}&think=30"), "think"),
        ("menu_count=1&stage=2", "stage"),
        ("stage=2&spread=3", "spread"),
    ] {
        server.get(&format!("/v1/follow?{query}")).problem(
            400,
            "conflicting_parameters",
            Some(parameter),
        );
    }
    server.get("/v1/follow?round=3").problem(400, "missing_parameter", Some("menu_count"));
    server.get("/v1/follow?menu_count=1&round=11").problem(422, "expert_round", Some("round"));
    server.get("/v1/follow?menu_count=1&round=3&last_round=2").problem(
        422,
        "empty_span",
        Some("last_round"),
    );
}
