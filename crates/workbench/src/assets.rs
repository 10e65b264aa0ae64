//! The page's files, which are compiled in.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use landgrab_render::PANEL_STYLE;

macro_rules! files {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!(concat!("../web/", $path)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "icon.svg",
    "inputs/grid-row.js",
    "inputs/grid.js",
    "inputs/pane.js",
    "inputs/problems.js",
    "inputs/sets.js",
    "inputs/sites.js",
    "inputs/terms.js",
    "main.js",
    "model/arrivals.js",
    "model/desk.js",
    "model/draft.js",
    "model/keeper.js",
    "model/work.js",
    "parts/dialog.js",
    "parts/dom.js",
    "parts/files.js",
    "parts/focus.js",
    "parts/live.js",
    "parts/messages.js",
    "parts/pager.js",
    "parts/site-picker.js",
    "parts/tabs.js",
    "screens/bench.js",
    "screens/header.js",
    "screens/import-options.js",
    "screens/import-table.js",
    "screens/import.js",
    "screens/start.js",
    "server.js",
    "style/bench.css",
    "style/controls.css",
    "style/grid.css",
    "style/screens.css",
    "views/advice.js",
    "views/cases.js",
    "views/compare.js",
    "views/comparing.js",
    "views/context.js",
    "views/files.js",
    "views/game-turn.js",
    "views/game.js",
    "views/links.js",
    "views/scenario-file.js",
    "views/site.js",
    "views/sweep.js",
    "views/tree.js",
];

/// `router` with each file under `root`.
pub fn routes<S: Clone + Send + Sync + 'static>(router: Router<S>, root: &str) -> Router<S> {
    let others = [("", include_str!("../web/index.html")), ("style/panels.css", PANEL_STYLE)];
    FILES.iter().chain(&others).fold(router, |router, &(path, text)| {
        let kind = match path.rsplit('.').next() {
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/html; charset=utf-8",
        };
        router.route(&format!("{root}{path}"), get(async move || ([(CONTENT_TYPE, kind)], text)))
    })
}
