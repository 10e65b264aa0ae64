//! Sweeps our cash and debt in a scenario file. `python/benches/sweep.py` times the same loop in Python against it.
//!
//! `cargo run --release --example sweep -- FILE advise|value|solve CASH…`

use std::error::Error;
use std::io::Write;
use std::time::Instant;

use cpu_time::ProcessTime;
use landgrab::{LoadOptions, Session, Source};

const LEVERAGES: [&str; 4] = ["0", "1", "2", "3"];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [file, question, amounts @ ..] = &arguments[..] else {
        return Err("give a scenario file, a question, and some amounts of cash".into());
    };
    let source = Source::text(std::fs::read_to_string(file)?);
    let (clock, processor) = (Instant::now(), ProcessTime::now());
    let mut lines = Vec::new();
    for (cash, leverage) in amounts.iter().flat_map(|cash| LEVERAGES.map(|leverage| (cash, leverage))) {
        let options = LoadOptions::default().cash(cash).set(format!("us.leverage={leverage}"));
        let mut session = Session::load(&source, &options)?;
        session.limits_mut().threads = 1;
        let found = match question.as_str() {
            "advise" => session.advise().expected.to_string(),
            "value" => session.value().lower.to_string(),
            "solve" => session.solve()?.winner.to_string(),
            _ => return Err("the question is advise, value or solve".into()),
        };
        lines.push(format!("{cash} {leverage} {found}\n"));
    }
    lines.push(format!("{} s, {} s of processor\n", clock.elapsed().as_secs_f64(), processor.elapsed().as_secs_f64()));
    Ok(std::io::stdout().write_all(lines.concat().as_bytes())?)
}
