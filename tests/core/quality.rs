//! A floor under the share of `tests/data/cases.txt` that comes out right. `tests/data/README.md` has its format.

use claude_mem_core::event::{Millis, Place, Role};
use jiff::Timestamp;

use crate::world::{ORG, World, model, project};

const PASSING: f32 = 0.85;
const QUIET: f32 = 0.85;

fn when_and_where(heading: &str) -> (Millis, Place) {
    let (date, place) =
        heading.split_once(' ').map_or((heading, Place::NoProject), |(date, name)| (date, project(name)));
    (format!("{date}T09:00:00Z").parse::<Timestamp>().unwrap().as_millisecond(), place)
}

fn holds(check: &str, block: &str) -> bool {
    match check.split_once(' ') {
        Some(("has", phrase)) => block.contains(&phrase.to_lowercase()),
        Some(("lacks", phrase)) => !block.contains(&phrase.to_lowercase()),
        None if check == "nothing" => block.is_empty(),
        _ => panic!("there is no check {check:?}"),
    }
}

/// The kind of each request, and whether its block was right.
fn play(person: &str) -> Vec<(String, bool)> {
    let model = model();
    let mut world = World::new(&model);
    let (mut chat, mut results) = (world.chat(), Vec::new());
    world.now = 0;
    for line in person.lines().skip(1).map(|line| line.replace("\\n", "\n")) {
        match line.split_once(' ').unwrap() {
            ("chat", heading) => {
                let (at, place) = when_and_where(heading);
                world.wait((at - world.now).max(0));
                chat = world.chat_in(ORG, place);
            }
            ("user", text) => world.add(&mut chat, Role::User, text, |_| {}),
            ("claude", text) => world.add(&mut chat, Role::Assistant, text, |_| {}),
            ("ask", rest) => {
                let parts: Vec<&str> = rest.split(" | ").collect();
                let (at, place) = when_and_where(parts[0]);
                world.wait((at - world.now).max(0));
                let block = world.block_at(place, parts[2]).to_lowercase();
                let is_right = parts[3..].iter().all(|check| holds(check, &block));
                if !is_right {
                    println!("{line}\n{block}");
                }
                results.push((parts[1].to_owned(), is_right));
            }
            _ => panic!("cannot read {line:?}"),
        }
    }
    results
}

#[test]
fn most_requests_get_what_they_need_and_one_offs_get_nothing() {
    let results = include_str!("../data/cases.txt").split("\n\n").flat_map(play);
    let (quiet, others): (Vec<_>, Vec<_>) = results.partition(|(kind, _)| kind == "quiet");
    let share =
        |results: &[(String, bool)]| results.iter().filter(|(_, right)| *right).count() as f32 / results.len() as f32;
    println!("pass {:.2} of {}, quiet {:.2} of {}", share(&others), others.len(), share(&quiet), quiet.len());
    assert!(share(&others) >= PASSING && share(&quiet) >= QUIET);
}
