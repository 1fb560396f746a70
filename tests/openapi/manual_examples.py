"""Runs the manual's curl examples through a proxy, and checks each reply against the document."""

import json
import re
import subprocess
import sys
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import jsonschema_rs

SERVICE = sys.argv[1]
DOCUMENT = json.loads(Path("openapi/openapi.json").read_text())

checked = []
faults = []


def faults_in(value, schema):
    validator = jsonschema_rs.Draft202012Validator(
        {**schema, "components": DOCUMENT["components"]}
    )
    return [
        f"{it.instance_path}: {it.message:.300}" for it in validator.iter_errors(value)
    ]


def documented_path(url):
    path = re.sub(r"\.(png|svg|gif)$", "", url.partition("?")[0])
    for template in DOCUMENT["paths"]:
        if re.fullmatch(re.sub(r"\{.*\}", "[^/]+", template), path):
            return template
    return None


def faults_in_reply(method, url, reply, body):
    operation = DOCUMENT["paths"].get(documented_path(url), {}).get(method.lower(), {})
    media_type = reply.headers.get_content_type()
    contents = (
        operation.get("responses", {}).get(str(reply.status), {}).get("content", {})
    )
    if media_type not in contents:
        return [f"the document has no {reply.status} in {media_type}"]
    if not media_type.endswith("json"):
        return []
    return faults_in(json.loads(body), contents[media_type]["schema"])


class Proxy(BaseHTTPRequestHandler):
    def do_GET(self):
        connection = HTTPConnection(SERVICE)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        connection.request(self.command, self.path, sent or None, dict(self.headers))
        reply = connection.getresponse()
        body = reply.read()
        if self.path.startswith("/v1/"):
            checked.append(self.path)
            found = faults_in_reply(self.command, self.path, reply, body)
            faults.extend(f"{self.path}: {fault}" for fault in found)
        self.send_response(reply.status)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass


def commands():
    for page in [Path("README.md"), *Path("docs").rglob("*.md")]:
        for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL):
            yield from re.findall(
                r"^\$ (.*localhost:8080.*)", block.replace("\\\n", ""), re.MULTILINE
            )


proxy = HTTPServer(("127.0.0.1", 0), Proxy)
threading.Thread(target=proxy.serve_forever, daemon=True).start()
for command in commands():
    before = len(checked)
    aimed = command.replace("localhost:8080", f"127.0.0.1:{proxy.server_port}")
    subprocess.run(
        ["sh", "-c", f"export no_proxy='*'; {aimed}"], capture_output=True, check=False
    )
    assert "/v1/" not in command or len(checked) > before, (
        f"no reply came to: {command}"
    )

# The document's own examples must fit their schemas too.
for path, item in DOCUMENT["paths"].items():
    for operation in item.values():
        for part in [
            operation.get("requestBody", {}),
            *operation["responses"].values(),
        ]:
            for content in part.get("content", {}).values():
                if "example" in content:
                    found = faults_in(content["example"], content["schema"])
                    faults.extend(f"an example of {path}: {fault}" for fault in found)

assert faults_in({"board": "H"}, {"$ref": "#/components/schemas/Start"}), (
    "nothing is checked"
)
assert checked and not faults, "\n".join(faults)
print(f"{len(checked)} replies to the manual's examples fit the document")
