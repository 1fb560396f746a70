//! Plans whose last press comes soonest. Whatever follows that press is free, such as a long chain.

use rustc_hash::FxHashMap;

use super::beam::{Beam, Goal, Promise, Rank};
use super::clearing::ClearGoal;
use super::exact::Exact;
use super::leftovers::KINDS;
use super::moves::{Move, to_plan, with_moves};
use super::polish::polish;
use super::widths;
use crate::game::stock::Stock;
use crate::game::{Action, Axis, Board, Cookie, Cursor, Outcome, Plan, Play, Script};
use crate::solver::{Cancelled, Control, Effort, Objective};

/// Landing lines are not expected to clear a board with more cookies than this.
const MAX_COOKIES_LEFT: usize = 9;
/// A stage with no input ends within this many frames.
const LONGEST_WAIT: u32 = 20_000;
/// The estimated frames to bring one cookie to its place in a chain.
const FRAMES_PER_HOLE: u32 = 20;
/// Plans within this many frames of the best are kept, since their boards may be quicker to reach.
const SLACK: u32 = 60;

fn rank_of(end: &Play) -> Rank {
    [0, end.pressed_frames(), end.frames()]
}

/// A lower bound on the rank, since any further press comes after the frames so far.
fn bound_of(play: &Play) -> Rank {
    [0, play.frames() + 1, 0]
}

/// The ways to split a stock into whole lines: the first line, and the index of the remaining stock.
type Cuts = Vec<(Axis, Cookie, usize)>;

/// Searches for a way to clear a bare board with one long chain of clears, set off as early as
/// possible.
#[derive(Default)]
struct OneChain {
    cuts: Vec<Cuts>,
    /// Each stock's index in `cuts`, or `None` if it cannot be split into whole lines.
    places: FxHashMap<Stock, Option<usize>>,
}

impl OneChain {
    fn place_of(&mut self, stock: Stock) -> Option<usize> {
        if let Some(&known) = self.places.get(&stock) {
            return known;
        }
        let mut cuts = Cuts::new();
        for axis in Axis::ALL.into_iter().filter(|_| !stock.is_empty()) {
            for (kind, cookie) in KINDS.into_iter().enumerate() {
                let rest = stock.without_line(axis, kind).and_then(|rest| self.place_of(rest));
                cuts.extend(rest.map(|rest| (axis, cookie, rest)));
            }
        }
        let place = (stock.is_empty() || !cuts.is_empty()).then_some(self.cuts.len());
        self.cuts.extend(place.map(|_| cuts));
        self.places.insert(stock, place);
        place
    }

    /// About how far the cookies in `area` are from clearing in one chain: it takes the nearest
    /// line that the counts allow, and then the nearest of what that leaves.
    fn distance(&self, holders: &[u64; Cookie::ALL.len()], mut area: u64, mut place: usize) -> u32 {
        let mut distance = 0;
        loop {
            let mut nearest = (u32::MAX, 0, 0);
            for &(axis, cookie, rest) in &self.cuts[place] {
                let (first, step) =
                    if axis == Axis::Row { (0xFF, 8) } else { (0x0101_0101_0101_0101, 1) };
                for line in (0..Board::MAX_SIDE).map(|index| area & first << (step * index)) {
                    let holes = (line & !holders[cookie.number()]).count_ones();
                    if line != 0 && holes < nearest.0 {
                        nearest = (holes, line, rest);
                    }
                }
            }
            if nearest.1 == 0 {
                return distance;
            }
            distance += FRAMES_PER_HOLE * nearest.0;
            (area, place) = (area & !nearest.1, nearest.2);
        }
    }
}

impl Goal for OneChain {
    const PATIENCE: usize = 6;

    fn rank(&self, play: &Play) -> Option<Rank> {
        (play.outcome() == Outcome::Cleared).then(|| rank_of(play))
    }

    fn bound(&mut self, play: &Play) -> Rank {
        if self.place_of(Stock::of(play.board())).is_some() {
            bound_of(play)
        } else {
            [u32::MAX; 3]
        }
    }

