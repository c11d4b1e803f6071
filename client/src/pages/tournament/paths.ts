import type { TournamentSummary } from "../../protocol/tournaments";
import { remembered } from "../../remembered";

/** `ownPrivatePath` is the keyed path of the private tournament that this browser entered last, or is empty. */
export const ownPrivatePath = remembered("privateTournament", "");

export const pathOf = (id: string, under = "") => `/tournaments/${encodeURIComponent(id)}${under}`;

/** `routeOf` returns where a tournament is read, with the token of a `stream` or without one. */
export const routeOf = (id: string, stream?: string) => `/api${stream ? "/stream" : ""}${pathOf(id)}`;

export const tablePathOf = (id: string) => `/tables/${encodeURIComponent(id)}`;

export const isTournamentTable = (id: string) => /^[0-9a-z]{10}-\d-\d+$/.test(id);

/** `keyedPath` is for pages such as the console, whose own address does not hold the tournament's key. */
export const keyedPath = ({ id, code }: TournamentSummary, under = "") =>
  pathOf(id, under) + (code ? `?key=${code}` : "");

export const isOver = ({ status }: TournamentSummary) => status === "finished" || status === "cancelled";
