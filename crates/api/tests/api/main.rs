//! The interface as a front end uses it.

mod advancing;
mod drafts;
mod helpers;
mod limits;
mod loading;
mod playing;
mod trees;
mod values;
