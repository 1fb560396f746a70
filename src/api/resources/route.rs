//! `/v1/route`.

use std::sync::Arc;

use super::runs::cost_table;
use crate::api::formats::{self, Format, Reply};
use crate::api::input::parameters::{
    EFFORT, INCOMING, MENU_COUNT, OBJECTIVE, ROUND, ROUTE_FORMAT, SPEED, STATE, TAP, UNTIL,
};
use crate::api::input::player::player;
use crate::api::input::runs::{
    BETWEEN, FROM, LAST_ROUND, MARGIN, PACE, PLANS, SHEET, SLIPS, STEER, THINK, TO, WALK, WIDEN,
};
use crate::api::input::values::Value;
use crate::api::input::{Fields, FromFields, Parameter, Params, Spec, json_body, specs, start};
use crate::api::problem::{Code, Problem};
use crate::api::settings::Settings;
use crate::api::work::Work;
use crate::engine::Refusal;
use crate::engine::runs::given::GivenPlans;
use crate::engine::runs::route::Route;
use crate::engine::runs::run::Run;
use crate::engine::runs::workable::{self, Reach};
use crate::engine::search::Search;
use crate::engine::solve::IncomingPolicy;
use crate::game::{Stage, State};
use crate::replies::runs::{Listing, RouteReply, splits};
use crate::solver::Control;

const REACHED: Parameter<State> = STATE.named("reached").about(
    "The `state` in which a run of this route has really reached one of its stages. The reply's \
     `departure` then says where that run will leave the route.",
);

pub struct RouteRequest {
    pub run: Run,
    /// The parameter that any given plans come from.
    source: &'static str,
    listing: Listing,
    reached: Option<State>,
    format: Format,
}

/// The caller's plans from `plan` or `sheet`, and the stage of a sheet's last line.
fn given_plans(fields: &Fields, first: Stage) -> Result<(GivenPlans, Option<Stage>), Problem> {
    let Some(sheet) = fields.get(&SHEET)? else {
        return Ok((GivenPlans { plans: fields.all(&PLANS)?, is_sheet: false }, None));
    };
    let detail = "sheet and plan both give your plans; give only one";
    PLANS.spec.refuse_if(fields.has(&PLANS.spec), detail)?;
    let (plans, last) =
        sheet.plans(first, fields.settings).map_err(|it| it.about(SHEET.spec.name))?;
    Ok((GivenPlans { plans, is_sheet: true }, Some(last)))
}

fn listing(fields: &Fields, span: &[Stage]) -> Result<Listing, Problem> {
    let (first, last) = (span[0], span[span.len() - 1]);
    let read = |parameter: &Parameter<Stage>, first: Stage, default| match fields.get(parameter)? {
        Some(stage) if !(first..=last).contains(&stage) => {
            let advice = if stage > last { ", or raise last_round" } else { "" };
            let [stage, first, last] = [stage, first, last].map(Stage::short_name);
            let detail =
                format!("{stage} cannot be listed; give one from {first} to {last}{advice}");
            Err(Problem::new(Code::EmptySpan, detail).about(parameter.spec.name))
        }
        stage => Ok(stage.unwrap_or(default)),
    };
    let from = read(&FROM, first, first)?;
    Ok(Listing { first: from, last: read(&TO, from, last)?, between: fields.or_default(&BETWEEN)? })
}

fn reached(fields: &Fields, span: &[Stage], format: Format) -> Result<Option<State>, Problem> {
    let Some(state) = fields.get(&REACHED)? else { return Ok(None) };
    let state = state.with_odds(fields.odds());
    let detail = format_args!("format={} has no departure; remove reached", format.name());
    REACHED.spec.refuse_if(format != Format::Json, detail)?;
    let detail = "reached is not in one of the route's stages; check it, and last_round";
    REACHED.spec.refuse_if(!span.contains(&state.stage()), detail)?;
    Ok(Some(state))
}

impl FromFields for RouteRequest {
    const PARAMETERS: &[&Spec] = specs! {
        MENU_COUNT, ROUND, SPEED, STATE, LAST_ROUND, OBJECTIVE, STEER, PLANS, SHEET, FROM, TO,
        ROUTE_FORMAT, PACE, TAP, WIDEN, INCOMING, UNTIL, EFFORT, THINK, WALK, SLIPS, MARGIN, BETWEEN,
        REACHED,
    };

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let request = Self::of_any_length(fields)?;
        if request.run.has_several_parts() {
            let detail = "a request routes one expert round; ask for each round from the last \
                one's next.state, or route any span with the command `yoshis-cookie route`";
            return Err(Problem::new(Code::ExpertRound, detail).about(LAST_ROUND.spec.name));
        }
        Ok(request)
    }
}

impl RouteRequest {
    /// The request of the `route` command, from its flags as the parameters' names and values. It
    /// may span many expert rounds, and those need no `incoming=use`.
    pub fn of_command(flags: &[(&str, &str)], settings: &Settings) -> Result<Self, Problem> {
        let mut fields = Fields::new(Self::PARAMETERS, settings);
        for &(name, value) in flags {
            fields.add(name, Some(Value::Text(value.into())))?;
        }
        let stage = start::stage_start(&fields)?.position.stage();
        let is_expert = stage.is_some_and(|it| it.round().is_expert());
        if is_expert && !fields.has(&INCOMING.spec) && !player(&fields, false)?.is_by_hand() {
            fields.add(INCOMING.spec.name, Some(Value::Text(IncomingPolicy::Use.name().into())))?;
        }
        Self::of_any_length(&fields)
    }

