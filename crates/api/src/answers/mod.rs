//! The answers as data, each made from the solver's result and the game that it is about.

pub mod advised;
pub mod appraised;
pub mod bonuses;
pub mod bundle;
pub mod compared;
pub mod decided;
pub mod document;
pub mod heading;
pub mod offers;
pub mod openings;
pub mod places;
pub mod played;
pub mod price;
pub mod ranges;
pub mod regions;
pub mod report;
pub mod shown;
pub mod solved;
pub mod stressed;
pub mod study;
pub mod terms;
pub mod thesis_game;
pub mod transcript;
pub mod tree;
pub mod verified;
