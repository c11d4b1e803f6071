import { signal } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";
import { navigate, withKey } from "../../address";
import { type ApiFailure, api } from "../../net/api";
import { TableSocket } from "../../net/socket";
import type { TournamentMessage, TournamentUpdate } from "../../protocol/tournaments";
import { socketAddress } from "../../root";
import type { Access, Connection } from "../../state/store";
import { isOver, keyedPath, ownPrivatePath, pathOf, routeOf } from "./paths";

const REVOKED = ["not_signed_in", "not_stream"];

/** `TournamentStore` holds the latest that a tournament's socket has said. */
export class TournamentStore {
  readonly connection = signal<Connection>("connecting");
  readonly update = signal<TournamentUpdate | null>(null);
  readonly socket: TableSocket<TournamentMessage>;

  constructor(
    readonly id: string,
    watch: boolean,
    readonly stream?: string,
  ) {
    const route = `/ws${pathOf(id)}`;
    const path = stream ? `${route}?stream=${stream}` : withKey(`${route}${watch ? "?watch=1" : ""}`);
    this.socket = new TableSocket<TournamentMessage>(socketAddress(path), {
      message: (message) => {
        if (message.type !== "tournament") return;
        const { tournament, you } = message;
        if (you && tournament.private && !tournament.practice && !isOver(tournament))
          ownPrivatePath.value = keyedPath(tournament);
        this.update.value = message;
        this.connection.value = "open";
      },
      lost: (invited) => this.lose(invited),
    });
  }

  private lose(invited: boolean): void {
    const wasOpen = this.connection.peek() === "open";
    this.connection.value = invited ? "connecting" : "lost";
    if (wasOpen) return;
    // A browser is not told why a handshake failed.
    api(routeOf(this.id, this.stream)).catch((failure: ApiFailure) => {
      if (!["not_found", ...(this.stream ? REVOKED : [])].includes(failure.code)) return;
      this.socket.close();
      this.connection.value = "missing";
    });
  }
}

/** `useTournament` returns a store that lives as long as the component. With `watch`, it is nobody's. */
export function useTournament(id: string, { watch = false, stream }: Access = {}): TournamentStore {
  const store = useMemo(() => new TournamentStore(id, watch, stream), [id, watch, stream]);
  useEffect(() => () => store.socket.close(), [store]);
  return store;
}

/** `useGoTo` replaces this page with `path` after `afterMs`, unless the path has changed by then. */
export function useGoTo(path: string | null | false, afterMs = 0): void {
  useEffect(() => {
    if (!path) return;
    const timer = setTimeout(() => navigate(withKey(path), { replace: true }), afterMs);
    return () => clearTimeout(timer);
  }, [path, afterMs]);
}

/** `useNew` returns `value` once it differs from what it was when the component was first drawn. */
export function useNew<Value>(value: Value): Value | null {
  const [first] = useState(value);
  return value === first ? null : value;
}
