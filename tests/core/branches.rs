//! Edits, retries and branch switches.

use claude_mem_core::event::{Parent, Role};

use crate::world::{World, model};

#[test]
fn an_edit_withdraws_the_old_branch_and_a_switch_brings_it_back() {
    let model = model();
    let mut world = World::new(&model);
    let mut old = world.tell("I drive an old Volvo");
    let mut new = old.clone();
    world.turn(&mut old, "I live in Bergen", "Noted.");
    world.turn(&mut old, "My daughter plays the cello", "Noted.");
    world.turn(&mut new, "I live in Oslo", "Noted.");
    assert_eq!(world.memories(), ["I live in Oslo", "I drive an old Volvo"]);
    assert!(!world.block("what city do I live in").contains("Bergen"));

    world.show_branch(&old);
    world.restart();
    assert_eq!(world.memories(), ["My daughter plays the cello", "I live in Bergen", "I drive an old Volvo"]);
}

#[test]
fn so_does_an_edit_of_the_first_message() {
    let model = model();
    let mut world = World::new(&model);
    let mut chat = world.tell("I live in Bergen");
    chat.end = Parent::Root;
    world.turn(&mut chat, "I live in Oslo", "Noted.");
    assert_eq!(world.memories(), ["I live in Oslo"]);
}

#[test]
fn a_retry_withdraws_nothing_even_of_an_earlier_reply() {
    let model = model();
    let mut world = World::new(&model);
    let mut chat = world.chat();
    world.add(&mut chat, Role::User, "I live in Bergen", |_| {});
    let mut retried = chat.clone();
    world.add(&mut chat, Role::Assistant, "Noted.", |_| {});
    world.turn(&mut chat, "I drive an old Volvo", "Noted.");
    world.add(&mut retried, Role::Assistant, "Got it.", |_| {});
    assert_eq!(world.memories(), ["I drive an old Volvo", "I live in Bergen"]);
}

#[test]
fn a_message_whose_place_in_the_thread_is_unknown_withdraws_nothing() {
    let model = model();
    let mut world = World::new(&model);
    let mut chat = world.tell("I live in Bergen");
    chat.end = Parent::Unknown;
    world.turn(&mut chat, "I drive an old Volvo", "Noted.");
    assert_eq!(world.memories().len(), 2);
}

#[test]
fn a_repeat_elsewhere_outlives_the_edit() {
    let model = model();
    let mut world = World::knowing(&model, &["I live in Bergen"]);
    let mut chat = world.tell("I live in Bergen");
    chat.end = Parent::Root;
    world.turn(&mut chat, "hello", "Hello.");
    assert_eq!(world.memories(), ["I live in Bergen"]);
}

#[test]
fn a_thread_that_loops_is_survived() {
    let model = model();
    let mut world = World::new(&model);
    let mut chat = world.chat();
    world.add(&mut chat, Role::User, "I live in Bergen", |seen| {
        seen.messages[0].parent = Parent::Message(seen.messages[0].id.clone())
    });
    world.turn(&mut chat, "I drive an old Volvo", "Noted.");
    assert!(world.memories().contains(&"I drive an old Volvo".to_owned()));
}
