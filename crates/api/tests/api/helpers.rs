//! Sessions whose answers are the same on every run.

use landgrab_api::{Family, GenerateOptions, LoadOptions, Session, Source, generate};

pub const TABLE: &str = "Name,Price,EBITDA\nMill,400,80\nQuay,300,50\n";

pub fn open(source: Source) -> Session {
    let mut session = Session::load(&source, &LoadOptions::default()).unwrap();
    let limits = session.limits_mut();
    (limits.time_limit, limits.threads, limits.memory) = (None, 1, 16 << 20);
    session
}

pub fn starter() -> Session {
    open(Source::example("starter"))
}

pub fn market(sites: usize, seed: u64) -> Session {
    let mut what = GenerateOptions::default();
    (what.family, what.sites, what.seed) = (Family::Market, sites, seed);
    open(Source::text(generate(&what).unwrap().text))
}
