//! Later statements that replace, end or leave alone earlier ones.

use claude_mem_core::event::{DAY, Parent};

use crate::world::{Counting, ORG, World, model, project};

const OLD: &str = "our error tracker is Airbrake";
const NEW: &str = "we switched our error tracker to Honeybadger";
const ASK: &str = "which error tracker do we use?";

fn said_in_turn<'a>(model: &'a Counting, messages: &[&str]) -> World<'a> {
    let mut world = World::new(model);
    for message in messages {
        world.tell(message);
        world.wait(DAY);
    }
    world
}

#[test]
fn a_change_replaces_the_old_value_in_either_language() {
    let model = model();
    for pair in [
        [OLD, NEW],
        ["I live in Bergen", "I've moved to Oslo and live there now"],
        ["我们的例会是每周二上午", "例会改到每周四下午了"],
        ["the workshop fee is 45 euros", "工作坊的费用涨到60欧元了"],
    ] {
        assert_eq!(said_in_turn(&model, &pair).memories(), [pair[1]]);
    }
}

#[test]
fn statements_that_can_both_hold_do() {
    let model = model();
    for pair in [
        ["my daughter is 7", "my son is 9 now"],
        ["I'm allergic to shellfish", "I'm allergic to walnuts now too"],
        ["I play the cello", "I also play the oboe"],
        ["I live in Bergen", "I'm staying in Oslo this week"],
        ["春季班的学费是三千", "秋季班的学费是三千五"],
        [OLD, "we switched our payroll provider to Gusto"],
    ] {
        assert_eq!(said_in_turn(&model, &pair).memories(), [pair[1], pair[0]]);
    }
}

#[test]
fn a_todo_is_closed_by_saying_that_it_is_done() {
    let model = model();
    let mut world =
        said_in_turn(&model, &["I still need to return the library books", "I have to book the chimney sweep"]);
    assert!(world.block("what's left on my to-do list?").contains("library"));
    world.tell("finally returned the library books");
    let block = world.block("what's left on my to-do list?");
    assert!(block.contains("chimney") && !block.contains("library"), "{block}");
}

#[test]
fn what_was_replaced_is_found_by_search_and_restored_by_pinning() {
    let model = model();
    let mut world = said_in_turn(&model, &[OLD, NEW]);
    let block = world.block(ASK);
    assert!(block.contains(NEW) && !block.contains(OLD), "{block}");
    assert!(world.list_in(ORG, "Airbrake").iter().any(|memory| memory.text == OLD && memory.outdated));
    world.pin("Airbrake");
    assert_eq!(world.memories(), [NEW, OLD]);
}

#[test]
fn editing_the_change_away_brings_the_old_value_back() {
    let model = model();
    let mut world = said_in_turn(&model, &[OLD]);
    let mut chat = world.tell(NEW);
    chat.end = Parent::Root;
    world.turn(&mut chat, "hello", "Hello.");
    assert_eq!(world.memories(), [OLD]);
}

#[test]
fn the_later_statement_wins_whichever_arrives_first_and_after_a_restart() {
    let model = model();
    let mut world = World::new(&model);
    said_in_turn(&model, &[OLD, NEW]).events.into_iter().rev().for_each(|event| world.take_in(event));
    world.restart();
    assert_eq!(world.memories(), [NEW]);
}

#[test]
fn nothing_is_replaced_across_projects() {
    let model = model();
    let mut world = World::new(&model);
    for (id, message) in [("a", OLD), ("b", NEW)] {
        let mut chat = world.chat_in(ORG, project(id));
        world.turn(&mut chat, message, "Noted.");
    }
    assert!(world.block_at(project("a"), ASK).contains(OLD));
}

#[test]
fn of_two_chores_in_one_sentence_one_can_be_done() {
    let model = model();
    let mut world =
        World::knowing(&model, &["before the move i need to cancel the broadband and return the library books"]);
    world.wait(claude_mem_core::event::DAY);
    world.tell("cancelled the broadband today, finally");
    let block = world.block("what do I still have to do?");
    assert!(block.contains("library books") && !block.contains("need to cancel"), "{block}");
}
