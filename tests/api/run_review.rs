//! `/v1/review/run` and `yoshis-cookie review --run`.

use serde_json::{Value, json};
use yoshis_cookie::game::{Buttons, Carry, Odds, Play, Round, Speed};

use crate::cartridge::cartridge;
use crate::documents::root;
use crate::movies::{Player, Recording, fault, other_game, stage_fault};
use crate::review::run_review;
use crate::support::{Reply, Server};
use crate::{assert_has, assert_same, list, number, text};

fn start(count: u8, round: u8, speed: Speed) -> Carry {
    Carry::from_menu(count, Round::new(round).unwrap(), speed)
}

fn first_round(player: Player) -> Recording {
    Recording::from_power_on(start(49, 1, Speed::Medium), 1).play(10, player)
}

fn send(server: &Server, query: &str, movie: &str) -> Reply {
    server.request("POST", &format!("/v1/review/run?{query}"), &[], movie.as_bytes())
}

/// The review of a movie that must be read whole and rightly.
#[track_caller]
fn whole(server: &Server, query: &str, movie: &Recording) -> Value {
    let review = send(server, query, &movie.fm2()).json();
    assert_eq!((fault(&review, &movie.stages), &review["stopped"]), (None, &Value::Null));
    review
}

fn steered(server: &Server, query: &str) -> (Value, Recording) {
    let route = server.json(&format!("/v1/route?menu_count=49&steer=hurry&{query}"));
    let movie = Recording::from_power_on(start(49, 1, Speed::Medium), 1).follow(&route);
    (route, movie)
}

#[test]
fn our_own_route_is_found_to_the_frame_and_wastes_nothing() {
    let server = Server::shared();
    let (route, movie) = steered(&server, "last_round=4");
    let review = whole(&server, "", &movie);
    assert!(list(&review["menu_counts"]).contains(&49.into()));
    let held = json!({"through": {"round": 4, "stage": 10}, "stages": 40, "estimated_stages": 19});
    assert_has(
        &review,
        json!({"held": held, "wasted_frames": 0, "steering_frames": review["lost_frames"]}),
    );
    for ((found, planned), truth) in
        list(&review["stages"]).iter().zip(list(&route["stages"])).zip(&movie.stages)
    {
        assert_same(found, planned, &["round", "stage", "frames"]);
        assert_eq!(found["first_frame"], truth.first_frame);
    }
    assert_has(&review["stages"][4], json!({"lost_frames": 39, "steering_frames": 39}));

    let timed = steered(&server, "until=last_press").1;
    assert_eq!(whole(&server, "until=last_press", &timed)["wasted_frames"], 0);
}

#[test]
fn seeded_runs_with_slips_pauses_and_dead_boards_are_read_whole() {
    let (server, mut landings) = (Server::shared(), 0);
    for (seed, round, speed, player) in [
        (1, 1, Speed::Medium, Player::Careless),
        (2, 2, Speed::High, Player::Person),
        (3, 4, Speed::Low, Player::Careless),
        (4, 7, Speed::Medium, Player::Person),
    ] {
        let count = 53 * seed;
        let movie =
            Recording::from_power_on(start(count, round, speed), seed.into()).play(12, player);
        let review = whole(&server, "", &movie);
        assert!(list(&review["menu_counts"]).contains(&count.into()));
        assert!(list(&review["speeds"]).contains(&speed.name().into()));
        assert_has(&review["stages"][0], json!({"round": round, "stage": 1}));
        assert!(number(&review["wasted_frames"]) > 0);
        landings += movie.stages.iter().filter(|it| it.has_landing).count();
    }
    assert!(landings >= 3, "{landings}");
}

#[test]
fn an_expert_round_is_found_from_the_menu() {
    let movie = Recording::from_power_on(start(9, 12, Speed::High), 1).play(3, Player::Perfect);
    assert_has(
        &whole(&Server::shared(), "", &movie)["stages"][2],
        json!({"round": 12, "stage": 3}),
    );
}

#[test]
fn each_stage_can_be_reviewed_alone_from_its_state_and_first_frame() {
    let (server, movie) = (Server::shared(), first_round(Player::Careless));
    for stage in list(&whole(&server, "", &movie)["stages"]) {
        let (state, frame) = (text(&stage["state"]), &stage["first_frame"]);
        let url = format!("/v1/review?state={state}&first_frame={frame}&effort=quick");
        let alone = server.request("POST", &url, &[], movie.fm2().as_bytes()).json();
        assert_same(
            &alone,
            stage,
            &["outcome", "plan", "frames", "lost_frames", "steering_frames"],
        );
    }
}

