//! What a link's page shows, as far as its preview tells of it.

use crate::engine::runs::stage::RouteStage;
use crate::engine::start::Start;
use crate::game::{Board, Plan, Play, Stage, Transcript};
use crate::people::CuedPlan;

/// A longer plan is cut short in words, since chats show only a few lines.
const MAX_ACTIONS: usize = 40;

#[derive(Default)]
pub struct Content {
    /// What the link is about, such as "count 120".
    pub subject: Option<String>,
    /// Whole sentences about it. None of their text is a visitor's.
    pub facts: Vec<String>,
    pub board: Option<Board>,
    /// The plan for `board`, and its play if that can be drawn.
    pub plan: Option<(CuedPlan, Option<Transcript>)>,
}

pub fn in_words(cued: &CuedPlan) -> String {
    if cued.plan.actions().len() <= MAX_ACTIONS {
        return cued.to_string();
    }
    let plan = cued.plan.actions()[..MAX_ACTIONS].iter().copied().collect();
    let cues = cued.cues.iter().filter(|cue| cue.place < MAX_ACTIONS).copied().collect();
    format!("{} …", CuedPlan { plan, cues })
}

/// `text` with a full stop, unless it was cut short.
pub fn sentence(text: String) -> String {
    if text.ends_with('…') { text } else { text + "." }
}

impl Content {
    pub fn name_stage(&mut self, stage: Stage) {
        self.subject = Some(format!("stage {}", stage.short_name()));
    }

    pub fn name_start(&mut self, start: &Start) {
        let round = start.position.stage().map(|stage| stage.round().number());
        match (start.menu_count, round, start.state()) {
            (Some(count), Some(round @ 2..), _) => {
                self.subject = Some(format!("count {count}, round {round}"));
            }
            (Some(count), ..) => self.name_count(count),
            (None, _, Some(state)) => self.name_stage(state.stage()),
            (None, _, None) => self.subject = Some(format!("board {}", start.position.board())),
        }
    }

    pub fn name_count(&mut self, count: u8) {
        self.subject = Some(format!("count {count}"));
    }

    pub fn show_start(&mut self, start: &Start) {
        self.name_start(start);
        self.board = Some(*start.position.board());
    }

    /// Shows a plan that has been played, and gives it in words.
    pub fn show_played(&mut self, cued: CuedPlan, transcript: Option<Transcript>) -> String {
        let words = in_words(&cued);
        self.plan = Some((cued, transcript)).filter(|_| !words.is_empty());
        words
    }

    /// Shows one of our own plans. `paced` is the plan with its cues as waits, if that is known.
    pub fn show_plan(&mut self, start: Play, cued: &CuedPlan, paced: Option<&Plan>) -> String {
        let paced = paced.filter(|_| !cued.cues.is_empty());
        let played = paced.map_or_else(|| cued.transcribe(start), |it| start.transcribe(it));
        self.show_played(cued.clone(), played.ok())
    }

    /// Shows a route's plan for a stage, if it has one, as played from `start`.
    pub fn show_routed(&mut self, start: Play, stage: &RouteStage) {
        let Some(planned) = &stage.stage_plan else { return };
        let plan = self.show_plan(start, &planned.cued, stage.paced_plan.as_ref());
        self.tell_plan(&format!("The plan for {}", stage.from.stage().short_name()), &plan);
    }

    /// Adds a sentence such as "The plan: R1 R3.", unless the plan is empty.
    pub fn tell_plan(&mut self, lead: &str, plan: &str) {
        self.facts.extend((!plan.is_empty()).then(|| sentence(format!("{lead}: {plan}"))));
    }
}
