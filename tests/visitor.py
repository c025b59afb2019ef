"""Someone using a real server over HTTP, with no browser."""

from contextlib import closing
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

PASSWORD = "lantern-oil-9"


class Reply(NamedTuple):
    status: int
    headers: HTTPMessage
    text: str


class Visitor:
    def __init__(self, server, headers=None):
        self.server, self.headers, self.cookies = server, headers or {}, SimpleCookie()

    def get(self, path):
        return self._send("GET", path, None, {})

    def post(self, path, **fields):
        if "csrftoken" not in self.cookies:
            self.get(path)
        body = urlencode({**fields, "csrfmiddlewaretoken": self.cookies["csrftoken"].value})
        return self._send("POST", path, body, {"Content-Type": "application/x-www-form-urlencoded"})

    def upload(self, path, name, data):
        """Posts a file that must be accepted, once some page has set the CSRF cookie."""
        fields = {"csrfmiddlewaretoken": self.cookies["csrftoken"].value, "file": ContentFile(data, name)}
        reply = self._send(
            "POST", path, encode_multipart(BOUNDARY, fields), {"Content-Type": MULTIPART_CONTENT}
        )
        assert reply.status == 302, (reply.status, reply.text)

    def do(self, path, **fields):
        """Posts what must be accepted, and gives the address that follows."""
        reply = self.post(path, **fields)
        assert reply.status == 302, (reply.status, reply.text)
        return reply.headers["Location"]

    def claim(self):
        self.do(urlsplit(self.server.claim_link).path, username="gm", password1=PASSWORD, password2=PASSWORD)
        return self

    def sign_in(self):
        self.do("/sign-in/", username="gm", password=PASSWORD)
        return self

    def _send(self, method, path, body, headers):
        cookies = "; ".join(f"{name}={cookie.coded_value}" for name, cookie in self.cookies.items())
        with closing(HTTPConnection(urlsplit(self.server.url).netloc, timeout=60)) as connection:
            connection.request(method, path, body, {"Cookie": cookies, **self.headers, **headers})
            response = connection.getresponse()
            text = response.read().decode("utf-8", "replace")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return Reply(response.status, response.headers, text)
