import { expect, test } from "vitest";
import { House } from "../house.testing";
import { audit } from "./audit";

const house = new House();
for (const step of [house.commit, house.closePledges, house.shuffle]) step.call(house);
const FILE = new TextDecoder().decode(house.file());
const SEEN = { code: "rewritten", round: 1, field: "card_0", says: "AS", should: "KH" };

function auditEvidence(fields: object, shoe: string | null = null) {
  const text = JSON.stringify({ format: "baccarat-evidence/1", findings: [SEEN], ...fields }, null, 2);
  return audit(new TextEncoder().encode(text), { shoe, shoeRecords: [] }, () => {});
}

test("the file inside evidence is audited, and the findings beside it fail nothing", () => {
  const claims = { count: 1, findings: [SEEN] };
  expect(auditEvidence({ audit_file: FILE })).toMatchObject({ failures: [], witness: null, claims });
  expect(auditEvidence({ audit_file: FILE.replace('"main"', '"side"') })).toMatchObject({
    failures: [{ code: "wrong_signature" }],
  });
  expect(auditEvidence({ audit_file: null })).toMatchObject({ cause: "evidence_only", claims });
  expect(auditEvidence({ audit_file: FILE.slice(0, -1) })).toMatchObject({ cause: "cut_short", claims });
});

test("findings of the wrong shape are left out or emptied", () => {
  const findings = [7, { code: {}, round: "x", field: [], says: 1.5 }];
  expect(auditEvidence({ findings }).claims).toEqual({
    count: 1,
    findings: [{ code: "", round: null, field: null, says: null, should: null }],
  });
});

test("a server cannot give out evidence as a shoe's file", () => {
  expect(auditEvidence({ audit_file: FILE }, house.shoe)).toMatchObject({ cause: "other_json" });
});
