//! `/v1/simulate` and `/v1/solve`.

use std::sync::Arc;

use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::State;
use super::pad_input::pad_input;
use crate::api::formats::{self, Format, Reply};
use crate::api::input::parameters::{
    BOARD, CURSOR, EFFORT, MENU_COUNT, OBJECTIVE, PLAN, ROUND, SIMULATE_FORMAT, SOLVE_FORMAT,
    SPEED, STATE,
};
use crate::api::input::{Ask, Fields, Question, Spec, start};
use crate::api::problem::{Code, Problem};
use crate::engine::Refusal;
use crate::engine::solve::{Puzzle, Verified};
use crate::engine::start::Start;
use crate::game::Plan;
use crate::replies::outcome::OutcomeReply;
use crate::replies::solution::SolutionReply;
use crate::solver::{Effort, Objective};

pub struct SimulateRequest {
    start: Start,
    plan: Option<Plan>,
    format: Format,
}

impl Question for SimulateRequest {
    const PARAMETERS: &[&Spec] = &[
        &MENU_COUNT.spec,
        &ROUND.spec,
        &SPEED.spec,
        &STATE.spec,
        &BOARD.spec,
        &CURSOR.spec,
        &PLAN.spec,
        &SIMULATE_FORMAT.spec,
    ];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let (start, plan) = (start::start(fields)?, fields.get(&PLAN)?);
        Ok(Self { start, plan, format: fields.or_default(&SIMULATE_FORMAT)? })
    }
}

impl ToSchema for SimulateRequest {}

impl PartialSchema for SimulateRequest {
    fn schema() -> RefOr<Schema> {
        Self::body_schema()
    }
}

/// Play a plan
///
/// Give one start (`menu_count`, `state` or `board`) and a `plan`, and get all that happens.
#[utoipa::path(
    get, path = "/v1/simulate", tag = "plans", operation_id = "simulate",
    params(Ask<SimulateRequest>),
    responses((status = 200, description = "The outcome, or the pad input.",
        content((OutcomeReply = "application/json"), (String = "text/plain")))),
)]
pub async fn simulate(Ask(SimulateRequest { start, plan, format }): Ask<SimulateRequest>) -> Reply {
    if plan.is_none() && format != Format::Json {
        let detail = format!("format={} writes out a plan; give one", format.name());
        return Err(Problem::new(Code::NoPlan, detail).about(PLAN.spec.name));
    }
    let transcript = start.play().transcribe(&plan.unwrap_or_default()).map_err(Refusal::from)?;
    match format {
        Format::Json => formats::json(&OutcomeReply::new(&start, &transcript)),
        _ => pad_input(&transcript, format),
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
    objective: Objective,
    effort: Effort,
    format: Format,
}

impl Question for SolveRequest {
    const PARAMETERS: &[&Spec] = &[
        &MENU_COUNT.spec,
        &ROUND.spec,
        &SPEED.spec,
        &STATE.spec,
        &BOARD.spec,
        &CURSOR.spec,
        &OBJECTIVE.spec,
        &EFFORT.spec,
        &SOLVE_FORMAT.spec,
    ];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        Ok(Self {
            start: start::start(fields)?,
            objective: fields.or_default(&OBJECTIVE)?,
            effort: fields.or_default(&EFFORT)?,
            format: fields.or_default(&SOLVE_FORMAT)?,
        })
    }
}

impl ToSchema for SolveRequest {}

impl PartialSchema for SolveRequest {
    fn schema() -> RefOr<Schema> {
        Self::body_schema()
    }
}

/// Find the best plan
///
/// Give one start (`menu_count`, `state` or `board`). A board that the game can deal is answered
/// from the book; any other is searched. Every verdict, `impossible` included, is an HTTP 200.
#[utoipa::path(
    get, path = "/v1/solve", tag = "plans", operation_id = "solve",
    params(Ask<SolveRequest>),
    responses((status = 200, description = "The solution, its one line, or its pad input.",
        content((SolutionReply = "application/json"), (String = "text/plain")))),
)]
pub async fn solve(app: State, Ask(request): Ask<SolveRequest>) -> Reply {
    let SolveRequest { start, objective, effort, format } = request;
    let play = start.play();
    let puzzle = Puzzle::new(&play, objective, effort);
    let found = match puzzle.at_once() {
        Some(found) => found,
        None => Arc::unwrap_or_clone(app.searches.ask(puzzle).await?),
    };
    let best = Verified::new(&play, objective, found)?;
    match format {
        Format::Json => formats::json(&SolutionReply::new(&start, best)),
        Format::Text => Ok(formats::verdict_line(&best)),
        _ if best.plan.is_some() => pad_input(&best.transcript, format),
        _ => {
            let why = best.reason.map_or_else(|| best.verdict.name().to_owned(), |it| it.detail);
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
