//! The listening socket, and the addresses at which clients can reach it.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use crate::error::Error;

const DEFAULT_HOST: &str = "127.0.0.1";
/// A fixed port is tried first, so that an open page can reconnect to a restarted server.
const DEFAULT_PORT: u16 = 8765;

/// Binds to `host` and `port`. Without a `port`, falls back to a free one if the default is in use.
pub(crate) fn bind_listener(host: Option<&str>, port: Option<u16>) -> Result<TcpListener, Error> {
    let host = host.unwrap_or(DEFAULT_HOST);
    let bind_port = |port| TcpListener::bind((host, port));
    let listener = match port {
        Some(port) => bind_port(port),
        None => bind_port(DEFAULT_PORT).or_else(|_| bind_port(0)),
    };
    listener.map_err(|source| match port {
        Some(port) if source.kind() == io::ErrorKind::AddrInUse => Error::PortInUse { port },
        _ => Error::Bind {
            host: host.to_owned(),
            source,
        },
    })
}

/// Returns `local_address`, unless it is unspecified (such as `0.0.0.0`) and thus unusable in a
/// URL. In that case, returns the address of each network interface, with loopback last.
pub(crate) fn list_reachable_addresses(local_address: SocketAddr) -> io::Result<Vec<SocketAddr>> {
    if !local_address.ip().is_unspecified() {
        return Ok(vec![local_address]);
    }
    let loopback = match local_address {
        SocketAddr::V4(_) => IpAddr::from(Ipv4Addr::LOCALHOST),
        SocketAddr::V6(_) => IpAddr::from(Ipv6Addr::LOCALHOST),
    };
    Ok(if_addrs::get_if_addrs()?
        .iter()
        .map(if_addrs::Interface::ip)
        .filter(|ip| !ip.is_loopback() && ip.is_ipv4() == local_address.is_ipv4())
        .chain([loopback])
        .map(|ip| SocketAddr::new(ip, local_address.port()))
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn list_reachable_addresses_expands_unspecified_address() {
        let addresses = list_reachable_addresses("0.0.0.0:81".parse().unwrap()).unwrap();
        assert_eq!(addresses.last().unwrap().to_string(), "127.0.0.1:81");
        assert!(
            addresses
                .iter()
                .all(|address| !address.ip().is_unspecified())
        );
    }
}
