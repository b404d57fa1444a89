//! Questions and requests, by their wording.

use super::cues;

cues! {
    QUESTION = r"^(?:what|what's|whats|how|how's|hows|which|why|who|who's|is|are|does|can [a-z]+|should|shall|where (?:is|are|do|can|should|did|in|to)|when (?:is|are|do|does|should|did|will)|"
        r"(?:can|could|would|will|should|shall|do|does|did|is|are|am|was|were|have|has) (?:i|you|u|we|it|there|this|that|they)|"
        r"(?:would|will) (?:my|our|the|a)|any (?:ideas?|tips|suggestions|advice|thoughts|good|recs|recommendations|way|reason|chance|\w+ (?:for|i should|to))|thoughts|wdyt)\b|"
        r"(?:吗|么|行不|好不|去不)$|^.{1,4}呢$|请问|为啥|怎[么样]|咋[办整样弄回]|如何|什么|啥|哪[个些里儿种家年天款]|多[少久]|几[^乎十百千万]|能否|是否|"
        r"能不能|可不可以|有没有|是不是|要不要|会不会|行不行|该不该|好不好|值不值";
    /// A question word that asks nothing: "whatever I ask", "I eat anything".
    NO_QUESTION = r"不管|无论|不论|(?:什么|啥|哪\S|怎么|多少)\S{0,4}[都也]|[没不](?:什么|啥|怎么|多少)|[那这]么$|什么的|[这那好前过十了]几";
    REQUEST = r"^(?:please|pls|plz|help|give|show|tell|write|make|explain|suggest|recommend|list|create|draft|generate|find|fix|add|plan|"
        r"compare|describe|let me know|i (?:need|want|would like|'d like) you to)\b|^(?:请|麻烦|帮我|帮忙|给我|告诉我|推荐|写一|写个|你能|你可以)";
    /// "Show is on Friday" opens with a noun.
    NO_REQUEST = r"^\w+ (?:is|are|was|has|will|starts|b\b)";
}

pub fn is_question(sentence: &str) -> bool {
    sentence.ends_with(['?', '？']) || (QUESTION.is_match(sentence) && !NO_QUESTION.is_match(sentence))
}

/// A question or a request.
pub fn asks(sentence: &str) -> bool {
    is_question(sentence) || (REQUEST.is_match(sentence) && !NO_REQUEST.is_match(sentence))
}
