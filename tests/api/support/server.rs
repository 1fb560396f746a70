//! The real binary, serving on a free loopback port until it is dropped.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::client::PATIENCE;
use super::{Connection, Reply};

/// This build of the program, or the one that `YOSHIS_COOKIE_BIN` names.
pub fn binary() -> PathBuf {
    let named = std::env::var_os("YOSHIS_COOKIE_BIN").map(|it| std::path::absolute(it).unwrap());
    named.unwrap_or_else(|| env!("CARGO_BIN_EXE_yoshis-cookie").into())
}

/// The program, deaf to any settings in the environment of whoever runs the tests.
pub fn program() -> Command {
    let mut command = Command::new(binary());
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("YOSHIS_COOKIE_")) {
        command.env_remove(name);
    }
    command
}

/// The command to serve on a free port. `flags` are split at spaces. Few tests need the table that a
/// new server makes, so it makes none.
pub fn serve(flags: &str) -> Command {
    let mut command = program();
    command.env("YOSHIS_COOKIE_NO_WARM_UP", "true");
    command.args(["--bind", "127.0.0.1:0"]).args(flags.split_whitespace());
    command
}

/// Waits until `check` holds.
#[track_caller]
pub fn eventually(what: &str, mut check: impl FnMut() -> bool) {
    let started = Instant::now();
    while !check() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub struct Server {
    pub address: SocketAddr,
    pub process: Child,
    log: Arc<Mutex<Vec<String>>>,
}

impl Server {
    pub fn start() -> Self {
        Self::with("")
    }

    /// One server for all the tests that only read its replies, so that they share its caches. It
    /// stops whenever no test holds it, and so never outlives the tests.
    pub fn shared() -> Arc<Self> {
        static RUNNING: Mutex<Weak<Server>> = Mutex::new(Weak::new());
        let mut running = RUNNING.lock().unwrap();
        // With many cores, many tests search at once, and none of them must be refused.
        let server = running.upgrade().unwrap_or_else(|| Self::with("--search-queue 1000").into());
        *running = Arc::downgrade(&server);
        server
    }

    /// `flags` are split at spaces.
    pub fn with(flags: &str) -> Self {
        Self::spawn(&mut serve(flags))
    }

    /// A server that makes the default runner's table as it starts, as a real one does.
    pub fn with_warm_up(flags: &str) -> Self {
        Self::spawn(serve(flags).env_remove("YOSHIS_COOKIE_NO_WARM_UP"))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let (server, lines) = Self::with_unread_log(command);
        server.read_log(lines);
        server
    }

    /// The server, and the rest of its log after the line that tells the address.
    pub fn with_unread_log(command: &mut Command) -> (Self, impl Iterator<Item = String> + use<>) {
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut lines =
            BufReader::new(process.stderr.take().unwrap()).lines().map_while(Result::ok);
        let first = lines.next().expect("the server logs its address");
        (Self::announced(process, first), lines)
    }

    /// The server whose log began with this line.
    pub fn announced(process: Child, first: String) -> Self {
        let (_, address) = first.split_once("http://").unwrap_or_else(|| panic!("{first}"));
        let address = address.split('"').next().unwrap().parse().unwrap();
        Self { address, process, log: Arc::new(Mutex::new(vec![first])) }
    }

    pub fn read_log(&self, lines: impl Iterator<Item = String> + Send + 'static) {
        let log = self.log.clone();
        std::thread::spawn(move || lines.for_each(|line| log.lock().unwrap().push(line)));
    }

    pub fn connect(&self) -> Connection {
        Connection::open(self.address).unwrap()
    }

    pub fn request(&self, method: &str, url: &str, headers: &[&str], body: &[u8]) -> Reply {
        let mut connection = self.connect();
        connection.send(method, url, headers, body).unwrap();
        connection.receive().unwrap()
    }

    pub fn get(&self, url: &str) -> Reply {
        self.request("GET", url, &[], b"")
    }

    #[track_caller]
    pub fn json(&self, url: &str) -> Value {
        self.get(url).json()
    }

    pub fn post(&self, url: &str, json: impl ToString) -> Reply {
        self.request("POST", url, &["Content-Type: application/json"], json.to_string().as_bytes())
    }

    /// Sends a `GET`, and leaves its reply to be read or abandoned.
    pub fn begin(&self, url: &str) -> Connection {
        let mut connection = self.connect();
        connection.send("GET", url, &[], b"").unwrap();
        connection
    }

    /// A metric's value, by its name after `yoshis_cookie_`, with any labels.
    pub fn metric(&self, name: &str) -> u64 {
        let (page, prefix) = (self.get("/metrics"), format!("yoshis_cookie_{name} "));
        let value = page.text().lines().find_map(|line| line.strip_prefix(&prefix));
        value.unwrap_or_else(|| panic!("no {name} in {}", page.text())).parse().unwrap()
    }

    #[track_caller]
    pub fn await_metric(&self, name: &str, value: u64) {
        eventually(&format!("{name} is {value}"), || self.metric(name) == value);
    }

    /// Waits for a line of the log that holds `text`.
    #[track_caller]
    pub fn logged(&self, text: &str) -> String {
        let find = || self.log.lock().unwrap().iter().find(|line| line.contains(text)).cloned();
        eventually(&format!("the log holds {text}"), || find().is_some());
        find().unwrap()
    }

    #[cfg(unix)]
    pub fn terminate(&self) {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(&self.process), Signal::TERM).unwrap();
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        eventually("the server exits", || self.process.try_wait().unwrap().is_some());
        self.process.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
