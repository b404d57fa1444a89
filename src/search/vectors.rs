//! Nearest neighbours: sealed HNSW segments, and an exact scan of whatever they do not cover.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::segment::{Segment, SegmentJob};
use super::{Row, best};
use crate::model::Quantized;

/// Segments cover this many rows times a power of two, and start at a multiple of their size.
const SMALLEST_SEGMENT: Row = 4096;
/// A build cannot be interrupted, so none is allowed to take more than about a minute.
const LARGEST_SEGMENT: Row = 32_768;

#[derive(Default)]
pub struct Vectors {
    /// Zero where a row is dead. Shared only while a segment is being searched.
    rows: Arc<Vec<Quantized>>,
    /// By first row.
    segments: BTreeMap<Row, Segment>,
}

impl Vectors {
    pub fn next_row(&self) -> Row {
        self.rows.len() as Row
    }

    pub fn get(&self, row: Row) -> &Quantized {
        &self.rows[row as usize]
    }

    pub fn set(&mut self, row: Row, vector: Quantized) {
        self.reach(row + 1);
        Arc::make_mut(&mut self.rows)[row as usize] = vector;
    }

    fn reach(&mut self, end: Row) {
        if end > self.next_row() {
            Arc::make_mut(&mut self.rows).resize(end as usize, Quantized::ZERO);
        }
    }

    pub fn nearest(&self, query: &Quantized, admit: &dyn Fn(Row) -> bool, count: usize) -> Vec<Row> {
        let wanted = |row: &Row| !self.get(*row).is_zero() && admit(*row);
        let (mut candidates, mut scan_from) = (Vec::new(), 0);
        for segment in self.segments.values() {
            let found: Vec<Row> = segment.search(&self.rows, query).into_iter().filter(wanted).collect();
            // A graph cannot filter. If it offers too few rows of a small scope, its range is scanned instead.
            if found.len() >= count {
                candidates.extend((scan_from..segment.rows().start).filter(wanted).chain(found));
                scan_from = segment.rows().end;
            }
        }
        candidates.extend((scan_from..self.next_row()).filter(wanted));
        best(candidates.into_iter().map(|row| (row, self.get(row).cosine(query))), count)
    }

    /// Returns the first rows of the segments that it replaces.
    pub fn add_segment(&mut self, segment: Segment) -> Vec<Row> {
        let rows = segment.rows();
        self.reach(rows.end);
        let overlaps = |_: &Row, old: &mut Segment| old.rows().start < rows.end && rows.start < old.rows().end;
        let replaced = self.segments.extract_if(.., overlaps).map(|(start, _)| start).collect();
        self.segments.insert(rows.start, segment);
        replaced
    }

    /// The next segment to build: one that is missing, or a fifth dead.
    pub fn segment_job(&self) -> Option<SegmentJob> {
        let live = |rows: &Range<Row>| rows.clone().filter(|row| !self.get(*row).is_zero());
        let is_sound = |rows: &Range<Row>| {
            let segment = self.segments.get(&rows.start).filter(|segment| segment.rows() == *rows);
            segment.is_some_and(|segment| live(rows).count() * 5 > segment.members() * 4 || segment.members() == 0)
        };
        let rows = layout(self.next_row()).find(|rows| !is_sound(rows))?;
        Some(SegmentJob { members: live(&rows).map(|row| (row, *self.get(row))).collect(), rows })
    }
}

/// The segments that this many rows should have: the largest that fit, in order, like the bits of a number.
fn layout(rows: Row) -> impl Iterator<Item = Range<Row>> {
    let from = move |start: Row| {
        (rows - start >= SMALLEST_SEGMENT).then(|| start..start + LARGEST_SEGMENT.min(1 << (rows - start).ilog2()))
    };
    std::iter::successors(from(0), move |previous| from(previous.end))
}

#[cfg(test)]
mod tests {
    #[test]
    fn segments_double_up_to_the_largest() {
        let sizes = |rows| super::layout(rows).map(|rows| rows.len()).collect::<Vec<_>>();
        assert!(sizes(4095).is_empty());
        assert_eq!(sizes(13_000), [8192, 4096]);
        assert_eq!(sizes(103_000), [32_768, 32_768, 32_768, 4096]);
    }
}
