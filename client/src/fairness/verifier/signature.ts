/** This file checks an Ed25519 signature over the RFC 8785 form of an audit file. */
import { hashes, Point, verify } from "@noble/ed25519";
import { sha512 } from "@noble/hashes/sha2.js";
import { hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { Inexact, type Json, type JsonObject } from "./json";

hashes.sha512 = sha512;

/** RFC 8785 takes its strings and numbers from JavaScript, and sorts keys as `sort` does. */
export function canonical(value: Json): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (value instanceof Inexact) return JSON.stringify(Number(value.text));
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  const fields = Object.keys(value).sort();
  return `{${fields.map((key) => `${JSON.stringify(key)}:${canonical(value[key] as Json)}`).join(",")}}`;
}

export function isSigned(file: JsonObject, publicKey: string, signature: string): boolean {
  const { signature: _, ...signed } = file;
  // The strict reading of RFC 8032 refuses keys of small order, which fit any message.
  const fits = verify(hexToBytes(signature), utf8ToBytes(canonical(signed)), hexToBytes(publicKey), {
    zip215: false,
  });
  // This library's equation ignores a point's small-order part and OpenSSL's does not. Honest points have none.
  return fits && [publicKey, signature.slice(0, 64)].every((point) => Point.fromHex(point).isTorsionFree());
}
