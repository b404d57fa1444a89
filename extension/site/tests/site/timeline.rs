use crate::support::rpc::*;
use crate::support::*;

fn watching() -> (Tab, u32) {
    let mut tab = Tab::in_chat();
    let id = tab.open(stream(CHAT));
    (tab, id)
}

/// The second turn of a chat, with its reply begun.
fn mid_turn() -> (Tab, u32) {
    let (mut tab, id) = watching();
    tab.chunk(id, snapshot(&[conversation("a1", &[]), one_turn()]));
    tab.events.clear();
    tab.submit("More").fetch(send(2, "More", &[]), 200, "");
    tab.chunk(id, update(&[conversation("a1", &[number(3, 2)]), said("u2", "a1", &format!("{BLOCK}More"))]));
    tab.chunk(id, [update(&[conversation("a2", &[]), begun("a2", "u2", "")]), append("a2", "Add ")].concat());
    (tab, id)
}

pub fn busy_timeline() -> Bytes {
    [
        snapshot(&[conversation("a1", &[]), one_turn()]),
        event(6, &[]),
        update(&[said("u2", "a1", "More"), begun("a2", "u2", ""), group("t", "a2", 0, 2), content("t", false, "")]),
        append("t", "Thinking"),
        event(4, &[number(1, 1)]),
        frame(1, &gzip(&append("a2", "Så ")[5..])),
        update(&[conversation("a2", &[number(3, 3)])]),
        append("a2", "百里香"),
        event(77, &[text(1, "novelty")]),
        update(&[complete("a2", "u2"), conversation("a2", &[number(3, 1)])]),
        frame(2, b"{}"),
    ]
    .concat()
}

#[test]
fn split_joined_and_gzip_frames_give_only_prose() {
    for size in [1, 7, usize::MAX] {
        let (mut tab, id) = watching();
        busy_timeline().chunks(size).for_each(|chunk| tab.chunk(id, chunk));
        assert_eq!((tab.texts(), tab.notice), (vec!["Plan a garden", "Start with thyme.", "More", "Så 百里香"], None));
    }
}

#[test]
fn history_and_other_devices_are_not_live_and_have_the_servers_time() {
    let (mut tab, id) = watching();
    tab.chunk(id, snapshot(&[conversation("a1", &[text(14, "p1")]), one_turn()]));
    let created = nested(9, &[number(1, 1_700_000_000), number(2, 250_000_000)]);
    tab.chunk(id, update(&[said("u2", "a1", "From my phone"), message("u2", "a1", &[created])]));
    assert!(tab.events.iter().all(|(live, _)| !live));
    assert!(tab.messages().iter().all(|message| message.origin == Origin::Loaded));
    assert_eq!((&tab.seen()[0].place, tab.leaves()), (&project("p1"), vec!["a1"]));
    assert_eq!((&tab.message("u1").parent, tab.message("u1").at), (&Parent::Root, None));
    assert_eq!(tab.message("u2").at, Some(1_700_000_000_250));
}

#[test]
fn our_own_turn_is_live_and_learns_its_parent() {
    let (mut tab, id) = mid_turn();
    assert_eq!((&tab.message("u2").parent, tab.message("u2").text.as_str()), (&after("a1"), "More"));
    assert_eq!(tab.message("a2").text, "");
    tab.chunk(id, update(&[said("a2", "u2", "Add sage.")]));
    assert_eq!((tab.message("a2").text.as_str(), tab.leaves()), ("Add sage.", vec!["a2"]));
    assert!(tab.events.iter().all(|(live, _)| *live));
    assert!(tab.events.is_sorted_by(|(_, earlier), (_, later)| earlier.at < later.at));
}

#[test]
fn a_reconnect_mid_turn_resumes_with_or_without_a_snapshot() {
    let fresh = snapshot(&[conversation("a2", &[]), one_turn(), said("u2", "a1", "More"), begun("a2", "u2", "Add ")]);
    for opening in [Vec::new(), fresh] {
        let (mut tab, id) = mid_turn();
        tab.end(id);
        tab.events.clear();
        tab.fetch(stream(CHAT), 200, [opening, append("a2", "sage."), update(&[complete("a2", "u2")])].concat());
        assert_eq!((tab.texts(), tab.events.len()), (vec!["Add sage."], 1));
    }
}

#[test]
fn nothing_is_told_twice_and_finished_text_is_not_held() {
    let mut tab = Tab::in_chat();
    for _ in 0..3 {
        tab.fetch(stream(CHAT), 200, snapshot(&[conversation("a1", &[]), one_turn()]));
    }
    tab.fetch(stream(CHAT), 200, update(&[complete("a1", "u1")]));
    assert_eq!(tab.events.len(), 1);
    assert!(!tab.state_holds("thyme") && !tab.state_holds("garden"));
}

