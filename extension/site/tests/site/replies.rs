use crate::support::rest::{delta, event, open_block, start, stop};
use crate::support::*;

fn replied(body: &str) -> Tab {
    let mut tab = Tab::at("/new");
    tab.submit("Hi").fetch(rest::first("Hi"), 200, body);
    tab
}

pub fn busy_reply() -> String {
    let other_delta = |index, delta| event(json!({"type": "content_block_delta", "index": index, "delta": delta}));
    [
        event(json!({"type": "ping"})),
        event(json!({"type": "conversation_ready"})),
        start("u1", "a1"),
        open_block(0, "thinking"),
        other_delta(0, json!({"type": "thinking_delta", "thinking": "Hmm"})),
        other_delta(0, json!({"type": "thinking_summary_delta", "summary": {"summary": "Pondering"}})),
        open_block(1, "text"),
        delta(1, "Så "),
        ": a comment\n\nevent: novelty\ndata: not json\n\n".into(),
        other_delta(1, json!({"type": "citation_start_delta", "citation": {"title": "Herbs"}})),
        delta(1, "百里香 🌿"),
        event(json!({"type": "content_block_stop", "index": 1})),
        open_block(2, "tool_use"),
        other_delta(2, json!({"type": "input_json_delta", "partial_json": "{\"content\":\"an artifact\"}"})),
        open_block(3, "tool_result"),
        delta(3, "tool output"),
        open_block(4, "text"),
        delta(4, "Done."),
        event(json!({"type": "message_delta", "delta": {"stop_reason": "end_turn"}})),
        event(json!({"type": "message_limit", "message_limit": {"type": "within_limit"}})),
        stop(),
    ]
    .concat()
}

#[test]
fn only_prose_is_kept_whatever_the_line_ends_and_cuts() {
    for line_end in ["\n", "\r\n", "\r"] {
        let mut tab = Tab::at("/new");
        let id = tab.submit("Hi").open(rest::first("Hi"));
        busy_reply().replace('\n', line_end).bytes().for_each(|byte| tab.chunk(id, [byte]));
        assert_eq!((tab.texts(), tab.notice), (vec!["Hi", "Så 百里香 🌿\n\nDone."], None));
        tab.end(id);
        assert_eq!((tab.events.len(), tab.events[1].0, &tab.message("a1").parent), (2, true, &after("u1")));
    }
}

#[test]
fn a_reply_that_is_cut_short_keeps_what_came() {
    let error = event(json!({"type": "error", "error": {"type": "overloaded_error"}}));
    for ending in ["", "event: content_block_delta\ndata: {\"type\":\"cont", &error] {
        let tab = replied(&[&start("u1", "a1"), &open_block(0, "text"), &delta(0, "Start with"), ending].concat());
        assert_eq!((tab.texts(), tab.notice), (vec!["Hi", "Start with"], None));
    }
}

#[test]
fn inline_artifacts_and_thinking_are_left_out() {
    let text =
        "<antThinking>Hmm</antThinking>Here.<antArtifact id=\"x\">code</antArtifact> Enjoy.<antArtifact id=\"y\">cut";
    assert_eq!(replied(&rest::reply(1, text)).texts(), ["Hi", "Here. Enjoy."]);
}

#[test]
fn an_unreadable_reply_is_reported_and_costs_nothing_else() {
    for body in ["<html>Just a moment</html>", "event: novelty\ndata: {}\n\n"] {
        let tab = replied(body);
        assert_eq!((tab.texts(), tab.notice), (vec!["Hi"], Some(SiteNotice::Unreadable)));
    }
    let tab = replied(&[&delta(0, "Do"), "event: content_block_delta\ndata: {oops\n\n", &delta(0, " eat it")].concat());
    assert_eq!((tab.texts(), tab.notice), (vec!["Hi", "Do"], Some(SiteNotice::Unreadable)));
}

#[test]
fn a_reply_stopped_before_it_began_is_no_error() {
    let tab = replied("");
    assert_eq!((tab.events.len(), tab.notice), (1, None));
}
