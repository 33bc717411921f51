// Checks that the types which openapi-typescript generates from openapi.yaml are usable. This program solves each
// puzzle, and then tests COMMAND as a program for 21609. .ci/steps/clients.sh compares what it prints.
//
//   node client.js URL COMMAND...

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import createClient from "openapi-fetch";
import type { components, operations, paths } from "./api.js";

type Schemas = components["schemas"];

const [baseUrl, program, ...args] = process.argv.slice(2);
const client = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${process.env.GRIDJUDGE_TOKEN}` } });

function run({ id, input }: Schemas["Offer"]): Schemas["Run"] {
  const done = spawnSync(program, args, { input, encoding: "utf8" });
  return done.status === 0 ? { id, output: done.stdout } : { id, verdict: "RTE" };
}

async function test(body: operations["test_21609"]["requestBody"]["content"]["application/json"]) {
  const { data, error } = await client.POST("/21609/test", { body });
  assert(data, error?.detail);
  return data;
}

// With `format=text` an answer is a string, so each use first checks that it is an object.
const params = { query: { trace: true } };

const shark = await client.POST("/21609", { params, body: { input: "2 2\n1 1\n2 0\n" } });
assert(typeof shark.data === "object" && shark.data.trace, shark.error?.detail);
console.log(`${shark.data.trace.rounds[0].group.size} ${shark.data.trace.rounds[0].decided_by}`);

const harmony = await client.POST("/harmony", { params, body: { input: "3\n1 1 1\n1 2 1\n1 1 1\n" } });
assert(typeof harmony.data === "object" && harmony.data.trace, harmony.error?.detail);
console.log(`${harmony.data.trace.rounds[0].pairs[0].sides}`);

const shape = await client.POST("/16932", { body: { input: "2 2\n1 0\n0 1\n", trace: true } });
assert(typeof shape.data === "object" && shape.data.trace, shape.error?.detail);
console.log(shape.data.trace.rounds[0].joins.map((joined) => joined.size).join(" "));

const problem = await client.POST("/16932", { body: [[1, 0], [1]] });
console.log(problem.error?.code);

let reply = await test({ seed: 1 });
while (!reply.report) reply = await test({ state: reply.state, runs: reply.next.map(run) });
console.log([reply.report.verdict, ...reply.report.diagnosis.map((each) => each.mistake)].join(" "));
