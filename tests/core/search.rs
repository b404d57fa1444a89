//! The popup's search.

use claude_mem_core::event::DAY;

use crate::world::{World, model};

#[test]
fn it_finds_by_meaning_keyword_and_half_a_word_in_either_language() {
    let model = model();
    let all = [
        "I live in Bergen",
        "I'm allergic to shellfish",
        "Our backend is written in Elixir",
        "我养了一只叫团子的猫",
        "I drive an old Volvo",
    ];
    let mut world = World::knowing(&model, &all);
    for (query, expected) in [
        ("seafood", 1),
        ("car", 4),
        ("海鲜过敏", 1),
        ("my pet", 3),
        ("elixir", 2),
        ("driving", 4),
        ("berg", 0),
        ("猫", 3),
    ] {
        let found = world.search(query);
        assert_eq!(found.first().map(String::as_str), Some(all[expected]), "{query}");
        assert!(found.len() < all.len(), "{query} matches everything");
    }
}

#[test]
fn a_query_is_text_and_not_a_pattern() {
    let model = model();
    let mut world = World::knowing(&model, &["I live in Bergen", "Remember: the glob is (*.[ch]"]);
    assert_eq!(world.search("(*.[ch]")[0], "the glob is (*.[ch]");
    assert!(world.search(&"\\(".repeat(500_000)).len() <= 2);
}

#[test]
fn a_tag_finds_its_memories_in_either_language() {
    let model = model();
    let mut world = World::knowing(&model, &["I was diagnosed with asthma", "I drive an old Volvo"]);
    for tag in ["Health", "健康"] {
        assert_eq!(world.search(tag)[0], "I was diagnosed with asthma");
    }
}

#[test]
fn a_date_in_the_query_favours_what_was_said_then() {
    let model = model();
    let mut world = World::knowing(&model, &["I baked a rye loaf"]);
    world.wait(60 * DAY);
    world.tell("I baked a spelt loaf");
    assert_eq!(world.search("what did I bake in January")[0], "I baked a rye loaf");
    assert_eq!(world.search("what did I bake in March")[0], "I baked a spelt loaf");
}

#[test]
fn a_replacement_is_found_before_what_it_replaced() {
    let model = model();
    let mut world =
        World::knowing(&model, &["our session store is Memcached", "we switched the session store to Valkey"]);
    for query in ["session store", "where are sessions kept"] {
        assert_eq!(world.search(query), ["we switched the session store to Valkey", "our session store is Memcached"]);
    }
}
