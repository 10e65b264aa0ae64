//! The server as a client meets it. The page is tested in a browser, from `browser/`.

mod asking;
mod client;
mod guards;
mod keeping;
