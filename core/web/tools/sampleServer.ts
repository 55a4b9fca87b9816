// Serves the web sample to this machine alone.
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { exportOf, inRepository } from "./programs.js";

const mediaTypes: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
};

function* filesIn(folder: string, url: string): Generator<[string, Buffer]> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* filesIn(path, `${url}${entry.name}/`);
    else if (extname(path) in mediaTypes) yield [url + entry.name, readFileSync(path)];
  }
}

export async function serveSample(): Promise<{ server: Server; url: string }> {
  const files = new Map([
    ...filesIn(inRepository("samples/integrations/web"), "/"),
    ...filesIn(inRepository("core/web/dist/src"), "/sandtable/"),
    ["/stealth.json", Buffer.from(exportOf("samples/stealth"))],
  ]);
  const server = createServer(({ url = "/" }, response) => {
    const path = url === "/" ? "/index.html" : url;
    const file = files.get(path);
    response.writeHead(file ? 200 : 404, { "content-type": mediaTypes[extname(path)] ?? "" });
    response.end(file);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
