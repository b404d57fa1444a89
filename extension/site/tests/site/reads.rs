use crate::support::rest::{chat, get, merged, message, one_turn};
use crate::support::*;

fn loaded(body: impl AsRef<[u8]>) -> Tab {
    let mut tab = Tab::at("/recents");
    tab.fetch(get(), 200, body);
    tab
}

#[test]
fn a_read_gives_every_branch_with_parents_first() {
    let messages = [message("a1", "u1", "B"), message("u1", ROOT, "A"), message("u2", ROOT, "C")];
    let tab = loaded(chat(&messages, json!({"project_uuid": "p1"})));
    assert_eq!((tab.texts(), tab.leaves(), &tab.seen()[0].place), (vec!["A", "B", "C"], vec!["u2"], &project("p1")));
    let (id, text, at) = ("u2".into(), "C".into(), Some(1_798_880_400_250));
    let expected = SeenMessage { id, parent: Parent::Root, role: Role::User, text, at, origin: Origin::Loaded };
    assert_eq!((tab.message("u2"), tab.events[0].0), (&expected, false));
}

#[test]
fn only_a_speakers_own_prose_is_read() {
    let injected = json!({"type": "injected_prompt_block", "prompt": "Claude's memory", "text": "Claude's memory"});
    let messages = [
        json!({"content": [injected, {"type": "text", "text": format!("{BLOCK}Mine")}], "attachments": [{"extracted_content": "x"}]}),
        json!({"content": [{"type": "tool_use", "input": {}}, {"type": "thinking", "thinking": "x"}], "text": "placeholder"}),
        json!({"content": [], "text": "Old form", "created_at": 5}),
        json!({"content": null, "text": null}),
        json!({"sender": "system"}),
    ];
    let messages = messages.into_iter().zip(0..).map(|(extra, n)| merged(message(&format!("u{n}"), ROOT, "x"), extra));
    let tab = loaded(chat(&messages.collect::<Vec<_>>(), json!({})));
    assert_eq!((tab.texts(), tab.messages().len()), (vec!["Mine", "Old form"], 5));
    assert_eq!(tab.seen()[0].place, Place::NoProject);
}

#[test]
fn half_a_character_or_a_cycle_of_parents_does_not_spoil_a_chat() {
    let body =
        chat(&[message("u1", "a1", "HALF"), message("a1", "u1", "Fine")], json!({})).replace("HALF", "Cut \\ud83d");
    let tab = loaded(body);
    assert!(tab.message("u1").text.starts_with("Cut ") && tab.messages().len() == 2);
}

#[test]
fn a_second_read_tells_only_what_changed() {
    let mut tab = loaded(chat(&one_turn(), json!({})));
    tab.events.clear();
    tab.fetch(get(), 200, chat(&[&one_turn()[..], &[message("u2", "a1", "More")]].concat(), json!({})));
    assert_eq!((tab.texts(), tab.leaves()), (vec!["More"], vec!["u2"]));
}

#[test]
fn a_stale_read_does_not_withdraw_the_latest_turn() {
    let mut tab = Tab::in_chat();
    tab.fetch(rest::follow_up(2, "More", "a1"), 200, rest::reply(2, "Sage."));
    tab.fetch(get(), 200, chat(&one_turn(), json!({})));
    assert_eq!(tab.leaves(), ["a2"]);
    tab.context.at += 120_000;
    tab.fetch(get(), 200, chat(&one_turn(), json!({})));
    assert_eq!(tab.leaves(), ["a2", "a1"]);
}

#[test]
fn the_rpc_reads_give_history() {
    let whole = [rpc::number(1, 1), rpc::nested(2, &[rpc::conversation("a1", &[]), rpc::one_turn()])].concat();
    let page = [rpc::text(1, rpc::one_turn()), rpc::text(2, "cursor"), rpc::number(3, 1)].concat();
    for (method, body, leaves) in [("ReadConversation", whole, vec!["a1"]), ("ReadConversationHistory", page, vec![])] {
        let mut tab = Tab::in_chat();
        tab.fetch(rpc::call(method, rpc::text(1, CHAT)), 200, body);
        assert_eq!((tab.texts(), tab.leaves()), (vec!["Plan a garden", "Start with thyme."], leaves));
        assert!(!tab.events[0].0);
    }
}

#[test]
fn a_failed_read_is_silent_and_an_unreadable_one_is_not() {
    let mut tab = Tab::in_chat();
    for status in [401, 403, 404, 410, 429] {
        tab.fetch(get(), status, "<html>");
    }
    let aborted = tab.request(get());
    tab.end(aborted);
    assert_eq!((tab.events.len(), tab.notice), (0, None));
    for body in ["<html>", "{}", r#"{"chat_messages":[{"id":1}]}"#, &chat(&one_turn(), json!({"uuid": "c2"}))] {
        let tab = loaded(body);
        assert_eq!((tab.events.len(), tab.notice), (0, Some(SiteNotice::Unreadable)));
    }
}

#[test]
fn a_list_gives_no_events_but_shows_that_a_chat_was_moved() {
    let rows = json!([{"uuid": CHAT, "project_uuid": "p1"}, {"uuid": "c2"}]);
    for (path, body) in [("", rows.clone()), ("_v2?limit=30", json!({"data": rows, "has_more": false}))] {
        let mut tab = loaded(chat(&one_turn(), json!({})));
        tab.fetch(rest::call("GET", path, ""), 200, body.to_string());
        tab.submit("More").request(rest::follow_up(2, "More", "a1"));
        assert_eq!((tab.events.len(), &tab.recall().unwrap().place), (1, &project("p1")));
    }
}
