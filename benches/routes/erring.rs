//! Holds the chances that the service states against runs played by buttons.

use std::time::Instant;

use yoshis_cookie::game::{Carry, Speed};

use crate::player::{Habit, Player};
use crate::runner::{Followed, Runner};
use crate::{cpu_seconds, number, server};

/// Sheets through Round 10, each played a thousand times.
pub fn chances() {
    println!("| sheet | `chance` | played | `frames` | played | cues | boards | plan window |");
    println!("|---|--:|--:|--:|--:|--:|--:|---|");
    let server = server();
    for (count, style) in [
        (120, "steer=safe"),
        (3, "steer=safe"),
        (120, "steer=safe&margin=0"),
        (120, "steer=safe&speed=high"),
        (120, "steer=safe&think=10&walk=4&slips=5"),
        (200, "steer=safe&think=16&walk=9&slips=30"),
        (85, "steer=safe&think=30&slips=40"),
        (120, "steer=safe&think=30"),
        (120, "steer=safe&think=30&speed=low"),
        (120, "steer=safe&think=40&speed=low"),
        (120, "steer=safe&think=40"),
        (120, "steer=cues&objective=frames"),
        (120, "steer=cues&objective=frames&pace=30"),
        (120, "steer=cues&objective=frames&pace=42"),
    ] {
        let route = server.json(&format!("/v1/route?menu_count={count}&last_round=10&{style}"));
        let mut runner = Runner::of(style);
        let kept = runner.try_sheet(&route, runner.start(count), 1_000);
        let frames = match style.contains("safe") {
            true => format!("{} | {:.0}", route["frames"], kept.mean_frames),
            false => " | ".to_owned(),
        };
        let (window, boards) = (&route["plan_window"], route["patterns"].as_array().unwrap().len());
        println!(
            "| `menu_count={count}&{style}` | {:.1}% | {:.1}% | {frames} | {} | {boards} | {} to {} |",
            100.0 * route["chance"].as_f64().unwrap(),
            100.0 * kept.share,
            route["cue_count"],
            window["first"],
            window["last"],
        );
    }
}

/// The default runner's sheets, each played a thousand times on faster and slower days.
pub fn margins() {
    const DAYS: [(u32, u32); 5] = [(16, 6), (20, 7), (23, 7), (24, 8), (26, 9)];
    let days = DAYS.map(|(think, walk)| format!("{think}, {walk}")).join(" | ");
    println!("| `margin` | {days} | frames at 20, 7 |\n|--:|--:|--:|--:|--:|--:|--:|");
    let server = server();
    for margin in [0, 20, 50] {
        let route = server.json(&format!("/v1/route?menu_count=120&last_round=10&margin={margin}"));
        let kept = DAYS.map(|(think, walk)| {
            let mut runner = Runner::of(&format!("think={think}&walk={walk}"));
            runner.try_sheet(&route, runner.start(120), 1_000)
        });
        let shares = Vec::from_iter(kept.iter().map(|it| format!("{:.0}%", 100.0 * it.share)));
        println!("| {margin} | {} | {:.0} |", shares.join(" | "), kept[1].mean_frames);
    }
}

/// What a runner with a `think` of 180 is told, with each workable `think` played a thousand times.
pub fn slow_players() {
    println!("| `last_round` | `speed` | `reach` | `workable_think` | played at that `think` |");
    println!("|--:|---|--:|--:|--:|");
    let server = server();
    for last_round in [1, 2, 4, 10] {
        for speed in ["low", "medium"] {
            let query = |think| format!("speed={speed}&last_round={last_round}&think={think}");
            let route = |think| server.json(&format!("/v1/route?menu_count=120&{}", query(think)));
            let slow = route(180);
            let (think, reach) = (number(&slow["workable_think"]), &slow["reach"]);
            let mut runner = Runner::of(&query(think));
            let played = 100.0 * runner.try_sheet(&route(think), runner.start(120), 1_000).share;
            let (round, stage) = (&reach["round"], &reach["stage"]);
            println!("| {last_round} | {speed} | {round}-{stage} | {think} | {played:.0}% |");
        }
    }
}

