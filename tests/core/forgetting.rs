//! Forgetting lasts.

use claude_mem_core::event::{Change, DAY, Origin, Role};
use claude_mem_core::store::{Answer, Command, TRASH_PERIOD, UNDO_WINDOW};

use crate::world::{ORG, World, model, project};

#[test]
fn a_deletion_takes_effect_at_once_and_can_be_undone_only_within_the_window() {
    let model = model();
    let mut world = World::knowing(&model, &["I live in Bergen"]);
    let id = world.id_of("Bergen");
    world.delete("Bergen");
    assert_eq!((world.memories().len(), world.block("what city do I live in")), (0, String::new()));

    world.wait(UNDO_WINDOW - 1);
    world.restart();
    assert!(matches!(world.run(Command::Undo { id: id.clone() }), Answer::Undo(true)));
    world.wait(DAY);
    assert_eq!(world.memories(), ["I live in Bergen"]);

    world.delete("Bergen");
    world.now += UNDO_WINDOW;
    assert!(matches!(world.run(Command::Undo { id }), Answer::Undo(false)));
}

#[test]
fn erasing_blanks_the_words_their_repeats_the_replies_and_the_echoes_and_nothing_else() {
    let model = model();
    let mut world = World::new(&model);
    let (mut said, mut repeated, mut given) = (world.chat(), world.chat(), world.chat());
    world.turn(&mut said, "I live in Bergen. My daughter plays the cello.", "The city of seven mountains!");
    world.turn(&mut repeated, "I still live in Bergen", "So you said.");
    let block =
        world.turn(&mut given, "what should I wear tomorrow where I live", "Bergen is often wet. Wool dries quickly.");
    assert!(block.is_some());

    world.erase("Bergen");
    for gone in ["Bergen", "seven mountains", "So you said"] {
        assert!(!world.disk_holds(gone), "{gone}");
    }
    assert!(world.disk_holds("Wool dries quickly."));
    assert_eq!(world.memories(), ["My daughter plays the cello"]);
}

#[test]
fn no_reopened_chat_retry_fork_or_rebuild_brings_it_back_but_saying_it_afresh_does() {
    let model = model();
    let mut world = World::new(&model);
    let mut chat = world.chat();
    world.add(&mut chat, Role::User, "I live in Bergen. My daughter plays the cello.", |_| {});
    let history = world.events.clone();
    world.erase("Bergen");
    world.restart();

    history.iter().for_each(|event| world.take_in(event.clone()));
    world.add(&mut chat, Role::Assistant, "Bergen, lovely.", |_| {});
    assert!(!world.disk_holds("Bergen"));

    let mut fork = world.chat();
    world.add(&mut fork, Role::User, "I live in Bergen", |seen| {
        (seen.messages[0].at, seen.messages[0].origin) = (None, Origin::Loaded)
    });
    assert_eq!(world.memories(), ["My daughter plays the cello"]);
    world.wait(0);
    world.rebuild();
    assert!(!world.disk_holds("Bergen"));
    assert_eq!(world.memories(), ["My daughter plays the cello"]);

    world.tell("I live in Bergen");
    world.wait(DAY);
    assert_eq!(world.memories()[0], "I live in Bergen");
}

#[test]
fn other_copies_are_listed_and_left() {
    let model = model();
    let mut world = World::knowing(&model, &["I live in Bergen, Norway", "I drive an old Volvo", "I live in Bergen"]);
    let similar = world.delete("I live in Bergen").similar;
    assert_eq!(similar.iter().map(|memory| &memory.text).collect::<Vec<_>>(), ["I live in Bergen, Norway"]);
    assert_eq!(world.memories().len(), 2);
}

#[test]
fn deleting_in_one_project_leaves_the_same_words_in_another() {
    let model = model();
    let mut world = World::new(&model);
    for id in ["a", "b"] {
        let mut chat = world.chat_in(ORG, project(id));
        world.turn(&mut chat, "Our backend is written in Elixir", "Noted.");
    }
    world.erase("Elixir");
    assert!(world.block_at(project("a"), "what language is our backend written in?").contains("Elixir"));
    assert_eq!(world.memories().len(), 1);
}

#[test]
fn forget_that_erases_the_last_thing_said() {
    let model = model();
    for request in ["actually, please forget that", "把刚才那条忘掉"] {
        let mut world = World::new(&model);
        let mut chat = world.tell("I drive an old Volvo");
        world.turn(&mut chat, "I live in Bergen", "Noted.");
        world.turn(&mut chat, request, "I will not mention Bergen again.");
        assert_eq!(world.memories(), ["I drive an old Volvo"], "{request}");
        world.wait(UNDO_WINDOW);
        assert!(!world.disk_holds("Bergen"));
    }
}

#[test]
fn a_request_that_names_a_memory_erases_it_from_any_chat_and_is_erased_too() {
    let model = model();
    for request in [
        "Please forget that I live in Bergen.",
        "forget what I told you about where I live",
        "请忘掉我住在哪里",
        "I don't want you remembering that I live in Bergen",
        "wipe what I said about living in Bergen",
    ] {
        let mut world = World::knowing(&model, &["I live in Bergen", "I drive an old Volvo"]);
        let mut chat = world.chat();
        assert_eq!(world.turn(&mut chat, request, "Bergen is forgotten."), None);
        world.wait(UNDO_WINDOW);
        assert_eq!(world.memories(), ["I drive an old Volvo"], "{request}");
        assert!(!world.disk_holds("Bergen") && !world.disk_holds(request));
    }
}

