//! `/v1/simulate` and `/v1/solve`.

use axum::body::Body;
use axum::http::{HeaderMap, Uri};

use super::chat::{self, Image};
use super::pad_input::{PADS, pad_input, read_pads};
use crate::api::formats::{self, Format, Reply};
use crate::api::input::parameters::{
    ALTERNATIVES, EFFORT, INCOMING, KNOWN, OBJECTIVE, PLAN, SIMULATE_FORMAT, SOLVE_FORMAT, TAP,
    UNTIL, whole_number,
};
use crate::api::input::player::{DEFAULT_PERSON, until};
use crate::api::input::runs::PACE;
use crate::api::input::{
    Fields, FromFields, Parameter, Params, Spec, beside_file, json_body, picture, read_body, specs,
    start,
};
use crate::api::problem::{Code, Problem};
use crate::api::work::Work;
use crate::engine::Refusal;
use crate::engine::solve::{self, Answer, IncomingPolicy};
use crate::engine::start::Start;
use crate::game::{Action, EventKind, Plan};
use crate::people::{CuedPlan, Person};
use crate::pictures::MAX_ARROWS;
use crate::replies::outcome::OutcomeReply;
use crate::replies::solution::SolutionReply;
use crate::screen::is_picture;

const ARROWS: Parameter<u8> = whole_number!(
    "arrows",
    1..=MAX_ARROWS as u8,
    "With `format=png` or `svg`: the most arrows on one board; 5 by default."
);

/// Whether a client's plan takes longer to play and to write out than a few look-ups.
fn is_long(plan: Option<&Plan>) -> bool {
    let actions = plan.map_or(&[][..], Plan::actions);
    let waited = |it: &Action| if let Action::Wait(frames) = *it { frames.into() } else { 0 };
    actions.len() > 40 || actions.iter().map(waited).sum::<u64>() > 2_000
}

/// How the reply is to be written.
#[derive(Clone, Copy)]
struct Presentation {
    format: Format,
    pads: u8,
    tap: u32,
}

impl Presentation {
    fn read(fields: &Fields, format: &Parameter<Format>) -> Result<Self, Problem> {
        let format = fields.or_default(format)?;
        Ok(Self { format, pads: read_pads(fields, format)?, tap: fields.get(&TAP)?.unwrap_or(1) })
    }
}

pub struct SimulateRequest {
    pub start: Start,
    pub plan: Option<CuedPlan>,
    arrows: usize,
    presentation: Presentation,
}

impl FromFields for SimulateRequest {
    const PARAMETERS: &[&Spec] = start::start_and![PLAN, TAP, SIMULATE_FORMAT, PADS, ARROWS];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let (start, plan) = (start::start(fields)?, fields.get(&PLAN)?);
        let awaits_landing =
            plan.iter().flat_map(|it| &it.cues).any(|it| it.event.kind == EventKind::Landed);
        let detail = "a plan that waits for a line to land needs menu_count or state, not board";
        PLAN.spec.refuse_if(awaits_landing && start.state().is_none(), detail)?;
        let (presentation, arrows) =
            (Presentation::read(fields, &SIMULATE_FORMAT)?, fields.get(&ARROWS)?);
        let is_still = matches!(presentation.format, Format::Png | Format::Svg);
        ARROWS.spec.refuse_if(
            arrows.is_some() && !is_still,
            "arrows goes with format=png or svg; remove it",
        )?;
        Ok(Self { start, plan, arrows: arrows.map_or(MAX_ARROWS, usize::from), presentation })
    }
}

json_body!(SimulateRequest);

