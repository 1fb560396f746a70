//! More effort, or steering, never gives a worse result.

use serde_json::Value;

use crate::support::Server;
use crate::{number, text};

const TAS: &str = "incoming=use&objective=frames";

fn by_effort(server: &Server, url: &str, figure: impl Fn(&Value) -> u64) -> [u64; 2] {
    ["quick", "normal"].map(|effort| figure(&server.json(&format!("{url}&effort={effort}"))))
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_steered_route_beats_a_quicker_search_and_no_steering() {
    let server = Server::shared();
    for (state, most) in [("1EAkBdAEAAMi4AI6b", 2_385), ("1DwkBYgEAANS_AMwk", 2_256)] {
        let [steered, plain] = ["hurry", "none"].map(|steer| {
            by_effort(&server, &format!("/v1/route?state={state}&{TAS}&steer={steer}"), |it| {
                number(&it["frames"])
            })
        });
        assert!(steered[1] <= most && steered[1] <= steered[0], "{steered:?}");
        assert!(steered[0] <= plain[0] && steered[1] <= plain[1], "{steered:?} {plain:?}");
    }
}

#[test]
fn more_effort_never_presses_later() {
    let url = format!("/v1/solve?menu_count=240&round=89&{TAS}&until=last_press");
    let [quick, normal] = by_effort(&Server::shared(), &url, |it| number(&it["last_press"]));
    assert!(normal <= quick && quick <= 727, "{quick} {normal}");
}

#[test]
fn more_effort_never_makes_less_progress() {
    let server = Server::shared();
    let boards = super::starts::dead_boards(Default::default());
    for carry in boards.iter().step_by(40) {
        let url = format!("/v1/solve?board={}&incoming=use", carry.deal().board());
        let [quick, normal] = by_effort(&server, &url, |reply| {
            let [board, plan] = ["board", "plan"].map(|key| text(&reply["progress"][key]));
            (1_000 * board.replace('/', "").len() + plan.split(' ').count()) as u64
        });
        assert!(normal <= quick, "{url}");
    }
}
