//! What the heads choose between. A label's position is its row in the trained weights.

use serde::{Deserialize, Serialize};

/// Declares an enum whose lower-case names are the labels of the training data.
macro_rules! labels {
    ($(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $variant:ident),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ts_rs::TS)]
        #[serde(rename_all = "lowercase")]
        pub enum $name { $($(#[$note])* $variant),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
        }
    };
}
pub(crate) use labels;

labels! {
    /// Whose matter a statement is.
    About { Me, Work, Other }
}

labels! {
    /// What a request wants from memory.
    Need {
        /// Its answer is the same whoever asks.
        None,
        Personal,
        /// "Where did we leave off?"
        Recap,
        /// "What do you know about me?"
        Profile,
        Forget,
    }
}

labels! {
    /// An area of life. It links a request to a memory that shares no word with it.
    Topic {
        Food, Health, Fitness, Place, Travel, Transport, Family, Pets, Home, Money, Career, Study, Code, Business,
        Devices, Writing, Language, Media, Hobbies, Shopping, Schedule, Religion, Sexuality, Legal, Style, Identity,
        /// A condition that advice must respect, such as an allergy.
        Safety,
    }
}

impl Topic {
    pub fn is_sensitive(self) -> bool {
        matches!(self, Self::Health | Self::Money | Self::Sexuality | Self::Religion | Self::Legal)
    }
}

/// The chance of each topic, in 255ths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TopicShares(Vec<u8>);

impl TopicShares {
    pub(super) fn new(chances: Vec<f32>) -> Self {
        Self(chances.into_iter().map(|chance| (chance * 255.0).round() as u8).collect())
    }

    /// Zero for a topic that was added after these were stored.
    pub fn of(&self, topic: Topic) -> f32 {
        self.0.get(topic as usize).map_or(0.0, |share| f32::from(*share) / 255.0)
    }
}
