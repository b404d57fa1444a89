use crate::support::*;

/// Goes on with the chat from an ordinary page, in every way there is.
fn assert_stays_private(mut tab: Tab) {
    tab.go("/chat/c1");
    tab.context.page.incognito_note = None;
    tab.fetch(rest::get(), 200, rest::chat(&rest::one_turn(), json!({})));
    let id = tab.open(rpc::stream(CHAT));
    tab.chunk(id, rpc::snapshot(&[rpc::conversation("a1", &[]), rpc::one_turn()]));
    tab.submit("More").fetch(rest::follow_up(2, "More", "a1"), 200, rest::reply(2, "Sage."));
    tab.fetch(rpc::action(1, rpc::nested(23, &[rpc::text(1, "a1")])), 200, "");
    tab.fetch(rest::call("DELETE", "/c1", ""), 204, "");
    assert_eq!((tab.events.len(), tab.notice), (0, Some(SiteNotice::Incognito)));
    assert!(tab.sends.iter().all(|send| send.recall.is_none()) && !tab.state_holds("garden"));
}

#[test]
fn a_send_from_an_incognito_page_is_private_for_good() {
    for path in ["/new?incognito", "/new?incognito=", "/new?a=b&incognito=true", "/chat/c1?incognito"] {
        for request in [rest::first("Hi"), rpc::first("Hi")] {
            let mut tab = Tab::at(path);
            tab.submit("Hi").fetch(request, 200, rest::reply(1, "Hello"));
            assert_stays_private(tab);
        }
    }
}

#[test]
fn the_note_makes_only_the_chat_that_it_names_private() {
    let send_with_note = |note: &str| {
        let mut tab = Tab::at("/new");
        tab.context.page.incognito_note = Some(note.into());
        tab.submit("Hi").open(rest::first("Hi"));
        tab
    };
    assert_stays_private(send_with_note(r#"{"uuid":"c1"}"#));
    assert_stays_private(send_with_note("c1"));
    assert!(send_with_note(r#"{"uuid":"c10"}"#).recall().is_some());
}

#[test]
fn any_record_that_may_say_temporary_makes_a_chat_private() {
    let temporary_chat = |flag| [rpc::conversation("a1", &[flag]), rpc::one_turn()];
    for (request, answer) in [
        (rest::first_with("Hi", json!({"is_temporary": true})), Vec::new()),
        (rest::first_with("Hi", json!({"is_temporary": "false"})), Vec::new()),
        (rpc::send(1, "Hi", &[rpc::model(), rpc::number(10, 1)]), Vec::new()),
        (rest::call("POST", "", r#"{"uuid":"c1","is_temporary":true}"#), Vec::new()),
        (rest::call("POST", "", "{}"), br#"{"uuid":"c1","is_temporary":1}"#.to_vec()),
        (rest::call("GET", "", ""), br#"[{"uuid":"c1","is_temporary":true}]"#.to_vec()),
        (rest::get(), rest::chat(&rest::one_turn(), json!({"is_temporary": true})).into_bytes()),
        (rpc::stream(CHAT), rpc::snapshot(&temporary_chat(rpc::number(12, 1)))),
        (rpc::stream(CHAT), rpc::update(&temporary_chat(rpc::text(12, "")))),
        (rpc::call("ReadConversation", rpc::text(1, CHAT)), rpc::nested(2, &temporary_chat(rpc::number(12, 1)))),
    ] {
        let mut tab = Tab::in_chat();
        tab.submit("Hi").fetch(request, 200, answer);
        assert_stays_private(tab);
    }
}

#[test]
fn a_chat_in_doubt_is_treated_as_incognito_until_there_is_evidence() {
    for path in ["/new", "/chat/c2"] {
        let mut tab = Tab::at(path);
        tab.submit("More").fetch(rest::follow_up(2, "More", "a1"), 200, rest::reply(2, "Sage."));
        tab.fetch(rpc::stream(CHAT), 200, rpc::snapshot(&[rpc::one_turn()]));
        assert_eq!((tab.recall(), tab.notice, tab.events.len()), (None, Some(SiteNotice::Incognito), 0));
        tab.fetch(rpc::stream(CHAT), 200, rpc::snapshot(&[rpc::conversation("a1", &[]), rpc::one_turn()]));
        assert_eq!(tab.texts().len(), 2);
    }
}

#[test]
fn a_read_from_an_incognito_page_is_no_evidence() {
    let mut tab = Tab::at("/new?incognito");
    tab.fetch(rest::get(), 200, rest::chat(&rest::one_turn(), json!({})));
    assert!(tab.events.is_empty());
}

#[test]
fn a_late_reply_belongs_to_its_chat_and_not_to_the_page() {
    for (from, to, texts) in [("/new", "/new?incognito", 2), ("/new?incognito", "/new", 0)] {
        let mut tab = Tab::at(from);
        tab.open(rpc::first("Plan a garden"));
        tab.go(to);
        tab.fetch(rpc::stream(CHAT), 200, rpc::snapshot(&[rpc::conversation("a1", &[]), rpc::one_turn()]));
        assert_eq!(tab.texts().len(), texts);
    }
}

#[test]
fn much_browsing_does_not_expose_a_chat() {
    let mut tab = Tab::at("/new?incognito");
    tab.open(rest::first("Hi"));
    for n in 0..200 {
        tab.go(&format!("/chat/other-{n}"));
        tab.fetch(rpc::stream(&format!("other-{n}")), 200, "");
    }
    assert_stays_private(tab);
}
