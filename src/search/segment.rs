//! One sealed HNSW graph. instant-distance cannot insert, delete or filter, so a graph is built once over a range of
//! rows. It holds row numbers only, and is a cache that the exact scan can always stand in for.

use std::ops::Range;
use std::sync::Arc;

use instant_distance::{Builder, Hnsw, Point, Search};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Row;
use crate::model::Quantized;

const EF_CONSTRUCTION: usize = 64;
const EF_SEARCH: usize = 200;

#[derive(Serialize, Deserialize)]
pub struct Segment {
    rows: Range<Row>,
    members: usize,
    graph: Hnsw<Node>,
}

/// All that building a segment takes, so that another worker can do it.
#[derive(Serialize, Deserialize)]
pub struct SegmentJob {
    pub(super) rows: Range<Row>,
    pub(super) members: Vec<(Row, Quantized)>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Node {
    row: Row,
    #[serde(skip)]
    sight: Option<Arc<Sight>>,
}

/// How a node measures distances. A stored node has none: it is only ever measured from a query.
enum Sight {
    Member(Quantized),
    Query { vector: Quantized, rows: Arc<Vec<Quantized>> },
}

impl Point for Node {
    fn distance(&self, other: &Self) -> f32 {
        1.0 - match (self.sight.as_deref(), other.sight.as_deref()) {
            (Some(Sight::Member(a)), Some(Sight::Member(b))) => a.cosine(b),
            (Some(Sight::Query { vector, rows }), _) => vector.cosine(&rows[other.row as usize]),
            _ => unreachable!("instant-distance measures from the query"),
        }
    }
}

impl SegmentJob {
    /// The segment as it is stored: a checksum, then the graph.
    pub fn build(self) -> Vec<u8> {
        let members = self.members.len();
        let nodes =
            self.members.into_iter().map(|(row, vector)| Node { row, sight: Some(Sight::Member(vector).into()) });
        let builder = Builder::default().seed(0).ef_construction(EF_CONSTRUCTION).ef_search(EF_SEARCH);
        let bytes =
            crate::store::encode(&Segment { rows: self.rows, members, graph: builder.build_hnsw(nodes.collect()).0 });
        [&xxh3_64(&bytes).to_le_bytes(), bytes.as_slice()].concat()
    }
}

impl Segment {
    /// `None` if the bytes are damaged.
    pub fn from_bytes(stored: &[u8]) -> Option<Self> {
        let (checksum, bytes) = stored.split_first_chunk()?;
        (u64::from_le_bytes(*checksum) == xxh3_64(bytes)).then(|| postcard::from_bytes(bytes).ok())?
    }

    pub fn rows(&self) -> Range<Row> {
        self.rows.clone()
    }

    /// How many rows were alive when it was built.
    pub(super) fn members(&self) -> usize {
        self.members
    }

    pub(super) fn search(&self, rows: &Arc<Vec<Quantized>>, query: &Quantized) -> Vec<Row> {
        let sight = Sight::Query { vector: *query, rows: Arc::clone(rows) };
        let query = Node { row: Row::MAX, sight: Some(sight.into()) };
        self.graph.search(&query, &mut Search::default()).map(|item| item.point.row).collect()
    }
}
