import assert from "node:assert/strict";
import { test } from "node:test";
import { formatRoute, parseRoute, routeOf, viewOf } from "../app/pure/route.js";
import { viewSync } from "../app/pure/view-sync.js";

/** @param {import("node:test").TestContext} t */
function setUp(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const server = { down: false, got: /** @type {string[]} */ ([]) };
  const sync = viewSync(async (/** @type {string} */ view) => {
    if (server.down) throw new Error("offline");
    server.got.push(view);
  });
  const pass = (/** @type {number} */ milliseconds) => {
    t.mock.timers.tick(milliseconds);
    return new Promise(setImmediate);
  };
  return { server, sync, pass };
}

test("only the last view is sent, after a second of quiet", async (t) => {
  const { server, sync, pass } = setUp(t);
  sync.looked("week");
  await pass(900);
  sync.looked("month");
  await pass(999);
  assert.deepEqual(server.got, []);
  await pass(1);
  assert.deepEqual(server.got, ["month"]);
});

test("a flush sends at once, and once", async (t) => {
  const { server, sync, pass } = setUp(t);
  sync.looked("week");
  await Promise.all([sync.flush(), sync.flush()]);
  assert.deepEqual(server.got, ["week"]);
  await pass(5000);
  assert.deepEqual(server.got, ["week"]);
});

test("the agent's view is never sent back, and replaces a waiting one", async (t) => {
  const { server, sync, pass } = setUp(t);
  sync.looked("week");
  sync.received("month");
  await pass(1000);
  sync.looked("month");
  await sync.flush();
  assert.deepEqual(server.got, []);
});

test("a flush says what it sent, even if the stream was lost meanwhile", async () => {
  const sync = viewSync(async () => {
    sync.doubt();
  });
  sync.looked("week");
  assert.equal(await sync.flush(), '"week"');
});

test("a view that could not be sent goes with the next flush", async (t) => {
  const { server, sync } = setUp(t);
  server.down = true;
  sync.looked("week");
  assert.equal(await sync.flush(), "");
  server.down = false;
  assert.equal(await sync.flush(), '"week"');
  assert.deepEqual(server.got, ["week"]);
});

test("a route survives the address bar, and a mangled one falls back", () => {
  const route = { page: "week", date: "2026-05-02", member: 3, event: 9, occurrence: 1777730400 };
  assert.deepEqual(parseRoute(formatRoute(route)), route);
  assert.equal(formatRoute(parseRoute("#/nowhere?date=2026-02-30&event=-1&member=x")), "#/needs_you");
});

test("an event opens over the page, and any other view replaces it", () => {
  const here = parseRoute("#/week?date=2026-05-02&member=3");
  assert.equal(formatRoute(routeOf({ name: "event", event_id: 9 }, here)), "#/week?date=2026-05-02&member=3&event=9");
  assert.equal(formatRoute(routeOf({ name: "month", date: "2026-06-01" }, here)), "#/month?date=2026-06-01");
  assert.equal(viewOf({ ...here, event: 9 }, true).name, "event");
  assert.equal(viewOf(parseRoute("#/household"), true).name, "needs_you");
});
