//! What must be true of every route and ranking.

use std::cmp::Reverse;

use serde_json::{Value, json};

use crate::support::{Server, escaped};
use crate::{assert_has, assert_same, list, number, text};

const TOTALS: [&str; 13] = [
    "complete",
    "blocked_at",
    "shifts",
    "frames",
    "last_press",
    "max_pace",
    "evidence",
    "book",
    "pace",
    "tap",
    "cue_count",
    "chance",
    "plan_window",
];

/// Plays a route through `/v1/simulate`, from state to state, and checks its totals.
pub fn assert_replays(server: &Server, route: &Value) {
    let stages = list(&route["stages"]);
    let mut connection = server.connect();
    let mut simulate = |state: &Value, plan: &Value| {
        let (plan, tap) = (escaped(plan.as_str().unwrap_or_default()), &route["tap"]);
        let url = format!("/v1/simulate?state={}&plan={plan}&tap={tap}", text(state));
        connection.get(&url).unwrap().json()
    };
    let (mut next, mut cleared) = (stages[0].clone(), true);
    let (mut frames, mut last_press) = (0, None);
    for stage in stages {
        assert!(cleared, "a stage follows one that is not cleared");
        let is_paced = stage["paced_plan"].is_string();
        let mut outcome =
            simulate(&next["state"], &stage[if is_paced { "paced_plan" } else { "plan" }]);
        assert_same(
            &outcome["start"],
            stage,
            &["round", "stage", "board", "pattern", "state", "evidence"],
        );
        assert_same(&outcome, stage, &["shifts", "frames", "spare_frames"]);
        if is_paced {
            assert_cued(stage, &outcome);
            if stage["cues"] == json!([]) {
                outcome["max_pace"] = simulate(&next["state"], &stage["plan"])["max_pace"].take();
                assert!(number(&stage["max_pace"]) >= number(&route["pace"]));
            }
        }
        assert_same(&outcome, stage, &["max_pace"]);
        last_press = outcome["last_press"].as_u64().map(|frame| frames + frame).or(last_press);
        frames += number(&outcome["frames"]);
        (next, cleared) = (outcome["next"].take(), outcome["outcome"] == "cleared");
    }
    let last = stages.last().unwrap();
    let sum = |key| cleared.then(|| stages.iter().map(|it| number(&it[key])).sum::<u64>());
    let cues = || stages.iter().map(|it| list(&it["cues"]).len()).sum::<usize>();
    let totals = json!({
        "complete": cleared,
        "blocked_at": (!cleared).then(|| json!({"round": last["round"], "stage": last["stage"]})),
        "shifts": sum("shifts"),
        "frames": sum("frames"),
        "last_press": last_press.filter(|_| cleared),
        "max_pace": stages.iter().map(|it| it["max_pace"].as_u64()).min().unwrap(),
        "evidence": last["evidence"],
        "cue_count": (cleared && route["pace"].is_number()).then(cues),
        "next": next,
    });
    assert_has(route, totals);
    assert_patterns(route, &stages[..stages.len() - usize::from(!cleared)]);
}

/// The paced plan is the plan and waits, and draws just the lines of the cues.
fn assert_cued(stage: &Value, outcome: &Value) {
    let shifts = text(&stage["paced_plan"]).split(' ').filter(|it| !it.starts_with('W'));
    assert_eq!(Vec::from_iter(shifts).join(" "), stage["plan"]);
    assert!(!text(&stage["plan"]).contains('B'));
    let events = list(&outcome["incoming"]);
    assert!(events.iter().all(|it| it["event"] == "drawn"), "{stage}");
    let awaited = list(&stage["cue_events"]).iter().map(|it| &it["axis"]);
    assert!(events.iter().map(|it| &it["axis"]).eq(awaited), "{stage}");
    assert!(list(&stage["cues"]).iter().map(number).is_sorted_by(|a, b| a < b));
}

fn assert_patterns(route: &Value, cleared: &[Value]) {
    let patterns = list(&route["patterns"]);
    for entry in patterns {
        let is_its = |it: &&Value| it["pattern"] == entry["pattern"] && it["plan"] == entry["plan"];
        assert_eq!(entry["stages"], cleared.iter().filter(is_its).count());
    }
    let counts = patterns.iter().map(|entry| number(&entry["stages"]));
    assert!(counts.clone().rev().is_sorted() && counts.sum::<u64>() == cleared.len() as u64);
}

/// The boards, plans and cues of a route.
pub fn run_of(route: &Value) -> Vec<[&Value; 3]> {
    list(&route["stages"]).iter().map(|it| [&it["board"], &it["plan"], &it["cues"]]).collect()
}

pub fn all_routes(server: &Server, query: &str) -> Vec<Value> {
    (0..256).map(|count| server.json(&format!("/v1/route?menu_count={count}&{query}"))).collect()
}

/// Checks that `window` holds `count` and just those of its neighbours that belong, and gives its
/// length.
pub fn assert_window(
    window: &Value,
    count: usize,
    mut belongs: impl FnMut(usize) -> bool,
) -> usize {
    let [first, last, length] = ["first", "last", "length"].map(|it| number(&window[it]) as usize);
    assert!((first + length - 1) % 256 == last && (count + 256 - first) % 256 < length);
    assert!((first..first + length).all(|it| belongs(it % 256)), "{count}: {window}");
    assert!(!belongs((first + 255) % 256) && !belongs((last + 1) % 256), "{count}: {window}");
    length
}

pub fn assert_row_is_route(row: &Value, route: &Value) {
    assert_same(row, route, &TOTALS);
    let patterns = list(&route["patterns"]).len();
    assert_has(row, json!({"board": route["stages"][0]["board"], "pattern_count": patterns}));
}

/// Checks each row of a ranking against that count's own route, and the order of the rows.
pub fn assert_ranks(server: &Server, query: &str, objective: &str, routes: &[Value]) {
    let ranking = server.json(&format!("/v1/routes?{query}"));
    let runs: Vec<_> = routes.iter().map(run_of).collect();
    let mut order = Vec::new();
    for row in list(&ranking["routes"]) {
        let count = number(&row["menu_count"]) as usize;
        assert_row_is_route(row, &routes[count]);
        assert_has(row, json!({"same_as": runs.iter().position(|run| *run == runs[count])}));
        let length = assert_window(&row["window"], count, |other| runs[other] == runs[count]);
        let width = if query.contains("hurry") { 0 } else { length };
        let (is_blocked, reach) = (row["complete"] == false, Reverse(runs[count].len()));
        order.push((
            is_blocked,
            reach,
            row[objective].as_u64(),
            Reverse(width),
            (count + 255) % 256,
        ));
    }
    assert_eq!(order.len(), 256);
    assert!(order.is_sorted_by(|a, b| a < b));
}

/// Checks that `rest` has the stages of `whole` from index `first` on, timed from its own start.
pub fn assert_is_rest(rest: &Value, whole: &Value, first: usize) {
    let before = number(&whole["stages"][first - 1]["elapsed"]);
    let mut expected = list(&whole["stages"])[first..].to_vec();
    for stage in &mut expected {
        stage["elapsed"] = json!(stage["elapsed"].as_u64().map(|it| it - before));
    }
    assert_eq!(list(&rest["stages"]), expected);
}
