//! The views that follow a run as it is played: Run and Live.

use std::sync::Arc;

use super::content::Content;
use super::link::{Link, PLAYER};
use super::{Reading, questions};
use crate::api::problem::Problem;
use crate::api::resources::follow::{FollowRequest, next_boards};
use crate::api::resources::hint::HintRequest;
use crate::engine::runs::follow::{NextBoard, NextBoards};
use crate::game::{Board, Play, Round, Stage};

/// The frames by which a press is taken to miss, unless its link says otherwise.
const USUAL_SPREAD: u8 = 25;
/// A `spread` that covers every count.
const ANY_SPREAD: u8 = 128;

/// Whether any cookie is named.
fn is_seen(board: &str) -> bool {
    board.contains(|it: char| !"./".contains(it) && !it.is_whitespace())
}

/// Asks `/v1/follow` for the boards of the link's stage that fit `seen`.
async fn coming(link: &Link, seen: &str) -> Result<Arc<NextBoards>, Problem> {
    let run = "round last_round speed";
    let query = if !link.get("trail").is_empty() {
        link.pick(&["trail sheet"])
    } else if link.has("stage") {
        link.pick(&["stage sheet", run, PLAYER])
    } else {
        let mut press = link.clone().or("spread", USUAL_SPREAD);
        if !link.has("menu_count") {
            let safe = link.pick(&[run, PLAYER]).with("steer", "safe").or("last_round", 10);
            press = press.with("menu_count", questions::recommended_count(&safe).await?);
        }
        press.pick(&["menu_count spread sheet", run, PLAYER])
    };
    let query = if is_seen(seen) { query.with("board", seen) } else { query };
    next_boards(&link.work, query.request::<FollowRequest>().await?.0).await
}

/// The first of `boards`, if its pattern has at least an even chance.
fn likely(boards: &[NextBoard]) -> Option<&NextBoard> {
    let first = boards.first()?;
    let alike = boards.iter().filter(|it| it.board.canonical() == first.board.canonical());
    (alike.map(|it| it.chance).sum::<f32>() >= 0.5).then_some(first)
}

fn stage_of(round: &str, number: &str) -> Option<Stage> {
    Stage::new(Round::new(round.parse().ok()?)?, number.parse().ok()?)
}

async fn show_coming(link: &Link, shown: &NextBoard, content: &mut Content) -> Reading {
    content.board = Some(shown.board);
    let (start, paced): (Play, _) = match &shown.example {
        Some((state, paced)) => (state.play(), Some(paced)),
        None => (questions::start(&link.pick(&[]).with("board", shown.board)).await?.play(), None),
    };
    if let Some(cued) = &shown.cued {
        let plan = content.show_plan(start, cued, paced);
        content.tell_plan("The plan", &plan);
    }
    Ok(())
}

/// Shows the board as it now stands with its hint, once all of it has been entered.
async fn show_now(link: &Link, stage: Stage, content: &mut Content) -> Reading {
    let query = link.pick(&[]).with("board", link.get("now"));
    let Ok(start) = questions::start(&query).await else { return Ok(()) };
    content.board = Some(*start.position.board());
    let question = link.pick(&["speed think walk"]).with("board", link.get("now"));
    let question = question.with("round", stage.round().number()).with("stage", stage.number());
    let hint = link.work.search(question.request::<HintRequest>().await?.0, ()).await?;
    let plan = content.show_plan(start.play(), &hint.plan.clone().into(), None);
    content.tell_plan("The hint", &plan);
    Ok(())
}

pub async fn follow(link: &Link, content: &mut Content) -> Reading {
    let (seen, is_lost) = (link.get("board"), link.get("trail").is_empty() && link.has("stage"));
    if is_lost && !is_seen(seen) {
        stage_of(link.get("round"), link.get("stage")).inspect(|&it| content.name_stage(it));
        return Ok(());
    }
    let typed = seen.parse::<Board>().ok();
    let is_typed = |it: &&NextBoard| Some(it.board) == typed;
    let expected = if is_lost { None } else { Some(coming(link, "").await?) };
    let exact = expected.filter(|it| it.boards.iter().any(|it| is_typed(&it)));
    let fitting = match &exact {
        Some(expected) => expected.clone(),
        None => coming(link, seen).await?,
    };
    content.name_stage(fitting.stage);
    let shown = exact.iter().flat_map(|it| &it.boards).find(is_typed);
    match shown
        .or_else(|| likely(&fitting.boards))
        .filter(|_| !link.has("find") && !link.has("edit"))
    {
        Some(_) if link.has("now") => show_now(link, fitting.stage, content).await,
        Some(shown) => show_coming(link, shown, content).await,
        None => Ok(()),
    }
}

/// Steps through the link's boards, and shows the last one as a followed run does.
pub async fn identify(link: &Link, content: &mut Content) -> Reading {
    let mut boards = link.all("board").take(link.work.app.settings.max_boards);
    let mut here = link.clone().without("trail").without("find").without("now");
    here = here.with("board", boards.next().unwrap_or_default()).with("spread", ANY_SPREAD);
    for board in Vec::from_iter(boards) {
        let found = coming(&here, here.get("board")).await?;
        let Some(trail) = found.boards.first().and_then(|it| it.trail.as_ref()) else { break };
        here = here.with("trail", trail).with("board", board);
    }
    follow(&here, content).await
}

/// Live shows no board until it has a screen to watch.
pub async fn live(link: &Link, content: &mut Content) -> Reading {
    let at = link.get("at").split_once('-').and_then(|(round, number)| stage_of(round, number));
    if let Some(stage) = at {
        content.name_stage(stage);
    } else if link.has("menu_count") {
        content.name_start(&questions::start(&link.pick(&["menu_count round speed"])).await?);
    }
    Ok(())
}
