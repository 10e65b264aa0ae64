//! A server on a folder of its own, and a client that sends exactly the headers that it is given.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use landgrab_workbench::{Given, Options, Workbench};
use serde_json::Value;
use tempfile::TempDir;

pub const ID: &str = "0123456789abcdef0123456789abcdef";

pub struct Server {
    /// As in `127.0.0.1:4000`.
    pub host: String,
    /// The secret's path, with a slash at each end.
    pub root: String,
    pub launch: String,
    pub folder: TempDir,
    stop: Arc<AtomicBool>,
}

pub struct Reply {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

impl Server {
    pub fn new(given: Option<Given>) -> Server {
        let (folder, mut options) = (TempDir::new().unwrap(), Options::default());
        (options.port, options.given) = (Some(0), given);
        (options.limits.threads, options.limits.time_limit) = (1, Some(Duration::from_secs(600)));
        let stop = options.limits.stop.clone();
        let workbench = Workbench::bind(folder.path().join("work"), options).unwrap();
        let split = |url: String| {
            let (host, path) = url.strip_prefix("http://").unwrap().split_once('/').unwrap();
            (host.to_owned(), format!("/{path}"))
        };
        let ((host, root), (_, launch)) = (split(workbench.url()), split(workbench.launch_url()));
        std::thread::spawn(|| workbench.run());
        Server { host, root, launch, folder, stop }
    }

    /// Sends a request, and leaves its reply unread. With HTTP/1.0 that is not in chunks.
    pub fn begin(&self, method: &str, path: &str, headers: &[String], body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers = headers.iter().map(|header| format!("{header}\r\n")).collect::<String>();
        stream.write_all(&[format!("{method} {path} HTTP/1.0\r\n{headers}\r\n").as_bytes(), body].concat()).unwrap();
        stream
    }

    /// The same, under `api/` and as the page sends it.
    pub fn begin_api(&self, method: &str, route: &str, more: &[String], body: &[u8]) -> TcpStream {
        let usual = [format!("Host: {}", self.host), format!("Content-Length: {}", body.len())];
        self.begin(method, &format!("{}api/{route}", self.root), &[&usual, more].concat(), body)
    }

    pub fn get(&self, route: &str) -> Reply {
        Reply::of(self.begin_api("GET", route, &[], b""))
    }

    pub fn post(&self, route: &str, body: Value) -> Reply {
        Reply::of(self.begin_api("POST", route, &[], body.to_string().as_bytes()))
    }

    pub fn change(&self, method: &str, route: &str, revision: Option<&str>, body: &Value) -> Reply {
        let headers = Vec::from_iter(revision.map(|revision| format!("If-Match: {revision}")));
        Reply::of(self.begin_api(method, route, &headers, body.to_string().as_bytes()))
    }

    pub fn upload(&self, route: &str, request: Value, file: &[u8]) -> Reply {
        let part = |name: &str| format!("--cut\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n");
        let start = format!("{}{request}\r\n{}", part("request"), part("file"));
        let kind = ["Content-Type: multipart/form-data; boundary=cut".to_owned()];
        Reply::of(self.begin_api("POST", route, &kind, &[start.as_bytes(), file, b"\r\n--cut--\r\n"].concat()))
    }

    pub fn wait_for_searches(&self, count: u64) {
        wait_until(|| self.get(&format!("works/{ID}/status")).json()["searches"] == count);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// The deadline only ends a test that would hang.
#[track_caller]
pub fn wait_until(holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(120));
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Reply {
    pub fn of(mut stream: TcpStream) -> Reply {
        let mut bytes = Vec::new();
        // A server that refuses without reading the body may reset the connection after its reply.
        let _ = stream.read_to_end(&mut bytes);
        let end = bytes.windows(4).position(|window| window == b"\r\n\r\n").unwrap();
        let head = String::from_utf8(bytes[..end].into()).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body: bytes.split_off(end + 4) }
    }

    pub fn header(&self, name: &str) -> &str {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or_default()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    /// The lines of `/api/ask`, but for those of progress.
    pub fn lines(&self) -> Vec<Value> {
        let lines = serde_json::Deserializer::from_slice(&self.body).into_iter::<Value>().map(Result::unwrap);
        lines.filter(|line| line.get("progress").is_none()).collect()
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, why: &str) {
        let error = &self.json()["error"];
        assert!(self.status == status && error["cause"].as_str().unwrap().contains(why), "{} {error}", self.status);
        assert!(error["help"].is_string(), "{error}");
    }
}
