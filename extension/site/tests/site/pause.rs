use crate::support::*;

#[test]
fn a_send_made_while_paused_is_withheld_for_good() {
    for (request, answer) in
        [(rest::first("Plan a garden"), rest::reply(1, "Thyme")), (rpc::first("Plan a garden"), String::new())]
    {
        let mut tab = Tab::at("/project/p1");
        tab.paused = true;
        let id = tab.submit("Plan a garden").request(request);
        assert!(tab.recall().is_none() && !tab.state_holds("garden"));
        tab.paused = false;
        tab.answer(id, 200, answer);
        assert_eq!((tab.leaves(), &tab.seen()[0].place), (vec!["a1"], &project("p1")));

        tab.fetch(rpc::stream(CHAT), 200, rpc::snapshot(&[rpc::one_turn()]));
        tab.fetch(rest::get(), 200, rest::chat(&rest::one_turn(), json!({})));
        assert!(tab.messages().iter().all(|message| message.text.is_empty() && message.origin == Origin::Withheld));
        assert_eq!(tab.notice, None);
    }
}

#[test]
fn pausing_before_the_response_withholds_the_send() {
    let mut tab = Tab::at("/new");
    let id = tab.request(rest::first("Hi"));
    tab.paused = true;
    tab.answer(id, 200, rest::reply(1, "Hello"));
    assert_eq!((tab.texts().len(), tab.message("u1").origin), (0, Origin::Withheld));
}

#[test]
fn replies_and_reads_give_nothing_while_paused_but_are_still_followed() {
    let mut tab = Tab::at("/new");
    let id = tab.open(rest::first("Hi"));
    tab.events.clear();
    tab.paused = true;
    tab.chunk(id, rest::reply(1, "Hello"));
    tab.fetch(rpc::stream(CHAT), 200, rpc::snapshot(&[rpc::conversation("a1", &[]), rpc::one_turn()]));
    tab.fetch(rest::get(), 200, rest::chat(&rest::one_turn(), json!({"project_uuid": "p1"})));
    assert!(tab.events.is_empty());

    tab.paused = false;
    tab.submit("More").request(rest::follow_up(2, "More", "a1"));
    assert_eq!(tab.recall().unwrap().place, project("p1"));
}
