//! The moves that the search chooses among, and how a plan spells them.

use super::beam::Sofar;
use crate::game::{Action, Outcome, Plan, Play, Script, Shift};

/// Added to the score of a shift that forgoes B. B is seldom wrong, but its gain is too small for
/// the estimate to see.
const B_FAVOUR: u32 = 100;

/// One decision of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A shift that leaves the timers alone.
    Shift(Shift),
    /// A shift with B, so that the lines come nearer meanwhile.
    HurriedShift(Shift),
    /// Hold B until a line is drawn or lands.
    WaitForLine,
    /// Hold B until a line fires. Only polishing uses it, to fit a shift between two firings.
    WaitForFiring,
}

impl Move {
    /// Plays the move and tells `spell` its actions. `None` if they cannot be played.
    pub fn play(self, mut play: Play, mut spell: impl FnMut(Action)) -> Option<Play> {
        match self {
            Self::Shift(shift) => act(&mut play, Action::Shift(shift), &mut spell)?,
            Self::HurriedShift(shift) => {
                hurry(&mut play, &mut spell)?;
                act(&mut play, Action::Shift(shift), &mut spell)?;
            }
            Self::WaitForLine => wait_for_line(&mut play, &mut spell)?,
            Self::WaitForFiring => wait_for_firing(&mut play, &mut spell)?,
        }
        Some(play)
    }

    /// Whether it leaves B alone where B would act.
    pub fn forgoes_b(self, play: &Play) -> bool {
        matches!(self, Self::Shift(_)) && b_would_act(play)
    }
}

/// A stage played with perfect input.
#[derive(Clone, Copy)]
pub struct Exact {
    play: Play,
    /// The length of the plan that leads to it.
    actions: usize,
}

impl From<Play> for Exact {
    fn from(play: Play) -> Self {
        Self { play, actions: 0 }
    }
}

impl Sofar for Exact {
    fn play(&self) -> &Play {
        &self.play
    }

    fn each_child(&self, mut score: impl FnMut(Move, &Play, u32) -> u32) {
        each_child(&self.play, |choice, child| {
            score(choice, child, if choice.forgoes_b(&self.play) { B_FAVOUR } else { 0 })
        });
    }

    /// A plan, with a wait before it, must not be too long to be read back.
    fn after(&self, choice: Move) -> Option<Self> {
        let mut actions = self.actions;
        let play = choice.play(self.play, |_| actions += 1)?;
        (actions < Plan::MAX_ACTIONS).then_some(Self { play, actions })
    }
}

/// The plan of `script` and then `moves`.
pub fn spell(mut script: Script, moves: &[Move]) -> Plan {
    for choice in moves {
        choice.play(*script.play(), |action| _ = script.act(action));
    }
    script.plan()
}

/// Has `score` judge the moves from `play` that do not lose the game. Less is better.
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

fn act(play: &mut Play, action: Action, spell: &mut impl FnMut(Action)) -> Option<()> {
    spell(action);
    play.act(action, &mut ()).ok()
}

fn b_would_act(play: &Play) -> bool {
    let position = play.position();
    let is_armed = position.incoming.as_ref().is_some_and(|it| it.timers.hurried != [true; 2]);
    is_armed && !position.hurry_due
}

/// Presses B if it would act on a line.
fn press_b(play: &mut Play, spell: &mut impl FnMut(Action)) -> Option<()> {
    b_would_act(play).then(|| act(play, Action::Hurry, spell))?
}

/// Presses B for the next shift, or gives `None` if that would change nothing.
///
/// B is wasted on a line that fires on the same frame, so lines that are due fire first. That is
/// free: a firing would put the shift off by its frame anyway.
fn hurry(play: &mut Play, spell: &mut impl FnMut(Action)) -> Option<()> {
    for _each_line in 0..2 {
        if play.position().quiet_frames()? == 0 {
            act(play, Action::Wait(1), spell)?;
        }
    }
    press_b(play, spell)
}

fn wait_for_line(play: &mut Play, spell: &mut impl FnMut(Action)) -> Option<()> {
    let drawn = |play: &Play| play.position().incoming.as_ref().map(|incoming| incoming.drawn);
    let before = drawn(play)?;
    while drawn(play) == Some(before) && play.outcome() == Outcome::Unfinished {
        wait_for_firing(play, spell)?;
    }
    Some(())
}

fn wait_for_firing(play: &mut Play, spell: &mut impl FnMut(Action)) -> Option<()> {
    press_b(play, spell);
    let frames = play.position().quiet_frames()? + 1;
    act(play, Action::Wait(frames), spell)
}
