//! The popup's search.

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