/// Play a plan
///
/// Give one start (`menu_count`, `state` or `board`) and a `plan`, and get all that happens.
#[utoipa::path(
    get, path = "/v1/simulate", tag = "plans", operation_id = "simulate",
    params(Params<SimulateRequest>),
    responses((status = 200, description = "The outcome, its pad input, its emoji or its picture.",
        content((OutcomeReply = "application/json"), (String = "text/plain"),
            (Image = "image/png"), (String = "image/svg+xml"), (Image = "image/gif")))),
)]
pub async fn simulate(work: Work, Params(request): Params<SimulateRequest>) -> Reply {
    let is_long =
        request.plan.as_ref().is_some_and(|it| !it.cues.is_empty() || is_long(Some(&it.plan)));
    work.costly_if(is_long || request.presentation.format.is_picture(), || outcome(request)).await
}

fn outcome(SimulateRequest { start, plan, arrows, presentation }: SimulateRequest) -> Reply {
    let Presentation { format, pads, tap } = presentation;
    if plan.is_none() && ![Format::Json, Format::Png, Format::Svg, Format::Emoji].contains(&format)
    {
        let detail = format!("format={} writes out a plan; give one", format.name());
        return Err(Problem::new(Code::NoPlan, detail).about(PLAN.spec.name));
    }
    let cued = plan.unwrap_or_default();
    let transcript = cued.transcribe(start.play()).map_err(Refusal::from)?;
    match format {
        Format::Json => formats::json(&OutcomeReply::new(&start, &transcript, tap)),
        Format::Fm2 | Format::Bk2 | Format::Tas => pad_input(&transcript, format, pads),
        _ => chat::outcome(&start, &transcript, &cued, format, arrows),
    }
}

/// Play a plan given in JSON
///
/// Like `GET`, but a board may also be an array of rows, and a plan an array of actions.
#[utoipa::path(
    post, path = "/v1/simulate", tag = "plans", operation_id = "simulate_json",
    request_body(content = SimulateRequest, example = json!({"menu_count": 1, "plan": "R0 R2"})),
    responses((status = 200, description = "The outcome, its pad input, its emoji or its picture.",
        content((OutcomeReply = "application/json"), (String = "text/plain"),
            (Image = "image/png"), (String = "image/svg+xml"), (Image = "image/gif")))),
)]
pub async fn simulate_body(work: Work, request: Params<SimulateRequest>) -> Reply {
    simulate(work, request).await
}

pub struct SolveRequest {
    pub start: Start,
    pub question: solve::Question,
    presentation: Presentation,
}

/// The person that the plan is for, or `None` for perfect input.
fn person(fields: &Fields, start: &Start) -> Result<Option<Person>, Problem> {
    let Some(pace) = fields.get(&PACE)? else { return Ok(None) };
    let detail = "pace is for a person's plan that lets new cookies land; add incoming=use";
    PACE.spec.refuse_if(fields.or_default(&INCOMING)? == IncomingPolicy::Avoid, detail)?;
    let detail = "pace needs menu_count or state; give one in place of board, or remove pace";
    PACE.spec.refuse_if(start.state().is_none(), detail)?;
    let detail = |name: &str| format!("{name} has no cues, so it does not go with pace; remove it");
    fields.refuse(specs![KNOWN, ALTERNATIVES], detail)?;
    Ok(Some(Person { pace, tap: fields.get(&TAP)?.unwrap_or(DEFAULT_PERSON.tap) }))
}

impl FromFields for SolveRequest {
    const PARAMETERS: &[&Spec] = start::start_and! {
        OBJECTIVE, EFFORT, INCOMING, UNTIL, KNOWN, ALTERNATIVES, PACE, TAP, SOLVE_FORMAT, PADS
    };

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let start = start::start(fields)?;
        let question = solve::Question {
            position: start.position,
            objective: fields.or_default(&OBJECTIVE)?,
            effort: fields.or_default(&EFFORT)?,
            incoming: fields.or_default(&INCOMING)?,
            until: until(fields, specs![ALTERNATIVES, PACE])?,
            known: fields.get(&KNOWN)?.map(|cued| cued.with_waits(start.play())),
            alternatives: fields.get(&ALTERNATIVES)?,
            person: person(fields, &start)?,
        };
        let mut presentation = Presentation::read(fields, &SOLVE_FORMAT)?;
        presentation.tap = question.person.map_or(presentation.tap, |_| 1);
        let format = presentation.format;
        let detail = format_args!("format={} holds one plan; remove it", format.name());
        let conflicts = question.alternatives.is_some() && format != Format::Json;
        ALTERNATIVES.spec.refuse_if(conflicts, detail)?;
        Ok(Self { start, question, presentation })
    }
}

