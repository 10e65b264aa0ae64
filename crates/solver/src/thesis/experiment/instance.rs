//! The games of a study. Each is built only when its turn comes: a large one takes long and much
//! memory, and the study may have no time for it.

use std::borrow::Cow;
use std::sync::OnceLock;

use landgrab_game::{Formula, Game, MAX_SITES, ScenarioError};

use crate::generate::{Family, random_formula};
use crate::thesis::qbf::{self, TooLarge};

/// A game to study.
#[derive(Clone, Debug)]
pub struct Instance {
    recipe: Recipe,
    game: OnceLock<Box<Game>>,
}

#[derive(Clone, Debug)]
enum Recipe {
    Market(Box<Game>),
    Formula(Formula),
    RandomMarket { family: Family, sites: usize, max_passes: Option<u64>, seed: u64, index: u64 },
    RandomFormula { variables: usize, seed: u64, index: u64 },
}

impl Instance {
    fn new(recipe: Recipe) -> Instance {
        Instance { recipe, game: OnceLock::new() }
    }

    /// A market, played with every legal bundle.
    pub fn market(game: Game) -> Instance {
        Instance::new(Recipe::Market(Box::new(game)))
    }

    /// A formula's reduction, played with the restricted strategy.
    pub fn formula(formula: Formula) -> Result<Instance, TooLarge> {
        qbf::check_size(&formula).map(|()| Instance::new(Recipe::Formula(formula)))
    }

    /// The market of [`Family::scenario`], with this pass limit.
    pub fn random_market(
        family: Family,
        sites: usize,
        max_passes: Option<u64>,
        seed: u64,
        index: u64,
    ) -> Result<Instance, ScenarioError> {
        if sites > MAX_SITES {
            return Err(ScenarioError::TooManySites(sites));
        }
        Ok(Instance::new(Recipe::RandomMarket { family, sites, max_passes, seed, index }))
    }

    /// The reduction of [`random_formula`].
    pub fn random_formula(variables: usize, seed: u64, index: u64) -> Result<Instance, TooLarge> {
        // It has fewer terms than variables, so only its sites can be too many.
        qbf::check_levels(variables.max(1)).map(|()| Instance::new(Recipe::RandomFormula { variables, seed, index }))
    }

    /// Whether it was made from a formula.
    pub fn is_formula(&self) -> bool {
        matches!(self.recipe, Recipe::Formula(_) | Recipe::RandomFormula { .. })
    }

    /// The game that is played.
    pub fn game(&self) -> &Game {
        match &self.recipe {
            Recipe::Market(game) => game,
            _ => self.game.get_or_init(|| Box::new(self.build().0.into_owned())),
        }
    }

    /// The game, and the formula that it is the reduction of. Neither is kept.
    pub(super) fn build(&self) -> (Cow<'_, Game>, Option<Cow<'_, Formula>>) {
        let formula = match self.recipe {
            Recipe::Market(ref game) => return (Cow::Borrowed(game), None),
            Recipe::RandomMarket { family, sites, max_passes, seed, index } => {
                let mut scenario = family.scenario(sites, seed, index);
                scenario.max_passes = max_passes;
                return (Cow::Owned(Game::new(scenario).expect("a random market of that size is a game")), None);
            }
            Recipe::Formula(ref formula) => Cow::Borrowed(formula),
            Recipe::RandomFormula { variables, seed, index } => Cow::Owned(random_formula(variables, seed, index)),
        };
        let scenario = qbf::reduce(&formula).expect("its size has been checked");
        (Cow::Owned(Game::new(scenario).expect("a reduction within the limits is a game")), Some(formula))
    }
}
