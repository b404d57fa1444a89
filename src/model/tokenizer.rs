//! XLM-R's tokenizer, without the trie of the whole vocabulary that makes the stock one slow and large to load.
//! The vocabulary stays in an `fst` map, and each text gets a small `Unigram` of the pieces that occur in it.

use std::collections::BTreeMap;
use std::ops::Range;

use fst::raw::{Fst, Output};
use serde::{Deserialize, Serialize};
use tokenizers::models::unigram::Unigram;
use tokenizers::normalizers::PrecompiledNormalizer;
use tokenizers::pipeline::{Normalize, Tokenize};
use unicode_segmentation::UnicodeSegmentation;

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

pub struct Token {
    pub id: u32,
    /// Bytes of the text. Empty for the start and end tokens, and for a word's start mark by itself.
    pub range: Range<usize>,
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

    /// At most `max_tokens`, the start and end tokens included.
    pub fn encode(&self, text: &str, max_tokens: usize) -> Result<Vec<Token>> {
        let words = self.words(text, max_tokens)?;

        // The unknown piece carries the whole vocabulary's lowest score, which sets the price of an unknown
        // character. It is spelled as a space because no word holds one.
        let pieces: Vec<(u32, &str)> = [(UNKNOWN, " ")].into_iter().chain(self.pieces_in(&words)).collect();
        let score = |id: u32| if id == UNKNOWN { self.lowest_score } else { self.scores[id as usize] };
        let vocabulary = pieces.iter().map(|(id, piece)| ((*piece).to_owned(), f64::from(score(*id)))).collect();
        let unigram = Unigram::from(vocabulary, Some(0), false).map_err(Error::model)?;

        let (mut scratch, mut tokens) = (unigram.init_scratch(), vec![Token { id: START, range: 0..0 }]);
        for word in &words {
            let mut found = Vec::new();
            unigram.tokenize(&word.text, &mut scratch, &mut found).map_err(Error::model)?;
            word.locate(&found.iter().map(|token| pieces[token.id() as usize]).collect::<Vec<_>>(), &mut tokens);
        }
        tokens.truncate(max_tokens - 1);
        let end = tokens[tokens.len() - 1].range.end;
        tokens.push(Token { id: END, range: end..end });
        Ok(tokens)
    }

    /// The rules work on one grapheme at a time, so applying them that way gives the same words, and where each came from.
    fn words(&self, text: &str, max_tokens: usize) -> Result<Vec<Word>> {
        let (mut words, mut is_open) = (Vec::<Word>::new(), false);
        let margin = text.len() - text.trim_start().len();
        let head: String = text.trim().chars().take(max_tokens * LONGEST_PIECE).collect();
        for (offset, grapheme) in head.grapheme_indices(true) {
            let source = margin + offset..margin + offset + grapheme.len();
            for character in self.normalizer.normalize(grapheme).map_err(Error::model)?.chars() {
                let was_open = std::mem::replace(&mut is_open, character != ' ' && character != WORD_START);
                if is_open && !was_open {
                    words.push(Word::default());
                }
                if let Some(word) = words.last_mut().filter(|_| is_open) {
                    if !was_open {
                        word.push(WORD_START, source.start..source.start);
                    }
                    word.push(character, source.clone());
                }
            }
        }
        words.truncate(max_tokens);
        Ok(words)
    }

    fn pieces_in<'a>(&self, words: &'a [Word]) -> BTreeMap<u32, &'a str> {
        let mut found = BTreeMap::new();
        for rest in words
            .iter()
            .flat_map(|Word { text: word, .. }| word.char_indices().map(|(start, _)| word.split_at(start).1))
        {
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

/// Normalised, and led by the start mark.
#[derive(Default)]
struct Word {
    text: String,
    /// What each of its bytes came from.
    sources: Vec<Range<usize>>,
}

impl Word {
    fn push(&mut self, character: char, source: Range<usize>) {
        self.text.push(character);
        self.sources.resize(self.text.len(), source);
    }

    /// An unknown piece has no spelling, and reaches to the next piece.
    fn locate(&self, pieces: &[(u32, &str)], tokens: &mut Vec<Token>) {
        let mut start = 0;
        for (position, &(id, piece)) in pieces.iter().enumerate() {
            let rest = self.text.split_at(start).1;
            let up_to_next = || pieces.get(position + 1).and_then(|(_, next)| rest.find(next)).unwrap_or(rest.len());
            let end = start + if id == UNKNOWN { up_to_next() } else { piece.len() };
            tokens.push(Token { id, range: self.sources[start].start..self.sources[end.max(start + 1) - 1].end });
            start = end;
        }
    }
}
