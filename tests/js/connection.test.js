import assert from "node:assert/strict";
import { test } from "node:test";
import { Connection, ROUND_MS } from "../../corefviz/app/ui/connection.js";

const SERVERS = {
  idle: () => Response.json({ execution_state: "idle" }),
  busy: () => Response.json({ execution_state: "busy" }),
  missing: () => new Response("", { status: 404 }),
  restarted: () => new Response("", { status: 403 }),
  refusing: () => Promise.reject(new TypeError()),
  stalled: () => Promise.reject(new DOMException("", "TimeoutError")),
};

function watch(context, ownsKernel) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const line = { server: "idle", answers: true, pings: 0, reconnects: 0, states: [], comms: {} };
  context.mock.method(globalThis, "fetch", async () => SERVERS[line.server]());
  line.kernel = {
    connectionStatus: "connected",
    serverSettings: {},
    reconnect: async () => line.reconnects++,
    requestCommInfo: async () => ({ content: { comms: line.comms } }),
  };
  line.channel = {
    heard: 0,
    waiting: new Map(),
    model: { get: () => "ours", widget_manager: { kernel: line.kernel } },
    catchUp() {},
    end() {},
    ping() {
      line.pings += 1;
      if (line.answers) Object.assign(this, { heard: this.heard + 1, isInDoubt: false });
    },
  };
  line.connection = new Connection(line.channel, ownsKernel, (state) => line.states.push(state));
  line.rounds = async (count, changes = {}) => {
    Object.assign(line, changes);
    for (let round = 0; round < count; round++) await line.connection.round();
  };
  return line;
}

test("a notebook's kernel is pinged only while an answer is due", async (context) => {
  const line = watch(context, false);
  await line.rounds(9);
  assert.equal(line.pings, 0);
  line.channel.waiting.set(1, {});
  await line.rounds(2);
  assert.deepEqual([line.pings, line.states], [2, []]);
});

test("a busy kernel is waited for, however long", async (context) => {
  const line = watch(context, true);
  line.channel.waiting.set(1, {});
  await line.rounds(500, { server: "busy", answers: false });
  await line.rounds(2, { server: "idle", answers: true });
  assert.deepEqual([line.reconnects, line.states], [0, ["busy", "fine"]]);
});

test("a probe that times out as a frozen tab wakes is no alarm", async (context) => {
  const line = watch(context, false);
  await line.rounds(1, { server: "stalled" });
  await line.rounds(3, { server: "idle" });
  assert.deepEqual([line.reconnects, line.states], [0, []]);
});

for (const [server, states] of [
  ["stalled", ["cut"]],
  ["refusing", ["cut", "unreachable"]],
]) {
  test(`a ${server} line is reconnected as soon as the server answers`, async (context) => {
    const line = watch(context, true);
    await line.rounds(400, { server, answers: false });
    assert.deepEqual(line.states, states);
    line.reconnects = 0;
    await line.rounds(1, { server: "idle", answers: true });
    await line.rounds(1);
    assert.deepEqual([line.reconnects, line.states.at(-1)], [1, "fine"]);
  });
}

test("a new socket is tried even if no probe gets through", async (context) => {
  const line = watch(context, false);
  await line.rounds(4, { server: "stalled", answers: false });
  assert.equal(line.reconnects, 1);
  await line.rounds(1, { answers: true });
  await line.rounds(9);
  assert.deepEqual(line.states, ["cut", "fine"]);
});

test("a socket that alone is silent is replaced, ever more patiently", async (context) => {
  const line = watch(context, true);
  await line.rounds(4, { answers: false });
  assert.equal(line.reconnects, 1);
  await line.rounds(20);
  assert.equal(line.reconnects, 3);
});

test("a server that outlives its kernel for a moment has stopped, until it is back", async (context) => {
  const line = watch(context, true);
  await line.rounds(1, { server: "missing", answers: false });
  line.server = "refusing";
  context.mock.timers.tick(ROUND_MS);
  await new Promise(setImmediate);
  assert.deepEqual(line.states, ["ended", "stopped"]);
  line.server = "missing";
  context.mock.timers.tick(ROUND_MS);
  await new Promise(setImmediate);
  assert.equal(line.states.at(-1), "restarted");
});

for (const [server, state] of [
  ["missing", "ended"],
  ["restarted", "restarted"],
]) {
  test(`with the server's answer ${server}, all has ${state}`, async (context) => {
    const line = watch(context, true);
    await line.rounds(1, { server, answers: false });
    assert.equal(line.states.at(-1), state);
  });
}

test("a kernel that was restarted during a cut has ended", async (context) => {
  const line = watch(context, false);
  line.comms = { ours: {} };
  await line.connection.noteConnection(null, "connected");
  assert.deepEqual(line.states, []);
  line.comms = {};
  await line.connection.noteConnection(null, "connected");
  assert.deepEqual(line.states, ["ended"]);
});
