//! Four codebases and no projects.

use crate::world::{Counting, World, model};

const CODEBASES: [(&str, &str); 4] =
    [("billing-api", "CockroachDB"), ("search-svc", "MongoDB"), ("quillport", "SQLite"), ("fernbot", "DynamoDB")];

fn developer(model: &Counting) -> World<'_> {
    let mut world = World::new(model);
    for (name, database) in CODEBASES {
        let mut chat = world.chat();
        world.turn(&mut chat, &format!("I'm working in the {name} repo today, where should config go?"), "In a file.");
        world.turn(&mut chat, &format!("we use {database} as the database"), "Noted.");
    }
    world
}

fn databases(block: &str) -> Vec<&'static str> {
    CODEBASES.iter().map(|(_, database)| *database).filter(|database| block.contains(database)).collect()
}

#[test]
fn a_request_that_names_one_gets_its_facts_under_its_name_and_no_others() {
    let model = model();
    let mut world = developer(&model);
    for (name, database) in CODEBASES {
        let block = world.block(&format!("write a database backup script for {name}"));
        assert_eq!(databases(&block), [database]);
        assert!(block.contains(&format!("{name}] we use {database}")), "{block}");
    }
}

#[test]
fn a_bare_stack_trace_names_it_in_a_path() {
    let model = model();
    let trace = "Traceback (most recent call last):\n  File \"/srv/quillport/jobs/sync.py\", line 41, in flush\n    cursor.execute(statement, rows)\n  \
        File \"/srv/quillport/store/pool.py\", line 17, in execute\n    return self.inner.execute(*args)\nOperationalError: database is locked";
    assert_eq!(databases(&developer(&model).block(trace)), ["SQLite"]);
}

#[test]
fn a_later_message_is_about_the_one_that_its_chat_named() {
    let model = model();
    let mut world = developer(&model);
    let mut chat = world.chat();
    world.add(&mut chat, claude_mem_core::event::Role::User, "some questions on fernbot coming up", |_| {});
    let block = world.recall_in(&chat, "how should I back up our database?").unwrap();
    assert_eq!(databases(&block.text), ["DynamoDB"]);
}

#[test]
fn a_change_in_one_replaces_nothing_in_another() {
    let model = model();
    let mut world = developer(&model);
    world.tell("we switched the database of billing-api to Postgres");
    assert_eq!(databases(&world.memories().join("\n")), ["MongoDB", "SQLite", "DynamoDB"]);
}
