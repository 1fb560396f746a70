//! `yoshis-cookie route`.

use std::future::ready;
use std::sync::Arc;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use futures_util::FutureExt;

use super::cartridge::OddsArgs;
use super::output::{self, Outcome};
use crate::api::{FromFields, Problem, RouteRequest, Settings, read_body};
use crate::engine::Refusal;
use crate::engine::runs::player::SafeTable;
use crate::engine::runs::run::Run;
use crate::engine::runs::workable::Reach;
use crate::engine::search::Search;
use crate::solver::Control;
use crate::steer::safe::CostTableKey;

#[derive(Args)]
pub struct RouteArgs {
    #[command(flatten)]
    parameters: Parameters,
    #[command(flatten)]
    odds: OddsArgs,
}

/// A flag for each parameter of `/v1/route`, so that the two cannot drift apart.
#[derive(Clone)]
struct Parameters(ArgMatches);

fn flag_name(parameter: &str) -> String {
    parameter.replace('_', "-")
}

impl Args for Parameters {
    fn augment_args(command: Command) -> Command {
        command.args(RouteRequest::PARAMETERS.iter().map(|spec| {
            let action = if spec.repeats() { ArgAction::Append } else { ArgAction::Set };
            Arg::new(spec.name).long(flag_name(spec.name)).help(spec.about).action(action)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Parameters {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

impl Parameters {
    fn names_and_values(&self) -> Vec<(&str, &str)> {
        let values = |name| self.0.get_many::<String>(name).into_iter().flatten();
        let names = RouteRequest::PARAMETERS.iter().map(|spec| spec.name);
        names.flat_map(|name| values(name).map(move |value| (name, value.as_str()))).collect()
    }
}

fn cost_table(key: Option<CostTableKey>, control: &Control) -> Result<SafeTable, Refusal> {
    key.map(|key| key.run(&(), control).map(Arc::new)).transpose()
}

/// Nothing here waits for another task, so each of the API's futures is ready when first polled.
fn at_once<T>(future: impl Future<Output = Result<T, Problem>>) -> Result<T, Problem> {
    future.now_or_never().unwrap_or_else(|| Err(Problem::internal()))
}

fn route(request: &RouteRequest) -> Result<String, Problem> {
    let control = &Control::default();
    let find = |run: Run| -> Result<_, Problem> {
        let bar = output::progress_bar(run.span().len(), "stages");
        let table = cost_table(run.table_key(), control)?;
        Ok(Arc::new(run.route_in_parts(&table, control, |done| bar.set_position(done as u64))?))
    };
    let reach = |question: Reach| -> Result<_, Problem> {
        Ok(question.run(&cost_table(question.table_key(), control)?, control)?)
    };
    let route = at_once(request.answer(|run| ready(find(run)), |it| ready(reach(it))))?;
    if let Some(stage) = route.totals().blocked_at {
        output::note(format_args!("warning: the route is blocked at {}", stage.short_name()));
    }
    let body = at_once(read_body(request.reply(&route)?.into_body()))?;
    Ok(String::from_utf8_lossy(&body).into_owned())
}

pub fn run(args: &RouteArgs) -> Outcome {
    let defaults = Settings::augment_args(Command::default()).try_get_matches_from([""])?;
    let settings =
        Settings { cartridge: args.odds.cartridge(), ..Settings::from_arg_matches(&defaults)? };
    let request = RouteRequest::of_command(&args.parameters.names_and_values(), &settings);
    let text =
        request.and_then(|it| route(&it)).map_err(|Problem { parameter, detail, .. }| {
            parameter.map(|name| format!("--{}: ", flag_name(&name))).unwrap_or_default() + &detail
        })?;
    output::print(&if text.ends_with('\n') { text } else { text + "\n" })
}
