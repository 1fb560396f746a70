//! `yoshis-cookie health`, for a container that holds no other program.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

use super::output::{Outcome, print};
use super::serve::Address;

const TIMEOUT: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
#[command(mut_arg("bind", |arg| arg.help("The address that the service was told to listen on")))]
pub struct HealthArgs {
    #[command(flatten)]
    address: Address,
}

fn is_healthy(address: SocketAddr) -> io::Result<bool> {
    let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
    let mut status_line = [0; "HTTP/1.0 200".len()];
    stream.read_exact(&mut status_line)?;
    Ok(status_line.starts_with(b"HTTP/") && status_line.ends_with(b" 200"))
}

pub fn run(args: &HealthArgs) -> Outcome {
    let mut address = args.address.bind;
    match address {
        _ if !address.ip().is_unspecified() => {}
        SocketAddr::V4(_) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        SocketAddr::V6(_) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
    }
    match is_healthy(address) {
        Ok(true) => print("ok\n"),
        Ok(false) => Err(format!("the service at {address} is not healthy").into()),
        Err(error) => Err(format!("no service answers at {address}: {error}").into()),
    }
}
