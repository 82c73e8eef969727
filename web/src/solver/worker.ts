// Runs the module away from the page, one request at a time.

import type { FromWorker, Reply, ToWorker } from "./protocol";

interface Module {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  respond(): number;
}

const post: (message: FromWorker) => void = (message) => self.postMessage(message);

let memory: WebAssembly.Memory;

const host = {
  checkpoint: (address: number, length: number): void =>
    post({ checkpoint: new Uint8Array(memory.buffer, address >>> 0, length >>> 0).slice() }),
  seconds: (): number => performance.now() / 1000,
  progress: (done: number, total: number): void => post({ progress: { done, total } }),
};

async function load(packed: string): Promise<Module> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  // In WebKit, the worker of a page that was opened from disk may not read a Blob.
  const unpacked = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  const { instance } = await WebAssembly.instantiate(await new Response(unpacked).arrayBuffer(), { host });
  const module = instance.exports as unknown as Module;
  memory = module.memory;
  return module;
}

function respond(module: Module, request: object): Reply {
  const buffer = (length: number): Uint8Array => {
    // Taken first, since it may grow the memory.
    const address = module.buffer(length) >>> 0;
    return new Uint8Array(module.memory.buffer, address, length);
  };
  // Half of a surrogate pair would be written as an escape that is no character.
  const mend = (_: string, value: unknown): unknown =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
  const bytes = new TextEncoder().encode(JSON.stringify(request, mend));
  buffer(bytes.length).set(bytes);
  return JSON.parse(new TextDecoder().decode(buffer(module.respond() >>> 0)));
}

let loading: Promise<Module>;

self.onmessage = async ({ data }: MessageEvent<ToWorker>): Promise<void> => {
  if ("module" in data) {
    loading = load(data.module);
    return;
  }
  try {
    post(respond(await loading, data.request));
  } catch (error) {
    post({ crash: String(error) });
  }
};
