//! The `yoshis-cookie` program.

mod book;
mod cartridge;
mod drawing;
mod health;
mod output;
mod review;
mod route;
mod serve;
mod solve;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Parser, Subcommand};
use output::print;

/// Deals, simulates and solves the boards of the NES game Yoshi's Cookie.
///
/// With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Program {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::ServeArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the API and the site
    Serve(serve::ServeArgs),
    /// Find the best plan for a board, and draw it
    Solve(solve::SolveArgs),
    /// Route a run of any length, with the parameters of /v1/route
    Route(route::RouteArgs),
    /// Show what a movie's buttons do on a stage or a whole run, and where they lose frames
    Review(review::ReviewArgs),
    /// Check the estimated odds against your own copy of the game
    Cartridge(cartridge::CartridgeArgs),
    /// Build, merge and check books of solved boards
    #[command(subcommand)]
    Book(book::Command),
    /// Exit with 0 if the service at an address is up
    Health(health::HealthArgs),
    /// Print the OpenAPI document
    Openapi,
}

/// Formats an error in the arguments as one line, without the usage text.
fn one_line(error: &clap::Error) -> String {
    let text = error.render().to_string();
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let message = lines.take_while(|it| !it.starts_with("Usage:") && !it.starts_with("For more"));
    format!("{} (see --help)", message.collect::<Vec<_>>().join(" "))
}

/// Runs the command that the program's arguments name.
pub fn main() -> ExitCode {
    let program = match Program::try_parse() {
        Ok(program) => program,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(help) if help.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            help.exit()
        }
        Err(error) => {
            output::note(one_line(&error));
            return ExitCode::from(2);
        }
    };
    let result = match program.command.unwrap_or(Command::Serve(program.serve)) {
        Command::Serve(args) => serve::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Route(args) => route::run(&args),
        Command::Review(args) => review::run(args),
        Command::Cartridge(args) => cartridge::run(&args),
        Command::Book(command) => book::run(command),
        Command::Health(args) => health::run(&args),
        Command::Openapi => print(&crate::api::document(None)),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    output::note(format_args!("error: {error}"));
    ExitCode::FAILURE
}