#[test]
fn idle_frames_before_a_stage_are_charged_only_if_its_first_frame_is_given() {
    let (server, movie) = (Server::shared(), first_round(Player::Perfect));
    let [first, second] = [0, 1].map(|it| movie.stages[it].first_frame);
    let found = whole(&server, "menu_count=49&round=1&speed=medium", &movie);
    assert_has(&found, json!({"menu_counts": [49], "speeds": ["medium"]}));
    assert_has(&found["stages"][1], json!({"first_frame": second, "lost_frames": 0}));
    assert!(number(&found["stages"][1]["first_frame_range"]["first"]) < second as u64 - 3);

    let frames = [first - 1, second - 3];
    let given =
        send(&server, &format!("first_frames={},{}", frames[0], frames[1]), &movie.fm2()).json();
    assert_has(&given["stages"][1], json!({"first_frame_range": null, "wasted_frames": 3}));
    let as_json = json!({"inputs": movie.fm2(), "first_frames": frames});
    assert_eq!(server.post("/v1/review/run", as_json).json(), given);

    let late = send(&server, &format!("first_frames={first},{}", second + 9), &movie.fm2()).json();
    assert_has(&late["stopped"], json!({"round": 1, "stage": 2}));
    assert_eq!(late["stopped"]["causes"][0]["code"], "wrong_first_frame");
    let other_count = send(&server, "menu_count=1&round=1", &movie.fm2()).json();
    assert_eq!(other_count["stopped"]["causes"][0]["code"], "wrong_start");
}

#[test]
fn a_movie_from_a_savestate_is_read_with_its_state_or_without() {
    let server = Server::shared();
    let earlier = Recording::from_power_on(start(7, 2, Speed::Medium), 1).play(6, Player::Perfect);
    let state = earlier.next.unwrap();
    let mut movie = Recording::from_savestate(state, 2).play(8, Player::Careless);
    let given = whole(&server, &format!("state={state}"), &movie);
    assert_has(&given["held"], json!({"stages": 8}));
    let found = whole(&server, "", &movie);
    assert_has(&found, json!({"menu_counts": [], "held": null}));
    assert_has(&found["stages"][0], json!({"round": 2, "stage": 7, "recognised": true}));

    // A savestate in mid-stage has no screen before its first frame, so its idle frames count.
    movie = Recording::from_savestate(state, 2).play(3, Player::Perfect);
    let plan = text(&given["stages"][0]["best"]["plan"]).split(' ').next().unwrap();
    let begun: Play = state.deal().play().run(&plan.parse().unwrap()).unwrap();
    let skipped = movie.stages[0].first_frame + begun.frames() as usize;
    movie.frames.splice(..skipped, [Buttons::NONE; 5]);
    let moment = begun.position().state().unwrap();
    let review = send(&server, &format!("state={moment}"), &movie.fm2()).json();
    assert_has(&review["stages"][0], json!({"first_frame": 0, "wasted_frames": 5}));
    assert_has(&review["held"], json!({"stages": 3}));
}

#[test]
fn a_movie_that_runs_out_or_ends_in_a_game_over_has_not_stopped() {
    let (server, mut movie) = (Server::shared(), first_round(Player::Perfect));
    let last = &movie.stages[9];
    let first_shift =
        (last.first_frame..).find(|&it| movie.frames[it].contains(Buttons::A)).unwrap();
    movie.frames.truncate(first_shift + 1);
    for (idle_frames, outcome) in [(0, "unfinished"), (9_000, "game_over")] {
        movie.frames.extend(vec![Buttons::NONE; idle_frames]);
        let review = send(&server, "", &movie.fm2()).json();
        assert_has(&review["stages"][9], json!({"outcome": outcome, "lost_frames": null}));
        assert!(review["stopped"].is_null() && review["held"]["stages"] == 9);
        assert!(list(&review["menu_counts"]).contains(&49.into()));
        let reset = send(&server, "", &(movie.fm2() + "|1|........|||\n")).json();
        assert_eq!(reset, review);
    }
}

#[test]
fn a_movie_that_ends_on_its_last_press_is_played_out() {
    let server = Server::shared();
    let trimmed = |mut movie: Recording| {
        let last_press = movie.frames.iter().rposition(|&it| it != Buttons::NONE).unwrap();
        movie.frames.truncate(last_press + 1);
        movie
    };
    // A line fires on the frame of this route's last shift, and puts it off.
    let movie = trimmed(steered(&server, "last_round=2&to=1-10").1);
    assert_eq!(whole(&server, "", &movie)["wasted_frames"], 0);

    let state = "1AQIBjAIAoCgEAITB";
    let route = json!({"stages": [{"plan": "B R0 U1 W670"}]});
    let movie = trimmed(Recording::from_savestate(state.parse().unwrap(), 1).follow(&route));
    let query =
        format!("state={state}&until=last_press&first_frames={}", movie.stages[0].first_frame);
    assert_eq!(whole(&server, &query, &movie)["wasted_frames"], 0);
}

