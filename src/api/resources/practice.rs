//! `/v1/practice`.

use crate::api::formats::{self, Reply};
use crate::api::input::movie::INPUTS;
use crate::api::input::parameters::{MENU_COUNT, PLAN, ROUND, SPEED, STATE, optional};
use crate::api::input::{
    Fields, FromFields, Parameter, Params, Spec, json_body, specs, start, values,
};
use crate::api::problem::{Code, Problem};
use crate::api::work::Work;
use crate::engine::practice::Practice;
use crate::engine::start::Start;
use crate::game::Plan;
use crate::movie::Movie;
use crate::replies::practice::PracticeReply;

/// A reply has the scenes of only this many frames before the end of the buttons.
const FRAMES_SHOWN: u32 = 600;

const INTENDED_PLAN: Parameter<Plan> = optional(
    "plan",
    "The shifts that the player means to make, which their real shifts are graded against; none by default.",
    PLAN.spec.schema,
    |value, settings| values::cued_plan(value, settings).map(|cued| cued.plan),
);

pub struct PracticeRequest {
    start: Start,
    inputs: Movie,
    plan: Plan,
}

impl FromFields for PracticeRequest {
    const PARAMETERS: &[&Spec] = specs![MENU_COUNT, ROUND, SPEED, STATE, INPUTS, INTENDED_PLAN];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let (start, inputs) = (start::stage_start(fields)?, fields.require(&INPUTS)?);
        if let Some(frame) = inputs.frames().iter().position(|it| it.restart.is_some()) {
            let detail = format!("frame {frame} restarts the console; give one stage's buttons");
            return Err(Problem::new(Code::ResetInStage, detail).about(INPUTS.spec.name));
        }
        Ok(Self { start, inputs, plan: fields.or_default(&INTENDED_PLAN)? })
    }
}

json_body!(PracticeRequest);

/// Play in real time
///
/// Give a start (`menu_count` or `state`) and all the buttons so far, and extend any held
/// buttons some seconds ahead. The reply has what to show on each frame, and how each shift was
/// made. It takes no search, so ask again at each change of the buttons.
#[utoipa::path(
    post, path = "/v1/practice", tag = "plans", operation_id = "practice",
    request_body(content = PracticeRequest,
        example = json!({"menu_count": 1, "plan": "R1 R3", "inputs": "TAS 60\n\nRA\n"})),
    responses((status = 200, description = "The stage so far.", body = PracticeReply)),
)]
pub async fn practice(work: Work, Params(request): Params<PracticeRequest>) -> Reply {
    let PracticeRequest { start, inputs, plan } = request;
    work.costly(move || {
        let buttons = inputs.frames().iter().map(|frame| frame.buttons);
        let shown_from = (buttons.len() as u32).saturating_sub(FRAMES_SHOWN);
        let practice = Practice::new(start.play(), buttons, &plan, shown_from);
        formats::json(&PracticeReply::from(&practice))
    })
    .await
}
