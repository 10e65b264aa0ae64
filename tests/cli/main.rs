//! The command as users run it. Each module covers one subcommand or convention.

mod advance;
mod advice;
mod browser;
mod checkpoint;
mod compare;
mod conventions;
mod depqbf;
mod example;
mod experiment;
mod files;
mod helpers;
mod import;
mod legacy;
#[cfg(all(feature = "mpi", target_os = "linux"))]
mod mpi;
mod play;
mod qbf;
mod questions;
mod report;
mod serve;
mod set;
mod show;
mod simulate;
mod snapshots;
mod solve;
mod terminal;
mod terms;
mod tree;
mod tutorial;
mod verify;