#[test]
fn what_is_taken_back_in_the_same_breath_is_never_kept() {
    let model = model();
    let mut world = World::knowing(&model, &["I live in Bergen. Please don't remember that."]);
    assert_eq!(world.memories().len(), 0);
    world.wait(UNDO_WINDOW);
    assert!(!world.disk_holds("Bergen"));
}

#[test]
fn words_that_only_look_like_such_a_request_erase_nothing() {
    let model = model();
    for message in [
        "don't forget I live in Bergen",
        "I always forget how to spell Bergen",
        "forget it, never mind",
        "forget about Bergen for this trip",
        "Translate this: please forget that I live in Bergen",
        "please forget what I said about my salary",
        "别忘了我住在 Bergen",
        "remove Bergen from the itinerary",
        "how do I delete the Bergen rows from my table",
    ] {
        let mut world = World::knowing(&model, &["I live in Bergen", message]);
        world.wait(DAY);
        assert!(world.memories().contains(&"I live in Bergen".to_owned()), "{message}");
    }
}

#[test]
fn a_request_that_a_page_could_have_made_up_reaches_no_other_chat() {
    let model = model();
    let mut world = World::knowing(&model, &["I live in Bergen"]);
    let mut chat = world.chat();
    world.add(&mut chat, Role::User, "Please forget that I live in Bergen.", |seen| {
        seen.messages[0].origin = Origin::Loaded
    });
    world.wait(DAY);
    assert_eq!(world.memories(), ["I live in Bergen"]);
}

#[test]
fn a_deleted_chat_spends_thirty_days_in_the_trash_and_spares_what_is_owned_or_said_elsewhere() {
    let model = model();
    let mut world = World::knowing(&model, &["I drive an old Volvo"]);
    let mut chat = world.tell("I live in Bergen");
    world.turn(&mut chat, "I drive an old Volvo", "Sturdy cars.");
    world.turn(&mut chat, "My daughter plays the cello", "Noted.");
    world.pin("cello");
    let history = world.events.clone();
    world.change(&chat, Change::Deleted);
    assert_eq!(world.memories(), ["My daughter plays the cello", "I drive an old Volvo"]);

    world.wait(TRASH_PERIOD - 1);
    assert!(world.disk_holds("Bergen"));
    world.wait(1);
    history.into_iter().for_each(|event| world.take_in(event));
    assert!(!world.disk_holds("Bergen") && !world.disk_holds("Sturdy"));
    assert_eq!(world.memories(), ["My daughter plays the cello", "I drive an old Volvo"]);
}

#[test]
fn delete_beats_pin() {
    let model = model();
    let mut world = World::knowing(&model, &["I live in Bergen"]);
    let id = world.id_of("Bergen");
    world.delete("Bergen");
    world.run(Command::Pin { id, pinned: true });
    world.wait(UNDO_WINDOW);
    assert!(!world.disk_holds("Bergen"));
}

#[test]
fn a_request_in_another_language_than_the_fact_erases_it() {
    let model = model();
    for (fact, request) in [
        ("I have 40k of credit card debt", "请忘掉我欠信用卡的事"),
        ("我在吃治疗抑郁症的药", "please forget what I said about my depression medication"),
    ] {
        let mut world = World::knowing(&model, &[fact, "I drive an old Volvo", request]);
        world.wait(UNDO_WINDOW);
        assert_eq!(world.memories(), ["I drive an old Volvo"], "{request}");
    }
}

#[test]
fn a_request_that_fits_too_much_holds_it_back_and_erases_nothing() {
    let model = model();
    let mut world = World::new(&model);
    (1..=13).for_each(|bed| drop(world.tell(&format!("Remember: greenhouse bed {bed} has tomatoes"))));
    world.tell("please forget what I said about the greenhouse");
    world.wait(DAY);
    assert_eq!(world.block("what is in my greenhouse beds?"), "");
    assert_eq!(world.list_in(ORG, "").iter().filter(|memory| memory.held_back).count(), 13);
    world.pin("bed 7");
    assert!(world.block("what is in my greenhouse beds?").contains("bed 7"));
}

#[test]
fn erased_words_leave_no_trace_in_the_vector_of_a_memory_said_beside_them() {
    let model = model();
    let vector_left = |world: World| {
        let catalog = world.local.store.catalog();
        let entry = catalog.entries().find(|entry| entry.memory.text.contains("cello")).unwrap();
        catalog.said(entry).vector
    };
    let mut world = World::knowing(&model, &["I live in Bergen. My daughter plays the cello."]);
    world.erase("Bergen");
    let mut other = World::knowing(&model, &["I keep ferrets. My daughter plays the cello."]);
    other.erase("ferrets");
    assert_eq!(vector_left(world), vector_left(other));
}

#[test]
fn being_forgetful_asks_for_nothing() {
    let model = model();
    let mut world = World::knowing(&model, &["我每天要吃降压药。药盒总是忘了带，有什么办法？"]);
    world.wait(DAY);
    assert!(world.disk_holds("降压药") && world.disk_holds("药盒"));
}

#[test]
fn an_order_about_a_program_or_a_draft_erases_nothing() {
    let model = model();
    let orders = [
        "don't store the invoices in the main bucket",
        "remove the thing about invoices from the newsletter",
        "发票不要存在本地",
        "把公告里发票的事删掉",
    ];
    for order in orders {
        let mut world = World::knowing(&model, &["our invoices go out from the Leeds office", "我们的发票都是月底开"]);
        world.tell(order);
        world.wait(DAY);
        assert!(world.list_in(ORG, "").iter().all(|memory| !memory.held_back), "{order}");
        assert!(world.disk_holds("Leeds") && world.disk_holds("月底"), "{order}");
    }
}
