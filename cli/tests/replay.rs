#![allow(clippy::unwrap_used)]

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

fn replay(input: &[u8]) -> Output {
    let mut program = Command::new(env!("CARGO_BIN_EXE_claude-mem"));
    let mut child =
        program.arg("replay").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

fn scenario() -> Value {
    let message = json!({ "id": "m1", "role": "user", "text": "I live in Bergen" });
    let probe = |id, at| json!({ "id": id, "at": at, "project": null, "text": "what city do I live in" });
    json!({
        "id": "s",
        "conversations": [{ "id": "c", "at": "2027-01-02T09:00:00Z", "project": null, "messages": [message] }],
        "probes": [probe("after", "2027-01-03T09:00:00Z"), probe("before", "2027-01-01T09:00:00Z")],
    })
}

#[test]
fn a_probe_sees_what_was_said_before_it_however_the_file_was_saved() {
    let output = replay(format!("\u{feff}{}\r\n\r\n", scenario()).as_bytes());
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    let (after, before) = (&result["probes"][0], &result["probes"][1]);
    assert_eq!(result["memories"][0]["sources"], json!(["m1"]));
    assert_eq!((&after["injected"][0]["text"], &after["search"]), (&json!("I live in Bergen"), &json!(["m1"])));
    assert_eq!(after["verdicts"][0]["reason"], "relevant");
    assert_eq!(before["block"], "");
}

#[test]
fn a_bad_line_is_named_with_its_cause_after_the_results_before_it() {
    for (bad, cause) in [(br#"{"id": "x"}"#.as_slice(), "missing field `conversations`"), (b"\xff\xfe", "UTF-8")] {
        let output = replay(&[format!("{}\n", scenario()).as_bytes(), bad].concat());
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && message.contains("line 2") && message.contains(cause), "{message}");
        assert_eq!(output.stdout.iter().filter(|byte| **byte == b'\n').count(), 1);
    }
}
