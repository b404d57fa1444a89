use crate::support::*;

#[test]
fn a_first_send_is_offered_memories_at_once_and_captured_on_its_response() {
    let second_spelling = PageRequest { url: rest::first("").url + "2?beta=1", ..rest::first("Hi there") };
    let plain = [rest::first("Hi there"), second_spelling, rpc::first("Hi there")];
    for request in plain.clone().into_iter().chain(plain.map(gzipped)) {
        let mut tab = Tab::at("/new");
        let id = tab.submit("Hi there").request(request);
        let (chat, text) = (Some(CHAT.into()), "Hi there".into());
        let recall = RecallRequest { org: ORG.into(), chat, place: Place::NoProject, parent: Parent::Root, text };
        assert_eq!((tab.recall(), tab.sends[0].id, tab.org.as_deref()), (Some(&recall), id, Some(ORG)));
        assert!(tab.events.is_empty());

        tab.respond(id, 200);
        let at = Some(tab.context.at);
        let message = |id: &str, parent, role, text: &str, origin| SeenMessage {
            id: id.into(),
            parent,
            role,
            text: text.into(),
            at,
            origin,
        };
        let messages = vec![
            message("u1", Parent::Root, Role::User, "Hi there", Origin::Typed),
            message("a1", after("u1"), Role::Assistant, "", Origin::Loaded),
        ];
        tab.end(id);
        assert_eq!(tab.seen(), [&Seen { place: Place::NoProject, messages, leaf: Some("a1".into()), given: None }]);
        assert!(tab.events[0].0);
        assert_eq!(tab.notice, None);
    }
}

#[test]
fn a_minimal_rpc_send_written_byte_by_byte_is_read() {
    let mut tab = Tab::in_chat();
    tab.submit("Hi").open(rpc::call("PerformAction", b"\x0a\x04\x12\x02c1\x12\x0c\x0a\x02u1\x12\x02a1\x1a\x02Hi"));
    assert_eq!(tab.texts(), ["Hi"]);
    assert_eq!(tab.message("u1").parent, Parent::Unknown);
    assert_eq!((&tab.recall().unwrap().parent, &tab.recall().unwrap().place), (&Parent::Unknown, &Place::Unknown));
}

#[test]
fn a_rewritten_send_records_what_it_was_given() {
    let mut tab = Tab::at("/new");
    let id = tab.submit("Hi").rewritten(rest::first("Hi"));
    tab.respond(id, 200);
    let given = tab.seen()[0].given.clone().unwrap();
    assert_eq!((given.message.as_str(), given.receipt), ("u1", receipt()));
}

#[test]
fn an_aborted_send_is_captured_and_a_failed_one_is_not() {
    for request in [rest::first("Hi"), rpc::first("Hi")] {
        let mut tab = Tab::at("/new");
        tab.fetch(request.clone(), 500, "{}");
        assert!(tab.events.is_empty());
        let id = tab.request(request);
        tab.end(id);
        assert_eq!(tab.texts(), ["Hi"]);
    }
}

