//! A chat's tree of messages, and which of them no longer count.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use crate::event::{Parent, Role};
use crate::extract::FictionCue;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Thread {
    links: BTreeMap<String, Link>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Link {
    parent: Parent,
    role: Role,
    fiction: Option<FictionCue>,
}

impl Thread {
    pub fn link(&mut self, id: &str, parent: Parent, role: Role, fiction: Option<FictionCue>) {
        let parent = if parent.id() == Some(id) { Parent::Unknown } else { parent };
        self.links.insert(id.to_owned(), Link { parent, role, fiction });
    }

    /// Each with its parent.
    pub fn messages(&self) -> impl Iterator<Item = (&String, &Parent)> {
        self.links.iter().map(|(id, link)| (id, &link.parent))
    }

    /// The message and all before it on its branch, if every link back to the chat's start is known.
    pub fn whole_line<'a>(&'a self, id: &'a str) -> Option<BTreeSet<&'a str>> {
        let first = self.links.get(self.line(id).last()?)?;
        (first.parent == Parent::Root).then(|| self.line(id).collect())
    }

    /// The message and its known ancestors, nearest first. Bounded, because made-up traffic can hold a cycle.
    fn line<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a str> {
        let parent = |id: &&str| self.links.get(*id)?.parent.id();
        std::iter::successors(Some(id), parent).take(self.links.len() + 1)
    }

    /// The messages that are part of a role play, or on a branch that the user has said something else in place of.
    /// A retry says nothing else, so it withdraws nothing.
    pub fn withdrawn(&self, leaf: Option<&str>) -> BTreeSet<String> {
        let mut children: HashMap<Option<&str>, Vec<&str>> = HashMap::new();
        for (id, link) in self.links.iter().filter(|(_, link)| link.parent != Parent::Unknown) {
            children.entry(link.parent.id()).or_default().push(id);
        }
        let with_descendants = |tops: Vec<&str>, enters: &dyn Fn(&Link) -> bool| {
            let (mut found, mut waiting) = (BTreeSet::new(), tops.into_iter().map(str::to_owned).collect::<Vec<_>>());
            while let Some(id) = waiting.pop() {
                if enters(&self.links[&id]) && found.insert(id.clone()) {
                    waiting
                        .extend(children.get(&Some(id.as_str())).into_iter().flatten().map(|&child| child.to_owned()));
                }
            }
            found
        };

        let current = leaf.into_iter().flat_map(|leaf| self.line(leaf)).filter_map(|id| self.links.get_key_value(id));
        let up_from_last_said = current.skip_while(|(_, link)| link.role != Role::User);
        let replaced = up_from_last_said
            .filter(|(_, link)| link.parent != Parent::Unknown)
            .flat_map(|(id, link)| children[&link.parent.id()].iter().copied().filter(move |sibling| sibling != id));
        let openers = self.links.iter().filter(|(_, link)| link.fiction == Some(FictionCue::Opens));

        let mut withdrawn = with_descendants(replaced.collect(), &|_| true);
        let in_fiction = |link: &Link| link.fiction != Some(FictionCue::Closes);
        withdrawn.extend(with_descendants(openers.map(|(id, _)| id.as_str()).collect(), &in_fiction));
        withdrawn
    }
}
