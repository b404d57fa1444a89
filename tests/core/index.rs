//! The sealed segments against the exact scan, on real embeddings.

use std::sync::LazyLock;

use claude_mem_core::model::{Embedder, Quantized};
use claude_mem_core::search::{Row, Segment, Vectors};

use crate::world::{model, training_texts};

/// One segment and a tail.
const ROWS: usize = 4200;
const QUERIES: usize = 200;

static EMBEDDED: LazyLock<Vec<Quantized>> = LazyLock::new(|| {
    let (model, mut texts) = (model(), training_texts());
    fastrand::Rng::with_seed(3).shuffle(&mut texts);
    texts[..ROWS + QUERIES].iter().map(|text| Quantized::new(&model.embed(text).unwrap().meaning)).collect()
});

static SEGMENT: LazyLock<Vec<u8>> = LazyLock::new(|| exact().segment_job().unwrap().build());

fn exact() -> Vectors {
    let mut vectors = Vectors::default();
    EMBEDDED[..ROWS].iter().zip(0..).for_each(|(vector, row)| vectors.set(row, *vector));
    vectors
}

fn sealed() -> Vectors {
    let mut vectors = exact();
    vectors.add_segment(Segment::from_bytes(&SEGMENT).unwrap());
    vectors
}

fn recall_at_10(vectors: &Vectors, exact: &Vectors, admit: &dyn Fn(Row) -> bool) -> f32 {
    let hits = EMBEDDED[ROWS..].iter().map(|query| {
        let (found, truth) = (vectors.nearest(query, admit, 10), exact.nearest(query, admit, 10));
        assert_eq!((found.len(), truth.len()), (10, 10));
        found.iter().filter(|row| truth.contains(row)).count()
    });
    hits.sum::<usize>() as f32 / (10 * QUERIES) as f32
}

#[test]
fn a_stored_segment_finds_what_the_exact_scan_finds_for_all_rows_and_for_a_small_scope() {
    let (sealed, exact) = (sealed(), exact());
    assert!(sealed.segment_job().is_none());
    for every in [1, 10, 200] {
        let recall = recall_at_10(&sealed, &exact, &|row| row % every == 0);
        println!("recall@10 {recall} for one row in {every}");
        assert!(recall >= 0.95);
    }
}

#[test]
fn a_segment_spares_the_scan() {
    let looked_at = std::cell::Cell::new(0);
    sealed().nearest(&EMBEDDED[ROWS], &|_| looked_at.replace(looked_at.get() + 1) >= 0, 10);
    assert!(looked_at.get() < 500, "{}", looked_at.get());
}

#[test]
fn dead_rows_are_never_found_and_a_fifth_of_them_asks_for_a_rebuild() {
    let (mut sealed, mut exact) = (sealed(), exact());
    for row in 0..800 {
        sealed.set(row, Quantized::ZERO);
        exact.set(row, Quantized::ZERO);
    }
    assert!(EMBEDDED[..50].iter().all(|dead| sealed.nearest(dead, &|_| true, 10).iter().all(|row| *row >= 800)));
    assert!(recall_at_10(&sealed, &exact, &|_| true) >= 0.95);
    assert!(sealed.segment_job().is_none());
    (800..820).for_each(|row| sealed.set(row, Quantized::ZERO));
    assert!(sealed.segment_job().is_some());
}

#[test]
fn a_damaged_segment_is_refused() {
    let mut flipped = SEGMENT.clone();
    flipped[5000] ^= 1;
    for damaged in [&flipped, &SEGMENT[..SEGMENT.len() / 2], &[]] {
        assert!(Segment::from_bytes(damaged).is_none());
    }
}
