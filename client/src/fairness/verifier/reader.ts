/** This file turns the bytes of a file, as people save them, into an object that claims to be an audit file. */

import { MAX_FILE_BYTES } from "../limits";
import { isObject, type JsonObject, parseJson, Unreadable } from "./json";

export const SEALED_FORMAT = "baccarat-audit/1";
const FORMATS = [SEALED_FORMAT, "baccarat-audit/2"];
const EVIDENCE_FORMAT = "baccarat-evidence/1";

/**
 * `readAuditFile` throws `Unreadable`. With `onEvidence`, an evidence file is handed to it and the audit file
 * inside is read.
 */
export function readAuditFile(
  bytes: Uint8Array,
  report: (share: number) => void = () => {},
  onEvidence?: (evidence: JsonObject) => void,
): JsonObject {
  if (bytes.length > MAX_FILE_BYTES) throw new Unreadable("too_large");
  let file = parseJson(decode(bytes), report);
  if (onEvidence && isObject(file) && file.format === EVIDENCE_FORMAT) {
    onEvidence(file);
    if (typeof file.audit_file !== "string") throw new Unreadable("evidence_only");
    file = parseJson(file.audit_file, report);
  }
  if (!isObject(file) || typeof file.format !== "string") throw new Unreadable("other_json");
  if (FORMATS.includes(file.format)) return file;
  if (/^baccarat-audit\/[1-9]\d{0,8}$/.test(file.format)) throw new Unreadable("newer_format", file.format);
  throw new Unreadable("other_json");
}

function decode(bytes: Uint8Array): string {
  try {
    // Streaming drops a last character that was cut in two, which the parser then calls cut short.
    const decoder = new TextDecoder(encodingOf(bytes), { fatal: true });
    const text = decoder.decode(bytes, { stream: true });
    if (text.trimEnd().endsWith("}")) decoder.decode();
    return text.replace(/^\ufeff+/, "");
  } catch {
    throw new Unreadable("not_text");
  }
}

/** JSON begins with an ASCII character, so UTF-16 shows itself with or without a byte order mark. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return "utf-8";
}
