use super::playback::Playback;
use super::presses::{Patience, Presses};
use super::transcription::Transcription;
use crate::engine::solve::Until;
use crate::game::{
    Action, Buttons, Carry, EventKind, Generator, Play, Round, Script, Speed, Stage,
};
use crate::movie::Movie;

fn movie(buttons: impl IntoIterator<Item = Buttons>) -> Movie {
    let lines = String::from_iter(buttons.into_iter().map(|held| format!("|0|{held:#}|||\n")));
    lines.parse().unwrap()
}

fn playback(start: &Play, buttons: impl IntoIterator<Item = Buttons>) -> Playback {
    Playback::new(*start.position(), &movie(buttons), None, Until::End).unwrap()
}

/// A player who taps at random, with pauses long enough for lines to land.
fn taps(rng: &mut fastrand::Rng) -> Vec<Buttons> {
    let longest_pause = rng.usize(1..60);
    let tap = |_| {
        let direction = Buttons::from_bits(0x10 << rng.u8(..4));
        let buttons = match rng.u8(..20) {
            0 => Buttons::B,
            1..10 => direction | Buttons::A,
            _ => direction,
        };
        let mut frames = vec![Buttons::NONE; 2 + rng.usize(..longest_pause)];
        frames[0] = buttons;
        frames
    };
    (0..).flat_map(tap).take(1_500).collect()
}

#[test]
fn a_transcription_replays_as_far_as_it_claims() {
    let mut rng = fastrand::Rng::with_seed(0xC3);
    let (mut landings, mut whole, mut timed) = (0, 0, 0);
    for _ in 0..200 {
        let stage = Stage::new(Round::new(rng.u8(1..=20)).unwrap(), rng.u8(1..=10)).unwrap();
        let start: Play = Carry::new(stage, Speed::High, Generator(rng.u8(..))).deal().play();
        let playback = playback(&start, taps(&mut rng));
        let Transcription { plan, is_whole, timed_plan } = Transcription::of(&playback);

        let replay = start.transcribe(&plan).unwrap();
        let shifts = replay.steps.iter().filter(|step| matches!(step.action, Action::Shift(_)));
        let ours: Vec<_> = shifts.map(|step| (step.action, step.board)).collect();
        let theirs = playback.shifts.iter().map(|it| (Action::Shift(it.shift), *it.after.board()));
        let theirs: Vec<_> = theirs.collect();
        assert!(theirs.starts_with(&ours));
        if is_whole {
            assert_eq!((ours.len(), replay.end.board()), (theirs.len(), playback.end.board()));
            whole += 1;
            landings += u32::from(replay.events.iter().any(|it| it.kind == EventKind::Landed));
        }
        if let Some(plan) = timed_plan {
            let end = start.run(&plan).unwrap();
            assert_eq!((end.frames(), end.board()), (playback.frames(), playback.end.board()));
            timed += 1;
        }
    }
    assert!(landings >= 190 && whole >= 190 && timed >= 190, "{landings} {whole} {timed}");
}

#[test]
fn the_buttons_of_any_plan_are_transcribed_whole_and_to_the_frame() {
    let mut rng = fastrand::Rng::with_seed(0x3C);
    for _ in 0..300 {
        let stage = Stage::new(Round::new(rng.u8(1..=99)).unwrap(), rng.u8(1..=10)).unwrap();
        let start: Play = Carry::new(stage, Speed::High, Generator(rng.u8(..))).deal().play();
        let mut script = Script::new(start);
        for _ in 0..150 {
            let shifts = Vec::from_iter(script.play().position().moves().map(Action::Shift));
            let actions =
                [Some(Action::Hurry), Some(Action::Wait(rng.u32(1..9))), rng.choice(shifts)];
            actions[rng.usize(..3)].and_then(|action| script.act(action));
        }
        let played = start.transcribe(&script.plan()).unwrap();
        let transcription = Transcription::of(&playback(&start, played.buttons()));
        let end = transcription.timed_plan.map(|plan| start.run(&plan).unwrap());
        let summary = |end: Play| (*end.board(), end.frames(), end.shifts(), end.generator());
        assert!(transcription.is_whole, "{}", script.plan());
        assert_eq!(end.map(summary), Some(summary(played.end)), "{}", script.plan());
    }
}

#[test]
fn a_trial_that_skips_quiet_frames_ends_as_a_playback_of_every_frame_does() {
    let mut rng = fastrand::Rng::with_seed(0x5A);
    for _ in 0..200 {
        let stage = Stage::new(Round::new(rng.u8(1..=20)).unwrap(), rng.u8(1..=10)).unwrap();
        let start: Play = Carry::new(stage, Speed::High, Generator(rng.u8(..))).deal().play();
        let hold = |_| vec![Buttons::from_bits(rng.u8(..) & rng.u8(..)); rng.usize(1..40)];
        let (movie, first_frame) = (movie((0..60).flat_map(hold)), rng.usize(..50));
        let playback =
            Playback::new(*start.position(), &movie, Some(first_frame), Until::End).unwrap();
        let trial =
            Presses::new(&movie, Until::End).play(start, first_frame as u32, Patience::FULL);
        assert_eq!(
            (*trial.end.position(), trial.end.frames()),
            (playback.end, playback.elapsed.frames)
        );
    }
}
