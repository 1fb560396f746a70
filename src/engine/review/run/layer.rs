//! One stage of a movie: which of its candidate starts the input clears, and from which first frames.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::fits::{Fit, MARGIN, Solved};
use super::starts::Candidate;
use crate::engine::review::presses::{Patience, Presses, Trial, within};
use crate::engine::review::score::Score;
use crate::game::{Board, Carry, Play, Position, Stage};
use crate::solver::{Cancelled, Control};

/// The most shifts that may be pressed on the screens before a stage.
const MAX_STRAY_SHIFTS: usize = 8;
/// The most presses that are tried as a stage's first.
const MAX_FIRST_PRESSES: usize = 48;
/// The most starts, at all their clocks, that a scan tries on each first frame. Of more, it tries a
/// sample.
const MAX_STARTS: usize = 6_000;
/// Up to this many candidates are few enough to try at every clock.
const FEW_CANDIDATES: usize = 64;
/// The first frames that fit a stage with a landing lie near each other: a scan outward ends after this
/// many misses in a row.
const MAX_MISSES: u32 = 100;
/// The steps for finding those first frames, even if the search for the first of them took all it had.
const MIN_STEPS_FOR_OTHERS: i64 = 500_000;
const ON_A_BARE_BOARD: Patience = Patience { shifts: 40, landings: 0 };
const WITHOUT_LANDING: Patience = Patience { landings: 0, ..Patience::FULL };

/// What a scan tries. Its first frames are in the order to try them.
struct Scan<'a> {
    candidates: Vec<usize>,
    first_frames: &'a [u32],
    patience: Patience,
    /// Whether every second of the clock is tried, and not only one of each period.
    tries_every_clock: bool,
}

pub struct Layer<'a> {
    presses: &'a Presses,
    control: &'a Control,
    /// The first frame, if the caller gave it.
    given: Option<u32>,
    pub candidates: Vec<Candidate>,
    pub fits: Vec<Fit>,
    /// The index in `fits`, by candidate, next stage and the number of shifts pressed up to the end.
    indices: FxHashMap<(usize, Option<Carry>, usize), usize>,
}

impl<'a> Layer<'a> {
    pub fn new(
        presses: &'a Presses,
        control: &'a Control,
        candidates: Vec<Candidate>,
        given: Option<u32>,
    ) -> Self {
        Self { presses, control, given, candidates, fits: Vec::new(), indices: Default::default() }
    }

    /// The frame after the end of the stage before, by the best reading of that.
    pub fn from(&self) -> u32 {
        self.candidates.iter().min_by_key(|it| it.cost).map_or(0, |it| it.from)
    }

    pub fn predicts(&self, pattern: &Board) -> bool {
        self.candidates.iter().any(|it| it.pattern() == *pattern)
    }

    pub fn has_good_fit(&self) -> bool {
        self.fits.iter().any(|it| it.score.is_good())
    }

    pub fn retain(&mut self, will_do: fn(Score) -> bool) {
        self.fits.retain(|it| will_do(it.score));
        self.indices.clear();
    }

    pub fn take_fits(&mut self) -> Vec<Fit> {
        self.indices.clear();
        std::mem::take(&mut self.fits)
    }

    pub fn stages(&self) -> BTreeSet<Stage> {
        self.candidates.iter().map(|it| it.state.stage()).collect()
    }

    /// The frames that a stage's first press may be on, if the stage before ended on `from`.
    pub fn first_presses(&self, from: u32) -> Vec<u32> {
        let shifts = self.presses.shifts_from(from);
        match (self.given, shifts.get(MAX_STRAY_SHIFTS).or(shifts.last())) {
            (Some(given), _) => Vec::from_iter((given >= from).then_some(given)),
            (None, None) => Vec::new(),
            (None, Some(last)) => {
                let presses = within(&self.presses.commands, from..last + 1);
                let before_shifts = presses.partition_point(|&it| it < shifts[0]);
                let presses = &presses[before_shifts.saturating_sub(MAX_FIRST_PRESSES / 2)..];
                presses.iter().copied().take(MAX_FIRST_PRESSES).collect()
            }
        }
    }

