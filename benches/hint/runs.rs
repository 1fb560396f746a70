//! Runs of the simulated player, and a row of figures for them.

use fastrand::Rng;
use yoshis_cookie::book::Book;
use yoshis_cookie::game::{Carry, Outcome, Plan, Play, Round, Speed};
use yoshis_cookie::hint::simulation::{Habits, play_stage};
use yoshis_cookie::hint::{Request, hint};
use yoshis_cookie::incoming::progress;
use yoshis_cookie::solver::{self, Control, Effort, Objective};

use crate::timing::timed;

#[derive(Clone, Copy, PartialEq)]
pub enum Advice {
    Hint,
    /// A hint that is not told the round or the stage, as in the Live view by default.
    HintForAnyStage,
    /// The solver's plan for the bare board, or else that of `progress`.
    BareBoard,
}

fn bare_board_plan(request: &Request, play: &Play) -> Plan {
    if !request.known.actions().is_empty() {
        return request.known.clone();
    }
    let (board, cursor) = (*play.board(), play.cursor().expect("the stage goes on"));
    let mut asked = solver::Request::new(board, cursor, Objective::Shifts);
    asked.effort = Effort::Quick;
    let (book, control) = (Book::shipped(), Control::default());
    let solution = book.answer(&asked).unwrap_or_else(|| {
        book.inform(&mut asked);
        solver::solve(&asked, &control).expect("nothing cancels it")
    });
    let progress = || progress(board, cursor, Effort::Quick, &control).expect("nothing cancels it");
    solution.plan.unwrap_or_else(|| progress().plan)
}

#[derive(Default)]
pub struct Tally {
    runs: u32,
    finished: u32,
    /// The frames of the finished runs' stages.
    frames: u64,
    /// The seconds of each hint that needed a search.
    searches: Vec<f64>,
    /// The hints that followed an obeyed one with no new line in sight: those with shifts left, and
    /// those that said to wait.
    obeyed: [u32; 2],
    /// How many of those had another plan.
    changed: [u32; 2],
}

impl Tally {
    pub const HEADING: &str =
        "| finished | minutes | median search | 99% | slowest | plans changed | waits ended |";

    /// Plays one run to the end of `rounds`, for each seed.
    pub fn of(
        advice: Advice,
        habits: Habits,
        speed: Speed,
        rounds: [u8; 2],
        seeds: impl Iterator<Item = u64>,
    ) -> Self {
        let mut tally = Self::default();
        for seed in seeds {
            let mut rng = Rng::with_seed(seed);
            let start =
                Carry::from_menu(rng.u8(..), Round::new(rounds[0]).expect("a round"), speed);
            let (mut carry, mut frames, mut is_lost) = (Some(start), 0, false);
            while let Some(stage) = carry.filter(|it| it.stage.round().number() <= rounds[1]) {
                let end = tally.play(stage, advice, habits, &mut rng);
                frames += u64::from(end.frames());
                (carry, is_lost) = (end.next(), end.outcome() != Outcome::Cleared);
            }
            tally.runs += 1;
            tally.finished += u32::from(!is_lost);
            tally.frames += if is_lost { 0 } else { frames };
        }
        tally
    }

    fn play(&mut self, stage: Carry, advice: Advice, habits: Habits, rng: &mut Rng) -> Play {
        let (mut was_in_sight, mut expected) = ([false; 2], Vec::new());
        play_stage(stage.deal().play(), habits, rng, &mut |request, play| {
            if advice == Advice::BareBoard {
                return (bare_board_plan(request, play), false);
            }
            let (control, mut request) = (Control::default(), request.clone());
            if advice == Advice::HintForAnyStage {
                request.stage = Request::new(request.screen).stage;
            }
            let (hint, seconds) = timed(|| hint(&request, &control).expect("nothing cancels it"));
            self.searches.extend((control.positions() > 0).then_some(seconds));

            let lines = play.position().parts().expect("the stage goes on").lines;
            let in_sight = lines.map(|line| line.position > 0);
            let sees_nothing_new = (0..2).all(|axis| was_in_sight[axis] || !in_sight[axis]);
            was_in_sight = in_sight;
            let is_obeyed = expected.contains(play.board());
            expected = [play.board()].into_iter().chain(hint.boards.first()).copied().collect();
            if sees_nothing_new && is_obeyed {
                let waits = usize::from(request.known.actions().is_empty());
                self.obeyed[waits] += 1;
                self.changed[waits] += u32::from(hint.plan != request.known);
            }
            (hint.plan, hint.hurry)
        })
    }

    pub fn share_finished(&self) -> String {
        let percent = 100.0 * f64::from(self.finished) / f64::from(self.runs);
        format!("{} of {} ({percent:.0}%)", self.finished, self.runs)
    }

    /// The cells under [`Self::HEADING`].
    pub fn cells(self) -> String {
        let minutes = self.frames as f64 / f64::from(self.finished) / 3_600.0;
        let (finished, times) = (self.share_finished(), time_cells(self.searches));
        let [plans, waits] =
            [0, 1].map(|it| format!("{} of {}", self.changed[it], self.obeyed[it]));
        format!("| {finished} | {minutes:.0} | {times} | {plans} | {waits} |")
    }
}

/// Three cells of milliseconds: the median, the 99th percentile and the slowest.
pub fn time_cells(mut seconds: Vec<f64>) -> String {
    seconds.sort_by(f64::total_cmp);
    let at = |percent: usize| seconds.get(seconds.len().saturating_sub(1) * percent / 100);
    [50, 99, 100].map(|it| format!("{:.1} ms", 1e3 * at(it).unwrap_or(&0.0))).join(" | ")
}
