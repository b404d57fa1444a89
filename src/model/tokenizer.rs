//! XLM-R's tokenizer, without the trie of the whole vocabulary that makes the stock one slow and large to load.
//! The vocabulary stays in an `fst` map, and each text gets a small `Unigram` of the pieces that occur in it.

use std::collections::BTreeMap;

use fst::raw::{Fst, Output};
use serde::{Deserialize, Serialize};
use tokenizers::models::unigram::Unigram;
use tokenizers::normalizers::PrecompiledNormalizer;
use tokenizers::pipeline::{Normalize, Tokenize};

use crate::{Error, Result};

const START: u32 = 0;
const END: u32 = 2;
const UNKNOWN: u32 = 3;
const WORD_START: char = '▁';
/// No piece is longer, so no more characters than this can make one token.
const LONGEST_PIECE: usize = 16;

/// The vocabulary file.
#[derive(Serialize, Deserialize)]
pub struct Vocabulary<'a> {
    /// SentencePiece's compiled normalisation rules.
    pub charsmap: &'a [u8],
    /// An `fst` map from piece to id. It lacks the special tokens, so `</s>` in a text stays text.
    pub pieces: &'a [u8],
    /// Log probabilities, by id.
    pub scores: Vec<f32>,
}

pub struct Tokenizer {
    normalizer: PrecompiledNormalizer,
    pieces: Fst<Vec<u8>>,
    scores: Vec<f32>,
    lowest_score: f32,
}

impl Tokenizer {
    pub fn new(file: &[u8]) -> Result<Self> {
        let Vocabulary { charsmap, pieces, scores } = postcard::from_bytes(file).map_err(Error::model)?;
        Ok(Self {
            normalizer: PrecompiledNormalizer::from_charsmap(charsmap).map_err(Error::model)?,
            pieces: Fst::new(pieces.to_vec()).map_err(Error::model)?,
            lowest_score: scores.iter().copied().fold(0.0, f32::min),
            scores,
        })
    }

    pub fn vocabulary_size(&self) -> usize {
        self.scores.len()
    }

    /// At most `max_tokens` ids, the start and end tokens included.
    pub fn encode(&self, text: &str, max_tokens: usize) -> Result<Vec<u32>> {
        let head: String = text.trim().chars().take(max_tokens * LONGEST_PIECE).collect();
        let normal = self.normalizer.normalize(&head).map_err(Error::model)?;
        let words: Vec<String> = normal
            .split([' ', WORD_START])
            .filter(|word| !word.is_empty())
            .take(max_tokens)
            .map(|word| format!("{WORD_START}{word}"))
            .collect();

        // The unknown piece carries the whole vocabulary's lowest score, which sets the price of an unknown
        // character. It is spelled as a space because no word holds one.
        let mut ids = vec![UNKNOWN];
        let mut vocabulary = vec![(" ".to_owned(), f64::from(self.lowest_score))];
        for (id, piece) in self.pieces_in(&words) {
            ids.push(id);
            vocabulary.push((piece.to_owned(), f64::from(self.scores[id as usize])));
        }
        let unigram = Unigram::from(vocabulary, Some(0), false).map_err(Error::model)?;

        let (mut scratch, mut tokens) = (unigram.init_scratch(), Vec::new());
        for word in &words {
            unigram.tokenize(word, &mut scratch, &mut tokens).map_err(Error::model)?;
        }
        let body = tokens.iter().take(max_tokens - 2).map(|token| ids[token.id() as usize]);
        Ok([START].into_iter().chain(body).chain([END]).collect())
    }

    fn pieces_in<'a>(&self, words: &'a [String]) -> BTreeMap<u32, &'a str> {
        let mut found = BTreeMap::new();
        for rest in words.iter().flat_map(|word| word.char_indices().map(|(start, _)| word.split_at(start).1)) {
            let (mut node, mut id) = (self.pieces.root(), Output::zero());
            for (last, byte) in rest.bytes().enumerate() {
                let Some(step) = node.find_input(byte).map(|index| node.transition(index)) else { break };
                (node, id) = (self.pieces.node(step.addr), id.cat(step.out));
                if node.is_final() {
                    found.extend(rest.get(..=last).map(|piece| (id.cat(node.final_output()).value() as u32, piece)));
                }
            }
        }
        found
    }
}
