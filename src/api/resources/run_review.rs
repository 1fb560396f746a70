//! `/v1/review/run`.

use axum::body::Body;
use axum::http::{HeaderMap, Uri};
use utoipa::openapi::ArrayBuilder;

use crate::api::formats::{self, Reply};
use crate::api::input::movie::{INPUTS, MovieFile, with_movie};
use crate::api::input::parameters::{self, EFFORT, INCOMING, UNTIL, integer, optional};
use crate::api::input::values::{self, Value};
use crate::api::input::{
    Fields, FromFields, Occurs, Parameter, Spec, beside_file, json_body, read_body, specs,
};
use crate::api::problem::Problem;
use crate::api::work::Work;
use crate::engine::review::run::{Menu, RunQuestion};
use crate::engine::solve::{IncomingPolicy, Until};
use crate::game::{Round, Speed, State};
use crate::movie::Movie;
use crate::replies::run_review::RunReviewReply;
use crate::solver::Effort;

const MENU_COUNT: Parameter<u8> =
    parameters::MENU_COUNT.about("The movie's menu count, if you know it.");
const ROUND: Parameter<Round> = parameters::ROUND
    .about("The round that the movie starts in, if you know it. Rounds 21 to 99 all play alike.");
const SPEED: Parameter<Speed> = parameters::SPEED.about("The movie's speed, if you know it.");
const STATE: Parameter<State> =
    parameters::STATE.about("The `state` that a movie from a savestate starts in, if you know it.");
const RUN_EFFORT: Parameter<Effort> =
    EFFORT.about("How hard to search for plans that are not in the book; `quick` by default.");
const RUN_UNTIL: Parameter<Until> =
    UNTIL.about("What the movie's last stage is timed to; `end` by default.");

const LAST_FRAME: u32 = Movie::MAX_FRAMES as u32 - 1;
const FIRST_FRAMES: Parameter<Vec<u32>> = optional(
    "first_frames",
    "The first play frames of the first stages, if you know them: one parameter for each, or one \
     with commas.",
    || ArrayBuilder::new().items(integer(0, Some(LAST_FRAME))).into(),
    |value, _| {
        let items = value.text().trim_matches(['[', ']']).split([',', ' ']);
        let read = |item: &str| values::number(&Value::Text(item.into()), 0..=LAST_FRAME);
        items.filter(|it| !it.is_empty()).map(read).collect()
    },
)
.occurs(Occurs::AnyNumber);

pub struct RunReviewRequest {
    inputs: Option<Movie>,
    menu: Menu,
    state: Option<State>,
    first_frames: Vec<u32>,
    effort: Effort,
    incoming: IncomingPolicy,
    until: Until,
}

impl FromFields for RunReviewRequest {
    const PARAMETERS: &[&Spec] = specs![
        INPUTS,
        MENU_COUNT,
        ROUND,
        SPEED,
        STATE,
        FIRST_FRAMES,
        RUN_EFFORT,
        INCOMING,
        RUN_UNTIL
    ];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let (state, odds) = (fields.get(&STATE)?, fields.odds());
        if state.is_some() {
            let detail = |name: &str| format!("state says where the movie starts; remove {name}");
            fields.refuse(specs![MENU_COUNT, ROUND, SPEED], detail)?;
        }
        let (round, speed) = (fields.get(&ROUND)?, fields.get(&SPEED)?);
        Ok(Self {
            inputs: fields.get(&INPUTS)?,
            menu: Menu { round, speed, count: fields.get(&MENU_COUNT)?, odds },
            state: state.map(|it| it.with_odds(odds)),
            first_frames: fields.all(&FIRST_FRAMES)?.concat(),
            effort: fields.get(&RUN_EFFORT)?.unwrap_or(RunQuestion::DEFAULT_EFFORT),
            incoming: fields.or_default(&INCOMING)?,
            until: fields.or_default(&RUN_UNTIL)?,
        })
    }
}

json_body!(RunReviewRequest);
beside_file!(InQuery: RunReviewRequest, except specs![INPUTS]);

/// Review a whole movie
///
/// Send an `.fm2`, `.bk2` or `.mmo` file as the body. The service finds its menu count and each stage's
/// first frame, reviews every stage, and says how far the movie bears our rules out. The parameters
/// only narrow that search.
///
/// The body may instead be JSON, with the buttons as `inputs`.
#[utoipa::path(
    post, path = "/v1/review/run", tag = "runs", operation_id = "review_run",
    params(InQuery),
    request_body(content(
        (MovieFile = "application/octet-stream"),
        (RunReviewRequest = "application/json",
            example = json!({"inputs": "TAS 12\n\nRA\n\n\n\n\n\n\n\nD\nDS\nRA\n"})),
    )),
    responses((status = 200, description = "The review.", body = RunReviewReply)),
)]
pub async fn review_run(work: Work, uri: Uri, headers: HeaderMap, body: Body) -> Reply {
    let (app, body) = (work.app.clone(), read_body(body).await?);
    let read = move || {
        let (RunReviewRequest { menu, state, first_frames, effort, incoming, until, .. }, movie) =
            with_movie((&uri, &headers, &body), &app.settings, |it: &mut RunReviewRequest| {
                &mut it.inputs
            })?;
        let question = RunQuestion { movie, menu, state, first_frames, effort, incoming, until };
        question.check().map_err(|error| Problem::from(error).about(FIRST_FRAMES.spec.name))?;
        Ok(question)
    };
    let run = work.search(work.costly(read).await?, ()).await?;
    work.costly(move || formats::json(&RunReviewReply::from(&*run))).await
}
