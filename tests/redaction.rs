//! What redaction takes, what it leaves, and what holds for any text.

use std::time::{Duration, Instant};

use claude_mem_core::redact::{MARK, storable};
use fastrand::Rng;

const ALPHANUMERIC: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const CAPITALS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const HEX: &str = "0123456789abcdef";

/// Each case must lose exactly what it has between `⟦` and `⟧`.
fn check<S: AsRef<str>>(cases: impl IntoIterator<Item = S>) {
    let mut failures = Vec::new();
    for case in cases {
        let case = case.as_ref();
        let parts = case.split(['⟦', '⟧']).enumerate();
        let expected: String = parts.map(|(index, part)| if index % 2 == 1 { MARK } else { part }).collect();
        let actual = storable(&case.replace(['⟦', '⟧'], ""));
        if actual != expected {
            failures.push(format!("want {case:?}\n got {actual:?}"));
        }
    }
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
}

/// One case a line.
fn check_lines(table: &str) {
    check(table.lines().map(str::trim).filter(|line| !line.is_empty()));
}

fn random(rng: &mut Rng, alphabet: &str, length: usize) -> String {
    (0..length).filter_map(|_| rng.choice(alphabet.as_bytes())).map(|&b| char::from(b)).collect()
}

/// Made at run time, so that no secret scanner finds a key in this file.
fn vendor_keys(rng: &mut Rng) -> Vec<String> {
    let shapes = [
        ("sk", "-ant-api03-", ALPHANUMERIC, 90),
        ("sk", "-proj-", ALPHANUMERIC, 48),
        ("sk", "-", HEX, 32),
        ("AK", "IA", CAPITALS, 16),
        ("gh", "p_", ALPHANUMERIC, 36),
        ("github", "_pat_", ALPHANUMERIC, 82),
        ("gl", "pat-", ALPHANUMERIC, 20),
        ("xo", "xb-1234567890-", ALPHANUMERIC, 24),
        ("sk", "_live_", ALPHANUMERIC, 24),
        ("AI", "za", ALPHANUMERIC, 35),
        ("h", "f_", ALPHANUMERIC, 34),
        ("np", "m_", ALPHANUMERIC, 36),
        ("py", "pi-", ALPHANUMERIC, 60),
        ("S", "G.a1B2c3D4e5F6g7H8i9J0kL.", ALPHANUMERIC, 43),
        ("S", "K", HEX, 32),
        ("123456789", ":AA", ALPHANUMERIC, 33),
        ("MT", "A1B2c3D4e5F6g7H8i9J0kL.Gh1jKl.", ALPHANUMERIC, 38),
        ("LT", "AI5t", ALPHANUMERIC, 18),
        ("AK", "ID", ALPHANUMERIC, 32),
        ("ey", "JhbGciOiJIUzI1NiJ9.e30.", ALPHANUMERIC, 43),
    ];
    shapes.map(|(head, tail, alphabet, length)| format!("{head}{tail}{}", random(rng, alphabet, length))).into()
}

#[test]
fn vendor_keys_go_in_any_surroundings() {
    let mut rng = Rng::with_seed(1);
    let before = ["", "try ", "这个", "(", "x = \"", "line\n", "🙂", "ｆｕｌｌ：", "`"];
    let after = ["", " fails", "不能用", ")", "\"", "\nline", ". Why?", "，", "`"];
    for _ in 0..30 {
        let keys = vendor_keys(&mut rng);
        check(keys.iter().map(|key| format!("{}⟦{key}⟧{}", rng.choice(before).unwrap(), rng.choice(after).unwrap())));
    }
}

#[test]
fn nearly_all_unlabelled_random_tokens_go() {
    let mut rng = Rng::with_seed(2);
    let tokens = (0..1000).map(|_| random(&mut rng, ALPHANUMERIC, 32));
    let missed = tokens.filter(|token| storable(&format!("try {token} now")).contains(token)).count();
    assert!(missed <= 15, "{missed} of 1000 stayed");
}

