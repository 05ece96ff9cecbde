// Signs and verifies under Node, checks the known answers, and times verification.
//
//     node check.mjs MODULE.wasm BACK_END...

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

import { load } from "./quadrica.mjs";

// Node 18 has it only in a module.
globalThis.crypto ??= (await import("node:crypto")).webcrypto;

const scheme = await load(readFileSync(process.argv[2]));
const backends = process.argv.slice(3);
const message = new TextEncoder().encode("message");
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** The least microseconds that `work` takes. */
function time(work) {
  let least = Infinity;
  for (const end = performance.now() + 200; performance.now() < end; ) {
    const start = performance.now();
    work();
    least = Math.min(least, performance.now() - start);
  }
  return (1000 * least).toFixed(1);
}

const sets = ["uov-ip", "uov-is", "uov-ip-pkc-skc", "mayo-1", "snova-i-k", "qr-uov-i-q127-l3-aes", "meds-21595"];
for (const name of sets) {
  const [secretKey, publicKey] = scheme(name, backends[0]).generate();
  const signature = scheme(name, backends[0]).sign(secretKey, message);
  const vectors = new URL(`../../crates/quadrica/tests/vectors/${name}.txt`, import.meta.url);
  for (const backend of backends) {
    const set = scheme(name, backend);
    assert.equal(`0 ${set.knownAnswer().map(sha256).join(" ")}`, readFileSync(vectors, "utf8").split("\n")[0]);
    const [bare, prepared] = [set.verify.bind(null, publicKey), set.verifier(publicKey)].map((verify) => {
      assert.throws(() => verify("another message", signature), /not valid/);
      return time(() => verify(message, signature));
    });
    console.log(`${name} verifies on ${backend} in ${bare} µs, or in ${prepared} with a prepared key`);
  }
}
assert.throws(() => scheme("gemss128", backends[0]).generate(), /needs the feature "hfe"/);
