//! Reads and writes scenarios, tables and formulas of the expansion game.
