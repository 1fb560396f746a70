//! Walks known plans, and checks that each bound and pruning rule admits each next shift.
//!
//! The budget is always just what the rest of the plan takes, so a bound that is one too high
//! fails here, on boards far larger than brute force can reach.

use std::sync::{Arc, LazyLock};

use fastrand::Rng;

use super::last_shifts::{self, Hitting};
use super::sleep::Sleep;
use super::transposition::TranspositionTable;
use super::{Prover, Tables};
use crate::book::Book;
use crate::game::{Axis, Board, Cursor, Plan, Play};
use crate::solver::bounds::{self, BudgetFilter, Perimeter, RecipeCache};
use crate::solver::cost::Prices;
use crate::solver::grid::Grid;
use crate::solver::kernel::Portable;
use crate::solver::shift::{self, ShiftCode};
use crate::solver::{Control, Effort, Objective, Request, solve};

/// A board along a plan.
struct Step {
    grid: Grid,
    cursor: Cursor,
    shift: ShiftCode,
    /// The shifts and frames of the rest of the plan, as the rules play it.
    shifts: u32,
    frames: u32,
}

/// The steps of `plan` on a board that it clears.
fn steps(board: Board, plan: &Plan) -> Vec<Step> {
    let mut play = Play::bare(board, Cursor::start(&board)).settled();
    let end = play.run(plan).unwrap();
    assert!(end.board().is_empty());
    let codes = shift::read(Grid::new(play.board()), plan).unwrap();
    let step = |(&action, shift): (_, ShiftCode)| {
        let (grid, cursor) = (Grid::new(play.board()), play.cursor().unwrap());
        let (shifts, frames) = (end.shifts() - play.shifts(), end.frames() - play.frames());
        play = play.run(&Plan::from_iter([action])).unwrap();
        // The search shifts a line of two in one direction only.
        let shift =
            if shift::all(&grid) & shift.bit() == 0 { ShiftCode(shift.0 & !1) } else { shift };
        Step { grid, cursor, shift, shifts, frames }
    };
    plan.actions().iter().zip(codes).map(step).collect()
}

/// Each book board with all its plans, and seeded boards up to 7x7, some with Yoshi cookies and
/// shells, with the beam's plan.
static PLANS: LazyLock<Vec<(Board, Vec<Vec<Step>>)>> = LazyLock::new(boards_and_plans);

fn boards_and_plans() -> Vec<(Board, Vec<Vec<Step>>)> {
    let book = Book::shipped();
    let walks = |board: &Board| book.plans(board).map(|plan| steps(*board, plan)).collect();
    let mut all: Vec<_> = book.boards().map(|board| (*board, walks(board))).collect();

    let mut rng = Rng::with_seed(1);
    for case in 0..90 {
        let letters = [&b"HFD"[..], b"HFDCO", b"HFDHFDCSY"][case % 3];
        let (width, height) = (rng.usize(2..=7), if case % 2 == 0 { 7 } else { rng.usize(2..=7) });
        let mut cookie = |_| char::from(letters[rng.usize(..letters.len())]);
        let rows: Vec<String> =
            (0..height).map(|_| (0..width).map(&mut cookie).collect()).collect();
        let board = rows.join("/").parse().unwrap();
        let mut request = Request::new(board, Cursor::start(&board), Objective::Frames);
        request.effort = Effort::Quick;
        let plan = solve(&request, &Control::default()).unwrap().plan;
        all.push((board, Vec::from_iter(plan.map(|plan| steps(board, &plan)))));
    }
    all.retain(|(_, plans): &(_, Vec<Vec<Step>>)| plans.iter().any(|steps| !steps.is_empty()));
    assert!(all.len() > 800, "{}", all.len());
    all
}

