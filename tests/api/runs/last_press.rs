//! `last_press`, and `until=last_press`.

use serde_json::json;

use super::checks::{assert_replays, assert_row_is_route};
use super::sitting::assert_plays_by_buttons;
use crate::support::Server;
use crate::{assert_has, list, number};

const TIMED: &str = "objective=frames&until=last_press";

#[test]
fn an_outcome_presses_last_where_its_buttons_do() {
    let server = Server::shared();
    for plan in ["", "W9", "R0", "R1+R3", "R0+W30", "R0+B+W30", "W223+R0+W9", "W224+R0", "B"] {
        let url = format!("/v1/simulate?menu_count=1&plan={plan}");
        let input = server.get(&format!("{url}&format=fm2"));
        let pressed = (0..).zip(input.text().lines()).filter(|it| it.1 != "|0|........|........||");
        assert_has(&server.json(&url), json!({"last_press": pressed.last().map(|it| it.0)}));
    }
}

#[test]
fn a_plan_for_the_last_press_is_never_later_nor_called_optimal() {
    let server = Server::shared();
    for (start, most) in [
        ("state=1AQoBZgIAFEYtAMk6&known=R1R2R2D4L4", "plan=R1R2R2D4L4"),
        ("state=1CgoB7gAAQE5fAJkW", "plan=D1U2U4D3R1R3U2U2U0"),
        ("menu_count=1", "plan=R1R3"),
        ("board=HFH/FHF", "plan=U1"),
    ] {
        let place = start.split('&').next().unwrap();
        let known = server.json(&format!("/v1/simulate?{place}&{most}"));
        let best = server.json(&format!("/v1/solve?{start}&{TIMED}"));
        assert_has(
            &best,
            json!({"outcome": "cleared", "verdict": "best_known", "lower_bound": null}),
        );
        assert!(number(&best["last_press"]) <= number(&known["last_press"]), "{start}");
    }
    assert_has(
        &server.json(&format!("/v1/solve?board=HF/FF&{TIMED}")),
        json!({"verdict": "impossible"}),
    );

    let expert = "/v1/solve?menu_count=1&round=11&incoming=use&effort=quick";
    let [to_end, to_press] =
        ["objective=frames", TIMED].map(|goal| server.json(&format!("{expert}&{goal}")));
    assert_eq!(to_press["outcome"], "cleared");
    assert!(number(&to_press["last_press"]) <= number(&to_end["last_press"]));
}

#[test]
#[ignore = "very slow, so .ci/release runs it"]
fn steering_beats_a_new_plan_for_the_last_stage_alone() {
    let server = Server::shared();
    for (last_round, to_beat) in [(1, 2_881), (10, 54_769)] {
        let query = format!("{TIMED}&steer=hurry&last_round={last_round}");
        let ranking = server.json(&format!("/v1/routes?{query}"));
        let rows = list(&ranking["routes"]);
        assert!(rows.iter().map(|row| number(&row["last_press"])).is_sorted());
        assert!(number(&rows[0]["last_press"]) < to_beat);

        let route = server.json(&format!("/v1/route?menu_count={}&{query}", rows[0]["menu_count"]));
        assert_row_is_route(&rows[0], &route);
        assert_replays(&server, &route);
        assert_plays_by_buttons(&route, |url| server.get(url).text().to_owned());
    }
}

#[test]
fn what_does_not_go_with_the_last_press_is_refused_by_name() {
    let server = Server::shared();
    for (url, at_fault, words) in [
        ("solve?menu_count=1&until=last_press".into(), "until", "objective=frames"),
        ("routes?until=last_press".into(), "until", "objective=frames"),
        (format!("solve?menu_count=1&{TIMED}&alternatives=2"), "until", "alternatives"),
        (format!("solve?menu_count=1&{TIMED}&incoming=use&pace=20"), "until", "pace"),
        (format!("route?menu_count=1&{TIMED}&widen=4"), "until", "widen"),
        (format!("route?menu_count=1&{TIMED}&steer=safe"), "until", "a person"),
        ("route?menu_count=1&steer=cues&effort=deep".into(), "effort", "a person"),
    ] {
        let refusal = server.get(&format!("/v1/{url}"));
        assert!(refusal.problem(400, "conflicting_parameters", Some(at_fault)).contains(words));
    }
}