#[test]
fn private_keys_go_even_when_cut_off() {
    let mut rng = Rng::with_seed(3);
    let line = random(&mut rng, ALPHANUMERIC, 64);
    for kind in ["RSA PRIVATE KEY", "OPENSSH PRIVATE KEY", "PRIVATE KEY", "PGP PRIVATE KEY BLOCK"] {
        let (begin, end) = (format!("-----BEGIN {kind}-----"), format!("-----END {kind}-----"));
        check([
            format!("here:\n⟦{begin}\n{line}\n{line}\nab==\n{end}⟧\nwhy?"),
            format!("⟦{begin}\nVersion: 2\n\n{line}\n=a1b2\n{end}⟧"),
            format!("⟦{begin}\n{line}\nAb3x⟧\n\nwhy does it fail?"),
            format!("it ends\n⟦{line}\nab==\n{end}⟧"),
            format!("{{\"pem\": \"⟦{begin}\\n{line}\\n{end}⟧\\n\"}}"),
            format!("my file starts with {begin} and ssh refuses it"),
        ]);
    }
}

#[test]
fn addresses_headers_and_commands_lose_their_credentials() {
    check_lines(
        r#"
        postgres://app:⟦s3cr@t⟧@db.example.com:5432/main
        redis://:⟦letmein⟧@localhost:6379
        root:⟦letmein⟧@tcp(localhost:3306)/app
        Server=db;User Id=sa;Password=⟦Tr0ub4dor⟧;Encrypt=true
        https://example.com/a?access_token=⟦abc123def456⟧&page=2
        https://example.com/a?sv=2024&sig=⟦abc123def456%3D⟧
        Authorization: Bearer ⟦abc123.def456⟧
        -H 'Authorization: Basic ⟦dXNlcjpwYXNz⟧'
        Cookie: theme=darkest; sid=⟦a81bc0de⟧; Path=/account
        curl -s -u admin:⟦letmein⟧ https://example.com
        mysql -u root -p⟦letmein⟧ shop
        sshpass -p '⟦let me in⟧' ssh -p 2222 box
        deploy --password ⟦letmein⟧ --verbose
        deploy --password=⟦letmein⟧
        CREATE USER app IDENTIFIED BY '⟦letmein⟧';
        "#,
    );
    check([format!("https://hooks.{}.com/services/⟦T0123/B0456/abcDEF123⟧", "slack")]);
}