pub fn median_and_most(mut figures: Vec<f64>) -> (f64, f64) {
    figures.sort_by(f64::total_cmp);
    (figures[figures.len() / 2], figures[figures.len() - 1])
}

/// Whole runs by `/v1/follow`, and the time of replies once the runner's table is made.
pub fn follow() {
    const RUNS: u32 = 200;
    let (server, mut runner, mut met) = (server(), Runner::of(""), Followed::default());
    server.json("/v1/follow?menu_count=0");
    let millis = |url: String| {
        let began = Instant::now();
        server.json(&url);
        began.elapsed().as_secs_f64() * 1e3
    };
    let routes = (1..=255)
        .map(|count| millis(format!("/v1/route?menu_count={count}&steer=safe&last_round=10")));
    let stage = |it: u8| millis(format!("/v1/follow?round={}&stage={}", it / 10 + 1, it % 10 + 1));
    let mut ask = "menu_count=120&spread=25".to_owned();
    let along = std::iter::from_fn(|| {
        let url = format!("/v1/follow?{ask}");
        let took = millis(url.clone());
        ask = format!("trail={}", server.json(&url)["boards"][0]["trail"].as_str()?);
        Some(took)
    });
    println!("| request | median | slowest |\n|---|--:|--:|");
    for (name, figures) in [
        ("a route for another count", routes.collect()),
        ("`follow` along a run", along.collect()),
        ("`follow` from a stage, with no `board`", (0..100).map(stage).collect()),
    ] {
        let (median, most) = median_and_most(figures);
        println!("| {name} | {median:.0} ms | {most:.0} ms |");
    }

    (0..RUNS).for_each(|_| runner.follow(&server, "", 25, &mut met));
    let [first, four] =
        [met.listed_first, met.among_four].map(|it| 100.0 * f64::from(it) / f64::from(met.stages));
    let [dead, landings] =
        [met.dead_boards, met.stages_with_landings].map(|it| f64::from(it) / f64::from(RUNS));
    println!(
        "\nOver {RUNS} runs, the board was listed first in {first:.1}% of stages, and among four in {four:.2}%."
    );
    println!(
        "A run met {dead:.2} dead boards and {landings:.2} other stages with a landing. {} games were lost.",
        met.game_overs
    );
}

/// Plans by hand for seeded stages, each played by buttons at 100 uneven timings.
pub fn by_hand() {
    println!("| stages | limits | found | shifts | cues | median | slowest | timings that clear |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    let server = server();
    let row = |name: &str, starts: &[Carry], pace: u32| {
        let (mut seconds, mut found, mut cleared, mut shifts, mut cues) = (Vec::new(), 0, 0, 0, 0);
        let mut player =
            Player { pace, tap: 8, habit: Habit::Uneven, rng: fastrand::Rng::with_seed(7) };
        for carry in starts {
            let before = cpu_seconds(&server);
            let reply = server.json(&format!("/v1/solve?state={carry}&incoming=use&pace={pace}"));
            seconds.push(cpu_seconds(&server) - before);
            let Some(own_cues) = reply["cues"].as_array() else { continue };
            (found, shifts, cues) =
                (found + 1, shifts + number(&reply["shifts"]), cues + own_cues.len());
            cleared +=
                (0..100).filter(|_| player.play(carry, &reply, |_, _| {}).is_cleared()).count();
        }
        let (median, most) = median_and_most(seconds);
        let [shifts, cues, cleared] =
            [shifts as usize, cues, cleared].map(|it| it as f64 / f64::from(found));
        println!(
            "| {name} | `pace={pace}` | {found} of {} | {shifts:.1} | {cues:.1} | {median:.2} s | {most:.2} s | {cleared:.2}% |",
            starts.len()
        );
    };
    for (speed, pace) in
        [(Speed::Low, 90), (Speed::Medium, 90), (Speed::High, 90), (Speed::High, 60)]
    {
        row(
            &format!("dead boards, {} speed", speed.name()),
            &crate::starts::dead_boards(speed),
            pace,
        );
    }
    let expert = crate::starts::expert_stages(200);
    row("expert stages", &expert, 20);
    row("expert stages", &expert[..40], 40);
}
