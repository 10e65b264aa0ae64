//! Every answer, as one serde value.

use landgrab_formats::Problem;
use serde::{Deserialize, Serialize};

use crate::answers::advised::Advised;
use crate::answers::appraised::Appraised;
use crate::answers::compared::Compared;
use crate::answers::decided::Decided;
use crate::answers::document::Document;
use crate::answers::openings::Ranked;
use crate::answers::played::{Moved, Played};
use crate::answers::ranges::{CashRange, Planned, Valued};
use crate::answers::report::Report;
use crate::answers::shown::Shown;
use crate::answers::solved::Solved;
use crate::answers::stressed::Stressed;
use crate::answers::study::Study;
use crate::answers::thesis_game::ThesisGame;
use crate::answers::tree::SearchTree;
use crate::answers::verified::{Verified, VerifiedRange};
use crate::drafts::Opened;
use crate::examples::Example;

macro_rules! answers {
    ($($(#[$doc:meta])* $variant:ident($payload:ty),)*) => {
        /// What a [`Request`](crate::Request) gives. It holds all that is needed to show it.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Answer {
            $($(#[$doc])* $variant(Box<$payload>),)*
            /// The stop flag was set, so the machine took no turn.
            Stopped,
            /// How many turns were passed. None are if the mover can afford a site.
            Waited(u64),
            /// Whether there was a turn to take back.
            Undone(bool),
            /// The built-in scenarios.
            Examples(Vec<Example>),
            /// What is wrong or doubtful in a draft.
            Problems(Vec<Problem>),
        }

        $(impl From<$payload> for Answer {
            fn from(answer: $payload) -> Answer {
                Answer::$variant(Box::new(answer))
            }
        })*
    };
}

answers! {
    /// The position.
    Shown(Shown),
    /// Who wins.
    Solved(Solved),
    /// A certificate of the winner holds.
    Verified(Verified),
    /// The mover's bundles.
    Openings(Ranked),
    /// The gain that we can guarantee.
    Value(Valued),
    /// The cash that we need.
    Budget(CashRange),
    /// The fastest route.
    Plan(Planned),
    /// What happens if the figures are wrong.
    Stress(Stressed),
    /// Every question.
    Report(Report),
    /// A game that was played rather than proved.
    Played(Played),
    /// One turn of such a game.
    Moved(Moved),
    /// The text of a file.
    Document(Document),
    /// A source, ready to edit.
    Opened(Opened),
    /// Whether a formula is true.
    Decided(Decided),
    /// An experiment's results.
    Study(Study),
    /// A game as the thesis's program plays it.
    ThesisGame(ThesisGame),
    /// What to buy now.
    Advice(Advised),
    /// What each free site is worth.
    Sites(Appraised),
    /// The advice for several cases.
    Compared(Compared),
    /// A certificate of a range holds.
    VerifiedRange(VerifiedRange),
    /// What a textbook algorithm searched.
    Tree(SearchTree),
}