/// The deepest perimeter, in steps of six frames, that is quick to build.
fn perimeter(prover: &mut Prover, grid: &Grid) -> Option<Arc<Perimeter>> {
    let stock = Some(grid.stock()).filter(|stock| stock.wild == 0)?;
    prover.meter.left = 8_000;
    let build = |depth| {
        let tools = (&mut prover.meter, &mut prover.tables.cache.floors);
        Perimeter::new(Portable, tools, (stock, depth), 1 << 17).ok()
    };
    (0..120).step_by(6).map_while(build).last().map(Arc::new)
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn the_bounds_by_cost_admit_each_shift() {
    let (boards, control) = (&*PLANS, Control::default());
    let request = Request::new(boards[0].0, Cursor::start(&boards[0].0), Objective::Frames);
    let mut prover = Prover::new(&request, &control, Tables::new(&request, true));
    let mut met_exactly = 0;
    for (board, plans) in boards {
        prover.tables.perimeter.table = perimeter(&mut prover, &plans[0][0].grid);
        for steps in plans {
            for prices in Objective::ALL.map(Prices::new) {
                let Step { grid, cursor, shifts, frames, .. } = steps[0];
                let mut node =
                    prover.admit(Portable, &grid, cursor, prices, prices.of(shifts, frames));
                for (place, step) in steps.iter().enumerate() {
                    let mut children = Vec::new();
                    let parent = node.expect("it is admitted");
                    prover.list_children(Portable, &parent, prices, &mut children);
                    let child = children.into_iter().find(|&(shift, _)| shift == step.shift);
                    node = child.unwrap_or_else(|| panic!("{board}: shift {place} is ruled out")).1;
                }
                assert!(node.is_none(), "{board}: the plan does not end");
            }
            let Some(table) = &prover.tables.perimeter.table else { continue };
            for step in steps {
                let Some(lookup) = table.lookup(Portable, &step.grid, 0) else { continue };
                let left = step.frames - step.shift.walk(&step.grid, &mut step.cursor.clone());
                met_exactly += u32::from(lookup.after(step.shift.axis()) == left);
            }
        }
    }
    assert!(met_exactly > 500, "the perimeter was seldom put to the test: {met_exactly}");
}

#[test]
fn the_bounds_by_shifts_admit_each_shift() {
    let mut cache = RecipeCache::new(false, true);
    let mut sets = vec![Hitting::default(); last_shifts::MAX_SETS];
    let mut looks_ahead = 0;
    for (board, plans) in &*PLANS {
        for steps in plans {
            // The size of the board whose hitting sets were inherited, and their number.
            let mut handed_down = None;
            for &Step { grid, shift, shifts, .. } in steps {
                let (at, shifts) =
                    (format_args!("{board}, {shifts} from the end"), shifts as usize);
                let recipes = cache.recipe_set(grid.stock());
                let recipes = recipes.unwrap_or_else(|| panic!("counts: {at}"));
                let [rows, columns] = bounds::peaks(Portable, &grid);
                let filter = BudgetFilter::of_shifts(Portable, &recipes, (Axis::Row, rows), shifts);
                let splits = filter.splits(&recipes, columns);
                let splits = splits.unwrap_or_else(|| panic!("two axes: {at}"));
                assert!(filter.shift_mask(&grid, splits) & shift.bit() != 0, "untouched: {at}");

                let count = match handed_down {
                    Some((size, count)) if size == grid.lines => count,
                    _ if last_shifts::applies_to(&grid, shifts) => {
                        last_shifts::list(&grid, &filter, splits, &mut sets)
                    }
                    _ => continue,
                };
                let left = (shifts, shift::all(&grid));
                let (mask, useful) =
                    last_shifts::look_ahead(Portable, &grid, left, &mut sets[..count]);
                assert!(mask & shift.bit() != 0, "look-ahead: {at}");
                let parents = sets[..useful].to_vec();
                handed_down = Some((grid.lines, last_shifts::inherit(&parents, shift, &mut sets)));
                looks_ahead += 1;
            }
        }
    }
    assert!(looks_ahead > 500, "{looks_ahead}");
}

#[test]
fn a_shift_sleeps_only_if_it_undoes_the_last_or_could_go_before_it() {
    let mut asleep = 0;
    for (board, plans) in &*PLANS {
        for pair in plans.iter().flat_map(|steps| steps.windows(2)) {
            let (grid, first, second) = (&pair[0].grid, pair[0].shift, pair[1].shift);
            let sleep = Sleep::new(Portable, grid, shift::all(grid), true);
            assert_eq!(sleep.is_clearing(first), grid.lines != pair[1].grid.lines, "{board}");
            if sleep.is_clearing(first) || sleep.awake_after(first) & second.bit() != 0 {
                continue;
            }
            asleep += 1;
            let (end, swapped) = (pair[1].grid.shifted(second).key(), grid.shifted(second));
            let mut settled = swapped;
            settled.settle(|_, _| ());
            let can_swap = settled.key() == swapped.key()
                && swapped.shifted(first).key() == end
                && sleep.awake_after(second) & first.bit() != 0;
            assert!(can_swap || end == grid.key(), "{board}");
        }
    }
    assert!(asleep > 200, "{asleep}");
}

#[test]
fn no_cursor_is_refuted_from_a_near_one_where_the_plan_only_just_fails() {
    let prices = Prices::new(Objective::Frames);
    let frames_from = |mut cursor: Cursor, steps: &[Step]| -> u32 {
        let frames = |Step { grid, shift, .. }: &Step| {
            shift.walk(grid, &mut cursor) + grid.shifted(*shift).settle_timed(&mut cursor)
        };
        steps.iter().map(frames).sum()
    };
    for (board, plans) in &*PLANS {
        let mut rng = Rng::with_seed(2);
        for rest in plans.iter().flat_map(|steps| (0..steps.len()).map(|from| &steps[from..])) {
            let Step { grid, cursor, shifts, frames, .. } = rest[0];
            assert_eq!(frames_from(cursor, rest), frames, "{board}");
            let mut other = cursor;
            for axis in Axis::ALL {
                other = other.on_line(axis, rng.usize(..grid.line_count(axis)));
            }
            let too_little = prices.of(shifts, frames_from(other, rest)) - 1;
            let mut refuted = TranspositionTable::new(0, true);
            refuted.add_at(grid.key(), (other, too_little));
            assert!(refuted.covers_near(grid.key(), (other, too_little), prices));
            let enough = (cursor, prices.of(shifts, frames));
            assert!(!refuted.covers_near(grid.key(), enough, prices), "{board}");
        }
    }
}
