//! The `topple` command, with one file for each subcommand.

mod bundle;
mod check;
mod convert;
mod export;
mod input;
mod map;
mod new;
mod output;
mod playtests;
mod render;
mod run;
mod sim;
mod solve;
mod solved;
mod testers;
mod trace;
mod tune;
mod variants;
mod vary;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory as _, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  topple                                       open the editor
  topple new my-game                           start a project
  topple play levels                           play a folder of levels
  topple check levels --solve --strict         fail on any problem or unsolved level
  topple sim levels/level1.txt --shot 12:1     fire one shot, 12° up at full power
  topple tune level2.txt --difficulty 0.5      suggest changes so that half the players lose
  topple vary hut.txt --count 10 --difficulty 0.2:0.8 -o huts
                                               make ten levels from one, from easy to hard
  topple render levels/level1.txt -o hut.png   draw a level
  topple convert level-4.xml level4.txt        import a Science Birds level
  topple check corpus --csv results.csv        test thousands of them
  topple bundle . -o game.html --playtest      write one file to send to testers
  topple playtests . results.playtest          see how they did
  topple export my-game out                    write JSON and sprites for a game

Exit codes: 0 success; 1 the answer is no; 2 the command could not run.";

#[derive(Parser)]
#[command(name = "topple", version, about, after_help = EXAMPLES)]
pub struct Arguments {
    /// A level or a project folder to open in the editor
    #[arg(value_name = "FILE|DIR")]
    path: Option<PathBuf>,
    #[command(flatten)]
    read_options: input::ReadOptions,
    /// How many threads to use; it never changes a result
    #[arg(long, short, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a project as a whole game, or one level or replay
    Play {
        #[arg(value_name = "FILE|DIR")]
        path: Option<PathBuf>,
        /// Record every attempt, for `topple playtests` and the editor
        #[arg(long)]
        playtest: bool,
        #[command(flatten)]
        read_options: input::ReadOptions,
    },
    /// Make a project folder with a first level
    New(new::New),
    /// Report problems in levels or folders of levels
    Check(check::Check),
    /// Run the game with no window
    Sim(sim::Sim),
    /// Search for a win, and rate the difficulty
    Solve(solve::Solve),
    /// Suggest small changes that bring a level to a difficulty
    Tune(tune::Tune),
    /// Make levels that rise in difficulty from one that has ranges
    Vary(vary::Vary),
    /// Map what wins: first shots, the places of pieces, or the times of taps and cuts
    Map(map::Map),
    /// Print the outline of a picture's opaque part
    Trace(trace::Trace),
    /// Convert a level between text and Science Birds XML, from a Tiled map, or to JSON
    Convert(convert::Convert),
    /// Draw the level, or the game after some steps, as a PNG
    Render(render::Render),
    /// Write a whole project for a game to load
    Export(export::Export),
    /// Write a game as one HTML file that plays in any browser
    Bundle(bundle::Bundle),
    /// Check the results of a play-test, and print each level's figures
    Playtests(playtests::Playtests),
    /// Print completions for bash, elvish, fish, powershell or zsh
    Completions { shell: clap_complete::Shell },
}

/// A command's result, which becomes the exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    Yes = 0,
    No = 1,
    CouldNotRun = 2,
}

/// Runs the `topple` command with this process's arguments.
pub fn run_command_line() -> ExitCode {
    // A program that calls this may have a logger of its own.
    if log::set_logger(&output::LOGGER).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    let answer = run(Arguments::parse()).unwrap_or_else(|error| {
        output::message(&format!("topple: {error:#}"));
        Answer::CouldNotRun
    });
    ExitCode::from(answer as u8)
}

fn run(arguments: Arguments) -> anyhow::Result<Answer> {
    if let Some(jobs) = arguments.jobs {
        rayon::ThreadPoolBuilder::new().num_threads(jobs.into()).build_global()?;
    }
    let Some(command) = arguments.command else {
        return window::edit(arguments.path, &arguments.read_options);
    };
    anyhow::ensure!(
        arguments.path.is_none() && arguments.read_options.fork.is_none(),
        "the command comes before its file and flags, as in `topple check level1.txt`"
    );
    match command {
        Command::Play { path, playtest, read_options } => window::play(path, playtest, &read_options),
        Command::Playtests(playtests) => playtests.run(),
        Command::Bundle(bundle) => bundle.run(),
        Command::Check(check) => check.run(),
        Command::Sim(sim) => sim.run(),
        Command::Solve(solve) => solve.run(),
        Command::Tune(tune) => tune.run(),
        Command::Vary(vary) => vary.run(),
        Command::Map(map) => map.run(),
        Command::Convert(convert) => convert.run(),
        Command::Render(render) => render.run(),
        Command::Trace(trace) => trace.run(),
        Command::New(new) => new.run(),
        Command::Export(export) => export.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "topple", &mut script);
            output::result(&String::from_utf8_lossy(&script))?;
            Ok(Answer::Yes)
        }
    }
}
