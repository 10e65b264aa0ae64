//! Combinatorial search on one thread, many threads or MPI ranks.
