//! The `landgrab` command.

fn main() {}
