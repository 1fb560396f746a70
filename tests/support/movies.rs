//! Seeded movies of whole runs, with the truth about each stage. The screens' lengths are made up.

use fastrand::Rng;
use serde_json::Value;
use yoshis_cookie::book::Book;
use yoshis_cookie::game::{
    Action, Axis, Board, Buttons, Carry, Direction, EventKind, Outcome, PadPlay, Phase, Plan, Play,
    Shift,
};
use yoshis_cookie::incoming;
use yoshis_cookie::solver::{Control, Effort, Objective};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    /// Plays each stage's fastest plan to the frame.
    Perfect,
    /// Plays to the frame too, but with waits, wrong shifts and pauses.
    Careless,
    /// Thinks, holds each button for some frames, presses too early, slips and pauses.
    Person,
}

pub struct Truth {
    pub start: Carry,
    pub first_frame: usize,
    /// The frame after the stage's last.
    pub end_frame: usize,
    pub has_landing: bool,
}

pub struct Recording {
    pub frames: Vec<Buttons>,
    pub stages: Vec<Truth>,
    pub next: Option<Carry>,
    rng: Rng,
}

/// One stage, as it is being recorded.
struct Take {
    pad: PadPlay,
    frames: Vec<Buttons>,
    has_landing: bool,
}

fn button(direction: Direction) -> Buttons {
    match direction {
        Direction::Right => Buttons::RIGHT,
        Direction::Left => Buttons::LEFT,
        Direction::Down => Buttons::DOWN,
        Direction::Up => Buttons::UP,
    }
}

/// A wrong shift that clears nothing, and the shift that undoes it.
fn slip(play: &Play, rng: &mut Rng) -> Vec<Action> {
    let line = rng.u8(..play.board().height().max(1) as u8);
    let pair = [Direction::Right, Direction::Left].map(|direction| Shift { direction, line });
    let end = Play::from(*play.position()).run(&pair.map(Action::Shift).into_iter().collect());
    let is_undone = end.is_ok_and(|end| end.board() == play.board());
    pair.into_iter().filter(|_| is_undone).map(Action::Shift).collect()
}

impl Take {
    fn hold(&mut self, buttons: Buttons, frames: usize) -> Phase {
        let mut phase = Phase::Ended;
        for _ in 0..frames {
            let frame = self.pad.frame(buttons);
            phase = frame.phase;
            self.has_landing |= frame.event.is_some_and(|it| it.kind == EventKind::Landed);
            self.frames.extend((phase != Phase::Ended).then_some(buttons));
        }
        phase
    }

    /// Waits until the next frame would read the pad.
    fn settle(&mut self) {
        while !matches!({ self.pad }.frame(Buttons::NONE).phase, Phase::Play | Phase::Ended) {
            self.hold(Buttons::NONE, 1);
        }
    }

    fn play(&self) -> Play {
        Play::from(*self.pad.play().position())
    }

    fn press_exactly(&mut self, plan: &Plan) {
        let buttons = self.play().transcribe(plan).map(|it| it.buttons()).unwrap_or_default();
        buttons.into_iter().for_each(|held| _ = self.hold(held, 1));
    }

    fn pause(&mut self, rng: &mut Rng) {
        for wait in [rng.usize(1..400), 1] {
            self.hold(Buttons::START, rng.usize(1..5));
            self.hold(Buttons::NONE, wait);
        }
        self.settle();
    }

    fn press_by_hand(&mut self, shift: Shift, rng: &mut Rng) {
        self.hold(Buttons::NONE, rng.usize(4..30));
        while let Some(cursor) = self.play().cursor().filter(|_| !self.has_landing) {
            let (line, step) = match shift.direction.axis() {
                Axis::Row => (cursor.row(self.play().board()), Buttons::DOWN),
                Axis::Column => (cursor.column(), Buttons::RIGHT),
            };
            if line == usize::from(shift.line) {
                break;
            }
            self.hold(step, rng.usize(2..5));
            self.hold(Buttons::NONE, rng.usize(2..5));
        }
        self.hold(Buttons::A, rng.usize(..4));
        self.hold(Buttons::A | button(shift.direction), rng.usize(2..6));
        self.hold(Buttons::A, rng.usize(..3));
        if self.hold(Buttons::NONE, 8) == Phase::Clear && rng.u8(..5) == 0 {
            self.hold(Buttons::LEFT, 3);
        }
        self.settle();
    }

    fn by(start: Carry, player: Player, rng: &mut Rng) -> Self {
        let mut take = Self::new(start);
        let (board, errs) = (*take.play().board(), player != Player::Perfect);
        let best =
            Book::shipped().solution(&board, take.play().cursor().unwrap(), Objective::Frames);
        for &action in best.and_then(|it| it.plan).unwrap_or_default().actions() {
            if errs && rng.u8(..30) == 0 {
                take.pause(rng);
            }
            let slips = errs && rng.u8(..12) == 0;
            let mut actions = if slips { slip(&take.play(), rng) } else { Vec::new() };
            actions.extend(
                (player == Player::Careless && rng.u8(..6) == 0)
                    .then(|| Action::Wait(rng.u32(1..40))),
            );
            for action in actions.into_iter().chain([action]) {
                match action {
                    _ if take.has_landing || take.play().outcome() != Outcome::Unfinished => {}
                    Action::Shift(shift) if player == Player::Person => {
                        take.press_by_hand(shift, rng)
                    }
                    _ => take.press_exactly(&Plan::from_iter([action])),
                }
            }
        }
        // A dead board, or one that a line has landed on, is finished to the frame.
        if take.play().outcome() == Outcome::Unfinished {
            take.hold(Buttons::NONE, if errs { rng.usize(1..40) } else { 0 });
            take.settle();
            let mut request = incoming::Request::new(*take.play().position(), Objective::Frames);
            request.effort = Effort::Quick;
            take.press_exactly(
                &incoming::solve(&request, &Control::default()).unwrap().unwrap_or_default(),
            );
        }
        take
    }

