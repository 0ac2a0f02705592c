// Texts as the part of an address after "#": `run=…`, and perhaps `&answer=…`. Each is a scenario
// file, in zlib and then base64url.

/** Browsers take more, but mail and chat programs do not. */
const MAX_LETTERS = 32_000;
const MAX_BYTES = 4 << 20;

const TOO_LARGE = "It is larger than any that Share makes";

/** Gives `null` if they are too large for an address. */
export async function pack({ run, answer }) {
  const hash = `#run=${await encode(run)}${answer ? `&answer=${await encode(answer)}` : ""}`;
  return hash.length > MAX_LETTERS || new Blob([run, answer ?? ""]).size > MAX_BYTES ? null : hash;
}

export async function unpack(hash) {
  if (hash.length > MAX_LETTERS) throw new Error(TOO_LARGE);
  const parts = new URLSearchParams(hash.slice(1));
  if (!parts.has("run")) throw new Error("It has neither a run nor the name of a lesson");
  return { run: await decode(parts.get("run")), answer: parts.has("answer") && (await decode(parts.get("answer"))) };
}

async function encode(text) {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (it) => String.fromCharCode(it)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function decode(code) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, out) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new Error(TOO_LARGE);
      out.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(unpacked.pipeThrough(limit)).text();
  } catch {
    throw new Error(size > MAX_BYTES ? TOO_LARGE : "It is damaged or cut short. Ask for the whole of it again");
  }
}
