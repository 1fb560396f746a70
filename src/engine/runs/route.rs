//! A route: the plans for consecutive stages.

use std::cmp::Reverse;

use super::player::Player;
use super::stage::RouteStage;
use super::windows::Window;
use crate::engine::remedy::Remedy;
use crate::engine::solve::Until;
use crate::game::{Board, Carry, Evidence, Plan, Round, Stage};

/// The chance from which a run counts as likely to keep to its sheet.
pub const EVEN_CHANCE: f32 = 0.5;

/// A route's figures added up. The sums are `None` unless the route is complete.
#[derive(Clone, Copy)]
pub struct Totals {
    /// The first stage that is not cleared.
    pub blocked_at: Option<Stage>,
    pub shifts: Option<u32>,
    pub frames: Option<u32>,
    pub last_press: Option<u32>,
    /// The slowest pace that every stage allows. `None` if a line appears in any.
    pub max_pace: Option<u32>,
    pub cues: Option<u32>,
    pub evidence: Evidence,
    /// For a person: the chance that a run keeps to the route to its end.
    pub chance: Option<f32>,
}

impl Totals {
    pub fn of(stages: &[RouteStage], player: Player) -> Self {
        let stages = || stages.iter();
        let blocked_at = stages().find(|it| !it.is_cleared()).map(|it| it.from.stage());
        let sum = |figure: fn(&RouteStage) -> u32| {
            blocked_at.is_none().then(|| stages().map(figure).sum())
        };
        let cues = sum(|stage| stage.cued().map_or(0, |it| it.cues.len() as u32));
        let frames = sum(|stage| stage.frames);
        // The frames after the run's last press. The search goes back past any stage that ended
        // with no press, and `Err` stops it.
        let after_press =
            stages().rev().try_fold(0, |trailing, stage| match stage.frames_after_press {
                Some(own) => Err(trailing + own),
                None => Ok(trailing + stage.frames),
            });
        Self {
            blocked_at,
            last_press: frames.zip(after_press.err()).map(|(all, trailing)| all - trailing),
            shifts: sum(|stage| stage.shifts),
            frames,
            max_pace: stages().map(|stage| stage.max_pace).min().flatten(),
            cues: cues.filter(|_| player.is_by_hand()),
            evidence: stages().map(|it| it.from.evidence()).fold(Evidence::Measured, Ord::min),
            chance: stages().map(|stage| stage.chance).product(),
        }
    }

    /// The frames that a run is timed by.
    pub fn timed(&self, until: Until) -> Option<u32> {
        if until == Until::End { self.frames } else { self.last_press }
    }
}

/// A pattern, one plan that the route has for it, and the number of stages that have both.
pub struct BoardToLearn<'a> {
    pub pattern: Board,
    pub plan: &'a Plan,
    pub stages: usize,
}

/// The plans for a run, stage by stage. A blocked route ends with the board that is not cleared.
#[derive(Clone)]
pub struct Route {
    pub player: Player,
    /// The menu count, if the route starts from the menu.
    pub menu_count: Option<u8>,
    pub last_round: Round,
    pub stages: Vec<RouteStage>,
    /// For a route from the menu: the counts on which its plans work.
    pub plan_window: Option<Window>,
    /// For a person's route that is blocked or unlikely to hold: what would work.
    pub remedy: Remedy,
    /// With the caller's own plans: the frames beyond those of the route without them.
    pub lost_frames: Option<i32>,
}

impl Route {
    pub fn totals(&self) -> Totals {
        Totals::of(&self.stages, self.player)
    }

    /// The last stage that a run has an even chance of keeping to the route through.
    pub fn reach(&self) -> Option<Stage> {
        self.stages.iter().rfind(|it| it.is_within_reach()).map(|it| it.from.stage())
    }

    /// For each stage: the frames from the start of the run to the stage's end, with `between` more
    /// after each earlier stage. `None` for a stage that is not cleared.
    pub fn elapsed(&self, between: u32) -> impl Iterator<Item = Option<u32>> {
        self.stages.iter().scan(0, move |start, stage| {
            let end = *start + stage.frames;
            *start = end + between;
            Some(stage.is_cleared().then_some(end))
        })
    }

    /// Sets `lost_frames`, if both this route and `best` are complete.
    pub fn compare_with(&mut self, best: &Self) {
        let [own, best] = [&*self, best].map(|it| it.totals().timed(it.player.until()));
        self.lost_frames = own.zip(best).and_then(|(own, best)| own.checked_signed_diff(best));
    }

    /// What the stage after the last one starts from.
    pub fn next(&self) -> Option<Carry> {
        self.stages.last()?.next
    }

    /// The patterns of the cleared stages: the most frequent first, then the earliest.
    pub fn boards_to_learn(&self) -> Vec<BoardToLearn<'_>> {
        let mut boards: Vec<BoardToLearn> = Vec::new();
        for stage in self.stages.iter().filter(|stage| stage.is_cleared()) {
            let (pattern, Some(plan)) = (stage.board.canonical(), stage.plan()) else { continue };
            match boards.iter_mut().find(|it| it.pattern == pattern && it.plan == plan) {
                Some(board) => board.stages += 1,
                None => boards.push(BoardToLearn { pattern, plan, stages: 1 }),
            }
        }
        boards.sort_by_key(|board| Reverse(board.stages));
        boards
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.stages.iter().map(|stage| size_of_val(stage) + stage.heap_bytes()).sum()
    }
}
