//! What may come now in a run that is being played, and what to play then.

use std::sync::Arc;

use super::Style;
use super::chances::{LEAST_LISTED, allow_for};
use super::route::{Route, Run};
use crate::engine::Refusal;
use crate::engine::search::{Informed, Key, Search};
use crate::engine::solve::{Cause, Obstacle};
use crate::game::{
    Board, Carry, Cookie, Evidence, Generator, Glimpse, Odds, Plan, Round, Stage, State,
};
use crate::incoming::Progress;
use crate::people::{CuedPlan, Runner};
use crate::solver::Control;
use crate::steer::safe::{Advice, Belief, Guide, Outlook, SheetStage, Terms};
use crate::trail::Trail;

/// The chance of what was thought impossible, so that no board is ever ruled out.
const LEAST_DOUBT: f32 = 1e-7;
/// That of a press that missed by more than the runner said.
const WILD_PRESS: f32 = 1e-7;

/// A run that is about to meet a stage, and what the runner sees of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Following {
    trail: Trail,
    /// At a run's first stage, the frames by which the press may have missed either way.
    spread: Option<u8>,
    odds: Odds,
    seen: Option<Glimpse>,
}

/// A board that may come.
pub struct Coming {
    pub board: Board,
    pub chance: f32,
    pub evidence: Evidence,
    pub cued: Option<CuedPlan>,
    pub holds: f32,
    /// A likely start behind the board, and the runner's usual play of the plan from it.
    pub example: Option<(State, Plan)>,
    pub progress: Option<Progress>,
    /// `None` after the last stage.
    pub trail: Option<Trail>,
}

pub struct Forthcoming {
    pub stage: Stage,
    /// The likeliest first.
    pub boards: Vec<Coming>,
    /// Why there are none.
    pub reason: Option<Obstacle>,
}

impl Following {
    /// A run at the stage of `start`: from the menu with a count and its spread, or else with any
    /// past.
    pub fn new(
        start: Carry,
        press: Option<(u8, u8)>,
        runner: Runner,
        last_round: Round,
    ) -> Result<Self, Refusal> {
        Style::safe(last_round, runner).stages_from(start.stage)?;
        let sheet = press.map(|(count, _)| (start.stage.round(), count));
        let trail = Trail { runner, last_round, sheet, starts: vec![(start, 0)] };
        Ok(Self { spread: press.map(|(_, spread)| spread), ..Self::along(trail, start.odds) })
    }

    pub fn along(trail: Trail, odds: Odds) -> Self {
        Self { trail, spread: None, odds, seen: None }
    }

    /// `seen` may be the top rows alone.
    pub fn seeing(self, seen: Option<Glimpse>) -> Self {
        let height = self.start().stage.layout().height;
        Self { seen: seen.map(|seen| seen.with_height(height)), ..self }
    }

    /// One start of the stage, for what all of them share.
    fn start(&self) -> Carry {
        self.trail.starts[0].0.with_odds(self.odds)
    }

    pub fn terms(&self) -> Terms {
        let Trail { runner, last_round, .. } = self.trail;
        Terms { runner, speed: self.start().speed, odds: self.odds, last_round }
    }

    fn pressed_at(&self, round: Round, count: u8) -> Carry {
        Carry::from_menu(count, round, self.start().speed).with_odds(self.odds)
    }

    /// The route that the runner has learnt.
    pub fn sheet(&self) -> Result<Option<Run>, Refusal> {
        let style = Style::safe(self.trail.last_round, self.trail.runner);
        let run = |(round, count)| {
            Run::new(self.pressed_at(round, count).into(), Some(count), style, Vec::new())
        };
        self.trail.sheet.map(run).transpose()
    }

    /// The starts that are expected, with their chances.
    fn expected(&self) -> Vec<(Carry, f32)> {
        let Some(((round, aim), spread)) = self.trail.sheet.zip(self.spread) else {
            return Vec::from_iter(
                self.trail.starts().map(|(it, chance)| (it.with_odds(self.odds), chance)),
            );
        };
        let within = (1.0 - 256.0 * WILD_PRESS) / (2.0 * f32::from(spread) + 1.0);
        let press = |miss: i8| {
            let chance = if miss.unsigned_abs() <= spread { within } else { WILD_PRESS };
            (self.pressed_at(round, aim.wrapping_add_signed(miss)), chance)
        };
        (i8::MIN..=i8::MAX).map(press).collect()
    }