    pub fn first_frames(&self, from: u32, latest: u32) -> Vec<u32> {
        match self.given {
            Some(_) => self.first_presses(from),
            None => self.presses.first_frames(from, latest),
        }
    }

    pub fn score(&self, trial: &Trial, start: &Play, from: u32) -> Score {
        Score::of(trial, start.board(), self.presses, self.given.unwrap_or(from).max(from))
    }

    /// The first press from which the input best clears a board with no timers, if any does.
    pub fn on_bare_board(&self, bare: Play, from: u32) -> Option<(u32, Score)> {
        let trials = self.first_presses(from).into_iter();
        let trials = trials.map(|frame| self.presses.play(bare, frame, ON_A_BARE_BOARD));
        let scores = trials
            .filter(Trial::is_cleared)
            .map(|it| (it.first_frame, self.score(&it, &bare, from)));
        scores.min_by_key(|&(frame, score)| (score.cost(), Reverse(frame)))
    }

    /// Plays one trial, and keeps it if it clears the stage.
    pub fn try_start(
        &mut self,
        index: usize,
        start: Play,
        first_frame: u32,
        patience: Patience,
    ) -> Trial {
        let trial = self.presses.play(start, first_frame, patience);
        if trial.is_cleared() {
            let candidate = &self.candidates[index];
            let clock = start.position().incoming.map_or(0, |it| it.earlier_seconds);
            let mut fit = Fit::new(index, trial, self.score(&trial, &start, candidate.from), clock);
            if trial.end.next().is_some_and(|it| it.stage.number() > 1) {
                // The other clocks of the period are taken to play alike.
                let period = candidate.periods().find(|it| it.contains(&clock));
                let (first, last) = period.map_or((clock, clock), |it| it.into_inner());
                let seconds = fit.next_clocks.0 - clock;
                fit.next_clocks = (first.saturating_add(seconds), last.saturating_add(seconds));
            }
            let shifts = within(&self.presses.shifts, 0..trial.end_frame).len();
            let key = (index, trial.end.next().map(Carry::without_clock), shifts);
            match *self.indices.entry(key).or_insert(self.fits.len()) {
                known if known < self.fits.len() => self.fits[known].merge(fit),
                _ => self.fits.push(fit),
            }
        }
        trial
    }

    /// Tries each first frame in turn, until the `steps` are used up or `is_done`, which is told how many
    /// first frames in a row have cleared nothing.
    fn scan(
        &mut self,
        scan: &Scan,
        steps: &mut i64,
        is_done: fn(&Self, u32) -> bool,
    ) -> Result<(), Cancelled> {
        let starts = |is_every: bool| {
            let of_candidate = |&index: &usize| {
                let candidate = &self.candidates[index];
                let clocks = candidate.periods().flat_map(move |period| {
                    let middle = period.start().midpoint(*period.end());
                    if is_every { period } else { middle..=middle }
                });
                clocks.map(move |clock| (index, clock))
            };
            let all = || scan.candidates.iter().flat_map(of_candidate);
            let spacing = all().count().div_ceil(MAX_STARTS).max(1);
            let start = |(index, clock): (usize, u16)| {
                (index, self.candidates[index].state_at(clock).play())
            };
            Vec::from_iter(all().step_by(spacing).map(start))
        };
        // Frame-perfect input begins with a press, and may fit only one clock.
        let has_few = scan.candidates.len() <= FEW_CANDIDATES;
        let (at_press, others) =
            (starts(scan.tries_every_clock || has_few), starts(scan.tries_every_clock));
        let mut misses = 0;
        for &frame in scan.first_frames {
            if *steps <= 0 || is_done(self, misses) {
                break;
            }
            self.control.check()?;
            let is_exact = self.given.is_some() || self.presses.is_command(frame);
            misses += 1;
            for &(index, start) in if is_exact { &at_press } else { &others } {
                let trial = self.try_start(index, start, frame, scan.patience);
                *steps -= trial.steps;
                misses = if trial.is_cleared() { 0 } else { misses };
            }
        }
        Ok(())
    }

