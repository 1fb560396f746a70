//! The `book` commands.

use std::error::Error;
use std::io::{ErrorKind, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::book::summary::Summary;
use crate::book::{Book, build, verify};
use crate::solver::Objective;

type Outcome = Result<(), Box<dyn Error>>;

/// Build, merge and check books of solved boards
#[derive(clap::Args)]
pub struct BookArgs {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Solve the boards that a book lacks; stop it at any time, and run it again to go on
    Build {
        /// The book to start or extend; it is saved after every board
        #[arg(default_value = "book.txt", env = "YOSHIS_COOKIE_BOOK_FILE")]
        file: PathBuf,
        /// Solve only this share of the boards, such as 2/8 for the second of eight
        #[arg(long, default_value = "1/1", value_parser = shard, env = "YOSHIS_COOKIE_SHARD")]
        shard: (usize, usize),
        /// Solve for this objective alone
        #[arg(long, ignore_case = true, value_parser = objective(), env = "YOSHIS_COOKIE_ONLY")]
        only: Option<Objective>,
        /// Prove the fewest frames of boards up to this many cells, however long it takes
        #[arg(long, default_value_t = 20, env = "YOSHIS_COOKIE_PROVE_CELLS")]
        prove_cells: usize,
        /// Likewise for boards whose plan is already within this many frames of its bound
        #[arg(long, default_value_t = 0, env = "YOSHIS_COOKIE_PROVE_GAP")]
        prove_gap: u32,
        /// Millions of positions for the frames of each other board
        #[arg(long, default_value_t = 30, env = "YOSHIS_COOKIE_BUDGET")]
        #[arg(value_parser = clap::value_parser!(u32).range(1..))]
        budget: u32,
        #[command(flatten)]
        work: Work,
    },
    /// Join books into one, keeping the best of each
    Merge {
        /// The books to read
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The book to write; what it already holds is kept too
        #[arg(long, default_value = "book.txt", env = "YOSHIS_COOKIE_BOOK_FILE")]
        into: PathBuf,
    },
    /// Replay every plan, check that every dealable board is there, and print the results
    Verify {
        /// The book to check [default: the one inside the program]
        file: Option<PathBuf>,
        /// Also prove every lower bound again
        #[arg(long, env = "YOSHIS_COOKIE_PROVE", value_parser = clap::builder::FalseyValueParser::new())]
        prove: bool,
        #[command(flatten)]
        work: Work,
    },
}

#[derive(clap::Args)]
struct Work {
    /// Search no board of more than this many cells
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

fn objective() -> impl TypedValueParser<Value = Objective> {
    PossibleValuesParser::new(Objective::ALL.map(Objective::name)).map(|name| {
        Objective::ALL
            .into_iter()
            .find(|it| it.name().eq_ignore_ascii_case(&name))
            .unwrap_or_default()
    })
}

fn read(path: &Path) -> Result<Book, String> {
    let in_file = |error: &dyn Error| format!("{}: {error}", path.display());
    let text = std::fs::read_to_string(path).map_err(|error| in_file(&error))?;
    text.parse().map_err(|error| in_file(&error))
}

fn read_or_start(path: &Path) -> Result<Book, String> {
    match std::fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Book::default()),
        _ => read(path),
    }
}

/// Replaces the file in one step, so that a build killed at any moment leaves a whole book.
fn save(book: &Book, path: &Path) -> std::io::Result<()> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(format!(".{}.tmp", std::process::id()));
    let write = || {
        let mut file = std::fs::File::create(&draft)?;
        file.write_all(book.to_string().as_bytes())?;
        file.sync_all()?;
        std::fs::rename(&draft, path)
    };
    write()
        .map_err(|error| std::io::Error::new(error.kind(), format!("{}: {error}", path.display())))
}

fn progress_bar(searches: usize) -> Result<ProgressBar, Box<dyn Error>> {
    let style = ProgressStyle::with_template("{elapsed_precise} {wide_bar} {pos}/{len} searches")?;
    let bar = ProgressBar::new(searches as u64).with_style(style);
    bar.enable_steady_tick(std::time::Duration::from_secs(1));
    Ok(bar)
}

fn build(file: &Path, scope: &build::Scope, work: &Work) -> Outcome {
    let book = read_or_start(file)?;
    // A path that cannot be written should fail now, not after the first long search.
    save(&book, file)?;
    let tasks = build::tasks(&book, scope);
    let bar = progress_bar(tasks.len())?;
    let keep = |book: &Book, ended: usize| save(book, file).map(|()| bar.inc(ended as u64));
    let book = build::run(book, (&tasks, &work.pool()?), keep)?;
    bar.finish_and_clear();
    let (searches, boards) = (tasks.len(), book.boards().count());
    Ok(writeln!(
        std::io::stdout(),
        "Ran {searches} searches. {} holds {boards} boards.",
        file.display()
    )?)
}

fn merge(files: &[PathBuf], into: &Path) -> Outcome {
    let mut book = read_or_start(into)?;
    for file in files {
        book.merge(&read(file)?)?;
    }
    save(&book, into)?;
    Ok(writeln!(std::io::stdout(), "{} holds {} boards.", into.display(), book.boards().count())?)
}

fn verify(book: &Book, prove: bool, work: &Work) -> Outcome {
    let mut out = std::io::stdout();
    if let missing @ [first, ..] = &verify::missing(book)[..] {
        return Err(
            format!("the book lacks {} dealable boards, such as {first}", missing.len()).into()
        );
    }
    writeln!(out, "Every plan replays, and every dealable board is in book {}.", book.digest())?;
    if prove {
        let claims = verify::claims(book, work.max_cells);
        let bar = progress_bar(claims.len())?;
        let fails = |claim: &&verify::Claim| {
            let holds = claim.holds();
            bar.inc(1);
            !holds
        };
        let failed = work.pool()?.install(|| claims.iter().rev().par_bridge().find_any(fails));
        bar.finish_and_clear();
        if let Some(verify::Claim { board, objective, bound }) = failed {
            return Err(format!("{board} has a plan of under {bound} {}", objective.name()).into());
        }
        writeln!(out, "Proved {} lower bounds again.", claims.len())?;
    }
    Ok(write!(out, "\n{}", Summary(book))?)
}

pub fn run(args: BookArgs) -> Outcome {
    match args.command {
        Command::Build { file, shard, only, prove_cells, prove_gap, budget, work } => {
            let objectives = only.map_or(Objective::ALL.to_vec(), |objective| vec![objective]);
            let scope = build::Scope {
                shard,
                max_cells: work.max_cells,
                objectives,
                prove_cells,
                prove_gap,
                budget,
            };
            build(&file, &scope, &work)
        }
        Command::Merge { files, into } => merge(&files, &into),
        Command::Verify { file: None, prove, work } => verify(Book::shipped(), prove, &work),
        Command::Verify { file: Some(file), prove, work } => verify(&read(&file)?, prove, &work),
    }
}
