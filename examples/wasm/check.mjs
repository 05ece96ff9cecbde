// Signs and verifies under Node, checks the known answers, and times verification.
//
//     node check.mjs MODULE.wasm

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

import { load } from "./quadrica.mjs";

// Node 18 has it only in a module.
globalThis.crypto ??= (await import("node:crypto")).webcrypto;

const scheme = await load(readFileSync(process.argv[2]));
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** The least microseconds that `work` takes, once the engine has optimised it. */
function time(work) {
  let least = Infinity;
  for (const end = performance.now() + 200; performance.now() < end; ) {
    const start = performance.now();
    work();
    least = Math.min(least, performance.now() - start);
  }
  return Math.round(1000 * least);
}

const sets = ["uov-ip", "uov-is", "uov-ip-pkc-skc", "mayo-1", "snova-i-k", "qr-uov-i-q127-l3-aes", "meds-21595"];
for (const name of sets) {
  const [secretKey, publicKey] = scheme(name).generate();
  const signature = scheme(name).sign(secretKey, "message");
  const vectors = new URL(`../../crates/quadrica/tests/vectors/${name}.txt`, import.meta.url);
  const times = ["simd128", "portable"].map((backend) => {
    const set = scheme(name, backend);
    assert.equal(`0 ${set.knownAnswer().map(sha256).join(" ")}`, readFileSync(vectors, "utf8").split("\n")[0]);
    assert.throws(() => set.verify(publicKey, "another message", signature), /not valid/);
    return `${time(() => set.verify(publicKey, "message", signature))} µs on ${backend}`;
  });
  console.log(`${name} verifies in ${times.join(", ")}`);
}
assert.throws(() => scheme("gemss128").generate(), /needs the feature "hfe"/);
