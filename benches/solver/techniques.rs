//! What each technique gains: the same proofs with it changed, and all else as it is.

use yoshis_cookie::solver::{
    Control, Instructions, Objective, Request, Techniques, is_lower_bound,
};

use crate::{boards, duration, timed};

/// The mean time to prove that the largest dealt boards need `shifts`.
fn seconds(shifts: u32, count: usize, change: &dyn Fn(&mut Request)) -> f64 {
    let hard = boards::largest().into_iter().filter(|&(_, fewest)| fewest >= shifts).take(count);
    let prove = |(board, _)| {
        let mut request = boards::request(board, Objective::Shifts);
        change(&mut request);
        let (holds, seconds) = timed(|| is_lower_bound(&request, shifts, &Control::default()));
        assert_eq!(holds, Ok(true));
        seconds
    };
    hard.map(prove).sum::<f64>() / count as f64
}

/// `shifts` is as many as the changed search can prove in seconds.
fn row(name: &str, shifts: u32, change: &dyn Fn(&mut Request)) {
    let count = if shifts >= 10 { 8 } else { 3 };
    let (usual, changed) = (seconds(shifts, count, &|_| ()), seconds(shifts, count, change));
    let ratio = changed / usual;
    println!("| {name} | {shifts} | {} | {} | {ratio:.2} |", duration(usual), duration(changed));
}

pub fn run() {
    println!("| change | shifts | usual | changed | ratio |\n|---|--:|--:|--:|--:|");
    row("the counts bound alone", 7, &|it| it.techniques = Techniques::NONE);
    row("no untouched-lines bound", 9, &|it| it.techniques.untouched_lines = false);
    row("no two-axis bound", 10, &|it| it.techniques.two_axis = false);
    row("no look-ahead", 10, &|it| it.techniques.lookahead = false);
    row("no sleep sets", 10, &|it| it.techniques.sleep = false);
    for &instructions in Instructions::available().iter().rev().skip(1) {
        row(&format!("{instructions:?} code"), 10, &|it| it.instructions = instructions);
    }
    row("two threads", 10, &|it| it.threads = 2);
}
