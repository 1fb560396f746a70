//! Every kind of stage is cleared, and well.

use fastrand::Rng;
use yoshis_cookie::game::{Carry, Play, Position, Round, Speed};
use yoshis_cookie::solver::{Effort, Objective};

use crate::cases::*;

fn quickly(position: Position, objective: Objective) -> Play {
    solved(position, objective, Effort::Quick)
        .unwrap_or_else(|| panic!("no plan for {}", position.state().unwrap()))
}

#[test]
fn plans_are_faster_than_the_prototypes_on_average() {
    for expert in [true, false] {
        let (mut ours, mut theirs) = (0, 0);
        for (start, frames) in vectors(expert).into_iter().step_by(4) {
            ours += solved(start, Objective::Frames, Effort::Normal).unwrap().frames();
            theirs += frames;
        }
        assert!(0 < ours && ours < theirs, "{ours} frames against {theirs}");
    }
}

#[test]
fn expert_stages_and_dead_boards_are_cleared_early_and_late_in_a_round() {
    let mut rng = Rng::with_seed(1);
    for case in 0..60 {
        let start = hard_stage(&mut rng, case % 2 == 0, [20, 300, 7_000][case % 3]);
        assert!(quickly(start, Objective::Frames).lines_drawn() > 0);
    }
}

#[test]
fn each_objective_wins_by_its_own_measure() {
    let mut rng = Rng::with_seed(2);
    let starts: Vec<_> = (0..16).map(|case| hard_stage(&mut rng, case % 2 == 0, 20)).collect();
    let [by_shifts, by_frames] = Objective::ALL.map(|objective| {
        let ends = starts.iter().map(|&start| quickly(start, objective));
        ends.fold((0, 0), |(shifts, frames), end| (shifts + end.shifts(), frames + end.frames()))
    });
    assert!(by_shifts.0 < by_frames.0 && by_frames.1 < by_shifts.1, "{by_shifts:?} {by_frames:?}");
}

#[test]
fn an_expert_round_is_played_from_power_on() {
    let mut carry = Carry::from_menu(1, Round::new(11).unwrap(), Speed::High);
    for _ in 0..10 {
        carry = quickly(start_of(carry), Objective::Frames).next().unwrap();
    }
    assert_eq!(carry.stage, Round::new(12).unwrap().first_stage());
}

#[test]
fn a_player_is_helped_after_mistakes_up_to_a_full_well() {
    let mut rng = Rng::with_seed(3);
    for cookies in [0, 0, 0, 0, 0, 0, 36, 36, 42, 42, 49, 49] {
        quickly(after_mistakes(&mut rng, cookies), Objective::Frames);
    }
}
