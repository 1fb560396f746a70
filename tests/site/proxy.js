// Starts nginx with the manual's own settings for a sub-path.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { setTimeout as pause } from "node:timers/promises";

/** nginx cannot pick a port itself. */
async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** Gives the site's address behind the proxy, with no trailing slash. Every other path is a 404. */
export async function startProxy(upstream) {
  const manual = readFileSync("docs/operations.md", "utf8");
  const [location, path] = manual.match(/^location (\S+)\/ \{$.*?^\}$/ms);
  const [folder, port] = [mkdtempSync(`${tmpdir()}/nginx-`), await freePort()];
  const buffers = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off; ${buffers.map((name) => `${name}_temp_path .;`).join(" ")}
      server { listen 127.0.0.1:${port}; ${location.replace("http://127.0.0.1:8080", upstream)} }
    }`,
  );
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const flags = ["-p", folder, "-c", "nginx.conf", "-e", "nginx.log"];
  const child = spawn("nginx", flags, { env, stdio: ["ignore", "ignore", "inherit"] });
  await once(child, "spawn");
  child.on("exit", () => rmSync(folder, { recursive: true }));
  const base = `http://127.0.0.1:${port}${path}`;
  while (!(await fetch(`${base}/healthz`).catch(() => null))) {
    if (child.exitCode !== null) throw new Error("nginx exited");
    await pause(20);
  }
  return { base, stop: () => child.kill() };
}
