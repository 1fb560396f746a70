//! The questions that several views ask. Each function names its twin in `site/js/`.

use std::sync::Arc;

use super::link::{Link, ROUTE, RUN, STYLE};
use crate::api::problem::Problem;
use crate::api::resources::plans::{SimulateRequest, SolveRequest};
use crate::api::resources::route::{self, RouteRequest};
use crate::api::resources::runs::RankingRequest;
use crate::engine::Refusal;
use crate::engine::runs::ranking::RankedRoute;
use crate::engine::runs::route::Route;
use crate::engine::solve::{Answer, ByHand};
use crate::engine::start::Start;
use crate::game::Transcript;
use crate::people::CuedPlan;

/// A person's press is seldom off by more than this many frames, either way.
const ENOUGH_MARGIN: u16 = 12;

pub async fn start(query: &Link) -> Result<Start, Problem> {
    Ok(query.request::<SimulateRequest>().await?.start)
}

/// Asks `/v1/simulate`.
pub async fn simulate(query: &Link) -> Result<(CuedPlan, Transcript), Problem> {
    let SimulateRequest { start, plan, .. } = query.request().await?;
    let play = move || {
        let cued = plan.unwrap_or_default();
        let transcript = cued.transcribe(start.play()).map_err(Refusal::from)?;
        Ok((cued, transcript))
    };
    query.work.costly(play).await
}

/// Asks `/v1/solve`.
pub async fn solve(query: &Link) -> Result<Arc<Answer>, Problem> {
    let SolveRequest { question, .. } = query.request().await?;
    let asked = question.clone();
    match query.work.costly(move || Ok(asked.without_search())).await? {
        Some(answer) => Ok(answer.into()),
        None => query.work.search(question, ()).await,
    }
}

/// `bestPlan`: a plan of shifts alone, or else one that waits for new cookies.
pub async fn best_plan(query: &Link) -> Result<Arc<Answer>, Problem> {
    let alone = solve(query).await?;
    if alone.best.plan.is_some() || query.get("incoming") == "use" {
        return Ok(alone);
    }
    let waiting = solve(&query.clone().with("incoming", "use")).await?;
    Ok(match waiting.best.plan {
        Some(_) => waiting,
        None => Answer { progress: waiting.progress.clone(), ..Answer::clone(&alone) }.into(),
    })
}

/// `planByHand`, at the `limitsOf` the link's player: a plan with cues, and its slowest play.
pub async fn plan_by_hand(
    start: Link,
    link: &Link,
) -> Result<Option<(CuedPlan, Transcript)>, Problem> {
    let frames = |name| link.get(name).trim().parse::<f64>().map_err(Problem::invalid);
    let (pace, tap) = ((2.0 * frames("think")?).min(1000.0), (frames("walk")? + 1.0).min(60.0));
    let query = start.with("incoming", "use").with("tap", tap);
    let mut answer = solve(&query.clone().with("pace", pace)).await?;
    if let Some(ByHand::TooSlow(remedy)) = answer.by_hand
        && let Some(pace) = remedy.pace
    {
        answer = solve(&query.with("pace", pace)).await?;
    }
    Ok(match &answer.by_hand {
        Some(ByHand::Found(found)) => Some((found.cued.clone(), answer.best.transcript.clone())),
        _ => None,
    })
}

/// `recommended`: the middle of the best window. Safe sheets differ little, so for them a wide margin
/// comes before the rank.
pub fn recommended<'a>(routes: &[&'a RankedRoute], steer: &str) -> Option<&'a RankedRoute> {
    let span = |it: &RankedRoute| (it.plan_window.first, it.plan_window.length);
    let margin = |it: &RankedRoute| {
        let (first, length) = span(it);
        let early = u16::from(it.menu_count.wrapping_sub(first));
        early.min(length - 1 - early)
    };
    let merit = |it: &RankedRoute| {
        (steer == "safe").then(|| (it.totals.blocked_at.is_none(), margin(it).min(ENOUGH_MARGIN)))
    };
    // Of equal items, `max_by_key` gives the last, so the best rank must come last.
    let middle = |member: &&RankedRoute| {
        let window = routes.iter().rev().filter(|it| span(it) == span(member));
        window.max_by_key(|it| margin(it)).copied()
    };
    routes.iter().rev().filter_map(middle).max_by_key(|it| merit(it))
}

/// `recommendedCount`: the count for a link that names no start.
pub async fn recommended_count(link: &Link) -> Result<u8, Problem> {
    let ranking = link.pick(RUN).request::<RankingRequest>().await?.find(&link.work).await?;
    let best = recommended(&Vec::from_iter(ranking.iter()), link.get("steer"));
    best.map(|it| it.menu_count).ok_or_else(Problem::internal)
}

/// `asMade`: a route's parameters, with the player that its sheet's first line names, if any.
pub async fn as_made(query: Link) -> Result<Link, Problem> {
    let first_line = query.get("sheet").lines().next().unwrap_or_default();
    let Some(made_for) = first_line.strip_prefix("# Made for ") else { return Ok(query) };
    let player = Link::open(&query.work, "route", &made_for.trim().replace(' ', "&")).await?;
    let player = player.pick(&[STYLE]).or("steer", "none");
    Ok(STYLE.split(' ').fold(query, |query, name| {
        player.all(name).fold(query.without(name), |query, value| query.with(name, value))
    }))
}

/// The first half of `routeOf`: the parameters of a link's route.
pub async fn route_query(link: &Link) -> Result<Link, Problem> {
    let query = as_made(link.pick(ROUTE)).await?;
    let is_chosen = link.has("menu_count") || link.has("state");
    Ok(if is_chosen { query } else { query.with("menu_count", recommended_count(link).await?) })
}

/// Asks `/v1/route`.
pub async fn route(query: &Link) -> Result<Arc<Route>, Problem> {
    route::find(&query.work, query.request::<RouteRequest>().await?.run).await
}
