//! Which statements put which out of date. Search finds the candidates, and a head decides. In doubt both are kept.

use crate::heads::{Heads, Shift, Topic, change_inputs, says_it_changed, says_it_is_done};
use crate::memory::{Change, Grounds, Kind, Memory};
use crate::model::Vector;
use crate::search::Row;
use crate::store::Catalog;
use crate::text::{cues, is_cjk};

/// From each of meaning and keywords.
const CANDIDATES: usize = 12;
const MAY_OUTDATE: f32 = 0.2;
const TELLING_WORD: f32 = 0.65;
const OUTDATES: f32 = 0.4;
const SURELY_OUTDATES: f32 = 0.9;

cues! {
    EVENT = r"^(?:since )?(?:i|we) (?:(?:just|recently|finally|also|actually) )*(?:\w+[^e]ed|went|got|bought|paid|had|took|saw|made|met|was|were|spent|ran|did)\b";
}

/// Both ways round, since messages may be read in any order.
pub fn changes(catalog: &Catalog, memory: &Memory, vector: Vector) -> Vec<Change> {
    if memory.is_passage() && !announces_change(memory) {
        return Vec::new();
    }
    let is_comparable = |row: Row| {
        catalog.at(row).map(|entry| &entry.memory).is_some_and(|other| {
            other.source.at != memory.source.at
                && other.gist != memory.gist
                && (!other.is_passage() || announces_change(other))
                && other.source.chat.org == memory.source.chat.org
        })
    };
    let near = catalog.index.search(&vector, &memory.terms, &is_comparable, CANDIDATES);
    let compare = |(row, _): (Row, f32)| {
        let mut pair = [(memory, vector), (&catalog.at(row)?.memory, catalog.index.vectors.get(row).to_vector())];
        pair.sort_by_key(|(memory, _)| memory.source.at);
        change(pair[0], pair[1])
    };
    near.into_iter().filter_map(compare).collect()
}

/// "Sent it to Ana, finally" is not worth remembering, but it closes a todo.
fn announces_change(passage: &Memory) -> bool {
    let shift = &passage.judgement.shift;
    passage.grounds == Grounds::Remark
        && (shift.of(Shift::Replaces) + shift.of(Shift::Ends) > 0.5 || says_it_is_done(&passage.text))
}

fn change((earlier, old): (&Memory, Vector), (later, new): (&Memory, Vector)) -> Option<Change> {
    // Finishing one chore is told much like finishing any other, so the two must have a telling word in common, if they can.
    let heads = Heads::trained();
    let shared = earlier.terms.iter().filter(|term| later.terms.contains(term));
    let share_a_word =
        heads.rarity.highest(shared) >= TELLING_WORD || heads.rarity.share(&earlier.terms, &later.terms) >= 0.5;
    let may_be_the_same = share_a_word || earlier.text.contains(is_cjk) || later.text.contains(is_cjk);
    let closes = matches!(earlier.kind, Kind::Todo | Kind::State)
        && may_be_the_same
        && (later.judgement.shift.of(Shift::Ends) > 0.5 || says_it_is_done(&later.text));
    let says_so = closes || (says_it_changed(&later.text) && is_of_a_kind(earlier, later));
    if earlier.is_passage() || !(says_so || is_of_a_kind(earlier, later)) {
        return None;
    }
    let chance = heads.outdates.chances(&change_inputs(heads, &earlier.said(old), &later.said(new)))[0];
    // Work in progress is told in many ways, and losing an allergy to a mistake could do harm.
    let is_costly = earlier.kind == Kind::Episode || earlier.tags.contains(&Topic::Safety);
    // Without a word to that effect, "bed 4 has beans" may as well follow "bed 3 has beans" as replace it.
    let is_sure = says_so && chance >= if is_costly { SURELY_OUTDATES } else { OUTDATES };
    (is_sure || (!is_costly && chance >= if says_so { MAY_OUTDATE } else { 3.0 * MAY_OUTDATE })).then_some(Change {
        from: earlier.gist,
        to: later.gist,
        is_sure,
    })
}

fn is_of_a_kind(earlier: &Memory, later: &Memory) -> bool {
    let has_happened = EVENT.is_match(&earlier.text) && !says_it_changed(&earlier.text);
    match (earlier.kind, later.kind) {
        // What has happened stays true.
        (Kind::Fact | Kind::Episode | Kind::Preference, _) if has_happened => false,
        _ if earlier.judgement.kind == Kind::Instruction => later.judgement.kinds.of(Kind::Instruction) >= 0.2,
        // A week in Oslo is not a move, nor is a plan to make one.
        (old, new @ (Kind::State | Kind::Todo)) => {
            old == new || later.judgement.shift.of(Shift::Replaces) > SURELY_OUTDATES
        }
        _ => true,
    }
}
