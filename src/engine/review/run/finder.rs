//! Finds a movie's stages. `docs/methods/movies.md` explains how.
//!
//! Each stage is a layer of candidate starts, and each fit of one leads to a candidate of the next
//! layer. A reading of the movie is a path through the layers.

use std::collections::BTreeSet;

use super::layer::{Fit, Layer};
use super::reading::{Reading, Solved};
use super::recognition::{Sighting, later_boards, next_boards, stages_after};
use super::score::{OTHER_BOARD, Score};
use super::starts::{Candidate, Menu};
use crate::engine::review::presses::{Patience, Presses, within};
use crate::game::{Outcome, Round, Stage, State};
use crate::solver::{Cancelled, Control};

/// The steps for one stage's first frames, once its board is known. A million take about 30 ms.
const STEPS_FOR_A_STAGE: i64 = 1_000_000;
const STEPS_FOR_THE_FIRST_STAGE: i64 = 6_000_000;
/// The steps for all of a movie's searches for a board: through landings, or among all boards.
const STEPS_FOR_BOARDS: i64 = 100_000_000;
/// The frames for which a player may go on pressing after a game over.
const FRAMES_TO_NOTICE: u32 = 240;

/// How a movie may begin.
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

pub struct Finder<'a> {
    presses: &'a Presses,
    menu: Menu,
    first_frames: &'a [u32],
    control: &'a Control,
    /// Is told each frame up to which the movie is read.
    report: &'a dyn Fn(u32),
    steps_left: i64,
}

impl<'a> Finder<'a> {
    pub fn new(
        presses: &'a Presses,
        menu: Menu,
        first_frames: &'a [u32],
        control: &'a Control,
        report: &'a dyn Fn(u32),
    ) -> Self {
        Self { presses, menu, first_frames, control, report, steps_left: STEPS_FOR_BOARDS }
    }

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
        // From power-on, it takes two presses of Start to begin a game.
        let first_shift = presses.shifts.first().copied().unwrap_or(from);
        let has_menu = within(&presses.starts, from..first_shift).len() >= 2;
        let handicap = if has_menu { OTHER_BOARD * 3 / 2 } else { OTHER_BOARD / 2 };
        let merit =
            |it: &Reading| it.merit() - i64::from(it.stages[0].is_recognised) * i64::from(handicap);

