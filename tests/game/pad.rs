//! A plan's buttons, pressed on a console that knows only the pad, must play that plan; and any
//! buttons must play alike there and in the library.

use std::collections::BTreeMap;

use proptest::prelude::*;
use yoshis_cookie::book::Book;
use yoshis_cookie::game::{
    Action, Axis, Buttons, Carry, Command, Cursor, Generator, Outcome, PadPlay, Phase, Plan, Play,
    Speed, Transcript,
};

use crate::console::{Console, Seen, buttons};
use crate::random::{actions, boards, carries, cases, playable};
use crate::support::{bare, board, every_deal, first_deal, played, recorded_stages, stage, stages};

fn assert_same_moment(console: &Console, play: &Play) {
    assert_eq!(console.board(), play.board().to_string());
    assert_eq!((console.frames, console.busy, console.shifts), (play.frames(), 0, play.shifts()));
    assert_eq!(console.cursor(), play.cursor().map(|it| (it.row(play.board()), it.column())));
    assert_eq!(console.timers(), [Axis::Row, Axis::Column].map(|axis| play.timer(axis)));
    assert_eq!(console.game_over, play.outcome() == Outcome::GameOver);
}

fn assert_presses_play(transcript: &Transcript, carry: Option<&Carry>) -> Seen {
    let mut console = Console::new(transcript, carry);
    transcript.buttons().iter().for_each(|buttons| console.frame(&buttons.to_string()));
    assert_same_moment(&console, &transcript.end);
    let last_press = transcript.buttons().iter().rposition(|&held| held != Buttons::NONE);
    assert_eq!(transcript.end.last_press(), last_press.map(|frame| frame as u32));

    let mut pad = PadPlay::new(transcript.start, Buttons::NONE);
    let shifts: Vec<_> =
        transcript.buttons().into_iter().filter_map(|it| pad.frame(it).shift).collect();
    assert_same_moment(&console, pad.play());
    // A row that lands while a shift is kept changes that shift's name.
    if console.seen.landings == 0 {
        let mut planned =
            transcript.steps.iter().map(|it| it.action).filter(|it| matches!(it, Action::Shift(_)));
        assert!(shifts.into_iter().all(|shift| planned.next() == Some(Action::Shift(shift))));
    }
    assert_eq!(pad.play().next(), transcript.end.next());
    console.seen
}

fn assert_dealt_presses_play(carry: &Carry, plan: &Plan) -> Seen {
    assert_presses_play(&carry.deal().play().transcribe(plan).unwrap(), Some(carry))
}

/// The buttons up to the last press, with `-` for a frame that has none.
fn presses(start: Play, plan: &str) -> String {
    let frames =
        played(start, plan).buttons().into_iter().map(|it| format!("{:-<1}", it.to_string()));
    frames.collect::<Vec<_>>().join(" ").trim_end_matches([' ', '-']).to_owned()
}

#[test]
fn a_repeated_move_adds_a_button_that_does_nothing() {
    let full = board(&["HFDCOHF/FDCOHFD"; 3].join("/").replacen('/', "/DCOHFDC/", 1));
    let start = Play::bare(full, Cursor::at(&full, 6, 0).unwrap());
    assert_eq!(presses(start, "U3"), "R RS RU UA");
    assert_eq!(presses(start, "D4"), "L LS LU DA");
    assert_eq!(presses(start, "R3"), "D DS DU DS RA");
    assert_eq!(presses(start, "L4"), "U US LA");
}

#[test]
fn b_rides_on_the_next_frame_that_reads_the_pad() {
    let start = first_deal(1).play();
    assert_eq!(presses(start, "B W2 B R1 B L0"), "B - RBA - - - - - - - UB LA");
    assert_eq!(presses(start, "R1 B"), "RA");
}

#[test]
fn a_movie_line_marks_the_buttons_that_are_up() {
    assert_eq!(format!("{:#}", played(first_deal(1).play(), "R1").buttons()[0]), "R......A");
}

#[test]
fn the_console_ignores_a_direction_that_is_only_held() {
    let mut console = Console::new(&played(first_deal(1).play(), ""), None);
    let columns = ["L"; 14].map(|held| {
        console.frame(held);
        console.cursor().unwrap().1
    });
    assert_eq!(columns, [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0]);
}

