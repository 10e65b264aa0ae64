//! The command as users run it. Each module covers one subcommand or convention.

mod browser;
mod conventions;
mod depqbf;
mod example;
mod helpers;
mod import;
mod qbf;
mod questions;
mod report;
mod show;
mod solve;
mod terminal;
mod tutorial;
