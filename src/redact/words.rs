//! The vocabulary that tells a secret from talk about secrets.

use std::collections::HashSet;
use std::sync::OnceLock;

/// Lower-case words, set apart by white space.
pub struct Words {
    source: &'static str,
    set: OnceLock<HashSet<&'static str>>,
}

impl Words {
    pub const fn new(source: &'static str) -> Self {
        Self { source, set: OnceLock::new() }
    }

    pub fn has(&self, word: &str) -> bool {
        self.set.get_or_init(|| self.source.split_whitespace().collect()).contains(word)
    }

    /// For scripts without spaces: the length of the entry, of three characters at most, that `text` starts with.
    pub fn prefix_of(&self, text: &str) -> Option<usize> {
        let mut ends = text.char_indices().take(3).map(|(at, c)| at + c.len_utf8());
        ends.find(|&end| self.has(text.split_at(end).0))
    }
}

/// Words that hold a sentence together, and so end a passphrase.
pub static GRAMMAR: Words = Words::new(
    "a about above after again all almost already also always an and another any anymore anything anyway are as at
     atm be because been before behind being below between both btw but by can can't cannot could did didn't do does
     doesn't don't down during each either else enough etc even ever every everything everywhere far few for from fyi
     had has have he her here his how however i i'd i'll i'm i've idk if in inside instead into is isn't it it's its
     just kind kinda last less like lol may maybe me might mine more most much must my neither never next no nor not
     nothing now nowhere of off often ok okay on once one only or other our ours out over per please pls pretty quite
     rather right same see she should since so some somehow something sometimes somewhere still such than thanks that
     the their them then there these they this those though through thx to today tomorrow too under unless until up us
     very via was way we were what whatever when where whether which while who why will with within without won't
     would yes yesterday yet you your yours",
);

/// What people and programs say of a secret without giving it away.
pub static DESCRIPTION: Words = Words::new(
    "absent active alphanumeric any async auto available awful await bad best better bitwarden blank bool boolean
     broken built bytes case case-sensitive char characters chars chosen clear cleartext common complex correct
     critical crucial dead default different difficult digits due dumb easy eight empty enter error essential failure
     false fine five forgot forgotten found four garbage given gone good great guessable hard hard-coded held hidden
     identical important impossible include incorrect insecure int integer invalid keepass keychain kept known lastpass
     later length letters literal long longer lost lowercase mandatory max maximum memorable message min minimum
     mismatch n/a necessary new nil none null nullable number numbers numeric obvious old omit open optional part
     password personal plain plaintext present private public put random read read-only ready required reset safe
     same-origin secret secure self sensitive sent set short shorter shown similar simple six stale stolen str string
     strict strong stronger stuck stupid super tbd temporary ten terrible text todo true twelve type unavailable
     undefined unique unknown unreadable unsafe unset uppercase useless valid value varchar vault visible vulnerable
     weak weaker weird worse write-only written wrong",
);

/// After a label, these make it the name of something else: "password policy", `TOKEN_URL`.
pub static TOPIC: Words = Words::new(
    "age algo algorithm arn attempts auth authentication box budget bug cache check checker column complexity cost
     count counter dialog digest dir email emails enabled encoder encoding endpoint env error errors expiration expired
     expires expiry fee field fields file fingerprint flow form format generator handler hash hasher hashes hashing
     header hint history id ids input issue issuer label len length lifetime limit limits link location logic manager
     managers max min mode model modal name names page pair param path pattern placeholder policies policy prefix price
     prompt protect protection provider reader recovery ref regex renewal requirement requirements reset resets rotation rule
     rules scheme scope screen service size storage store strength template timeout ttl type uri url usage validation
     validator var variable vault version window",
);

pub static CJK_TOPIC: Words = Words::new(
    "学 學 策略 规则 長度 长度 强度 复杂度 管理 字段 框 输入框 加密 哈希 算法 功能 页面 接口 模块 格式 过期 有效期 到期
     文件 路径 名称 数量 上限 限制 消耗 服务 校验 要求 必须 至少 最少 最多 不能 存储 存在 保存在 放在 错误 尾号",
);

/// After a number, these make it an amount.
pub static UNIT: Words = Words::new(
    "bit bits byte bytes char character characters chars days digit digits dollars eur euros hours letters long minutes
     months ms rpm seconds times tokens usd users weeks words years",
);

pub static CJK_UNIT: Words = Words::new("位 个 個 天 次 秒 分钟 小时 年 元 块 条 字");

/// After a word, these make it the name of a method.
pub static CJK_METHOD: Words = Words::new("加密 哈希 编码 格式 算法 生成 存储 类型");

/// Names with a digit or odd capitals that come up whenever secrets are discussed. Digits and dashes are left out.
pub static TECHNOLOGY: Words = Words::new(
    "aes aescbc aesgcm argon argoni argonid base bcrypt bit byte char character chacha digit ecdsa ed es fa fido github
     gitlab hmac hmacsha hs int ios ipv jwt keepassxc lastpass macos md mysql nordpass oauth pbkdf pkcs postgresql rs
     rsa scrypt sha ssh totp uint utf uuid uuidv varchar wpa wpapsk",
);