#[test]
fn late_stages_with_no_menu_before_them_do_not_pass_for_a_round_from_the_menu() {
    let server = Server::shared();
    let route = server.json("/v1/route?menu_count=49&steer=hurry&last_round=10&from=9-9&to=10-8");
    let start = text(&route["stages"][0]["state"]).parse().unwrap();
    let mut movie = Recording::from_savestate(start, 1).follow(&route);
    movie.frames[..movie.stages[0].first_frame].fill(Buttons::NONE);
    assert_has(&whole(&server, "", &movie), json!({"menu_counts": [], "held": null}));
}

#[test]
fn of_several_attempts_between_resets_the_longest_is_reviewed() {
    let false_start =
        Recording::from_power_on(start(3, 1, Speed::Medium), 2).play(1, Player::Person);
    let movie = first_round(Player::Perfect);
    let lines = movie.fm2().split_off(movie.fm2().find('|').unwrap());
    let review =
        send(&Server::shared(), "", &format!("{}|1|........|||\n{lines}", false_start.fm2()))
            .json();
    assert_eq!(review["held"]["stages"], 10);
    assert_eq!(
        review["stages"][0]["first_frame"],
        false_start.frames.len() + 1 + movie.stages[0].first_frame
    );
}

#[test]
fn where_the_rules_stop_the_review_says_why_and_goes_on() {
    let server = Server::shared();
    let odds = Odds::from_cartridge(&cartridge(&[(3, 3, 0x08)])).unwrap();
    let movie = Recording::from_power_on(start(5, 3, Speed::Medium).with_odds(odds), 1)
        .play(20, Player::Perfect);
    let review = send(&server, "", &movie.fm2()).json();
    let (stopped, held) = (&review["stopped"], number(&review["held"]["stages"]));
    assert!((3..10).contains(&held) && stopped["stage"] == held + 1, "{stopped}");
    assert_eq!(stopped["causes"][0]["code"], "wrong_estimate");
    let played = movie.stages[held as usize].start.deal().board().canonical();
    assert_eq!(stopped["played_pattern"], played.to_string());
    assert_eq!(stage_fault(list(&review["stages"]).last().unwrap(), &movie.stages[19]), None);

    // One shift is read differently, which spoils its stage.
    let (_, mut movie) = steered(&server, "last_round=2");
    let shift = (movie.stages[16].first_frame..).find(|&it| movie.frames[it].contains(Buttons::A));
    movie.frames[shift.unwrap()] = Buttons::NONE;
    let review = send(&server, "", &movie.fm2()).json();
    let resumed = json!({"round": 2, "stage": 8});
    assert_has(&review["stopped"], json!({"round": 2, "stage": 7, "resumed_at": resumed}));
    assert_eq!(review["stopped"]["causes"][0]["code"], "lag");
    movie.stages.remove(16);
    assert_eq!(fault(&review, &movie.stages), None);
}

#[test]
fn what_cannot_be_reviewed_is_refused_by_name() {
    let (server, movie) = (Server::shared(), first_round(Player::Perfect).fm2());
    for other in [other_game(300, 1), other_game(20_000, 2), "|0|........|||".to_owned()] {
        let detail = send(&server, "round=1", &other).problem(422, "nothing_fits", Some("inputs"));
        assert!(detail.starts_with("nothing fits"), "{detail}");
    }
    for (query, code, parameter) in [
        ("first_frames=900,800", "invalid_parameter", "first_frames"),
        ("first_frames=999999", "invalid_parameter", "first_frames"),
        ("first_frames=soon", "invalid_parameter", "first_frames"),
        ("state=1AQEBXgUAAAAAAMwU&round=2", "conflicting_parameters", "round"),
    ] {
        send(&server, query, &movie).problem(400, code, Some(parameter));
    }
}

#[test]
fn the_command_prints_the_json_of_the_api_and_the_page_of_the_manual() {
    let server = Server::shared();
    let (_, mut movie) = steered(&server, "");
    // Idle frames are added to the wait that steers 1-5.
    let wait = movie.stages[4].first_frame + 20;
    movie.frames.splice(wait..wait, [Buttons::NONE; 6]);
    let printed =
        |args| String::from_utf8(run_review(movie.fm2().as_bytes(), args).stdout).unwrap();
    assert_eq!(printed("--run --json").trim_end(), send(&server, "", &movie.fm2()).text());
    let (page, manual) =
        (printed("--run"), std::fs::read_to_string(root().join("docs/tas.md")).unwrap());
    assert!(manual.contains(&format!("```text\n{page}```")), "{page}");
}
