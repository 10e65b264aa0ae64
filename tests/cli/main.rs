//! The command as users run it. Each module covers one subcommand or convention.

mod conventions;
mod depqbf;
mod example;
mod helpers;
mod import;
mod qbf;
mod questions;
mod show;
mod solve;
mod terminal;
