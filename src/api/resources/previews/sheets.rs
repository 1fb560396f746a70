//! The views of a route or a ranking: the first page, Aim, the sheet, the drill, Against the clock
//! and Counts.

use super::content::Content;
use super::link::{Link, ROUTE, RUN, START};
use super::{Reading, boards, questions};
use crate::api::input::parameters::STATE;
use crate::api::input::player::player;
use crate::api::input::runs::LAST_ROUND;
use crate::api::input::{Fields, FromFields, Spec, start};
use crate::api::problem::Problem;
use crate::api::resources::route::RouteRequest;
use crate::api::resources::runs::RankingRequest;
use crate::engine::runs::player::Player;
use crate::engine::runs::route::{Route, Totals};
use crate::engine::runs::stage::RouteStage;
use crate::game::{Board, Plan};
use crate::people::CuedPlan;
use crate::replies::words::counted;

/// A run in words, as in "Rounds 1 to 10 at medium speed, for a runner who hesitates and errs."
struct RunInWords(String);

impl FromFields for RunInWords {
    const PARAMETERS: &[&Spec] = RouteRequest::PARAMETERS;

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let (round, speed) = match fields.get(&STATE)?.and_then(|it| it.position().parts()) {
            Some(parts) => (parts.stage.round(), parts.speed),
            None => start::round_and_speed(fields)?,
        };
        let rounds = match fields.get(&LAST_ROUND)?.filter(|&last| last > round) {
            Some(last) => format!("Rounds {} to {}", round.number(), last.number()),
            None => format!("Round {}", round.number()),
        };
        let whom = match player(fields, false)? {
            Player::Safe { .. } => ", for a runner who hesitates and errs",
            Player::Cues { .. } => ", for a player at a fixed pace",
            Player::Hurry { .. } => ", steered for a TAS",
            Player::Unsteered { .. } | Player::UnsteeredToLastPress { .. } => "",
        };
        Ok(Self(format!("{rounds} at {} speed{whom}.", speed.name())))
    }
}

fn totals_in_words(Totals { blocked_at, shifts, .. }: Totals) -> Option<String> {
    let blocked = blocked_at.map(|stage| format!("It is blocked at {}.", stage.short_name()));
    blocked.or(shifts.map(|it| format!("It takes {}.", counted(it as usize, "shift"))))
}

/// Names the run of a view that shows no board.
pub async fn run(link: &Link, content: &mut Content) -> Reading {
    if link.has("menu_count") || link.has("state") {
        link.pick(ROUTE).request::<RouteRequest>().await?;
        content.name_start(&questions::start(&link.pick(ROUTE).pick(&[START])).await?);
    } else if link.pick(&["round last_round speed"]).is_empty() {
        // `/` has this preview too, and its run depends on the visitor's records.
        return Ok(());
    }
    content.facts.push(link.pick(ROUTE).request::<RunInWords>().await?.0);
    Ok(())
}

/// Names the link's run and its start, and gives the parameters of its route.
async fn name_route(link: &Link, content: &mut Content) -> Result<Link, Problem> {
    content.facts.push(link.pick(ROUTE).request::<RunInWords>().await?.0);
    let query = questions::route_query(link).await?;
    content.name_start(&questions::start(&query.pick(&[START])).await?);
    Ok(query)
}

fn stage_named<'a>(route: &'a Route, name: &str) -> Option<&'a RouteStage> {
    route.stages.iter().find(|it| it.from.stage().short_name() == name)
}

pub async fn route(link: &Link, content: &mut Content) -> Reading {
    let query = name_route(link, content).await?;
    let start = questions::start(&query.pick(&[START])).await?;
    content.show_start(&start);
    let route = questions::route(&query).await?;
    content.facts.extend(totals_in_words(route.totals()));
    content.show_routed(start.play(), &route.stages[0]);
    Ok(())
}

/// The board after a drill's first `answers`, each of which is a cue or a shift.
fn drilled(stage: &RouteStage, cued: &CuedPlan, answers: usize) -> Option<Board> {
    let actions = cued.plan.actions();
    let at = |place| cued.events_at(place).map(|_| None).chain([Some(actions[place])]);
    let all = Vec::from_iter((0..actions.len()).flat_map(at));
    let played = all[..answers.min(all.len().checked_sub(1)?)].iter().flatten().copied();
    Some(*stage.from.play().transcribe(&Plan::from_iter(played)).ok()?.end.board())
}

/// Shows the board that is being asked without its answer, or else the route's first board.
pub async fn drill(link: &Link, content: &mut Content) -> Reading {
    let route = questions::route(&name_route(link, content).await?).await?;
    let stage =
        if link.has("at") { stage_named(&route, link.get("at")) } else { route.stages.first() };
    let Some(stage) = stage.filter(|it| it.is_cleared()) else { return Ok(()) };
    let cued = stage.stage_plan.as_ref().map(|it| &it.cued);
    let Some(cued) = cued.filter(|it| it.plan.is_shifts_alone()) else { return Ok(()) };
    if link.has("at") {
        content.name_stage(stage.from.stage());
        content.board = drilled(stage, cued, link.get("played").parse().unwrap_or(0));
    } else {
        content.board = Some(stage.board);
        content.show_routed(stage.from.play(), stage);
    }
    Ok(())
}

pub async fn clock(link: &Link, content: &mut Content) -> Reading {
    let first = match link.has("state") {
        true => link.pick(&["state"]),
        false => link.pick(&["menu_count round speed"]).or("menu_count", 1),
    };
    let mut deal = questions::start(&first).await?.state().ok_or_else(Problem::internal)?;
    let mut route = None;
    if !deal.stage().round().is_expert() {
        let found = questions::route(&questions::route_query(link).await?).await?;
        deal = stage_named(&found, link.get("from")).unwrap_or(&found.stages[0]).from;
        route = Some(found);
    }
    let state = if link.has("at") { link.get("at").to_owned() } else { deal.to_string() };
    let query = link.pick(&[]).with("state", state);
    let start = questions::start(&query).await?;
    content.show_start(&start);
    if link.has("memory") {
        return Ok(());
    }
    let is_alike = |it: &&RouteStage| {
        Some(it.from.stage()) == start.position.stage()
            && it.board.canonical() == start.position.board().canonical()
            && it.stage_plan.is_some()
    };
    match route.iter().flat_map(|it| &it.stages).find(is_alike) {
        Some(stage) => content.show_routed(start.play(), stage),
        None => boards::show_by_hand(content, query, link).await?,
    }
    Ok(())
}

/// Shows the count that is on the card beside the map.
pub async fn counts(link: &Link, content: &mut Content) -> Reading {
    let query = link.pick(&[RUN, &["min_window min_plan_window"]].concat());
    let request = query.request::<RankingRequest>().await?;
    content.facts.push(link.pick(RUN).request::<RunInWords>().await?.0);
    let ranking = request.find(&link.work).await?;
    let routes = Vec::from_iter(ranking.iter().filter(|it| request.lists(it)));
    let picked = routes.iter().find(|it| it.menu_count.to_string() == link.get("menu_count"));
    if let Some(shown) =
        picked.copied().or_else(|| questions::recommended(&routes, link.get("steer")))
    {
        content.name_count(shown.menu_count);
        content.board = Some(shown.first_board);
        content.facts.extend(totals_in_words(shown.totals));
    }
    Ok(())
}
