use claude_mem_site::api::Draft;

use crate::support::*;

fn drafted(tab: &Tab, text: &str, rewording: bool) -> Option<RecallRequest> {
    claude_mem_site::draft(&tab.state, &Draft { page: tab.context.page.clone(), text: text.into(), rewording })
}

fn signed_in(path: &str) -> Tab {
    let mut tab = Tab::at(path);
    tab.context.page.org_cookie = Some("org-2".into());
    tab
}

#[test]
fn the_page_gives_the_chat_and_the_place() {
    for (path, chat, place) in [
        ("/", None, Place::NoProject),
        ("/new?q=x", None, Place::NoProject),
        ("/project/p1", None, project("p1")),
        ("/chat/c1", Some(CHAT.into()), Place::Unknown),
    ] {
        let recall = RecallRequest { org: "org-2".into(), chat, place, parent: Parent::Unknown, text: "Hi".into() };
        assert_eq!(drafted(&signed_in(path), "Hi", false), Some(recall));
    }
    assert_eq!(drafted(&signed_in("/chat/c1"), "Hi", true).unwrap().parent, Parent::Root);
}

#[test]
fn the_organisation_is_the_chats_then_the_cookies_then_the_last_used() {
    let mut tab = signed_in("/chat/c1");
    tab.fetch(rest::get(), 200, rest::chat(&[], json!({"project_uuid": "p1"})));
    let recall = drafted(&tab, "Hi", false).unwrap();
    assert_eq!((recall.org.as_str(), recall.place), (ORG, project("p1")));
    tab.go("/new");
    assert_eq!(drafted(&tab, "Hi", false).unwrap().org, "org-2");
    tab.context.page.org_cookie = Some("not an id".into());
    assert_eq!(drafted(&tab, "Hi", false).unwrap().org, ORG);
    assert_eq!(drafted(&Tab::at("/new"), "Hi", false), None);
}

#[test]
fn nothing_is_prepared_where_no_memory_may_go() {
    for path in ["/new?incognito", "/chat/c1?incognito=true", "/code", "/cowork/x", "/settings", "/chat/c%201"] {
        assert_eq!(drafted(&signed_in(path), "Hi", false), None);
    }
    for text in [" \n", BLOCK] {
        assert_eq!(drafted(&signed_in("/new"), text, false), None);
    }
    let mut tab = signed_in("/chat/c1");
    tab.context.page.incognito_note = Some(r#"{"uuid":"c1"}"#.into());
    assert_eq!(drafted(&tab, "Hi", false), None);
    tab.request(rest::get());
    tab.context.page.incognito_note = None;
    assert_eq!(drafted(&tab, "Hi", false), None);
}
