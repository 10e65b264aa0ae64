use std::path::Path;

use serde_json::json;

use crate::client::*;

#[test]
fn nothing_is_served_without_the_secret() {
    let (server, other) = (Server::new(None), Server::new(None));
    let get = |path: &str| Reply::of(server.begin("GET", path, &[format!("Host: {}", server.host)], b""));
    assert!(server.host.starts_with("127.0.0.1:"));
    assert_eq!(get(&server.root).status, 200);
    for path in ["/", "/api/start", "/main.js", &other.root, &server.root[..20], &format!("/{}", server.root)] {
        get(path).assert_refused(403, "secret");
    }
    assert_eq!(get(server.root.trim_end_matches('/')).header("location"), server.root);
    assert_eq!(get(&server.launch).header("location"), server.root);
    get(&server.launch).assert_refused(403, "secret");
}

#[test]
fn another_host_or_origin_is_refused_even_with_the_secret() {
    let server = Server::new(None);
    let (host, port) = (&server.host, server.host.split_once(':').unwrap().1);
    let send = |headers: &[String]| Reply::of(server.begin("GET", &format!("{}api/start", server.root), headers, b""));
    for name in [format!("example.test:{port}"), format!("localhost.example.test:{port}"), "127.0.0.1".into()] {
        send(&[format!("Host: {name}")]).assert_refused(403, "another host");
    }
    send(&[]).assert_refused(403, "another host");
    for origin in ["null", "http://example.test", "http://127.0.0.1", &format!("https://{host}")] {
        send(&[format!("Host: {host}"), format!("Origin: {origin}")]).assert_refused(403, "another site");
    }
    assert_eq!(send(&[format!("Host: localhost:{port}"), format!("Origin: http://localhost:{port}")]).status, 200);
}

#[test]
fn every_file_of_the_page_is_served_under_a_strict_policy() {
    fn files(folder: &Path) -> Vec<std::path::PathBuf> {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
    }
    let (server, web) = (Server::new(None), Path::new(env!("CARGO_MANIFEST_DIR")).join("web"));
    let served = files(&web).into_iter().filter(|path| !path.ends_with("types.d.ts"));
    let replies = served.map(|path| {
        let name = path.strip_prefix(&web).unwrap().to_str().unwrap().replace('\\', "/").replace("index.html", "");
        let reply =
            Reply::of(server.begin("GET", &(server.root.clone() + &name), &[format!("Host: {}", server.host)], b""));
        assert!(reply.body == std::fs::read(&path).unwrap(), "{name}");
        reply
    });
    for reply in replies.chain([server.get("nowhere")]) {
        let policy = reply.header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'; script-src 'self';") && !policy.contains("unsafe"), "{policy}");
        assert_eq!(
            [reply.header("x-content-type-options"), reply.header("referrer-policy")],
            ["nosniff", "no-referrer"]
        );
    }
}

#[test]
fn no_request_can_name_a_file() {
    let server = Server::new(None);
    let file = server.folder.path().join("private.toml");
    std::fs::write(&file, "eje:(a,1,1)::1:1:1").unwrap();
    let source = json!({ "path": file });
    let simple = ["import", "open", "export", "qbf", "reduce"].map(|name| json!({ name: { "source": source } }));
    let others = [
        json!({ "advance": { "source": source, "options": {} } }),
        json!({ "compare": { "sources": [{ "example": "starter" }, source] } }),
    ];
    let asks = simple.into_iter().chain(others).map(|request| json!({ "steps": [{ "request": request }] }));
    for ask in asks.chain([json!({ "source": source, "steps": [] })]) {
        server.post("ask", ask).assert_refused(403, "no file by its path");
    }
    server.post("certify", json!({ "source": source, "question": "value", "seconds": 1 })).assert_refused(403, "path");
    server.upload("verify", json!({ "source": source }), b"").assert_refused(403, "path");
    for id in ["..%2Fprivate.toml", "..", &ID[1..], &ID.to_uppercase()] {
        server.get(&format!("works/{id}")).assert_refused(400, "32 hexadecimal digits");
    }
}

#[test]
fn uploads_are_bounded_before_they_are_read() {
    let server = Server::new(None);
    let announce = |route: &str, bytes: usize| {
        let headers = [format!("Host: {}", server.host), format!("Content-Length: {bytes}")];
        server.begin("POST", &format!("{}api/{route}", server.root), &headers, b"")
    };
    Reply::of(announce("open", (64 << 20) + 1)).assert_refused(413, "64 MiB");
    Reply::of(announce("verify", (256 << 20) + 1)).assert_refused(413, "256 MiB");
    let unfinished = (0..16).map(|_| announce("ask", 100)).collect::<Vec<_>>();
    let ask = || server.post("ask", json!({ "steps": [] }));
    wait_until(|| ask().status == 429);
    ask().assert_refused(429, "16 requests");
    drop(unfinished);
    wait_until(|| ask().status == 200);
}

#[test]
fn searches_are_bounded_and_stop_when_their_client_goes() {
    let (server, source) = (Server::new(None), json!({ "example": "clinics" }));
    let search = |seconds: f64| json!({ "source": source, "steps": [{ "request": "value", "seconds": seconds }] });
    let certify = json!({ "source": source, "question": "value", "seconds": 600 });
    server.post("ask", search(601.0)).assert_refused(400, "the limit is 600s");
    server.post("ask", search(-1.0)).assert_refused(400, "0 or more");
    server.post("ask", json!({ "steps": vec![json!({ "request": "examples" }); 65] })).assert_refused(400, "64 steps");

    let long = [("ask", search(600.0)), ("ask", search(600.0)), ("ask", search(600.0)), ("certify", certify)];
    let clients = long.map(|(route, body)| server.begin_api("POST", route, &[], body.to_string().as_bytes()));
    server.wait_for_searches(4);
    server.post("ask", search(1.0)).assert_refused(429, "4 searches");
    assert_eq!(server.post("ask", json!({ "source": source, "steps": [{ "request": "show" }] })).lines().len(), 1);
    drop(clients);
    server.wait_for_searches(0);
}
