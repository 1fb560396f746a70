//! The simulated runner of `docs/methods/chances.md`, who hesitates and errs, at the tests' own
//! console. It shares no code with the service's simulation. The benchmarks use it too.

use serde_json::Value;
use yoshis_cookie::game::{Carry, Outcome, Round, Speed};

use super::sitting::{Sitting, shifts};
use crate::support::Server;

pub struct Runner {
    think: f64,
    walk: f64,
    slips: u32,
    speed: Speed,
    round: Round,
    rng: fastrand::Rng,
}

/// What came of many runs of one sheet.
pub struct Kept {
    pub share: f64,
    pub mean_frames: f64,
}

/// What some followed runs met.
#[derive(Debug, Default)]
pub struct Followed {
    pub stages: u32,
    pub listed_first: u32,
    pub among_four: u32,
    pub dead_boards: u32,
    pub stages_with_landings: u32,
    pub game_overs: u32,
}

impl Runner {
    /// The runner and the menu's choices that `query` describes.
    pub fn of(query: &str) -> Self {
        let value =
            |name: &str| query.split('&').find_map(|it| it.strip_prefix(name)?.strip_prefix('='));
        let number = |name, usual: u32| value(name).map_or(usual, |it| it.parse().unwrap());
        let speed = Speed::ALL.into_iter().find(|it| Some(it.name()) == value("speed"));
        Self {
            think: number("think", 20).into(),
            walk: number("walk", 7).into(),
            slips: number("slips", 15),
            speed: speed.unwrap_or_default(),
            round: Round::new(number("round", 1) as u8).unwrap(),
            rng: fastrand::Rng::with_seed(18),
        }
    }

    pub fn start(&self, menu_count: u8) -> Carry {
        Carry::from_menu(menu_count, self.round, self.speed)
    }

    fn frames(&mut self, median: f64, sigma: f64) -> u32 {
        let (radius, angle) = (1.0 - self.rng.f64(), self.rng.f64() * std::f64::consts::TAU);
        let normal = (-2.0 * radius.ln()).sqrt() * angle.sin();
        (median * (sigma * normal).exp()).round().max(1.0) as u32
    }

    fn shift(&mut self, sitting: &mut Sitting, shift: (char, usize)) -> Option<()> {
        sitting.shift(shift, || self.frames(self.walk, 0.2))
    }

    fn slip(&mut self, sitting: &mut Sitting, (direction, line): (char, usize)) -> Option<()> {
        let opposite = |it| "LRDU".chars().nth("RLUD".find(it).unwrap()).unwrap();
        let (count, length) = sitting.lines(direction);
        (line < count).then_some(())?;
        let wrong = match self.rng.u8(..4) {
            0 | 1 if length > 2 => (opposite(direction), line),
            2 if count > 1 => (direction, (line + 1) % count),
            3 if count > 1 => (direction, (line + count - 1) % count),
            _ => return Some(()),
        };
        self.shift(sitting, wrong)?;
        let (now, now_long) = sitting.lines(direction);
        (now * now_long >= count * length).then_some(())?;
        sitting.idle(self.frames(25.0, 0.3));
        self.shift(sitting, (opposite(wrong.0), wrong.1))?;
        sitting.idle(self.frames(self.think, 0.5));
        Some(())
    }

    /// Plays `sheet` until it ends, or a slip ends it.
    pub fn play(&mut self, sitting: &mut Sitting, sheet: &Value) -> Option<()> {
        let shifts = shifts(sheet);
        for (place, &shift) in shifts.iter().enumerate() {
            let (median, sigma) =
                if sitting.await_cues(sheet, place) { (15.0, 0.2) } else { (self.think, 0.5) };
            sitting.idle(self.frames(median, sigma));
            if self.rng.u32(..1_000) < self.slips {
                self.slip(sitting, shift)?;
            }
            self.shift(sitting, shift)?;
        }
        sitting.await_cues(sheet, shifts.len());
        Some(())
    }

    /// The frames of one run from `carry`, if it keeps to `route`.
    fn keeps_to(&mut self, route: &Value, mut carry: Carry) -> Option<u32> {
        let mut frames = 0;
        for stage in route["stages"].as_array().unwrap() {
            (carry.deal().board().canonical().to_string() == stage["pattern"]).then_some(())?;
            let mut sitting = Sitting::new(&carry);
            self.play(&mut sitting, stage);
            (sitting.is_cleared() && sitting.landings() == 0).then_some(())?;
            frames += sitting.play().frames();
            carry = sitting.play().next().unwrap_or(carry);
        }
        Some(frames)
    }

    pub fn try_sheet(&mut self, route: &Value, start: Carry, runs: u32) -> Kept {
        let kept =
            Vec::from_iter((0..runs).filter_map(|_| self.keeps_to(route, start).map(f64::from)));
        let count = kept.len() as f64;
        Kept { share: count / f64::from(runs), mean_frames: kept.iter().sum::<f64>() / count }
    }

    /// Plays a board, and asks for a new plan whenever one goes wrong.
    fn finish(&mut self, server: &Server, carry: &Carry, entry: &Value) -> (Sitting, u64) {
        let (mut sitting, mut landings) = (Sitting::new(carry), 0);
        self.play(&mut sitting, entry);
        while sitting.goes_on() {
            let state = sitting.play().position().state().unwrap();
            let ask = |pace| {
                server
                    .json(&format!("/v1/solve?state={state}&incoming=use&effort=quick&pace={pace}"))
            };
            let found = [60, 25].into_iter().map(ask).find(|it| it["plan"].is_string());
            landings += sitting.landings();
            sitting.seen = Default::default();
            match found {
                Some(found) => _ = self.play(&mut sitting, &found),
                None => sitting.idle(200),
            }
        }
        landings += sitting.landings();
        (sitting, landings)
    }

    /// One run by `/v1/follow`, with a press that misses count 120 by up to `spread`. Two rows must
    /// find each board.
    pub fn follow(&mut self, server: &Server, query: &str, spread: u8, met: &mut Followed) {
        let count = self.rng.u8(120 - spread..=120 + spread);
        let (mut carry, mut ask) =
            (self.start(count), format!("menu_count=120&spread={spread}&{query}"));
        let mut connection = server.connect();
        loop {
            let board = carry.deal().board().to_string();
            let mut find = |seen: &str| {
                let mut reply = connection.get(&format!("/v1/follow?{ask}{seen}")).unwrap().json();
                let mut boards = reply["boards"].as_array_mut().unwrap().iter_mut().enumerate();
                boards.find(|(_, it)| it["board"] == board).map(|(place, it)| (place, it.take()))
            };
            let two_rows = format!("&board={}", Vec::from_iter(board.split('/').take(2)).join("/"));
            let (place, entry) =
                find("").unwrap_or_else(|| (usize::MAX, find(&two_rows).expect(&board).1));
            let (sitting, landings) = self.finish(server, &carry, &entry);
            met.stages += 1;
            met.listed_first += u32::from(place == 0);
            met.among_four += u32::from(place < 4);
            met.dead_boards += u32::from(entry["dead"] == true);
            met.stages_with_landings += u32::from(entry["dead"] == false && landings > 0);
            met.game_overs += u32::from(sitting.play().outcome() == Outcome::GameOver);
            let Some((next, trail)) = sitting.play().next().zip(entry["trail"].as_str()) else {
                return;
            };
            (carry, ask) = (next, format!("trail={trail}"));
        }
    }
}