    fn promise(&mut self, child: &Play) -> Promise {
        let board = child.board();
        let holders =
            Cookie::ALL.map(|cookie| board.holding(cookie) | board.holding(Cookie::Yoshi));
        let place = self.place_of(Stock::of(board));
        let distance = place.map(|place| self.distance(&holders, board.area(), place));
        // A chain of a whole large board may never come. With three niches to a size, such boards
        // keep half of the beam, and leave the rest to those that clear some lines on the way.
        let third = (holders[0] % 3) as u8;
        Promise {
            score: distance.map_or(u32::MAX / 2, |it| child.frames() + it),
            niche: 3 * (board.width() + board.height()) as u8 + third,
        }
    }
}

/// The moves of the best of several beams. A higher effort is never worse.
fn best_moves(
    goal: &mut impl Goal,
    start: Play,
    widths: impl Iterator<Item = usize>,
    control: &Control,
) -> Result<Option<Vec<Move>>, Cancelled> {
    let mut best = goal.rank(&start).map(|rank| (rank, Vec::new()));
    for width in widths {
        let to_beat = best.as_ref().map(|&(rank, _)| rank);
        best = Beam::new(goal, Exact::from(start), to_beat, width, control).run()?.or(best);
    }
    Ok(best.map(|(_, moves)| moves))
}

/// Shifts alone that clear a bare board, with the last of them as soon as was found.
pub fn by_shifts(
    board: Board,
    cursor: Cursor,
    effort: Effort,
    control: &Control,
) -> Result<Option<Plan>, Cancelled> {
    let (start, widths) = (Play::bare(board, cursor).settled(), widths(effort, [100, 600, 6_000]));
    let moves = best_moves(&mut OneChain::default(), start, widths, control)?;
    Ok(moves.map(|moves| to_plan(Script::new(start), &moves)))
}

/// Plans like those of [`by_shifts`], for the dealt `boards` that allow the soonest last press. All
/// the boards share one beam, which soon drops the others.
pub fn for_best_boards(
    boards: &[Board],
    effort: Effort,
    control: &Control,
) -> Result<Vec<Plan>, Cancelled> {
    let starts = Vec::from_iter(boards.iter().map(|it| Play::bare(*it, Cursor::start(it))));
    let (mut goal, exact) =
        (OneChain::default(), starts.iter().copied().map(Exact::from).collect());
    let width = widths(effort, [1_000, 5_000, 20_000]).last().unwrap_or(0);
    let mut found = Beam::among(&mut goal, exact, SLACK, width, control).run_all()?;
    found.sort_by_key(|&(_, start, _)| start);
    found.dedup_by_key(|&mut (_, start, _)| start);
    Ok(found.iter().map(|(_, start, moves)| to_plan(Script::new(starts[*start]), moves)).collect())
}

/// Searches for a board that the landing lines clear with no more input.
struct ClearedByWaiting(ClearGoal);

impl Goal for ClearedByWaiting {
    const PATIENCE: usize = ClearGoal::PATIENCE;

    fn rank(&self, play: &Play) -> Option<Rank> {
        if play.board().width() * play.board().height() > MAX_COOKIES_LEFT {
            return None;
        }
        let end = play.after(Action::Wait(LONGEST_WAIT)).unwrap_or(*play);
        (end.outcome() == Outcome::Cleared).then(|| rank_of(&end))
    }

    fn bound(&mut self, play: &Play) -> Rank {
        bound_of(play)
    }

    fn set_parent(&mut self, parent: &Play) {
        self.0.set_parent(parent);
    }

    fn promise(&mut self, child: &Play) -> Promise {
        self.0.promise(child)
    }
}

/// A plan for a stage that may wait, hold B and let lines land, before and after its last press.
pub fn through_incoming(
    origin: Play,
    effort: Effort,
    control: &Control,
) -> Result<Option<Plan>, Cancelled> {
    let lead_in = Script::ready(origin);
    let (start, mut goal) = (*lead_in.play(), ClearedByWaiting(ClearGoal::new(Objective::Frames)));
    if start.outcome() != Outcome::Unfinished {
        return Ok(None);
    }
    let Some(moves) = best_moves(&mut goal, start, widths(effort, [24, 320, 2_000]), control)?
    else {
        return Ok(None);
    };
    let mut script = with_moves(lead_in, &polish(&|end| goal.rank(end), start, moves, control)?);
    while let Some(quiet) = script.play().position().quiet_frames()
        && script.act(Action::Wait(quiet + 1)).is_some()
    {}
    Ok(Some(script.plan()))
}