#[test]
fn records_may_come_in_any_order() {
    let mut parts = [
        update(&[complete("a1", "u1")]),
        update(&[group("a1", "a1", 0, 1)]),
        update(&[content("a1", false, "")]),
        append("a1", "One"),
        update(&[content("a1", true, "One.")]),
        update(&[group("x", "a1", 1, 1)]),
        update(&[content("x", true, "Two.")]),
    ];
    for seed in 0..200 {
        fastrand::Rng::with_seed(seed).shuffle(&mut parts);
        let mut tab = Tab::in_chat();
        tab.fetch(stream(CHAT), 200, parts.concat());
        assert_eq!(tab.message("a1").text, "One.\n\nTwo.", "seed {seed}");
    }
}

#[test]
fn a_stopped_reply_keeps_what_came() {
    let (mut tab, id) = mid_turn();
    tab.chunk(id, update(&[message("a2", "u2", &[number(7, 10)])]));
    assert_eq!(tab.message("a2").text, "Add");
}

#[test]
fn deleted_blocks_and_tool_rows_are_left_out() {
    let (mut tab, id) = mid_turn();
    let tool_row = nested(5, &[text(1, "row"), text(2, "g-a2"), text(9, "stdout"), text(15, "Bash")]);
    tab.chunk(id, update(&[group("x", "a2", 1, 1), content("x", true, "Scrap this"), tool_row]));
    tab.chunk(id, update(&[text(12, "b-x"), complete("a2", "u2")]));
    assert_eq!(tab.message("a2").text, "Add");
}

#[test]
fn a_compaction_message_links_the_thread_and_becomes_the_leaf() {
    let (mut tab, id) = mid_turn();
    tab.chunk(id, update(&[conversation("a3", &[]), said("a2", "u2", "Add sage."), complete("a3", "a2")]));
    assert_eq!((tab.message("a3").text.as_str(), &tab.message("a3").parent), ("", &after("a2")));
    assert_eq!((tab.leaves(), tab.message("a2").text.as_str()), (vec!["a2", "a3"], "Add sage."));
}

#[test]
fn two_connections_to_one_chat_do_not_double_its_text() {
    let (mut tab, first) = mid_turn();
    let second = tab.open(stream(CHAT));
    for frame in [append("a2", "sage."), update(&[complete("a2", "u2")])] {
        tab.chunk(second, &frame);
        tab.chunk(first, &frame);
    }
    assert_eq!(tab.texts().iter().filter(|text| text.starts_with("Add")).collect::<Vec<_>>(), [&"Add sage."]);
}

#[test]
fn two_chats_at_once_stay_apart() {
    let (mut tab, first) = mid_turn();
    tab.go("/chat/c2");
    let second = tab.open(stream("c2"));
    tab.chunk(second, [snapshot(&[begun("a9", "u9", "")]), append("a9", "Other")].concat());
    tab.events.clear();
    tab.chunk(first, [append("a2", "sage."), update(&[complete("a2", "u2")])].concat());
    tab.chunk(second, update(&[complete("a9", "u9")]));
    let chats: Vec<_> = tab.events.iter().map(|(_, event)| event.chat.chat.as_str()).collect();
    assert_eq!((chats, tab.texts()), (vec!["c1", "c2"], vec!["Add sage.", "Other"]));
}

#[test]
fn a_chat_leaves_its_project_only_on_a_full_account() {
    let mut tab = Tab::at("/project/p1");
    let id = tab.open(stream(CHAT));
    tab.open(first("Plan a garden"));
    tab.chunk(id, [snapshot(&[conversation("", &[])]), update(&[conversation("a1", &[]), one_turn()])].concat());
    assert!(tab.seen().iter().all(|seen| seen.place != Place::NoProject));
    tab.chunk(id, snapshot(&[conversation("a1", &[]), one_turn()]));
    assert_eq!(tab.seen().last().unwrap().place, Place::NoProject);
}

#[test]
fn a_field_of_a_surprising_type_spoils_only_itself() {
    let (mut tab, id) = watching();
    let odd_message = message("u1", "", &[number(9, 5), text(7, "x"), text(17, "x")]);
    tab.chunk(id, [event(5, &[number(1, 1), text(2, "x"), number(3, 1)]), event(9, &[number(1, 1)])].concat());
    tab.chunk(id, snapshot(&[conversation("a1", &[number(14, 1)]), one_turn(), odd_message, number(20, 1)]));
    assert_eq!((tab.texts().len(), &tab.seen()[0].place, tab.notice), (2, &Place::Unknown, None));
}

#[test]
fn a_broken_frame_is_reported_and_the_next_is_read() {
    for broken in [frame(0, b"\x0a\x7f"), frame(1, b"not gzip"), update(&[text(3, b"\xff")])] {
        let (mut tab, id) = watching();
        tab.chunk(id, [broken, update(&[one_turn()])].concat());
        assert_eq!((tab.texts().len(), tab.notice), (2, Some(SiteNotice::Unreadable)));
    }
}

#[test]
fn a_refused_stream_is_ignored_but_one_without_framing_is_reported() {
    for (status, notice) in [(403, None), (200, Some(SiteNotice::Unreadable))] {
        let mut tab = Tab::in_chat();
        tab.fetch(stream(CHAT), status, r#"{"code":"permission_denied"}"#);
        assert_eq!((tab.events.len(), tab.notice), (0, notice));
    }
}
