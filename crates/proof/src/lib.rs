//! Certificates for the expansion game, and their checker.
