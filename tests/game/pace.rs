//! `max_pace`, against really waiting before every shift.

use yoshis_cookie::game::{Action, Command, Plan, Play, Position};

use crate::support::{bare, board, first_deal, played, recorded_stages};

fn beats_batch_at(pace: u32, start: Play, plan: &Plan) -> bool {
    let paced = plan.actions().iter().flat_map(|&action| {
        let wait = matches!(action, Action::Shift(_)).then_some(Action::Wait(pace));
        wait.into_iter().chain([action])
    });
    start.run(&paced.collect()).is_ok_and(|end| end.beats_batch() == Some(true))
}

#[test]
fn every_pace_up_to_it_draws_no_line_and_every_slower_one_does() {
    let (mut plain, mut hurried) = (0, 0);
    for (carry, plan) in recorded_stages() {
        let start = carry.deal().play();
        let Some(max_pace) = start.transcribe(&plan).unwrap().max_pace() else { continue };
        for pace in 0..max_pace + 10 {
            assert_eq!(beats_batch_at(pace, start, &plan), pace <= max_pace, "{carry} {plan}");
        }
        *if plan.actions().contains(&Action::Hurry) { &mut hurried } else { &mut plain } += 1;
    }
    assert!(plain >= 20 && hurried >= 20, "{plain} plain, {hurried} hurried");
}

#[test]
fn the_first_stage_leaves_about_two_seconds_for_each_shift() {
    // One move, a shift, its charge of 6, two moves and a shift leave 213 of 224 for two waits.
    let transcript = played(first_deal(1).play(), "R0 R2");
    assert_eq!((transcript.end.spare_frames(), transcript.max_pace()), (Some(213), Some(106)));
}

#[test]
fn there_is_none_unless_a_dealt_board_is_cleared_in_time() {
    let start = first_deal(1).play();
    let late = played(start, "W230 R0 R2");
    assert!(late.end.board().is_empty());
    for transcript in [late, played(start, "R0"), played(bare(board("HF/FH")), "R0")] {
        assert_eq!((transcript.end.spare_frames(), transcript.max_pace()), (None, None));
    }
}

#[test]
fn a_resumed_play_counts_the_slide_that_is_still_to_be_charged() {
    let halfway = played(first_deal(1).play(), "R0").end;
    assert_eq!(played(halfway, "R2").max_pace(), Some(213));
}

#[test]
fn it_holds_from_any_moment_with_a_due_b_a_kept_command_or_a_line_on_its_way() {
    let (mut due, mut drawn) = (0, 0);
    for (carry, whole) in recorded_stages() {
        for cut in 1..whole.actions().len() {
            let (first, rest) = whole.actions().split_at(cut);
            let rest = Plan::from_iter(rest.iter().copied());
            let moment = carry.deal().play().run(&first.iter().copied().collect()).unwrap();
            let mut parts = moment.position().parts().unwrap();
            for kept in [None, Some(Command::Nothing)] {
                parts.kept = kept;
                let start = Play::from(Position::try_from(parts).unwrap());
                let Ok(transcript) = start.transcribe(&rest) else { continue };
                let Some(pace) = transcript.max_pace() else { continue };
                assert!(beats_batch_at(pace, start, &rest), "{carry} {whole} cut at {cut}");
                let is_drawn = parts.lines.iter().any(|line| line.drawn);
                assert!(
                    is_drawn || !beats_batch_at(pace + 1, start, &rest),
                    "{carry} {whole} {cut}"
                );
                (due, drawn) = (due + u32::from(parts.hurry_due), drawn + u32::from(is_drawn));
            }
        }
    }
    assert!(due >= 20 && drawn >= 20, "{due} with a B due, {drawn} with a line drawn");
}