#[test]
fn labelled_values_go() {
    check_lines(
        r#"
        DB_PASSWORD=⟦letmein⟧
        export JWT_SECRET="⟦keyboard cat⟧"
        PGPASSWORD=⟦p@ss,w0rd⟧ psql
        POSTGRES_PASSWORD: ⟦super_secret⟧
        DB_PASS=⟦letmein⟧
        SECRET_KEY_BASE=⟦0a1b2c3d4e5f⟧
        {"apiKey": "⟦abcdef⟧", "model": "small"}
        {\"password\":\"⟦letmein⟧\"}
        password: ⟦letmein⟧
        client_secret: ⟦0a1b2c3d⟧
        let password: &str = "⟦a \" b⟧";
        define('DB_PASSWORD', '⟦letmein⟧');
        connect(user="app", password="⟦letmein⟧")
        <password>⟦letmein1⟧</password>
        **Password:** ⟦hunter2⟧
        aws_secret_access_key = ⟦abcDEF123/ghiJKL456+mno⟧
        "#,
    );
    check(["- name: DB_PASSWORD\n  value: \"⟦letmein⟧\"", "password:\n⟦hunter2⟧", "PASSWORD=\nPORT=8080"]);
    check([format!("TOKEN=⟦{}⟧ ok", "a1".repeat(300))]);
}

#[test]
fn secrets_in_prose_go() {
    check_lines(
        r#"
        my password is ⟦hunter2⟧.
        my password is ⟦swordfish⟧ and I hate it
        the wifi password for the cabin is ⟦correct horse battery⟧
        my password is ⟦blue_whale⟧
        密码是⟦abc123⟧个人用的
        my password is ⟦SuperSecret⟧
        邮箱密码⟦abc123⟧登不上
        username and password are admin / ⟦letmein⟧
        pw: ⟦hunter2⟧
        password’s ⟦hunter2⟧
        I changed my password to ⟦Tr0ub4dor&3⟧ yesterday
        changed the password from ⟦hunter2⟧ to ⟦hunter3⟧
        the password for user42 is ⟦hunter2⟧
        I forgot the password, it was ⟦hunter2⟧
        use ⟦hunter2⟧ as the password
        ⟦hunter2⟧ is my password
        login is admin / ⟦S3cret!⟧
        the API key is ⟦0a1b2c3d4e5f⟧
        PIN ⟦4821⟧
        the door code is ⟦4821#⟧
        CVV: ⟦123⟧
        ⟦482913⟧ is your verification code
        recovery codes: ⟦a1b2c-3d4e5, f6a7b-8c9d0⟧
        my seed phrase is ⟦apple brave cabin dance eagle fabric garden habit ice jacket kitten lamp⟧
        我的密码是⟦hunter2⟧，别忘了
        密码改成了⟦Abc@1234⟧
        登录密码填的 ⟦plum-kkkk-2291⟧ 对不对
        密码输的是⟦Abc@1234⟧
        密码设了⟦Abc@1234⟧
        密码：⟦１２３４５６⟧
        口令是⟦芝麻开门⟧
        密钥为 ⟦0a1b2c3d4e⟧
        验证码⟦482913⟧
        账号密码是admin/⟦abc123⟧
        用⟦abc123⟧作为密码
        mi contraseña es ⟦gato123⟧
        mein Passwort ist ⟦Katze123⟧
        mon mot de passe est ⟦chat1234⟧
        パスワードは⟦neko1234⟧です
        "#,
    );
}

#[test]
fn card_bank_and_identity_numbers_go() {
    check_lines(
        "
        pay with ⟦4111 1111 1111 1111⟧ 12/29
        ⟦5555-5555-5555-4444⟧
        用⟦378282246310005⟧付款
        my card number is ⟦1234 5678 9012 3456⟧
        卡号：⟦6222 0212 3456 7890 123⟧
        send it to ⟦GB82 WEST 1234 5698 7654 32⟧ now
        ⟦BE68 5390 0754 7034⟧ then
        my bank account is ⟦12345678⟧, sort code ⟦12-34-56⟧
        it is ⟦078-05-1120⟧
        SSN ⟦078051120⟧
        我是⟦11010519491231002X⟧
        ⟦AB 12 34 56 C⟧
        passport no. ⟦X1234567⟧
        my driver's licence number is ⟦D123-4567-8901⟧
        {\"tax_id\": \"⟦12-3456789⟧\"}
        护照号码是⟦E12345678⟧
        社保号 ⟦123456789⟧
        ",
    );
}

#[test]
fn talk_about_secrets_and_ordinary_data_stay() {
    check_lines(
        r#"
        our password policy is strict
        the token is expired
        I use 1Password
        <img alt="1Password" height="32">
        my password manager is KeePassXC
        the password is stored in the vault
        my password is too short
        the password is correct but login fails
        the password is hashed with argon2id and the db is postgres16
        passwords must be 12 characters
        the password is 8-64 characters
        the primary key is user_id
        the key is consistency
        the secret is butter
        max_tokens=4096
        PASSWORD_MIN_LENGTH=12
        password = os.environ["DB_PASSWORD"]
        password: string;
        password = user_input
        the password is DB_PASSWORD in the env file
        login(username, password=password)
        DB_PASSWORD=${DB_PASSWORD}
        apiKey: process.env.API_KEY,
        api_key="<your key>"
        fields = ["password", "email"]
        Authorization: Bearer $TOKEN
        postgres://app:${PASSWORD}@db/main
        http://localhost:3000/users/@me
        docker run --name mysql -p 3306:3306 mysql:8
        mysql -u root -p shop
        我在学密码学
        密码是用bcrypt加密的
        密码是6位数字
        验证码是什么
        commit 3f786850e387550fdab836ed7e6dc881de23001b
        e17592d60ebacc7d5e169f4663c5f84f9161cc90328abcfe8456f41e4dfcb284
        username and password are percent-encoded
        550e8400-e29b-41d4-a716-446655440000
        /Users/me/Projects/App2/src/components/UserProfileV2.tsx
        AbstractSingletonProxyFactoryBean2Impl and convertUtf8ToBase64UrlV2
        https://docs.example.com/d/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms/edit
        sk-learn-tutorial-2 and npm_config_registry_url
        pin 13 is the LED, and pin serde to 1.0.219
        my passport expires 2031-04-05
        at 1735689600000, or 2025-01-01T00:00:00Z
        call +1 415-555-0132 or 13812345678
        order 4111111111111111 shipped
        订单号202401011234567890
        "#,
    );
}

#[test]
fn untidy_messages_lose_only_their_secrets() {
    check_lines(
        r#"
        ugh ok so the router pw is ⟦Blu3Moon!!⟧ but it wont connect
        btw netflix password - ⟦tacotuesday99⟧
        i set the root password to ⟦toor⟧, is that bad
        my gmail pass is ⟦ilovecats⟧ lol
        creds: deploy@corp.io / ⟦W1nter2026!⟧
        tried logging in with password ⟦Summer#24⟧ and got a 401
        our garage code's ⟦7734⟧, remind me later
        my debit card pin was ⟦0912⟧ until last week
        Password (staging): ⟦qwe123qwe⟧
        the passphrase i use for ssh is "⟦purple monkey dishwasher⟧"
        spring.datasource.password=⟦root⟧
        os.environ['OPENAI_API_KEY'] = '⟦abc123xyz789⟧'
        amex ⟦3782 822463 10005⟧ exp 04/28 cvv ⟦1234⟧
        wife's passport # is ⟦548812093⟧ if the form needs it
        my social is ⟦219 09 9999⟧
        服务器root密码我设的是⟦Zx!90876⟧帮我写个脚本
        家里wifi密码⟦88888888⟧，连不上
        我妈身份证号 ⟦420106196503124421⟧ 帮我填一下表
        数据库用户名admin，密码⟦admin⟧，端口3306
        the code they texted me is ⟦771204⟧
        here's my token, can you check it: ⟦9f8e7d6c5b4a39281706f5e4⟧
        user bob pwd ⟦b0bby⟧ host 10.0.0.4
        forgot my password again, third time since 2024
        the password field is type="password" and has maxlength 64
        password reset emails go through Postmark
        honestly passwords are dead, we moved to passkeys in Q3
        the admin password is managed by Terraform
        each token is roughly 4 characters
        the secret is mounted at /run/secrets/db_password
        if (password.length < 8) throw new Error("Password is too short");
        const token = await getToken(req);
        <li key={item.id}>{item.name}</li>
        cache key: user:1234:profile
        all 312 tests pass on node20
        my graphics card is an RTX 4090 with 24576 MB
        密码忘了怎么办，我用的是iPhone15
        token 用量是 120000，有点贵
        我们的密钥放在 KMS 里，每90天轮换
        the password needs to be rotated every 90 days
        login is broken on iOS17/Safari17
        "#,
    );
}

#[test]
fn our_block_comes_off_first() {
    assert_eq!(storable("<claude-mem>\n- [fact] a\n</claude-mem>\n\npw: hunter2"), format!("pw: {MARK}"));
}

#[test]
fn any_text_settles_at_once() {
    let pieces: Vec<&str> = "password|token|key|PIN|card|login|密码|口令|是|：|＝|１２３４| is | to | as my |=|:|\"|'|“|\\|/|\n| | |,|.|hunter2|4111 1111 |\
         a://b:|@c|curl -u |mysql -p|Cookie: a=|Bearer |[redacted]|<claude-mem>|</claude-mem>|seed phrase |apple |é"
        .split('|')
        .collect();
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let text: String = (0..rng.usize(..24))
            .map(|_| if rng.u8(..8) == 0 { rng.char(..).to_string() } else { rng.choice(&pieces).unwrap().to_string() })
            .collect();
        let once = storable(&text);
        assert_eq!(storable(&once), once, "seed {seed}: {text:?}");
    }
}

#[test]
fn arbitrary_unicode_stays() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..500 {
        let text: String = (0..40).map(|_| rng.char('\u{a0}'..='\u{ffff}')).collect();
        assert_eq!(storable(&text), text.replace('\u{a0}', " "));
    }
}

#[test]
fn repetitive_text_takes_linear_time() {
    let time = |text: String| {
        let start = Instant::now();
        storable(&text);
        start.elapsed()
    };
    let units = [
        "password=",
        "key=",
        "pw is ",
        "密码",
        "sk-",
        "1 ",
        "a://b:",
        "curl -",
        "pin 1",
        "cookie:a=",
        "bearer ",
        "a1B",
    ];
    for unit in units {
        let (short, long) = (time(unit.repeat(500)), time(unit.repeat(8000)));
        assert!(long < short * 80 + Duration::from_millis(500), "{unit:?}: {short:?}, then {long:?}");
    }
}
