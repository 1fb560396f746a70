//! Finds a movie's stages. `docs/methods/movies.md` explains how.
//!
//! Each stage is a layer of candidate starts, and each fit of one leads to a candidate of the next
//! layer. A reading of the movie is a path through the layers.

use super::fits::{Fit, Solved};
use super::layer::Layer;
use super::reading::Reading;
use super::recognition::{Sighting, later_boards, next_boards, stages_after};
use super::starts::{Candidate, Menu};
use crate::engine::review::presses::{Patience, Presses, within};
use crate::engine::review::score::{OTHER_BOARD, Score};
use crate::game::{Outcome, Stage, State};
use crate::solver::{Cancelled, Control};

/// The steps for one stage's first frames, once its board is known. A step is a frame that a trial plays
/// by itself, and a million take about 30 ms.
const STEPS_FOR_A_STAGE: i64 = 700_000;
const STEPS_FOR_THE_FIRST_STAGE: i64 = 6_000_000;
/// The steps for all of a movie's searches for a board: through landings, or among all boards.
const STEPS_FOR_BOARDS: i64 = 100_000_000;
/// How many stages to go back over when the next one does not fit.
const STAGES_TO_GO_BACK: usize = 3;
/// The frames for which a player may go on pressing after a game over.
const FRAMES_TO_NOTICE: u32 = 240;

