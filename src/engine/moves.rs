//! Rates every first shift by the best plan that begins with it, on the real stage.

use super::Refusal;
use super::search::{Length, Search, budget, is_small};
use super::solve::{Question, Verified, bare};
use crate::book::Book;
use crate::game::{Action, Board, Outcome, Plan, Play, Position, Shift};
use crate::solver::{self, Control, Effort, Objective};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MovesQuestion {
    pub position: Position,
    pub objective: Objective,
    pub effort: Effort,
}

pub struct RatedMove {
    pub shift: Shift,
    /// The board after the shift.
    pub board: Board,
    /// The best plan that begins with the shift.
    pub best: Verified,
    /// How many more shifts or frames that plan takes than the best move's plan.
    pub loss: Option<u32>,
}

impl MovesQuestion {
    /// The moves, best first. Without `book` they are searched afresh.
    pub fn rate(&self, book: Option<&Book>, control: &Control) -> Result<Vec<RatedMove>, Refusal> {
        let (start, objective) = (Play::from(self.position), self.objective);
        let ready = start.ready();
        if ready.outcome() != Outcome::Unfinished {
            return Ok(Vec::new());
        }
        let mut request = bare::request(&ready, objective, self.effort);
        book.inspect(|book| book.inform(&mut request));
        let rate = |found: solver::Move| {
            // A landing may change the board on the way, or take the line off it.
            let played = start.run(&Plan::from_iter([Action::Shift(found.shift)]));
            let board = played.map_or(found.board, |play| *play.board());
            let best = Verified::replayed(&start, &ready, objective, found.solution);
            RatedMove { shift: found.shift, board, best, loss: None }
        };
        control.set_budget(budget(self.effort));
        let mut moves = Vec::from_iter(solver::moves(&request, control)?.into_iter().map(rate));
        if self.position.stage().is_some()
            && moves.first().is_some_and(|first| first.best.may_improve())
        {
            self.add_solution(&mut moves, control)?;
        }

        moves.sort_by_key(|it| (it.best.rank().is_none(), it.best.rank()));
        let least = moves.first().and_then(|first| first.best.rank());
        for it in &mut moves {
            it.loss = it.best.rank().zip(least).map(|(rank, least)| rank.0 - least.0);
        }
        Ok(moves)
    }

    /// Adds the plan of `solve`, which tries more plans if the timers break the bare board's best.
    fn add_solution(&self, moves: &mut [RatedMove], control: &Control) -> Result<(), Refusal> {
        let question =
            Question { effort: self.effort, ..Question::new(self.position, self.objective) };
        control.set_budget(budget(self.effort));
        let Verified { plan: Some(plan), transcript, .. } = question.best(control)? else {
            return Ok(());
        };
        let first = plan.actions().first().copied();
        if let Some(it) = moves.iter_mut().find(|it| Some(Action::Shift(it.shift)) == first) {
            it.best.consider(transcript);
        }
        Ok(())
    }
}

impl Search for MovesQuestion {
    type Answer = Vec<RatedMove>;

    fn run(&self, (): &(), control: &Control) -> Result<Self::Answer, Refusal> {
        self.rate(Some(Book::shipped()), control)
    }

    fn length(&self) -> Length {
        Length::short_if(is_small(self.position.board(), self.effort))
    }

    fn heap_bytes(moves: &Self::Answer) -> usize {
        moves.iter().map(|it| size_of::<RatedMove>() + it.best.heap_bytes()).sum()
    }
}
