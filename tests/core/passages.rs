//! What is not a memory, but can be searched and asked about.

use claude_mem_core::event::{Parent, Role};

use crate::world::{Counting, World, model};

const QUESTION: &str = "How do I get candle wax out of my grandmother's linen tablecloth?";
const REPLY: &str = "Good news! Freeze the wax with an ice pack, then scrape it off with a blunt knife.";

fn asked(model: &Counting) -> World<'_> {
    let mut world = World::knowing(model, &["I drive an old Volvo"]);
    let mut chat = world.chat();
    world.turn(
        &mut chat,
        QUESTION,
        &format!("{REPLY} {} Finish with glycerine.", "Go over it all slowly and gently. ".repeat(20)),
    );
    world
}

#[test]
fn both_speakers_are_searched_but_not_listed() {
    let model = model();
    let mut world = asked(&model);
    assert_eq!(world.memories(), ["I drive an old Volvo"]);
    assert_eq!(world.search("tablecloth")[0], QUESTION);
    assert!(world.search("glycerine")[0].starts_with("Freeze the wax"));
}

#[test]
fn a_passage_goes_only_with_a_question_about_the_past() {
    let model = model();
    let mut world = asked(&model);
    assert_eq!(world.block("how do you remove candle wax from fabric"), "");
    assert!(world.block("whose tablecloth did I spill wax on?").contains(QUESTION));
    let block = world.block("what did you suggest for the candle wax?");
    assert!(block.contains("[you said") && block.contains("ice pack"), "{block}");
}

#[test]
fn someone_elses_words_are_searched_and_never_sent() {
    let model = model();
    let mut world = World::knowing(&model, &["Translate into French: I bought a houseboat in Utrecht last spring."]);
    assert_eq!(world.search("houseboat").len(), 1);
    assert_eq!(world.block("where did I buy a houseboat?"), "");
}

#[test]
fn deleting_one_erases_it_and_its_reply() {
    let model = model();
    let mut world = asked(&model);
    world.erase("tablecloth");
    assert!(!world.disk_holds("tablecloth") && !world.disk_holds("ice pack"));
}

#[test]
fn an_edit_withdraws_the_replies_on_the_old_branch_too() {
    let model = model();
    let mut world = World::new(&model);
    let mut chat = world.chat();
    world.turn(&mut chat, QUESTION, REPLY);
    chat.end = Parent::Root;
    world.add(&mut chat, Role::User, "hello", |_| {});
    assert_eq!(world.search("wax"), [""; 0]);
}
