//! The people that a text speaks of by their tie to the user.

use super::cues;

cues! {
    pub PERSON = r"\b(?:daughter|son|wife|husband|partner|(?:girl|boy)?friend|mum|mom|mother|dad|father|sister|brother|aunt|uncle|cousin|niece|nephew|"
        r"grand(?:ma|pa|mother|father)|boss|manager|colleague|coworker|neighbou?r|roommate|flatmate)|"
        r"女儿|儿子|老婆|老公|朋友|婆婆|公公|同事|同学|室友|邻居|老板|上司|领导|[妈爸哥姐弟妹爷奶叔姑舅姨侄]";
    /// It opens with someone who is unlikely to share the user's home.
    pub ABOUT_OUTSIDER = r"^(?:(?:asking for )?(?:my|our|an?) (?:\w+ )?(?:friend|brother|sister|aunt|uncle|cousin|colleague|coworker|neighbou?r)\b|我?的?(?:朋友|同事|同学|邻居|[表堂][哥姐弟妹]|[叔姑舅姨]))";
}
