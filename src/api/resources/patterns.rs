//! `/v1/patterns`.

use axum::extract::Path;
use axum::extract::rejection::PathRejection;

use super::chat::{self, Image};
use crate::api::formats::{Format, Reply, csv, json};
use crate::api::input::parameters::{
    BOARD_FORMAT, OBJECTIVE, SPEED, STAGE, TABLE_FORMAT, whole_number,
};
use crate::api::input::values::{self, Value};
use crate::api::input::{Fields, FromFields, Parameter, Params, Spec, specs};
use crate::api::problem::{Code, Problem, excerpt};
use crate::api::work::Work;
use crate::engine::catalogue::{Appearance, Pattern};
use crate::engine::solve::Question;
use crate::game::{Board, Carry, Odds, Round, Speed};
use crate::replies::patterns::{PatternDetailReply, PatternsReply};
use crate::solver::Objective;

const IN_ROUND: Parameter<u8> =
    whole_number!("round", 1..=Round::LAST_NORMAL.number(), "Only a deal in this round.");
const IN_STAGE: Parameter<u8> =
    STAGE.about("Only a deal in this stage: of `round`, or else of any round.");
const SPEED_OF_STATE: Parameter<Speed> = SPEED.about("The speed of `state`; `medium` by default.");
const ORDER: Parameter<Objective> =
    OBJECTIVE.about("What `alternatives` are sorted by; `shifts` by default.");

/// The stages that a request is about.
#[derive(Clone, Copy)]
pub struct Stages {
    round: Option<u8>,
    number: Option<u8>,
}

impl Stages {
    fn read(fields: &Fields) -> Result<Self, Problem> {
        Ok(Self { round: fields.get(&IN_ROUND)?, number: fields.get(&IN_STAGE)? })
    }

    /// The first of these stages that deals `pattern`.
    fn first_with(self, pattern: &Pattern) -> Option<&Appearance> {
        pattern.appearances.iter().find(|Appearance { stage, .. }| {
            self.round.is_none_or(|it| it == stage.round().number())
                && self.number.is_none_or(|it| it == stage.number())
        })
    }
}

pub struct PatternsRequest(Stages, Format);

impl FromFields for PatternsRequest {
    const PARAMETERS: &[&Spec] = specs![IN_ROUND, IN_STAGE, TABLE_FORMAT];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        Ok(Self(Stages::read(fields)?, fields.or_default(&TABLE_FORMAT)?))
    }
}

/// Every board that the game can deal
///
/// The boards of rounds 1 to 10, whatever their kinds are called, with where each appears and its
/// best plans.
#[utoipa::path(
    get, path = "/v1/patterns", tag = "deals", operation_id = "list_patterns",
    params(Params<PatternsRequest>),
    responses((status = 200, description = "The patterns; in CSV, a row for each.",
        content((PatternsReply = "application/json"), (String = "text/csv")))),
)]
pub async fn patterns(work: Work, Params(request): Params<PatternsRequest>) -> Reply {
    let PatternsRequest(stages, format) = request;
    let write = move || {
        let listed = Pattern::all().iter().filter(|it| stages.first_with(it).is_some());
        let reply = PatternsReply::new(listed);
        if format == Format::Csv { csv(reply.table()) } else { json(&reply) }
    };
    work.costly(write).await
}

pub struct PatternRequest {
    pub stages: Stages,
    speed: Speed,
    odds: Odds,
    objective: Objective,
    format: Format,
}

impl FromFields for PatternRequest {
    const PARAMETERS: &[&Spec] = specs![IN_ROUND, IN_STAGE, SPEED_OF_STATE, ORDER, BOARD_FORMAT];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        Ok(Self {
            stages: Stages::read(fields)?,
            speed: fields.or_default(&SPEED_OF_STATE)?,
            odds: fields.odds(),
            objective: fields.or_default(&ORDER)?,
            format: fields.or_default(&BOARD_FORMAT)?,
        })
    }
}

/// The pattern that `id` names, and the first of `stages` that deals it.
pub fn find(id: &str, stages: Stages) -> Result<(&'static Pattern, &'static Appearance), Problem> {
    let not_found = |why: &str| {
        let detail = format!("there is no pattern {:?}: {why}", excerpt(id));
        Problem::new(Code::NotFound, detail)
    };
    let board = values::board::<Board>(&Value::Text(id.replace('-', "/").into()));
    let board =
        board.map_err(|_| not_found("an id is a board with - between its rows, as HFH-FHF-HFH"))?;
    let pattern = Pattern::of(&board)
        .ok_or_else(|| not_found("rounds 1 to 10 never deal it; /v1/solve takes any board"))?;
    let appearance = stages.first_with(pattern).ok_or_else(|| {
        let first = pattern.appearances[0].stage.short_name();
        Problem::new(
            Code::NotFound,
            format!("that round or stage never deals this pattern; {first} does"),
        )
    })?;
    Ok((pattern, appearance))
}

/// One board that the game can deal
///
/// A pattern, with a `state` that deals it and the book's other plans.
#[utoipa::path(
    get, path = "/v1/patterns/{id}", tag = "deals", operation_id = "get_pattern",
    params(
        ("id" = String, Path, description = "A pattern's `id`, or any board with `-` between its rows."),
        Params<PatternRequest>,
    ),
    responses((status = 200, description = "The pattern, or its emoji or picture.",
        content((PatternDetailReply = "application/json"), (String = "text/plain"),
            (Image = "image/png"), (String = "image/svg+xml")))),
)]
pub async fn pattern(
    work: Work,
    id: Result<Path<String>, PathRejection>,
    Params(request): Params<PatternRequest>,
) -> Reply {
    let PatternRequest { stages, speed, odds, objective, format } = request;
    let id = values::in_path(id);
    let (pattern, appearance) = work.costly(move || find(id.text(), stages)).await?;
    if format != Format::Json {
        return chat::board(&work, pattern.board.into(), format).await;
    }
    let write = move || {
        let deal = Carry::new(appearance.stage, speed, appearance.generator).with_odds(odds).deal();
        let alternatives = Question::new(*deal.play().position(), objective).alternatives_in_book();
        json(&PatternDetailReply::new(pattern, &deal, &alternatives))
    };
    work.costly(write).await
}
