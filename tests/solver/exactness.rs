//! `optimal`, `impossible` and `lower_bound` are true.

use std::collections::HashMap;

use fastrand::Rng;
use serde_json::Value;
use yoshis_cookie::game::Board;
use yoshis_cookie::solver::{
    Control, Effort, Objective, Request, Techniques, Verdict, is_lower_bound,
};

use crate::brute_force;
use crate::support::*;

const LETTERS: [&[u8]; 6] = [b"HF", b"HFD", b"HFHFY", b"HFDHFDY", b"HHFFSYY", b"HFDCOSY"];

/// Small boards are proved before a perimeter would be built, unless it is built at once.
const EAGER: Techniques = Techniques { perimeter_after: Some(0), ..Techniques::ALL };

/// The counts bound alone, then with each other technique, and then with them all.
const TECHNIQUES: [Techniques; 8] = [
    Techniques::NONE,
    Techniques { two_axis: true, ..Techniques::NONE },
    Techniques { untouched_lines: true, ..Techniques::NONE },
    Techniques { untouched_lines: true, lookahead: true, ..Techniques::NONE },
    Techniques { sleep: true, ..Techniques::NONE },
    Techniques { near_cursors: true, ..Techniques::NONE },
    Techniques { perimeter_after: Some(0), ..Techniques::NONE },
    EAGER,
];

/// A beam finds most small boards' plans even when a bound is wrong. This asks the exact search
/// alone, which must find a plan at the optimum and none below it.
fn assert_exact_search_meets(request: &Request, least: u32) {
    let mut request = request.clone();
    // By frames, a weakened search is slow on all but the smallest boards.
    let is_slow = request.objective == Objective::Frames && request.board.cookies().count() > 8;
    for techniques in TECHNIQUES.into_iter().filter(|&it| !is_slow || it == EAGER) {
        request.techniques = techniques;
        let holds = |bound| is_lower_bound(&request, bound, &Control::default()).unwrap();
        assert!(holds(least), "a plan beats brute force: {request:?}");
        assert!(!holds(least + 1), "the best plan is ruled out: {request:?}");
    }
}

fn agrees_with_brute_force(objective: Objective, cases: usize) {
    let mut rng = Rng::with_seed(objective as u64);
    let sizes = [(1, 4), (5, 1), (2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)];
    let mut verdicts = HashMap::new();
    for case in 0..cases {
        let letters = LETTERS[rng.usize(..LETTERS.len())];
        let (size, letters) = match case % 100 {
            0 => ((2, 7), LETTERS[0]),
            1 => ((7, 2), LETTERS[0]),
            2 | 3 => ((4, 3), LETTERS[case % 100 * 2 - 4]),
            4 => ((3, 4), LETTERS[0]),
            _ => (sizes[case % sizes.len()], letters),
        };
        // Most random boards are dead. Brute force wanders for long on those, unless they are tiny.
        let may_be_dead = case % 7 == 0 && size.0 * size.1 <= 6;
        let Some(board) = std::iter::repeat_with(|| random_board(&mut rng, size, letters))
            .take(50)
            .find(|board| may_be_dead || !board.is_dead())
        else {
            continue;
        };
        let mut request = request(board, objective, Effort::Unlimited);
        request.cursor = random_cursor(&mut rng, &board);
        let (best, solution) =
            (brute_force::best(board, request.cursor, objective), solve(&request));

        assert_eq!(solution.shifts.zip(solution.frames), best, "{request:?}");
        let verdict = if best.is_some() { Verdict::Optimal } else { Verdict::Impossible };
        assert_eq!(solution.verdict, verdict, "{request:?}");
        if let Some((shifts, frames)) = best {
            assert_exact_search_meets(&request, objective.rank(shifts, frames).0);
        }
        *verdicts.entry(verdict).or_insert(0) += 1;
    }
    assert!(
        verdicts[&Verdict::Optimal] > cases * 5 / 9 && verdicts[&Verdict::Impossible] > cases / 36,
        "{verdicts:?}"
    );
}

#[test]
fn fewest_shifts_agree_with_brute_force() {
    agrees_with_brute_force(Objective::Shifts, 3_600);
}

