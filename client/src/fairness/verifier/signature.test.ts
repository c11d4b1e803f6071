import { createPublicKey, verify as opensslVerify } from "node:crypto";
import { Point, utils } from "@noble/ed25519";
import { sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { expect, test } from "vitest";
import { canonical, isSigned } from "./signature";

const ORDER = Point.CURVE().n;
const ORDER_TWO = Point.fromHex(`ec${"ff".repeat(30)}7f`);

test.each([
  ["an honest signature", Point.ZERO, true],
  ["one whose R has a part of order two", ORDER_TWO, false],
])("%s is judged as OpenSSL judges it", (_, added, sound) => {
  const file = { shoe: "one" };
  const message = utf8ToBytes(canonical(file));
  const { scalar, pointBytes: key } = utils.getExtendedPublicKey(new Uint8Array(32));
  const nonce = 12345n;
  const R = Point.BASE.multiply(nonce).add(added).toBytes();
  const challenge = BigInt(`0x${bytesToHex(sha512(concatBytes(R, key, message)).reverse())}`);
  const S = hexToBytes(((nonce + challenge * scalar) % ORDER).toString(16).padStart(64, "0")).reverse();
  const signature = concatBytes(R, S);

  const jwk = { kty: "OKP", crv: "Ed25519", x: Buffer.from(key).toString("base64url") };
  expect(opensslVerify(null, message, createPublicKey({ key: jwk, format: "jwk" }), signature)).toBe(sound);
  expect(isSigned(file, bytesToHex(key), bytesToHex(signature))).toBe(sound);
});
