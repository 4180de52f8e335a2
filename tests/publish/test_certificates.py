"""HTTPS goes by what the system trusts at the time of the call."""

import shutil
import ssl
import subprocess
import sys

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bridge import doctor


@pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("openssl"), reason="sets what OpenSSL trusts"
)
async def test_a_certificate_counts_once_the_system_trusts_it(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), "subjectAltName=IP:127.0.0.1", *files], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)

    async def healthy(_):
        return web.Response(text="snl-bridge ok")

    app = web.Application()
    app.router.add_get("/healthz", healthy)
    server = TestServer(app, host="127.0.0.1")
    await server.start_server(ssl=tls)
    try:
        address = f"https://127.0.0.1:{server.port}"
        [finding] = await doctor.probe(address)
        assert "no HTTPS certificate that can be trusted" in finding.problem
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert await doctor.probe(address) == []
    finally:
        await server.close()
