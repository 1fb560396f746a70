//! A review of a whole movie: finds its stages, and reviews each.

mod causes;
mod finder;
mod fits;
mod layer;
mod opening;
mod reading;
mod recognition;
mod starts;

use super::presses::Presses;
use super::{Playback, PlaybackError, Review, ReviewQuestion};
use crate::engine::Refusal;
use crate::engine::search::{Length, Search, budget};
use crate::engine::solve::{IncomingPolicy, Until};
use crate::game::{Evidence, Stage, State};
use crate::movie::Movie;
use crate::solver::{Control, Effort};
pub use causes::StopCause;
use finder::Finder;
pub use reading::{FoundStage, Reading, Stop};
pub use starts::Menu;

/// After this many stages' budgets, the rest of a movie is searched at the lowest effort.
const BUDGETS_FOR_A_MOVIE: u64 = 5;

/// A movie, what the caller knows of it, and how to search for the plans that it is compared with.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RunQuestion {
    pub movie: Movie,
    pub menu: Menu,
    pub state: Option<State>,
    /// The first frames of the first stages.
    pub first_frames: Vec<u32>,
    pub effort: Effort,
    pub incoming: IncomingPolicy,
    /// What the movie's last stage is timed to.
    pub until: Until,
}

pub struct RunReview {
    pub reading: Reading,
    /// One for each of the reading's stages.
    pub reviews: Vec<Review>,
    /// How many stages' first frames the caller gave.
    given: usize,
    /// Whether the caller said anything of the start.
    has_start: bool,
}

impl RunQuestion {
    /// A hundred stages that need incoming cookies would take too long at any higher effort.
    pub const DEFAULT_EFFORT: Effort = Effort::Quick;

    /// Checks that the given first frames are in the movie, and in order.
    pub fn check(&self) -> Result<(), PlaybackError> {
        let (first, count) = (self.movie.first_number(), self.movie.frames().len());
        if !self.first_frames.iter().all(|&it| (first..first + count).contains(&(it as usize))) {
            return Err(PlaybackError::Outside { first, last: first + count - 1 });
        }
        if self.first_frames.is_sorted_by(|a, b| a < b) {
            Ok(())
        } else {
            Err(PlaybackError::Unordered)
        }
    }

    /// The part of the movie to review. A reset starts the game again, so that is the part between
    /// resets that has the first given frame, or else the most shifts.
    fn part(&self) -> Option<(Movie, Presses)> {
        let parts = self.movie.parts().map(|part| (Presses::new(&part, self.until), part));
        let rank = |(it, _): &(Presses, Movie)| {
            let has_given =
                self.first_frames.first().is_some_and(|frame| it.frames.contains(frame));
            (has_given, it.shifts.len())
        };
        parts.max_by_key(rank).map(|(presses, part)| (part, presses))
    }

    /// Whether the caller has said anything of the start.
    fn has_start(&self) -> bool {
        self.state.is_some()
            || (self.menu.count, self.menu.round, self.menu.speed) != (None, None, None)
    }

    /// Finds the stages, and gives the part of the movie that they are in. `report` is told each frame
    /// up to which the movie is read.
    pub fn read(
        &self,
        control: &Control,
        report: &dyn Fn(u32),
    ) -> Result<(Movie, Reading), Refusal> {
        let nothing_fits = || Refusal::NothingFits {
            is_narrowed: self.has_start() || !self.first_frames.is_empty(),
        };
        let (part, presses) = self.part().ok_or_else(nothing_fits)?;
        let finder = Finder::new(&presses, self.menu, &self.first_frames, control, report);
        Ok((part, finder.reading(self.state)?.ok_or_else(nothing_fits)?))
    }

    /// Reviews the stages that [`Self::read`] found. `report` is called after each.
    pub fn review(
        &self,
        (part, reading): (Movie, Reading),
        control: &Control,
        report: &dyn Fn(),
    ) -> Result<RunReview, Refusal> {
        let review = |(number, stage): (usize, &FoundStage)| {
            control.check()?;
            let first_frame = Some(stage.first_frame as usize);
            let until = if number == reading.stages.len() { self.until } else { Until::End };
            let playback = Playback::new(stage.state.position(), &part, first_frame, until)?;
            let has_budget = control.work() / BUDGETS_FOR_A_MOVIE < budget(self.effort);
            let question = ReviewQuestion {
                playback,
                effort: if has_budget { self.effort } else { Effort::Quick },
                incoming: self.incoming,
                until,
                searches_steps: false,
            };
            question.run(&(), control).inspect(|_| report())
        };
        let reviews = (1..).zip(&reading.stages).map(review).collect::<Result<_, _>>()?;
        Ok(RunReview {
            reading,
            reviews,
            given: self.first_frames.len(),
            has_start: self.has_start(),
        })
    }
}

impl Search for RunQuestion {
    type Answer = RunReview;

    fn run(&self, (): &(), control: &Control) -> Result<RunReview, Refusal> {
        self.review(self.read(control, &drop)?, control, &|| {})
    }

    fn length(&self) -> Length {
        Length::Long
    }

    fn heap_bytes(run: &RunReview) -> usize {
        let reviews = run.reviews.iter().map(|it| size_of_val(it) + ReviewQuestion::heap_bytes(it));
        reviews.sum::<usize>()
            + size_of_val(&*run.reading.stages)
            + size_of_val(&*run.reading.stops)
    }

    fn key_bytes(&self) -> usize {
        size_of_val(self.movie.frames())
    }
}

/// How far a movie bears the rules out.
pub struct Held {
    pub through: Stage,
    pub stages: usize,
    /// How many of those stages' boards depend on estimated bytes.
    pub estimated_stages: usize,
}

impl RunReview {
    pub fn stages(&self) -> impl Iterator<Item = (&FoundStage, &Review)> {
        self.reading.stages.iter().zip(&self.reviews)
    }

    /// Each stop, with its likely causes.
    pub fn stops(&self) -> impl Iterator<Item = (&Stop, Vec<StopCause>)> {
        self.reading.stops.iter().enumerate().map(|(index, stop)| {
            let is_earlier = |it: &&FoundStage| it.state.stage() < stop.predicted.stage;
            let is_given = self.reading.stages.iter().filter(is_earlier).count() <= self.given;
            (stop, stop.causes(is_given, self.has_start && index == 0))
        })
    }

    pub fn held(&self) -> Option<Held> {
        let stages = &self.reading.stages[..self.reading.held()];
        let estimated = stages.iter().filter(|it| it.state.evidence() == Evidence::Estimated);
        let through = stages.last()?.state.stage();
        Some(Held { through, stages: stages.len(), estimated_stages: estimated.count() })
    }

    /// The sum of a figure over the stages that have it.
    pub fn total(&self, figure: fn(&Review) -> Option<i64>) -> i64 {
        self.reviews.iter().filter_map(figure).sum()
    }
}
