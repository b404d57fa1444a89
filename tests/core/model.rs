use std::path::Path;

use claude_mem_core::model::tokenizer::Token;
use claude_mem_core::model::{MAX_TOKENS, Model};

use crate::world::{model_folder, training_texts};

fn model() -> Model {
    Model::open(&model_folder()).unwrap()
}

#[test]
fn tokens_and_vectors_match_the_published_model() {
    println!("lowest cosine {}", crate::references::check(&model()));
}

#[test]
fn tokens_match_the_stock_tokenizer() {
    let source = std::env::var("CLAUDE_MEM_MODEL_SOURCE").expect("build.sh sets this to the downloaded model's folder");
    let (stock, model) = (tokenizers::from_file(Path::new(&source).join("tokenizer.json")).unwrap(), model());
    let mut random = fastrand::Rng::with_seed(7);
    let alphabets =
        ['a'..='z', ' '..='/', '\u{a1}'..='\u{24f}', '一'..='龥', '\u{ff01}'..='\u{ff5e}', '😀'..='🙏', '𓀀'..='𓀐'];
    let mut character = || {
        let alphabet = alphabets[random.usize(..alphabets.len())].clone();
        random.char(alphabet)
    };
    let noise: Vec<String> = (0..500).map(|_| (0..24).map(|_| character()).collect()).collect();
    for text in training_texts().into_iter().step_by(5).chain(noise) {
        let expected = stock.encode(text.trim(), &Default::default()).wait().unwrap();
        assert_eq!(ids(&model.tokenize(&text, 512).unwrap()), expected[0].ids(), "{text}");
    }
}

#[test]
fn a_special_token_in_a_text_stays_text() {
    let tokens = ids(&model().tokenize("a </s> b <s> c <mask>", MAX_TOKENS).unwrap());
    assert!(tokens[1..tokens.len() - 1].iter().all(|token| (4..250_001).contains(token)), "{tokens:?}");
}

#[test]
fn a_huge_text_is_cut_to_the_limit() {
    for text in ["word ".repeat(200_000), "字".repeat(300_000)] {
        assert_eq!(model().tokenize(&text, MAX_TOKENS).unwrap().len(), MAX_TOKENS);
    }
}

#[test]
fn a_damaged_model_file_is_named_as_the_cause() {
    let vocabulary = std::fs::read(model_folder().join("vocabulary.bin")).unwrap();
    let error = Model::new(&vocabulary, vec![0; 10], Vec::new()).err().unwrap();
    assert!(error.to_string().contains("its table has 10 bytes"), "{error}");
}

fn ids(tokens: &[Token]) -> Vec<u32> {
    tokens.iter().map(|token| token.id).collect()
}

#[test]
fn tokens_cover_the_text_in_order_however_it_is_normalised() {
    for text in ["  I live in Tromsø.", "我住在成都，ＯＫ？", "a\u{a0}b 𓀀𓀁c e\u{301}"] {
        let tokens = model().tokenize(text, MAX_TOKENS).unwrap();
        let covered: String = tokens.iter().map(|token| text.get(token.range.clone()).unwrap()).collect();
        assert_eq!(covered, text.split_whitespace().collect::<String>());
    }
}
