//! Keys and tokens known by their vendor's shape. Lengths are lenient, since pastes get cut and formats grow.

use std::sync::LazyLock;

use regex::Regex;

use super::random::is_wordy;
use super::text::{Span, Text, ascii_pattern, count, has};

/// A key's prefix, and the least length of what follows it.
const PREFIXES: &[(&[&str], usize)] = &[
    // Anthropic; OpenAI and the many who copy it
    (&["sk-ant-", "sk-proj-", "sk-"], 10),
    // AWS
    (&["AKIA", "ASIA", "ABIA", "ACCA"], 12),
    // GitHub, GitLab
    (&["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "glrt-", "gldt-", "glptt-"], 10),
    // Slack
    (&["xoxa-", "xoxb-", "xoxc-", "xoxd-", "xoxe-", "xoxp-", "xoxr-", "xoxs-", "xapp-"], 10),
    // Stripe
    (&["sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_"], 8),
    // Google
    (&["AIza", "GOCSPX-", "ya29.", "1//0"], 16),
    // Hugging Face, Groq, Replicate, xAI, Perplexity, NVIDIA, Tavily
    (&["hf_", "gsk_", "r8_", "xai-", "pplx-", "nvapi-", "tvly-"], 16),
    // npm, PyPI, RubyGems, Docker
    (&["npm_", "pypi-", "rubygems_", "dckr_pat_"], 16),
    // SendGrid, Brevo
    (&["SG.", "xkeysib-"], 16),
    // Aliyun, Tencent
    (&["LTAI", "AKID"], 12),
    // DigitalOcean, Shopify, Notion, Linear, Atlassian, Vault, Supabase, Tailscale, Grafana, Sentry, Postman
    (&["dop_v1_", "shpat_", "shpss_", "ntn_", "lin_api_", "ATATT", "hvs.", "sbp_", "sb_secret_"], 16),
    (&["tskey-", "glsa_", "sntrys_", "PMAK-", "AGE-SECRET-KEY-"], 16),
];

static SHAPE: LazyLock<Regex> = LazyLock::new(|| {
    let jwt = r"eyJ[\w-]{8,}(?:\.[\w-]+){1,4}";
    let twilio = r"(?:SK|AC)[0-9a-f]{30,}";
    let telegram = r"\d{6,12}:AA[\w-]{20,}";
    let discord = r"[MNO][\w-]{22,}\.[\w-]{6}\.[\w-]{25,}";
    ascii_pattern(&format!(r"\b(?:{jwt}|{twilio}|{discord})|{telegram}"))
});

pub fn find(text: &Text, found: &mut Vec<Span>) {
    // Most messages have no word long enough, and then the pattern is never compiled.
    if !text.exact.as_bytes().split(|&b| !is_key_char(char::from(b))).any(|run| run.len() >= 13) {
        return;
    }
    found.extend(SHAPE.find_iter(&text.exact).map(|key| key.range()));
    let mut opens_prefix = [false; 256];
    for first in PREFIXES.iter().flat_map(|(prefixes, _)| *prefixes).filter_map(|prefix| prefix.bytes().next()) {
        opens_prefix[usize::from(first)] = true;
    }
    let bytes = text.exact.as_bytes();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let starts_word =
            || !bytes[..at].last().is_some_and(u8::is_ascii_alphanumeric) || bytes[..at].ends_with(b"\\n");
        let key = (opens_prefix[usize::from(byte)] && starts_word()).then(|| key_at(text, at)).flatten();
        at = key.as_ref().map_or(at + 1, |key| key.end);
        found.extend(key);
    }
}

fn key_at(text: &Text, at: usize) -> Option<Span> {
    let rest = text.after(at).as_bytes();
    let (prefix, least) = PREFIXES.iter().find_map(|(prefixes, least)| {
        let prefix = prefixes
            .iter()
            .find(|prefix| prefix.as_bytes().first() == rest.first() && rest.starts_with(prefix.as_bytes()))?;
        Some((prefix, *least))
    })?;
    let in_body = |c| is_key_char(c) && (c != '.' || prefix.ends_with('.'));
    let start = at + prefix.len();
    let body = text.get(&(start..text.skip_at_most(start, 64, in_body)));
    // Not `sk-learn-tutorial-2`, `npm_config_registry` or `ASIA_PACIFIC_REGION`.
    let is_opaque = |part: &str| {
        let has_digit = has(part, u8::is_ascii_digit);
        part.len() >= 8
            && (has_digit
                || (count(part, u8::is_ascii_uppercase) > 2
                    && (part.len() >= 16 || has(part, u8::is_ascii_lowercase))
                    && !is_wordy(part)))
    };
    if body.len() < least || !body.split(['-', '_', '.']).any(is_opaque) || body.ends_with("XXXX") {
        return None;
    }
    Some(at..at + text.get(&(at..text.skip(start, in_body))).trim_end_matches('.').len())
}

fn is_key_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.')
}
