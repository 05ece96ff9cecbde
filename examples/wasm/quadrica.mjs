// The functions of src/lib.rs, for Node or a browser.

/** Loads the module in `bytes`. The result makes a scheme from its name. */
export async function load(bytes) {
  const view = (address, length) => new Uint8Array(wasm.memory.buffer, address >>> 0, length);
  const random = (address, length) => crypto.getRandomValues(view(address, length));
  const wasm = (await WebAssembly.instantiate(bytes, { host: { random } })).instance.exports;
  const string = (index) => view(wasm.address(index), wasm.length(index));
  const encoder = new TextEncoder();
  let loadedKeys = 0;

  function write(...inputs) {
    inputs.forEach((input, index) => {
      const bytes = typeof input === "string" ? encoder.encode(input) : input;
      wasm.reset(index, bytes.length);
      string(index).set(bytes);
    });
  }

  return (name, backend = "simd128") => {
    function call(operation, ...inputs) {
      write(name, backend, ...inputs);
      const count = wasm[operation]();
      if (count < 0) throw new Error(new TextDecoder().decode(string(2)));
      return Array.from({ length: count }, (_, i) => {
        const result = string(2 + i).slice();
        wasm.reset(2 + i, 0);
        return result;
      });
    }

    return {
      /** The secret key and the public one. */
      generate: () => call("generate"),
      sign: (secretKey, message) => call("sign", secretKey, message)[0],
      /** Throws unless the signature holds. */
      verify: (publicKey, message, signature) => void call("verify", publicKey, message, signature),
      /** A function that does the same with a prepared key, which the module keeps for good. */
      verifier(publicKey) {
        call("load_key", publicKey);
        const key = loadedKeys++;
        return (message, signature) => {
          write(message, signature);
          if (!wasm.verify_with(key)) throw new Error("the signature is not valid");
        };
      },
      knownAnswer: () => call("known_answer"),
    };
  };
}
