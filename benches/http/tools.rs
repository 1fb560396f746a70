//! `wrk`, nginx, and a little arithmetic.

use std::fs;
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use crate::support::{Connection, Server, eventually};

pub fn percentile(mut values: Vec<f64>, percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent).div_ceil(100) - 1]
}

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

pub fn millis_to_get(connection: &mut Connection, url: &str) -> f64 {
    let started = Instant::now();
    assert_eq!(connection.get(url).unwrap().status, 200, "{url}");
    started.elapsed().as_secs_f64() * 1e3
}

/// Keeps a process to core 0, away from [`wrk`].
pub fn pin(process: &Child) {
    let mut taskset = Command::new("taskset");
    taskset.args(["--all-tasks", "--pid", "--cpu-list", "0", &process.id().to_string()]);
    assert!(taskset.stdout(Stdio::null()).status().unwrap().success());
}

/// The processor time that a process's living threads have used.
pub fn cpu_seconds(process: &Child) -> f64 {
    let nanos = |thread: fs::DirEntry| {
        let figures = fs::read_to_string(thread.path().join("schedstat")).ok()?;
        figures.split(' ').next()?.parse::<f64>().ok()
    };
    let threads = fs::read_dir(format!("/proc/{}/task", process.id())).unwrap();
    threads.flatten().filter_map(nanos).sum::<f64>() / 1e9
}

/// A figure of `/proc/<pid>/status` in MiB: `VmRSS` is the memory in use, `VmHWM` its peak.
pub fn memory_mib(server: &Server, figure: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    let line = status.lines().find(|line| line.starts_with(figure)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
}

/// `wrk` with one thread, on core 1.
pub fn wrk(url: &str, connections: u32, seconds: u32) -> Command {
    let mut command = Command::new("taskset");
    command.args(["--cpu-list", "1", "wrk", "--threads", "1", "--timeout", "600", url]);
    command.args([format!("--connections={connections}"), format!("--duration={seconds}")]);
    command
}

/// One nginx process that serves a folder's files as JSON, until it is dropped.
pub struct Nginx {
    pub address: SocketAddr,
    pub process: Child,
}

impl Nginx {
    pub fn serve(folder: &Path, access_log: &str) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let settings = format!(
            "daemon off; master_process off; pid nginx.pid; events {{}}
            http {{
                access_log {access_log}; open_file_cache max=100; keepalive_requests 1000000000;
                client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
                uwsgi_temp_path .; scgi_temp_path .;
                server {{ listen {address}; root .; default_type application/json; }}
            }}"
        );
        fs::write(folder.join("nginx.conf"), settings).unwrap();
        let mut nginx = Command::new("nginx");
        nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder);
        let nginx = Self { address, process: nginx.spawn().expect("nginx is on the PATH") };
        eventually("nginx listens", || Connection::open(address).is_ok());
        nginx
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
