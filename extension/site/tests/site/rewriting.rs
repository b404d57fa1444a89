use claude_mem_site::{RewriteError, rewrite};

use crate::support::rpc::{nested, number, text};
use crate::support::*;

fn rewritten(request: &PageRequest, attach: bool) -> Vec<u8> {
    let body = rewrite(request, &block(attach)).unwrap();
    assert_eq!(rewrite(&gzipped(request.clone()), &block(attach)).unwrap(), body);
    unbase64(&body)
}

pub fn attachment() -> Vec<u8> {
    nested(15, &[text(1, "claude-mem.txt"), number(2, BLOCK.len() as u64), text(3, "txt"), text(4, BLOCK)])
}

#[test]
fn json_keeps_its_order_and_spelling() {
    let body = r#"{"z":1.50,"prompt":"caf\u00e9 \ud83d","a":{"y": [ 12345678901234567890123 ],"b":null}}"#;
    let escaped = json!(BLOCK).to_string();
    let expected = body.replace("\"caf", &format!("{}caf", escaped.strip_suffix('"').unwrap()));
    assert_eq!(rewritten(&rest::call("POST", "/c1/completion2", body), false), expected.as_bytes());
}

#[test]
fn a_json_attachment_goes_after_the_users_own() {
    let ours = json!({
        "file_name": "claude-mem.txt", "file_type": "text/plain", "file_size": BLOCK.len(), "extracted_content": BLOCK,
    });
    for (listed, kept) in
        [(r#","attachments":[{"z":1.0,"a":2}]"#, r#"{"z":1.0,"a":2},"#), (r#","attachments":null"#, ""), ("", "")]
    {
        let request = rest::call("POST", "/c1/completion", format!(r#"{{"prompt":"Hi"{listed}}}"#));
        assert_eq!(rewritten(&request, true), format!(r#"{{"prompt":"Hi","attachments":[{kept}{ours}]}}"#).as_bytes());
    }
}

#[test]
fn protobuf_is_spliced_in_place() {
    let request = rpc::first("Hi");
    assert_eq!(rewritten(&request, false), unbase64(&rpc::first(&format!("{BLOCK}Hi")).body));
    assert_eq!(rewritten(&request, true), unbase64(&rpc::send(1, "Hi", &[rpc::model(), attachment()]).body));
}

#[test]
fn a_send_that_another_extension_added_to_has_its_text_changed_once() {
    let suffix = nested(2, &[nested(15, &[text(1, "m.txt")])]);
    let with_suffix = |prompt: &str| [unbase64(&rpc::first(prompt).body), suffix.clone()].concat();
    assert_eq!(rewritten(&rpc::call("PerformAction", with_suffix("Hi")), false), with_suffix(&format!("{BLOCK}Hi")));
}

#[test]
fn any_doubt_is_an_error() {
    let send_then_stop = [unbase64(&rpc::first("Hi").body), nested(3, &[])].concat();
    for (request, error) in [
        (rest::call("POST", "/c1/retry_completion", r#"{"prompt":"Hi"}"#), RewriteError::NotASend),
        (rpc::action(1, nested(15, &[nested(1, &[text(3, "Hi")])])), RewriteError::NotASend),
        (rest::call("POST", "/c1/completion", r#"{"prompt":7}"#), RewriteError::Unreadable),
        (rest::send(1, "Hi", json!({"attachments": {}})), RewriteError::Unreadable),
        (rpc::call("PerformAction", send_then_stop), RewriteError::Unreadable),
        (rest::first(&format!("{BLOCK}Hi")), RewriteError::NoRoom),
        (rpc::first(""), RewriteError::NoRoom),
        (rpc::send(1, "Hi", &[attachment()]), RewriteError::NoRoom),
        (rpc::send(1, "Hi", &[number(6, 2)]), RewriteError::NoRoom),
    ] {
        assert_eq!(rewrite(&request, &block(true)), Err(error));
    }
}
