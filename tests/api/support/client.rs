//! A bare HTTP/1 client, which can also send what a proper one would not.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::Value;

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(180);

#[derive(Debug, PartialEq)]
pub struct Reply {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }

    /// The JSON of a success.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text());
        assert_eq!(self.header("content-type"), Some("application/json"));
        serde_json::from_slice(&self.body).unwrap()
    }

    /// Checks that this is a problem of that kind, and gives its `detail`.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str, parameter: Option<&str>) -> String {
        assert_eq!(self.status, status, "{}", self.text());
        assert_eq!(self.header("content-type"), Some("application/problem+json"));
        let problem: Value = serde_json::from_slice(&self.body).unwrap();
        assert_eq!((&problem["status"], &problem["code"]), (&status.into(), &code.into()));
        assert_eq!(problem.get("parameter"), Some(&parameter.into()), "{problem}");
        problem["detail"].as_str().unwrap().to_owned()
    }
}

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn open(address: SocketAddr) -> io::Result<Self> {
        let stream = TcpStream::connect(address)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_nodelay(true)?;
        Ok(Self(BufReader::new(stream)))
    }

    pub fn socket(&self) -> &TcpStream {
        self.0.get_ref()
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        self.0.get_mut().write_all(bytes.as_ref())
    }

    /// Sends a request without waiting for its reply.
    pub fn send(
        &mut self,
        method: &str,
        url: &str,
        headers: &[&str],
        body: &[u8],
    ) -> io::Result<()> {
        let mut head = format!("{method} {url} HTTP/1.1\r\nHost: localhost\r\n");
        head.extend(headers.iter().flat_map(|header| [header, "\r\n"]));
        if !body.is_empty() {
            head += &format!("Content-Length: {}\r\n", body.len());
        }
        self.write([head.as_bytes(), b"\r\n", body].concat())
    }

    pub fn receive_head(&mut self) -> io::Result<Reply> {
        let mut lines = self.0.by_ref().lines();
        let status_line = lines.next().ok_or(io::ErrorKind::UnexpectedEof)??;
        let status = status_line.split(' ').nth(1).unwrap().parse().unwrap();
        let mut headers = Vec::new();
        for line in lines {
            let line = line?;
            let Some((name, value)) = line.split_once(':') else { break };
            headers.push((name.to_lowercase(), value.trim().to_owned()));
        }
        Ok(Reply { status, headers, body: Vec::new() })
    }

    pub fn receive(&mut self) -> io::Result<Reply> {
        let mut reply = self.receive_head()?;
        reply.body = vec![0; reply.header("content-length").map_or(0, |it| it.parse().unwrap())];
        self.0.read_exact(&mut reply.body)?;
        Ok(reply)
    }

    pub fn get(&mut self, url: &str) -> io::Result<Reply> {
        self.send("GET", url, &[], b"")?;
        self.receive()
    }

    /// Waits for the server to hang up, and says whether it did so without another byte.
    pub fn is_closed(&mut self) -> bool {
        match self.0.read(&mut [0]) {
            Ok(length) => length == 0,
            Err(error) => error.kind() == io::ErrorKind::ConnectionReset,
        }
    }
}