#[test]
fn recorded_runs_with_b_waits_and_incoming_lines() {
    let stages = recorded_stages();
    let seen: Vec<Seen> = stages.iter().map(|it| assert_dealt_presses_play(&it.0, &it.1)).collect();
    assert!(seen.iter().any(|it| it.hurries > 1));
    assert!(seen.iter().any(|it| it.idle_frames > 0));
    assert!(seen.iter().any(|it| it.kept_commands > 0));
    assert!(seen.iter().any(|it| it.landings > 0));
    assert!(seen.iter().any(|it| it.cross_clears > 0));
}

#[test]
fn every_plan_in_the_book_bare_and_on_the_last_stage_that_deals_its_board() {
    let deals = stages(1..=10).flat_map(every_deal);
    let carries: BTreeMap<_, _> = deals.map(|it| (it.board().canonical(), *it.carry())).collect();
    let book = Book::shipped();
    let mut solved_boards = 0;
    for board in book.boards() {
        for plan in book.plans(board) {
            assert_presses_play(&bare(*board).transcribe(plan).unwrap(), None);
            assert_dealt_presses_play(&carries[board], plan);
        }
        solved_boards += usize::from(book.plans(board).next().is_some());
    }
    assert_eq!(solved_boards, 762);
}

proptest! {
    #![proptest_config(cases(1_000))]

    #[test]
    fn random_plans_on_dealt_stages(carry in carries(), actions in actions()) {
        assert_dealt_presses_play(&carry, &playable(carry.deal().play(), &actions));
    }

    #[test]
    fn random_plans_on_bare_boards(board in boards(), actions in actions()) {
        let plan = playable(bare(board), &actions);
        assert_presses_play(&bare(board).transcribe(&plan).unwrap(), None);
    }
}

/// Presses each word of `frames`, with `-` for no button, and says what ran or was lost.
fn effects(start: Play, held_before: &str, frames: &str) -> String {
    let mut pad = PadPlay::new(start, buttons(held_before));
    let effects = frames.split(' ').enumerate().filter_map(|(number, letters)| {
        let frame = pad.frame(buttons(letters));
        Some(match (frame.shift, frame.command) {
            (Some(shift), _) => format!("{number}:{}", Action::Shift(shift)),
            (_, Some(Command::Move(direction))) => format!("{number}:{direction:?}"),
            _ if frame.lost == Buttons::NONE => return None,
            _ => format!("{number}:{} lost in {}", frame.lost, frame.phase.name()),
        })
    });
    effects.collect::<Vec<_>>().join(", ")
}

fn times(letters: &str, count: usize) -> String {
    vec![letters; count].join(" ")
}

#[test]
fn a_held_direction_repeats_and_sooner_with_a() {
    let start = bare(board("HFDC/FDCO/DCOH"));
    assert_eq!(effects(start, "", &times("L", 25)), "0:Left, 12:Left, 24:Left");
    // Seven frames of slide, and six of counting from 11 to 5.
    assert_eq!(effects(start, "", &times("RA", 29)), "0:R0, 14:R0, 28:R0");
    assert_eq!(effects(start, "", "U UD UDL UDLR UDL"), "0:Up, 1:Down, 2:Left, 3:Right");
}

#[test]
fn presses_in_slides_and_clears_are_lost() {
    let start = bare(board("HFDC/FDCO/DCOH"));
    let frames = format!("UA {} L L LS", times("-", 6));
    assert_eq!(effects(start, "", &frames), "0:U2, 7:L lost in slide, 9:Left");

    // The top row clears first, in 10 + (8 * 3 + 28 + 2 * 2) + 4 frames.
    let frames = format!("{} R L", times("-", 69));
    assert_eq!(effects(bare(board("HHH/DDC/CCD")), "", &frames), "69:R lost in clear, 70:Left");
}

#[test]
fn start_pauses_unless_it_was_already_held() {
    let start = first_deal(1).play();
    assert_eq!(effects(start, "", "T - R RT - L"), "2:R lost in pause, 5:Left");
    assert_eq!(effects(start, "T", "T - R"), "2:Right");
    let in_a_slide = "RA T - T - - - - - - R L";
    assert_eq!(effects(start, "", in_a_slide), "0:R1, 10:R lost in slide, 11:Left");
}

