//! Downloading of one file over HTTP.
//!
//! The hf-hub crate fails behind mirrors, which users in China depend on. Before 1.0 it needs
//! response headers that caching proxies drop, and since 1.0 it bypasses the mirror for Xet's
//! servers. A plain GET request works with all of them.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use lexsmith_corpus::write_atomically;
use lexsmith_task::{Activity, Message, TaskContext};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Proxy, ProxyProtocol};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);
/// The limit on each read, not on the whole download. It is long because a mirror may fetch a whole
/// file before it sends the first byte.
const READ_TIMEOUT: Duration = Duration::from_secs(300);
const PROGRESS_INTERVAL_BYTES: u64 = 1 << 20;

pub(super) struct FileDownloader {
    agent: Agent,
}

impl FileDownloader {
    /// Creates a downloader with the system's certificates and the environment's proxy.
    pub(super) fn from_env() -> Self {
        Self::new(get_env_proxy(), READ_TIMEOUT)
    }

    fn new(proxy: Option<Proxy>, read_timeout: Duration) -> Self {
        let config = Agent::config_builder()
            .tls_config(create_tls_config())
            .proxy(proxy)
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_per_read(Some(read_timeout))
            .build();
        Self {
            agent: config.new_agent(),
        }
    }

    /// Downloads `url` to `path`. After an error or cancellation, `path` is not created.
    pub(super) fn download_file(
        &self,
        url: &str,
        path: &Path,
        context: &TaskContext,
    ) -> io::Result<()> {
        let response = self.agent.get(url).call().map_err(ureq::Error::into_io)?;
        let total_bytes = response.body().content_length();
        let mut body = response.into_body().into_reader();
        let (mut buffer, mut completed_bytes, mut has_read_error) = (Vec::new(), 0, false);
        let result = write_atomically(path, |writer| {
            loop {
                buffer.clear();
                let mut chunk = body.by_ref().take(PROGRESS_INTERVAL_BYTES);
                chunk
                    .read_to_end(&mut buffer)
                    .inspect_err(|_| has_read_error = true)?;
                if buffer.is_empty() {
                    return Ok(());
                }
                writer.write_all(&buffer)?;
                completed_bytes += buffer.len() as u64;
                let total_bytes = total_bytes.unwrap_or(completed_bytes);
                context
                    .report_progress(Activity::Downloading, completed_bytes, total_bytes)
                    .map_err(io::Error::other)?;
            }
        });
        result.map_err(|error| match error {
            // A network error must not be reported as a failure to write `path`.
            lexsmith_corpus::Error::Write { source, .. } if has_read_error => source,
            error => io::Error::other(error.to_diagnostic()),
        })
    }
}

/// Trusts the system's certificates, which include those of a company's TLS proxy.
fn create_tls_config() -> TlsConfig {
    let certificates = rustls_native_certs::load_native_certs().certs;
    let certificates = certificates
        .iter()
        .map(|der| Certificate::from_der(der).to_owned());
    #[expect(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but aws-lc is harder to build on Windows"
    )]
    let provider = rustls::crypto::ring::default_provider();
    TlsConfig::builder()
        .root_certs(RootCerts::from(certificates))
        .unversioned_rustls_crypto_provider(Arc::new(provider))
        .build()
}

fn get_env_proxy() -> Option<Proxy> {
    Proxy::try_from_env().and_then(enable_remote_dns)
}

/// Makes a SOCKS5 proxy resolve host names. Where the Hub is blocked, local DNS is unreliable too.
fn enable_remote_dns(proxy: Proxy) -> Option<Proxy> {
    if proxy.protocol() != ProxyProtocol::Socks5 {
        return Some(proxy);
    }
    Proxy::new(&format!("socks5h://{}", proxy.uri().authority()?)).ok()
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;
    use std::{fs, thread};

    use super::*;

    const TEST_READ_TIMEOUT: Duration = Duration::from_secs(1);
    const BODY: &[u8] = b"0123456789abcdef";

    /// Serves one response with the first `sent_length` bytes of `BODY`, each after `delay`. If
    /// `keeps_alive`, it then waits for the client to close the connection. Returns the URL.
    fn start_server(sent_length: usize, delay: Duration, keeps_alive: bool) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/file", listener.local_addr().unwrap());
        thread::spawn(move || {
            let (mut stream, _) = listener.accept()?;
            let mut request_lines = BufReader::new(&stream).lines().map_while(Result::ok);
            request_lines.find(String::is_empty);
            let length = BODY.len();
            write!(
                stream,
                "HTTP/1.1 200 OK\r\nContent-Length: {length}\r\n\r\n"
            )?;
            for &byte in &BODY[..sent_length] {
                thread::sleep(delay);
                stream.write_all(&[byte])?;
            }
            if keeps_alive {
                io::copy(&mut stream, &mut io::sink())?;
            }
            io::Result::Ok(())
        });
        url
    }

    /// Returns the downloaded bytes, or `None` if the download failed and left no file.
    fn download_bytes(url: &str, context: &TaskContext) -> Option<Vec<u8>> {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("file");
        let result =
            FileDownloader::new(None, TEST_READ_TIMEOUT).download_file(url, &path, context);
        let file_count = directory.path().read_dir().unwrap().count();
        assert_eq!(file_count, usize::from(result.is_ok()), "{result:?}");
        fs::read(path).ok()
    }

    #[test]
    fn download_file_may_take_longer_than_read_timeout() {
        let url = start_server(BODY.len(), TEST_READ_TIMEOUT / 10, true);
        assert_eq!(download_bytes(&url, &TaskContext::default()).unwrap(), BODY);
    }

    #[test]
    fn download_file_fails_when_read_stalls() {
        let url = start_server(BODY.len() / 2, Duration::ZERO, true);
        assert_eq!(download_bytes(&url, &TaskContext::default()), None);
    }

    #[test]
    fn download_file_fails_when_body_is_truncated() {
        let url = start_server(BODY.len() / 2, Duration::ZERO, false);
        assert_eq!(download_bytes(&url, &TaskContext::default()), None);
    }

    #[test]
    fn download_file_leaves_no_file_when_cancelled() {
        let (url, context) = (
            start_server(BODY.len(), Duration::ZERO, true),
            TaskContext::default(),
        );
        context.cancel();
        assert_eq!(download_bytes(&url, &context), None);
    }

    #[test]
    fn enable_remote_dns_keeps_socks5_address_and_credentials() {
        let proxy = enable_remote_dns(Proxy::new("socks5://user:secret@proxy:7890").unwrap());
        let proxy = proxy.unwrap();
        assert!(!proxy.resolve_target());
        assert_eq!(
            (
                proxy.host(),
                proxy.port(),
                proxy.username(),
                proxy.password()
            ),
            ("proxy", 7890, Some("user"), Some("secret"))
        );
    }
}
