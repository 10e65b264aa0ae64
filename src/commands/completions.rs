//! `landgrab completions`: a completion script for a shell.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::failure::Result;
use crate::{Cli, output};

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub fn run(args: &Args) -> Result<()> {
    // The generator panics if it cannot write, so it never sees the pipe.
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "landgrab", &mut script);
    output::print_with(|out| out.write_all(&script))
}
