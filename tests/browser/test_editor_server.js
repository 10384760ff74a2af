// What the editor's server refuses. After each refusal it must still answer.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { after, afterEach, it } from "node:test";

import { boxer, project, sheet, startEditor } from "./editor.js";

const outside = project({ "secret.png": sheet(boxer(4)) });
const folder = project({ "hero.png": sheet(boxer(2)) });
const server = await startEditor(folder, "--port", "0");
const { port, pathname: token } = new URL(server.url);

function send(path, body, headers = {}) {
  return new Promise((resolve, reject) => {
    const method = body === undefined ? "GET" : "POST";
    const sent = request(
      { host: "127.0.0.1", port, path, method, headers, agent: false },
      async (response) => {
        resolve({ status: response.statusCode, text: (await response.toArray()).join("") });
        sent.destroy();
      },
    );
    sent.on("error", reject).end(body);
  });
}

const statusOf = async (...args) => (await send(...args)).status;

afterEach(async () => {
  const { status, text } = await send(`${token}api/open`, "{}");
  assert.equal(status, 200);
  assert.deepEqual(JSON.parse(text).order, ["hero"]);
  assert.deepEqual(readdirSync(folder), ["hero.png"]);
});
after(async () => assert.equal(await server.stop(), 0));

it("needs its token", async () => {
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  assert.equal(await statusOf(token), 200);
  for (const path of [
    "/",
    "/editor/page/main.js",
    `/${"0".repeat(32)}/`,
    `${token.slice(0, -2)}/`,
  ]) {
    assert.equal(await statusOf(path), 403, path);
  }
  assert.equal(await statusOf("/api/open", "{}"), 403);
});

it("needs its own Host and Origin", async () => {
  assert.equal(await statusOf(token, undefined, { Host: `localhost:${port}` }), 200);
  for (const headers of [
    { Host: `other.invalid:${port}` },
    { Host: "127.0.0.1" },
    { Origin: "http://other.invalid" },
    { Origin: "null" },
  ]) {
    assert.equal(await statusOf(`${token}api/open`, "{}", headers), 403, JSON.stringify(headers));
  }
});

it("reads nothing outside the project", async () => {
  const name = outside.split("/").pop();
  for (const path of [
    `../${name}/secret.png`,
    `%2e%2e/${name}/secret.png`,
    `picture/../../${name}/secret.png`,
    "hero.png",
  ]) {
    assert.equal(await statusOf(token + path), 404, path);
  }
  for (const art of [`../${name}/secret.png`, { path: outside }]) {
    const { status, text } = await send(
      `${token}api/open`,
      JSON.stringify({ recipe: { recipe: 1, art: [art] } }),
    );
    assert.equal(status, 422);
    assert.match(text, /not this project's art/);
  }
});

it("refuses a body that is too large, whether or not it says so first", async () => {
  const size = (16 << 20) + 1;
  assert.equal(await statusOf(`${token}api/open`, "", { "Content-Length": size }), 413);
  assert.equal(
    await statusOf(`${token}api/open`, Buffer.alloc(size, " "), { "Transfer-Encoding": "chunked" }),
    413,
  );
});

it("refuses bad JSON, and requests that make no sense", async () => {
  for (const body of ["", "{", "[]", "[".repeat(100000), '{"a":"\u0000"}']) {
    assert.equal(await statusOf(`${token}api/open`, body), 400, body.slice(0, 20));
  }
  const { serial } = JSON.parse((await send(`${token}api/open`, "{}")).text);
  const ask = (action, body) =>
    statusOf(`${token}api/${action}`, JSON.stringify({ serial, ...body }));
  assert.equal(await ask("change", { patch: { kinds: 7 } }), 422);
  assert.equal(await ask("try", { kind: "hero", frame: 9 }), 422);
  assert.equal(await ask("save", { serial: serial - 1, revision: "" }), 409);
  assert.equal(await statusOf(`${token}api/save`), 405);
});
