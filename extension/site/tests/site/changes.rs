//! Branch switches and deletions.

use crate::support::*;

#[test]
fn a_branch_switch_counts_once_it_succeeds() {
    for request in [
        rest::call("PUT", "/c1/current_leaf_message_uuid", r#"{"current_leaf_message_uuid":"a7"}"#),
        rpc::action(1, rpc::nested(23, &[rpc::text(1, "a7")])),
    ] {
        let mut tab = Tab::in_chat();
        tab.fetch(request.clone(), 400, "");
        tab.paused = true;
        tab.fetch(request, 200, "");
        assert_eq!((tab.leaves(), tab.events[0].0, tab.sends.len()), (vec!["a7"], true, 0));
    }
}

fn delete_in_every_way(tab: &mut Tab) {
    tab.fetch(rest::call("DELETE", "/c0", ""), 404, "");
    tab.fetch(rest::call("DELETE", "/c1", ""), 204, "");
    let request = rest::call("POST", "/delete_many", r#"{"conversation_uuids":["c2","c3","c4"]}"#);
    tab.fetch(request, 200, r#"{"deleted":["c2","c3"],"failed":["c4"]}"#);
    tab.fetch(rpc::stream("c5"), 200, rpc::event(9, &[rpc::text(1, "c5")]));
}

#[test]
fn a_deletion_counts_after_a_real_click_even_while_paused() {
    for paused in [false, true] {
        let mut tab = Tab::at("/recents");
        tab.paused = paused;
        tab.click();
        delete_in_every_way(&mut tab);
        assert_eq!(tab.deleted(), ["c1", "c2", "c3", "c5"]);
    }
}

#[test]
fn a_deletion_with_nobody_at_the_keyboard_is_ignored() {
    let mut tab = Tab::at("/recents");
    delete_in_every_way(&mut tab);
    tab.click();
    tab.context.at += 120_000;
    delete_in_every_way(&mut tab);
    assert!(tab.events.is_empty());
}
