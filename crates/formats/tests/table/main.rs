//! Reading tables, and amounts as people type them.

mod cells;
mod doubts;
mod headers;
mod helpers;
mod limits;
mod owners;
mod previews;
mod samples;
mod terms;
mod text;
mod typed;
mod workbooks;
