//! A row of figures for a set of searches.

use peak_alloc::PeakAlloc;
use yoshis_cookie::game::{Play, Position};
use yoshis_cookie::solver::{Effort, Objective};

use crate::cases::solved;
use crate::timing::timed;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

pub struct Tally {
    objective: Objective,
    effort: Effort,
    cleared: u32,
    shifts: u32,
    pub frames: u32,
    seconds: Vec<f64>,
}

impl Tally {
    pub fn new(objective: Objective, effort: Effort) -> Self {
        HEAP.reset_peak_usage();
        Self { objective, effort, cleared: 0, shifts: 0, frames: 0, seconds: Vec::new() }
    }

    pub fn solve(&mut self, start: Position) -> Option<Play> {
        let (end, seconds) = timed(|| solved(start, self.objective, self.effort));
        self.seconds.push(seconds);
        match end {
            Some(end) => {
                self.cleared += 1;
                self.shifts += end.shifts();
                self.frames += end.frames();
            }
            None => eprintln!("no plan for {}", start.state().expect("the stage goes on")),
        }
        end
    }

    pub fn print_heading() {
        println!("| stages | search | cleared | frames | shifts | median | slowest | heap |");
        println!("|---|---|--:|--:|--:|--:|--:|--:|");
    }

    pub fn print(&mut self, name: &str) {
        self.seconds.sort_by(f64::total_cmp);
        let (tried, cleared) = (self.seconds.len(), self.cleared);
        println!(
            "| {name} | {}, `{}` | {cleared} of {tried} | {:.0} | {:.1} | {:.0} ms | {:.0} ms | {:.0} MiB |",
            self.objective.name(),
            self.effort.name(),
            f64::from(self.frames) / f64::from(cleared),
            f64::from(self.shifts) / f64::from(cleared),
            1e3 * self.seconds[tried / 2],
            1e3 * self.seconds[tried - 1],
            HEAP.peak_usage_as_mb(),
        );
    }
}
