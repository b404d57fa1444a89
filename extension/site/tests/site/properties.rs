//! Seeded, so a failure names the case to repeat.

use claude_mem_site::{read, rewrite};
use fastrand::Rng;

use crate::support::rpc::{key, nested, number, text};
use crate::support::*;
use crate::{replies, rewriting, timeline};

fn session() -> Tab {
    let mut tab = Tab::at("/new");
    tab.submit("Hi").fetch(rest::first("Hi"), 200, replies::busy_reply().replace('\n', "\r\n"));
    let id = tab.submit("More").rewritten(rpc::send(2, "More", &[]));
    tab.answer(id, 200, "");
    tab.fetch(rpc::stream(CHAT), 200, timeline::busy_timeline());
    tab.fetch(rest::get(), 200, rest::chat(&rest::one_turn(), json!({})));
    tab.fetch(rpc::call("ReadConversationHistory", text(1, CHAT)), 200, text(1, rpc::said("u0", "", "Old")));
    tab.fetch(rest::call("POST", "/delete_many", "{}"), 200, r#"{"deleted":["c1"]}"#);
    tab
}

fn random_bytes(rng: &mut Rng, length: usize) -> Vec<u8> {
    (0..rng.usize(..length)).map(|_| rng.u8(..)).collect()
}

fn mutated(rng: &mut Rng, encoded: &str) -> String {
    let mut bytes = unbase64(encoded);
    for _ in 0..rng.usize(..4) {
        let at = rng.usize(..=bytes.len());
        match rng.u8(..8) {
            0 => bytes = random_bytes(rng, 100),
            1 => bytes.truncate(at),
            2 => bytes.insert(at, rng.u8(..)),
            _ => bytes.get_mut(at).into_iter().for_each(|byte| *byte = rng.u8(..)),
        }
    }
    base64(bytes)
}

#[test]
fn any_chunking_and_batching_gives_the_same_events() {
    let whole = session();
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let cut = whole.traffic.iter().flat_map(|step| match step {
            &Traffic::Chunk { id, ref bytes } => unbase64(bytes)
                .chunks(rng.usize(1..80))
                .map(|part| Traffic::Chunk { id, bytes: base64(part) })
                .collect(),
            other => vec![other.clone()],
        });
        let mut tab = Tab::at("/new");
        cut.collect::<Vec<_>>().chunks(rng.usize(1..40)).for_each(|batch| tab.report(batch.to_vec()));
        assert_eq!((&tab.events, tab.notice), (&whole.events, None), "seed {seed}");
    }
}

#[test]
fn a_batch_read_twice_from_one_state_gives_one_result() {
    let mut state = String::new();
    for batch in session().traffic.chunks(2) {
        let (first, second) = (read(&state, batch, false), read(&state, batch, false));
        assert_eq!(json!(first), json!(second));
        state = first.state;
    }
}

#[test]
fn an_unreadable_state_counts_as_empty() {
    let tab = session();
    let other_version = base64([&[0], &unbase64(&tab.state)[1..]].concat());
    for state in ["?", "AQ==", &other_version] {
        assert_eq!(json!(read(state, &tab.traffic, false)), json!(read("", &tab.traffic, false)));
    }
}

#[test]
fn damaged_traffic_and_states_never_panic() {
    let traffic = session().traffic;
    for seed in 0..1000 {
        let mut rng = Rng::with_seed(seed);
        let mut traffic = traffic.clone();
        for step in &mut traffic {
            match step {
                Traffic::Request { request, context, .. } if rng.u8(..3) == 0 => {
                    request.body = mutated(&mut rng, &request.body);
                    context.at = [Millis::MIN, 0, Millis::MAX][rng.usize(..3)];
                    let _ = rewrite(request, &block(rng.bool()));
                }
                Traffic::Chunk { bytes, .. } => *bytes = mutated(&mut rng, bytes),
                _ => {}
            }
        }
        if seed % 10 == 0 {
            rng.shuffle(&mut traffic);
        }
        let (early, late) = traffic.split_at(rng.usize(..traffic.len()));
        let state = read("", early, false).state;
        read(&mutated(&mut rng, &state), late, rng.bool());
    }
}

fn unknown_fields(rng: &mut Rng) -> Vec<u8> {
    let fields = (0..rng.usize(..4)).flat_map(|_| {
        let field = rng.u64(40..1 << 29);
        match rng.u8(..6) {
            0 => number(field, rng.u64(..)),
            1 => [key(field, 0), vec![0x81, 0x80, 0x00]].concat(),
            2 => [key(field, 1), rng.u64(..).to_le_bytes().into()].concat(),
            3 => [key(field, 3), number(3, 1), key(field, 4)].concat(),
            4 => [key(field, 5), rng.u32(..).to_le_bytes().into()].concat(),
            _ => text(field, random_bytes(rng, 200)),
        }
    });
    fields.collect()
}

#[test]
fn a_rewrite_keeps_unknown_fields_at_every_level() {
    for seed in 0..300 {
        let body = |prompt: &str, added: Vec<u8>| {
            let mut rng = Rng::with_seed(seed);
            let mut unknown = || unknown_fields(&mut rng);
            let header = nested(1, &[unknown(), text(2, CHAT), unknown()]);
            let send = nested(2, &[unknown(), text(1, "u1"), text(3, prompt), unknown(), text(7, unknown()), added]);
            [unknown(), header, unknown(), send, unknown()].concat()
        };
        let request = rpc::call("PerformAction", body("Hi", Vec::new()));
        let rewritten = |attach| unbase64(&rewrite(&request, &block(attach)).unwrap());
        assert_eq!(rewritten(false), body(&format!("{BLOCK}Hi"), Vec::new()), "seed {seed}");
        assert_eq!(rewritten(true), body("Hi", rewriting::attachment()), "seed {seed}");
    }
}
