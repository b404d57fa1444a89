//! A statement's topics, and with them whether it is sensitive.

use crate::heads::{About, Judgement, Topic};
use crate::text::cues;

const LIKELY: f32 = 0.4;
const PLAINLY: f32 = 0.8;
/// Lower, because a sensitive statement that is missed ends up in a shared link.
const POSSIBLY_SENSITIVE: f32 = 0.35;

// Words that settle it, whatever the head says.
cues! {
    SAFETY = r"\b(?:allerg|anaphyla|epipen|c[o]?eliac|intoleran|pregnan|epilep|blood thinner|warfarin)|过敏|過敏|怀孕|不耐受|癫痫";
    FOR_LIFE = r"\b(?:allerg|anaphyla|c[o]?eliac|intoleran|epilep)|过敏|過敏|不耐受|癫痫";
    HEALTH = r"\b(?:diagnos|medicat|prescri|therapist|psychiatr|surgery|chemo|cancer|diabet|asthma|depress|anxiety|adhd|autis|bipolar|"
        r"ptsd|ocd|hiv|ivf|miscarr|disorder|disease|syndrome|disabilit|chronic|migraine|arthritis|blood pressure|cholesterol|sober|"
        r"rehab|addict|\d+ ?mg\b)|确诊|抑郁|焦虑症|糖尿病|高血压|癌|手术|吃药|服药|哮喘|乙肝|艾滋|流产|住院";
    MONEY = r"\b(?:salary|debts?|mortgage|savings|bankrupt\w*|credit score|net worth|overdraft|inheritance|paycheck|payslip|pension|(?:i|we) (?:earn|owe)|my (?:income|pay|rent|loan))\b|"
        r"工资|月薪|年薪|存款|欠款|欠了|负债|房贷|网贷|收入|定期转存|定存|理财|养老金|退休金|[挣赚]\S{0,4}[千万]";
    SEXUALITY = r"\b(?:gay|lesbian|bisexual|asexual|pansexual|queer|transgender|non-?binary|polyamor\w*|i'?m (?:bi|trans)|closeted|transitioning|my (?:gender|sexuality))\b|同性恋|双性恋|跨性别|出柜|性取向|直男|直女";
    RELIGION = r"\b(?:muslim|jewish|catholic|hindu|buddhist|sikh|mormon|atheist|an? christian|i'?m christian|church|mosque|synagogue|ramadan|"
        r"shabbat|halal|kosher|navratri|passover|yom kippur|for lent|baptis\w+)\b|穆斯林|基督|天主教|佛教|信佛|信教|清真|斋月";
    LEGAL = r"\b(?:arrested|convict\w*|lawsuit|sued|suing|probation|parole|custody|criminal record|dui|felony|undocumented|asylum|deport\w*|prison|h-?1b|green card|my visa|driving ban|drink.driving)\b|"
        r"起诉|官司|判刑|案底|拘留|缓刑|仲裁|被告|酒驾|吊销|永居|绿卡";
}

pub fn tags(text: &str, judgement: &Judgement) -> Vec<Topic> {
    let is_named = |topic| match topic {
        Topic::Safety => SAFETY.is_match(text),
        Topic::Health => HEALTH.is_match(text) || SAFETY.is_match(text),
        Topic::Money => MONEY.is_match(text),
        Topic::Sexuality => SEXUALITY.is_match(text),
        Topic::Religion => RELIGION.is_match(text),
        Topic::Legal => LEGAL.is_match(text),
        _ => false,
    };
    // A salary column in a payroll system is nobody's salary.
    let is_technical = judgement.about == About::Work && judgement.topics.of(Topic::Code) > LIKELY;
    let likeliest = Topic::ALL.iter().map(|topic| judgement.topics.of(*topic)).fold(0.0, f32::max);
    let applies = |topic: &Topic| {
        let least = match judgement.about {
            // Nor is a price list anybody's own money, or a clinic's rota anybody's health.
            About::Work if topic.is_sensitive() => PLAINLY,

            // On unfamiliar words the head fires a little everywhere, so the topic must be among its first choices.
            _ if topic.is_sensitive() => (0.7 * likeliest).max(POSSIBLY_SENSITIVE),
            _ => LIKELY,
        };
        judgement.topics.of(*topic) > least || (is_named(*topic) && !is_technical)
    };
    Topic::ALL.iter().copied().filter(applies).collect()
}

/// An allergy never expires, even if it was mentioned like a passing state.
pub fn is_for_life(text: &str) -> bool {
    FOR_LIFE.is_match(text)
}