#[test]
fn a_send_without_ids_takes_them_from_the_reply() {
    let mut tab = Tab::in_chat();
    let id = tab.open(rest::call("POST", "/c1/completion", r#"{"prompt":"Hi","parent_message_uuid":"a0"}"#));
    tab.chunk(id, rest::start("u7", "a7"));
    assert_eq!((tab.message("u7").text.as_str(), &tab.message("u7").parent), ("Hi", &after("a0")));
    assert_eq!(tab.leaves(), ["a7"]);
}

#[test]
fn a_send_that_nobody_names_still_keeps_its_text() {
    let mut tab = Tab::in_chat();
    tab.fetch(rest::call("POST", "/c1/completion", r#"{"prompt":"Hi"}"#), 200, "<html>");
    assert_eq!((tab.texts(), tab.notice), (vec!["Hi"], Some(SiteNotice::Unreadable)));
}

#[test]
fn other_actions_and_unknown_paths_come_to_nothing() {
    let intended = rpc::nested(1, &[rpc::text(1, "u1"), rpc::text(3, "Hi"), rpc::model()]);
    let actions = [3, 6, 15, 27, 37].map(|arm| rpc::action(1, rpc::text(arm, &intended)));
    let others = [
        rest::call("POST", "/c1/title", r#"{"message_content":"Hi"}"#),
        rest::call("POST", "/c1/stop_response", "{}"),
        rest::call("PUT", "/c1", r#"{"name":"Herbs"}"#),
        rest::call("POST", "/c1/converse", r#"{"prompt":"Hi"}"#),
        rest::call("POST", "/c%201/completion", r#"{"prompt":"Hi"}"#),
        rpc::call("ReportViewing", rpc::text(1, CHAT)),
        PageRequest { url: rpc::first("").url.replace("v1alpha", "v2"), ..rpc::first("Hi") },
    ];
    let mut tab = Tab::in_chat();
    for request in actions.into_iter().chain(others) {
        tab.submit("Hi").fetch(request, 200, "");
    }
    assert!(tab.sends.is_empty() && tab.events.is_empty() && tab.notice.is_none());
}

#[test]
fn an_unreadable_send_is_reported_without_a_recall() {
    for request in [
        rest::call("POST", "/c1/completion", b"{\"prompt\":\"\xff\"}"),
        rest::call("POST", "/c1/completion", r#"{"prompt":"#),
        rest::call("POST", "/c1/completion", r#"{"message":"Hi"}"#),
        PageRequest { content_encoding: Some("gzip".into()), ..rest::first("Hi") },
        PageRequest { content_encoding: Some("br".into()), ..rest::first("Hi") },
        PageRequest { content_encoding: None, ..gzipped(rest::first("Hi")) },
        PageRequest { body: "not base64".into(), ..rest::first("Hi") },
        rpc::call("PerformAction", b"\x12\x7f"),
        rpc::send(1, "", &[rpc::text(3, b"\xff")]),
        rpc::send(1, "Hi", &[rpc::text(1, "../u1")]),
        PageRequest { org_header: None, ..rpc::first("Hi") },
    ] {
        let mut tab = Tab::in_chat();
        tab.submit("Hi").fetch(request, 200, "");
        assert_eq!((tab.recall(), tab.notice, tab.events.len()), (None, Some(SiteNotice::Unrecognised), 0));
    }
}

#[test]
fn a_retry_is_a_new_reply_and_no_send() {
    let body = json!({"parent_message_uuid": "u1", "turn_message_uuids": {"assistant_message_uuid": "a2"}});
    for (request, answer) in [
        (rest::call("POST", "/c1/retry_completion", body.to_string()), String::new()),
        (rest::call("POST", "/c1/retry_completion", r#"{"prompt":""}"#), rest::start("u1", "a2")),
        (rpc::send(2, "", &[rpc::text(5, "u1"), rpc::number(6, 2)]), String::new()),
    ] {
        let mut tab = Tab::in_chat();
        tab.fetch(request, 200, answer);
        assert!(tab.sends.is_empty());
        assert_eq!((tab.messages().len(), &tab.message("a2").parent, tab.leaves()), (1, &after("u1"), vec!["a2"]));
    }
}

#[test]
fn an_edit_names_what_it_follows() {
    for (request, parent) in [
        (rest::follow_up(2, "Hi", ROOT), Parent::Root),
        (rest::follow_up(2, "Hi", "a1"), after("a1")),
        (rpc::send(2, "Hi", &[rpc::text(5, "")]), Parent::Root),
        (rpc::send(2, "Hi", &[rpc::text(5, "a1"), rpc::nested(4, &[rpc::text(2, "plot.png")])]), after("a1")),
    ] {
        let mut tab = Tab::in_chat();
        tab.submit("Hi").open(request);
        assert_eq!((&tab.recall().unwrap().parent, &tab.message("u2").parent), (&parent, &parent));
        assert_eq!(tab.seen()[0].place, Place::Unknown);
    }
}

#[test]
fn attachments_and_blocks_are_not_the_users_words_and_get_no_memories() {
    let pasted = json!({"attachments": [{"file_name": "plot.txt", "extracted_content": "4 m by 2 m"}]});
    let with_block = format!("{BLOCK}Hi");
    for (request, submitted, kept) in [
        (rest::send(1, " ", pasted), " ", " "),
        (rpc::send(1, "", &[rpc::nested(15, &[rpc::text(4, "4 m by 2 m")])]), "", ""),
        (rest::follow_up(1, &with_block, ROOT), &with_block, "Hi"),
        (rpc::send(1, &with_block, &[]), &with_block, "Hi"),
        (rest::send(1, "Hi", json!({"attachments": [{"file_name": "claude-mem.txt"}]})), "Hi", "Hi"),
        (rpc::send(1, "Hi", &[rpc::nested(15, &[rpc::text(1, "claude-mem.txt")])]), "Hi", "Hi"),
        (rpc::send(1, "Hi", &[rpc::nested(4, &[rpc::text(2, "claude-mem.txt")])]), "Hi", "Hi"),
    ] {
        let mut tab = Tab::in_chat();
        tab.submit(submitted).open(request);
        assert_eq!((tab.recall(), tab.notice, tab.message("u1").text.as_str()), (None, None, kept));
    }
}

#[test]
fn what_markdown_adds_does_not_spoil_the_match() {
    for (submitted, sent) in [
        ("a\nb\nc", "1. a\n2. b\n3. c"),
        ("fix\nx = 1", "fix\n\n```typescript\nx = 1\n```"),
        ("see docs", "see [docs](https://example.com/a/very/long/path_(one))"),
        ("a_b < c", "**a\\_b** &lt; c"),
        ("我住在卑尔根", "我住在卑尔根"),
        ("👋", "👋"),
    ] {
        let mut tab = Tab::at("/new");
        tab.submit(submitted).open(rest::first(sent));
        assert_eq!(tab.recall().unwrap().text, submitted);
        assert_eq!((tab.message("u1").text.as_str(), tab.message("u1").origin), (sent, Origin::Typed));
    }
}

#[test]
fn words_that_the_user_did_not_submit_get_no_recall() {
    for submitted in [None, Some(""), Some("?"), Some("what"), Some("what is the weather like today")] {
        let mut tab = Tab::at("/new");
        tab.context.submitted = submitted.map(Into::into);
        tab.open(rest::first("what is my home address"));
        assert_eq!((tab.recall(), tab.notice), (None, Some(SiteNotice::Unverified)));
        assert_eq!(tab.message("u1").origin, Origin::Loaded);
    }
}

#[test]
fn a_first_send_finds_its_project() {
    for (path, request, place) in [
        ("/new", rest::first_with("Hi", json!({"project_uuid": "p1"})), project("p1")),
        ("/new", rpc::send(1, "Hi", &[rpc::model(), rpc::text(9, "p1")]), project("p1")),
        ("/project/p1", rest::first("Hi"), project("p1")),
        ("/project/p1", rpc::first("Hi"), project("p1")),
        ("/new", rest::first_with("Hi", json!({"project_uuid": "p 1"})), Place::Unknown),
        ("/new", rpc::send(1, "Hi", &[rpc::model(), rpc::number(9, 1)]), Place::Unknown),
    ] {
        let mut tab = Tab::at(path);
        tab.submit("Hi").open(request);
        assert_eq!((&tab.recall().unwrap().place, &tab.seen()[0].place), (&place, &place));
        tab.go("/chat/c1");
        tab.submit("More").open(rpc::send(2, "More", &[]));
        assert_eq!((&tab.recall().unwrap().place, &tab.recall().unwrap().parent), (&place, &Parent::Unknown));
    }
}

#[test]
fn a_chat_may_be_created_before_its_first_send() {
    for (creation, place) in [
        (json!({"uuid": CHAT, "name": ""}), Place::NoProject),
        (json!({"uuid": CHAT, "project_uuid": "p1"}), project("p1")),
        (json!({"project_uuid": "p1"}), project("p1")),
    ] {
        let mut tab = Tab::at("/new");
        tab.fetch(rest::call("POST", "", creation.to_string()), 201, r#"{"uuid":"c1"}"#);
        tab.submit("Hi").open(rest::follow_up(1, "Hi", ROOT));
        assert_eq!((&tab.recall().unwrap().place, &tab.seen()[0].place), (&place, &place));
    }
}

#[test]
fn naming_a_model_does_not_make_a_send_the_first_of_a_chat_with_history() {
    let mut tab = Tab::in_chat();
    let stream = tab.open(rpc::stream(CHAT));
    tab.chunk(stream, rpc::snapshot(&[rpc::conversation("a1", &[rpc::text(14, "p1")]), rpc::one_turn()]));
    tab.submit("More").request(rpc::send(2, "More", &[rpc::model()]));
    assert_eq!((&tab.recall().unwrap().place, &tab.recall().unwrap().parent), (&project("p1"), &Parent::Unknown));
}

#[test]
fn other_products_are_left_alone() {
    let mut tab = Tab::at("/cowork/new");
    tab.submit("Hi").fetch(rpc::first("Hi"), 200, "");
    assert_eq!((tab.recall(), tab.notice, tab.events.len()), (None, None, 0));
}
