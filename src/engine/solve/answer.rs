//! All that `solve` says: the best plan, and what else was asked for.

use super::alternatives;
use super::bare::Sourced;
use super::question::{IncomingPolicy, Question};
use super::verified::{Clearing, Verified};
use crate::book::Book;
use crate::engine::Refusal;
use crate::engine::search::Search;
use crate::incoming::{self, Progress};
use crate::solver::{self, Cancelled, Control, Request};

#[derive(Clone)]
pub struct Answer {
    pub best: Verified,
    /// Whether the known plan clears the board, if one was given.
    pub known_clears: Option<bool>,
    pub alternatives: Option<Vec<Clearing>>,
    /// What to play on a bare board with no plan, if lines may land.
    pub progress: Option<Progress>,
}

impl From<Verified> for Answer {
    fn from(best: Verified) -> Self {
        Self { best, known_clears: None, alternatives: None, progress: None }
    }
}

impl Question {
    fn answer_with(&self, best: Verified) -> Answer {
        let known_clears = self.known.as_ref().map(|_| self.known_clearing().is_some());
        Answer { known_clears, ..best.into() }
    }

    /// The answer if it needs no search.
    pub fn at_once(&self) -> Option<Answer> {
        if self.alternatives.is_some() || self.incoming == IncomingPolicy::Use {
            return None;
        }
        let best = self.best_by_shifts_alone(|request| Sourced::at_once(request).ok_or(()));
        Some(self.answer_with(best.ok()?))
    }

    fn progress(&self, best: &Verified, control: &Control) -> Result<Option<Progress>, Cancelled> {
        let is_wanted = self.incoming == IncomingPolicy::Use
            && self.position.stage().is_none()
            && best.plan.is_none();
        let cursor = self.position.cursor().filter(|_| is_wanted);
        cursor
            .map(|it| incoming::progress(*self.position.board(), it, self.effort, control))
            .transpose()
    }
}

impl Search for Question {
    type Answer = Answer;

    fn run(&self, control: &Control) -> Result<Answer, Refusal> {
        let mut others = Vec::new();
        let best = self.best_by_shifts_alone(|request: &Request| match self.alternatives {
            Some(count) if request.objective == self.objective => {
                let mut request = request.clone();
                Book::shipped().inform(&mut request);
                let found = solver::alternatives(&request, count, control)?;
                others = found.plans.into_iter().map(|timed| timed.plan).collect();
                Ok(Sourced::credited(&request, found.solution))
            }
            _ => Sourced::find(request, control),
        });
        let mut best = best?;
        let start = self.start();
        let others =
            Vec::from_iter(others.iter().filter_map(|it| Clearing::undisturbed(&start, it)));
        // A line that fires may hold up the first and not the second.
        others.iter().for_each(|other| best.consider(other.clone()));
        let best = self.through_incoming(best, control)?;
        Ok(Answer {
            alternatives: self
                .alternatives
                .map(|count| alternatives::distinct(&best, others, count)),
            progress: self.progress(&best, control)?,
            ..self.answer_with(best)
        })
    }

    fn heap_bytes(answer: &Answer) -> usize {
        let listed = answer.alternatives.as_ref().map_or(0, Vec::len);
        // The key holds a question, and with it perhaps a plan as long as the best.
        size_of::<Self>() + (2 + listed) * answer.best.heap_bytes() + listed * size_of::<Clearing>()
    }
}
