//! `/v1/hint`.

use serde_json::json;

use crate::support::{Server, escaped};
use crate::{assert_has, list, text};

#[test]
fn the_boards_are_those_that_the_rules_give_after_each_shift() {
    let server = Server::shared();
    for (board, then) in [("FCFC/CFCF/FCFC/CFCF", "cleared"), ("HFH/FHD/HFH", "wait")] {
        let hint = server.json(&format!("/v1/hint?board={board}&round=1&stage=1"));
        assert_eq!(hint["then"], then);
        let shifts: Vec<_> = text(&hint["plan"]).split(' ').collect();
        assert_eq!(list(&hint["boards"]).len(), shifts.len());
        for (index, after) in list(&hint["boards"]).iter().enumerate() {
            let plan = escaped(&shifts[..=index].join(" "));
            let played = server.json(&format!("/v1/simulate?board={board}&plan={plan}"));
            assert_eq!(&played["board"], after);
        }
    }
}

#[test]
fn a_board_that_clears_by_itself_needs_no_shift() {
    let hint = Server::shared().json("/v1/hint?board=HH/FF&known=");
    assert_has(&hint, json!({"plan": "", "then": "cleared", "hurry": false, "boards": []}));
}

#[test]
fn text_gives_the_plan_and_what_follows() {
    let reply = Server::shared().get("/v1/hint?board=HF/FH&known=L1&format=text");
    assert_eq!(reply.text(), "L1, then cleared\n");
}

#[test]
fn a_line_that_does_not_fit_the_board_is_refused_by_name() {
    let server = Server::shared();
    for (query, status, code, parameter, words) in [
        ("incoming_row=HF&row_position=1", 422, "off_board", "incoming_row", "holds 3"),
        ("incoming_column=H..&column_position=1", 422, "off_board", "incoming_column", "holds 2"),
        ("incoming_row=HFX&row_position=1", 400, "invalid_parameter", "incoming_row", "hidden"),
        ("incoming_row=HFD", 400, "missing_parameter", "row_position", "needs"),
        ("row_position=12", 422, "off_board", "row_position", "0 to 11"),
        ("column_position=10", 422, "off_board", "column_position", "0 to 9"),
        ("column_position=14", 400, "invalid_parameter", "column_position", "0 to 13"),
        ("cursor=2,0", 422, "off_board", "cursor", "0 to 1"),
    ] {
        let reply = server.get(&format!("/v1/hint?board=HFD/FDH&{query}"));
        let detail = reply.problem(status, code, Some(parameter));
        assert!(detail.contains(words), "{query}: {detail}");
    }
    server.get("/v1/hint").problem(400, "missing_parameter", Some("board"));
}
