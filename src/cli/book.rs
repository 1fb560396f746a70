//! The `book` commands.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::output::{Outcome, note, print, progress_bar};
use super::solve::word;
use crate::book::file::{self, BookFile};
use crate::book::summary::Summary;
use crate::book::verify::{self, Claim};
use crate::book::{Book, build};
use crate::game::Board;
use crate::solver::Objective;

/// A proof that takes this long is logged, so that a run of hours leaves a record.
const LONG_PROOF_SECONDS: u64 = 10;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve the boards that a book lacks; stop it at any time, and run it again to go on
    Build(BuildArgs),
    /// Join books into one, keeping the best of each
    Merge {
        /// The books to read
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The book to write; what it already holds is kept too
        #[arg(long, default_value = "book.txt", env = "YOSHIS_COOKIE_BOOK_FILE")]
        into: PathBuf,
    },
    /// Remove lower bounds from a book and keep its plans, so that a build proves them again
    Forget {
        /// The book to change
        file: PathBuf,
        /// The boards whose bounds to remove
        #[arg(required_unless_present = "all")]
        boards: Vec<Board>,
        /// Remove every board's bounds
        #[arg(long, conflicts_with = "boards")]
        all: bool,
        /// Remove the bounds for this objective alone
        #[arg(long, ignore_case = true, value_parser = word::<Objective>())]
        only: Option<Objective>,
    },
    /// Replay every plan, check that every dealable board is there, and print the results
    Verify {
        /// The book to check [default: the one inside the program]
        file: Option<PathBuf>,
        /// Also prove every lower bound again
        #[arg(long, env = "YOSHIS_COOKIE_PROVE", value_parser = clap::builder::FalseyValueParser::new())]
        prove: bool,
        #[command(flatten)]
        proofs: Proofs,
        #[command(flatten)]
        work: Work,
    },
}

#[derive(clap::Args)]
pub struct BuildArgs {
    /// The book to start or extend; it is saved as searches end
    #[arg(default_value = "book.txt", env = "YOSHIS_COOKIE_BOOK_FILE")]
    file: PathBuf,
    /// Solve only this share of the boards, such as 2/8 for the second of eight
    #[arg(long, default_value = "1/1", value_parser = shard, env = "YOSHIS_COOKIE_SHARD")]
    shard: (usize, usize),
    /// Solve for this objective alone
    #[arg(long, ignore_case = true, value_parser = word::<Objective>(), env = "YOSHIS_COOKIE_ONLY")]
    only: Option<Objective>,
    /// Prove the fewest frames of boards up to this many cells, however long it takes
    #[arg(long, default_value_t = 20, env = "YOSHIS_COOKIE_PROVE_CELLS")]
    prove_cells: usize,
    /// Also prove boards whose plan is already within this many frames of its bound
    #[arg(long, default_value_t = 0, env = "YOSHIS_COOKIE_PROVE_GAP")]
    prove_gap: u32,
    /// Millions of positions for the frames of each board that is not proved in full
    #[arg(long, default_value_t = 30, env = "YOSHIS_COOKIE_BUDGET")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    budget: u32,
    /// Then find each board's other good plans, for routes, with this many million positions
    #[arg(long, value_name = "BUDGET", env = "YOSHIS_COOKIE_ALTERNATIVES")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    alternatives: Option<u32>,
    #[command(flatten)]
    work: Work,
}

/// The options that select which bounds `--prove` proves.
#[derive(clap::Args)]
pub struct Proofs {
    /// Prove the bounds for this objective alone
    #[arg(long, ignore_case = true, value_parser = word::<Objective>(), requires = "prove")]
    only: Option<Objective>,
    /// Prove only the bounds that make a plan optimal
    #[arg(long, requires = "prove")]
    optimal: bool,
    /// Skip boards of fewer than this many cells
    #[arg(long, default_value_t = 0, requires = "prove")]
    min_cells: usize,
    /// Prove only this share of the bounds, such as 2/8 for the second of eight
    #[arg(long, default_value = "1/1", value_parser = shard, requires = "prove")]
    shard: (usize, usize),
}

impl Proofs {
    fn choose(&self, mut claims: Vec<Claim>, max_cells: usize) -> Vec<Claim> {
        claims.retain(|claim| {
            (self.min_cells..=max_cells).contains(&build::cells(&claim.board))
                && self.only.is_none_or(|only| only == claim.objective)
                && (claim.is_met || !self.optimal)
        });
        claims.into_iter().skip(self.shard.0).step_by(self.shard.1).collect()
    }
}

#[derive(clap::Args)]
pub struct Work {
    /// Skip boards of more than this many cells
    #[arg(long, default_value_t = 49, env = "YOSHIS_COOKIE_MAX_CELLS")]
    max_cells: usize,
    /// Boards to search at once [default: one for each core]
    #[arg(long, env = "YOSHIS_COOKIE_THREADS")]
    threads: Option<NonZeroUsize>,
}

