//! Nothing is lost, doubled, or dependent on the order of arrival.

use claude_mem_core::event::{Change, Origin, Parent, Role};
use claude_mem_core::store::{Answer, Command, Table};

use crate::world::{Counting, ORG, World, model, project};

/// Repeats, an edit, an accepted suggestion, a project, an undated message and a deleted chat.
fn busy_life(model: &Counting) -> World<'_> {
    let mut world = World::knowing(model, &["I live in Bergen", "I drive an old Volvo", "I still live in Bergen"]);
    let mut edited = world.tell("My daughter plays the cello");
    edited.end = Parent::Root;
    world.turn(&mut edited, "My daughter plays the viola", "Noted.");
    let mut work = world.chat_in(ORG, project("a"));
    world.turn(&mut work, "how can this query be made faster?", "I recommend caching the price list in Redis.");
    world.turn(&mut work, "ok let's do that", "Done.");
    let mut undated = world.chat();
    world.add(&mut undated, Role::User, "I'm a midwife", |seen| {
        (seen.messages[0].at, seen.messages[0].origin) = (None, Origin::Loaded)
    });
    let deleted = world.tell("I have two dogs");
    world.change(&deleted, Change::Deleted);
    world
}

const EXPECTED: [&str; 5] = [
    "caching the price list in Redis",
    "My daughter plays the viola",
    "I still live in Bergen",
    "I drive an old Volvo",
    "I'm a midwife",
];

#[test]
fn any_order_and_any_doubling_of_events_gives_the_same_memories() {
    let model = model();
    let mut original = busy_life(&model);
    assert_eq!(original.memories(), EXPECTED);
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut events = [original.events.clone(), random.choose_multiple(original.events.clone(), 6)].concat();
        random.shuffle(&mut events);
        let mut world = World::new(&model);
        (world.now, world.ids) = (original.now, original.ids);
        for event in events {
            world.take_in(event);
            if random.u8(..8) == 0 {
                world.restart();
            }
        }
        assert_eq!(world.list_in(ORG, ""), original.list_in(ORG, ""), "seed {seed}");
        assert_eq!(world.block("what city do I live in"), original.block("what city do I live in"), "seed {seed}");
    }
}

#[test]
fn a_restart_and_reopened_chats_embed_and_write_nothing() {
    let model = model();
    let mut world = busy_life(&model);
    let (calls, disk) = (model.calls.get(), world.local.disk.clone());
    world.restart();
    world.wait(1000);
    world.events.clone().into_iter().for_each(|event| world.take_in(event));
    assert_eq!(world.memories(), EXPECTED);
    assert_eq!(model.calls.get(), calls);
    assert!(world.local.disk == disk);
}

#[test]
fn a_turn_that_was_stored_but_not_yet_read_is_read_when_it_is_offered_again() {
    let model = model();
    let event = World::knowing(&model, &["I live in Bergen"]).events.remove(0);
    let mut world = World::new(&model);
    assert!(matches!(world.run(Command::Capture(event.clone())), Answer::Capture(unread) if unread.len() == 1));
    world.restart();
    world.take_in(event);
    assert_eq!(world.memories(), ["I live in Bergen"]);
}

#[test]
fn memories_are_rebuilt_from_messages_with_the_same_ids_and_the_users_own_untouched() {
    let model = model();
    let mut world = busy_life(&model);
    world.pin("Volvo");
    let pinned = (Table::Memories, world.id_of("Volvo"));
    let (listed, record) = (world.list_in(ORG, ""), world.local.disk.0[&pinned].clone());
    world.rebuild();
    assert_eq!(world.list_in(ORG, ""), listed);
    assert_eq!(world.local.disk.0[&pinned], record);
}

#[test]
fn listing_deleting_and_capturing_need_no_model() {
    let model = model();
    let mut world = busy_life(&model);
    let list = Command::List { org: ORG.into(), query: " ".into(), limit: 10 };
    for command in
        [list, Command::Delete { id: world.id_of("Volvo") }, Command::Capture(world.events[0].clone()), Command::Upkeep]
    {
        assert!(!world.local.store.needs_model(&command));
        world.run(command);
    }
}
