//! The views of one board: Solve, Step through, Play it yourself, and a board of the catalogue.

use super::Reading;
use super::content::{Content, in_words};
use super::link::{GOAL, Link, ROUTE, START, STYLE};
use super::questions;
use crate::api::problem::Problem;
use crate::api::resources::patterns::{self, PatternRequest};
use crate::api::resources::plans::SolveRequest;
use crate::engine::runs::stage::RouteStage;
use crate::engine::solve::Answer;
use crate::engine::start::Start;
use crate::game::{Round, State, Transcript};
use crate::people::CuedPlan;
use crate::replies::words::counted;

/// The board that Solve opens with.
const EXAMPLE: &str = "HFDCO/DOHYF/FCODH/OHCFD";

fn show_clearing(content: &mut Content, cued: CuedPlan, transcript: Transcript) {
    let shifts = counted(transcript.end.shifts() as usize, "shift");
    let plan = content.show_played(cued, Some(transcript));
    content.facts.push(match &*plan {
        "" => "It clears with no shift.".to_owned(),
        _ => format!("{plan} clears it in {shifts}."),
    });
}

/// Shows the best plan, or else why there is none and the shifts that clear most.
fn show_answer(content: &mut Content, Answer { best, progress, .. }: &Answer) {
    if let Some(plan) = &best.plan {
        return show_clearing(content, plan.clone().into(), best.transcript.clone());
    }
    content.facts.extend(best.reason.as_ref().map(|it| format!("No plan: {}.", it.detail)));
    if let Some(progress) = progress {
        let plan = content.show_plan(best.transcript.start, &progress.plan.clone().into(), None);
        content.tell_plan("Until new cookies land", &plan);
    }
}

/// Shows a plan with cues, for the link's player.
pub async fn show_by_hand(content: &mut Content, start: Link, link: &Link) -> Reading {
    match questions::plan_by_hand(start, link).await? {
        Some((cued, transcript)) => show_clearing(content, cued, transcript),
        None => content.facts.push("No plan was found for a person.".to_owned()),
    }
    Ok(())
}

pub async fn solve(link: &Link, content: &mut Content) -> Reading {
    let is_dealt = link.has("menu_count") || link.has("state");
    let puzzle = match is_dealt {
        true => link.pick(&[START, GOAL]),
        false => link.pick(&["board cursor", GOAL]).or("board", EXAMPLE),
    };
    content.show_start(&puzzle.request::<SolveRequest>().await?.start);
    let answer = match is_dealt {
        true => questions::solve(&puzzle).await?,
        false => questions::best_plan(&puzzle).await?,
    };
    if is_dealt && answer.best.plan.is_none() && link.get("incoming") != "use" {
        return show_by_hand(content, link.pick(&[START, "effort"]), link).await;
    }
    show_answer(content, &answer);
    Ok(())
}

/// Shows the plan with the fewest shifts. The list of boards has no one board to show.
pub async fn pattern(link: &Link, content: &mut Content) -> Reading {
    if !link.has("id") {
        return Ok(());
    }
    // Here Round 1 is no default, so it is sent too.
    let query = link.all("round").fold(link.pick(&["stage"]), |query, it| query.with("round", it));
    let (id, PatternRequest { stages, .. }) = (link.get("id").to_owned(), query.request().await?);
    let (pattern, _) = link.work.costly(move || patterns::find(&id, stages)).await?;
    let puzzle = link.pick(&[]).with("board", pattern.board);
    content.board = Some(pattern.board);
    content.subject = Some(pattern.board.to_string());
    show_answer(content, &*questions::solve(&puzzle).await?);
    Ok(())
}

/// The start and the goal of a board that is being practised, as `practiceView` finds them.
async fn practised(link: &Link) -> Result<(Link, Start), Problem> {
    let mut puzzle = link.pick(&[START, GOAL]);
    if !["menu_count", "state", "board"].iter().any(|name| link.has(name)) {
        let round = link.get("round").trim().parse().ok().and_then(Round::new);
        let is_expert = round.is_some_and(Round::is_expert);
        let count = if is_expert { 1 } else { questions::recommended_count(link).await? };
        puzzle = puzzle.with("menu_count", count);
    }
    let start = puzzle.request::<SolveRequest>().await?.start;
    Ok((puzzle, start))
}

/// Asks `/v1/simulate` for the link's own plan.
async fn own_plan(link: &Link, puzzle: &Link) -> Result<(CuedPlan, Transcript), Problem> {
    questions::simulate(&puzzle.pick(&[START]).with("plan", link.get("plan"))).await
}

/// The stage of the route of `query` that has this deal, unless the deal will leave the route. A safe
/// sheet needs only the same pattern.
async fn stage_on(query: &Link, deal: State) -> Result<Option<RouteStage>, Problem> {
    let key = |state: State| {
        let board = *state.position().board();
        match query.get("steer") {
            "safe" => (state.stage(), board.canonical(), None),
            _ => (state.stage(), board, state.carry().map(|it| it.deal().after_setup())),
        }
    };
    let (route, wanted) = (questions::route(query).await?, key(deal));
    let is_same = |it: &&RouteStage| it.from.stage() == deal.stage() && key(it.from) == wanted;
    let Some(stage) = route.stages.iter().find(is_same).cloned() else { return Ok(None) };
    let holds =
        move || Ok((stage.from == deal || route.departure(deal).is_none()).then_some(stage));
    query.work.costly(holds).await
}

/// `findLeg`: the deal on the link's `sheet`, or else, if the link steers, on a route from here.
async fn routed(link: &Link, deal: State) -> Result<Option<RouteStage>, Problem> {
    if link.has("sheet") {
        let sheet = Link::open(&link.work, "route", link.get("sheet")).await?;
        let sheet = questions::as_made(sheet.pick(ROUTE)).await?;
        if let Some(stage) = stage_on(&sheet, deal).await? {
            return Ok(Some(stage));
        }
    }
    if link.get("steer") == "none" || deal.stage().round().is_expert() {
        return Ok(None);
    }
    stage_on(&link.pick(&["last_round", STYLE]).with("state", deal), deal).await
}

pub async fn watch(link: &Link, content: &mut Content) -> Reading {
    let (puzzle, start) = practised(link).await?;
    content.show_start(&start);
    if link.has("plan") {
        let (cued, transcript) = own_plan(link, &puzzle).await?;
        let plan = content.show_played(cued, Some(transcript));
        content.tell_plan("The plan", &plan);
        return Ok(());
    }
    let stage = match start.state() {
        Some(deal) => routed(link, deal).await?,
        None => None,
    };
    match stage.filter(|it| it.stage_plan.is_some()) {
        Some(stage) => content.show_routed(start.play(), &stage),
        None => show_answer(content, &*questions::best_plan(&puzzle).await?),
    }
    Ok(())
}

/// Shows the board as the link's plan has left it, and never the answer.
pub async fn play(link: &Link, content: &mut Content) -> Reading {
    let (puzzle, start) = practised(link).await?;
    let (cued, transcript) = own_plan(link, &puzzle).await?;
    content.show_start(&start);
    if transcript.end.board().is_empty() {
        show_clearing(content, cued, transcript);
    } else {
        content.board = Some(*transcript.end.board());
        content.tell_plan("Played so far", &in_words(&cued));
    }
    Ok(())
}