    /// Finds the fits in which no line lands, for the candidates from `first` on. Such input clears the
    /// bare board too, which quickly rules most candidates out.
    pub fn fit_without_landing(&mut self, first: usize, mut steps: i64) -> Result<(), Cancelled> {
        let mut groups = Vec::<((Position, u32), Vec<usize>)>::new();
        for (index, candidate) in self.candidates.iter().enumerate().skip(first) {
            let Some(bare) = candidate.bare().filter(|it| !it.board().is_dead()) else { continue };
            let key = (*bare.position(), candidate.from);
            match groups.iter_mut().find(|group| group.0 == key) {
                Some(group) => group.1.push(index),
                None => groups.push((key, vec![index])),
            }
        }
        let mut found = Vec::from_iter(groups.into_iter().filter_map(|((bare, from), indices)| {
            Some((self.on_bare_board(bare.into(), from)?, from, indices))
        }));
        let best = found.iter().map(|((_, score), ..)| score.cost()).min().unwrap_or(0);
        found.retain(|((_, score), ..)| score.cost() <= best + MARGIN);
        steps /= found.len().max(1) as i64;
        for ((latest, _), from, candidates) in found {
            let (first_frames, patience) = (&self.first_frames(from, latest), WITHOUT_LANDING);
            let scan = Scan { candidates, first_frames, patience, tries_every_clock: false };
            self.scan(&scan, &mut steps.clone(), |_, _| false)?;
        }
        Ok(())
    }

    /// Finds fits in which lines land, for which every candidate has to be played, `except` those of
    /// some patterns. It looks for a good fit, and then for the others like it, and uses up `steps`.
    pub fn fit_with_landings(
        &mut self,
        except: &[Board],
        steps: &mut i64,
    ) -> Result<(), Cancelled> {
        let (from, known) = (self.from(), self.fits.len());
        let Some(&latest) = self.presses.shifts_from(from).first() else { return Ok(()) };
        let (first_frames, patience) = (&self.first_frames(from, latest), Patience::FULL);
        let is_tried = |it: &Candidate| it.from <= latest && !except.contains(&it.pattern());
        let candidates =
            (0..self.candidates.len()).filter(|&it| is_tried(&self.candidates[it])).collect();
        let mut scan = Scan { candidates, first_frames, patience, tries_every_clock: false };
        // A quarter of the steps go to a scan of one clock in each period, which is enough for most input.
        let kept_back = *steps * 3 / 4;
        *steps -= kept_back;
        self.scan(&scan, steps, |layer, _| {
            layer.fits.iter().any(|it| it.score.is_good() && it.score.is_beyond_chance())
        })?;
        *steps += kept_back;
        scan.tries_every_clock = true;
        if self.candidates.iter().any(|it| it.clocks.len() > 1) || *steps <= kept_back {
            self.scan(&scan, steps, |it, _| it.has_good_fit())?;
        }
        let Some(best) = self.fits.iter().min_by_key(|it| it.total_cost(&self.candidates)) else {
            return Ok(());
        };
        if self.fits.len() == known {
            return Ok(());
        }
        let pattern = |index: usize| self.candidates[index].pattern();
        let wanted = self.fits.iter().filter(|it| it.score.is_good()).chain([best]);
        let wanted = BTreeSet::from_iter(wanted.map(|it| pattern(it.candidate)));
        scan.candidates.retain(|&index| wanted.contains(&pattern(index)));
        let mut nearest_first = first_frames.clone();
        nearest_first.sort_by_key(|it| it.abs_diff(best.trial.first_frame));
        let scan = Scan { first_frames: &nearest_first, ..scan };
        *steps = MIN_STEPS_FOR_OTHERS.max(*steps);
        self.scan(&scan, steps, |_, misses| misses > MAX_MISSES)
    }

    pub fn solve(self) -> Solved {
        Solved::new(self.candidates, self.fits, self.presses)
    }
}