pub struct Finder<'a> {
    pub presses: &'a Presses,
    pub menu: Menu,
    first_frames: &'a [u32],
    pub control: &'a Control,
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

    pub fn layer(&self, candidates: Vec<Candidate>, number: usize) -> Layer<'a> {
        Layer::new(self.presses, self.control, candidates, self.first_frames.get(number).copied())
    }

    /// Runs `search` with a share of the steps that are left.
    pub fn with_steps<T>(&mut self, divisor: i64, search: impl FnOnce(&mut i64) -> T) -> T {
        let share = (self.steps_left / divisor).max(STEPS_FOR_A_STAGE / 2);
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
            layer.try_start(0, moment.into(), first_frame, Patience::FULL);
            let is_in_play =
                |it: &Fit| presses.after_screens(from..it.trial.first_shift).start == from;
            if layer.fits.iter().any(is_in_play) {
                return Ok(());
            }
        }
        layer.fit_without_landing(0, STEPS_FOR_THE_FIRST_STAGE)?;
        if may_land && !layer.has_good_fit() {
            self.with_steps(3, |it| layer.fit_with_landings(&[], it))?;
        }
        layer.retain(if may_land { Score::is_passable } else { Score::is_good });
        Ok(())
    }

    /// Fits a later stage by its predicted starts. Returns any other boards of the stage that explain
    /// the input better.
    fn fit(&mut self, layer: &mut Layer) -> Result<Vec<Sighting>, Cancelled> {
        layer.fit_without_landing(0, STEPS_FOR_A_STAGE)?;
        if layer.has_good_fit() {
            return Ok(Vec::new());
        }
        let mut others = next_boards(layer, &layer.stages(), layer.from());
        others.retain(|it| !layer.predicts(&it.pattern));
        let has_answer = layer.fits.iter().any(|it| it.score.stray_shifts == 0)
            || others.iter().any(Sighting::is_telling);
        self.with_steps(if has_answer { 16 } else { 4 }, |it| layer.fit_with_landings(&[], it))?;
        layer.retain(Score::is_passable);
        let best = layer.fits.iter().map(|it| it.score.cost()).min().unwrap_or(u32::MAX);
        others.retain(|it| it.score.cost() + OTHER_BOARD / 2 <= best);
        Ok(others)
    }

    /// Replaces the layer's fits by those of the `sightings`' boards, if they have any. Its first
    /// `predicted` candidates are the ones that the rules dealt.
    fn fit_others(
        &self,
        layer: &mut Layer,
        predicted: usize,
        sightings: &[Sighting],
    ) -> Result<(), Cancelled> {
        let replacing = |it: &Sighting| {
            it.replacing(&layer.candidates[..predicted], self.presses, self.menu.odds)
        };
        let (first, starts) =
            (layer.candidates.len(), Vec::from_iter(sightings.iter().flat_map(replacing)));
        layer.candidates.extend(starts);
        let known = layer.take_fits();
        layer.fit_without_landing(first, 2 * STEPS_FOR_A_STAGE)?;
        if layer.fits.is_empty() {
            layer.fits = known;
        }
        Ok(())
    }

    /// Fits a stage that the rules did not predict: by one of the `others`, which are boards of this stage
    /// that the input clears, or else by a later stage's board.
    fn recognise(&mut self, layer: &mut Layer, others: &[Sighting]) -> Result<(), Cancelled> {
        let Self { presses, control, .. } = *self;
        let (from, stages, predicted) = (layer.from(), layer.stages(), layer.candidates.len());
        self.fit_others(layer, predicted, others)?;
        if !layer.fits.is_empty() {
            return Ok(());
        }
        let stages = |to| -> Vec<Stage> {
            let after = stages.iter().flat_map(|&it| stages_after(presses, it, from, to));
            after.map(|it| it.0).collect()
        };
        let later = self.with_steps(2, |it| later_boards(presses, from, stages, it, control))?;
        self.fit_others(layer, predicted, &later)
    }

    /// Another reading of the stages from `first` to `last`, with landings in the first of them. Input in
    /// which a line lands may happen to clear a board with none, which ends the search too soon: on a small
    /// stage any candidate's board, and on a large one its own.
    fn reread(
        &mut self,
        solved: &[Solved],
        first: usize,
        last: usize,
    ) -> Result<Option<Vec<Solved>>, Cancelled> {
        let Solved { candidates, fits, .. } = &solved[first];
        let is_small = fits.iter().all(|it| !it.score.is_beyond_chance());
        let may_hide_landing =
            first + 1 == last && fits.iter().all(|it| it.trial.end.landings() == 0);
        let is_recognised = fits.iter().any(|it| candidates[it.candidate].replaces.is_some());
        if is_recognised || !(is_small || may_hide_landing) {
            return Ok(None);
        }
        let tried = fits.iter().filter(|_| is_small).map(|it| candidates[it.candidate].pattern());
        let tried = Vec::from_iter(tried);
        let mut layer = self.layer(candidates.clone(), first);
        let divisor = if first == last { 100 } else { 10 };
        self.with_steps(divisor, |it| layer.fit_with_landings(&tried, it))?;
        let mut again = Vec::new();
        for number in first..=last {
            if !layer.has_good_fit() {
                return Ok(None);
            }
            again.push(layer.solve());
            layer = self.layer(again[number - first].nexts.clone(), number + 1);
            if number < last {
                self.fit(&mut layer)?;
            }
        }
        Ok(Some(again))
    }

    /// Adds the next stage to `solved`, and returns whether it fits.
    fn advance(&mut self, solved: &mut Vec<Solved>, mut layer: Layer) -> Result<bool, Cancelled> {
        let others = self.fit(&mut layer)?;
        if layer.fits.is_empty() || !others.is_empty() {
            for first in (0..solved.len()).rev().take(STAGES_TO_GO_BACK) {
                if let Some(again) = self.reread(solved, first, solved.len())? {
                    solved.splice(first.., again);
                    return Ok(true);
                }
            }
            self.recognise(&mut layer, &others)?;
        }
        if layer.fits.is_empty() {
            layer.fits.extend(self.last_fits(&layer));
        }
        let fits = !layer.fits.is_empty();
        solved.extend(fits.then(|| layer.solve()));
        Ok(fits)
    }

    /// The fits of a stage that the movie does not clear, if the movie ends in it or with a game over.
    fn last_fits(&self, layer: &Layer) -> Vec<Fit> {
        let presses = self.presses;
        let predicted = (0..).zip(&layer.candidates).filter(|(_, it)| it.replaces.is_none());
        let fits = predicted.filter_map(|(index, candidate)| {
            let first_shift = *presses.shifts_from(candidate.from).first()?;
            let opening = presses.after_screens(candidate.from..first_shift);
            let first_press = layer.first_presses(opening.start).first().copied()?;
            let clock = *candidate.clocks.start();
            let start = candidate.state_at(clock).play();
            let trial = presses.play(start, first_press, Patience::FULL);
            let last_shift = *presses.shifts.last()?;
            let in_play = trial.first_shift..last_shift.min(trial.end_frame);
            let is_last = match trial.end.outcome() {
                Outcome::GameOver => last_shift < trial.end_frame + FRAMES_TO_NOTICE,
                _ => trial.end_frame == presses.frames.end,
            };
            let has_screens = within(&presses.taps, in_play).len() > 2;
            let is_clean = trial.lost_presses <= trial.end.shifts() && !has_screens;
            let score = layer.score(&trial, &start, candidate.from).unfinished();
            (is_last && is_clean).then(|| Fit::new(index, trial, score, clock))
        });
        fits.collect()
    }

    /// The best reading that begins with one of `candidates`, if it is too good to be chance. A line
    /// `may_land` in its first stage.
    pub fn follow(
        &mut self,
        candidates: Vec<Candidate>,
        may_land: bool,
    ) -> Result<Option<Reading>, Cancelled> {
        let mut layer = self.layer(candidates, 0);
        self.fit_first(&mut layer, may_land)?;
        if layer.fits.is_empty() {
            return Ok(None);
        }
        let mut solved = vec![layer.solve()];
        let is_cut_short = loop {
            let last = solved.len() - 1;
            let layer = self.layer(solved[last].nexts.clone(), last + 1);
            if layer.candidates.is_empty() || self.presses.shifts_from(layer.from()).is_empty() {
                // No later stage can tell whether the last one was read rightly, so its cost decides.
                let again = self.reread(&solved, last, last)?.and_then(|mut it| it.pop());
                if let Some(better) = again.filter(|it| it.cost() < solved[last].cost()) {
                    solved[last] = better;
                }
                break false;
            }
            (self.report)(layer.from());
            if !self.advance(&mut solved, layer)? {
                break true;
            }
        };
        let reading = Reading::best(&solved, is_cut_short, self.presses);
        Ok(reading.filter(|it| it.is_credible(self.presses)))
    }
}
