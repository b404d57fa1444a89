//! Credentials in addresses: before the host, in a webhook's path and in the query.

use std::sync::LazyLock;

use regex::Regex;

use super::text::{Span, Text, ascii_pattern, groups};

// A password may itself hold an `@`, so it runs to the last one before the host.
static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    let password = r#"://[\w.%+@-]*:([!#-.0-~]+|\d*[!#-.:-~][!#-?A-~]*)@[\w\[$]"#;
    let token_as_user = r"://([\w-]{20,})@";
    let webhook = concat!(
        r"(?:hooks\.slack\.com/(?:services|workflows|triggers)|discord(?:app)?\.com/api/webhooks",
        r"|/bot/v2/hook|hooks\.zapier\.com/hooks/catch|office\.com/webhookb2)/([\w/@-]{10,})",
    );
    let query =
        r"[?&](?:key|code|auth|sig|sign|sid|session|sessionid|jwt|[a-z-]*signature|x-amz-credential)=([\w%+/=~-]{12,})";
    let go_dsn = r"\w:([!#-9;-~]+)@(?:tcp|unix)\(";
    ascii_pattern(&[password, token_as_user, webhook, query, go_dsn].join("|"))
});

pub fn find(text: &Text, found: &mut Vec<Span>) {
    if text.mentions(&["://", ".com/", "?key=", "&key=", "sig=", "@tcp(", "@unix("]) {
        let is_real = |span: &Span| !is_template(text, span);
        found.extend(groups(&CREDENTIAL, &text.lower).filter(is_real));
    }
}

fn is_template(text: &Text, span: &Span) -> bool {
    let secret = text.get(span);
    secret.starts_with(['{', '<', '['])
        || secret.bytes().all(|b| b == b'*')
        || (secret.starts_with('$') && (secret.starts_with("${") || !secret.contains(char::is_lowercase)))
}
