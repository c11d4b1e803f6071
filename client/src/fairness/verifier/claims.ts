/** This file holds the part of an evidence file that is one browser's unsigned word. */
import { type Finding, finding } from "../findings";
import { isObject, type Json, type JsonObject } from "./json";

const MAX_CLAIMS_LISTED = 50;

export interface Claims {
  count: number;
  findings: Finding<string>[];
}

const text = (value: Json | undefined) => (typeof value === "string" ? value.slice(0, 200) : null);

/** Anyone can write such a file, so only values of the expected kinds are taken from the file. */
export function claimsOf(evidence: JsonObject): Claims {
  const listed = Array.isArray(evidence.findings) ? evidence.findings.filter(isObject) : [];
  const findings = listed.slice(0, MAX_CLAIMS_LISTED).map(({ code, round, field, says, should }) => {
    const number = typeof round === "number" ? round : null;
    return finding(text(code) ?? "", number, text(field), text(says), text(should));
  });
  return { count: listed.length, findings };
}