    /// What may be hidden behind the board of `generator`, after any play at all. A setup looks at
    /// the wild slot and at two column slots, which are mostly empty.
    fn any_starts(&self, generator: Generator) -> Vec<(Carry, f32)> {
        let kinds = Cookie::ALL[..Cookie::DEALT_KINDS].iter().map(|&it| (Some(it), 0.06));
        let contents = Vec::from_iter([(None, 0.7)].into_iter().chain(kinds));
        let blank = Carry { generator, column_slots: [None; 8], ..self.start() };
        let (mut starts, beside_the_top) = (Vec::new(), 8 - blank.stage.layout().height);
        for wild_slot_set in [false, true] {
            let mut carry = Carry { wild_slot_set, ..blank };
            for &(beside, chance) in &contents {
                carry.column_slots[beside_the_top] = beside;
                // Only a board that was 7 tall leaves a cookie in slot 1.
                let aboves = if beside_the_top > 2 { &contents[..] } else { &[(None, 1.0)] };
                for &(above, also) in aboves {
                    carry.column_slots[beside_the_top - 1] = above;
                    starts.push((carry, chance * also / 2.0));
                }
            }
        }
        starts
    }

    /// Each board that is worth listing, and what may be behind it. Their chances add up to at most 1.
    fn beliefs(&self, seconds: f32) -> Vec<(Board, Belief)> {
        let expected = self.expected();
        let astray = (1.0 - expected.iter().map(|it| it.1).sum::<f32>()).max(LEAST_DOUBT) / 256.0;
        let generators = (0..=u8::MAX).map(Generator);
        let boards = Vec::from_iter(
            generators.map(|generator| *Carry { generator, ..self.start() }.deal().board()),
        );
        let board_of = |carry: &Carry| boards[usize::from(carry.generator.0)];

        let mut chances = std::collections::BTreeMap::<Board, f32>::new();
        boards.iter().for_each(|&board| *chances.entry(board).or_default() += astray);
        expected
            .iter()
            .for_each(|(carry, chance)| *chances.entry(board_of(carry)).or_default() += chance);
        chances.retain(|board, _| self.seen.as_ref().is_none_or(|seen| seen.fits(board)));
        let whole: f32 = chances.values().sum();
        // Boards may share their top rows, and two rows must find any board.
        let lists_all = self.seen.as_ref().is_some_and(|seen| seen.known() >= 2 * seen.size().0);
        chances.retain(|_, chance| lists_all || *chance >= LEAST_LISTED * whole);

        let belief = |(board, chance): (Board, f32)| {
            let mut starts =
                Vec::from_iter(expected.iter().copied().filter(|it| board_of(&it.0) == board));
            let strays = (0..=u8::MAX)
                .filter(|&it| boards[usize::from(it)] == board && astray > chance / 1e3);
            let strays = strays.flat_map(|generator| self.any_starts(Generator(generator)));
            starts.extend(strays.map(|(carry, share)| (carry, share * astray)));
            let starts =
                starts.into_iter().map(|(carry, chance)| (State::from(carry), chance / whole));
            (board, Belief { starts: starts.collect(), seconds })
        };
        let mut beliefs = Vec::from_iter(chances.into_iter().map(belief));
        let is_aimed_at =
            |board: &Board| self.spread.is_some() && *board == board_of(&self.start());
        let rank = |(board, belief): &(Board, Belief)| {
            ((belief.chance() * 1e5).round() as u32, is_aimed_at(board))
        };
        beliefs.sort_by_cached_key(|it| std::cmp::Reverse(rank(it)));
        beliefs
    }

    fn trail_after(&self, next: &Belief) -> Option<Trail> {
        let (start, round_seconds) = (self.start(), next.seconds.round() as u16);
        let stage = self.terms().stage_after(start.stage)?;
        let evidence = start.evidence.min(self.odds.evidence(start.stage));
        let carry = |(state, chance): &(State, f32)| match *state {
            State::Start(carry) => {
                Some((Carry { round_seconds, evidence, ..carry }, *chance * 0.999_99))
            }
            State::Moment(_) => None,
        };
        let unknown = (Carry { stage, evidence, round_seconds: 0, ..start }, 0.0);
        let starts = next.starts.iter().filter_map(carry);
        Some(self.trail.with_starts(starts.chain(next.starts.is_empty().then_some(unknown))))
    }

