//! What the heads choose between. A label's position is its row in the trained weights.

use std::marker::PhantomData;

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

        impl From<$name> for usize {
            fn from(label: $name) -> Self {
                label as Self
            }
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
        /// Its answer is something that the user once said.
        Past,
        /// "What is still open?"
        Todos,
        /// "Where did we leave off?"
        Recap,
        /// "What do you know about me?"
        Profile,
        Forget,
    }
}

labels! {
    /// How a statement's wording stands to whatever was true before.
    Shift { Plain, Replaces, Ends, Adds }
}

labels! {
    /// Where a token stands in a stretch that is being looked for.
    Tag { Outside, Opens, Continues, Closes, Alone }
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
    /// By its name in English or Chinese.
    pub fn named(word: &str) -> Option<Self> {
        let chinese = "饮食 健康 运动 住址 旅行 交通 家庭 宠物 家居 财务 职业 学习 编程 生意 设备 写作 语言 影音 爱好 购物 日程 宗教 性取向 法律 风格 身份 安全";
        let mut names = Self::ALL.iter().zip(chinese.split(' '));
        names
            .find(|(topic, chinese)| word == *chinese || word.eq_ignore_ascii_case(&format!("{topic:?}")))
            .map(|(topic, _)| *topic)
    }

    pub fn is_sensitive(self) -> bool {
        matches!(self, Self::Health | Self::Money | Self::Sexuality | Self::Religion | Self::Legal)
    }
}

/// The chance of each label, in 255ths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chances<Label>(Vec<u8>, PhantomData<Label>);

impl<Label: Into<usize>> Chances<Label> {
    pub(super) fn new(chances: &[f32]) -> Self {
        Self(chances.iter().map(|chance| (chance * 255.0).round() as u8).collect(), PhantomData)
    }

    /// Zero for a label that was added after these were stored.
    pub fn of(&self, label: Label) -> f32 {
        self.0.get(label.into()).map_or(0.0, |share| f32::from(*share) / 255.0)
    }

    /// From 0 if no label is likely in both, to 1 if they are in proportion.
    pub fn likeness(&self, other: &Self) -> f32 {
        let total = |chances: &Self| chances.0.iter().map(|share| f32::from(*share)).sum::<f32>().max(1.0);
        let common: f32 = self.0.iter().zip(&other.0).map(|(a, b)| (f32::from(*a) * f32::from(*b)).sqrt()).sum();
        common / (total(self) * total(other)).sqrt()
    }
}