#[test]
fn fewest_frames_agree_with_brute_force() {
    agrees_with_brute_force(Objective::Frames, 600);
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn fewest_frames_agree_with_brute_force_on_more_boards() {
    agrees_with_brute_force(Objective::Frames, 3_600);
}

#[test]
fn large_boards_agree_with_every_short_plan() {
    let mut rng = Rng::with_seed(2);
    let mut solved = 0;
    for case in 0..500 {
        let size = (rng.usize(3..=7), rng.usize(3..=7));
        let letters = [&b"HFDCO"[..], b"HFDCOS", b"HFDHFDCCY"][case % 3];
        let depth = if case % 50 == 0 { 4 } else { 3 };
        let board = scrambled_board(&mut rng, size, letters, depth as usize);
        let mut request = request(board, Objective::Shifts, Effort::Unlimited);
        request.cursor = random_cursor(&mut rng, &board);
        let plans = brute_force::short_plans(board, request.cursor, depth);
        let holds = |request: &Request, bound| is_lower_bound(request, bound, &Control::default());

        let Some(&(shifts, frames)) = plans.iter().min() else {
            assert_eq!(holds(&request, depth + 1), Ok(true), "{request:?}");
            continue;
        };
        solved += 1;
        assert_exact_search_meets(&request, shifts);
        let solution = solve(&request);
        assert_eq!((solution.shifts, solution.frames), (Some(shifts), Some(frames)), "{request:?}");
        // On larger boards, finding a plan within so many frames can take minutes.
        if board.cookies().count() <= 16 {
            request.objective = Objective::Frames;
            let fastest = plans.iter().map(|&(_, frames)| frames).min().unwrap();
            assert_eq!(holds(&request, fastest + 1), Ok(false), "{request:?}");
        }
    }
    assert!(solved > 300, "{solved}");
}

/// The search with no perimeter is checked against brute force above, and reaches further.
#[test]
fn a_perimeter_changes_no_answer() {
    let mut rng = Rng::with_seed(5);
    for case in 0..48 {
        let size = [(4, 4), (5, 3), (3, 5), (4, 3), (2, 7), (7, 2)][case % 6];
        let letters = [&b"HFD"[..], b"HFDS"][case / 6 % 2];
        let board = scrambled_board(&mut rng, size, letters, 12);
        let mut request = request(board, Objective::Frames, Effort::Unlimited);
        request.cursor = random_cursor(&mut rng, &board);
        request.techniques.perimeter_after = None;
        let Some(frames) = solve(&request).frames else { continue };
        request.threads = 1 + case % 5 / 2;
        request.techniques = EAGER;
        let holds = |bound| is_lower_bound(&request, bound, &Control::default()).unwrap();
        assert_eq!((holds(frames), holds(frames + 1)), (true, false), "{request:?}");
    }
}

/// On boards too large for brute force, any plan that the rules accept can still refute a bound.
#[test]
fn exact_search_finds_plans_as_short_as_any_beam() {
    let mut rng = Rng::with_seed(3);
    let mut checked = 0;
    for case in 0..400 {
        let size = (rng.usize(5..=7), rng.usize(5..=7));
        let letters = if case % 4 == 0 { &b"HFDCOHFDCOY"[..] } else { b"HFDCO" };
        let board = scrambled_board(&mut rng, size, letters, 5 + case % 2);
        let request = request(board, Objective::Frames, Effort::Quick);
        if let Some(shifts @ ..=6) = solve(&request).shifts {
            let request = Request::new(board, request.cursor, Objective::Shifts);
            let holds = is_lower_bound(&request, shifts + 1, &Control::default());
            assert_eq!(holds, Ok(false), "{request:?}");
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn no_verdict_or_bound_contradicts_the_vectors() {
    let mut optimal = [0; 2];
    for line in include_str!("../vectors/solved.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let board: Board = case["board"].as_str().unwrap().parse().unwrap();
        for objective in Objective::ALL {
            let solution = solve(&request(board, objective, Effort::Quick));
            let Some(theirs) = case[objective.name()].as_u64().map(|it| it as u32) else {
                assert_eq!(solution.verdict, Verdict::Impossible, "{line}");
                continue;
            };
            let ours = objective.rank(solution.shifts, solution.frames).0.expect(line);
            assert!(solution.lower_bound.unwrap() <= theirs, "{line}");
            if solution.verdict == Verdict::Optimal {
                assert!(ours <= theirs, "a known plan beats an optimal one: {line}");
                optimal[objective as usize] += 1;
            }
            if case[format!("{}_proved", objective.name())] == true {
                assert!(ours >= theirs, "{line}");
            }
        }
    }
    assert!(optimal.iter().all(|&count| count > 15), "{optimal:?}");
}
