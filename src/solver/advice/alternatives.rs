//! Lists other good plans for a board, besides the best.

use rustc_hash::FxHashSet;

use super::graph::{Clears, Graph};
use super::nearby::Reached;
use crate::solver::control::Cancelled;
use crate::solver::cost;
use crate::solver::objective::Objective;
use crate::solver::path::Path;
use crate::solver::schedule;
use crate::solver::search::{Root, Searcher};
use crate::solver::solution::Solution;
use crate::solver::timed_plan::TimedPlan;

/// The most plans that [`alternatives`](crate::solver::alternatives) gives.
pub const MAX_ALTERNATIVES: usize = 20;

/// Indexed by objective: the slacks (costs above the best plan) to try, until one gives enough
/// plans.
const SLACKS: [[u32; 3]; 2] = [[1, 3, 12], [24, 72, 300]];
/// Frames that a beam may overcount, because it keeps only one cursor for each board.
const WALKING_ERROR: u32 = 8;

/// A board's best plan, and others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alternatives {
    /// The answer of [`solve`](crate::solver::solve), or a better plan found while listing.
    pub solution: Solution,
    /// The plans, best first. No two clear the same lines in the same order.
    pub plans: Vec<TimedPlan>,
}

/// The highest cost that a plan within `slack` of `best` can have.
fn limit(searcher: &Searcher, best: &Path, slack: u32) -> u32 {
    match searcher.request.objective {
        Objective::Shifts => searcher.prices().of(best.shifts() + slack, cost::MAX_FRAMES),
        Objective::Frames => searcher.prices().of(cost::MAX_SHIFTS, best.frames + slack),
    }
}

/// The graph of plans within `slack` of `best`, over the `reached` boards and any new beams find.
fn graph(
    searcher: &mut Searcher,
    root: &Root,
    reached: &mut Reached,
    best: &Path,
    slack: u32,
) -> Result<Graph, Cancelled> {
    let (phase, prices) = (schedule::collecting(searcher.request), searcher.prices());
    let error = searcher.request.objective.rank(0, WALKING_ERROR).0;
    let loose = limit(searcher, best, slack + error);
    reached.explore(searcher, (root.start, best), phase, loose)?;
    let nearby = reached.nearby(searcher, loose, 2 * phase.beam_width.max(32))?;
    Ok(Graph::new(root.start, &nearby, prices, limit(searcher, best, slack)))
}

fn reached_by(searcher: &Searcher, root: &Root, paths: &[Path]) -> Reached {
    let mut reached = Reached::default();
    for path in paths {
        reached.follow(root.start, path, searcher.prices());
    }
    reached
}

pub fn alternatives(
    searcher: &mut Searcher,
    root: &Root,
    count: usize,
) -> Result<Alternatives, Cancelled> {
    if let Some(solution) = root.without_search() {
        let plans = Path::play(root.start, Vec::new()).map(|nothing| root.timed(&nothing));
        return Ok(Alternatives { solution, plans: plans.into_iter().take(count).collect() });
    }
    let mut progress = searcher.solve(root)?;
    let Some(best) = progress.best.clone() else {
        return Ok(Alternatives { solution: root.solution(&progress), plans: Vec::new() });
    };

    let (objective, prices) = (searcher.request.objective, searcher.prices());
    let mut paths = [vec![best.clone()], root.known_paths()].concat();
    let mut reached = reached_by(searcher, root, &paths);
    paths.truncate(1);
    for slack in SLACKS[objective as usize] {
        let most = limit(searcher, &best, slack);
        if count <= 1 || searcher.control.is_over_budget() {
            break;
        }
        let found = graph(searcher, root, &mut reached, &best, slack)?.cheapest(count);
        paths.extend(found.into_iter().filter_map(|codes| Path::play(root.start, codes)));
        paths.extend(root.known_paths());
        paths.sort_by_key(|path| objective.rank(path.shifts(), path.frames));
        let mut listed = FxHashSet::default();
        paths.retain(|path| listed.insert(Clears::of(root.start.grid, &path.codes)));
        if paths.get(count - 1).is_some_and(|last| last.cost(prices) <= most) {
            break;
        }
    }
    progress.offer(paths[0].clone(), objective);
    let plans = paths.iter().take(count).map(|path| root.timed(path)).collect();
    Ok(Alternatives { solution: root.solution(&progress), plans })
}

/// Plans within `slack` of the best known plan. For each board on any such plan, and each number of
/// rows cleared, lists the cheapest plan through that board.
pub fn variants(
    searcher: &mut Searcher,
    root: &Root,
    slack: u32,
) -> Result<Vec<TimedPlan>, Cancelled> {
    let known = root.known_paths();
    let Some(best) = known.iter().min_by_key(|path| path.cost(searcher.prices())) else {
        return Ok(Vec::new());
    };
    let mut reached = reached_by(searcher, root, &known);
    let graph = graph(searcher, root, &mut reached, best, slack)?;
    let found = graph.through_each_board(limit(searcher, best, slack)).into_iter();
    Ok(found.filter_map(|codes| Path::play(root.start, codes)).map(|it| root.timed(&it)).collect())
}
