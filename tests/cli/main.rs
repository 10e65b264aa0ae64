//! The command as users run it. Each module covers one subcommand or convention.

mod conventions;
mod example;
mod helpers;
mod import;
mod show;
mod solve;
mod terminal;
