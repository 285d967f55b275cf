"""Two real nodes behind a real nginx with the shipped configuration, on loopback."""

import asyncio
import shutil
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

import httpx
from sqlalchemy import make_url

from harness.client import Client
from harness.process import ServerProcess, free_port
from harness.proxy import Proxy, running_proxy
from harness.tools import need

CONFIGURATION = Path(__file__).parents[1] / "deploy" / "nginx.conf"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@dataclass
class Node:
    process: ServerProcess
    database_link: Proxy  # all that it says to PostgreSQL passes through this
    client: Client  # straight to the node, past nginx


@dataclass
class Cluster:
    client: Client
    nodes: list[Node]

    async def owner_of(self, room):
        answers = [await node.client.http.get(room.path) for node in self.nodes]
        assert sorted(answer.status_code for answer in answers) == [200, 503]
        return self.nodes[answers[1].is_success]


def _configuration(folder, port, nodes):
    text = CONFIGURATION.read_text(encoding="utf-8")
    changes = {f"node{n}:8080": f"127.0.0.1:{node.process.port}" for n, node in enumerate(nodes, start=1)}
    changes |= {
        "/tmp/": f"{folder}/",
        "worker_processes auto": "worker_processes 1",
        "listen 8080": f"listen 127.0.0.1:{port}",
        "rlimit_nofile 65536": "rlimit_nofile 1024",
    }
    for shipped, local in changes.items():
        assert shipped in text
        text = text.replace(shipped, local)
    (folder / "nginx.conf").write_text(text, encoding="utf-8")
    return folder / "nginx.conf"


@asynccontextmanager
async def running_cluster(folder, database_url):
    need(NGINX, "nginx")
    url, port, nodes = make_url(database_url), free_port(), []
    async with AsyncExitStack() as stack:
        for _ in range(2):
            link = await stack.enter_async_context(running_proxy(url.port))
            flags = ("--database", str(url.set(port=link.port)), "--public-url", f"http://127.0.0.1:{port}")
            process = stack.enter_context(closing(ServerProcess(folder, *flags)))
            nodes.append(Node(process, link, Client(process.port)))
            stack.push_async_callback(nodes[-1].client.close)
        # Together, as Compose starts them: both find an empty database to migrate.
        await asyncio.gather(*(node.process.start() for node in nodes))

        command = [NGINX, "-c", _configuration(folder, port, nodes), "-e", "stderr", "-g", "daemon off;"]
        log = stack.enter_context((folder / "nginx.log").open("wb"))
        nginx = stack.enter_context(subprocess.Popen(command, stderr=log))
        stack.callback(nginx.terminate)
        client = Client(port)
        stack.push_async_callback(client.close)
        while True:
            assert nginx.poll() is None, (folder / "nginx.log").read_text()
            try:
                await client.api("GET", "/healthz")
                break
            except httpx.ConnectError:
                await asyncio.sleep(0.05)
        yield Cluster(client, nodes)