    fn example(&self, mut belief: Belief, cued: &CuedPlan) -> Option<(State, Plan)> {
        let round_seconds = belief.seconds.round() as u16;
        belief.starts.sort_by(|one, other| other.1.total_cmp(&one.1));
        belief.starts.iter().find_map(|(start, _)| {
            let State::Start(carry) = *start else { return None };
            let start = State::from(Carry { round_seconds, ..carry });
            Some((start, self.trail.runner.usual_plan(&start.play(), cued)?))
        })
    }

    fn obstacle(&self) -> Option<Obstacle> {
        let (stage, (width, height)) = (self.start().stage, self.seen.as_ref()?.size());
        let layout = stage.layout();
        Some(if (width, height) == (layout.width, layout.height) {
            let detail = format!("{stage} never deals these cookies; check them, and the stage");
            Obstacle { code: Cause::NoRunFits, detail }
        } else {
            let detail = format!(
                "{stage} deals a board {} wide and {} tall; give whole rows of it, from the top",
                layout.width, layout.height
            );
            Obstacle { code: Cause::WrongSize, detail }
        })
    }
}

fn sheet_stage(sheet: &Route, stage: Stage) -> Option<SheetStage> {
    let mut rest = sheet.stages.iter().skip_while(|it| it.from.stage() != stage);
    let (own, next) = (rest.next()?, rest.next().map(|next| next.board.canonical()));
    Some(SheetStage {
        pattern: own.board.canonical(),
        cued: own.cued()?,
        next: next.zip(own.chance),
    })
}

impl Search for Informed<Following, (Arc<Outlook>, Option<Arc<Route>>)> {
    type Answer = Forthcoming;

    fn key(&self) -> Key {
        Key::of(&self.0)
    }

    fn run(&self, control: &Control) -> Result<Forthcoming, Refusal> {
        let Self(following, (outlook, sheet)) = self;
        let (start, mut guide) = (following.start(), Guide::new(outlook.clone()));
        let sheet = sheet.as_ref().and_then(|sheet| sheet_stage(sheet, start.stage));
        let known_seconds = Some(f32::from(start.round_seconds)).filter(|&it| it > 0.0);
        let mut boards = Vec::new();
        for (board, belief) in
            following.beliefs(known_seconds.unwrap_or(guide.usual_seconds(start.stage)))
        {
            let (chance, evidence) = (belief.chance(), start.evidence);
            allow_for(chance, control);
            let belief = belief.certain();
            let Advice { cued, prospect, progress } =
                guide.advise(&belief, sheet.as_ref(), control)?;
            let example = cued.as_ref().and_then(|cued| following.example(belief, cued));
            let (holds, trail) = (prospect.holds, following.trail_after(&prospect.next));
            boards.push(Coming { board, chance, evidence, cued, holds, example, progress, trail });
        }
        let reason = following.obstacle().filter(|_| boards.is_empty());
        Ok(Forthcoming { stage: start.stage, boards, reason })
    }

    /// With nothing to go by, it may list dozens of dead boards, and search for each one's plan.
    fn is_short(&self) -> bool {
        let Following { trail, spread, seen, .. } = &self.0;
        spread.is_some()
            || trail.starts[0].1 > 0
            || seen.as_ref().is_some_and(|it| it.known() >= it.size().0)
    }

    fn heap_bytes(found: &Forthcoming) -> usize {
        let trail =
            |it: &Coming| it.trail.as_ref().map_or(0, |trail| size_of_val(&trail.starts[..]));
        let bytes = |it: &Coming| {
            size_of_val(it)
                + it.cued.as_ref().map_or(0, CuedPlan::heap_bytes)
                + trail(it)
                + it.example.as_ref().map_or(0, |(_, plan)| size_of_val(plan.actions()))
        };
        found.boards.iter().map(bytes).sum()
    }
}
