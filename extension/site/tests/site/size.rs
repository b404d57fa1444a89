//! Inputs as large as the site's largest, on which more than linear work would not finish.

use crate::support::*;

fn in_one_batch(tab: &mut Tab, id: u32, body: &[u8], chunk_size: usize) {
    tab.report(body.chunks(chunk_size).map(|chunk| Traffic::Chunk { id, bytes: base64(chunk) }).collect());
    tab.end(id);
}

#[test]
fn a_long_chat_comes_in_batches_and_leaves_a_small_state() {
    let words = "thyme ".repeat(500);
    let thread = || (1..=2500).rev().map(|n| (format!("u{n}"), format!("u{}", n - 1)));
    let messages: Vec<_> = thread().map(|(id, parent)| rest::message(&id, &parent, &words)).collect();
    let records: Vec<_> = thread().map(|(id, parent)| rpc::said(&id, &parent, &words)).collect();
    for (request, body) in [
        (rest::get(), rest::chat(&messages, json!({})).into_bytes()),
        (rpc::stream(CHAT), rpc::snapshot(&[rpc::conversation("u1", &[]), records.concat()])),
    ] {
        let mut tab = Tab::in_chat();
        let id = tab.open(request);
        in_one_batch(&mut tab, id, &body, 1000);
        assert!(tab.seen().iter().all(|seen| seen.messages.len() == 50));
        assert!(tab.messages().iter().map(|message| message.id.clone()).eq(thread().rev().map(|(id, _)| id)));
        assert_eq!((tab.leaves().len(), &tab.seen()[0].place), (1, &Place::NoProject));
        assert!(tab.state.len() < 70_000, "{}", tab.state.len());
    }
}

#[test]
fn a_huge_prompt_is_kept_whole_and_recalled_by_its_ends() {
    let prompt = format!("Start {} end?", "blåbær ".repeat(120_000));
    let mut tab = Tab::at("/new");
    tab.submit(&prompt).open(gzipped(rest::first(&prompt)));
    let query = &tab.recall().unwrap().text;
    assert!(query.starts_with("Start") && query.ends_with("end?") && query.chars().count() == 8001);
    assert!(tab.texts() == [&prompt] && tab.state.len() < 1000);
}

#[test]
fn a_long_reply_may_come_in_thousands_of_chunks() {
    let words = "thyme ".repeat(20_000);
    for deltas in [rest::delta(0, "thyme ").repeat(20_000), rest::delta(0, &words)] {
        let mut tab = Tab::at("/new");
        let id = tab.open(rest::first("Hi"));
        in_one_batch(&mut tab, id, deltas.as_bytes(), 40);
        assert!(tab.message("a1").text == words.trim());
    }
}

#[test]
fn oversized_bodies_are_dropped_with_a_notice() {
    let mut tab = Tab::in_chat();
    let bomb = [gzip(br#"{"prompt":"Hi"}"#), gzip(&vec![b' '; 1 << 20]).repeat(65)].concat();
    tab.request(PageRequest { content_encoding: Some("gzip".into()), ..rest::call("POST", "/c1/completion", bomb) });
    assert_eq!(tab.notice, Some(SiteNotice::Unrecognised));

    let id = tab.open(rest::get());
    tab.report(vec![Traffic::Chunk { id, bytes: base64(vec![b' '; 1 << 20]) }; 65]);
    assert!(tab.notice == Some(SiteNotice::Unreadable) && tab.state.len() < 1000);
}

#[test]
fn exchanges_that_never_end_do_not_pile_up() {
    let mut tab = Tab::at("/recents");
    for n in 0..500 {
        let id = tab.open(rpc::stream(&format!("chat-{n}")));
        tab.chunk(id, rpc::append("a1", "thyme"));
    }
    assert!(tab.state.len() < 6000, "{}", tab.state.len());
}