impl Work {
    fn pool(&self) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, NonZeroUsize::get))
            .build()
    }
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let number = |text: &str| text.trim().parse::<usize>().ok();
    match text.split_once('/').map(|(shard, shards)| (number(shard), number(shards))) {
        Some((Some(shard), Some(shards))) if (1..=shards).contains(&shard) => {
            Ok((shard - 1, shards))
        }
        _ => Err("give a shard from 1 and the number of shards, such as 2/8"),
    }
}

fn objectives(only: Option<Objective>) -> Vec<Objective> {
    only.map_or(Objective::ALL.to_vec(), |objective| vec![objective])
}

fn build(args: BuildArgs) -> Outcome {
    let BuildArgs { shard, prove_cells, prove_gap, budget, alternatives, .. } = args;
    let (path, max_cells, objectives) = (&args.file, args.work.max_cells, objectives(args.only));
    let scope =
        build::Scope { shard, max_cells, objectives, prove_cells, prove_gap, budget, alternatives };
    let mut file = BookFile::new(path);
    // A path that cannot be written should fail now, not after the first long search.
    let book = file.update(|_| Ok(()))?.clone();
    let tasks = build::tasks(&book, &scope);
    let bar = progress_bar(tasks.len(), "searches");
    build::run(book, &mut file, (&tasks, &args.work.pool()?), |ended| bar.inc(ended as u64))?;
    bar.finish_and_clear();
    if alternatives.is_some() {
        file.update(build::splice)?;
    }
    let (searches, boards) = (tasks.len(), file::read(path)?.boards().count());
    print(&format!("Ran {searches} searches. {} holds {boards} boards.\n", path.display()))
}

fn merge(paths: &[PathBuf], into: &Path) -> Outcome {
    let others = paths.iter().map(|path| file::read(path)).collect::<Result<Vec<_>, _>>()?;
    let mut file = BookFile::new(into);
    let book = file.update(|book| others.iter().try_for_each(|other| book.merge(other)))?;
    print(&format!("{} holds {} boards.\n", into.display(), book.boards().count()))
}

/// Removes the bounds of `boards`, or of every board if `boards` is empty.
fn forget(path: &Path, boards: &[Board], objectives: &[Objective]) -> Outcome {
    let is_named = |board: &Board| boards.iter().any(|it| it.canonical() == *board);
    let forgotten = file::forget(path, objectives, |board| boards.is_empty() || is_named(board))?;
    print(&format!("Took out the bounds of {} boards.\n", forgotten.len()))?;
    match boards.iter().find(|board| !forgotten.contains(&board.canonical())) {
        Some(board) => Err(format!("{} has no bound for {board}", path.display()).into()),
        None => Ok(()),
    }
}

fn wrong_bound(Claim { board, objective, bound, .. }: &Claim) -> Outcome {
    let unit = objective.name();
    Err(format!("{board} has a plan of under {bound} {unit}; `book forget` removes a bound").into())
}

fn verify(book: &Book, proofs: Option<&Proofs>, work: &Work) -> Outcome {
    if let missing @ [first, ..] = &verify::missing(book)[..] {
        return Err(
            format!("the book lacks {} dealable boards, such as {first}", missing.len()).into()
        );
    }
    let all = verify::claims(book);
    all.iter().find(|claim| claim.is_beaten_by(book)).map_or(Ok(()), wrong_bound)?;
    let digest = book.digest();
    print(&format!("Every plan replays, and every dealable board is in book {digest}.\n"))?;
    if let Some(proofs) = proofs {
        let claims = proofs.choose(all, work.max_cells);
        let bar = progress_bar(claims.len(), "searches");
        let fails = |claim: &&Claim| {
            let (started, holds) = (Instant::now(), claim.holds());
            if let seconds @ LONG_PROOF_SECONDS.. = started.elapsed().as_secs()
                && holds
            {
                let (board, bound, unit) = (claim.board, claim.bound, claim.objective.name());
                bar.suspend(|| note(format_args!("{board}: {bound} {unit}, in {seconds} s")));
            }
            bar.inc(1);
            !holds
        };
        let failed = work.pool()?.install(|| claims.iter().rev().par_bridge().find_any(fails));
        bar.finish_and_clear();
        failed.map_or(Ok(()), wrong_bound)?;
        print(&format!("Proved {} lower bounds again.\n", claims.len()))?;
    }
    print(&format!("\n{}", Summary(book)))
}

pub fn run(command: Command) -> Outcome {
    match command {
        Command::Build(args) => build(args),
        Command::Merge { files, into } => merge(&files, &into),
        Command::Forget { file, boards, only, all: _ } => forget(&file, &boards, &objectives(only)),
        Command::Verify { file, prove, proofs, work } => {
            let own = file.map(|path| file::read(&path)).transpose()?;
            verify(own.as_ref().unwrap_or_else(|| Book::shipped()), prove.then_some(&proofs), &work)
        }
    }
}