    fn new(start: Carry) -> Self {
        let pad = PadPlay::new(start.deal().play(), Buttons::NONE);
        Self { pad, frames: Vec::new(), has_landing: false }
    }
}

impl Recording {
    /// A movie that starts from a savestate, on the screens before `start`.
    pub fn from_savestate(start: Carry, seed: u64) -> Self {
        Self {
            frames: Vec::new(),
            stages: Vec::new(),
            next: Some(start),
            rng: Rng::with_seed(seed),
        }
    }

    /// A movie that starts at power-on, and passes the title and the menu on its way to `start`.
    pub fn from_power_on(start: Carry, seed: u64) -> Self {
        let mut movie = Self::from_savestate(start, seed);
        movie.idle(180..260);
        for button in [Buttons::START, Buttons::RIGHT, Buttons::DOWN, Buttons::START] {
            movie.frames.push(button);
            movie.idle(1..80);
        }
        movie
    }

    fn idle(&mut self, frames: std::ops::Range<usize>) {
        self.frames.resize(self.frames.len() + self.rng.usize(frames), Buttons::NONE);
    }

    fn screens(&mut self) {
        let (presses, longest_wait) = if self.rng.bool() { (2..5, 120) } else { (8..30, 4) };
        for _ in 0..self.rng.usize(presses) {
            self.idle(1..longest_wait);
            self.frames.push(if self.rng.bool() { Buttons::A } else { Buttons::START });
        }
        self.idle(1..90);
    }

    fn add(&mut self, start: Carry, Take { pad, frames, has_landing }: Take) {
        self.screens();
        let first_frame = self.frames.len();
        self.frames.extend(frames);
        self.stages.push(Truth { start, first_frame, end_frame: self.frames.len(), has_landing });
        self.next = pad.play().next();
    }

    /// Adds up to so many stages. A stage that the player loses is played again.
    pub fn play(mut self, stages: usize, player: Player) -> Self {
        for _ in 0..stages {
            let Some(start) = self.next else { break };
            let mut takes = (0..20).map(|_| Take::by(start, player, &mut self.rng));
            let Some(take) = takes.find(|it| it.play().outcome() == Outcome::Cleared) else {
                break;
            };
            self.add(start, take);
        }
        self
    }

    /// Adds the stages of a route that `/v1/route` gave.
    pub fn follow(mut self, route: &Value) -> Self {
        for stage in route["stages"].as_array().unwrap() {
            let (start, plan) = (self.next.unwrap(), stage["paced_plan"].as_str());
            let mut take = Take::new(start);
            take.press_exactly(&plan.or(stage["plan"].as_str()).unwrap().parse().unwrap());
            self.add(start, take);
        }
        self
    }

    pub fn fm2(&self) -> String {
        let lines = self.frames.iter().map(|held| format!("|0|{held:#}|||\n"));
        ["version 3\nport0 1\nport1 0\nport2 0\n".to_owned()].into_iter().chain(lines).collect()
    }
}

/// A movie of some other game: buttons at random, held for a while, among stretches of none.
pub fn other_game(frames: usize, seed: u64) -> String {
    let mut movie = Recording::from_savestate("1AQEBXgUAAAAAAMwU".parse().unwrap(), seed);
    let longest_hold = movie.rng.usize(2..40);
    while movie.frames.len() < frames {
        let rng = &mut movie.rng;
        let others = Buttons::from_bits(rng.u8(..4) | u8::from(rng.u8(..200) == 0) << 3);
        let held = Buttons::from_bits((0x10_u16 << rng.u8(..6)) as u8) | others;
        movie.frames.extend(vec![held; rng.usize(1..longest_hold)]);
        if movie.rng.u8(..40) == 0 {
            movie.idle(60..400);
        }
    }
    movie.fm2()
}

/// A line that fires delays a shift by a frame, so a review that begins later may end a little off. If
/// a landing ends the stage, it may end later by as much as it began later.
const MAX_END_ERROR: usize = 40;

/// What is wrong with a reviewed stage, if it is misplaced or charged for more frames than it took.
pub fn stage_fault(found: &Value, truth: &Truth) -> Option<String> {
    let Truth { start, first_frame, end_frame, .. } = *truth;
    let [first, frames] =
        ["first_frame", "frames"].map(|key| found[key].as_u64().unwrap() as usize);
    let (board, dealt) = (found["board"].as_str().unwrap(), *start.deal().board());
    let is_right = board.parse::<Board>().unwrap().canonical() == dealt.canonical()
        && found["outcome"] == "cleared"
        && (first + frames).abs_diff(end_frame) <= MAX_END_ERROR
        && frames <= end_frame - first_frame + 1;
    let (stage, end) = (start.stage, first + frames);
    (!is_right).then(|| {
        format!("{stage} is {dealt} in {first_frame}..{end_frame}, not {board} in {first}..{end}")
    })
}

/// What is wrong with a review of `stages`, if anything.
pub fn fault(review: &Value, stages: &[Truth]) -> Option<String> {
    let found = review["stages"].as_array().map_or(&[][..], Vec::as_slice);
    let wrong_count =
        || format!("{} of {} stages: {}", found.len(), stages.len(), review["stopped"]);
    let fault = found.iter().zip(stages).find_map(|(found, truth)| stage_fault(found, truth));
    fault.or((found.len() != stages.len()).then(wrong_count))
}
