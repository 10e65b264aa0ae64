//! The command as users run it. Each module covers one subcommand or convention.

mod helpers;
mod show;