json_body!(SolveRequest);
beside_file!(BesidePicture: SolveRequest, except picture::REPLACED);

/// Find the best plan
///
/// Give one start (`menu_count`, `state` or `board`). A board that the game can deal is answered
/// from the book; any other is searched. With `incoming=use` a plan may let new cookies land.
/// Every verdict, `impossible` included, is an HTTP 200.
#[utoipa::path(
    get, path = "/v1/solve", tag = "plans", operation_id = "solve",
    params(Params<SolveRequest>),
    responses((status = 200, description = "The solution, its one line, its pad input, its emoji or its picture.",
        content((SolutionReply = "application/json"), (String = "text/plain"),
            (Image = "image/png"), (String = "image/svg+xml"), (Image = "image/gif")))),
)]
pub async fn solve(work: Work, Params(request): Params<SolveRequest>) -> Reply {
    let SolveRequest { start, question, presentation } = request;
    let (asked, is_long) = (question.clone(), is_long(question.known.as_ref()));
    let look_up =
        move || asked.without_search().map(|it| solution(&start, &it, presentation)).transpose();
    if let Some(reply) =
        work.costly_if(is_long || presentation.format.is_picture(), look_up).await?
    {
        return Ok(reply);
    }
    let answer = work.search(question, ()).await?;
    work.costly(move || solution(&start, &answer, presentation)).await
}

fn solution(start: &Start, answer: &Answer, presentation: Presentation) -> Reply {
    let Presentation { format, pads, tap } = presentation;
    let best = &answer.best;
    match format {
        Format::Json => formats::json(&SolutionReply::new(start, answer, tap)),
        Format::Text => Ok(formats::verdict_line(answer)),
        Format::Png | Format::Svg | Format::Emoji => chat::solution(start, answer, format),
        Format::Gif if best.plan.is_some() => chat::solution(start, answer, format),
        _ if best.plan.is_some() => pad_input(&best.transcript, format, pads),
        _ => {
            let why = best.reason.as_ref().map_or(best.verdict.name(), |it| &it.detail);
            let detail = format!("there is no plan to write as {}: {why}", format.name());
            Err(Problem::new(Code::NoPlan, detail).about(SOLVE_FORMAT.spec.name))
        }
    }
}

/// Find the best plan for a board given in JSON or in a picture
///
/// Like `GET`, but a board may also be an array of rows.
///
/// The body may instead be a picture, as for `/v1/screen`, with the other parameters in the query.
/// The picture's board and cursor are then the start.
#[utoipa::path(
    post, path = "/v1/solve", tag = "plans", operation_id = "solve_json",
    params(BesidePicture),
    request_body(content(
        (SolveRequest = "application/json", example = json!({"board": ["HFD", "FDH", "DHF"]})),
        (Image = "application/octet-stream"),
    )),
    responses((status = 200, description = "The solution, its one line, its pad input, its emoji or its picture.",
        content((SolutionReply = "application/json"), (String = "text/plain"),
            (Image = "image/png"), (String = "image/svg+xml"), (Image = "image/gif")))),
)]
pub async fn solve_body(work: Work, uri: Uri, headers: HeaderMap, body: Body) -> Reply {
    let body = read_body(body).await?;
    let request = if is_picture(&body) {
        Params(picture::with_board_from(&work, &uri, body).await?)
    } else {
        Params::read(&work, uri, headers, body).await?
    };
    solve(work, request).await
}
