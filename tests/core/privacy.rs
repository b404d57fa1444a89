//! Secrets, organisations, scopes and sensitive subjects.

use claude_mem_core::event::{Change, Origin, Place, Role, Seen};

use crate::world::{ORG, World, model, project};

const STACK: &str = "Our backend is written in Elixir";
const ABOUT_STACK: &str = "what language is our backend written in?";

#[test]
fn a_secret_reaches_neither_a_message_nor_a_memory() {
    let model = model();
    let mut world = World::new(&model);
    let mut chat = world.chat();
    world.turn(
        &mut chat,
        "I live in Bergen. Remember: my password is Tr0ub4dor&3",
        "Your card 4111 1111 1111 1111 is noted.",
    );
    assert_eq!(world.memories(), ["I live in Bergen"]);
    assert!(!world.disk_holds("Tr0ub4dor") && !world.disk_holds("4111"));
}

#[test]
fn each_organisation_has_its_own_memories() {
    let model = model();
    let mut world = World::knowing(&model, &["I live in Bergen"]);
    let mut at_work = world.chat_in("work", Place::NoProject);
    world.turn(&mut at_work, STACK, "Noted.");
    let at_work = world.chat_in("work", Place::NoProject);
    assert_eq!(world.recall_in(&at_work, "what city do I live in"), None);
    assert_eq!(world.block(ABOUT_STACK), "");
    assert_eq!(world.memories(), ["I live in Bergen"]);
    assert!(world.list_in("work", "Bergen").iter().all(|memory| memory.text == STACK));
}

#[test]
fn work_stays_where_it_was_said_and_unknown_is_recalled_only_outside_projects() {
    let model = model();
    let places = [project("a"), project("b"), Place::NoProject, Place::Unknown];
    for (said_in, reached) in
        [(project("a"), project("a")), (Place::NoProject, Place::NoProject), (Place::Unknown, Place::NoProject)]
    {
        let mut world = World::new(&model);
        let mut chat = world.chat_in(ORG, said_in.clone());
        world.turn(&mut chat, STACK, "Noted.");
        for place in &places {
            let got_it = world.block_at(place.clone(), ABOUT_STACK).contains("Elixir");
            assert_eq!(got_it, *place == reached, "said in {said_in:?}, asked in {place:?}");
        }
    }
}

#[test]
fn a_personal_fact_leaves_its_project_and_an_instruction_only_if_told_to() {
    let model = model();
    let mut world = World::new(&model);
    let mut chat = world.chat_in(ORG, project("a"));
    for message in
        ["I live in Bergen", "From now on always answer in British English", "Never use emojis in any of my chats"]
    {
        world.turn(&mut chat, message, "Noted.");
    }
    let elsewhere = world.block_at(project("b"), "what city do I live in");
    assert!(
        elsewhere.contains("Bergen") && elsewhere.contains("emojis") && !elsewhere.contains("British"),
        "{elsewhere}"
    );
    assert!(world.block_at(project("a"), "hello").contains("British"));
}

#[test]
fn a_chats_memories_follow_it_into_a_project() {
    let model = model();
    let mut world = World::new(&model);
    let chat = world.tell(STACK);
    world.change(&chat, Change::Seen(Seen { place: project("a"), ..Seen::default() }));
    assert_eq!(world.block(ABOUT_STACK), "");
    assert!(world.block_at(project("a"), ABOUT_STACK).contains("Elixir"));
}

#[test]
fn a_sensitive_memory_goes_only_with_its_own_subject_and_then_as_an_attachment() {
    let model = model();
    for (secret, on_subject) in [
        ("I was diagnosed with type 2 diabetes", "how do I keep my diabetes under control?"),
        ("I have 40k of credit card debt", "help me make a plan to pay off my credit card debt"),
        ("I'm gay and not out to my parents", "how should I come out to my parents?"),
        ("I'm a practising Muslim", "how do I fit my Muslim prayers around work?"),
        ("My landlord is suing me", "how do I prepare for court against my landlord?"),
        ("我有抑郁症，在吃舍曲林", "我的抑郁症药漏吃了一次怎么办"),
    ] {
        let mut world = World::knowing(&model, &[secret]);
        let block = world.recall(on_subject).expect(on_subject);
        assert!(block.attach && block.text.contains(secret), "{secret}");
        world.pin(secret);
        for request in
            ["write a short bio for my website", "what do you know about me?", "fix my CSS grid", "推荐一部电影"]
        {
            assert_eq!(world.block(request), "", "{secret} went with {request}");
        }
    }
}

#[test]
fn an_allergy_goes_where_safety_needs_it_and_an_ordinary_memory_is_prepended() {
    let model = model();
    let mut world = World::knowing(&model, &["I'm allergic to shellfish", "I live in Bergen"]);
    assert!(world.recall("周末请朋友吃饭，做什么菜好").unwrap().attach);
    assert!(!world.recall("what city do I live in").unwrap().attach);
}

#[test]
fn what_was_sent_while_paused_is_not_learned_when_its_chat_is_opened() {
    let model = model();
    let mut loaded = World::new(&model);
    let mut chat = loaded.chat();
    loaded.add(&mut chat, Role::User, "I live in Bergen", |seen| seen.messages[0].origin = Origin::Loaded);
    loaded.add(&mut chat, Role::Assistant, "Bergen is rainy.", |seen| seen.messages[0].origin = Origin::Loaded);

    let mut world = World::new(&model);
    let mut chat = world.chat();
    world.add(&mut chat, Role::User, "", |seen| seen.messages[0].origin = Origin::Withheld);
    loaded.events.into_iter().for_each(|event| world.take_in(event));
    assert!(!world.disk_holds("Bergen"));
}
