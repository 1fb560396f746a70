//! The moves that the search chooses among, and the actions that each becomes in a plan.

use crate::game::{Action, Outcome, Plan, Play, Script, Shift};

/// One decision of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A shift that leaves the timers alone.
    Shift(Shift),
    /// A shift with B, so that the lines come nearer meanwhile.
    HurriedShift(Shift),
    /// Hold B until a line appears or lands.
    WaitForLine,
    /// Hold B until a line fires. Only polishing uses it, to fit a shift between two firings.
    WaitForFiring,
}

impl Move {
    /// Plays the move and calls `record` with each of its actions. `None` if they cannot be played.
    pub fn play(self, mut play: Play, mut record: impl FnMut(Action)) -> Option<Play> {
        match self {
            Self::Shift(shift) => act(&mut play, Action::Shift(shift), &mut record)?,
            Self::HurriedShift(shift) => {
                hurry(&mut play, &mut record)?;
                act(&mut play, Action::Shift(shift), &mut record)?;
            }
            Self::WaitForLine => wait_for_line(&mut play, &mut record)?,
            Self::WaitForFiring => wait_for_firing(&mut play, &mut record)?,
        }
        Some(play)
    }

    /// Whether the move does not hold B although B would act.
    pub fn skips_b(self, play: &Play) -> bool {
        matches!(self, Self::Shift(_)) && b_would_act(play)
    }
}

/// `script`, followed by the actions of `moves`.
pub fn with_moves(mut script: Script, moves: &[Move]) -> Script {
    for choice in moves {
        choice.play(*script.play(), |action| _ = script.act(action));
    }
    script
}

pub fn to_plan(script: Script, moves: &[Move]) -> Plan {
    with_moves(script, moves).plan()
}

/// Calls `score` with the moves from `play` that do not lose the game. A lower score is better.
///
/// Whether B helps seldom depends on the shift. So the first shift is tried with and without it,
/// the rest in the way that did better, and the best of them in the other way too.
pub fn each_child(play: &Play, mut score: impl FnMut(Move, &Play) -> u32) {
    let mut judge = |choice: Move, child: Option<Play>| match &child {
        Some(child) if child.outcome() != Outcome::GameOver => score(choice, child),
        _ => u32::MAX,
    };
    judge(Move::WaitForLine, Move::WaitForLine.play(*play, drop));

    let mut hurried = *play;
    let can_hurry = hurry(&mut hurried, &mut drop).is_some();
    let mut try_shift = |shift, with_b: bool| {
        if with_b {
            judge(Move::HurriedShift(shift), Move::Shift(shift).play(hurried, drop))
        } else {
            judge(Move::Shift(shift), Move::Shift(shift).play(*play, drop))
        }
    };
    let mut shifts = play.position().moves();
    let Some(first) = shifts.next() else { return };
    let without_b = try_shift(first, false);
    let with_b = can_hurry && try_shift(first, true) < without_b;
    let best = shifts.map(|shift| (try_shift(shift, with_b), shift)).min();
    if let Some((_, shift)) = best.filter(|_| can_hurry) {
        try_shift(shift, !with_b);
    }
}

fn act(play: &mut Play, action: Action, record: &mut impl FnMut(Action)) -> Option<()> {
    record(action);
    play.act(action, &mut ()).ok()
}

fn b_would_act(play: &Play) -> bool {
    let position = play.position();
    !position.is_hurried() && !position.hurry_due
}

/// Presses B if it would act on a line.
fn press_b(play: &mut Play, record: &mut impl FnMut(Action)) -> Option<()> {
    b_would_act(play).then(|| act(play, Action::Hurry, record))?
}

/// Presses B for the next shift, or gives `None` if that would change nothing.
///
/// B is wasted on a line that fires on the same frame, so lines that are due fire first. That is
/// free: a firing would delay the shift by a frame anyway.
fn hurry(play: &mut Play, record: &mut impl FnMut(Action)) -> Option<()> {
    for _each_line in 0..2 {
        if play.position().quiet_frames()? == 0 {
            act(play, Action::Wait(1), record)?;
        }
    }
    press_b(play, record)
}

fn wait_for_line(play: &mut Play, record: &mut impl FnMut(Action)) -> Option<()> {
    let drawn = |play: &Play| play.position().incoming.as_ref().map(|incoming| incoming.drawn);
    let before = drawn(play)?;
    while drawn(play) == Some(before) && play.outcome() == Outcome::Unfinished {
        wait_for_firing(play, record)?;
    }
    Some(())
}

fn wait_for_firing(play: &mut Play, record: &mut impl FnMut(Action)) -> Option<()> {
    press_b(play, record);
    let frames = play.position().quiet_frames()? + 1;
    act(play, Action::Wait(frames), record)
}
