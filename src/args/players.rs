//! Who plays each firm.

use landgrab::{Contestant, Sides};

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Players")]
pub struct PlayerArgs {
    /// Who plays us: human, engine, engine:NODES, greedy, perfect, or h1 to h5 with a depth, as h5:3
    #[arg(long, value_name = "PLAYER")]
    us: Option<Contestant>,
    /// Who plays the rival, likewise
    #[arg(long, value_name = "PLAYER")]
    rival: Option<Contestant>,
    /// In a formula's reduction, machines consider only the turns of the thesis's restricted strategy
    #[arg(long)]
    restricted: bool,
}

impl PlayerArgs {
    /// The sides, with `defaults` for what was not given.
    pub fn or(&self, defaults: Sides) -> Sides {
        let [us, rival] = defaults.contestants;
        let mut sides = Sides::new(self.us.unwrap_or(us), self.rival.unwrap_or(rival));
        sides.restricted = self.restricted || defaults.restricted;
        sides
    }

    /// The sides of `play`: a person takes the first seat that is left open, unless one is seated.
    pub fn with_a_human(&self) -> Sides {
        let mut sides = Sides::default();
        if ![self.us, self.rival].contains(&Some(Contestant::Human)) {
            sides.contestants[usize::from(self.us.is_some())] = Contestant::Human;
        }
        self.or(sides)
    }
}
