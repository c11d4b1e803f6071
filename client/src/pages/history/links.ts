import { withKey } from "../../address";

const linkTo =
  (section: string, view = "") =>
  (id: string) =>
    withKey(`/${section}/${encodeURIComponent(id)}${view}`);

export const tableLink = linkTo("tables");
export const historyLink = linkTo("tables", "/history");
export const roundLink = linkTo("rounds");
export const auditLink = linkTo("shoes");
export const shoeReplayLink = linkTo("shoes", "/replay");