#[test]
fn a_pause_adds_one_frame_to_the_stages_clock_and_none_to_the_timers() {
    let after = |frames: &str| {
        let mut pad = PadPlay::new(first_deal(1).play(), Buttons::NONE);
        frames.split(' ').for_each(|held| _ = pad.frame(buttons(held)));
        let parts = pad.play().position().parts().unwrap();
        (parts.stage_frames, parts.lines, pad.play().frames())
    };
    let (clock, lines, frames) = after("-");
    assert_eq!(after("T - - - T - T - T"), (clock + 2, lines, frames));
}

#[test]
fn a_command_that_a_line_puts_off_costs_the_next_frames_press() {
    let frames = |press: &str| format!("{} {press} L - U", times("-", 224));
    let start = first_deal(1).play();
    assert_eq!(effects(start, "", &frames("R")), "225:Right, 227:Up");
    assert_eq!(effects(start, "", &frames("A")), "225:L lost in kept_command, 227:Up");
    assert_eq!(effects(start, "", &frames("S")), "225:Left, 227:Up");
}

/// Runs of buttons, from a mash of single frames to long holds.
fn random_buttons(rng: &mut fastrand::Rng) -> Vec<Buttons> {
    let (longest, busy) = (rng.usize(1..40), rng.f32());
    let odds = [0.3, 0.3, 0.3, 0.3, 0.02, 0.2, 0.1, 0.6].map(|odds| odds * busy);
    let run = |_| {
        let bits = odds.iter().fold(0, |bits, &odds| bits << 1 | u8::from(rng.f32() < odds));
        vec![Buttons::from_bits(bits); rng.usize(1..=longest)]
    };
    (0..).flat_map(run).take(4_000).collect()
}

/// Compares the library with the console whenever neither is in a slide or a clear.
fn assert_same_play(start: Play, carry: Option<&Carry>, buttons: &[Buttons]) -> Seen {
    let mut pad = PadPlay::new(start, Buttons::NONE);
    let frames: Vec<_> = buttons.iter().map(|&it| (it, pad.frame(it), *pad.play())).collect();
    let events: Vec<_> = frames.iter().filter_map(|(_, frame, _)| frame.event).collect();
    let mut console = Console::at(&start, carry, &events);
    let (mut lost, mut paused) = (0, 0);
    for (held, frame, play) in frames.iter().take_while(|it| it.1.phase != Phase::Ended) {
        if frame.phase != Phase::Pause {
            assert_eq!(matches!(frame.phase, Phase::Slide | Phase::Clear), console.busy > 0);
        }
        console.press(&held.to_string());
        lost += u32::from(frame.lost != Buttons::NONE);
        paused += u32::from(frame.phase == Phase::Pause);
        assert_eq!((console.seen.lost_presses, console.seen.paused_frames), (lost, paused));
        if console.busy == 0 {
            assert_same_moment(&console, play);
        }
    }
    console.seen
}

#[test]
fn random_buttons_play_alike_on_the_console() {
    let mut rng = fastrand::Rng::with_seed(0xC3);
    let play = |_| {
        let round = if rng.bool() { rng.u8(1..=2) } else { rng.u8(1..=99) };
        let speed = Speed::ALL[rng.usize(..3)];
        let carry = Carry::new(stage(round, rng.u8(1..=10)), speed, Generator(rng.u8(..)));
        let buttons = random_buttons(&mut rng);
        assert_same_play(bare(*carry.deal().board()), None, &buttons[..500]);
        assert_same_play(carry.deal().play(), Some(&carry), &buttons)
    };
    let seen: Vec<Seen> = (0..200).map(play).collect();
    let rules: [fn(&Seen) -> u32; 6] = [
        |it| it.hurries,
        |it| it.kept_commands,
        |it| it.landings,
        |it| it.repeats,
        |it| it.lost_presses,
        |it| it.paused_frames,
    ];
    for (number, rule) in rules.into_iter().enumerate() {
        assert!(seen.iter().filter(|it| rule(it) > 0).count() >= 20, "rule {number} is rarely met");
    }
}
