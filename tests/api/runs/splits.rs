//! `elapsed`, `between` and splits. `tests/site/splits.test.js` opens the files with LiveSplit's parser.

use serde_json::{Value, json};

use crate::support::Server;
use crate::{assert_same, list, number};

fn elapsed(route: &Value) -> Vec<Option<u64>> {
    list(&route["stages"]).iter().map(|it| it["elapsed"].as_u64()).collect()
}

#[test]
fn elapsed_adds_up_the_stages_and_the_screens_between_them() {
    let server = Server::shared();
    let moment = server.json("/v1/simulate?menu_count=198&plan=W5")["state"].clone();
    let from_moment = format!("state={}", moment.as_str().unwrap());
    for query in ["menu_count=198", "menu_count=120&steer=safe&last_round=10", &from_moment] {
        let plain = server.json(&format!("/v1/route?{query}"));
        let spaced = server.json(&format!("/v1/route?{query}&between=300"));
        assert_same(&spaced, &plain, &["frames", "last_press", "chance"]);
        let mut sum = 0;
        for (index, stage) in list(&plain["stages"]).iter().enumerate() {
            sum += number(&stage["frames"]);
            assert_eq!(stage["elapsed"], sum);
            assert_eq!(spaced["stages"][index]["elapsed"], sum + 300 * index as u64);
        }
        assert_eq!(plain["frames"], sum);
        let part = format!("/v1/route?{query}&between=300&from=1-3&to=1-4");
        assert_eq!(elapsed(&server.json(&part)), elapsed(&spaced)[2..4]);
        let table = server.get(&format!("{part}&format=csv"));
        let column = table.text().lines().map(|row| row.rsplit(',').next().unwrap().parse().ok());
        assert_eq!(Vec::from_iter(column.skip(1)), elapsed(&spaced)[2..4]);
    }
}

#[test]
fn a_stage_that_is_not_cleared_has_no_time() {
    let server = Server::shared();
    let request = json!({"menu_count": 1, "plan": ["R1 R3", "R0"], "between": 5});
    assert_eq!(elapsed(&server.post("/v1/route", request).json()), [Some(240), None]);
    let file = server.get("/v1/route?menu_count=1&plan=R1R3&plan=R0&format=lss");
    assert_eq!(
        file.header("content-disposition"),
        Some("attachment; filename=\"yoshis-cookie.lss\"")
    );
    let count = |tag| file.text().matches(tag).count();
    assert_eq!(
        [count("<Segment>"), count("<RealTime>"), count("from 1-2 on: blocked")],
        [10, 1, 1]
    );
}
