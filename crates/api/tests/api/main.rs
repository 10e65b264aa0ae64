//! The interface as a front end uses it.

mod advancing;
mod helpers;
mod limits;
mod loading;
mod playing;
mod trees;
mod values;
