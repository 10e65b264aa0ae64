//! Serde for amounts, goals and endings, as text: `#[serde(with = "as_text")]`.
//!
//! An amount is a string such as `"17.93"` or `"1/3"`, so that no reader rounds it. A number is accepted too,
//! and a float stands for the decimal that it prints as.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::sealed::AsText;

/// Writes a value, an optional one, or a pair of them.
pub fn serialize<T: AsText, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    value.to_text().serialize(serializer)
}

/// Reads what [`serialize`] writes.
pub fn deserialize<'a, T: AsText, D: Deserializer<'a>>(deserializer: D) -> Result<T, D::Error> {
    T::from_text(T::Text::deserialize(deserializer)?).map_err(D::Error::custom)
}

mod sealed {
    use std::fmt::Display;

    use landgrab_game::{Amount, Ending, Goal};
    use serde::de::DeserializeOwned;
    use serde::{Deserialize, Serialize};

    pub trait AsText: Sized {
        type Text: Serialize + DeserializeOwned;

        fn to_text(&self) -> Self::Text;
        fn from_text(text: Self::Text) -> Result<Self, String>;
    }

    #[derive(Serialize, Deserialize)]
    #[serde(untagged, expecting = "an amount such as 250, \"32.5\" or \"1/3\"")]
    pub enum Digits {
        Text(String),
        Whole(u64),
        Float(f64),
    }

    impl AsText for Amount {
        type Text = Digits;

        fn to_text(&self) -> Digits {
            Digits::Text(self.to_string())
        }

        fn from_text(digits: Digits) -> Result<Amount, String> {
            match digits {
                Digits::Text(text) => text.parse(),
                Digits::Whole(whole) => Ok(whole.into()),
                Digits::Float(float) => float.to_string().parse::<Amount>(),
            }
            .map_err(|error| error.to_string())
        }
    }

    impl AsText for Goal {
        type Text = String;

        fn to_text(&self) -> String {
            self.to_string()
        }

        fn from_text(word: String) -> Result<Goal, String> {
            named(&word, [Goal::Race, Goal::Reach])
        }
    }

    impl AsText for Ending {
        type Text = String;

        fn to_text(&self) -> String {
            self.to_string()
        }

        fn from_text(word: String) -> Result<Ending, String> {
            named(&word, [Ending::Target, Ending::Passes, Ending::SoldOut, Ending::Horizon, Ending::Stalemate])
        }
    }

    fn named<T: Copy + Display, const N: usize>(word: &str, all: [T; N]) -> Result<T, String> {
        let names = all.map(|value| value.to_string());
        let index = names.iter().position(|name| name == word);
        index.map(|index| all[index]).ok_or_else(|| format!("{word:?} is none of {}", names.join(", ")))
    }

    impl<T: AsText> AsText for Option<T> {
        type Text = Option<T::Text>;

        fn to_text(&self) -> Self::Text {
            self.as_ref().map(T::to_text)
        }

        fn from_text(text: Self::Text) -> Result<Self, String> {
            text.map(T::from_text).transpose()
        }
    }

    impl<T: AsText> AsText for [T; 2] {
        type Text = [T::Text; 2];

        fn to_text(&self) -> Self::Text {
            self.each_ref().map(T::to_text)
        }

        fn from_text([first, second]: Self::Text) -> Result<Self, String> {
            Ok([T::from_text(first)?, T::from_text(second)?])
        }
    }
}
