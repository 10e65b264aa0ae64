//! The interface as a front end uses it.

mod helpers;
mod limits;
mod loading;
mod playing;
mod values;
