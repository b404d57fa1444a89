//! Which statements put which out of date. Search finds the candidates, and a head decides. In doubt both are kept.

use crate::heads::{Compared, Heads, Shift, Topic, says_it_changed, says_it_is_done};
use crate::memory::{Change, Grounds, Kind, Memory};
use crate::model::Vector;
use crate::search::Row;
use crate::store::Catalog;
use crate::text::cues;

/// From each of meaning and keywords.
const CANDIDATES: usize = 12;
const MAY_OUTDATE: f32 = 0.2;
const OUTDATES: f32 = 0.33;
const SURELY_OUTDATES: f32 = 0.9;
/// Chances of being worded as a change or an end.
const POSSIBLY: f32 = 0.25;
const PLAINLY: f32 = 0.7;

cues! {
    EVENT = r"^(?:since )?(?:i|we)(?:'ve)? (?:(?:just|recently|finally|also|actually) )*(?:\w+[^e]ed|went|got|bought|paid|had|took|saw|made|met|was|were|spent|ran|did)\b";
}

/// Both ways round, since messages may be read in any order.
pub fn changes(catalog: &Catalog, memory: &Memory, vector: Vector) -> Vec<Change> {
    if !is_comparable(memory) {
        return Vec::new();
    }
    let admit = |row: Row| {
        catalog.at(row).map(|entry| &entry.memory).is_some_and(|other| {
            is_comparable(other)
                && other.source.at != memory.source.at
                && other.gist != memory.gist
                && other.source.chat.org == memory.source.chat.org
        })
    };
    let heads = Heads::trained();
    let own = Compared::new(heads, memory.said(vector));
    let compare = |(row, _): (Row, f32)| {
        let entry = catalog.at(row)?;
        let is_later = memory.source.at > entry.memory.source.at;
        let (earlier, later) = if is_later { (&entry.memory, memory) } else { (memory, &entry.memory) };
        if !may_outdate(earlier, later) {
            return None;
        }
        let other = Compared::new(heads, catalog.said(entry));
        if other.is_about_someone_else(&own) {
            return None;
        }
        let inputs = if is_later { other.change_inputs(&own) } else { own.change_inputs(&other) };
        change(earlier, later, heads.outdates.chance(&inputs))
    };
    catalog.index.search(&vector, &memory.terms, &admit, CANDIDATES).into_iter().filter_map(compare).collect()
}

/// "Sent it to Ana, finally" is not worth remembering, but it closes a todo.
fn is_comparable(memory: &Memory) -> bool {
    !memory.is_passage() || (memory.grounds == Grounds::Remark && shifts(memory) > 0.5)
}

/// The chance that it is worded as a change or an end.
fn shifts(memory: &Memory) -> f32 {
    memory.judgement.shift.of(Shift::Replaces) + memory.judgement.shift.of(Shift::Ends)
}

fn change(earlier: &Memory, later: &Memory, chance: f32) -> Option<Change> {
    // Work in progress is told in many ways, and losing an allergy to a mistake could do harm.
    let is_costly = earlier.kind == Kind::Episode || earlier.tags.contains(&Topic::Safety);
    // Without a word to that effect, "bed 4 has beans" may as well follow "bed 3 has beans" as replace it.
    let has_the_words = says_it_changed(&later.text) || (is_passing(earlier) && says_it_is_done(&later.text));
    let reads_as_over = is_passing(earlier) && later.judgement.shift.of(Shift::Ends) > PLAINLY;
    let says_so = (has_the_words && shifts(later) > POSSIBLY) || reads_as_over;
    let is_sure = says_so && chance >= if is_costly { SURELY_OUTDATES } else { OUTDATES };
    let is_possible = !is_costly && chance >= if says_so { MAY_OUTDATE } else { 2.0 * OUTDATES };
    (is_sure || is_possible).then_some(Change { from: earlier.gist, to: later.gist, is_sure, chance })
}

fn is_passing(memory: &Memory) -> bool {
    matches!(memory.kind, Kind::Todo | Kind::State)
}

fn may_outdate(earlier: &Memory, later: &Memory) -> bool {
    match earlier.kind {
        _ if earlier.is_passage() => false,
        Kind::Todo | Kind::State => true,
        _ if earlier.judgement.kind == Kind::Instruction => later.judgement.kinds.of(Kind::Instruction) >= 0.2,
        // A week in Oslo is not a move, nor is a plan to make one.
        _ if is_passing(later) && later.judgement.shift.of(Shift::Replaces) < PLAINLY => false,
        // What has happened stays true.
        Kind::Fact | Kind::Episode | Kind::Preference => {
            !EVENT.is_match(&earlier.text) || says_it_changed(&earlier.text)
        }
        _ => true,
    }
}
