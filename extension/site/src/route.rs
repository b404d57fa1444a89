//! The site's endpoints that matter to us.

use url::Url;

use crate::api::PageRequest;
use crate::id;

const SERVICE: &str = "anthropic.bard.api.v1alpha.ConversationService";

pub struct Route {
    pub org: Option<String>,
    pub endpoint: Endpoint,
}

/// A `String` is the chat in the path.
pub enum Endpoint {
    Completion(String),
    RetryCompletion(String),
    Conversation(String),
    SetLeaf(String),
    Delete(String),
    DeleteMany,
    Create,
    List,
    PerformAction,
    StreamTimeline,
    ReadMessages,
    Other,
}

impl Route {
    pub fn of(request: &PageRequest) -> Option<Self> {
        let url = Url::parse(&request.url).ok()?;
        let segments: Vec<_> = url.path().split('/').filter(|segment| !segment.is_empty()).collect();
        let method = request.method.to_ascii_uppercase();
        match segments.as_slice() {
            ["api", "organizations", org, path @ ..] => {
                Some(Self { org: Some(id::checked(org)?), endpoint: rest(&method, path).unwrap_or(Endpoint::Other) })
            }
            ["claudeai-rpc", SERVICE, name] if method == "POST" => {
                Some(Self { org: request.org_header.as_deref().and_then(id::checked), endpoint: rpc(name) })
            }
            _ => None,
        }
    }
}

fn rest(method: &str, path: &[&str]) -> Option<Endpoint> {
    Some(match (method, path) {
        ("GET", ["chat_conversations" | "chat_conversations_v2"]) => Endpoint::List,
        ("POST", ["chat_conversations"]) => Endpoint::Create,
        ("POST", ["chat_conversations", "delete_many"]) => Endpoint::DeleteMany,
        (_, ["chat_conversations", chat, action @ ..]) => {
            let chat = id::checked(chat)?;
            match (method, action) {
                ("GET", []) => Endpoint::Conversation(chat),
                ("DELETE", []) => Endpoint::Delete(chat),
                ("POST", ["completion" | "completion2"]) => Endpoint::Completion(chat),
                ("POST", ["retry_completion" | "retry_completion2"]) => Endpoint::RetryCompletion(chat),
                ("PUT", ["current_leaf_message_uuid"]) => Endpoint::SetLeaf(chat),
                _ => return None,
            }
        }
        _ => return None,
    })
}

fn rpc(method: &str) -> Endpoint {
    match method {
        "PerformAction" => Endpoint::PerformAction,
        "StreamTimeline" => Endpoint::StreamTimeline,
        "ReadConversation" | "ReadConversationHistory" => Endpoint::ReadMessages,
        _ => Endpoint::Other,
    }
}