        let first = menu.round.map_or(Stage::FIRST, Round::first_stage);
        let stages = BTreeSet::from_iter(first.through(menu.round.unwrap_or(Round::LAST_NORMAL)));
        let mut best = None::<Reading>;
        for opening in Opening::QUICKEST_FIRST {
            let candidates = match opening {
                Opening::Menu | Opening::MenuWithLanding => menu.candidates(from),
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
            best = found.into_iter().chain(best).max_by_key(merit);
            if best.as_ref().is_some_and(Reading::has_sure_opening) {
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

    fn layer(&self, candidates: Vec<Candidate>, number: usize) -> Layer<'a> {
        Layer::new(self.presses, self.control, candidates, self.first_frames.get(number).copied())
    }

    /// Runs `search` with a share of the steps that are left.
    fn with_steps<T>(&mut self, divisor: i64, search: impl FnOnce(&mut i64) -> T) -> T {
        let share = (self.steps_left / divisor).max(STEPS_FOR_A_STAGE);
        let mut steps = share;
        let found = search(&mut steps);
        self.steps_left -= share - steps;
        found
    }

    /// Fits a movie's first stage. Unless a line `may_land`, only a good fit will do.
    fn fit_first(&mut self, layer: &mut Layer, may_land: bool) -> Result<(), Cancelled> {
        let (presses, from) = (self.presses, layer.from());
        // A movie that starts from a savestate in mid-stage has no screen before its play.
        if let [Candidate { state: State::Moment(moment), .. }] = layer.candidates[..] {
            let first_frame = self.first_frames.first().copied().unwrap_or(from);
            layer.try_start(0, moment.into(), first_frame, Patience::ENDLESS);
            let is_in_play =
                |it: &Fit| presses.after_screens(from..it.trial.first_shift).start == from;
            if layer.fits.iter().any(is_in_play) {
                return Ok(());
            }
        }
        layer.fit_without_landing(0, STEPS_FOR_THE_FIRST_STAGE)?;
        if may_land && !layer.has_good_fit() {
            self.with_steps(3, |it| layer.fit_with_landings(it, STEPS_FOR_THE_FIRST_STAGE))?;
        }
        layer.retain(if may_land { Score::is_passable } else { Score::is_good });
        Ok(())
    }

    /// Fits a later stage: by a predicted start, or else by another board of this or a later stage.
    fn fit(&mut self, layer: &mut Layer) -> Result<(), Cancelled> {
        let Self { presses, control, menu, .. } = *self;
        let (from, predicted) = (layer.from(), layer.candidates.len());
        layer.fit_without_landing(0, STEPS_FOR_A_STAGE)?;
        if layer.has_good_fit() {
            return Ok(());
        }
        let stages = BTreeSet::from_iter(layer.candidates.iter().map(|it| it.state.stage()));
        let mut sightings = next_boards(layer, &stages, from);
        sightings.retain(|it| !layer.predicts(&it.pattern));
        let beats_fits = |it: &Sighting, layer: &Layer| {
            layer.fits.iter().all(|fit| it.score.cost() + OTHER_BOARD / 2 <= fit.score.cost())
        };
        if !sightings.iter().any(|it| it.is_telling() && beats_fits(it, layer)) {
            let has_fit = layer.fits.iter().any(|it| it.score.stray_shifts == 0);
            let divisor = if has_fit { 16 } else { 4 };
            self.with_steps(divisor, |it| layer.fit_with_landings(it, STEPS_FOR_A_STAGE))?;
        }
        layer.retain(Score::is_passable);
        sightings.retain(|it| beats_fits(it, layer));
        if sightings.is_empty() && layer.fits.is_empty() {
            let later = |to| {
                let after = stages.iter().flat_map(|&it| stages_after(presses, it, from, to));
                after.map(|it| it.0).collect()
            };
            sightings =
                self.with_steps(2, |steps| later_boards(presses, from, later, steps, control))?;
        }
        if !sightings.is_empty() {
            let others =
                sightings.iter().flat_map(|it| it.replacing(&layer.candidates, presses, menu.odds));
            let others = others.collect();
            layer.replace_by(others);
            layer.fit_without_landing(predicted, 2 * STEPS_FOR_A_STAGE)?;
        }
        Ok(())
    }

    /// The fit of a stage that the movie does not clear, if the movie ends in it or with a game over.
    fn last_fit(&self, layer: &Layer) -> Option<Fit> {
        let presses = self.presses;
        let predicted = (0..).zip(&layer.candidates).filter(|(_, it)| it.replaces.is_none());
        let fits = predicted.filter_map(|(index, candidate)| {
            let first_shift = *presses.shifts_from(candidate.from).first()?;
            let opening = presses.after_screens(candidate.from..first_shift);
            let first_press = layer.first_presses(opening.start).first().copied()?;
            let clock = *candidate.clocks.start();
            let start = candidate.state_at(clock).play();
            let trial = presses.play(start, first_press, Patience::ENDLESS);
            let last_shift = *presses.shifts.last()?;
            let in_play = trial.first_shift..last_shift.min(trial.end_frame);
            let is_last = match trial.end.outcome() {
                Outcome::GameOver => last_shift < trial.end_frame + FRAMES_TO_NOTICE,
                _ => trial.end_frame == presses.frames.end,
            };
            let has_screens = within(&presses.taps, in_play).len() > 2;
            let is_clean = trial.lost_presses <= trial.end.shifts() && !has_screens;
            let score = layer.score(&trial, &start, candidate.from);
            (is_last && is_clean).then(|| Fit::new(index, trial, score, clock))
        });
        let cells = |it: &Fit| it.trial.end.board().cookies().count();
        fits.min_by_key(|it| (layer.candidates[it.candidate].cost, cells(it)))
    }

    /// The best reading that begins with one of `candidates`, if it is too good to be chance. A line
    /// `may_land` in its first stage.
    fn follow(
        &mut self,
        mut candidates: Vec<Candidate>,
        may_land: bool,
    ) -> Result<Option<Reading>, Cancelled> {
        let (mut solved, mut is_cut_short) = (Vec::<Solved>::new(), false);
        while !candidates.is_empty() {
            let mut layer = self.layer(candidates, solved.len());
            let is_first = solved.is_empty();
            if !is_first && self.presses.shifts_from(layer.from()).is_empty() {
                break;
            }
            if is_first { self.fit_first(&mut layer, may_land) } else { self.fit(&mut layer) }?;
            if layer.fits.is_empty() && !is_first {
                layer.fits.extend(self.last_fit(&layer));
            }
            if layer.fits.is_empty() {
                is_cut_short = true;
                break;
            }
            let (nexts, links) = layer.successors();
            (self.report)(layer.fits[0].trial.end_frame);
            solved.push(Solved { candidates: layer.candidates, fits: layer.fits, links });
            candidates = nexts;
        }
        let reading = Reading::best(&solved, is_cut_short, self.presses);
        Ok(reading.filter(|it| it.is_credible(self.presses)))
    }
}
