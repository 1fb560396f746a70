//! Finds how a movie begins: from a given state, the menu or a savestate.

use std::collections::BTreeSet;

use super::finder::Finder;
use super::reading::Reading;
use super::recognition::{Sighting, later_boards, next_boards};
use super::starts::Candidate;
use crate::engine::review::presses::within;
use crate::engine::review::score::OTHER_BOARD;
use crate::game::{Round, Stage, State};
use crate::solver::Cancelled;

/// The frames for which the title ignores the pad.
const TITLE_FRAMES: u32 = 180;
/// From this level on, a round's boards nearly all have one size. So any stages in a row may pass for
/// a round from the menu, at the price of some idle frames.
const FIRST_UNIFORM_LEVEL: u8 = 6;

#[derive(Clone, Copy, PartialEq)]
enum Opening {
    Menu,
    /// From a savestate between two stages.
    Savestate,
    /// From the menu, with a first stage in which a line lands.
    MenuWithLanding,
    /// From a savestate in a stage, or before one that cannot be recognised.
    SavestateInPlay,
}

impl Opening {
    const QUICKEST_FIRST: [Self; 4] =
        [Self::Menu, Self::Savestate, Self::MenuWithLanding, Self::SavestateInPlay];
}

impl Finder<'_> {
    /// The best reading from `state`, or else from the menu or a savestate. `None` if nothing fits.
    pub fn reading(mut self, state: Option<State>) -> Result<Option<Reading>, Cancelled> {
        let Self { presses, menu, control, .. } = self;
        let from = presses.frames.start;
        if let Some(state) = state {
            return self.follow(vec![Candidate::new(state, from)], true);
        }
        if menu.count.is_some() {
            return self.follow(menu.candidates(from), true);
        }
        // From power-on, it takes the title's wait and two presses of Start to begin a game.
        let first_shift = presses.shifts.first().copied().unwrap_or(from);
        let has_menu = within(&presses.starts, from..first_shift).len() >= 2
            && first_shift - from >= TITLE_FRAMES;
        let handicap = if has_menu { OTHER_BOARD * 3 / 2 } else { OTHER_BOARD / 2 };
        let merit =
            |it: &Reading| it.merit() - i64::from(it.stages[0].is_recognised) * i64::from(handicap);
        let is_in_doubt = |it: &Reading| {
            let first = &it.stages[0];
            !has_menu
                && !first.is_recognised
                && first.state.stage().round().level() >= FIRST_UNIFORM_LEVEL
        };
        let beats = |new: &Reading, known: &Reading| {
            let is_alike =
                (new.stages.len(), new.stops.len()) == (known.stages.len(), known.stops.len());
            merit(new) > merit(known)
                || is_in_doubt(known) && is_alike && new.frames() < known.frames()
        };

        let first = menu.round.map_or(Stage::FIRST, Round::first_stage);
        let stages = BTreeSet::from_iter(first.through(menu.round.unwrap_or(Round::LAST_NORMAL)));
        let mut best = None::<Reading>;
        for opening in Opening::QUICKEST_FIRST {
            let candidates = match opening {
                Opening::Menu => menu.candidates(from),
                // A board that fitted with no landing would end this search before it began.
                Opening::MenuWithLanding => {
                    let tried =
                        best.as_ref().map(|it| it.stages[0].state.position().board().canonical());
                    let mut candidates = menu.candidates(from);
                    candidates.retain(|it| Some(it.pattern()) != tried);
                    candidates
                }
                Opening::Savestate => self
                    .in_any_run(&next_boards(&self.layer(Vec::new(), 0), &stages, from), &stages),
                Opening::SavestateInPlay => {
                    let any = |_| stages.iter().copied().collect();
                    let later =
                        self.with_steps(3, |it| later_boards(presses, from, any, it, control))?;
                    self.in_any_run(&later, &stages)
                }
            };
            let found = self.follow(candidates, opening == Opening::MenuWithLanding)?;
            if found.as_ref().is_some_and(|new| best.as_ref().is_none_or(|known| beats(new, known)))
            {
                best = found;
            }
            let is_sure = |it: &Reading| {
                it.has_sure_opening() && !(opening == Opening::Menu && is_in_doubt(it))
            };
            if best.as_ref().is_some_and(is_sure) {
                break;
            }
        }
        Ok(best)
    }

    /// The starts that deal any of the `sightings`' boards in any of `stages`.
    fn in_any_run(&self, sightings: &[Sighting], stages: &BTreeSet<Stage>) -> Vec<Candidate> {
        let (speeds, odds) = (&self.menu.speeds(), self.menu.odds);
        let of_stage =
            |&stage| sightings.iter().flat_map(move |it| it.candidates(stage, speeds, odds));
        stages.iter().flat_map(of_stage).collect()
    }
}