    fn of_any_length(fields: &Fields) -> Result<Self, Problem> {
        let start = start::stage_start(fields)?;
        let (from, menu_count) = (start.state().ok_or_else(Problem::internal)?, start.menu_count);
        let (given, last_line) = given_plans(fields, from.stage())?;
        let last_round = last_line.unwrap_or(from.stage()).round();
        let last_round = fields.get(&LAST_ROUND)?.unwrap_or(last_round);
        let has_cued_sheet = given.is_sheet && given.plans.iter().any(|it| !it.cues.is_empty());
        let player = player(fields, has_cued_sheet)?;
        let detail = "widen goes with menu_count, not with state; remove it";
        WIDEN.spec.refuse_if(fields.has(&WIDEN.spec) && menu_count.is_none(), detail)?;
        let source = if given.is_sheet { &SHEET.spec } else { &PLANS.spec };
        for (index, stage) in from.stage().onward().take(given.plans.len()).enumerate() {
            if let Some(conflict) = given.conflict(index, player, from) {
                source.refuse_if(
                    true,
                    format_args!("the plan for {} {conflict}", stage.short_name()),
                )?;
            }
        }
        let run = Run::new(from, menu_count, player, last_round, given).map_err(|it| match it {
            Refusal::ExpertRound(_) if menu_count.is_none() => {
                Problem::from(it).about(STATE.spec.name)
            }
            Refusal::TooManyPlans { .. } => Problem::from(it).about(source.name),
            _ => it.into(),
        })?;
        let (listing, format) = (listing(fields, run.span())?, fields.or_default(&ROUTE_FORMAT)?);
        let reached = reached(fields, run.span(), format)?;
        Ok(Self { run, source: source.name, listing, reached, format })
    }

    /// The route, with all that the format tells of it. `find` and `reach` run the searches.
    pub async fn answer<Found, Reached>(
        &self,
        find: impl Fn(Run) -> Found,
        reach: impl Fn(Reach) -> Reached,
    ) -> Result<Route, Problem>
    where
        Found: Future<Output = Result<Arc<Route>, Problem>>,
        Reached: Future<Output = Result<usize, Problem>>,
    {
        let Self { ref run, source, format, .. } = *self;
        let found = find(run.clone()).await.map_err(|it| it.renamed(PLANS.spec.name, source));
        let mut route = Arc::unwrap_or_clone(found?);
        // Only JSON has the comparisons with other routes, though text gives a blocked stage's reason.
        if format == Format::Json || format == Format::Text && route.totals().blocked_at.is_some() {
            workable::add_advice(&mut route, run, reach).await?;
        }
        if let Some(best) = run.without_given().filter(|_| format == Format::Json) {
            route.compare_with(&*find(best).await?);
        }
        Ok(route)
    }

    pub fn reply(&self, route: &Route) -> Reply {
        let Self { listing, reached, format, .. } = *self;
        match format {
            Format::Csv => formats::csv(RouteReply::table(route, listing)),
            Format::Text => Ok(formats::typed(formats::TEXT, RouteReply::lines(route, listing))),
            Format::Lss => Ok(formats::download(
                "application/xml",
                "yoshis-cookie.lss",
                splits(route, listing),
            )),
            _ => formats::json(&RouteReply::new(route, listing, reached)),
        }
    }
}

json_body!(RouteRequest);

pub async fn find(work: &Work, run: Run) -> Result<Arc<Route>, Problem> {
    if run.needs_no_search() {
        return work.costly(move || Ok(Arc::new(run.run(&None, &Control::default())?))).await;
    }
    let table = cost_table(work, run.table_key()).await?;
    work.search(run, table).await
}

async fn reach(work: &Work, question: Reach) -> Result<usize, Problem> {
    let table = cost_table(work, question.table_key()).await?;
    Ok(*work.search(question, table).await?)
}

/// Route a run
///
/// From `menu_count` or `state` to the end of `last_round`: each stage's board and plan. Give `sheet`
/// to score a route of your own. Rounds 11 to 99 need `incoming=use`, and a request covers one of
/// them. The command `yoshis-cookie route` takes the same parameters, for any span.
#[utoipa::path(
    get, path = "/v1/route", tag = "runs", operation_id = "route",
    params(Params<RouteRequest>),
    responses((status = 200, description = "The route; in CSV or text, a line for each stage; or its splits.",
        content((RouteReply = "application/json"), (String = "text/csv"), (String = "text/plain"),
            (String = "application/xml")))),
)]
pub async fn route(work: Work, Params(request): Params<RouteRequest>) -> Reply {
    let route = request.answer(|run| find(&work, run), |question| reach(&work, question)).await?;
    work.costly(move || request.reply(&route)).await
}

/// Route a run given in JSON
///
/// Like `GET`, for a `sheet` that is too long for an address. A form is accepted too.
#[utoipa::path(
    post, path = "/v1/route", tag = "runs", operation_id = "route_json",
    request_body(content = RouteRequest,
        example = json!({"menu_count": 120, "sheet": "1-1 R1 R3\n1-2 U2 (row appears) D1 R0"})),
    responses((status = 200, description = "The route; in CSV or text, a line for each stage; or its splits.",
        content((RouteReply = "application/json"), (String = "text/csv"), (String = "text/plain"),
            (String = "application/xml")))),
)]
pub async fn route_body(work: Work, request: Params<RouteRequest>) -> Reply {
    route(work, request).await
}
