/**
 * This script opens a stranger's socket while the table's own script is still on its way. It imports nothing,
 * so that it is built into one small file.
 */
const KEPT_MS = 30_000;

export interface Knock {
  socket: WebSocket;
  heard: MessageEvent<string>[];
}

declare global {
  /** `knock` is null once the page has opened a socket, or taken this one over. */
  var knock: Knock | null | undefined;
}

if (globalThis.knock === undefined) {
  const path = location.pathname.replace(/\/tables\/[^/]+$/, "/ws$&");
  const key = new URLSearchParams(location.search).get("key");
  const query = key === null ? "" : `?${new URLSearchParams({ key })}`;
  const socket = new WebSocket(location.origin.replace("http", "ws") + path + query);
  const heard: Knock["heard"] = [];
  socket.onmessage = (event) => heard.push(event);
  globalThis.knock = { socket, heard };
  setTimeout(() => globalThis.knock?.socket.close(), KEPT_MS);
}
