use crate::support::rpc::{event, mutation, nested, number, text};
use crate::support::*;

fn after_rewritten_rpc_send() -> (Tab, u32) {
    let mut tab = Tab::in_chat();
    let stream = tab.open(rpc::stream(CHAT));
    let id = tab.submit("Hi").rewritten(rpc::send(1, "Hi", &[]));
    tab.answer(id, 200, "");
    (tab, stream)
}

fn gets_memories(tab: &mut Tab, turn: u32, prompt: &str) -> bool {
    tab.submit(prompt).fetch(rpc::send(turn, prompt, &[]), 200, "");
    tab.recall().is_some()
}

#[test]
fn after_an_http_refusal_the_next_send_goes_untouched() {
    for (request, status) in [(rest::first("Hi"), 400), (rest::first("Hi"), 413), (rpc::first("Hi"), 500)] {
        let mut tab = Tab::in_chat();
        let id = tab.submit("Hi").rewritten(request);
        tab.answer(id, status, "{}");
        assert_eq!((tab.notice.take(), tab.events.len()), (Some(SiteNotice::Refused), 0));
        assert!(!gets_memories(&mut tab, 2, "Hi again"));
        assert_eq!((tab.notice, tab.texts()), (Some(SiteNotice::Refused), vec!["Hi again"]));
        assert!(gets_memories(&mut tab, 3, "More"));
    }
}

#[test]
fn an_error_on_an_untouched_send_is_no_refusal() {
    let mut tab = Tab::in_chat();
    tab.submit("Hi").fetch(rpc::send(1, "Hi", &[]), 400, "");
    assert!(gets_memories(&mut tab, 2, "Hi") && tab.notice.is_none());
}

#[test]
fn a_first_send_that_met_a_busy_server_gets_memories_and_its_place_again() {
    for status in [401, 429, 503, 529] {
        for (first, again) in [
            (rest::first("Hi"), rest::first("Hi")),
            (rest::first("Hi"), rest::send(2, "Hi", json!({}))),
            (rpc::first("Hi"), rpc::send(2, "Hi", &[])),
        ] {
            let mut tab = Tab::at("/project/p1");
            let id = tab.submit("Hi").rewritten(first);
            tab.answer(id, status, "{}");
            tab.go("/chat/c1");
            tab.open(again);
            assert_eq!((&tab.recall().unwrap().parent, &tab.seen()[0].place), (&Parent::Root, &project("p1")));
            assert_eq!(tab.notice, None);
        }
    }
}

#[test]
fn a_refusing_acknowledgement_is_a_refusal() {
    let failure = nested(3, &[nested(1, &[text(1, "stale_parent")])]);
    for frame in [
        event(5, &[mutation(1), failure.clone()]),
        event(5, &[nested(3, &[text(2, "u1")])]),
        rpc::update(&[nested(20, &[mutation(1), failure])]),
    ] {
        let (mut tab, stream) = after_rewritten_rpc_send();
        tab.chunk(stream, &frame);
        assert_eq!(tab.notice, Some(SiteNotice::Refused));
        assert!(!gets_memories(&mut tab, 2, "Other words"));
        tab.chunk(stream, &frame);
        assert!(gets_memories(&mut tab, 3, "More"));
    }
}

#[test]
fn the_refusal_may_be_in_the_answer_itself() {
    let mut tab = Tab::in_chat();
    let id = tab.submit("Hi").rewritten(rpc::send(1, "Hi", &[]));
    tab.answer(id, 200, nested(1, &[mutation(1), nested(3, &[])]));
    assert_eq!(tab.notice, Some(SiteNotice::Refused));
}

#[test]
fn other_acknowledgements_are_no_refusal() {
    let (mut tab, stream) = after_rewritten_rpc_send();
    tab.chunk(stream, [event(5, &[mutation(1), number(2, 1)]), event(5, &[mutation(9), nested(3, &[])])].concat());
    assert!(gets_memories(&mut tab, 2, "More") && tab.notice.is_none());
}

#[test]
fn the_same_text_goes_untouched_if_its_rewrite_never_showed_up() {
    let (mut tab, _) = after_rewritten_rpc_send();
    assert!(!gets_memories(&mut tab, 2, "Hi"));
    assert_eq!(tab.notice, Some(SiteNotice::Refused));
}

#[test]
fn the_same_text_gets_memories_if_its_rewrite_showed_up_or_met_a_limit() {
    for frame in [
        rpc::update(&[rpc::said("u1", "", "Hi")]),
        event(3, &[nested(6, &[])]),
        event(5, &[mutation(1), nested(3, &[nested(1, &[nested(5, &[])])])]),
    ] {
        let (mut tab, stream) = after_rewritten_rpc_send();
        tab.chunk(stream, frame);
        assert!(gets_memories(&mut tab, 2, "Hi") && tab.notice.is_none());
    }
}
