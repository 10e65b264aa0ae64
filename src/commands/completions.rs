//! `landgrab completions`: a completion script for a shell.

use clap_complete::Shell;

use crate::failure::Result;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<()> {
    // The generator panics if it cannot write, so it never sees the pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "landgrab", &mut script);
    output::print_with(|out| out.write_all(&script))
}
