//! `/v1/simulate` and `/v1/solve`.

use std::sync::Arc;

use super::State;
use super::pad_input::{PADS, pad_input, read_pads};
use crate::api::formats::{self, Format, Reply};
use crate::api::input::parameters::{
    ALTERNATIVES, EFFORT, INCOMING, KNOWN, OBJECTIVE, PLAN, SIMULATE_FORMAT, SOLVE_FORMAT, TAP,
};
use crate::api::input::{Ask, Fields, Parameter, Question, Spec, json_body, start};
use crate::api::problem::{Code, Problem};
use crate::api::work;
use crate::engine::start::Start;
use crate::engine::{Refusal, solve};
use crate::game::Plan;
use crate::replies::outcome::OutcomeReply;
use crate::replies::solution::SolutionReply;

/// How the reply is to be written.
struct Layout {
    format: Format,
    pads: u8,
    tap: u32,
}

impl Layout {
    fn read(fields: &Fields, format: &Parameter<Format>) -> Result<Self, Problem> {
        let format = fields.or_default(format)?;
        Ok(Self { format, pads: read_pads(fields, format)?, tap: fields.get(&TAP)?.unwrap_or(1) })
    }
}

pub struct SimulateRequest {
    start: Start,
    plan: Option<Plan>,
    layout: Layout,
}

impl Question for SimulateRequest {
    const PARAMETERS: &[&Spec] = start::start_and![PLAN, TAP, SIMULATE_FORMAT, PADS];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let (start, plan) = (start::start(fields)?, fields.get(&PLAN)?);
        Ok(Self { start, plan, layout: Layout::read(fields, &SIMULATE_FORMAT)? })
    }
}

json_body!(SimulateRequest);

/// Play a plan
///
/// Give one start (`menu_count`, `state` or `board`) and a `plan`, and get all that happens.
#[utoipa::path(
    get, path = "/v1/simulate", tag = "plans", operation_id = "simulate",
    params(Ask<SimulateRequest>),
    responses((status = 200, description = "The outcome, or the pad input.",
        content((OutcomeReply = "application/json"), (String = "text/plain")))),
)]
pub async fn simulate(Ask(SimulateRequest { start, plan, layout }): Ask<SimulateRequest>) -> Reply {
    let Layout { format, pads, tap } = layout;
    if plan.is_none() && format != Format::Json {
        let detail = format!("format={} writes out a plan; give one", format.name());
        return Err(Problem::new(Code::NoPlan, detail).about(PLAN.spec.name));
    }
    work::aside_if_long(plan.as_ref()).await;
    let transcript = start.play().transcribe(&plan.unwrap_or_default()).map_err(Refusal::from)?;
    match format {
        Format::Json => formats::json(&OutcomeReply::new(&start, &transcript, tap)),
        _ => pad_input(&transcript, format, pads),
    }
}

/// Play a plan given in JSON
///
/// As `GET`, but a board may also be an array of rows, and a plan an array of actions.
#[utoipa::path(
    post, path = "/v1/simulate", tag = "plans", operation_id = "simulate_json",
    request_body(content = SimulateRequest, example = json!({"menu_count": 1, "plan": "R0 R2"})),
    responses((status = 200, description = "The outcome, or the pad input.",
        content((OutcomeReply = "application/json"), (String = "text/plain")))),
)]
pub async fn simulate_body(request: Ask<SimulateRequest>) -> Reply {
    simulate(request).await
}

pub struct SolveRequest {
    start: Start,
    question: solve::Question,
    layout: Layout,
}

impl Question for SolveRequest {
    const PARAMETERS: &[&Spec] = start::start_and![
        OBJECTIVE,
        EFFORT,
        INCOMING,
        KNOWN,
        ALTERNATIVES,
        TAP,
        SOLVE_FORMAT,
        PADS
    ];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let start = start::start(fields)?;
        let question = solve::Question {
            position: *start.play().position(),
            objective: fields.or_default(&OBJECTIVE)?,
            effort: fields.or_default(&EFFORT)?,
            incoming: fields.or_default(&INCOMING)?,
            known: fields.get(&KNOWN)?,
            alternatives: fields.get(&ALTERNATIVES)?,
        };
        let layout = Layout::read(fields, &SOLVE_FORMAT)?;
        if question.alternatives.is_some() && layout.format != Format::Json {
            let detail = format!("format={} holds one plan; remove it", layout.format.name());
            let problem = Problem::new(Code::ConflictingParameters, detail);
            return Err(problem.about(ALTERNATIVES.spec.name));
        }
        Ok(Self { start, question, layout })
    }
}

json_body!(SolveRequest);

/// Find the best plan
///
/// Give one start (`menu_count`, `state` or `board`). A board that the game can deal is answered
/// from the book; any other is searched. With `incoming=use` a plan may let new cookies land.
/// Every verdict, `impossible` included, is an HTTP 200.
#[utoipa::path(
    get, path = "/v1/solve", tag = "plans", operation_id = "solve",
    params(Ask<SolveRequest>),
    responses((status = 200, description = "The solution, its one line, or its pad input.",
        content((SolutionReply = "application/json"), (String = "text/plain")))),
)]
pub async fn solve(app: State, Ask(request): Ask<SolveRequest>) -> Reply {
    let SolveRequest { start, question, layout: Layout { format, pads, tap } } = request;
    work::aside_if_long(question.known.as_ref()).await;
    let answer = match question.at_once() {
        Some(answer) => Arc::new(answer),
        None => app.searches.ask(question).await?,
    };
    let best = &answer.best;
    match format {
        Format::Json => formats::json(&SolutionReply::new(&start, &answer, tap)),
        Format::Text => Ok(formats::verdict_line(best)),
        _ if best.plan.is_some() => pad_input(&best.transcript, format, pads),
        _ => {
            let why = best.reason.as_ref().map_or(best.verdict.name(), |it| &it.detail);
            let detail = format!("there is no plan to write as {}: {why}", format.name());
            Err(Problem::new(Code::NoPlan, detail).about(SOLVE_FORMAT.spec.name))
        }
    }
}

/// Find the best plan for a board given in JSON
///
/// As `GET`, but a board may also be an array of rows.
#[utoipa::path(
    post, path = "/v1/solve", tag = "plans", operation_id = "solve_json",
    request_body(content = SolveRequest, example = json!({"board": ["HFD", "FDH", "DHF"]})),
    responses((status = 200, description = "The solution, its one line, or its pad input.",
        content((SolutionReply = "application/json"), (String = "text/plain")))),
)]
pub async fn solve_body(app: State, request: Ask<SolveRequest>) -> Reply {
    solve(app, request).await
}
