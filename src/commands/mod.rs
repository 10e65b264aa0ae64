//! The subcommands: a file each, with its `Args` and its `run`.

mod advance;
mod advise;
mod budget;
mod compare;
mod completions;
mod example;
mod experiment;
mod generate;
mod import;
pub mod legacy;
mod openings;
mod plan;
mod play;
mod qbf;
mod reduce;
mod report;
mod serve;
mod show;
mod simulate;
mod sites;
mod solve;
mod stress;
mod tree;
mod value;
mod verify;

use crate::failure::Result;

// Deferred: building every command's options would take longer than solving a small game.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Open the workbench: from a spreadsheet to a decision, in a browser
    Serve(serve::Args),
    /// Say what to buy now, the gain to expect, and how to answer the rival
    Advise(advise::Args),
    /// List what each site is worth to us, and the most to pay for it
    Sites(sites::Args),
    /// Set the advice for several scenarios or what-ifs side by side
    Compare(compare::Args),
    /// Prove who wins, and print a winning move and a whole game
    Solve(solve::Args),
    /// Print the position: cash, gain, holdings and the sites still free
    Show(show::Args),
    /// Check a certificate written with --proof, without trusting the solver
    Verify(verify::Args),
    /// Rank the bundles that the mover can buy, each with our expected gain and the best reply
    Openings(openings::Args),
    /// Prove what gain we can guarantee, whatever the target
    Value(value::Args),
    /// Prove how much cash we need to win
    Budget(budget::Args),
    /// Find the fastest route to the target if the rival never buys
    Plan(plan::Args),
    /// Test how far our gain and the verdict survive wrong inputs
    Stress(stress::Args),
    /// Show a textbook search of a small game, or write the game for Gambit and OpenSpiel
    Tree(tree::Args),
    /// Decide a quantified Boolean formula by playing the market that it reduces to
    Qbf(qbf::Args),
    /// Write a quantified Boolean formula as a scenario
    Reduce(reduce::Args),
    /// Play a game at the keyboard, against a person or a machine
    Play(play::Args),
    /// Play one game between two machine players
    Simulate(simulate::Args),
    /// Print seeded random markets or formulas
    Generate(generate::Args),
    /// Run one of the thesis's two studies of its heuristics
    Experiment(experiment::Args),
    /// Take the command line of the thesis's program
    Legacy(legacy::Args),
    /// Write every answer on one HTML page for a board
    Report(report::Args),
    /// Turn a spreadsheet of sites into a scenario file
    Import(import::Args),
    /// Write the scenario as it stands after the turns of --after, to plan next year from
    Advance(advance::Args),
    /// List the built-in scenarios, or print one
    Example(example::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

impl Command {
    /// Gives the exit status. `whole` builds the whole command line, for completions.
    pub fn run(self, whole: fn() -> clap::Command) -> Result<u8> {
        match self {
            Command::Serve(args) => serve::run(&args)?,
            Command::Advise(args) => advise::run(&args)?,
            Command::Sites(args) => sites::run(&args)?,
            Command::Compare(args) => compare::run(&args)?,
            Command::Solve(args) => solve::run(&args)?,
            Command::Verify(args) => verify::run(&args)?,
            Command::Show(args) => show::run(&args)?,
            Command::Openings(args) => openings::run(&args)?,
            Command::Value(args) => value::run(&args)?,
            Command::Budget(args) => budget::run(&args)?,
            Command::Plan(args) => plan::run(&args)?,
            Command::Stress(args) => stress::run(&args)?,
            Command::Tree(args) => tree::run(&args)?,
            Command::Qbf(args) => return qbf::run(&args),
            Command::Reduce(args) => reduce::run(&args)?,
            Command::Report(args) => report::run(&args)?,
            Command::Import(args) => import::run(&args)?,
            Command::Advance(args) => advance::run(&args)?,
            Command::Play(args) => play::run(&args)?,
            Command::Simulate(args) => simulate::run(&args)?,
            Command::Generate(args) => generate::run(&args)?,
            Command::Experiment(args) => experiment::run(&args)?,
            Command::Legacy(args) => legacy::run(&args)?,
            Command::Example(args) => example::run(&args)?,
            Command::Completions(args) => completions::run(&args, whole())?,
        }
        Ok(0)
    }
}
